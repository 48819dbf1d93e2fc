"""Places the rooms of the programme one by one, each where it suits best and leaves the least waste."""

import math
from collections.abc import Iterator, Sequence
from random import Random

from housewright.layouts.fitted.adjoining import Adjoining, Ties
from housewright.layouts.fitted.lot import DraftRoom, FloorDraft, remainders
from housewright.layouts.fitted.programme import Want
from housewright.layouts.plot import NoPlace, needs_of
from housewright.model.geometry import Rect, Side
from housewright.model.kinds import RoomKind
from housewright.model.levels import above_ground, on_ground

MOST_PARCELS = 12  # tried for one room on one storey
SHORTLIST = 6  # of its places there, weighed for what they leave
MOST_ASPECT = 2.5
CLOSET_M2 = 6.0  # so much floor may be left behind a bedroom
SPREAD_M = 9.0  # two privies, or two of any small room, are wanted this far apart

# The weights of the search.
WASTE_WEIGHT = 0.6  # of the waste that a room leaves, against its own cost
MOST_WASTE_USED = 3.0  # the most of a parcel's waste that a room is guessed to use up
CRAMPED_NOISE = 20.0  # the random part of a cost, once the best places have left no room for the rest
MOST_OPTIONAL_COST = 7.0  # an optional room is left out if it costs this much more than it is worth
LARGE_TWIN_COST = 2  # in the choice of a storey, for each cell of the rooms of the same kind there
LEVEL_COST = 0.5  # for each storey that a large room is above the ground
SMALL_TWIN_COST = 10  # for each small room of the same kind there
FREE_FLOOR_BONUS = 0.001  # for each free cell, to settle ties

# The costs of a room's place.
SHARED_PARTNER_COST = 2  # for each room of its kind that its partner adjoins already
NEAR_TWIN_COST = 1.5  # for each metre by which a small room is nearer its like than SPREAD_M
NO_INNER_DOOR_COST = 1.5  # for a room with an outside door that is beside no hall or corridor
THROUGH_ROOM_COST = 0.8  # for a shared room that opens off another room
DEAD_END_OFF_ROOM = 14.0  # for a privy or a bedroom that does
OFF_FRONT_COST = 2.0  # for a front room that is not at the front
OFF_FRONT_M2_COST = 0.08  # more for each m² of it
TRADE_OFF_STREET = 12.0  # more again for a shop or a forge
ON_FRONT_COST = 2.0  # for a back room at the front
OFF_BACK_COST = 0.5  # for one that is not at the back
COVERED_ANNEX_COST = 5.0  # for an annex that is wholly under another storey
OVER_HALL_COST = 2.0  # for each cell of a required room that is over a tall hall, which would take it
CLOSET_FLOOR_COST = 0.2  # for each m² shut in behind a bedroom, up to CLOSET_M2. Other such floor costs 1
NOTCH_COST = 0.8  # for leaving an L of its parcel
STRIP_COST = 0.35  # for each cell along a strip that it leaves, times the square of the width that this lacks
SIZE_COST = 3  # times the log of its area over its target, and twice for a required room that is small
LONG_COST = 2.5  # for each unit by which its length over its width exceeds LONG_FROM
LONG_FROM = 1.5
OVERSIZE_COST = 4  # for being larger than its kind allows


