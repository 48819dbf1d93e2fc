"""Takes out of a finished building what a stage put there, so that the stage can run again."""

from collections.abc import Callable, Collection
from random import Random

from msgspec.structs import replace

from housewright.model.brief import Stage
from housewright.model.building import Building
from housewright.model.classical import Steps
from housewright.model.heist import Heist
from housewright.model.mirrors import axes_of
from housewright.model.plan import Plan, partnered
from housewright.model.secrets import hidden_rooms
from housewright.model.storey import Furniture, Opening, Storey
from housewright.stages.doors.shifting import shift_doors
from housewright.stages.windows.window_places import facades_of


def cleared(building: Building, stages: Collection[Stage], seed: int) -> Building:
    """Ready for some stages to run again, with a brief that holds their seed. It may be malformed."""
    brief = building.brief
    earlier = {stage: its_seed for stage, its_seed in brief.seeds.items() if stage not in stages}
    brief = replace(brief, seeds=earlier | dict.fromkeys(stages, seed))
    if "heist" in stages and building.heist:
        building = _with_only_pinned_stakes(building, building.heist)
    if "furniture" in stages:
        storeys = (s.with_furniture([p for p in s.furniture if _is_kept(p, s)]) for s in building.storeys)
        building = replace(building, storeys=tuple(storeys))
        brief = brief if brief.is_furnished else replace(brief, furnished=True)

    def stays(opening: Opening, storey: Storey) -> bool:
        on_grid = all(0 <= at <= most for at, most in zip(opening.span, building.size * 2, strict=True))
        return on_grid or _stage_of(opening) not in stages

    return replace(_keeping(building, stays), brief=brief)


def _is_kept(piece: Furniture, storey: Storey) -> bool:
    room = storey.room_at.get(piece.rect[:2])
    return piece.is_pool or piece.pinned or bool(room and room.contents_pinned)


def _with_only_pinned_stakes(building: Building, heist: Heist) -> Building:
    """The building with only the loot, keys, guards and locks that are pinned. A pinned lock keeps its key."""
    doors = [way for storey in building.storeys for way in storey.openings if way.lock]
    held = {door.lock for door in doors if door.pinned} | {key.id for key in heist.keys if key.pinned}
    loot, keys = (
        tuple(each for each in heist.loot if each.pinned),
        tuple(k for k in heist.keys if k.id in held),
    )
    guards = tuple(guard for guard in heist.guards if guard.pinned)
    left = (
        replace(heist, loot=loot, keys=keys, guards=guards, solution=()) if loot or keys or guards else None
    )
    locks = {door.id: door.lock for door in doors if door.lock and door.lock in held}
    return replace(building.with_locks(locks), heist=left)


def plan_of(building: Building) -> Plan:
    """As much of its layout's plan as a building still shows."""
    axes = axes_of(building)
    return Plan(
        building.size,
        building.storeys,
        building.stairs,
        wanted=partnered(building.storeys, building.brief),
        sealed=building.brief.traits.doors_in_plan,
        hidden=hidden_rooms(building),
        mirror_x=axes.x,
        mirror_y=axes.y,
    )


def is_furnished(building: Building) -> bool:
    return any(not piece.is_pool for storey in building.storeys for piece in storey.furniture)


def without_furniture(building: Building) -> Building:
    """The building with no piece but its pools, which are built in."""
    if not is_furnished(building):
        return building
    storeys = (s.with_furniture([piece for piece in s.furniture if piece.is_pool]) for s in building.storeys)
    return replace(building, storeys=tuple(storeys))


def _stage_of(opening: Opening) -> Stage:
    return "windows" if opening.is_glazed else "doors"


def without_stray_openings(building: Building, stages: Collection[Stage]) -> Building:
    """The building without the openings of some stages that an edit has left in no wall."""

    def stays(opening: Opening, storey: Storey) -> bool:
        pairs = [map(storey.room_at.get, edge) for edge in opening.span.flanks()]
        return all(before is not after for before, after in pairs) or _stage_of(opening) not in stages

    return _keeping(building, stays)


