"""Remakes docs/pictures/tiled.jpg with Tiled's own renderer, tmxrasterizer.

python scripts/tiled_picture.py
"""

import os
import subprocess
import tempfile
from pathlib import Path

from PIL import Image

import housewright as hw

PICTURE = Path(__file__).parents[1] / "docs" / "pictures" / "tiled.jpg"
SIDE_PX = 900

inn, storeys = hw.build("tavern", seed=2, heist="normal"), []
with tempfile.TemporaryDirectory() as scratch:
    tmx, png = Path(scratch, "inn.tmx"), Path(scratch, "inn.png")
    for storey in inn.main_storeys:
        hw.save(inn, tmx, storey=storey.level)
        offscreen = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
        subprocess.run(["tmxrasterizer", tmx, png], env=offscreen, check=True, timeout=120)
        with Image.open(png) as picture:
            picture.thumbnail((SIDE_PX, SIDE_PX), Image.Resampling.LANCZOS)
            storeys.append(picture.convert("RGBA"))
width, height = storeys[0].size
sheet = Image.new("RGB", (width * len(storeys), height), "#26292e")
for index, picture in enumerate(storeys):
    sheet.paste(picture, (index * width, 0), picture)
sheet.save(PICTURE, quality=82)
