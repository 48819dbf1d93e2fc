"""The changes that move nothing: names, notes, floors and pins."""

from collections.abc import Iterable, Iterator
from random import Random

from msgspec.structs import replace

from housewright.editing.trials import Operation, Operations, Trial
from housewright.errors import HousewrightError, shown
from housewright.model.building import Building
from housewright.model.edits import Note, Pin, Rename, SetFloor
from housewright.model.heist import Guard, Key, Loot
from housewright.model.storey import Room
from housewright.model.things import Thing, exchanged, things_in


def _renamed(building: Building, edit: Rename, rng: Random) -> Iterator[Trial]:
    said = f"{edit.id or 'The building'} " + (
        f"is now called {shown(edit.name)}" if edit.name else "has no name"
    )
    if edit.id is None:
        yield Trial(replace(building, brief=replace(building.brief, name=edit.name)), said)
        return
    thing = things_in(building)[edit.id].thing
    if not isinstance(thing, Room | Loot | Key | Guard):
        raise HousewrightError(
            f"{edit.id} can't have a name. Rooms, loot, keys, guards and the building can."
        )
    name = edit.name or ("loot" if isinstance(thing, Loot) else None)
    yield Trial(exchanged(building, {edit.id: replace(thing, name=name, pinned=True)}), said)


def _noted(building: Building, edit: Note, rng: Random) -> Iterator[Trial]:
    def written_after(notes: str) -> str:
        return "\n".join(filter(None, (notes, edit.text))) if edit.text else ""

    said = f"{'Wrote a note on' if edit.text else 'Rubbed out the notes on'} {edit.id or 'the building'}"
    if edit.unheld:
        said += f", as Housewright has no other way to show this: {shown(edit.text)}"
    if edit.id is None:
        yield Trial(replace(building, notes=written_after(building.notes)), said)
        return
    if not isinstance(room := things_in(building)[edit.id].thing, Room):
        raise HousewrightError(f"{edit.id} can't have a note. Write it on its room, or on the building.")
    yield Trial(
        exchanged(building, {edit.id: replace(room, notes=written_after(room.notes), pinned=True)}), said
    )


def _floored(building: Building, edit: SetFloor, rng: Random) -> Iterator[Trial]:
    room = replace(building.room(edit.id), floor=edit.floor, pinned=True)
    yield Trial(exchanged(building, {edit.id: room}), f"Laid {edit.floor} in {edit.id}")


def with_pins(building: Building, ids: Iterable[str], pinned: bool = True) -> Building:
    """The building with some things pinned, or freed. A room takes with it all that it holds."""
    things, changes = things_in(building), dict[str, Thing | None]()
    for name in ids:
        if isinstance(thing := things[name].thing, Room):
            held = {id(each) for some in building.contents(thing) for each in some}
            changes |= {
                n: replace(at.thing, pinned=pinned) for n, at in things.items() if id(at.thing) in held
            }
            thing = replace(thing, contents_pinned=pinned)
        changes[name] = replace(thing, pinned=pinned)
    return exchanged(building, changes)


def _pinned(building: Building, edit: Pin, rng: Random) -> Iterator[Trial]:
    said = f"{'Pinned' if edit.pinned else 'Unpinned'} {edit.id}"
    whole = isinstance(things_in(building)[edit.id].thing, Room)
    yield Trial(with_pins(building, [edit.id], edit.pinned), said + " and all that it holds" * whole)


OPERATIONS: Operations = {
    (Rename, None): Operation(_renamed),
    (Note, None): Operation(_noted),
    (SetFloor, Room): Operation(_floored),
    (Pin, None): Operation(_pinned),
}
