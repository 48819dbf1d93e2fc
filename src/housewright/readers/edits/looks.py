"""Keeps what a phrase says and a building can't hold, such as that a door is of iron, as a note on the room."""

from collections import defaultdict
from collections.abc import Iterator

from housewright.model import edits
from housewright.model.edits import Edit
from housewright.model.storey import Opening
from housewright.readers.edits.names import read_name
from housewright.readers.edits.nouns import sort_of
from housewright.readers.edits.scene import Scene, spelt
from housewright.readers.edits.slots import Slots
from housewright.readers.edits.words import Unread


def note_on(name: str | None, text: str, scene: Scene) -> Edit:
    """A note on the room that a thing is in, or else on the building."""
    return edits.Note(next(filter(None, scene.rooms(name)), None) if name else None, text, unheld=True)


def unheld_look(slots: Slots) -> list[Edit]:
    """Reads "the shutters green", where a building has no such thing, or else reads nothing."""
    words, scene, start = slots.words, slots.scene, slots.words.at
    owner = read_name(words, scene)
    if not (owner and owner.are_rooms(scene)):
        owner, words.at = None, start
    words.take("determiners") or words.skip("'s")
    first = words.at
    ends = (end for end in (first + 2, first + 1) if end <= words.end)
    end = next((end for end in ends if sort_of(" ".join(words.texts[first:end]), "unheld")[0]), None)
    if end is None or spelt(noun := words.typed(first, end)) in scene.names:
        words.at = start
        return []
    words.at = end
    slots.read().get("surface")
    said = (*(slots.get("looks") or ()), *(material["typed"] for material in slots.get("materials") or ()))
    if not said:
        raise Unread(f"Housewright has no {noun} to change, but it can keep your words as a note.")
    owner = owner or slots.get("in", "of", "on")
    return [note_on(owner.one(scene) if owner else None, f"{noun}: {' '.join(said)}", scene)]


def looks_of(ids: list[str], owners: tuple[str, ...], looks: tuple[str, ...], scene: Scene) -> Iterator[Edit]:
    """Yields a note for each room that has some of the things. A door's is on the room that it was named by."""
    things = defaultdict[str, list[str]](list)
    for name in ids:
        thing, rooms = scene.thing(name), scene.rooms(name)
        room = next((room for room in (*owners, *rooms) if room and room in rooms), "")
        noun = str(getattr(thing, "kind", name.rpartition("-")[0])).replace("-", " ")
        things[room].append(f"{scene.side_of(name, room)} {noun}" if isinstance(thing, Opening) else noun)
    for room, nouns in things.items():
        yield note_on(room, f"{', '.join(dict.fromkeys(nouns))}: {' '.join(looks)}", scene)
