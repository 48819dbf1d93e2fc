"""Reads the phrases that add something: a room, a storey, an opening, a stair, a piece, loot, a key or a guard."""

from collections.abc import Iterator
from typing import Any, cast, get_args

from msgspec.structs import replace

from housewright.errors import HousewrightError
from housewright.model import edits
from housewright.model.edits import OUTSIDE, Edit
from housewright.model.heist import Guard
from housewright.model.openings import OpeningKind
from housewright.model.stair import StairForm
from housewright.model.storey import Opening
from housewright.readers.edits import amounts, narrowing
from housewright.readers.edits.finishes import finished_anywhere
from housewright.readers.edits.looks import note_on
from housewright.readers.edits.named import Named
from housewright.readers.edits.new_rooms import added_rooms, added_storey, added_wall, read_rooms_of_storey
from housewright.readers.edits.new_things import OPENINGS, STAIRS, New, read_new, unknown_new
from housewright.readers.edits.places import facing, places
from housewright.readers.edits.purposes import noun_end
from housewright.readers.edits.slots import Slots
from housewright.readers.edits.words import Unread, Words

MOST_ADDED = 30  # things, by one phrase
COINS = {"gp": "coins", "coins": "coins", "gold": "gold", "gold coins": "gold", "gold pieces": "gold"}
SOME = 2  # how many a plural with no number adds


def add(slots: Slots, or_loot: bool = False, is_put: bool = False) -> list[Edit]:
    """Reads one new thing or a list of them, and where. With `or_loot`, a name that is not known is that of loot."""
    words, made = slots.words, list[Edit]()
    if finishes := finished_anywhere(slots):
        return finishes
    or_loot, items = or_loot or "worth" in words.texts, list[tuple[Slots, int | None, New]]()
    while not items or _skip_and(words):
        own = slots.copy()
        items.append((own, *_read_item(own, or_loot)))
    rest, notes = words.at, list[Edit]()
    for own, count, new in items:
        words.at, own.may_disguise = rest, new.sort in OPENINGS
        if new.sort in ("storey", "cellar", "attic"):
            read_rooms_of_storey(own)
        own.read()
        if new.is_unknown and not _is_piece(own, is_put):
            raise unknown_new(new.piece, slots.scene)
        if new.piece and new.purpose and not _is_rather_a_piece(new, own, is_put):
            new = new._replace(piece="")
        is_along = any(own.typed.get(slot, "").lower().startswith("along") for slot in ("on", "edge"))
        if new.piece and is_along and count is None and (new.plural or new.piece.endswith("s")):
            own.fill("line", True)
        some = list(_additions(new, own))
        if text := own.get("noted"):
            places_of = (getattr(edit, "where", edits.ANYWHERE) for edit in some)
            notes += [note_on(where.room or where.beside, text, slots.scene) for where in places_of]
        own.refuse_unused()
        if getattr(some[0], "spread", None) == "pair" or (new.plural and count is None and _is_many(some[0])):
            count = 1
        count = (SOME if new.plural and len(some) == 1 else 1) if count is None else count
        if not 0 < count * len(some) <= MOST_ADDED - len(made):
            raise HousewrightError(f"One phrase may add from 1 to {MOST_ADDED} things.")
        if isinstance(first := some[0], edits.AddStorey) and first.rooms == (new.purpose,):
            some, count = [replace(first, rooms=first.rooms * count)], 1
        made += some * count
    slots.used |= {*slots.values}
    return [*dict.fromkeys(notes), *made]  # so that "it" is then what was added


def _is_many(edit: Edit) -> bool:
    return isinstance(edit, edits.AddColumns) or bool(getattr(edit, "spread", None))


def _skip_and(words: Words) -> bool:
    """Reads the "and" or the comma before another new thing."""
    start = words.at
    is_another = words.skip(",") + words.skip("and") and (
        words.sees("determiners", "any") or words.sees("sorts")
    )
    if is_another or (words.at > start and _count(words) is not None and words.peek().isalpha()):
        words.at = start
        return bool(words.skip(",") + words.skip("and"))
    words.at = start
    return False


