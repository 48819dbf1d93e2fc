"""The masonry between a level floor and uneven ground. Where it stands tall, blind arches relieve it."""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise

import shapely
from manifold3d import Manifold
from shapely.geometry.base import BaseGeometry

from housewright.mesh.carving import Solid, cut, prism, swept
from housewright.model.geometry import Side
from housewright.model.ground import Ground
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
    ground: Ground, cell: float, outline: BaseGeometry, steps: BaseGeometry, bottom: float, top: float
) -> Solid:
    """Solid within an outline. There is no arch behind any steps."""
    bays = (bay for face in _faces(outline) for bay in _bays(*face))
    seen = [(box, along, top) for box, along in bays if not steps.dwithin(shapely.box(*box), PIER_M / 3)]
    return cut(prism(outline, bottom, top), list(_arches(ground, cell, seen, bottom)))


def under_parapets(ground: Ground, cell: float, parapets: Iterable[Ramp], bottom: float) -> list[Manifold]:
    """The arches that go through the walls of high steps, and show the side of the flight."""
    bays = []
    for wall, up, low, high in parapets:
        along = max((up, *Side), key=wall.length)
        across = min(Side, key=wall.length)
        for box, _ in _bays(wall.thickened(across, OVERCUT_M), along):
            down = math.dist(box.strip(up.opposite, 0, 0).middle, wall.strip(up, 0, 0).middle)
            bays.append((box, along, high - (high - low) * min(down / wall.length(up), 1) - PARAPET_M))
    return list(_arches(ground, cell, bays, bottom))


def _faces(outline: BaseGeometry) -> Iterator[tuple[Box, Side]]:
    """Each straight face, reaching as far out as a recess reaches in, and a way along it."""
    for ring in shapely.get_rings(shapely.get_parts(outline.simplify(1e-6))):
        for face in map(Box.around, pairwise(shapely.get_coordinates(ring).tolist())):
            along, across = sorted((Side.WEST, Side.NORTH), key=face.length, reverse=True)
            yield face.thickened(across, RECESS_M), along


def _bays(wall: Box, along: Side) -> Iterator[tuple[Box, Side]]:
    """What lies between its piers."""
    length = wall.length(along) - PIER_M
    count = int(length / BAY_M)
    for index in range(count):
        yield wall.strip(along, PIER_M + length * index / count, length * (index + 1) / count), along


def _arches(
    ground: Ground, cell: float, bays: Iterable[tuple[Box, Side, float]], bottom: float
) -> Iterator[Manifold]:
    """Yields an arch for each bay, given with the height of its top, that stands tall enough."""
    for box, along, top in bays:
        radius = box.length(along) / 2
        springing = top - CROWN_M - radius
        if springing - max(ground.within(*(edge / cell for edge in box))) >= LEAST_JAMB_M:
            angles = (math.pi * index / ARCH_SEGMENTS for index in range(ARCH_SEGMENTS + 1))
            curve = [(radius * (1 - math.cos(turn)), springing + radius * math.sin(turn)) for turn in angles]
            yield swept(box, along, [(0, bottom - 1), *curve, (2 * radius, bottom - 1)])
