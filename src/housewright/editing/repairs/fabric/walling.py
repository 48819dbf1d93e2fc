"""Gives rooms constructions and claddings that exist, suit one another, and carry what stands on them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set

from msgspec.structs import replace

from housewright.checks import Fault
from housewright.editing.trials import Mending
from housewright.model.building import Building
from housewright.model.fabric import Fabric, usual_fabric
from housewright.model.geometry import Cell
from housewright.model.storey import Room, Storey
from housewright.model.things import exchanged
from housewright.solids.stacks import Walling, carries


def fabric_of(building: Building) -> Fabric:
    """The constructions and claddings that a building may use: the built-in ones, its kit's and its own."""
    own = Fabric(constructions=building.constructions, claddings=building.claddings)
    return usual_fabric() | (building.kit.fabric if building.kit else Fabric()) | own


def walling_of(room: Room) -> Walling | None:
    return Walling(room.construction, room.cladding) if room.construction and room.cladding else None


def wallings_in(building: Building) -> list[Walling]:
    """Each cladding on each construction that it goes on, the most fitting first.

    That is those that the building has, then those of its country, and those that need no massive wall.
    """
    fabric, brief = fabric_of(building), building.brief
    used = Counter(filter(None, map(walling_of, building.rooms)))
    claddings = {walling.cladding for walling in used}

    def rank(walling: Walling) -> tuple[float, ...]:
        cladding, built = fabric.claddings[walling.cladding], fabric.constructions[walling.construction]
        is_local = cladding.is_found(brief.terrain, brief.culture)
        return (
            -used[walling],
            walling.cladding not in claddings,
            not is_local,
            built.capacity > built.load,
            -cladding.commonness,
        )

    pairs = (
        Walling(built, name)
        for name, cladding in fabric.claddings.items()
        for built in fabric.constructions
        if built in (cladding.constructions or (built,))
        or (built not in usual_fabric().constructions and (built, name) in used)
    )
    return sorted(pairs, key=rank)


def rewalled(building: Building, wallings: Mapping[str, Walling]) -> Building:
    """The building with other walls for the rooms of some ids, and the definitions of those. An attic follows."""
    fabric, old = fabric_of(building), building
    building = replace(
        building,
        constructions=building.constructions
        | {name: fabric.constructions[name] for name, _ in wallings.values()},
        claddings=building.claddings | {name: fabric.claddings[name] for _, name in wallings.values()},
    )

    def walled(room: Room, storey: Storey) -> Room:
        if room.id in wallings:
            built, cladding = wallings[room.id]
            return replace(room, construction=room.construction if storey.attic else built, cladding=cladding)
        if not (storey.attic and room.cladding):
            return room
        was, now = (each.under(storey.level).room_at for each in (old, building))
        has_changed = any(was[cell].cladding != now[cell].cladding for cell in room.cells() if cell in now)
        return _faced_as_below(building, room) if has_changed else room

    for storey in building.picked():
        if (rooms := tuple(walled(room, storey) for room in storey.rooms)) != storey.rooms:
            building = building.with_storeys(replace(storey, rooms=rooms))
    return building


def _faced_as_below(building: Building, room: Room) -> Room:
    """A room of the attic with the cladding under it. Of several, that is the one which may sit on the most."""
    under = building.under(building.storey_of(room).level).room_at
    names = dict.fromkeys(under[cell].cladding for cell in room.cells() if cell in under)
    seats = {name: len(found.sits_on) for name in names if (found := building.cladding(name))}
    return replace(room, cladding=max(seats, key=seats.__getitem__, default=room.cladding))


def walled_like_neighbours(building: Building, level: int, room: Room) -> Room:
    """A room with the walling that it has most of beside it, or else that its storey has. A tent is a last resort."""
    storey, built = building.storey(level), building.constructions
    beside = [storey.room_at.get(cell) for rect in room.rects for cell in rect.rim()]
    for others in (beside, storey.rooms):
        counts = Counter(
            (other.construction, other.cladding)
            for other in others
            if other and other.id != room.id and other.construction in built
            if other.cladding is None or building.cladding(other.cladding)
        )
        if counts:
            best = max(counts, key=lambda pair: (built[pair[0] or ""].capacity > 0, counts[pair]))
            return replace(room, construction=best[0], cladding=best[1])
    return room


