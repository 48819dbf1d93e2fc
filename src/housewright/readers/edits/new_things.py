"""Reads the noun of a thing that is to be added, with its adjectives."""

import re
from functools import cache
from typing import Any, NamedTuple, cast, get_args

from housewright import data
from housewright.errors import HousewrightError, nearest, shown
from housewright.model.kinds import RoomKind
from housewright.model.openings import OpeningKind
from housewright.model.room_names import GENERIC_WORDS, known_kinds, loose_match
from housewright.model.stair import StairForm
from housewright.readers.edits import amounts
from housewright.readers.edits.names import unknown_name
from housewright.readers.edits.nouns import piece_called, singulars, sort_of
from housewright.readers.edits.purposes import noun_end, purpose_called, read_purpose
from housewright.readers.edits.scene import Scene
from housewright.readers.edits.slots import Slots
from housewright.readers.edits.words import Unread, Words, spellings

SLIP_LIKENESS = 0.8  # a word that is so like a known one is taken for a slip, and not for a new thing
SHORT_LETTERS = 4  # in a word of which one other letter makes another word, as with "bear" and "bar"
ON_SHOW = frozenset(
    {"hang", "wall", "walls", "row", "side"}
)  # a mirror that is placed so is a piece, and not loot
NO_NOUN = r"\b(?:but|not|or|if|except|without)\b| \w+ly$"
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
    is_unknown: bool = False  # the piece is the user's own words, which no design has


def read_new(slots: Slots, several: bool = False, or_loot: bool = False) -> New | None:
    """Reads the noun of a new thing. Its adjectives go in their slots, or in "noted" if there is none for one."""
    words, scene, first, is_noted = slots.words, slots.scene, slots.words.at, False
    while not words.done:
        start, end = words.at, noun_end(words)
        if words.words[start].quoted:
            text = words.words[start].text
            if words.texts[-2:] == ("as", "furniture") or (
                text in scene.building.designs and not loose_match(text)
            ):
                return New(piece=cast(str, words.quotation()))
            if or_loot:
                slots.fill("name", words.quotation(), start)
                return New("loot")
            return New(purpose=read_purpose(words, scene))
        for stop in range(min(words.end, end + 2), end - 1, -1):  # "flight of stairs", "way in"
            if new := _known(words, stop, scene, several):
                if is_noted or words.typed(start).lower() == "serving hatch":
                    slots.fill("noted", words.typed(first), first)
                return new._replace(purpose=None) if is_noted else new
        _refuse_unheld(words, end)
        if new := _sort_first(slots, end):
            return new
        if not _adjective(slots):
            if not _skip_look(words, end, scene, or_loot):
                break
            is_noted = True
    if words.done:
        return None
    text = words.typed(start, end)
    if not or_loot and (purpose := read_purpose(words, scene)):
        return New(purpose=purpose)
    last = words.texts[end - 1]
    person, plural = sort_of(last, "people")
    if sort_of(last)[0] == "guard":
        person, plural = sort_of(last)
    if person and "worth" not in words.texts:
        words.at = end
        slots.fill("name", _singular(text) if plural else text, start)
        return New("guard", plural=plural)
    is_valuable = any(each in _valuables() for each, _ in singulars(last)) and ON_SHOW.isdisjoint(words.texts)
    if last == "key" or or_loot or is_valuable:
        words.at = end
        slots.fill("name", text, start)
        return New("key" if last == "key" else "loot")
    is_noun = words.peek().isalpha() and not words.sees("prepositions") and not re.search(NO_NOUN, text)
    if words.texts[first - 1] == "the":  # it is meant to be there already
        raise unknown_name(words, scene)
    if not is_noun or _misspelt(text, scene):
        return None
    words.at = end
    if text.istitle() and words.texts[start - 1] not in ("a", "an") and not several:  # "put Bob in the hall"
        slots.fill("name", text, start)
        return New("guard")
    one = _singular(text) if words.texts[first - 1] not in ("a", "an") else text
    return New(piece=one.lower(), plural=one != text, is_unknown=True)


def _singular(text: str) -> str:
    """A plural noun in the singular, by the usual rules. In "bags of flour", that is its first word."""
    noun, of, rest = text.partition(" of ")
    for many, one in (
        (r"([^aeiou])ies", r"\1y"),
        (r"(l|ie)ves", r"\1f"),
        (r"(ch|sh|ss|x)es|([^siu])s", r"\1\2"),
    ):
        if (found := re.subn(f"(?:{many})$", one, noun))[1]:
            return found[0] + of + rest
    return text


