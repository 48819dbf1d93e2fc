"""The outer faces of a storey's walls, as straight stretches of one cladding with the gaps in them."""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely

from housewright.mesh.bars import LEAST_M, Interval, Plane
from housewright.mesh.scene import Chord
from housewright.model.geometry import Span
from housewright.model.heights import ceiling_of
from housewright.model.polylines import Point, dot
from housewright.model.storey import Opening, Room
from housewright.rectangles.uneven import Floats
from housewright.shell import REMEMBERED, Shell, rounded
from housewright.shell.runs import Run
from housewright.shell.strips import Strip
from housewright.solids.boxes import Box, outset

NOOK_PIER_M = 0.135  # an opening nearer than this to a nook has no surround, which would meet the next face's
# A wall that turns by twice this angle has a corner, and is not round.
SHARP_MITRE = math.tan(math.radians(16))
LONGEST_CHORD_M = 2.6  # of a round wall
NARROWEST_SLOT_M = 0.3  # faces closer than this to one another are left plain
PARALLEL = 0.999  # the least cosine between a face and an opening that is its own


class Gap(NamedTuple):
    left: float
    right: float
    sill: float
    head: float
    opening: Opening | None  # None where the wall is only missing, with no opening of its own to frame


class OuterFace(NamedTuple):
    """Its plane starts at its left end, at floor level."""

    plane: Plane
    strip: Strip  # the wall's plan, outside its line
    height: float
    room: Room
    # How far it runs on past each end of its line, for each metre of thickness: 1 at a square corner, -1 in a nook.
    mitres: tuple[float, float]
    gaps: list[Gap]  # from the left
    cramped: bool

    @property
    def length(self) -> float:
        return self.strip.width

    @property
    def is_chord(self) -> bool:
        """Whether it is one of the short faces that make up a round wall."""
        return self.length < LONGEST_CHORD_M and any(0 < abs(mitre) < SHARP_MITRE for mitre in self.mitres)

    def clear(self, across: Interval, up: Interval, margin: float = 0) -> Iterator[Interval]:
        """The parts of a level band that no gap breaks."""
        start, end = across
        for gap in self.gaps:
            if gap.sill - margin < up[1] and gap.head + margin > up[0] and gap.left - margin < end:
                if gap.left - margin > start:
                    yield start, gap.left - margin
                start = max(start, gap.right + margin)
        if start < end:
            yield start, end

    def elbow_room(self, index: int) -> Interval:
        """The wall to the left and the right of a gap: half the pier to the next, or all of it to the face's end."""
        gaps, gap = self.gaps, self.gaps[index]
        left = (gap.left - gaps[index - 1].right) / 2 if index else gap.left
        right = (gaps[index + 1].left - gap.right) / 2 if index + 1 < len(gaps) else self.length - gap.right
        return max(left, 0), max(right, 0)


@lru_cache(maxsize=REMEMBERED)
def facades(shell: Shell, hollows: tuple[Box, ...] = ()) -> list[OuterFace]:
    """A storey's outer faces. The hollows are where no wall was raised."""
    storey, holes, height = shell.storey, shell.apertures, ceiling_of(shell.storey)
    outer = [run if run.left.exposure == "room" else run.reversed() for run in shell.runs if run.is_outer]
    bare = {edge for hole in holes if hole.wall_less for edge in hole.opening.span.edges()}

    def look(run: Run, edge: Span) -> tuple[str | None, bool] | None:
        """Its cladding, and whether it faces into a slot."""
        out = storey.is_indoors(edge.flanks()[0][0])
        faced = storey.is_indoors(edge.sides[out].of(edge.flanks()[0][out]))
        slot = shell.building.cell - 2 * run.right.thickness
        cramped = faced and not run.on_line and slot < NARROWEST_SLOT_M
        return None if edge in bare else (run.left.room.cladding if run.left.room else None, cramped)

    # The directions in which the outer runs come to each point, and leave it. Each has indoors on its left.
    arriving, leaving, found = defaultdict(list), defaultdict(list), []
    for run in outer:
        arriving[rounded(run.end)].append(run.direction)
        leaving[rounded(run.start)].append(run.direction)
    gaps: list[Strip | Box] = [*(hole.cut for hole in holes), *hollows]
    plans = np.reshape([gap.corners() for gap in gaps], (-1, 4, 2))
    outline = _outline(shell) if storey.lines else np.empty((0, 3, 2))
    for start, end, (_, cramped), run in shell.stretches(look, outer):
        along, outward, depth = run.direction, run.reversed().leftward, run.right.thickness
        mitres = (  # where two corners touch, it ends in a nook
            min((_mitre(before, along) for before in arriving[rounded(start)]), default=0.0),
            min((_mitre(along, after) for after in leaving[rounded(end)]), default=0.0),
        )
        line, length = Strip.between(start, end).facing(outward), math.dist(start, end)
        if length + depth * sum(mitres) <= LEAST_M or not run.left.room:
            continue
        whole = line.part((-depth * mitres[0], length + depth * mitres[1]), (0, depth))
        for strip, ends in _shown(whole, mitres, outline) if storey.lines else [(whole, mitres)]:
            x, y = strip.at(0, 0)
            face = OuterFace(
                Plane(x, storey.elevation, y, *along), strip, height, run.left.room, ends, [], cramped
            )
            found.append(face._replace(gaps=sorted(_gaps(face, shell, plans), key=lambda gap: gap[:4])))
    return found


