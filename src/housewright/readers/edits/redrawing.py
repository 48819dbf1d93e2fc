"""Reads the phrases that leave a part of the building to chance again, as `redo` does."""

from typing import Any

from housewright.model import edits
from housewright.model.edits import Edit
from housewright.readers.edits.names import need_name
from housewright.readers.edits.slots import Slots


def redo(slots: Slots, *stages: str) -> list[Edit]:
    """Reads stages, storeys and rooms in any order. With no stage, a storey is replanned and a room refurnished."""
    words = slots.words
    named, within, difficulty = list(stages), list[int | str](), None
    while not words.done and not words.sees("cues", "seed"):
        start = words.at
        words.skip("all")
        words.skip("the", "a")
        if words.skip("and", ",", "'s", "everything", "at") or words.take(
            "prepositions", "in", "on", "of", "for", "as"
        ):
            continue
        if found := words.take("difficulties"):
            difficulty = found
        elif not words.peek(1).isdecimal() and (stage := words.take("stages")):
            named.append(stage)
        else:
            words.at = start
            within += _within(slots)
    slots.read()
    if not named:
        named = ["furniture" if within and all(isinstance(each, str) for each in within) else "rooms"]
    heist: Any = difficulty
    return [edits.Redraw(tuple(dict.fromkeys(named)), tuple(within), slots.get("seed"), heist)]


def _within(slots: Slots) -> list[int | str]:
    """Reads a storey or some rooms, up to the next stage."""
    words, start, limit = slots.words, slots.words.at, slots.words.end
    for end in range(start + 1, limit):
        words.at = end
        is_in_id = words.is_hyphened(end) or words.is_hyphened(end + 1)
        if (words.sees("stages") and words.peek() != "rooms" and not is_in_id) or words.sees("cues", "seed"):
            words.end = end
            break
    words.at = start
    named = need_name(words, slots.scene)
    words.end = limit
    if named.part == "building":
        return []
    if named.storeys:
        return [*(named.storeys.levels or (named.storeys.level,))]
    return [*named.rooms(slots.scene).ids(slots.scene)]
