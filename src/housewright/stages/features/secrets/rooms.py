"""Secret rooms that move no wall: a room that the plan has already, or one that is dug beside a cellar."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from housewright.errors import DoesNotFit
from housewright.model.building import Building
from housewright.model.geometry import Cell, Rect, Side
from housewright.model.plan import Draft, Ids
from housewright.model.room_names import lineage
from housewright.model.secrets import SECRET_ROOM
from housewright.model.storey import Opening, Room, Storey
from housewright.stages.features.secrets.doors import busy_cells, disguised, hosts, secret_door

SPARED_KINDS = ("closet", "store", "vault", "cellar")  # a house does not miss one of these
LARGEST_M2 = 10.0  # of a room that is hidden. A larger blank would show on the plan
DUG_M = (2.8, 2.2)  # the side of a room that is dug, in the order tried


def hide_listed_rooms(draft: Draft, rng: Random) -> Draft:
    """Makes a secret of every way into each room whose kind is secret."""
    building = draft.building
    for level, room in [(s.level, room) for s in building.storeys for room in s.rooms]:
        if building.brief.kind(room.kind).secret:
            if not (storey := _with_hidden(building, building.storey(level), room, rng)):
                raise DoesNotFit(
                    f"The {room.name or room.kind} can't be hidden, as a stair or a wide opening leads into it. "
                    "Make it a dead end of at least two cells."
                )
            building = building.with_storeys(storey)
    return draft._replace(building=building)


def hide_small_room(draft: Draft, rng: Random) -> Draft | None:
    """Turns a small dead end that nobody asked for into a secret room, unless that would leave a blank in the front."""
    building = draft.building
    listed = {kind for entry in building.brief.rooms for kind in (entry.kind, *entry.adjoins)}
    choices = [
        (storey, room)
        for storey in (building.storeys if not building.brief.traits.rooms_as_given else ())
        for room in storey.rooms
        if 1 < room.area <= LARGEST_M2 / building.cell**2
        and room.indoors
        and not (room.projects or storey.attic)
        if storey.below_ground or all(storey.is_indoors(Side.SOUTH.of(cell)) for cell in room.cells())
        if room.kind not in listed and not set(lineage(room.kind)).isdisjoint(SPARED_KINDS)
    ]
    for storey, room in rng.sample(choices, len(choices)):
        ways = [way for way in storey.openings if room in storey.rooms_beside(way.span)]
        beyond = {other for way in ways for other in storey.rooms_beside(way.span)} - {room}
        if len(ways) == len(beyond) == 1 and beyond <= hosts(building, storey):
            secret = replace(
                room, id=Ids.after(building.storeys).next(SECRET_ROOM), kind=SECRET_ROOM, name=None
            )
            renamed = replace(storey, rooms=tuple(secret if each is room else each for each in storey.rooms))
            if not building.modules and (hidden := _with_hidden(building, renamed, secret, rng)):
                return draft._replace(building=building.with_storeys(hidden))
    return None


def _with_hidden(building: Building, storey: Storey, room: Room, rng: Random) -> Storey | None:
    """The storey with every way into a room made a secret door, or None if some way can't be."""
    cells = set(room.cells())
    if not cells.isdisjoint(building.flight_cells(storey.level)):
        return None
    openings: list[Opening] = []
    for way in storey.openings:
        inward = [side for side in way.span.sides if cells.issuperset(way.span.cells_on(side))]
        if way.passable and inward and not way.secret:
            is_inner = all(cell in storey.room_at for cell in way.span.beside())
            if not (
                way.has_lintel and is_inner and (door := disguised(building, storey, way, inward[0], rng))
            ):
                return None
            way = door
        openings.append(way)
    return storey.with_openings(openings)


def dig_room(draft: Draft, rng: Random) -> Draft | None:
    """Digs a room under the house, beside a cellar. Nothing above ground betrays it."""
    building = draft.building
    cellar, ground = building.under(building.ground_storey.level), building.ground_storey
    walls = list(earth_walls(building, cellar))
    rng.shuffle(walls)
    for side_m in DUG_M:
        side = max(2, round(side_m / building.cell))
        for before, facing in walls:
            x, y = facing.of(before)
            for rect in (Rect(x - dx, y - dy, side, side) for dx in (0, side - 1) for dy in (0, side - 1)):
                cells = rect.cells()
                is_free = all(ground.is_indoors(cell) and cell not in cellar.room_at for cell in cells)
                if (
                    is_free
                    and ground.lined_cells.isdisjoint(cells)
                    and (dug := with_dug(building, rect, SECRET_ROOM, before, facing, rng))
                ):
                    return draft._replace(building=dug)
    return None


def earth_walls(building: Building, cellar: Storey) -> Iterator[tuple[Cell, Side]]:
    """Yields each free cell of a cellar that has no room on one side, with that side."""
    busy, rooms = busy_cells(building, cellar), hosts(building, cellar)
    for cell, room in cellar.room_at.items():
        if room in rooms and cell not in busy:
            yield from ((cell, side) for side in Side if side.of(cell) not in cellar.room_at)


def with_dug(
    building: Building, rect: Rect, kind: str, before: Cell, facing: Side, rng: Random
) -> Building | None:
    """The building with a new room in its cellar, behind a secret door in one side of the cell `before`."""
    cellar = building.under(building.ground_storey.level)
    if any(not set(way.span.beside()).isdisjoint(rect.cells()) for way in cellar.openings):
        return None
    host = cellar.room_at[before]
    room = Room(Ids.after(building.storeys).next(kind), kind, (rect,), True, host.construction, host.cladding)
    cellar = replace(cellar, rooms=(*cellar.rooms, room))
    door = secret_door(building, cellar, before, facing, rng)
    return building.with_storeys(cellar.with_openings([*cellar.openings, door])) if door else None
