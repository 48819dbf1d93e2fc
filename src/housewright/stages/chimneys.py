"""Chimneys: against a wall of each room that has a hearth, as near the ridge as may be. Neighbours share one."""

import math
from collections.abc import Iterator, Sequence

from housewright.model.building import Building, Room
from housewright.model.geometry import Cell, Rect, neighbours
from housewright.model.mirrors import Mirror
from housewright.model.roofs import Chimney, Roof
from housewright.model.slopes import PARAPET_M, RoofShape, is_pitched

SHARED_M = 6.5  # a hearth whose room's middle is this near a chimney has its flue there
APART_M = 3.5
CLEAR_M = 2.0  # from a taller wall or a pediment
ABOVE_ROOF_M = 1.35
DRAUGHT_M = 3.0
ALWAYS_OWN = ("forge",)  # these share a flue only where two chimneys would not fit


def chimneys(building: Building, hearths: Sequence[str], mirrors: Sequence[Mirror]) -> tuple[Chimney, ...]:
    """Those that the building has stay, if they still stand on a roof."""
    tops, cell = _Rooftops(building), building.cell
    places = [stack.at for stack in building.chimneys if tops.allows(stack.at)]
    rank = {kind: index for index, kind in enumerate(hearths)}
    rooms = [room for storey in building.storeys for room in storey.rooms if room.kind in rank]
    for room in sorted(rooms, key=lambda room: rank[room.kind]):
        x, y, w, h = max(room.rects, key=lambda rect: rect.area)
        middle = x + (w - 1) / 2, y + (h - 1) / 2
        shared = APART_M if room.kind in ALWAYS_OWN else SHARED_M
        if room.construction == "tent" or any(math.dist(middle, at) * cell < shared for at in places):
            continue
        for at in sorted(filter(tops.allows, _hearth_places(room)), key=lambda at: -tops.height(at)):
            twins = list(dict.fromkeys([at, *(mirror.cell(at) for mirror in mirrors)]))
            spaced = all(math.dist(at, other) * cell >= APART_M for other in places + twins[1:])
            if spaced and all(map(tops.allows, twins)):
                places += twins
                break
    return tuple(map(tops.chimney, places))


def _hearth_places(room: Room) -> Iterator[Cell]:
    """The middles of its sides."""
    x, y, w, h = max(room.rects, key=lambda rect: rect.area)
    yield from ((x, y + h // 2), (x + w - 1, y + h // 2), (x + w // 2, y), (x + w // 2, y + h - 1))


class _Rooftops:
    def __init__(self, building: Building) -> None:
        self._building = building
        self._over = {cell: index for index, roof in enumerate(building.roofs) for cell in roof.cells()}
        self._shapes = [RoofShape(building, roof) if is_pitched(roof) else None for roof in building.roofs]
        crowned = (pediment.span for storey in building.storeys for pediment in storey.pediments)
        self._crowned = {cell for span in crowned for pair in span.flanks() for cell in pair}

    def _roof(self, at: Cell) -> Roof:
        return self._building.roofs[self._over[at]]

    def allows(self, at: Cell) -> bool:
        if at not in self._over or self._roof(at).covering == "canvas":
            return False
        around = Rect(*at, 1, 1).grown(min(math.ceil(CLEAR_M / self._building.cell), 4)).cells()
        above = (s.room_at.keys() for s in self._building.storeys if s.level > self._roof(at).level)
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
