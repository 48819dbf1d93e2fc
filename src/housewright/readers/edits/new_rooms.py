"""Reads where a new room, storey or wall goes."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, cast

from msgspec.structs import replace

from housewright.errors import HousewrightError
from housewright.model import edits
from housewright.model.edits import Edit, Where
from housewright.model.geometry import Rect
from housewright.model.kinds import RoomKind
from housewright.model.storey import Opening
from housewright.readers.edits import amounts
from housewright.readers.edits.places import places
from housewright.readers.edits.purposes import need_purpose
from housewright.readers.edits.slots import Slots

MOST_OF_A_KIND = 30  # rooms, that a new storey is to have


def read_rooms_of_storey(slots: Slots) -> None:
    """Reads the rooms in "a storey with two bedrooms and a study"."""
    words, start, rooms = slots.words, slots.words.at, list[RoomKind]()
    while words.skip("with") if not rooms else words.skip(",") + words.skip("and"):
        count = amounts.whole(words) or 1
        rooms += [need_purpose(words, slots.scene)] * max(1, min(count, MOST_OF_A_KIND))
    if rooms:
        slots.fill("rooms", tuple(rooms), start)


def added_wall(slots: Slots) -> Iterator[Edit]:
    scene = slots.scene
    for where in places(slots, "way"):
        if where.room and where.beside is None:
            yield edits.Split(where.room, sides=where.sides)
            continue
        gaps = [
            name
            for name, at in scene.things.items()
            if isinstance(at.thing, Opening) and at.thing.is_wall_less
        ]
        if not (gaps := [name for name in gaps if {*scene.rooms(name)} == {where.room, where.beside}]):
            raise HousewrightError(
                'A wall can close an open stretch between two rooms, or split one: "split room 3".'
            )
        yield from map(edits.Remove, gaps)


def added_storey(which: str, rooms: tuple[RoomKind, ...], slots: Slots) -> Edit:
    slots.used |= {"up", "down", "under level", "over level", "level", "to level"}
    if slots.typed.get("sides", "").lower().endswith("top"):  # "on top"
        slots.used |= {"sides", "edge"}
    named = slots.get("under", "over", "from", "to", "beside", "on")
    where = Where(named.rooms(slots.scene).one(slots.scene)) if named else edits.ANYWHERE
    return edits.AddStorey(cast(Any, which), rooms, where)


def added_rooms(purpose: RoomKind, slots: Slots) -> Iterator[Edit]:
    """Yields a room in each place that is named, or a storey with that room if there is none where it goes."""
    purpose = replace(purpose, name=slots.get("name") or purpose.name)
    size = (
        (slots.get("width"), slots.get("depth"))
        if "width" in slots and "depth" in slots
        else slots.get("size")
    )
    if facade := slots.get("facade"):
        del slots.values["outside"]
        slots.fill("sides", (facade,))
    storeys = slots.values.get("level") or slots.values.get("to level")
    if "over" in slots or "under" in slots:
        yield _stacked(purpose, size, slots)
    elif "under level" in slots:
        yield added_storey("cellar", (purpose,), slots)
    elif storeys and not storeys.levels:
        yield added_storey(storeys.which, (purpose,), slots)
    else:
        yield from (edits.AddRoom(purpose, where, size) for where in places(slots, "room"))


def _stacked(purpose: RoomKind, size: tuple[int, int] | None, slots: Slots) -> Edit:
    """A room over or under another. It is cut from the room that has most of that place, if one has any."""
    scene, building, is_over = slots.scene, slots.scene.building, "over" in slots
    room = slots.values["over" if is_over else "under"].rooms(scene).one(scene)
    storey = (building.over if is_over else building.under)(scene.levels(room)[0])
    if not storey.rooms:
        return added_storey(
            "cellar" if not is_over else "attic" if purpose.in_attic else "storey", (purpose,), slots
        )
    slots.get("over", "under")
    hosts = Counter(host.id for host in map(storey.room_at.get, scene.cells(room)) if host and not host.void)
    if hosts:
        passages = {
            name for name in hosts if building.brief.kind(building.room(name).kind).access == "circulation"
        }
        return edits.AddRoom(
            purpose, Where(max(hosts, key=lambda name: (name not in passages, hosts[name]))), size
        )
    x, y, width, depth = Rect.enclosing(building.room(room).rects)
    return edits.AddRoom(purpose, Where(level=storey.level, cell=(x, y)), size or (width, depth))
