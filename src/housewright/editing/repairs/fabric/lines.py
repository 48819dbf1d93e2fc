"""Keeps what it can of true walls whose edges have changed. Where a line ends, the wall goes on in steps."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from housewright.checks import Fault
from housewright.editing.trials import Mending
from housewright.model.boundaries import Step, chain_of
from housewright.model.building import Building
from housewright.model.storey import Storey
from housewright.model.true_shapes import lines_kept, lines_like
from housewright.model.wall_lines import WallLine

RULES = ("wall-line", "wall-line-astray", "wall-line-crossing", "wall-line-cuts", "wall-line-overhang")
TRIM_CELLS = 2.0  # of a line, that are given up on each side of a fault in it


def relined(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    """Mends the lowest storey that is at fault, as the lines above must then stand on it."""
    level = min(fault.level or 0 for fault in faults)
    storey, own = building.storey(level), [fault for fault in faults if fault.level == level]
    lines = _on_outer_edges(storey)
    if lines == storey.lines and all(fault.rule == "wall-line-overhang" for fault in own):
        lines = _over_the_walls_below(building, storey, own)
    if lines == storey.lines:
        lines = _trimmed(storey, own)
    return building.with_storeys(replace(storey, lines=lines))


def _on_outer_edges(storey: Storey) -> tuple[WallLine, ...]:
    """A storey's lines, each once, without the parts whose edges are no longer outer ones."""
    lines = list[WallLine]()
    for line in dict.fromkeys(storey.lines):
        lines += [line] if chain_of(line, storey) else lines_kept(storey, [(line, _steps_of(line))])
    return tuple(lines)


def _steps_of(line: WallLine) -> list[Step]:
    """The steps that a line was drawn for, whatever rooms are there now, or none if its spans are no chain."""
    first, *others = line.spans
    ends = [first[:2], first[2:]]
    at = min(
        ends,
        key=lambda end: (
            bool(others) and end in (others[0][:2], others[0][2:]),
            math.dist(end, line.points[0]),
        ),
    )
    steps = list[Step]()
    for span in line.spans:
        onward = [Step(edge[:2], edge[2:]) for edge in span.edges()]
        if at not in (span[:2], span[2:]):
            return []
        steps += onward if at == span[:2] else [Step(end, start) for start, end in reversed(onward)]
        at = steps[-1].end
    return steps


def _over_the_walls_below(
    building: Building, storey: Storey, faults: Sequence[Fault]
) -> tuple[WallLine, ...]:
    """A storey's lines, with those that stand out past the storey below replaced by what that has of them."""
    places = {fault.place for fault in faults}
    sound = [line for line in storey.lines if line.spans[0][:2] not in places]
    taken = {edge for line in sound for span in line.spans for edge in span.edges()}
    below = lines_like(storey, building.under(storey.level))
    return (*sound, *(line for line in below if all(taken.isdisjoint(s.edges()) for s in line.spans)))


def _trimmed(storey: Storey, faults: Sequence[Fault]) -> tuple[WallLine, ...]:
    """A storey's lines without the stretches at some faults. A fault at a line's start is of the whole line."""
    places, lines = [fault.place for fault in faults if fault.place], list[WallLine]()
    for line in storey.lines:
        if line.spans[0][:2] in places:
            continue
        chain = chain_of(line, storey)
        lost = {step for step in chain if any(math.dist(step.inside, at) <= TRIM_CELLS for at in places)}
        lines += lines_kept(storey, [(line, chain)], lost) if lost else [line]
    return tuple(lines)
