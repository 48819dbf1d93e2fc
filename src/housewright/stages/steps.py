"""Gives steps to each outside door or arch that is more than one step above the ground and has none."""

import math

from msgspec.structs import replace

from housewright.errors import DoesNotFit
from housewright.model.building import Building, Storey
from housewright.model.classical import Steps
from housewright.model.geometry import Cell, Rect, Side, Span, cells_of

ONE_STEP_M = 0.2
EASY_SLOPE = 0.55  # a riser of 0.165 m to a going of 0.3 m
LANDING_M = 0.8  # from the grid line, so it includes the outer wall's thickness
BROAD_CELLS = 3  # a narrower flight is widened by a cell each way, where there is room


def add_steps(building: Building) -> Building:
    """A layout need only set out the flights that it wants in some other shape."""
    ground = building.storey(0)
    if ground.elevation <= ONE_STEP_M:
        return building
    flights = list(ground.steps)
    served = {edge for flight in flights for edge in flight.top.edges()}
    depth = math.ceil((ground.elevation / EASY_SLOPE + LANDING_M) / building.cell)
    ways_out = [
        (opening, way)
        for opening in ground.openings
        if opening.passable and served.isdisjoint(opening.span.edges())
        if (way := _way_out(ground, opening.span))
    ]
    taken = {*ground.room_at, *cells_of(flight.rect for flight in flights)}
    for opening, (outward, sill) in ways_out:
        others = cells_of(way[1].beyond(way[0], depth + 1) for other, way in ways_out if other is not opening)
        rect = _flight(sill, outward, depth, taken, set(others))
        if rect is None:
            raise DoesNotFit(
                f"There is no room outside {opening.id} for steps that climb {ground.elevation:g} m. "
                "Try another seed, or a larger size."
            )
        flights.append(Steps(rect, outward.opposite))
        taken.update(rect.cells(), rect.beyond(outward).cells())
    stepped = replace(ground, steps=tuple(flights))
    return replace(building, storeys=tuple(stepped if each is ground else each for each in building.storeys))


def _way_out(ground: Storey, span: Span) -> tuple[Side, Rect] | None:
    """The side on which the outside lies, and the cells just within."""
    flanks = span.flanks()
    for index, outward in enumerate(span.sides):
        if flanks[0][index] not in ground.room_at:
            return outward, Rect.around(pair[1 - index] for pair in flanks)
    return None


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
