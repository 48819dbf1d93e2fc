"""Checks that a building has the storeys, the size and the blind party walls that its brief asked for."""

from collections.abc import Iterator

from housewright.checks.fault import Fault, named
from housewright.checks.survey import Survey
from housewright.model.building import Building
from housewright.model.geometry import Cell, Rect


def faults(survey: Survey) -> Iterator[Fault]:
    building, brief = survey.building, survey.building.brief
    if brief.storeys not in (None, built := survey.storeys_above_ground):
        yield Fault("brief-storeys", f"the brief has storeys = {brief.storeys}, and the building has {built}")
    if brief.cellars not in (None, dug := len(building.cellars)):
        yield Fault("brief-storeys", f"the brief has cellars = {brief.cellars}, and the building has {dug}")
    if brief.attic not in (None, building.attic is not None):
        has = "has none" if brief.attic else "has one"
        yield Fault(
            "brief-storeys", f"the brief has attic = {str(brief.attic).lower()}, and the building {has}"
        )
    if brief.size and brief.footprint is None:
        width, depth = (round(length / building.cell) for length in brief.size)
        if building.size[0] > width or building.size[1] > depth:
            size = " × ".join(map(str, building.size))
            yield Fault("brief-size", f"the grid is {size} cells, and the brief allows {width} × {depth}")
    for side in dict.fromkeys(brief.blind):
        beyond = set(Rect(0, 0, *building.size).beyond(side).cells())
        yield from _blind(building, beyond, f"is in the {side} wall, which the brief makes blind")
    yield from _blind(building, set(building.neighbours), "opens on a neighbouring building")


def _blind(building: Building, beyond: set[Cell], flaw: str) -> Iterator[Fault]:
    """Yields a fault for each opening that faces one of the cells `beyond`."""
    for storey in building.storeys if beyond else ():
        for opening in storey.openings:
            for before, after in opening.span.flanks():
                if before in beyond or after in beyond:
                    place = after if before in beyond else before
                    yield Fault("blind-wall", f"{named(opening)} {flaw}", storey.level, place)
                    break
