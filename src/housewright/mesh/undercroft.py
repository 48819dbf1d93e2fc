"""The masonry between a level floor and uneven ground. Where it stands tall, blind arches relieve it."""

import math
from collections.abc import Iterator
from itertools import pairwise

import shapely
from manifold3d import Manifold
from shapely.geometry.base import BaseGeometry

from housewright.mesh.carving import Solid, cut, prism, swept
from housewright.model.geometry import Side
from housewright.model.ground import Ground
from housewright.solids.walls import Box

BAY_M = 3.0  # at least
PIER_M = 0.9
RECESS_M = 0.22
CROWN_M = 0.45  # of masonry over an arch
LEAST_JAMB_M = 0.6  # of an arch, between the ground and its springing
ARCH_SEGMENTS = 8


def undercroft(
    ground: Ground, cell: float, outline: BaseGeometry, steps: BaseGeometry, bottom: float, top: float
) -> Solid:
    """Solid within an outline. There is no arch behind any steps."""
    recesses = []
    for box, along in _bays(outline):
        radius = box.length(along) / 2
        springing = top - CROWN_M - radius
        jamb = springing - max(ground.within(*(edge / cell for edge in box)))
        if jamb >= LEAST_JAMB_M and not steps.dwithin(shapely.box(*box), PIER_M / 3):
            recesses.append(_arch(box, along, bottom + 0.1, springing))
    return cut(prism(outline, bottom, top), recesses)


def _bays(outline: BaseGeometry) -> Iterator[tuple[Box, Side]]:
    """Between the piers of each straight face, and reaching as far out of it as in."""
    for ring in shapely.get_rings(shapely.get_parts(outline.simplify(1e-6))):
        for (x0, y0), (x1, y1) in pairwise(shapely.get_coordinates(ring).tolist()):
            face = Box(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))
            along, across = sorted((Side.WEST, Side.NORTH), key=face.length, reverse=True)
            face = face.grown(across, RECESS_M).grown(across.opposite, RECESS_M)
            length = face.length(along) - PIER_M
            count = int(length / BAY_M)
            for index in range(count):
                yield face.strip(along, PIER_M + length * index / count, length * (index + 1) / count), along


def _arch(box: Box, along: Side, bottom: float, springing: float) -> Manifold:
    radius = box.length(along) / 2
    angles = (math.pi * index / ARCH_SEGMENTS for index in range(ARCH_SEGMENTS + 1))
    curve = [(radius * (1 - math.cos(angle)), springing + radius * math.sin(angle)) for angle in angles]
    return swept(box, along, [(0, bottom), *curve, (2 * radius, bottom)])
