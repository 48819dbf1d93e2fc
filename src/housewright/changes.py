"""Describes what differs between two versions of a building, in the lines that `redo` and `grow` print."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from typing import NamedTuple

from housewright.errors import counted
from housewright.model.building import Building
from housewright.model.heist import Heist, Place


class Item(NamedTuple):
    """One room, opening, roof or other thing in a building, as it is compared."""

    label: str  # as a line names it
    place: Place
    value: Hashable  # all else that is known of it


Items = dict[Hashable, Item]  # by what makes a thing the same one in another version


def changes(before: Building, after: Building, redrawn: Collection[str] = ()) -> list[str]:
    """A line for each kind of thing that has changed.

    What was moved, altered or removed is named, unless its stage is among those `redrawn`. What is new is counted.
    """
    lines = []
    for heading, stage, items_of in _KINDS:
        old, new = items_of(before), items_of(after)
        if stage in redrawn:
            places = [{part.place for part in parts.values()} for parts in (old, new)]
            same = f", {len(places[0] & places[1]):,} in the same place" * bool(old)
            clauses = [f"{len(new):,} in place of {len(old):,}{same}"] * (old != new)
        else:
            clauses = list(_clauses(old, new) if stage != "furniture" else _by_room(before, after, old, new))
        if clauses:
            lines.append(f"{heading}: {'; '.join(clauses)}")
    if before.heist and after.heist and "heist" not in redrawn:
        lines += _proof(before.heist, after.heist)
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
    """The clauses for furniture. A room that has gained a piece is named in place of all that changed in it."""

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


def _proof(old: Heist, new: Heist) -> Iterator[str]:
    """Yields the lines for changes to the guards' rounds, the thief's start and the solution."""
    rerouted = [guard.name or guard.id for guard in new.guards if guard not in old.guards]
    if rerouted:
        yield f"Rounds changed: {', '.join(rerouted)}"
    if new.start != old.start:
        yield f"The thief's start moved from {_at(old.start)} to {_at(new.start)}"
    if new.solution != old.solution:
        was = f", where it took {len(old.solution) - 1:,}" * bool(old.solution)
        yield f"The heist was proved again, in {counted(len(new.solution) - 1, 'turn')}{was}"


def _openings(windows: bool) -> Callable[[Building], Items]:
    return lambda building: {
        (storey.level, each.span): Item(each.id, (storey.level, *each.span[:2]), each)
        for storey in building.storeys
        for each in storey.openings
        if each.is_glazed is windows
    }


def _rooms(building: Building) -> Items:
    return {
        room.id: Item(room.id, (storey.level, *room.rects[0][:2]), room)
        for storey in building.storeys
        for room in storey.rooms
    }


def _steps(building: Building) -> Items:
    return _by_place(
        Item("a flight", (storey.level, *steps.rect[:2]), steps)
        for storey in building.storeys
        for steps in storey.steps
    )


def _roofs(building: Building) -> Items:
    return _by_place(
        Item(f"the {roof.form} roof", (roof.level, *min(roof.cells())), roof) for roof in building.roofs
    )


def _chimneys(building: Building) -> Items:
    return _by_place(Item("a stack", (stack.level, *stack.at), stack) for stack in building.chimneys)


def _furniture(building: Building) -> Items:
    return {
        piece.id: Item(piece.id, (storey.level, *piece.rect[:2]), piece)
        for storey in building.storeys
        for piece in storey.furniture
    }


def _loot(building: Building) -> Items:
    loot = building.heist.loot if building.heist else ()
    return {index: Item(piece.name, piece.at, piece) for index, piece in enumerate(loot)}


def _keys(building: Building) -> Items:
    keys = building.heist.keys if building.heist else ()
    return {key.id: Item(key.name or key.id, key.at, key) for key in keys}


def _by_place(parts: Iterable[Item]) -> Items:
    return {part.place: part for part in parts}


_KINDS: tuple[tuple[str, str, Callable[[Building], Items]], ...] = (
    ("Rooms", "layout", _rooms),
    ("Doors", "doors", _openings(windows=False)),
    ("Outside steps", "doors", _steps),
    ("Roofs", "roofs", _roofs),
    ("Chimneys", "roofs", _chimneys),
    ("Windows", "windows", _openings(windows=True)),
    ("Furniture", "furniture", _furniture),
    ("Loot", "heist", _loot),
    ("Keys", "heist", _keys),
)
