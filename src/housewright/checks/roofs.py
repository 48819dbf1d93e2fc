"""Checks that roofs stand on rooms, cover them all and hide no opening, and that chimneys stand on roofs.

An attic lies within the roof of the storey below, so it covers nothing and needs no roof of its own.
A file with no roofs at all is a building with flat decks, and breaks none of these rules.
"""

import math
from collections import defaultdict
from collections.abc import Iterator

from housewright.checks.fault import Fault, named
from housewright.checks.survey import TOLERANCE_M, Survey
from housewright.model.building import Building
from housewright.model.geometry import Cell, Rect, Side, neighbours
from housewright.model.heights import SLAB_M, sill_and_head
from housewright.model.roofs import MAX_DORMERS, WIDEST_DORMER_M, Dormer, Roof
from housewright.model.slopes import RoofShape, is_pitched
from housewright.model.storey import Opening, Storey
from housewright.model.thickness import Thickness, slimness

MARGIN_M = 12.0  # how far an outline may reach past the grid
MAX_EDGES = 20_000  # of all the outlines
BEFORE_WALL_M = 0.05
ACROSS_EDGE = (0.1, 0.3, 0.5, 0.7, 0.9)


def malformed(building: Building) -> Iterator[Fault]:
    """Yields the faults that make a roof impossible to draw or to check. It lists no rect's cells, so it is quick."""
    grid, levels = Rect(0, 0, *building.size), {storey.level for storey in building.storeys}
    margin = MARGIN_M / building.cell
    for roof in building.roofs:
        corners = [edge.start for ring in roof.outline for edge in ring]
        flaw = None
        if roof.level not in levels:
            flaw = "stands on a storey that is missing"
        elif not roof.rects or not all(min(rect[2:]) > 0 and grid.holds(rect) for rect in roof.rects):
            flaw = f"needs rects of at least one cell, on the grid of {grid.w} × {grid.h} cells"
        elif roof.form != "flat" and all(edge.kind != "eaves" for ring in roof.outline for edge in ring):
            flaw = f"is {roof.form}, and so needs an outline that has eaves"
        elif not all(-margin <= x <= grid.w + margin and -margin <= y <= grid.h + margin for x, y in corners):
            flaw = f"has an outline that reaches over {MARGIN_M:g} m past the grid"
        elif not all(_is_dormer(dormer, building) for dormer in roof.dormers):
            flaw = (
                f"has a dormer whose span is not a stretch of a grid line up to {WIDEST_DORMER_M:g} m long, "
                "with its facing to one side"
            )
        if flaw:
            yield Fault("roof", f"a roof {flaw}", roof.level, roof.rects[0][:2] if roof.rects else None)
    area = sum(abs(rect.area) for roof in building.roofs for rect in roof.rects if grid.holds(rect))
    edges = sum(len(ring) for roof in building.roofs for ring in roof.outline)
    dormers = sum(len(roof.dormers) for roof in building.roofs)
    if max(area, len(building.chimneys)) > 2 * grid.area or edges > MAX_EDGES or dormers > MAX_DORMERS:
        yield Fault("heaped", "there are far more roofs, dormers or chimneys than the grid has room for")
    for chimney in building.chimneys:
        if chimney.level not in levels or not grid.holds(Rect(*chimney.at, 1, 1)):
            yield Fault(
                "chimney", "a chimney is off the grid or its storey is missing", chimney.level, chimney.at
            )


def _is_dormer(dormer: Dormer, building: Building) -> bool:
    x0, y0, x1, y1 = span = dormer.span
    on_grid = all(0 <= at <= most for at, most in zip(span, building.size * 2, strict=True))
    straight = (x0 == x1) != (y0 == y1) and span.length * building.cell <= WIDEST_DORMER_M
    return on_grid and straight and dormer.facing in span.sides


def faults(survey: Survey) -> Iterator[Fault]:
    building = survey.building
    shapes = [RoofShape(building, roof) if is_pitched(roof) else None for roof in building.roofs]
    # The index of each cell's roof.
    laid: dict[int, dict[Cell, int]] = {level: {} for level in survey.storeys}
    for index, roof in enumerate(building.roofs):
        cells = roof.cells()
        if twice := next((cell for cell in cells if cell in laid[roof.level]), None):
            yield Fault("roof-overlap", "two roofs are over this cell", roof.level, twice)
        laid[roof.level].update(dict.fromkeys(cells, index))
        yield from _bearing(survey, roof, cells, shapes[index])
    for storey in building.main_storeys if building.roofs else ():
        yield from _bare(survey, storey, laid[storey.level])
    yield from _chimneys(survey, laid, shapes)
    for storey in building.storeys:
        highest = storey.level - 1 - storey.attic  # an attic's own roof is judged with the attic
        yield from _covered(building, storey, [s for s in shapes if s and s.roof.level <= highest])


