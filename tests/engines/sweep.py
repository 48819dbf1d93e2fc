"""Runs the Khronos validator and Recast over many buildings, and exits with 1 if either objects.

python tests/engines/sweep.py --briefs cottage tavern --seeds 50 --cell 0.9
python tests/engines/sweep.py --briefs manor --set cellars=2 --set spiral=true --set slope=20
python tests/engines/sweep.py --stairs --height 2.4
python tests/engines/sweep.py --spirals --cell 1.524 --height 3.6
python tests/engines/sweep.py house.glb          # with house.json beside it
"""

import argparse
import sys
from itertools import islice, product
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from engines import judges
from mesh.specimens import model_of, tower

import housewright
from housewright.readers.settings import read_assignment
from housewright.solids.stairs.stairwells import ladders, spirals, stairwells

BATCH = 20  # buildings for each start of Node


def cases(asked):
    """A name, a building and its model, for each thing asked for."""
    for file in asked.files:
        yield str(file), housewright.load(file.with_suffix(".json")), file.with_suffix(".glb").read_bytes()
    given = {key: getattr(asked, key) for key in ("cell", "storeys", "height") if getattr(asked, key)}
    settings = given | dict(map(read_assignment, asked.set))
    for brief, seed in product(asked.briefs, range(asked.first, asked.first + asked.seeds)):
        try:
            building = housewright.build(brief, seed=seed, **settings)
        except housewright.HousewrightError as refusal:
            print(f"{brief}, seed {seed} is not built: {refusal}")
        else:
            yield f"{brief}, seed {seed}", building, model_of(building)
    given = {"cell": 1.0, "height": 2.8, **given}
    wells = [*stairwells(given["height"], given["cell"])] if asked.stairs else []
    wells += (*spirals(given["height"], given["cell"]), *ladders()[::5]) if asked.spirals else ()
    for well, margin in product(wells, (0, 1)):
        margin += well.form == "ladder"  # which has no floor round it of its own
        building = tower(well, margin=margin, **given | ({"storeys": 2} if well.form == "ladder" else {}))
        yield f"{well.shape} {well.path}, margin {margin}", building, model_of(building)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path, help="GLB files, each with its JSON beside it")
    parser.add_argument("--briefs", nargs="+", default=[], help="names or files of briefs to build")
    parser.add_argument("--seeds", type=int, default=10, help="how many of each brief")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE")
    parser.add_argument("--spirals", action="store_true", help="every spiral, stacked, and some ladders")
    parser.add_argument("--stairs", action="store_true", help="every shape of flight, turned every way")
    parser.add_argument("--open-doors", action="store_true", help="with the leaves swung open, not left out")
    parser.add_argument("--cell", type=float)
    parser.add_argument("--storeys", type=int)
    parser.add_argument("--height", type=float)
    asked = parser.parse_args()
    if not (asked.files or asked.briefs or asked.stairs or asked.spirals):
        parser.error("give some files, --briefs, --stairs or --spirals")
    if reason := judges.missing():
        parser.error(reason)

    judged, failed, waiting = 0, 0, cases(asked)
    while batch := list(islice(waiting, BATCH)):
        names, buildings, models = zip(*batch, strict=True)
        walks = judges.unreached(zip(buildings, models, strict=True), asked.open_doors)
        for name, faults, rooms in zip(names, judges.invalid(models), walks, strict=True):
            judged += 1
            failed += bool(faults or rooms)
            for complaint in [*faults, *(f"no way into {room}" for room in rooms)]:
                print(f"{name}: {complaint}", flush=True)
    print(f"{judged - failed} of {judged} are valid and can be walked.")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())
