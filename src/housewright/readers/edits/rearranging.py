"""Reads the phrases that remove things, that swap, split, merge or connect rooms, and that draw stages again."""

from collections.abc import Iterator
from typing import Any

from housewright.errors import HousewrightError, shown
from housewright.model import edits
from housewright.model.edits import OUTSIDE, Edit
from housewright.model.geometry import Rect, Side
from housewright.model.heist import Loot
from housewright.model.kinds import RoomKind
from housewright.model.stair import Stair
from housewright.model.storey import Opening
from housewright.readers.edits import amounts, labels, narrowing
from housewright.readers.edits.adding import add
from housewright.readers.edits.altering import EAST_WEST, NORTH_SOUTH
from housewright.readers.edits.moving import rooms_of_wall
from housewright.readers.edits.named import Named
from housewright.readers.edits.names import need_name, room_or_outside, subjects
from housewright.readers.edits.places import adjoining, places
from housewright.readers.edits.purposes import need_purpose
from housewright.readers.edits.scene import EXACT, Scene
from housewright.readers.edits.slots import Slots
from housewright.readers.edits.words import Unread, Words


def remove(slots: Slots, verb: str = "remove") -> list[Edit]:
    """Reads "remove", "empty" or "block". Only an opening or a stair is blocked, and a room that is emptied stays."""
    scene = slots.scene
    things = subjects(slots.words, scene)
    slots.read().get("outward", "down")  # "take it out"
    made = list(dict.fromkeys(edit for named in things for edit in _removals(named, verb, slots)))

    def place_in_list(edit: Edit) -> int:  # stairs and loot are called by their places, so the last go first
        is_listed = isinstance(edit, edits.Remove) and isinstance(scene.thing(edit.id), Stair | Loot)
        return -list(scene.things).index(edit.id) if is_listed and isinstance(edit, edits.Remove) else 0

    return sorted(made, key=place_in_list)


def _removals(named: Named, verb: str, slots: Slots) -> Iterator[Edit]:
    scene = slots.scene
    if named.part in ("name", "notes"):
        ids = named._replace(part="").ids(scene) if named.fits else [labels.id_for(named, scene)]
        yield from (edits.Rename(name, "") if named.part == "name" else edits.Note(name, "") for name in ids)
    elif named.part == "lock":
        yield from (edits.Lock(name, False) for name in named.ids(scene))
    elif named.part == "wall" and verb == "remove":
        yield edits.Merge(*_parted_by(named, scene), wall_only=True)
    elif verb == "empty" and (named.part == "building" or named.are_rooms(scene)):
        whole = named.part or (named.storeys and EXACT not in named.fits.values())
        rooms = list(named.fits or (room.id for room in scene.building.rooms)) if whole else named.ids(scene)
        if not (pieces := [piece.id for room in rooms for piece in scene.building.contents(room).furniture]):
            raise HousewrightError(f"There is no furniture in {shown(named.typed)}.")
        yield from map(edits.Remove, pieces)
    elif named.part:
        raise Unread(f"{shown(named.typed)} can't be removed.")
    elif named.storeys and verb == "remove":
        levels = named.storeys.levels or (named.storeys.level,)
        if len(levels) > 1 and not named.typed.lower().endswith("s"):
            some = " or ".join(f'"remove storey {level}"' for level in levels)
            raise HousewrightError(f"{shown(named.typed)} may mean more than one storey. Write {some}.")
        yield from map(edits.RemoveStorey, reversed(levels))
    else:
        for name in named.ids(scene):
            if verb != "remove" and not isinstance(scene.thing(name), Opening | Stair) == (verb == "block"):
                raise HousewrightError(
                    f'That can\'t be done to {name}. To take it away, write "remove {name}".'
                )
            heir = slots.get("into") if scene.is_room(name) else None
            yield edits.Remove(
                name, heir and adjoining(Named({name: EXACT}), heir.rooms(scene), scene)[1].one(scene)
            )


def _parted_by(wall: Named, scene: Scene) -> tuple[str, str]:
    room, other = rooms_of_wall(wall, scene)
    beyond = (
        [other] if other else [name for name, sides in scene.walls(room).items() if {*sides} & {*wall.sides}]
    )
    if other == OUTSIDE or beyond == [OUTSIDE]:
        raise HousewrightError("An outer wall can't be removed. It can be moved, or given an arch.")
    if len(beyond) != 1:
        raise Unread(
            f'Name both rooms, as in "the wall between {room} and {(*filter(None, beyond), "B")[0]}".'
        )
    return room, beyond[0]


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
        return [edits.Merge(*_parted_by(wall, scene), wall_only=True)]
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
    where = places(slots.read(), "way")[0]
    if where.room and where.beside and scene.levels(where.room) != scene.levels(where.beside):
        return [edits.AddStair(where)]
    return [edits.AddOpening("door", where)]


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
        if (count := amounts.whole(words)) not in (None, 2):
            raise HousewrightError("A room is split in two. For more, split it again.")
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


def redo(slots: Slots, *stages: str) -> list[Edit]:
    """Reads stages, storeys and rooms in any order. With no stage, a storey is replanned and a room refurnished."""
    words = slots.words
    named, within, difficulty = list(stages), list[int | str](), None
    while not words.done and not words.sees("cues", "seed"):
        start = words.at
        words.skip("all")
        words.skip("the", "a")
        if words.skip("and", ",", "'s", "everything", "at") or words.take(
            "prepositions", "in", "on", "of", "for", "as"
        ):
            continue
        if found := words.take("difficulties"):
            difficulty = found
        elif not words.peek(1).isdecimal() and (stage := words.take("stages")):
            named.append(stage)
        else:
            words.at = start
            within += _within(slots)
    slots.read()
    if not named:
        named = ["furniture" if within and all(isinstance(each, str) for each in within) else "rooms"]
    heist: Any = difficulty
    return [edits.Redraw(tuple(dict.fromkeys(named)), tuple(within), slots.get("seed"), heist)]


def _within(slots: Slots) -> list[int | str]:
    """Reads a storey or some rooms, up to the next stage."""
    words, start, limit = slots.words, slots.words.at, slots.words.end
    for end in range(start + 1, limit):
        words.at = end
        is_in_id = words.is_hyphened(end) or words.is_hyphened(end + 1)
        if (words.sees("stages") and words.peek() != "rooms" and not is_in_id) or words.sees("cues", "seed"):
            words.end = end
            break
    words.at = start
    named = need_name(words, slots.scene)
    words.end = limit
    if named.part == "building":
        return []
    if named.storeys:
        return [*(named.storeys.levels or (named.storeys.level,))]
    return [*named.rooms(slots.scene).ids(slots.scene)]
