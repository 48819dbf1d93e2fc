"""Reads the phrases that make a thing something: bigger, locked, secret, thatched, or of another kind.

"Lock the door" and "widen the door" are read as "make the door locked" and "make the door wider".
"""

from collections.abc import Iterator
from typing import Any, cast

from msgspec.structs import replace

from housewright.errors import HousewrightError, counted, shown
from housewright.model import edits
from housewright.model.edits import Edit
from housewright.model.geometry import Rect, Side
from housewright.model.heist import Loot
from housewright.model.limits import MAX_STOREYS
from housewright.model.roofs import Roof
from housewright.model.stair import Stair
from housewright.model.storey import Furniture, Opening, Room
from housewright.readers.edits import finishes, labels, moving, narrowing
from housewright.readers.edits.adding import add
from housewright.readers.edits.amounts import UP_AND_DOWN, whole
from housewright.readers.edits.looks import looks_of
from housewright.readers.edits.materials import TABLES
from housewright.readers.edits.named import Named
from housewright.readers.edits.names import need_name, read_name, subjects
from housewright.readers.edits.new_things import OPENINGS, STAIRS, read_new
from housewright.readers.edits.nouns import piece_called
from housewright.readers.edits.places import adjoining
from housewright.readers.edits.purposes import read_purpose, unknown_purpose
from housewright.readers.edits.slots import Slots
from housewright.readers.edits.words import Unread, Words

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


def make(slots: Slots) -> list[Edit]:
    """Reads a thing, and what it is to be. The slots may already hold what the verb says of that."""
    words, scene = slots.words, slots.scene
    slots.numbers_are_rooms, slots.may_disguise = False, True
    start = words.at
    if moving.skip_front(words):
        return moving.reoriented(slots.read())
    if labels.names_a_label(words):
        return labels.set_label(slots)
    if words.sees("pronouns") and not scene.last_named:
        things = [Named({}, words.skip(words.peek()), part="building")]
        return _storeys_to_have(slots) or list(_changes(things[0], slots.read()))
    if not (named := read_name(words, scene)):
        words.at = start
        if made := finishes.finished_anywhere(slots, any_surface=True):
            return made
    elif named.part == "building" and (made := _storeys_to_have(slots)):
        return made
    words.at = start
    things = subjects(words, scene)
    if (part := things[0].part) in ("purpose", "size", "width", "depth", "swing"):
        things = [named._replace(part="") for named in things]
    if not slots.values and not things[0].part:
        _read_kind(things[0], slots)
    if len(things) > 1 and words.typed(words.at, words.end).lower().removeprefix("into ") == "one room":
        first, *others = (named.rooms(scene).one(scene) for named in things)
        return [edits.Merge(first, other) for other in others]
    slots.read()
    if (
        extent := {"width": ("wider", "narrower"), "depth": ("deeper", "shallower")}.get(part)
    ) and "lengths" in slots:
        for growth, meant in zip(("bigger", "smaller"), extent, strict=True):
            if growth in slots:
                slots.fill(meant, slots.values.pop(growth))
    elif part == "depth" and "width" in slots:
        slots.fill("depth", slots.values.pop("width"))
    elif part == "swing" and not slots.values:
        slots.fill("angle", 180)
    made = [edit for named in things for edit in _changes(named, slots)]
    if not made:
        slots.refuse_unused()
        raise Unread(f"It does not say what {shown(things[0].typed)} is to be.")
    return made


def _storeys_to_have(slots: Slots) -> list[Edit]:
    """Reads "three storeys high", and returns the storeys to add or to remove for that."""
    words, start, has = slots.words, slots.words.at, len(slots.scene.building.main_storeys)
    words.skip("have", "to", "a")
    wanted = 1 if words.skip("single") else whole(words)
    if wanted is None or not words.take("storeys"):
        words.at = start
        return []
    words.skip("high", "tall")
    slots.read()
    if wanted == has or not 0 < wanted <= MAX_STOREYS:
        raise HousewrightError(f"It has {counted(has, 'storey')}, and may have from 1 to {MAX_STOREYS}.")
    return [*map(edits.RemoveStorey, range(has - 1, wanted - 1, -1)), *[edits.AddStorey()] * (wanted - has)]


