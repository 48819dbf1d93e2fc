"""Draws the pitched roofs of lower storeys on a plan: their eaves, ridges, hips and valleys, and chimneys."""

import shapely
from shapely.geometry.base import BaseGeometry

from housewright.draw import inks
from housewright.draw.canvas import Canvas, lines_of, rings_of
from housewright.model.building import Building
from housewright.model.slopes import RoofShape, is_pitched
from housewright.solids.outlines import chimney_plan


def draw_pitched_roofs(canvas: Canvas, building: Building, level: int, cover: BaseGeometry) -> BaseGeometry:
    """Draws the roofs on top of a storey, where `cover` leaves them in view, and returns the area under them."""
    plans = []
    for roof in building.roofs:
        if roof.level == level and is_pitched(roof):
            from housewright.solids.roofs import creases, within_outline  # manifold3d is heavy

            shape = RoofShape(building, roof)
            plan = _plan_of(shape)
            folds = creases(within_outline(shape)).ends[:, :, :2]
            canvas.fill(rings_of(plan - cover), inks.ROOF_BELOW)
            seen = shapely.difference([plan.boundary, *map(shapely.LineString, folds)], cover)
            canvas.stroke([line for lines in seen for line in lines_of(lines)], inks.FAINT)
            plans.append(plan)
    return shapely.union_all(plans)


def _plan_of(shape: RoofShape) -> BaseGeometry:
    faces = shapely.polygonize([shapely.union_all([shapely.LinearRing(ring) for ring in shape.rings])])
    return shapely.union_all(
        [face for face in faces.geoms if shape.is_over(*face.representative_point().coords[0])]
    )


def draw_chimneys(canvas: Canvas, building: Building, level: int) -> None:
    """Draws the chimneys that rise from the storeys under a level."""
    stacks = (chimney_plan(building, stack) for stack in building.chimneys if stack.level < level)
    canvas.fill((stack.corners() for stack in stacks), inks.WHITE, inks.FAINT)
