"""Remakes the picture of docs/vtt.md.

python scripts/vtt_picture.py
"""

import base64
import json
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw

import housewright as hw

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
PIXELS = 64
JPEG_QUALITY = 80


def overlaid(scene):
    """A VTT file's image, with its walls, portals and lights drawn on it."""
    image = Image.open(BytesIO(base64.b64decode(scene["image"]))).convert("RGB")
    pen = ImageDraw.Draw(image)

    def through(points):
        return [(point["x"] * PIXELS, point["y"] * PIXELS) for point in points]

    for line in scene["line_of_sight"]:
        pen.line(through(line), "#ff2d2d", 3)
    for portal in scene["portals"]:
        pen.line(through(portal["bounds"]), "#ffe600" if portal["closed"] else "#009dff", 5)
    for centre in through(light["position"] for light in scene["lights"]):
        pen.circle(centre, 9, outline="white", width=3)
    return image


with tempfile.TemporaryDirectory() as scratch:
    vtt = Path(scratch) / "map.dd2vtt"
    hw.save(hw.build("tavern", seed=1, cell="5ft"), vtt, storey=0, pixels=PIXELS)
    overlaid(json.loads(vtt.read_bytes())).save(FOLDER / "vtt.jpg", quality=JPEG_QUALITY, optimize=True)
