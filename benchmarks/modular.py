"""Builds the modular brief on many seeds, and counts the refusals, the faults and the different buildings.

python benchmarks/modular.py --seeds 1000
python benchmarks/modular.py --seeds 200 --varied --grow 3
"""

import argparse
import statistics
import time
from collections import Counter
from random import Random

import housewright as hw
from housewright.model.fabric import TERRAINS


def varied(seed: int) -> dict[str, object]:
    rng = Random(seed)
    return {
        "terrain": rng.choice(TERRAINS),
        "culture": rng.choice(("inland", "coastal")),
        "cell": rng.choice((0.9, 1.0, 1.1, 1.2, 1.3, 1.4, "5ft", 1.6)),
        "storeys": rng.choice((1, 2, 2, 3, 4)),
        "slope": rng.choice((0, 10, 20, 30)),
    }


def arrangement(building: hw.Building) -> frozenset[object]:
    """Its rooms' kinds and places from the entrance, whatever its cladding, its doors and its windows."""
    x, y, _, _ = building.modules[0].rect
    return frozenset(
        (room.kind, storey.level, room.rects[0].moved(-x, -y))
        for storey in building.storeys
        for room in storey.rooms
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seeds", type=int, default=50, help="how many, from seed 0")
    parser.add_argument("--varied", action="store_true", help="draw the place, cell, storeys and slope too")
    parser.add_argument("--grow", type=int, metavar="N", help="then add so many modules to each")
    asked = parser.parse_args()
    tally: Counter[str] = Counter()
    arrangements, seconds = [], []
    for seed in range(asked.seeds):
        keys, start, step = varied(seed) if asked.varied else {}, time.process_time(), "built"
        try:
            building = hw.build("modular", seed=seed, **keys)
            seconds.append(time.process_time() - start)
            arrangements.append(arrangement(building))
            tally.update({"built": 1, "faults": len(hw.check(building))})
            if asked.grow:
                step = "grown"
                tally.update({"faults": len(hw.check(hw.grow(building, asked.grow))), "grown": 1})
        except hw.HousewrightError as refusal:
            tally[f"not {step}"] += 1
            print(f"Seed {seed} {keys} was not {step}: {refusal}")
    print(", ".join(f"{count:,} {what}" for what, count in tally.items()))
    print(f"{len(set(arrangements)):,} different, and {len(set(arrangements[:50]))} among the first fifty")
    print(
        f"Median {statistics.median(seconds):.2f} s of processor time a building, and at most {max(seconds):.2f} s"
    )


if __name__ == "__main__":
    main()
