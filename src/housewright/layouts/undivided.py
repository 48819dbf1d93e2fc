"""One room that fills the outline, as in a shed, a barn or a nave. It is the first in the brief's list.

A room of an open-sided kind stands on posts. A building of more storeys needs a stair, and is planned as `fitted`.
"""

import math
from collections.abc import Iterator, Sequence
from random import Random

from msgspec.structs import replace

from housewright.layouts import fitted
from housewright.layouts.plot import beyond_party_walls, grid_size, require_home_cell
from housewright.model.brief import Brief
from housewright.model.classical import Column
from housewright.model.geometry import Cell, Rect, Side, Span, regions
from housewright.model.kinds import OPEN_SIDED, usual
from housewright.model.outline import holes, rects_of
from housewright.model.plan import Ids, Plan, courtyards, stacked
from housewright.model.site import Site
from housewright.model.storey import Opening, Room, Storey

USUAL_SIZE_M = (8.0, 6.0)
POST_M = 0.2  # its diameter
BAY_M = 4.0  # between posts, at most


def lay_out(brief: Brief, site: Site | None, rng: Random) -> Plan:
    if brief.storey_count > 1:
        return fitted.lay_out(brief, site, rng)
    require_home_cell(brief)
    kind, ids = brief.rooms[0] if brief.rooms else usual("room"), Ids()
    if site is None:
        growth = math.sqrt(max(1.0, kind.area[0] / math.prod(USUAL_SIZE_M)))
        width_m, depth_m = (math.ceil(side * growth) for side in USUAL_SIZE_M)
        size = grid_size(brief.size or (width_m, depth_m), brief)
        site = Site(size, frozenset(Rect(0, 0, *size).cells()))
    parts = sorted(regions(sorted(site.cells)), key=len, reverse=True)
    rooms = [Room(ids.next(kind.kind), kind.kind, rects_of(part), name=kind.name) for part in parts]
    rooms += courtyards([hole for hole in holes(site.cells) if site.is_yard(hole)], ids)
    storey = stacked(0, brief.height, rooms)
    taken = site.neighbours.union(beyond_party_walls(site.size, brief.blind))
    if kind.kind in OPEN_SIDED:
        sides = [span for span, _ in _outer_walls(storey, taken)]
        openings = tuple(Opening(ids.next("open"), "open", span) for span in sides)
        storey = replace(storey, openings=openings, columns=_posts(sides, brief.cell))
    elif kind.outside_door == "gate":
        width = kind.door_cells(brief.cell)
        fronts = [
            span
            for span, facing in _outer_walls(storey, taken | site.courts)
            if facing is Side.SOUTH and span.length >= width + 2 * (span.line < site.size[1])
        ]
        if front := max(fronts, key=lambda span: span.length, default=None):
            gate = front.middle(width)
            storey = storey.with_openings([Opening(ids.next("door"), "door", gate)])
    return Plan(site.size, (storey,))


def _outer_walls(storey: Storey, taken: frozenset[Cell]) -> Iterator[tuple[Span, Side]]:
    """Yields each stretch of outer wall that has no `taken` cell before it, and the way that it faces."""
    for span, before, after in storey.borders:
        if not (before and after):
            yield from ((part, span.sides[after is None]) for part in span.clear_of(taken))


def _posts(sides: Sequence[Span], cell: float) -> tuple[Column, ...]:
    places: set[tuple[float, float]] = set()
    for side in sides:
        bays = math.ceil(side.length * cell / BAY_M)
        for post in range(bays + 1):
            along, across = float(side.start + round(side.length * post / bays)), float(side.line)
            places.add((along, across) if side.horizontal else (across, along))
    return tuple(Column(place, POST_M) for place in sorted(places))
