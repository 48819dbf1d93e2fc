"""Makes a `Where` of the slots of a phrase. What a preposition means depends on what is being placed."""

from itertools import product
from typing import Literal, get_args

from housewright.errors import HousewrightError, shown
from housewright.model.edits import OUTSIDE, Relation, Where
from housewright.model.geometry import Rect, Side
from housewright.model.stair import Stair
from housewright.model.storey import Furniture, Opening
from housewright.readers.edits.named import OUTDOORS, Named, on_storeys
from housewright.readers.edits.scene import Scene
from housewright.readers.edits.slots import Slots

Placed = Literal["room", "way", "thing"]  # a way is an opening or a stair
# The slots that may give the room that it is in, and those that may give what it is beside or leads to.
INSIDE: dict[Placed, tuple[str, ...]] = {
    "room": ("in", "into", "from"),
    "way": ("in", "from", "of", "on", "at", "for", "thing", "to", "into"),
    "thing": ("in", "into", "to", "of", "on", "at", "for", "thing"),
}
BESIDE: dict[Placed, tuple[str, ...]] = {
    "room": ("of", "beside", "by", "to", "on", "at", "for", "behind", "before"),
    "way": ("to", "into", "toward", "beside", "by", "behind", "over", "of", "on", "at"),
    "thing": (
        "flanking",
        "beside",
        "by",
        "under",
        "over",
        "behind",
        "before",
        "toward",
        "in",
        "into",
        "to",
        "of",
        "on",
        "at",
    ),
}


def places(slots: Slots, placed: Placed, home: tuple[str, ...] = ()) -> list[Where]:
    """A place for each room that is named. Names are sought first in `home`, the rooms of a thing that is moved."""
    scene = slots.scene
    for slot in ("in", "into", "to") if placed == "room" else ():
        if slot in slots and slots.values[slot].storeys:  # a room "in the cellar" is on that storey
            slots.fill("level", slots.values.pop(slot).storeys)
    inside, beside = _names_in(slots, placed)
    storeys = slots.get("level", "to level")
    if storeys and inside and not inside.settled:
        inside = on_storeys(inside, storeys, scene)
    if inside and beside:
        inside, beside = adjoining(inside, beside, scene)
    elif beside and home and not beside.settled:
        beside = beside.preferring(lambda name: {*scene.rooms(name)} & {*home})
    if beside and placed == "thing" and _are_windows_of_a_room(beside, scene):
        beside = beside._replace(wanted=beside.wanted or (None if beside.plural else 1))
    if inside and inside.wanted and placed == "way":  # "a bedroom" should have an outer wall
        inside = inside.preferring(lambda name: OUTSIDE in scene.walls(name))
    rooms: list[str | None] = [*inside.ids(scene)] if inside else [None]
    others: list[str | None] = [*beside.ids(scene)] if beside else [None]
    if beside and not inside and len(beside.owners) == 1:
        rooms = [beside.owners[0]]
    if "over" in slots and not inside and others[0] and isinstance(scene.thing(others[0]), Stair):
        rooms = [scene.rooms(others[0])[-1] or None]  # a rug over a trapdoor is in the upper room
    sides, edge = tuple(dict.fromkeys(slots.get("sides") or ())), slots.get("edge")
    if placed == "room" and beside and "behind" in slots.used and not sides:
        sides = (scene.front.opposite,)
    if placed == "room" and beside and "before" in slots.used and not sides:
        sides = (scene.front,)
    if placed == "room" and others[0] and scene.side_of(others[0]):  # a porch at a door
        sides = ()
    level, cell, middle = storeys.level if storeys else None, slots.get("cell"), bool(slots.get("middle"))
    if placed == "thing" and len(sides) == 1 and " end" in slots.typed.get("edge", "").lower():
        middle = True  # a throne at the end of a hall is on its axis
    is_by_a_thing = placed != "room" and others[0] and not scene.is_room(others[0])
    relation = next(
        (each for each in get_args(Relation) if (is_by_a_thing or each == "away") and slots.get(each)), None
    )
    return [
        Where(
            room,
            other,
            level,
            cell,
            sides or _free_corner(room or (*home, None)[0], edge, scene),
            middle,
            relation,
            any_corner=placed == "thing" and edge == "corner" and not sides,
        )
        for room, other in product(rooms, others)
    ]