def _count(words: Words) -> int | None:
    """Reads a number, unless it begins a size, as in "a 3x4 stable"."""
    start, count = words.at, amounts.whole(words)
    if count is not None and (words.sees("measures") or words.sees("extents")) and words.peek() != "cells":
        words.at, count = start, None
    return count


def _read_item(slots: Slots, or_loot: bool) -> tuple[int | None, New]:
    """Reads how many of a thing are added, if that is said, and what it is."""
    words = slots.words
    words.take("determiners")
    start, count = words.at, _count(words)
    if count is not None and (coin := COINS.get(" ".join(words.texts[words.at : noun_end(words)]))):
        words.at = noun_end(words)
        slots.fill("value", count, start)
        slots.fill("name", coin, start)
        return 1, New("loot")
    words.skip("of")
    words.skip("more", "new", "extra")
    if (new := read_new(slots, several=bool(count and count > 1), or_loot=or_loot)) is None:
        raise unknown_new(words.typed(words.at, noun_end(words)), slots.scene)
    return count, new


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
        yield from added_wall(slots)
    elif new.sort in ("furniture", "piece"):
        rooms = tuple(where.room for where in places(slots, "thing") if where.room)
        yield edits.Redraw(("furniture",), rooms)
    elif new.sort == "columns":
        if not all(rooms := tuple(where.room or "" for where in places(slots, "thing"))):
            raise Unread('Name the room, as in "add columns in the hall".')
        yield from map(edits.AddColumns, rooms)
    elif new.piece:
        slots.get("furniture")
        spread: Any = next((each for each in get_args(edits.Spread) if slots.get(each)), None)
        spread = "pair" if "flanking" in slots else spread
        yield from (
            edits.AddPiece(new.piece, at, facing(slots, None), spread) for at in places(slots, "thing")
        )
    elif new.sort in ("storey", "cellar", "attic") and not (new.purpose and _is_on_a_storey(slots)):
        is_under = any(slot in slots for slot in ("down", "under", "under level"))
        yield added_storey("cellar" if is_under else new.sort, slots.get("rooms") or (), slots)
    elif new.purpose:
        yield from added_rooms(new.purpose, slots)
    else:
        raise Unread(f"A {new.sort} can't be added in that way.")


def _is_piece(slots: Slots, is_put: bool = False) -> bool:
    """Whether a word that may name a piece or a room is placed as a piece is: in a room, or by another thing."""
    is_inside = any(slot in slots for slot in ("in", "into", "to", "cell", "facing", "furniture"))
    named = (each for each in slots.values.values() if isinstance(each, Named))
    is_by_a_thing = any(not each.are_rooms(slots.scene) for each in named)
    is_placed = is_inside or is_by_a_thing or (is_put and ("of" in slots or "outdoors" in slots))
    return "size" not in slots and bool(is_placed or slots.values.get("edge") in ("wall", "corner"))


def _is_rather_a_piece(new: New, slots: Slots, is_put: bool) -> bool:
    """A privy is a room, unless it is "put" somewhere, or goes in a room that is one already or is a bathroom."""
    host = next((slots.values[slot] for slot in ("in", "into", "to") if slot in slots), None)
    if new.purpose and new.purpose.kind == new.piece and host and not is_put and "furniture" not in slots:
        kinds = (getattr(slots.scene.thing(name), "kind", "") for name in host.fits)
        return any(kind in (new.piece, "bathroom") for kind in kinds)
    return _is_piece(slots)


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
    if "between" in slots and all(each.storeys for each in slots.values["between"]):
        foot, goal = (each.storeys for each in slots.values.pop("between"))
        slots.fill("level", foot)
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
    if any(isinstance(scene.thing(name), Guard) for name in named.best(scene)):
        return None  # it is put beside him
    if named.are_rooms(scene):
        if slot == "to" and not any(each in slots for each in ("in", "on", "at", "cell", "under", "beside")):
            return None  # "add a key to the study" puts it there
        doors = {
            name: 0
            for name, at in scene.things.items()
            if isinstance(at.thing, Opening) and at.thing.has_leaf
        }
        named = narrowing.within(Named(doors, f"the door of {named.typed}"), named, scene)
        named = named.preferring(lambda name: cast(Opening, scene.thing(name)).lock)
    del slots.values[slot]
    return cast(str, named.one(scene))
