"""Builds a brief on every footprint of some GeoJSON files, and measures how well the buildings cover them.

python benchmarks/footprints.py FILE... [--brief house] [--storeys 2] [--least 30] [--every 1]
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


def overlap(building, true_shape):
    """Intersection over union, with the roofed rooms put back on the map from the building file alone."""
    rooms = [room for room in building.storey(0).rooms if room.roofed]
    built = shapely.union_all(
        [shapely.box(x, y, x + w, y + h) for room in rooms for x, y, w, h in room.rects]
    )
    built = shapely.transform(built, lambda points: np.array([building.placement.on_map(*p) for p in points]))
    return built.intersection(true_shape).area / built.union(true_shape).area


def measure(path, brief, least_m2, every):
    overlaps, times, refusals = [], [], defaultdict(list)
    for feature, footprint in list(enumerate(read_footprints(path)))[::every]:
        outline = footprint.outline()
        if outline.area < least_m2:
            continue
        started = time.perf_counter()
        try:
            building = pipeline.build(replace(brief, seed=feature), snap(footprint, brief.cell))
        except hw.HousewrightError as error:
            refusals[re.sub(r"\d+", "N", str(error))[:170]].append(feature)
            continue
        times.append((time.perf_counter() - started, feature))
        overlaps.append(overlap(building, outline.shape))
    count = len(times) + sum(map(len, refusals.values()))
    print(
        f"{path.name}: {len(times)} of {count} built ({len(times) / count:.2%}); overlap {np.median(overlaps):.3f} at"
        f" the median; {1000 * np.median([t for t, _ in times]):.0f} ms, at worst {max(times)[0]:.2f} s"
        f" (feature {max(times)[1]})"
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
    arguments = parser.parse_args()
    request = hw.build(arguments.brief, storeys=arguments.storeys, seed=0).brief
    for file in arguments.files:
        measure(file, request, arguments.least, arguments.every)