def _read_kind(named: Named, slots: Slots) -> None:
    """Reads what follows "into" or "a", if that is another kind of the same sort of thing."""
    words, scene, start = slots.words, slots.scene, slots.words.at
    words.take("prepositions", "to", "into", "as", "with", "for", "by") or words.skip("=", ":")
    words.skip("be", "is", "becomes")
    words.skip("now")
    if words.sees("fillers") and not words.skip("should") + words.skip("be"):
        words.at = start
        return
    has_article, first = bool(words.skip("a", "an", "the", "another")), words.at
    things = [scene.thing(name) for name in named.best(scene)]
    if isinstance(things[0], Room) and (purpose := read_purpose(words, scene)):
        text = words.typed(first)
        is_name = not purpose.name and " " in text and text[0].isupper() and not text.isupper()
        slots.fill("purpose", replace(purpose, name=text) if is_name else purpose, start)
    elif isinstance(things[0], Room) and _is_a_title(words.typed(first, words.end), slots):
        slots.fill("name", words.rest(), start)
    elif isinstance(things[0], Furniture) and (piece := _read_piece(slots, has_article)):
        slots.fill("kind", piece, start)
    elif isinstance(things[0], Opening) and words.take("roles"):
        slots.fill("entrance", True, start)
    elif isinstance(things[0], Opening | Stair) and _read_sort(slots, things[0], start):
        pass
    else:
        words.at = start
        if has_article and isinstance(things[0], Room) and not _reads(slots):
            words.at = first
            raise unknown_purpose(words)


def _is_a_title(text: str, slots: Slots) -> bool:
    """Whether the rest of "the snug is now the Rat's Nest" is a name."""
    return "now" in slots.words.texts[: slots.words.at] and text[:1].isupper() and not _reads(slots)


def _read_piece(slots: Slots, has_article: bool) -> str:
    """Reads a kind of furniture. After "a", any noun is one."""
    words, scene = slots.words, slots.scene
    if (text := words.quotation()) is not None:
        return piece_called(text, scene)[0] or text
    trial = Slots(words, scene)
    new = read_new(trial)
    if not new or not new.piece or (new.is_unknown and not has_article) or {*trial.values} - {"noted"}:
        return ""
    if "noted" in trial:
        slots.fill("looks", (trial.get("noted"),))
    return new.piece


def _reads(slots: Slots) -> bool:
    """Whether the rest of a phrase can be read as slots, other than a thing."""
    start = slots.words.at
    try:
        return "thing" not in Slots(slots.words, slots.scene, numbers_are_rooms=False).read()
    except HousewrightError:
        return False
    finally:
        slots.words.at = start


def _read_sort(slots: Slots, thing: Opening | Stair, start: int) -> bool:
    trial = Slots(slots.words, slots.scene)
    new = read_new(trial)
    if not new or new.sort not in (OPENINGS if isinstance(thing, Opening) else STAIRS):
        return False
    if "noted" in trial:
        trial.fill("looks", (trial.values.pop("noted").rpartition(" ")[0] or new.sort,))
    slots.values |= trial.values
    slots.typed |= trial.typed
    if new.sort == "gate":
        slots.fill("double", True, start)
    # "Make it a secret door" asks for no other kind, and "make it a door" asks for nothing else.
    kind = {"gate": "door", "stair": "flight"}.get(new.sort, new.sort)
    is_already = kind == getattr(thing, "kind", None) or new.sort in ("stair", "hatch")
    return (is_already and bool(slots.values)) or slots.fill("kind", kind, start)


