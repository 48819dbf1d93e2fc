"""A map's tilesets: the fixed one, ours or the user's, and a second for furniture that it lacks at the right size."""

import hashlib
import os
import warnings
from collections.abc import Iterable
from functools import cache
from io import BytesIO
from pathlib import Path
from random import Random

from PIL import Image

from housewright.draw.canvas import Canvas
from housewright.draw.furniture import paint_piece
from housewright.draw.tileset.brush import TILE_PX, Brush
from housewright.draw.tileset.fabric import FABRIC
from housewright.draw.tileset.floors import FLOORS
from housewright.draw.tileset.sprites import SPRITES
from housewright.draw.typeface import Typeface
from housewright.draw.wording import plain
from housewright.errors import HousewrightError
from housewright.model.building import Building
from housewright.model.furniture import Design, usual_designs
from housewright.model.geometry import Rect, Side
from housewright.model.storey import Furniture
from housewright.solids.boxes import Box
from housewright.solids.furniture.placement import Stance
from housewright.writers.png import render
from housewright.writers.tiled.arrangement import TILE_M, Arrangement, Fitted, Ids, fixed, shelved
from housewright.writers.tiled_syntax import Table

MAX_TILE_PX = 128
MAX_OWN_BLOCKS = 500
DIGEST_LETTERS = 8  # in the name of the furniture's image
SCALE_SLACK = 0.05  # the share by which the fixed furniture may be too large or too small for a map
JOINED = {"wall": "#8c8577", "rail": "#b07a3c"}  # the terrains, and their colours in Tiled's list

INSET_M = 0.02  # keeps a piece's outline within its block
PEN_WEIGHT = 1.4


class Tilesets:
    def __init__(self, building: Building, pitch: int, path: Path, users: Path | None) -> None:
        self._path, self._users = path, users
        self.tile_px = _tile_px(users) if users else TILE_PX
        # A user's own art is never mixed with ours for the sake of its size.
        rescaled = not users and abs(building.cell / pitch / TILE_M - 1) > SCALE_SLACK
        self._fitted: dict[Furniture, Fitted] = {}
        self._designs: dict[str, Design] = {}
        pieces = (piece for storey in building.storeys for piece in storey.furniture if not piece.is_pool)
        for piece in pieces:
            design, block = building.design(piece), fixed().furniture.get(piece.kind)
            fitted = Fitted.of(building, piece, pitch)
            built_in = design == usual_designs().get(piece.kind)
            if not (block and built_in) or (rescaled and fitted[1:] != block[2:]):
                self._fitted[piece], self._designs[piece.kind] = fitted, design
        if len(own := sorted(set(self._fitted.values()))) > MAX_OWN_BLOCKS:
            raise HousewrightError(
                f"{len(own):,} kinds and sizes of furniture are past a tileset's limit of {MAX_OWN_BLOCKS}. "
                "Use fewer kinds of your own."
            )
        self._own, self._blocks = shelved(own)
        drawn = [(self._designs[fitted.kind], block) for fitted, block in self._blocks.items()]
        self._sheet = furniture_sheet(self._own, drawn, self.tile_px) if drawn else b""
        # It is named by what it shows, so that no later export changes it under a copy of this map.
        digest = hashlib.sha256(self._sheet).hexdigest()[:DIGEST_LETTERS]
        self._sheet_path = self._beside(f"furniture-{digest}")

    def block_of(self, piece: Furniture) -> Ids:
        if fitted := self._fitted.get(piece):
            return self._own.ids(self._blocks[fitted])
        return fixed().ids(fixed().furniture[piece.kind])

    def images(self) -> dict[Path, bytes]:
        images = {} if self._users else {self._beside("tiles"): fixed_sheet()}
        return images | ({self._sheet_path: self._sheet} if self._sheet else {})

    def entries(self) -> list[Table]:
        blocks = [*fixed().floors.items(), *fixed().fabric.items(), *fixed().furniture.items()]
        first = self._entry("housewright", fixed(), blocks, self._users or self._beside("tiles"))
        first["wangsets"] = [_terrain(name, colour) for name, colour in JOINED.items()]
        if own := [(fitted.kind, block) for fitted, block in self._blocks.items()]:
            return [first, self._entry("furniture", self._own, own, self._sheet_path)]
        return [first]

    def _beside(self, name: str) -> Path:
        return self._path.with_name(f"{self._path.stem}.{name}.png")

    def _entry(
        self, name: str, arrangement: Arrangement, blocks: list[tuple[str, Rect]], image: Path
    ) -> Table:
        """A tileset's table. Each tile has its block's name as its class."""
        tiles = [
            {"id": gid - arrangement.first, "type": plain(kind)}
            for kind, block in blocks
            for gid in arrangement.ids(block).ravel().tolist()
        ]
        return {
            "firstgid": arrangement.first,
            "name": name,
            "tilewidth": self.tile_px,
            "tileheight": self.tile_px,
            "margin": 0,
            "spacing": 0,
            "tilecount": arrangement.count,
            "columns": arrangement.columns,
            "image": _reference(image, self._path),
            "imagewidth": arrangement.columns * self.tile_px,
            "imageheight": arrangement.rows * self.tile_px,
            "tiles": sorted(tiles, key=lambda tile: tile["id"]),
        }


