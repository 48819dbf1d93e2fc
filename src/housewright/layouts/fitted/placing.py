"""Places the rooms of the programme one by one, each where it suits best and leaves the least waste."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random

from housewright.errors import DoesNotFit
from housewright.layouts.fitted.grids import Marks
from housewright.layouts.fitted.lot import Lot, Space, remainders
from housewright.layouts.fitted.programme import Want
from housewright.model.geometry import Rect, Side
from housewright.model.kinds import RoomKind

MOST_PARCELS = 12  # tried for one room on one storey
SHORTLIST = 7  # of its places there, weighed for what they leave
MOST_ASPECT = 2.5
FORESIGHT = 0.6  # the weight of waste against a room's own discomfort
OPTIONAL_LIMIT = 11.0  # an optional room that would cost more is left out


class Placer:
    """The rooms placed so far on all the lots of a building, and what is still owed to them."""

    def __init__(self, lots: Sequence[Lot], rng: Random) -> None:
        self.lots, self.rng = lots, rng
        self.discomfort = 0.0
        self._placed: defaultdict[str, defaultdict[int, list[Space]]] = defaultdict(lambda: defaultdict(list))
        # The rooms that a kind would have to adjoin, were it built: on any storey, or on the one given.
        self._owed: defaultdict[tuple[str, int | None], list[tuple[Lot, Space]]] = defaultdict(list)
        self._covered = Marks(wing for lot in lots if lot.level == 1 for wing in lot.floor.wings)

    def placed(self, kind: str, level: int) -> list[Space]:
        return self._placed[kind][level]

    def note(self, lot: Lot, space: Space) -> None:
        """Records a room, and joins it to the rooms that it is to adjoin."""
        kind = space.kind
        beside = [other for rect in space.rects for other in lot.neighbours(rect) if other is not space]
        for key in ((kind.kind, None), (kind.kind, lot.level)):
            for debt in [debt for debt in self._owed[key] if debt[1] in beside]:
                self._owed[key].remove(debt)
                debt[1].partners.append(space)
        served = next((name for name in kind.serves if self.placed(name, lot.level)), None)
        for name in kind.serves[: kind.serves.index(served) if served else None]:
            self._owed[name, lot.level].append((lot, space))
        for name in (*kind.adjoins, *filter(None, [served])):
            if partners := [other for other in beside if other.kind.kind == name]:
                space.partners.append(partner := min(partners, key=lambda other: len(other.partners)))
                partner.partners.append(space)
            else:
                self._owed[name, None].append((lot, space))
        self._placed[kind.kind][lot.level].append(space)

    def ties(self, kind: RoomKind, lot: Lot, all_debts: bool = True) -> list[list[Space]] | None:
        """A new room must touch one of each of these lists of rooms. None when it cannot on this lot."""
        debts = self._owed[kind.kind, None] + self._owed[kind.kind, lot.level]
        debts = debts if all_debts else debts[:1]
        if any(where is not lot for where, _ in debts):
            return None
        ties = [[space] for _, space in debts]
        for name in kind.partners([name for name in kind.serves if self.placed(name, lot.level)]):
            if partners := self.placed(name, lot.level):
                ties.append(partners[-MOST_PARCELS:])
            elif any(self._placed[name].values()):
                return None
        return ties

    def place(self, want: Want) -> None:
        lots = [lot for lot in self.lots if lot.level in want.levels]
        places = []
        for lot in sorted(lots, key=lambda lot: self._crowding(want, lot)):
            places = list(self._places(want, lot))
            if places:
                cost, discomfort, rect = min(places)
                if want.required or cost <= OPTIONAL_LIMIT:
                    self.discomfort += discomfort
                    self.settle(lot, Space(want.kind, [rect], want.required))
                    return
        if want.required:
            raise DoesNotFit(_no_place(want.kind))
        self.discomfort += 2.0

    def place_great(self, want: Want) -> None:
        """Before the corridors are laid, a room may take floor from any two parcels."""
        self.place(want)
        for lot in self.lots:
            for space in lot.spaces[-1:]:
                if space.kind.passable and space.kind.roofed:
                    lot.reach_past(space.rects[0])

    def settle(self, lot: Lot, space: Space) -> None:
        lot.add_space(space)
        self.note(lot, space)
        if not space.kind.roofed:
            for above in self.lots:
                if above.is_vacant(space.rects[0]) or above is lot:
                    above.tidy(above.add_shaft(space.rects[0]))

    def _crowding(self, want: Want, lot: Lot) -> float:
        """Rooms of a kind spread over the storeys, from the lowest, and then go where most floor is free."""
        spread = len(self.placed(want.kind.kind, lot.level)) * want.target / lot.floor.cell**2
        return (4 * spread - lot.parcels.area) * (
            1 if want.kind.window == "needed" else 0.05
        ) + 0.5 * lot.level

    def _places(self, want: Want, lot: Lot) -> Iterator[tuple[float, float, Rect]]:
        """The best few places on a lot, each with its whole cost and the room's own discomfort."""
        kind = want.kind
        ties = self.ties(kind, lot, all_debts=not (want.required and kind.count > 1))
        if ties is None:
            return
        options = []
        for parcel in self._parcels(want, lot, ties):
            waste = lot.slicing.waste(parcel)
            for rect, misfit in _rooms_in(parcel, want, lot):
                if (awkward := self.awkwardness(kind, rect, lot, ties)) is not None:
                    hope = (
                        misfit
                        + awkward
                        + self.rng.random()
                        - FORESIGHT * min(waste, 3.0)
                        + _notch(rect, parcel, lot)
                    )
                    options.append((hope, misfit + awkward, rect, parcel, waste))
        options.sort()
        for _, discomfort, rect, parcel, waste in options[:SHORTLIST]:
            left = min(
                sum(self._left_over(piece, kind, lot) for piece in pieces)
                for pieces in remainders(parcel, rect)
            )
            yield discomfort + FORESIGHT * (left - waste) + self.rng.random() / 2, discomfort, rect

    def _parcels(self, want: Want, lot: Lot, ties: list[list[Space]]) -> list[Rect]:
        least, width = want.kind.area[0] / lot.floor.cell**2, lot.floor.cells_in(want.kind.width)
        parcels = lot.parcels
        near = (
            {p: None for space in ties[0] for rect in space.rects for p in parcels.touching(rect)}
            if ties
            else None
        )
        fitting = [
            p for p in (parcels if near is None else near) if p.w * p.h >= least and min(p.w, p.h) >= width
        ]
        if want.great:
            fitting = [p for p in lot.clearings() if p.w * p.h >= least and min(p.w, p.h) >= width]
        if len(fitting) > MOST_PARCELS:
            self.rng.shuffle(fitting)
            if want.kind.window == "needed" or want.kind.outside_door != "none":
                fitting.sort(key=lambda parcel: not lot.floor.street.beside(parcel))
        return fitting[:MOST_PARCELS]

    def awkwardness(self, kind: RoomKind, rect: Rect, lot: Lot, ties: list[list[Space]]) -> float | None:
        """How ill a place suits a kind of room, its size apart. None when it will not do at all."""
        lit = lot.light.beside(rect)
        if kind.window == "needed" and not lit:
            return None
        cost = 0.0
        host = None
        for tie in ties:
            touched = [space for space in tie if _touches(space, rect, lot)]
            if not touched:
                return None
            cost += (
                min(sum(other.kind.kind == kind.kind for other in space.partners) for space in touched) * 2
            )
            host = host or next((s for s in touched if s.kind.passable or kind.access == "closet"), None)
        if not kind.roofed and (
            lit or not all(above.is_vacant(rect) for above in self.lots if _over(above, rect))
        ):
            return None
        if kind.outside_door != "none" or kind.access == "outside":
            if not lot.floor.street.beside(rect):
                return None
            cost += 1.5 * (kind.access != "outside" and not lot.ways.beside(rect))
        elif not (lot.ways.beside(rect) or (host and not kind.passable)):
            if not lot.through.beside(rect):
                return None
            cost += 0.8 if kind.passable else 4.0 if kind.window == "needed" else 2.5
        if kind.side != "any":
            front, back = lot.floor.lit(rect, Side.SOUTH), lot.floor.lit(rect, Side.NORTH)
            cost += 3.0 * (not front) if kind.side == "front" else 2.0 * bool(front) + 0.5 * (not back)
        if kind.annex:
            cost += 6.0 * self._covered.within(rect) / rect.area
        return cost

    def _left_over(self, piece: Rect, kind: RoomKind, lot: Lot) -> float:
        """A parcel's waste, which is more if a dead end would shut it in."""
        shut_in = not (kind.passable or lot.ways.beside(piece) or lot.through.beside(piece))
        return lot.slicing.waste(piece) + 0.4 * shut_in * piece.area * lot.floor.cell**2


