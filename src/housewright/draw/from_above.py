"""The shapes of stairs, walls, doorsteps and roofs as they are seen from above, for plans and maps alike.

Where a flight stands over another, it is cut off at a break line, and the one below shows beyond that.
"""

import math
from typing import NamedTuple

import shapely
import shapely.affinity
from shapely.geometry.base import BaseGeometry

from housewright.draw.canvas import HAIR_M, Line, Point
from housewright.draw.contours import Corner
from housewright.model.building import Building, Stair, Storey
from housewright.model.geometry import Cell, Rect, Side
from housewright.model.slopes import RoofShape
from housewright.model.thickness import slimness
from housewright.shell import Shell
from housewright.shell.strips import Strip
from housewright.solids.boxes import middle_of, rects_shape, united
from housewright.solids.roofs import LEAST_UPWARD, within_outline
from housewright.solids.stairs.rails import RAIL_WIDTH_M, flight_rails, hole_rails

BREAK_SLANT = 0.25  # of a cell, to each side of the middle

STEP_M = 0.36  # how far a doorstep stands out from the wall
STEP_EAR_M = 0.15  # and past each jamb


class SeenFlight(NamedTuple):
    """A stair as it is seen from one storey."""

    stair: Stair
    rising: bool
    seen: BaseGeometry
    cut: Line = ()  # the break line, if it is cut off

    @property
    def path(self) -> tuple[Cell, ...]:
        """The stair's cells in order, starting on this storey's floor."""
        return self.stair.path if self.rising else self.stair.path[::-1]


def flights_on(building: Building, level: int) -> list[SeenFlight]:
    """The flights that are seen from a storey: first those that go down, and then those that go up."""
    cell = building.cell
    falling = [stair for stair in building.stairs if stair.levels[1] == level]
    holes = {place for stair in falling for place in stair.path[1:-1]}
    rising = [_going_up(stair, holes, cell) for stair in building.stairs if stair.levels[0] == level]
    over = shapely.union_all([flight.seen for flight in rising])
    return [SeenFlight(stair, False, _floor(stair.path[1:-1], cell) - over) for stair in falling] + rising


def _going_up(stair: Stair, holes: set[Cell], cell: float) -> SeenFlight:
    """A rising flight. Over a stairwell, it ends at a kinked line across the sloping cell nearest halfway."""
    path = stair.path
    if holes.isdisjoint(path[1:-1]):
        return SeenFlight(stair, True, _floor(path[1:-1], cell))
    headings = {i: Side.between(path[i - 1], path[i]) for i in range(1, len(path))}
    sloping = [i for i in range(1, len(path) - 1) if headings[i] is headings[i + 1]]
    index = min(sloping, key=lambda i: abs(2 * i - len(path) + 1))
    (x, y), (dx, dy) = middle_of(path[index], cell), headings[index].step

    def at(across: float, along: float) -> Point:
        return x + cell * (dx * along - dy * across), y + cell * (dy * along + dx * across)

    kinks = (-0.5, 0), (0.12, 0), (0.17, 0.13), (0.27, -0.13), (0.32, 0), (0.5, 0)
    cut = [at(across, 2 * BREAK_SLANT * across + kink) for across, kink in kinks]
    stub = shapely.Polygon([*cut, at(0.5, -0.5 - HAIR_M), at(-0.5, -0.5 - HAIR_M)])
    return SeenFlight(stair, True, _floor(path[1:index], cell) | stub, cut)


def banisters(building: Building, storey: Storey, flights: list[SeenFlight]) -> BaseGeometry:
    """The rails of a storey's flights and stairwells, as one shape.

    A flight's own rail is left out where it runs beside the rail round the hole.
    """
    guard = united(rail.box for rail in hole_rails(building, storey))
    width = RAIL_WIDTH_M * slimness(building)
    bars = [guard]
    for flight in flights:
        for rail in flight_rails(building, flight.stair):
            if not shapely.dwithin(guard, shapely.Point(rail.box.middle), width):
                bars.append(shapely.box(*rail.box) & flight.seen)
    return shapely.union_all(shapely.buffer(bars, HAIR_M * width, join_style="mitre"))


def _floor(cells: tuple[Cell, ...], cell: float) -> BaseGeometry:
    return rects_shape((Rect(*place, 1, 1) for place in cells), cell)


def standing_walls(shell: Shell) -> BaseGeometry:
    """A storey's walls, with the openings cut out."""
    hair = HAIR_M * slimness(shell.building)
    return shell.shapes.walls.difference(united(gap.cut.grown(hair, hair) for gap in shell.apertures))


def doorstep_slabs(shell: Shell) -> list[Strip]:
    """The doorsteps of a storey: a slab at each way out to the ground that has no flight of steps."""
    metre, steps = slimness(shell.building), []
    served = shell.storey.stepped_edges()
    for gap in shell.apertures if shell.storey.on_ground else ():
        leads_out = gap.opening.passable and gap.open_air in gap.outside
        if leads_out and served.isdisjoint(gap.opening.span.edges()):
            reveal, ear = gap.seen_from(gap.open_air), STEP_EAR_M * metre
            steps.append(reveal.part((-ear, reveal.width + ear), (0, STEP_M * metre)))
    return steps


class RoofFace(NamedTuple):
    """One plane of a roof."""

    downhill: complex  # the level part of its normal
    triangles: list[list[Corner]]


def roof_faces(shape: RoofShape, origin: complex = 0, turn: complex = 1) -> list[RoofFace]:
    """The planes of a pitched roof that look upward, with each place moved to `origin + turn * place`."""

    mesh = within_outline(shape).to_mesh64()
    points = [(origin + turn * complex(x, y), z) for x, y, z in mesh.vert_properties[:, :3].tolist()]
    faces: list[RoofFace] = []
    for indices in mesh.tri_verts.tolist():
        (a, low), (b, middle), (c, high) = triangle = [points[index] for index in indices]
        up = ((b - a).conjugate() * (c - a)).imag
        level = -1j * ((b - a) * (high - low) - (c - a) * (middle - low))
        if up > LEAST_UPWARD * (length := math.hypot(up, abs(level))) and up > 1e-6:
            face = next((face for face in faces if abs(face.downhill - level / length) < 0.03), None)
            if face is None:
                faces.append(face := RoofFace(level / length, []))
            face.triangles.append(triangle)
    return faces