def _changes(named: Named, slots: Slots) -> Iterator[Edit]:
    scene = slots.scene
    is_roof = named.fits and all(isinstance(scene.thing(name), Roof) for name in named.fits)
    is_pin = "pinned" in slots or "unpinned" in slots
    has_surfaces = named.part or is_roof or named.are_rooms(scene)
    if named.fits and not has_surfaces and slots.typed.get("surface") == "surface":  # "paint the door red"
        del slots.values["surface"]
    if "materials" in slots and named.fits and not has_surfaces:  # a wooden door
        slots.fill("looks", tuple(material["typed"] for material in slots.values.pop("materials")))
    is_finish = any(slot in slots for slot in ("materials", "steeper", "gentler"))
    is_finish = is_finish or ("looks" in slots and (named.part in TABLES or "surface" in slots))
    if is_finish or (is_roof and not is_pin):
        yield from finishes.finished(named, slots)
        return
    if named.part == "building" and "facing" in slots:
        yield from moving.reoriented(slots)
        return
    if is_pin and (named.part == "building" or named.typed.lower() == "everything"):
        named = Named(
            {name: 0 for name in scene.things if scene.is_room(name) or "unpinned" in slots}, plural=True
        )
    if named.part and not (named.part == "wall" and is_pin and named.fits):
        raise Unread(
            f"That can't be done to {shown(named.typed)}. It can to a room, an opening, a stair or a piece."
        )
    if named.storeys and is_pin:  # every room of it
        named = named._replace(plural=True, fits=dict.fromkeys(named.fits, 0))
    if "locked" in slots or "unlocked" in slots:
        named = named.preferring(lambda name: not isinstance(scene.thing(name), Furniture))
    if "entrance" in slots:
        named = named.preferring(scene.entrances.__contains__)
    if "value" in slots:
        named = named.preferring(lambda name: isinstance(scene.thing(name), Loot))
    ids = _not_yet(named, slots).ids(scene)
    if "looks" in slots:
        yield from looks_of(ids, named.owners, slots)
    is_shut = any(Words(look).sees("looks", "shut") for look in slots.values.get("looks", ()))
    for name in ids:
        if is_shut and isinstance(way := scene.thing(name), Opening) and way.opens:
            yield edits.Lock(name)  # a window that is barred no longer opens
        if slots.get("entrance"):
            yield edits.SetEntrance(name)
        if "value" in slots:
            yield edits.Revalue(name, slots.get("value"))
        if "height" in slots:
            yield edits.SetHeight(name, slots.get("height"))
        if purpose := slots.get("purpose"):
            yield edits.Repurpose(name, replace(purpose, name=slots.get("name") or purpose.name))
        elif kind := slots.get("kind"):
            yield edits.Convert(name, kind)
        elif "name" in slots:
            yield edits.Rename(name, slots.get("name"))
        yield from _resized(name, slots)
        is_turned = "facing" in slots or any(slot in slots for slot in ("angle", "inward", "outward"))
        if is_turned and not scene.is_room(name):
            slots.get("unlocked")  # "make it open outward"
            yield moving.turned(name, slots)
        elif slots.get("locked", "unlocked"):
            yield edits.Lock(name, "locked" in slots)
        if slots.get("secret", "visible") or "disguise" in slots:
            yield edits.Hide(name, "visible" not in slots, slots.get("disguise"))
        if slots.get("pinned", "unpinned"):
            yield edits.Pin(name, "pinned" in slots)


def _not_yet(named: Named, slots: Slots) -> Named:
    """Of several things that are to be unlocked, revealed or unpinned, only those that are not so already."""
    undone = {"unlocked": "locked", "visible": "secret", "unpinned": "pinned"}.get(" ".join(slots.values))
    is_whole_rooms = all(map(slots.scene.is_room, named.fits))
    some = (
        narrowing.having(named, undone, slots.scene)
        if undone and named.plural and not is_whole_rooms
        else named
    )
    return some if some.fits else named._replace(wanted=1)


def _resized(name: str, slots: Slots) -> Iterator[Edit]:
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


def give(slots: Slots) -> list[Edit]:
    """Reads "give the kitchen a flagstone floor", "give it a name" or "give the kitchen a window"."""
    words, scene, start = slots.words, slots.scene, slots.words.at
    is_a_room = scene.is_room(scene.last_named or "")
    if words.peek() == "it" and not is_a_room and {"roof", "walls"} & {*words.texts}:
        scene.last_named = None  # so "it" is the building
        return make(slots)
    named = need_name(words, scene)
    after = words.at
    words.skip("a", "the")
    if part := words.take("parts", "name", "notes"):
        words.skip(":", "of", "saying")
        name = labels.id_for(named, scene)
        return [
            edits.Rename(name, words.rest()) if part == "name" else edits.Note(name, words.rest(whole=True))
        ]
    words.at = after
    if _reads(slots) and "materials" in Slots(words, scene, numbers_are_rooms=False).read():
        words.at = start
        return make(slots)
    words.at = after
    if not named.part:
        slots.fill("to", named)
    return add(slots)
