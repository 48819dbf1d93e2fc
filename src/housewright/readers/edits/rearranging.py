"""Reads the phrases that swap, split, merge or connect rooms."""

from housewright.errors import HousewrightError
from housewright.model import edits
from housewright.model.edits import OUTSIDE, Edit
from housewright.model.geometry import Rect, Side
from housewright.model.kinds import RoomKind
from housewright.model.stair import Stair
from housewright.model.storey import Opening
from housewright.readers.edits import amounts, narrowing
from housewright.readers.edits.adding import add
from housewright.readers.edits.named import Named
from housewright.readers.edits.names import need_name, room_or_outside
from housewright.readers.edits.places import adjoining, places
from housewright.readers.edits.purposes import need_purpose
from housewright.readers.edits.removing import parted_by
from housewright.readers.edits.resizing import EAST_WEST, NORTH_SOUTH
from housewright.readers.edits.scene import EXACT, Scene
from housewright.readers.edits.slots import Slots
from housewright.readers.edits.words import Unread, Words

MOST_PARTS = 12  # of a room that is split by one phrase


def _pair(slots: Slots) -> tuple[Named, Named, str]:
    """Reads two rooms, and the word that is between them."""
    words, scene = slots.words, slots.scene
    words.skip("between", "from")
    one = room_or_outside(words, scene)
    words.skip("through", "together")
    word = words.take("prepositions", "with", "to", "into", "for", "from") or words.skip("and", ",", "+", "/")
    if words.done and one.plural and len(both := one.best(scene)) == 2:  # "the two stores"
        return Named({both[0]: EXACT}), Named({both[1]: EXACT}), word
    if words.done:
        raise Unread("It names only one room, and needs two.")
    return one, room_or_outside(words, scene), word


def swap(slots: Slots) -> list[Edit]:
    one, other, _ = _pair(slots)
    slots.read().get("angle")  # "round"
    if not (one.fits.keys() - {OUTSIDE} or not one.fits) or OUTSIDE in other.fits:
        raise HousewrightError("Only two rooms can be swapped.")
    return [edits.Swap(one.rooms(slots.scene).one(slots.scene), other.rooms(slots.scene).one(slots.scene))]


def merge(slots: Slots, wall_only: bool = False) -> list[Edit]:
    words, scene, start = slots.words, slots.scene, slots.words.at
    if not words.skip("between", "from") and (wall := need_name(words, scene)).part == "wall":
        slots.read().get("down", "outward")
        return [edits.Merge(*parted_by(wall, scene), wall_only=True)]
    words.at = start
    one, other, word = _pair(slots)
    rooms = [one, other] if word != "into" else [other, one]
    while word != "into" and words.skip(",") + words.skip("and"):
        rooms.append(need_name(words, scene))
    if any(OUTSIDE in room.fits for room in rooms):
        raise HousewrightError("Only rooms can be merged. To open one to the air, add an arch.")
    first, second = adjoining(rooms[0].rooms(scene), rooms[1].rooms(scene), scene)
    name = first.one(scene)
    made: list[Edit] = [
        edits.Merge(name, room.rooms(scene).one(scene), wall_only) for room in (second, *rooms[2:])
    ]
    words.skip("together", "through")
    if words.skip("into", "as") or _skip_to_make(words):
        is_one_room = words.skip("one") + words.skip("big", "large") + words.skip("room")
        if not (is_one_room and words.done):
            made.append(edits.Repurpose(name, need_purpose(words, scene)))
    slots.read()
    return made


def _skip_to_make(words: Words) -> bool:
    return words.peek(1) in ("make", "form", "create") and bool(words.skip("to") and words.skip(words.peek()))


def connect(slots: Slots) -> list[Edit]:
    """Reads "connect A to B", which takes a door on one storey and a stair between two."""
    words, scene, start = slots.words, slots.scene, slots.words.at
    one, other, _ = _pair(slots)
    one, other = (other, one) if OUTSIDE in one.fits else (one, other)
    slots.fill("between", (one, other), start)
    if words.skip("with", "by", "using", "via", "through"):
        return add(slots)
    is_only = words.skip("only")
    where = places(slots.read(), "way")[0]
    if is_only:
        return _only_way_in(where, scene)
    if where.room and where.beside and scene.levels(where.room) != scene.levels(where.beside):
        return [edits.AddStair(where)]
    return [edits.AddOpening("door", where)]


def _only_way_in(where: edits.Where, scene: Scene) -> list[Edit]:
    """Gives a room a door to its neighbour, unless it has one, and removes its other doors."""
    own = {name: at.thing for name, at in scene.things.items() if where.room in scene.rooms(name)}
    ways = [name for name, thing in own.items() if isinstance(thing, Opening) and thing.passable]
    stairs = [name for name, thing in own.items() if isinstance(thing, Stair)]
    others = [name for name in (*ways, *stairs) if where.beside not in scene.rooms(name)]
    if stair := next((name for name in others if name in stairs), None):
        raise HousewrightError(f"{stair} leads to {where.room} too. Move it or remove it first.")
    door = [edits.AddOpening("door", where)] if len(others) == len(ways) + len(stairs) else []
    if not (door or others):
        raise HousewrightError(f"{where.room} has no other way in as it is.")
    return [*door, *map(edits.Remove, others)]


