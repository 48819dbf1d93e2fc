"""Gives steps to each outside door or arch that is more than one step above the ground and has none."""

import math

from msgspec.structs import replace

from housewright.errors import DoesNotFit
from housewright.model.building import Building
from housewright.model.cellars import cellar_doors, outside_hatches
from housewright.model.classical import Steps
from housewright.model.geometry import Cell, Rect, Side, cells_of
from housewright.model.storey import Storey
from housewright.stages.ground.hillside_steps import BROAD_CELLS, steps_on_slope, unserved
from housewright.stages.windows.light_wells import without_covered_windows

ONE_STEP_M = 0.2
EASY_SLOPE = 0.55  # a riser of 0.165 m to a going of 0.3 m
LANDING_M = 0.8  # from the grid line, so it includes the outer wall's thickness


def add_steps(building: Building) -> Building:
    """A layout need only set out the flights that it wants in some other shape."""
    ground = building.ground_storey
    if building.ground is not None:
        flights = steps_on_slope(building, building.ground)
    elif ground.elevation > ONE_STEP_M:
        flights = _steps_on_the_level(building, ground)
    else:
        return without_covered_windows(building)
    return without_covered_windows(building.with_storeys(replace(ground, steps=flights)))


def _steps_on_the_level(building: Building, ground: Storey) -> tuple[Steps, ...]:
    flights = list(ground.steps)
    depth = math.ceil((ground.elevation / EASY_SLOPE + LANDING_M) / building.cell)
    ways_out = [way for _, way in unserved(ground, ground.stepped_edges())]
    taken = {*ground.room_at, *cells_of(flight.rect for flight in flights)}
    taken.update(cell for stair in outside_hatches(building) for cell in stair.path[1:])
    taken.update(cells_of(door.rect for door in cellar_doors(building)))
    for name, sill, outward, _ in ways_out:
        others = cells_of(way.sill.beyond(way.outward, depth + 1) for way in ways_out if way.name != name)
        rect = _flight(sill, outward, depth, taken, set(others))
        if rect is None:
            raise DoesNotFit(
                f"There is no room outside {name} for steps that climb {ground.elevation:g} m. "
                "Try another seed, or a larger size."
            )
        flights.append(Steps(rect, outward.opposite))
        taken.update(rect.cells(), rect.beyond(outward).cells())
    return tuple(flights)


def _flight(sill: Rect, outward: Side, depth: int, taken: set[Cell], wanted: set[Cell]) -> Rect | None:
    """The broadest that has open ground at its foot, and leaves other doors the cells that they want."""
    rect, span = sill.beyond(outward, depth), sill.side(outward)
    broad = Rect.enclosing(rect.beyond(end) for end in span.ends)
    backed = taken.issuperset(broad.beyond(outward.opposite).cells())
    if span.length < BROAD_CELLS and backed and _free(broad, outward, taken | wanted):
        return broad
    return rect if _free(rect, outward, taken) else None


def _free(rect: Rect, outward: Side, taken: set[Cell]) -> bool:
    return taken.isdisjoint(cells_of((rect, rect.beyond(outward))))
