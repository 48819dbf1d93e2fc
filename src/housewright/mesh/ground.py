"""Where the building meets the ground: its plinth, its doorsteps, and an apron to stand on."""

from collections.abc import Iterator

from shapely.geometry.base import BaseGeometry

from housewright.mesh import finishes
from housewright.mesh.carving import Solid, block, cut, prism, united
from housewright.mesh.outlines import Outlines, floor_shape
from housewright.mesh.scene import Node, finished, part
from housewright.model.building import Building
from housewright.solids.treads import risers
from housewright.solids.walls import SLAB_M, Aperture, slimness

APRON_M = 3.0  # beyond the building and its steps
TURF_M = 0.1
PLINTH_LEDGE_M = 0.05
DOORSTEP_M = 0.4  # its going
DOORSTEP_WING_M = 0.15  # how far it reaches past each jamb
MAX_DOORSTEPS = 30


def footing(building: Building, outlines: Outlines, holes: list[Aperture]) -> Iterator[Node]:
    """The plinth, which stands round the ground floor and under its outer walls, and the doorsteps."""
    elevation, ledge = outlines.storey.elevation, _ledge(building, outlines)
    rooms = floor_shape(outlines.floored, building.cell)
    plinth = prism(ledge.difference(rooms), min(0.0, elevation - SLAB_M), elevation)
    steps = cut(_doorsteps(building, outlines, holes), prism(ledge, 0, elevation))
    yield from part("plinth", finished(plinth, finishes.DRESSED_STONE))
    yield from part("steps", finished(steps, finishes.DRESSED_STONE))


def apron(building: Building, outlines: Outlines) -> Iterator[Node]:
    ledge = _ledge(building, outlines)
    margin = APRON_M + DOORSTEP_M * _step_count(outlines.storey.elevation)
    lawn = ledge.envelope.buffer(margin, join_style="mitre").difference(ledge)
    return part("ground", finished(prism(lawn, -TURF_M, 0), finishes.GRASS))


def _ledge(building: Building, outlines: Outlines) -> BaseGeometry:
    return outlines.footprint.buffer(PLINTH_LEDGE_M * slimness(building), join_style="mitre")


def _step_count(elevation: float) -> int:
    return min(risers(elevation), MAX_DOORSTEPS) if elevation > 0 else 0


def _doorsteps(building: Building, outlines: Outlines, holes: list[Aperture]) -> Solid:
    """The top step is level with the floor."""
    storey, blocks = outlines.storey, []
    count, wing = _step_count(storey.elevation), DOORSTEP_WING_M * slimness(building)
    for opening, box, _, _ in holes:
        for side, cell in zip(opening.span.sides, opening.span.flanks()[0], strict=True):
            if opening.passable and cell not in storey.room_at:
                first, last = opening.span.ends
                wide = box.grown(first, wing).grown(last, wing)
                for step in range(count):
                    tread = wide.strip(side, -DOORSTEP_M * (step + 1), -DOORSTEP_M * step)
                    blocks.append(block(tread, 0, storey.elevation * (count - step) / count))
    return united(blocks)
