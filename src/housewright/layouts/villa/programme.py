"""The purposes that a villa's rooms may be given: those that its brief lists, and then the usual ones."""

import tomllib
from functools import cache
from typing import Any, NamedTuple

import msgspec
from msgspec import structs

from housewright import data
from housewright.model.brief import Brief
from housewright.model.kinds import RoomKind, usual

# The stages and the checks know these by a room's kind alone, so every room of a kind has the same.
OF_THE_KIND = ("access", "window", "outside_door", "roofed")


class Programme(NamedTuple):
    wanted: list[RoomKind]  # each takes the room that suits it best
    others: list[RoomKind]  # each room that is left takes the one that suits it best


def programme_of(brief: Brief) -> Programme:
    """A kind that the brief lists under no other name is there as many times as the brief says, and no more."""
    counted = {entry.kind for entry in brief.rooms if entry.name is None}
    listed = {entry.kind for entry in brief.rooms}
    named = {(entry.kind, entry.name) for entry in brief.rooms}

    def as_briefed(entry: RoomKind) -> RoomKind:
        if entry.kind not in listed:
            return entry
        return structs.replace(entry, **{key: getattr(brief.kind(entry.kind), key) for key in OF_THE_KIND})

    wanted, others = (
        [
            as_briefed(entry)
            for entry in entries
            if entry.kind not in counted and (entry.kind, entry.name) not in named
        ]
        for entries in _usual_purposes()
    )
    own = sorted(
        (as_briefed(entry) for entry in brief.rooms), key=lambda entry: (entry.optional, -entry.area[0])
    )
    if brief.rooms:  # what the brief requires comes first, and what every house needs comes next
        wanted = sorted(own + wanted, key=lambda entry: entry.optional and entry.kind != "great hall")
    return Programme(wanted, others)


@cache
def _usual_purposes() -> tuple[list[RoomKind], list[RoomKind]]:
    def completed(entry: dict[str, Any]) -> RoomKind:
        return msgspec.convert(structs.asdict(usual(entry["kind"])) | entry, RoomKind)

    table = tomllib.loads((data.FOLDER / "purposes.toml").read_text("utf-8"))
    return list(map(completed, table["wanted"])), list(map(completed, table["others"]))