def _over(above: Lot, rect: Rect) -> bool:
    return above.level > 0 and any(cell in above.floor.cells for cell in rect.cells())


def _touches(space: Space, rect: Rect, lot: Lot) -> bool:
    if space.kind.access == "circulation":
        return space in lot.neighbours(rect)
    return space.contact(rect) > 0


def _notch(rect: Rect, parcel: Rect, lot: Lot) -> float:
    """A quick guess at the waste that a room leaves in its parcel."""
    roomy = lot.floor.roomy
    across, down = parcel.w - rect.w, parcel.h - rect.h
    cost = 0.8 * (across > 0 and down > 0)
    if 0 < across < roomy:
        cost += 0.35 * rect.h * (roomy - across) ** 1.5
    if 0 < down < roomy:
        cost += 0.35 * rect.w * (roomy - down) ** 1.5
    return cost


def _rooms_in(parcel: Rect, want: Want, lot: Lot) -> Iterator[tuple[Rect, float]]:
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
        for west in (x, x + width - w) if w < width else (x,):
            for north in (y, y + depth - h) if h < depth else (y,):
                yield Rect(west, north, w, h), misfit


def _no_place(kind: RoomKind) -> str:
    needs = [f"at least {kind.area[0]:g} m² of floor, {kind.width:g} m wide"]
    if not kind.roofed:
        needs.append("with rooms all round it")
    elif kind.window == "needed" or kind.outside_door != "none":
        needs.append("on an outer wall")
    if kind.adjoins:
        needs.append(f"beside the {' and the '.join(kind.adjoins)}")
    return (
        f"The {kind.name or kind.kind} does not fit. It needs {', '.join(needs)}, and the hall, the stairs and the "
        "other required rooms leave no such place. Use a larger outline, or make rooms smaller or optional."
    )
