"""Merges two rooms, takes down the wall between them, or removes one."""

from collections.abc import Iterator, Sequence
from random import Random

from msgspec.structs import replace

from housewright.editing.floors import handed_over, with_voids_fitted
from housewright.editing.floors.fittings import walls_between, with_openings_refitted
from housewright.editing.floors.flaws import flaw_in, rooms_round
from housewright.editing.floors.heirs import heirs_to
from housewright.editing.openings.changes import shut_in
from housewright.editing.operations import massing
from housewright.editing.operations.rooms.purposes import nearest_rooms, with_doors_changed
from housewright.editing.trials import Trial
from housewright.errors import HousewrightError
from housewright.model.building import Building
from housewright.model.edits import AddOpening, Edit, Hide, Merge, Remove, RemoveStorey, Where
from housewright.model.kinds import OPEN_SIDED
from housewright.model.openings import OPENINGS, OpeningKind
from housewright.model.recesses import RECESSES
from housewright.model.secrets import hidden_rooms
from housewright.model.storey import Furniture, Opening, Room
from housewright.model.things import new_ids, pinned

BUILT_OUT = (*RECESSES, *OPEN_SIDED, "balcony", "tower room", "stair tower")  # kinds that are additions
LEAN_TO_SHARE = 0.6  # a room of any other kind is an addition if this share of its walls are outer ones
REFURNISHED_FROM = 0.4  # a room that gains this share of its own area is furnished afresh


def merged(building: Building, edit: Merge, rng: Random) -> Iterator[Trial]:
    room, other = _neighbours(building, edit.id, edit.other)
    if edit.wall_only:
        yield _opened_up(building, room, other)
        return
    trial = _taken_in(building, pinned(room), other, f"{room.id} has taken in {other.id}")
    if room.id in hidden_rooms(building):
        yield from _kept_hidden(building, trial, room, other, rng)
    if not hidden_rooms(building).isdisjoint([room.id, other.id]) and room.id not in hidden_rooms(
        trial.building
    ):
        trial = trial._replace(said=f"{trial.said}. It is not hidden, as a way into it can be seen")
    yield trial


def _kept_hidden(before: Building, trial: Trial, room: Room, other: Room, rng: Random) -> Iterator[Trial]:
    """Yields the trials in which a hidden room has taken in another, whose doors are walled up or else made secret."""
    level, hidden = before.storey_of(room).level, hidden_rooms(before)
    if room.id in hidden_rooms(trial.building):
        return
    held = trial.building.contents(room.id)
    shown = [way for way in (*held.doors, *held.windows) if way not in before.contents(room).doors]
    shown = [way for way in shown if not (way.secret or way.pinned or way in before.contents(room).windows)]
    walled = _without(trial.building, level, shown)
    choices = [] if shut_in(trial.building, walled) else [walled]
    choices.append(with_doors_changed(trial.building, [Hide(room.id)], rng))

    def unmet(building: Building) -> str | None:
        is_same = hidden_rooms(building) == hidden - {other.id}
        return None if is_same else f"{room.id} would not stay hidden, or would hide other rooms."

    for made in (each for each in choices if not unmet(each)):
        yield trial._replace(building=made, said=f"{trial.said}, and is still hidden", unmet=unmet)


def nearest_merges(building: Building, edit: Merge) -> Iterator[Edit]:
    beside = building.rooms_beside(edit.id)
    if building.room(edit.other) in beside:
        yield replace(edit, id=edit.other, other=edit.id)
        yield replace(edit, wall_only=not edit.wall_only)
        yield AddOpening("arch", Where(edit.id, edit.other))
    nearest = [room for room in nearest_rooms(building, edit.other) if room in beside] or beside
    yield from (replace(edit, other=room.id) for room in nearest)


def removed(building: Building, edit: Remove, rng: Random) -> Iterator[Trial]:
    storey, room = building.storey_of(edit.id), building.room(edit.id)
    if len(storey.rooms) == 1:
        raise HousewrightError(f"{room.id} is the only room of storey {storey.level}.")
    heirs: list[Room | None] = [*heirs_to(building, storey, set(room.cells()), room.roofed)]
    if edit.into:
        heirs = [pinned(_neighbours(building, edit.into, edit.id)[0])]
    elif _is_addition(building, room) or not heirs:
        heirs.insert(0, None)
    reasons = []
    for heir in heirs:
        try:
            if heir:
                said = f"Removed {room.id}, whose floor goes to {heir.id}"
                yield _taken_in(building, heir, room, said, clears=True)
            else:
                yield _pulled_down(building, room)
        except HousewrightError as refusal:
            reasons.append(refusal)
    if reasons:
        raise reasons[0]


def nearest_removals(building: Building, edit: Remove) -> Iterator[Edit]:
    storey = building.storey_of(edit.id)
    if len(storey.rooms) == 1:
        yield RemoveStorey(storey.level)
    elif edit.into:
        yield Remove(edit.id)
    else:
        yield from (Merge(edit.id, other.id) for other in building.rooms_beside(edit.id))


