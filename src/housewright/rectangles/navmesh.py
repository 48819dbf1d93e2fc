"""Shortest paths, at any angle, over the fewest rectangles that cover a map."""

import math
import reprlib
import threading
from itertools import pairwise
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from housewright.errors import HousewrightError
from housewright.rectangles.cover import cells_of
from housewright.rectangles.finder import NOWHERE, ON_LINE, Finder, Point
from housewright.rectangles.kernels.blocks import find_blocks
from housewright.rectangles.kernels.polyanya import Search
from housewright.rectangles.optimal import solve
from housewright.rectangles.portals import EAST, Sides
from housewright.rectangles.uneven import DECIMALS, Floats, UnevenGrid, placed, shrunk

SLACK = 1e-7  # by which the agent is taken to be slimmer, so that it passes where it just fits


class NavMesh:
    """The true cells of `grid[y, x]`, ready to be searched. Cell (x, y) reaches from (x, y) to (x + 1, y + 1).

    The agent is an upright square that reaches `agent_radius` to each side of its centre. It may touch walls,
    but never slips between two blocked cells that meet at a corner. For cells of other sizes, `xs` and `ys`
    give the grid's lines, and points and the radius are in their unit.
    """

    def __init__(
        self,
        grid: ArrayLike,
        agent_radius: float = 0,
        *,
        xs: ArrayLike | None = None,
        ys: ArrayLike | None = None,
    ) -> None:
        cells = cells_of(grid)
        free = UnevenGrid(cells, _lines(xs, cells.shape[1], "xs"), _lines(ys, cells.shape[0], "ys"))
        self.agent_radius = checked_radius(agent_radius)
        self.bounds: list[float] = np.array([free.xs[0], free.ys[0], free.xs[-1], free.ys[-1]]).tolist()
        """The map's x0, y0, x1, y1."""

        # The search runs on `free`, which has the slack. What is reported lies on the exact lines.
        exact_xs, exact_ys = free.xs, free.ys
        if self.agent_radius > 2 * SLACK and cells.size:
            free, exact_xs, exact_ys = shrunk(free, self.agent_radius, SLACK)
        rects = solve(free.cells).rects.astype(np.int64)
        sides = Sides(rects)
        portals = sides.portals()
        corners = sides.corners(portals, free.cells)
        once = portals.side >= EAST

        self.boxes = placed(rects, exact_xs, exact_ys)
        """(n, 4): x0, y0, x1, y1 of each rectangle in which the agent's centre can be."""
        self.neighbours = np.column_stack([portals.source[once], portals.target[once]])
        """(m, 2): each pair of rectangles that share an edge, the west or north one first."""
        self.edges = _located(portals.ends[once], exact_xs, exact_ys).reshape(-1, 4)
        """(m, 4): x0, y0, x1, y1 of those edges."""

        island, order, block, hinge = tree = np.zeros((4, len(rects)), np.intc)
        find_blocks(_table(portals.first[::4]), _table(portals.target), *(row.data for row in tree))
        further = np.where(order[portals.source] > order[portals.target], portals.source, portals.target)
        ends = _located(portals.ends, free.xs, free.ys)
        self._search = Search(
            placed(rects, free.xs, free.ys).data,
            _table(portals.first),
            np.where(portals.side[:, None] % 2, ends[..., 0], ends[..., 1]).data,
            _table(np.column_stack([corners.at_ends, portals.target, block[further]])),
            _located(corners.points, free.xs, free.ys).data,
            _table(np.hstack([corners.obstacle, corners.beside])),
            _table(np.column_stack([order, block, hinge])),
        )
        self._searching = threading.Lock()
        self._islands = island.data
        self._corners = _located(corners.points, exact_xs, exact_ys).data
        self._finder = Finder(rects, free.xs, free.ys)

    def path(self, start: ArrayLike, goal: ArrayLike) -> NDArray[np.float64] | None:
        """The shortest path as (n, 2) points: the start, each turn, and the goal.

        None if there is no way, or if the agent does not fit at either end. A point off the map is refused.
        """
        start, goal = self._point(start, "start"), self._point(goal, "goal")
        (origin, starts), (target, goals) = self._finder.around(start), self._finder.around(goal)
        first, last = max(starts), max(goals)
        if NOWHERE in (first, last) or self._islands[first] != self._islands[last]:
            return None
        with self._searching:
            turns = self._search.path(origin, starts, target, goals)
        corners = self._corners
        points = _taut([start, *((corners[turn, 0], corners[turn, 1]) for turn in turns), goal])
        return np.array(points, float)

    def holds(self, point: ArrayLike) -> bool:
        """Whether the agent fits at a point."""
        return self.rect_at(point) is not None

    def rect_at(self, point: ArrayLike) -> int | None:
        """The number of a rectangle that holds a point, or None if the agent does not fit there."""
        rect = max(self._finder.around(self._point(point, "point"))[1])
        return None if rect == NOWHERE else rect

    def nearest(self, point: ArrayLike) -> Point | None:
        """The nearest place to a point, on the map or off it, at which the agent fits. None if it fits nowhere."""
        point = coordinates(point, "point", "x, y")
        if not len(self.boxes):
            return None
        candidates = np.clip(point, self.boxes[:, :2], self.boxes[:, 2:])
        for index in np.argsort(np.square(candidates - point).sum(axis=1), kind="stable"):
            if self.holds(candidates[index]):
                return float(candidates[index, 0]), float(candidates[index, 1])
        return None

    def as_dict(self) -> dict[str, Any]:
        """The mesh as plain values, ready for `json.dump`."""
        sizes = (self.boxes[:, 2:] - self.boxes[:, :2]).round(DECIMALS)
        edges = zip(self.neighbours.tolist(), self.edges.tolist(), strict=True)
        return {
            "agent_radius": self.agent_radius,
            "rects": np.hstack([self.boxes[:, :2], sizes]).tolist(),
            "edges": [{"rects": pair, "span": span} for pair, span in edges],
        }

    def __repr__(self) -> str:
        return f"<NavMesh of {len(self.boxes):,} rectangles, agent radius {self.agent_radius:g}>"

    def _point(self, value: Any, name: str) -> Point:
        x, y = coordinates(value, name, "x, y")
        x0, y0, x1, y1 = self.bounds
        if not (x0 - ON_LINE <= x <= x1 + ON_LINE and y0 - ON_LINE <= y <= y1 + ON_LINE):
            raise HousewrightError(
                f"The {name} {x:.10g},{y:.10g} is off the map. "
                f"Give an x from {x0:.10g} to {x1:.10g} and a y from {y0:.10g} to {y1:.10g}."
            )
        return x, y


