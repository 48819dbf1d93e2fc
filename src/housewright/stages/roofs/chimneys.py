"""Chimneys: over a blank wall of each room that has a hearth, as near the ridge as may be. Neighbours share one.

A chimney that rises through an attic takes its cell out of the room there.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from itertools import groupby

from msgspec.structs import replace

from housewright.model.building import Building
from housewright.model.furnishing import FLUE_M, usual_furnishings
from housewright.model.geometry import Cell, Rect, Side, cells_of, is_connected, neighbours
from housewright.model.headroom import Headroom
from housewright.model.limits import MAX_STOREYS
from housewright.model.mirrors import Mirror
from housewright.model.outline import rects_of
from housewright.model.roofs import Chimney, Roof
from housewright.model.room_names import lineage
from housewright.model.slopes import PARAPET_M, RoofShape, is_pitched
from housewright.model.storey import Room, Storey
from housewright.solids.exits import spare_exit_cells
from housewright.stages.roofs.roof_styles import roof_rules

SHARED_M = 0.8 * FLUE_M  # leaves a hearth some play, as a window may yet take its place
INNER_WALL_SCORE_M = 3.0  # of roof height: the worth of a hearth on an inner wall, where no window will come
LEAST_WARMED_M2 = 14.0  # a smaller room has no chimney for its warmth alone
HEARTH_M = 1.5
FIRESIDE_M = 4.0  # of blank wall, for a hearth and its chairs
CLEAR_M = 2.0  # from a taller wall, a pediment, a spire or a dormer
ABOVE_ROOF_M = 1.35
DRAUGHT_M = 3.0
LEAST_ATTIC_ROOM_M2 = 6.0  # that a chimney leaves


def add_chimneys(building: Building, hearths: Sequence[str], mirrors: Sequence[Mirror]) -> Building:
    """The building with its stacks. Those that it has stay, no lower, if they still stand clear on a roof."""
    tops, cell = _Rooftops(building), building.cell
    old = {stack.at: stack for stack in building.chimneys if tops.is_clear(stack.at, cell)}
    tops.attic.take(list(old))
    places = [*old, *_new_places(building, tops, list(old), hearths, mirrors)]
    made = map(tops.chimney, places)
    taller = (max(old.get(new.at, new), new, key=lambda each: (each.level, each.height)) for new in made)
    return replace(tops.attic.without_flues(), chimneys=tuple(taller))


def with_chimneys_for(building: Building, hearths: Sequence[str], rooms: Set[str]) -> Building:
    """The building with a stack for each room of some ids that has a hearth, and no chimney within reach of it."""
    tops = _Rooftops(building)
    places = _new_places(building, tops, [stack.at for stack in building.chimneys], hearths, (), rooms)
    if not places:
        return building
    return replace(tops.attic.without_flues(), chimneys=(*building.chimneys, *map(tops.chimney, places)))


def reseated(building: Building, stacks: Set[Chimney]) -> Building:
    """The building with some of its stacks on the roofs that are now over their cells, or gone if they can't be.

    One that still stands well clear of its roof, and does not tower over it, stays as it is.
    """
    tops, chimneys = _Rooftops(building), list[Chimney]()
    for old in building.chimneys:
        if old not in stacks:
            chimneys.append(old)
        elif tops.is_clear(old.at, building.cell):
            new = tops.chimney(old.at)
            if (room := building.room_at(*new.at, new.level)) and room.construction == "tent":
                continue
            suits = old.level == new.level and -ABOVE_ROOF_M / 2 <= old.height - new.height <= ABOVE_ROOF_M
            chimneys.append(old if suits else new)
    return replace(building, chimneys=tuple(chimneys))


def _new_places(
    building: Building,
    tops: "_Rooftops",
    old: Sequence[Cell],
    hearths: Sequence[str],
    mirrors: Sequence[Mirror],
    only: Set[str] | None = None,
) -> list[Cell]:
    """The cells for more stacks, beside the `old` ones: for all the rooms that have hearths, or `only` for some."""
    cell, places = building.cell, list[Cell]()
    stacks, standing = _Stacks(old, cell), dict(standing_hearths(building))
    rank = {kind: index for index, kind in enumerate(hearths)}
    kinds = {room.kind for storey in building.storeys for room in storey.rooms}
    rank |= {kind: rank[like] for kind in kinds if (like := lineage(kind)[-1]) in rank}

    def has_hearth(room: Room) -> bool:
        if only is not None and (room.id not in only or room.id in standing):
            return room.id in only
        is_fire = lineage(room.kind)[-1] in roof_rules().fires
        return room.kind in rank and (is_fire or room.area * cell**2 >= LEAST_WARMED_M2)

    storeys = [storey for storey in building.storeys if not storey.attic]
    rooms = [(room, storey) for storey in storeys for room in storey.rooms if has_hearth(room)]
    doorways = {storey.level: _doorways(building, storey) for storey in storeys}
    for room, storey in sorted(rooms, key=lambda pair: rank.get(pair[0].kind, len(hearths))):
        scores = standing.get(room.id) or _hearth_places(room, storey, doorways[storey.level], cell)
        reach = FLUE_M if room.id in standing else SHARED_M
        if room.construction == "tent" or any(stacks.serve(at, reach) for at in scores):
            continue
        allowed = filter(tops.allows, scores)
        for at in sorted(allowed, key=lambda at: -scores[at] - tops.height(at)):
            twins = list(dict.fromkeys([at, *(mirror.cell(at) for mirror in mirrors)]))
            if all(tops.allows(twin) and math.dist(at, twin) * cell >= SHARED_M for twin in twins[1:]):
                places += twins
                stacks.add(twins)
                tops.attic.take(twins)
                break
    return places


def standing_hearths(building: Building) -> Iterator[tuple[str, dict[Cell, float]]]:
    """By the id of their rooms, as places for a chimney. A building that grows has some already."""
    groups = usual_furnishings().groups
    for storey in building.storeys:
        for piece in storey.furniture:
            room, group = storey.room_at.get(piece.rect[:2]), groups.get(piece.kind)
            if room and group and group.stands == "chimney":
                yield room.id, dict.fromkeys(piece.rect.cells(), 0.0)


def _doorways(building: Building, storey: Storey) -> set[Cell]:
    """The cells that doors, spare exits and stairs leave no hearth in."""
    cells = {cell for way in storey.openings if not way.is_glazed for cell in way.span.beside()}
    return cells | spare_exit_cells(building, storey.level) | building.flight_cells(storey.level)


def _hearth_places(room: Room, storey: Storey, doorways: set[Cell], cell: float) -> dict[Cell, float]:
    """The middle of each stretch of its walls that has no door. Its merit counts as so much height of roof."""
    main, scores = max(room.rects, key=lambda rect: rect.area), {}
    for side in Side:
        wall = main.strip(side).cells()
        blanks = {c for c in wall if c not in doorways and storey.room_at.get(side.of(c)) is not room}
        for blank, run in groupby(wall, blanks.__contains__):
            if blank and len(cells := list(run)) >= min(HEARTH_M / cell, len(wall)):
                at = cells[len(cells) // 2]
                inner = storey.is_indoors(side.of(at))
                scores[at] = INNER_WALL_SCORE_M * inner + min(len(cells) * cell, FIRESIDE_M)
    return scores


class _Stacks:
    """Chimneys by the square of the plan that they are in, so that those near a cell are found at once."""

    def __init__(self, places: Sequence[Cell], cell: float) -> None:
        self._cell, self._side = cell, math.ceil(FLUE_M / cell)
        self._near: defaultdict[Cell, list[Cell]] = defaultdict(list)
        self.add(places)

    def add(self, places: Sequence[Cell]) -> None:
        for x, y in places:
            for square in Rect(x // self._side, y // self._side, 1, 1).grown(1).cells():
                self._near[square].append((x, y))

    def serve(self, at: Cell, reach: float) -> bool:
        near = self._near[at[0] // self._side, at[1] // self._side]
        return any(math.dist(at, other) * self._cell <= reach for other in near)


class _AtticFloor:
    """Which cells an attic can give up to chimneys. A building that has none gives up any."""

    def __init__(self, building: Building) -> None:
        self._building, self._taken = building, set[Cell]()
        self._attic = attic = building.attic or Storey(MAX_STOREYS, 0, 1, ())
        stairs = building.stairs_at(attic.level) if attic.rooms else []
        self._headroom = Headroom(building, attic)
        self._flights = {cell for stair in stairs for cell in stair.cells()}
        self._kept = self._flights | {stair.head for stair in stairs}
        self._kept.update(cells_of(piece.rect for piece in attic.furniture))
        for way in attic.openings:
            self._kept.update(Rect.around(way.span.beside()).grown(way.has_leaf).cells())
        for dormer in (dormer for roof in building.roofs for dormer in roof.dormers):
            self._kept.update(
                Rect.around(dormer.span.beside()).grown(math.ceil(CLEAR_M / building.cell)).cells()
            )

    def spares(self, at: Cell) -> bool:
        if at in self._kept or (room := self._attic.room_at.get(at)) is None:
            return at not in self._kept
        left, brief = set(room.cells()) - self._taken - {at}, self._building.brief
        least = max(
            [LEAST_ATTIC_ROOM_M2, *(entry.area[0] for entry in brief.rooms if entry.kind == room.kind)]
        )
        floor = left - self._flights
        is_whole = is_connected(floor) and not self._headroom.parts_floor(floor | {at}, {at})
        return len(left) * self._building.cell**2 >= least and is_whole

    def take(self, places: Sequence[Cell]) -> None:
        self._taken.update(places)

    def without_flues(self) -> Building:
        """The building with the cells that were taken left out of its attic's rooms."""
        if self._taken.isdisjoint(self._attic.room_at):
            return self._building
        rooms = (
            room
            if self._taken.isdisjoint(room.cells())
            else replace(room, rects=rects_of(set(room.cells()) - self._taken))
            for room in self._attic.rooms
        )
        return self._building.with_storeys(replace(self._attic, rooms=tuple(rooms)))


