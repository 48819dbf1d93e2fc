"""Windows, in bays.

A facade is a straight run of outer wall, through all the storeys that stand on its line. Each facade gets one
rhythm of evenly spaced bays, the one that lights its rooms best, so windows stand one above another.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from housewright.errors import DoesNotFit
from housewright.model.building import Building, Opening, Room
from housewright.model.geometry import Side, Span
from housewright.model.plan import Ids
from housewright.stages.frontage import built_on, frontages

WINDOW_M = 0.9
BAY_M = (1.8, 3.0, 4.6)  # the closest, the ideal and the widest spacing
LEAST_FACADE_M = 2.6  # a shorter one gets a window only for a room that has no other


class Place(NamedTuple):
    """Where a window could go."""

    level: int
    room: Room
    span: Span
    need: int  # 2 in a room that people live in, 1 in another
    squeeze: float  # how much an architect would mind: it is hard against a partition, a door or a slot


class Facade(NamedTuple):
    bays: range  # along its grid line
    places: dict[int, list[Place]]  # by where they start
    doors: set[int]


def glaze(building: Building) -> Building:
    width = max(1, round(WINDOW_M / building.cell))
    facades = sorted(_facades(building, width), key=lambda facade: -len(facade.bays))
    windows: list[Place] = []
    lit: set[str] = set()
    for facade in facades:
        if len(facade.bays) * building.cell >= LEAST_FACADE_M:
            rhythm = max(
                _rhythms(facade, width, building.cell),
                key=lambda r: _merit(facade, r, width, lit, building.cell),
            )
            windows += (
                chosen := _unsqueezed([place for bay in rhythm for place in facade.places.get(bay, ())])
            )
            lit.update(place.room.id for place in chosen)
    windows += _for_dark_rooms(building, facades, windows)

    ids = Ids(opening.id for storey in building.storeys for opening in storey.openings)
    openings = {storey.level: list(storey.openings) for storey in building.storeys}
    for place in sorted(windows, key=lambda place: (place.level, place.span)):
        openings[place.level].append(Opening(ids.next("window"), "window", place.span))
    return building.with_openings(openings)


def _facades(building: Building, width: int) -> Iterator[Facade]:
    lines: defaultdict[tuple[Side, int], Facade] = defaultdict(
        lambda: Facade(range(0), defaultdict(list), set())
    )
    extents: defaultdict[tuple[Side, int], set[int]] = defaultdict(set)
    for storey in building.storeys:
        flight = building.flight_cells(storey.level)
        taken = {edge for opening in storey.openings for edge in opening.span.edges()}
        for wall in frontages(building, storey):
            key, start, length = (wall.facing, wall.span.line), wall.span.start, wall.span.length
            extents[key].update(range(start, start + length))
            doors = {edge.start for edge in wall.span.edges() if edge in taken}
            lines[key].doors.update(doors)
            need = {"needed": 2, "welcome": 1, "none": 0}[building.brief.kind(wall.room.kind).window]
            inside = wall.inside(wall.span)
            across = [wall.facing.of(cell) for cell in wall.outside(wall.span)]
            for offset in range(length - width + 1 if need else 0):
                bay = start + offset
                if doors.isdisjoint(range(bay, bay + width)) and inside[offset] not in flight:
                    span, at_end = wall.span.part(offset, width), offset in (0, length - width)
                    squeeze = (
                        at_end * min(1.0, (length - width) / 2)
                        + 2 * (at_end and wall.cornered(span, storey))
                        + (bay - 1 in doors or bay + width in doors)
                        + 3 * built_on(storey, across[offset])
                    )
                    lines[key].places[bay].append(Place(storey.level, wall.room, span, need, squeeze))
    for key, extent in extents.items():
        for _, run in groupby(enumerate(sorted(extent)), key=lambda item: item[1] - item[0]):
            bays = [bay for _, bay in run]
            places = {bay: lines[key].places[bay] for bay in bays}
            yield Facade(range(bays[0], bays[-1] + 1), places, lines[key].doors.intersection(bays))


def _rhythms(facade: Facade, width: int, cell: float) -> Iterator[range]:
    closest = max(width + 1, round(BAY_M[0] / cell))
    for pitch in range(closest, max(closest, int(BAY_M[2] / cell)) + 1, width):
        for phase in range(0, min(pitch, len(facade.bays)), width):
            yield range(facade.bays.start + phase, facade.bays.stop, pitch)


def _merit(facade: Facade, rhythm: range, width: int, lit: set[str], cell: float) -> float:
    best: dict[str, float] = {}
    squeeze = 0.0
    for bay in rhythm:
        for _, room, _, need, squeezed in facade.places[bay]:
            worth = (1.0 if room.id in lit else 2.5) * need - squeezed
            best[room.id] = max(worth, best.get(room.id, 0.0))
            squeeze += squeezed
    lopsided = abs((rhythm[0] - facade.bays.start) - (facade.bays.stop - width - rhythm[-1])) * cell
    off_beat = abs(rhythm.step * cell - BAY_M[1]) * len(best)
    on_doors = len(facade.doors.intersection(rhythm))
    return sum(best.values()) - 0.3 * squeeze - 0.3 * lopsided - 0.35 * off_beat + on_doors


def _unsqueezed(places: list[Place]) -> list[Place]:
    """Leaves a bay blank where its window would be squeezed, and its room has a better one."""
    easy = {place.room.id for place in places if place.squeeze < 1}
    return [place for place in places if place.squeeze < (1 if place.room.id in easy else 2)]


def _for_dark_rooms(building: Building, facades: list[Facade], windows: list[Place]) -> Iterator[Place]:
    """A window out of the rhythm for each lived-in room that no bay lit, over or under another if it can be."""
    lit = {place.room.id for place in windows}
    columns = Counter(place.span for place in windows)
    choices = defaultdict(list)
    for facade in facades:
        for places in facade.places.values():
            for place in places:
                if place.room.id not in lit:
                    choices[place.room.id].append(place)

    def oddness(place: Place) -> float:
        crowded = any(place.span.part(step, place.span.length) in columns for step in (-1, 1))
        return place.squeeze + crowded - 2 * (place.span in columns)

    for storey in building.storeys:
        for room in storey.rooms:
            if room.id in lit or not room.roofed or building.brief.kind(room.kind).window != "needed":
                continue
            if not choices[room.id]:
                x, y, _, _ = room.rects[0]
                raise DoesNotFit(
                    f"The {room.kind} at ({x}, {y}) on storey {storey.level} has no wall for a window. Give it "
                    f'one on the outside or a yard, or add to the brief: rooms = [{{kind = "{room.kind}", '
                    'window = "welcome"}].'
                )
            yield (place := min(choices[room.id], key=oddness))
            columns[place.span] += 1
