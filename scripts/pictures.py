"""Remakes the pictures in docs/pictures.

python scripts/pictures.py
"""

import tempfile
from pathlib import Path

from PIL import Image

import housewright as hw

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
WIDTH_PX = 1600
SUBJECTS = {"tavern": {"seed": 2}}

with tempfile.TemporaryDirectory() as scratch:
    for brief, settings in SUBJECTS.items():
        hw.save(hw.build(brief, **settings), full := Path(scratch) / "plan.png")
        with Image.open(full) as picture:
            picture.thumbnail((WIDTH_PX, WIDTH_PX), Image.Resampling.LANCZOS)
            picture.convert("RGB").save(FOLDER / f"{brief}.png", optimize=True)
