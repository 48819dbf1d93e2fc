"""Lays the grid over a shape, and finds how much of each cell the shape covers."""

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

Mask = NDArray[np.bool_]
Floats = NDArray[np.float64]

SCANS = 16  # lines across each row of cells
SHIFTS = 40  # tried along each axis, beside those that put a long wall on a grid line
STRAIGHT_SLOPE = 0.15  # a wall that leans less than this ought to come out with no step
SYMMETRY_CELLS = 0.1  # a shape is symmetric if the image of each corner is so near a wall

# The cost of a shift, for each unit of wall. A wall's distance from a grid line, in cells, has the weight 1.
STEP_COST = 0.25  # of a step in a wall that ought to be straight
SQUARED_MISS_COST = 0.1  # shares an unavoidable distance evenly between opposite walls


def walls_of(shape: BaseGeometry) -> tuple[Floats, Floats]:
    """The first and the last point of each straight piece of the boundary."""
    points, ring = shapely.get_coordinates(shapely.get_rings(shapely.get_parts(shape)), return_index=True)
    joined = ring[1:] == ring[:-1]
    return points[:-1][joined], points[1:][joined]


def runs(mask: Mask) -> NDArray[np.intp]:
    """The row, the start and the stop of each run of true cells. The first and last columns are false."""
    rows, columns = np.nonzero(mask[:, 1:] != mask[:, :-1])
    return np.array((rows[::2], columns[::2] + 1, columns[1::2] + 1))


def best_shift(shape: BaseGeometry, slack: float | None = None) -> Floats:
    """The move, of less than a cell each way, that brings the walls nearest to grid lines.

    With some `slack`, a wall that is more than that inside a grid line is judged by the next line in.
    An axis of symmetry is put on a grid line or midway between two, so that the cells are symmetric too.
    """
    starts, ends = walls_of(shapely.orient_polygons(shape))
    # Each wall's length across each axis, signed by the way that it faces.
    across = (ends - starts)[:, ::-1] * (1, -1)
    return np.array(
        [_shift(starts[:, n], ends[:, n], across[:, n], _middle(shape, n), slack) for n in (0, 1)]
    )


def _middle(shape: BaseGeometry, axis: int) -> float | None:
    """The x or the y of the line that a shape is symmetric about, or None if there is none."""
    middle = (shape.bounds[axis] + shape.bounds[axis + 2]) / 2
    corners = shapely.get_coordinates(shape)
    corners[:, axis] = 2 * middle - corners[:, axis]
    walls = shapely.boundary(shape)
    shapely.prepare(walls)
    return middle if shapely.dwithin(walls, shapely.points(corners), SYMMETRY_CELLS).all() else None


def _shift(starts: Floats, ends: Floats, across: Floats, middle: float | None, slack: float | None) -> float:
    """The cheapest shift along one axis, given where each wall starts and ends on it, and its length across it."""
    lengths = np.abs(across)
    longest = np.argsort(-lengths, kind="stable")[:4]
    shifts = np.concatenate((-(starts + ends)[longest] / 2 % 1, np.arange(SHIFTS) / SHIFTS))
    if middle is not None:
        shifts = (np.array((0, 0.5)) - middle) % 1
    first, last = starts + shifts[:, None], ends + shifts[:, None]
    # Each wall is judged by its distance from the nearest grid line, at four points along it.
    places = (first + (last - first) * share for share in (0.125, 0.375, 0.625, 0.875))
    inside = 0.5 if slack is None else slack
    misses = sum(np.abs((place * np.sign(across) + inside) % 1 - inside) for place in places) / 4
    stepped = (first.round() != last.round()) & (np.abs(ends - starts) < STRAIGHT_SLOPE * lengths)
    stepped &= slack is None
    costs = ((misses + SQUARED_MISS_COST * misses**2 + STEP_COST * stepped) * lengths).sum(axis=1)
    return float(shifts[np.argmin(costs.round(6))])


def coverage(shape: BaseGeometry, size: tuple[int, int]) -> Floats:
    """The share of each cell, as [y, x], that lies in a shape which is wholly on the grid.

    Each wall adds or takes away cover from where it crosses a scan line to the end of the row.
    """
    width, depth = size
    starts, ends = walls_of(shapely.orient_polygons(shape))
    first, last = (np.ceil(points[:, 1] * SCANS - 0.5).astype(int) for points in (starts, ends))
    counts = np.abs(last - first)
    wall = np.repeat(np.arange(len(counts)), counts)
    scan = np.arange(len(wall)) + (np.minimum(first, last) - counts.cumsum() + counts)[wall]
    (x0, y0), (x1, y1) = starts[wall].T, ends[wall].T
    column, part = np.divmod(x0 + (x1 - x0) * ((scan + 0.5) / SCANS - y0) / (y1 - y0), 1)
    place = scan // SCANS * width + column.astype(int)
    sign = np.sign(y0 - y1) / SCANS
    changes = np.bincount(np.r_[place, place + 1], np.r_[sign * (1 - part), sign * part], width * depth)
    return changes.reshape(depth, width).cumsum(axis=1, dtype=np.float64).round(4)
