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
from housewright.readers.edits.named import OUTDOORS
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
    if "over" in slots and slots.values["over"].fits and not slots.values["over"].are_rooms(slots.scene):
        slots.fill("at", slots.values.pop("over"))  # a porch over a door
    if passage := _passage(purpose, slots):
        yield passage
    elif "over" in slots or "under" in slots:
        yield _stacked(purpose, size, slots)
    elif "under level" in slots:
        yield added_storey("cellar", (purpose,), slots)
    elif storeys and not storeys.levels:
        yield added_storey(storeys.which, (purpose,), slots)
    else:
        entry = slots.get("entry")
        is_off = slots.typed.get("beside", "").lower().startswith("off") or "for" in slots
        is_off = is_off or (slots.typed.get("to") == "to" and "of" not in slots)  # it is given to that room
        for where in places(slots, "room"):
            off = where.beside if is_off and slots.scene.is_room(where.beside or "") else None
            yield edits.AddRoom(
                purpose, where, size, entry.rooms(slots.scene).one(slots.scene) if entry else off
            )


def _passage(purpose: RoomKind, slots: Slots) -> Edit | None:
    """A passage that has two ends. A tunnel that has only one leads outside."""
    scene, called = slots.scene, (purpose.name or purpose.kind).lower()
    if not purpose.kind.endswith(("corridor", "passage", "tunnel")):
        return None
    is_way_out = "outside" in slots or "outdoors" in slots or "tunnel" in called or "escape" in called
    if "between" in slots:
        start, end = slots.get("between")
    elif "from" in slots and ("to" in slots or "into" in slots or is_way_out):
        start, end = slots.get("from"), slots.get("to", "into") or OUTDOORS
    else:
        return None
    slots.used |= {"outside"} if end is OUTDOORS else set()
    is_plain = called.removeprefix("secret ").removeprefix("hidden ") == "passage"
    return edits.AddPassage(
        start.rooms(scene).one(scene),
        end.rooms(scene).one(scene),
        purpose.secret or purpose.kind.startswith("escape"),
        slots.get("name") or (None if is_plain else purpose.name or purpose.kind),
    )


def _stacked(purpose: RoomKind, size: tuple[int, int] | None, slots: Slots) -> Edit:
    """A room over or under another. It is cut from the room that has most of that place, if one has any."""
    scene, building, is_over = slots.scene, slots.scene.building, "over" in slots
    room = slots.values["over" if is_over else "under"].rooms(scene).one(scene)
    storey = (building.over if is_over else building.under)(scene.levels(room)[0])
    if not is_over and scene.levels(room)[0] <= 0:
        slots.get("under")
        return edits.AddRoom(purpose, Where(beside=room, relation="under"), size)
    if not storey.rooms:
        return added_storey("attic" if purpose.in_attic else "storey", (purpose,), slots)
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
