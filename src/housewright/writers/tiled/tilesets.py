"""A map's tilesets: the fixed one, ours or the user's, and a second for furniture that it lacks at the right size."""

import hashlib
import os
import warnings
from pathlib import Path

from PIL import Image

from housewright.draw.tileset.brush import TILE_PX
from housewright.draw.typeface import plain
from housewright.errors import HousewrightError
from housewright.model.building import Building, Furniture
from housewright.model.furniture import Design, usual_designs
from housewright.model.geometry import Rect, Side
from housewright.writers.tiled.arrangement import TILE_M, Arrangement, Fitted, Ids, fixed, shelved
from housewright.writers.tiled.sheets import fixed_sheet, furniture_sheet
from housewright.writers.tiled_syntax import Table

MAX_TILE_PX = 128
MAX_OWN_BLOCKS = 500
DIGEST_LETTERS = 8  # in the name of the furniture's image
SCALE_SLACK = 0.05  # the share by which the fixed furniture may be too large or too small for a map
JOINED = {"wall": "#8c8577", "rail": "#b07a3c"}  # the terrains, and their colours in Tiled's list


class Tilesets:
    def __init__(self, building: Building, pitch: int, path: Path, users: Path | None) -> None:
        self._path, self._users = path, users
        self.tile_px = _tile_px(users) if users else TILE_PX
        # A user's own art is never mixed with ours for the sake of its size.
        rescaled = not users and abs(building.cell / pitch / TILE_M - 1) > SCALE_SLACK
        self._fitted: dict[Furniture, Fitted] = {}
        self._designs: dict[str, Design] = {}
        for piece in (
            piece for storey in building.storeys for piece in storey.furniture if not piece.is_pool
        ):
            design, block = building.design(piece), fixed().furniture.get(piece.kind)
            fitted = Fitted.of(building, piece, pitch)
            if (
                not block
                or design != usual_designs().get(piece.kind)
                or (rescaled and fitted[1:] != block[2:])
            ):
                self._fitted[piece], self._designs[piece.kind] = fitted, design
        if len(own := sorted(set(self._fitted.values()))) > MAX_OWN_BLOCKS:
            raise HousewrightError(
                f"{len(own):,} kinds and sizes of furniture are past a tileset's limit of {MAX_OWN_BLOCKS}. "
                "Use fewer kinds of your own."
            )
        self._own, self._blocks = shelved(own)
        pieces = [(self._designs[fitted.kind], block) for fitted, block in self._blocks.items()]
        self._sheet = furniture_sheet(self._own, pieces, self.tile_px) if pieces else b""
        # It is named by what it shows, so that no later export changes it under a copy of this map.
        self._sheet_path = self._beside(
            f"furniture-{hashlib.sha256(self._sheet).hexdigest()[:DIGEST_LETTERS]}"
        )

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
        """Each tile has its block's name as its class."""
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
    """With it, Tiled's terrain brush draws walls that join up. Its ids list the edges and corners from north."""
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
    try:
        way = Path(
            os.path.relpath(
                Path(os.path.realpath(image.parent), image.name), os.path.realpath(map_file.parent)
            )
        ).as_posix()
    except ValueError:
        raise HousewrightError(f"{map_file} is not on the drive of the tileset. Save it there.") from None
    if not way.isprintable():
        raise HousewrightError(f"A map can't refer to {way!r}, as that is not plain text. Use another name.")
    return f"./{way}" if ":" in way else way


def _tile_px(image: Path) -> int:
    """Of a user's tileset, which may be drawn at any scale."""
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
