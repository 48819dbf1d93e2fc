"""Reads the phrases that move, turn or mirror a thing, a wall or the whole building."""

from collections.abc import Iterator
from typing import Any, cast

from housewright.errors import HousewrightError, shown
from housewright.model import edits
from housewright.model.edits import ANYWHERE, Edit
from housewright.model.geometry import Side
from housewright.model.storey import Opening
from housewright.readers.edits.amounts import UP_AND_DOWN, Storeys
from housewright.readers.edits.named import Named
from housewright.readers.edits.names import read_name, readings, unknown_name
from housewright.readers.edits.places import adjoining, facing, places
from housewright.readers.edits.scene import Scene
from housewright.readers.edits.slots import Slots
from housewright.readers.edits.words import Unread, Words

CLOCKWISE = list(Side)
QUARTER_DEGREES = 90


def move(slots: Slots) -> list[Edit]:
    """Reads a thing and where it goes. In "put the bed in room 4", the last phrase is not part of the thing's name."""
    words, scene = slots.words, slots.scene
    if not (found := list(readings(words, scene))):
        raise unknown_name(words, scene)
    if len(found) > 1 and found[-1][1] == words.end and not found[-1][0].part and "middle" not in slots:
        found.pop()
    named, words.at = found[-1]
    rise = _storeys_up(words)
    slots.read()
    if named.part == "wall":
        return [_wall(named, slots)]
    if named.part:
        raise Unread(f"{shown(named.typed)} can't be moved.")
    for slot in ("in", "of"):
        if slot in slots and slots.values[slot].typed.lower() == "the room":
            del slots.values[slot]
    is_by_a_room = "beside" in slots and slots.values["beside"].are_rooms(scene)  # so "the privy" is the room
    ids = named.preferring(lambda name: is_by_a_room or not scene.is_room(name)).ids(scene)
    if scene.is_room(ids[0]):
        raise HousewrightError(
            f'A room is not moved whole. Swap it with another ("swap {ids[0]} and B"), move its walls, or remove it '
            "and add one."
        )
    return [edit for name in ids for edit in _moves(name, rise, slots)]


def _storeys_up(words: Words) -> int:
    """Reads "up a floor" or "down one storey"."""
    start, way = words.at, words.skip("up", "down")
    if way and words.skip("a", "one", "1") and words.take("storeys"):
        return 1 if way == "up" else -1
    words.at = start
    return 0


def _moves(name: str, rise: int, slots: Slots) -> Iterator[Edit]:
    scene = slots.scene
    is_way = isinstance(scene.thing(name), Opening)
    if rise:
        slots.fill("level", Storeys((scene.levels(name)[0] + rise,)))
    ways = [way for way in UP_AND_DOWN if way in slots]
    if ways and not is_way and "lengths" not in slots and len(scene.building.storeys) > 1:
        if not any(slot in slots for slot in ("level", "to level", "to", "in")):
            way, side = ways[0], UP_AND_DOWN[ways[0]]
            raise HousewrightError(
                f'"{way}" may be on the map or a storey. Write "1 {side}" or "{way} a floor".'
            )
        slots.get(ways.pop())
    is_a_place = "edge" in slots or "of" in slots or "middle" in slots or "in" in slots
    toward = _directions(slots) if ways or not is_a_place else []
    if not toward and "lengths" in slots and "toward" in slots:
        slots.values["facing"] = slots.get("toward")
        toward = [cast(Side, facing(slots, name))]
    if toward:
        lengths = slots.get("lengths") or (1,)
        if len(lengths) not in (1, len(toward)):
            raise Unread('Give each length its side, as in "2 north and 1 east".')
        for side, cells in zip(toward, lengths * len(toward), strict=False):
            yield edits.Move(name, toward=side if cells > 0 else side.opposite, cells=abs(cells))
    elif "lengths" in slots:
        raise Unread("It does not say which way: north, east, south or west.")
    else:
        home = tuple(room for room in scene.rooms(name) if room)
        where, *others = places(slots, "way" if is_way else "thing", home)
        if others:
            raise HousewrightError("A thing can go to only one place.")
        if where != ANYWHERE or "facing" not in slots:
            yield edits.Move(name, where)
    if "facing" in slots and "toward" not in slots:
        yield edits.Turn(name, facing(slots, name))


def _directions(slots: Slots) -> list[Side]:
    """The sides that a phrase gives, in its order, with up for north and down for south."""
    ways = [side for way, side in UP_AND_DOWN.items() if slots.get(way)]
    order = list(slots.values)
    is_first = (
        ways
        and "sides" in slots
        and order.index("sides") > min(order.index(w) for w in UP_AND_DOWN if w in slots)
    )
    sides = list(slots.get("sides") or ())
    return ways + sides if is_first else sides + ways


def rooms_of_wall(wall: Named, scene: Scene) -> tuple[str, str | None]:
    """The ids of the room that a wall belongs to, and of the one beyond it if that is named."""
    if not wall.fits:
        raise Unread('Name the wall as "the wall between A and B", or as "the north wall of A".')
    room = wall._replace(part="", sides=(), other=None, cell=None).rooms(scene)
    if not wall.other:
        return room.one(scene), None
    room, other = adjoining(room, wall.other.rooms(scene), scene)
    return room.one(scene), other.one(scene)


