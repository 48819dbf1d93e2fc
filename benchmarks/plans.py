"""Builds each built-in brief on many seeds, and measures how like real homes the plans are.

python benchmarks/plans.py [BRIEF...] [--seeds 1000] [--set KEY=VALUE]
"""

import argparse
import time
from collections import Counter

import numpy as np

import housewright as hw
from housewright.model.geometry import Rect

BRIEFS = ["cottage", "townhouse", "tavern", "smithy", "house", "split", "drawn"]
CIRCULATION = {"hall", "corridor", "landing"}


def measure(brief, seeds, settings):
    refusals, kinds = Counter(), Counter()
    aspects, bedrooms, shares, times, faulty = [], [], [], [], 0
    for seed in range(seeds):
        started = time.perf_counter()
        try:
            building = hw.build(brief, seed=seed, **{"usually": {}} | settings)
        except hw.HousewrightError as error:
            refusals[str(error)[:110]] += 1
            continue
        times.append(time.perf_counter() - started)
        faulty += bool(hw.check(building))
        floor = circulation = 0
        for storey in building.storeys:
            windows = [opening for opening in storey.openings if opening.kind == "window"]
            lit = {storey.room_at.get(cell) for window in windows for cell in window.span.flanks()[0]}
            for room in storey.rooms:
                kinds[room.name or room.kind] += 1
                floor += room.area * room.roofed
                if room.kind in CIRCULATION:
                    circulation += room.area
                    continue
                _, _, width, depth = Rect.enclosing(room.rects)
                aspects.append(max(width, depth) / min(width, depth))
                if room.kind == "bedroom":
                    bedrooms.append(8 <= room.area * building.cell**2 <= 24 and room in lit)
        shares.append(circulation / floor)
    print(f"{brief}: {len(times)} of {seeds} built, {faulty} with a fault")
    if times:
        print(
            f"  length ÷ width {np.median(aspects):.2f} at the median, {np.percentile(aspects, 95):.2f} at the 95th;"
            f" good bedrooms {np.mean(bedrooms or [np.nan]):.1%}; circulation {np.median(shares):.1%};"
            f" {1000 * np.median(times):.0f} ms, at worst {1000 * max(times):.0f}"
        )
        print(
            "  a building has", ", ".join(f"{n / len(times):.1f} {kind}" for kind, n in kinds.most_common())
        )
    for message, count in refusals.most_common(5):
        print(f"  {count} refused: {message}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("briefs", nargs="*", default=BRIEFS)
    parser.add_argument("--seeds", type=int, default=1000)
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE")
    arguments = parser.parse_args()
    for name in arguments.briefs:
        measure(name, arguments.seeds, dict(setting.split("=", 1) for setting in arguments.set))
