"""Cuts a lattice to a town's outline, and keeps the streets that can be walked to from the forum."""

import math
from collections import defaultdict
from itertools import pairwise
from random import Random

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from housewright.model.town import Gate, Rank, Street
from housewright.towns.lattice import StreetLattice
from housewright.towns.shapes import band, lines_in, points_of, rounded

WIDTH_M: dict[Rank, float] = {"quay": 12.0, "main": 7.0, "road": 5.0, "street": 5.0, "alley": 3.0}
LANE_M = 5.0  # the main street of a village
SIDE_M = 62.0  # of the outline, about
LOBES = ((2, 0.13), (3, 0.09), (5, 0.05))  # each the number round the outline, and the most that it swells
SPRAWL = 1.5  # of those lobes, where there is no wall to pay for
SLIVER_M = 36.0  # a street whose ends together are so near the outline leaves no room for houses beyond it
SQUARELY = 0.6  # such a one is kept if it makes for the outline so directly, from a street further in
LEAST_STUB_M = 10.0
RING = -1  # the number of the run that rings the town

Piece = tuple[int, Rank, LineString]


def draw_outline(radius: float, compact: bool, rng: Random) -> Polygon:
    lobes = [
        (count, rng.uniform(0.5, 1) * swell * (1 if compact else SPRAWL), rng.uniform(0, math.tau))
        for count, swell in LOBES
    ]
    sides = max(7, round(math.tau * radius / SIDE_M))
    corners = []
    for corner in range(sides):
        way = math.tau * (corner + rng.uniform(-0.25, 0.25)) / sides
        reach = radius * (1 + sum(swell * math.sin(count * way + phase) for count, swell, phase in lobes))
        corners.append((reach * math.cos(way), reach * math.sin(way)))
    middle = Polygon(corners).centroid
    return Polygon([rounded(x - middle.x, y - middle.y) for x, y in corners])


def pieces(
    lattice: StreetLattice, outline: Polygon, limits: Polygon, bounds: Polygon, ring: BaseGeometry | None
) -> list[Piece]:
    """The lattice's streets, cut to the town, and any street that rings it.

    Lesser streets end at the outline. Main streets pass the limits, and go on as roads.
    """
    shapely.prepare([outline, limits])
    deep: list[Piece] = []
    shallow: list[Piece] = []
    for run, rank, ends in lattice.segments:
        line = LineString(ends)
        if rank in ("main", "quay"):
            deep += ((run, rank, part) for part in lines_in(line & limits))
            deep += ((run, "road", part) for part in lines_in((line & bounds) - limits))
        elif outline.intersects(line):
            for part in lines_in(line & outline):
                first, last = (outline.exterior.distance(shapely.Point(end)) for end in part.coords)
                if first + last > SLIVER_M:
                    deep.append((run, rank, part))
                elif abs(first - last) > SQUARELY * part.length and (ring or part.length > LEAST_STUB_M):
                    shallow.append((run, rank, part))
    within = shapely.STRtree([line for _, _, line in deep])
    found = deep + [piece for piece in shallow if len(within.query(piece[2], "dwithin", 0.1))]
    sides = (ends for part in lines_in(ring or LineString()) for ends in pairwise(part.coords))
    return found + [(RING, "street", LineString(ends)) for ends in sides]


def walkable(found: list[Piece], forum: Polygon, cliffs: BaseGeometry, lane: bool) -> tuple[Street, ...]:
    """The streets that keep off cliffs and join the forum, with the pieces of each run made one."""
    width = WIDTH_M | ({"main": LANE_M} if lane else {})
    shapely.prepare(cliffs)
    found = [piece for piece in found if not cliffs.intersects(band(piece[2], width[piece[1]]))]
    tree = shapely.STRtree([line for _, _, line in found])
    reached = tree.query(forum, "intersects").tolist()
    seen = set(reached)
    for index in reached:
        met = set(tree.query(found[index][2], "dwithin", 0.1).tolist()) - seen
        seen |= met
        reached += met
    by_run: defaultdict[tuple[int, Rank], list[LineString]] = defaultdict(list)
    for run, rank, line in (found[index] for index in sorted(seen)):
        by_run[run, rank].append(LineString(points_of(line)))
    return tuple(
        Street(rank, width[rank], points_of(line.simplify(0.03)))
        for (_, rank), lines in by_run.items()
        for line in lines_in(shapely.line_merge(shapely.MultiLineString(lines)))
    )


def gates_of(streets: tuple[Street, ...], limits: Polygon) -> tuple[Gate, ...]:
    """A gate at each place where a road leaves the limits."""
    gates = []
    for street in (street for street in streets if street.rank == "road"):
        for (x, y), (far_x, far_y), *_ in (street.line, street.line[::-1]):
            if limits.exterior.distance(shapely.Point(x, y)) < 0.05:
                bearing = round(math.degrees(math.atan2(far_x - x, y - far_y)) % 360, 1)
                gates.append(Gate((x, y), bearing, street.width))
    return tuple(gates)
