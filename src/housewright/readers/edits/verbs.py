"""Finds the verb of a phrase, and the reader for it. A verb with two senses is settled by the words that follow it."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from housewright.errors import nearest, shown
from housewright.model import edits
from housewright.model.edits import Edit
from housewright.model.heist import Guard, Key, Loot
from housewright.model.storey import Furniture
from housewright.readers.edits import adding, altering, labels, moving, rearranging, redrawing, removing
from housewright.readers.edits.materials import read_material
from housewright.readers.edits.names import read_name, readings, subjects
from housewright.readers.edits.purposes import noun_end
from housewright.readers.edits.slots import Slots
from housewright.readers.edits.words import Unread, Words, spellings

Reader = Callable[[Slots], list[Edit]]


def reader_of_verb(slots: Slots) -> Reader:
    """Reads the verb. One that stands for a quality or a material puts that in its slot."""
    words = slots.words
    verb = words.take("verbs")
    if verb in READERS:
        return READERS[verb]
    if verb in spellings("qualities").values():
        slots.fill(verb, True, words.at - 1)
    elif tuple(verb.split()) in spellings("looks") and verb:
        slots.fill("looks", (verb,), words.at - 1)
    elif verb:
        material = read_material(Words(verb), slots.scene.building)
        slots.fill("materials", (material,), words.at - 1)
    return altering.make if verb else _verbless


def _verbless(slots: Slots) -> list[Edit]:
    """Reads "kitchen bigger" or "stone walls" as if "make" came first."""
    words, start = slots.words, slots.words.at
    if words.done:
        raise Unread("It is empty.")
    is_named = read_name(words, slots.scene) is not None
    words.at = start
    first = words.texts[start : start + 3]
    is_bare_way = "the" not in first[:1] and {"door", "window", "arch"} & {*first} and "between" in first
    if is_bare_way or (words.sees("determiners", "any") and not words.peek().startswith("one")):
        return adding.add(slots)
    try:
        return altering.make(slots)
    except Unread:
        if is_named:
            raise
    word = words.typed(start, start + 1)
    verbs = (spelling[0] for spelling in spellings("verbs") if len(spelling) == 1)
    verbs = (verb for verb in verbs if verb[0] == word[0].lower())
    raise Unread(f"It starts with {shown(word)}, which is no known verb.{nearest(word[:40], verbs, 0.7)}")


def _put(slots: Slots) -> list[Edit]:
    """Putting "the bed" somewhere moves it, and putting "a bed" there adds one."""
    return moving.move(slots) if _existing(slots) else adding.add(slots, is_put=True)


def _hide(slots: Slots) -> list[Edit]:
    """To hide a new thing adds it, to hide loot or a key moves it, and to hide a door or a room makes it secret."""
    things = _existing(slots)
    if things and all(isinstance(thing, Loot | Key | Guard | Furniture) for thing in things):
        return moving.move(slots)
    if things or not _has_place(slots):
        slots.fill("secret", True)
        return altering.make(slots)
    if not {"door", "trapdoor", "hatch"}.isdisjoint(slots.words.texts[: noun_end(slots.words) + 1]):
        slots.fill("secret", True)
    return adding.add(slots, or_loot=True)


def _has_place(slots: Slots) -> bool:
    return slots.words.sees("determiners") != "the" or bool({"in", "under", "worth"} & {*slots.words.texts})


def _existing(slots: Slots) -> list[object]:
    """The things that the next words name, if they name some that are there and do not ask for a new one."""
    words, scene, start = slots.words, slots.scene, slots.words.at
    determiner = words.sees("determiners")
    is_counted = (
        words.peek().isdecimal() and words.peek(1).isalpha() and words.peek(1) not in ("in", "behind")
    )
    named = None if determiner == "any" or is_counted else next(readings(words, scene), (None, 0))[0]
    words.at = start
    things: list[object] = [scene.thing(name) for name in named.fits] if named else []
    is_new = named and not (determiner or named.settled or named.owners) and words.texts[start - 1] != "hide"
    return [] if is_new and not all(isinstance(thing, Guard) for thing in things) else things


def _turn(slots: Slots) -> list[Edit]:
    """To turn a thing "into" another changes its kind."""
    texts = slots.words.texts[slots.words.at :]
    is_made = "into" in texts and not {"open", "swing", "opens"} & {*texts}
    is_made = is_made or any(pair in (("to", "a"), ("to", "an")) for pair in pairwise(texts))
    return altering.make(slots) if is_made else moving.turn(slots)


def _swap(slots: Slots) -> list[Edit]:
    """To swap a thing "for a" new one changes its kind."""
    words, start = slots.words, slots.words.at
    named = read_name(words, slots.scene)
    is_made = named and words.skip("for", "with") and words.peek() in ("a", "an")
    words.at = start
    return altering.make(slots) if is_made else rearranging.swap(slots)


def _make(slots: Slots) -> list[Edit]:
    """To make "a door" adds one, and to switch two rooms swaps them."""
    words = slots.words
    if words.texts[words.at - 1] == "switch" and not {"to", "into"} & {*words.texts}:
        return _swap(slots)
    if words.sees("determiners") == "any":
        start = words.at
        named = read_name(words, slots.scene)
        is_new = (
            not named
            or words.done
            or (words.peek() not in ("a", "an", "into") and not words.sees("qualities"))
        )
        words.at = start
        if is_new:
            return adding.add(slots)
    return altering.make(slots)


def _open(slots: Slots) -> list[Edit]:
    """To open a room to another takes the wall away, and to open a door or a window unlocks it."""
    words, start = slots.words, slots.words.at
    named = read_name(words, slots.scene)
    words.at = start
    if named is None or named.part == "wall" or named.are_rooms(slots.scene):
        return rearranging.merge(slots, wall_only=True)
    slots.fill("unlocked", True)
    return altering.make(slots)


def _finish(surface: str, slots: Slots) -> list[Edit]:
    slots.words.skip(":")
    slots.fill("surface", surface)
    return altering.make(slots)


def _centre(slots: Slots) -> list[Edit]:
    slots.fill("middle", True)
    return moving.move(slots)


def _unname(slots: Slots) -> list[Edit]:
    things = subjects(slots.words, slots.scene)
    slots.read()
    return [edits.Rename(labels.id_for(named, slots.scene), "") for named in things]


READERS: dict[str, Reader] = {
    "add": adding.add,
    "want": lambda slots: (altering.make if _existing(slots) else adding.add)(slots),
    "put": _put,
    "hide": _hide,
    "connect": rearranging.connect,
    "disconnect": rearranging.disconnect,
    "remove": removing.remove,
    "block": partial(removing.remove, verb="block"),
    "empty": partial(removing.remove, verb="empty"),
    "move": moving.move,
    "centre": _centre,
    "turn": _turn,
    "flip": partial(moving.turn, flip=True),
    "make": _make,
    "replace": altering.make,
    "give": altering.give,
    "swap": _swap,
    "rename": labels.rename,
    "unname": _unname,
    "note": labels.note,
    "write": labels.note,
    "split": rearranging.split,
    "merge": rearranging.merge,
    "open": _open,
    "redo": redrawing.redo,
    "refurnish": lambda slots: redrawing.redo(slots, "furniture"),
    "clad": partial(_finish, "wall"),
    "floor": partial(_finish, "floor"),
    "roof": partial(_finish, "roof"),
}
