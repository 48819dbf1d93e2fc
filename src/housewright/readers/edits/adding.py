"""Reads the phrases that add something: a room, a storey, an opening, a stair, a piece, loot, a key or a guard."""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple, cast, get_args

from msgspec.structs import replace

from housewright import data
from housewright.errors import HousewrightError, nearest, shown
from housewright.model import edits
from housewright.model.edits import OUTSIDE, Edit, Where
from housewright.model.kinds import RoomKind
from housewright.model.openings import OpeningKind
from housewright.model.room_names import known_kinds, loose_match
from housewright.model.stair import StairForm
from housewright.model.storey import Opening
from housewright.readers.edits import amounts, narrowing
from housewright.readers.edits.nouns import piece_called, singulars, sort_of
from housewright.readers.edits.places import facing, places
from housewright.readers.edits.purposes import need_purpose, noun_end, read_purpose
from housewright.readers.edits.scene import Scene
from housewright.readers.edits.slots import Slots
from housewright.readers.edits.words import Unread, Words, spellings

MOST_ADDED = 30  # things, by one phrase
SOME = 2  # how many a plural with no number adds
OPENINGS = (*get_args(OpeningKind), "gate")
STAIRS = (*get_args(StairForm), "stair", "hatch")
ADJECTIVES = (
    "secret",
    "locked",
    "unlocked",
    "double",
    "single",
    "wider",
    "narrower",
    "outside",
    "middle",
    "visible",
)


class New(NamedTuple):
    """What a phrase adds. A word such as "privy" may be both a piece and a room."""

    sort: str = ""  # a term of the table `sorts`, or "storey", "cellar", "attic", "wall" or "heist"
    piece: str = ""
    purpose: RoomKind | None = None
    plural: bool = False


def add(slots: Slots, or_loot: bool = False) -> list[Edit]:
    """Reads what is added and where. With `or_loot`, a name that is not known is that of some loot."""
    words = slots.words
    words.take("determiners")
    start, count = words.at, amounts.whole(words)
    if count is not None and (
        words.sees("measures") or words.sees("extents")
    ):  # a size, as in "a 3x4 stable"
        words.at, count = start, None
    words.skip("of")
    words.skip("more", "new", "extra")
    new = read_new(slots, several=bool(count and count > 1), or_loot=or_loot or "worth" in words.texts)
    if new is None:
        raise _unknown(words, slots.scene)
    slots.may_disguise = new.sort in OPENINGS
    if new.sort in ("storey", "cellar", "attic"):
        _read_rooms_of_storey(slots)
    made = list(_additions(new, slots.read()))
    count = (SOME if new.plural and len(made) == 1 else 1) if count is None else count
    if not 0 < count * len(made) <= MOST_ADDED:
        raise HousewrightError(f"One phrase may add from 1 to {MOST_ADDED} things.")
    if isinstance(first := made[0], edits.AddStorey) and new.purpose and first.rooms == (new.purpose,):
        return [replace(first, rooms=first.rooms * count)]
    return made * count


def read_new(slots: Slots, several: bool = False, or_loot: bool = False) -> New | None:
    """Reads the noun of a new thing. Its adjectives go in their slots."""
    words, scene = slots.words, slots.scene
    while not words.done:
        start, end = words.at, noun_end(words)
        if words.words[start].quoted:
            text = words.words[start].text
            if words.texts[-2:] == ("as", "furniture") or (
                text in scene.building.designs and not loose_match(text)
            ):
                return New(piece=cast(str, words.quotation()))
            if or_loot:
                return (slots.fill("name", words.quotation(), start) and New("loot")) or None
            return New(purpose=read_purpose(words, scene))
        for stop in range(min(words.end, end + 2), end - 1, -1):  # "flight of stairs", "way in"
            if new := _known(words, stop, scene, several):
                return new
        if not _adjective(slots):
            break
    if words.done:
        return None
    text = words.typed(start, end)
    if not or_loot and (purpose := read_purpose(words, scene)):
        return New(purpose=purpose)
    last = words.texts[end - 1]
    if last in ("key", "guard") or or_loot or any(each in _valuables() for each, _ in singulars(last)):
        words.at = end
        slots.fill("name", text, start)
        return New(last if last in ("key", "guard") else "loot")
    return None


