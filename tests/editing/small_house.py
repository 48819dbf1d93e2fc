"""A small house that is sound, for the tests of doors and windows to change."""

from msgspec.structs import replace
from sketches import sketch

from housewright.editing.openings.walls import ends_of
from housewright.model.geometry import Side, Span
from housewright.model.storey import Opening

PLAN = """
AAAABBBBCC
AAAABBBBCC
AAAABBBBCC
AAAABBBBCC
HHHHHHHHHH
HHHHHHHHHH
"""
KINDS = {"A": "parlour", "B": "bedroom", "C": "store", "H": "hall"}
OPENINGS = (
    Opening("front", "door", Span(4, 6, 5, 6), hinge=Side.WEST, swing=Side.NORTH),
    Opening("to-a", "door", Span(1, 4, 2, 4), hinge=Side.WEST, swing=Side.NORTH),
    Opening("to-b", "door", Span(4, 4, 5, 4), lock="key-1", hinge=Side.WEST, swing=Side.NORTH),
    Opening("to-c", "door", Span(9, 4, 10, 4), hinge=Side.EAST, swing=Side.NORTH),
    Opening("light-a", "window", Span(1, 0, 2, 0)),
    Opening("light-b", "window", Span(6, 0, 7, 0)),
)


def house(*extra, plan=PLAN, lacking=(), **changed):
    """The house, with more openings, without some, or with some fields of one changed, as in `to_a={...}`."""
    own = (replace(way, **changed.get(way.id.replace("-", "_"), {})) for way in OPENINGS)
    return sketch(plan, kinds=KINDS, openings=[[*(way for way in own if way.id not in lacking), *extra]])


def openings(building):
    return {way.id: way for storey in building.storeys for way in storey.openings}


def joins(building, name):
    """The ids of the two rooms of an opening, in which the outside is the empty one."""
    storey = next(s for s in building.storeys if any(way.id == name for way in s.openings))
    return set(ends_of(storey, openings(building)[name].span))


def altered(before, after):
    """The ids of the openings that have come, gone or changed."""
    old, new = openings(before), openings(after)
    return {name for name in old.keys() | new.keys() if old.get(name) != new.get(name)}
