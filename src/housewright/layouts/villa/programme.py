"""The purposes that a villa's rooms may be given: those that its brief lists, and then the usual ones."""

import math
import tomllib
from functools import cache
from typing import Any, NamedTuple

import msgspec
from msgspec import structs

from housewright import data
from housewright.errors import HousewrightError
from housewright.layouts.villa.floor import Role
from housewright.layouts.villa.grid import BAY_M
from housewright.model.brief import Brief
from housewright.model.kinds import RoomKind, usual

# The stages and the checks know these by a room's kind alone, so every room of a kind has the same.
OF_THE_KIND = ("access", "window", "outside_door", "roofed")
BAYS_PER_BAY = 1.25  # a listed room's, with its share of the halls, the stairs and the rooms that lead to it


class Programme(NamedTuple):
    asked: list[RoomKind]  # by the brief, or of any house: they take even a room that suits them ill
    wanted: list[RoomKind]  # those and others. In turn, each takes the room that suits it best
    others: list[RoomKind]  # each room that is left takes the one that suits it best
    placed: list[tuple[int, RoomKind]]  # each roofed room that the brief requires, after its level
    bays: float  # that the listed rooms call for on their fullest storey

    def large(self, bay_m2: float) -> list[tuple[int, int, Role]]:
        """The level, the bays and the role of each required room that one bay of some area would not hold."""
        return [
            (level, math.ceil(entry.area[0] / bay_m2), Role.GREAT if entry.passable else Role.APARTMENT)
            for level, entry in self.placed
            if entry.area[0] > bay_m2
        ]


def programme_of(brief: Brief, lenient: bool) -> Programme:
    """A kind that the brief lists under no other name is there as many times as the brief says, and no more.

    A `lenient` programme requires only what the brief does, for a house too cramped to have the usual rooms.
    """
    storeys = brief.storey_count
    kinds = {entry.kind for entry in brief.rooms}
    displaced = {(entry.kind, entry.name) for entry in brief.rooms}

    def as_briefed(entry: RoomKind) -> RoomKind:
        if entry.kind not in kinds:
            return entry
        return structs.replace(entry, **{key: getattr(brief.kind(entry.kind), key) for key in OF_THE_KIND})

    wanted, others = (
        [as_briefed(e) for e in entries if displaced.isdisjoint(((e.kind, None), (e.kind, e.name)))]
        for entries in _usual_purposes()
    )
    needs = [structs.replace(entry, optional=lenient) for entry in wanted if not entry.optional]
    wanted = needs + [entry for entry in wanted if entry.optional]
    listed = sorted(map(as_briefed, brief.rooms), key=lambda entry: -entry.area[0])
    # Each waits for those that it must adjoin.
    waiting = sorted(listed + wanted, key=lambda entry: entry.optional)
    wanted = []
    while waiting:
        ahead = {entry.kind for entry in waiting}
        ready = (entry for entry in waiting if not ahead.intersection(entry.partners(ahead)) - {entry.kind})
        wanted.append(next(ready, waiting[0]))
        waiting.remove(wanted[-1])

    placed, bays = [], [0.0] * storeys
    for entry in listed:
        levels, size = entry.levels(storeys), math.ceil(entry.area[0] / BAY_M[1] ** 2)
        if entry.required and not levels:
            raise HousewrightError(
                f"The {entry.name or entry.kind} is to be on storey {entry.storey}, and the villa's top storey is "
                f"{storeys - 1}. Use more storeys, or a lower one for that room."
            )
        if entry.roofed:
            placed += [(levels[number % len(levels)], entry) for number in range(entry.required)]
        for level in levels:
            bays[level] += BAYS_PER_BAY * size * entry.required / len(levels)
    return Programme(listed + needs, wanted, others, placed, max(bays))


@cache
def _usual_purposes() -> tuple[list[RoomKind], list[RoomKind]]:
    def completed(entry: dict[str, Any]) -> RoomKind:
        return msgspec.convert(structs.asdict(usual(entry["kind"])) | entry, RoomKind)

    table = tomllib.loads((data.FOLDER / "purposes.toml").read_text("utf-8"))
    return list(map(completed, table["wanted"])), list(map(completed, table["others"]))
