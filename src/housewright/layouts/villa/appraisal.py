"""The cost of a sound draft of a villa, by which the best of several is chosen."""

from housewright.layouts.villa.floor import CIRCULATION, Role
from housewright.layouts.villa.ways import VillaDraft, Ways
from housewright.model.geometry import Rect

LEAST_SECLUDED = 0.5  # the share of the top storey's rooms that could be bedrooms
MOST_DARK = 0.15  # the share of all rooms, closets apart, that have no outer wall
MOST_THROUGH_CLOSETS = 0.04  # closets that people must pass through, for each room
MOST_REMOTE = 0.12  # the share of all rooms that are reached through too many others
MOST_ROOMS_CROSSED = (2, 1)  # from a hall or a passage to a room: among rooms of state, and on the top storey
MOST_DOORS_TO_A_STAIR = 3  # from the hall
DOOR_TO_A_STAIR_COST = 0.1  # of each door more


def draft_cost(draft: VillaDraft, long_wings: bool) -> float:
    """Returns the cost of a draft: the sum of the shares by which it passes its limits, and 0 for a good one.

    A house with `long_wings` is also held to few rooms that are reached through a string of others.
    """
    storeys, _, envelope = draft
    ground, top = storeys[0], storeys[-1]
    rooms = [(ways, room) for ways in storeys for room, role in ways.floor.items() if role is Role.ROOM]
    closets = [(ways, room) for ways in storeys for room, role in ways.floor.items() if role is Role.CLOSET]
    ways_in = [
        sum(top.floor[other] is not Role.CLOSET for other in top.doors[room])
        for ways, room in rooms
        if ways is top
    ]
    dark = sum(not envelope.daylight(*ways.rects(room)) for ways, room in rooms)
    through_closets = sum(len(ways.doors[room]) > 1 for ways, room in closets)
    remote = long_wings and sum(
        _crossed(ways, room) > MOST_ROOMS_CROSSED[ways is top] for ways, room in rooms
    )
    stairs = (depth for room, depth in ground.depth.items() if ground.floor[room] is Role.STAIR)
    count = len(rooms) or 1
    excesses = (
        LEAST_SECLUDED - ways_in.count(1) / len(ways_in) if ways_in else 0,
        dark / count - MOST_DARK,
        through_closets / count - MOST_THROUGH_CLOSETS,
        remote / count - MOST_REMOTE,
        DOOR_TO_A_STAIR_COST * (min(stairs, default=0) - MOST_DOORS_TO_A_STAIR),
    )
    return sum(max(0.0, excess) for excess in excesses)


def _crossed(ways: Ways, room: Rect) -> int:
    """How many rooms lie between one and the hall or passage that it is reached from."""
    count = 0
    while ways.floor[room := ways.source[room]] not in CIRCULATION:
        count += 1
    return count
