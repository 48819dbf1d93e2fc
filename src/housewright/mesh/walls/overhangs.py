"""What carries a jetty, an oriel or a balcony: joists and braced brackets of timber, or corbels of stone."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely
from manifold3d import Manifold
from shapely.geometry.base import BaseGeometry

from housewright.mesh import finishes
from housewright.mesh.bars import Interval
from housewright.mesh.carving import areas_in, block, cut, prism, profiled, united
from housewright.mesh.scene import Node, finished, part
from housewright.mesh.walls import dressings, framing
from housewright.mesh.walls.facades import SHARP_MITRE, OuterFace, facades
from housewright.mesh.walls.trim import HOOD_M, JAMB_M, LINTEL_M, WIDEST_SHUTTER_M
from housewright.model.building import Building
from housewright.model.flooring import is_timbered
from housewright.model.heights import SLAB_M
from housewright.model.kit import MAX_PROJECTION_M
from housewright.model.polylines import Point
from housewright.model.storey import Room
from housewright.shell.strips import Strip
from housewright.solids.boxes import outset
from housewright.solids.outlines import Outlines

LEAST_M = 0.2  # of an overhang, out and along
FARTHEST_M = 1.5 * MAX_PROJECTION_M  # as at the corner of one
HAIR_M = 0.003  # into the wall below, so that no crack is left against it
JOIST_M = (0.128, 0.149)  # its width and its depth
JOISTS_APART_M = 0.5
JOIST_END_M = 0.045  # past the face of the wall that it carries
BRACKET_M = 0.116  # the side of its timbers
BRACKETS_APART_M = 1.8
BRACKET_DROP_M = 0.95  # at most, down the wall
CORBEL_M = (0.226, 0.8)  # its width, and its greatest depth
CORBEL_STEPS = 3
COURSE_M = (0.113, 0.107)  # of the stone under an oriel: its height, and how far it steps out
MOST_SHIFT_M = 0.8  # of a bracket, to find wall between the openings


class Bearing(NamedTuple):
    """A stretch of a wall's face, and what hangs out from the top of it."""

    face: OuterFace
    along: Interval
    overhang: BaseGeometry

    def arm(self, at: float, width: float, way: Point | None = None) -> Strip | None:
        """The plan of a beam, whose face runs from the wall to the overhang's edge: straight out, or some way."""
        (x, y), (dx, dy) = self.face.strip.at(at, -HAIR_M), way or self.face.strip.outward
        ray = shapely.LineString([(x, y), (x + dx * FARTHEST_M, y + dy * FARTHEST_M)])
        pieces = (piece for piece in shapely.get_parts(ray & self.overhang) if piece.length)
        first = min(pieces, key=shapely.Point(x, y).distance, default=None)
        if first is None or not LEAST_M < (reach := first.length + HAIR_M) < FARTHEST_M - LEAST_M:
            return None
        return Strip.between((x, y), (x + dx * reach, y + dy * reach)).grown(0, width / 2)

    def stations(self, apart: float, inset: float) -> list[float]:
        """Evenly spaced, from so far within one end to as far within the other."""
        start, end = self.along[0] + inset, self.along[1] - inset
        count = max(round((end - start) / apart), 1)
        return [start + (end - start) * index / count for index in range(count + 1)]


def overhangs(upper: Outlines, lower: Outlines | None) -> Iterator[Node]:
    """Yields what carries the parts of a storey that project."""
    building, storey = upper.building, upper.storey
    if lower is None or not storey.above_ground:
        return
    below = lower.storey.room_at
    rooms = [
        room
        for room in upper.floored
        if room.projects or (building.modules and any(place not in below for place in room.cells()))
    ]
    if not rooms:
        return
    faces, top = facades(lower.shell), storey.elevation - SLAB_M
    near = outset(upper.floor(rooms), upper.shell.walling.thickness.outward + HAIR_M)
    timber, stone = list[Manifold](), list[Manifold]()
    for plan in shapely.get_parts(areas_in((near & upper.footprint) - lower.mass)):
        carried = [room for room in rooms if upper.floor([room]).intersection(plan).area > LEAST_M**2]
        bearings = [bearing for face in faces for bearing in _bearings(face, plan)] if carried else []
        if building.modules or any(is_timbered(building, storey, room) for room in carried):
            timber += (piece for bearing in bearings for piece in _timbers(upper, bearing, top))
        elif bearings:
            stone += _stonework(lower, bearings, carried, top)
    # A wall below may run where a bracket would.
    under = prism(lower.mass, lower.storey.elevation, storey.elevation)
    surfaces = finished(cut(united(timber), under), finishes.TIMBER)
    surfaces += finished(cut(united(stone), under), dressings.stone(building))
    yield from part(f"brackets-{storey.level}", surfaces)


