"""Fits rectangular rooms to an outline that is not all on their grid.

Each room loses what lies outside the outline. What lies inside it and in no room, such as a bay window or the
steps of a slanting wall, is annexed to the room that is the shortest straight way off.
"""

from collections.abc import Iterator, Sequence, Set
from itertools import product

from housewright.errors import DoesNotFit
from housewright.layouts.villa.floor import Floor, Role, originals
from housewright.model.geometry import Cell, Rect, Side, Span, cells_of, neighbours, regions
from housewright.model.levels import above_ground, on_ground
from housewright.model.mirrors import Mirror
from housewright.model.outline import holes, rects_of
from housewright.model.storey import Room, Storey

DEEPEST_ANNEX_M = 10.0  # what lies farther from any bay is left unbuilt
MISFIT = "The villa's rooms could not be fitted to the footprint. Try another seed, or the fitted layout."


def within_reach(ground: Floor, outline: Set[Cell], cell: float) -> frozenset[Cell]:
    """The cells of an outline that lie in some rooms, or near enough to be annexed to them."""
    edge = reached = {each for each in cells_of(ground) if each in outline}
    for _ in range(round(DEEPEST_ANNEX_M / cell)):
        edge = {beside for each in edge for beside in neighbours(each) if beside in outline} - reached
        reached = reached | edge
    return frozenset(reached)


def trimmed(floor: Floor, house: Set[Cell]) -> Floor:
    """Returns a floor with each room cut down to the least rectangle round its cells in the house."""
    return {Rect.around(filter(house.__contains__, room.cells())): role for room, role in floor.items()}


def shapes_of(floors: Sequence[Floor], house: Set[Cell], mirrors: Sequence[Mirror]) -> list["Shapes"]:
    """The shapes on each storey. Each hole in the house is added to the ground floor as a court."""
    roofed = house - set(cells_of(room for room, role in floors[0].items() if role is Role.COURT))
    return [
        Shapes(floor, roofed if above_ground(level) else house, mirrors, on_ground(level))
        for level, floor in enumerate(floors)
    ]


class Shapes:
    """The true shape of each room of a storey, by the rectangle that stands for it."""

    def __init__(self, floor: Floor, house: Set[Cell], mirrors: Sequence[Mirror], on_ground: bool) -> None:
        self.mirrors = mirrors
        self.owner: dict[Cell, Rect] = {}
        for room in originals(floor, mirrors):
            part = max(regions(filter(house.__contains__, room.cells())), key=len, default=set())
            for cell in part:
                self._give(cell, room)
        for roles in (set(Role) - {Role.COURT, Role.STAIR}, set(Role) - {Role.COURT}):
            while self._annex(house - self.owner.keys(), {room for room in floor if floor[room] in roles}):
                pass
        if len(self.owner) < len(house) or len(set(self.owner.values())) < len(floor):
            raise DoesNotFit(MISFIT)
        for hole in holes(house) if on_ground else ():
            court = Rect.around(hole)
            floor[court] = Role.COURT
            self.owner.update(dict.fromkeys(hole, court))
        cells: dict[Rect, list[Cell]] = {room: [] for room in floor}
        for cell, room in sorted(self.owner.items()):
            cells[room].append(cell)
        self.rects = {room: rects_of(own) for room, own in cells.items()}
        keys = {str(room): room for room in floor}
        storey = Storey(0, 0, 1, tuple(Room(name, "", self.rects[room]) for name, room in keys.items()))
        self.walls: list[tuple[Span, Rect | None, Rect | None]] = [
            (span, keys[one.id] if one else None, keys[other.id] if other else None)
            for span, one, other in storey.borders
        ]

    def outer_walls(self, room: Rect, side: Side) -> list[Span]:
        """Returns the outer walls of a room that face one side."""
        flanking = (None, room) if side in (Side.NORTH, Side.WEST) else (room, None)
        return [span for span, one, other in self.walls if (one, other) == flanking and side in span.sides]

    def _give(self, cell: Cell, room: Rect) -> bool:
        """Gives a cell to a room and its images to the room's, unless it is taken or twin rooms would share it."""
        if cell in self.owner or any(m.cell(cell) == cell and m.rect(room) != room for m in self.mirrors):
            return False
        self.owner[cell] = room
        self.owner.update((mirror.cell(cell), mirror.rect(room)) for mirror in self.mirrors)
        return True

    def _annex(self, spare: Set[Cell], takers: Set[Rect]) -> bool:
        """Hands out the straight runs of spare cells that start at a room, the shortest first. True if any went."""
        before = len(self.owner)
        for run, room in sorted(self._runs(spare, takers), key=lambda each: (len(each[0]), each)):
            for cell in run:
                if not self._give(cell, room):
                    break
        return len(self.owner) > before

    def _runs(self, spare: Set[Cell], takers: Set[Rect]) -> Iterator[tuple[list[Cell], Rect]]:
        for start, side in product(spare, Side):
            if (room := self.owner.get(side.opposite.of(start))) and room in takers:
                run = [start]
                while (cell := side.of(run[-1])) in spare:
                    run.append(cell)
                yield run, room
