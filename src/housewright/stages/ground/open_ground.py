"""The open ground round a building on a slope: where steps may stand, and whether one can still walk away."""

import heapq
import math
from collections.abc import Iterable
from functools import cache, partial

from housewright.model.building import Building
from housewright.model.cellars import cellar_doors, outside_hatches
from housewright.model.classical import Steps
from housewright.model.geometry import Cell, Rect, Side, Span, cells_of, neighbours
from housewright.model.ground import Ground
from housewright.shell import shell_of

LANE_M = 1.7  # a flight along a wall, with the wall's own thickness and a parapet
MAX_LANE_CELLS = 4
PATH_CELLS = 2  # wide, as walls and parapets take from the cells beside them
STEEPEST_WALK = 0.95  # rise ÷ run
CLEAR_CELLS = 3  # so far from all that is built, one is away
REACH_CELLS = 29  # of steps, past the grid


class Outdoors:
    """It fills up as steps are set out."""

    def __init__(self, building: Building, ground: Ground) -> None:
        storey = building.ground_storey
        self.ground, self.cell, self.floor = ground, building.cell, storey.elevation
        self.lane = min(math.ceil(LANE_M / building.cell), MAX_LANE_CELLS)
        self.rooms = storey.room_at.keys()
        self._built = Rect(0, 0, *building.size)
        self._bounds = ground.rect.grown(-1).overlap(self._built.grown(REACH_CELLS)) or self._built
        self._taken = {
            *self.rooms,
            *cells_of(piece.rect for piece in storey.furniture),
            *cells_of(self._built.beyond(side, REACH_CELLS) for side in building.brief.blind),
        }
        for side in building.brief.blind:
            # In a town the ground ends a cell past a party wall. That cell is the neighbour's, from street to yard.
            if not ground.rect.holds(self._built.beyond(side, 2)):
                self._taken.update(ground.rect.strip(side).cells())
        self._walled = shell_of(building, storey).crossed_cells if storey.lines else frozenset()
        self._kept: set[Cell] = set()  # before doors and at the feet of steps
        self._ways: list[tuple[Rect, int]] = []  # each with the width of the path that leads to it
        self._is_gentle = cache(partial(_is_gentle, ground, building.cell))
        self._free: dict[Rect, bool] = {}  # until more is taken or kept
        for stair in outside_hatches(building):
            self._taken.update(stair.cells())
            self.open_way(Rect(*stair.head, 1, 1))
        for door in cellar_doors(building):
            self.open_way(self.before(door.rect.beyond(door.facing.opposite), door.facing))

    def is_free(self, rect: Rect) -> bool:
        """Whether steps may stand there."""
        if rect not in self._free:
            cells = rect.cells()
            clear = self._taken.isdisjoint(cells) and self._kept.isdisjoint(cells)
            self._free[rect] = clear and self._bounds.holds(rect)
        return self._free[rect]

    def heights(self, span: Span) -> list[float]:
        """Of the ground at the grid points of a line that lies where steps may stand."""
        (west, north), (x0, y0, x1, y1) = self.ground.origin, span
        rows = self.ground.heights[y0 - north : y1 - north + 1]
        return [height for row in rows for height in row[x0 - west : x1 - west + 1]]

    def is_open(self, rect: Rect) -> bool:
        """Whether one can stand there."""
        return all(cell not in self._taken and self._is_gentle(cell) for cell in rect.cells())

    def before(self, rect: Rect, side: Side) -> Rect:
        """The ground that one needs before a door or a flight."""
        return rect.beyond(side, min(self.lane, PATH_CELLS))

    def keep(self, rects: Iterable[Rect]) -> None:
        """Keeps steps off these cells and off the ways already open, and frees any others that were kept."""
        self._kept = set(cells_of([*rects, *(rect for rect, _ in self._ways)]))
        self._free.clear()

    def open_way(self, rect: Rect) -> None:
        """From now on, no steps may cut these cells off."""
        widths = (min(self.lane, PATH_CELLS), 1)
        width = next((each for each in widths if self._leads_away(rect, each, self._built)), 0)
        self._ways.append((rect, width))
        self._kept.update(rect.cells())
        self._free.clear()

    def can_reach(self, rect: Rect) -> bool:
        return self._leads_away(rect, 1, self._built)

    def admits(self, steps: Steps, width: int) -> bool:
        """Whether a path of some width would lead to their foot, and every other way would stay open."""
        cells = set(steps.cells()) - self._taken
        built = Rect.enclosing([self._built, *(flight.rect for flight in steps.flights)])
        self._taken |= cells
        admitted = all(self._leads_away(rect, wide, built) for rect, wide in self._ways if wide)
        cells |= self._walled - self._taken  # a true wall stands in the way from their foot
        self._taken |= cells
        admitted = admitted and self._leads_away(steps.ground_at_foot, min(width, PATH_CELLS), built)
        self._taken -= cells
        return admitted

    def add(self, steps: Steps) -> None:
        self._taken.update(steps.cells())
        self._built = Rect.enclosing([self._built, *(flight.rect for flight in steps.flights)])
        self.open_way(steps.ground_at_foot)

    def _leads_away(self, start: Rect, width: int, built: Rect) -> bool:
        """Whether a square of some cells can slide from a place to beyond all that is built."""

        def inside(cell: Cell) -> int:
            x, y = cell
            return min(x + width - built.x, y + width - built.y, built.east - x, built.south - y)

        seen = set(Rect.enclosing([start, start.moved(1 - width, 1 - width)]).cells())
        queue = sorted((inside(cell), cell) for cell in seen)
        while queue:
            depth, cell = heapq.heappop(queue)
            if self.is_open(Rect(*cell, width, width)):
                if depth <= -CLEAR_CELLS:
                    return True
                for other in neighbours(cell):
                    if other not in seen:
                        seen.add(other)
                        heapq.heappush(queue, (inside(other), other))
        return False


def _is_gentle(ground: Ground, cell_m: float, cell: Cell) -> bool:
    nw, ne, sw, se = ground.under([Rect(*cell, 1, 1)])
    rise = math.hypot(max(abs(ne - nw), abs(se - sw)), max(abs(sw - nw), abs(se - ne)))
    return rise <= STEEPEST_WALK * cell_m
