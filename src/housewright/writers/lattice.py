"""A storey on a grid so fine that walls take up tiles, for the formats that know only tiles.

Each grid line becomes a row or a column of tiles, and each cell the square of tiles between four of them.
"""

from collections.abc import Iterator
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from housewright.draw.from_above import stacks_within
from housewright.draw.underground import CELLAR_CUT_M
from housewright.errors import HousewrightError, counted
from housewright.model.building import Building
from housewright.model.cellars import light_wells, outlets
from housewright.model.flooring import floored
from housewright.model.geometry import Cell, Rect, Side, Span
from housewright.model.known import Masonry
from housewright.model.levels import GROUND_LEVEL
from housewright.model.stair import Stair
from housewright.model.storey import Opening, Storey
from housewright.shell import shell_of

MAX_TILES = 5_000_000  # of all the storeys in one file


class Spot(IntEnum):
    """What is at a tile. Where two meet at a grid point, the later one has it."""

    AIR = 0
    EARTH = 1
    VOID = 2
    GROUND = 3
    GRATING = 4
    STEPS = 5
    FLOOR = 6
    TRAPDOOR = 7
    LADDER_DOWN = 8
    DOWN = 9
    LADDER_UP = 10
    UP = 11
    ARCH = 12
    DOOR = 13
    RAIL = 14
    WINDOW = 15
    WALL = 16


class Lattice(NamedTuple):
    plot: Rect  # the cells that it covers
    pitch: int  # the tiles from one grid line to the next

    @staticmethod
    def around(building: Building, pitch: int, margin: int, storeys: int) -> "Lattice":
        """The lattice that holds every storey. Refuses one that is too large for so many `storeys` in a file."""
        x, y, across, down = Rect.around(list(_corners(building)) or [(0, 0)])
        lattice = Lattice(Rect(x, y, across - 1, down - 1).grown(margin), pitch)
        rows, columns = lattice.shape
        if rows * columns * storeys > MAX_TILES:
            raise HousewrightError(
                f"A map of {columns:,} × {rows:,} tiles on {counted(storeys, 'storey')} is past the "
                f"limit of {MAX_TILES:,} tiles. Use a smaller size, or write each storey alone with --storey."
            )
        return lattice

    @property
    def shape(self) -> tuple[int, int]:
        return self.plot.h * self.pitch + 1, self.plot.w * self.pitch + 1

    def point(self, x: float, y: float) -> tuple[float, float]:
        """From cells to tiles. A grid line runs through the middle of its tiles."""
        return (x - self.plot.x) * self.pitch + 0.5, (y - self.plot.y) * self.pitch + 0.5

    def tile(self, x: float, y: float) -> Cell:
        column, row = self.point(x, y)
        return int(column), int(row)

    def middle(self, cell: Cell) -> Cell:
        return self.tile(cell[0] + 0.5, cell[1] + 0.5)

    def over(self, rect: Rect) -> Rect:
        """The tiles of some cells, and of the grid lines round them."""
        return Rect(*self.tile(rect.x, rect.y), rect.w * self.pitch + 1, rect.h * self.pitch + 1)

    def within(self, rect: Rect) -> Rect:
        return self.over(rect).grown(-1)

    def along(self, span: Span) -> Rect:
        """The tiles between its two ends."""
        x, y = self.tile(*span.part(0)[:2])
        length = span.length * self.pitch - 1
        return Rect(x + 1, y, length, 1) if span.horizontal else Rect(x, y + 1, 1, length)

    def spots(self, building: Building, storey: Storey) -> NDArray[np.uint8]:
        """The `Spot` at each [row, column] of a storey, without its columns and furniture."""
        spots = self._surroundings(building, storey)
        for flight in storey.outside_flights:
            spots[slices(self.over(flight.rect))] = Spot.STEPS
        voids = [room for room in storey.rooms if room.void]
        for room in (*voids, *floored(building, storey)):
            spot = Spot.VOID if room.void else Spot.WALL if isinstance(room, Masonry) else Spot.FLOOR
            for rect in room.rects:
                spots[slices(self.over(rect))] = spot
        for rect in stacks_within(building, storey):
            spots[slices(self.over(rect))] = Spot.WALL
        for stair, rising in stairs_seen(building, storey.level):
            steps = map(Rect.around, pairwise([stair.path[1], *stair.path[1:-1]]))
            for rect in stair.rects if stair.form == "spiral" else steps:
                spots[slices(self.within(rect))] = _stair_spot(stair, rising)
        edges = _edges(building, storey)
        spanned = {(edge[:2], edge.horizontal) for way in storey.openings for edge in way.span.edges()[1:]}
        for edge, spot in edges.items():
            spots[slices(self.along(edge))] = spot
            for end in (edge[:2], edge[2:]):
                post = spot if spot is Spot.RAIL or (end, edge.horizontal) in spanned else Spot.WALL
                column, row = self.tile(*end)
                spots[row, column] = max(spots[row, column], post)
        return spots

    def _surroundings(self, building: Building, storey: Storey) -> NDArray[np.uint8]:
        """What lies round a storey: the air, the ground with its gratings, or earth and any open ground downhill."""
        spots = np.full(self.shape, Spot.AIR if storey.above_ground else Spot.GROUND, np.uint8)
        if storey.on_ground:
            for well in (well for cellar in building.storeys for well in light_wells(building, cellar)):
                spots[slices(self.within(well.rect))] = Spot.GRATING
        elif storey.below_ground:
            ground, house = building.ground, building.over(GROUND_LEVEL - 1)
            spots[:] = Spot.EARTH
            cut = storey.elevation + CELLAR_CUT_M
            lower = [
                (x, y) for x, y in self.plot.cells() if (ground.at(x + 0.5, y + 0.5) if ground else 0) < cut
            ]
            forecourts = (outlet.rect for outlet in outlets(storey) if outlet.opening.passable)
            for rect in (*(Rect(*cell, 1, 1) for cell in lower if cell not in house.room_at), *forecourts):
                spots[slices(self.over(rect))] = Spot.GROUND
        return spots


