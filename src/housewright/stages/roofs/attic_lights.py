"""Where an attic could have a window: in a gable, or in a dormer that reaches out to the wall below."""

from collections.abc import Iterator, Set
from typing import NamedTuple

from housewright.model.building import Building, Storey
from housewright.model.geometry import Cell, Rect, Side, Span, neighbours
from housewright.model.headroom import Headroom
from housewright.model.roofs import WIDEST_DORMER_M, Dormer
from housewright.model.slopes import DormerShape, RoofShape
from housewright.stages.frontage import frontages, window_cells

SILL_M, HEAD_M = 0.8, 1.85
LINTEL_M = 0.15  # of gable wall over a window's corners
APRON_M = 0.2  # from the roof before a dormer up to its sill
LEAST_WINDOW_M = 0.6  # high
DEEPEST_RECESS_M = 4.0
OFF_HIP_M = 0.3  # from a dormer's cheek to a hip, a valley or a verge
IN_PLANE_M = 0.02


class LightPlace(NamedTuple):
    """A place for a window, on the line of the outer wall of the storey below."""

    span: Span
    facing: Side
    behind: list[Cell]  # the cells of the attic that it would be reached from
    recess: list[Cell]  # and those between them and the window, which a dormer would add
    is_dormer: bool
    sill: float = SILL_M


def light_places(building: Building, attic: Storey) -> Iterator[LightPlace]:
    """Yields each place that the roof allows, whatever stands in the attic."""
    top, width = building.under(attic.level), window_cells(building)
    barred = [span for line in top.lines for span in line.spans] + [each.span for each in top.pediments]
    edges = {edge for wall in frontages(building, top) for edge in wall.span.edges()}
    edges.difference_update(edge for span in barred for edge in span.edges())
    cells, deepest = attic.room_at.keys(), int(DEEPEST_RECESS_M / building.cell)
    for shape in Headroom(building, attic).shapes:
        roofed = set(shape.roof.cells())
        for (x, y), facing in _outer_sides(cells):
            row = Rect(x, y, width, 1) if facing.step[1] else Rect(x, y, 1, width)
            depth, ahead = 0, facing.of((x, y))
            while depth <= deepest and ahead in roofed and ahead not in cells:
                depth, ahead = depth + 1, facing.of(ahead)
            recess = row.beyond(facing, depth)
            span, behind = recess.side(facing), row.cells()
            if depth > deepest or not edges.issuperset(span.edges()) or not cells >= set(behind):
                continue
            if not depth and is_in_gable(shape, span, facing):
                yield LightPlace(span, facing, behind, [], is_dormer=False)
                continue
            # A dormer has roof on both sides of it, and so never stands on the end of a gable wall.
            flanks = [cell for side in facing.across for cell in recess.beyond(side).cells()]
            is_free = cells.isdisjoint(flanks) and roofed.issuperset(flanks)
            if is_free and (sill := dormer_sill(shape, Dormer(span, facing))):
                yield LightPlace(span, facing, behind, recess.cells(), True, sill)


def _outer_sides(cells: Set[Cell]) -> Iterator[tuple[Cell, Side]]:
    sides = tuple(Side)
    for cell in sorted(cells):
        for side, near in zip(sides, neighbours(cell), strict=True):
            if near not in cells:
                yield cell, side


def is_in_gable(shape: RoofShape, span: Span, facing: Side) -> bool:
    """Whether the wall on a span rises clear over a window's head, from end to end."""
    dx, dy = (step * shape.outward for step in facing.step)
    ends = ((x * shape.cell + dx, y * shape.cell + dy) for x, y in (span[:2], span[2:]))
    return all(shape.height(*end) - shape.depth - shape.floor >= HEAD_M + LINTEL_M for end in ends)


def dormer_sill(shape: RoofShape, dormer: Dormer) -> float | None:
    """The height of a dormer's sill, or None unless it lies wholly in one slope and has room for a window."""
    body = DormerShape(shape, dormer)
    if not body.meets_roof or dormer.span.length * shape.cell > WIDEST_DORMER_M:
        return None
    reach = body.half_width + OFF_HIP_M
    for back in (body.back - body.half_width, body.front):
        height = shape.height(*body.point(0, back))
        if any(abs(shape.height(*body.point(side * reach, back)) - height) > IN_PLANE_M for side in (-1, 1)):
            return None
    sill = round(max(SILL_M, height - shape.floor + APRON_M), 2)
    return sill if HEAD_M - sill >= LEAST_WINDOW_M else None
