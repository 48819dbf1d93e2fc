"""Where the building meets the ground: its plinth or podium, its undercroft, its steps, and ground to stand on."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from housewright.mesh import finishes
from housewright.mesh.carving import Solid, block, cut, prism, snapped, united, wedge
from housewright.mesh.ground.pits import Pit, openings_for, well_spaces
from housewright.mesh.ground.terrain import earth_under, terrain
from housewright.mesh.ground.undercroft import under_parapets, undercroft
from housewright.mesh.scene import Node, Surface, finished, in_space, part
from housewright.mesh.walls import modules
from housewright.model.building import Building
from housewright.model.heights import SLAB_M
from housewright.model.thickness import slimness
from housewright.solids.boxes import Box, outset
from housewright.solids.ground.outside_steps import (
    DOORSTEP_M,
    DOORSTEP_WING_M,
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
SECRET_STEP_M = 0.3  # a secret door that is no higher over the ground has no doorstep to give it away
COPING_M = 0.14
MOULDING_M = 0.06  # how far each stands out


def footing(outlines: Outlines, pits: Sequence[Pit]) -> Iterator[Node]:
    """The plinth, which stands round the ground floor and under its outer walls, the undercroft and the steps.

    They are all cut for the cellars.
    """
    if outlines.footprint.is_empty:
        return
    building, elevation = outlines.building, outlines.storey.elevation
    listed = perrons(building, outlines.storey)
    cheeks = [shapely.box(*cheek) for perron in listed for cheek in perron.cheeks]
    outline = shapely.union_all([outlines.footprint, *cheeks])
    walled = outset(outline, PLINTH_LEDGE_M * slimness(building))
    seat = min(building.undercroft.top if building.undercroft else 0.0, elevation - SLAB_M)
    bottom = _bottom(building, Box(*_built(walled, listed).bounds))
    masonry, dug = [], [*(piece for pit in pits for piece in pit.space()), *well_spaces(building)]
    if building.ground:
        seat = elevation - BAND_M if elevation - seat < PODIUM_FROM_M else seat
        bottom = min(bottom, seat - BAND_M)
        plain = _built(shapely.union_all([pit.cellar.mass for pit in pits]), listed)
        masonry = undercroft(building.ground, building.cell, outline, plain, bottom, seat)
        for pit in pits:  # what reaches past the house may stand clear of the ground
            under = pit.cellar.storey.elevation - SLAB_M
            masonry += cut(prism(pit.cellar.footprint - outline, bottom, under), masonry)
        masonry = cut(masonry, [*modules.cellars(building, outlines.storey), *dug])
    plinth = cut(prism(walled.difference(outlines.floor(outlines.floored)), seat, elevation), dug)

    taken = [*prism(walled, seat, elevation), *prism(outline, bottom, elevation + 2 * PARAPET_M), *dug]
    ramps = [ramp for perron in listed for ramp in perron.parapets]
    walls = (wedge(box, up, (bottom, bottom), (low, high)) for box, up, low, high in ramps if low > bottom)
    parapets = cut(united(walls), taken)
    treads = [block(box, bottom, top) for perron in listed for box, top in perron.treads if top > bottom]
    if outlines.storey.lines:  # a landing runs on to a wall that slants away from it
        landings = ((perron.treads[0], perron.heading) for perron in listed)
        treads += (
            block(box.grown(up, building.cell), bottom, top) for (box, top), up in landings if top > bottom
        )
    treads += (step for each in (outlines, *(pit.cellar for pit in pits)) for step in _doorsteps(each))
    steps = cut(united(treads), [*taken, *parapets])
    courses = []
    if elevation - seat >= PODIUM_FROM_M:
        moulding = outset(walled, MOULDING_M * slimness(building)) - walled
        courses += prism(moulding, seat, seat + BASE_COURSE_M)
        courses += prism(moulding, elevation - COPING_M, elevation)
    courses = cut(courses, [*steps, *parapets, *dug])
    if building.ground:
        parapets = cut(parapets, under_parapets(building.ground, building.cell, ramps, bottom))
    stone = finishes.footings(building)
    # Its top is hidden, and is left off, as level ground may run in under the walls at the same height.
    yield from part("undercroft", finished(masonry, stone, stone)[1:])
    yield from part("plinth", finished(plinth, finishes.DRESSED_STONE) + finished(courses, finishes.MARBLE))
    flight_faces = finished(steps, finishes.DRESSED_STONE, finishes.FREESTONE)
    yield from part("steps", flight_faces + finished(parapets, stone, finishes.FREESTONE))


def apron(outlines: Outlines, pits: Sequence[Pit]) -> Iterator[Node]:
    """The ground round a building. With cellars it is a block of earth that hides them, and so counts as storey 0."""
    building, storey = outlines.building, outlines.storey
    ledge = outset(outlines.footprint, PLINTH_LEDGE_M * slimness(building))
    listed = perrons(building, storey)
    built = _built(shapely.union_all([ledge, *(pit.cellar.mass for pit in pits)]), listed)
    floor = min((pit.cellar.storey.elevation for pit in pits), default=math.inf)
    if building.ground and not built.is_empty:
        surfaces = terrain(
            building.ground, building.cell, built, open_under(outlines, pits), HILLSIDE_M, floor
        )
    else:
        plot = outset(built.envelope, APRON_M + DOORSTEP_M * (1 if listed else step_count(storey.elevation)))
        lawn = plot - shapely.union_all([ledge, *openings_for(building, pits)])
        surfaces = finished(prism(lawn, -TURF_M, 0), finishes.GRASS)
        if pits and not plot.is_empty:
            nw, ne, se, sw = ((x, y, -TURF_M) for x, y in snapped(Box(*plot.bounds).corners()))
            earth = earth_under(np.array([(nw, ne, se), (nw, se, sw)]), floor)
            surfaces.append(Surface(finishes.FLOORS["earth"], in_space(earth)))
    for node in part("ground", surfaces):
        yield replace(node, extras={"level": storey.level}) if pits else node


def open_under(outlines: Outlines, pits: Sequence[Pit]) -> BaseGeometry:
    """The hole that a ground storey and its cellars need in the land."""
    building = outlines.building
    own = outset(outlines.footprint, -TUCK_M * slimness(building)) if building.ground else outlines.footprint
    return shapely.union_all([own, *openings_for(building, pits)]) if pits else own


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
        doorway, side, low, count, hole = flight
        if hole and hole.opening.secret and floor - low < SECRET_STEP_M:
            continue
        plan = doorway.seen_from(side)
        if hole and all(hole.strip.along):
            plan = hole.seen_from(side).grown(DOORSTEP_WING_M, 0)
        for step in range(count):
            top = low + (floor - low) * (count - step) / count
            # The top one runs in under its wall, which on a curve falls away behind it.
            back = DOORSTEP_M * step if step else -plan.depth / 2
            tread = plan.part((0, plan.width), (back, DOORSTEP_M * (step + 1)))
            blocks.append(block(tread, min(_bottom(outlines.building, doorway), low), top))
    return united(blocks)
