"""Draws a villa's outline, in bays: ranges of building that cross one another, with courts between them.

Columns and rows are each divided into ranges and gaps. Where two gaps cross is a court. Before and behind that body,
the ranges may run on as wings, or the centre may stand out. So come the block and the U, H, E and T plans, the
quadrangle, and the palace of many courts.
"""

from collections.abc import Iterator, Set
from itertools import accumulate, pairwise, product
from random import Random
from typing import NamedTuple

from housewright.layouts.plot import beyond_party_walls
from housewright.layouts.villa.floor import orbit
from housewright.model.brief import Brief
from housewright.model.geometry import Cell, Rect, Side, cells_of
from housewright.model.mirrors import Mirror, mirrors_in

DOUBLE_PILE_BAYS = 3  # a room, a gallery and a room: the thickest range that daylight reaches
WIDEST_GAP_BAYS = (3, 7)  # of a court, least and most: a wider one is crossed by another range
LONGEST_WING_BAYS = 4
MOST_OBLONG_COURT = 2.5  # length ÷ width

# The chances that:
BACK_WINGS = 0.6  # anything may stand out at the back
WINGS = 0.8  # what stands out is a pair of wings, rather than the centre alone
BARE_COURT = 0.5  # nothing stands out between them
LOW_WINGS = 0.4  # they stop short of the top storey
SMALL_COURT = 0.1  # a body three bays deep is hollow, though it need not be


class Massing(NamedTuple):
    """A villa's outline on each storey, in bays, with its ranges, its courts and its entrance."""

    size: tuple[int, int]  # columns and rows
    mirrors: tuple[Mirror, ...]
    ranges: list[Rect]  # those that run east to west come first
    spines: list[Rect]  # the middle line of each range that is too thick for its middle to have windows
    courts: list[Rect]
    storeys: list[set[Cell]]  # the bays that are roofed, from the ground up
    lit: set[Cell]
    entrance: Cell
    stair_bays: Set[Cell]  # those that could hold a stair
    # On a given outline: the bays that are only as wide as a passage, and those whose walls must not be offset.
    narrow: Set[Cell] = frozenset()
    fixed: Set[Cell] = frozenset()


def axes(brief: Brief) -> tuple[bool, bool]:
    """Whether the house is mirrored from left to right, and from front to back."""
    return brief.symmetry != "none", brief.symmetry == "both"


def mirrors_for(brief: Brief, size: tuple[int, int]) -> tuple[Mirror, ...]:
    across, along = axes(brief)
    return mirrors_in(size[0] if across else None, size[1] if along else None)