def _known(words: Words, end: int, scene: Scene, several: bool) -> New | None:
    """Reads some words if they are just the name of a sort, a piece or a room."""
    start, text = words.at, " ".join(words.texts[words.at : end])
    if not words.texts[end - 1].isalnum():
        return None
    sort, plural = sort_of(text)
    storey = sort_of(text, "levels")[0] or sort_of(text, "storeys")[0]
    if storey and text not in ("upstairs", "downstairs"):
        sort = {"cellar": "cellar", "lowest": "cellar", "attic": "attic"}.get(storey, "storey")
    elif text in ("wall", "partition", "heist", "upstairs", "lock"):
        sort = {"partition": "wall", "upstairs": "storey"}.get(text, text)
    piece, pieces = piece_called(text, scene, several)
    is_room = (loose_match(text) and sort in ("", "room", "cellar", "attic")) or any(
        text == (each.name or each.kind).lower() for each in scene.building.brief.rooms
    )
    if not (sort or piece or is_room):
        return None
    limit, words.end = words.end, end
    purpose = read_purpose(words, scene) if is_room else None
    words.at, words.end = end, limit
    if not (sort or piece or purpose):
        words.at = start
        return None
    rooms = bool(purpose and (found := loose_match(text)) and found.plural)
    return New("" if sort == "room" else sort, piece, purpose, plural or pieces or rooms)


def _adjective(slots: Slots) -> bool:
    words, start = slots.words, slots.words.at
    if size := amounts.lengths(words, slots.scene.building):
        extent = words.take("extents") or "width"
        return slots.fill("size", size, start) if len(size) == 2 else slots.fill(extent, size[0], start)
    if storeys := amounts.storeys(words, slots.scene.building):
        return slots.fill("level", storeys, start)
    if sides := amounts.sides(words, slots.scene):
        if words.texts[start] in ("front", "back", "rear"):
            slots.fill("outside", True, start)
            slots.get("outside")
            return slots.fill("facade", sides[0], start)
        return slots.fill("sides", sides, start)
    if difficulty := words.peek(1) == "heist" and words.take("difficulties"):
        return slots.fill("difficulty", difficulty, start)
    noun = words.texts[noun_end(words) - 1]
    if sort_of(noun)[0] in (*OPENINGS, *STAIRS):  # a secret library and a small kitchen are kinds of room
        if words.skip("side"):
            return slots.fill("outside", True, start)
        if quality := words.take("qualities", *ADJECTIVES, "bigger", "smaller"):
            return slots.fill({"bigger": "wider", "smaller": "narrower"}.get(quality, quality), True, start)
    return False


@cache
def _valuables() -> frozenset[str]:
    table = data.read("loot.toml", dict[str, Any])
    hoards = (table["secret"], *table["hoards"])
    names = (name for hoard in hoards for key in ("loot", "prizes") for name in hoard.get(key, ()))
    return frozenset((*(name.split()[-1] for name in names), *(words[0] for words in spellings("valuables"))))


def _unknown(words: Words, scene: Scene) -> Unread:
    if words.done:
        return Unread("It does not say what to add.")
    text = words.typed(words.at, noun_end(words))
    known = {*known_kinds(), *scene.piece_kinds.values(), *(" ".join(each) for each in spellings("sorts"))}
    hint = nearest(text[:40], known, 0.75) or nearest(text.split()[-1][:40], known, 0.75)
    return Unread(
        f"{shown(text)} is no known room, piece or opening.{hint} A new kind of room goes in quotes, and loot "
        "needs its worth. `housewright list --kinds` gives all that can be added."
    )


def _read_rooms_of_storey(slots: Slots) -> None:
    """Reads the rooms in "a storey with two bedrooms and a study"."""
    words, start, rooms = slots.words, slots.words.at, list[RoomKind]()
    while words.skip("with") if not rooms else words.skip(",") + words.skip("and"):
        count = amounts.whole(words) or 1
        rooms += [need_purpose(words, slots.scene)] * max(1, min(count, MOST_ADDED))
    if rooms:
        slots.fill("rooms", tuple(rooms), start)


