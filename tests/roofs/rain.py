"""Rays from the sky, on a GLB as a program that opens it would see it."""

import numpy as np
import shapely
from engines.judges import placed_triangles

ROOFING = ("roof", "chimneys", "pediments")
# Within each cell: its middle, and near each corner.
DROPS = np.array([(0.5, 0.5), (0.03, 0.04), (0.97, 0.03), (0.96, 0.97), (0.04, 0.96)])


def first_hits(model, points):
    """For each x and z, the height of the highest face that looks up, and the name of its node."""
    return highest(placed_triangles(model), points)


def highest(named_lots, points):
    """The same, among some lots of triangles that each have a name."""
    names, lots = zip(*named_lots, strict=True)
    faces, owners = np.concatenate(lots), np.repeat(names, [len(lot) for lot in lots])
    normals = np.cross(faces[:, 1] - faces[:, 0], faces[:, 2] - faces[:, 0])
    up = normals[:, 1] > 1e-9
    faces, normals, owners = faces[up], normals[up], owners[up]
    points = np.asarray(points, dtype=float)
    tree = shapely.STRtree(shapely.polygons(faces[:, :, ::2]))
    ray, face = tree.query(shapely.points(points), predicate="intersects")
    offsets = points[ray] - faces[face, 0, ::2]
    heights = faces[face, 0, 1] - (offsets * normals[face, ::2]).sum(axis=1) / normals[face, 1]
    hits = [(-np.inf, "")] * len(points)
    for index in np.argsort(heights):
        hits[ray[index]] = (float(heights[index]), str(owners[face[index]]))
    return hits


def leaks(building, model):
    """The cells, roofed at the top, in which a ray hits anything before a roof that is over the ceiling."""
    tops = {
        cell: (room.roofed, storey.elevation + storey.height)
        for storey in sorted(building.storeys, key=lambda storey: storey.level)
        if not storey.attic and not storey.below_ground
        for cell, room in storey.room_at.items()
    }
    cells = [cell for cell, (roofed, _) in tops.items() if roofed]
    points = (np.array(cells)[:, None] + DROPS).reshape(-1, 2) * building.cell
    hits = zip(np.repeat(cells, len(DROPS), axis=0).tolist(), first_hits(model, points), strict=True)
    wet = {
        (x, y, name)
        for (x, y), (height, name) in hits
        if not (name.startswith(ROOFING) and height > tops[x, y][1] - 0.001)
    }
    return sorted(wet)