class Placer:
    """Places rooms on the storeys of one building."""

    def __init__(self, lots: Sequence[FloorDraft], rng: Random, tall_hall: bool = False) -> None:
        self.lots, self.rng, self.tall_hall = lots, rng, tall_hall
        self.adjoining = Adjoining()
        for lot in lots:
            for space in lot.spaces:
                self.adjoining.note(lot, space)

    def place(self, want: Want) -> float | None:
        """Places a room, and returns the cost of its place, or None if it is left out. Raises if it is required."""
        lots = (lot for lot in self.lots if lot.level in want.levels)
        for lot in sorted(lots, key=lambda lot: self._storey_cost(want, lot)):
            if places := list(self._places(want, lot)):
                cost, own_cost, rect = min(places)
                if want.required or cost <= MOST_OPTIONAL_COST + want.worth:
                    self.settle(lot, DraftRoom(want.kind, [rect], want.required))
                    if want.great and want.kind.passable and want.kind.roofed:
                        lot.reach_past(rect)
                    return own_cost
        if want.required:
            raise NoPlace(
                f"The {want.kind.name or want.kind.kind} does not fit. It needs {needs_of(want.kind)}, and the hall, "
                "the stairs and the other required rooms leave no such place."
            )
        return None

    def settle(self, lot: FloorDraft, space: DraftRoom) -> None:
        """Adds a room to a storey, and opens the storeys over it to the sky if it has no roof."""
        lot.add_space(space)
        self.adjoining.note(lot, space)
        if not space.kind.roofed:
            for above in self.lots:
                if above is lot or above.is_vacant(space.rects[0]):
                    above.tidy(above.add_shaft(space.rects[0]))

    def place_cost(self, kind: RoomKind, rect: Rect, lot: FloorDraft, ties: Ties, gamble: bool) -> float:
        """Returns the cost of a place for a kind of room, its size apart, or infinity if it will not do.

        With `gamble`, daylight through an offcut counts, though a neighbour may yet take that offcut.
        """
        if kind.window == "needed" and not (lot.light if gamble else lot.air).beside(rect):
            return math.inf
        cost, hosted = 0.0, False
        for tie in ties:
            if not (touched := [space for space in tie if lot.touches(space, rect)]):
                return math.inf
            cost += SHARED_PARTNER_COST * min(
                sum(other.kind.kind == kind.kind for other in space.partners) for space in touched
            )
            hosted = hosted or any(space.kind.passable or kind.access == "closet" for space in touched)
        if not kind.roofed and not self._could_be_yard(kind, rect, lot):
            return math.inf
        if kind.window != "needed":
            for twin in self.adjoining.placed(kind.kind, lot.level)[-MOST_PARCELS:]:
                apart = math.dist(twin.rects[0][:2], rect[:2]) * lot.floor.cell
                cost += NEAR_TWIN_COST * max(0.0, SPREAD_M - apart)
        return cost + entry_cost(kind, rect, lot, hosted) + siting_cost(kind, rect, lot)

    def _could_be_yard(self, kind: RoomKind, rect: Rect, lot: FloorDraft) -> bool:
        """Whether an open room may lie here: nothing is over it, and an inner court has rooms all round it."""
        over = [
            above
            for above in self.lots
            if above_ground(above.level) and not above.floor.cells.isdisjoint(rect.cells())
        ]
        enclosed = kind.outside_door == "none" and kind.side == "any"
        return not (enclosed and lot.light.beside(rect)) and all(above.is_vacant(rect) for above in over)

    def _storey_cost(self, want: Want, lot: FloorDraft) -> float:
        """Returns the key by which storeys are tried for a room.

        Rooms of a kind spread out: large ones to the most free floor, small ones from the ground.
        """
        twins = len(self.adjoining.placed(want.kind.kind, lot.level))
        if want.kind.window == "needed":
            crowding = LARGE_TWIN_COST * twins * want.target / lot.floor.cell**2
            return crowding - lot.parcels.area + LEVEL_COST * lot.level
        return SMALL_TWIN_COST * twins + lot.level - FREE_FLOOR_BONUS * lot.parcels.area

    def _places(self, want: Want, lot: FloorDraft) -> Iterator[tuple[float, float, Rect]]:
        """Yields the best few places for a room on a storey, as (cost with its waste, own cost, rectangle)."""
        kind = want.kind
        ties = self.adjoining.ties(kind, lot, last=not (want.required and kind.count > 1))
        if ties is None:
            return
        options, noise = [], CRAMPED_NOISE if want.cramped else 1.0
        hall = self._hall_under(lot) if want.required else None
        for parcel in self._parcels(want, lot, ties):
            used_up = WASTE_WEIGHT * min(lot.slicing.waste(parcel), MOST_WASTE_USED)
            for rect, misfit in _rooms_in(parcel, want, lot):
                if (own_cost := misfit + self.place_cost(kind, rect, lot, ties, want.required)) < math.inf:
                    own_cost += OVER_HALL_COST * over.area if hall and (over := hall.overlap(rect)) else 0
                    guess = _leftover_cost(rect, parcel, lot.floor.roomy) - used_up
                    options.append((own_cost + guess + noise * self.rng.random(), own_cost, rect, parcel))
        options.sort()
        for _, own_cost, rect, parcel in options[: SHORTLIST * (1 + want.great)]:
            left, pieces = min((sum(map(lot.slicing.waste, cut)), cut) for cut in remainders(parcel, rect))
            beside = pieces + [other for other in lot.parcels.touching(rect) if not other.overlap(parcel)]
            cost = own_cost + WASTE_WEIGHT * (left - lot.slicing.waste(parcel))
            cost += _missing_partners_cost(want, rect, beside, lot)
            if not kind.passable:
                stranded = _stranded(beside, pieces, parcel, lot) * lot.floor.cell**2
                is_closet = kind.window == "needed" and stranded <= CLOSET_M2
                cost += CLOSET_FLOOR_COST * stranded if is_closet else stranded
            yield cost + noise * self.rng.random(), own_cost, rect

    def _hall_under(self, lot: FloorDraft) -> Rect | None:
        """The room that is to rise into a storey as a tall hall, if any is: the largest shared room."""
        under = (
            each
            for each in self.lots
            if self.tall_hall and on_ground(each.level) and lot.level == each.level + 1
        )
        rects = (space.rects[0] for each in under for space in each.spaces if space.kind.access == "shared")
        return max(rects, key=lambda rect: rect.area, default=None)

    def _parcels(self, want: Want, lot: FloorDraft, ties: Ties) -> list[Rect]:
        """Returns a few of the free rectangles of a storey that are large enough for a room."""
        if want.great or (want.cramped and len(lot.parcels) <= MOST_PARCELS):
            parcels = lot.clearings()
        elif ties:
            parcels = list(
                {p: None for space in ties[0] for rect in space.rects for p in lot.parcels.touching(rect)}
            )
        else:
            parcels = list(lot.parcels)
        least, width = want.kind.area[0] / lot.floor.cell**2, lot.floor.cells_in(want.kind.width)
        fitting = [p for p in parcels if p.w >= width and p.h >= width and p.w * p.h >= least]
        if len(fitting) > MOST_PARCELS:
            fitting = self.rng.sample(fitting, min(len(fitting), 4 * MOST_PARCELS))
            if want.kind.window == "needed" or want.kind.outside_door != "none":
                fitting.sort(key=lambda parcel: not lot.floor.street.beside(parcel))
        return fitting[:MOST_PARCELS]


