"""Puts one piece into a furnished room on the user's word. What is not pinned makes way for it."""

from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from housewright.editing.operations.whereabouts import shortfall
from housewright.model.building import Building
from housewright.model.edits import Where
from housewright.model.geometry import Rect, Side
from housewright.model.storey import Furniture, Room
from housewright.stages.furnishing import chimneys_near
from housewright.stages.furnishing.arrangement import Flaw, arrangements
from housewright.stages.furnishing.figures import alone
from housewright.stages.furnishing.floor import RoomFloor
from housewright.stages.furnishing.moves import Moves, room_of, with_moves
from housewright.stages.furnishing.sets import taken_along
from housewright.stages.furnishing.setting_down import (
    OFF_THE_WALL_COST,
    Priced,
    Spot,
    awkwardness,
    beside_chief,
    cheapest,
    lifted_from,
    places,
    set_down,
)
from housewright.stages.furnishing.stock import AvailableFurniture, bulk_of
from housewright.stages.furnishing.walls import wall_scores

# The costs of a place, in the terms of `setting_down`.
SHORTFALL_COST = 100.0  # for each cell by which it misses what was asked for
UNSCORED_COST = 4.0  # against a wall, where the furnisher would not have put it
CROSSWISE_COST = 0.8  # for lying across a long room
NO_WALL_COST = 4 * OFF_THE_WALL_COST  # for a piece that belongs against a wall
MAKING_WAY_COST = 8.0  # for each other piece that moves
BULK_COST = 4.0  # and for each m³ of that piece
LOST_FACTOR = 3  # by which those two are multiplied for a piece that has no other place
SPOTS_WEIGHED = 12  # at most, where others must make way
DEFINING = ("bed", "four-poster", "altar", "bar")  # by their last words. A room never loses its only one

REASONS: dict[Flaw, str] = {
    "wall": "a wall would run through it",
    "stair": "a stair or a column is there",
    "door": "it would be in the way of a door, an arch or a stair",
    "window": "it is tall, and would stand before a window",
    "roof": "the roof or a thick or slanting wall leaves no room for it",
}


class PlacedPiece(NamedTuple):
    building: Building
    piece: Furniture
    lost: list[Furniture]  # what had to make way, and has no other place
    cost: float


def with_new(building: Building, piece: Furniture, level: int, stock: AvailableFurniture) -> Building:
    """The building with a piece on a storey, unless it is there already, and with the design of its kind."""
    if piece not in (storey := building.storey(level)).furniture:
        building = building.with_storeys(storey.with_furniture([*storey.furniture, piece]))
    if piece.is_pool or piece.kind in building.designs or piece.kind not in stock.designs:
        return building
    return replace(building, designs=building.designs | {piece.kind: stock.designs[piece.kind]})


