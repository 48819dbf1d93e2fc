"""Checks that a town's temples and its forum stand where Vitruvius's rules put them."""

import math
from collections.abc import Iterator

import shapely

from housewright.checks.fault import Fault, quoted
from housewright.checks.towns.survey import TownSurvey, of_plot, of_town
from housewright.model.town_charter import TempleSite, customs

LEVEL_M = 0.1
AT_THE_FORUM_M = 15.0  # from a temple's walls
BY_THE_HARBOUR_M = 100.0  # from them to the quay
FORUM_TO_WATER_M = 15.0
CENTRAL = 0.35  # of the forum from the town's middle, in radii


def faults(survey: TownSurvey) -> Iterator[Fault]:
    town = survey.town
    if town.limits is None:
        return
    yield from _forum(survey)
    for rule in customs().temples:
        temples = [
            index for index, plot in enumerate(survey.plots) if not set(rule.gods).isdisjoint(plot.gods)
        ]
        if not temples and town.charter.temples and town.charter.houses >= rule.houses:
            yield of_town("town-temple", f"there is no temple of {rule.gods[0]}")
        for index in temples:
            if flaw := _flaw(survey, index, rule.site):
                yield of_plot(survey.plots[index], "town-temple", f"the temple of {rule.gods[0]} {flaw}")


def _forum(survey: TownSurvey) -> Iterator[Fault]:
    if not survey.squares:
        yield of_town("town-forum", "there is no forum or green")
        return
    forum, limits = survey.squares[0], survey.limits
    middle = forum.centroid.x, forum.centroid.y
    if survey.town.water:
        if (distance := forum.distance(survey.water)) > FORUM_TO_WATER_M:
            yield of_town(
                "town-forum", f"the forum is {distance:.0f} m from the harbour, and belongs by it", middle
            )
    elif (distance := forum.centroid.distance(limits.centroid)) > CENTRAL * math.sqrt(limits.area / math.pi):
        yield of_town("town-forum", f"the forum is {distance:.0f} m from the middle of the town", middle)


def _flaw(survey: TownSurvey, index: int, site: TempleSite) -> str | None:
    town, walls = survey.town, survey.walls[index]
    if site == "summit":
        if not survey.limits.contains(walls):
            return "belongs within the town's limits"
        summit = town.height(*survey.plots[index].middle) + LEVEL_M
        for plot in survey.plots:
            within = shapely.contains_xy(survey.limits, *plot.middle)
            if within and not plot.gods and town.height(*plot.middle) > summit:
                return f"belongs on the highest ground, and {quoted(plot.id)} stands higher"
    elif site == "forum":
        if not any(walls.distance(square) <= AT_THE_FORUM_M for square in survey.squares):
            return "belongs at the forum"
    elif survey.limits.intersects(walls):
        return "belongs outside the town's limits"
    elif site == "harbour" and town.water:
        quays = [street.line for street in town.streets if street.rank == "quay"]
        if walls.distance(shapely.MultiLineString(quays) if quays else survey.water) > BY_THE_HARBOUR_M:
            return "belongs by the harbour"
    return None
