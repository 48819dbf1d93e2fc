"""The windows of cellars: ordinary ones where the ground has fallen away, and elsewhere high ones with light wells."""

from collections.abc import Iterator
from random import Random

from housewright.model.building import Building, Opening, Storey
from housewright.model.cellars import cellar_doors, ground_along, outlets, outside_hatches
from housewright.model.geometry import Cell, Rect, Side, Span, cells_of
from housewright.model.heights import ceiling_of
from housewright.model.levels import GROUND_LEVEL
from housewright.model.openings import WINDOW_SILL_M
from housewright.model.plan import Ids, Plan
from housewright.stages.frontage import window_cells

LINTEL_M = 0.1  # from a high window's head to the ceiling
HIGH_WINDOW_M = 0.7  # from its sill to its head
SPLASH_M = 0.15  # from the ground up to an ordinary sill, at least
DEEPEST_WELL_M = 1.4
FLOOR_PER_WINDOW_M2 = 16.0
APART_M = 2.0  # between two windows, at least
OUT_OF_LINE_COST, CORNER_COST, WELL_COST = (
    2.0,
    1.0,
    1.5,
)  # a room's second window must cost less than the first of these


def light_cellars(building: Building, plan: Plan, rng: Random) -> Building:
    """Returns the building with windows in the cellar rooms that have none, under those above where they can be."""
    if not (cellars := [storey for storey in building.picked() if storey.below_ground]):
        return building
    ids, width = Ids.after(building.storeys), window_cells(building)
    above = {way.span for way in building.ground_storey.openings if way.is_glazed}
    barred = _built_on(building) | _approaches(building)
    for storey in cellars:
        openings = list(storey.openings)
        lit = {room.id for way in openings if way.is_glazed for room in storey.rooms_beside(way.span)}
        busy = building.flight_cells(storey.level) | {cell for way in openings for cell in way.span.beside()}
        busy |= {cell for piece in storey.furniture if building.is_tall(piece) for cell in piece.rect.cells()}
        for room in storey.rooms:
            if room.id in lit or room.id in plan.hidden or building.brief.kind(room.kind).window == "none":
                continue
            places = []
            for span, facing in _walls(building, storey, set(room.cells()), width):
                inside = span.cells_on(facing.opposite)
                is_free = barred.isdisjoint(span.cells_on(facing)) and busy.isdisjoint(inside)
                if is_free and (heights := _heights(building, storey, span)):
                    ends = (
                        end.of(cell) for end, cell in zip(span.ends, (inside[0], inside[-1]), strict=True)
                    )
                    cost = OUT_OF_LINE_COST * (span not in above) + rng.random() / 2
                    cost += (
                        CORNER_COST
                        * any(storey.room_at.get(cell) is not room for cell in ends)
                        * (span not in above)
                    )
                    places.append((cost + WELL_COST * (heights[0] is not None), span, heights))
            left = max(1, round(room.area * building.cell**2 / FLOOR_PER_WINDOW_M2))
            for _, span, (sill, head) in sorted(places):
                is_crowded = any(
                    _gap(span, way.span) * building.cell < APART_M
                    for way in openings
                    if len(storey.rooms_beside(way.span.part(0))) == 1
                )
                if left and not is_crowded and (span in above or room.id not in lit):
                    openings.append(Opening(ids.next("window"), "window", span, sill=sill, head=head))
                    lit.add(room.id)
                    left -= 1
        building = building.with_openings({storey.level: openings})
    return building


def without_covered_windows(building: Building) -> Building:
    """Returns the building without the cellar windows that new steps or rooms now stand before."""
    if not building.under(GROUND_LEVEL).rooms:
        return building
    built, openings = _built_on(building), {}
    for storey in building.storeys:
        if covered := [
            way for way, _, rect, _ in outlets(storey) if way.is_window and built.intersection(rect.cells())
        ]:
            openings[storey.level] = [way for way in storey.openings if way not in covered]
    return building.with_openings(openings)


def _built_on(building: Building) -> set[Cell]:
    """The ground that rooms, steps and neighbours stand on."""
    grid = Rect(0, 0, *building.size)
    party = (grid.beyond(side) for side in building.brief.blind)
    return {*cells_of([*building.ground_storey.built_rects(), *party]), *building.neighbours}


def _approaches(building: Building) -> set[Cell]:
    """The ground before doors and steps, round hatches, over tunnels and along slanted walls."""
    ground = building.ground_storey
    spans = [way.span for way in ground.openings if way.passable] + [
        s for line in ground.lines for s in line.spans
    ]
    rects = [door.rect for door in cellar_doors(building)] + [steps.ground_at_foot for steps in ground.steps]
    rects += [Rect.around(stair.path).grown(1) for stair in outside_hatches(building)]
    rects += building.under(GROUND_LEVEL).rects
    return {*cells_of(rects), *(cell for span in spans for cell in span.beside())}


def _walls(building: Building, storey: Storey, cells: set[Cell], width: int) -> Iterator[tuple[Span, Side]]:
    """Yields each stretch round some cells that lies under an outer wall of the house, clear of inside corners."""
    ground = building.ground_storey
    for wall, before, after in storey.borders:
        facing = wall.sides[after is None]
        if (before and after) or wall.cells_on(facing.opposite)[0] not in cells:
            continue
        for span in (wall.part(start, width) for start in range(wall.length - width + 1)):
            outside = span.cells_on(facing)
            flanks = [span.ends[0].of(outside[0]), span.ends[1].of(outside[-1])]
            if all(map(ground.is_indoors, span.cells_on(facing.opposite))) and not any(
                map(ground.is_indoors, flanks)
            ):
                yield span, facing


def _heights(building: Building, storey: Storey, span: Span) -> tuple[float | None, float | None] | None:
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
