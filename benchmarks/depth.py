"""Builds briefs with a cellar, an attic, a secret and a heist, and judges each after it is saved and loaded.

python benchmarks/depth.py [--seeds 500] [--briefs house tavern townhouse manor]
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product

from soak import fault_when_reread, gist, print_table

import housewright as hw
from housewright.model.secrets import hidden_rooms

CELLS, SLOPES = ("1m", "5ft"), (0, 15)


def outcome(brief, cell, slope, seed):
    """What is wrong with one building, or nothing. Its check replays the heist."""
    try:
        asked = {"cellars": 1, "attic": True, "secrets": 1, "heist": "normal"}
        building = hw.build(brief, seed=seed, cell=cell, slope=slope, **asked)
    except hw.HousewrightError as refusal:
        return f"refused: {gist(str(refusal))}"
    if not (building.under(0).rooms and building.attic and building.heist.solution):
        return "lacks a part"
    return gist(fault_when_reread(building)) or (
        "" if hidden_rooms(building) else "sound, with a way for its secret"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=500)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--briefs", nargs="+", default=["house", "tavern", "townhouse", "manor"])
    asked = parser.parse_args()
    seeds, lines = range(asked.first, asked.first + asked.seeds), []
    with ProcessPoolExecutor() as pool:
        for case in product(asked.briefs, CELLS, SLOPES):
            found = list(pool.map(partial(outcome, *case), seeds, chunksize=5))
            others = [
                f"{n} {what} (seed {seeds[found.index(what)]})" for what, n in Counter(found).items() if what
            ]
            sound = sum(not what or what.startswith("sound") for what in found)
            lines.append([*case, len(seeds), sound, "; ".join(others)])
    print_table(["brief", "cell", "slope, %", "seeds", "sound", "notes"], lines)


if __name__ == "__main__":
    main()
