"""Rains on many buildings, and exits with 1 if a roofed cell gets wet or any two faces flicker.

python tests/engines/roof_sweep.py --briefs cottage manor --seeds 10
python tests/engines/roof_sweep.py town.geojson --count 100 --engines
"""

import argparse
import sys
from itertools import cycle, product
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from engines import judges
from mesh.specimens import model_of
from mesh.surveys import flickers, triangles
from msgspec.structs import replace
from roofs.rain import ROOFING, leaks

import housewright
from housewright import pipeline
from housewright.model.fabric import TERRAINS
from housewright.readers.footprint import read_footprints, snap

LEAST_M2 = 30
REPORT_EVERY = 10


def cases(asked):
    """A name and a way to build it, for each thing asked for. They take the climates in turn."""
    climates = cycle({"terrain": t, "culture": c} for c, t in product(("inland", "coastal"), TERRAINS))
    features = {"attic": True} if asked.attic else {}
    for brief, seed in product(asked.briefs, range(asked.seeds)):
        climate = next(climates)
        yield f"{brief}, seed {seed}, {climate}", housewright.build(brief, seed=seed, **climate, **features)
    house = housewright.build("house", seed=0).brief
    for file in asked.files:
        found = [pair for pair in enumerate(read_footprints(file)) if pair[1].outline().area >= LEAST_M2]
        for feature, footprint in found[:: max(1, len(found) // asked.count)][: asked.count]:
            brief = replace(house, seed=feature, **features, **next(climates))
            name = f"{file.name}, feature {feature}, {brief.terrain}, {brief.culture}"
            try:
                yield name, pipeline.build(brief, snap(footprint, brief.cell))
            except housewright.HousewrightError as error:
                print(f"{name}: not built: {error}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path, help="GeoJSON files of footprints")
    parser.add_argument("--count", type=int, default=100, help="how many of each file, evenly spread")
    parser.add_argument("--briefs", nargs="+", default=[], help="names or files of briefs to build")
    parser.add_argument("--seeds", type=int, default=10, help="how many of each brief, from seed 0")
    parser.add_argument("--attic", action="store_true", help="ask for an attic in each")
    parser.add_argument("--engines", action="store_true", help="run the Khronos validator too")
    asked = parser.parse_args()
    if asked.engines and (reason := judges.missing()):
        parser.error(reason)
    judged, failed = 0, {"leak": 0, "flicker at a roof": 0, "flicker elsewhere": 0, "are invalid": 0}
    for name, building in cases(asked):
        model = model_of(building)
        spots = flickers(triangles(model))
        elsewhere = flickers(triangles(model, but=ROOFING)) if spots else []
        roofs = [spot for spot in spots if spot not in elsewhere]
        invalid = judges.invalid([model])[0] if asked.engines else []
        judged += 1
        for fault, places in zip(failed, (leaks(building, model), roofs, elsewhere, invalid), strict=True):
            if places:
                failed[fault] += 1
                print(f"{name}: {len(places)} {fault}: {places[:3]}", flush=True)
        if judged % REPORT_EVERY == 0:
            print(f"{judged} judged", file=sys.stderr, flush=True)
    print(f"Of {judged} buildings: " + ", ".join(f"{count} {fault}" for fault, count in failed.items()))
    return int(any(failed.values()))


if __name__ == "__main__":
    sys.exit(main())
