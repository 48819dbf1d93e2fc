"""Builds a brief on every footprint of some GeoJSON files, and measures how well the buildings cover them.

python benchmarks/footprints.py FILE... [--brief house] [--storeys 2] [--least 30] [--every 1] [--least-square 50]

A footprint is the less square the more of its walls' length lies off its main axes.
"""

import argparse
import re
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
import shapely
from msgspec.structs import replace

import housewright as hw
from housewright import pipeline
from housewright.readers.footprint import read_footprints, snap
from housewright.readers.footprint.axis import main_axis, transformed
from housewright.shell import shell_of


def built_outline(building):
    """The lines of the ground storey's outer walls, put back on the map from the building file alone."""
    built = shell_of(building, building.ground_storey).shapes.indoors
    return shapely.transform(
        built, lambda xy: np.array([building.placement.on_map(*p) for p in xy / building.cell])
    )


def in_metres(shape, outline):
    return transformed(shape, np.array(outline.to_metres), np.array(outline.shape.bounds[:2]))


def corners(shape):
    """How many corners a shape has. A point within a centimetre of the straight way past it is none."""
    rings = shapely.get_rings(shapely.get_parts(shape.simplify(0.01)))
    return int(shapely.get_num_coordinates(rings).sum()) - len(rings)


def measure(path, brief, least_m2, every, least_square):
    overlaps, corner_ratios, times, refusals, followed = [], [], [], defaultdict(list), 0
    footprints = [(feature, each, each.outline()) for feature, each in enumerate(read_footprints(path))]
    footprints = [each for each in footprints if each[2].area >= least_m2]
    if least_square:
        footprints = sorted(footprints, key=lambda each: main_axis(in_metres(each[2].shape, each[2]))[1])
    for feature, footprint, outline in footprints[:least_square:every]:
        started = time.perf_counter()
        try:
            building = pipeline.build(replace(brief, seed=feature), snap(footprint, brief.cell))
        except hw.HousewrightError as error:
            refusals[re.sub(r"\d+", "N", str(error))[:170]].append(feature)
            continue
        times.append((time.perf_counter() - started, feature))
        built, true = in_metres(built_outline(building), outline), in_metres(outline.shape, outline)
        overlaps.append((built & true).area / (built | true).area)
        corner_ratios.append(corners(built) / corners(true))
        followed += bool(building.ground_storey.lines)
    count = len(times) + sum(map(len, refusals.values()))
    print(
        f"{path.name}: {len(times)} of {count} built ({len(times) / count:.2%}); overlap {np.median(overlaps):.3f} at"
        f" the median; {1000 * np.median([t for t, _ in times]):.0f} ms, at worst {max(times)[0]:.2f} s"
        f" (feature {max(times)[1]})"
    )
    print(
        f"  {followed} have true walls; overlap {min(overlaps):.3f} at worst; {np.median(corner_ratios):.2f} times the"
        f" footprint's corners at the median, and {max(corner_ratios):.2f} at worst;"
        f" {sum(ratio <= 1.2 for ratio in corner_ratios)} have at most 1.2 times"
    )
    for message, features in refusals.items():
        print(f"  {len(features)} refused, such as {features[:8]}: {message}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--brief", default="house")
    parser.add_argument("--storeys", type=int, default=2)
    parser.add_argument("--least", type=float, default=30, help="skip footprints of fewer m²")
    parser.add_argument("--every", type=int, default=1, help="take one footprint in so many")
    parser.add_argument("--least-square", type=int, help="take only so many, the least square")
    arguments = parser.parse_args()
    request = hw.build(arguments.brief, storeys=arguments.storeys, seed=0).brief
    for file in arguments.files:
        measure(file, request, arguments.least, arguments.every, arguments.least_square)
