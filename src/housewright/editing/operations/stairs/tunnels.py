"""Lays a passage along a route, with the doors and the stairs at its ends, and digs the cellar that it may need."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from housewright.editing.floors import handed_over
from housewright.editing.openings.changes import without_openings
from housewright.editing.openings.hanging import hung_in
from housewright.editing.openings.siting import Siting
from housewright.editing.openings.steps import with_steps_following
from housewright.editing.operations.massing.land import Land, with_grid_fitted
from housewright.editing.passages.routes import Diggable, Route
from housewright.editing.stairs.floors import with_stair
from housewright.editing.trials import Trial
from housewright.editing.walling import walled_like_neighbours
from housewright.model.building import Building
from housewright.model.cellars import HATCH_KERB_M
from housewright.model.edits import OUTSIDE
from housewright.model.geometry import Cell, Rect, cells_of
from housewright.model.secrets import SECRET_PASSAGE, hidden_rooms
from housewright.model.stair import Stair
from housewright.model.storey import Opening, Room, Storey
from housewright.model.things import exchanged, new_ids
from housewright.stages.features.cellars.outlines import diggable
from housewright.stages.features.cellars.ways import hillside
from housewright.stages.features.secrets.ways import CLEAR_CELLS, TUNNEL_M


def with_level_under(building: Building, above: Storey, rng: Random) -> Building:
    """The building with a storey under one, which has no rooms if it is new."""
    if building.under(above.level).rooms:
        return building
    height = hillside(building, diggable(building), 1, rng, with_door=False, may_lift=False).heights[0]
    return building.with_storeys(Storey(above.level - 1, round(above.elevation - height, 6), height, ()))


def earth_round(building: Building) -> Diggable:
    """Tells where a tunnel may run: under the house, or near it in ground of its own that is deep enough."""
    ground, land = building.ground_storey, Land(building)
    reach = CLEAR_CELLS + 2 + round(TUNNEL_M / building.cell)
    bounds = Rect.enclosing(rect for storey in building.storeys for rect in storey.built_rects()).grown(reach)
    barred = ground.lined_cells.union(cells_of(piece.rect for piece in ground.furniture if piece.is_pool))

    def is_earth(cell: Cell) -> bool:
        if cell in barred or not bounds.has(cell):
            return False
        if cell in ground.room_at:
            return True
        rect = Rect(*cell, 1, 1)
        bare = land.earthworks(rect)[1] if building.ground else ground.elevation
        return bare <= HATCH_KERB_M and not land.obstacle(rect)

    return is_earth


def laid(
    before: Building, building: Building, route: Route, secret: bool, name: str | None
) -> Iterator[Trial]:
    """Yields the trial of a passage, unless a door of it can't be hung. `building` has the storey that it is on."""
    level, ids, kind = route.level, new_ids(before), SECRET_PASSAGE if secret else "corridor"
    storey = building.storey(level)
    name = name or ("tunnel" if storey.below_ground and not secret else None)
    room = Room(ids.next(kind), kind, (), name=name, pinned=True)
    shut = (way.id for way in storey.openings if not route.cells.isdisjoint(way.span.beside()))
    after = handed_over(
        without_openings(building, level, *shut), level, dict.fromkeys(sorted(route.cells), room)
    )
    after = exchanged(after, {room.id: (room := walled_like_neighbours(after, level, after.room(room.id)))})
    for stair in (end.way for end in route.ends if isinstance(end.way, Stair)):
        after = with_stair(after, replace(stair, secret=secret and stair.hatch, pinned=True))
    joined = []
    for _, cell, way in route.ends:
        if isinstance(way, Stair):
            other = after.room_at(*way.head, level + 1)
            joined.append(other.id if other else OUTSIDE)
            continue
        door = Opening(ids.next("door"), "door", way, secret=secret, pinned=True)
        if not (Siting(after, level).allows(door) and (hung := hung_in(after, level, door))):
            return
        after, other = (
            with_steps_following(after, hung),
            after.room_at(*min(set(way.beside()) - {cell}), level),
        )
        joined.append(other.id if other else OUTSIDE)

    def unmet(made: Building) -> str | None:
        if missed := set(joined) - {OUTSIDE, *(each.id for each in made.rooms_joined_to(room.id))}:
            return f"The passage would not open on {min(missed)}."
        if lost := hidden_rooms(made) - hidden_rooms(before) - {room.id}:
            return f"The passage would leave {min(lost)} with only a secret way in."
        return "The passage would not stay secret." if secret and room.id not in hidden_rooms(made) else None

    others = {OUTSIDE, *(each.id for each in after.rooms_beside(room.id))}
    ways = (
        f"{'a door' if not isinstance(end.way, Stair) else 'a trapdoor' if end.way.hatch else 'a stair'} "
        f"{f'in {other}' if other else 'out of doors'}"
        for end, other in zip(route.ends, joined, strict=True)
    )
    said = f"{'Dug' if storey.below_ground else 'Walled off'} {room.id} on storey {level}, from {' to '.join(ways)}"
    new, apart = frozenset([room.id]), frozenset(frozenset((room.id, other)) for other in others)
    trial = Trial(after, said, to_furnish=new, apart=apart, unmet=unmet)
    yield with_grid_fitted(trial, before, [Rect.around(stair.path) for stair in after.stairs])
