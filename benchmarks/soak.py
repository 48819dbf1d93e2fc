"""Builds many requests drawn at random, and counts the refusals, crashes, faults and retries.

python benchmarks/soak.py --count 20000 --log soak.jsonl   # goes on from where the log stops
python benchmarks/soak.py --count 0 --log soak.jsonl       # prints the tables of what is in the log
python benchmarks/soak.py --case 1234                      # replays one, and prints its command
"""

import argparse
import json
import os
import re
import tempfile
import time
import traceback
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random

import housewright as hw
from housewright.api.making import builder
from housewright.model.fabric import TERRAINS, usual_fabric
from housewright.pipeline.running import ATTEMPTS
from housewright.readers.brief import built_ins, read_brief

SIZES_M = {  # the least and the most that is asked of each brief: its width, and its depth
    "cottage": ((6, 14), (5, 11)),
    "domus": ((12, 45), (18, 60)),
    "drawn": None,  # a drawing is its own size
    "house": ((7, 30), (6, 22)),
    "manor": ((16, 60), (12, 45)),
    "modular": ((12, 40), (12, 32)),
    "palladian": ((14, 70), (14, 50)),
    "smithy": ((9, 22), (7, 16)),
    "split": ((6, 48), (6, 32)),
    "tavern": ((12, 30), (9, 22)),
    "temple": ((8, 30), (12, 50)),
    "townhouse": ((5, 11), (9, 22)),
}
# The odds of each value. None leaves the brief's own.
STOREYS = {None: 50, 1: 15, 2: 15, 3: 13, 4: 5, 5: 1, 6: 1}
CELLS = {None: 70, "0.9": 12, "5ft": 18}
SLOPES = {None: 70, 3: 6, 6: 6, 10: 6, 15: 5, 20: 4, 30: 3}  # in per cent
HEISTS = {None: 70, "easy": 10, "normal": 10, "hard": 10}
FEATURES = {
    "cellars": {None: 80, 0: 5, 1: 10, 2: 5},
    "attic": {None: 88, False: 4, True: 8},
    "secrets": {None: 80, 1: 12, 3: 8},
    **{key: {None: 97, True: 3} for key in ("tall_hall", "spiral", "jetty", "apse")},
    **{key: {None: 97, 1: 2, 2: 1} for key in ("towers", "bays", "oriels", "balconies")},
}
SIZED = 0.5  # the chance that a case has a size
REREAD_EVERY = 5  # cases. It shares no factor with the number of briefs, so each brief has its turn

OUTCOMES = ("built", "impossible", "gave up", "crashed", "faulty")
PARTS = ("walls", "furniture", "heist")


def case(number):
    """The brief and the settings of a case. The briefs take turns."""
    rng = Random(f"soak/{number}")
    brief = list(built_ins())[number % len(built_ins())]

    def drawn(odds):
        return rng.choices(list(odds), list(odds.values()))[0]

    sized = rng.random() < SIZED and SIZES_M[brief]
    settings = {
        "seed": number,
        "size": "x".join(str(rng.randint(*side)) for side in sized) if sized else None,
        "storeys": drawn(STOREYS),
        "cell": drawn(CELLS),
        "terrain": rng.choice(TERRAINS),
        "culture": rng.choice(usual_fabric().cultures),
        "slope": drawn(SLOPES),
        "heist": drawn(HEISTS),
    } | {key: drawn(odds) for key, odds in FEATURES.items()}
    return brief, {key: value for key, value in settings.items() if value is not None}


def run(number, reread=False):
    """A row of the log. A refusal is `gave up` if all the attempts at one part failed, and else `impossible`."""
    brief, settings = case(number)
    failures, outcome, cause = [], "built", ""
    started = time.process_time()
    try:
        request = read_brief(brief, settings)
        building = builder(request).build(
            request.brief, on_failure=lambda part, why: failures.append((part, str(why)))
        )
        if (reread or number % REREAD_EVERY == 0) and (cause := fault_when_reread(building)):
            outcome = "faulty"
    except hw.HousewrightError as refusal:
        exhausted = ATTEMPTS in Counter(part for part, _ in failures).values()
        outcome, cause = "gave up" if exhausted else "impossible", str(refusal)
    except Exception:
        outcome, cause = "crashed", " ".join(traceback.format_exc(limit=-1).split()[4:])
    seconds = round(time.process_time() - started, 3)
    return {
        "case": number,
        "brief": brief,
        "outcome": outcome,
        "cause": cause,
        "failures": failures,
        "seconds": seconds,
    }


