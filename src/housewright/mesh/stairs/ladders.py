"""Ladders. Each is a node of its own, which says where a climber gets on and off."""

import math
from collections.abc import Iterator
from itertools import product

from manifold3d import Manifold

from housewright.mesh import finishes
from housewright.mesh.carving import DECIMALS, snapped, united
from housewright.mesh.scene import Mesh, Node, finished
from housewright.mesh.stairs.trapdoors import LEAF_DEPTH_M
from housewright.model.building import Building
from housewright.model.openings import RAIL_M
from housewright.model.stair import Stair
from housewright.model.storey import Storey
from housewright.model.thickness import Thickness, slimness
from housewright.solids.boxes import middle_of
from housewright.solids.stairs.blocks import LADDER_M
from housewright.solids.stairs.hatches import ladder_side

STILE_M = 0.04  # across the ladder
RUNG_M = 0.035
RUNG_SPACING_M = 0.28
LEAN_M = 0.4  # from its foot to its top, on the plan


def ladders(building: Building, storey: Storey) -> Iterator[Node]:
    """Yields the ladders that go up from a storey. Each has its origin on the floor, in the middle of its cell."""
    rising = [
        (index, stair)
        for index, stair in enumerate(building.stairs)
        if stair.form == "ladder" and stair.levels[0] == storey.level
    ]
    for number, (index, stair) in enumerate(rising, 1):
        name, top = f"ladder-{storey.level}-{number}", building.storey(stair.levels[1]).elevation
        rise, (x, y) = round(top - storey.elevation, DECIMALS), middle_of(stair.path[1], building.cell)
        extras: dict[str, object] = {"stair": index, "height": rise, "reach": building.cell / 2}
        for end, cell, height in (("foot", stair.foot, storey.elevation), ("head", stair.head, top)):
            east, south = middle_of(cell, building.cell)
            extras[end] = snapped((east, height, south)).tolist()
        mesh = Mesh.of(name, finished(united(_bars(building, stair, rise)), finishes.TREADS))
        dx, dy = ladder_side(stair).step
        yield Node(name, mesh, origin=(x, storey.elevation, y), turn=math.atan2(-dx, -dy), extras=extras)


def _bars(building: Building, stair: Stair, rise: float) -> Iterator[Manifold]:
    """Two stiles and the rungs, leaning north. With no trapdoor over them, the stiles go on up as handholds."""
    scale, wall = slimness(building), building.cell / 2 - Thickness.of(building).inward
    width, deep, across, rung = (scale * length for length in (*LADDER_M, STILE_M, RUNG_M))
    half = width / 2
    rest = rise - LEAF_DEPTH_M if stair.hatch else rise  # where it leans on the side of the hole

    def bar(xs: tuple[float, float], heights: tuple[float, float], depth: float) -> Manifold:
        corners = [
            (x, deep / 2 - wall + scale * LEAN_M * max(1 - z / rest, 0) + side * depth / 2, z)
            for x, z, side in product(xs, heights, (-1, 1))
        ]
        return Manifold.hull_points(snapped(corners))

    for stile in ((-half, across - half), (half - across, half)):
        yield bar(stile, (0, rest), deep)
        if not stair.hatch:
            yield bar(stile, (rest, rest + RAIL_M), deep)
    count = math.ceil(rise / RUNG_SPACING_M)
    for index in range(1, count):
        yield bar(
            (across / 2 - half, half - across / 2), (rise * index / count - rung, rise * index / count), rung
        )
