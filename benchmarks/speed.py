"""Times building: a house beside `tcod.bsp`, the largest footprint of a file, growth with area, and a cold start.

pip install tcod
python benchmarks/speed.py [FOOTPRINTS.geojson]
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

import housewright as hw

HOUSE_ROOMS = range(14, 17)
GROWTH = [("14x10", "44x32"), ("44x32", "140x100")]  # each pair is ten times the area


def timed(work, *arguments, **settings):
    """Seconds of processor time, and the result."""
    started = time.process_time()
    result = work(*arguments, **settings)
    return time.process_time() - started, result


def room_count(building):
    return sum(len(storey.rooms) for storey in building.storeys)


def cold_start():
    """Runs first, as a child's peak memory includes what its parent held."""
    runs = []
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(9):
            command = [sys.executable, "-m", "housewright", "build", f"--seed={seed}", f"-o{folder}/x.json"]
            started = time.perf_counter()
            _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
            if status:
                sys.exit("The command failed.")
            runs.append((time.perf_counter() - started, usage.ru_maxrss / 1024))
    seconds, megabytes = zip(*runs, strict=True)
    print(f"cold build -o x.json: {median(seconds):.2f} s by the clock, {max(megabytes):.0f} MB")


def houses():
    runs = [timed(hw.build, "house", seed=seed) for seed in range(300)]
    times = [1000 * seconds for seconds, house in runs if room_count(house) in HOUSE_ROOMS]
    print(
        f"house of 14 to 16 rooms, with its check ({len(times)} of them): {median(times):.0f} ms at the median, "
        f"{quantiles(times, n=10)[-1]:.0f} ms at the 90th percentile"
    )


def splitting():
    import tcod.bsp
    import tcod.random

    def peer(seed):
        tree = tcod.bsp.BSP(0, 0, 24, 16)
        tree.split_recursive(99, 1, 2, 1, 1, seed=tcod.random.Random(seed=seed))
        return [node for node in tree.pre_order() if not node.children]

    for name, runs, count in (
        (
            "split, with doors, windows and check",
            [timed(hw.build, "split", seed=s) for s in range(200)],
            room_count,
        ),
        ("tcod.bsp, rooms only", [timed(peer, seed) for seed in range(200)], len),
    ):
        seconds, rooms = sum(run[0] for run in runs), sum(count(run[1]) for run in runs)
        print(f"{name}, 24 × 16: {1000 * seconds / len(runs):.1f} ms, {1e6 * seconds / rooms:.0f} µs a room")


def growth():
    def cost(brief, size):
        shapes = {"shapes": "bar"} if brief == "house" else {}
        return median(timed(hw.build, brief, size=size, seed=seed, **shapes)[0] for seed in range(5))

    for brief in ("house", "split"):
        costs = {size: cost(brief, size) for size in dict.fromkeys(size for pair in GROWTH for size in pair)}
        for small, large in GROWTH:
            print(
                f"{brief}, {small} to {large}: {costs[large] / costs[small]:.1f} times, to {costs[large]:.2f} s"
            )


def largest_footprint(path):
    from housewright.readers.footprint import read_footprints

    areas = [footprint.outline().area for footprint in read_footprints(path)]
    feature = areas.index(max(areas))
    runs = [timed(hw.build, "house", footprint=path, feature=feature, seed=seed) for seed in range(5)]
    print(
        f"{path.name}, feature {feature}, {max(areas):,.0f} m², {room_count(runs[0][1]):,} rooms: "
        f"{median(run[0] for run in runs):.1f} s at the median, {max(run[0] for run in runs):.1f} s at worst"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("footprints", nargs="?", type=Path)
    arguments = parser.parse_args()
    cold_start()
    houses()
    splitting()
    growth()
    if arguments.footprints:
        largest_footprint(arguments.footprints)