def _additions(new: New, slots: Slots) -> Iterator[Edit]:
    scene = slots.scene
    if new.sort in OPENINGS:
        yield from _openings(new.sort, slots)
    elif new.sort in STAIRS:
        yield from _stairs(new.sort, slots)
    elif new.sort in ("loot", "prize"):
        prize = new.sort == "prize"
        yield from (
            edits.AddLoot(at, slots.get("name"), slots.get("value"), prize) for at in places(slots, "thing")
        )
    elif new.sort == "key":
        door = _door_of_key(slots)
        yield from (edits.AddKey(door, where, slots.get("name")) for where in places(slots, "thing"))
    elif new.sort == "guard":
        yield from (edits.AddGuard(where, slots.get("name")) for where in places(slots, "thing"))
    elif new.sort == "heist":
        yield edits.Redraw(("heist",), seed=slots.get("seed"), heist=slots.get("difficulty"))
    elif new.sort == "lock" and (doors := slots.get("to", "on", "for")):
        yield from map(edits.Lock, doors.ids(scene))
    elif new.sort == "wall":
        yield from _wall(slots)
    elif new.sort in ("furniture", "piece"):
        rooms = tuple(where.room for where in places(slots, "thing") if where.room)
        yield edits.Redraw(("furniture",), rooms)
    elif new.piece and (not new.purpose or _is_piece(slots)):
        slots.get("furniture")
        yield from (edits.AddPiece(new.piece, where, facing(slots, None)) for where in places(slots, "thing"))
    elif new.sort in ("storey", "cellar", "attic") and not (new.purpose and _is_on_a_storey(slots)):
        yield _storey(new.sort, slots.get("rooms") or (), slots)
    elif new.purpose:
        yield from _rooms(new.purpose, slots)
    else:
        raise Unread(f"A {new.sort} can't be added in that way.")


def _is_piece(slots: Slots) -> bool:
    """Whether a word that names both a piece and a room means the piece. It does if it is put in a room."""
    named = [slots.values[slot] for slot in ("in", "into", "to", "of", "beside", "by") if slot in slots]
    is_inside = any(slot in slots for slot in ("in", "into", "to", "cell", "facing", "furniture"))
    is_by_a_thing = any(not each.are_rooms(slots.scene) for each in named)
    return "size" not in slots and bool(
        is_inside or is_by_a_thing or slots.values.get("edge") in ("wall", "corner")
    )


def _is_on_a_storey(slots: Slots) -> bool:
    return any(slot in slots for slot in ("level", "size", "beside", "of", "in"))


def _openings(sort: str, slots: Slots) -> Iterator[Edit]:
    width = slots.get("width") or (2 if slots.get("double", "wider") or sort == "gate" else None)
    width = width or (1 if slots.get("single", "narrower") else None)
    disguise, facade = slots.get("disguise"), slots.get("facade")
    secret = bool(slots.get("secret") or disguise)
    slots.get("visible")
    kind = cast(OpeningKind, "door" if sort == "gate" else sort)
    opens = kind == "window" and bool(slots.get("unlocked"))
    if isinstance(slots.values.get("facing"), str) and "sides" not in slots:  # "a window facing south"
        slots.fill("sides", (slots.get("facing"),))
    for where in places(slots, "way"):
        if facade and not where.sides:  # a back door is at the back if its room is
            outer = slots.scene.walls(where.room).get(OUTSIDE, []) if where.room else [facade]
            where = replace(where, sides=(facade,) if facade in outer else ())
        yield edits.AddOpening(kind, where, width, secret, disguise, bool(slots.get("locked")), opens)


def _stairs(sort: str, slots: Slots) -> Iterator[Edit]:
    scene = slots.scene
    way = "up" if slots.get("up") else "down" if slots.get("down") else None
    goal = slots.get("to level")
    if not goal and "to" in slots and slots.values["to"].storeys:
        goal = slots.get("to").storeys
        del slots.values["to"]
    slots.values.pop("to level", None)
    form = cast(StairForm, sort) if sort in get_args(StairForm) else None
    hatch, secret = sort == "hatch" or bool(slots.get("hatch")), bool(slots.get("secret"))
    for where in places(slots, "way"):
        level = scene.levels(where.room)[0] if where.room else where.level
        if goal and level is None:  # it comes from the storey that is nearer to the ground
            level = goal.level + (1 if goal.level < 0 else -1)
            where = replace(where, level=level)
        if goal and (level is None or not {level - 1, level + 1} & {goal.level, *goal.levels}):
            raise HousewrightError(
                f"A stair climbs one storey, and can't go from storey {level} to {goal.level}."
            )
        if goal and level is not None:
            way = "up" if level + 1 in goal.levels else "down"
        elif sort == "hatch" and not (way or where.beside) and scene.building.under(level or 0).rooms:
            way = "down"
        yield edits.AddStair(where, cast(Any, way), form, hatch, secret)


