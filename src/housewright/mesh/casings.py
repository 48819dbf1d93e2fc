"""The joinery on the inner faces of walls: the frames of doors and arches, and skirting boards."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from housewright.mesh import dressings, finishes
from housewright.mesh.carving import DECIMALS
from housewright.mesh.relief import EDGES, Relief
from housewright.mesh.scene import Mesh, Node, Surface, Triangles, normals_of, sizeable
from housewright.model.building import Building, Storey
from housewright.model.heights import ceiling_of
from housewright.solids.walls import INNER_WALL_M, Aperture

ARCHITRAVE_M = 0.064  # under half an inner wall, so that the frames of doors side by side never meet
LINING_M = 0.002  # within the gap round a leaf
CROSSWISE_M = 0.0015  # by which heads in north-south walls differ, for where two meet in a corner
SKIRTING_M = 0.127


class Frame(NamedTuple):
    width: float
    height: float
    depth: tuple[float, float]  # from its back to its front
    crosswise: bool


def frames(building: Building, storey: Storey, holes: list[Aperture]) -> Iterator[Node]:
    """Each lines its opening, and stands proud of the wall where that is indoors."""
    out, number = dressings.moulding_m(building), 0
    for opening, box, sill, head in holes if dressings.has_ornament(building) else ():
        span = opening.span
        width = box.length(span.ends[0])
        jambed = width < span.length * building.cell - INNER_WALL_M + 0.001
        if opening.kind not in ("door", "arch") or not jambed or storey.is_colonnade(opening):
            continue
        if head + 2 * ARCHITRAVE_M > ceiling_of(storey) or head - sill < ARCHITRAVE_M:
            continue
        half = box.length(span.sides[0]) / 2
        rooms = map(storey.room_at.get, span.flanks()[0])
        back, front = (
            round(half + (out if room and room.roofed else -2 * LINING_M), DECIMALS) for room in rooms
        )
        frame = Frame(
            round(width, DECIMALS), round(head - sill, DECIMALS), (-back, front), not span.horizontal
        )
        (x, y), number = box.middle, number + 1
        origin, turn = (x, storey.elevation + sill, y), math.atan2(*span.sides[1].step)
        yield Node(
            f"frame-{storey.level}-{number}",
            _frame(frame),
            origin=origin,
            turn=turn,
        )


@lru_cache(maxsize=256)
def _frame(frame: Frame) -> Mesh:
    relief, offset = Relief(), CROSSWISE_M * frame.crosswise
    inner, outer, head = (
        frame.width / 2 - LINING_M,
        frame.width / 2 + ARCHITRAVE_M,
        frame.height - LINING_M - offset,
    )
    for across in ((-outer, -inner), (inner, outer)):
        relief.bar(finishes.JOINERY, across, (0, head), frame.depth, EDGES)
    relief.bar(finishes.JOINERY, (-outer, outer), (head, head + 1.5 * ARCHITRAVE_M), frame.depth, 0)
    return Mesh.of("frame", relief.surfaces())


def skirting(building: Building, storey: Storey, plaster: Triangles, unpierced: BaseGeometry) -> Surface:
    """A bevelled board along each edge that a plastered face has on the floor, other than in a doorway."""
    floor, out = storey.elevation, max(dressings.moulding_m(building) / 2, LINING_M + CROSSWISE_M)
    normals, following = normals_of(plaster), np.roll(plaster, -1, axis=1)
    low = np.abs(plaster[..., 1] - floor) < 0.001
    faces, corners = np.nonzero(low & np.roll(low, -1, axis=1) & (np.abs(normals[:, 1:2]) < 0.5))
    left, right, normals = plaster[faces, corners], following[faces, corners], normals[faces]
    shapely.prepare(unpierced)
    kept = ~shapely.contains_xy(unpierced, ((left + right) / 2 + 0.002 * normals)[:, ::2])
    profile = ((out, 0.0), (out, SKIRTING_M), (0.0, SKIRTING_M + out))
    (a, b), (c, d), (e, f) = (
        [end[kept] + normals[kept] * away + (0, up, 0) for end in (left, right)] for away, up in profile
    )
    triangles = np.stack([a, b, d, a, d, c, c, d, f, c, f, e], axis=1).reshape(-1, 3, 3)
    return Surface(finishes.JOINERY, sizeable(triangles.astype(np.float32)))
