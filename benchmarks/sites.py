"""Builds every brief on every kind of site, and exits with 1 if any is refused or has a fault.

python benchmarks/sites.py climates --seeds 3     # every terrain and culture, on the level and on a slope
python benchmarks/sites.py steep --seeds 25       # 30% or 6 m of fall, whichever is less, each way
python benchmarks/sites.py gentle --seeds 5       # three fifths and one fifth of that
python benchmarks/sites.py rough --seeds 10       # heightmaps of hummocks, with the same limit on their fall
python benchmarks/sites.py steep --footprints FILE.geojson --seeds 50    # a seed is also a feature
python benchmarks/sites.py steep --seeds 1 --walk  # also flicker, the validator and Recast
"""

import argparse
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from itertools import product
from pathlib import Path
from typing import get_args

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from ground.sites import hummocks, objections, steepest

import housewright as hw
from housewright.model.fabric import Terrain
from housewright.model.geometry import Side

BRIEFS = sorted(path.stem for path in Path(hw.__file__).with_name("data").glob("briefs/*.toml"))
CULTURES = ("coastal", "inland")
SHARES = (0.6, 0.2)  # of the steepest slope


def climates(level, seed, folder):
    for index, (terrain, culture) in enumerate(product(get_args(Terrain), CULTURES)):
        side = list(Side)[(seed + index) % 4]
        yield {"terrain": terrain, "culture": culture}
        yield {"terrain": terrain, "culture": culture, "slope": steepest(level, side), "downhill": side.value}


def steep(level, seed, folder):
    for side in Side:
        yield {"slope": steepest(level, side), "downhill": side.value}


def gentle(level, seed, folder):
    for side, share in product(Side, SHARES):
        yield {"slope": share * steepest(level, side), "downhill": side.value}


def rough(level, seed, folder):
    for number in range(4):
        file = folder / f"hummocks-{4 * seed + number}.npy"
        np.save(file, hummocks(level, 4 * seed + number))
        yield {"heightmap": file}


def walls(building):
    """The rooms of the main storeys, counted from the first, as a hatch may have widened the grid."""
    x, y, _, _ = building.ground_storey.rooms[0].rects[0]
    return [[rect.moved(-x, -y) for rect in storey.rects] for storey in building.main_storeys]


def measure(brief, asked, folder):
    """Prints a line of the table, and returns how many sites failed."""
    tally, rises, seconds = defaultdict(int), [0.0], []
    for seed in range(asked.seeds):
        given = {"seed": seed, "cell": asked.cell, "secrets": 0} | (
            {"footprint": asked.footprints, "feature": seed} if asked.footprints else {}
        )
        try:
            level = hw.build(brief, **given)
        except hw.HousewrightError as refusal:
            print(f"  {brief} {given} is refused on the level: {refusal}")
            tally["failed"] += not asked.footprints
            continue
        built = []
        for site in asked.sites(level, seed, folder):
            tally["sites"] += 1
            started = time.process_time()
            try:
                building = hw.build(brief, **given, **site)
            except hw.HousewrightError as refusal:
                print(f"  {brief} {given | site}: {refusal}")
                tally["failed"] += 1
                continue
            seconds.append(time.process_time() - started)
            tally["failed"] += bool(hw.check(building))
            if asked.sites is not climates and walls(building) != walls(level):
                print(f"  {brief} {given | site}: walls moved")
                tally["moved"] += 1
            floor = building.storey(0)
            rises += [floor.elevation - steps.flights[-1].foot for steps in floor.steps]
            built.append((site, building))
        verdicts = objections([building for _, building in built]) if asked.walk else []
        for (site, _), complaints in zip(built, verdicts, strict=False):
            tally["failed"] += bool(complaints)
            if complaints:
                print(f"  {brief} {given | site}: {len(complaints)} complaints, such as {complaints[0]}")
    median = statistics.median(seconds or [0]) * 1000
    counts = " | ".join(str(tally[key]) for key in ("sites", "failed", "moved"))
    print(f"| {brief} | {counts} | {max(rises):.2f} | {median:.0f} |", flush=True)
    return tally["failed"]


def main():
    kinds = {sites.__name__: sites for sites in (climates, steep, gentle, rough)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sites", choices=kinds)
    parser.add_argument("--briefs", nargs="+", default=BRIEFS)
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--footprints", type=Path, help="a file of outlines")
    parser.add_argument("--cell", type=float)
    parser.add_argument("--walk", action="store_true")
    asked = parser.parse_args()
    asked.sites = kinds[asked.sites]
    print(
        "| brief | sites | failed | walls moved | highest steps, m | median build, ms |\n" + "|---" * 6 + "|"
    )
    with tempfile.TemporaryDirectory() as folder:
        return int(sum(measure(brief, asked, Path(folder)) for brief in asked.briefs) > 0)


if __name__ == "__main__":
    sys.exit(main())