def _door_of_key(slots: Slots) -> str | None:
    """The door that a key is to or for. A room stands for its door, if it has only one."""
    scene = slots.scene
    slot = next((slot for slot in ("for", "to") if slot in slots), None)
    if slot is None:
        return None
    named = slots.values[slot]
    if named.are_rooms(scene):
        if slot == "to" and not any(each in slots for each in ("in", "on", "at", "cell", "under", "beside")):
            return None  # "add a key to the study" puts it there
        doors = {
            name: 0
            for name, at in scene.things.items()
            if isinstance(at.thing, Opening) and at.thing.has_leaf
        }
        named = narrowing.within(type(named)(doors, f"the door of {named.typed}"), named, scene)
        named = named.preferring(lambda name: cast(Opening, scene.thing(name)).lock)
    del slots.values[slot]
    return cast(str, named.one(scene))


def _wall(slots: Slots) -> Iterator[Edit]:
    scene = slots.scene
    for where in places(slots, "way"):
        if where.room and where.beside is None:
            yield edits.Split(where.room, sides=where.sides)
            continue
        gaps = [
            name
            for name, at in scene.things.items()
            if isinstance(at.thing, Opening) and at.thing.is_wall_less
        ]
        if not (gaps := [name for name in gaps if {*scene.rooms(name)} == {where.room, where.beside}]):
            raise HousewrightError(
                'A wall can close an open stretch between two rooms, or split one: "split room 3".'
            )
        yield from map(edits.Remove, gaps)


def _storey(which: str, rooms: tuple[RoomKind, ...], slots: Slots) -> Edit:
    slots.get("up", "down")
    if slots.values.get("sides") and slots.typed["sides"].lower().endswith("top"):
        slots.get("sides"), slots.get("edge")
    slots.get("under level", "over level", "level")
    named = slots.get("under", "over", "from", "to", "beside")
    where = Where(named.rooms(slots.scene).one(slots.scene)) if named else edits.ANYWHERE
    return edits.AddStorey(cast(Any, which), rooms, where)


def _rooms(purpose: RoomKind, slots: Slots) -> Iterator[Edit]:
    scene, building = slots.scene, slots.scene.building
    purpose = replace(purpose, name=slots.get("name") or purpose.name)
    size = slots.get("size") or (
        (slots.get("width"), slots.get("depth")) if "width" in slots and "depth" in slots else None
    )
    if facade := slots.get("facade"):
        del slots.values["outside"]
        slots.fill("sides", (facade,))
    rise = 1 if "over" in slots else -1 if "under" in slots else 0
    if rise:
        room = slots.values["over" if rise > 0 else "under"].rooms(scene).one(scene)
        level = scene.levels(room)[0] + rise
        if not any(storey.level == level for storey in building.storeys):
            yield _storey(
                "cellar" if rise < 0 else "attic" if purpose.in_attic else "storey", (purpose,), slots
            )
        else:
            slots.get("over", "under")
            yield edits.AddRoom(purpose, Where(beside=room, level=level), size)
        return
    storeys = slots.values.get("level") or slots.values.get("to level")
    is_placed = any(
        slot in slots for slot in ("level", "to level", "in", "of", "beside", "to", "cell", "sides")
    )
    if storeys and not storeys.levels:
        slots.get("to level")
        yield _storey(storeys.which, (purpose,), slots)
    elif not is_placed and (
        (purpose.in_cellar and not building.cellars) or (purpose.in_attic and not building.attic)
    ):
        yield _storey("cellar" if purpose.in_cellar else "attic", (purpose,), slots)
    else:
        yield from (edits.AddRoom(purpose, where, size) for where in places(slots, "room"))
