"""Watertight solids, and cutting one with another. In metres: x east, y south and z up.

Nothing in the model flickers because no two solids share any volume: the later is cut by the earlier.
"""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import shapely
from manifold3d import CrossSection, Manifold, OpType
from numpy.typing import ArrayLike, NDArray
from shapely.geometry.base import BaseGeometry

from housewright.model.geometry import Side
from housewright.shell.strips import Strip
from housewright.solids.boxes import Box

DECIMALS = 4  # of a metre. Faces that are meant to meet then meet exactly, and a cut leaves no skin
MAX_PIECE_CORNERS = 1000  # triangulating a face takes time quadratic in its holes

Solid = list[Manifold]  # pieces that may touch but never overlap


def prism(shape: BaseGeometry, bottom: float, top: float) -> Solid:
    """A shape on the plan, raised between two heights."""
    if top <= bottom:
        return []
    pieces = []
    for polygons in _pieces(shape):
        rings = shapely.get_rings(shapely.orient_polygons(polygons))
        section = CrossSection([snapped(shapely.get_coordinates(ring)[:-1]) for ring in rings])
        raised = Manifold.extrude(section, top - bottom).translate((0, 0, bottom))
        pieces.append(raised.warp_batch(snapped))
    return [piece for piece in pieces if not piece.is_empty()]


def block(plan: Box | Strip, bottom: float, top: float) -> Manifold:
    corners = [(x, y, z) for x, y in sorted(plan.corners()) for z in (bottom, top)]
    return Manifold.hull_points(snapped(corners))


def wedge(box: Box, heading: Side, bottom: tuple[float, float], top: tuple[float, float]) -> Manifold:
    """A block whose bottom and top each slope, from the first height to the second along a heading."""
    ends = box.strip(heading.opposite, 0, 0), box.strip(heading, 0, 0)
    corners = [
        (x, y, z)
        for end, *heights in zip(ends, bottom, top, strict=True)
        for x, y in ((end.x0, end.y0), (end.x1, end.y1))
        for z in heights
    ]
    return Manifold.hull_points(snapped(corners))


def swept(box: Box, heading: Side, profile: Sequence[tuple[float, float]]) -> Manifold:
    """A side view, swept across a box. Its points run clockwise, as distances along a heading and heights."""
    dx, dy = heading.step
    plan = Strip(box.middle, (dx, dy), (dy, -dx), box.length(heading), box.length(heading.across[0]))
    return profiled(plan, profile)


def profiled(plan: Strip, profile: Sequence[tuple[float, float]]) -> Manifold:
    """A strip's face, swept through its depth. Its points run clockwise, as distances along it and heights."""
    (dx, dy), (x, y), depth = plan.along, plan.at(0, -plan.depth / 2), plan.depth
    # The extrusion runs across the face, the way that turns the solid without mirroring it.
    placing = [[dx, 0, dy, x - dy * depth / 2], [dy, 0, -dx, y + dx * depth / 2], [0, 1, 0, 0]]
    raised = Manifold.extrude(CrossSection([np.array(profile[::-1])]), depth)
    return raised.transform(np.array(placing, dtype=np.float64)).warp_batch(snapped)


def united(blocks: Iterable[Manifold]) -> Solid:
    """One solid, of blocks that may overlap."""
    whole = Manifold.batch_boolean(list(blocks), OpType.Add)
    return [] if whole.is_empty() else [whole]


def cut(solid: Solid, cutters: Sequence[Manifold]) -> Solid:
    """What is left of a solid. Each piece meets only the cutters near it, which keeps the work linear."""
    cutters = [cutter for cutter in cutters if not cutter.is_empty()]
    if not solid or not cutters:
        return solid
    bounds = np.array([cutter.bounding_box() for cutter in cutters])
    left = []
    for piece in solid:
        own = np.array(piece.bounding_box())
        near = np.flatnonzero(((bounds[:, :3] < own[3:]) & (bounds[:, 3:] > own[:3])).all(axis=1))
        left.append(Manifold.batch_boolean([piece, *(cutters[index] for index in near)], OpType.Subtract))
    return [piece for piece in left if not piece.is_empty()]


def intersected(solid: Solid, space: Solid) -> Solid:
    """The part of a solid that lies within another."""
    return [piece ^ within for piece in solid for within in space]


def areas_in(shape: BaseGeometry) -> BaseGeometry:
    """A shape's polygons, without the lines and points that are left where two shapes only touch."""
    return shapely.MultiPolygon([part for part in shapely.get_parts(shape) if part.area > 0])


def _pieces(shape: BaseGeometry) -> Iterator[list[BaseGeometry]]:
    """The shape's polygons, halved again and again until each lot has few corners."""
    if shapely.get_num_coordinates(shape) <= MAX_PIECE_CORNERS:
        if polygons := [part for part in shapely.get_parts(shape) if part.area > 0]:
            yield polygons
        return
    bounds = Box(*shape.bounds)
    side = max(Side.WEST, Side.NORTH, key=bounds.length)
    for half in (side, side.opposite):
        yield from _pieces(shape.intersection(shapely.box(*bounds.strip(half, -1, bounds.length(side) / 2))))


def snapped(points: ArrayLike) -> NDArray[np.float64]:
    # Rounding twice settles a tie the same way, whichever sum led to it.
    return np.asarray(points, dtype=np.float64).round(2 * DECIMALS).round(DECIMALS)
