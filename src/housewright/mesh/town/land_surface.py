"""The lie of the land, as the triangles that the model has, and walls and hedges that follow it."""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from housewright.mesh.ground.terrain import hung, upward
from housewright.mesh.scene import Triangles, in_space, sizeable
from housewright.model.town import Town
from housewright.rectangles.uneven import Floats
from housewright.solids.boxes import Box

TILE_M = 96.0  # about. An engine draws only the tiles in view
MAX_TILES_A_SIDE = 32


class LandSurface:
    """Each square between the land's samples is two triangles, which meet from north-west to south-east."""

    def __init__(self, town: Town) -> None:
        self.bounds, land = Box(*town.bounds), town.land
        self._heights = np.array(land.heights if land else [[0.0, 0.0]] * 2, np.float64)
        self._origin = np.array(land.origin if land else town.bounds[:2])
        self._pixel = land.pixel if land else 1
        self._hilly, self.lowest = land is not None, float(self._heights.min())
        self._slopes = np.array(np.gradient(self._heights, self._pixel))

    def at(self, plan: Floats) -> Floats:
        """The height at each of some points, whose last axis is x and y."""
        (nw, ne, sw, se), east, south = self._samples_round(self._heights, plan)
        upper = nw + (ne - nw) * east + (se - ne) * south
        return np.where(east >= south, upper, nw + (sw - nw) * south + (se - sw) * east)

    def raised(self, plan: Floats, by: float = 0) -> Floats:
        return np.concatenate([plan, self.at(plan)[..., None] + by], axis=-1)

    def normals(self, plan: Floats) -> Floats:
        """As X, Y and Z. They turn smoothly from sample to sample."""
        rises = []
        for slopes in self._slopes:
            (nw, ne, sw, se), east, south = self._samples_round(slopes, plan)
            rises.append((nw + (ne - nw) * east) * (1 - south) + (sw + (se - sw) * east) * south)
        vectors = np.stack([-rises[1], np.ones_like(rises[0]), -rises[0]], axis=-1)
        normals: Floats = (vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)).round(4)
        return normals

    def tiles(self) -> Iterator[tuple[Box, Floats]]:
        """Each with its triangles, as (n, 3, 3) in x, y and height."""
        for ys in self._lines(1):
            for xs in self._lines(0):
                points = self.raised(np.stack(np.meshgrid(xs, ys), axis=-1))
                nw, ne, sw, se = points[:-1, :-1], points[:-1, 1:], points[1:, :-1], points[1:, 1:]
                facets = np.stack([nw, ne, se, nw, se, sw], axis=2).reshape(-1, 3, 3)
                yield Box(xs[0], ys[0], xs[-1], ys[-1]), facets

    def upstanding(
        self, shape: BaseGeometry, bottom: float, top: float, stride: float, bed: float = math.inf
    ) -> Triangles:
        """The top and the sides of a shape that keeps to two heights over the land, with a corner at each stride.

        Its sides go down at least as far as the height `bed`.
        """
        parts = shapely.get_parts(shape)
        parts = shapely.orient_polygons(shapely.segmentize(parts[shapely.area(parts) > 0], stride))
        plan = shapely.get_coordinates(shapely.constrained_delaunay_triangles(parts)).reshape(-1, 4, 2)[:, :3]
        points, rings = shapely.get_coordinates(shapely.get_rings(parts), return_index=True)
        edges = np.stack([points[:-1], points[1:]], axis=1)[rings[:-1] == rings[1:]]
        sides = hung(self.raised(edges, top), np.minimum(self.at(edges) + bottom, bed))
        return sizeable(in_space(np.concatenate([upward(self.raised(plan, top)), sides])))

    def _lines(self, axis: int) -> list[Floats]:
        """For each tile along an axis, where its edges and the samples between them lie."""
        start, end = self.bounds[axis], self.bounds[axis + 2]
        count = min(math.ceil((end - start) / TILE_M), MAX_TILES_A_SIDE)
        if not self._hilly:
            return [np.array(edges) for edges in pairwise(np.linspace(start, end, count + 1).round(3))]
        samples = self._origin[axis] + self._pixel * np.arange(self._heights.shape[1 - axis])
        lines = np.r_[start, samples[(start < samples) & (samples < end)], end]
        cuts = np.unique(np.linspace(0, len(lines) - 1, count + 1).round().astype(int))
        return [lines[first : last + 1] for first, last in pairwise(cuts)]

    def _samples_round(self, samples: Floats, plan: Floats) -> tuple[list[Floats], Floats, Floats]:
        """The four samples round each point, and how far east and south between them it is."""
        last = np.array(samples.shape[::-1]) - 1
        places = ((plan - self._origin) / self._pixel).clip(0, last)
        corners = np.minimum(places.astype(np.intp), last - 1)
        column, row, shares = corners[..., 0], corners[..., 1], places - corners
        four = [samples[row + down, column + across] for down in (0, 1) for across in (0, 1)]
        return four, shares[..., 0], shares[..., 1]
