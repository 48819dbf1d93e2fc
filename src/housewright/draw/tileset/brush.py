"""The brush that paints a block of a tileset's tiles, pixel by pixel."""

from collections.abc import Sequence
from random import Random

from PIL import Image, ImageColor, ImageDraw

TILE_PX = 16

Colour = str | tuple[int, ...]


def shade(colour: Colour, by: float) -> tuple[int, ...]:
    """A colour multiplied by some factor, which makes it lighter above 1 and darker below."""
    channels = ImageColor.getrgb(colour) if isinstance(colour, str) else colour
    return tuple(min(255, round(channel * by)) for channel in channels[:3])


class Brush:
    """Paints in pixels. What runs off the east or the south comes back on the other side, so patterns repeat."""

    def __init__(self, width: int, height: int, stream: Random) -> None:
        self.image = Image.new("RGBA", (width, height))
        self.width, self.height, self.stream = width, height, stream
        self._draw = ImageDraw.Draw(self.image)

    def box(self, x: int, y: int, width: int, height: int, colour: Colour) -> None:
        for left in (x, x - self.width):
            for top in (y, y - self.height):
                self._draw.rectangle((left, top, left + width - 1, top + height - 1), colour)

    def flood(self, colour: Colour) -> None:
        self.box(0, 0, self.width, self.height, colour)

    def slab(self, x: int, y: int, width: int, height: int, colour: Colour, joint: Colour) -> None:
        """Paints a stone or a board, with a joint on its south and east, and the light on its north edge."""
        self.box(x, y, width, height, joint)
        self.box(x, y, width - 1, height - 1, colour)
        self.box(x, y, width - 1, 1, shade(colour, 1.06))

    def framed(self, x: int, y: int, width: int, height: int, colour: Colour, edge: Colour) -> None:
        self.box(x, y, width, height, edge)
        self.box(x + 1, y + 1, width - 2, height - 2, colour)

    def disc(self, x: int, y: int, diameter: int, colour: Colour, edge: Colour | None = None) -> None:
        self._draw.ellipse((x, y, x + diameter - 1, y + diameter - 1), colour, edge)

    def wedge(self, start: float, end: float, colour: Colour, edge: Colour) -> None:
        """Paints a sector of the circle that fills the block, between two angles in degrees clockwise from east."""
        self._draw.pieslice((0, 0, self.width - 1, self.height - 1), start, end, colour, edge)

    def varied(self, colour: Colour, spread: float) -> tuple[int, ...]:
        return shade(colour, 1 + self.stream.uniform(-spread, spread))

    def spot(self) -> tuple[int, int]:
        return self.stream.randrange(self.width), self.stream.randrange(self.height)

    def fleck(self, count: int, spread: float, width: int = 1, height: int = 1) -> None:
        """Paints so many marks at random, each a little lighter or darker than what it lies on."""
        for _ in range(count):
            under = self.image.getpixel(at := self.spot())
            assert isinstance(under, tuple)
            self.box(*at, width, height, self.varied(under, spread))

    def sprite(self, rows: Sequence[str], inks: dict[str, Colour]) -> None:
        """Paints a picture that is drawn as rows of text, in the middle of the block."""
        left, top = (self.width - len(rows[0])) // 2, (self.height - len(rows)) // 2
        for y, row in enumerate(rows):
            for x, letter in enumerate(row):
                if letter in inks:
                    self.box(left + x, top + y, 1, 1, inks[letter])
