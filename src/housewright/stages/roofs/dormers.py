"""Gives an attic its dormers and gable windows.

The places along one slope or one gable make a row. Each row gets the evenly spaced set that lights its rooms best,
and shares that with its mirror images. A dormer adds a recess to its room, which reaches out to the window.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set

from msgspec.structs import replace

from housewright.errors import DoesNotFit
from housewright.model.building import Building
from housewright.model.geometry import Cell, Rect, Side, Span, cells_of, stretches
from housewright.model.headroom import Headroom
from housewright.model.mirrors import Mirror, images
from housewright.model.openings import double_door_cells
from housewright.model.outline import rects_of
from housewright.model.plan import Ids, Plan
from housewright.model.roofs import MAX_DORMERS, Dormer
from housewright.model.storey import Opening, Room, Storey
from housewright.stages.roofs.attic_lights import HEAD_M, SILL_M, LightPlace, dormer_sill, light_places
from housewright.stages.roofs.knee_walls import with_straight_knee_walls

SPACING_M = (2.6, 3.8, 8.0)  # the closest, the ideal and the widest, from middle to middle
OFF_CHIMNEY_M = 1.2  # from the middle of a chimney to that of a cell of a dormer, at least
OUTLOOK_CELLS = 3  # before a window, in which no tower stands
FRONT = Side.SOUTH  # which has dormers for show. Another slope has them only if they light a dark room
DARK_ROOM = "lumber room"  # what a garret becomes if it can have no window

# What a set of places scores, and what counts against it.
FIRST_WINDOW = {"needed": 3.0, "welcome": 0.8, "none": 0.0}  # in a room, by what its kind says
IN_LINE, OUT_OF_LINE_COST = 0.9, 1.4  # for each that is over a window or a door below, and each that is not
WINDOW_COST = 0.1  # for each
GAP_COST = 0.2  # for each place of the set that can't be used
LOPSIDED_COST = 0.8  # for each metre by which the two ends of the row differ
BARE_END_COST = 0.5  # for each metre by which an end is longer than half the ideal spacing
OFF_BEAT_COST = 0.4  # for each metre by which the spacing is not the ideal


def light_attic(building: Building, plan: Plan) -> Building:
    if (attic := building.attic) is None:
        return building
    lights = _Lights(
        building, attic.with_openings([way for way in attic.openings if not way.is_glazed]), plan
    )
    for row in lights.rows():
        lights.add_row(row)
    return lights.built([lights.lit_or_for_lumber(room) for room in attic.rooms], Ids.after(building.storeys))


def with_attic_lights(building: Building, attic: Storey, rooms: Set[str], ids: Ids) -> Building:
    """The building with more windows, in a gable or a dormer, for those of some attic rooms that have none."""
    lights = _Lights(building, attic, Plan(building.size, ()))
    lights.room_of = {
        span: room for span, room in lights.room_of.items() if room.id in rooms and room.id not in lights.lit
    }
    for row in lights.rows():
        lights.add_row(row)
    for room in attic.rooms:
        lights.add_light(room)
    return lights.built(attic.rooms, ids) if lights.chosen else building


def mend_attic_windows(building: Building) -> Building:
    """The building with a window in each dormer, and in a gable of each attic room that needs one and has none."""
    if (attic := building.attic) is None:
        return building
    windows = [opening for opening in attic.openings if opening.is_glazed]
    glazed = {edge for window in windows for edge in window.span.edges()}
    wanted = [
        (dormer.span, dormer_sill(shape, dormer) or SILL_M)
        for shape in Headroom(building, attic).shapes
        for dormer in shape.roof.dormers
        if glazed.isdisjoint(dormer.span.edges())
    ]
    lit = {room.id for edge in glazed.union(span for span, _ in wanted) for room in attic.rooms_beside(edge)}
    dark = {room.id for room in attic.rooms if building.brief.kind(room.kind).window == "needed"} - lit
    for place in light_places(building, attic) if dark else ():
        if not place.is_dormer and (room := attic.room_at[place.behind[0]]).id in dark:
            dark.remove(room.id)
            wanted.append((place.span, place.sill))
    if not wanted:
        return building
    ids = Ids.after(building.storeys)
    return building.with_openings({attic.level: [*attic.openings, *(_window(ids, *each) for each in wanted)]})


def _window(ids: Ids, span: Span, sill: float) -> Opening:
    return Opening(ids.next("window"), "window", span, sill=sill, head=HEAD_M)


class _Lights:
    """The windows of an attic, as they are chosen."""

    def __init__(self, building: Building, attic: Storey, plan: Plan) -> None:
        self.building, self.attic, self.mirrors = building, attic, plan.mirrors
        self.places = {place.span: place for place in light_places(building, attic)}
        taken = building.flight_cells(attic.level)
        # A door's open leaf would bar a recess too.
        taken.update(cell for door in attic.openings if door.swing for cell in door.span.cells_on(door.swing))
        stacks, margin = {stack.at for stack in building.chimneys}, int(OFF_CHIMNEY_M / building.cell)
        spires = set(cells_of(rect.grown(1) for roof in building.roofs if roof.spire for rect in roof.rects))
        self.room_of: dict[Span, Room] = {}  # for each place that could be used
        for span, place in self.places.items():
            room, *others = {attic.room_at[cell] for cell in place.behind}
            is_wanted = room.id not in plan.hidden and self._need(room) != "none"
            body = Rect.around(place.recess + place.behind)
            flanks = cells_of([body, *(body.beyond(side, margin) for side in place.facing.across)])
            is_clear = stacks.isdisjoint(flanks) or not place.is_dormer
            is_clear &= spires.isdisjoint(body.beyond(place.facing, OUTLOOK_CELLS).cells())
            if is_wanted and is_clear and not others and taken.isdisjoint(place.behind):
                self.room_of[span] = room
        ways = (way for storey in building.main_storeys for way in storey.openings if way.is_shut)
        self.bays = {edge for way in ways for edge in way.span.edges()}
        self.chosen: list[LightPlace] = []
        windows = [way.span for way in attic.openings if way.is_window]
        self.lit = {room.id for span in windows for room in attic.rooms_beside(span)}
        # The cells in or next to those that windows take.
        self.crowded = set(cells_of(Rect.around(span.beside()).grown(1) for span in windows))
        self.recesses: defaultdict[str, list[Cell]] = defaultdict(list)

    def _need(self, room: Room) -> str:
        return self.building.brief.kind(room.kind).window

    def rows(self) -> Iterator[list[LightPlace]]:
        """Yields the gables' rows, the front's and then the rest, with one of each set that mirror each other."""
        lines: defaultdict[tuple[Side, int, bool], dict[int, LightPlace]] = defaultdict(dict)
        for span, place in self.places.items():
            lines[place.facing, span.line, place.is_dormer][span.start] = place
        rows = [
            [line[at] for at in range(*run)] for line in lines.values() for run in stretches(sorted(line))
        ]
        seen: set[Span] = set()
        for row in sorted(rows, key=lambda row: (row[0].is_dormer, row[0].facing is not FRONT, -len(row))):
            if seen.isdisjoint(spans := [place.span for place in row]):
                seen.update(image for span in spans for image in images(span, self.mirrors))
                yield row

    def add_row(self, row: list[LightPlace]) -> None:
        cell, spans = self.building.cell, {place.span for place in row}
        across = [mirror for mirror in self.mirrors if mirror.span(row[0].span) in spans - {row[0].span}]
        if len(row) == 2 == double_door_cells(cell) and self._add_wide(row):
            return
        pitches = range(max(2, math.ceil(SPACING_M[0] / cell)), max(2, int(SPACING_M[2] / cell)) + 1)
        sets = [(pitch, first) for pitch in pitches for first in range(min(pitch, len(row)))]
        sets = [(pitch, first) for pitch, first in sets if _is_even(row[first::pitch], across)]
        best = max(sets, key=lambda each: self._score(row, *each), default=None)
        is_for_show = row[0].facing is FRONT or not row[0].is_dormer
        if best and (is_for_show or self._light(row[best[1] :: best[0]])):
            for place in row[best[1] :: best[0]]:
                self._add(self._with_images(place))

    def _add_wide(self, row: list[LightPlace]) -> bool:
        """Whether a narrow gable could be given one window of two cells, which stands in its middle."""
        pairs = list(zip(*map(self._with_images, row), strict=False))
        if (
            row[0].is_dormer
            or not pairs
            or any(self.room_of[a.span] is not self.room_of[b.span] for a, b in pairs)
        ):
            return False
        for pair in pairs:
            first, last = sorted(place.span for place in pair)
            span = Span(*first[:2], *last[2:])
            self.room_of[span] = self.room_of[first]
            self._add([pair[0]._replace(span=span, behind=span.cells_on(pair[0].facing.opposite))])
        return True

    def _with_images(self, place: LightPlace) -> list[LightPlace]:
        """A place and those that mirror it, or none at all if any of them can't be used."""
        places = [self.places[span] for span in images(place.span, self.mirrors) if span in self.places]
        return places if all(map(self._is_free, places)) else []

    def _is_free(self, place: LightPlace) -> bool:
        return place.span in self.room_of and self.crowded.isdisjoint(place.recess or place.behind)

    def _light(self, places: list[LightPlace]) -> float:
        """What some places, and their images, are worth to the rooms that have no window yet."""
        rooms = {self.room_of[image.span] for place in places for image in self._with_images(place)}
        return sum(sorted(FIRST_WINDOW[self._need(room)] for room in rooms if room.id not in self.lit))

    def _score(self, row: list[LightPlace], pitch: int, first: int) -> float:
        cell, sets = self.building.cell, [self._with_images(place) for place in row[first::pitch]]
        score = self._light(row[first::pitch]) - WINDOW_COST * len(sets)
        in_line = sum(places[0].span.part(0) in self.bays for places in sets if places)
        score += IN_LINE * in_line - OUT_OF_LINE_COST * (len(sets) - in_line) - GAP_COST * sets.count([])
        ends = first * cell, (len(row) - 1 - first) % pitch * cell
        score -= LOPSIDED_COST * abs(ends[0] - ends[1]) + BARE_END_COST * max(0, max(ends) - SPACING_M[1] / 2)
        return score - OFF_BEAT_COST * abs(pitch * cell - SPACING_M[1]) * (len(sets) > 1)

    def _add(self, places: list[LightPlace]) -> None:
        for place in places:
            if self._is_free(place) and len(self.chosen) < MAX_DORMERS:
                room = self.room_of[place.span]
                self.chosen.append(place)
                self.lit.add(room.id)
                self.recesses[room.id] += place.recess
                self.crowded.update(Rect.around(place.recess or place.behind).grown(1).cells())

    def add_light(self, room: Room) -> None:
        """Gives a room that needs a window one out of step, if it has none."""
        if room.id in self.lit or self._need(room) != "needed":
            return
        own = [self.places[span] for span, its in self.room_of.items() if its is room and span in self.places]
        if free := list(filter(self._is_free, own)):
            best = max(free, key=lambda place: (not place.is_dormer, self._elbow_room(place)))
            self._add(self._with_images(best) or [best])

    def lit_or_for_lumber(self, room: Room) -> Room:
        """A room that has the light that it needs, or else holds lumber."""
        self.add_light(room)
        if room.id in self.lit or self._need(room) != "needed":
            return room
        if any(
            entry.kind == room.kind and entry.in_attic and entry.required
            for entry in self.building.brief.rooms
        ):
            raise DoesNotFit(
                f"The attic's {room.name or room.kind} has no gable, and no slope for a dormer. Use a larger size "
                f'or another seed, or list it with window = "welcome".'
            )
        return Room(room.id, DARK_ROOM, room.rects, cladding=room.cladding)

    def _elbow_room(self, place: LightPlace) -> float:
        return min((math.dist(place.span[:2], other.span[:2]) for other in self.chosen), default=0.0)

    def built(self, rooms: Sequence[Room], ids: Ids) -> Building:
        """The building with some rooms in its attic, and with the chosen windows and their dormers."""
        windows = (_window(ids, place.span, place.sill) for place in self.chosen)
        attic = replace(
            self.attic,
            rooms=tuple(map(self._with_recesses, rooms)),
            openings=(*self.attic.openings, *windows),
        )
        roofs = []
        for roof in self.building.roofs:
            cells = set(roof.cells() if roof.level == attic.level - 1 else ())
            new = (Dormer(p.span, p.facing) for p in self.chosen if p.is_dormer and p.behind[0] in cells)
            roofs.append(replace(roof, dormers=(*roof.dormers, *new)))
        return with_straight_knee_walls(replace(self.building.with_storeys(attic), roofs=tuple(roofs)))

    def _with_recesses(self, room: Room) -> Room:
        """A room with the recesses of its dormers."""
        recesses = self.recesses[room.id]
        return replace(room, rects=(*room.rects, *rects_of(recesses))) if recesses else room


def _is_even(places: list[LightPlace], mirrors: Sequence[Mirror]) -> bool:
    spans = {place.span for place in places}
    return all(set(map(mirror.span, spans)) == spans for mirror in mirrors)
