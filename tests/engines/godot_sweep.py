"""Walks a capsule through many buildings in headless Godot, and exits with 1 if it fails in any.

python tests/engines/godot_sweep.py --seeds 5
python tests/engines/godot_sweep.py --briefs cottage tavern --seeds 20 --set slope=25 --set cell=0.9
python tests/engines/godot_sweep.py --spirals
"""

import argparse
import sys
from itertools import islice, product
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from engines import godot, judges
from mesh.specimens import tower

import housewright
from housewright.readers.settings import read_assignment
from housewright.solids.stairs.stairwells import spirals

BATCH = 24  # buildings for each start of Godot
SPIRALS = ((0.9, 2.4), (0.9, 3.6), (1.0, 2.4), (1.0, 2.8), (1.0, 3.0), (1.0, 4.5), (1.524, 2.8), (1.524, 5.4))


def cases(asked):
    if asked.spirals:
        for (cell, height), seed in product(SPIRALS, range(asked.first, asked.first + asked.seeds)):
            wells = spirals(height, cell)
            building = tower(wells[3 * seed % len(wells)], cell, height, margin=seed % 2)
            yield f"spiral of {height} m on {cell} m cells, seed {seed}.tscn", building
        return
    settings = dict(map(read_assignment, asked.set))
    for seed, brief in product(range(asked.first, asked.first + asked.seeds), asked.briefs):
        try:
            yield f"{Path(brief).stem} seed {seed}.tscn", housewright.build(brief, seed=seed, **settings)
        except housewright.HousewrightError as refusal:
            print(f"{brief}, seed {seed} is not built: {refusal}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--briefs", nargs="+", default=judges.BRIEFS, help="names or files; by default, all")
    parser.add_argument("--seeds", type=int, default=3, help="how many of each brief")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE")
    parser.add_argument(
        "--spirals", action="store_true", help="stacked spirals of many sizes, in place of briefs"
    )
    parser.add_argument("--radius", type=float, default=0.3, help="of the agent and of the capsule")
    parser.add_argument("--physics", default="GodotPhysics3D", help="or 'Jolt Physics'")
    parser.add_argument("--margin", type=float, default=godot.STOCK_MARGIN_M, help="the safe_margin")
    parser.add_argument(
        "--past-leaves", action="store_true", help="walk again, with the leaves open and solid"
    )
    asked = parser.parse_args()
    if not godot.program():
        parser.error("put godot on the path, or name it in GODOT")

    judged, failed, waiting = 0, 0, cases(asked)
    while batch := dict(islice(waiting, BATCH)):
        for name, report in godot.surveyed(
            batch, asked.radius, asked.physics, asked.margin, asked.past_leaves
        ).items():
            judged += 1
            failed += bool(report["faults"])
            for fault in report["faults"][:3]:
                print(f"{name}: {fault}", flush=True)
    print(f"{judged - failed} of {judged} can be walked.")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())
