"""The purposes that a building's spaces may be given: those that its brief lists, and its layout's usual ones."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from housewright.model.brief import Brief
from housewright.model.kinds import RoomKind, usual
from housewright.model.room_names import lineage
from housewright.model.usual_rooms import OF_THE_KIND, UsualRooms, usual_rooms

BEDROOMS = frozenset({"bedroom", "guest room", "cubiculum"})
STAFF_BEDROOMS = frozenset({"servant's room", "monk's cell"})  # to count these is not to count the bedrooms


class Programme(NamedTuple):
    """A brief's list of rooms, merged with the usual rooms of its layout."""

    wanted: list[RoomKind]  # in this order, each takes the spaces that suit it best
    spare: list[RoomKind]  # each space that is left takes the one of these that suits it best
    insisted_on: list[RoomKind]  # those of the wanted that take even a space that suits them ill
    banned: set[str]  # the kinds of which the list asks for none
    usual: UsualRooms


def programme_of(brief: Brief, cramped: bool = False) -> Programme:
    """Returns a brief's programme. A kind that it lists under no other name is there that often, and no more.

    Of the rooms that its layout needs, a `cramped` house is held only to the kitchen, which may then be small.
    """
    table = usual_rooms().get(brief.traits.usual_rooms or "", UsualRooms())
    kinds = {entry.kind for entry in brief.rooms}
    banned = kinds - {entry.kind for entry in brief.rooms if entry.count or entry.per}
    displaced = {(e.kind, e.name) for e in brief.rooms if not table.at_least or e.kind in banned}
    beds = [e for e in brief.rooms if is_bedroom(e) and STAFF_BEDROOMS.isdisjoint(lineage(e.kind))]
    # Where a layout has rooms of its own, one royal bedroom is an addition to them and not a count.
    counted = sum(entry.count for entry in beds) > bool(table.needed or table.at_least)
    has_own_bed = counted and any("guest room" not in lineage(entry.kind) for entry in beds)

    def as_briefed(entry: RoomKind) -> RoomKind:
        if entry.kind not in kinds or table.at_least:
            return entry
        return replace(entry, **{key: getattr(brief.kind(entry.kind), key) for key in OF_THE_KIND})

    def kept(entries: Sequence[RoomKind], without_beds: bool) -> list[RoomKind]:
        return [
            as_briefed(entry)
            for entry in entries
            if displaced.isdisjoint(((entry.kind, None), (entry.kind, entry.name), (entry.name, None)))
            if not (without_beds and is_bedroom(entry))
        ]

    needed, spare = kept(table.needed, has_own_bed), kept(table.spare, counted)
    if cramped:
        small = usual("scullery")
        needed = [
            replace(e, area=(small.area[0], e.area[1]), width=small.width, serves=())
            if e.kind == "kitchen"
            else replace(e, optional=True)
            for e in needed
        ]
    listed = sorted(map(as_briefed, brief.rooms), key=lambda e: (-e.area[0] if e.required else 0, not e.name))
    if brief.traits.rooms_as_given:
        listed = [
            RoomKind(e.kind, e.name, e.required, area=(0, e.area[1]), width=0, roofed=e.roofed)
            for e in listed
        ]
    # The further rooms that come with a large floor must not take the places of the list's other rooms.
    further = [replace(entry, count=0, optional=True) for entry in listed if entry.per]
    listed = [replace(entry, per=None) for entry in listed if entry.count]
    wanted = listed + needed + [replace(entry, optional=True) for entry in kept(table.wanted, counted)]
    # A spare purpose that a listed room is to adjoin must have its place before that room does.
    adjoined = {kind for entry in listed for kind in entry.adjoins} - {entry.kind for entry in wanted}
    wanted += {e.kind: replace(e, count=1, optional=True) for e in spare if e.kind in adjoined}.values()
    return Programme(_in_order(wanted) + _in_order(further), spare, listed + further + needed, banned, table)


def is_bedroom(entry: RoomKind) -> bool:
    """Whether an entry is a bedroom in any words, such as a double bedroom, a guest room or a bedchamber."""
    return lineage(entry.kind)[-1] in BEDROOMS or entry.name == "bedchamber"


def _in_order(entries: list[RoomKind]) -> list[RoomKind]:
    """Returns the entries with the required ones first, but each after those that it is to adjoin."""
    waiting, ordered = sorted(entries, key=lambda entry: entry.optional), []
    while waiting:
        ahead = {entry.kind for entry in waiting}
        ready = (entry for entry in waiting if not ahead.intersection(entry.partners(ahead)) - {entry.kind})
        ordered.append(next(ready, waiting[0]))
        waiting.remove(ordered[-1])
    return ordered
