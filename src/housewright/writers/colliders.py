"""A building's box colliders as JSON, in the space of its GLB: metres, with X east, Y up and Z south."""

import math

from housewright.model.building import Building
from housewright.solids.colliders import colliders
from housewright.writers.json import laid_out
from housewright.writers.options import Options

DECIMALS = 6


def write(building: Building, options: Options) -> bytes:
    boxes = [
        {
            "kind": kind,
            "level": level,
            "min": [round(metres, DECIMALS) + 0.0 for metres in (box.x0, bottom, box.y0)],
            "max": [round(metres, DECIMALS) + 0.0 for metres in (box.x1, top, box.y1)],
        }
        | ({"turn": round(math.degrees(turn), DECIMALS)} if turn else {})
        for kind, level, box, bottom, top, turn in colliders(building)
        if options.storey in (None, level)
    ]
    return laid_out({"cell": float(building.cell), "colliders": boxes}) + b"\n"