def _refuse_unheld(words: Words, end: int) -> None:
    if any(sort_of(" ".join(words.texts[at:end]), "unheld")[0] for at in range(words.at, end)):
        note = shown(f"note: {words.typed(words.at, words.end)}")
        raise HousewrightError(
            f"Housewright can't add {shown(words.typed(words.at, end))}, but it can keep your words: write {note}."
        )


def _skip_look(words: Words, end: int, scene: Scene, or_loot: bool) -> bool:
    """Reads a word that has no slot, before the noun of a known piece, opening or stair: "iron" in "iron door"."""
    tails = [" ".join(words.texts[at:end]) for at in range(words.at + 1, end)]
    is_way = any(sort_of(tail)[0] in (*OPENINGS, *STAIRS) for tail in tails)
    is_piece = not or_loot and any(piece_called(tail, scene)[0] for tail in tails)
    text = words.typed(words.at, end)
    if not is_way and (not is_piece or " of " in text or (not words.sees("looks") and loose_match(text))):
        return False
    if not words.take("looks"):
        qualities = {spelling[0] for spelling, term in spellings("qualities").items() if term in ADJECTIVES}
        if words.peek() not in qualities and (hint := _slip(words.peek(), qualities)):
            raise Unread(f"The word {shown(words.peek())} is not understood.{hint}")
        words.at += 1
    return True


def _slip(word: str, known: set[str]) -> str:
    """The question that offers the known word which this one misses by about a letter, or else ""."""
    alike = (each for each in known if each[0] == word[:1] and abs(len(each) - len(word)) <= 1)
    alike = (each for each in alike if len(word) > SHORT_LETTERS or sorted(each) == sorted(word))
    return nearest(word[:40], alike, SLIP_LIKENESS)


def _misspelt(text: str, scene: Scene) -> str:
    known = {*known_kinds(), *scene.piece_kinds.values(), *(" ".join(each) for each in spellings("sorts"))}
    return _slip(text.lower(), known) or _slip(text.lower().split()[-1], known - {text.lower().split()[-1]})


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
    labels = {(entry.name or entry.kind).lower() for entry in scene.building.brief.rooms}
    is_usual = loose_match(text) and sort in ("", "room", "cellar", "attic")
    is_room = is_usual or text in labels or sort_of(text, "annexes")[0]
    if not (sort or piece or is_room):
        return None
    limit, words.end = words.end, end
    purpose = read_purpose(words, scene) if is_room else None
    purpose = purpose or (purpose_called("room", scene.building.brief) if sort == "room" else None)
    words.at, words.end = end, limit
    if not (sort or piece or purpose):
        words.at = start
        return None
    rooms = bool(purpose and (found := loose_match(text)) and found.plural)
    return New("" if sort == "room" else sort, piece, purpose, plural or pieces or rooms)


def _sort_first(slots: Slots, end: int) -> New | None:
    """Reads the terse "door kitchen to hall", "room library" or "guard Bob"."""
    words, start, sort = slots.words, slots.words.at, sort_of(slots.words.peek())[0]
    if words.is_hyphened(start + 1) or words.texts[end - 1] in GENERIC_WORDS or end == start + 1:
        return None
    words.at += 1
    if sort in ("door", "window", "arch", "stair", "ladder", "hatch"):
        return New(sort)
    if sort == "guard" and words.typed(start + 1, end).istitle():
        words.at = end
        slots.fill("name", words.typed(start + 1), start)
        return New(sort)
    if sort == "room" and (purpose := read_purpose(words, slots.scene)):
        return New(purpose=purpose)
    words.at = start
    return None


def _adjective(slots: Slots) -> bool:
    words, start = slots.words, slots.words.at
    if size := amounts.lengths(words, slots.scene.building):
        if words.texts[words.at - 1] == "cell" and (
            words.done or words.sees("prepositions") or words.sees("cues")
        ):
            words.at -= 1  # a room of that kind
        extent = words.take("extents") or "width"
        return slots.fill("size", size, start) if len(size) == 2 else slots.fill(extent, size[0], start)
    if words.texts[noun_end(words) - 1] != "key" and (
        storeys := amounts.storeys(words, slots.scene.building)
    ):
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


def unknown_new(text: str, scene: Scene) -> HousewrightError:
    if not text.strip():
        return Unread("It does not say what to add.")
    return HousewrightError(
        f"{shown(text)} is no known room, piece or opening.{_misspelt(text, scene)} For a piece of your own, write "
        "\"put a 'name' in room 3 as furniture\". A new kind of room goes in quotes, and loot needs its worth. "
        "`housewright list --kinds` gives the known ones."
    )
