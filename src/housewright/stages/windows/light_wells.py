"""The windows of cellars: ordinary ones where the ground has fallen away, and elsewhere high ones with light wells."""

from collections import defaultdict
from collections.abc import Iterator, Set
from random import Random
from typing import NamedTuple

from housewright.model.building import Building
from housewright.model.cellars import cellar_doors, ground_along, outlets, outside_hatches
from housewright.model.geometry import Cell, Rect, Side, Span, cells_of
from housewright.model.heights import ceiling_of
from housewright.model.levels import GROUND_LEVEL
from housewright.model.openings import WINDOW_SILL_M
from housewright.model.plan import Ids, Plan
from housewright.model.storey import Opening, Room, Storey
from housewright.shell import shell_of
from housewright.stages.frontage import window_cells
from housewright.stages.windows.window_places import unpinned_rooms

LINTEL_M = 0.1  # from a high window's head to the ceiling
HIGH_WINDOW_M = 0.7  # from its sill to its head
SPLASH_M = 0.15  # from the ground up to an ordinary sill, at least
DEEPEST_WELL_M = 1.4
FLOOR_PER_WINDOW_M2 = 16.0
APART_M = 2.0  # between two windows, at least

# The costs of a window's place.
NOISE = 0.5  # the most that the seed adds
WELL_COST = 1.0
OUT_OF_LINE_COST = 2.0  # with no window over it. Only a room's first window may be so
CORNER_COST = 1.0


class _Place(NamedTuple):
    cost: float
    span: Span
    sill: float | None
    head: float | None


def light_cellars(building: Building, plan: Plan, rng: Random, only: Set[str] | None = None) -> Building:
    """Returns the building with windows in the cellar rooms that have none, or in `only` some of them.

    They lie under those above where they can.
    """
    if not building.cellars:
        return building
    ids, barred = Ids.after(building.storeys), barred_ground(building)
    rooms = (unpinned_rooms(building) if only is None else only) - plan.hidden
    for storey in building.cellars:
        openings, outer = list(storey.openings), [outlet.opening.span for outlet in outlets(storey)]
        lit = {room.id for way in openings if way.is_glazed for room in storey.rooms_beside(way.span)}
        for room, places in _places(building, storey, barred, rng).items():
            if room.id in lit or room.id not in rooms or building.brief.kind(room.kind).window == "none":
                continue
            left = max(1, round(room.area * building.cell**2 / FLOOR_PER_WINDOW_M2))
            for cost, span, sill, head in sorted(places):
                is_apart = all(_gap(span, other) * building.cell >= APART_M for other in outer)
                if left and is_apart and (cost < OUT_OF_LINE_COST or room.id not in lit):
                    openings.append(Opening(ids.next("window"), "window", span, sill=sill, head=head))
                    outer.append(span)
                    lit.add(room.id)
                    left -= 1
        building = building.with_openings({storey.level: openings})
    return building


def _places(building: Building, storey: Storey, barred: Set[Cell], rng: Random) -> dict[Room, list[_Place]]:
    """Returns the places for a window in each room of a cellar."""
    above = {way.span for way in building.ground_storey.openings if way.is_glazed}
    busy = building.flight_cells(storey.level)
    busy.update(cell for way in storey.openings for cell in way.span.beside())
    busy.update(cells_of(piece.rect for piece in storey.furniture if building.is_tall(piece)))
    places = defaultdict(list)
    for span, facing in _walls(building, storey, barred):
        inside = span.cells_on(facing.opposite)
        if busy.isdisjoint(inside) and (heights := cellar_heights(building, storey, span)):
            room = storey.room_at[inside[0]]
            cost = WELL_COST * (heights[0] is not None) + NOISE * rng.random()
            if span not in above:
                ends = span.ends[0].of(inside[0]), span.ends[1].of(inside[-1])
                in_corner = any(storey.room_at.get(end) is not room for end in ends)
                cost += OUT_OF_LINE_COST + CORNER_COST * in_corner
            places[room].append(_Place(cost, span, *heights))
    return places


def without_covered_windows(building: Building) -> Building:
    """Returns the building without the cellar windows that new steps or rooms now stand before, unless pinned."""
    if not building.cellars:
        return building
    built, openings = _built_on(building), {}
    for storey in building.cellars:
        windows = (each for each in outlets(storey) if each.opening.is_window and not each.opening.pinned)
        if covered := {each.opening for each in windows if not built.isdisjoint(each.rect.cells())}:
            openings[storey.level] = [way for way in storey.openings if way not in covered]
    return building.with_openings(openings)


def barred_ground(building: Building) -> set[Cell]:
    """The ground that has a use, so that a light well is not to be dug there."""
    return _built_on(building) | _approaches(building)


def _built_on(building: Building) -> set[Cell]:
    """The ground that rooms, steps and neighbours stand on."""
    return building.next_door_cells().union(cells_of(building.ground_storey.built_rects()))


def _approaches(building: Building) -> set[Cell]:
    """The ground before doors and steps, round hatches, and over tunnels."""
    ground = building.ground_storey
    spans = [way.span for way in ground.openings if way.passable]
    rects = [door.rect for door in cellar_doors(building)] + [steps.ground_at_foot for steps in ground.steps]
    rects += [Rect.around(stair.path).grown(1) for stair in outside_hatches(building)]
    rects += building.under(GROUND_LEVEL).rects
    return {*cells_of(rects), *(cell for span in spans for cell in span.beside())}


def _walls(building: Building, storey: Storey, barred: Set[Cell]) -> Iterator[tuple[Span, Side]]:
    """Yields each place for a window that lies under an outer wall of the house, with none of some cells before it."""
    ground, width = building.ground_storey, window_cells(building)
    panels = shell_of(building, storey).panels if ground.lines else ()
    offered = {edge for panel in panels for edge in panel.offered}
    for wall, before, after in storey.borders:
        facing = wall.sides[after is None]
        for start in range(wall.length - width + 1) if not (before and after) else ():
            span = wall.part(start, width)
            outside = span.cells_on(facing)
            if barred.isdisjoint(outside) and all(map(ground.is_indoors, span.cells_on(facing.opposite))):
                flanks = [span.ends[0].of(outside[0]), span.ends[1].of(outside[-1])]
                if ground.lined_cells.isdisjoint(outside):
                    is_clear = not any(map(ground.is_indoors, flanks))  # of an inside corner
                else:  # a true wall may stand a cell further out
                    is_offered = all(edge in offered for edge in span.edges())
                    is_clear = is_offered and barred.isdisjoint(map(facing.of, outside))
                if is_clear:
                    yield span, facing


def cellar_heights(
    building: Building, storey: Storey, span: Span
) -> tuple[float | None, float | None] | None:
    """Returns a window's sill and head, which are None where they are the usual, or None if it would lie too deep."""
    earth = max(ground_along(building, span)) - storey.elevation
    if earth <= WINDOW_SILL_M - SPLASH_M:
        return None, None
    head = round(ceiling_of(storey) - LINTEL_M, 2)
    sill = round(head - HIGH_WINDOW_M, 2)
    deepest = DEEPEST_WELL_M if storey.level == GROUND_LEVEL - 1 else -SPLASH_M
    return (sill, head) if earth - sill <= deepest else None


def _gap(one: Span, other: Span) -> float:
    """The distance between the middles of two spans, along x and y together."""
    return (abs(one.x0 + one.x1 - other.x0 - other.x1) + abs(one.y0 + one.y1 - other.y0 - other.y1)) / 2
