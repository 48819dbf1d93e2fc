"""A tileset as a PNG."""

from collections.abc import Iterable
from functools import cache
from io import BytesIO
from random import Random

from PIL import Image

from housewright.draw.canvas import Canvas
from housewright.draw.furniture import paint_piece
from housewright.draw.tileset.brush import TILE_PX, Brush
from housewright.draw.tileset.fabric import FABRIC
from housewright.draw.tileset.floors import FLOORS
from housewright.draw.typeface import Typeface
from housewright.model.furniture import Design, usual_designs
from housewright.model.geometry import Rect
from housewright.solids.boxes import Box
from housewright.solids.furniture.placement import Stance
from housewright.writers.png import render
from housewright.writers.tiled.arrangement import TILE_M, Arrangement, fixed

INSET_M = 0.02  # keeps a piece's outline within its block
PEN_WEIGHT = 1.4


@cache
def fixed_sheet() -> bytes:
    pieces = [(usual_designs()[kind], block) for kind, block in fixed().furniture.items()]
    sheet = Image.open(BytesIO(furniture_sheet(fixed(), pieces, TILE_PX)))
    for blocks, painters in ((fixed().floors, FLOORS), (fixed().fabric, FABRIC)):
        for name, block in blocks.items():
            brush = Brush(block.w * TILE_PX, block.h * TILE_PX, Random(name))
            painters[name](brush)
            sheet.paste(brush.image, (block.x * TILE_PX, block.y * TILE_PX))
    sheet.save(content := BytesIO(), "PNG")
    return content.getvalue()


def furniture_sheet(arrangement: Arrangement, pieces: Iterable[tuple[Design, Rect]], tile_px: int) -> bytes:
    """Each piece fills its block, and faces south."""
    canvas = Canvas(Typeface.of(None), tile_px / TILE_M, PEN_WEIGHT * tile_px / TILE_PX)
    for design, block in pieces:
        paint_piece(canvas, Stance(design, Box.of(block, TILE_M).widened(-INSET_M)))
    return render(canvas.picture(arrangement.columns * tile_px, arrangement.rows * tile_px, "Tiles"), 1)