class Placing:
    """A piece, and the room that it is to stand in. It may be in the building already, in any room."""

    def __init__(
        self,
        building: Building,
        piece: Furniture,
        room: Room,
        fixed: Collection[str | None] = (),
        shifts_any: bool = False,
    ) -> None:
        """Pools, fires and the `fixed` pieces do not make way. Nor do pinned ones, unless it `shifts_any`."""
        piece = replace(piece, pinned=True)
        self.building, self.piece, self.storey = building, piece, building.storey_of(room)
        self.room = arrangements(building, self.storey, [room.id], AvailableFurniture(building))[room.id]
        self._old = next(
            (p for storey in building.storeys for p in storey.furniture if p.id == piece.id), None
        )
        self.followers: list[Furniture] = []
        for storey in building.storeys:
            if self._old and self._old in storey.furniture and self._old.kind == piece.kind:
                home = room_of(self._old, storey)
                mates = [each for each in storey.furniture if room_of(each, storey) is home]
                self.followers = [
                    each for each in self.room.followers(self._old, mates) if each.id not in fixed
                ]
        self._pieces = [each for each in self.storey.furniture if room_of(each, self.storey) is room]
        self.others = [each for each in self._pieces if each.id != piece.id and each not in self.followers]
        self.firm = [p.id for p in self.others if p.pinned and p.id not in fixed]
        self._fixed = {p.id for p in self.others if p.is_pool or self.room.is_fire(p) or p.id in fixed}
        self._fixed.update(() if shifts_any else self.firm)
        self._movable = [p.id for p in self.others if p.id not in self._fixed]

    def as_furnished(self, where: Where, facing: Side | None, rng: Random) -> list[Priced]:
        """The places that the piece might have, priced by what was asked for and then by the furnisher's costs."""
        room, piece = self.room, self.piece
        miss = shortfall(self.building, where, room.room, room.inside)
        awkward = awkwardness(room, piece, self.others)
        is_amid = where.middle and not where.sides and not room.is_hung(piece)
        is_walled = room.suits_a_wall(piece) and not is_amid
        scores = self._wall_scores(rng) if is_walled else {}
        best, main = max(scores.values(), default=0), max(room.room.rects, key=lambda rect: rect.area)
        amid = shortfall(self.building, Where(middle=True), room.room, set(main.cells()))
        # A stool blocks nobody, but would look as if it did. A trap belongs in the way.
        is_loose = not (piece.blocks or room.is_rug(piece) or self.building.is_tall(piece))
        priced = []
        for rect, side in places(room, piece, [facing] if facing else Side):
            if is_loose and not room.clearance.doorways.isdisjoint(room.cells_of(rect)):
                continue
            cost = SHORTFALL_COST * miss(rect) * (where.relation != "away") + awkward(rect)
            if not is_walled:
                cost += amid(rect) + CROSSWISE_COST * ((rect.w - rect.h) * (main.w - main.h) < 0)
            elif room.backs_on_a_wall(piece, rect, side):
                cost += best - scores.get((rect, side), min(scores.values(), default=0) - UNSCORED_COST)
            elif room.is_hung(piece):
                continue
            else:
                cost += NO_WALL_COST
            if len(where.sides) == 1 and not where.beside:
                cost += OFF_THE_WALL_COST * (is_walled and side is not where.sides[0].opposite)
            priced.append((cost, rect, side))
        return priced

    def spots(self, priced: Iterable[Priced], making_way: bool = True) -> Iterator[Spot]:
        movable = self._movable if making_way else ()
        return cheapest(self.room, self.piece, priced, self.others, movable, self.followers, MAKING_WAY_COST)

    def placed(self, priced: Iterable[Priced]) -> Iterator[PlacedPiece]:
        """Yields the building with the piece in each of the best places, counting what becomes of the other pieces."""
        weighed: list[PlacedPiece] = []
        for spot in islice(self.spots(priced), SPOTS_WEIGHED):
            bound = spot.cost + MAKING_WAY_COST * len(spot.displaced)  # no later place costs less
            weighed += filter(self._keeps_what_matters, [self._at(spot)])
            weighed.sort(key=lambda placed: placed.cost)
            while weighed and weighed[0].cost <= bound:
                yield weighed.pop(0)
        yield from weighed

    def without_loss(self, priced: Iterable[Priced], making_way: bool) -> Iterator[PlacedPiece]:
        """Yields the best places for which nothing is taken out. Unless `making_way`, they are free as they are."""
        ways = self.placed(priced) if making_way else map(self._at, self.spots(priced, making_way=False))
        return (placed for placed in islice(ways, SPOTS_WEIGHED) if not placed.lost)

    def _keeps_what_matters(self, placed: PlacedPiece) -> bool:
        """Whether all that is taken out is not pinned, holds no loot or key, and does not define the room."""
        room, heist = self.room, self.building.heist
        stashed = [each.at for each in heist.loot] + [key.at for key in heist.keys] if heist else []
        left = {p.kind.split("-")[-1] for p in (placed.piece, *self.others) if p not in placed.lost}
        for piece in placed.lost:
            sort = piece.kind.split("-")[-1]
            defines = room.is_essential(piece) or room.is_fire(piece) or piece.kind.endswith(DEFINING)
            holds = piece.blocks and any(
                on == self.storey.level and piece.rect.has((x, y)) for on, x, y in stashed
            )
            if piece.pinned or holds or (defines and sort not in left):
                return False
        return True

    def why_not(self, piece: Furniture) -> str:
        """The reason why the piece can't stand in some place, as the end of a sentence."""
        room = self.room
        if flaw := next(room.flaws(piece), None):
            return REASONS[flaw]
        if room.is_hung(piece) and not room.has_wall_behind(piece.rect, piece.facing):
            return "it has no wall to hang on"
        staying = [other for other in self.others if other.id not in self._movable]
        if clashes := room.clashes(piece, staying):
            return f"{clashes[0].id} is there, and is {'pinned' if clashes[0].pinned else 'built in'}"
        if unusable := room.unusable([piece, *staying]):
            return f"there would be no free floor from which to use {'it' if piece in unusable else unusable[0].id}"
        return f"it would bar the way through {room.room.id}"

    def _wall_scores(self, rng: Random) -> dict[tuple[Rect, Side], float]:
        room, stock = self.room, self.room.stock
        chimneys = chimneys_near(self.building, self.storey, room.room)
        floor = RoomFloor(room.room, room.clearance, self.building.cell, chimneys, None)
        for other in self.others:
            floor.keep(stock.member(other))
        figures, stance = alone(stock.member(self.piece), floor.stride), stock.stance(self.piece.kind)
        return wall_scores(floor, figures, stance, rng) or wall_scores(floor, figures, "solid", rng)

    def _at(self, spot: Spot) -> PlacedPiece:
        """Sets the piece down, then its followers, and then what it has displaced."""
        room, piece = self.room, spot.piece
        standing = [piece, *(other for other in self.others if other not in spot.displaced)]
        going, left = {piece.id: piece}, list(spot.displaced)
        for follower in self.followers:
            wish = lifted_from(room, follower)._replace(wish=taken_along(follower, self.piece, piece))
            if moved := beside_chief(room, wish, standing):
                standing.append(moved)
                going[moved.id] = moved
            elif follower in self._pieces:
                left.append(follower)
        lifted, fixed = {p.id: lifted_from(room, p) for p in left}, {*going, *self._fixed}
        moves: Moves = set_down(room, [*standing, *left], lifted, fixed)
        unplaced = [p for p in self._pieces if moves.get(p.id, p) is None]
        if unplaced and not any(map(self.building.is_tall, unplaced)):  # a low piece can do without a wall
            crowded = set_down(room, [*standing, *left], lifted, fixed, keep_all=True)
            moves = moves if None in crowded.values() else crowded
        building = with_moves(with_moves(self.building, moves), going, self.storey.level)
        building = with_new(building, piece, self.storey.level, room.stock)
        gone = [other for other in self._pieces if moves.get(other.id, other) != other]
        lost = [other for other in gone if moves[other.id] is None]
        counted = gone + lost * (LOST_FACTOR - 1)
        cost = sum(MAKING_WAY_COST + BULK_COST * bulk_of(building.design(other)) for other in counted)
        return PlacedPiece(building, piece, lost, spot.cost + cost)