def _bearing(survey: Survey, roof: Roof, cells: list[Cell], shape: RoofShape | None) -> Iterator[Fault]:
    room_at, size = survey.storeys[roof.level].room_at, survey.building.cell
    if loose := next((cell for cell in cells if cell not in room_at or not room_at[cell].covered), None):
        yield Fault("roof-in-air", "a roof has no roofed room under it", roof.level, loose)
    for level, upper in survey.storeys.items():
        for cell in sorted(upper.room_at.keys() & cells) if level > roof.level and not upper.attic else ():
            top = shape.height((cell[0] + 0.5) * size, (cell[1] + 0.5) * size) if shape else -math.inf
            if level == roof.level + 1 or top > upper.elevation - SLAB_M:
                yield Fault(
                    "roof-through-room", f"a roof runs through {named(upper.room_at[cell])}", level, cell
                )
                break
    if shape and (missed := _outside_outline(roof)):
        yield Fault("unroofed", "the outline of a roof leaves out one of its cells", roof.level, missed)


def _outside_outline(roof: Roof) -> Cell | None:
    """A cell of the roof that its outline leaves out, or None. It counts the edges crossed along each row."""
    crossings: defaultdict[int, list[tuple[float, int]]] = defaultdict(list)
    for ring in roof.outline:
        for one, other in zip(ring, ring[1:] + ring[:1], strict=True):
            (x0, y0), (x1, y1) = one.start, other.start
            for row in range(math.ceil(min(y0, y1) - 0.5), math.ceil(max(y0, y1) - 0.5)):
                crossings[row].append((x0 + (x1 - x0) * (row + 0.5 - y0) / (y1 - y0), 1 if y1 < y0 else -1))
    for x, y, w, h in roof.rects:
        for row in range(y, y + h):
            for at in (x + 0.5, *(at for at, _ in crossings[row] if x + 0.5 < at < x + w - 0.5)):
                if sum(way for crossed, way in crossings[row] if crossed <= at) < 1:
                    return math.ceil(at - 0.5), row
    return None


def _bare(survey: Survey, storey: Storey, laid: dict[Cell, int]) -> Iterator[Fault]:
    above = survey.storeys.get(storey.level + 1)
    bare = (
        storey.room_at.keys() - laid.keys() - (above.room_at.keys() if above and not above.attic else set())
    )
    first = {storey.room_at[cell].id: cell for cell in sorted(bare, reverse=True)}
    for cell in sorted(first.values()):
        if (room := storey.room_at[cell]).covered:
            yield Fault(
                "unroofed", f"{named(room)} has neither a roof nor a floor over it", storey.level, cell
            )


def _chimneys(
    survey: Survey, laid: dict[int, dict[Cell, int]], shapes: list[RoofShape | None]
) -> Iterator[Fault]:
    size = survey.building.cell
    for chimney in survey.building.chimneys:
        level, (x, y), storey = chimney.level, chimney.at, survey.storeys[chimney.level]
        top, room = storey.elevation + storey.height + chimney.height, storey.room_at.get(chimney.at)
        if (index := laid[level].get(chimney.at)) is None:
            yield Fault("chimney-in-air", "a chimney has no roof under it", level, chimney.at)
        elif (shape := shapes[index]) and top <= shape.height((x + 0.5) * size, (y + 0.5) * size):
            yield Fault("chimney-buried", "a chimney ends under its roof", level, chimney.at)
        elif room and room.construction == "tent":
            yield Fault("chimney-in-air", f"a chimney stands on the tent {named(room)}", level, chimney.at)
        for upper in survey.building.storeys:
            if upper.level > level and not upper.room_at.keys().isdisjoint(neighbours(chimney.at)):
                for opening in upper.openings:
                    before = any(chimney.at in pair for pair in opening.span.flanks())
                    if before and top > upper.elevation + sill_and_head(opening, upper, size)[0]:
                        message = f"a chimney stands before {named(opening)}"
                        yield Fault("opening-covered", message, upper.level, chimney.at)


def _covered(building: Building, storey: Storey, lower: list[RoofShape]) -> Iterator[Fault]:
    for opening in storey.openings if lower else ():
        sill, head = (storey.elevation + up for up in sill_and_head(opening, storey, building.cell))
        pair = opening.span.flanks()[0]
        for side, outside, inside in zip(opening.span.sides, pair, pair[::-1], strict=True):
            if (room := storey.room_at.get(outside)) and room.covered:
                continue
            points = _points_before(building, opening, side)
            tops = [max((s.height(*at) for s in lower if s.is_over(*at)), default=-math.inf) for at in points]
            # A door that is wholly under a roof opens into the roof space.
            if max(tops) > sill + TOLERANCE_M and not (opening.kind == "door" and min(tops) > head):
                message = f"a roof covers {named(opening)} up to {max(tops) - sill:.2f} m above its sill"
                yield Fault("opening-covered", message, storey.level, inside)


def _points_before(building: Building, opening: Opening, side: Side) -> list[tuple[float, float]]:
    out = Thickness.of(building).outward + BEFORE_WALL_M * slimness(building)
    span, cell = opening.span, building.cell
    line = span.line * cell + sum(side.step) * out
    alongs = [(span.start + edge + share) * cell for edge in range(span.length) for share in ACROSS_EDGE]
    return [(along, line) if span.horizontal else (line, along) for along in alongs]
