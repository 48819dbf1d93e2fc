"""Reads how much bigger or smaller a room or an opening is to be, and which of its sides may move."""

from collections.abc import Iterator
from typing import Any, cast

from housewright.errors import HousewrightError
from housewright.model import edits
from housewright.model.edits import Edit
from housewright.model.geometry import Rect, Side
from housewright.model.storey import Opening, Room
from housewright.readers.edits.amounts import UP_AND_DOWN
from housewright.readers.edits.named import Named
from housewright.readers.edits.places import adjoining
from housewright.readers.edits.slots import Slots

MUCH_CELLS = 3  # "much bigger"
GROWTH = {
    "bigger": 1,
    "wider": 1,
    "deeper": 1,
    "longer": 1,
    "smaller": -1,
    "narrower": -1,
    "shallower": -1,
    "shorter": -1,
}
EAST_WEST, NORTH_SOUTH = (Side.EAST, Side.WEST), (Side.NORTH, Side.SOUTH)


def resized(name: str, slots: Slots) -> Iterator[Edit]:
    scene = slots.scene
    growths = [word for word in GROWTH if word in slots]
    to = slots.get("size") or (slots.get("width"), slots.get("depth"))
    if not scene.is_room(name) and (
        fixed := 2 if slots.get("double") else 1 if slots.get("single") else None
    ):
        to = (fixed, None)
    if scale := slots.get("scale"):
        thing, box = scene.thing(name), Rect.enclosing([Rect(x, y, 1, 1) for x, y in scene.cells(name)])
        to = tuple(
            None if by == 1 else max(1, round(by * has)) for by, has in zip(scale, box[2:], strict=True)
        )
        if isinstance(thing, Opening):
            to = (max(1, round(thing.span.length * scale[0] * scale[1])), None)
    if not growths and not any(to):
        return
    slots.used |= {*growths, "edge", "outward", "inward"}
    sides = tuple(slots.get("sides") or (side for way, side in UP_AND_DOWN.items() if slots.get(way)))
    if any(to):
        if min(length for length in to if length) < 1:
            raise HousewrightError("A size must be of 1 cell or more.")
        yield edits.Resize(name, to=cast(Any, tuple(to)), sides=sides)
        return
    cells = slots.length() or (MUCH_CELLS if slots.get("much") else 1)
    if scene.is_room(name) and (other := slots.get("into", "toward", "to", "from")):
        other = adjoining(Named({name: 0}), other.rooms(scene), scene)[1].one(scene)
        yield edits.MoveWall(name, other, sides[0] if sides else None, cells * GROWTH[growths[0]])
        return
    for word in growths:
        yield edits.Resize(name, cells * GROWTH[word], sides=sides or _sides_for(word, name, slots))


def _sides_for(word: str, name: str, slots: Slots) -> tuple[Side, ...]:
    """The walls of a room that may move to make it wider, deeper or longer."""
    if word in ("bigger", "smaller") or not isinstance(room := slots.scene.thing(name), Room):
        return ()
    _, _, width, depth = Rect.enclosing(room.rects)
    if word in ("deeper", "shallower"):
        return NORTH_SOUTH
    # A corridor is widened across its length, whichever way it runs.
    is_lengthwise = word in ("longer", "shorter")
    if is_lengthwise or min(width, depth) * 2 <= max(width, depth):
        return EAST_WEST if (width >= depth) == is_lengthwise else NORTH_SOUTH
    return EAST_WEST
