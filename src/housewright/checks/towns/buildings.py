"""Checks that a town has the houses asked for, and that each is sound, sits on the land, and differs from the next."""

import math
from collections.abc import Iterator

import shapely

from housewright import checks
from housewright.checks.fault import Fault, quoted
from housewright.checks.towns.survey import TownSurvey, in_plot, of_plot, of_town
from housewright.model.building import Building
from housewright.model.town import Plot, Town

LEVEL_M = 0.15  # between a building's own ground and the town's, which are sampled at different points
NEIGHBOURS_M = 12.0  # from wall to wall
ABREAST_DEGREES = 45  # between the ways that they face


def faults(survey: TownSurvey) -> Iterator[Fault]:
    town = survey.town
    houses = sum(not plot.gods for plot in survey.plots)
    if town.limits and houses != town.charter.houses:
        yield of_town(
            "town-houses", f"the charter has houses = {town.charter.houses}, and the town has {houses}"
        )
    for plot, building in survey.built:
        yield from (in_plot(plot, fault) for fault in checks.judge(building))
        yield from _seated(town, plot, building)
    if town.limits:
        yield from _alike(survey)


def _seated(town: Town, plot: Plot, building: Building) -> Iterator[Fault]:
    rects = building.ground_storey.rects
    for x, y in sorted({(x, y) for rect in rects for x in (rect.x, rect.east) for y in (rect.y, rect.south)}):
        own = plot.elevation + (building.ground.at(x, y) if building.ground else 0)
        land = town.height(*plot.in_town(x * building.cell, y * building.cell))
        if abs(own - land) > LEVEL_M:
            message = (
                f"its building's ground is at {own:.2f} m at a corner, and the town's land at {land:.2f} m"
            )
            yield of_plot(plot, "town-ground", message)
            return


def _alike(survey: TownSurvey) -> Iterator[Fault]:
    def looks(building: Building) -> object:
        rooms = [(room.rects, room.cladding) for storey in building.storeys for room in storey.rooms]
        return rooms, building.variants

    walls = [wall for plot, wall in zip(survey.plots, survey.walls, strict=True) if plot.building]
    for first, second in shapely.STRtree(walls).query(walls, "dwithin", NEIGHBOURS_M).T if walls else ():
        (one, its), (other, theirs) = survey.built[first], survey.built[second]
        abreast = abs(math.remainder(one.bearing - other.bearing, 360)) < ABREAST_DEGREES
        if first < second and abreast and looks(its) == looks(theirs):
            message = f"its building is the same as its neighbour's, on {quoted(one.id)}"
            yield of_plot(other, "town-alike", message)
