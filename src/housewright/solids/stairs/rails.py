"""Where rails stand: on the open sides of a flight, and round the hole over it.

A flight's rail stands on the flight, and a hole's rail on the floor, each against the grid line. So
neither takes more from its cell than a wall would.

Rails stop short of a flight's first and last treads, where there is no drop. That leaves room to turn
round the post. Without it a stair and the passages at its ends are all of one width, and Recast makes
them one region that overlaps itself, and then drops it from the navmesh.
"""

from itertools import pairwise

from housewright.model.building import Building, Stair, Storey
from housewright.model.geometry import Cell, Rect, Side, Span, regions, stretches
from housewright.model.thickness import slimness
from housewright.solids.boxes import Box, Ramp
from housewright.solids.stairs.treads import MAX_RISER_M, pitches, treads

RAIL_WIDTH_M = 0.06  # under half an inner wall, so a 0.9 m cell stays 0.77 m clear


class _Thresholds:
    """The treads by which one steps between a storey's floor and its stairs."""

    def __init__(self, building: Building, level: int) -> None:
        self._rooms, self._flights = building.storey(level).room_at, building.flight_cells(level)
        self._goings: dict[tuple[Cell, Side], float] = {}
        for stair in building.stairs:
            for end, (floor, cell) in ((0, stair.path[:2]), (-1, stair.path[:-3:-1])):
                if stair.levels[end] == level and not (tread := treads(building, stair)[end]).landing:
                    going = min(tread.box.length(tread.heading), building.cell / 3)
                    self._goings[cell, Side.between(cell, floor)] = going

    def setback(self, cell: Cell, side: Side, end: Side) -> float:
        """How much of one end of a cell's side has floor or such a tread both ways, and so needs no rail."""
        pair = (cell, side.of(cell))
        stepped = [each for each in pair if each in self._flights or each not in self._rooms]
        return min((self._goings.get((each, end), 0.0) for each in stepped), default=0.0)


def lifted_rails(building: Building, storey: Storey) -> list[tuple[Ramp, float]]:
    """The rails of a storey and of its stairs up, each with its lift. A flight's is a riser, to clear the nosings."""
    flights = (rail for stair in building.stairs_up(storey.level) for rail in flight_rails(building, stair))
    return [(rail, 0.0) for rail in hole_rails(building, storey)] + [(rail, MAX_RISER_M) for rail in flights]


def flight_rails(building: Building, stair: Stair) -> list[Ramp]:
    """On each side of a flight that has no wall. Heights are from the lower floor."""
    storey, width = building.storey(stair.levels[0]), RAIL_WIDTH_M * slimness(building)
    gaps, walked = _gaps(storey), {Span.between(*step) for step in pairwise(stair.path)}
    lower, upper = (_Thresholds(building, level) for level in stair.levels)
    rails = []
    for run, low, high, _ in pitches(building, stair):
        cells = run.rect.cells()[:: 1 if run.heading in (Side.EAST, Side.SOUTH) else -1]
        climb = (high - low) / len(cells)
        for side in Side:
            exposed = (n for n, cell in enumerate(cells) if _is_exposed(storey, gaps, walked, cell, side))
            for start, end in stretches(exposed):
                box = Box.of(Rect.around(cells[start:end]), building.cell).strip(side, 0, width)
                heading = run.heading if run.sloping else side.across[1]
                rail = Ramp(box, heading, low + climb * start, low + climb * end)
                first, last = cells[start], cells[end - 1]
                at_foot = lower.setback(first, side, heading.opposite) * (first == stair.path[1])
                at_head = upper.setback(last, side, heading) * (last == stair.path[-2])
                rails.append(rail.shortened(at_foot, at_head))
    return rails


def hole_rails(building: Building, storey: Storey) -> list[Ramp]:
    """On each edge between a storey's floor and a hole in it, but for the ways on to the stairs."""
    hole, gaps = hole_cells(building, storey.level), _gaps(storey)
    walked = set()
    for stair in building.stairs_at(storey.level):
        steps = stair.path if storey.level == stair.levels[0] else stair.path[-2:]
        walked |= {Span.between(*step) for step in pairwise(steps)}

    def exposed(cell: Cell, side: Side) -> bool:
        is_floor = side.of(cell) in storey.room_at and side.of(cell) not in hole
        return is_floor and _is_exposed(storey, gaps, walked, cell, side)

    width, rails = RAIL_WIDTH_M * slimness(building), []
    thresholds = _Thresholds(building, storey.level)
    for side in Side:
        heading = side.across[1]
        brink = {cell for cell in hole if exposed(cell, side)}
        for stretch in regions(sorted(brink)):
            first, last = min(stretch), max(stretch)
            box = Box.of(Rect.around((first, last)), building.cell).strip(side, -width, 0)
            for end, toward in ((first, heading.opposite), (last, heading)):
                if exposed(end, toward):  # the rail turns the corner, and the two share a post
                    box = box.grown(toward, width)
                else:
                    box = box.grown(toward, -thresholds.setback(end, side, toward))
            rails.append(Ramp(box, heading, 0.0, 0.0))
    return rails


def hole_cells(building: Building, level: int) -> set[Cell]:
    """The cells of a storey that have no floor, as a stair comes up through them."""
    rising = (stair for stair in building.stairs if stair.levels[0] < level <= stair.levels[1])
    return {cell for stair in rising for cell in stair.cells()}


def is_stacked(building: Building, stair: Stair) -> bool:
    """Whether another stair comes up under a stair, so that it cannot be solid down to the floor."""
    return not hole_cells(building, stair.levels[0]).isdisjoint(stair.cells())


def _gaps(storey: Storey) -> set[Span]:
    return {edge for opening in storey.openings if not opening.is_window for edge in opening.span.edges()}


def _is_exposed(storey: Storey, gaps: set[Span], walked: set[Span], cell: Cell, side: Side) -> bool:
    """Whether one side of a cell has neither a wall nor the way on or off a stair."""
    edge, beside = Span.between(cell, side.of(cell)), storey.room_at.get(side.of(cell))
    return edge not in walked and (storey.room_at.get(cell) is beside or edge in gaps)
