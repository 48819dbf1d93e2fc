"""What a physics engine collides with: boxes, with ramps in place of steps, and the ground and roofs as drawn."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product

import numpy as np
import shapely
from manifold3d import Manifold

from housewright.mesh import finishes
from housewright.mesh.carving import snapped, wedge
from housewright.mesh.scene import Mesh, Node, Shape, Surface, finished
from housewright.mesh.stairs.hulls import LEAST_M, stair_hulls
from housewright.mesh.stairs.spiral_hulls import spiral_skin
from housewright.mesh.walls.doors import LEAF_M
from housewright.model.building import Building
from housewright.model.heights import SLAB_M
from housewright.model.storey import Storey
from housewright.model.thickness import Thickness
from housewright.solids.boxes import Box, outset
from housewright.solids.boxing import Axes
from housewright.solids.colliders import FLOOR_PITCH_M, storey_colliders
from housewright.solids.digs import dug_out, over_cellars
from housewright.solids.ground.outside_steps import lowest_ground
from housewright.solids.ground.ramps import approaches

SLOPING = ("stair", "rail", "step", "parapet")  # the kinds of box that hulls replace
EARTH_M = 1.0  # the depth of level ground, which nothing falls through however fast
TURF_M = 0.05  # and its depth over a cellar that reaches past the house


def storey_body(building: Building, storey: Storey) -> Iterator[Node]:
    """Yields a storey's one static body, if it has anything to collide with."""
    level, shapes = storey.level, list[Node]()
    for kind, _, box, bottom, top, turn in storey_colliders(building, storey):
        if kind not in SLOPING and top - bottom > LEAST_M:
            node = box_node(f"box-{level}-{len(shapes) + 1}-{kind}", box, bottom, top)
            shapes.append(replace(node, turn=turn))
    for number, (kind, hull) in enumerate(_hulls(building, storey), 1):
        mesh = Mesh.of(f"hull-{level}-{number}-{kind}", finished([hull], finishes.WALL_TOP))
        if mesh.surfaces:
            shapes.append(Node(mesh.name, shape=Shape("convex", mesh=mesh)))
    for number, stair in enumerate((s for s in building.stairs_up(level) if s.form == "spiral"), 1):
        mesh = Mesh.of(
            f"skin-{level}-{number}-stair", [Surface(finishes.WALL_TOP, spiral_skin(building, stair))]
        )
        shapes.append(Node(mesh.name, shape=Shape("trimesh", mesh=mesh)))
    if shapes:
        yield body(f"body-{level}", shapes)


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


def with_own_body(building: Building, node: Node) -> Node:
    """The ground, its light wells, a roof or a door leaf with a body as its child. Any other node is returned as it is.

    So a leaf's body turns with it. It is static, as Godot leaves a kinematic child behind.
    """
    part, _, place = node.name.partition("-")
    if part == "door":
        width, height, back = node.extras["width"], node.extras["height"], node.extras["open_degrees"] > 0
        shape = box_node(f"box-{place}-leaf", Box(0, -LEAF_M * (not back), width, LEAF_M * back), 0, height)
        own = body(f"body-{place}-leaf", [shape])
    elif part == "roof" and node.mesh:
        own = skin(f"{place}-roof", node.mesh)
    elif part == "wells" and node.mesh:
        own = skin(f"{place}-wells", node.mesh)
    elif part == "ground" and node.mesh:
        own = (
            skin("ground", node.mesh) if building.ground else _level_ground(building, bounds_of(node.mesh)[0])
        )
    else:
        return node
    return replace(node, children=(*node.children, own))


def _level_ground(building: Building, plot: Box) -> Node:
    """One box, or several round the cellars. They pass over light wells and tunnels, as gratings and turf do."""
    dug, axes = dug_out(building), Axes(0.0)
    if dug.is_empty:
        return body("body-ground", [box_node("box-ground", plot, -EARTH_M, 0)])
    # Where a wall slants, the boxes step within its thickness.
    wall = Thickness.of(building).outward
    hollow = outset(dug, -wall)
    layers = (shapely.box(*plot) - hollow, EARTH_M), (hollow - outset(over_cellars(building), -wall), TURF_M)
    boxes = (
        (box, depth) for plan, depth in layers for box in axes.boxes(axes.grid(plan, pitch=FLOOR_PITCH_M))
    )
    return body(
        "body-ground",
        [box_node(f"box-ground-{n}", box, -depth, 0) for n, (box, depth) in enumerate(boxes, 1)],
    )


def _hulls(building: Building, storey: Storey) -> Iterator[tuple[str, Manifold]]:
    yield from stair_hulls(building, storey)
    if not storey.above_ground:
        yield from outside_hulls(building, storey)


def outside_hulls(building: Building, storey: Storey) -> Iterator[tuple[str, Manifold]]:
    """The ramps that stand in for the steps up to a storey, and their parapets, each with its kind."""
    ways = approaches(building, storey)
    for kind, ramps in (("step", ways.ramps), ("parapet", ways.walls)):
        for box, up, low, high in ramps:
            bottom = min(lowest_ground(building, box), low) - SLAB_M
            yield kind, wedge(box, up, (bottom, bottom), (low, high))
    for mound in ways.mounds:
        rims = (mound.top, mound.high), (mound.base, mound.low)
        corners = [(x, y, z) for box, z in rims for x, y in product(box[::2], box[1::2])]
        yield "step", Manifold.hull_points(snapped(corners))
