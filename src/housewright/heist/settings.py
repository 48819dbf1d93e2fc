"""Reads the data files of heists: what each level of difficulty asks, and what loot each kind of room holds."""

from functools import cache

from msgspec import Struct

from housewright import data
from housewright.model.building import Room
from housewright.model.heist import Difficulty, Rules
from housewright.model.room_names import lineage


class Challenge(Struct, frozen=True, forbid_unknown_fields=True):
    """What a level of difficulty asks of a heist."""

    least_rooms: int
    least_area: float  # of floor, in m²
    loot: tuple[int, int]  # pieces, least and most
    rooms_per_loot: float
    locks: int  # locked rooms, at most
    rooms_per_guard: float
    patrolled: float  # the share of the rooms
    pause: tuple[int, int]  # at a post, in turns, least and most
    rules: Rules
    chained: bool = False  # one key lies in another locked room
    hinders: bool = False  # rounds that do not delay the thief are drawn again
    outside: bool = False  # one more guard walks round the outside


class Hoard(Struct, frozen=True, forbid_unknown_fields=True):
    """The loot of some kinds of room, by name with its value, and how strongly those rooms attract loot."""

    appeal: float
    loot: dict[str, int]
    prizes: dict[str, int]
    rooms: tuple[str, ...] = ()


class LootTable(Struct, frozen=True, forbid_unknown_fields=True):
    """The contents of loot.toml: the furniture that holds things, the guards' names, and the hoards."""

    holders: tuple[str, ...]
    guards: tuple[str, ...]
    outside_guard: str
    hoards: tuple[Hoard, ...]

    def hoard(self, room: Room) -> Hoard:
        suited = (hoard for kind in lineage(room.kind) for hoard in self.hoards if kind in hoard.rooms)
        return next(suited, self.hoards[-1])


@cache
def challenges() -> dict[Difficulty, Challenge]:
    return data.read("heists.toml", dict[Difficulty, Challenge])


@cache
def loot_table() -> LootTable:
    return data.read("loot.toml", LootTable)