def _terrain(name: str, colour: str) -> Table:
    """The Wang set with which Tiled's brush draws walls that join up. Its ids list edges and corners from north."""
    numbers = (fixed().ids(fixed().fabric[name]).ravel() - fixed().first).tolist()
    tiles = [
        {"tileid": tile, "wangid": [part for bit in range(len(Side)) for part in (joins >> bit & 1, 0)]}
        for joins, tile in enumerate(numbers)
        if joins
    ]
    colours = [{"name": name, "color": colour, "tile": -1, "probability": 1}]
    return {"name": name, "type": "edge", "tile": numbers[-1], "colors": colours, "wangtiles": tiles}


def _reference(image: Path, map_file: Path) -> str:
    """The way from a map to an image. Tiled takes what comes before a colon for the scheme of an address."""
    real = Path(os.path.realpath(image.parent), image.name)
    try:
        way = Path(os.path.relpath(real, os.path.realpath(map_file.parent))).as_posix()
    except ValueError:
        raise HousewrightError(f"{map_file} is not on the drive of the tileset. Save it there.") from None
    if not way.isprintable():
        raise HousewrightError(f"A map can't refer to {way!r}, as that is not plain text. Use another name.")
    return f"./{way}" if ":" in way else way


def _tile_px(image: Path) -> int:
    """The side of a tile, in pixels, in a user's tileset, which may be drawn at any scale."""
    columns, rows = fixed().columns, fixed().rows
    way_out = "Write a map without --tileset, and paint over a copy of the .tiles.png beside it."
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(image) as opened:
            width, height = opened.size
            opened.verify()
    except (OSError, SyntaxError, Image.DecompressionBombError):
        raise HousewrightError(f"{image} is not an image that can be read. {way_out}") from None
    tile_px = width // columns
    if (width, height) != (columns * tile_px, rows * tile_px) or tile_px > MAX_TILE_PX:
        raise HousewrightError(
            f"{image} is {width} × {height} pixels, and a tileset is {columns} × {rows} square tiles of up to "
            f"{MAX_TILE_PX} pixels, such as {columns * TILE_PX} × {rows * TILE_PX}. {way_out}"
        )
    return tile_px


@cache
def fixed_sheet() -> bytes:
    pieces = [(usual_designs()[kind], block) for kind, block in fixed().furniture.items()]
    sheet = Image.open(BytesIO(furniture_sheet(fixed(), pieces, TILE_PX)))
    for blocks, painters in ((fixed().floors, FLOORS), (fixed().fabric, FABRIC | SPRITES)):
        for name, block in blocks.items():
            brush = Brush(block.w * TILE_PX, block.h * TILE_PX, Random(name))
            painters[name](brush)
            sheet.paste(brush.image, (block.x * TILE_PX, block.y * TILE_PX))
    sheet.save(content := BytesIO(), "PNG")
    return content.getvalue()


def furniture_sheet(arrangement: Arrangement, pieces: Iterable[tuple[Design, Rect]], tile_px: int) -> bytes:
    """A PNG in which each piece fills its block, and faces south."""
    canvas = Canvas(Typeface.of(None), tile_px / TILE_M, PEN_WEIGHT * tile_px / TILE_PX)
    for design, block in pieces:
        paint_piece(canvas, Stance(design, Box.of(block, TILE_M).widened(-INSET_M)))
    return render(canvas.picture(arrangement.columns * tile_px, arrangement.rows * tile_px, "Tiles"), 1)
