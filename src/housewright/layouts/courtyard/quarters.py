"""A quarter is a rectangle of the house: one court, and the ranges of rooms around it.

Quarters are drawn with the street along y = 0, and turned to face it once the house is chosen.
"""

from random import Random
from typing import Literal, NamedTuple

from housewright.layouts.courtyard.measures import GRAND_GARDEN_M, Atrium, Garden, Measures, atria, gardens
from housewright.model.geometry import Rect, Side, Span

Use = Literal["atrium", "peristyle", "yard", "hortus"]

RANGE_M = (4.0, 5.0)  # the best depth, at most, on a lesser court and on a grand garden
LEAST_FURTHER_GARDEN_M = 7.0  # off the axis, a smaller court is better as a yard
STATE_RANGE_M = 8.0  # behind a garden, where dining rooms lie end on to it
TABLINUM_RANGE_M = (4.0, 6.0)
YARD_RANGE_M = (3.0, 4.0)
SERVICE_YARD_M2 = 50.0  # a larger yard would be better as a garden
HORTUS_DEPTH_M = 14.0

_SIDES = (Side.NORTH, Side.EAST, Side.SOUTH, Side.WEST)

# The costs of a quarter's shape. Each 2 m by which a range is too deep, or the tablinum's too shallow, costs 1.
LOPSIDED_M = 4  # of difference between an atrium's side ranges, that costs 1
SHORT_ENTRANCE_COST = 2  # for an entrance passage that is no longer than it is wide
BARE_SIDE_COST = 0.6  # for each side of a garden, past two, that has no rooms


class Quarter(NamedTuple):
    use: Use
    rect: Rect
    court: Rect  # what its rooms open on: an atrium, a garden with its walk, or a yard
    sky: Rect  # the part of that which has no roof
    atrium: Atrium | None = None

    def depths(self) -> dict[Side, int]:
        """Returns the depth of the range on each side, which is 0 where the court reaches the quarter's edge."""
        return margins(self.rect, self.court)

    def masks(self, edge: Span) -> bool:
        """Whether an edge of its court lies in a yard's corner, half hidden by the next wall's thickness."""
        along = self.court.side(Side.NORTH if edge.horizontal else Side.WEST)
        return self.court == self.sky and edge.start in (along.start, along.start + along.length - 1)


def margins(outer: Rect, inner: Rect) -> dict[Side, int]:
    """How far each side of a rectangle lies within that of another."""
    x, y, w, h = outer
    return dict(zip(_SIDES, (inner.y - y, x + w - inner.east, y + h - inner.south, inner.x - x), strict=True))


