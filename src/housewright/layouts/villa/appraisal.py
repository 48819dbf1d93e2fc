"""Tells a draft that is sound but awkward, which is worth giving up while there are others to try."""

from housewright.layouts.villa.floor import Role
from housewright.layouts.villa.ways import Draft

LEAST_SECLUDED = 0.5  # the share of the top storey's rooms that could be bedrooms
MOST_DARK = 0.15  # the share of all rooms, closets apart, that have no outer wall
MOST_THROUGH_CLOSETS = 0.04  # closets that people must pass through, for each room
MOST_DOORS_TO_A_STAIR = 3  # from the hall


def is_awkward(draft: Draft) -> bool:
    storeys, _, shell = draft
    ground, top = storeys[0], storeys[-1]
    rooms = [(ways, room) for ways in storeys for room, role in ways.floor.items() if role is Role.ROOM]
    closets = [(ways, room) for ways in storeys for room, role in ways.floor.items() if role is Role.CLOSET]
    ways_in = [
        sum(top.floor[other] is not Role.CLOSET for other in top.doors[room])
        for ways, room in rooms
        if ways is top
    ]
    stairs = (depth for room, depth in ground.depth.items() if ground.floor[room] is Role.STAIR)
    return (
        ways_in.count(1) < LEAST_SECLUDED * len(ways_in)
        or sum(not shell.daylight(room) for _, room in rooms) > MOST_DARK * len(rooms)
        or sum(len(ways.doors[room]) > 1 for ways, room in closets) > MOST_THROUGH_CLOSETS * len(rooms)
        or min(stairs, default=0) > MOST_DOORS_TO_A_STAIR
    )
