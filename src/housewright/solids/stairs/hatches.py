"""Which way a ladder faces, and on which side a trapdoor is hinged. Drawings and models share both."""

from housewright.model.building import Building
from housewright.model.geometry import Rect, Side
from housewright.model.stair import Stair


def ladder_side(stair: Stair) -> Side:
    """The side of its cell against which a ladder stands: that which one faces from its foot."""
    return Side.between(stair.foot, stair.path[1])


def way_off(stair: Stair) -> Side:
    """The way that one faces on stepping off a stair at its head."""
    return Side.between(stair.path[-2], stair.head)


def hatch_rect(stair: Stair) -> Rect:
    """The cells that a stair's trapdoor covers."""
    return Rect.enclosing(stair.rects)


def hinge_side(building: Building, stair: Stair) -> Side:
    """The side on which a trapdoor hangs. It is never the side by which one steps off.

    It is a long side, so that the open leaf is low, and of those the one with the most wall for it to rest against.
    """
    rect, storey = hatch_rect(stair), building.storey(stair.levels[1])
    room, off = storey.room_at.get(stair.path[-2]), way_off(stair)

    def merit(side: Side) -> tuple[int, int, bool]:
        beyond = rect.beyond(side).cells()
        walled = sum(storey.room_at.get(cell) is not room for cell in beyond)
        return len(beyond), walled, side is off.opposite

    return max((side for side in Side if side is not off), key=merit)