def _are_windows_of_a_room(named: Named, scene: Scene) -> bool:
    """Whether any will do, as in "under the window"."""
    kinds = {getattr(scene.thing(name), "kind", "") for name in named.fits if name}
    return (
        kinds == {"window"} and len({room for name in named.fits for room in scene.rooms(name) if room}) == 1
    )


def _names_in(slots: Slots, placed: Placed) -> tuple[Named | None, Named | None]:
    """The room that something is to be in, and what it is to be beside."""
    if "between" in slots and placed != "thing":
        one, other = slots.get("between")
        return one.rooms(slots.scene), other
    inner = ("of",) if placed == "room" and slots.values.get("edge") in ("inner", "corner") else ()
    rooms = (slot for slot in (*INSIDE[placed], *inner) if slot in slots)
    # "Along the bar" is by the piece, though a taproom is a bar too.
    rooms = (slot for slot in rooms if slot not in ("on", "at") or placed != "thing" or _is_room(slots, slot))
    slot = next((slot for slot in rooms if _may_be_room(slots.values[slot], slots.scene)), "")
    inside = slots.get(slot).rooms(slots.scene) if slot else None
    beside = slots.get(*(each for each in BESIDE[placed] if each != slot))
    if placed == "room" and slots.get("outside"):
        beside = beside or slots.get("thing")  # "outside the kitchen"
    if not beside and (slots.get("outside") or (placed == "thing" and "outdoors" in slots)):
        beside = OUTDOORS
    return inside, beside


def _is_room(slots: Slots, slot: str) -> bool:
    return not slots.values[slot].fits or bool(slots.values[slot].are_rooms(slots.scene))


def _may_be_room(named: Named, scene: Scene) -> bool:
    return not named.fits or any(map(scene.is_room, named.fits))


def adjoining(one: Named, other: Named, scene: Scene) -> tuple[Named, Named]:
    """Two names, each narrowed to what touches or is in the other, if anything is."""
    if (
        one.place
        or other.place
        or one.sides
        or not (one.fits and other.fits)
        or (one.settled and other.settled)
    ):
        return one, other
    touching = {name: {name, *scene.walls(name)} for name in one.fits if scene.is_room(name)}

    def meets(room: str, name: str) -> bool:
        if not name or scene.is_room(name):
            return name != room and name in touching.get(room, ())
        return room in scene.rooms(name)

    one = one.preferring(lambda room: any(meets(room, name) for name in other.fits))
    rooms = one.best(scene)
    other = other.preferring(lambda name: any(meets(room, name) for room in rooms))
    return one, other._replace(owners=other.owners or tuple(rooms))


def _free_corner(room: str | None, edge: str | None, scene: Scene) -> tuple[Side, ...]:
    """The sides of the emptiest corner of a room, if the phrase asks for a corner and does not say which."""
    if edge != "corner":
        return ()
    if not room:
        raise HousewrightError('Say which corner, as in "the north-west corner".')
    box, level = Rect.enclosing(scene.building.room(room).rects), scene.levels(room)[0]
    things = (
        name
        for name, at in scene.things.items()
        if at.level == level and isinstance(at.thing, Furniture | Opening)
    )
    taken = {cell for name in things for cell in scene.cells(name)}
    free = {*scene.cells(room)} - taken - scene.building.flight_cells(level)
    corners = list(product((Side.NORTH, Side.SOUTH), (Side.WEST, Side.EAST)))
    return next((each for each in corners if box.strip(each[0]).strip(each[1])[:2] in free), corners[0])


def facing(slots: Slots, name: str | None) -> Side | None:
    """The side that a thing is to face: the one named, or that on which another thing lies."""
    target, scene = slots.get("facing"), slots.scene
    if not isinstance(target, Named):
        return target  # type: ignore[no-any-return]
    if name is None:
        raise HousewrightError(f'Give a side in place of {shown(target.typed)}, as in "facing north".')
    other = target.preferring(lambda each: {*scene.rooms(each)} & {*scene.rooms(name)}).one(scene)
    if side := scene.side_of(name, other):
        return side.opposite
    (x, y), (to_x, to_y) = scene.centre(name), scene.centre(other)
    return max(Side, key=lambda side: side.step[0] * (to_x - x) + side.step[1] * (to_y - y))
