"""Makes room on the grid for what a feature adds outside the walls."""

from collections.abc import Iterable

from housewright.model.building import Building
from housewright.model.geometry import Rect, Side
from housewright.model.plan import Draft
from housewright.model.transform import Transform


def may_build_on(building: Building, rect: Rect) -> bool:
    """Whether some ground outside the walls is the building's own, on its grid or where the grid may grow.

    A footprint leaves none. A `size` bounds the grid, and beyond a blind side stands a neighbour.
    """
    brief, grid = building.brief, Rect(0, 0, *building.size)
    if brief.footprint or building.placement or building.neighbours:
        return False
    wider = Rect.enclosing([grid, rect])
    if any(wider.side(side).line != grid.side(side).line for side in brief.blind):
        return False
    if brief.size is None:
        return True
    across = zip((Side.EAST, Side.SOUTH), brief.size, strict=True)
    return all(wider.length(side) <= round(length / building.cell) for side, length in across)


def widened(draft: Draft, rects: Iterable[Rect]) -> tuple[Draft, Transform]:
    """Returns the draft on a grid that holds some rects too, and the move that took it there."""
    building, plan = draft
    x, y, width, depth = Rect.enclosing([Rect(0, 0, *building.size), *rects])
    move = Transform(-x, -y)
    if (width, depth) == building.size:
        return draft, move
    return Draft(move.building(building, (width, depth)), move.plan(plan, (width, depth))), move
