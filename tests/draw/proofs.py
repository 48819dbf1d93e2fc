"""Reads a drawing back, as its words and as its pixels."""

import re
from io import BytesIO
from typing import NamedTuple
from xml.etree import ElementTree

from msgspec.structs import replace
from PIL import Image

from housewright.draw.canvas import Canvas
from housewright.draw.plan.storey import draw_storey
from housewright.draw.typeface import Typeface
from housewright.model.geometry import Span
from housewright.model.storey import Opening
from housewright.shell import shell_of
from housewright.solids.boxes import Box
from housewright.writers.png import render

SVG = "{http://www.w3.org/2000/svg}"
SCALE = 50
ZOOM = 4
MARGIN_M = 2


class Words(NamedTuple):
    text: str
    box: Box
    size: float
    turned: bool


def words(svg, scale=1):
    """Each line of text, with the box that its letters take in its own group."""
    found = []
    for element in ElementTree.fromstring(svg).iter(f"{SVG}text"):
        x, y, size, length = (float(element.get(key)) for key in ("x", "y", "font-size", "textLength"))
        box = (x, y - 0.75 * size, x + length, y + 0.2 * size)
        if turn := re.fullmatch(r"rotate\(-90 (\S+) (\S+)\)", element.get("transform", "")):
            cx, cy = map(float, turn.groups())
            box = (cx + box[1] - cy, cy + cx - box[2], cx + box[3] - cy, cy + cx - box[0])
        found.append(Words(element.text, Box(*(end / scale for end in box)), size / scale, bool(turn)))
    return found


def texts(svg):
    return [line.text for line in words(svg)]


class Proof:
    """One storey's plan, read in metres."""

    def __init__(self, building, level=0):
        plan, sheet = (Canvas(Typeface.of(None), SCALE, 1) for _ in range(2))
        outlines = {storey.level: shell_of(building, storey).shapes.mass for storey in building.storeys}
        draw_storey(plan, building, building.storey(level), outlines)
        sheet.place(plan, (MARGIN_M, MARGIN_M), "storey")
        width, height = (round((side * building.cell + 2 * MARGIN_M) * SCALE) for side in building.size)
        self.picture = sheet.picture(width, height, "")
        self.words = words(self.picture.svg(), SCALE)
        self._image = None

    def find(self, text):
        (line,) = (line for line in self.words if line.text == text)
        return line

    def colours(self, x0, y0, x1, y1):
        """Those that are laid on solid within a box."""
        self._image = self._image or Image.open(BytesIO(render(self.picture, ZOOM))).convert("RGBA")
        left, top, right, bottom = (round((end + MARGIN_M) * SCALE * ZOOM) for end in (x0, y0, x1, y1))
        counted = self._image.crop((left, top, right + 1, bottom + 1)).getcolors(2**16)
        return {f"#{bytes(pixel[:3]).hex()}" if pixel[3] else None for _, pixel in counted}

    def colour(self, x, y):
        """None where nothing is drawn."""
        return self.colours(x, y, x, y).pop()

    def near(self, x, y, reach=0.03):
        return self.colours(x - reach, y - reach, x + reach, y + reach)


def opening(kind, *span, **fields):
    return Opening(f"{kind}-{span}", kind, Span(*span), **fields)


def with_rooms(building, **fields):
    """The same, with some fields of every room changed."""
    storeys = (
        replace(storey, rooms=tuple(replace(room, **fields) for room in storey.rooms))
        for storey in building.storeys
    )
    return replace(building, storeys=tuple(storeys))
