"""Trees. Each is an instance of one of a few meshes, turned and scaled."""

import math
from collections.abc import Iterator
from functools import lru_cache
from random import Random

import numpy as np
from manifold3d import Manifold

from housewright.mesh import finishes
from housewright.mesh.bodies import skin
from housewright.mesh.carving import Solid, united
from housewright.mesh.scene import Mesh, Node, Surface, finished, triangles_of
from housewright.mesh.town.covers import Scenery
from housewright.mesh.town.land_surface import LandSurface
from housewright.model.town import Town
from housewright.towns.yards import TreeKind, kind_of

CROWN_M = 2.5  # the radius at which the meshes are made
TRUNK_M = 0.24  # its radius
ROOT_M = 0.8  # under the ground, for a slope
BOLE_M = 2.6  # of a broadleaf, under its crown
CONIFER_M, PALM_M = 10.0, 7.5  # their heights
FORMS = 2  # of each kind in each colour
# A broadleaf's rings of clumps: how many, and how far out, how far up and how large, in radii of its crown.
CLUMPS = ((6, 0.58, 0.35, 0.42), (5, 0.5, 0.85, 0.45), (3, 0.24, 1.3, 0.42), (1, 0, 0.7, 0.6))


def trees(town: Town, surface: LandSurface, scenery: Scenery) -> Iterator[Node]:
    """Yields a node for each tree, and one body for all their trunks."""
    standing, rng = town.trees, Random(town.charter.seed)
    heights = surface.at(np.array([(tree.x, tree.y) for tree in standing]).reshape(-1, 2)).tolist()
    post, trunks = triangles_of([Manifold.cylinder(BOLE_M, TRUNK_M, TRUNK_M, 4)]), []
    post = post[np.ptp(post[:, :, 1], axis=1) > 0]
    for number, (tree, height) in enumerate(zip(standing, heights, strict=True), 1):
        mesh = _tree(kind_of(tree, town.charter.terrain), rng.choice(scenery.leaves), rng.randrange(FORMS))
        origin, scale = (tree.x, round(height, 3), tree.y), tree.radius / CROWN_M
        yield Node(f"tree-{number}", mesh, origin=origin, turn=rng.uniform(0, math.tau), scale=scale)
        trunks.append(Surface(finishes.TIMBER, (post * scale + origin).astype(np.float32)))
    if trunks:
        yield skin("trees", Mesh.of("trunks", trunks))


@lru_cache(maxsize=64)
def _tree(kind: TreeKind, colour: str, form: int) -> Mesh:
    wood, leaves = {"broadleaf": _broadleaf, "conifer": _conifer, "palm": _palm}[kind](Random(form))
    foliage = finishes.FOLIAGE._replace(colour=colour)
    return Mesh.of(kind, finished(wood, finishes.TIMBER) + finished(leaves, foliage))


def _trunk(height: float) -> Manifold:
    return Manifold.cylinder(height + ROOT_M, 1.2 * TRUNK_M, 0.6 * TRUNK_M, 7).translate((0, 0, -ROOT_M))


def _broadleaf(rng: Random) -> tuple[Solid, Solid]:
    """Rings of clumps round a heart, on boughs."""
    wood, clumps = [_trunk(BOLE_M + CROWN_M)], []
    for count, out, up, size in CLUMPS:
        for index in range(count):
            turn = 360 * (index + rng.uniform(0, 0.6)) / count
            radius = CROWN_M * size * rng.uniform(0.85, 1.1)
            tilt = [rng.uniform(0, 90) for _ in range(3)]
            ball = Manifold.sphere(radius, 8).rotate(tilt).scale((1, 1, 0.85))
            place = CROWN_M * out, 0, BOLE_M + CROWN_M * (up + rng.uniform(-0.12, 0.12))
            clumps.append(ball.translate(place).rotate((0, 0, turn)))
    bough = Manifold.cylinder(0.8 * CROWN_M, TRUNK_M / 2, TRUNK_M / 4, 5).rotate((0, 42, 0))
    wood += (bough.translate((0, 0, 0.72 * BOLE_M)).rotate((0, 0, turn)) for turn in (20, 150, 260))
    return united(wood), united(clumps)


def _conifer(rng: Random) -> tuple[Solid, Solid]:
    """Tiers of cones."""
    tiers = []
    for share in np.linspace(0, 0.8, 6).tolist():
        cone = Manifold.cylinder(CONIFER_M * (0.32 - 0.15 * share), CROWN_M * (1 - share), 0, 9)
        tilted = cone.rotate((rng.uniform(-5, 5), rng.uniform(-5, 5), rng.uniform(0, 360)))
        tiers.append(tilted.translate((0, 0, CONIFER_M * (0.2 + 0.75 * share))))
    return [_trunk(CONIFER_M / 2)], united(tiers)


def _palm(rng: Random) -> tuple[Solid, Solid]:
    """Each frond rises from the head, and then droops."""
    rib = [(0.5, 0.13, 0.14), (0.5, -0.13, 0.14), (0.5, 0, 0.2), (0.5, 0, 0.15)]
    halves = [Manifold.hull_points(CROWN_M * np.array([*rib, end])) for end in ((0, 0, 0), (1.05, 0, -0.12))]
    fronds = [
        half.rotate((0, lift, turn)).translate((0, 0, PALM_M))
        for index in range(15)
        for lift, turn in [((28, -4, -38)[index % 3] + rng.uniform(-8, 8), 24 * index + rng.uniform(-6, 6))]
        for half in halves
    ]
    return [_trunk(PALM_M)], fronds
