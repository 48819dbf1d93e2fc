"""Where the building meets the ground: its plinth or podium, its undercroft, its steps, and ground to stand on."""

from collections.abc import Iterator

import shapely
from shapely.geometry.base import BaseGeometry

from housewright.mesh import finishes
from housewright.mesh.carving import Solid, block, cut, prism, united, wedge
from housewright.mesh.ground.terrain import terrain
from housewright.mesh.ground.undercroft import under_parapets, undercroft
from housewright.mesh.scene import Node, finished, part
from housewright.mesh.walls import modules
from housewright.model.building import Building
from housewright.model.heights import SLAB_M
from housewright.model.thickness import slimness
from housewright.solids.boxes import Box, outset
from housewright.solids.ground.outside_steps import (
    DOORSTEP_M,
    PARAPET_M,
    Perron,
    doorsteps,
    lowest_ground,
    perrons,
    step_count,
)
from housewright.solids.outlines import Outlines

APRON_M = 3.0  # beyond the building and its steps
HILLSIDE_M = 4.0  # the same, on uneven ground
TURF_M = 0.1
TUCK_M = 0.3  # how far uneven ground runs in under the walls, so as to floor a blind arch
FOOTING_M = 0.2  # of masonry, under the ground
BAND_M = 0.3  # the height of the plinth over an undercroft
PLINTH_LEDGE_M = 0.05
PODIUM_FROM_M = 0.6  # a plinth this high has a base course and a coping
BASE_COURSE_M = 0.28
COPING_M = 0.14
MOULDING_M = 0.06  # how far each stands out


def footing(outlines: Outlines) -> Iterator[Node]:
    """The plinth, which stands round the ground floor and under its outer walls, the undercroft and the steps."""
    if outlines.footprint.is_empty:
        return
    building, elevation = outlines.building, outlines.storey.elevation
    listed = perrons(building, outlines.storey)
    cheeks = [shapely.box(*cheek) for perron in listed for cheek in perron.cheeks]
    outline = shapely.union_all([outlines.footprint, *cheeks])
    walled = outset(outline, PLINTH_LEDGE_M * slimness(building))
    seat = min(building.undercroft.top if building.undercroft else 0.0, elevation - SLAB_M)
    bottom = _bottom(building, Box(*_built(walled, listed).bounds))
    masonry = []
    if building.ground:
        seat = elevation - BAND_M if elevation - seat < PODIUM_FROM_M else seat
        bottom = min(bottom, seat - BAND_M)
        flights = _built(shapely.Polygon(), listed)
        masonry = undercroft(building.ground, building.cell, outline, flights, bottom, seat)
        masonry = cut(masonry, modules.cellars(building, outlines.storey))
    plinth = prism(walled.difference(outlines.floor(outlines.floored)), seat, elevation)

    taken = [*prism(walled, seat, elevation), *prism(outline, bottom, elevation + 2 * PARAPET_M)]
    ramps = [ramp for perron in listed for ramp in perron.parapets]
    walls = (wedge(box, up, (bottom, bottom), (low, high)) for box, up, low, high in ramps if low > bottom)
    parapets = cut(united(walls), taken)
    treads = [block(box, bottom, top) for perron in listed for box, top in perron.treads if top > bottom]
    steps = cut(united([*treads, *_doorsteps(outlines)]), [*taken, *parapets])
    courses = []
    if elevation - seat >= PODIUM_FROM_M:
        moulding = outset(walled, MOULDING_M * slimness(building)) - walled
        courses += prism(moulding, seat, seat + BASE_COURSE_M)
        courses += prism(moulding, elevation - COPING_M, elevation)
    courses = cut(courses, [*steps, *parapets])
    if building.ground:
        parapets = cut(parapets, under_parapets(building.ground, building.cell, ramps, bottom))
    stone = finishes.DRESSED_STONE if outlines.storey.columns else finishes.RUBBLE
    # Its top is hidden, and is left off, as level ground may run in under the walls at the same height.
    yield from part("undercroft", finished(masonry, stone, stone)[1:])
    yield from part("plinth", finished(plinth, finishes.DRESSED_STONE) + finished(courses, finishes.MARBLE))
    flight_faces = finished(steps, finishes.DRESSED_STONE, finishes.FREESTONE)
    yield from part("steps", flight_faces + finished(parapets, stone, finishes.FREESTONE))


def apron(outlines: Outlines) -> Iterator[Node]:
    building, storey = outlines.building, outlines.storey
    ledge = outset(outlines.footprint, PLINTH_LEDGE_M * slimness(building))
    listed = perrons(building, storey)
    built = _built(ledge, listed)
    if building.ground and not built.is_empty:
        hole = open_under(outlines)
        return part("ground", terrain(building.ground, building.cell, built, hole, HILLSIDE_M))
    margin = APRON_M + DOORSTEP_M * (1 if listed else step_count(storey.elevation))
    lawn = outset(built.envelope, margin) - ledge
    return part("ground", finished(prism(lawn, -TURF_M, 0), finishes.GRASS))


def open_under(outlines: Outlines) -> BaseGeometry:
    """The hole that a ground storey needs in uneven ground."""
    return outset(outlines.footprint, -TUCK_M * slimness(outlines.building))


def _built(outline: BaseGeometry, listed: list[Perron]) -> BaseGeometry:
    """An outline, with the steps."""
    boxes = [pitch.box for perron in listed for pitch in perron.pitches]
    boxes += [cheek for perron in listed for cheek in perron.cheeks]
    return shapely.union_all([outline, *(shapely.box(*box) for box in boxes)])


def _bottom(building: Building, box: Box) -> float:
    """The bottom of the masonry that stands in a box: under the lowest ground there and near it."""
    return lowest_ground(building, box.widened(1)) - FOOTING_M if building.ground else 0.0


def _doorsteps(outlines: Outlines) -> Solid:
    floor, blocks = outlines.storey.elevation, []
    for flight in doorsteps(outlines.shell):
        doorway, _, low, count = flight
        for step in range(count):
            top = low + (floor - low) * (count - step) / count
            blocks.append(block(flight.tread(step), _bottom(outlines.building, doorway), top))
    return united(blocks)
