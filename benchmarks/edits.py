"""Applies chains of plausible edits to every brief. It counts those carried out, and times those of a manor.

python benchmarks/edits.py                       # 2,040 edits, and then the times
python benchmarks/edits.py --chains 1 --only manor --first 40 --verbose
"""

import argparse
import re
import statistics
import sys
import time
import traceback
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import msgspec

import housewright as hw
from housewright.readers.brief import built_ins

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from editing.chains import chain, strays

# One chain in so many has each of these.
VARIANTS = {2: {"cell": "5ft"}, 3: {"heist": "easy"}, 5: {"slope": 6}}
TIMED_MANORS = 20


def subject(brief, seed):
    """The building of a seed, with those of its variants that the brief can have."""
    settings = [each for every, each in VARIANTS.items() if seed % every == 0]
    while True:
        try:
            return hw.build(
                brief, seed=seed, **{key: value for each in settings for key, value in each.items()}
            )
        except hw.HousewrightError:
            settings.pop()


def judged(brief, seed):
    """For each step of one chain: its kind, what came of it, and the words that show it."""
    rows = []
    try:
        for number, step in enumerate(chain(subject(brief, seed), f"{brief}/{seed}")):
            where = f"{brief} {seed} step {number}: {step.wish.phrase!r}"
            if step.refusal:
                outcome = "refused, with an offer" if step.refusal.nearest else "refused"
                rows.append((step.wish.kind, outcome, where, step.refusal.reason))
            elif wrong := [*map(str, hw.check(step.after)), *strays(step)]:
                rows.append((step.wish.kind, "WRONG", where, "; ".join(wrong[:4])))
            else:
                rows.append((step.wish.kind, "done", where, ""))
    except Exception:
        rows.append(("", "CRASH", f"{brief} {seed} step {len(rows)}", traceback.format_exc(limit=-3)))
    return rows


def cause(reason):
    """A reason without the names and numbers that differ between buildings."""
    plain = re.sub(r"'[^']*'|\b[a-z]+(-[a-z]+)*-\d+\b", "…", reason)
    return re.sub(r"-?\d+([.,]\d+)?", "N", plain).split(". ")[0][:110]


def report(rows, verbose):
    outcomes = Counter(outcome for _, outcome, _, _ in rows)
    print(
        f"{len(rows):,} edits:",
        ", ".join(f"{n:,} {o} ({n / len(rows):.1%})" for o, n in outcomes.most_common()),
    )
    kinds = defaultdict(Counter)
    for kind, outcome, _, _ in rows:
        kinds[kind][outcome == "done"] += 1
    print("\n| edit | tried | carried out |\n|---|---|---|")
    for kind, counts in sorted(kinds.items()):
        print(f"| {kind} | {counts.total()} | {counts[True] / counts.total():.0%} |")
    print("\n| refused | edit | cause |\n|---|---|---|")
    causes = Counter((kind, cause(why)) for kind, outcome, _, why in rows if outcome.startswith("refused"))
    for (kind, why), count in causes.most_common():
        print(f"| {count} | {kind} | {why} |")
    for _, outcome, where, why in sorted(rows):
        if outcome.isupper() or (verbose and outcome != "done"):
            print(f"{outcome}: {where}: {why}")
    return not any(map(str.isupper, outcomes))


def time_manors(count):
    seconds = defaultdict(list)
    for seed in range(1, count + 1):
        for step in list(chain(hw.build("manor", seed=seed), seed)):
            if step.after and not step.after.heist and not step.before.heist:
                # As it is read from a file, with nothing worked out already.
                cold = msgspec.convert(msgspec.to_builtins(step.before), hw.Building)
                start = time.perf_counter()
                hw.edit(cold, step.wish.phrase)
                seconds[step.wish.kind].append(time.perf_counter() - start)
    every = [each for some in seconds.values() for each in some]
    print(
        f"\n{len(every)} edits to manors with no heist: {statistics.median(every):.3f} s at the median,",
        end=" ",
    )
    print(f"{statistics.quantiles(every, n=10)[-1]:.3f} s for nine in ten, {max(every):.2f} s at most")
    for kind, some in sorted(seconds.items(), key=lambda each: -statistics.median(each[1])):
        print(f"  {statistics.median(some):.3f} s  {kind}")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--chains", type=int, default=17, help="of ten edits, for each brief")
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    parser.add_argument("--only", nargs="+", default=sorted(built_ins()), help="these briefs")
    parser.add_argument("--timed", type=int, default=TIMED_MANORS, help="the number of manors to time")
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--verbose", action="store_true", help="print each refusal")
    asked = parser.parse_args()
    cases = [(brief, seed) for seed in range(asked.first, asked.first + asked.chains) for brief in asked.only]
    is_right = True
    if cases:
        with ProcessPoolExecutor(asked.jobs) as pool:
            is_right = report(
                [row for rows in pool.map(judged, *zip(*cases, strict=True)) for row in rows], asked.verbose
            )
    if asked.timed:
        time_manors(asked.timed)
    sys.exit(not is_right)


if __name__ == "__main__":
    main()
