"""Furniture in 3D: a node for each piece, and one mesh for all the pieces of a design and a size."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from housewright.mesh import finishes
from housewright.mesh.scene import Mesh, Node, Surface, Triangles, normals_of, sizeable
from housewright.model.building import Building
from housewright.model.furniture import Design, parts_of
from housewright.model.parts import Part
from housewright.model.storey import Storey
from housewright.solids.columns.sizes import headroom_over
from housewright.solids.furniture.part_shapes import mouth, outline, profile
from housewright.solids.furniture.placement import Stance

SIDES = ((0.125, 4), (0.305, 6), (0.505, 8), (1.005, 10), (math.inf, 16))  # of a round part, up to each width
HAIR_M = 0.0001
UNDER_CEILING_M = 0.004  # so that no top is in one plane with that of a cornice
BEVEL_M = 0.05  # round the top of a cushion, at most
UNSEEN_M = 0.7  # nobody looks up at what is lower
LEAST_SCALE = 0.2  # a piece that is shrunk further is a plain box, as its parts would run together
BUSH_DENT = 0.16  # of its radius, at every other corner

Corner = tuple[float, float, float]


def furniture(building: Building, storey: Storey) -> Iterator[Node]:
    """Each node is at the middle of its piece's footing, and its +Z is the way that the piece faces."""
    for number, piece in enumerate((piece for piece in storey.furniture if not piece.is_pool), 1):
        ceiling = max(headroom_over(building, storey, piece.rect.cells()) - UNDER_CEILING_M, UNDER_CEILING_M)
        stance = Stance.of(building, piece)
        design, (width, depth) = stance.design, (round(length, 6) for length in stance.size)
        if min(width / design.size[0], depth / design.size[1]) < LEAST_SCALE:
            design = replace(design, parts=())
        headroom = min(ceiling, max(design.height, *(part.z[1] for part in parts_of(design))))
        x, y = stance.box.middle
        yield Node(
            f"furniture-{storey.level}-{number}",
            model_of(design, width, depth, headroom),
            origin=(x, storey.elevation, y),
            turn=math.atan2(*piece.facing.step),
            extras={"id": piece.id, "kind": piece.kind, "hides": piece.hides},
        )


@lru_cache(maxsize=1024)
def model_of(design: Design, width: float, depth: float, headroom: float) -> Mesh:
    """A design stretched to a size, about the middle of its foot."""
    squat = headroom / max(design.height, headroom)
    scale = np.array((width / design.size[0], squat, depth / design.size[1]), np.float32)
    surfaces = _surfaces(design, headroom / squat)
    return Mesh.of("furniture", (Surface(finish, sizeable(lot * scale)) for finish, lot in surfaces))


@lru_cache(maxsize=256)
def _surfaces(design: Design, ceiling: float) -> tuple[Surface, ...]:
    """About the middle of its foot, with any part that would pass the ceiling stopped at it."""
    parts = [
        part._replace(z=(part.z[0], min(part.z[1], ceiling)))
        for part in parts_of(design)
        if part.only != "plan" and part.z[0] < ceiling
    ]
    if not parts:
        return ()
    lots = [sizeable(_triangles(part)) for part in parts]
    triangles = np.concatenate(lots)
    materials = np.repeat([part.material for part in parts], [len(lot) for lot in lots])
    seen = ~_buried(triangles, parts)
    triangles -= np.array((design.size[0] / 2, 0, design.size[1] / 2), np.float32)
    return tuple(
        Surface(finishes.of_furniture(name), triangles[seen & (materials == name)])
        for name in dict.fromkeys(part.material for part in parts)
    )


def _triangles(part: Part) -> Triangles:
    """Bands of triangles between its rings, and a fan over each end."""
    rings = _rings(part)
    corners = np.array(rings, np.float32)
    if part.lying:  # it was made upright, with its axes in this turn
        corners = corners[..., (2, 0, 1) if part.lying == "x" else (1, 2, 0)]
    return corners.reshape(-1, 3)[:, (0, 2, 1)][_faces(len(rings), len(rings[0]))]


def _rings(part: Part) -> list[list[Corner]]:
    """From its foot to its top, and then down into any hollow."""
    x, y, z = part[:3]
    (x0, x1), (y0, y1), (z0, z1) = {"x": (y, z, x), "y": (z, x, y)}.get(part.lying, (x, y, z))
    a, b = (x1 - x0) / 2, (y1 - y0) / 2
    sides = next(count for width, count in SIDES if 2 * max(a, b) <= width)
    levels = [((a * width, b * width), z0 + (z1 - z0) * share) for share, width in profile(part)]
    if part.shape == "cushion":
        edge = min(BEVEL_M, min(a, b, z1 - z0) / 2)
        levels = [((a, b), z0), ((a, b), z1 - edge), ((a - edge, b - edge), z1)]
    if part.hollow:
        (inner_a, inner_b), narrowing = mouth(part), min(1, profile(part)[0][1] / profile(part)[-1][1])
        levels += [((inner_a, inner_b), z1), ((inner_a * narrowing, inner_b * narrowing), z0 + part.hollow)]
    rings = []
    for level, (half, height) in enumerate(levels):
        ring = outline("box" if part.shape == "cushion" else part.shape, half, sides)
        dents = [1 - BUSH_DENT * (part.shape == "bush") * ((level + n) % 2) for n in range(len(ring))]
        dented = ((u * dent, v * dent) for (u, v), dent in zip(ring, dents, strict=True))
        rings.append([(x0 + a + u, y0 + b + v, height) for u, v in dented])
    return rings


@lru_cache(maxsize=64)
def _faces(rings: int, sides: int) -> NDArray[np.intp]:
    """The corners of each triangle, anticlockwise from outside once y and z have been swapped."""
    last = (rings - 1) * sides
    faces = [(0, one, two) for one, two in pairwise(range(1, sides))]
    faces += [(last, last + two, last + one) for one, two in pairwise(range(1, sides))]
    for low in range(0, last, sides):
        for one, two in pairwise([*range(low, low + sides), low]):
            faces += [(one, two + sides, two), (one, one + sides, two + sides)]
    return np.array(faces)


def _buried(triangles: Triangles, parts: list[Part]) -> NDArray[np.bool_]:
    """Which of them face down near the floor, or lie wholly in or against one of the solid boxes."""
    normals = normals_of(triangles)
    lifted = triangles + HAIR_M * normals[:, None]
    lows, highs = lifted.min(axis=1), lifted.max(axis=1)
    solid = [(part.x, part.z, part.y) for part in parts if part.is_block]
    boxes = np.array(solid).reshape(-1, 1, 3, 2)
    within = (boxes[..., 0] - HAIR_M / 2 < lows) & (highs < boxes[..., 1] + HAIR_M / 2)
    unseen = (normals[:, 1] == -1) & (highs[:, 1] < UNSEEN_M)
    return np.asarray(within.all(axis=2).any(axis=0) | unseen)
