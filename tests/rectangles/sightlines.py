"""A second opinion on shortest paths: a full visibility graph, in whole numbers, with no rectangles or cones."""

from itertools import product

import numpy as np
from scipy.sparse.csgraph import csgraph_from_dense, shortest_path


def _about(lines, place):
    return slice(lines.index(place) - 1, lines.index(place) + 1)


class Sightlines:
    """The lines and the radius are whole numbers, so every test of sight is exact."""

    def __init__(self, grid, xs, ys, radius):
        blocked = np.pad(~grid, 1, constant_values=True)
        xs, ys = ([lines[0] - 99, *lines, lines[-1] + 99] for lines in (xs, ys))
        rows, columns = blocked.shape
        # An obstacle is an open box. Those over two cells close the seam between them.
        self.obstacles = np.array(
            [
                [xs[x] - radius, ys[y] - radius, xs[x + w] + radius, ys[y + h] + radius]
                for y, x, (w, h) in product(range(rows), range(columns), [(1, 1), (2, 1), (1, 2), (2, 2)])
                if x + w <= columns and y + h <= rows and blocked[y : y + h, x : x + w].all()
                if not radius or w == h == 1
            ]
        )
        self.pinches = {}  # each point where two blocked cells meet, and whether its south-east cell is free
        for y, x in product(range(rows - 1), range(columns - 1)):
            (a, b), (c, d) = blocked[y : y + 2, x : x + 2]
            if not radius and a == d != b == c:
                self.pinches[xs[x + 1], ys[y + 1]] = not d
        self.extent = xs[1], ys[1], xs[-2], ys[-2]
        corners = {(x, y) for x0, y0, x1, y1 in self.obstacles.tolist() for x in (x0, x1) for y in (y0, y1)}
        if not radius:  # a point along a straight wall, or in a nook, is no corner
            corners = {(x, y) for x, y in corners if blocked[_about(ys, y), _about(xs, x)].sum() == 1}
        self.corners = sorted(point for point in corners if self.fits(point) and point not in self.pinches)

    def fits(self, point):
        (x, y), (x0, y0, x1, y1), (west, north, east, south) = point, self.obstacles.T, self.extent
        inside = (x0 < x) & (x < x1) & (y0 < y) & (y < y1)
        return (
            west <= x <= east and north <= y <= south and not inside.any() and self.pinches.get(point, True)
        )

    def sees(self, point, others):
        (x, y), (x0, y0, x1, y1) = point, self.obstacles.T
        to_x, to_y = np.transpose(others)[:, :, None]
        sides = np.array([(to_x - x) * (b - y) - (to_y - y) * (a - x) for a in (x0, x1) for b in (y0, y1)])
        cut = (sides.min(axis=0) < 0) & (sides.max(axis=0) > 0)
        cut &= (np.minimum(x, to_x) < x1) & (np.maximum(x, to_x) > x0)
        cut &= (np.minimum(y, to_y) < y1) & (np.maximum(y, to_y) > y0)
        for a, b in self.pinches:
            in_line = (to_x - x) * (b - y) == (to_y - y) * (a - x)
            cut |= in_line & ((x - a) * (to_x - a) + (y - b) * (to_y - b) < 0)
            cut |= ((x, y) == (a, b)) & ((to_x < a) | (to_y < b))
            cut |= (to_x == a) & (to_y == b) & (x < a or y < b)
        return ~cut.any(axis=1)

    def lengths(self, points):
        """Between each two of some points; infinite where there is no way."""
        nodes = np.array([*points, *self.corners])
        fit = np.array([self.fits(node) for node in map(tuple, nodes.tolist())])
        seen = np.array([self.sees(node, nodes) for node in nodes.tolist()]) & fit & fit[:, None]
        straight = np.where(seen, np.hypot(*(nodes - nodes[:, None]).T), np.inf)
        count = len(points)
        found = straight[:count, :count]
        if self.corners:  # a path turns at corners only, and never at another of the points
            between = shortest_path(csgraph_from_dense(straight[count:, count:], null_value=np.inf))
            to_corners = (straight[:count, count:, None] + between).min(axis=1)
            found = np.minimum(found, (to_corners[:, :, None] + straight[count:, :count]).min(axis=1))
        return found
