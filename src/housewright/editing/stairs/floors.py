"""What a finished storey leaves free for a stair, and what a stair there would spoil."""

from collections import Counter
from collections.abc import Collection, Set

from msgspec.structs import replace

from housewright.checks import Fault, cellars, columns, stairs, voids
from housewright.checks.survey import Survey
from housewright.model.building import Building
from housewright.model.geometry import Cell, Side, neighbours
from housewright.model.stair import Stair
from housewright.model.storey import Room, Storey
from housewright.shell import shell_of
from housewright.solids.stair_floor import StairFloor, is_walked_round
from housewright.stages.roofs.chimneys import standing_hearths

# The costs of displacing things.
PIECE_COST, WINDOW_COST, DOOR_COST = 0.6, 1.5, 6.0  # for each cell that a stair takes from one
LARGE_CELLS = 4  # a piece's cost is multiplied by its cells, up to so many, as a large one is hard to move
HEARTH_COST = 6.0  # more, as it must stay by its chimney
PINNED_COST = 40.0  # and more for one that is pinned


def stair_faults(building: Building) -> Counter[Fault]:
    """The faults that a stair can cause by where it stands. Furniture is left out, as it makes way, but for pools."""
    bare = (s.with_furniture([piece for piece in s.furniture if piece.is_pool]) for s in building.storeys)
    survey = Survey(replace(building, storeys=tuple(bare)))
    return Counter(fault for family in (stairs, cellars, voids, columns) for fault in family.faults(survey))


def with_stair(building: Building, stair: Stair, index: int | None = None) -> Building:
    """The building with a stair at a place in its list, by default the last. No vault is left over it."""
    lower, index = building.storey(stair.levels[0]), len(building.stairs) if index is None else index
    if (own := lower.room_at.get(stair.path[1])) and own.vaulted:
        rooms = (replace(room, vaulted=False) if room is own else room for room in lower.rooms)
        building = building.with_storeys(replace(lower, rooms=tuple(rooms)))
    return replace(building, stairs=(*building.stairs[:index], stair, *building.stairs[index:]))


class FinishedFloor(StairFloor):
    """One of the two storeys, on which doors, windows and furniture make way at a cost."""

    def __init__(self, building: Building, storey: Storey) -> None:
        bare = storey.with_openings(()).with_furniture([each for each in storey.furniture if each.is_pool])
        super().__init__(building, bare, mirrored=False)
        self.ends = {stair.end_on(storey.level) for stair in building.stairs_at(storey.level)}
        self.cut = shell_of(building, storey).cut_cells if storey.lines else frozenset()
        self.doorways = {
            cell for edge, way in storey.way_at.items() if way.has_lintel for cell in edge.beside()
        }
        self.in_the_way: dict[Cell, float] = {}
        hearths = {
            cell for _, cells in standing_hearths(replace(building, storeys=(storey,))) for cell in cells
        }
        for piece in storey.furniture:
            cost = PIECE_COST * min(piece.rect.area if piece.blocks else 1, LARGE_CELLS)
            cost += HEARTH_COST * (piece.rect[:2] in hearths) + PINNED_COST * piece.pinned
            self._charge(piece.rect.cells(), cost)
        self.at_ends = dict(self.in_the_way)  # the floor at a stair's end may lie before a door or a window
        for way in storey.openings:
            cost = DOOR_COST if way.passable and way.has_lintel else WINDOW_COST
            self._charge(way.span.beside(), cost + PINNED_COST * way.pinned)

    def _charge(self, cells: Collection[Cell], cost: float) -> None:
        for cell in cells:
            self.in_the_way[cell] = self.in_the_way.get(cell, 0.0) + cost

    def stays_whole(self, cells: Collection[Cell]) -> bool:
        """Whether the floor of the room that holds some cells is still in one piece without them."""
        floor = self.floor(self.storey.room_at[min(cells)]) if min(cells) in self.storey.room_at else set()
        return is_walked_round(floor.intersection(cells), floor)


def doorless_rooms(
    building: Building, storey: Storey, near: Collection[Cell], flights: Set[Cell]
) -> set[str]:
    """The ids of the rooms at some cells that have no wall for a door to a room that people pass through."""
    kind_of, room_at = building.brief.kind, storey.room_at
    entered = {room_at.get(stair.end_on(storey.level)) for stair in building.stairs_at(storey.level)}

    def has_a_way_in(room: Room) -> bool:
        is_closet = kind_of(room.kind).access == "closet"
        pairs = (pair for rect in room.rects for side in Side for pair in rect.side(side).flanks())
        others = (room_at.get(cell) for pair in pairs if flights.isdisjoint(pair) for cell in pair)
        return any(
            other and other is not room and not other.void and (is_closet or kind_of(other.kind).passable)
            for other in others
        )

    rooms = {room_at.get(beside) for cell in near for beside in neighbours(cell)} - entered
    return {room.id for room in rooms if room and not room.void and not has_a_way_in(room)}
