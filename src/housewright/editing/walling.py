"""The constructions and claddings that a building's rooms may have, and those that they need to carry the others."""

from collections import Counter
from collections.abc import Iterator, Mapping, Set

from msgspec.structs import replace

from housewright.model.building import Building
from housewright.model.fabric import Fabric, usual_fabric
from housewright.model.geometry import Cell
from housewright.model.storey import Room, Storey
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
        return faced_as_below(building, room) if has_changed else room

    for storey in building.picked():
        if (rooms := tuple(walled(room, storey) for room in storey.rooms)) != storey.rooms:
            building = building.with_storeys(replace(storey, rooms=rooms))
    return building


def faced_as_below(building: Building, room: Room) -> Room:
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
