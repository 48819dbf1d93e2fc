"""Times shortest paths beside w9-pathfinding's A* and Recast, and compares their lengths.

pip install w9-pathfinding && npm install --prefix tests/engines
python benchmarks/paths.py MAP [SCENARIO] [--skip-peers]

The queries are those of the Moving AI scenario, and seeded pairs of connected cells from all over the map.
"""

import argparse
import json
import math
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np

import housewright as hw
from housewright.readers.queries import MAP_AXES, read_queries
from housewright.rectangles.kernels import compiled

RUNS = 10
PATIENCE_S = 5  # no further run of one set of queries starts after this long
RANDOM_PAIRS = 200


def best(work, *arguments):
    """The least processor time of some runs, and the result."""
    times = []
    while len(times) < RUNS and sum(times) < PATIENCE_S:
        started = time.process_time()
        result = work(*arguments)
        times.append(time.process_time() - started)
    return min(times), result


def length(points):
    return np.hypot(*np.diff(points, axis=0).T).sum() if points is not None and len(points) else None


def timed(find, sets):
    """For each set of queries, the seconds and the lengths."""
    runs = [best(lambda queries: [find(*query) for query in queries], queries) for queries in sets]
    return [(seconds, [*map(length, paths)]) for seconds, paths in runs]


def centred(query):
    return [(x + 0.5, y + 0.5) for x, y in query]


def ours(grid, sets):
    baking, mesh = best(hw.NavMesh, grid)
    return baking, timed(mesh.path, [[*map(centred, queries)] for queries in sets])


def w9(grid, sets):
    from w9_pathfinding.envs import DiagonalMovement, Grid
    from w9_pathfinding.pf import AStar

    moves = {
        "diagonal_movement": DiagonalMovement.only_when_no_obstacle,
        "diagonal_movement_cost_multiplier": math.sqrt(2),
    }
    baking, finder = best(lambda: AStar(Grid(np.where(grid, 1, -1).tolist(), **moves)))
    return baking, timed(finder.find_path, sets)


def recast(grid, sets):
    rows = [[np.ravel(centred(query)).tolist() for query in queries] for queries in sets]
    with tempfile.TemporaryDirectory() as folder:
        job = Path(folder, "job.json")
        job.write_text(json.dumps({"rects": hw.cover(grid).rects.tolist(), "sets": rows, "runs": RUNS}))
        script = Path(__file__).with_name("recast_paths.mjs")
        report = json.loads(subprocess.check_output(["node", script, job]))
    return report["baking"], [(lot["seconds"], lot["lengths"]) for lot in report["sets"]]


def random_pairs(grid):
    mesh, cells, random = hw.NavMesh(grid), np.argwhere(grid.T), np.random.default_rng(0)
    pairs = []
    while len(pairs) < RANDOM_PAIRS:
        pair = [*map(tuple, random.choice(cells, 2, replace=False).tolist())]
        if mesh.path(*centred(pair)) is not None:
            pairs.append(pair)
    return pairs


def compare(grid, sets, peers):
    results = {"housewright": ours(grid, sets.values())}
    results |= {name: peer(grid, sets.values()) for name, peer in peers.items()}
    print("Preparing the map: " + ", ".join(f"{name} {1000 * s:,.0f} ms" for name, (s, _) in results.items()))
    for index, (title, queries) in enumerate(sets.items()):
        own_seconds, shortest = results["housewright"][1][index]
        print(f"{len(queries)} {title}, of median length {np.nanmedian(np.array(shortest, float)):.0f}")
        for name, (_, timings) in results.items():
            seconds, lengths = timings[index]
            excess = np.array(lengths, float) / np.array(shortest, float) - 1
            print(
                f"  {name:15} {1000 * seconds / len(queries):7.3f} ms a query, {seconds / own_seconds:6.1f}× ours;"
                f" longer by {np.nanmean(excess):.1%}, at worst {np.nanmax(excess):.1%}; {lengths.count(None)} missed"
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("map", type=Path)
    parser.add_argument("scenario", type=Path, nargs="?")
    parser.add_argument("--skip-peers", action="store_true")
    arguments = parser.parse_args()
    free = hw.read_map(arguments.map, free=True)
    lots = {}
    if arguments.scenario:
        read = read_queries(arguments.scenario, MAP_AXES)
        lots["queries of the scenario"] = [[tuple(map(int, end)) for end in query[:2]] for query in read]
    lots["random pairs"] = random_pairs(free)
    print(f"{arguments.map.name}, with the kernels {'compiled' if compiled() else 'NOT compiled'}")
    compare(free, lots, {} if arguments.skip_peers else {"w9-pathfinding": w9, "Recast": recast})
