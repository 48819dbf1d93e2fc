"""Where each thing lies in a tileset, and how a block of its tiles is laid on a map."""

import math
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from housewright import data
from housewright.model.building import Building
from housewright.model.furniture import usual_designs
from housewright.model.geometry import Rect, Side
from housewright.model.storey import Furniture
from housewright.solids.furniture.placement import Stance
from housewright.stages.furnishing.figures import cells_for

TILE_M = 0.25  # of a piece of furniture, to a tile of its block
TILES_A_METRE = round(1 / TILE_M)
MAX_PITCH = 8
MAX_BLOCK_TILES = 32  # the side of a piece of furniture in a tileset; a larger one is drawn smaller

Ids = NDArray[np.uint32]

_ACROSS, _DOWN, _DIAGONAL = 1 << 31, 1 << 30, 1 << 29  # Tiled's flips, in the top bits of an id
# A block is drawn facing south. For each facing: its quarter turns clockwise, and the flips that turn a tile so.
_TURNS = {
    Side.SOUTH: (0, 0),
    Side.WEST: (1, _DIAGONAL | _ACROSS),
    Side.NORTH: (2, _ACROSS | _DOWN),
    Side.EAST: (3, _DIAGONAL | _DOWN),
}


class Arrangement(Struct, frozen=True, forbid_unknown_fields=True):
    columns: int
    rows: int
    floors: dict[str, Rect] = {}
    fabric: dict[str, Rect] = {}
    furniture: dict[str, Rect] = {}
    first: int = 1  # the id of its north-west tile on a map

    @property
    def count(self) -> int:
        return self.columns * self.rows

    def ids(self, block: Rect) -> Ids:
        rows, columns = np.ogrid[block.y : block.south, block.x : block.east]
        return np.asarray(self.first + rows * self.columns + columns, np.uint32)


@cache
def fixed() -> Arrangement:
    return data.read("tileset.toml", Arrangement)


def pitch_for(cell: float) -> int:
    """The fewest tiles from one grid line to the next at which each built-in piece fits the cells that it gets."""
    needed = (
        math.ceil((tiles + 1) / cells_for(metres, cell))
        for kind, block in fixed().furniture.items()
        if (design := usual_designs()[kind]).blocks  # a rug can lose its middle
        for tiles, metres in zip(block[2:], design.size, strict=True)
    )
    return min(max(TILES_A_METRE, *needed), MAX_PITCH)


class Fitted(NamedTuple):
    """A kind of furniture at the size that it takes on a map, in tiles, as it faces south."""

    kind: str
    width: int
    depth: int

    @staticmethod
    def of(building: Building, piece: Furniture, pitch: int) -> "Fitted":
        """The piece's size to the nearest tile, but no more than lie between the grid lines round its cells."""
        cells = (piece.rect if piece.facing.step[1] else piece.rect.transposed())[2:]
        width, depth = (
            min(max(1, round(metres * pitch / building.cell + 0.01)), count * pitch - 1, MAX_BLOCK_TILES)
            for metres, count in zip(Stance.of(building, piece).size, cells, strict=True)
        )
        return Fitted(piece.kind, width, depth)


def shelved(pieces: Iterable[Fitted]) -> tuple[Arrangement, dict[Fitted, Rect]]:
    """A tileset to follow the fixed one, and the block of each piece in it. They are packed in rows."""
    blocks, x, y, bottom = {}, 0, 0, 0
    for piece in pieces:
        if x + piece.width > fixed().columns:
            x, y = 0, bottom
        blocks[piece] = Rect(x, y, piece.width, piece.depth)
        x, bottom = x + piece.width, max(bottom, y + piece.depth)
    columns = max((block.east for block in blocks.values()), default=0)
    return Arrangement(columns, bottom, first=fixed().first + fixed().count), blocks


def laid(block: Ids, tiles: Rect, facing: Side = Side.SOUTH, mirrored: bool = False) -> Ids:
    """A block, turned to face some way, with its middle row and column repeated or left out to fill a rect."""
    turns, flips = _TURNS[facing]
    if mirrored:
        # Tiled flips a tile about its diagonal first, which makes its east and west its north and south.
        block, flips = np.fliplr(block), flips ^ (_DOWN if flips & _DIAGONAL else _ACROSS)
    turned = np.rot90(block, -turns)
    rows, columns = _stretched(turned.shape[0], tiles.h), _stretched(turned.shape[1], tiles.w)
    return turned[np.ix_(rows, columns)] | np.uint32(flips)


def _stretched(have: int, want: int) -> list[int]:
    if want <= have:
        return [*range(want // 2), *range(have - (want + 1) // 2, have)]
    return [*range(have // 2), *[have // 2] * (want - have), *range(have // 2, have)]
