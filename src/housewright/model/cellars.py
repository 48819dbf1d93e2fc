"""Where cellars meet the open air: their light wells, their doors and the hatches over their outside stairs."""

from collections.abc import Iterator
from typing import NamedTuple

from housewright.model.building import Building
from housewright.model.geometry import Rect, Side, Span
from housewright.model.heights import sill_and_head
from housewright.model.levels import GROUND_LEVEL
from housewright.model.stair import Stair
from housewright.model.storey import Opening, Storey

DOORSTEP_M = 0.2  # from a cellar's floor down to the ground, at the middle of its outside door
HATCH_KERB_M = 0.5  # at most, from the ground up to an outside hatch, which is level with the ground floor


class Outlet(NamedTuple):
    """An opening in a cellar's outer wall."""

    opening: Opening
    level: int
    rect: Rect  # the cells just outside it
    facing: Side


class LightWell(NamedTuple):
    """A pit before a cellar's window, under a grating that is walked on."""

    window: Opening
    rect: Rect
    facing: Side  # the way that the window looks
    sill: float  # the elevation of the window's sill
    ground: float  # and that of the highest ground along the wall there


def ground_along(building: Building, span: Span) -> list[float]:
    """The heights of the ground at the grid points of a span."""
    return building.ground.within(*span.part(0, span.length)) if building.ground else [0.0]


def outlets(storey: Storey) -> Iterator[Outlet]:
    """Yields the openings in a storey's outer walls if it is a cellar, and otherwise none."""
    for opening in storey.openings if storey.below_ground else ():
        outward = [
            side for side in opening.span.sides if opening.span.cells_on(side)[0] not in storey.room_at
        ]
        if len(outward) == 1:
            yield Outlet(opening, storey.level, Rect.around(opening.span.cells_on(outward[0])), outward[0])


def light_wells(building: Building, storey: Storey) -> Iterator[LightWell]:
    """Yields a light well for each window of a cellar whose sill is under the ground."""
    for opening, _, rect, facing in outlets(storey):
        if opening.is_window:
            sill = storey.elevation + sill_and_head(opening, storey, building.cell)[0]
            if sill < (ground := max(ground_along(building, opening.span))):
                yield LightWell(opening, rect, facing, sill, ground)


def cellar_doors(building: Building) -> list[Outlet]:
    """The doors and arches that lead from a cellar straight out on to the ground."""
    return [outlet for storey in building.storeys for outlet in outlets(storey) if outlet.opening.passable]


def outside_hatches(building: Building) -> list[Stair]:
    """The stairs that come up from a cellar out of doors."""
    room_at = building.over(GROUND_LEVEL - 1).room_at
    shut = (stair for stair in building.stairs_up(GROUND_LEVEL - 1) if stair.hatch)
    return [stair for stair in shut if stair.path[-2] not in room_at]
