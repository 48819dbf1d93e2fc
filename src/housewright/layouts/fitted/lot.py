"""One storey while it is planned: its circulation, its rooms so far, and the parcels of floor that are still free."""

from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass, field
from itertools import product

from housewright.layouts.fitted.floor import FloorShape
from housewright.layouts.fitted.indexes import Marks, Parcels
from housewright.layouts.fitted.slicing import GOOD_ENOUGH, RoomRules, Slicing
from housewright.model.geometry import Cell, Rect, cells_of
from housewright.model.kinds import RoomKind
from housewright.model.outline import rects_of
from housewright.solids.stairs.stairwells import Stairwell

NEAR_M = 5.0  # one room away

# The weights by which free floor is cut into parcels, in the units of waste.
FEWER_PARCELS_BONUS = 0.2  # for each parcel fewer that a new cut leaves
LEAST_SAVING = 0.01  # that makes a new cut worth while
LENGTH_COST = 0.01  # for each cell of a parcel's length, to settle ties


@dataclass(eq=False)
class DraftRoom:
    """A room of a storey that is still being planned."""

    kind: RoomKind
    rects: list[Rect]
    required: bool = False
    spare: bool = False  # of a kind that the brief does not list
    lumber: bool = False  # nobody asked for it: it only uses up floor
    partners: list["DraftRoom"] = field(default_factory=list)  # those that it is to have a door to

    @property
    def area(self) -> int:
        return sum(rect.area for rect in self.rects)


class FloorDraft:
    """A storey that is being planned, called a `lot`. Its parcels are the rectangles of floor that are still free."""

    def __init__(self, floor: FloorShape, level: int, use: RoomRules, covered: Marks) -> None:
        self.floor, self.level, self.use = floor, level, use
        self.covered = covered  # the cells under the next storey
        self.parcels = Parcels(floor.wings + tuple(rect for rect in floor.offcuts if rect.area > 2))
        self.scraps = [rect for rect in floor.offcuts if rect.area <= 2]  # for the rooms beside them to take
        self.spaces: list[DraftRoom] = []
        self.owner: dict[Cell, DraftRoom] = {}
        self.hall: set[Cell] = set()  # or landing, with its stairs
        self.corridors: set[Cell] = set()
        self.flights: set[Cell] = set()
        self.shafts: set[Cell] = set()  # the air over a light well
        self.light, self.air = floor.light.copy(), floor.air.copy()
        self.ways = Marks()  # the floor of the hall and the corridors
        self.through = Marks()  # rooms that people may pass through
        self._near = Marks()
        self.slicing = Slicing(floor.cell, floor.roomy, self.light, self.ways, self._near, use)

    def fork(self) -> "FloorDraft":
        """A copy in which to try placing rooms. It shares the circulation and the light, which are then settled."""
        lot = copy(self)
        twins = {space: DraftRoom(space.kind, list(space.rects), space.required) for space in self.spaces}
        lot.spaces = list(twins.values())
        lot.owner = {cell: twins[space] for cell, space in self.owner.items()}
        lot.parcels, lot.scraps, lot.through = Parcels(self.parcels), list(self.scraps), self.through.copy()
        return lot

    def touches(self, space: DraftRoom, rect: Rect) -> bool:
        """Whether a door could join a room to a rectangle."""
        if space.kind.access == "circulation":
            return space in self.neighbours(rect)
        return any(own.contact(rect) for own in space.rects)

    def planned_area(self, space: DraftRoom) -> int:
        """Returns how many cells of a hall or a corridor were planned for it, and are not scraps that it took."""
        return sum(cell in self.hall or cell in self.corridors for cell in cells_of(space.rects))

    def is_free(self, cell: Cell) -> bool:
        return cell in self.floor.cells and not (
            cell in self.hall or cell in self.corridors or cell in self.owner or cell in self.shafts
        )

    def is_way(self, cell: Cell) -> bool:
        return cell in self.corridors or (cell in self.hall and cell not in self.flights)

    def is_vacant(self, rect: Rect) -> bool:
        """Whether a rectangle lies wholly in parcels."""
        overlaps = (parcel.overlap(rect) for parcel in self.parcels.around(rect))
        return sum(overlap.area for overlap in overlaps if overlap) == rect.area

    def is_dark(self, space: DraftRoom) -> bool:
        """Whether a room needs a window, and has no wall for one as it stands."""
        return space.kind.window == "needed" and not any(map(self.air.beside, space.rects))

    def is_entered(self, rect: Rect) -> bool:
        """Whether a rectangle lies beside the hall, a corridor or a room that people may pass through."""
        return self.ways.beside(rect) or self.through.beside(rect)

    def is_near(self, rect: Rect) -> bool:
        """Whether a rectangle lies within one room of the hall, a corridor or a great room."""
        return self._near.beside(rect)

    def waste(self) -> float:
        """Returns the floor that the free parcels are expected to waste, in roughly square metres."""
        return sum(map(self.slicing.waste, self.parcels))

    def clearings(self) -> list[Rect]:
        """The parcels, and the free rectangles that run through two or three of them."""
        found = dict.fromkeys(self.parcels)
        for _ in range(2):
            found.update(
                {_recut(one, other)[0]: None for one in found for other in self.parcels.touching(one)}
            )
        return list(found)

    def add_stairwell(self, well: Stairwell) -> None:
        self.hall.update(well.rect.cells())
        self.flights.update(well.flight)
        for cell in well.floor():
            self.ways.add(Rect(*cell, 1, 1))
        self._open_up(well.rect)

    def add_hall(self, rect: Rect) -> None:
        self.hall.update(rect.cells())
        self.ways.add(rect)
        self._open_up(rect)

    def add_corridor(self, cells: Iterable[Cell]) -> list[Rect]:
        """Makes a corridor of those of the cells that are free, and returns the parcels that this leaves."""
        free = [cell for cell in cells if self.is_free(cell)]
        self.corridors.update(free)
        made = []
        for rect in rects_of(free):
            self.ways.add(rect)
            made += self._open_up(rect)
        return made

    def add_shaft(self, rect: Rect) -> list[Rect]:
        """Opens a rectangle to the sky as a source of light, and returns the parcels that this leaves."""
        self.shafts.update(rect.cells())
        self.light.add(rect)
        self.air.add(rect)
        self.slicing.forget()
        return self._carve(rect)

    def add_space(self, space: DraftRoom) -> None:
        self.spaces.append(space)
        for rect in space.rects:
            self._carve(rect, by_waste=True)
            self.claim(rect, space)

    def claim(self, rect: Rect, space: DraftRoom) -> None:
        self.owner.update(dict.fromkeys(rect.cells(), space))
        if space.kind.passable and space.kind.roofed and space.kind.access != "circulation":
            self.through.add(rect)

    def reach_past(self, rect: Rect) -> None:
        """Notes that the floor around a way or a great room can be reached through one room."""
        self._near.add(rect.grown(self.floor.cells_in(NEAR_M) - 1))
        self.slicing.forget()

    def neighbours(self, rect: Rect) -> dict[DraftRoom, int]:
        """The rooms that a door could join to a rectangle, and the length of wall that each shares with it."""
        found: dict[DraftRoom, int] = {}
        for cell in rect.rim():
            if (space := self.owner.get(cell)) and cell not in self.flights:
                found[space] = found.get(space, 0) + 1
        return found

    def tidy(self, parcels: Iterable[Rect]) -> None:
        """Moves the lines between some parcels and their neighbours, while that lessens the waste."""
        waste = self.slicing.waste
        pending = list(parcels)
        while pending:
            if (parcel := pending.pop()) not in self.parcels:
                continue
            best, gain = None, 0.0
            for other in self.parcels.touching(parcel):
                pieces = _recut(parcel, other)
                before = waste(parcel) + waste(other)
                if len(pieces) == 1 or before > GOOD_ENOUGH:
                    bonus = FEWER_PARCELS_BONUS * (2 - len(pieces))
                    saved = before - sum(map(waste, pieces)) + bonus - LEAST_SAVING
                    if saved > gain:
                        best, gain = (other, pieces), saved
            if best:
                self.parcels.remove(parcel)
                self.parcels.remove(best[0])
                for piece in best[1]:
                    self.parcels.add(piece)
                pending += best[1]

    def shed_offcuts(self) -> None:
        """Turns the narrow parcels along an outer wall, outside the wings, into scraps for other rooms to take."""
        offcuts = set(cells_of(self.floor.offcuts))
        for parcel in list(self.parcels) if offcuts else ():
            if offcuts.issuperset(parcel.cells()):
                built = sum(cell in self.floor.cells for cell in parcel.rim())
                if built >= max(parcel.w, parcel.h):
                    self.parcels.remove(parcel)
                    self.scraps.append(parcel)

    def _open_up(self, rect: Rect) -> list[Rect]:
        self.reach_past(rect)
        return self._carve(rect)

    def _carve(self, hole: Rect, by_waste: bool = False) -> list[Rect]:
        """Cuts a hole out of the parcels, in the way that leaves the best pieces, and returns those pieces."""
        made: list[Rect] = []
        for parcel in self.parcels.around(hole):
            if overlap := parcel.overlap(hole):
                cost = self.slicing.waste if by_waste else self._thinness
                self.parcels.remove(parcel)
                made += min(remainders(parcel, overlap), key=lambda pieces: sum(map(cost, pieces)))
        for piece in made:
            self.parcels.add(piece)
        return made

    def _thinness(self, rect: Rect) -> float:
        """Returns a guess at a rectangle's waste from its shape alone, for use before the corridors are all laid."""
        short, long = sorted(rect[2:])
        return long * max(0, self.floor.roomy - short) + LENGTH_COST * long


