"""Checks that columns stand on a floor and out of the way, and that each pediment crowns an outer wall."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from housewright.checks.fault import Fault, named
from housewright.checks.shafts import CLEAR_M, cells_under, gaps, shafts_before
from housewright.checks.survey import TOLERANCE_M, Survey
from housewright.model.classical import Column, Pediment
from housewright.model.geometry import Cell
from housewright.model.storey import Storey


def faults(survey: Survey) -> Iterator[Fault]:
    for storey in survey.building.storeys:
        if storey.columns:
            yield from _footings(survey, storey)
            yield from _overlaps(storey, survey.building.cell)
            yield from _doorways(survey, storey)
        for pediment in storey.pediments:
            if flaw := pediment_flaw(survey, storey, pediment):
                message = f"the pediment on {list(pediment.span)} {flaw}"
                yield Fault("pediment", message, storey.level, pediment.span[:2])


def _footings(survey: Survey, storey: Storey) -> Iterator[Fault]:
    level, cell = storey.level, survey.building.cell
    landings = {stair.end_on(level) for stair in survey.building.stairs_at(level)}
    for column in storey.columns:
        name, place = named(column), column.cell
        if storey.room_at.keys().isdisjoint(cells_under(column, TOLERANCE_M)):
            yield Fault("column-in-air", f"{name} has no floor under it", level, place)
        elif not survey.flights[level].isdisjoint(cells_under(column, column.diameter / 2 / cell)):
            yield Fault("column-on-stair", f"{name} stands on a flight or in its hole", level, place)
        elif place in landings and place in survey.pillared[level]:
            yield Fault("column-on-stair", f"{name} stands at the foot or the head of a stair", level, place)


def _overlaps(storey: Storey, cell: float) -> Iterator[Fault]:
    side = max(column.diameter for column in storey.columns) / cell
    standing: defaultdict[Cell, list[Column]] = defaultdict(list)  # by squares of that side
    for column in storey.columns:
        x, y = (math.floor(along / side) for along in column.at)
        near = (other for key in product((x - 1, x, x + 1), (y - 1, y, y + 1)) for other in standing[key])
        for other in near:
            if 2 * cell * math.dist(column.at, other.at) < column.diameter + other.diameter - TOLERANCE_M:
                message = f"{named(column)} overlaps {named(other)}"
                yield Fault("column-overlap", message, storey.level, column.cell)
                break
        else:
            standing[x, y].append(column)


def _doorways(survey: Survey, storey: Storey) -> Iterator[Fault]:
    cell = survey.building.cell
    for opening in storey.openings:
        span = opening.span
        if opening.kind in ("door", "arch") and (
            shafts := shafts_before(span, survey.shafts[storey.level], cell)
        ):
            inside = [column for along, _, column in shafts if span.start < along < span.start + span.length]
            if opening.kind == "door" and inside:
                message = f"{named(inside[0])} stands in the way of {named(opening)}"
                yield Fault("column-in-doorway", message, storey.level, inside[0].cell)
            elif not gaps(span, shafts, cell):
                message = f"columns leave {named(opening)} no way through of {CLEAR_M:g} m"
                yield Fault("column-in-doorway", message, storey.level, shafts[0].column.cell)


def pediment_flaw(survey: Survey, storey: Storey, pediment: Pediment) -> str | None:
    """Why a pediment can't stand on a storey, as the end of a sentence, or None if it can."""
    span = pediment.span
    if pediment.facing not in span.sides:
        return f"faces {pediment.facing}, but its wall faces {' and '.join(span.sides)}"
    front, above = span.sides.index(pediment.facing), survey.storeys.get(storey.level + 1)
    for pair in span.flanks():
        before, behind = storey.room_at.get(pair[front]), storey.room_at.get(pair[1 - front])
        if not (behind and behind.indoors) or (before and before.indoors):
            return (
                f"is not over a wall that has a roofed room behind it and open air to the {pediment.facing}"
            )
        if above and not above.attic and (room := above.room_at.get(pair[1 - front])):
            return f"is buried in {named(room)}, and belongs on the top storey of its wall"
    return None
