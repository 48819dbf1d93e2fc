"""Builds the grand houses on many seeds and at many sizes, and measures what is promised of them.

python benchmarks/grand.py [BRIEF...] [--seeds 1000] [--sizes 10] [--outlines 0] [--set KEY=VALUE]
"""

import argparse
import re
import time
import warnings
from collections import Counter
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import shapely
import shapely.affinity

import housewright as hw
from housewright.model.mirrors import Mirror, axes_of
from housewright.readers.footprint import read_site
from housewright.readers.settings import read_assignment

BRIEFS = ["manor", "palladian", "domus"]
LARGEST_M = (80, 60)
SIZE_STEPS = 6  # of the width, and of the depth, from the smallest size to the largest
ARM_WIDTH_M = (6, 20)
ARM_LENGTH_M = (5, 22)


def edges(building):
    """Each edge of wall, as its level and its midpoint in half cells."""
    return {
        (storey.level, edge.x0 + edge.x1, edge.y0 + edge.y1)
        for storey in building.storeys
        for wall in storey.borders
        for edge in wall.span.edges()
    }


def openings(building):
    return {
        (storey.level, edge.x0 + edge.x1, edge.y0 + edge.y1, opening.kind)
        for storey in building.storeys
        for opening in storey.openings
        for edge in opening.span.edges()
    }


def mirror_left_to_right(marks, walls):
    across = min(x for _, x, _ in walls) + max(x for _, x, _ in walls)
    return marks == {(level, across - x, *rest) for level, x, *rest in marks}


def attempts(brief, requests, refusals):
    """Each building that is not refused, and the processor time that it took with its check."""
    for settings in requests:
        started = time.process_time()
        try:
            building = hw.build(brief, usually={}, **settings)
        except hw.HousewrightError as error:
            refusals[f"{settings}: {error}"] += 1
        else:
            yield building, time.process_time() - started


def over_seeds(brief, seeds, settings):
    refusals, tally, distinct = Counter(), Counter(), set()
    times, rooms, contrasts = [], [], []
    for building, seconds in attempts(brief, ({"seed": seed, **settings} for seed in range(seeds)), refusals):
        walls = edges(building)
        areas = [room.area for storey in building.storeys for room in storey.rooms]
        times.append(1000 * seconds)
        rooms.append(len(areas))
        contrasts.append(max(areas) / min(areas))
        distinct.add(hash(frozenset(walls)))
        tally["faulty"] += bool(hw.check(building))
        tally["walls"] += mirror_left_to_right(walls, walls)
        tally["openings"] += mirror_left_to_right(openings(building), walls)
    print(f"{brief}: {len(times)} of {seeds} seeds built, {tally['faulty']} with a fault")
    if len(times) > 1:
        print(f"  different walls: {len(distinct)} ({len(distinct) / seeds:.1%})")
        print(f"  mirror left to right: walls in {tally['walls']}, doors and windows in {tally['openings']}")
        print(f"  rooms: {median(rooms):g} at the median, from {min(rooms)} to {max(rooms)}")
        print(f"  largest room or court ÷ smallest: {median(contrasts):.1f} at the median")
        slow = quantiles(times, n=100, method="inclusive")[-1]
        print(f"  ms with the check: {median(times):.0f} at the median, {slow:.0f} at the 99th percentile")
    list_some(refusals)


def smallest_size(brief, settings):
    """In metres, as the layout's refusal of a tiny plot gives it."""
    try:
        hw.build(brief, **settings | {"size": (2, 2), "seed": 0})
    except hw.HousewrightError as error:
        if stated := re.search(r"at least ([\d.]+) × ([\d.]+) m", str(error)):
            return float(stated[1]), float(stated[2])
        raise
    return 2.0, 2.0


def over_sizes(brief, seeds, settings):
    least = smallest_size(brief, settings)
    widths, depths = (
        [low + round((high - low) * (step / (SIZE_STEPS - 1)) ** 2, 1) for step in range(SIZE_STEPS)]
        for low, high in zip(least, LARGEST_M, strict=True)
    )
    requests = [
        settings | {"size": (width, depth), "seed": seed}
        for width in widths
        for depth in depths
        for seed in range(seeds)
    ]
    refusals = Counter()
    results = [(bool(hw.check(each)), seconds) for each, seconds in attempts(brief, requests, refusals)]
    print(
        f"  {SIZE_STEPS**2} sizes from {least[0]:g} × {least[1]:g} to {LARGEST_M[0]} × {LARGEST_M[1]} m: "
        f"{len(results)} of {len(requests)} built, {sum(faulty for faulty, _ in results)} with a fault, "
        f"the slowest in {1000 * max((seconds for _, seconds in results), default=0):.0f} ms"
    )
    list_some(refusals)


def random_outline(rng):
    """An L, a U or a T in any of the four turns, and whether it has an axis."""
    bar, one, other = (round(rng.uniform(*ARM_WIDTH_M), 1) for _ in range(3))
    left, right, between = (round(rng.uniform(*ARM_LENGTH_M), 1) for _ in range(3))
    letter = rng.choice("LUT")
    if even := letter != "L" and rng.random() < 0.7:
        other, right = one, left
    width = one + between + other
    boxes = {
        "L": [(0, 0, one + right, bar), (0, 0, one, bar + left)],
        "U": [(0, 0, width, bar), (0, 0, one, bar + left), (one + between, 0, width, bar + right)],
        "T": [(0, 0, left + one + right, bar), (left, 0, left + one, bar + between)],
    }[letter]
    shape = shapely.union_all([shapely.box(*box) for box in boxes])
    return shapely.affinity.rotate(shape, 90 * rng.randrange(4)), even


def over_outlines(brief, count, settings):
    rng, refusals, shares, times, axes = Random(0), Counter(), [], [], []
    with TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        path = Path(folder, "outline.wkt")
        for seed in range(count):
            shape, even = random_outline(rng)
            path.write_text(shape.wkt)
            request = {"cell": rng.choice((1.0, 1.524))} | settings | {"footprint": path, "seed": seed}
            for building, seconds in attempts(brief, [request], refusals):
                roofed = sum(room.area for room in building.storey(0).rooms if room.roofed)
                shares.append(roofed / len(read_site(path, cell=building.cell).cells))
                times.append(1000 * seconds)
                axes += [axes_of(building) != Mirror()] * even
    print(
        f"  {count} Ls, Us and Ts: {len(shares)} built, {sum(share >= 0.95 for share in shares)} roofing 95%"
    )
    if shares:
        print(
            f"  roofed: {median(shares):.0%} at the median, {min(shares):.0%} at least, in {median(times):.0f} ms"
        )
        print(f"  symmetric: {sum(axes)} of the {len(axes)} whose outlines are")
    list_some(refusals)


def list_some(refusals):
    for message, _ in refusals.most_common(5):
        print(f"  refused {message}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("briefs", nargs="*", default=BRIEFS)
    parser.add_argument("--seeds", type=int, default=1000, help="at the brief's own size")
    parser.add_argument("--sizes", type=int, default=10, metavar="SEEDS", help="seeds at each other size")
    parser.add_argument("--outlines", type=int, default=0, metavar="COUNT", help="random Ls, Us and Ts")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE")
    arguments = parser.parse_args()
    keys = dict(map(read_assignment, arguments.set))
    for name in arguments.briefs:
        if arguments.seeds:
            over_seeds(name, arguments.seeds, keys)
        if arguments.sizes:
            over_sizes(name, arguments.sizes, keys)
        if arguments.outlines:
            over_outlines(name, arguments.outlines, keys)
