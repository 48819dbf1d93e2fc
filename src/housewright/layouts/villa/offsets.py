"""Moves a villa's walls off the regular grid, by the method of `offset_grid`.

A facade and the side of a merged room must stay straight; elsewhere chance decides which walls agree.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from random import Random

from housewright.layouts.offset_grid import Joint, OffsetGrid, runs
from housewright.layouts.villa.floor import Floor, Role, orbit
from housewright.layouts.villa.grid import Grid, least_bay
from housewright.layouts.villa.massing import Massing, mirrors_for
from housewright.layouts.villa.passages import passage_and_room
from housewright.model.brief import Brief
from housewright.model.geometry import Cell, Rect, Side, Span, cells_of
from housewright.model.limits import MAX_SIDE_CELLS

MOST_OFFSET_M = 1.8
OPEN_BAY_CELLS = range(3, MAX_SIDE_CELLS)  # across a bay that has no room
# Across one a bay thick.
LEAST_M = {Role.ROOM: 3.7, Role.GALLERY: 2.8, Role.HALL: 4.7, Role.GREAT: 5.6, Role.APARTMENT: 5.6}
# Outward, on the sides of one a bay thick.
PRESSURE = {Role.GALLERY: -2.5, Role.STAIR: -0.8, Role.GREAT: 0.8, Role.HALL: 0.5}
FRONTISPIECE = 0.9  # the chance that the middle of a front breaks forward
PAVILIONS = 0.45  # and that its ends do
PROJECTION_M = (0.9, 1.7)

Leeway = dict[tuple[Cell, bool], range]  # for a bay, and whether it is its depth rather than its width


def offset_walls(
    floors: Sequence[Floor], grid: Grid, massing: Massing, brief: Brief, outlined: bool, rng: Random
) -> list[Floor]:
    """Returns the rooms of each storey in cells, with their walls moved alike on all storeys.

    If the house is `outlined` by a footprint, its outer walls stay where they are.
    """
    mirrors = list(zip(massing.mirrors, mirrors_for(brief, grid.size), strict=True))
    walls = OffsetGrid(grid.xs, grid.ys, mirrors)
    pressure = _pressures(floors, massing.entrance[0])
    reach = max(1, min(round(MOST_OFFSET_M / brief.cell), least_bay(brief) // 2))
    leeway = _leeway(floors, walls, reach, brief)
    movable = runs(massing.size, _agreements(floors, massing, rng))
    if outlined:
        leeway |= _room_for_passages(leeway, massing, brief.cell)
        body = massing.storeys[0].union(cells_of(massing.courts))
        movable = (run for run in movable if all(_may_move(edge, body, massing) for edge in run))
    walls.offset(
        movable, reach, brief.cell, lambda bay, deep: leeway.get((bay, deep), OPEN_BAY_CELLS), pressure, rng
    )
    if not outlined:
        _break_forward(walls, grid.size[1], floors, massing, brief, rng)
    return [{walls.cells_of(block): role for block, role in floor.items()} for floor in floors]


def _room_for_passages(leeway: Leeway, massing: Massing, cell: float) -> Leeway:
    """Returns narrower leeways for the bays of ranges two bays thick, so that each holds a passage and a room."""
    least = sum(passage_and_room(cell))
    across = [
        (bay, deep)
        for wing, deep in product(massing.ranges, (True, False))
        if (wing.h if deep else wing.w) == 2
        for bay in wing.cells()
    ]
    return {key: range(max(least, leeway[key].start), leeway[key].stop) for key in across}


def _may_move(edge: Span, body: set[Cell], massing: Massing) -> bool:
    """Whether a line between two bays is no outer wall, and has no fixed bay beside it."""
    one, other = edge.beside()
    return (one in body) == (other in body) and massing.fixed.isdisjoint((one, other))


def _agreements(floors: Sequence[Floor], massing: Massing, rng: Random) -> set[Joint]:
    """Returns the junctions at which a wall must run straight on, and those at which it does so by chance."""
    agreed: set[Joint] = set()
    straight = [block.side(side) for floor in floors for block in floor if block.area > 1 for side in Side]
    for x, y, w, h in massing.ranges:  # a passage may be wanted down the middle of one that is two bays thick
        straight += [Span(x, y + 1, x + w, y + 1)] * (h == 2 and w > h)
        straight += [Span(x + 1, y, x + 1, y + h)] * (w == 2 and h > 3)
    for span in straight:
        agreed.update((wall[:2], span.horizontal) for wall in span.edges()[1:])
    columns, rows = massing.size
    for x, y in product(range(1, columns), range(1, rows)):
        around, both = Rect(x - 1, y - 1, 2, 2), (((x, y), True), ((x, y), False))
        for built in (massing.storeys[0], massing.storeys[-1]):
            quarters = [bay in built for bay in around.cells()]
            if sum(quarters) == 3:  # an inside corner: both walls run on into the house
                agreed.update(both)
            elif sum(quarters) == 2:
                agreed.add(((x, y), quarters[0] == quarters[1]))
        is_open = agreed.isdisjoint(both) and (x, y) in massing.storeys[0]
        if is_open and not all(any(b.holds(around) for b in floor if b.area > 3) for floor in floors):
            across = rng.random() < 0.5
            agreed.update((point[:2], across) for point in orbit(Rect(x, y, 0, 0), massing.mirrors))
    return agreed


def _leeway(floors: Sequence[Floor], walls: OffsetGrid, reach: int, brief: Brief) -> Leeway:
    """The depths and the widths, in cells, that each bay may take. A stair's needs come before any other's."""
    least = {role: round(metres / brief.cell) for role, metres in LEAST_M.items()}
    least[Role.STAIR] = least_bay(brief)
    leeway: Leeway = {}
    for role in (Role.ROOM, Role.GREAT, Role.APARTMENT, Role.GALLERY, Role.HALL, Role.STAIR):
        for block in (block for floor in floors for block in floor if floor[block] is role):
            for (x, y), deep in product(block.cells(), (True, False)):
                lines, index = (walls.ys, y) if deep else (walls.xs, x)
                thin = (block.h if deep else block.w) == 1 and (role is not Role.GALLERY or block.area > 1)
                if thin or ((x, y), deep) not in leeway:
                    most = lines[index + 1] - lines[index] + reach
                    leeway[(x, y), deep] = range(least[role if thin else Role.ROOM], most + 1)
    return leeway


def _pressures(floors: Sequence[Floor], axis: int) -> dict[Span, float]:
    """How hard rooms push each wall toward the east or the south. Galleries narrow, and halls widen."""
    pressure: defaultdict[Span, float] = defaultdict(float)
    for floor in floors:
        for block, role in floor.items():
            for side in Side if role in PRESSURE else ():
                if block.length(side) == 1 and (block.area > 1 or role is not Role.GALLERY):
                    outward = PRESSURE[Role.GREAT if role is Role.STAIR and block.x == axis else role]
                    pressure[block.side(side).part(0)] += outward * sum(side.step)
    return pressure


def _break_forward(
    walls: OffsetGrid, depth: int, floors: Sequence[Floor], massing: Massing, brief: Brief, rng: Random
) -> None:
    """Brings the middle of the front and the back forward of the rest, and perhaps their ends."""
    (columns, _), built, middle = massing.size, massing.storeys[0], massing.entrance[0]
    blocks = [block for floor in floors for block in floor]
    for side in (Side.SOUTH,) if brief.symmetry == "both" else (Side.SOUTH, Side.NORTH):
        centres = [(middle - half, 2 * half + 1) for half in range(1 + (columns >= 5))]
        rng.shuffle(centres)
        ends = [(0, 1), (columns - 1, 1)][: 1 if massing.mirrors else 2]
        parts = [centres] * (rng.random() < FRONTISPIECE)
        parts += [[end] for end in ends] * (rng.random() < PAVILIONS)
        taken: set[Cell] = set()
        for choices in parts:
            for x, width in choices:
                row = (max if side is Side.SOUTH else min)(y for column, y in built if column == x)
                face = Rect(x, row, width, 1)
                before = face.beyond(side)
                flanks = [*face.beyond(Side.WEST).cells(), *face.beyond(Side.EAST).cells()]
                if (
                    built.issuperset(face.cells())
                    and built.isdisjoint(Rect(x - 1, before.y, width + 2, 1).cells())
                    and not built.isdisjoint(flanks)
                    and taken.isdisjoint(flanks)
                    and all(x <= b.x and b.east <= face.east for b in blocks if b.overlap(face))
                ):
                    front = face.side(side).edges()
                    forward = max(1, round(rng.uniform(*PROJECTION_M) / brief.cell))
                    walls.move(front, max(0, min(depth, walls.at(front[0]) + side.step[1] * forward)))
                    taken.update(face.cells())
                    break
