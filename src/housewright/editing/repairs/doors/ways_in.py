"""Gives a door to each room that has no way in, from the most public room beside it.

The doors spread from the floor that can be reached, as a cheapest spanning tree, by the costs that `build` uses.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence, Set
from functools import cache, partial

from housewright.checks import Fault
from housewright.checks.survey import Survey
from housewright.editing.openings.changes import joined_pairs
from housewright.editing.openings.walls import Wall
from housewright.editing.repairs.doors.joining import Joiner, Link, NewDoor, Useful
from housewright.editing.repairs.faulty import rooms_at_fault
from housewright.editing.trials import Mending, Repair
from housewright.model.building import Building
from housewright.model.geometry import Cell, Span, cells_of
from housewright.model.known import hidden_cells
from housewright.model.plan import Plan, partnered
from housewright.model.secrets import SECRET_PASSAGE, SECRET_ROOM, hidden_rooms
from housewright.model.storey import Room
from housewright.model.ways import ways_of
from housewright.stages.doors.connections import INTRUSION, Joints, entry_cost, loops
from housewright.stages.redoing import without_furniture

FROM_OUTSIDE_COST = 2 * INTRUSION  # of a room that is not joined to the house
FROM_HIDDEN_COST = 3 * INTRUSION  # of an ordinary room that is entered from a secret one
LEAST_POCKET_CELLS = 3  # an edit gives no door of its own to less floor than this, behind a stair


class ReachedFloor:
    """The patches of a building's bare floor, and which of them can be reached `through` some sort of room."""

    def __init__(self, building: Building, through: Callable[[Room], bool] = lambda room: True) -> None:
        self._through = through
        self._survey(building)

    def _survey(self, building: Building) -> None:
        self._walkways = Survey(without_furniture(building)).walkways
        self._walk()

    def _walk(self) -> None:
        self.reached = self._walkways.reached(self._through)
        rooms = [(index, room) for index, (_, room, _) in enumerate(self._walkways.patches) if room]
        # The ids of the rooms of which some floor is reached, and of those of which some is not.
        self.entered = {room.id for index, room in rooms if index in self.reached}
        self.shut = {room.id for index, room in rooms if index not in self.reached}

    def follow(self, building: Building, door: NewDoor, afresh: bool) -> None:
        """Takes in a new door. The building is surveyed `afresh` if more than that may have changed."""
        storey = building.storey(door.level)
        if afresh or not all(cell in storey.room_at for cell in door.way.span.beside()):  # it may have steps
            self._survey(building)
            return
        for pair in door.way.span.flanks():
            self._walkways.join(*map(self._walkways.patch_at[door.level].get, pair))
        self._walk()

    def opens_up(self, building: Building, wall: Wall, span: Span, least: int = 1) -> bool:
        """Whether a door would lead from floor that is reached to floor that is not, of at least so many cells."""
        storey = building.storey_of(wall.room)
        patch_at = self._walkways.patch_at[storey.level]
        inner = {patch_at.get(cell) for cell in span.cells_on(wall.facing.opposite)} - self.reached - {None}
        if not inner or (
            wall.beyond and self.reached.isdisjoint(map(patch_at.get, span.cells_on(wall.facing)))
        ):
            return False
        if least == 1 or wall.room.id not in self.entered:
            return True
        ends = {patch_at.get(stair.end_on(storey.level)) for stair in building.stairs_at(storey.level)}
        sizes = Counter(map(patch_at.get, wall.room.cells()))
        return any(sizes[patch] >= least or patch in ends for patch in inner)


def cost_of_entry(building: Building, kinds: Set[str], room: Room, source: Room) -> float:
    """How unlike a real house it is for a room to be entered from another, on a storey with some kinds of room."""
    one, other = building.brief.kind(source.kind), building.brief.kind(room.kind)
    return entry_cost(one, other, source.kind in other.partners(kinds) or room.kind in one.partners(kinds))


