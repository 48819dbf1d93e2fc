"""Upper storeys: rooms over the ranges of a court, around a gallery over its walk."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from random import Random
from typing import NamedTuple

from housewright.errors import DoesNotFit
from housewright.layouts.courtyard.floor import DomusFloor
from housewright.layouts.courtyard.quarters import Quarter
from housewright.layouts.courtyard.ranges import Range, Vacancy, shared
from housewright.layouts.plot import least_stairwell
from housewright.model.geometry import Rect, is_connected
from housewright.solids.stairs.stairwells import Stairwell, stairwells

RAISED_CHANCE = 0.6  # that a further garden has upper storeys too

# The costs of a place for a stair, beside the waste that it leaves.
STEEP_COST = 3
LENGTH_COST = 0.5  # for each cell along its range
ATRIUM_SIDE_COST = 6
STREET_COST = 3


class Staircase(NamedTuple):
    """The stair that serves the gallery over one court, and the room that holds it on every storey."""

    quarter: Quarter
    room: Rect
    well: Stairwell


def reserve_stairs(floor: DomusFloor, home: Quarter, height: float, rng: Random) -> list[Staircase]:
    """Reserves and returns a stair for the `home` quarter, and by chance for each of the other gardens."""
    others = [
        q for q in floor.quarters if q.use == "peristyle" and q is not home and rng.random() < RAISED_CHANCE
    ]
    found = []
    for quarter in (home, *others):
        rows = [row for row in floor.around(quarter) if row.quarter is quarter or quarter is home]
        options = [option for row in rows for option in _stairs(row, height)]
        options.sort(key=lambda option: _stair_cost(floor, *option) + rng.random())
        if best := next((option for option in options if _usable(*option)), None):
            place, well = best
            found.append(Staircase(quarter, place.take("landing", "stair").rect, well))
            floor.flights |= frozenset(well.flight)
        elif quarter is home:
            needs = least_stairwell(height, floor.measures.cell)
            raise DoesNotFit(
                f"There is no place for a stair that climbs {height:g} m, which needs {needs}. "
                "Use a larger size, a lower height, or one storey."
            )
    return found


def _stair_cost(floor: DomusFloor, place: Vacancy, well: Stairwell) -> float:
    """Returns the cost of a stair's place. It is best short, and where no bedroom of the atrium or shop would be."""
    beside_atrium = any(bay.kind == "ala" for bay in place.row.bays)
    siting = ATRIUM_SIDE_COST * beside_atrium + STREET_COST * floor.on_street(place.rect)
    return place.waste + STEEP_COST * well.steep + LENGTH_COST * place.length + siting


def _stairs(row: Range, height: float) -> Iterator[tuple[Vacancy, Stairwell]]:
    """Yields each stairwell, with its place, that can stand against the back wall of a room in a range."""
    for well, slack in product(stairwells(height, row.measures.cell), range(row.measures.room)):
        along = len(row.extent(well.rect))
        depth = well.rect.area // along
        if depth > row.depth or (slack and along + slack > row.measures.room + 1):
            continue
        for place in row.places(along + slack, frontage=1):
            x, y, *_ = row.part(place.start, along).strip(row.side, depth)
            yield place, well.at(x, y)


def _usable(place: Vacancy, well: Stairwell) -> bool:
    """Whether a flight leaves its room's floor in one piece, and on the court."""
    floor = [cell for cell in place.rect.cells() if cell not in well.flight]
    return is_connected(floor) and any(place.row.court.contact(Rect(*cell, 1, 1)) for cell in floor)


def upper_floor(ground: DomusFloor, level: int, staircases: Sequence[Staircase]) -> DomusFloor:
    """Returns an upper storey: the ranges round each court that has a stair, as far as its quarter is wide."""
    ranges = []
    for quarter, room, _ in staircases:
        for below in ground.around(quarter):
            extent = shared(below.extent(below.rect), below.extent(Rect.enclosing((quarter.rect, room))))
            rect = below.part(extent.start, len(extent))
            row = Range(rect, below.side, below.court, quarter, below.measures)
            if row.rect.holds(room):
                row.add(room, "landing")
            ranges.append(row)
    return replace(ground, level=level, quarters=[each.quarter for each in staircases], ranges=ranges)
