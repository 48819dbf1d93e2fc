"""The height of what a body stands on: floors, ramps and the ground. Lengths are in metres."""

from collections.abc import Iterable, Iterator
from functools import cached_property

import numpy as np

from housewright.model.building import Building
from housewright.model.geometry import Cell
from housewright.model.heist import Place
from housewright.model.levels import on_ground
from housewright.model.stair import Stair
from housewright.rectangles.uneven import Floats
from housewright.solids.boxes import Box, Ramp, middle_of
from housewright.solids.ground.ramps import MOUND_GRADIENT, Approaches, approaches, stair_ramps
from housewright.solids.stairs.spirals import spiral_of

ON_EDGE_M = 1e-6


class Underfoot:
    """Finds where one stands in the middle of a cell."""

    def __init__(self, building: Building) -> None:
        self._building = building
        self._stairs = {
            (stair.levels[0], *cell): point
            for stair in building.stairs
            for cell, point in _treads(building, stair)
        }

    @cached_property
    def _ways(self) -> Approaches:
        return approaches(self._building, self._building.ground_storey)

    def at(self, place: Place) -> tuple[float, float, float]:
        """X, Y and Z in the model. On a flight the level is the lower one."""
        level, column, row = place
        building, storey = self._building, self._building.storey(level)
        x, y = (column + 0.5) * building.cell, (row + 0.5) * building.cell
        if place in self._stairs:
            return self._stairs[place]
        if not on_ground(level) or (column, row) in storey.room_at:
            return x, storey.elevation, y
        return x, ground_heights(building, self._ways, (), np.array([x]), np.array([y])).item(), y


def _treads(building: Building, stair: Stair) -> Iterator[tuple[Cell, tuple[float, float, float]]]:
    """Yields each cell of a stair's path with where one stands in it. On a spiral that is on the walking line."""
    lower, upper = (building.storey(level).elevation for level in stair.levels)
    if stair.form == "flight":
        for run, ramp in zip(stair.parts(), stair_ramps(building, stair), strict=True):
            for cell in run.rect.cells():
                x, y = middle_of(cell, building.cell)
                yield cell, (x, ramp.height_at(x, y), y)
    elif stair.form == "spiral":
        spiral = spiral_of(building, stair)
        for cell in stair.path[1:-1]:
            turn = spiral.turn_of(middle_of(cell, building.cell))
            x, y = spiral.at(turn, spiral.walking_radius)
            yield cell, (x, lower + spiral.height(turn), y)
    else:
        x, y = middle_of(stair.path[1], building.cell)
        yield stair.path[1], (x, (lower + upper) / 2, y)


def heights_on(ramp: Ramp, xs: Floats, ys: Floats) -> Floats:
    """A row for each y, with a height for each x. The ramp runs on level past its ends."""
    box, up, low, high = ramp
    (x, y), (dx, dy) = box.middle, up.step
    along = 0.5 + ((xs - x) * dx + (ys[:, None] - y) * dy) / box.length(up)
    heights: Floats = low + (high - low) * along.clip(0, 1)
    return heights


def ground_heights(
    building: Building, ways: Approaches, floors: Iterable[Box], xs: Floats, ys: Floats
) -> Floats:
    """A row for each y: the floor where there is one, and elsewhere the highest of ground, ramps and mounds."""
    heights = np.zeros((len(ys), len(xs)))
    if ground := building.ground:
        west, north, width, depth = ground.rect
        across, down = np.arange(west, west + width + 1), np.arange(north, north + depth + 1)
        rows = np.array([np.interp(xs / building.cell, across, row) for row in ground.heights])
        heights = np.column_stack([np.interp(ys / building.cell, down, column) for column in rows.T])

    def within(box: Box) -> tuple[slice, slice]:
        return (
            slice(*ys.searchsorted([box.y0 - ON_EDGE_M, box.y1 + ON_EDGE_M])),
            slice(*xs.searchsorted([box.x0 - ON_EDGE_M, box.x1 + ON_EDGE_M])),
        )

    for ramp in ways.ramps:
        part = within(ramp.box)
        heights[part] = np.maximum(heights[part], heights_on(ramp, xs[part[1]], ys[part[0]]))
    for mound in ways.mounds:
        part, (x0, y0, x1, y1) = within(mound.base), mound.top
        x, y = xs[part[1]], ys[part[0], None]
        away = np.maximum(abs(x - x.clip(x0, x1)), abs(y - y.clip(y0, y1)))
        heights[part] = np.maximum(heights[part], mound.high - MOUND_GRADIENT * away)
    for floor in floors:
        heights[within(floor)] = building.ground_storey.elevation
    return heights
