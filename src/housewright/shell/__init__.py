"""A storey's shell: its wall runs, the apertures in them, and the polygons of its rooms.

It is derived once from a building, and every maker, drawing and export reads it. `checks` does not, as it is the
second opinion. A run may have any direction. Play keeps to the grid, by the edges that each run stands for.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import chain, groupby
from operator import itemgetter
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from housewright.model.building import Building
from housewright.model.geometry import Cell, Span
from housewright.model.polylines import HAIR, Point
from housewright.model.storey import Opening, Storey
from housewright.model.thickness import slimness
from housewright.model.true_shapes import cells_cut
from housewright.model.wall_lines import WallLine
from housewright.shell.apertures import Aperture, apertures_of
from housewright.shell.panels import Panel, Seat
from housewright.shell.runs import Run, WallRules, runs_of
from housewright.shell.true_walls import TrueWalls, true_walls

if TYPE_CHECKING:
    from housewright.shell.shapes import ShellShapes

REMEMBERED = 16  # storeys, of which the shell is not derived again
DECIMALS = 6  # to which two points or two directions agree, if they are one
LOOSE_M = 0.3  # a true wall that is farther than this from an edge leaves a gap behind furniture

Label = TypeVar("Label", bound=Hashable)
Value = TypeVar("Value")


class Stretch(NamedTuple, Generic[Label]):
    """A straight length of wall that is alike in some respect. It may be part of a run, or join several."""

    start: Point
    end: Point
    label: Label
    run: Run  # the first that it lies on


class Shell:
    def __init__(self, building: Building, storey: Storey) -> None:
        self.building, self.storey = building, storey
        self.walling = WallRules.of(building, storey)
        self._on_grid = _runs(_Same(storey, id(storey.rooms)), self.walling)
        self.square, self.panels = TrueWalls(self._on_grid, ())
        if storey.lines:
            self.square, self.panels = _true_walls(
                _Same(storey, id(storey.rooms)), storey.lines, self.walling
            )

    @cached_property
    def runs(self) -> tuple[Run, ...]:
        """All its walls: the square ones, and then the true ones, each of which has indoors on its right."""
        seats = self._seats
        true = (run for panel in self.panels for run in panel.runs(list(seats.get(panel, {}).values())))
        return (*self.square, *true)

    @cached_property
    def panel_at(self) -> dict[Span, Panel]:
        """For each edge that a line stands for, the length of true wall that takes its place."""
        return {edge: panel for panel in self.panels for edge in panel.places}

    @cached_property
    def cut_cells(self) -> frozenset[Cell]:
        """The rooms' cells of which a true wall takes a part. A body stands in one, but nothing that fills it does."""
        return self.crossed_cells.intersection(self.storey.room_at)

    @cached_property
    def crossed_cells(self) -> frozenset[Cell]:
        """The cells, in the rooms or outside them, through which the line of a true wall passes."""
        cell, pieces = self.building.cell, (piece for panel in self.panels for piece in panel.line.pieces)
        scaled = (((x0 / cell, y0 / cell), (x1 / cell, y1 / cell)) for (x0, y0), (x1, y1) in pieces)
        return frozenset(each for piece in scaled for each in cells_cut(piece))

    @cached_property
    def loose_edges(self) -> frozenset[Span]:
        """The outer edges that have no wall close along them, for furniture to stand against."""
        cell = self.building.cell
        return frozenset(
            edge
            for edge, panel in self.panel_at.items()
            if any(panel.line.nearest((x * cell, y * cell))[0] > LOOSE_M for x, y in (edge[:2], edge[2:]))
        )

    @cached_property
    def apertures(self) -> list[Aperture]:
        """One for each opening, in their order, but for any whose sill an edit has put over its head."""
        square = {edge: run for run in self.square for span in run.spans for edge in span.edges()}
        seated = {
            span: Run(
                panel.line.at(start), panel.line.at(end), panel.left, panel.right, (span,), on_line=True
            )
            for panel, seats in self._seats.items()
            for span, (start, end) in seats.items()
        }
        found = apertures_of(self.storey, self.walling, square, seated, slimness(self.building))
        return [aperture for aperture in found if aperture.sill < aperture.head]

    @cached_property
    def _seats(self) -> dict[Panel, dict[Span, Seat]]:
        spans = defaultdict(list)
        for span in dict.fromkeys(opening.span for opening in self.storey.openings) if self.panels else ():
            if panel := self.panel_at.get(span.middle(1)):
                spans[panel].append(span)
        return {panel: panel.seats(own) for panel, own in spans.items()}

    @cached_property
    def edges(self) -> dict[Span, Opening | None]:
        """Each edge of the grid that has a wall or an opening, with its opening if it has one."""
        edges: dict[Span, Opening | None]
        edges = {edge: None for run in self._on_grid for span in run.spans for edge in span.edges()}
        return edges | {edge: way for way in self.storey.openings for edge in way.span.edges()}

    @cached_property
    def shapes(self) -> "ShellShapes":
        from housewright.shell.shapes import ShellShapes  # brings numpy and shapely

        return ShellShapes(self.runs, self.walling)

    def screens(self, lets_by: Callable[[Opening], bool]) -> list[tuple[Point, Point]]:
        """The lines of the walls, in metres, with a gap at each opening that lets something by."""

        gaps = {edge for edge, opening in self.edges.items() if opening and lets_by(opening)}
        return [(each.start, each.end) for each in self.stretches(lambda _, edge: edge not in gaps or None)]

    def stretches(
        self, label_of: Callable[[Run, Span], Label | None], runs: Sequence[Run] | None = None
    ) -> Iterator[Stretch[Label]]:
        """The longest straight lengths of its runs, or of some, whose edges all have one label other than None."""
        pieces: defaultdict[tuple[Label, Point], dict[Point, Stretch[Label]]] = defaultdict(dict)
        for run in self.runs if runs is None else runs:
            labelled = ((label_of(run, edge), start, end) for edge, start, end in self._shares(run))
            for label, alike in groupby(labelled, itemgetter(0)):
                if label is not None:
                    edges = list(alike)
                    piece = Stretch(run.at(edges[0][1]), run.at(edges[-1][2]), label, run)
                    pieces[label, rounded(run.direction)][rounded(piece.start)] = piece
        for starting in pieces.values():
            ends = {rounded(piece.end) for piece in starting.values()}
            for piece in (piece for start, piece in starting.items() if start not in ends):
                while onward := starting.get(rounded(piece.end)):
                    piece = piece._replace(end=onward.end)
                yield piece

    def _shares(self, run: Run) -> Iterator[tuple[Span, float, float]]:
        """A run's parts from end to end, each with an edge and the shares of the run at which it starts and ends.

        On a true wall an opening's edge has just its seat. Plain wall that has no edge of its own borrows one.
        """
        edges, cell = run.edges(), self.building.cell
        if not self.panels:
            yield from ((edge, at / len(edges), (at + 1) / len(edges)) for at, edge in enumerate(edges))
            return
        placed = [(e, ((e.x0 * cell, e.y0 * cell), (e.x1 * cell, e.y1 * cell))) for e in edges]
        if run.on_line:
            placed = self._seat_ends.get(frozenset(map(rounded, (run.start, run.end))), [])
        parts = [(edge, min(map(run.share, ends)), max(map(run.share, ends))) for edge, ends in placed]
        plain = next(
            (edge for edge in chain(edges, self.edges) if not self.edges[edge]), next(iter(self.edges))
        )
        reached = 0.0
        for edge, start, end in sorted(parts, key=itemgetter(1)):
            if start > reached + HAIR:
                yield plain, reached, (reached := start)
            yield edge, reached, (reached := 1.0 if end > 1 - HAIR else end)
        if reached < 1:
            yield plain, reached, 1.0

    @cached_property
    def _seat_ends(self) -> dict[frozenset[Point], list[tuple[Span, tuple[Point, Point]]]]:
        """By the ends of each true run, an edge of each opening in it and the ends of its seat."""
        found = defaultdict(list)
        for panel, seats in self._seats.items():
            for span, seat in seats.items():
                ends = panel.line.at(seat.start), panel.line.at(seat.end)
                run = panel.line.points if len(panel.line.pieces) == 1 else ends
                found[frozenset(map(rounded, run))].append((span.middle(1), ends))
        return found


def shell_of(building: Building, storey: Storey) -> Shell:
    """The shell of one of a building's storeys."""
    return _shell(_Same(building, id(building)), _Same(storey, id(storey)))


def rounded(point: Point) -> Point:
    return round(point[0], DECIMALS), round(point[1], DECIMALS)


@dataclass(frozen=True)
class _Same(Generic[Value]):
    """A value in a cache, which is known by the `id` of itself or of some part, as a building can't be hashed."""

    value: Value = field(compare=False)
    identity: int


@lru_cache(maxsize=REMEMBERED)
def _shell(building: _Same[Building], storey: _Same[Storey]) -> Shell:
    return Shell(building.value, storey.value)


@lru_cache(maxsize=REMEMBERED)
def _runs(storey: _Same[Storey], walling: WallRules) -> tuple[Run, ...]:
    """The runs outlast a shell, as the stages add doors and windows to the same rooms."""
    return runs_of(storey.value, walling)


@lru_cache(maxsize=REMEMBERED)
def _true_walls(storey: _Same[Storey], lines: tuple[WallLine, ...], walling: WallRules) -> TrueWalls:
    return true_walls(storey.value, _runs(storey, walling), walling)