def mass(size: tuple[int, int], brief: Brief, rng: Random) -> Massing | None:
    """Returns a random outline that fills some columns and rows, or None if it comes out ill proportioned."""
    columns, rows = size
    across, along = axes(brief)
    reach = min(LONGEST_WING_BAYS, (rows + 1) // 3)
    front = rng.randint(0, reach)
    back = front if along else rng.randint(0, max(0, reach - front // 2)) * (rng.random() < BACK_WINGS)
    body = Rect(0, back, columns, rows - front - back)
    if body.h < 2:
        return None
    thicknesses = (1, 1, 2) if columns <= 7 or rows <= 4 else (2, 2, 3) if columns <= 11 else (2, 3, 3)
    uprights = _stripes(columns, thicknesses, across, rng)
    hollow = body.h > DOUBLE_PILE_BAYS or (body.h == DOUBLE_PILE_BAYS and rng.random() < SMALL_COURT)
    crossings = _stripes(body.h, thicknesses, along, rng) if hollow else [range(body.h)]
    courts = _courts(body, uprights, crossings)
    if not (uprights and crossings and all(_is_well_proportioned(court, columns) for court in courts)):
        return None

    mirrors = mirrors_for(brief, size)
    wings: list[Rect] = []
    for side, depth in ((Side.SOUTH, front), (Side.NORTH, 0 if along else back)):
        if depth:
            if not (standing := list(_wings(body, side, depth, uprights, across, rng))):
                return None
            wings += [image for wing in standing for image in orbit(wing, mirrors)]
    core = set(body.cells()).difference(cells_of(courts))
    ground = core.union(cells_of(wings))
    storeys = brief.storey_count
    middle = columns // 2
    tall = core.union(cells_of(wing for wing in wings if wing.x <= middle < wing.east))
    wing_storeys = (
        rng.randint((storeys + 1) // 2, max(1, storeys - 1)) if rng.random() < LOW_WINGS else storeys
    )
    ranges = [Rect(0, back + stripe.start, columns, len(stripe)) for stripe in crossings]
    ranges += [Rect(stripe.start, 0, len(stripe), rows) for stripe in uprights]
    spines = [Rect(x, y + 1, w, 1) for x, y, w, h in ranges if h == DOUBLE_PILE_BAYS and w == columns]
    spines += [Rect(x + 1, y, 1, h) for x, y, w, h in ranges if w == DOUBLE_PILE_BAYS < body.h]
    return Massing(
        size,
        mirrors,
        ranges,
        spines,
        courts,
        [ground if level < wing_storeys else tall for level in range(storeys)],
        _lit(ground, size, brief, mirrors),
        max(bay for bay in ground if bay[0] == middle),
        stair_bays=ground,
    )


def _courts(body: Rect, uprights: list[range], crossings: list[range]) -> list[Rect]:
    return [
        Rect(west.stop, body.y + north.stop, east.start - west.stop, south.start - north.stop)
        for (west, east), (north, south) in product(pairwise(uprights), pairwise(crossings))
    ]


def _is_well_proportioned(court: Rect, columns: int) -> bool:
    """Whether a court is neither a long slot, nor a mere well in a broad house."""
    return max(court[2:]) <= MOST_OBLONG_COURT * min(court[2:]) and (court.area > 1 or columns <= 5)


def _stripes(count: int, thicknesses: tuple[int, ...], symmetric: bool, rng: Random) -> list[range]:
    """Returns ranges at both ends of some bays, and enough between to keep the gaps narrow, or none if crowded."""
    widest = rng.randint(*WIDEST_GAP_BAYS)
    for number in range(2, count + 1):
        drawn = [rng.choice(thicknesses) for _ in range(number)]
        if symmetric:
            half = drawn[: number // 2]
            drawn = half + [drawn[number // 2] | 1] * (number % 2) + half[::-1]
        spare, gaps = count - sum(drawn), number - 1
        if spare < gaps:
            break
        if spare <= widest * gaps:
            ends = zip(dealt(spare, gaps), accumulate(drawn), drawn, strict=True)
            return [range(gap + built - thickness, gap + built) for gap, built, thickness in ends]
    return []


def dealt(length: int, parts: int) -> list[int]:
    """The lines that divide a length into parts as evenly as can be, the same from either end."""
    return [
        line * length // parts if 2 * line <= parts else length - (parts - line) * length // parts
        for line in range(parts + 1)
    ]


def _wings(
    body: Rect, side: Side, depth: int, uprights: list[range], symmetric: bool, rng: Random
) -> Iterator[Rect]:
    """Yields what stands out from one side of the body: wings round an open court, a centre, or both."""

    def wing(stripe: range, length: int) -> Rect:
        return Rect(stripe.start, body.y, len(stripe), body.h).beyond(side, length)

    west, east = uprights[0], uprights[-1]
    gap, middle = east.start - west.stop, body.w // 2
    slenderest = 2 if side is Side.SOUTH else 1  # length ÷ thickness: only a forecourt earns long wings
    winged = depth <= min(gap, slenderest * min(len(west), len(east))) and rng.random() < WINGS
    if winged:
        lengths = [depth, depth if symmetric else rng.randint(0, depth)]
        rng.shuffle(lengths)
        yield from (
            wing(stripe, length) for stripe, length in zip((west, east), lengths, strict=True) if length
        )
        widths = [width for width in (1, 3) if width + 4 <= gap]
    else:  # a single bay that stands far out from a broad front looks like a snout
        least = 3 if side is Side.SOUTH and body.w > 3 else 1
        widths = [width for width in (1, 3, 3, 5) if max(least, 2 * depth - 1) <= width < body.w]
    if widths and not (winged and rng.random() < BARE_COURT):
        half = rng.choice(widths) // 2
        yield wing(range(middle - half, middle + half + 1), 1 if winged else depth)


def _lit(ground: set[Cell], size: tuple[int, int], brief: Brief, mirrors: tuple[Mirror, ...]) -> set[Cell]:
    """The bays with a wall to the open air. A party wall darkens its mirror image too."""
    blind = {*brief.blind, *(mirror.side(side) for side in brief.blind for mirror in mirrors)} - {Side.SOUTH}
    covered = ground.union(beyond_party_walls(size, blind))
    lit = {bay for bay in ground if not covered.issuperset(Rect(*bay, 1, 1).rim())}
    return {bay for bay in lit if all(mirror.cell(bay) in lit for mirror in mirrors)}
