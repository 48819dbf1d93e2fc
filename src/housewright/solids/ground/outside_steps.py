"""Outside steps in metres: flights with their cheek walls or parapets, and the doorsteps of a way in that has none."""

import math
from collections.abc import Iterator, Set
from itertools import groupby, pairwise
from typing import NamedTuple

from housewright.model.building import Building
from housewright.model.cellars import outside_hatches
from housewright.model.classical import Flight, Steps
from housewright.model.geometry import Cell, Rect, Side, cells_of
from housewright.model.limits import MAX_PODIUM_M
from housewright.model.storey import Storey
from housewright.model.thickness import Thickness, slimness
from housewright.shell import Shell
from housewright.shell.apertures import Aperture
from housewright.solids.boxes import Box, Ramp
from housewright.solids.columns.spacing import PLINTH_DIAMETERS
from housewright.solids.stairs.treads import risers
from housewright.solids.stairs.wells import hatch_threshold

RISER_M = 0.17  # at most; steps out of doors are gentler than a stair
GOING_M = (0.28, 0.42)  # the landing gives way to the least, and takes what is left over the most
LANDING_M = 0.5  # before the wall or the plinths
HILLSIDE_LANDING_M = 0.9
MAX_RISERS = 18  # between two landings, where there is room to rest
REST_M = 1.0
CHEEK_M = 0.35  # thick, where it is not as wide as a column's plinth
CHEEKED_M = (2.4, 0.5)  # the least width and rise of a flight that has cheek walls
HIGHEST_CHEEK_M = 2.4  # on a slope; past this, a colonnade's flight has parapets like any other
GUARDED_M = 0.8  # the least drop, from the floor to the ground under some steps, that gives them parapets
PARAPET_M = 0.82  # high: under the sill of any window that it meets
PARAPET_REACH_M = (0.045, 0.185)  # from the side of a flight, in and out: just behind the jamb of a door
LEAST_STEP_M = 0.01
DOORSTEP_M = 0.4  # its going
DOORSTEP_WING_M = 0.15  # how far it reaches past each jamb
MAX_DOORSTEPS = 30


class Perron(NamedTuple):
    heading: Side
    treads: list[tuple[Box, float]]  # from the top down, each with its height
    cheeks: list[Box]  # their tops are level with the floor
    parapets: list[Ramp]
    sides: list[Box]  # the edges that are no way on or off, with a parapet or without
    pitches: list[Ramp]  # the landings and the lines of the nosings, from the top down

    @property
    def box(self) -> Box:
        walls = (parapet.box for parapet in self.parapets)
        boxes = (*(box for box, _ in self.treads), *self.cheeks, *walls)
        return Box.around(corner for box in boxes for corner in box.corners())


def perrons(building: Building, storey: Storey) -> list[Perron]:
    """The shape of each of a storey's outside steps."""
    if storey.elevation <= 0 and building.ground is None:
        return []
    # A terrace may lead to several flights, so no parapet parts the landings that are level with the floor.
    terrace = set(cells_of(steps.rect for steps in storey.steps if steps.foot == storey.elevation))
    return [_perron(building, storey, steps, terrace) for steps in storey.steps]


def _perron(building: Building, storey: Storey, steps: Steps, terrace: Set[Cell]) -> Perron:
    box, span = Box.of(steps.rect, building.cell), steps.top
    rise, flights = storey.elevation - steps.flights[-1].foot, steps.flights
    under = building.ground.under(flight.rect for flight in flights) if building.ground else [0.0]
    drop = storey.elevation - min(under)
    plinths = {
        column.at[not span.horizontal]: PLINTH_DIAMETERS * column.diameter / 2
        for column in storey.columns_on(span)
    }
    formal = not steps.onward and (building.ground is None or (bool(plinths) and rise <= HIGHEST_CHEEK_M))
    metre, cheeks = slimness(building), []
    if formal and span.length * building.cell >= CHEEKED_M[0] and rise >= CHEEKED_M[1]:
        for end, along in zip(span.ends, (span.start, span.start + span.length), strict=True):
            half = plinths.get(along)
            cheeks.append(box.strip(end, -half, half) if half else box.strip(end, 0, CHEEK_M * metre))
            box = box.grown(end, -(half or CHEEK_M * metre))

    wall = min(max(Thickness.of(building).outward, *plinths.values(), 0), box.length(steps.heading) / 2)
    landing = LANDING_M if building.ground is None else HILLSIDE_LANDING_M
    perron, top = Perron(steps.heading, [], cheeks, [], [], []), storey.elevation
    for index, flight in enumerate(flights):
        part = Ramp(Box.of(flight.rect, building.cell) if index else box, flight.heading, flight.foot, top)
        treads, pitches = _stepped(part, *((0, 0) if index else (wall, landing)))
        perron.treads.extend(treads)
        perron.pitches.extend(pitches)
        joined = set(cells_of(other.rect for other in flights[max(index - 1, 0) : index + 2]))
        joined |= terrace if flight.foot == storey.elevation else set()
        if flight is flights[-1]:
            joined.update(flight.rect.beyond(flight.heading.opposite).cells())
        parapets = list(_parapets(building, storey, flight, pitches, joined))
        perron.sides.extend(parapet.box for parapet in parapets)
        if not formal and drop >= GUARDED_M:
            perron.parapets.extend(parapets)
        top = flight.foot
    return perron