def without_windows(building: Building) -> Building:
    """The building with only the windows that `glaze` would not put back.

    Those are the pinned ones, the attic's, and those of a room that asks for none or that has no other place for one.
    """

    def stays(opening: Opening, storey: Storey) -> bool:
        rooms = storey.rooms_beside(opening.span)
        unasked = all(building.brief.kind(room.kind).window == "none" for room in rooms)
        kept = opening.pinned or any(room.contents_pinned for room in rooms if room.indoors)
        return storey.attic or kept or unasked or not opening.is_glazed

    facades = facades_of(
        _keeping(building, stays), plan_of(building).mirrors, {room.id for room in building.rooms}
    )
    placed = {place.room.id for facade in facades for places in facade.places.values() for place in places}

    def is_irreplaceable(opening: Opening, storey: Storey) -> bool:
        rooms = (room for room in storey.rooms_beside(opening.span) if room.id not in placed)
        return storey.is_main and any(building.brief.kind(room.kind).window == "needed" for room in rooms)

    return _keeping(building, lambda way, storey: stays(way, storey) or is_irreplaceable(way, storey))


def with_doors_undone(building: Building, plan: Plan, rng: Random) -> Building:
    """The building, ready for its doors to be hung again.

    Where the plan has settled which rooms are joined, the doors are moved along their walls. Elsewhere they are
    taken out, with the steps up to them and any arch that serves a room as its outside door. Secret doors stay, as do
    pinned ones.
    """
    if building.modules:  # its doors are its modules' exits, so only their leaves can change
        unhung = {
            s.level: [o if o.secret or o.pinned else replace(o, swing=None, hinge=None) for o in s.openings]
            for s in building.storeys
        }
        return building.with_openings(unhung)
    if plan.sealed:
        return shift_doors(building, plan.mirrors, rng)

    def stays(opening: Opening, storey: Storey) -> bool:
        rooms = storey.rooms_beside(opening.span)
        wished = {building.brief.kind(room.kind).outside_door for room in rooms}
        if opening.pinned or opening.secret or any(room.id in plan.hidden for room in rooms):
            return True
        if storey.below_ground and len(rooms) == opening.span.length:  # the cellar was dug to suit this door
            return True
        return not opening.has_leaf and not (wished == {opening.kind} and len(rooms) == opening.span.length)

    def pinned_steps(storey: Storey) -> tuple[Steps, ...]:
        edges = {edge for way in storey.openings if way.pinned and way.passable for edge in way.span.edges()}
        return tuple(steps for steps in storey.steps if not edges.isdisjoint(steps.top.edges()))

    storeys = tuple(replace(storey, steps=pinned_steps(storey)) for storey in building.storeys)
    return _keeping(replace(building, storeys=storeys), stays)


def with_locks_of(standing: Building, building: Building) -> Building:
    """The building with a lock on each door that joins two rooms as a locked one did, or enters a locked room."""
    openings = {}
    for storey in building.storeys:
        before = standing.storey(storey.level)
        locks: dict[frozenset[str], set[str | None]] = {}  # of the ways between two rooms, or into one
        for way in (way for way in before.openings if way.passable):
            ends = _ends(way, before)
            for rooms in (ends, *(frozenset([room]) for room in ends if room)):
                locks.setdefault(rooms, set()).add(way.lock)
        sealed = {rooms: lock for rooms, (lock, *others) in locks.items() if lock and not others}
        old = {way.span: way for way in before.openings}
        openings[storey.level] = list(storey.openings)
        for index, door in enumerate(storey.openings):
            if door.has_leaf and door.lock is None:
                ends = _ends(door, storey)
                found = (sealed.get(rooms) for rooms in (ends, *(frozenset([room]) for room in sorted(ends))))
                lock = old[door.span].lock if door.span in old else next(filter(None, found), None)
                openings[storey.level][index] = replace(door, lock=lock)
    return building.with_openings(openings)


def _ends(way: Opening, storey: Storey) -> frozenset[str]:
    """The ids of the two rooms that it joins, where the outside is the empty one."""
    return frozenset(room.id if room else "" for room in map(storey.room_at.get, way.span.flanks()[0]))


def _keeping(building: Building, stays: Callable[[Opening, Storey], bool]) -> Building:
    return building.with_openings({s.level: [o for o in s.openings if stays(o, s)] for s in building.storeys})
