"""The shapes of flights, spirals, ladders and trapdoors as they are seen from a storey, for plans and maps alike.

Where a stair stands over another, it is cut off at a break line, and the one below shows beyond that.
"""

import math
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from housewright.draw.canvas import HAIR_M, Line, Point
from housewright.model.building import Building
from housewright.model.geometry import Cell, Rect, Side
from housewright.model.stair import Stair
from housewright.model.storey import Storey
from housewright.model.thickness import Thickness, slimness
from housewright.shell.strips import Strip
from housewright.solids.boxes import Box, middle_of, rects_shape, united
from housewright.solids.stairs.hatches import hatch_rect, hinge_side, ladder_side
from housewright.solids.stairs.rails import RAIL_WIDTH_M, flight_rails, hole_rails
from housewright.solids.stairs.spirals import Spiral, spiral_of
from housewright.solids.stairs.treads import treads

BREAK_SLANT = 0.25  # of a cell, to each side of the middle
# The corners of a break line: across a stair and along it, as shares of its width.
KINKS = (-0.5, 0), (0.12, 0), (0.17, 0.13), (0.27, -0.13), (0.32, 0), (0.5, 0)
SPIRAL_LINE = 0.62  # of a spiral's radius, at which its walking line is drawn
SPIRAL_RAIL_GAP = math.radians(60)  # to each side of the middle of a spiral's open side

LADDER = (0.6, 0.92)  # its width and its length on the plan, as shares of what its cell leaves clear
LADDER_BAR = 0.13  # the width of its stiles, as a share of its own. A rung is thinner
RUNGS = 5
HATCH_FRAME_M = 0.1  # between a trapdoor's leaf and the edge of its cells
PLANK_M = 0.17


class SeenTread(NamedTuple):
    outline: list[Point]
    edges: tuple[Line, ...]  # its front and its back. A landing has none
    height: float  # as a share of the stair's
    top_edge: list[Point]  # the strip of it that lies in the shadow of the next


class SeenFlight(NamedTuple):
    """A flight or a spiral as it is seen from one storey."""

    stair: Stair
    rising: bool
    seen: BaseGeometry
    cut: Line = ()  # the break line, if it is cut off

    @property
    def path(self) -> tuple[Cell, ...]:
        """The stair's cells in order, starting on this storey's floor."""
        return self.stair.path if self.rising else self.stair.path[::-1]

    def walking_line(self, building: Building) -> shapely.LineString:
        """The line up or down the middle of the whole stair, from its first riser on this storey."""
        if self.stair.form == "spiral":
            spiral = spiral_of(building, self.stair)
            arc = spiral.arc(spiral.start, spiral.end, SPIRAL_LINE * spiral.radius)
            return shapely.LineString(arc if self.rising else arc[::-1])
        whole = shapely.LineString([middle_of(place, building.cell) for place in self.path])
        return shapely.LineString(
            substring(whole, building.cell / 2, whole.length - building.cell / 2).coords
        )


def flights_on(building: Building, level: int) -> list[SeenFlight]:
    """The flights and spirals that are seen from a storey: first those that go down, and then those that go up."""
    falling = [stair for stair in building.stairs if stair.levels[1] == level]
    holes = {place for stair in falling for place in stair.path[1:-1]}
    climbed = (stair for stair in building.stairs if stair.levels[0] == level and stair.form != "ladder")
    rising = [_going_up(building, stair, holes) for stair in climbed]
    over = shapely.union_all([flight.seen for flight in rising])
    uncovered = (stair for stair in falling if stair.form != "ladder" and not stair.hatch)
    return [SeenFlight(stair, False, _plan(building, stair) - over) for stair in uncovered] + rising


def treads_of(building: Building, stair: Stair, shadow: float = 0) -> list[SeenTread]:
    """The treads of a flight or a spiral, from the bottom up. Each casts a `shadow` of so many metres."""
    if stair.form == "spiral":
        spiral = spiral_of(building, stair)
        return [
            SeenTread(
                _sector(spiral, start, end),
                tuple([spiral.centre, spiral.at(turn, spiral.radius)] for turn in (start, end)),
                top / spiral.rise,
                _sector(spiral, end - shadow / spiral.radius, end),
            )
            for start, end, top in spiral.treads()
        ]
    steps = treads(building, stair)
    return [
        SeenTread(
            box.corners(),
            () if landing else tuple(box.seen_from(side).line(0) for side in (heading.opposite, heading)),
            top / steps[-1].top,
            box.strip(heading, 0, shadow).corners(),
        )
        for box, top, heading, landing in steps
    ]


def banisters(building: Building, storey: Storey, flights: list[SeenFlight]) -> BaseGeometry:
    """The rails of a storey's stairs and stairwells, and the newels of its spirals, as one shape.

    A flight's own rail is left out where it runs beside the rail round the hole.
    """
    guard = united(rail.box for rail in hole_rails(building, storey))
    width = RAIL_WIDTH_M * slimness(building)
    bars = [guard]
    for flight in flights:
        if flight.stair.form == "spiral":
            spiral = spiral_of(building, flight.stair)
            arc = spiral.arc(SPIRAL_RAIL_GAP, math.tau - SPIRAL_RAIL_GAP, spiral.radius - width / 2)
            bars.append(shapely.LineString(arc).buffer(width / 2, quad_segs=3))
            bars.append(shapely.Point(spiral.centre).buffer(spiral.newel, quad_segs=6))
            continue
        for rail in flight_rails(building, flight.stair):
            if not shapely.dwithin(guard, shapely.Point(rail.box.middle), width):
                bars.append(shapely.box(*rail.box) & flight.seen)
    return shapely.union_all(shapely.buffer(bars, HAIR_M * width, join_style="mitre"))


