"""Times a brief from seed to GLB, and weighs the model.

python benchmarks/models.py [BRIEF...] [--seeds 30] [--set KEY=VALUE]

Times are of the processor. The first model in a process also loads the 3D libraries and paints its textures, so it
is given apart. Triangles are counted as drawn: those of a shared mesh once for each node.
"""

import argparse
import json
import struct
import tempfile
import time
from pathlib import Path
from statistics import median

import housewright as hw
from housewright.readers.settings import read_assignment


def triangles(model):
    (length,) = struct.unpack_from("<I", model, 12)
    tree = json.loads(model[20 : 20 + length])
    meshes = (tree["meshes"][node["mesh"]] for node in tree["nodes"] if "mesh" in node)
    return (
        sum(tree["accessors"][part["indices"]]["count"] for mesh in meshes for part in mesh["primitives"])
        // 3
    )


def measured(brief, file, **settings):
    """Seconds, megabytes and triangles."""
    started = time.process_time()
    hw.save(hw.build(brief, **settings), file)
    seconds, model = time.process_time() - started, file.read_bytes()
    return seconds, len(model) / 1e6, triangles(model)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("briefs", nargs="*", default=["manor"])
    parser.add_argument("--seeds", type=int, default=30)
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE")
    asked = parser.parse_args()
    settings = dict(map(read_assignment, asked.set))
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "model.glb")
        print(
            f"The first model in the process: {measured(asked.briefs[0], file, seed=0, **settings)[0]:.2f} s\n"
        )
        print("| brief | seconds, median | worst | MB, median | most | triangles, median | most |")
        print("|---" * 7 + "|")
        for brief in asked.briefs:
            runs = [measured(brief, file, seed=seed, **settings) for seed in range(asked.seeds)]
            columns = zip(zip(*runs, strict=True), (".2f", ".2f", ",.0f"), strict=True)
            figures = (format(pick(column), form) for column, form in columns for pick in (median, max))
            print(f"| `{brief}` | {' | '.join(figures)} |")


if __name__ == "__main__":
    main()
