"""The offset grid, which gives a villa its rooms and a town its blocks.

Each line between two bays takes an offset. At each junction either the two lines east to west agree, or the two
north to south, so that the bays still neither overlap nor leave gaps. Lines that agree form a run, and move as one.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from random import Random

from housewright.model.geometry import Cell, Rect, Side, Span
from housewright.model.mirrors import Mirror

USUAL_OFFSET_M = 1.3  # the standard deviation, where nothing presses on a line
MOST_PRESSURE = 2.5

Joint = tuple[Cell, bool]  # a junction, and whether it is the lines running east to west that agree at it
Leeway = Callable[[Cell, bool], range]  # the widths that a bay may take, or else its depths


def runs(size: tuple[int, int], agreed: Set[Joint]) -> Iterator[list[Span]]:
    """Yields each run of lines that move as one. Lines on the grid's edge are in no run, and stay where they are."""
    columns, rows = size
    lines = [Span(0, y, columns, y) for y in range(1, rows)] + [
        Span(x, 0, x, rows) for x in range(1, columns)
    ]
    for line in lines:
        run: list[Span] = []
        for edge in line.edges():
            if run and (edge[:2], line.horizontal) not in agreed:
                yield run
                run = []
            run.append(edge)
        yield run


class OffsetGrid:
    """Where each line between two bays lies, in cells. Spans here are in bays."""

    def __init__(
        self, xs: Sequence[int], ys: Sequence[int], mirrors: Sequence[tuple[Mirror, Mirror]] = ()
    ) -> None:
        """Starts with every line on the grid. Each mirror is a pair: in bays, and in cells."""
        self.xs, self.ys, self.mirrors = xs, ys, mirrors
        self.moved: dict[Span, int] = {}

    def on_grid(self, edge: Span) -> int:
        return (self.ys if edge.horizontal else self.xs)[edge.line]

    def at(self, edge: Span) -> int:
        return self.moved[edge] if edge in self.moved else self.on_grid(edge)

    def move(self, edges: Iterable[Span], position: int) -> None:
        for edge in edges:
            self.moved[edge] = position
            for of_bays, of_cells in self.mirrors:
                axis = of_cells.y if edge.horizontal else of_cells.x
                self.moved[of_bays.span(edge)] = position if axis is None else axis - position

    def cells_of(self, bays: Rect) -> Rect:
        north, east, south, west = (self.at(bays.side(side).part(0)) for side in Side)
        return Rect(west, north, east - west, south - north)

    def offset(
        self,
        movable: Iterable[list[Span]],
        reach: int,
        cell: float,
        leeway: Leeway,
        pressure: Mapping[Span, float],
        rng: Random,
    ) -> None:
        """Moves each run that has no place yet by up to some cells. Those under pressure choose first.

        `cell` is in metres, at the scale of a house. A pressure is toward the east or the south.
        """
        waiting = list(movable)
        rng.shuffle(waiting)
        for run in sorted(waiting, key=lambda run: not any(edge in pressure for edge in run)):
            if run[0] not in self.moved:
                home, pressed = self.on_grid(run[0]), sum(pressure.get(edge, 0) for edge in run)
                pressed = max(-MOST_PRESSURE, min(MOST_PRESSURE, pressed))
                offsets = [
                    by
                    for by in range(-reach, reach + 1)
                    if by == 0 or self._leaves_room(run, home + by, leeway)
                ]
                odds = [
                    math.exp(pressed * metres - (metres / USUAL_OFFSET_M) ** 2 / 2)
                    for metres in (by * cell for by in offsets)
                ]
                self.move(run, home + rng.choices(offsets, odds)[0])

    def _leaves_room(self, run: Sequence[Span], position: int, leeway: Leeway) -> bool:
        """Whether the bays on both sides of a run would be neither too small nor too large with it moved."""
        for edge in run:
            for bay, side in zip(edge.flanks()[0], edge.sides, strict=True):
                opposite = Rect(*bay, 1, 1).side(side)
                far = self.at(opposite)
                if any(of_bays.span(edge) == opposite for of_bays, _ in self.mirrors):
                    far -= position - self.at(edge)  # it is this line's image, and moves with it
                if (far - position) * sum(side.step) not in leeway(bay, edge.horizontal):
                    return False
        return True
