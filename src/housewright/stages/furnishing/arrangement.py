"""Judges the pieces of one room as they stand, wherever that is, and says which of them are in the way."""

from collections.abc import Collection, Iterator, Sequence, Set
from functools import cache, cached_property
from typing import Literal, NamedTuple

from housewright.model.building import Building
from housewright.model.geometry import Cell, Rect, Side, regions
from housewright.model.storey import Furniture, Room, Storey
from housewright.stages.furnishing.clearances import Clearance, clearances
from housewright.stages.furnishing.moves import rooms_under
from housewright.stages.furnishing.sets import seats_at, set_with
from housewright.stages.furnishing.stock import IN_THE_OPEN, AvailableFurniture, bulk_of

NOOK_CELLS = 2  # so little floor behind an open leaf is no loss
RUG_M = 0.1  # other pieces may stand on one that is lower
SERVED_FROM_BEHIND = ("bar", "counter")  # these keep free floor at their backs, for whoever serves there
SET_IN = (
    "mantel-painting",
    "wall-safe",
)  # these share the cells of the tall piece that they are on or behind
OVER_DOORS = ("sign",)  # these hang higher than a door's head

Flaw = Literal["wall", "stair", "door", "window", "roof", "overlap", "unusable"]


class Troubles(NamedTuple):
    """What is amiss with the furniture of a room."""

    flaws: Set[tuple[str, Flaw]] = frozenset()  # each with the id of its piece
    splits: int = 0  # how many more parts the free floor has than the bare one


