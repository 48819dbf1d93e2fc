"""Reads what a room is to be for, such as "a wine cellar", by the names that a list of rooms may use."""

from msgspec.structs import replace

from housewright.errors import shown
from housewright.model.brief import Brief
from housewright.model.kinds import RoomKind
from housewright.model.room_names import GENERIC_WORDS, described, is_known, loose_match
from housewright.readers.edits.nouns import sort_of
from housewright.readers.edits.scene import Scene
from housewright.readers.edits.words import Unread, Words
from housewright.readers.room_phrases import read_phrase, suggested_spelling
from housewright.readers.units import Misread

MOST_IN_A_KIND = 6  # words
NOT_IN_A_KIND = frozenset({"a", "an", "the", "and", "all", "every", "called", "named", "new", "more"})


def noun_end(words: Words) -> int:
    """Where the name of a new thing ends: before the first word that begins a slot. "Bag of gold" is one name."""
    start = words.at
    for at in range(start + 1, min(words.end, start + MOST_IN_A_KIND) + 1):
        words.at = at
        word = words.peek()
        if words.is_hyphened(at) or word in ("'s", "'"):
            continue
        if word == "of" and words.peek(1).isalpha() and words.peek(1) not in ("the", "a", "room"):
            continue
        is_slot = any(words.sees(group) for group in ("prepositions", "cues", "fillers", "sides"))
        is_slot = is_slot or bool(words.sees("qualities", "up", "down", "outside", "furniture"))
        if is_slot or not word.isalpha() or word in ("upstairs", "downstairs", "underground", "a", "an"):
            break
    end, words.at = words.at, start
    return min(end, words.end)


def purpose_called(text: str, brief: Brief) -> RoomKind | None:
    """The kind of room that a text names, as the brief describes it if it does, or None if it is not known."""
    text = sort_of(text.lower(), "annexes")[0] or text
    for entry in brief.rooms:
        if text.lower() in (label := (entry.name or entry.kind).lower(), f"{label}s"):
            return _one_of(entry, entry.name)
    try:
        found = read_phrase(text)[0] if "(" not in text else {}
    except Misread:
        return None
    kind = str(found.get("kind", ""))
    if not loose_match(text.lower()) and not NOT_IN_A_KIND.isdisjoint(text.lower().split()):
        return None
    is_room = kind.rpartition(" ")[2] in GENERIC_WORDS
    if "count" in found or not (is_known(kind) or is_room) or suggested_spelling(kind):
        return None
    listed = next((entry for entry in brief.rooms if entry.kind == kind), None)
    purpose = _one_of(listed or described(kind), found.get("name"))
    return replace(purpose, area=tuple(found["area"])) if "area" in found else purpose


def _one_of(entry: RoomKind, name: str | None) -> RoomKind:
    return replace(entry, name=name, count=1, optional=False, per=None)


def read_purpose(words: Words, scene: Scene) -> RoomKind | None:
    """Reads a kind of room. In quotes, or before "(new kind)", any text is one."""
    start, brief = words.at, scene.building.brief
    if (text := words.quotation()) is None:
        end = noun_end(words)
        if words.texts[end : end + 3] != (",", "new", "kind"):
            purpose = purpose_called(words.typed(start, end), brief) if end > start else None
            words.at = end if purpose else start
            return purpose
        text, words.at = words.typed(start, end).lower(), end + 3
    if not text.strip():
        raise Unread("A kind of room needs a name.")
    listed = next((entry for entry in brief.rooms if entry.kind == text), None)
    known = None if listed or not loose_match(text.lower()) else purpose_called(text, brief)
    return known or _one_of(listed or described(text), None)


def need_purpose(words: Words, scene: Scene) -> RoomKind:
    """Reads a kind of room with its article, and with any name in quotes that it is called by."""
    words.skip("a", "an", "the", "another")
    if not (purpose := read_purpose(words, scene)):
        raise unknown_purpose(words)
    start = words.at
    if words.take("cues", "name") and (name := words.quotation()) is not None:
        return replace(purpose, name=name)
    words.at = start
    return purpose


def unknown_purpose(words: Words) -> Unread:
    if words.done:
        return words.unread()
    text = words.typed(words.at, noun_end(words))
    meant = suggested_spelling(text.lower())
    hint = f"Did you mean {meant!r}? " if meant else ""
    return Unread(f"There is no kind of room {shown(text)}. {hint}For a new kind, put its name in quotes.")
