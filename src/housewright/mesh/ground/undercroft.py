"""The masonry between a level floor and uneven ground. Where it stands tall, blind arches relieve it."""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise

import shapely
from manifold3d import Manifold
from shapely.geometry.base import BaseGeometry

from housewright.mesh.carving import Solid, cut, prism, profiled
from housewright.model.geometry import Side
from housewright.model.ground import Ground
from housewright.shell.strips import Strip
from housewright.solids.boxes import Box, Ramp
from housewright.solids.ground.outside_steps import PARAPET_M

BAY_M = 3.0  # at least
PIER_M = 0.9
RECESS_M = 0.22
CROWN_M = 0.45  # of masonry over an arch
LEAST_JAMB_M = 0.6  # of an arch, between the ground and its springing
ARCH_SEGMENTS = 8
OVERCUT_M = 0.01  # so that a cut leaves no skin


def undercroft(
    ground: Ground, cell: float, outline: BaseGeometry, plain: BaseGeometry, bottom: float, top: float
) -> Solid:
    """Solid within an outline. There is no arch near what is to be `plain`, such as steps and cellars."""
    bays = (bay for face in _faces(outline) for bay in _bays(face))
    seen = [(bay, top) for bay in bays if not plain.dwithin(shapely.Polygon(bay.corners()), PIER_M / 3)]
    return cut(prism(outline, bottom, top), list(_arches(ground, cell, seen, bottom)))


def under_parapets(ground: Ground, cell: float, parapets: Iterable[Ramp], bottom: float) -> list[Manifold]:
    """The arches that go through the walls of high steps, and show the side of the flight."""
    bays = []
    for wall, up, low, high in parapets:
        across = min(Side, key=wall.length)
        for bay in _bays(wall.thickened(across, OVERCUT_M).seen_from(across)):
            foot = Box.around(bay.corners()).strip(up.opposite, 0, 0).middle
            down = math.dist(foot, wall.strip(up, 0, 0).middle)
            bays.append((bay, high - (high - low) * min(down / wall.length(up), 1) - PARAPET_M))
    return list(_arches(ground, cell, bays, bottom))


def _faces(outline: BaseGeometry) -> Iterator[Strip]:
    """Each straight face, reaching as far out as a recess reaches in."""
    for ring in shapely.get_rings(shapely.get_parts(outline.simplify(1e-6))):
        for start, end in pairwise(shapely.get_coordinates(ring).tolist()):
            yield Strip.between(start, end).grown(0, RECESS_M)


def _bays(wall: Strip) -> Iterator[Strip]:
    """What lies between its piers."""
    length = wall.width - PIER_M
    count = int(length / BAY_M)
    for index in range(count):
        yield wall.part((PIER_M + length * index / count, length * (index + 1) / count), (-wall.depth, 0))


def _arches(
    ground: Ground, cell: float, bays: Iterable[tuple[Strip, float]], bottom: float
) -> Iterator[Manifold]:
    """Yields an arch for each bay, given with the height of its top, that stands tall enough."""
    for bay, top in bays:
        box, radius = Box.around(bay.corners()), bay.width / 2
        springing = top - CROWN_M - radius
        if springing - max(ground.within(*(edge / cell for edge in box))) >= LEAST_JAMB_M:
            angles = (math.pi * index / ARCH_SEGMENTS for index in range(ARCH_SEGMENTS + 1))
            curve = [(radius * (1 - math.cos(turn)), springing + radius * math.sin(turn)) for turn in angles]
            yield profiled(bay, [(0, bottom - 1), *curve, (2 * radius, bottom - 1)])
