"""Tells the rooms that are as Housewright furnished them from those that someone has changed.

A file does not say who placed a piece. So the rooms are furnished again from the same seed, and any that differs is
taken to be the user's work. That holds for a room furnished by another release too, which is the safe mistake.
"""

from collections import defaultdict
from collections.abc import Collection
from random import Random

from msgspec.structs import replace

from housewright.model.building import Building
from housewright.model.limits import HOME_CELL_M
from housewright.model.storey import Furniture
from housewright.model.things import new_ids
from housewright.stages.furnishing import emptied, furnish, room_id_of

__all__ = ["emptied", "rearranged_afresh", "refurnished", "untouched_rooms"]

DRAWS = 4  # of a room that is to come out otherwise than it was
# The variety of the first of them. With the usual 1, a small room has much the same best arrangement every time.
VARIETY = 5.0


def untouched_rooms(building: Building, rng: Random) -> frozenset[str]:
    """The ids of the rooms that hold just what a random stream furnishes them with."""
    if building.cell < HOME_CELL_M[0] or not building.designs:
        return frozenset()
    actual, usual = _contents(building), _contents(furnish(building, rng))
    return frozenset(room for room, pieces in actual.items() if pieces == usual[room])


def refurnished(
    building: Building, standing: Building, rooms: Collection[str], rng: Random, variety: float = 1.0
) -> Building:
    """The building with some rooms furnished afresh, round their pinned pieces.

    A piece that comes to stand where it stood has its old id, and any other has one that is new.
    """
    old = {(s.level, replace(piece, id="")): piece.id for s in standing.storeys for piece in s.furniture}
    building, ids = emptied(building, rooms), new_ids(standing, building)
    staying = {piece.id for storey in building.storeys for piece in storey.furniture}
    building, storeys = furnish(building, rng, rooms=rooms, variety=variety), []

    def named(piece: Furniture, level: int) -> Furniture:
        id = old.get((level, replace(piece, id="")))
        return replace(piece, id=id if id and id not in staying else ids.next(piece.kind))

    for storey in building.storeys:
        pieces = [piece if piece.id in staying else named(piece, storey.level) for piece in storey.furniture]
        storeys.append(storey.with_furniture(pieces))
    return replace(building, storeys=tuple(storeys))


def rearranged_afresh(
    building: Building, standing: Building, rooms: Collection[str], rng: Random
) -> Building:
    """The building with some rooms furnished otherwise than they are in `standing`, if a few draws find a way."""
    old = _contents(standing)
    for draw in range(1, DRAWS + 1):
        building = refurnished(building, standing, rooms, rng, VARIETY * draw)
        new = _contents(building)
        if not (rooms := [room for room in rooms if new[room] == old[room]]):
            break
    return building


def _contents(building: Building) -> defaultdict[str, set[Furniture]]:
    """The pieces in each room, by its id, and without the numbers of their own ids."""
    contents: defaultdict[str, set[Furniture]] = defaultdict(set)
    for storey in building.storeys:
        for piece in storey.furniture:
            if room := room_id_of(piece, storey):
                contents[room].add(replace(piece, id=piece.id.rstrip("0123456789")))
    return contents
