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
from housewright.model.levels import above_ground

MOST_PARCELS = 12  # tried for one room on one storey
SHORTLIST = 6  # of its places there, weighed for what they leave
MOST_ASPECT = 2.5
FORESIGHT = 0.6  # the weight of waste against a room's own discomfort
CRAMPED_WHIM = 20.0  # the weight of chance, once the best places have failed to leave room for the rest
BEARABLE = 7.0  # an optional room is left out if its place costs this much more than it is worth
CLOSET_M2 = 6.0  # so much floor may be left behind a bedroom
TRADE_OFF_STREET = 12.0  # the cost of a shop or a forge that is not at the front
DEAD_END_OFF_ROOM = 14.0  # the cost of a privy or a bedroom that opens off a room, and not off a hall
SPREAD_M = 9.0  # two privies, or two of any small room, are wanted this far apart


class Placer:
    """Places rooms on the lots of one building."""

    def __init__(self, lots: Sequence[FloorDraft], rng: Random) -> None:
        self.lots, self.rng = lots, rng
        self.adjoining = Adjoining()
        for lot in lots:
            for space in lot.spaces:
                self.adjoining.note(lot, space)

    def place(self, want: Want) -> float | None:
        """How ill the room's place suits it, or None if it was left out."""
        for lot in sorted(
            (lot for lot in self.lots if lot.level in want.levels), key=lambda lot: self._crowding(want, lot)
        ):
            if places := list(self._places(want, lot)):
                cost, discomfort, rect = min(places)
                if want.required or cost <= BEARABLE + want.worth:
                    self.settle(lot, DraftRoom(want.kind, [rect], want.required))
                    if want.great and want.kind.passable and want.kind.roofed:
                        lot.reach_past(rect)
                    return discomfort
        if want.required:
            raise NoPlace(
                f"The {want.kind.name or want.kind.kind} does not fit. It needs {needs_of(want.kind)}, and the hall, "
                "the stairs and the other required rooms leave no such place."
            )
        return None

    def settle(self, lot: FloorDraft, space: DraftRoom) -> None:
        lot.add_space(space)
        self.adjoining.note(lot, space)
        if not space.kind.roofed:
            for above in self.lots:
                if above is lot or above.is_vacant(space.rects[0]):
                    above.tidy(above.add_shaft(space.rects[0]))

    def awkwardness(self, kind: RoomKind, rect: Rect, lot: FloorDraft, ties: Ties, gamble: bool) -> float:
        """How ill a place suits a kind of room, its size apart. Infinite when it will not do at all.

        To `gamble` is to count on light through an offcut, which a neighbour may yet take.
        """
        if kind.window == "needed" and not (lot.light if gamble else lot.air).beside(rect):
            return math.inf
        cost, hosted = 0.0, False
        for tie in ties:
            if not (touched := [space for space in tie if lot.touches(space, rect)]):
                return math.inf
            cost += 2 * min(
                sum(other.kind.kind == kind.kind for other in space.partners) for space in touched
            )
            hosted = hosted or any(space.kind.passable or kind.access == "closet" for space in touched)
        if not kind.roofed and not self._could_be_yard(kind, rect, lot):
            return math.inf
        if kind.window != "needed":
            for twin in self.adjoining.placed(kind.kind, lot.level)[-MOST_PARCELS:]:
                cost += 1.5 * max(0.0, SPREAD_M - math.dist(twin.rects[0][:2], rect[:2]) * lot.floor.cell)
        return cost + entry_cost(kind, rect, lot, hosted) + siting_cost(kind, rect, lot)

    def _could_be_yard(self, kind: RoomKind, rect: Rect, lot: FloorDraft) -> bool:
        """Nothing may stand over it. One that has no gate, and wants no side of the house, has rooms all round it."""
        over = [
            above
            for above in self.lots
            if above_ground(above.level) and not above.floor.cells.isdisjoint(rect.cells())
        ]
        enclosed = kind.outside_door == "none" and kind.side == "any"
        return not (enclosed and lot.light.beside(rect)) and all(above.is_vacant(rect) for above in over)

    def _crowding(self, want: Want, lot: FloorDraft) -> float:
        """Rooms of a kind spread over the storeys: large ones to the most free floor, small ones from the ground."""
        twins = len(self.adjoining.placed(want.kind.kind, lot.level))
        if want.kind.window == "needed":
            return 2 * twins * want.target / lot.floor.cell**2 - lot.parcels.area + 0.5 * lot.level
        return 10 * twins + lot.level - 0.001 * lot.parcels.area

    def _places(self, want: Want, lot: FloorDraft) -> Iterator[tuple[float, float, Rect]]:
        """The best few places on a lot, each with its whole cost and the room's own discomfort."""
        kind = want.kind
        ties = self.adjoining.ties(kind, lot, last=not (want.required and kind.count > 1))
        if ties is None:
            return
        options, whim = [], CRAMPED_WHIM if want.cramped else 1.0
        for parcel in self._parcels(want, lot, ties):
            waste = lot.slicing.waste(parcel)
            for rect, misfit in _rooms_in(parcel, want, lot):
                if (discomfort := misfit + self.awkwardness(kind, rect, lot, ties, want.required)) < math.inf:
                    guess = _notch(rect, parcel, lot.floor.roomy) - FORESIGHT * min(waste, 3.0)
                    options.append(
                        (discomfort + guess + whim * self.rng.random(), discomfort, rect, parcel, waste)
                    )
        options.sort()
        for _, discomfort, rect, parcel, waste in options[: SHORTLIST * (1 + want.great)]:
            left, pieces = min((sum(map(lot.slicing.waste, cut)), cut) for cut in remainders(parcel, rect))
            beside = pieces + [other for other in lot.parcels.touching(rect) if not other.overlap(parcel)]
            cost = discomfort + FORESIGHT * (left - waste) + _loneliness(want, rect, beside, lot)
            if not kind.passable:
                stranded = _stranded(beside, pieces, parcel, lot) * lot.floor.cell**2
                cost += 0.2 * stranded if kind.window == "needed" and stranded <= CLOSET_M2 else stranded
            yield cost + whim * self.rng.random(), discomfort, rect

    def _parcels(self, want: Want, lot: FloorDraft, ties: Ties) -> list[Rect]:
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
    """The cost of the best way in. It is `hosted` when it has a door to a room that it is meant to adjoin."""
    if kind.outside_door != "none" or kind.access == "outside":
        if not lot.floor.street.beside(rect):
            return math.inf
        return 1.5 * (kind.access != "outside" and not lot.ways.beside(rect))
    if lot.ways.beside(rect) or (hosted and not kind.passable):
        return 0.0
    if not lot.through.beside(rect):
        return math.inf
    return 0.8 if kind.passable else DEAD_END_OFF_ROOM


