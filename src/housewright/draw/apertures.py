"""The shapes of a storey's walls and doorsteps as they are seen from above, for plans and battle maps."""

from shapely.geometry.base import BaseGeometry

from housewright.draw.canvas import HAIR_M
from housewright.model.thickness import slimness
from housewright.shell import Shell
from housewright.shell.strips import Strip
from housewright.solids.boxes import united

STEP_M = 0.36  # how far a doorstep stands out from the wall
STEP_EAR_M = 0.15  # and past each jamb


def standing_walls(shell: Shell) -> BaseGeometry:
    """A storey's walls, with the openings cut out."""
    hair = HAIR_M * slimness(shell.building)
    return shell.shapes.walls.difference(united(gap.cut.grown(hair, hair) for gap in shell.apertures))


def doorstep_slabs(shell: Shell) -> list[Strip]:
    """The doorsteps of a storey: a slab at each way out to the ground that has no flight of steps."""
    metre, steps = slimness(shell.building), []
    served = shell.storey.stepped_edges()
    for gap in shell.apertures if shell.storey.on_ground else ():
        leads_out = gap.opening.passable and (side := gap.open_air) and gap.face(side).room is None
        if leads_out and served.isdisjoint(gap.opening.span.edges()):
            reveal, ear = gap.seen_from(gap.open_air), STEP_EAR_M * metre
            steps.append(reveal.part((-ear, reveal.width + ear), (0, STEP_M * metre)))
    return steps
