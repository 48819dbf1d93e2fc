"""Questions that tests ask of a finished building."""

from collections import defaultdict

import housewright as hw
from housewright.model.geometry import Rect

CIRCULATION = {"hall", "corridor", "landing"}


def laid_out(brief="manor", **settings):
    """A building as its layout makes it, without the cellars and other features that its brief usually adds."""
    return hw.build(brief, **{"usually": {}} | settings)


def rooms(building, kind=None):
    return [room for storey in building.storeys for room in storey.rooms if kind in (None, room.kind)]


def sides(storey, opening):
    """The rooms on either side of an opening. None is the outside."""
    return [storey.room_at.get(cell) for cell in opening.span.flanks()[0]]


def openings(building, *kinds):
    """Each opening of some kinds, with the rooms on either side."""
    return [
        (opening, *sides(storey, opening))
        for storey in building.storeys
        for opening in storey.openings
        if opening.kind in kinds
    ]


def ways(building):
    """For each room, and for the outside, the rooms that one can step into from it."""
    pairs = [pair for _, *pair in openings(building, "door", "arch", "open")]
    for stair in building.stairs:
        lower, upper = map(building.storey, stair.levels)
        pairs.append([lower.room_at[stair.foot], upper.room_at.get(stair.head)])
    joined = defaultdict(set)
    for one, other in pairs:
        joined[one].add(other)
        joined[other].add(one)
    return joined


def reached(building, through=lambda room: True):
    """The rooms that can be entered from outside, passing only through some of them."""
    joined, found = ways(building), [None]
    for room in found:
        if room is None or through(room):
            found += joined[room].difference(found)
    return set(found[1:])


def aspect(room):
    _, _, width, depth = Rect.enclosing(room.rects)
    return max(width, depth) / min(width, depth)
