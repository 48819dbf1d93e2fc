"""Reads the phrases that remove a thing, a wall, a storey, or all that is in a room."""

from collections.abc import Iterator

from housewright.errors import HousewrightError, shown
from housewright.model import edits
from housewright.model.edits import OUTSIDE, Edit
from housewright.model.heist import Loot
from housewright.model.stair import Stair
from housewright.model.storey import Furniture, Opening
from housewright.readers.edits import labels
from housewright.readers.edits.moving import rooms_of_wall
from housewright.readers.edits.named import Named
from housewright.readers.edits.names import subjects
from housewright.readers.edits.places import adjoining
from housewright.readers.edits.scene import EXACT, Scene
from housewright.readers.edits.slots import Slots
from housewright.readers.edits.words import Unread


def remove(slots: Slots, verb: str = "remove") -> list[Edit]:
    """Reads "remove", "empty" or "block". Only an opening or a stair is blocked, and a room that is emptied stays."""
    scene = slots.scene
    things = subjects(slots.words, scene)
    slots.read().get("outward", "down")  # "take it out"
    made = dict.fromkeys(edit for named in things for edit in _removals(named, verb, slots))
    order = {name: at for at, name in enumerate(scene.things) if isinstance(scene.thing(name), Stair | Loot)}

    def turn_of(edit: Edit) -> tuple[int, int]:
        """Stairs, loot and storeys are called by their places in a row, so the last of them go first."""
        if isinstance(edit, edits.RemoveStorey):
            return 1, -abs(edit.level)
        return 0, -order.get(edit.id, 0) if isinstance(edit, edits.Remove) else 0

    return sorted(made, key=turn_of)


def _removals(named: Named, verb: str, slots: Slots) -> Iterator[Edit]:
    scene = slots.scene
    if named.part in ("name", "notes"):
        ids = named._replace(part="").ids(scene) if named.fits else [labels.id_for(named, scene)]
        yield from (edits.Rename(name, "") if named.part == "name" else edits.Note(name, "") for name in ids)
    elif named.part == "lock":
        yield from (edits.Lock(name, False) for name in named.ids(scene))
    elif named.part == "wall" and verb == "remove":
        yield edits.Merge(*parted_by(named, scene), wall_only=True)
    elif verb == "empty" and (named.part == "building" or named.are_rooms(scene)):
        whole = named.part or (named.storeys and EXACT not in named.fits.values())
        rooms = list(named.fits or (room.id for room in scene.building.rooms)) if whole else named.ids(scene)
        pieces = [name for name, at in scene.things.items() if isinstance(at.thing, Furniture)]
        if not (pieces := [name for name in pieces if scene.rooms(name)[0] in rooms]):
            raise HousewrightError(f"There is no furniture in {shown(named.typed)}.")
        yield from map(edits.Remove, pieces)
    elif named.part:
        raise Unread(f"{shown(named.typed)} can't be removed.")
    elif named.storeys and verb == "remove":
        levels = named.storeys.levels or (named.storeys.level,)
        if len(levels) > 1 and not named.typed.lower().endswith("s"):
            some = " or ".join(f'"remove storey {level}"' for level in levels)
            raise HousewrightError(f"{shown(named.typed)} may mean more than one storey. Write {some}.")
        yield from map(edits.RemoveStorey, reversed(levels))
    else:
        for name in named.ids(scene):
            if verb != "remove" and not isinstance(scene.thing(name), Opening | Stair) == (verb == "block"):
                raise HousewrightError(
                    f'That can\'t be done to {name}. To take it away, write "remove {name}".'
                )
            heir = slots.get("into") if scene.is_room(name) else None
            yield edits.Remove(
                name, heir and adjoining(Named({name: EXACT}), heir.rooms(scene), scene)[1].one(scene)
            )


def parted_by(wall: Named, scene: Scene) -> tuple[str, str]:
    room, other = rooms_of_wall(wall, scene)
    beyond = (
        [other] if other else [name for name, sides in scene.walls(room).items() if {*sides} & {*wall.sides}]
    )
    if other == OUTSIDE or beyond == [OUTSIDE]:
        raise HousewrightError("An outer wall can't be removed. It can be moved, or given an arch.")
    if len(beyond) != 1:
        raise Unread(
            f'Name both rooms, as in "the wall between {room} and {(*filter(None, beyond), "B")[0]}".'
        )
    return room, beyond[0]
