"""Where rails stand: on the open sides of a flight, and round the hole over it.

A flight's rail stands on the flight, and a hole's rail on the floor, each against the grid line. So
neither takes more from its cell than a wall would.

Rails stop short of a flight's first and last treads, where there is no drop. That leaves room to turn
round the post. Without it a stair and the passages at its ends are all of one width, and Recast makes
them one region that overlaps itself, and then drops it from the navmesh.
"""

from collections.abc import Callable
from itertools import pairwise

from housewright.model.building import Building
from housewright.model.geometry import Cell, Rect, Side, Span, regions, stretches
from housewright.model.heights import SLAB_M
from housewright.model.openings import RAIL_M
from housewright.model.stair import Stair
from housewright.model.storey import Storey
from housewright.model.thickness import slimness
from housewright.solids.boxes import Box, Ramp
from housewright.solids.stairs.treads import MAX_RISER_M, pitches, treads

RAIL_WIDTH_M = 0.06  # under half an inner wall, so a 0.9 m cell stays 0.77 m clear
UNDER_HATCH_M = (
    0.1  # from a handrail up to the ceiling, where a trapdoor leaves no well for it to rise through
)
LEAST_RAIL_M = 0.3  # in length


class _Thresholds:
    """The treads by which one steps between a storey's floor and its stairs."""

    def __init__(self, building: Building, level: int) -> None:
        self._rooms, self._flights = building.storey(level).room_at, building.flight_cells(level)
        self._goings: dict[tuple[Cell, Side], float] = {}
        for stair in (stair for stair in building.stairs if stair.form == "flight"):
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
    """On each side of a flight that has no wall. Heights are from the lower floor. Other forms have none of these."""
    if stair.form != "flight":
        return []
    storey, width = building.storey(stair.levels[0]), RAIL_WIDTH_M * slimness(building)
    is_open, walked = open_edges(storey), {Span.between(*step) for step in pairwise(stair.path)}
    lower, upper = (_Thresholds(building, level) for level in stair.levels)
    rails = []
    for run, low, high, _ in pitches(building, stair):
        cells = run.rect.cells()[:: 1 if run.heading in (Side.EAST, Side.SOUTH) else -1]
        climb = (high - low) / len(cells)
        for side in Side:
            exposed = (n for n, cell in enumerate(cells) if _is_exposed(is_open, walked, cell, side))
            for start, end in stretches(exposed):
                box = Box.of(Rect.around(cells[start:end]), building.cell).strip(side, 0, width)
                heading = run.heading if run.sloping else side.across[1]
                rail = Ramp(box, heading, low + climb * start, low + climb * end)
                first, last = cells[start], cells[end - 1]
                at_foot = lower.setback(first, side, heading.opposite) * (first == stair.path[1])
                at_head = upper.setback(last, side, heading) * (last == stair.path[-2])
                rails.append(rail.shortened(at_foot, at_head))
    return _under_hatch(building, stair, rails) if stair.hatch else rails


def _under_hatch(building: Building, stair: Stair, rails: list[Ramp]) -> list[Ramp]:
    """The parts of a flight's rails that are under the ceiling."""
    lower, upper = (building.storey(level).elevation for level in stair.levels)
    highest = upper - lower - SLAB_M - UNDER_HATCH_M - RAIL_M - MAX_RISER_M
    kept = []
    for rail in (rail for rail in rails if rail.low < highest):
        over = rail.length * (rail.high - highest) / (rail.high - rail.low) if rail.high > highest else 0
        if not over or rail.length - over > LEAST_RAIL_M:
            kept.append(rail.shortened(0, over))
    return kept


def hole_rails(building: Building, storey: Storey) -> list[Ramp]:
    """On each edge between a storey's floor and a hole in it, but for the ways on to the stairs.

    A trapdoor needs none, and a spiral's are round.
    """
    railed = (s for s in _rising_to(building, storey.level) if not s.hatch and s.form != "spiral")
    hole, is_open = {cell for stair in railed for cell in stair.cells()}, open_edges(storey)
    walked, floorless = set(), hole | storey.void_cells
    for stair in building.stairs_at(storey.level):
        steps = stair.path if storey.level == stair.levels[0] else stair.path[-2:]
        walked |= {Span.between(*step) for step in pairwise(steps)}

    def exposed(cell: Cell, side: Side) -> bool:
        is_floor = side.of(cell) in storey.room_at and side.of(cell) not in floorless
        return is_floor and _is_exposed(is_open, walked, cell, side)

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
    return {cell for stair in _rising_to(building, level) for cell in stair.cells()}


def _rising_to(building: Building, level: int) -> list[Stair]:
    return [stair for stair in building.stairs if stair.levels[0] < level <= stair.levels[1]]


def is_stacked(building: Building, stair: Stair) -> bool:
    """Whether another stair comes up under a stair, so that it cannot be solid down to the floor."""
    return not hole_cells(building, stair.levels[0]).isdisjoint(stair.cells())


def open_edges(storey: Storey) -> Callable[[Cell, Side], bool]:
    """A test of whether one side of a cell has no wall."""
    gaps = {edge for opening in storey.openings if not opening.is_window for edge in opening.span.edges()}
    room_at = storey.room_at.get
    return lambda cell, side: (
        room_at(cell) is room_at(side.of(cell)) or Span.between(cell, side.of(cell)) in gaps
    )


def _is_exposed(is_open: Callable[[Cell, Side], bool], walked: set[Span], cell: Cell, side: Side) -> bool:
    """Whether one side of a cell has neither a wall nor the way on or off a stair."""
    return Span.between(cell, side.of(cell)) not in walked and is_open(cell, side)