def _neighbours(building: Building, one: str, other: str) -> tuple[Room, Room]:
    if one == other:
        raise HousewrightError(f"Name two rooms, and not {one} twice.")
    if building.room(other) not in building.rooms_beside(one):
        raise HousewrightError(f"{one} and {other} share no wall.")
    return building.room(one), building.room(other)


def _is_addition(building: Building, room: Room) -> bool:
    """Whether a room is built on to the house and has nothing over it, so that it can be pulled down."""
    storey, cells = building.storey_of(room), set(room.cells())
    over, around = building.over(storey.level), rooms_round(storey, cells)
    if not storey.is_main or room.void or not cells.isdisjoint(over.room_at):
        return False
    if not cells.isdisjoint(building.flight_cells(storey.level)) and room.kind != "stair tower":
        return False
    outer = around.count(None) / len(around)
    if room.kind in BUILT_OUT or not room.roofed:
        return outer > 0
    is_dead_end = len(building.rooms_joined_to(room)) <= 1
    return is_dead_end and outer >= LEAN_TO_SHARE


def _pulled_down(building: Building, room: Room) -> Trial:
    """The trial without a room. The ways into it are walled up, but for the outside doors that a porch stood before."""
    storey, held = building.storey_of(room), building.contents(room)
    is_porch = storey.on_ground and (room.kind in OPEN_SIDED or not room.indoors)
    ways = [way for way in held.doors if not (is_porch and way.has_leaf)]
    trial = massing.reshaped(_without(building, storey.level, [*held.furniture, *ways]), room.id, set())
    return trial._replace(said=f"Pulled down {room.id}{trial.said}")


def _taken_in(building: Building, heir: Room, room: Room, said: str, clears: bool = False) -> Trial:
    """The trial in which one room takes all the floor of another. With `clears`, the other's furniture goes."""
    storey = building.storey_of(room)
    level = storey.level
    heir = replace(heir, notes="\n".join(filter(None, (heir.notes, "" if clears else room.notes))))
    after = handed_over(building, level, dict.fromkeys(room.cells(), heir))
    if flaw := flaw_in(building, after, level):
        raise HousewrightError(flaw)
    after, _ = with_openings_refitted(building, after, level, heirs={room.id: heir.id}, same_rooms=False)
    gone: list[Furniture | Opening] = [*_needless_doors(building, heir, room)]
    gone += [piece for piece in building.contents(room).furniture if clears and not piece.pinned]
    after = _without(after, level, gone)
    if building.brief.prize_room == room.id:
        after = replace(after, brief=replace(after.brief, prize_room=heir.id))
    is_new = room.area >= REFURNISHED_FROM * heir.area and not heir.contents_pinned
    return Trial(with_voids_fitted(after, level), said, to_furnish=frozenset([heir.id] * is_new))


def _needless_doors(building: Building, heir: Room, room: Room) -> Iterator[Opening]:
    """Yields the doors of a room that is taken in which lead to another that its heir has a door to already."""
    storey = building.storey_of(room)
    plain = (way for way in building.contents(heir).doors if not way.secret)
    reached = {other.id for way in plain for other in storey.rooms_beside(way.span)} - {room.id}
    for way in building.contents(room).doors:
        others = {other.id for other in storey.rooms_beside(way.span)} - {room.id}
        if way.has_leaf and others and others <= reached and not (way.pinned or way.secret):
            yield way


def _without(building: Building, level: int, gone: Sequence[Furniture | Opening]) -> Building:
    """The building without some of a storey's pieces and openings. A pool is built in, and stays."""
    storey = building.storey(level)
    pieces = [piece for piece in storey.furniture if piece.is_pool or piece not in gone]
    openings = [way for way in storey.openings if way not in gone]
    return building.with_storeys(storey.with_furniture(pieces).with_openings(openings))


def _opened_up(building: Building, room: Room, other: Room) -> Trial:
    """The trial in which two rooms have no wall between them, but along a stair. Beside a void, a rail stays."""
    storey, ids = building.storey_of(room), new_ids(building)
    kind: OpeningKind = "rail" if room.void != other.void else "open"
    flights, walls = building.flight_cells(storey.level), walls_between(storey, room.id, other.id)
    spans = [span for wall in walls for span in wall.clear_of(flights, storey.lined_edges)]
    if not spans:
        raise HousewrightError(
            f"The wall between {room.id} and {other.id} holds up a stair, or is an outer wall."
        )
    edges = {edge for span in spans for edge in span.edges()}
    old = [way for way in storey.openings if not edges.isdisjoint(way.span.edges())]
    if {(way.traits, way.span) for way in old} == {(OPENINGS[kind], span) for span in spans}:
        return Trial(building, f"There is no wall between {room.id} and {other.id} already")
    after = _without(building, storey.level, old)
    new = [Opening(ids.next(kind), kind, span, pinned=True) for span in spans]
    after = after.with_openings({storey.level: [*after.storey(storey.level).openings, *new]})
    return Trial(after, f"Took down the wall between {room.id} and {other.id}")
