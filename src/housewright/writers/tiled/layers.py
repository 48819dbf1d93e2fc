"""The tile layers of a storey. Whatever blocks the way is in `walls` or `furniture`, and nothing else is."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from housewright.model.building import Building, Furniture, Storey
from housewright.model.flooring import airy_rooms, floor_of, floored
from housewright.model.geometry import Cell, Rect, Side
from housewright.model.levels import GROUND_LEVEL
from housewright.solids.ground.gardens import beds, is_garden
from housewright.solids.leaves import hinges_of
from housewright.writers.lattice import Lattice, Spot, flights, slices
from housewright.writers.tiled.arrangement import Ids, fixed, laid

GREAT_COLUMN_TILES = 2.25  # a shaft this thick takes three tiles each way, and a thinner one takes one

Mask = NDArray[np.bool_]
Spots = NDArray[np.uint8]


class Layers(NamedTuple):
    """A storey's tile layers, from the lowest up."""

    floor: Ids
    decor: Ids
    shadows: Ids
    walls: Ids
    furniture: Ids
    doors: Ids

    @property
    def blocked(self) -> Mask:
        return np.asarray((self.walls | self.furniture) > 0)


def tile_layers(
    building: Building, storey: Storey, lattice: Lattice, block_of: Callable[[Furniture], Ids]
) -> Layers:
    layers = Layers(*(np.zeros(lattice.shape, np.uint32) for _ in Layers._fields))
    spots = lattice.spots(building, storey)
    _lay_floors(layers.floor, building, storey, lattice)
    _raise_walls(layers, spots)
    _lay_stairs(layers, building, storey, lattice)
    _fit_openings(layers, spots, building, storey, lattice)
    for column in storey.columns:
        great = column.diameter * lattice.pitch / building.cell >= GREAT_COLUMN_TILES
        tiles = Rect(*lattice.tile(*column.at), 1, 1).grown(great)
        _put(layers.walls, _fabric("great-column" if great else "column"), tiles)
    for piece in sorted(storey.furniture, key=lambda piece: -piece.rect.area):
        layer, room = layers.furniture if piece.blocks else layers.decor, lattice.within(piece.rect)
        if piece.is_pool:
            _put(layer, _fabric("pool"), room)
        else:
            block, centred = block_of(piece), building.design(piece).centred
            _put(layer, block, _tiles_taken(block, room, piece.facing, centred), piece.facing)
    return layers


def _lay_floors(floor: Ids, building: Building, storey: Storey, lattice: Lattice) -> None:
    def lay(name: str, tiles: Rect, where: Mask | bool = True) -> None:
        pattern = fixed().ids(fixed().floors[name])
        rows, columns = np.ogrid[slices(tiles)]
        np.copyto(floor[slices(tiles)], pattern[rows % len(pattern), columns % len(pattern[0])], where=where)

    if storey.on_ground:
        lay("grass", lattice.over(lattice.plot))
    below = (lower for lower in building.storeys if GROUND_LEVEL <= lower.level < storey.level)
    for rect in (rect for lower in below for room in lower.rooms if room.covered for rect in room.rects):
        lay("roof", lattice.over(rect))
    rooms, airy = floored(building, storey), airy_rooms(storey)
    for room in rooms:
        name = "painted" if room.paint else floor_of(building, storey, room, room.id in airy)
        for rect in room.rects:
            lay("gravel" if is_garden(room) else name, lattice.over(rect))
    for garden in filter(is_garden, rooms):
        tiles = lattice.within(Rect.enclosing(garden.rects))
        rows, columns = np.ogrid[slices(tiles)]
        xs, ys = lattice.plot.x + columns / lattice.pitch, lattice.plot.y + rows / lattice.pitch
        soil = shapely.contains_xy(beds(building, storey, garden), xs * building.cell, ys * building.cell)
        lay("flowers", tiles, soil)


def _raise_walls(layers: Layers, spots: Spots) -> None:
    """A wall's tile is numbered by the sides on which it joins another, and a shadow's by where the walls are."""
    masonry, railing = spots >= Spot.WINDOW, spots >= Spot.RAIL
    for name, spot, joins in (("wall", Spot.WALL, masonry), ("rail", Spot.RAIL, railing)):
        number = _bits(joins, [side.step for side in Side])
        np.copyto(layers.walls, _fabric(name).ravel()[number], where=spots == spot)
    number = _bits(masonry, [(0, -1), (-1, 0), (-1, -1)])
    shaded = (number > 0) & ~masonry & (layers.floor > 0)
    np.copyto(layers.shadows, _fabric("shadow").ravel()[number], where=shaded)


