"""Finds the paths on a battle map that feet have worn between the outside doors and the map's edge."""

import heapq
import math
from collections.abc import Mapping, Set

import numpy as np
import shapely
from numpy.random import Generator
from shapely.geometry.base import BaseGeometry

from housewright.draw.canvas import eased
from housewright.model.building import Building
from housewright.model.cellars import cellar_doors, outside_hatches
from housewright.model.geometry import Cell, Rect, Side, cells_of, neighbours

MAIN_WIDTH_M = 1.5
SIDE_WIDTH_M = 0.85

# The costs of a walk, against 1 for a step in the open.
BY_WALL_COST = 3  # of a step beside a wall
OWN_EXIT_COST = 14  # more, to leave the map if there is a path to join, or by any side but the one ahead
STRAYING_COST = 0.01  # of a step, for each cell that it lies from the start


def ways_out(building: Building) -> list[tuple[Cell, Side]]:
    """The cell on the ground outside each entrance, with the side that faces away from it. The front's is first."""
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
    ways.sort(key=lambda way: (way[1] is not building.facing, -len(way[0])))
    ways += [(outlet.rect.cells(), outlet.facing) for outlet in cellar_doors(building)]
    ways += [([stair.head], Side.between(*stair.path[-2:])) for stair in outside_hatches(building)]
    return [(cells[len(cells) // 2], side) for cells, side in ways]


def tracks(rng: Generator, building: Building, frame: Rect, metre: float) -> BaseGeometry:
    """The ground that the worn paths cover, as one shape in metres."""
    built = {cell for s in building.storeys if s.on_ground for cell in cells_of(s.built_rects())}
    built.update(cell for stair in outside_hatches(building) for cell in stair.cells())
    by_wall = {(x + dx, y + dy) for x, y in built for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
    costs = {cell: BY_WALL_COST if cell in by_wall else 1 for cell in frame.cells()}
    trodden: set[Cell] = set()
    strips = []
    for start, side in ways_out(building):
        if start in built:
            continue
        cells = _walk(start, side, costs, built, trodden)
        line = np.array([complex(*cell) + 0.5 + 0.5j for cell in (side.opposite.of(start), *cells)])
        if cells[-1] not in costs:
            line = np.append(line, 3 * line[-1] - 2 * line[-2])
        line[2:-1] += 0.35 * np.sin(0.7 * np.arange(len(line) - 3) + rng.uniform(0, 7)) * (1 + 1j)
        line = np.array(eased(line.tolist(), 3)) * building.cell
        half = metre * (SIDE_WIDTH_M if trodden else MAIN_WIDTH_M) / 2
        strips.append(shapely.LineString(np.column_stack([line.real, line.imag])).buffer(half))
        strips.append(shapely.Point(np.add(start, 0.5) * building.cell).buffer(half + 0.25 * metre))
        trodden.update(cells)
    return shapely.union_all(strips).buffer(0.5 * metre).buffer(-0.5 * metre)


def _walk(
    start: Cell, side: Side, costs: Mapping[Cell, int], built: Set[Cell], trodden: Set[Cell]
) -> list[Cell]:
    """The cells of the cheapest way to a path that is there, or else off the map.

    A closed yard gives only the start.
    """
    before: dict[Cell, Cell] = {}
    queue = [(0.0, start, start)]
    while queue:
        cost, cell, last = heapq.heappop(queue)
        if cell in before:
            continue
        before[cell] = last
        if cell in trodden or cell not in costs:
            cells = [cell]
            while cells[-1] != start:
                cells.append(before[cells[-1]])
            return cells[::-1]
        for step in neighbours(cell):
            if step not in built and step not in before:
                step_cost = costs.get(step) or 1 + OWN_EXIT_COST * (bool(trodden) or step != side.of(cell))
                heapq.heappush(queue, (cost + step_cost + STRAYING_COST * math.dist(start, step), step, cell))
    return [start]