def slices(tiles: Rect) -> tuple[slice, slice]:
    return slice(tiles.y, tiles.south), slice(tiles.x, tiles.east)


def stairs_seen(building: Building, level: int) -> Iterator[tuple[Stair, bool]]:
    """Each stair of a storey, and whether it goes up. Those that do come last, as they hide any under them."""
    for rising, end in ((False, 1), (True, 0)):
        yield from ((stair, rising) for stair in building.stairs if stair.levels[end] == level)


def newel_of(stair: Stair) -> tuple[float, float]:
    """The middle of a spiral, in cells."""
    x, y, width, depth = Rect.enclosing(stair.rects)
    return x + width / 2, y + depth / 2


def _stair_spot(stair: Stair, rising: bool) -> Spot:
    if stair.hatch and not rising:
        return Spot.TRAPDOOR
    if stair.form == "ladder":
        return Spot.LADDER_UP if rising else Spot.LADDER_DOWN
    return Spot.UP if rising else Spot.DOWN


def _edges(building: Building, storey: Storey) -> dict[Span, Spot]:
    """What stands on each edge between two cells.

    A stair is railed in, but for the end on this storey. A ladder that goes up and a trapdoor have no rails.
    """
    edges = {edge: _spot(storey, opening) for edge, opening in shell_of(building, storey).edges.items()}
    walked = {
        Span.between(*step)
        for stair in building.stairs_at(storey.level)
        for step in pairwise(stair.path[:-1] if storey.level == stair.levels[0] else stair.path[1:])
    }
    for stair, rising in stairs_seen(building, storey.level):
        if _stair_spot(stair, rising) not in (Spot.LADDER_UP, Spot.TRAPDOOR):
            within = set(stair.cells()) if stair.form == "spiral" else ()
            sides = (
                Span.between(cell, side.of(cell))
                for cell in stair.cells()
                for side in Side
                if side.of(cell) not in within
            )
            for edge in set(sides) - walked:
                edges[edge] = max(edges.get(edge, Spot.RAIL), Spot.RAIL)
    return {edge: spot for edge, spot in edges.items() if spot is not Spot.FLOOR}


def _spot(storey: Storey, opening: Opening | None) -> Spot:
    if opening is None:
        return Spot.WALL
    if not opening.passable:
        return Spot.WINDOW if opening.has_lintel else Spot.RAIL
    if opening.is_wall_less or storey.is_colonnade(opening):
        return Spot.FLOOR
    return Spot.DOOR if opening.has_leaf else Spot.ARCH


def _corners(building: Building) -> Iterator[Cell]:
    """Grid points that enclose all there is to show. A modular building's grid is far larger."""
    rects = [rect for stair in building.stairs for rect in (*stair.rects, Rect.around(stair.path))]
    for storey in building.storeys:
        rects += storey.built_rects()
        rects += [piece.rect for piece in storey.furniture]
        yield from (end for way in storey.openings for end in (way.span[:2], way.span[2:]))
        yield from ((round(column.at[0]), round(column.at[1])) for column in storey.columns)
    if heist := building.heist:
        places = [*heist.marked, *heist.patrolled]
        rects.append(Rect.around(place[1:] for place in places))
    yield from (corner for rect in rects for corner in (rect[:2], (rect.east, rect.south)))
