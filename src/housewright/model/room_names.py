"""What the name of a room means: its plurals, its synonyms, the kind that it is like, and its misspellings."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct, structs

from housewright import data
from housewright.model.kinds import RoomKind, basic_kinds, usual

# As a name's last word, these don't say what the room is for.
GENERIC_WORDS = ("room", "chamber", "hall", "area", "space", "house")
SECRET_WORDS = ("secret", "hidden", "concealed")  # as a name's first word, these hide the room
# A plural's ending and its singular's. Each is tried, and the one that makes a known name is right.
ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ae", "a"), ("a", "um"), ("i", "us"))
# A slip is a letter that is missing, added, wrong or out of order. Names must be so long to be taken for slips.
ONE_SLIP_FROM = 4  # letters. Among shorter names, one letter makes another word
WRONG_LETTER_FROM = 5  # letters, so that a mail room is no main room
TWO_SLIPS_FROM = 8  # letters, not counting a generic last word
FIRST_LETTER_SLIP_FROM = 6  # letters, so that a red room is no bedroom
LONGEST_NAME = 24  # letters; a longer text is like no known name


class Vocabulary(Struct, frozen=True, forbid_unknown_fields=True):
    """The contents of data/room-names.toml."""

    places: frozenset[str]
    shorthand: dict[str, str]
    synonyms: dict[str, tuple[str, ...]]
    kinds: dict[str, dict[str, Any]]
    refused: dict[str, tuple[str, ...]]


class Match(NamedTuple):
    """A known name that some text spells."""

    name: str
    kind: str  # differs from the name where that is a synonym
    plural: bool


@cache
def vocabulary() -> Vocabulary:
    return data.read("room-names.toml", Vocabulary)


@cache
def known_kinds() -> frozenset[str]:
    return frozenset((*basic_kinds(), *vocabulary().kinds))


def letters_of(text: str) -> str:
    """Returns a name without its case, accents, spaces, hyphens and apostrophes."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", text.casefold()))


@cache
def _names() -> dict[str, Match]:
    pairs = [(name, kind) for kind, names in vocabulary().synonyms.items() for name in names]
    pairs += [(kind, kind) for kind in sorted(known_kinds())]
    return {letters_of(name): Match(name, kind, False) for name, kind in pairs}


def match(text: str) -> Match | None:
    """Returns the known name that the whole text spells, in the singular or the plural."""
    letters, names = letters_of(text), _names()
    if letters in names:
        return names[letters]
    singulars = (letters.removesuffix(many) + one for many, one in ENDINGS if letters.endswith(many))
    return next((names[each]._replace(plural=True) for each in singulars if each in names), None)


def loose_match(text: str) -> Match | None:
    """Returns what `match` does, and also finds a name with a word too many or too few: laundry room, dining."""
    rest, _, last = text.rpartition(" ")
    if found := match(text):
        return found
    if rest and last.removesuffix("s") in ("room", "area", "space") and (found := match(rest)):
        return found._replace(plural=last.endswith("s"))
    found = match(f"{text} room") if text.endswith(("ing", "guest")) else None
    return found if found and found.name.endswith("room") else None


def noun_phrase(text: str) -> tuple[list[str], str]:
    """Returns the words of a name up to its noun, and what follows that, as in "hall" and " of mirrors"."""
    before, *after = re.split(r"( (?:of|for) .*| #?\d+| [a-z])$", text, maxsplit=1)
    return re.split(r"[ _-]+", before), "".join(after)


def head(text: str) -> tuple[list[str], Match] | None:
    """Returns the words that qualify a known name, and that name, as in "wine" and "cellar"."""
    words, rest = noun_phrase(text)
    for start in range(max(0, len(words) - 3), len(words)):
        if found := loose_match(" ".join(words[start:])):
            if found.name not in GENERIC_WORDS or (start == 0 and not rest.startswith((" of", " for"))):
                return words[:start], found
            if found.name != "hall" and re.search(r"'s$|s'$", words[start - 1]):  # the cook's room
                return words[:start], found._replace(kind="quarters")
    return None


@lru_cache(maxsize=2048)
def lineage(kind: str) -> tuple[str, ...]:
    """Returns a kind and then each kind that it is like, the nearest first: wine cellar, cellar."""
    if kind in basic_kinds():
        return (kind,)
    if entry := vocabulary().kinds.get(kind):
        return (kind, *lineage(entry["like"]))
    return (kind, *lineage(found[1].kind)) if (found := head(kind)) else (kind,)


def is_known(kind: str) -> bool:
    """Whether a kind is a known one, or is named after one."""
    return lineage(kind)[-1] in basic_kinds()


def described(kind: str) -> RoomKind:
    """Returns a kind's usual size, storey and needs, with those that it takes from the kinds that it is like."""
    kinds = lineage(kind)
    fields = structs.asdict(usual(kinds[-1]))
    for each in reversed(kinds):
        fields |= vocabulary().kinds.get(each, {})
    fields.pop("like", None)
    if kind.partition(" ")[0] in SECRET_WORDS and fields["roofed"]:  # a dead end, which shows nothing outside
        fields |= {"secret": True, "access": "private", "window": "none", "outside_door": "none"}
    return msgspec.convert(fields | {"kind": kind}, RoomKind)


def misspelt(text: str) -> str | None:
    """Returns the known name that an unknown one misses by a letter, or by two if it is long."""
    words = text.split()
    stem = letters_of(text).removesuffix("s")
    stem = min((stem.removesuffix(word) for word in GENERIC_WORDS), key=len)
    letters = letters_of(text)
    if not ONE_SLIP_FROM <= len(letters) <= LONGEST_NAME:
        return None
    for slips in range(1, 2 + (len(stem) >= TWO_SLIPS_FROM)):
        for spelling in dict.fromkeys((letters, letters.removesuffix("s"))):
            near = {
                name for form in _shortened(spelling, slips) for name in _by_shortened(slips).get(form, ())
            }
            if len(stem) < FIRST_LETTER_SLIP_FROM or len(words) > 1 or slips > 1:
                near = {name for name in near if name[0] == letters[0] or sorted(name) == sorted(spelling)}
            if len(letters_of(words[0] if len(words) == 1 else stem)) < WRONG_LETTER_FROM:
                near = {
                    name for name in near if len(name) != len(spelling) or sorted(name) == sorted(spelling)
                }
            if near:  # the likeliest slip leaves the most letters in common
                likeliest = min(near, key=lambda name: (len(set(name) ^ set(spelling)), name))
                return _names()[likeliest].name
    return None


def _shortened(letters: str, most: int) -> Iterator[str]:
    """Yields a word with up to so many letters dropped. Two words within that many slips share one of these."""
    for length in range(len(letters) - most, len(letters) + 1):
        yield from map("".join, combinations(letters, length))


@cache
def _by_shortened(slips: int) -> dict[str, set[str]]:
    index: dict[str, set[str]] = {}
    for name in _names():
        for form in _shortened(name, slips) if len(name) >= ONE_SLIP_FROM else ():
            index.setdefault(form, set()).add(name)
    return index