def atrium_quarter(atrium: Atrium, x: int, west: int, east: int, front: int, back: int) -> Quarter:
    """Returns the quarter of an atrium whose west wall is at `x`, with ranges of the four depths given."""
    court = Rect(x, front, atrium.width, atrium.length)
    across, along = atrium.roof_opening
    sky = Rect(x + (court.w - across) // 2, front + (court.h - along) // 2, across, along)
    return Quarter("atrium", Rect(x - west, 0, west + court.w + east, court.south + back), court, sky, atrium)


def peristyle_quarter(garden: Garden, rect: Rect, x: int, y: int) -> Quarter:
    """Returns the quarter of a garden whose walk has its outer corner at (x, y).

    A garden that reaches the quarter's back has no walk there.
    """
    sky = Rect(x + garden.walk, y + garden.walk, garden.width, garden.depth)
    court = sky.grown(garden.walk)
    return Quarter("peristyle", rect, court._replace(h=min(court.h, rect.south - y)), sky)


def quarter_cost(quarter: Quarter, measures: Measures) -> float:
    """Returns the cost of a quarter's shape.

    Ranges are best one room deep, a garden is best among rooms, and a yard is best small and not long.
    """
    depths = {side: depth * measures.cell for side, depth in quarter.depths().items()}
    garden_m = quarter.sky.w * measures.cell * (quarter.use == "peristyle")
    beside = RANGE_M[garden_m >= GRAND_GARDEN_M]
    behind = STATE_RANGE_M if garden_m >= GRAND_GARDEN_M else TABLINUM_RANGE_M[1]
    cost = sum(
        max(0, depth - (behind if side is Side.SOUTH else beside)) / 2 for side, depth in depths.items()
    )
    if quarter.atrium:
        cost += abs(depths[Side.WEST] - depths[Side.EAST]) / LOPSIDED_M
        cost += SHORT_ENTRANCE_COST * (quarter.court.y <= quarter.atrium.entrance)
        cost += max(0, TABLINUM_RANGE_M[0] - depths[Side.SOUTH]) / 2
    elif quarter.use == "peristyle":
        cost += BARE_SIDE_COST * max(0, sum(depth == 0 for depth in depths.values()) - 2)
    elif quarter.use == "yard":
        _, _, w, h = quarter.sky
        cost += max(0, w * h * measures.cell**2 / SERVICE_YARD_M2 - 1) + max(0, max(w / h, h / w) - 3)
    return cost


def has_dining_place(quarter: Quarter, measures: Measures) -> bool:
    """Whether one of the ranges at its sides can hold a dining room."""
    free = quarter.court.h - (quarter.atrium.wing if quarter.atrium else 0)
    lengths = (n for side in (Side.WEST, Side.EAST) for n in measures.dining_lengths(quarter.depths()[side]))
    return any(length <= free for length in lengths)


def fitting(rect: Rect, house: Rect, measures: Measures, rng: Random) -> list[Quarter]:
    """The quarters that could fill a rectangle beside the axis or behind it. A yard fills any."""
    found = [_yard(rect, house, measures, rng), *_peristyles(rect, house, measures, rng)]
    if rect.y == 0:
        found += _atria(rect, measures)
    elif rect.south == house.south and rect.w > rect.h <= measures.cells(HORTUS_DEPTH_M):
        found.append(Quarter("hortus", rect, rect, rect))
    return found


def _atria(rect: Rect, measures: Measures) -> list[Quarter]:
    found = []
    spaces = range(2 * measures.room, 2 * measures.cells(TABLINUM_RANGE_M[1]) + 2)
    for atrium in atria(measures):
        across, along = rect.w - atrium.width, rect.h - atrium.length
        if across in spaces and along in spaces:
            west, front = across // 2, along // 2
            found.append(atrium_quarter(atrium, rect.x + west, west, across - west, front, along - front))
    return found


def _peristyles(rect: Rect, house: Rect, measures: Measures, rng: Random) -> list[Quarter]:
    found = []
    spaces = range(measures.room, 2 * measures.cells(STATE_RANGE_M))
    for garden in gardens(measures):
        across, along = rect.w - garden.width - 2 * garden.walk, rect.h - garden.depth - 2 * garden.walk
        if garden.width < measures.cells(LEAST_FURTHER_GARDEN_M):
            continue
        if (across in spaces or across == 0 < along) and (along in spaces or along == 0 < rect.y):
            west = _first_range(across, rect.x < house.east - rect.east, measures, rng)
            front = _first_range(along, rect.y == 0, measures, rng)
            found.append(peristyle_quarter(garden, rect, rect.x + west, rect.y + front))
    return found


def _first_range(space: int, outermost: bool, measures: Measures, rng: Random) -> int:
    """Returns the depth of the first of the two ranges that share some space beside a court.

    A lone range goes on the outer side.
    """
    if space < 2 * measures.room:
        return space if outermost else 0
    return rng.randint(max(measures.room, space // 2 - 1), space // 2)


def _yard(rect: Rect, house: Rect, measures: Measures, rng: Random) -> Quarter:
    def between_ranges(start: int, length: int, outermost: bool) -> tuple[int, int]:
        depth = min(measures.cells(rng.choice(YARD_RANGE_M)), length // 2)
        if length > 3 * depth:
            return start + depth, length - 2 * depth
        return start + depth * outermost, length - depth

    x, w = between_ranges(rect.x, rect.w, rect.x < house.east - rect.east)
    y, h = between_ranges(rect.y, rect.h, rect.y == 0)
    return Quarter("yard", rect, Rect(x, y, w, h), Rect(x, y, w, h))
