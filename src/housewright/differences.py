"""Describes what differs between two versions of a building, in the lines that `redo` and `grow` print."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator
from typing import NamedTuple

from housewright.errors import counted
from housewright.model.building import Building
from housewright.model.heist import Heist, Place


class Item(NamedTuple):
    """One room, opening, roof or other thing in a building, as it is compared."""

    label: str  # as a line names it
    place: Place
    value: Hashable  # the whole thing, by which a change to it is seen


Items = dict[Hashable, Item]  # by what makes a thing the same one in another version


# The heading of each line, in order, and the stage that makes such things.
STAGE_OF = {
    "Rooms": "layout",
    "Doors": "doors",
    "Outside steps": "doors",
    "Roofs": "roofs",
    "Chimneys": "roofs",
    "Windows": "windows",
    "Furniture": "furniture",
    "Loot": "heist",
    "Keys": "heist",
}


def differences(before: Building, after: Building, redrawn: Collection[str] = ()) -> list[str]:
    """A line for each kind of thing that has changed.

    What was moved, altered or removed is named, unless its stage is among those `redrawn`. What is new is counted.
    """
    lines, olds, news = [], _items(before), _items(after)
    for heading, stage in STAGE_OF.items():
        old, new = olds[heading], news[heading]
        if stage in redrawn:
            places = [{part.place for part in parts.values()} for parts in (old, new)]
            same = f", {len(places[0] & places[1]):,} in the same place" * bool(old)
            clauses = [f"{len(new):,} in place of {len(old):,}{same}"] * (old != new)
        else:
            clauses = list(_clauses(old, new) if stage != "furniture" else _by_room(before, after, old, new))
        if clauses:
            lines.append(f"{heading}: {'; '.join(clauses)}")
    if before.heist and after.heist and "heist" not in redrawn:
        lines += _heist_lines(before.heist, after.heist)
    return lines


def _clauses(old: Items, new: Items) -> Iterator[str]:
    if added := len(new.keys() - old.keys()):
        yield f"{added:,} added"
    for key, was in old.items():
        if key not in new:
            yield f"{was.label} at {_at(was.place)} removed"
        elif new[key].place != was.place:
            yield f"{was.label} moved from {_at(was.place)} to {_at(new[key].place)}"
        elif new[key].value != was.value:
            yield f"{was.label} at {_at(was.place)} altered"


def _by_room(before: Building, after: Building, old: Items, new: Items) -> Iterator[str]:
    """Yields the clauses for furniture. A room that was furnished again is named, and not the pieces that it lost."""

    def room_of(part: Item, building: Building) -> str:
        room = building.storey(part.place[0]).room_at.get(part.place[1:])
        return room.id if room else ""

    rooms = dict.fromkeys(room_of(part, after) for key, part in new.items() if key not in old)
    if rooms:
        yield f"set out afresh in {', '.join(rooms)}"
    yield from _clauses(
        {key: part for key, part in old.items() if key in new or room_of(part, before) not in rooms},
        {key: part for key, part in new.items() if key in old},
    )


def _at(place: Place) -> str:
    level, x, y = place
    return f"{x},{y} on storey {level}"


def _heist_lines(old: Heist, new: Heist) -> Iterator[str]:
    """Yields the lines for changes to the guards' rounds, the thief's start and the solution."""
    rerouted = [guard.name or guard.id for guard in new.guards if guard not in old.guards]
    if rerouted:
        yield f"Rounds changed: {', '.join(rerouted)}"
    if new.start != old.start:
        yield f"The thief's start moved from {_at(old.start)} to {_at(new.start)}"
    if new.solution != old.solution:
        was = f", where it took {len(old.solution) - 1:,}" * bool(old.solution)
        yield f"The heist was proved again, in {counted(len(new.solution) - 1, 'turn')}{was}"


def _items(building: Building) -> dict[str, Items]:
    """All the things in a building, under their headings."""
    items: dict[str, Items] = defaultdict(dict)

    def add(heading: str, label: str, place: Place, value: Hashable, key: Hashable = None) -> None:
        """Adds a thing. With no `key`, it is known by its place."""
        items[heading][place if key is None else key] = Item(label, place, value)

    for storey in building.storeys:
        level = storey.level
        for room in storey.rooms:
            add("Rooms", room.id, (level, *room.rects[0][:2]), room, room.id)
        for way in storey.openings:
            add(
                "Windows" if way.is_window else "Doors",
                way.id,
                (level, *way.span[:2]),
                way,
                (level, way.span),
            )
        for steps in storey.steps:
            add("Outside steps", "a flight", (level, *steps.rect[:2]), steps)
        for piece in storey.furniture:
            add("Furniture", piece.id, (level, *piece.rect[:2]), piece, piece.id)
    for roof in building.roofs:
        add("Roofs", f"the {roof.form} roof", (roof.level, *min(roof.cells())), roof)
    for stack in building.chimneys:
        add("Chimneys", "a stack", (stack.level, *stack.at), stack)
    if heist := building.heist:
        for index, loot in enumerate(heist.loot):
            add("Loot", loot.name, loot.at, loot, index)
        for key in heist.keys:
            add("Keys", key.name or key.id, key.at, key, key.id)
    return items
