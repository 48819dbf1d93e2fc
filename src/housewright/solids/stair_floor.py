"""The floor that a storey has free for a new stair, and what its rooms must keep."""

from collections import Counter
from collections.abc import Collection, Set

from housewright.model.building import Building
from housewright.model.geometry import Cell, Rect, Side, cells_of, neighbours, regions
from housewright.model.kinds import OPEN_SIDED
from housewright.model.mirrors import Mirror, axes_of, mirrors_in
from housewright.model.storey import Room, Storey
from housewright.solids.columns.spacing import column_cells

LEAST_FLOOR = 0.65  # the share of its floor that a room keeps, unless it is a hall or a passage
SPARE_OUTER_EDGES = 2  # that a room keeps on each side, for a door and a window
SIDES = tuple(Side)  # in the order of `neighbours`
DETOUR_CELLS = 6  # the furthest from a stair that the way round it may go
WIDE_GAP_CELLS = 3  # a stair may stand beside so long a gap in a wall

# The costs of a tread's place.
OPEN_SIDE_COST = 0.3  # for each side of a tread that faces the room's floor
INNER_WALL_COST = 0.1  # for each that faces another room, where a door might go
FRONT_WALL_COST = 0.4  # for each against the front wall of the ground storey, where the main door goes


class StairFloor:
    """What one storey leaves free for a new stair. If `mirrored`, a symmetric house is to get its doors in pairs."""

    def __init__(self, building: Building, storey: Storey, mirrored: bool = True) -> None:
        self.storey, self.brief = storey, building.brief
        stairs = building.stairs_at(storey.level)
        self.taken = building.flight_cells(storey.level) | storey.void_cells
        self.taken |= column_cells(storey, building.cell)
        self.taken.update(cells_of(piece.rect for piece in storey.furniture))
        # One may walk on these, but no stair may stand on them. A true wall may cut the cells along it.
        self.kept = {stair.end_on(storey.level) for stair in stairs} | storey.lined_cells
        narrow = (way for way in storey.openings if way.kind != "open" or way.span.length < WIDE_GAP_CELLS)
        self.kept.update(cell for way in narrow for cell in way.span.beside())
        self._open = {cell for way in storey.openings if way.passable for cell in way.span.beside()}
        axes = axes_of(building) if storey.is_main and mirrored else Mirror()
        self._mirrors = mirrors_in(axes.x, axes.y)
        self._floors: dict[str, set[Cell]] = {}
        self._faced: dict[str, Counter[str]] = {}

    def floor(self, room: Room) -> set[Cell]:
        if room.id not in self._floors:
            self._floors[room.id] = set(room.cells()) - self.taken
        return self._floors[room.id]

    def usable(self, ids: Collection[str]) -> list[Room]:
        """The rooms that a stair may stand in: any with one of some ids, or else those that people pass through."""
        rooms = [room for room in self.storey.rooms if not room.void]
        return [room for room in rooms if room.id in ids] or [
            room
            for room in rooms
            if room.indoors and not room.projects and room.kind not in OPEN_SIDED
            if self.brief.kind(room.kind).passable
        ]

    def cost(self, cell: Cell, floor: Set[Cell]) -> float:
        """The cost of a tread. It is best against a wall, and out of the way of doors."""
        cost = 0.0
        for beside in neighbours(cell):
            if beside in floor:
                cost += OPEN_SIDE_COST
            elif beside in self.storey.room_at:
                cost += INNER_WALL_COST
            else:
                cost += FRONT_WALL_COST * (beside[1] > cell[1] and self.storey.on_ground)
        return cost

    def can_spare(self, room: Room, cells: Collection[Cell], sparing: bool) -> bool:
        """Whether a room can spare some cells, and its mirror images theirs, as doors keep off those too."""
        for mirror in self._mirrors:
            image = set(map(mirror.cell, cells))
            twin = self.storey.room_at.get(min(image))
            if twin and not self.taken >= image and not self._can_spare(twin, image, sparing, is_image=True):
                return False
        return self._can_spare(room, cells, sparing)

    def _can_spare(self, room: Room, cells: Collection[Cell], sparing: bool, is_image: bool = False) -> bool:
        """Whether a room's floor stays in one piece without some cells, and still reaches each room beside it.

        If `sparing`, it must also keep most of its floor, and places in its outer walls for doors and windows.
        """
        floor = self.floor(room)
        lost = floor.intersection(cells)
        is_hall = self.brief.kind(room.kind).access == "circulation"
        if sparing and not is_hall and len(floor) - len(lost) < LEAST_FLOOR * room.area:
            return False
        if not (is_image or (self._open.isdisjoint(lost) and is_walked_round(lost, floor))):
            return False
        if not (covered := self._outlooks(lost, floor)):
            return True
        if room.id not in self._faced:
            rims = cells_of(rect.strip(side) for rect in room.rects for side in SIDES)
            self._faced[room.id] = self._outlooks(floor.intersection(rims), floor)
        faced = self._faced[room.id]
        return all(
            faced[beyond] - count >= (SPARE_OUTER_EDGES * sparing if isinstance(beyond, Side) else 1)
            for beyond, count in covered.items()
        )

    def _outlooks(self, cells: Set[Cell], floor: Set[Cell]) -> Counter[str]:
        """Counts the edges of some cells that face another room's free floor, by its id, or the air, by side."""
        room_at = self.storey.room_at
        faced: Counter[str] = Counter()
        for cell in cells:
            for side, near in zip(SIDES, neighbours(cell), strict=True):
                if near in floor or near in self.taken:
                    continue
                if room := room_at.get(near):
                    faced[room.id] += room is not room_at[cell]
                elif self.storey.is_main:
                    faced[side] += 1
        return +faced


def is_walked_round(cells: Set[Cell], floor: Set[Cell]) -> bool:
    """Whether the floor beside some cells would still be joined up, near by, without them."""
    beside = {near for cell in cells for near in neighbours(cell) if near in floor} - cells
    for margin in (1, DETOUR_CELLS) if beside else ():
        near_by = Rect.around(cells).grown(margin).cells()
        left = [cell for cell in near_by if cell in floor and cell not in cells]
        if any(part >= beside for part in regions(left)):
            return True
    return not cells
