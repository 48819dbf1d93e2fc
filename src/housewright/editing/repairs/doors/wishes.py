"""Meets the brief's wishes with a door, where that is natural and undoes nothing that the user has just done."""

from collections.abc import Callable, Sequence
from functools import partial

from housewright.checks import Fault
from housewright.editing.openings.changes import openings_per_round
from housewright.editing.openings.hanging import PRIVACY
from housewright.editing.repairs.doors.joining import Joiner
from housewright.editing.repairs.doors.ways_in import ReachedFloor, cost_of_entry
from housewright.editing.repairs.faulty import rooms_at_fault
from housewright.editing.trials import Mending, Repair
from housewright.model.building import Building
from housewright.model.secrets import hidden_rooms
from housewright.model.storey import Room
from housewright.model.things import things_in


def _outside_door(joiner: Joiner, room: Room, mending: Mending) -> None:
    if joiner.building.storey_of(room).on_ground and room.id not in hidden_rooms(joiner.building):
        joiner.join(joiner.links(room, lambda source: None if source else 0.0))


def _door_to_partner(joiner: Joiner, room: Room, mending: Mending) -> None:
    building, brief = joiner.building, joiner.building.brief
    if not (brief.traits.doors_follow_purposes and brief.kind(room.kind).passable):
        return
    kinds, hidden = {each.kind for each in building.storey_of(room).rooms}, hidden_rooms(building)
    entries = [entry for entry in brief.rooms if entry.kind == room.kind] or [brief.kind(room.kind)]
    joined = {each.kind for each in building.rooms_joined_to(room)}
    for kind in dict.fromkeys(kind for entry in entries for kind in entry.partners(kinds)):
        if kind not in joined and brief.kind(kind).passable and room.id not in hidden:
            others = {each.id for each in building.rooms_beside(room) if each.kind == kind} - hidden
            joiner.join(
                link for link in joiner.links(room, lambda _: 0.0) if link.walls[0].leads_to in others
            )


def _public_door(joiner: Joiner, room: Room, mending: Mending) -> None:
    """Gives a door to a room that lies behind a private one, unless the user has just shut a way to it."""
    building = joiner.building
    is_parted = any(room.id in pair for pair in mending.trial.apart)
    if is_parted and room.id not in mending.trial.new_rooms:
        return
    if links := list(joiner.links(room, _from_public(building, room))):
        floor = ReachedFloor(
            building, lambda each: building.brief.kind(each.kind).access not in ("private", "closet")
        )
        joiner.join(links, partial(floor.opens_up, building))


def _plain_door(joiner: Joiner, room: Room, mending: Mending) -> None:
    """Gives a door to a room that an edit has left with only its secret one."""
    building, before = joiner.building, mending.before
    things = things_in(building)
    is_meant = any(getattr(things[name].thing, "secret", False) for name in mending.held if name in things)
    was_plain = room.id in {each.id for each in before.rooms} - hidden_rooms(before)
    if was_plain and not is_meant and room.id in hidden_rooms(building):
        joiner.join(joiner.links(room, _from_public(building, room)))


def _from_public(building: Building, room: Room) -> Callable[[Room | None], float | None]:
    """The cost of entering a room from each other that people pass through."""
    hidden, kinds = hidden_rooms(building), {each.kind for each in building.storey_of(room).rooms}

    def cost(source: Room | None) -> float | None:
        if source and source.id not in hidden and building.brief.kind(source.kind).passable:
            return cost_of_entry(building, kinds, room, source)
        return None

    return cost


REMEDIES = {
    "outside-door": _outside_door,
    "adjoins": _door_to_partner,
    "privacy": _public_door,
    "behind-secret": _plain_door,
}


def _granted(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    # `mend` would rather waive a wish than move the furniture of a room that the user never touched.
    joiner = Joiner(building, mending, gentle=mending.by_hand)
    for rule, remedy in REMEDIES.items():
        rooms = rooms_at_fault(building, [fault for fault in faults if fault.rule == rule])
        # A door to a passage may serve the rooms beyond it too, so the most public come first.
        rooms.sort(key=lambda room: PRIVACY[building.brief.kind(room.kind).access])
        for room in rooms[: openings_per_round(building)]:
            remedy(joiner, room, mending)
    return joiner.building


WISHES = Repair(tuple(REMEDIES), _granted)