def _wall(wall: Named, slots: Slots) -> Edit:
    scene = slots.scene
    room, other = rooms_of_wall(wall, scene)
    if len(wall.sides) > 1:
        raise Unread("Move one wall at a time.")
    side, cells = wall.sides[0] if wall.sides else None, slots.length() or 1
    at = wall.cell or slots.get("cell")
    if target := slots.get("into", "toward", "in", "to", "from"):
        beyond = (
            [name for name, sides in scene.walls(room).items() if side in sides] if other is None else [other]
        )
        name = target.preferring({room, *beyond}.__contains__).one(scene)
        if name not in (room, *beyond) and (side or other is not None):
            raise HousewrightError(f"That wall is not one of {name}'s.")
        is_outward = (name != room) != ("from" in slots)
        other = name if other is None and name != room else other
    elif slots.get("outward", "inward", "outside"):
        is_outward = "inward" not in slots
    elif len(toward := _directions(slots)) == 1:
        lying = [side] if side else scene.walls(room).get(other, []) if other is not None else toward
        if not lying:
            raise HousewrightError(f"{room} and {other or 'the outside'} share no wall.")
        if not (across := [each for each in lying if each in (toward[0], toward[0].opposite)]):
            raise HousewrightError(f"That wall can move only {lying[0]} or {lying[0].opposite}.")
        chosen = toward[0] if toward[0] in across else across[0]
        is_outward, side = chosen is toward[0], chosen if side or other is None or len(lying) > 1 else None
    else:
        raise Unread('It does not say which way the wall goes: "1 east", "2 into the kitchen", "1 outward".')
    return edits.MoveWall(room, other, side, cells if is_outward else -cells, at)


def skip_front(words: Words) -> bool:
    """Reads "the front" of the building, where it is to face some way."""
    start = words.at
    words.skip("the", "its")
    if words.skip("front", "facade", "entrance"):
        if words.skip("of"):
            words.skip("the")
            words.take("parts", "building")
        if words.sees("cues", "facing") or words.sees("sides") or words.peek() == "to":
            return True
    words.at = start
    return False


def turn(slots: Slots, flip: bool = False) -> list[Edit]:
    """Reads "turn" or "flip", of the thing that is named, or else of the building."""
    words, scene, start = slots.words, slots.scene, slots.words.at
    is_whole = skip_front(words) or words.peek().lstrip("-").isdecimal() or words.skip("everything")
    if words.sees("pronouns") and scene.last_named is None:
        is_whole = words.take("pronouns")
    named = None if is_whole else read_name(words, scene)
    if named is None and not is_whole:
        words.at = start
        if words.sees("determiners") and not words.sees("angles"):
            raise unknown_name(words, scene)
    if flip and not (named and not named.part):
        return [_mirrored(slots)]
    slots.read()
    if named is None or named.part == "building":
        return reoriented(slots)
    if named.part:
        raise Unread(f"{shown(named.typed)} can't be turned.")
    ids = named.preferring(lambda name: not scene.is_room(name)).ids(scene)
    return [turned(name, slots, flip) for name in ids]


def turned(name: str, slots: Slots, flip: bool = False) -> Edit:
    scene = slots.scene
    if (outer := scene.side_of(name)) and slots.get("outward", "inward"):
        return edits.Turn(name, outer if "outward" in slots else outer.opposite)
    for slot in ("toward", "to"):
        if slot in slots:
            slots.values["facing"] = slots.get(slot)
    side, quarters = facing(slots, name) or _side_to_face(slots), _quarters(slots)
    is_door = isinstance(scene.thing(name), Opening)
    return edits.Turn(name, side, quarters if quarters is not None else 2 if flip and not is_door else 1)


def _side_to_face(slots: Slots) -> Side | None:
    if len(slots.values.get("sides", ())) != 1 or slots.typed["sides"].lower().endswith(("left", "right")):
        return None
    return cast(Side, slots.get("sides")[0])


def _quarters(slots: Slots) -> int | None:
    """The quarter turns clockwise that a phrase asks for, or None if it says nothing of them."""
    hand = slots.typed.get("sides", "").lower().rpartition(" ")[2]
    hand = hand if hand in ("left", "right") and slots.get("sides") else ""
    is_anticlockwise = slots.get("anticlockwise") or hand == "left"
    degrees = slots.get("angle") if "angle" in slots else slots.length()
    if degrees is None and not (slots.get("clockwise") or is_anticlockwise or hand):
        return None
    slots.get("clockwise")
    if degrees is not None and degrees % QUARTER_DEGREES:
        raise HousewrightError("Things lie square to the grid, and turn by 90, 180 or 270 degrees.")
    quarters = 1 if degrees is None else int(degrees // QUARTER_DEGREES)
    return (-quarters if is_anticlockwise else quarters) % len(CLOCKWISE)


def reoriented(slots: Slots) -> list[Edit]:
    if side := facing(slots, None) or _side_to_face(slots):
        return [
            edits.Reorient(
                quarters=(CLOCKWISE.index(side) - CLOCKWISE.index(slots.scene.front)) % len(CLOCKWISE)
            )
        ]
    quarters = _quarters(slots)
    return [edits.Reorient(quarters=1 if quarters is None else quarters)]


def _mirrored(slots: Slots) -> Edit:
    words = slots.words
    words.skip("over")
    limit = words.end
    then = next((at for at in range(words.at, limit) if words.texts[at] in ("turn", "rotate")), limit)
    words.end = then
    slots.read()
    sides = _directions(slots)
    if len({side.step[0] == 0 for side in sides}) > 1:
        raise Unread('Mirror it "east-west" or "north-south".')
    is_upright = slots.get("vertically") or (sides and sides[0].step[0] == 0)
    slots.get("horizontally")
    quarters: int | None = 0
    if then < limit:  # "and turn it 90 degrees"
        words.at, words.end = then + 1, limit
        words.skip("it")
        rest = Slots(words, slots.scene).read()
        quarters = _quarters(rest)
        rest.refuse_unused()
    return edits.Reorient(
        cast(Any, "front-back" if is_upright else "left-right"), 1 if quarters is None else quarters
    )