def coordinates(value: Any, name: str, form: str) -> list[float]:
    """A user's point as a list of floats. Refuses it unless it has as many finite numbers as `form`, say "x, y"."""
    try:
        numbers = [] if isinstance(value, str | bytes) else [float(number) for number in value]
    except (TypeError, ValueError, OverflowError):
        numbers = []
    if len(numbers) != form.count(",") + 1 or not all(map(math.isfinite, numbers)):
        raise HousewrightError(f"The {name} must be finite numbers, ({form}), not {reprlib.repr(value)}.")
    return numbers


def checked_radius(value: object) -> float:
    if not isinstance(value, Real) or isinstance(value, bool) or value < 0 or not value < 1e9:
        raise HousewrightError(
            f"The agent's radius must be a number from 0 to 1e9, not {reprlib.repr(value)}."
        )
    return float(value)


def _lines(given: ArrayLike | None, cells: int, name: str) -> Floats:
    if given is None:
        return np.arange(cells + 1.0)
    try:
        lines = np.array(given, float)
    except (TypeError, ValueError):
        lines = np.empty(0)
    if lines.shape != (cells + 1,) or not np.isfinite(lines).all() or (np.diff(lines) <= 0).any():
        raise HousewrightError(
            f"{name} must be {cells + 1} rising numbers, one for each of the grid's lines."
        )
    return lines


def _located(points: NDArray[np.int64], xs: Floats, ys: Floats) -> Floats:
    return np.stack([xs[points[..., 0]], ys[points[..., 1]]], axis=-1)


def _table(numbers: NDArray[np.int64]) -> memoryview:
    return np.ascontiguousarray(numbers, np.intc).data


def _taut(points: list[Point]) -> list[Point]:
    """The path without the points at which it only grazes a corner and runs straight on."""
    kept = points[:1]
    for (x, y), (next_x, next_y) in pairwise(points[1:]):
        last_x, last_y = kept[-1]
        dx, dy = next_x - last_x, next_y - last_y
        if abs((x - last_x) * dy - (y - last_y) * dx) > ON_LINE * (abs(dx) + abs(dy)):
            kept.append((x, y))
    return [*kept, points[-1]]
