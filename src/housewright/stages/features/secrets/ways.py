"""Secret ways that take no floor from any room: a tunnel, a door in an outer wall, and a trapdoor to the cellar."""

from random import Random

from msgspec.structs import replace

from housewright.model.building import Building
from housewright.model.geometry import Cell, Rect, Side, is_connected
from housewright.model.plan import Draft
from housewright.model.secrets import SECRET_PASSAGE
from housewright.model.stair import Stair
from housewright.model.storey import Storey
from housewright.stages.features.margins import may_build_on, widened
from housewright.stages.features.secrets.doors import busy_cells, hosts, secret_door
from housewright.stages.features.secrets.rooms import earth_walls, with_dug
from housewright.stages.frontage import Daylight, frontages
from housewright.stages.ground.hillside_steps import DOORSTEPS_M

TUNNEL_M = 5.0  # from the cellar's wall
CLEAR_CELLS = 2  # between the mouth of a tunnel and anything that is built
LEAST_ROOM_CELLS = 8  # a smaller room has no floor to spare for a trapdoor or a ladder


def dig_tunnel(draft: Draft, rng: Random) -> Draft | None:
    """Digs from the cellar, away from the street, to a ladder and a trapdoor that is hidden in level ground."""
    building = draft.building
    ground = building.ground_storey
    cellar = building.under(ground.level)
    if building.ground or ground.elevation > DOORSTEPS_M:
        return None
    built = {cell for storey in building.storeys for rect in storey.built_rects() for cell in rect.cells()}
    walls = [(cell, side) for cell, side in earth_walls(building, cellar) if side is not Side.SOUTH]
    for before, side in rng.sample(walls, len(walls)):
        rect = Rect(*before, 1, 1).beyond(side, max(CLEAR_CELLS + 2, round(TUNNEL_M / building.cell)))
        mouth = rect.strip(side)
        if not (
            built.isdisjoint(mouth.grown(CLEAR_CELLS).cells())
            and cellar.room_at.keys().isdisjoint(rect.cells())
        ):
            continue
        if may_build_on(building, Rect.enclosing([rect, mouth.beyond(side)])):
            (wider, plan), move = widened(draft, [rect, mouth.beyond(side)])
            if dug := with_dug(wider, move.rect(rect), SECRET_PASSAGE, move.cell(before), side, rng):
                at = move.cell(mouth[:2])
                return Draft(_with_ladder(dug, side.opposite.of(at), at, side.of(at)), plan)
    return None


def add_postern(draft: Draft, rng: Random) -> Draft | None:
    """Hides a door in an outer wall, away from the street, where the ground is near enough to need no steps."""
    building = draft.building
    ground, land = building.ground_storey, building.ground
    if any(way.secret and len(ground.rooms_beside(way.span)) == 1 for way in ground.openings):
        return None  # one is enough
    busy, rooms, daylight = busy_cells(building, ground), hosts(building, ground), Daylight(building, ground)
    busy.update(cell for flight in ground.outside_flights for cell in flight.rect.grown(1).cells())
    dug = building.under(ground.level).room_at
    for way in ground.openings:  # a room that has a way out needs no second
        if way.passable and len(beside := set(ground.rooms_beside(way.span))) == 1:
            rooms -= beside
            busy.update(Rect.around(way.span.beside()).grown(CLEAR_CELLS).cells())
    places = [
        (cell, wall.facing)
        for wall in (frontages(building, ground) if not building.modules else ())
        if wall.room in rooms and wall.facing is not Side.SOUTH and daylight.can_spare(wall.room, 2)
        for cell in wall.inside(wall.span)
    ]
    for cell, side in rng.sample(places, len(places)):
        outside = Rect(*cell, 1, 1).beyond(side, CLEAR_CELLS + 1)
        outside = Rect.enclosing(outside.beyond(end) for end in side.across)
        is_open = all(at not in ground.room_at and at not in dug and at not in busy for at in outside.cells())
        is_open &= set(building.neighbours).isdisjoint(outside.cells())
        heights = land.under([outside]) if land else [0.0]
        is_open &= cell not in busy and all(0 <= ground.elevation - at <= DOORSTEPS_M for at in heights)
        if is_open and (door := secret_door(building, ground, cell, side, rng)):
            return draft._replace(building=building.with_openings({ground.level: [*ground.openings, door]}))
    return None


def add_trapdoor(draft: Draft, rng: Random) -> Draft | None:
    """Hides a trapdoor by the wall of a room that has no other way down, over a ladder to the cellar."""
    building = draft.building
    ground = building.ground_storey
    cellar = building.under(ground.level)
    above, below = _spare_cells(building, ground), _spare_cells(building, cellar)
    served = {ground.room_at.get(stair.head) for stair in building.stairs_up(cellar.level)}
    places = [(at, side) for at in sorted(above & below) if ground.room_at[at] not in served for side in Side]
    for at, side in rng.sample(places, len(places)):
        if (
            side.of(at) in above
            and side.of(at) in below
            and all(_has_room(building, s, at, side) for s in (ground, cellar))
        ):
            return draft._replace(building=_with_ladder(building, side.of(at), at, side.of(at)))
    return None


def _spare_cells(building: Building, storey: Storey) -> set[Cell]:
    """The cells where a ladder might end. A vault has none, as its lock would then guard nothing."""
    rooms = (
        room for room in hosts(building, storey) if room.area >= LEAST_ROOM_CELLS and room.kind != "vault"
    )
    return {cell for room in rooms for cell in room.cells()} - busy_cells(building, storey)


def _has_room(building: Building, storey: Storey, at: Cell, side: Side) -> bool:
    """Whether a ladder has a wall behind it and floor on one side, and leaves its room's floor in one piece."""
    room, behind = storey.room_at[at], storey.room_at.get(side.opposite.of(at))
    floor = set(room.cells()) - building.flight_cells(storey.level) - {at}
    return behind is not room and side.of(at) in floor and is_connected(floor)


def _with_ladder(building: Building, foot: Cell, at: Cell, head: Cell) -> Building:
    return replace(
        building, stairs=(*building.stairs, ladder_to(building.ground_storey.level, foot, at, head))
    )


def ladder_to(level: int, foot: Cell, at: Cell, head: Cell) -> Stair:
    """A ladder up to a secret trapdoor in one cell of a storey."""
    return Stair((level - 1, level), (Rect(*at, 1, 1),), (foot, at, head), "ladder", hatch=True, secret=True)