def with_new_rooms_walled(building: Building, mending: Mending) -> Building:
    """Walls each new room that names no construction or cladding. In a file, a new room is one that has no way in."""
    plain = [
        (s, room)
        for s in building.main_storeys
        for room in s.rooms
        if not (room.construction or room.cladding)
    ]
    if not (plain and building.constructions):
        return building
    old = {room.id for room in mending.before.rooms}
    if mending.trial.building is mending.before:
        old = {r.id for _, r in plain if (held := building.contents(r)).doors or held.stairs or r.void}
    for storey, room in plain:
        if room.id not in old and (walled := walled_like_neighbours(building, storey.level, room)) != room:
            now = building.storey(storey.level)
            building = building.with_storeys(
                replace(now, rooms=tuple(walled if r is room else r for r in now.rooms))
            )
    return building


def with_known_walling(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    """Defines what is built in, drops unknown variants, and puts the nearest walling in place of one that can't be."""
    fabric, choices = fabric_of(building), wallings_in(building)
    at_fault = (building.room_at(*f.place, f.level) for f in faults if f.place and f.level is not None)
    wrong = {(room.construction, room.cladding) for room in at_fault if room}
    variants = {
        name: variant
        for name, variant in building.variants.items()
        if name not in fabric.claddings or variant in fabric.claddings[name].variants
    }
    known = {
        built: fabric.constructions[built] for built, _ in wrong if built and built in fabric.constructions
    }
    building = replace(building, variants=variants, constructions=building.constructions | known)
    built_of, faced_with = (
        Counter(getattr(room, part) for room in building.rooms) for part in Walling._fields
    )
    changes = {}
    for room in building.rooms:
        pair = room.construction, room.cladding
        if pair in wrong and pair not in choices and (room.cladding or room.construction not in known):
            # Of the two, the rarer in the building is what was changed on purpose.
            order = (1, 0) if faced_with[room.cladding] <= built_of[room.construction] else (0, 1)
            changes[room.id] = min(choices, key=lambda each: [each[part] != pair[part] for part in order])
    return rewalled(building, changes)


def strengthened(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    """The building with stronger walls under what they could not carry. A held room keeps its cladding."""
    attic = building.attic
    places = [fault.place for fault in faults if attic and fault.level == attic.level and fault.place]
    rooms = (room for place in places if attic and (room := attic.room_at.get(place)))
    building = exchanged(building, {room.id: _faced_as_below(building, room) for room in rooms})
    return rewalled(building, dict(stronger_walls(building, mending.held)))


def stronger_walls(
    building: Building, keep_cladding: Set[str] = frozenset()
) -> Iterator[tuple[str, Walling]]:
    """Yields the id of each room that can't carry what is over it, with the most like walling that can."""
    fabric, choices = fabric_of(building), wallings_in(building)
    above: dict[Cell, tuple[int, str | None]] = {}  # the load over a cell, and the cladding just over it
    for storey in reversed(building.picked()):
        below = {}
        for room in storey.rooms:
            walling, cells = walling_of(room), room.cells()
            burdens = {above[cell] for cell in cells if cell in above}
            if burdens and walling in choices and walling and not _bears(fabric, walling, burdens):
                able = [each for each in choices if _bears(fabric, each, burdens)]
                able = [each for each in able if each.cladding == room.cladding] or (
                    [] if room.id in keep_cladding else able
                )
                if able:
                    yield room.id, (walling := able[0])
            built = fabric.constructions.get(walling.construction if walling else room.construction or "")
            if built or not storey.attic:
                load, cladding = built.load if built else 0, walling.cladding if walling else None
                below.update({cell: (above.get(cell, (0,))[0] + load, cladding) for cell in cells})
        above = below


def _bears(fabric: Fabric, walling: Walling, burdens: Set[tuple[int, str | None]]) -> bool:
    return all(
        carries(fabric, walling, load, cladding)
        if cladding and cladding in fabric.claddings
        else fabric.constructions[walling.construction].capacity >= max(1, load)
        for load, cladding in burdens
    )
