"""The paths that feet have worn between the outside doors and the edge of the map."""

import heapq
import math
from collections.abc import Mapping, Set

import numpy as np
import shapely
from numpy.random import Generator
from shapely.geometry.base import BaseGeometry

from housewright.draw.painting import eased
from housewright.model.building import Building
from housewright.model.geometry import Cell, Rect, Side, cells_of, neighbours

MAIN_WIDTH_M = 1.5
SIDE_WIDTH_M = 0.85
CLOSE_TO_WALL = 3  # what a step beside a wall costs, against one in the open
SHORT_WALK = 14  # in steps; a side door further than this from a path has its own to the edge


def ways_out(building: Building) -> list[tuple[Cell, Side]]:
    """Where one stands on the ground outside each way in, and the way one faces. The front's comes first."""
    ways = []
    for storey in (storey for storey in building.storeys if storey.on_ground):
        served = storey.stepped_edges()
        for steps in storey.steps:
            if steps.flights[-1].foot < storey.elevation:  # a terrace leads on to other flights
                down = steps.flights[-1].heading.opposite
                ways.append((steps.flights[-1].rect.beyond(down).cells(), down))
        for way in storey.openings:
            if way.passable and served.isdisjoint(way.span.edges()):
                for side, cells in zip(way.span.sides, zip(*way.span.flanks(), strict=True), strict=True):
                    if storey.room_at.keys().isdisjoint(cells):
                        ways.append((list(cells), side))
    ways.sort(key=lambda way: (way[1] is not Side.SOUTH, -len(way[0])))
    return [(cells[len(cells) // 2], side) for cells, side in ways]


def tracks(rng: Generator, building: Building, frame: Rect, metre: float) -> BaseGeometry:
    built = {cell for s in building.storeys if s.on_ground for cell in cells_of(s.built_rects())}
    by_wall = {(x + dx, y + dy) for x, y in built for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
    tolls = {cell: CLOSE_TO_WALL if cell in by_wall else 1 for cell in frame.cells()}
    trodden: set[Cell] = set()
    strips = []
    for start, side in ways_out(building):
        if start in built:
            continue
        cells = _walk(start, side, tolls, built, trodden)
        line = np.array([complex(*cell) + 0.5 + 0.5j for cell in (side.opposite.of(start), *cells)])
        if cells[-1] not in tolls:
            line = np.append(line, 3 * line[-1] - 2 * line[-2])
        line[2:-1] += 0.35 * np.sin(0.7 * np.arange(len(line) - 3) + rng.uniform(0, 7)) * (1 + 1j)
        line = np.array(eased(line.tolist(), 3)) * building.cell
        half = metre * (SIDE_WIDTH_M if trodden else MAIN_WIDTH_M) / 2
        strips.append(shapely.LineString(np.column_stack([line.real, line.imag])).buffer(half))
        strips.append(shapely.Point(np.add(start, 0.5) * building.cell).buffer(half + 0.25 * metre))
        trodden.update(cells)
    return shapely.union_all(strips).buffer(0.5 * metre).buffer(-0.5 * metre)


def _walk(
    start: Cell, side: Side, tolls: Mapping[Cell, int], built: Set[Cell], trodden: Set[Cell]
) -> list[Cell]:
    """The easiest way to a path that is there, or else off the map. From a closed yard there is none."""
    before: dict[Cell, Cell] = {}
    queue = [(0.0, start, start)]
    while queue:
        cost, cell, last = heapq.heappop(queue)
        if cell in before:
            continue
        before[cell] = last
        if cell in trodden or cell not in tolls:
            cells = [cell]
            while cells[-1] != start:
                cells.append(before[cells[-1]])
            return cells[::-1]
        for step in neighbours(cell):
            if step not in built and step not in before:
                toll = tolls.get(step) or 1 + SHORT_WALK * (bool(trodden) or step != side.of(cell))
                heapq.heappush(queue, (cost + toll + math.dist(start, step) / 100, step, cell))
    return [start]
