"""Which rooms each level of cellars is to have: those that the brief lists, and those that suit the house."""

from collections.abc import Set
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from housewright.errors import DoesNotFit
from housewright.model.brief import Brief
from housewright.model.building import Building
from housewright.model.geometry import Cell
from housewright.model.kinds import RoomKind, usual
from housewright.model.levels import GROUND_LEVEL
from housewright.model.room_names import lineage
from housewright.model.storey import Storey
from housewright.model.usual_rooms import usual_rooms

ROOM_TO_SPARE = 1.6  # a cellar's floor ÷ the least areas of its listed rooms
STAIR_M2 = 8.0  # with its landing
LARGE_HOUSE_M2 = 300.0  # of the ground storey
GAOL_CHANCE = {(False, -1): 0.0, (True, -1): 0.12, (False, -2): 0.1, (True, -2): 0.35}  # by (is large, level)
SHUFFLE = 2.5  # the places by which a usual room may move in its table
# The kinds that go on the second level, if there is one.
DEEP_KINDS = frozenset({"dungeon", "cell", "crypt", "torture chamber", "ice house"})
OVER_CRYPTS = ("chapel", "shrine")  # the rooms that have a crypt, where a cellar passes under them


class Link(NamedTuple):
    """A stair between two kinds of room, on a cellar's level and on the next one up. None is any passable room."""

    lower: str | None
    upper: str | None


def lists_by_level(brief: Brief, levels: int, most: int, capacity: float) -> dict[int, list[RoomKind]]:
    """Shares out the listed cellar rooms among the levels, from the top down. `capacity` is the m² that one holds.

    There are as many as `levels`, or up to `most` if the list needs them.
    """
    entries = [entry for entry in brief.rooms if entry.in_cellar and entry.count]
    listed = {entry.kind for entry in brief.rooms}
    named = dict.fromkeys(kind for entry in brief.rooms for kind in entry.adjoins if kind not in listed)
    entries += [replace(usual(kind), optional=True) for kind in named if usual(kind).in_cellar]
    upstairs = listed - {entry.kind for entry in entries}
    lists: dict[int, list[RoomKind]] = {-1: [], -2: []}

    def partners(entry: RoomKind) -> set[str]:
        return {*entry.adjoins, *(other.kind for other in brief.rooms if entry.kind in other.adjoins)}

    def level_of(entry: RoomKind) -> int:
        if isinstance(entry.storey, int):
            return entry.storey
        if most == 1 or not upstairs.isdisjoint(partners(entry)):
            return -1
        beside = [level for level in lists if any(other.kind in partners(entry) for other in lists[level])]
        first, second = (sum(e.count * e.area[0] for e in lists[level]) for level in lists)
        is_full = first + entry.required * entry.area[0] > capacity and first > second
        is_deep = levels > 1 and not DEEP_KINDS.isdisjoint(lineage(entry.kind))
        return beside[0] if beside else -2 if is_full or is_deep else -1

    def freedom(entry: RoomKind) -> tuple[bool, bool]:
        """Sorts first the entries that name a storey, and then those that adjoin a room upstairs."""
        return not isinstance(entry.storey, int), upstairs.isdisjoint(partners(entry))

    for entry in sorted(entries, key=freedom):
        lists[level_of(entry)].append(entry)
    return lists if levels > 1 or (most > 1 and lists[-2]) else {-1: lists[-1]}


def links_up(building: Building, level: int, lists: dict[int, list[RoomKind]]) -> list[Link]:
    """Returns the stairs by which a level's listed rooms adjoin those of the next one up."""
    own = {entry.kind for entry in lists[level]}
    above = {each.kind for each in lists.get(level + 1, building.over(level).rooms)} - own
    pairs = [(entry.kind, kind) for entry in building.brief.rooms for kind in entry.adjoins]
    pairs += [pair[::-1] for pair in pairs]
    here = above.union(entry.kind for listed in lists.values() for entry in listed)
    elsewhere = {room.kind for storey in building.storeys for room in storey.rooms} - here
    if apart := next((pair for pair in pairs if pair[0] in own and pair[1] in elsewhere), None):
        raise DoesNotFit(
            f"The {apart[0]} is below ground, and can't adjoin the {apart[1]}, which is not on the storey over it. "
            "Give one of them another storey, or do not ask the two to adjoin."
        )
    return [Link(lower, upper) for lower, upper in dict.fromkeys(pairs) if lower in own and upper in above]


def usual_kinds(building: Building, level: int, rng: Random) -> list[RoomKind]:
    """Returns the rooms that suit a level of cellars under this building, the likeliest first."""
    tables, is_large = usual_rooms(), building.ground_m2 >= LARGE_HOUSE_M2
    over = [f"{room.kind} cellar" for room in building.ground_storey.rooms]
    own = next(filter(tables.__contains__, [*over, f"{building.brief.traits.style} cellar"]), None)
    name = own or ("large cellar" if is_large else "cellar")
    if level < GROUND_LEVEL - 1 and tables[name].spare[0].kind != "crypt":
        name = "deep cellar"
    first, *others = tables[name].spare
    places = [place + SHUFFLE * rng.random() for place in range(len(others))]
    kinds = [first, *(entry for _, entry in sorted(zip(places, others, strict=True)))]
    if not building.under(level).rooms and not own and rng.random() < GAOL_CHANCE[is_large, level]:
        before = 0 if name == "deep cellar" else 1  # any other cellar keeps its chief room first
        return [*kinds[:before], *tables["gaol"].spare, *kinds[before:]]
    return kinds


def crypt_for(above: Storey, cells: Set[Cell]) -> tuple[RoomKind, Cell] | None:
    """Returns a crypt and a cell that it is to hold, if most of a chapel stands over some cells."""
    for room in above.rooms:
        if room.kind in OVER_CRYPTS and 2 * len(under := sorted(cells & set(room.cells()))) > room.area:
            return usual("crypt"), under[len(under) // 2]
    return None
