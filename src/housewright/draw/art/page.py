"""What the two kinds of art share: the page that they lie on, and the pace of their films."""

import math
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from housewright.art.settings import Paper
from housewright.draw.canvas import PX_PER_INCH, Canvas, Picture, Point
from housewright.draw.typeface import Typeface
from housewright.solids.boxes import Box

T = TypeVar("T")

SCREEN_PX = 1200  # the longer side of a picture that is for no paper
MARGIN = 0.06  # round the subject, against the page's shorter side


class ArtPage(NamedTuple):
    """A subject, set in the middle of a page. Its canvases are in the subject's unit."""

    size: tuple[float, float]  # in pixels
    scale: float
    origin: Point  # of the subject, in pixels
    printed: bool

    @staticmethod
    def around(subject: Box, paper: Paper | None) -> "ArtPage":
        width, height = subject.x1 - subject.x0, subject.y1 - subject.y0
        if paper is None:
            margins = 2 * MARGIN * math.sqrt(width * height)
            scale = SCREEN_PX / (max(width, height) + margins)
            size = float(round((width + margins) * scale)), float(round((height + margins) * scale))
        else:
            size = paper.width * PX_PER_INCH, paper.height * PX_PER_INCH
            size = size[::-1] if paper.turns and width > height else size
            margins = 2 * MARGIN * min(size)
            scale = min((size[0] - margins) / width, (size[1] - margins) / height)
        x, y = subject.middle
        origin = round(size[0] / 2 - x * scale), round(size[1] / 2 - y * scale)
        return ArtPage(size, scale, origin, paper is not None)

    def canvas(self) -> Canvas:
        return Canvas(Typeface.of(None), self.scale, 1)

    def pixels(self, point: Point) -> Point:
        return self.origin[0] + point[0] * self.scale, self.origin[1] + point[1] * self.scale

    def picture(self, subject: Canvas, ground: str, title: str) -> Picture:
        sheet = Canvas(subject.typeface, 1, 1)
        width, height = self.size
        sheet.fill([Box(-width, -height, 2 * width, 2 * height)], ground)
        sheet.place(subject, self.origin, "subject")
        picture = sheet.picture(round(width), round(height), title)
        return picture._replace(printed=self.size if self.printed else None)


def in_beats(steps: Sequence[T], most: int) -> list[Sequence[T]]:
    """The steps in groups, one for each beat: a step to each, or as few as will make no more than `most` groups."""
    each = max(1, math.ceil(len(steps) / most))
    return [steps[start : start + each] for start in range(0, len(steps), each)]