def remainders(parcel: Rect, hole: Rect) -> Iterator[list[Rect]]:
    """Yields each way to cut the rest of a parcel round a hole into rectangles.

    A corner goes with its row or column.
    """
    px, py, pw, ph = parcel
    x, y, w, h = hole
    north, west, south, east = y - py, x - px, py + ph - y - h, px + pw - x - w
    choices = [(0, 1) if row and column else (0,) for row in (north, south) for column in (west, east)]
    for nw, ne, sw, se in product(*choices):
        pieces = []
        if north:
            pieces.append(Rect(x - west * nw, py, w + west * nw + east * ne, north))
        if south:
            pieces.append(Rect(x - west * sw, y + h, w + west * sw + east * se, south))
        if west:
            pieces.append(Rect(px, py + north * nw, west, ph - north * nw - south * sw))
        if east:
            pieces.append(Rect(x + w, py + north * ne, east, ph - north * ne - south * se))
        yield pieces


def _recut(one: Rect, other: Rect) -> list[Rect]:
    """Returns two touching rectangles cut the other way: a bar through their shared wall, and the rest of each."""
    if one.east != other.x and other.east != one.x:
        return [piece.transposed() for piece in _recut(one.transposed(), other.transposed())]
    north, south = max(one.y, other.y), min(one.south, other.south)
    pieces = [Rect(min(one.x, other.x), north, one.w + other.w, south - north)]
    for x, y, w, h in (one, other):
        if y < north:
            pieces.append(Rect(x, y, w, north - y))
        if y + h > south:
            pieces.append(Rect(x, south, w, y + h - south))
    return pieces