def fault_when_reread(building):
    with tempfile.TemporaryDirectory() as folder:
        hw.save(building, file := Path(folder, "building.json"))
        loaded = hw.load(file)
    if loaded != building:
        return "It is not the same when it is saved and loaded."
    return next(map(str, hw.check(loaded)), "")


def gist(cause):
    """Its first clause, without the numbers and names that differ from case to case."""
    if fault := re.search(r"(?:storey \d+|building)[^:.]*: (.*) (\[[\w -]+\])", cause):
        cause = f"{fault[2]} {fault[1]}"
    return re.sub(r"-?\d+([.,]\d+)*", "N", re.sub(r"'[^' ]*'", "X", re.split(r"[.:] ", cause)[0]))[:100]


def print_table(heads, lines):
    for cells in (heads, ["---"] * len(heads), *lines):
        print("|", " | ".join(f"{cell:,}" if isinstance(cell, int) else cell for cell in cells), "|")
    print()


def report(rows):
    groups = {brief: [row for row in rows if row["brief"] == brief] for brief in built_ins()} | {"all": rows}
    lines = []
    for brief, group in groups.items():
        outcomes = Counter(row["outcome"] for row in group)
        built = [row for row in group if row["outcome"] == "built"]
        retried = Counter(part for row in built for part in dict(row["failures"]))
        lines.append(
            [brief, len(group), *(outcomes[each] for each in OUTCOMES), *(retried[part] for part in PARTS)]
        )
    print_table(["brief", "cases", *OUTCOMES, *(f"{part} retried" for part in PARTS)], lines)

    causes = defaultdict(list)
    for row in rows:
        if row["outcome"] == "built":
            for part, cause in dict.fromkeys((part, gist(cause)) for part, cause in row["failures"]):
                causes[f"{part} retried", cause].append(row)
        else:
            causes[row["outcome"], gist(row["cause"])].append(row)
    lines = [
        [*key, len(group), ", ".join(f"{row['brief']} {row['case']}" for row in group[:3])]
        for key, group in sorted(causes.items(), key=lambda item: (item[0][0], -len(item[1])))
    ]
    print_table(["outcome", "cause", "cases", "the first"], lines)
    print(f"{sum(row['seconds'] for row in rows) / 60:.1f} minutes of processor time")


def soak(numbers, log, jobs):
    """Every row of the log, with those of the numbers that it lacked."""
    with log.open("a+") as file, ProcessPoolExecutor(jobs) as pool:
        file.seek(0)
        rows = [json.loads(line) for line in file]
        waiting = sorted(set(numbers).difference(row["case"] for row in rows))
        for row in pool.map(run, waiting, chunksize=12) if jobs > 1 else map(run, waiting):
            print(json.dumps(row), file=file, flush=True)
            rows.append(row)
    return rows


def replay(number):
    brief, settings = case(number)
    print("housewright build", brief, *(f"--{key} {value}" for key, value in settings.items()))
    row = run(number, reread=True)
    for part, cause in row["failures"]:
        print(f"  an attempt at the {part} failed: {cause}")
    print(f"  {row['outcome']} in {row['seconds']} s. {row['cause']}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--count", type=int, default=20_000)
    parser.add_argument("--first", type=int, default=0, help="the number of the first case")
    parser.add_argument("--jobs", type=int, default=1, help="processes")
    parser.add_argument("--log", type=Path, default=Path(os.devnull), help="keeps a row for each case")
    parser.add_argument("--case", type=int, nargs="+", help="replays these alone")
    arguments = parser.parse_args()
    if arguments.case:
        for number in arguments.case:
            replay(number)
    else:
        report(soak(range(arguments.first, arguments.first + arguments.count), arguments.log, arguments.jobs))