class Ladder(NamedTuple):
    """A ladder as it is seen from one storey. It is drawn leaning further than it does, so that its rungs show."""

    stair: Stair
    rising: bool
    well: Box  # the hole that it climbs through
    stiles: list[Strip]
    rungs: list[Strip]


def ladders_on(building: Building, level: int) -> list[Ladder]:
    """The ladders that go up from a storey, and those that go down from it with no trapdoor over them."""
    found = []
    for stair in building.stairs_at(level):
        rising = stair.levels[0] == level
        if stair.form == "ladder" and (rising or not stair.hatch):
            well = _clear_of_walls(building, stair)
            wall = well.seen_from(ladder_side(stair))
            width, length = (share * wall.width for share in LADDER)
            left, right, bar = (wall.width - width) / 2, (wall.width + width) / 2, LADDER_BAR * width
            stiles = [wall.part((at - bar / 2, at + bar / 2), (-length, 0)) for at in (left, right)]
            places = (-length * (rung + 0.5) / RUNGS for rung in range(RUNGS))
            rungs = [wall.part((left, right), (at - 0.4 * bar, at + 0.4 * bar)) for at in places]
            found.append(Ladder(stair, rising, well, stiles, rungs))
    return sorted(found, key=lambda ladder: ladder.rising)


class Trapdoor(NamedTuple):
    """A trapdoor, shut."""

    stair: Stair
    frame: Box
    leaf: Strip  # its face is the side on which it hangs
    joints: list[Line]  # between its planks
    straps: list[Strip]  # of its hinges
    ring: tuple[Point, float]  # the centre and the radius of the ring that lifts it


def trapdoors_on(building: Building, level: int) -> list[Trapdoor]:
    """The trapdoors in a storey's floor and, for the ground storey, the hatches outside it."""
    found, metre = [], slimness(building)
    for stair in (stair for stair in building.stairs if stair.hatch and stair.levels[1] == level):
        frame = _clear_of_walls(building, stair)
        leaf = frame.widened(-HATCH_FRAME_M * metre / 2).seen_from(hinge_side(building, stair))
        planks, straps = max(3, round(leaf.width / PLANK_M)), max(2, round(leaf.width / building.cell) + 1)
        places = (leaf.width * plank / planks for plank in range(1, planks))
        joints: list[Line] = [[leaf.at(at, 0), leaf.at(at, -leaf.depth)] for at in places]
        margin, half = 0.22 * min(leaf.width, building.cell), 0.03 * metre
        hinges = (margin + (leaf.width - 2 * margin) * strap / (straps - 1) for strap in range(straps))
        irons = [leaf.part((at - half, at + half), (-0.55 * leaf.depth, 0)) for at in hinges]
        ring = leaf.at(leaf.width / 2, -0.78 * leaf.depth), 0.07 * metre
        found.append(Trapdoor(stair, frame, leaf, joints, irons, ring))
    return found


def _clear_of_walls(building: Building, stair: Stair) -> Box:
    return Box.of(hatch_rect(stair), building.cell).widened(-Thickness.of(building).inward)


def _plan(building: Building, stair: Stair) -> BaseGeometry:
    if stair.form == "spiral":
        spiral = spiral_of(building, stair)
        return shapely.Polygon(_sector(spiral, spiral.start, spiral.end))
    return _floor(stair.path[1:-1], building.cell)


def _going_up(building: Building, stair: Stair, holes: set[Cell]) -> SeenFlight:
    """A rising stair. Over a stairwell, it ends at a kinked line across its slope, as near halfway as may be."""
    path, cell = stair.path, building.cell
    if holes.isdisjoint(path[1:-1]):
        return SeenFlight(stair, True, _plan(building, stair))
    if stair.form == "spiral":
        spiral = spiral_of(building, stair)
        cut = [spiral.at(math.pi + kink, (0.5 - across) * spiral.radius) for across, kink in KINKS]
        half = shapely.Polygon([*spiral.arc(spiral.start, math.pi, spiral.radius), *cut[1:]])
        return SeenFlight(stair, True, half, cut)
    headings = {i: Side.between(path[i - 1], path[i]) for i in range(1, len(path))}
    sloping = [i for i in range(1, len(path) - 1) if headings[i] is headings[i + 1]]
    index = min(sloping, key=lambda i: abs(2 * i - len(path) + 1))
    (x, y), (dx, dy) = middle_of(path[index], cell), headings[index].step

    def at(across: float, along: float) -> Point:
        return x + cell * (dx * along - dy * across), y + cell * (dy * along + dx * across)

    cut = [at(across, 2 * BREAK_SLANT * across + kink) for across, kink in KINKS]
    stub = shapely.Polygon([*cut, at(0.5, -0.5 - HAIR_M), at(-0.5, -0.5 - HAIR_M)])
    return SeenFlight(stair, True, _floor(path[1:index], cell) | stub, cut)


def _sector(spiral: Spiral, start: float, end: float) -> list[Point]:
    return [spiral.centre, *spiral.arc(start, end, spiral.radius)]


def _floor(cells: tuple[Cell, ...], cell: float) -> BaseGeometry:
    return rects_shape((Rect(*place, 1, 1) for place in cells), cell)