def _stepped(part: Ramp, wall: float, landing: float) -> tuple[list[tuple[Box, float]], list[Ramp]]:
    """The treads and the pitches of one straight part, at whose top a wall and a landing take some length."""
    box, heading, low, high = part
    depth, rise = box.length(heading), high - low
    if rise <= 0:
        return [(box, high)], [Ramp(box, heading, high, high)]
    count = math.ceil(min(rise, MAX_PODIUM_M) / RISER_M - 1e-9)
    (least, most), room = GOING_M, depth - wall
    rests = max(0, min((count - 1) // MAX_RISERS, int((room - landing - least * (count - 1)) / REST_M)))
    room -= rests * REST_M
    going = min(max((room - landing) / max(count - 1, 1), least), most, room / max(count - 1, 2))
    resting = [count * (rest + 1) // (rests + 1) for rest in range(rests)]
    edges = [0.0]
    for index in range(count):
        edges.append(depth - going * (count - 1 - index) - REST_M * sum(rest > index for rest in resting))
    heights = [high - rise * index / count for index in range(count)]
    treads = [(box.strip(heading, *ends), top) for ends, top in zip(pairwise(edges), heights, strict=True)]
    # The line runs level over a landing, and from its nosing down to the back of the next.
    knots = [(0.0, high), (edges[1], high)]
    for rest in resting:
        knots += [(edges[rest] + going, heights[rest]), (edges[rest + 1], heights[rest])]
    knots.append((depth, low))
    pitches = [
        Ramp(box.strip(heading, start, end), heading, foot, head)
        for (start, head), (end, foot) in pairwise(knots)
        if end - start > 1e-6
    ]
    return treads, pitches


def _parapets(
    building: Building, storey: Storey, flight: Flight, pitches: list[Ramp], joined: Set[Cell]
) -> Iterator[Ramp]:
    """Yields a wall along each edge of a flight or a landing that has neither a wall nor the way on beside it."""
    inward, outward = (reach * slimness(building) for reach in PARAPET_REACH_M)

    def is_open(cell: Cell) -> bool:
        return cell not in joined and cell not in storey.room_at

    for side in Side:
        for guarded, run in groupby(flight.rect.beyond(side).cells(), is_open):
            if not guarded:
                continue
            beside = list(run)
            wall = Box.of(Rect.around(beside), building.cell).strip(side.opposite, -inward, outward)
            if flight.heading in side.across:
                for pitch in pitches:
                    yield from _over(wall, pitch)
                continue
            # One that runs across a landing turns the corners.
            for end, cell in zip(side.across, (beside[0], beside[-1]), strict=True):
                wall = wall.grown(end, outward * is_open(end.of(side.opposite.of(cell))))
            top = (pitches[0].high if side is flight.heading else pitches[-1].low) + PARAPET_M
            yield Ramp(wall, flight.heading, top, top)


def _over(wall: Box, pitch: Ramp) -> Iterator[Ramp]:
    """The part of a wall that is beside a pitch, at a parapet's height over it."""
    up, down = pitch.heading, pitch.heading.opposite
    start, length = _along(pitch.box, down), pitch.box.length(up)
    first = max(_along(wall, down), start)
    last = min(_along(wall, down) + wall.length(up), start + length)
    if last - first > 1e-6:
        low, high = pitch.height(first - start), pitch.height(last - start)
        box = wall.strip(down, first - _along(wall, down), last - _along(wall, down))
        yield Ramp(box, up, low + PARAPET_M, high + PARAPET_M)


def _along(box: Box, side: Side) -> float:
    """Where one side of a box lies, on an axis that points into the box."""
    (x, y), (dx, dy) = box.strip(side, 0, 0).middle, side.opposite.step
    return x * dx + y * dy


class Doorsteps(NamedTuple):
    """The top step is level with the floor."""

    doorway: Box  # through the wall, and as wide as the steps
    outward: Side
    low: float  # the ground at their foot
    steps: int
    hole: Aperture | None = None  # of its door, which may lie aslant in the doorway

    def tread(self, number: int) -> Box:
        """Counted from the top, which is 0."""
        return self.doorway.strip(self.outward, -DOORSTEP_M * (number + 1), -DOORSTEP_M * number)


def doorsteps(shell: Shell) -> Iterator[Doorsteps]:
    """Yields the doorsteps of each way out of a storey that has no flight of outside steps."""
    building, served = shell.building, shell.storey.stepped_edges()
    for hole in shell.apertures:
        if hole.opening.passable and served.isdisjoint(hole.opening.span.edges()):
            for side in hole.outside:
                wide = Box.around(hole.strip.grown(DOORSTEP_WING_M * slimness(building), 0).corners())
                low = lowest_ground(building, wide.strip(side, -2 * DOORSTEP_M, 0))
                yield Doorsteps(wide, side, low, step_count(shell.storey.elevation - low), hole)
    for stair in outside_hatches(building) if shell.storey.on_ground else ():
        kerb, side = hatch_threshold(building, stair)
        low = lowest_ground(building, kerb.strip(side, -2 * DOORSTEP_M, 0))
        yield Doorsteps(kerb, side, low, step_count(shell.storey.elevation - low))


def lowest_ground(building: Building, box: Box) -> float:
    return min(building.ground.within(*(edge / building.cell for edge in box))) if building.ground else 0.0


def step_count(rise: float) -> int:
    return min(risers(rise), MAX_DOORSTEPS) if rise > LEAST_STEP_M else 0
