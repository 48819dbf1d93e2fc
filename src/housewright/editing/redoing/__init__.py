"""`redo`, whole or in part. What is pinned stays, and so does all that lies outside the rooms that it is `within`."""

from collections.abc import Collection, Iterable, Iterator, Set
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from housewright import pipeline
from housewright.editing.mending import first_sound
from housewright.editing.operations.finishes import redrawn_roofs
from housewright.editing.redoing.rooms import movable_rooms, replanned
from housewright.editing.trials import Trial
from housewright.errors import DoesNotFit, HousewrightError, listed
from housewright.model.brief import STAGES, Stage
from housewright.model.building import Building
from housewright.model.furnishing import Catalogue
from housewright.model.kit import FRONTS
from housewright.model.secrets import hidden_rooms
from housewright.model.storey import Furniture, Opening, Room, Storey
from housewright.model.things import Located, Thing, exchanged, things_in
from housewright.model.transform import reoriented
from housewright.stages.doors.inner_doors import hang_doors
from housewright.stages.furnishing import refuse_small_cells
from housewright.stages.redoing import is_furnished, plan_of, with_locks_of

ATTEMPTS = 4


def redone(
    building: Building,
    stages: Collection[str],
    seed: int,
    within: Collection[int | str] = (),
    furniture: Catalogue | None = None,
) -> Building:
    """The building with some stages drawn again, on the levels and in the rooms `within`, or else everywhere."""
    if turns := FRONTS.index(building.facing):  # the stages take it that the front is to the south
        turned_back = reoriented(building, False, False, -turns)
        return reoriented(redone(turned_back, stages, seed, within, furniture), False, False, turns)
    rooms = rooms_within(building, within)
    rng = Random(f"{seed}/redo")
    if "rooms" in stages:
        # A module can't be planned again and still be as its kit has it. No other wish is given up.
        plans = _new_plans(building, rooms, rng)
        building = first_sound(building, plans, rng, may_waive=bool(building.modules)).building
    if "roofs" in stages:
        roofs = (redrawn_roofs(building, rng, rooms if within else None) for _ in range(ATTEMPTS))
        building = first_sound(building, (Trial(each, "") for each in roofs), rng, may_waive=False).building
    if not (rest := [stage for stage in STAGES if stage in stages]):
        return building
    if not within:
        return pipeline.redo(building, rest, seed, furniture)
    return _redone_within(building, rest, seed, rooms, furniture)


def rooms_within(building: Building, within: Collection[int | str]) -> set[str]:
    """The ids of the rooms on some levels, with those that are named. With nothing named, of all the rooms."""
    rooms = (building.storey(w).rooms if isinstance(w, int) else [building.room(w)] for w in within)
    return {room.id for some in rooms for room in some} if within else {room.id for room in building.rooms}


def _redone_within(
    building: Building, stages: Collection[Stage], seed: int, rooms: Set[str], furniture: Catalogue | None
) -> Building:
    """Pins all that lies outside some rooms, redoes the whole, and takes those pins out again."""
    if "heist" in stages:
        raise HousewrightError(
            "A heist runs through the whole building, so it can't be redone within a part. Leave out --within, "
            "and use --keep for the loot, keys and guards that are to stay."
        )
    if list(stages) == ["furniture"] and furniture is None:  # this way draws until each room really differs
        refuse_small_cells(building)
        if not (building.brief.is_furnished and is_furnished(building)):
            building = replace(building, brief=replace(building.brief, furnished=True))
        trial = Trial(building, "", to_furnish=frozenset(rooms))
        return first_sound(building, [trial], Random(f"{seed}/furniture")).building
    outside = {
        name: at.thing
        for name, at in things_in(building).items()
        if isinstance(at.thing, Room | Opening | Furniture) and rooms.isdisjoint(_rooms_of(at, building))
    }
    frozen = exchanged(building, {name: _pinned_whole(thing) for name, thing in outside.items()})
    done = pipeline.redo(frozen, stages, seed, furniture)
    now = things_in(done)
    freed = {name: _pinned_as(thing, now[name].thing) for name, thing in outside.items() if name in now}
    # A part that was drawn again can't be made from the brief alone, so its seed is not recorded.
    return replace(exchanged(done, freed), brief=replace(done.brief, seeds=building.brief.seeds))


