"""Gives rooms constructions and claddings that exist, suit one another, and carry what stands on them."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from housewright.checks import Fault
from housewright.editing.repairs.faulty import attic_rooms_at_fault, rooms_at_fault
from housewright.editing.trials import Mending
from housewright.editing.walling import (
    fabric_of,
    faced_as_below,
    rewalled,
    stronger_walls,
    walled_like_neighbours,
    wallings_in,
)
from housewright.model.building import Building
from housewright.model.things import exchanged
from housewright.solids.stacks import Walling


def with_new_rooms_walled(building: Building, mending: Mending) -> Building:
    """Walls each new room that names no construction or cladding. In a file, a new room is one that has no way in."""
    plain = [
        (s, room)
        for s in building.main_storeys
        for room in s.rooms
        if not (room.construction or room.cladding)
    ]
    if not (plain and building.constructions):
        return building
    old = {room.id for room in mending.before.rooms}
    if mending.by_hand:
        old = {r.id for _, r in plain if (held := building.contents(r)).doors or held.stairs or r.void}
    for storey, room in plain:
        if room.id not in old and (walled := walled_like_neighbours(building, storey.level, room)) != room:
            building = exchanged(building, {room.id: walled})
    return building


def with_known_walling(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    """Defines what is built in, drops unknown variants, and puts the nearest walling in place of one that can't be."""
    fabric, choices = fabric_of(building), wallings_in(building)
    wrong = dict.fromkeys((room.construction, room.cladding) for room in rooms_at_fault(building, faults))
    variants = {
        name: variant
        for name, variant in building.variants.items()
        if name not in fabric.claddings or variant in fabric.claddings[name].variants
    }
    known = {
        built: fabric.constructions[built] for built, _ in wrong if built and built in fabric.constructions
    }
    building = replace(building, variants=variants, constructions=building.constructions | known)
    built_of, faced_with = (
        Counter(getattr(room, part) for room in building.rooms) for part in Walling._fields
    )
    changes = {}
    for room in building.rooms:
        pair = room.construction, room.cladding
        if pair in wrong and pair not in choices and (room.cladding or room.construction not in known):
            # Of the two, the rarer in the building is what was changed on purpose.
            order = (1, 0) if faced_with[room.cladding] <= built_of[room.construction] else (0, 1)
            changes[room.id] = min(choices, key=lambda each: [each[part] != pair[part] for part in order])
    return rewalled(building, changes)


def strengthened(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    """The building with stronger walls under what they could not carry. A held room keeps its cladding."""
    rooms = attic_rooms_at_fault(building, faults)
    building = exchanged(building, {room.id: faced_as_below(building, room) for room in rooms})
    return rewalled(building, dict(stronger_walls(building, mending.held)))