class Arrangement:
    """One room, as a place for furniture. A pool counts as a piece like any other."""

    def __init__(
        self, building: Building, room: Room, clearance: Clearance, stock: AvailableFurniture
    ) -> None:
        self.building, self.room, self.clearance, self.stock = building, room, clearance, stock
        self.cells = set(room.cells())
        self.inside = self.cells - clearance.skirts
        self.floor = self.cells - clearance.barred
        self.cells_of = cache(lambda rect: frozenset(Rect.cells(rect)))

    def rank(self, piece: Furniture) -> tuple[bool, bool, bool, float]:
        """How strong a claim a piece has to its place. A privy's seat comes before its washstand, though smaller."""
        return piece.pinned, self.is_essential(piece), *self._size(piece)

    def is_essential(self, piece: Furniture) -> bool:
        return piece.kind in self._essentials and not self.is_rug(piece)

    def _size(self, piece: Furniture) -> tuple[bool, float]:
        return piece.blocks, bulk_of(self.building.design(piece))

    @cached_property
    def _essentials(self) -> set[str]:
        return self.stock.essentials(self.stock.list_for(self.room))

    def is_rug(self, piece: Furniture) -> bool:
        return not piece.blocks and self.building.design(piece).height < RUG_M

    def is_hung(self, piece: Furniture) -> bool:
        """Whether a piece hangs on a wall."""
        return self._is_aloft(piece) and not self.building.design(piece).centred

    def _is_aloft(self, piece: Furniture) -> bool:
        """Whether a piece hangs on a wall or from the ceiling."""
        return not piece.blocks and self.building.is_tall(piece)

    def is_set_in(self, piece: Furniture) -> bool:
        return piece.kind in SET_IN

    def is_fire(self, piece: Furniture) -> bool:
        return piece.kind == "inglenook" or self.stock.stance(piece.kind) == "chimney"

    @cached_property
    def trapdoors(self) -> set[Cell]:
        """The cells of the trapdoors in its floor."""
        level = self.building.storey_of(self.room).level
        hatches = (stair for stair in self.building.stairs if stair.hatch and stair.levels[1] == level)
        return {cell for stair in hatches for cell in stair.cells()} & self.cells

    def suits_a_wall(self, piece: Furniture) -> bool:
        return self.is_hung(piece) or self.stock.stance(piece.kind) not in IN_THE_OPEN

    def has_wall_behind(self, rect: Rect, facing: Side) -> bool:
        return self.inside.isdisjoint(rect.beyond(facing.opposite).cells())

    def backs_on_a_wall(self, piece: Furniture, rect: Rect, facing: Side) -> bool:
        """Whether a piece would have a wall behind it. A bar has its aisle between them."""
        if piece.kind not in SERVED_FROM_BEHIND:
            return self.has_wall_behind(rect, facing)
        aisle = rect.beyond(facing.opposite)
        return self.inside.issuperset(aisle.cells()) and self.has_wall_behind(aisle, facing)

    def is_on(self, other: Furniture, piece: Furniture) -> bool:
        """Whether another piece stands on one, as a candlestick does on a table."""
        is_small = not (other.blocks or self.is_rug(other) or self._is_aloft(other))
        is_mounted = other.kind == "mantel-painting"
        return (is_small or is_mounted) and piece.blocks and piece.rect.holds(other.rect)

    def followers(self, piece: Furniture, pieces: Sequence[Furniture]) -> list[Furniture]:
        """What goes where a piece goes: the rest of a group of which it is the chief, its seats, and what is on it."""
        others = set_with(piece, pieces, self.stock)
        if any(self._size(other) >= self._size(piece) for other in others):
            others = []
        others = [other for other in others if not other.pinned]
        on_it = (other for other in pieces if self.is_on(other, piece))
        return list(dict.fromkeys([*others, *seats_at(piece, pieces), *on_it]))

    def flaws(self, piece: Furniture) -> Iterator[Flaw]:
        """Yields what is wrong with a piece's place, whatever else is in the room."""
        cells, clearance, tall = self.cells_of(piece.rect), self.clearance, self.building.is_tall(piece)
        if not cells <= self.cells:
            yield "wall"
        barred = cells & clearance.barred
        if barred and not (piece.pinned and self.is_rug(piece) and barred <= self.trapdoors):
            yield "stair"
        doorways = () if piece.kind in OVER_DOORS else cells & clearance.doorways
        if any(piece.blocks or (tall and (at, piece.facing) not in clearance.arcades) for at in doorways):
            yield "door"
        if tall and not cells.isdisjoint(clearance.glazed):
            yield "window"
        cramped = (clearance.awkward, clearance.skirts, clearance.low if tall else ())
        if not all(map(cells.isdisjoint, cramped)):
            yield "roof"

    def clashes(self, piece: Furniture, others: Sequence[Furniture]) -> list[Furniture]:
        """The others that can't share their cells with a piece, and do."""
        met = (other for other in others if other.rect.overlap(piece.rect) and other.id != piece.id)
        return [other for other in met if not self._may_share(piece, other)]

    def _may_share(self, piece: Furniture, other: Furniture) -> bool:
        """Whether one of two pieces is a rug under the other, hangs clear above it, or is set in it."""
        return not (piece.is_pool or other.is_pool) and any(
            (self.is_rug(one) and not self.is_rug(two))
            or (self._is_aloft(one) and not self.building.is_tall(two))
            or (self.is_set_in(one) and one.kind != two.kind)
            for one, two in ((piece, other), (other, piece))
        )

    def troubles(self, pieces: Sequence[Furniture]) -> Troubles:
        flaws: set[tuple[str, Flaw]] = {(p.id, flaw) for p in pieces for flaw in self.flaws(p)}
        flaws.update((piece.id, "overlap") for piece in pieces if self.clashes(piece, pieces))
        flaws.update((piece.id, "unusable") for piece in self.unusable(pieces))
        return Troubles(flaws, self.splits(pieces))

    def in_the_way(
        self, pieces: Sequence[Furniture], fixed: Collection[str], excused: Troubles
    ) -> list[Furniture]:
        """The pieces to lift, none of them `fixed`, so that the rest have no troubles but those that are excused."""

        def claim(piece: Furniture) -> tuple[object, ...]:
            return piece.id in fixed, *self.rank(piece)

        def is_new(piece: Furniture, flaw: Flaw) -> bool:
            return (piece.id, flaw) not in excused.flaws

        staying: list[Furniture] = []
        for piece in sorted(pieces, key=claim, reverse=True):
            overlaps = (
                is_new(p, "overlap") for other in self.clashes(piece, staying) for p in (piece, other)
            )
            if piece.id in fixed or not (any(is_new(piece, f) for f in self.flaws(piece)) or any(overlaps)):
                staying.append(piece)
        for piece in [piece for piece in self.unusable(staying) if is_new(piece, "unusable")]:
            if piece in self.unusable(staying):
                free = self.free(staying)
                access = self.floor.intersection(next(filter(free.isdisjoint, self._accesses(piece))))
                before = [p for p in staying if p.blocks and not access.isdisjoint(self.cells_of(p.rect))]
                if (weakest := min([piece, *before], key=claim)).id not in fixed:
                    staying.remove(weakest)
        while self.splits(staying) > excused.splits and (barrier := self._barrier(staying, fixed)):
            staying.remove(barrier)
        ids = {piece.id for piece in staying}
        return [piece for piece in pieces if piece.id not in ids]

    def free(self, pieces: Sequence[Furniture]) -> set[Cell]:
        return self.floor.difference(*(self.cells_of(piece.rect) for piece in pieces if piece.blocks))

    def unusable(self, pieces: Sequence[Furniture]) -> list[Furniture]:
        """The pieces that have no free floor where one would use them, or get at them."""
        free = self.free(pieces)
        needy = (piece for piece in pieces if piece.blocks or piece.hides or piece.kind in self.stock.used)
        return [piece for piece in needy if any(map(free.isdisjoint, self._accesses(piece)))]

    def splits(self, pieces: Sequence[Furniture]) -> int:
        return len(self._parts(self.free(pieces))) - self._bare_parts

    def pinches(self, piece: Furniture, others: Sequence[Furniture]) -> bool:
        """Whether a piece would leave no way past but under itself, along the eaves, or against a thick wall."""
        narrow = (self.clearance.stooping | self.clearance.skirts) - self.clearance.doorways
        if not (self.stock.member(piece).traits.juts or (piece.blocks and narrow)):
            return False
        roomy = self.free(others) - narrow
        return len(self._parts(roomy - self.cells_of(piece.rect))) > len(self._parts(roomy))

    def _accesses(self, piece: Furniture) -> Iterator[list[Cell]]:
        """Yields each set of cells of which a piece needs one free. A counter at a wall is served from the front."""
        rect, facing = piece.rect, piece.facing
        yield rect.beyond(facing).cells() if piece.kind in self.stock.used else rect.rim()
        if piece.kind == "bar" or (
            piece.kind in SERVED_FROM_BEHIND and not self.has_wall_behind(rect, facing)
        ):
            yield rect.beyond(facing.opposite).cells()

    @cached_property
    def _bare_parts(self) -> int:
        return len(self._parts(self.floor))

    @cached_property
    def _steps(self) -> dict[Cell, list[Cell]]:
        """The cells that one can step to from each, with every door open."""
        steps = {(x, y): [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)] for x, y in self.cells}
        for cell, side in self.clearance.screens:
            for here, there in ((cell, side.of(cell)), (side.of(cell), cell)):
                steps[here] = [other for other in steps.get(here, ()) if other != there]
        return steps

    def _parts(self, free: set[Cell]) -> list[set[Cell]]:
        """The parts of some floor. A nook behind a leaf is not among them."""
        behind = {side.of(cell) for cell, side in self.clearance.screens if cell in free}
        return [
            part
            for part in regions(sorted(free), self._steps.__getitem__)
            if len(part) > NOOK_CELLS or part & self.clearance.doorways or part.isdisjoint(behind)
        ]

    def _barrier(self, pieces: Sequence[Furniture], fixed: Collection[str]) -> Furniture | None:
        """The least piece that stands between two parts of the free floor, or else beside the smallest part."""
        parts = sorted(self._parts(self.free(pieces)), key=len)

        def parts_met(piece: Furniture) -> list[int]:
            return [index for index, part in enumerate(parts) if not part.isdisjoint(piece.rect.rim())]

        met = {piece: parts_met(piece) for piece in pieces if piece.blocks and piece.id not in fixed}
        beside = [piece for piece, indexes in met.items() if len(indexes) > 1 or indexes == [0]]
        return min(beside, key=lambda p: (p.pinned, len(met[p]) < 2, self.rank(p)), default=None)


def arrangements(
    building: Building, storey: Storey, ids: Collection[str], stock: AvailableFurniture
) -> dict[str, Arrangement]:
    """The arrangement of each room of a storey that has one of some ids, by its id."""
    cleared = clearances(building, storey.with_furniture(()), ids)
    for pool in (piece for piece in storey.furniture if piece.is_pool):
        for room in rooms_under(pool, storey)[
            1:
        ]:  # it is a piece of the first, and only a hole in the others
            if room.id in cleared:
                cleared[room.id].barred.update(pool.rect.cells())
    return {r.id: Arrangement(building, r, cleared[r.id], stock) for r in storey.rooms if r.id in cleared}