def siting_cost(kind: RoomKind, rect: Rect, lot: FloorDraft) -> float:
    """The cost of being on the wrong side of the house, or of having a storey overhead."""
    cost = 0.0
    if kind.side == "front":
        trade = TRADE_OFF_STREET * (kind.outside_door != "none")
        cost += (2.0 + trade + 0.08 * rect.area * lot.floor.cell**2) * (not lot.floor.lit(rect, Side.SOUTH))
    elif kind.side == "back":
        cost += 2.0 * bool(lot.floor.lit(rect, Side.SOUTH)) + 0.5 * (not lot.floor.lit(rect, Side.NORTH))
    if kind.annex:
        cost += 5.0 * lot.covered.within(rect) / rect.area
    return cost


def _loneliness(want: Want, rect: Rect, beside: list[Rect], lot: FloorDraft) -> float:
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
            cost += FORESIGHT * worth
    return cost


def _stranded(beside: list[Rect], pieces: list[Rect], taken: Rect, lot: FloorDraft) -> int:
    """The free cells that a dead end would shut in, when what it leaves of the parcel `taken` is `pieces`."""

    def entered(rect: Rect) -> bool:
        return lot.ways.beside(rect) or lot.through.beside(rect)

    stranded: set[Rect] = set()
    for start in beside:
        group = [start]
        for rect in group:
            if rect in stranded or entered(rect) or len(group) > MOST_PARCELS:
                break
            around = pieces + lot.parcels.around(rect)
            group += [
                other for other in around if other.contact(rect) > 1 and other != taken and other not in group
            ]
        else:
            stranded.update(group)
    return sum(rect.area for rect in stranded)


def _notch(rect: Rect, parcel: Rect, roomy: int) -> float:
    """A quick guess at the waste that a room leaves in its parcel."""
    across, down = parcel.w - rect.w, parcel.h - rect.h
    cost = 0.8 * (across > 0 and down > 0)
    if 0 < across < roomy:
        cost += 0.35 * rect.h * (roomy - across) ** 2
    if 0 < down < roomy:
        cost += 0.35 * rect.w * (roomy - down) ** 2
    return cost


def _rooms_in(parcel: Rect, want: Want, lot: FloorDraft) -> Iterator[tuple[Rect, float]]:
    """Rooms of about the right size at the ends and in the corners of a parcel, and how far each is from right."""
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
        misfit = 3 * abs(math.log(w * h / target)) + 2.5 * max(0.0, long / short - 1.5) + 4 * (excess > 0)
        if want.required and w * h < target:
            misfit += 3 * math.log(target / (w * h))
        for west in (x, x + width - w) if w < width else (x,):
            for north in (y, y + depth - h) if h < depth else (y,):
                yield Rect(west, north, w, h), misfit
