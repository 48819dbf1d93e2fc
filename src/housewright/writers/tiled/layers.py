"""The tile layers of a storey. Whatever blocks the way is in `walls` or `furniture`, and nothing else is."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from housewright.model.building import Building
from housewright.model.flooring import airy_rooms, floor_of, floored
from housewright.model.geometry import Cell, Rect, Side
from housewright.model.levels import GROUND_LEVEL
from housewright.model.stair import Stair
from housewright.model.storey import Furniture, Storey
from housewright.solids.ground.gardens import beds, is_garden
from housewright.solids.leaves import hinges_of
from housewright.solids.stairs.hatches import hatch_rect, hinge_side, ladder_side
from housewright.solids.stairs.spirals import spiral_of
from housewright.writers.lattice import Lattice, Spot, newel_of, slices, stairs_seen
from housewright.writers.tiled.arrangement import Ids, fixed, laid

GREAT_COLUMN_TILES = 2.25  # a shaft this thick takes three tiles each way, and a thinner one takes one
SPIRALS = ("great-spiral", "spiral", "small-spiral")  # their blocks, from the largest down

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
    _lay_floors(layers.floor, building, storey, lattice, spots)
    for name, spot in (("bedrock", Spot.EARTH), ("void", Spot.VOID)):
        _repeat(layers.walls, name, lattice.over(lattice.plot), spots == spot)
        layers.floor[spots == spot] = 0
    _raise_walls(layers, spots)
    _lay_stairs(layers, building, storey, lattice)
    _fit_openings(layers, spots, building, storey, lattice)
    for column in storey.columns:
        great = column.diameter * lattice.pitch / building.cell >= GREAT_COLUMN_TILES
        tiles = Rect(*lattice.tile(*column.at), 1, 1).grown(great)
        _put(
            layers.walls,
            _fabric("great-column" if great else "post" if storey.below_ground else "column"),
            tiles,
        )
    for piece in sorted(storey.furniture, key=lambda piece: -piece.rect.area):
        layer, room = layers.furniture if piece.blocks else layers.decor, lattice.within(piece.rect)
        if piece.is_pool:
            _put(layer, _fabric("pool"), room)
        else:
            block, centred = block_of(piece), building.design(piece).centred
            _put(layer, block, _tiles_taken(block, room, piece.facing, centred), piece.facing)
    return layers


def _repeat(layer: Ids, name: str, tiles: Rect, where: Mask | bool = True) -> None:
    """Lays a floor's block over some tiles, as a pattern that repeats."""
    pattern = fixed().ids(fixed().floors[name])
    rows, columns = np.ogrid[slices(tiles)]
    np.copyto(layer[slices(tiles)], pattern[rows % len(pattern), columns % len(pattern[0])], where=where)


def _lay_floors(floor: Ids, building: Building, storey: Storey, lattice: Lattice, spots: Spots) -> None:
    lay = partial(_repeat, floor)
    if not storey.above_ground:
        lay("grass", lattice.over(lattice.plot))
        floor[spots == Spot.GRATING] = _fabric("grating").item()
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
    for stair, rising in stairs_seen(building, storey.level):
        tiles = lattice.within(hatch_rect(stair))
        if stair.hatch and not rising:
            block = _fabric("secret-trapdoor" if stair.secret else "trapdoor")
            _put(layers.doors, block, tiles, hinge_side(building, stair))
        elif stair.form == "ladder":
            block = _fabric("ladder" if rising else "ladder-well")
            _put(layers.decor, block, tiles, ladder_side(stair).opposite)
        elif stair.form == "spiral":
            _lay_spiral(layers, building, stair, lattice, rising)
        else:
            _lay_flight(layers, stair.path, lattice, down=not rising)


def _lay_spiral(layers: Layers, building: Building, stair: Stair, lattice: Lattice, rising: bool) -> None:
    """A spiral's block can't be stretched, so it takes the largest that fits, round its newel."""
    spiral, newel = spiral_of(building, stair), Rect(*lattice.tile(*newel_of(stair)), 1, 1)
    blocks, room = [_fabric(name) for name in SPIRALS], lattice.within(hatch_rect(stair))
    block = next((block for block in blocks if len(block) <= room.w), blocks[-1])
    tiles = newel.grown(len(block) // 2)
    layers.decor[slices(tiles)] = laid(block, tiles, spiral.open_side, mirrored=spiral.hand < 0)
    _put(layers.walls, _fabric("newel"), newel)
    floor, first = stair.path[:2] if rising else stair.path[:-3:-1]
    arrow = _fabric("arrow-up" if rising else "arrow-down")
    _put(layers.shadows, arrow, Rect(*lattice.middle(first), 1, 1), Side.between(floor, first))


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
            _put(layers.walls, _fabric("casement" if opening.opens else "window"), tiles, facing)
        elif spot in (Spot.DOOR, Spot.ARCH):
            _put(layers.floor, _fabric("threshold"), tiles, facing)
        if spot == Spot.DOOR and opening.secret:
            _put(layers.doors, _fabric("secret-door"), tiles, facing)
        elif spot == Spot.DOOR:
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
