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
SHORTFALL_CELLS = 1.0  # a place that misses by more is said to be only as near as can be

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


class Placing:
    """A piece, and the room that it is to stand in. It may be in the building already, in any room."""

    def __init__(
        self, building: Building, piece: Furniture, room: Room, fixed: Collection[str | None] = ()
    ) -> None:
        """The pieces of the `fixed` ids do not make way, as pinned ones do not."""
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
        self._movable = [p.id for p in self.others if not (p.pinned or p.is_pool or p.id in fixed)]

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
        priced = []
        for rect, side in places(room, piece, [facing] if facing else Side):
            cost = SHORTFALL_COST * miss(rect) + awkward(rect)
            if not is_walled:
                cost += amid(rect) + CROSSWISE_COST * ((rect.w - rect.h) * (main.w - main.h) < 0)
            elif room.has_wall_behind(rect, side):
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
            weighed.append(self._at(spot))
            weighed.sort(key=lambda placed: placed.cost)
            while weighed and weighed[0].cost <= bound:
                yield weighed.pop(0)
        yield from weighed

    def falls_short(self, where: Where, rect: Rect) -> bool:
        miss = shortfall(self.building, where, self.room.room, self.room.inside)
        return miss(rect) > SHORTFALL_CELLS or (miss(rect) >= SHORTFALL_CELLS and not where.middle)

    def why_not(self, piece: Furniture) -> str:
        """The reason why the piece can't stand in some place, as the end of a sentence."""
        room = self.room
        if flaw := next(room.flaws(piece), None):
            return REASONS[flaw]
        if room.is_hung(piece) and not room.has_wall_behind(piece.rect, piece.facing):
            return "it has no wall to hang on"
        staying = [other for other in self.others if other.id not in self._movable]
        if clashes := room.clashes(piece, staying):
            return f"{clashes[0].id} is there, and is {'built in' if clashes[0].is_pool else 'pinned'}"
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
        room, piece = self.room, replace(spot.piece, pinned=True)
        standing = [piece, *(other for other in self.others if other not in spot.displaced)]
        going, left = {piece.id: piece}, list(spot.displaced)
        for follower in self.followers:
            wish = lifted_from(room, follower)._replace(wish=taken_along(follower, self.piece, piece))
            if moved := beside_chief(room, wish, standing):
                standing.append(moved)
                going[moved.id] = moved
            elif follower in self._pieces:
                left.append(follower)
        moves: Moves = set_down(room, [*standing, *left], {p.id: lifted_from(room, p) for p in left}, going)
        building = with_moves(self.building, moves)
        if self._old is None:
            storey = building.storey(self.storey.level)
            building = building.with_storeys(storey.with_furniture([*storey.furniture, piece]))
        building = with_moves(building, going, self.storey.level)
        if not piece.is_pool and (piece.kind not in building.designs) and piece.kind in room.stock.designs:
            building = replace(
                building, designs=building.designs | {piece.kind: room.stock.designs[piece.kind]}
            )
        gone = [other for other in self._pieces if moves.get(other.id, other) != other]
        lost = [other for other in gone if moves[other.id] is None]
        counted = gone + lost * (LOST_FACTOR - 1)
        cost = sum(MAKING_WAY_COST + BULK_COST * bulk_of(building.design(other)) for other in counted)
        return PlacedPiece(building, piece, lost, spot.cost + cost)
