"""A storey's shell: its wall runs, the apertures in them, and the polygons of its rooms.

It is derived once from a building, and every maker, drawing and export reads it. `checks` does not, as it is the
second opinion. A run may have any direction. Play keeps to the grid, by the edges that each run stands for.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import accumulate, groupby
from operator import itemgetter
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from housewright.model.building import Building, Opening, Storey
from housewright.model.geometry import Span
from housewright.model.thickness import slimness
from housewright.shell.apertures import Aperture, Seats, apertures_of
from housewright.shell.runs import Run, WallRules, runs_of
from housewright.shell.strips import Point

if TYPE_CHECKING:
    from housewright.shell.shapes import ShellShapes

REMEMBERED = 16  # storeys, of which the shell is not derived again
DECIMALS = 6  # to which two points or two directions agree, if they are one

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
        self.runs = _runs(_Same(storey, id(storey.rooms)), self.walling)

    @cached_property
    def apertures(self) -> list[Aperture]:
        """One for each opening, in their order, but for any whose sill an edit has put over its head."""
        seats: Seats = {
            edge: (run, run.at((start + end) / 2))
            for run in self.runs
            for edge, start, end in self._shares(run)
        }
        found = apertures_of(self.storey, self.walling, seats, slimness(self.building))
        return [aperture for aperture in found if aperture.sill < aperture.head]

    @cached_property
    def edges(self) -> dict[Span, Opening | None]:
        """Each edge of the grid that has a wall or an opening, with its opening if it has one."""
        edges: dict[Span, Opening | None]
        edges = {edge: None for run in self.runs for span in run.spans for edge in span.edges()}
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
        """Each edge that a run stands for, with the shares of the run's length at which it starts and ends.

        An edge with an opening keeps the width of a cell, and the others share what is left.
        """
        edges = run.edges()
        pierced = [self.edges[edge] is not None for edge in edges]
        count, cells = sum(pierced), run.length / self.building.cell
        wide = min(1.0, cells / max(count, 1))
        narrow = (cells - count * wide) / max(len(edges) - count, 1)
        stops = [0.0, *accumulate(wide if each else narrow for each in pierced)]
        shares = [at / stops[-1] for at in stops]
        return zip(edges, shares, shares[1:], strict=False)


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
