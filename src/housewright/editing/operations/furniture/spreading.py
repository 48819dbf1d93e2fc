"""Adds several pieces of a kind at once: all that fit in a room, a row of them, or a pair either side of something."""

import math
from collections.abc import Iterator
from itertools import islice
from random import Random

from msgspec.structs import replace

from housewright.editing.operations.furniture.conditions import Conditions, Fit
from housewright.editing.operations.furniture.kinds import new_id
from housewright.editing.operations.furniture.placing import Placing, with_new
from housewright.editing.operations.furniture.siting import no_place, rooms_for
from housewright.editing.trials import Trial
from housewright.errors import HousewrightError
from housewright.model.building import Building
from housewright.model.edits import AddPiece
from housewright.model.geometry import Side
from housewright.model.storey import Furniture
from housewright.stages.furnishing.setting_down import TURNED_COST, Priced, cheapest

MOST_PIECES = 60  # that one change adds
SPACING_M = 0.9  # between the pieces of a row, unless they are of a kind that stands side by side
MOST_PAIRS = 8  # of places that are tried in one room


def spread(building: Building, pieces: list[Furniture], edit: AddPiece, rng: Random) -> Iterator[Trial]:
    """Yields the ways to add the pieces, in the first of their sizes that has any place."""
    where = edit.where
    rooms = rooms_for(building, pieces[0], where, None)
    for room in rooms:
        for piece in pieces:
            placing = Placing(building, piece, room, [where.beside])
            conditions = Conditions(placing.room, piece, where)
            priced = placing.as_furnished(where, edit.facing, rng)
            if edit.spread == "pair":
                ways = _pairs(placing, conditions, priced)
            else:
                ways = _as_many_as_fit(placing, conditions, priced, edit.spread == "line")
            for changed, ids in ways:
                listed = " and ".join(ids) if len(ids) < 3 else f"{len(ids)} pieces, {ids[0]} to {ids[-1]},"
                only = ", as there is free floor for no more" * (len(ids) == 1)
                yield Trial(changed, f"Added {listed} to {room.id}{only}")
    if edit.spread == "pair":
        either_side = f" either side of {where.beside}" if where.beside else " that mirror each other"
        raise HousewrightError(f"There are no two places{either_side} for the {edit.kind} to stand.")
    raise HousewrightError(no_place(pieces[-1], rooms, where, "free place"))


def _as_many_as_fit(
    placing: Placing, conditions: Conditions, priced: list[Priced], in_line: bool
) -> Iterator[tuple[Building, list[str]]]:
    """Yields the building with a piece in each free place, if there is any. Nothing makes way for them."""
    room, piece, host = placing.room, placing.piece, conditions.host
    is_along_host = in_line and isinstance(host, Furniture)
    if isinstance(host, Furniture) and in_line:
        sides = [host.facing] if host.kind in room.stock.used else list(Side)
        rows = {side.opposite: host.rect.beyond(side) for side in sides}  # by the way to face the host
        priced = [
            (cost, at, facing)
            for cost, at, facing in priced
            if facing in rows and rows[facing].holds(at.strip(facing))
        ]
    else:
        priced = [place for place in priced if conditions.fit(*place[1:]) is Fit.EXACT]
    is_packed = is_along_host or room.stock.stance(piece.kind) == "lining"
    is_packed = is_packed or (not in_line and piece.blocks and room.suits_a_wall(piece))
    gap = 0 if is_packed else math.ceil(SPACING_M / room.building.cell)
    kept_clear = room.clearance.approaches if piece.blocks else set()
    # In order along each wall, so that the gaps are even, and the walls before the open floor.
    queue = [
        (float(not is_backed), rect, facing)
        for _, rect, facing in sorted(priced, key=lambda place: (place[1], place[0]))
        if kept_clear.isdisjoint(room.cells_of(rect))
        for is_backed in [room.backs_on_a_wall(piece, rect, facing) and room.suits_a_wall(piece)]
        if is_along_host or not in_line or room.backs_on_a_wall(piece, rect, facing)
    ]
    queue.sort(key=lambda place: place[0])
    building, standing, ids = placing.building, list(placing.others), list[str]()
    while len(ids) < MOST_PIECES:
        new = replace(piece, id=new_id(building, piece.kind), pinned=True)
        ranked = ((float(rank), rect, facing) for rank, (_, rect, facing) in enumerate(queue))
        if (spot := next(cheapest(room, new, ranked, standing), None)) is None:
            break
        taken = spot.piece.rect.grown(gap)
        queue = [place for place in queue[int(spot.cost) :] if not taken.overlap(place[1])]
        building = with_new(building, spot.piece, placing.storey.level, room.stock)
        standing.append(spot.piece)
        ids.append(new.id)
    if ids:
        yield building, ids


def _pairs(
    placing: Placing, conditions: Conditions, priced: list[Priced]
) -> Iterator[tuple[Building, list[str]]]:
    """Yields the building with two pieces that mirror each other: first in free places, and then moving others."""
    room, where = placing.room, conditions.where
    pairs = list(islice(_mirrored(placing, conditions, priced), MOST_PAIRS))
    for making_way in (False, True):
        for one, other in pairs:
            for first in islice(placing.without_loss([one], making_way), 1):
                twin = replace(placing.piece, id=new_id(first.building, placing.piece.kind))
                second = Placing(first.building, twin, room.room, [where.beside])
                for both in islice(second.without_loss([other], making_way), 1):
                    yield both.building, [first.piece.id, twin.id]


def _mirrored(
    placing: Placing, conditions: Conditions, priced: list[Priced]
) -> Iterator[tuple[Priced, Priced]]:
    """Yields each place with its image across the middle of the neighbour, or else of the room, the best first."""
    room, piece, host, front = placing.room, placing.piece, conditions.host_rect, conditions.host_facing
    box = host or conditions.bounds
    ahead = front or next(iter(conditions.where.sides), Side.SOUTH if box.h >= box.w else Side.EAST)
    axis = 0 if ahead.step[1] else 1  # along which the two lie apart
    beside = [host.beyond(side, max(conditions.bounds[2:])) for side in ahead.across] if host else []
    known = {(rect, facing) for _, rect, facing in priced}
    is_walled = room.suits_a_wall(piece) and front and room.has_wall_behind(box, front)
    for cost, rect, facing in sorted(
        priced, key=lambda place: place[0] + TURNED_COST * bool(is_walled and place[2] is not front)
    ):
        shift = 2 * (box[axis] - rect[axis]) + box[axis + 2] - rect[axis + 2]
        image = rect.moved(shift, 0) if axis == 0 else rect.moved(0, shift)
        faces = facing.opposite if facing.step[axis] else facing
        if shift <= 0 or image.overlap(rect) or (image, faces) not in known:
            continue
        is_flanking = not host or (not rect.overlap(host) and any(map(rect.overlap, beside)))
        twins = replace(piece, rect=rect, facing=facing), replace(piece, rect=image, facing=faces)
        if is_flanking and all(
            conditions.fit(each.rect, each.facing) is not Fit.NONE and not any(room.flaws(each))
            for each in twins
        ):
            yield (cost, rect, facing), (cost, image, faces)
