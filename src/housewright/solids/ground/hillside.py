"""What uneven ground adds to a building's colliders and to the ways round it. Lengths are in metres."""

import math
from collections.abc import Iterator
from itertools import pairwise

from housewright.model.building import Building, Storey
from housewright.model.geometry import Rect
from housewright.model.outline import rects_of
from housewright.model.thickness import Thickness
from housewright.solids.boxes import Box
from housewright.solids.ground.outside_steps import perrons
from housewright.solids.stairs.treads import MAX_RISER_M

LEAP_M = 0.5  # a greater drop is not stepped down
BRINK_M = 0.05  # the width of what keeps a walker from one


def step_blocks(building: Building, storey: Storey) -> Iterator[tuple[str, Box, float, float]]:
    """Treads, and parapets as a box for each riser's height, with their bottoms and tops above the floor."""
    ground, floor = building.ground, storey.elevation
    if ground is None:
        return
    for perron in perrons(building, storey):
        bottom = min(ground.within(*(edge / building.cell for edge in perron.box))) - MAX_RISER_M - floor
        yield from (("step", box, bottom, top - floor) for box, top in perron.treads if top - floor > bottom)
        yield from (("parapet", box, bottom, 0.0) for box in perron.cheeks)
        for box, up, low, high in perron.parapets:
            count = max(1, math.ceil((high - low) / MAX_RISER_M))
            for near, far in pairwise(index / count for index in range(count + 1)):
                part = box.strip(up.opposite, near * box.length(up), far * box.length(up))
                yield "parapet", part, bottom, low + (high - low) * far - floor


def barriers(building: Building, storey: Storey) -> list[Box]:
    """What nobody crosses out of doors, at whatever height: the sides of steps, sheer drops and cliffs."""
    ground, cell = building.ground, building.cell
    if ground is None or not storey.on_ground:
        return []
    found = [box for perron in perrons(building, storey) for box in (*perron.cheeks, *perron.sides)]
    paved = {each for steps in storey.steps for each in steps.cells()} | storey.room_at.keys()
    outward = Thickness.of(building).outward
    for edge in (edge for way in storey.openings if way.passable for edge in way.span.edges()):
        for side, beyond in zip(edge.sides, edge.flanks()[0], strict=True):
            if beyond not in paved and storey.elevation - min(ground.within(*edge)) > LEAP_M:
                found.append(Box.along(edge, cell).grown(side, outward + BRINK_M))
    cliffs = [each for each in ground.rect.cells() if each not in paved and ground.is_cliff(each, cell)]
    west, north = ground.origin
    rects = rects_of((x - west, y - north) for x, y in cliffs)
    return found + [Box.of(rect.moved(west, north), cell) for rect in rects]


def reach_of_steps(building: Building) -> float:
    """How far past the grid they go."""
    grid = Rect(0, 0, *building.size)
    flights = (flight for storey in building.storeys for flight in storey.outside_flights)
    whole = Rect.enclosing([grid, *(flight.rect for flight in flights if building.ground)])
    return max(-whole.x, -whole.y, whole.east - grid.w, whole.south - grid.h) * building.cell
