"""Checks that openings lie in walls, keep clear of each other, and lead somewhere that suits their kind."""

from collections.abc import Iterator

from housewright.checks.fault import Fault, named
from housewright.checks.survey import Edge, Survey
from housewright.model.heights import sill_and_head
from housewright.model.storey import Opening, Storey


def faults(survey: Survey) -> Iterator[Fault]:
    for storey in survey.building.storeys:
        taken: dict[Edge, Opening] = {}
        for opening in storey.openings:
            edges = opening.span.flanks()
            found: dict[str, Fault] = {}
            for edge in edges:
                flaws = list(_siting(survey, storey, opening, edge))
                if (other := taken.setdefault(edge, opening)) is not opening:
                    flaws.append(("opening-overlap", f"overlaps {named(other)}"))
                if edge is edges[0]:
                    flaws.extend(_joinery(storey, opening, survey.building.cell))
                for rule, flaw in flaws:
                    place = edge[1] if edge[1] in storey.room_at else edge[0]
                    found.setdefault(rule, Fault(rule, f"{named(opening)} {flaw}", storey.level, place))
            yield from found.values()


def _siting(survey: Survey, storey: Storey, opening: Opening, edge: Edge) -> Iterator[tuple[str, str]]:
    """Yields each rule that one edge of an opening breaks by where it is, with the end of the fault's sentence."""
    before, after = storey.room_at.get(edge[0]), storey.room_at.get(edge[1])
    if before is after:
        yield "not-in-wall", f"is not in a wall, but {f'inside {named(before)}' if before else 'in the open'}"
    elif opening.kind == "window":
        if before and after and before.indoors and after.indoors:
            yield "inner-window", f"is between {named(before)} and {named(after)}, not facing the open air"
    elif opening.passable:
        if not survey.flights[storey.level].isdisjoint(edge) and edge not in survey.stair_ends[storey.level]:
            yield "opens-onto-stair", "opens onto a flight of stairs or the hole over one"
        if storey.above_ground and not (before and after):
            below = survey.storeys.get(storey.level - 1)
            under = below.room_at.get(edge[1] if before else edge[0]) if below else None
            if not (under and under.load_bearing and opening.kind == "door"):
                yield "opens-onto-nothing", "opens into mid air"


def _joinery(storey: Storey, opening: Opening, cell: float) -> Iterator[tuple[str, str]]:
    span = opening.span
    if opening.hinge and opening.hinge not in span.ends:
        yield "hinge", f"is hinged at the {opening.hinge}, but its ends are {' and '.join(span.ends)}"
    if opening.swing and opening.swing not in span.sides:
        yield "swing", f"swings {opening.swing}, but its wall faces {' and '.join(span.sides)}"
    sill, head = sill_and_head(opening, storey, cell)
    if sill >= head:
        yield "sill", f"has its sill at {sill:g} m, which is not under its head at {head:g} m"
