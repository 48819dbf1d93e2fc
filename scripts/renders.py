"""Remakes the renders in docs/pictures. Name a Python that has Blender's bpy: see render.py.

python scripts/renders.py ../blender/bin/python [NAME...]
"""

import argparse
import subprocess
import tempfile
from pathlib import Path

from PIL import Image

import housewright as hw

SCRIPTS = Path(__file__).parent
FOLDER = SCRIPTS.parent / "docs" / "pictures"
QUALITY = ["--pixels", "1200", "750", "--samples", "12"]
TAVERN = {"seed": 2, "cladding": ["rubble", "half-timbering"]}
# For each picture: the brief, its settings, and the view.
SUBJECTS = {
    "tavern-outside": ("tavern", TAVERN, "--bearing 148 --pitch 16"),
    "tavern-cutaway": ("tavern", TAVERN, "--up-to 0 --bearing 160 --pitch 48 --open-doors"),
    "villa-outside": ("palladian", {"seed": 7}, "--bearing 155 --pitch 13"),
}

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
parser.add_argument("blender", help="a Python that has bpy")
parser.add_argument("names", nargs="*", help=f"of: {', '.join(SUBJECTS)}")
asked = parser.parse_args()
if unknown := set(asked.names) - set(SUBJECTS):
    parser.error(f"there is no picture {min(unknown)}. Choose from: {', '.join(SUBJECTS)}")

with tempfile.TemporaryDirectory() as scratch:
    model, render = Path(scratch, "model.glb"), Path(scratch, "render.png")
    for name in asked.names or SUBJECTS:
        brief, settings, view = SUBJECTS[name]
        hw.save(hw.build(brief, **settings), model)
        command = [asked.blender, SCRIPTS / "render.py", model, render, *QUALITY, *view.split()]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        with Image.open(render) as picture:
            picture.convert("RGB").save(FOLDER / f"{name}.jpg", quality=86, optimize=True)