def _given_ways_in(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    wanted, floor = rooms_at_fault(building, faults), ReachedFloor(building)
    joiner, secret = Joiner(building, mending), _secret_rooms(building, mending.before)
    is_useful = partial(floor.opens_up, building, least=1 if mending.by_hand else LEAST_POCKET_CELLS)
    old = {way.id for storey in building.storeys for way in storey.openings}
    taken = cache(partial(_cells_with_furniture, building))
    while (shut := [room for room in wanted if room.id in floor.shut]) and not joiner.is_spent():
        door = joiner.join(_fronts(joiner, shut, secret), is_useful)
        links = [] if door else list(_links(joiner, shut, floor.entered, secret))
        if not door and mending.by_hand:
            inner = (link for link in links if link.cost < FROM_OUTSIDE_COST)
            door = joiner.join(inner, partial(_spares_others, building, is_useful, taken))
        if not (door := door or joiner.join(links, is_useful)):
            break
        floor.follow(joiner.building, door, afresh=door.way.id in old)
    new = {room.id for room in wanted} - {room.id for room in mending.before.rooms} - secret - floor.shut
    if len(new) > 1:
        _add_loops(joiner, new, mending)
    return joiner.building


def _cells_with_furniture(building: Building, level: int) -> set[Cell]:
    """The cells of a storey's pieces that would be in a door's way."""
    return set(cells_of(p.rect for p in building.storey(level).furniture if p.blocks or building.is_tall(p)))


def _spares_others(
    building: Building, is_useful: Useful, taken: Callable[[int], Set[Cell]], wall: Wall, span: Span
) -> bool:
    """Whether a door would be useful, and have no piece before it in the room that it leads from."""
    level = building.storey_of(wall.room).level
    return is_useful(wall, span) and taken(level).isdisjoint(span.cells_on(wall.facing))


def _secret_rooms(building: Building, before: Building) -> set[str]:
    """The ids of the rooms that are meant to be hidden: by their kind, or as they lie where hidden rooms did."""
    hidden = hidden_cells(before)
    return {
        room.id
        for storey in building.storeys
        for room in storey.rooms
        if room.kind in (SECRET_ROOM, SECRET_PASSAGE)
        or building.brief.kind(room.kind).secret
        or (hidden.get(storey.level) and hidden[storey.level].issuperset(room.cells()))
    }


def _fronts(joiner: Joiner, shut: list[Room], secret: Set[str]) -> Iterator[Link]:
    """Yields the links for a front door, if most of the ground floor has no way in."""
    ground = {r.id: r for storey in joiner.building.storeys if storey.on_ground for r in storey.rooms}
    own = [room for room in shut if room.id in ground and room.id not in secret]
    is_most = 2 * sum(room.area for room in own) > sum(room.area for room in ground.values())
    if is_most and not _has_front_door(joiner.building):
        for room in own:
            links = joiner.links(room, lambda source: None if source else 0.0)
            yield from (link._replace(front=True) for link in links)


def _has_front_door(building: Building) -> bool:
    """Whether an outside door leads into a hall or a passage."""
    halls = {room.id for room in building.rooms if building.brief.kind(room.kind).access == "circulation"}
    return any(
        None in way.rooms and not way.secret and not halls.isdisjoint(way.rooms) for way in ways_of(building)
    )


def _links(joiner: Joiner, shut: list[Room], entered: Set[str], secret: Set[str]) -> Iterator[Link]:
    building = joiner.building
    hidden = hidden_rooms(building)
    kinds = {storey.level: {room.kind for room in storey.rooms} for storey in building.storeys}

    def cost(room: Room, source: Room | None) -> float | None:
        is_apart = building.brief.kind(room.kind).access == "outside"
        if source is None:
            return 0.0 if is_apart else FROM_OUTSIDE_COST
        if source.id not in entered:
            return None
        if source.id in hidden:
            return 0.0 if room.id in secret else FROM_HIDDEN_COST
        entry = cost_of_entry(building, kinds[joiner.level_of[room.id]], room, source)
        return entry + INTRUSION * (is_apart and source.indoors)

    for room in shut:
        for link in joiner.links(room, partial(cost, room)):
            yield link._replace(secret=room.id in secret and link.walls[0].leads_to not in hidden)


def _add_loops(joiner: Joiner, new: Set[str], mending: Mending) -> None:
    """Gives the rooms of a new storey or wing the further doors among themselves that `build` would."""
    building = joiner.building
    others = frozenset(room.id for room in building.rooms if room.id not in new)
    joints = Joints(building, Plan(building.size, (), hidden=others))
    joined = joined_pairs(building)
    wanted = {frozenset(pair) for pair in partnered(building.storeys, building.brief)}
    for source, room in list(loops(building, joints, joined, wanted, mending.rng)):
        links = joiner.links(building.room(room), lambda other: 0.0)
        joiner.join([link for link in links if link.walls[0].leads_to == source])


WAYS_IN = Repair(("unreachable",), _given_ways_in)
