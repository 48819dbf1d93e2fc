"""Checks that a building is well formed: finds what would make it impossible to draw or to check further.

Nothing here lists the cells of a rect or a span, so the work follows the file's length and not its numbers.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from housewright.checks import stair_forms
from housewright.checks.fault import Fault, named
from housewright.model.building import Building
from housewright.model.geometry import Rect, Span, neighbours
from housewright.model.limits import MAX_CELLS, MAX_SIDE_CELLS, MAX_STOREYS
from housewright.model.stair import Stair
from housewright.model.storey import Storey

# Up to this, what overlaps is reported piece by piece. Past it, the pieces are too many to visit.
MAX_LAYERS = 2
MAX_COLUMN_CELLS = 3  # across
STEPS_MARGIN_CELLS = 30  # how far outside steps may reach past the grid


def faults(building: Building) -> Iterator[Fault]:
    grid = Rect(0, 0, *building.size)
    yield from _limits(building, grid)
    yield from _duplicates(building)
    yield from _ground(building, grid)
    for storey in building.storeys:
        yield from _storey(storey, grid)
        yield from _classical(storey, grid, building.cell)
    elevations = {storey.level: storey.elevation for storey in building.storeys}
    flights: dict[int, list[Rect]] = {}
    for stair in building.stairs:
        yield from stair_faults(stair, grid, elevations)
        flights.setdefault(stair.levels[0], []).extend(stair.rects)
    for level, rects in flights.items():
        yield from _heaped("stairs", rects, level, grid)


def _limits(building: Building, grid: Rect) -> Iterator[Fault]:
    storeys = len(building.storeys)
    if max(building.size) > MAX_SIDE_CELLS or grid.area * storeys > MAX_CELLS:
        yield Fault(
            "limits",
            f"a grid of {grid.w:,} × {grid.h:,} cells, times {storeys} for its storeys, is past the limit of "
            f"{MAX_SIDE_CELLS:,} cells a side and {MAX_CELLS:,} in all",
        )
    for storey in building.storeys:
        if storey.level - storey.attic >= MAX_STOREYS:
            yield Fault(
                "limits", f"the highest level allowed is {MAX_STOREYS - 1}, but for an attic", storey.level
            )


def _duplicates(building: Building) -> Iterator[Fault]:
    levels: set[int] = set()
    ids: set[tuple[type, str]] = set()
    for storey in building.storeys:
        if storey.level in levels:
            yield Fault("duplicate-level", "two storeys have this level", storey.level)
        levels.add(storey.level)
        for parts in (storey.rooms, storey.openings, storey.furniture):
            for part in parts:
                if (type(part), part.id) in ids:
                    yield Fault("duplicate-id", f"{named(part)} has the same id as another", storey.level)
                ids.add((type(part), part.id))


def _ground(building: Building, grid: Rect) -> Iterator[Fault]:
    if building.undercroft:
        yield from _rects("the undercroft", building.undercroft.rects, 0, grid)
        yield from _heaped("undercroft", building.undercroft.rects, 0, grid)
    if building.ground is None:
        return
    rows = building.ground.heights
    if len(rows) < 2 or len(rows[0]) < 2:
        yield Fault("ground", "the ground needs at least two rows of two heights")
    elif ragged := next((index for index, row in enumerate(rows) if len(row) != len(rows[0])), 0):
        message = f"row {ragged} of the ground has {len(rows[ragged])} heights, and row 0 has {len(rows[0])}"
        yield Fault("ground", message)
    else:
        known = building.ground.rect
        flights = (flight for storey in building.storeys for flight in storey.outside_flights)
        needed = Rect.enclosing([grid, *(flight.rect for flight in flights)]).grown(1)
        if not known.holds(needed):
            yield Fault(
                "ground",
                f"the ground covers the cells {list(known)}, and must cover {list(needed)}: "
                "the grid and the outside steps, with a margin of one",
            )


def _storey(storey: Storey, grid: Rect) -> Iterator[Fault]:
    level = storey.level
    for room in storey.rooms:
        yield from _rects(named(room), room.rects, level, grid)
    for piece in storey.furniture:
        yield from _rects(named(piece), [piece.rect], level, grid)
    spans = [(named(opening), opening.span) for opening in storey.openings]
    for owner, span in (*spans, *(("a pediment", pediment.span) for pediment in storey.pediments)):
        if flaw := _span_flaw(span, grid):
            yield Fault("span", f"the span {list(span)} of {owner} {flaw}", level, span[:2])
    yield from _heaped("rooms", storey.rects, level, grid)
    yield from _heaped("furniture", [piece.rect for piece in storey.furniture], level, grid)
    edges = 2 * grid.area + grid.w + grid.h
    if sum(o.span.length for o in storey.openings if not _span_flaw(o.span, grid)) > MAX_LAYERS * edges:
        yield Fault("heaped", "the openings are far longer in all than the lines of the grid", level)


def _classical(storey: Storey, grid: Rect, cell: float) -> Iterator[Fault]:
    level = storey.level
    for column in storey.columns:
        (x, y), name = column.at, named(column)
        if not (0 <= x <= grid.w and 0 <= y <= grid.h):
            yield Fault("column", f"{name} is off the grid of {grid.w} × {grid.h} cells", level)
        elif not 0 < column.diameter <= MAX_COLUMN_CELLS * cell:
            message = f"{name} needs a diameter over 0 and up to {MAX_COLUMN_CELLS * cell:g} m"
            yield Fault("column", message, level, (int(x), int(y)))
    if len(storey.columns) > MAX_LAYERS * (grid.w + 1) * (grid.h + 1):
        yield Fault("heaped", "there are far more columns than points of the grid", level)

    grounds, area = grid.grown(STEPS_MARGIN_CELLS), 0
    for rect in (flight.rect for flight in storey.outside_flights):
        if min(rect[2:]) > 0 and grounds.holds(rect):
            area += rect.area
        else:
            message = (
                f"the rect {list(rect)} of some steps needs a width and a depth of at least one cell, "
                f"within {STEPS_MARGIN_CELLS} cells of the grid"
            )
            yield Fault("rect", message, level, rect[:2])
    if area > MAX_LAYERS * grounds.area:
        yield Fault("heaped", f"the rects of the steps take {area:,} cells, far more than there are", level)


def _rects(owner: str, rects: Sequence[Rect], level: int, grid: Rect) -> Iterator[Fault]:
    if not rects:
        yield Fault("rect", f"{owner} has no rects", level)
    for rect in rects:
        if flaw := _rect_flaw(rect, grid):
            yield Fault("rect", f"the rect {list(rect)} of {owner} {flaw}", level, rect[:2])


def _rect_flaw(rect: Rect, grid: Rect) -> str | None:
    x, y, w, h = rect
    if w < 1 or h < 1:
        return "needs a width and a depth of at least one cell"
    if x < 0 or y < 0 or x + w > grid.w or y + h > grid.h:
        return f"is off the grid of {grid.w} × {grid.h} cells"
    return None


def _span_flaw(span: Span, grid: Rect) -> str | None:
    x0, y0, x1, y1 = span
    if (x0 == x1) == (y0 == y1):
        return "has no length" if x0 == x1 else "slants, and must run along one grid line"
    if not (0 <= x0 <= grid.w and 0 <= x1 <= grid.w and 0 <= y0 <= grid.h and 0 <= y1 <= grid.h):
        return f"is off the grid of {grid.w} × {grid.h} cells"
    return None


def _heaped(what: str, rects: Sequence[Rect], level: int, grid: Rect) -> Iterator[Fault]:
    """Yields a fault if some rects cover the grid so many times over that listing their cells would be too slow."""
    area = sum(rect.area for rect in rects if not _rect_flaw(rect, grid))
    if area > MAX_LAYERS * grid.area:
        yield Fault(
            "heaped", f"the rects of the {what} take {area:,} cells of a grid of {grid.area:,}", level
        )


def stair_faults(stair: Stair, grid: Rect, elevations: dict[int, float]) -> Iterator[Fault]:
    """Yields what is malformed in one stair, on a grid and with the floors of some levels."""
    lower, upper = stair.levels
    yield from _rects("a stair", stair.rects, lower, grid)
    if missing := [level for level in stair.levels if level not in elevations]:
        yield Fault(
            "stair-levels", f"the stair names storey {missing[0]}, which is missing", lower, stair.foot
        )
    elif upper <= lower or elevations[upper] <= elevations[lower]:
        message = f"the stair does not rise from storey {lower} to storey {upper}"
        yield Fault("stair-levels", message, lower, stair.foot)
    if stray := [cell for cell in stair.path if _rect_flaw(Rect(*cell, 1, 1), grid)]:
        yield Fault("stair-path", "the stair's path is off the grid", lower, stray[0])
    elif leaps := [ahead for cell, ahead in pairwise(stair.path) if ahead not in neighbours(cell)]:
        yield Fault("stair-path", "this cell of a stair's path is not beside the one before", lower, leaps[0])
    elif flaw := stair_forms.flaw(stair):
        yield Fault("stair-path", flaw, lower, stair.foot)