def _bearings(face: OuterFace, overhang: BaseGeometry) -> Iterator[Bearing]:
    """Yields the stretches of a face that an overhang is built out from, and not those that it merely ends at."""
    line = shapely.LineString(face.strip.line(LEAST_M / 10))
    for piece in shapely.get_parts(line & overhang):
        if piece.length > LEAST_M:
            start, end = sorted(line.project(shapely.Point(piece.coords[index])) for index in (0, -1))
            bearing = Bearing(face, (start, end), overhang)
            arm = bearing.arm((start + end) / 2, LEAST_M)
            if arm and arm.width < piece.length + MAX_PROJECTION_M / 2:
                yield bearing


def _piers(building: Building, bearing: Bearing, width: float) -> list[float]:
    """Where brackets of some width stand: on the wall's posts, or else clear of its shutters, or else of its jambs."""
    face, (start, end) = bearing.face, bearing.along
    stretch, height = (start + width, end - width), (face.height - BRACKET_DROP_M, face.height)
    dressing, found = dressings.dressing(building, face.room), list[float]()
    middles = (sum(post) / 2 for post in framing.posts(face)) if dressing.framed else ()
    choices = [[(at, at) for at in middles if start + width / 2 < at < end - width / 2]]
    for margin in (WIDEST_SHUTTER_M, JAMB_M) if dressing.shutters else (JAMB_M,):
        choices.append(list(face.clear(stretch, height, margin + width / 2)))
    wanted = bearing.stations(BRACKETS_APART_M, width)
    for spots in filter(None, choices):
        found = []
        for ideal in wanted:
            at = min((min(max(ideal, low), high) for low, high in spots), key=lambda at: abs(at - ideal))
            if abs(at - ideal) < MOST_SHIFT_M and all(abs(at - other) > 2 * width for other in found):
                found.append(at)
        if len(found) >= max(len(wanted) / 2, 2):
            break
    return found


def _timbers(upper: Outlines, bearing: Bearing, top: float) -> Iterator[Manifold]:
    """Joists, whose ends show under the bressumer, and a brace under some. A dragon beam runs out at a corner."""
    face, (width, depth) = bearing.face, JOIST_M
    piers = _piers(upper.building, bearing, BRACKET_M)
    plain = [
        at for at in bearing.stations(JOISTS_APART_M, width) if all(abs(at - p) > 1.5 * width for p in piers)
    ]
    arms = [(bearing.arm(at, width), at in piers) for at in (*plain, *piers)]
    if face.mitres[1] > SHARP_MITRE and bearing.along[1] > face.length - LEAST_M:
        dx, dy = np.add(face.strip.outward, np.multiply(face.strip.along, face.mitres[1])).tolist()
        diagonal = dx / math.hypot(dx, dy), dy / math.hypot(dx, dy)
        arms.append((bearing.arm(face.length, width, diagonal), True))
    for arm, braced in arms:
        if arm:
            yield block(arm.part((0, arm.width + JOIST_END_M), (-width, 0)), top - depth, top)
        if arm and braced:
            reach, under = arm.width - BRACKET_M, top - depth / 2
            drop, thick = min(BRACKET_DROP_M, 0.8 * reach) + depth / 2, 1.3 * BRACKET_M
            tip = min(reach, 1.6 * drop)
            brace = [
                (0, under - drop),
                (0, under - drop + thick),
                (tip * (1 - thick / drop), under),
                (tip, under),
            ]
            if drop > thick:
                yield profiled(arm.grown(0, (BRACKET_M - width) / 2), brace)


def _stonework(
    lower: Outlines, bearings: list[Bearing], carried: list[Room], top: float
) -> Iterator[Manifold]:
    """Courses that step out from the wall as far down as its openings allow, and corbels if that is not far enough."""
    overhang, (rise, step) = bearings[0].overhang, COURSE_M
    heads = [
        gap.head + LINTEL_M + HOOD_M - face.height
        for face, (start, end), _ in bearings
        for gap in face.gaps
        if gap.left < end and gap.right > start
    ]
    depth = -max(heads, default=-BRACKET_DROP_M - rise) if any(room.indoors for room in carried) else rise
    whole = overhang | lower.mass
    for course in range(max(int(depth / rise), 1)):
        plan = outset(whole, -step * (course + 0.4)) - outset(lower.mass, -step * (course + 0.4))
        plan &= outset(overhang, HAIR_M)
        yield from prism(plan, top - rise * (course + 1), top - rise * course)
    for bearing in bearings if depth < BRACKET_DROP_M else ():
        piers = _piers(lower.building, bearing, CORBEL_M[0])
        for arm in filter(None, (bearing.arm(at, CORBEL_M[0]) for at in piers)):
            yield profiled(arm, _corbel(arm.width - step, top - rise / 2))


def _corbel(reach: float, top: float) -> list[Point]:
    """Its side view: stones that each stand out over the one below, and are chamfered underneath."""
    rise, profile = min(CORBEL_M[1], reach + COURSE_M[0]) / CORBEL_STEPS, [(0.0, top)]
    for stone in range(CORBEL_STEPS):
        out, high = reach * (1 - stone / CORBEL_STEPS), top - stone * rise
        chamfer = min(rise, reach / CORBEL_STEPS) / 2
        profile += [(out, high), (out, high - rise + chamfer), (out - chamfer, high - rise)]
    return [*profile, (0.0, top - CORBEL_STEPS * rise)]
