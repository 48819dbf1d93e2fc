"""Holds a new room to what the user has said of its place: the room that it opens from, and its side of that."""

from typing import NamedTuple

from housewright.editing.operations.massing.features import FEATURE_KINDS
from housewright.editing.operations.whereabouts import room_named
from housewright.editing.trials import Trial
from housewright.model.building import Building
from housewright.model.edits import OUTSIDE, AddRoom
from housewright.model.secrets import hidden_rooms
from housewright.model.storey import Room


class Entry(NamedTuple):
    """The room that a new one is to open from."""

    room: Room
    only: bool  # it is to open from no other
    hidden: bool  # and is to be hidden, by its own door or as that room is


def entry_of(building: Building, edit: AddRoom) -> Entry | None:
    """It is None if no room was named, or if the new one is entered from outside or is part of the room behind it."""
    kind, room = (
        building.brief.kind(edit.purpose.kind),
        room_named(building, edit.opens_from or edit.where.beside),
    )
    if (
        not room
        or room.void
        or kind.kind in FEATURE_KINDS
        or (kind.access == "outside" and not edit.opens_from)
    ):
        return None
    hidden = kind.secret or room.id in hidden_rooms(building)
    return Entry(room, hidden or bool(edit.opens_from), hidden)


def held_to(entry: Entry, trial: Trial) -> Trial:
    """The trial of one new room, which fails unless that opens as it should once all is mended."""
    (name,), source = trial.new_rooms, entry.room.id
    others = {room.id for room in trial.building.rooms_beside(name)} - {source} if entry.only else set()
    apart = frozenset(frozenset((name, other)) for other in (*others, *[OUTSIDE] * entry.hidden))

    def unmet(building: Building) -> str | None:
        joined = {room.id for room in building.rooms_joined_to(name)}
        if source not in joined:
            return f"The new room could have no door from {source}."
        if also := joined & others:
            return f"The new room would open from {min(also)} as well as from {source}."
        return (
            "The new room would not be hidden."
            if entry.hidden and name not in hidden_rooms(building)
            else None
        )

    said = trial.said if trial.said.endswith(f" {source}") else f"{trial.said}. It opens from {source}"
    return trial._replace(said=said, apart=trial.apart | apart, unmet=unmet)
