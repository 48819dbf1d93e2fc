"""Remakes the pictures of every kind of furniture. Name a Python that has Blender's bpy: see render.py.

python scripts/designs.py ../blender/bin/python
"""

import argparse
import io
import math
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace
from PIL import Image

from housewright.draw import inks
from housewright.draw.canvas import Canvas
from housewright.draw.furniture import draw_furniture
from housewright.draw.typeface import Typeface
from housewright.model.brief import Brief
from housewright.model.building import Building
from housewright.model.furniture import usual_designs
from housewright.model.geometry import Rect
from housewright.model.plan import stacked
from housewright.model.storey import Furniture, Room
from housewright.solids.boxes import Box
from housewright.writers import glb, png
from housewright.writers.options import Options

SCRIPTS = Path(__file__).parent
FOLDER = SCRIPTS.parent / "docs" / "pictures"
CELL_M = 0.25
# In cells.
WIDTH, GAP, AISLE, LEAST_WIDTH = 100, 2, 5, 4
SCALE_PX = 52  # to the metre
VIEW = "--up-to 0 --bearing 176 --pitch 50 --pixels 1300 950 --samples 4"


def in_rows() -> Iterator[Furniture]:
    x, y, deepest = GAP, 2 * GAP, 0
    for kind, design in usual_designs().items():
        width, depth = (max(LEAST_WIDTH, math.ceil(length / CELL_M + 0.2)) for length in design.size)
        if x + width + GAP > WIDTH:
            x, y, deepest = GAP, y + deepest + AISLE, 0
        yield Furniture(kind, kind, Rect(x, y, width, depth))
        x, deepest = x + width + GAP, max(deepest, depth)


def showroom() -> Building:
    """One great room."""
    pieces = tuple(in_rows())
    floor = Rect(0, 0, WIDTH, max(piece.rect.south for piece in pieces) + AISLE + GAP)
    storey = replace(stacked(0, 2.6, [Room("floor", "room", (floor,))], ()), furniture=pieces)
    return Building(brief=Brief(layout="drawn"), cell=CELL_M, size=(floor.w, floor.h), storeys=(storey,))


def plan(building: Building) -> Image.Image:
    canvas, (storey,) = Canvas(Typeface.of(None), SCALE_PX, 1.4), building.storeys
    paper = Box.of(Rect(0, 0, *building.size), CELL_M)
    canvas.fill([paper.corners()], inks.PAPER)
    draw_furniture(canvas, building, storey)
    for piece in storey.furniture:
        box = Box.of(piece.rect, CELL_M)
        canvas.text(piece.kind, (box.middle[0], box.y0 - 0.2), 0.26)
    picture = canvas.picture(round(paper.x1 * SCALE_PX), round(paper.y1 * SCALE_PX), "Furniture")
    return Image.open(io.BytesIO(png.render(picture, 1))).convert("RGB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("blender", help="a Python that has bpy")
    blender, building = parser.parse_args().blender, showroom()
    plan(building).save(FOLDER / "designs-plan.png", optimize=True)
    with tempfile.TemporaryDirectory() as scratch:
        model, render = Path(scratch, "model.glb"), Path(scratch, "render.png")
        model.write_bytes(glb.write(building, Options()))
        command = [blender, SCRIPTS / "render.py", model, render, *VIEW.split()]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        with Image.open(render) as picture:
            picture.convert("RGB").save(FOLDER / "designs-model.jpg", quality=84, optimize=True)
