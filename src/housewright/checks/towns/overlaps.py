"""Checks that in a town no building or its steps stands on another, on a street, on the wall or in the water."""

from collections.abc import Iterator, Sequence

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from housewright.checks.fault import Fault, quoted
from housewright.checks.towns.survey import TownSurvey, band, covered, of_plot
from housewright.model.cellars import light_wells
from housewright.model.town import Plot

GRAZE_M = 0.03  # an overlap that is less across than twice this comes of rounding
WELL_SLACK_M = 0.1  # a light well does not fill the cell before its window
GANGWAY_M = 2.0  # that steps leave free down the middle of a street


def faults(survey: TownSurvey) -> Iterator[Fault]:
    plots, walls, steps = survey.plots, survey.walls, survey.steps
    ids, lands = [quoted(plot.id) for plot in plots], [Polygon(plot.outline) for plot in plots]
    gangways = [band(street.line, min(GANGWAY_M, street.width)) for street in survey.town.streets]
    barriers = (("the town's wall", survey.defences), ("the water", [survey.water]))
    for part, shapes in (("land", lands), ("building", walls)):
        for one, other in _meetings(shapes, shapes):
            if one < other:
                yield of_plot(plots[other], "town-overlap", f"its {part} overlaps that of {ids[one]}")
    for name, shapes in (*barriers, ("a street", survey.ways)):
        for one in dict(_meetings(walls, shapes)):
            yield of_plot(plots[one], "town-overlap", f"its building stands on {name}")
    for plot, wall, land in zip(plots, walls, lands, strict=True):
        if _overlap_matters(wall - land):
            yield of_plot(plot, "town-plot", "its building reaches off its land")
        if not (_light_wells(plot) - land).buffer(-WELL_SLACK_M).is_empty:
            yield of_plot(plot, "town-plot", "a light well of its cellar lies off its land")
    for part, shapes in (("building", walls), ("steps", steps)):
        for one, other in _meetings(steps, shapes):
            if one != other:
                yield of_plot(plots[one], "town-steps", f"its steps run into the {part} of {ids[other]}")
    for name, shapes in (*barriers, ("the middle of a street", gangways)):
        for one in dict(_meetings(steps, shapes)):
            yield of_plot(plots[one], "town-steps", f"its steps run into {name}")


def _light_wells(plot: Plot) -> BaseGeometry:
    if (building := plot.building) is None:
        return Polygon()
    rects = [well.rect for storey in building.storeys for well in light_wells(building, storey)]
    return covered(plot, rects, building.cell) if rects else Polygon()


def _meetings(some: Sequence[BaseGeometry], others: Sequence[BaseGeometry]) -> list[tuple[int, int]]:
    pairs = shapely.STRtree(others).query(some, "intersects").T.tolist() if some and others else []
    return sorted(
        (a, b) for a, b in pairs if some[a] is not others[b] and _overlap_matters(some[a] & others[b])
    )


def _overlap_matters(overlap: BaseGeometry) -> bool:
    return overlap.area > 0 and not overlap.buffer(-GRAZE_M).is_empty