class _Rooftops:
    def __init__(self, building: Building) -> None:
        self._building, self.attic = building, _AtticFloor(building)
        self._over = {cell: index for index, roof in enumerate(building.roofs) for cell in roof.cells()}
        self._shapes = [RoofShape(building, roof) if is_pitched(roof) else None for roof in building.roofs]
        crowned = (pediment.span for storey in building.storeys for pediment in storey.pediments)
        self._crowned = {cell for span in crowned for cell in span.beside()}
        self._crowned.update(cell for roof in building.roofs if roof.spire for cell in roof.cells())

    def _roof(self, at: Cell) -> Roof:
        return self._building.roofs[self._over[at]]

    def allows(self, at: Cell) -> bool:
        """Whether a new chimney may stand in a cell."""
        return self.is_clear(at, CLEAR_M) and self.attic.spares(at)

    def is_clear(self, at: Cell, clear_m: float) -> bool:
        if at not in self._over or self._roof(at).covering == "canvas":
            return False
        around = Rect(*at, 1, 1).grown(min(math.ceil(clear_m / self._building.cell), 4)).cells()
        above = (
            s.room_at.keys() for s in self._building.storeys if s.level > self._roof(at).level and not s.attic
        )
        return all(cells.isdisjoint(around) for cells in (self._crowned, *above))

    def height(self, at: Cell) -> float:
        """Of the roof in the middle of a cell, above the top of its storey."""
        storey, cell = self._building.storey(self._roof(at).level), self._building.cell
        if (shape := self._shapes[self._over[at]]) is None:
            return PARAPET_M / 2
        return shape.height((at[0] + 0.5) * cell, (at[1] + 0.5) * cell) - storey.elevation - storey.height

    def chimney(self, at: Cell) -> Chimney:
        """It clears the roof round about, so one that stands low on a slope is tall."""
        reach = round(DRAUGHT_M / self._building.cell)
        around = ((at[0] + reach * dx, at[1] + reach * dy) for dx, dy in neighbours((0, 0)))
        near = (self.height(cell) for cell in around if self._over.get(cell) == self._over[at])
        height = max([self.height(at) + ABOVE_ROOF_M, *(height + ABOVE_ROOF_M / 2 for height in near)])
        return Chimney(self._roof(at).level, at, round(height, 2))
