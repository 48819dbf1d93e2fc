"""Reads a phrase that asks for a change to a building, and writes a change as such a phrase.

A phrase is a verb, a thing, and then slots in any order: "move | the bed in room 4 | 2 cells | north". `names` reads
the thing and `slots` the rest. Each verb's reader makes edits of those, and the words are in data/phrases.toml.
"""

from contextlib import suppress
from itertools import islice

from housewright.errors import HousewrightError, shown
from housewright.model.building import Building
from housewright.model.edits import Edit
from housewright.model.limits import MAX_EDITS
from housewright.readers.edits import amounts
from housewright.readers.edits.clauses import parted, rewordings, sharing_a_verb
from housewright.readers.edits.examples import closest_examples, phrases_help
from housewright.readers.edits.names import subjects
from housewright.readers.edits.scene import Scene
from housewright.readers.edits.slots import Slots
from housewright.readers.edits.verbs import reader_of_verb
from housewright.readers.edits.words import Unread, Words
from housewright.readers.edits.writing import phrase_of

__all__ = ["phrase_of", "phrases_help", "read_clause", "read_edits", "read_ids", "read_level"]

MOST_PARTINGS = 3  # places at which a phrase is tried as two that share a verb


def read_edits(
    phrase: str, building: Building, first: Building | None = None, last_named: str | None = None
) -> list[Edit]:
    """The changes that a phrase of one clause asks for."""
    made, rest = read_clause(phrase, building, first, last_named)
    if rest:
        raise HousewrightError(f"Give {shown(rest)} as a phrase of its own.")
    return made


def read_clause(
    phrase: str, building: Building, first: Building | None = None, last_named: str | None = None
) -> tuple[list[Edit], str]:
    """The changes that a phrase begins with, and the rest of it, which is to be read once they are made.

    Rooms have the numbers of `first`, and "it" is the id `last_named`.
    """
    scene, refusals = Scene(building, first, last_named), list[HousewrightError]()
    phrase, rest = parted(phrase)
    for clause, more in [*map(parted, rewordings(phrase))] or [(phrase, "")]:
        try:
            return _read(clause, scene), "; ".join(filter(None, (more, rest)))
        except HousewrightError as refusal:
            refusals.append(refusal)
    with suppress(HousewrightError):
        for clause, more in islice(sharing_a_verb(phrase, scene), MOST_PARTINGS):
            with suppress(HousewrightError):
                return _read(clause, scene), "; ".join(filter(None, (more, rest)))
    hint = f" {closest_examples(phrase)}" if isinstance(refusals[0], Unread) else ""
    raise HousewrightError(f"{refusals[0]}{hint}")


def _read(clause: str, scene: Scene) -> list[Edit]:
    slots = Slots(Words(clause), scene)
    made = reader_of_verb(slots)(slots)
    slots.refuse_unused()
    if len(made) > MAX_EDITS:
        raise HousewrightError(f"It asks for {len(made):,} changes, and one phrase may make {MAX_EDITS:,}.")
    return made


def read_ids(name: str, building: Building, every: bool = False) -> list[str]:
    """The ids of the things that a name means. A singular that fits several is refused, unless `every` one will do."""
    words, scene = Words(name), Scene(building)
    if name in scene.things:
        return [name]
    things = subjects(words, scene)
    if not words.done:
        raise words.unread()
    if part := next((named for named in things if named.part), None):
        raise HousewrightError(f"{shown(part.typed)} has no id. Name a room, an opening, a stair or a piece.")
    things = [named._replace(plural=True) if every else named for named in things]
    return list(dict.fromkeys(each for named in things for each in named.ids(scene)))


def read_level(typed: str, building: Building) -> int | None:
    """The level that a number or a storey's name means, or None if it is neither. A number may be of no storey."""
    words = Words(typed)
    words.skip("the")
    start, level = words.at, amounts.whole(words)
    if level is not None and words.done:
        return level
    words.at = start
    storeys = amounts.storeys(words, building)
    return storeys.level if storeys and words.done else None
