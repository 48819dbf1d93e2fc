"""Reads the phrases that end in the user's own text: names and notes. That text may hold any words."""

from housewright.errors import HousewrightError, shown
from housewright.model import edits
from housewright.model.edits import Edit
from housewright.readers.edits.named import Named
from housewright.readers.edits.names import need_name
from housewright.readers.edits.scene import Scene
from housewright.readers.edits.slots import Slots
from housewright.readers.edits.words import Unread, Words

MOST_BEFORE_TEXT = 16  # words that name the thing
BEFORE_A_NAME = ("to", "as", ":", "=", "into")
BEFORE_A_NOTE = (":", "=", "saying", "as", "with", ",", "that")


def id_for(named: Named, scene: Scene) -> str | None:
    """The id of the one thing that is named, or None for the building."""
    if named.part in ("building", "name", "notes") and not named.fits and not named.owners:
        return None
    if named.part not in ("", "name", "notes"):
        raise HousewrightError(f"{shown(named.typed)} can have no name or note. Its room can.")
    return named._replace(part="").one(scene)


def rename(slots: Slots) -> list[Edit]:
    words = slots.words
    name = _thing_before_text(words, slots.scene, BEFORE_A_NAME)
    return [edits.Rename(name, words.rest())]


def note(slots: Slots) -> list[Edit]:
    """Reads "on the kitchen: text", "'text' on the kitchen", or ": text" for the building."""
    words, scene, start = slots.words, slots.scene, slots.words.at
    words.skip("saying")
    if (text := words.quotation()) is not None and (words.done or words.take("prepositions")):
        return [edits.Note(None if words.done else _whole_name(words, scene, words.end), text)]
    words.at = start
    if words.skip(":", "that"):
        return [edits.Note(None, _note(words))]
    words.take("prepositions", "on", "to", "in", "for", "of") or words.skip("about")
    name = _thing_before_text(words, scene, BEFORE_A_NOTE)
    return [edits.Note(name, _note(words))]


def _note(words: Words) -> str:
    if words.done:
        raise Unread("It has no text for the note.")
    return words.rest(whole=True)


def names_a_label(words: Words) -> bool:
    """Whether what follows is "the name of ..." or "the kitchen's note", before "to"."""
    texts = words.texts[words.at : words.at + MOST_BEFORE_TEXT]
    texts = texts[: next((at for at, word in enumerate(texts) if word in BEFORE_A_NAME), 0)]
    return bool({"name", "label", "title", "note", "notes", "description"} & {*texts})


def set_label(slots: Slots) -> list[Edit]:
    words, start = slots.words, slots.words.at
    name = _thing_before_text(words, slots.scene, BEFORE_A_NAME)
    if {"name", "label", "title"} & {*words.texts[start : words.at]}:
        return [edits.Rename(name, words.rest())]
    is_replaced = start > 0  # by a verb such as "set", and not in "kitchen note: rats"
    return [edits.Note(name, text) for text in [""] * is_replaced + [_note(words)]]


def _thing_before_text(words: Words, scene: Scene, marks: tuple[str, ...]) -> str | None:
    """Reads the name of one thing, and any of the `marks` that parts it from a text.

    It ends at the first mark that gives one thing. With no such mark, it ends before an article, a capital or a
    quotation, and otherwise as late as it can.
    """
    start = words.at
    if words.done or (words.texts[words.end - 1] in marks and not {*words.texts[: words.end - 1]} & {*marks}):
        raise Unread("It needs a thing and then a text.")
    ends = range(start + 1, min(words.end, start + MOST_BEFORE_TEXT))
    marked = [end for end in ends if words.texts[end] in marks]
    marked.sort(key=lambda end: words.texts[end] in ("with", ",", "that"))
    likely = [
        end for end in ends if words.texts[end] in ("the", "") or words.typed(end, end + 1)[0].isupper()
    ]
    refusals = []
    for end in dict.fromkeys((*marked, *likely, *reversed(ends))):
        words.at = start
        try:
            name = _whole_name(words, scene, end)
        except HousewrightError as refusal:
            refusals.append(refusal)
            if end in marked and not isinstance(refusal, Unread) and end == marked[-1]:
                break  # the thing is unclear, and a shorter name would only hide that
            continue
        if marked and end < marked[0] and end not in likely:
            break  # words before the mark were not understood
        words.skip(*marks)
        words.skip(":")
        if not words.done:
            return name
    words.at = start
    if not marked:
        need_name(words, scene)
        if words.done:
            refusals = []
    clearest = sorted(refusals, key=lambda refusal: isinstance(refusal, Unread))
    raise (refusals[0] if marked else clearest[0]) if refusals else Unread("It has no text after the thing.")


def _whole_name(words: Words, scene: Scene, end: int) -> str | None:
    limit, words.end = words.end, end
    try:
        named = need_name(words, scene)
        if not words.done:
            raise words.unread()
        return id_for(named, scene)
    finally:
        words.end = limit
