"""Describes what differs between two versions of a building, in the lines that each command that changes one prints."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from housewright.errors import counted
from housewright.model.building import Building
from housewright.model.heist import Heist, Place
from housewright.model.storey import Opening, Room
from housewright.model.things import things_in

MOST_NAMED = 4  # new things in one line. More are only counted


class Item(NamedTuple):
    """One room, opening, roof or other thing in a building, as it is compared."""

    label: str  # as a line names it
    place: Place
    value: Hashable  # the whole thing, by which a change to it is seen
    rooms: frozenset[str]  # the ids of those that it is in, or between
    is_users: bool  # it is pinned


Items = dict[Hashable, Item]  # by what makes a thing the same one in another version


# The heading of each line, in order, and the stage that makes such things.
STAGE_OF = {
    "Rooms": "rooms",
    "Stairs": "stairs",
    "Columns": "structure",
    "Doors": "doors",
    "Outside steps": "doors",
    "Roofs": "roofs",
    "Chimneys": "roofs",
    "Windows": "windows",
    "Furniture": "furniture",
    "Loot": "heist",
    "Keys": "heist",
    "Guards": "heist",
}


def differences(
    before: Building, after: Building, redrawn: Collection[str] = (), besides: Collection[str | None] = ()
) -> list[str]:
    """A line for each kind of thing that has changed, other than those whose ids are in `besides`.

    What was moved, altered or removed is named, unless its stage is among those `redrawn`.
    """
    lines: list[str] = []
    redrawn = {*redrawn, "doors", "furniture"} if "rooms" in redrawn else redrawn
    olds, news = _items(before), _items(after)
    gone = olds["Rooms"].keys() - news["Rooms"].keys()
    for heading, stage in STAGE_OF.items():
        old, new = _unlike(olds[heading], news[heading], besides)
        if stage in redrawn:
            clauses = list(_redrawn(old, new))
        elif stage == "furniture":
            clauses = list(_by_room(old, new, gone))
        else:
            clauses = list(_clauses(old, new, gone))
        if clauses:
            lines.append(f"{heading}: {'; '.join(clauses)}")
    kept = things_in(after)
    pinned = (name for name, at in things_in(before).items() if at.thing.pinned and hasattr(at.thing, "id"))
    if lost := [name for name in pinned if name not in kept and name not in besides]:
        lines.append(f"Gone, though pinned: {', '.join(lost)}")
    if before.heist and after.heist and "heist" not in redrawn:
        lines += _heist_lines(before.heist, after.heist)
    return lines


def _unlike(old: Items, new: Items, besides: Collection[str | None]) -> tuple[Items, Items]:
    """The items of two versions, without those that are the same in both."""
    same = {
        key
        for key in old
        if key in new and (old[key].place, old[key].value) == (new[key].place, new[key].value)
    }
    was, now = (
        {key: item for key, item in items.items() if key not in same and item.label not in besides}
        for items in (old, new)
    )
    return was, now


def _redrawn(old: Items, new: Items) -> Iterator[str]:
    if old or new:
        yield f"{len(new):,} in place of {len(old):,}"


def _clauses(old: Items, new: Items, gone: Collection[Hashable]) -> Iterator[str]:
    """Yields what was added, removed, moved and altered. What went with rooms that are `gone` is only counted."""
    added = [item for key, item in new.items() if key not in old]
    if len(added) > MOST_NAMED:
        yield f"{len(added):,} added"
    else:
        yield from (f"{item.label} added at {_at(item.place)}" for item in added)
    with_rooms = [key for key, was in old.items() if key not in new and not was.rooms.isdisjoint(gone)]
    if len(with_rooms) > MOST_NAMED:
        yield f"{len(with_rooms):,} removed"
        old = {key: was for key, was in old.items() if key not in with_rooms}
    risen = {key: new[key].place[0] - was.place[0] for key, was in old.items() if key in new}
    for way, sign in (("up", 1), ("down", -1)):
        if lifted := [k for k in risen if risen[k] == sign and old[k].place[1:] == new[k].place[1:]]:
            yield f"{old[lifted[0]].label if len(lifted) == 1 else f'{len(lifted):,}'} moved {way} a storey"
            old = {key: was for key, was in old.items() if key not in lifted}
    for key, was in old.items():
        if key not in new:
            yield f"{was.label} at {_at(was.place)} removed"
        elif isinstance(was.value, Room) and isinstance(now := new[key].value, Room):
            yield f"{was.label} {_change_of_room(was.value, now)}"
        elif new[key].place != was.place:
            yield f"{was.label} moved from {_at(was.place)} to {_at(new[key].place)}"
        else:
            yield f"{was.label} at {_at(was.place)} {_alteration(was.value, new[key].value)}"


def _change_of_room(old: Room, new: Room) -> str:
    if set(old.cells()) != set(new.cells()):
        return "reshaped"
    fields = (name for name in old.__struct_fields__ if getattr(old, name) != getattr(new, name))
    return f"changed in its {' and '.join(name for name in fields if name != 'rects') or 'level'}"


def _alteration(old: Hashable, new: Hashable) -> str:
    if not (isinstance(old, Opening) and isinstance(new, Opening)):
        return "altered"
    if old.kind != new.kind:
        return f"is now of the kind {new.kind}"
    words = {
        "resized": old.span != new.span,
        "locked" if new.lock else "unlocked": old.lock != new.lock,
        "made secret" if new.secret else "no longer secret": old.secret != new.secret,
        "hung another way": (old.swing, old.hinge) != (new.swing, new.hinge),
    }
    return next((word for word, holds in words.items() if holds), "altered")


def _by_room(old: Items, new: Items, gone: Collection[Hashable]) -> Iterator[str]:
    """Yields the clauses for furniture. A room that was furnished again is named, and not the pieces that it lost."""
    added = [item for key, item in new.items() if key not in old]
    rooms = dict.fromkeys(room for item in added for room in item.rooms)
    if len(added) > 1 and not any(item.is_users for item in added):
        yield f"set out afresh in {', '.join(rooms)}"
        old = {key: was for key, was in old.items() if was.rooms.isdisjoint(rooms)}
        new = {key: item for key, item in new.items() if key in old or item.rooms.isdisjoint(rooms)}
    yield from _clauses(old, new, gone)


def _at(place: Place) -> str:
    level, x, y = place
    return f"{x},{y} on storey {level}"


def _heist_lines(old: Heist, new: Heist) -> Iterator[str]:
    """Yields the lines for changes to the guards' rounds, the thief's start and the solution."""
    rounds = {guard.id: guard.route for guard in old.guards}
    if rerouted := [g.name or g.id for g in new.guards if rounds.get(g.id, g.route) != g.route]:
        yield f"Rounds changed: {', '.join(rerouted)}"
    if new.start != old.start:
        yield f"The thief's start moved from {_at(old.start)} to {_at(new.start)}"
    if new.solution != old.solution:
        was = f", where it took {len(old.solution) - 1:,}" * (0 < len(old.solution) != len(new.solution))
        yield f"The heist was proved again, in {counted(len(new.solution) - 1, 'turn')}{was}"


def _items(building: Building) -> dict[str, Items]:
    """All the things in a building, under their headings. Pins are left out, as they change nothing that is built."""
    items: dict[str, Items] = defaultdict(dict)
    things = things_in(building)
    label_of = {id(at.thing): name for name, at in things.items()}

    def add(heading: str, label: str, place: Place, value: Hashable, key: Hashable = None) -> None:
        """Adds a thing. With no `key`, it is known by its place."""
        cells = value.span.part(0).beside() if isinstance(value, Opening) else [place[1:]]
        room_at = building.over(place[0] - 1).room_at
        rooms = frozenset(room_at[cell].id for cell in cells if cell in room_at)
        if is_users := getattr(value, "pinned", False):
            value = replace(value, pinned=False)  # type: ignore[type-var]
        items[heading][place if key is None else key] = Item(label, place, value, rooms, is_users)

    for storey in building.storeys:
        level = storey.level
        for room in (room for room in storey.rooms if room.rects):
            add("Rooms", room.id, (level, *room.rects[0][:2]), replace(room, contents_pinned=False), room.id)
        for way in storey.openings:
            add("Windows" if way.is_window else "Doors", way.id, (level, *way.span[:2]), way, way.id)
        for steps in storey.steps:
            add("Outside steps", "a flight", (level, *steps.rect[:2]), steps)
        for column in storey.columns:
            add(
                "Columns",
                "a column",
                (level, int(column.at[0]), int(column.at[1])),
                column,
                (level, column.at),
            )
        for piece in storey.furniture:
            add("Furniture", piece.id, (level, *piece.rect[:2]), piece, piece.id)
    for stair in building.stairs:
        add("Stairs", label_of.get(id(stair), "a stair"), (stair.levels[0], *stair.foot), stair)
    for roof in (roof for roof in building.roofs if roof.rects):
        corner = min(rect[:2] for rect in roof.rects)
        add("Roofs", f"a {roof.form} roof", (roof.level, *corner), roof, corner)
    for stack in building.chimneys:
        add("Chimneys", "a stack", (stack.level, *stack.at), stack, stack.at)
    if heist := building.heist:
        seen: defaultdict[str, int] = defaultdict(int)
        for loot in heist.loot:
            seen[loot.name] += 1
            add("Loot", loot.name, loot.at, loot, (loot.name, seen[loot.name]))
        for key in heist.keys:
            add("Keys", key.name or key.id, key.at, key, key.id)
        for guard in heist.guards:  # a change of round has a line of its own
            add("Guards", guard.name or guard.id, guard.route[0][:3], guard.name, guard.id)
    return items