def _outline(shell: Shell) -> Floats:
    """Each side of the outside of a storey's walls: its left end, its right end, and the mitres at the two."""
    walled = outset(shell.shapes.indoors, shell.walling.thickness.outward).simplify(LEAST_M / 100)
    sides = []
    for ring in shapely.get_rings(shapely.orient_polygons(shapely.get_parts(walled), exterior_cw=True)):
        points = shapely.get_coordinates(ring).tolist()
        ways = [Strip.between(*ends).along for ends in pairwise(points)]
        mitres = [_mitre(*pair) for pair in pairwise([ways[-1], *ways, ways[0]])]
        sides += [(*ends, pair) for ends, pair in zip(pairwise(points), pairwise(mitres), strict=True)]
    return np.reshape(sides, (-1, 3, 2))


def _shown(face: Strip, mitres: Interval, outline: Floats) -> Iterator[tuple[Strip, Interval]]:
    """The parts of a face that lie on an outline, with their mitres. A thick wall may swallow a short one beside it."""
    along, out = ((outline[:, :2] - face.at(0, 0)) @ way for way in (face.along, face.outward))
    # At a corner it may also have to run on, to where the swallowed wall would have been.
    first, last = -face.depth * bool(mitres[0]), face.width + face.depth * bool(mitres[1])
    on = (np.abs(out) < LEAST_M).all(axis=1) & (along[:, 0] < face.width) & (along[:, 1] > 0)
    for (left, right), (before, after) in zip(along[on].tolist(), outline[on, 2].tolist(), strict=True):
        left, before = (left, before) if left > first - LEAST_M else (0.0, 0.0)
        right, after = (right, after) if right < last + LEAST_M else (face.width, 0.0)
        if right - left > LEAST_M:
            yield face.part((left, right), (-face.depth, 0)), (before, after)


def chords_of(shell: Shell) -> list[Chord]:
    """The faces of a storey's round walls, each curve from its left end."""
    faces = [face for face in facades(shell) if face.is_chord] if shell.storey.lines else []
    if not faces:
        return []
    starts = shapely.STRtree(shapely.points([face.strip.at(0, 0) for face in faces]))
    ends = shapely.points([face.strip.at(face.length, 0) for face in faces])
    joints = sorted(starts.query(ends, "dwithin", LEAST_M).T.tolist())
    following = {index: onward for index, onward in joints if abs(faces[index].mitres[1]) < SHARP_MITRE}
    followers = set(following.values())
    found: dict[int, Chord] = {}
    for first in sorted(range(len(faces)), key=followers.__contains__):  # a whole ring comes last
        index, before, spread = first, 0.0, 0.0
        while index not in found:
            face, (x, _, z, dx, dz) = faces[index], faces[index].plane
            left = face.mitres[0] * (index in followers)
            right = face.mitres[1] * (index in following)
            found[index] = Chord(x, z, dx, dz, face.length, left, right, before, spread)
            index, before, spread = following.get(index, index), before + face.length, spread + 2 * right
    return list(found.values())


def _gaps(face: OuterFace, shell: Shell, plans: np.ndarray) -> Iterator[Gap]:
    """Where a face is broken by some plans, of which the first are those of the shell's apertures."""
    strip, holes = face.strip, shell.apertures
    along, before = ((plans - strip.at(0, 0)) @ way for way in (strip.along, strip.outward))
    lefts, rights = along.min(axis=1), along.max(axis=1)
    met = (before.min(axis=1) < -LEAST_M) & (before.max(axis=1) > -LEAST_M)
    for index in np.flatnonzero(met & (lefts < strip.width - LEAST_M) & (rights > LEAST_M)).tolist():
        left, right = round(float(lefts[index]), 4), round(float(rights[index]), 4)
        if index >= len(holes):
            yield Gap(left, right, -face.height, face.height, None)
            continue
        if (hole := holes[index]).opening.secret:
            continue
        own = hole.opening.has_lintel and abs(dot(hole.strip.outward, strip.outward)) > PARALLEL
        for mitre, pier in zip(face.mitres, (left, strip.width - right), strict=True):
            own &= pier > (NOOK_PIER_M if mitre < 0 else 0)
        yield Gap(left, right, hole.sill, hole.head, hole.opening if own else None)


def _mitre(before: Point, after: Point) -> float:
    """The tangent of half the turn from one direction to another, which is positive round an outer corner."""
    return round((before[1] * after[0] - before[0] * after[1]) / max(1 + dot(before, after), 1e-6), 9)
