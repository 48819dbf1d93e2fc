"""Where an attic could have a window: in a gable, or in a dormer that reaches out to the wall below."""

from collections.abc import Iterable, Iterator, Set
from typing import NamedTuple

from housewright.model.building import Building
from housewright.model.geometry import Cell, Rect, Side, Span, neighbours
from housewright.model.headroom import Headroom
from housewright.model.roofs import WIDEST_DORMER_M, Dormer
from housewright.model.slopes import DormerShape, RoofShape
from housewright.model.storey import Storey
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
    return LightSurvey(building, attic).places(attic.room_at)


class LightSurvey:
    """The outer walls and the roofs round an attic."""

    def __init__(self, building: Building, attic: Storey) -> None:
        top = building.under(attic.level)
        self._edges = {edge for wall in frontages(building, top) for edge in wall.span.edges()}
        self._edges.difference_update(top.lined_edges, *(each.span.edges() for each in top.pediments))
        self._cells, self._width = attic.room_at.keys(), window_cells(building)
        self._roofs = [(shape, set(shape.roof.cells())) for shape in Headroom(building, attic).shapes]

    def places(self, cells: Iterable[Cell]) -> Iterator[LightPlace]:
        """Yields the places that are reached from some cells of the attic."""
        sides = tuple(Side)
        for cell in sorted(cells):
            for side, near in zip(sides, neighbours(cell), strict=True):
                for shape, roofed in self._roofs if near not in self._cells else ():
                    if cell in roofed and (place := self._place(shape, roofed, cell, side)):
                        yield place

    def _place(self, shape: RoofShape, roofed: Set[Cell], cell: Cell, facing: Side) -> LightPlace | None:
        depth, ahead = 0, facing.of(cell)
        while ahead in roofed:
            depth, ahead = depth + 1, facing.of(ahead)
            if depth * shape.cell > DEEPEST_RECESS_M or ahead in self._cells:
                return None
        row = Rect(*cell, self._width, 1) if facing.step[1] else Rect(*cell, 1, self._width)
        recess = row.beyond(facing, depth)
        span, behind = recess.side(facing), row.cells()
        if not self._edges.issuperset(span.edges()) or not self._cells >= set(behind):
            return None
        if not depth and is_in_gable(shape, span, facing):
            return LightPlace(span, facing, behind, [], is_dormer=False)
        # A dormer has roof on both sides of it, and so never stands on the end of a gable wall.
        flanks = [each for side in facing.across for each in recess.beyond(side).cells()]
        if not (self._cells.isdisjoint(flanks) and roofed >= set(flanks)):
            return None
        sill = dormer_sill(shape, Dormer(span, facing))
        return LightPlace(span, facing, behind, recess.cells(), True, sill) if sill else None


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
