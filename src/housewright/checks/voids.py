"""Checks that a void is the upper part of a room, that nobody can walk into it, and that nothing stands in it."""

import math
from collections.abc import Iterator

from housewright.checks.fault import Fault, corner, named
from housewright.checks.survey import Survey
from housewright.model.storey import Storey


def faults(survey: Survey) -> Iterator[Fault]:
    for storey in survey.building.storeys:
        if storey.void_cells:
            yield from _over_rooms(survey, storey)
            yield from _edges(storey)
            yield from _contents(survey, storey)


def _over_rooms(survey: Survey, storey: Storey) -> Iterator[Fault]:
    below = survey.building.under(storey.level)
    for room in storey.rooms:
        if room.void and not room.covered:
            yield Fault("void", f"{named(room)} has neither a floor nor a roof", storey.level, corner(room))
        elif room.void and (loose := [cell for cell in room.cells() if not below.is_indoors(cell)]):
            message = f"{named(room)} has no floor, and no roofed room under it"
            yield Fault("void", message, storey.level, loose[0])


def _edges(storey: Storey) -> Iterator[Fault]:
    """An edge with no opening is a wall, so only the openings need be judged."""
    void = storey.void_cells
    for opening in storey.openings:
        for edge in opening.span.flanks():
            if void.isdisjoint(edge):
                continue
            inside, other = edge if edge[0] in void else edge[::-1]
            what = named(storey.room_at[inside])
            if opening.passable and (other not in void or opening.has_leaf):
                message = f"{named(opening)} leads into {what}, which has no floor. It needs a wall or a rail"
                yield Fault("void-edge", message, storey.level, inside)
                break
            if opening.is_railed and (other in void or other not in storey.room_at):
                message = f"{named(opening)} beside {what} has no floor on either side"
                yield Fault("rail-in-air", message, storey.level, inside)
                break


def _contents(survey: Survey, storey: Storey) -> Iterator[Fault]:
    void = storey.void_cells
    standing = [(named(piece), piece.rect.cells()) for piece in storey.furniture]
    for stair in survey.building.stairs_at(storey.level):
        end = stair.end_on(storey.level)
        standing += [("a stair", stair.cells()), ("the landing of a stair", [end])]
    for column in storey.columns:
        x, y = column.at  # on a grid line it touches the cells of both sides, and one floor will hold it
        touched = [
            (i, j) for i in (math.ceil(x) - 1, math.floor(x)) for j in (math.ceil(y) - 1, math.floor(y))
        ]
        if void.issuperset(touched):
            standing.append(("a column", touched))
    for what, cells in standing:
        if fallen := void.intersection(cells):
            room = storey.room_at[min(fallen)]
            yield Fault(
                "in-void", f"{what} is in {named(room)}, which has no floor", storey.level, min(fallen)
            )
