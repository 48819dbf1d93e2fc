"""What the layouts share before they start: a brief's size in cells, its party walls, and the wording of refusals."""

from collections.abc import Iterable

from housewright.errors import DoesNotFit, HousewrightError
from housewright.model.brief import Brief
from housewright.model.geometry import Cell, Rect, Side, cells_of
from housewright.model.kinds import RoomKind
from housewright.model.limits import HOME_CELL_M
from housewright.model.outline import refuse_oversized
from housewright.solids.stairs.stairwells import smallest_stairwell


class NoPlace(DoesNotFit):
    """A plan has no place for a room of the list. The message lacks its advice, which depends on the request."""


def needs_of(kind: RoomKind) -> str:
    """Returns what a room asks of its place, for a refusal."""
    needs = [f"at least {kind.area[0]:g} m² of floor", f"{kind.width:g} m wide"]
    needs += ["under the open sky"] * (not kind.roofed)
    if kind.outside_door != "none":
        needs.append(f"with an outer wall for its {kind.outside_door}")
    elif kind.window == "needed":
        needs.append("with an outer wall for its window")
    elif kind.window == "none" and kind.roofed:
        needs.append("with no window")
    if kind.adjoins:
        needs.append(f"beside the {' and the '.join(kind.adjoins)}")
    return ", ".join(needs)


def grid_size(size: tuple[float, float], brief: Brief) -> tuple[int, int]:
    """Returns a size in metres as the nearest whole numbers of cells."""
    width, depth = (round(side / brief.cell) for side in size)
    if min(width, depth) < 1:
        raise HousewrightError(
            f"A size of {size[0]:g} × {size[1]:g} m is less than one cell of {brief.cell:g} m across. "
            "Use a larger size or a smaller cell."
        )
    refuse_oversized(width, depth, brief.storey_count)
    return width, depth


def beyond_party_walls(size: tuple[int, int], blind: Iterable[Side]) -> list[Cell]:
    """The cells that lie against the blind sides of a grid."""
    return cells_of(Rect(0, 0, *size).beyond(side) for side in blind)


def least_stairwell(height: float, cell: float) -> str:
    """Returns the size of the smallest stairwell as text, such as "2 × 3 m", for a refusal."""
    _, _, across, along = smallest_stairwell(height, cell).rect
    return f"{across * cell:g} × {along * cell:g} m"


def require_home_cell(brief: Brief) -> None:
    least, most = HOME_CELL_M
    if not least <= brief.cell <= most:
        raise HousewrightError(
            f"The {brief.layout} layout takes cells of {least} to {most} m, so that a door or a corridor is "
            f"one cell wide, and not {brief.cell:g} m. Use such a cell, or the split layout, which takes any."
        )