def disconnect(slots: Slots) -> list[Edit]:
    """Removes the doors and the arches between two rooms."""
    one, other, _ = _pair(slots)
    scene = slots.read().scene
    ways = {
        name: EXACT
        for name, at in scene.things.items()
        if isinstance(at.thing, Opening) and at.thing.passable
    }
    typed = f"a door between {one.typed} and {other.typed}"
    return [
        *map(edits.Remove, narrowing.between(Named(ways, typed, plural=True), one, other, scene).ids(scene))
    ]


def split(slots: Slots) -> list[Edit]:
    words, scene = slots.words, slots.scene
    new: RoomKind | None = None
    rest: RoomKind | None = None
    if words.peek() in ("a", "an") and {"off", "from", "out", "in"} & {*words.texts[words.at :]}:
        new = need_purpose(words, scene)
        if not words.take("prepositions", "from", "beside", "in"):
            raise words.unread()
        start = words.at
        words.skip("the")
        if (sides := amounts.sides(words, scene)) and words.take("edges") and words.skip("of"):
            slots.fill("sides", sides, start)
        else:
            words.at = start
    room = need_name(words, scene).rooms(scene).one(scene)
    start = words.at
    if not new and words.skip("into", "in") and not _skip_halves(slots, start):
        if kinds := _parts(slots):
            return _split_into(kinds, room, slots.read())
        count = amounts.whole(words)
        rest = need_purpose(words, scene)
        new = rest if count else need_purpose(words, scene) if words.skip("and") else None
        if new is None or (new.kind == scene.building.room(room).kind and not count):
            new, rest = rest, None
        elif rest.kind == scene.building.room(room).kind:
            rest = None
    elif words.texts[start : start + 3] == ("with", "a", "wall"):
        words.at += 3
        if len(run := slots.read().values.get("sides", ())) == 2:  # the way that the wall runs
            slots.values["sides"] = run[0].across
    elif not new and (words.skip("with") or _skip_to_make(words)):
        new = need_purpose(words, scene)
    slots.numbers_are_rooms = False
    slots.read().used |= {"halves", "edge", "middle"}
    sides = tuple(slots.get("sides") or _sides_of_cut(room, slots))
    cells = slots.get("depth", "width") or slots.length()
    return [edits.Split(room, new, slots.get("leaving") or rest, sides, cells)]


def _parts(slots: Slots) -> list[RoomKind | None]:
    """Reads "three guest rooms" or "a snug, a store and an office". For fewer than three, it reads nothing."""
    words, scene, start = slots.words, slots.scene, slots.words.at
    if (count := amounts.whole(words)) is not None and count != 2:
        if not 2 < count <= MOST_PARTS:
            raise HousewrightError(f"A room may be split into from 2 to {MOST_PARTS}.")
        words.skip("equal", "small", "smaller")
        return [None if words.skip("rooms", "parts") or words.done else need_purpose(words, scene)] * count
    kinds = list[RoomKind | None]()
    while (not kinds or words.skip(",") + words.skip("and")) and words.peek() in ("a", "an"):
        kinds.append(need_purpose(words, scene))
    words.at = words.at if len(kinds) > 2 else start
    return kinds if len(kinds) > 2 else []


def _split_into(kinds: list[RoomKind | None], room: str, slots: Slots) -> list[Edit]:
    """Cuts a share off the longer way of what is left of a room, until it is in so many parts."""
    _, _, width, depth = Rect.enclosing(slots.scene.building.room(room).rects)
    made = list[Edit]()
    for left in range(len(kinds), 2, -1):
        cells = max(1, round(max(width, depth) / left))
        made.append(
            edits.Split(room, kinds[left - 1], None, EAST_WEST if width >= depth else NORTH_SOUTH, cells)
        )
        width, depth = (width - cells, depth) if width >= depth else (width, depth - cells)
    return [*made, edits.Split(room, kinds[1], kinds[0])]


def _skip_halves(slots: Slots, start: int) -> bool:
    words, after = slots.words, slots.words.at
    words.at = start
    if words.take("qualities", "halves") and (words.done or not words.peek().endswith("s")):
        return True
    words.at = after
    return False


def _sides_of_cut(room: str, slots: Slots) -> tuple[Side, ...]:
    if slots.get("lengthwise"):
        _, _, width, depth = Rect.enclosing(slots.scene.building.room(room).rects)
        return NORTH_SOUTH if width >= depth else EAST_WEST
    return EAST_WEST if slots.get("vertically") else NORTH_SOUTH if slots.get("horizontally") else ()
