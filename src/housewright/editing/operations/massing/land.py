"""The land round a building: where more of it may stand, and the grid and the ground that must then hold it."""

from collections.abc import Iterable

from msgspec.structs import replace

from housewright.editing.repairs.fabric.footing import on_its_ground
from housewright.editing.trials import Trial
from housewright.model.building import Building
from housewright.model.geometry import Cell, Rect, cells_of
from housewright.model.outline import rects_of, refuse_oversized
from housewright.model.transform import Transform
from housewright.stages.ground.levelling import MAX_FALL_M

DEEPEST_CUT_M = 2.5  # into a hill, for a room to stand level with the others


class Land:
    """What bounds a building: its footprint, its neighbours, its blind sides and the lie of the ground."""

    def __init__(self, building: Building) -> None:
        self._building, self._grid = building, Rect(0, 0, *building.size)
        self._next_door = set(building.neighbours)
        self.footprint: set[Cell] | None = None
        if building.brief.footprint or building.placement:
            self.footprint = {*cells_of(building.plot), *building.ground_storey.room_at}

    def obstacle(self, rect: Rect, on_ground: bool = True) -> str | None:
        """Why nothing can be built on some cells, as the end of a sentence, or None if something can."""
        building, wider = self._building, Rect.enclosing([self._grid, rect])
        for side in building.brief.blind:
            if wider.side(side).line != self._grid.side(side).line:
                return f"the {side} side is a party wall, with a neighbour behind it"
        if self._next_door and not self._next_door.isdisjoint(rect.cells()):
            return "a neighbouring building stands there"
        if self.footprint is not None and not self.footprint.issuperset(rect.cells()):
            return "that is outside the footprint which the building was made to fill"
        cut, fill = self.earthworks(rect) if on_ground else (0.0, 0.0)
        if cut > DEEPEST_CUT_M:
            return f"the hill there is {cut:.1f} m above the floor"
        return f"the ground there is {fill:.1f} m below the floor" if fill > MAX_FALL_M else None

    def earthworks(self, rect: Rect) -> tuple[float, float]:
        """How far the ground at the corners of some cells lies above the floor at most, and how far below."""
        if (ground := self._building.ground) is None:
            return 0.0, 0.0
        floor = self._building.ground_storey.elevation
        heights = [ground.at(x, y) - floor for x in (rect.x, rect.east) for y in (rect.y, rect.south)]
        return max(0.0, *heights), -min(0.0, *heights)


def with_grid_fitted(trial: Trial, before: Building, more: Iterable[Rect] = ()) -> Trial:
    """A trial on a grid that holds all its rooms, and some `more` rects, with the ground to suit.

    A building that no longer fills its footprint keeps that as its `plot`, so that it can grow back.
    """
    building = trial.building
    rects = [rect for storey in building.storeys for rect in storey.rects]
    x, y, width, depth = Rect.enclosing([Rect(0, 0, *building.size), *rects, *more])
    refuse_oversized(width, depth, len(building.storeys))
    ground, footprint = building.ground_storey.room_at.keys(), Land(before).footprint
    if footprint and not building.plot and not footprint <= ground:
        building = replace(building, plot=rects_of(footprint))
    if x or y:
        building = Transform(-x, -y, rounds=True).building(building, (width, depth))
    building = replace(building, size=(width, depth))
    if building.size != before.size or ground != before.ground_storey.room_at.keys():
        building = on_its_ground(building)
    return trial._replace(building=building, shift=(-x, -y))
