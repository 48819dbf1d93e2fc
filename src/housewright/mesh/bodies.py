"""What a physics engine collides with: boxes, with ramps in place of steps, and the ground and roofs as drawn."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product

import numpy as np
from manifold3d import Manifold

from housewright.mesh import finishes
from housewright.mesh.carving import snapped, wedge
from housewright.mesh.scene import Mesh, Node, Shape, Surface, finished
from housewright.mesh.walls.doors import LEAF_M
from housewright.model.building import Building, Storey
from housewright.model.heights import SLAB_M
from housewright.model.openings import RAIL_M
from housewright.model.thickness import slimness
from housewright.solids.boxes import Box, Ramp
from housewright.solids.colliders import colliders
from housewright.solids.ground.doorsteps import lowest_ground
from housewright.solids.ground.ramps import approaches, stair_ramps
from housewright.solids.stairs.rails import flight_rails, hole_rails, is_stacked
from housewright.solids.stairs.treads import MAX_RISER_M

SLOPING = ("stair", "rail", "step", "parapet")  # the kinds of box that hulls replace
LEAST_M = 0.001
# A stair's ramp starts before its foot and levels out before its head, or a capsule catches on the floor's edge.
TOE_M, CREST_M = 0.15, 0.05
RAKE_M = 0.15  # of a rail's end. In Godot a capsule on a slope sticks to an upright edge
EARTH_M = 1.0  # the depth of level ground, which nothing falls through however fast


def with_bodies(building: Building, roots: Sequence[Node]) -> Iterator[Node]:
    """Each storey has one static body. The ground, each roof and each door leaf has its own."""
    boxes: dict[int, list[Node]] = {storey.level: [] for storey in building.storeys}
    for kind, level, box, bottom, top, turn in colliders(building):
        if kind not in SLOPING and top - bottom > LEAST_M:
            node = box_node(f"box-{level}-{len(boxes[level]) + 1}-{kind}", box, bottom, top)
            boxes[level].append(replace(node, turn=turn))
    for root in roots:
        added: list[Node] = []
        if root.name == "ground":
            added = [_ground(building, root)]
        elif root.name.startswith("storey"):
            storey = building.storey(root.extras["level"])
            added = [body(f"body-{storey.level}", [*boxes[storey.level], *_ramps(building, storey)])]
        bodies = (each for each in added if each.children)
        yield replace(root, children=(*map(_with_own_body, root.children), *bodies))


def box_node(name: str, box: Box, bottom: float, top: float) -> Node:
    x, y = box.middle
    shape = Shape("box", (round(box.x1 - box.x0, 6), round(top - bottom, 6), round(box.y1 - box.y0, 6)))
    return Node(name, origin=(x, (bottom + top) / 2, y), shape=shape)


def bounds_of(mesh: Mesh) -> tuple[Box, float, float]:
    """Its plan, its bottom and its top."""
    points = snapped(np.concatenate([lot.triangles for lot in mesh.all_surfaces]).reshape(-1, 3))
    (x0, bottom, y0), (x1, top, y1) = points.min(axis=0).tolist(), points.max(axis=0).tolist()
    return Box(x0, y0, x1, y1), bottom, top


def body(name: str, shapes: Iterable[Node]) -> Node:
    return Node(name, children=tuple(shapes), body="static")


def skin(name: str, mesh: Mesh) -> Node:
    """A body of a mesh's own triangles."""
    return body(f"body-{name}", [Node(f"skin-{name}", shape=Shape("trimesh", mesh=mesh))])


def obstacle(name: str, surfaces: Iterable[Surface]) -> Node:
    """A node that is drawn, and is collided with as it is drawn."""
    mesh = Mesh.of(name, surfaces)
    return Node(name, mesh, (skin(name, mesh),) if mesh.surfaces else ())


def _ground(building: Building, ground: Node) -> Node:
    assert ground.mesh
    if building.ground:
        return skin("ground", ground.mesh)
    return body("body-ground", [box_node("box-ground", bounds_of(ground.mesh)[0], -EARTH_M, 0)])


def _with_own_body(node: Node) -> Node:
    """A leaf's body is its child, and so turns with it. It is static, as Godot leaves a kinematic child behind."""
    part, _, place = node.name.partition("-")
    if part == "door":
        width, height, back = node.extras["width"], node.extras["height"], node.extras["open_degrees"] > 0
        shape = box_node(f"box-{place}-leaf", Box(0, -LEAF_M * (not back), width, LEAF_M * back), 0, height)
        return replace(node, children=(*node.children, body(f"body-{place}-leaf", [shape])))
    if part == "roof" and node.mesh:
        return replace(node, children=(*node.children, skin(f"{place}-roof", node.mesh)))
    return node


def _ramps(building: Building, storey: Storey) -> Iterator[Node]:
    for number, (kind, hull) in enumerate(_hulls(building, storey), 1):
        mesh = Mesh.of(f"hull-{storey.level}-{number}-{kind}", finished([hull], finishes.WALL_TOP))
        if mesh.surfaces:
            yield Node(mesh.name, shape=Shape("convex", mesh=mesh))


def _hulls(building: Building, storey: Storey) -> Iterator[tuple[str, Manifold]]:
    """A flight is solid down to the floor, unless another comes up under it."""
    for stair in building.stairs_up(storey.level):
        stacked = is_stacked(building, stair)
        for box, up, low, high in stair_ramps(building, stair):
            under = (low, high) if stacked else (storey.elevation, storey.elevation)
            hull = wedge(box, up, (under[0] - SLAB_M, under[1] - SLAB_M), (low, high))
            if high > low:
                toe, crest = (length * slimness(building) for length in (TOE_M, CREST_M))
                eased = box.grown(up.opposite, toe).grown(up, -crest)
                surface = wedge(eased, up, (low - LEAST_M, high - LEAST_M), (low, high))
                hull = Manifold.batch_hull([hull, surface])
            yield "stair", hull
        for rail in flight_rails(building, stair):
            yield "rail", _raked(rail, storey, MAX_RISER_M + RAIL_M)
    yield from (("rail", _raked(rail, storey, RAIL_M)) for rail in hole_rails(building, storey))
    if storey.on_ground:
        yield from outside_hulls(building, storey)


def outside_hulls(building: Building, storey: Storey) -> Iterator[tuple[str, Manifold]]:
    """The ramps that stand in for the steps to the ground storey, and their parapets, each with its kind."""
    ways = approaches(building, storey)
    for kind, ramps in (("step", ways.ramps), ("parapet", ways.walls)):
        for box, up, low, high in ramps:
            bottom = min(lowest_ground(building, box), low) - SLAB_M
            yield kind, wedge(box, up, (bottom, bottom), (low, high))
    for mound in ways.mounds:
        rims = (mound.top, mound.high), (mound.base, mound.low)
        corners = [(x, y, z) for box, z in rims for x, y in product(box[::2], box[1::2])]
        yield "step", Manifold.hull_points(snapped(corners))


def _raked(rail: Ramp, storey: Storey, height: float) -> Manifold:
    rake = min(RAKE_M, rail.length / 3)
    edges = []
    for (box, up, low, high), over in ((rail, 0), (rail.shortened(rake, rake), height)):
        ends = storey.elevation + over + low, storey.elevation + over + high
        edges.append(wedge(box, up, (ends[0] - LEAST_M, ends[1] - LEAST_M), ends))
    return Manifold.batch_hull(edges)
