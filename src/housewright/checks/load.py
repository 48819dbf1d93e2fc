"""Checks that no room carries more than its construction bears. One that names none weighs nothing and bears all."""

from collections.abc import Iterator

from housewright.checks.fault import Fault, corner, named, quoted
from housewright.checks.survey import Survey
from housewright.model.geometry import Cell


def faults(survey: Survey) -> Iterator[Fault]:
    constructions = survey.building.constructions
    carried: dict[Cell, int] = {}  # the weight of all that stands over a cell
    for level in sorted(survey.storeys, reverse=True):
        handed_down: dict[Cell, int] = {}
        for room in survey.storeys[level].rooms:
            name, load, cells = room.construction, 0, room.cells()
            if name is not None and name not in constructions:
                message = f"{named(room)} is built of {quoted(name)}, which is not among the constructions"
                yield Fault("construction", message, level, corner(room))
            elif name is not None:
                load, bears = constructions[name].load, constructions[name].capacity
                burdens = [(carried[cell], cell) for cell in cells if cell in carried]
                # What bears nothing does not carry even a room that weighs nothing.
                if burdens and (max(burdens)[0] > bears or bears == 0):
                    weight, cell = max(burdens)
                    limit = f"{quoted(name)} bears {bears or 'nothing'}"
                    message = f"{named(room)} carries a load of {weight}, and {limit}"
                    yield Fault("load", message, level, cell)
            is_part_of_roof = survey.storeys[level].attic and name is None
            if level - 1 in survey.storeys and not is_part_of_roof:
                handed_down.update({cell: carried.get(cell, 0) + load for cell in cells})
        carried = handed_down
