"""Parts a phrase that asks for several changes, and puts turns of speech in plainer words."""

import re
from collections.abc import Iterator
from functools import cache

from housewright import data
from housewright.readers.edits import amounts
from housewright.readers.edits.names import readings
from housewright.readers.edits.scene import Scene
from housewright.readers.edits.words import MOST_WORDS, Words, spellings

MOST_IN_AN_IDIOM = 200  # letters
JOINS = ("and", "then", "also", ";", ",", ".")


def parted(phrase: str) -> tuple[str, str]:
    """A phrase up to its second verb, as in "add a door and lock it", and the rest. A note runs to the end."""
    words = Words(phrase)
    first = words.take("verbs")
    if first in ("note", "write") or words.end > MOST_WORDS:
        return phrase, ""
    for at in range(max(words.at, 1), words.end):
        words.at = at
        if words.peek() in (":", "saying", "note", "notes", "description"):
            break
        if words.sees("cues") or not words.skip(*JOINS):
            continue
        while words.skip(*JOINS):
            pass
        start, verb = words.at, words.take("verbs")
        is_in_a_name = words.typed(start)[:1].isupper() and words.texts[start - 1] not in (".", ";")
        if verb and not is_in_a_name and (first, verb) != ("flip", "turn") and _has_object(words):
            return phrase[: words.words[at].start].strip(), phrase[words.words[start].start :]
    return phrase, ""


def _has_object(words: Words) -> bool:
    """Whether what follows a word shows it to be a verb, which "bar" and "slate" need not be."""
    is_id = words.is_hyphened(words.at + 1) and not words.is_hyphened(words.at)
    is_count = words.peek() in ("two", "three", "four") or words.peek().isdecimal()
    return bool(
        words.sees("pronouns")
        or words.sees("determiners")
        or words.peek() in ("room", "rooms", ":")
        or is_id
        or (is_count and words.peek(1).isalpha() and words.texts[words.at - 1] != "bar")
    )


def sharing_a_verb(phrase: str, scene: Scene) -> Iterator[tuple[str, str]]:
    """Yields the ways to read "make A stone and B brick" as two phrases, with the verb said again."""
    words = Words(phrase)
    start, verb = words.at, words.take("verbs")
    said = words.typed(start)
    for at in range(words.at + 2, words.end - 2 if words.end <= MOST_WORDS else 0):
        words.at = at
        if not words.skip("and"):
            continue
        after, is_definite = words.at, words.sees("determiners") == "the"
        if verb == "add" or (verb == "put" and not is_definite):  # a new thing, with a place of its own
            is_new = words.sees("determiners", "any") or amounts.whole(words)
            is_whole = is_new and any((w,) in spellings("prepositions") for w in words.texts[after:])
        else:
            is_whole = next(readings(words, scene), (None, words.end))[1] < words.end
        if is_whole:
            yield phrase[: words.words[at].start], f"{said} {phrase[words.words[after].start :]}".strip()


def rewordings(phrase: str) -> list[str]:
    """The plainer phrases that a turn of speech in data/idioms.toml may mean, the likeliest first."""
    words = Words(phrase)
    text = " ".join(words.typed(words.at, words.end).split())
    if len(text) > MOST_IN_AN_IDIOM or ":" in text or words.sees("verbs", "note", "write", "rename"):
        return []
    found = ((pattern.fullmatch(text), plain) for pattern, plain in _idioms())
    return next(([*map(match.expand, plain)] for match, plain in found if match), [])


@cache
def _idioms() -> list[tuple[re.Pattern[str], list[str]]]:
    looks = "|".join("[ -]".join(spelling) for spelling in spellings("looks"))
    table = data.read("idioms.toml", dict[str, list[str]])
    return [(re.compile(key.replace("LOOKS", looks), re.IGNORECASE), plain) for key, plain in table.items()]
