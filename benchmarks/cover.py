"""Times the cover beside the two methods of npm's bitmap-to-boxes, and judges every result with the verifier.

npm install --prefix benchmarks/cover-peers
python benchmarks/cover.py MAP [--skip-optimal-peer]

The boards are the free cells of MAP, that map tiled 4×4, and 1024×1024 cells with 10% obstacles.
Last come the seams and the caps on that map, and the cover by class, with more and more kinds.
"""

import argparse
import json
import resource
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

import housewright as hw
from housewright.rectangles.cover import Cover
from housewright.rectangles.kernels import compiled
from housewright.rectangles.kernels.recutting import Recutter
from housewright.rectangles.optimal import solve
from housewright.rectangles.verify import verify

PEERS = Path(__file__).parent / "cover-peers"
RUNS = 20
PATIENCE_S = 5  # no further run of one method on one board starts after this long


def ours(grid, method, **options):
    """The best processor time, and the cover."""
    times = []
    while len(times) < RUNS and sum(times) < PATIENCE_S:
        started = time.process_time()
        cover = hw.cover(grid, method, **options)
        times.append(time.process_time() - started)
    return min(times), cover


def theirs(grid, method):
    """The same for the peer, which is timed inside Node, without starting it or passing the data."""
    height, width = grid.shape
    command = ["node", PEERS / "boxes.mjs", method, *map(str, (width, height, RUNS, PATIENCE_S))]
    answer = json.loads(
        subprocess.run(command, input=grid.tobytes(), stdout=subprocess.PIPE, check=True).stdout
    )
    low, high = np.array(answer["boxes"], np.int64).reshape(-1, 2, 2).transpose(1, 0, 2)
    # Its documentation does not say which axis comes first, so it is given the better reading.
    readings = [Cover(np.hstack((low[:, ::step], (high - low)[:, ::step]))) for step in (1, -1)]
    return answer["seconds"], min(readings, key=lambda cover: wrong_cells(grid, cover))


def wrong_cells(grid, cover):
    """How many cells are not under the right number of rectangles."""
    layers = np.zeros(grid.shape, np.int32)
    for x, y, w, h in cover.rects.tolist():
        layers[y : y + h, x : x + w] += 1
    return np.count_nonzero(layers != grid)


def report(title, grid, results):
    print(f"\n{title}, {grid.shape[1]}×{grid.shape[0]}")
    print(f"  {'method':14}{'ms':>10}{'÷ optimal':>11}{'rectangles':>12}  verdict")
    for name, (seconds, cover) in results.items():
        verdict = "exact, proved fewest" if cover.proof else "exact"
        if faults := verify(grid, cover):
            verdict = f"wrong in {wrong_cells(grid, cover):,} cells. {faults[0]}"
        ratio = seconds / results["optimal"][0]
        print(f"  {name:14}{seconds * 1e3:10,.1f}{ratio:11.2f}{len(cover.rects):12,}  {verdict}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("map", type=Path)
    parser.add_argument("--skip-optimal-peer", action="store_true", help="it takes about a minute")
    arguments = parser.parse_args()
    if not (PEERS / "node_modules").is_dir():
        parser.error(f"the peers are missing. Run: npm install --prefix {PEERS}")
    peers = ["greedy"] if arguments.skip_optimal_peer else ["greedy", "optimal"]
    print("The kernels are compiled." if compiled() else "The kernels are NOT compiled.")

    # Scaling comes first, while the peak of memory is still the cover's own.
    grid = hw.read_map(arguments.map)
    tiled = np.tile(grid, (4, 4))
    small, large = ours(grid, "optimal"), ours(tiled, "optimal")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    report(f"{arguments.map.stem} tiled", tiled, {"optimal": large, "peer, greedy": theirs(tiled, "greedy")})
    print(
        f"  16 times the cells take {large[0] / small[0]:.1f} times as long; the process peaks at {peak / 1e6:.0f} MB"
    )

    noise = np.random.default_rng(1).random((1024, 1024)) >= 0.1
    for title, board in (arguments.map.stem, grid), ("10% obstacles", noise):
        results = {method: ours(board, method) for method in ("optimal", "scanner")}
        report(title, board, results | {f"peer, {method}": theirs(board, method) for method in peers})

    print(f"\nSeams and caps, {arguments.map.stem}")
    first_cut = solve(grid)
    boxes = np.hstack([first_cut.rects[:, :2], first_cut.rects[:, :2] + first_cut.rects[:, 2:]])
    before = Recutter(boxes.data, first_cut.walls.data, grid.shape[1] + 1, *grid.shape[::-1]).seams
    print(f"  {before:,} seams before the search, and {small[1].seams:,} after")
    for cap in 4, 16, 64:
        seconds, cover = ours(grid, "optimal", max_size=cap)
        print(
            f"  cap {cap:2}{seconds * 1e3:12,.0f} ms{len(cover.rects):12,} rectangles, bound {cover.lower_bound:,}"
        )

    print("\nBy class, 1024×1024 in blocks of 4×4")
    for kinds in 4, 256, 65_536:
        blocks = np.random.default_rng(1).integers(kinds, size=(256, 256), dtype=np.int32)
        seconds, cover = ours(blocks.repeat(4, axis=0).repeat(4, axis=1), "optimal", by_class=True)
        print(f"  {kinds:6,} kinds{seconds * 1e3:12,.1f} ms{len(cover.rects):20,} rectangles")


if __name__ == "__main__":
    main()
