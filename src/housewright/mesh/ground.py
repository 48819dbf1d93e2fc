"""Where the building meets the ground: its plinth or podium, its steps, and an apron to stand on."""

from collections.abc import Iterator

import shapely
from shapely.geometry.base import BaseGeometry

from housewright.mesh import finishes
from housewright.mesh.carving import Solid, block, cut, prism, united
from housewright.mesh.outlines import Outlines, floor_shape
from housewright.mesh.scene import Node, finished, part
from housewright.model.building import Building, Storey
from housewright.model.heights import SLAB_M
from housewright.solids.perrons import perrons
from housewright.solids.treads import risers
from housewright.solids.walls import Aperture, slimness

APRON_M = 3.0  # beyond the building and its steps
TURF_M = 0.1
PLINTH_LEDGE_M = 0.05
DOORSTEP_M = 0.4  # its going
DOORSTEP_WING_M = 0.15  # how far it reaches past each jamb
MAX_DOORSTEPS = 30
PODIUM_FROM_M = 0.6  # a plinth this high has a base course and a coping
BASE_COURSE_M = 0.28
COPING_M = 0.14
MOULDING_M = 0.06  # how far each stands out


def footing(building: Building, outlines: Outlines, holes: list[Aperture]) -> Iterator[Node]:
    """The plinth, which stands round the ground floor and under its outer walls, and the doorsteps."""
    elevation, ledge = outlines.storey.elevation, _ledge(building, outlines)
    rooms = floor_shape(outlines.floored, building.cell)
    flights, cheeks = _flights(building, outlines.storey)
    walled = shapely.union_all([ledge, *cheeks])
    plinth = prism(walled.difference(rooms), min(0.0, elevation - SLAB_M), elevation)
    steps = cut(united([*flights, *_doorsteps(building, outlines, holes)]), prism(walled, 0, elevation))
    courses = []
    if elevation >= PODIUM_FROM_M:
        moulding = walled.buffer(MOULDING_M * slimness(building), join_style="mitre").difference(walled)
        courses = [*prism(moulding, 0, BASE_COURSE_M), *prism(moulding, elevation - COPING_M, elevation)]
    stones = [*finished(plinth, finishes.DRESSED_STONE), *finished(cut(courses, steps), finishes.MARBLE)]
    yield from part("plinth", stones)
    yield from part("steps", finished(steps, finishes.DRESSED_STONE))


def apron(building: Building, outlines: Outlines) -> Iterator[Node]:
    storey, ledge = outlines.storey, _ledge(building, outlines)
    flights = [shapely.box(*perron.box) for perron in perrons(building, storey)]
    margin = APRON_M + DOORSTEP_M * (1 if flights else _step_count(storey.elevation))
    lawn = shapely.union_all([ledge, *flights]).envelope.buffer(margin, join_style="mitre").difference(ledge)
    return part("ground", finished(prism(lawn, -TURF_M, 0), finishes.GRASS))


def _flights(building: Building, storey: Storey) -> tuple[Solid, list[BaseGeometry]]:
    """The treads of the steps that the file lists, and the plans of their cheek walls."""
    listed = perrons(building, storey)
    ledge = PLINTH_LEDGE_M * slimness(building)
    cheeks: list[BaseGeometry] = [
        shapely.box(*cheek).buffer(ledge, join_style="mitre") for perron in listed for cheek in perron.cheeks
    ]
    return united(block(box, 0, top) for perron in listed for box, top in perron.treads), cheeks


def _ledge(building: Building, outlines: Outlines) -> BaseGeometry:
    return outlines.footprint.buffer(PLINTH_LEDGE_M * slimness(building), join_style="mitre")


def _step_count(elevation: float) -> int:
    return min(risers(elevation), MAX_DOORSTEPS) if elevation > 0 else 0


def _doorsteps(building: Building, outlines: Outlines, holes: list[Aperture]) -> Solid:
    """At each way in that has no flight. The top step is level with the floor."""
    storey, blocks = outlines.storey, []
    count, wing = _step_count(storey.elevation), DOORSTEP_WING_M * slimness(building)
    served = {edge for steps in storey.steps for edge in steps.top.edges()}
    for opening, box, _, _ in holes:
        if not served.isdisjoint(opening.span.edges()):
            continue
        for side, cell in zip(opening.span.sides, opening.span.flanks()[0], strict=True):
            if opening.passable and cell not in storey.room_at:
                first, last = opening.span.ends
                wide = box.grown(first, wing).grown(last, wing)
                for step in range(count):
                    tread = wide.strip(side, -DOORSTEP_M * (step + 1), -DOORSTEP_M * step)
                    blocks.append(block(tread, 0, storey.elevation * (count - step) / count))
    return united(blocks)
