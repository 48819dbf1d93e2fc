"""Keeps what a phrase says and a building can't hold, such as that a door is of iron, as a note on the room."""

from collections import defaultdict
from collections.abc import Iterator

from housewright.model import edits
from housewright.model.edits import Edit
from housewright.model.storey import Opening
from housewright.readers.edits.scene import Scene
from housewright.readers.edits.slots import Slots


def note_on(name: str | None, text: str, scene: Scene) -> Edit:
    """A note on the room that a thing is in, or else on the building."""
    return edits.Note(next(filter(None, scene.rooms(name)), None) if name else None, text, unheld=True)


def looks_of(ids: list[str], owners: tuple[str, ...], slots: Slots) -> Iterator[Edit]:
    """Yields a note for each room that has some of the things. A door's is on the room that it was named by."""
    scene, things = slots.scene, defaultdict[str, list[str]](list)
    for name in ids:
        thing, rooms = scene.thing(name), scene.rooms(name)
        room = next((room for room in (*owners, *rooms) if room and room in rooms), "")
        noun = str(getattr(thing, "kind", name.rpartition("-")[0])).replace("-", " ")
        things[room].append(f"{scene.side_of(name, room)} {noun}" if isinstance(thing, Opening) else noun)
    for room, nouns in things.items():
        yield note_on(room, f"{', '.join(dict.fromkeys(nouns))}: {' '.join(slots.get('looks'))}", scene)
