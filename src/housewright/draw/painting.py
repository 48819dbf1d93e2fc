"""What the pictures in colour share: battle maps, and the maps of towns. A point is a complex number, x + yj."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise

from housewright.draw.canvas import UNSMOOTHED, Canvas
from housewright.draw.inks import Pen


class Painting(Canvas):
    """A canvas that takes glazes, which are colours with an opacity."""

    @contextmanager
    def unsmoothed(self) -> Iterator[None]:
        """Turns off anti-aliasing for what is drawn meanwhile, which is then much quicker to render.

        It suits edges that are faint, straight or inked afterwards.
        """
        self._elements.append(f'<g class="{UNSMOOTHED}">')
        yield
        self._elements.append("</g>")

    def _path(self, steps: str, fill: str, pen: Pen | None, style: str = "") -> None:
        """Adds a path. A glaze's opacity is written apart, as not every program reads a colour of eight digits."""
        if pen and (opacity := opacity_of(pen.colour)) < 1:
            pen, style = pen._replace(colour=pen.colour[:7]), f'{style} stroke-opacity="{opacity:.3f}"'
        if (opacity := opacity_of(fill)) < 1:
            style += f' fill-opacity="{opacity:.3f}"'
        super()._path(steps, fill[:7], pen, style)


def opacity_of(colour: str) -> float:
    return int(colour[7:] or "ff", 16) / 255


def eased(line: Sequence[complex], times: int) -> list[complex]:
    """The line with its corners cut so many times, which is Chaikin's curve. A closed line stays closed."""
    for _ in range(times):
        cut = [point for a, b in pairwise(line) for point in ((3 * a + b) / 4, (a + 3 * b) / 4)]
        line = [*cut, cut[0]] if line[0] == line[-1] else [line[0], *cut, line[-1]]
    return list(line)
