"""Reads the phrases that make a thing something: bigger, locked, secret, thatched, or of another kind.

"Lock the door" and "widen the door" are read as "make the door locked" and "make the door wider".
"""

from collections.abc import Iterator

from msgspec.structs import replace

from housewright.errors import HousewrightError, counted, shown
from housewright.model import edits
from housewright.model.edits import Edit
from housewright.model.heist import Loot
from housewright.model.limits import MAX_STOREYS
from housewright.model.roofs import Roof
from housewright.model.storey import Furniture, Opening
from housewright.readers.edits import finishes, labels, moving, narrowing
from housewright.readers.edits.adding import add
from housewright.readers.edits.amounts import whole
from housewright.readers.edits.converting import read_kind, reads_as_slots
from housewright.readers.edits.looks import looks_of, unheld_look
from housewright.readers.edits.materials import TABLES
from housewright.readers.edits.named import Named
from housewright.readers.edits.names import need_name, read_name, subjects
from housewright.readers.edits.resizing import resized
from housewright.readers.edits.slots import Slots
from housewright.readers.edits.words import Unread, Words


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
    if made := unheld_look(slots):
        return made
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
        read_kind(things[0], slots)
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
        yield from looks_of(ids, named.owners, slots.get("looks"), scene)
    pieces = [name for name in ids if isinstance(scene.thing(name), Furniture)]
    if pieces and "facing" not in slots and slots.get("locked", "unlocked"):  # a piece takes no lock
        yield from looks_of(pieces, named.owners, ("locked" if "locked" in slots else "unlocked",), scene)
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
        yield from resized(name, slots)
        is_turned = "facing" in slots or any(slot in slots for slot in ("angle", "inward", "outward"))
        if is_turned and not scene.is_room(name):
            slots.get("unlocked")  # "make it open outward"
            yield moving.turned(name, slots)
        elif name not in pieces and slots.get("locked", "unlocked"):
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
    if reads_as_slots(slots) and "materials" in Slots(words, scene, numbers_are_rooms=False).read():
        words.at = start
        return make(slots)
    words.at = after
    if not named.part:
        slots.fill("to", named)
    return add(slots)