def entry_cost(kind: RoomKind, rect: Rect, lot: FloorDraft, hosted: bool) -> float:
    """Returns the cost of the best way into a room, or infinity if it has none.

    A room is `hosted` when it has a door to a room that it is meant to adjoin.
    """
    if kind.outside_door != "none" or kind.access == "outside":
        if not lot.floor.street.beside(rect):
            return math.inf
        return NO_INNER_DOOR_COST * (kind.access != "outside" and not lot.ways.beside(rect))
    if lot.ways.beside(rect) or (hosted and not kind.passable):
        return 0.0
    if not lot.through.beside(rect):
        return math.inf
    return THROUGH_ROOM_COST if kind.passable else DEAD_END_OFF_ROOM


def siting_cost(kind: RoomKind, rect: Rect, lot: FloorDraft) -> float:
    """The cost of being on the wrong side of the house, or of having a storey overhead."""
    cost = 0.0
    if kind.side == "front" and not lot.floor.lit(rect, Side.SOUTH):
        trade = TRADE_OFF_STREET * (kind.outside_door != "none")
        cost += OFF_FRONT_COST + trade + OFF_FRONT_M2_COST * rect.area * lot.floor.cell**2
    elif kind.side == "back":
        cost += ON_FRONT_COST * bool(lot.floor.lit(rect, Side.SOUTH))
        cost += OFF_BACK_COST * (not lot.floor.lit(rect, Side.NORTH))
    if kind.annex:
        cost += COVERED_ANNEX_COST * lot.covered.within(rect) / rect.area
    return cost


