"""What uneven ground adds to a building's colliders and to the ways round it. Lengths are in metres."""

from collections.abc import Iterator

from housewright.model.building import Building, Opening, Storey
from housewright.model.geometry import Rect, Span, cells_of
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
        for parapet in perron.parapets:
            yield from (
                ("parapet", box, bottom, top - floor) for box, _, _, top in parapet.slices(MAX_RISER_M)
            )


def barriers(building: Building, storey: Storey) -> list[Box]:
    """What nobody crosses out of doors, at whatever height: the sides of steps, sheer drops and cliffs."""
    ground, cell = building.ground, building.cell
    if ground is None or not storey.on_ground:
        return []
    found = [box for perron in perrons(building, storey) for box in (*perron.cheeks, *perron.sides)]
    found += [
        box
        for _, edge, box in brinks(building, storey)
        if storey.elevation - min(ground.within(*edge)) > LEAP_M
    ]
    paved = set(cells_of(storey.built_rects()))
    cliffs = [each for each in ground.rect.cells() if each not in paved and ground.is_cliff(each, cell)]
    west, north = ground.origin
    rects = rects_of((x - west, y - north) for x, y in cliffs)
    return found + [Box.of(rect.moved(west, north), cell) for rect in rects]


def brinks(building: Building, storey: Storey) -> Iterator[tuple[Opening, Span, Box]]:
    """Yields each edge of a way out that has no floor or steps before it, with its opening and a box that bars it."""
    paved, reach = set(cells_of(storey.built_rects())), Thickness.of(building).outward + BRINK_M
    for edge, way in storey.way_at.items():
        for side, beyond in zip(edge.sides, edge.flanks()[0], strict=True):
            if beyond not in paved:
                yield way, edge, Box.along(edge, building.cell).grown(side, reach)


def reach_of_steps(building: Building) -> float:
    """How far past the grid they go."""
    grid = Rect(0, 0, *building.size)
    flights = (flight for storey in building.storeys for flight in storey.outside_flights)
    whole = Rect.enclosing([grid, *(flight.rect for flight in flights if building.ground)])
    return max(-whole.x, -whole.y, whole.east - grid.w, whole.south - grid.h) * building.cell
