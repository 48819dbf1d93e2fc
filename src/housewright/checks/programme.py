"""A building has the rooms that its brief lists, beside the rooms and with the doors that the brief asks for."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from housewright.checks.fault import Fault, corner, named, quoted
from housewright.checks.survey import Survey
from housewright.model.kinds import RoomKind
from housewright.model.levels import on_ground
from housewright.model.storey import Room

TOLERANCE_M2 = 1e-6


class Post(NamedTuple):
    """What tells the rooms of one entry from those of another."""

    kind: str
    name: str | None
    level: int


Holders = dict[Post, list[Room]]


def faults(survey: Survey) -> Iterator[Fault]:
    brief = survey.building.brief
    if brief.traits.from_drawings and not brief.drawings:
        return  # the user has set a building free of its list, to edit it
    listed = {(entry.kind, entry.name) for entry in brief.rooms}
    holders: Holders = defaultdict(list)
    for level, room in survey.rooms():
        # A room that was given a name of its owner's choosing still counts as one of its kind.
        holders[Post(room.kind, room.name if (room.kind, room.name) in listed else None, level)].append(room)
    yield from _counts(survey, holders)
    if brief.traits.plans_round_list:
        yield from _neighbours_of_all(survey, holders)
    elif not brief.traits.rooms_as_given:
        yield from _neighbours_of_required(survey, holders)
    yield from _outside_doors(survey, holders)


def _posts(survey: Survey, entry: RoomKind) -> list[Post]:
    as_given = survey.building.brief.traits.rooms_as_given
    levels = survey.storeys if as_given else entry.levels(survey.storeys_above_ground)
    return [Post(entry.kind, entry.name, level) for level in levels]


def _counts(survey: Survey, holders: Holders) -> Iterator[Fault]:
    """Deals the rooms to the entries, none twice.

    Any two entries' levels are nested or apart. So no dealing does better than to serve the entry with the
    fewest levels first, and to give it the smallest rooms that will do.
    """
    cell_m2 = survey.building.cell**2
    spare = {post: sorted(_cells(room) * cell_m2 for room in rooms) for post, rooms in holders.items()}
    for entry in sorted(survey.building.brief.rooms, key=lambda entry: len(_posts(survey, entry))):
        pools = [spare[post] for post in _posts(survey, entry) if post in spare]
        found, least = 0, 0 if survey.building.brief.traits.rooms_as_given else entry.area[0]
        while found < entry.required and _take_smallest(pools, least - TOLERANCE_M2):
            found += 1
        if found < entry.required:
            size = f" of at least {least:g} m²" if least else ""
            where = "" if entry.storey == "any" else f" (storey: {entry.storey})"
            yield Fault(
                "room-missing",
                f"the brief asks for {entry.required} × {quoted(entry.name or entry.kind)}{size}{where}, "
                f"and the building has {found}",
            )


def _cells(room: Room) -> int:
    """Its area, with any cell that two of its own rects share counted once."""
    return room.area if len(room.rects) == 1 else len(set(room.cells()))


def _take_smallest(pools: Sequence[list[float]], least: float) -> bool:
    """Removes the smallest area of at least `least` from some sorted lists, if they have one."""
    fits = [(pool, bisect_left(pool, least)) for pool in pools if pool and pool[-1] >= least]
    if fits:
        pool, index = min(fits, key=lambda fit: fit[0][fit[1]])
        del pool[index]
    return bool(fits)


def _neighbours_of_required(survey: Survey, holders: Holders) -> Iterator[Fault]:
    """Judges as many rooms of each entry as it requires, since the layout may have made more of its own."""
    in_building = {post.kind for post in holders}
    for entry in survey.building.brief.rooms:
        if kinds := [kind for kind in entry.adjoins if kind in in_building and kind != entry.kind]:
            rooms = [(post.level, room) for post in _posts(survey, entry) for room in holders.get(post, ())]
            found = [fault for level, room in rooms if (fault := _unjoined(survey, level, room, kinds))]
            if len(rooms) - len(found) < entry.required:
                yield from found[:1]


def _neighbours_of_all(survey: Survey, holders: Holders) -> Iterator[Fault]:
    """Judges every room, and the rooms that it serves too, where the walls were planned round the list."""
    entries: dict[Post, list[RoomKind]] = defaultdict(list)
    for entry in survey.building.brief.rooms:
        for post in _posts(survey, entry):
            entries[post].append(entry)
    in_building = {post.kind for post in holders}
    on_storey = {(post.kind, post.level) for post in holders}
    for post, rooms in holders.items():
        wanted = [kind for entry in entries[post] for kind in entry.adjoins if kind in in_building]
        for entry in entries[post] or [survey.kind(rooms[0])]:
            wanted += [kind for kind in entry.serves if (kind, post.level) in on_storey][:1]
        # Rooms of a kind cannot be asked to adjoin each other where there is only one.
        kinds = [kind for kind in dict.fromkeys(wanted) if kind != post.kind or len(rooms) > 1]
        for room in rooms if kinds else ():
            if fault := _unjoined(survey, post.level, room, kinds):
                yield fault


def _unjoined(survey: Survey, level: int, room: Room, kinds: Sequence[str]) -> Fault | None:
    """Returns a fault for the first of some kinds of room that a room should adjoin, and does not."""
    room_at = survey.storeys[level].room_at.get
    around = (room_at(cell) for rect in room.rects for cell in rect.rim())
    beside = {other.kind: other for other in around if other is not None and other is not room}
    joined = {other.kind for other in survey.doorways[room.id].values()}
    needs_doors = survey.building.brief.traits.doors_follow_purposes and survey.kind(room).passable
    for kind in kinds:
        if kind not in beside and (storeys := _apart(survey, level, kind)):
            if not _has_stair(survey, room.kind, kind, {level, *storeys}):
                message = f"{named(room)} has no stair or trapdoor to a {quoted(kind)}"
                return Fault("adjoins", message, level, corner(room))
        elif kind not in beside:
            return Fault(
                "adjoins", f"{named(room)} shares no wall with a {quoted(kind)}", level, corner(room)
            )
        elif needs_doors and kind not in joined and survey.kind(beside[kind]).passable:
            return Fault("adjoins", f"{named(room)} has no door to the {quoted(kind)}", level, corner(room))
    return None


def _apart(survey: Survey, level: int, kind: str) -> list[int]:
    """The other levels that have a kind of room, where either they or this one is a cellar or an attic."""
    own = survey.storeys[level]
    return [
        other.level
        for other in survey.storeys.values()
        if other is not own and not (own.is_main and other.is_main)
        if any(room.kind == kind for room in other.rooms)
    ]


def _has_stair(survey: Survey, one: str, other: str, levels: set[int]) -> bool:
    """Whether a stair between two of some levels joins rooms of two kinds. One serves all the rooms of a kind."""
    for stair in survey.building.stairs:
        ends = zip(stair.levels, (stair.foot, stair.head), strict=True)
        rooms = [survey.storeys[level].room_at.get(cell) for level, cell in ends if level in levels]
        if {room and room.kind for room in rooms} == {one, other}:
            return True
    return False


def _outside_doors(survey: Survey, holders: Holders) -> Iterator[Fault]:
    with_door = {
        room.id
        for opening, level, room, beyond in survey.outlooks
        if on_ground(level) and beyond is None and opening.passable
    }
    gated = [room for _, room in survey.rooms() if not room.indoors and room.id in with_door]
    with_door.update(other for yard in gated for other in survey.doorways[yard.id])
    without = {post: [room for room in rooms if room.id not in with_door] for post, rooms in holders.items()}
    for entry in survey.building.brief.rooms:
        if entry.outside_door == "none":
            continue
        posts = [post for post in _posts(survey, entry) if post in holders]
        lacking = [post for post in posts if without[post]]
        if lacking and sum(len(holders[post]) - len(without[post]) for post in posts) < entry.required:
            room = without[lacking[0]][0]
            message = f"{named(room)} lacks the outside {entry.outside_door} that the brief asks for"
            yield Fault("outside-door", message, lacking[0].level, corner(room))
