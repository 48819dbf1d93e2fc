"""Checks that a building has the storeys, the size and the blind party walls that its brief asked for."""

from collections.abc import Iterator

from housewright.checks.fault import Fault, named
from housewright.checks.survey import Survey
from housewright.model.building import Building
from housewright.model.geometry import Rect


def faults(survey: Survey) -> Iterator[Fault]:
    building, brief = survey.building, survey.building.brief
    if brief.storeys not in (None, survey.storeys_above_ground):
        message = (
            f"the brief has storeys = {brief.storeys}, and the building has {survey.storeys_above_ground}"
        )
        yield Fault("brief-storeys", message)
    if brief.size and brief.footprint is None:
        width, depth = (round(length / building.cell) for length in brief.size)
        if building.size[0] > width or building.size[1] > depth:
            size = " × ".join(map(str, building.size))
            yield Fault("brief-size", f"the grid is {size} cells, and the brief allows {width} × {depth}")
    yield from _party_walls(building)
    yield from _shared_walls(building)


def _party_walls(building: Building) -> Iterator[Fault]:
    grid = Rect(0, 0, *building.size)
    for side in dict.fromkeys(building.brief.blind):
        beyond = set(grid.beyond(side).cells())
        for storey in building.storeys:
            for opening in storey.openings:
                before, after = opening.span.part(0).flanks()[0]
                if before in beyond or after in beyond:
                    message = f"{named(opening)} is in the {side} wall, which the brief makes blind"
                    yield Fault("blind-wall", message, storey.level, after if before in beyond else before)


def _shared_walls(building: Building) -> Iterator[Fault]:
    neighbours = set(building.neighbours)
    for storey in building.storeys if neighbours else ():
        for opening in storey.openings:
            for before, after in opening.span.flanks():
                if before in neighbours or after in neighbours:
                    message = f"{named(opening)} opens on a neighbouring building"
                    yield Fault(
                        "blind-wall", message, storey.level, after if before in neighbours else before
                    )
                    break