def _rooms_of(located: Located, building: Building) -> Iterable[str]:
    storey = building.storey(located.level)
    cells = located.thing.span.beside() if isinstance(located.thing, Opening) else [located.cell]
    return (room.id for room in map(storey.room_at.get, cells) if room)


def _pinned_whole(thing: Thing) -> Thing:
    return replace(thing, contents_pinned=True) if isinstance(thing, Room) else replace(thing, pinned=True)


def _pinned_as(old: Thing, thing: Thing) -> Thing:
    if isinstance(old, Room):
        return replace(thing, contents_pinned=old.contents_pinned)
    return replace(thing, pinned=old.pinned)


def _new_plans(building: Building, rooms: Set[str], rng: Random) -> Iterator[Trial]:
    """Yields the building with some rooms planned again, and their doors hung."""
    movable = {s.level: {r.id for r in movable_rooms(building, s)} & rooms for s in building.storeys}
    storeys = [storey for storey in building.storeys if len(movable[storey.level]) > 1]
    for _ in range(ATTEMPTS if storeys else 0):
        plans = [replanned(building, storey, movable[storey.level], rng) for storey in storeys]
        moved = frozenset(room.id for plan in plans for room in set(plan.rooms) - set(building.rooms))
        # Doors mirror each other if they can, but a bedroom on an axis may not have one on each side.
        for mirrored in dict.fromkeys((bool(plan_of(building).mirrors), False)) if moved else ():
            with suppress(DoesNotFit):
                yield Trial(_with_new_doors(building, plans, moved, mirrored, rng), "", to_furnish=moved)
    raise HousewrightError(_why_no_plan(building, rooms))


def _why_no_plan(building: Building, rooms: Set[str]) -> str:
    if len(rooms) == 1 and (beside := building.rooms_beside(min(rooms))):
        return (
            f"One room can't be planned again alone. Name some beside it too: {listed(r.id for r in beside)}."
        )
    return (
        "No other plan was found for these rooms. Their stairs, doors and windows leave them no other places, or "
        "they are pinned. Name more rooms, or unpin some."
    )


def _with_new_doors(
    building: Building, plans: Iterable[Storey], moved: Set[str], mirrored: bool, rng: Random
) -> Building:
    """The building with some storeys in new plans. The rooms that `moved` are emptied, and get their doors anew."""
    bare = building.with_storeys(*(_emptied(plan, building.storey(plan.level), moved) for plan in plans))
    plan = replace(plan_of(bare), sealed=False, hidden=hidden_rooms(building))
    hung = hang_doors(bare, plan if mirrored else replace(plan, mirror_x=None, mirror_y=None), rng)
    openings = {}
    for storey in bare.storeys:
        old = {way.id for way in storey.openings}
        new = (way for way in hung.storey(storey.level).openings if way.id not in old)
        needed = (way for way in new if any(room.id in moved for room in storey.rooms_beside(way.span)))
        openings[storey.level] = [*storey.openings, *needed]
    return with_locks_of(building, bare.with_openings(openings))


def _emptied(storey: Storey, before: Storey, moved: Set[str]) -> Storey:
    """The storey without the inner doors and the furniture of the rooms that moved, but for what is to stay."""

    def stays(way: Opening) -> bool:
        was, now = before.rooms_beside(way.span), storey.rooms_beside(way.span)
        if way.pinned or way.secret or not way.passable or len(was) == way.span.length:
            return True
        is_between_the_same = [room.id for room in was] == [room.id for room in now]
        return is_between_the_same and (way.has_lintel or all(room.id not in moved for room in was))

    def is_kept(piece: Furniture) -> bool:
        room = before.room_at.get(piece.rect[:2])
        return piece.pinned or piece.is_pool or room is None or room.id not in moved

    storey = storey.with_openings(list(filter(stays, storey.openings)))
    return storey.with_furniture(list(filter(is_kept, storey.furniture)))
