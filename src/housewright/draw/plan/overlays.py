"""Turns a building's colliders and navmesh into boxes, to be laid over its plan or its model."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from housewright.draw.canvas import Canvas
from housewright.draw.inks import Pen
from housewright.draw.plan.sheet import Overlay
from housewright.model.building import Building
from housewright.model.storey import Storey
from housewright.navigation.routes import Routes
from housewright.solids.boxes import Box
from housewright.solids.colliders import colliders

COLOURS = {"navmesh": "#1f7ab5", "collider": "#e0452b"}
OPACITY = "40"  # of the fill, in hexadecimal
CUT_M = (0.3, 1.8)  # a plan shows the colliders that stand between these heights


class Slab(NamedTuple):
    kind: Literal["navmesh", "collider"]
    level: int
    box: Box
    bottom: float
    top: float


def colliders_of(building: Building) -> list[Slab]:
    return [
        Slab("collider", each.level, box, each.bottom, each.top)
        for each in colliders(building)
        for box in each.squared()
    ]


def navmesh_of(building: Building, radius: float) -> list[Slab]:
    """The navmesh of a building's floors for an agent of some radius, as flat slabs."""
    return [
        Slab("navmesh", level, Box(*box), floor, floor)
        for level, mesh in Routes(building, radius).storeys().items()
        for floor in [building.storey(level).elevation]
        for box in mesh.boxes.tolist()
    ]


def overlay_of(slabs: Sequence[Slab]) -> Overlay | None:
    def draw(canvas: Canvas, storey: Storey) -> None:
        low, high = (storey.elevation + height for height in CUT_M)
        own = (slab for slab in slabs if slab.level == storey.level)
        here = [slab for slab in own if slab.kind == "navmesh" or (slab.bottom < high and slab.top > low)]
        for kind, colour in COLOURS.items():
            canvas.fill([s.box for s in here if s.kind == kind], colour + OPACITY, Pen(colour, 0.9))

    names = {"collider": "Colliders in red", "navmesh": "Navmesh in blue"}
    note = " · ".join(name for kind, name in names.items() if any(slab.kind == kind for slab in slabs))
    reach = [corner for slab in slabs for corner in (slab.box[:2], slab.box[2:])]
    return Overlay(draw, reach, note) if slabs else None
