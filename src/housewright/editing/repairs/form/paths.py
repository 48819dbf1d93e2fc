"""Mends a stair whose path or rects are broken, from whichever of the two is left."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product

from msgspec.structs import replace

from housewright.checks import Fault
from housewright.checks.form import stair_faults
from housewright.editing.trials import Mending
from housewright.model.building import Building
from housewright.model.geometry import Cell, Rect, Side, neighbours, steps_between
from housewright.model.outline import rects_of
from housewright.model.stair import Stair

MOST_CELLS = 200  # of a stair that is mended


def with_paths_whole(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    grid, elevations = Rect(0, 0, *building.size), {s.level: s.elevation for s in building.storeys}

    def is_whole(stair: Stair) -> bool:
        return all(fault.rule == "stair-levels" for fault in stair_faults(stair, grid, elevations))

    stairs = (s if is_whole(s) else next(filter(is_whole, _guesses(s, grid)), s) for s in building.stairs)
    return replace(building, stairs=tuple(stairs))


def _guesses(stair: Stair, grid: Rect) -> Iterator[Stair]:
    """Yields what a stair may have been meant to be, the nearest first."""
    rects = [rect for rect in stair.rects if min(rect[2:]) > 0 and grid.holds(rect)]
    if max(len(stair.path), sum(rect.area for rect in rects)) > MOST_CELLS:
        return
    is_set_out = bool(rects) and len(rects) == len(stair.rects)
    flight = set(stair.cells()) if is_set_out else set(stair.path[1:-1])
    walked = [cell for cell in stair.path if cell in flight and grid.has(cell)]
    if is_set_out and not walked:
        walked = [min(sorted(flight), key=lambda cell: steps_between(cell, stair.foot))]
    treads = _filled(walked, flight)
    if not treads:
        return
    for foot, head in product(_ends(stair.foot, treads, flight), _ends(stair.head, treads[::-1], flight)):
        path = (foot, *treads, head)
        whole = replace(stair, path=path, rects=stair.rects if is_set_out else rects_of(treads))
        yield whole
        if stair.form == "ladder":  # a flight that has been called one
            yield replace(whole, rects=(Rect(*treads[-1], 1, 1),), path=path[-3:])
        yield replace(whole, form="flight")


def _filled(cells: Sequence[Cell], flight: set[Cell]) -> list[Cell]:
    """Some cells in order, each once, with any gap between two of them bridged through the flight."""
    walked = list(cells[:1])
    for _, goal in pairwise(cells):
        while goal not in walked and len(walked) < MOST_CELLS:
            steps = [cell for cell in neighbours(walked[-1]) if cell not in walked]
            if not steps:
                return []
            walked.append(min(steps, key=lambda cell: (steps_between(cell, goal), cell not in flight)))
    for _ in range(2):  # the cells that were left out at each end
        while walked and (more := [c for c in neighbours(walked[-1]) if c in flight and c not in walked]):
            if len(more) > 1 or len(flight) == Rect.around(flight).area > max(Rect.around(flight)[2:]):
                break  # a broad flight, or a spiral, has cells that its path never took
            walked += more
        walked.reverse()
    return walked


def _ends(given: Cell, treads: Sequence[Cell], flight: set[Cell]) -> list[Cell]:
    """The cells from which one might step on to the first of some treads: the one given, or else straight on."""
    ahead = Side.between(treads[1], treads[0]).of(treads[0]) if len(treads) > 1 else None
    free = (cell for cell in neighbours(treads[0]) if cell not in flight)
    return sorted(free, key=lambda cell: (cell != given, cell != ahead, steps_between(cell, given)))
