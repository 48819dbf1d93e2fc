"""What parts one plot from the next: a hedge round a garden, and a low wall round a yard."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from housewright.mesh import finishes
from housewright.mesh.bodies import obstacle
from housewright.mesh.scene import Node, Surface
from housewright.mesh.town.covers import Scenery
from housewright.mesh.town.land_surface import LandSurface
from housewright.model.town import Town
from housewright.towns import yards
from housewright.towns.shapes import band

HEDGE_M = (0.55, 1.15)  # its thickness and its height
WALL_M = (0.3, 0.95)
FOOTING_M = 0.5
STRIDE_M = 6.0  # between the corners at which one follows the ground
GATEWAY_M = 2.0
LEAST_M = 1.5  # a shorter piece is left out
SHARED_M = 0.5  # two plots whose edges are closer have one fence


def fences(
    town: Town, surface: LandSurface, scenery: Scenery, kept_clear: Sequence[BaseGeometry]
) -> Iterator[Node]:
    """They stand within their plots where those meet a street, and have a gap for each path."""
    plots = [plot for plot in town.plots if plot.building and not plot.footing]
    plots.sort(key=lambda plot: not yards.has_garden(plot))
    lands = [Polygon(plot.outline) for plot in plots]
    gaps = [*kept_clear]
    for plot in plots:
        assert plot.building
        gaps += (path.buffer(GATEWAY_M / 2, cap_style="square") for path in yards.paths(plot, plot.building))
    near_gaps, near_lands = shapely.STRtree(gaps), shapely.STRtree(lands)
    hedge = finishes.FOLIAGE._replace(colour=scenery.leaves[0])
    stone = finishes.RUBBLE._replace(colour=scenery.wall)
    for index, (plot, land) in enumerate(zip(plots, lands, strict=True)):
        finish, (thickness, height) = (hedge, HEDGE_M) if yards.has_garden(plot) else (stone, WALL_M)
        fenced = [lands[other] for other in near_lands.query(land, "dwithin", SHARED_M) if other < index]
        barred = [
            *shapely.buffer(fenced, SHARED_M, join_style="mitre"),
            *(gaps[gap] for gap in near_gaps.query(land)),
        ]
        edge = land.simplify(thickness / 4).buffer(-thickness / 2, join_style="mitre").boundary
        lines = shapely.get_parts(shapely.line_merge(edge.difference(shapely.union_all(barred))))
        long = (line for line in lines if isinstance(line, LineString) and line.length > LEAST_M)
        if plans := [band(line, thickness) for line in long]:
            faces = surface.upstanding(shapely.union_all(plans), -FOOTING_M, height, STRIDE_M)
            yield replace(obstacle(f"fence-{index + 1}", [Surface(finish, faces)]), extras={"plot": plot.id})
