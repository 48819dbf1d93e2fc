"""Times default builds beside those of another checkout, such as the last release.

git worktree add ../release COMMIT
python benchmarks/against.py ../release [BRIEF...] [--seeds 200]

The two take turns at each seed, so that a machine whose speed wanders treats them alike.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

BUILDER = """
import sys, time, housewright
for line in sys.stdin:
    brief, seed = line.split()
    started = time.process_time()
    storeys = housewright.build(brief, seed=int(seed)).storeys
    print(time.process_time() - started, sum(len(storey.rooms) for storey in storeys), flush=True)
"""


def builder(checkout):
    environment = os.environ | {"PYTHONPATH": str(Path(checkout, "src"))}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, "-c", BUILDER], env=environment, **pipes)


def built(process, brief, seed):
    """Seconds of processor time, and the number of rooms."""
    print(brief, seed, file=process.stdin, flush=True)
    return tuple(map(float, process.stdout.readline().split()))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout")
    parser.add_argument("briefs", nargs="*", default=["house", "manor"])
    parser.add_argument("--seeds", type=int, default=200)
    arguments = parser.parse_args()
    with builder(Path(__file__).parent.parent) as ours, builder(arguments.checkout) as theirs:
        for name in arguments.briefs:
            runs = [built(ours, name, n) + built(theirs, name, n) for n in range(arguments.seeds + 1)]
            time, rooms, their_time, their_rooms = map(sum, zip(*runs[1:], strict=True))  # the first imports
            mean, ratio = 1000 * time / arguments.seeds, time / their_time
            print(
                f"{name}: {mean:.1f} ms, {ratio:.2f} times as long, {ratio * their_rooms / rooms:.2f} for each room"
            )