def _missing_partners_cost(want: Want, rect: Rect, beside: list[Rect], lot: FloorDraft) -> float:
    """The worth of the rooms that are to adjoin this one, and would find no floor beside it."""
    cost = 0.0
    for kind, worth in want.company:
        least, width = kind.area[0] / lot.floor.cell**2, lot.floor.cells_in(kind.width)
        if not any(
            parcel.area >= least
            and min(parcel.w, parcel.h) >= width
            and parcel.contact(rect)
            and (kind.window != "needed" or lot.light.beside(parcel))
            for parcel in beside
        ):
            cost += WASTE_WEIGHT * worth
    return cost


def _stranded(beside: list[Rect], pieces: list[Rect], taken: Rect, lot: FloorDraft) -> int:
    """The free cells that a dead end would shut in, when what it leaves of the parcel `taken` is `pieces`."""
    stranded: set[Rect] = set()
    for start in beside:
        group = [start]
        for rect in group:
            if rect in stranded or lot.is_entered(rect) or len(group) > MOST_PARCELS:
                break
            around = pieces + lot.parcels.around(rect)
            group += [
                other for other in around if other.contact(rect) > 1 and other != taken and other not in group
            ]
        else:
            stranded.update(group)
    return sum(rect.area for rect in stranded)


def _leftover_cost(rect: Rect, parcel: Rect, roomy: int) -> float:
    """A quick guess at the waste that a room leaves in its parcel."""
    across, down = parcel.w - rect.w, parcel.h - rect.h
    cost = NOTCH_COST * (across > 0 and down > 0)
    if 0 < across < roomy:
        cost += STRIP_COST * rect.h * (roomy - across) ** 2
    if 0 < down < roomy:
        cost += STRIP_COST * rect.w * (roomy - down) ** 2
    return cost


def _rooms_in(parcel: Rect, want: Want, lot: FloorDraft) -> Iterator[tuple[Rect, float]]:
    """Yields rectangles of about a room's size at a parcel's ends and corners, each with the cost of its shape."""
    x, y, width, depth = parcel
    square = lot.floor.cell**2
    target, narrowest = want.target / square, lot.floor.cells_in(want.kind.width)
    least, most = want.kind.area[0] / square, max(want.kind.area[1] / square, narrowest**2)
    side = max(narrowest, int(math.sqrt(target)))
    sizes = {(width, depth)}
    for h in (depth, side, side + 1):
        w = max(narrowest, math.ceil(least / h), round(target / h))
        sizes.update(((w - 1, h), (w, h), (w + 1, h)) if h == depth else ((w, h), (h, w)))
    h = max(narrowest, math.ceil(least / width), round(target / width))
    sizes.update(((width, h - 1), (width, h), (width, h + 1)))
    for w, h in sorted(sizes):
        short, long = (w, h) if w < h else (h, w)
        if w > width or h > depth or short < narrowest or long > MOST_ASPECT * short or w * h < least - 1e-9:
            continue
        if (excess := w * h - most) > 0 and not (want.required and excess < short):
            continue
        misfit = (
            SIZE_COST * abs(math.log(w * h / target))
            + LONG_COST * max(0.0, long / short - LONG_FROM)
            + OVERSIZE_COST * (excess > 0)
        )
        if want.required and w * h < target:
            misfit += SIZE_COST * math.log(target / (w * h))
        for west in (x, x + width - w) if w < width else (x,):
            for north in (y, y + depth - h) if h < depth else (y,):
                yield Rect(west, north, w, h), misfit