def _bits(mask: Mask, steps: list[tuple[int, int]]) -> NDArray[np.uint8]:
    """For each tile, 1 if the mask holds the first step from it, 2 if the second, and so on, summed."""
    number = np.zeros(mask.shape, np.uint8)
    for bit, (dx, dy) in enumerate(steps):
        number |= np.roll(mask, (-dy, -dx), (0, 1)).astype(np.uint8) << bit  # the margin wraps, and is empty
    return number


def _lay_stairs(layers: Layers, building: Building, storey: Storey, lattice: Lattice) -> None:
    for steps in storey.steps:
        tops = [storey.elevation, *(flight.foot for flight in steps.flights)]
        for flight, top in reversed(list(zip(steps.flights, tops, strict=False))):
            block = _fabric("steps-landing" if top == flight.foot else "steps")
            _put(layers.floor, block, lattice.over(flight.rect), flight.heading.opposite)
    for spot, path in flights(building, storey.level):
        _lay_flight(layers, path, lattice, down=spot is Spot.DOWN)


def _lay_flight(layers: Layers, path: tuple[Cell, ...], lattice: Lattice, down: bool) -> None:
    """Each cell is laid with the grid line before it, and the last with the line after it too."""
    headings = [Side.between(*step) for step in pairwise(path)]
    gloom, count = _fabric("gloom").ravel(), len(path) - 2
    for index, (cell, (entering, leaving)) in enumerate(zip(path[1:-1], pairwise(headings), strict=True)):
        own = lattice.within(Rect(*cell, 1, 1))
        tiles = Rect.enclosing([own, own.beyond(entering.opposite)])
        tread = _fabric("stair" if entering is leaving else "stair-landing")
        _put(layers.floor, tread, tiles, leaving.opposite)
        layers.decor[slices(tiles)] = gloom[-1 - index * len(gloom) // count] if down else 0
    _put(layers.floor, _fabric("stair"), own.beyond(leaving), leaving.opposite)
    cell, heading = (path[-2], leaving.opposite) if down else (path[1], headings[0])
    arrow = _fabric("arrow-down" if down else "arrow-up")
    _put(layers.shadows, arrow, Rect(*lattice.middle(cell), 1, 1), heading)


def _fit_openings(layers: Layers, spots: Spots, building: Building, storey: Storey, lattice: Lattice) -> None:
    for opening in storey.openings:
        tiles, facing = lattice.along(opening.span), Side.SOUTH if opening.span.horizontal else Side.WEST
        spot = spots[tiles.y, tiles.x]
        if spot == Spot.WINDOW:
            _put(layers.walls, _fabric("window"), tiles, facing)
        elif spot in (Spot.DOOR, Spot.ARCH):
            _put(layers.floor, _fabric("threshold"), tiles, facing)
        if spot == Spot.DOOR:
            hinges = hinges_of(building, storey, opening)
            half = (max(tiles.w, tiles.h) + 1) // 2
            leaves = tiles.cut(half, opening.span.horizontal) if hinges[1:] else [tiles]
            for hinge, leaf in zip(hinges, leaves, strict=True):
                block = _fabric("door" if opening.lock is None else "locked-door")
                _put(layers.doors, block, leaf, facing if hinge is opening.span.ends[0] else facing.opposite)


def _tiles_taken(block: Ids, room: Rect, facing: Side, centred: bool) -> Rect:
    """The tiles that a piece takes: in the middle or at the back of its cells, and no more than they hold."""
    height, width = block.shape if facing.step[1] else block.shape[::-1]
    width, height = min(width, room.w), min(height, room.h)
    dx, dy = (0, 0) if centred else facing.step
    x, y = room.x + (room.w - width) * (1 - dx) // 2, room.y + (room.h - height) * (1 - dy) // 2
    return Rect(x, y, width, height)


def _fabric(name: str) -> Ids:
    return fixed().ids(fixed().fabric[name])


def _put(layer: Ids, block: Ids, tiles: Rect, facing: Side = Side.SOUTH) -> None:
    layer[slices(tiles)] = laid(block, tiles, facing)
