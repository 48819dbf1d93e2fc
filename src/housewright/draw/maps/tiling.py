"""A canvas for maps, whose cells and rectangles come by the thousand or by the million."""

import base64
import io
from collections.abc import Sequence
from math import ceil
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from housewright.draw.canvas import Canvas
from housewright.draw.inks import Pen

MAX_SHAPES = 100_000  # more would stall a browser, so they are drawn as a bitmap

Rects = NDArray[Any]  # (n, 4): x, y, width, height


class TileCanvas(Canvas):
    """A canvas whose unit is the cell. Its scale is a whole number of pixels to a cell, or of cells to a pixel."""

    def cells(self, shades: NDArray[np.uint8], colours: Sequence[str | None]) -> None:
        """Fills each cell of `shades[y, x]` with the colour at that place in the list, if there is one."""
        changes = np.ones(shades.shape, bool)
        np.not_equal(shades[:, 1:], shades[:, :-1], out=changes[:, 1:])
        if self.scale < 1 or np.count_nonzero(changes) > MAX_SHAPES // 10:
            self._bitmap(shades[:: self._step, :: self._step], colours, shades.shape)
            return
        starts = np.flatnonzero(changes)
        y, x = np.divmod(starts, shades.shape[1])
        runs = np.column_stack((x, y, np.diff(starts, append=shades.size))) * int(self.scale)
        for shade, colour in enumerate(colours):
            if colour:
                rows = runs[shades.flat[starts] == shade].tolist()
                self._path("".join(f"M{x} {y}h{w}v{self.scale:g}h-{w}Z" for x, y, w in rows), colour, None)

    def rects(self, rects: Rects, shades: NDArray[np.uint8], colours: Sequence[str], pen: Pen | None) -> None:
        """Fills rectangles that don't overlap, each with the colour at its shade's place in the list."""
        if len(rects) > MAX_SHAPES:
            if rects.dtype.kind == "f":  # a bitmap has whole cells
                corners = np.rint(rects[:, :2])
                rects = np.hstack([corners, np.rint(rects[:, :2] + rects[:, 2:]) - corners]).astype(np.int64)
            width, height = (rects[:, :2] + rects[:, 2:]).max(axis=0).tolist()
            self._bitmap(self._painted(rects, shades + 1), [None, *colours], (height, width))
            return
        for shade in np.unique(shades).tolist():
            boxes = (rects[shades == shade] * self.scale).round(2).tolist()
            self._elements.append(f'<g fill="{colours[shade]}"{self._inked(pen)}>')
            for x, y, w, h in boxes:
                self._elements.append(f'<rect x="{x:g}" y="{y:g}" width="{w:g}" height="{h:g}"/>')
            self._elements.append("</g>")

    @property
    def _step(self) -> int:
        """The cells to a pixel of a bitmap."""
        return ceil(round(1 / self.scale, 6))

    def _painted(self, rects: Rects, shades: NDArray[np.uint8]) -> NDArray[np.uint8]:
        """A bitmap of the rectangles' shades.

        It marks each one's corners, and sums the marks down and across. The bytes wrap round, harmlessly.
        """
        x0, y0, x1, y1 = -(-np.hstack((rects[:, :2], rects[:, :2] + rects[:, 2:])).T // self._step)
        marks = np.zeros((y1.max() + 1, x1.max() + 1), np.uint8)
        for y, x, add in ((y0, x0, np.add), (y0, x1, np.subtract), (y1, x0, np.subtract), (y1, x1, np.add)):
            add.at(marks, (y, x), shades)
        return marks.cumsum(axis=0, dtype=np.uint8).cumsum(axis=1, dtype=np.uint8)[:-1, :-1]

    def _bitmap(
        self, shades: NDArray[np.uint8], colours: Sequence[str | None], cells: tuple[int, ...]
    ) -> None:
        image, file = Image.fromarray(np.ascontiguousarray(shades)), io.BytesIO()
        image.putpalette(b"".join(bytes.fromhex(f"{c[1:]}ff") if c else bytes(4) for c in colours), "RGBA")
        image.save(file, "PNG")
        self._elements.append(
            f'<image width="{cells[1] * self.scale:g}" height="{cells[0] * self.scale:g}" '
            'preserveAspectRatio="none" image-rendering="optimizeSpeed" style="image-rendering:pixelated" '
            f'href="data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"/>'
        )
