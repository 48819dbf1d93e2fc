"""Paints the tiles of floors, the ground and roofs, in patterns that repeat both ways."""

from collections.abc import Callable
from functools import partial
from itertools import product

from housewright.draw.tileset.brush import Brush, shade


def _courses(
    brush: Brush, colour: str, depth: int, lengths: tuple[int, ...], joint: float = 0.76, spread: float = 0.05
) -> None:
    """Paints rows of boards or stones, whose lengths fill the block's width."""
    for row, y in enumerate(range(0, brush.height, depth)):
        x = row * 3 * brush.width // 8 % brush.width
        for length in brush.stream.sample(lengths, len(lengths)):
            brush.slab(x, y, length, depth, brush.varied(colour, spread), shade(colour, joint))
            x = (x + length) % brush.width


def _floorboards(brush: Brush) -> None:
    _courses(brush, "#c39a66", 8, (64,), joint=0.78)
    brush.fleck(50, 0.04, width=7)


def _flagstones(brush: Brush, colour: str, lengths: tuple[int, ...]) -> None:
    _courses(brush, colour, 16, lengths, joint=0.8, spread=0.04)
    brush.fleck(160, 0.04, width=2)


def _squares(brush: Brush, side: int, colours: tuple[str, str], joint: str, spread: float) -> None:
    for column, row in product(range(brush.width // side), repeat=2):
        colour = brush.varied(colours[(column + row) % 2], spread)
        brush.slab(column * side, row * side, side, side, colour, joint)


def _parquet(brush: Brush) -> None:
    for x, y, offset in product(range(0, brush.width, 16), range(0, brush.height, 16), range(0, 16, 4)):
        if (x + y) % 32:
            brush.slab(x + offset, y, 4, 16, brush.varied("#b9854f", 0.04), "#a07142")
        else:
            brush.slab(x, y + offset, 16, 4, brush.varied("#c6945c", 0.04), "#a97a48")


def _mosaic(brush: Brush) -> None:
    """Paints a lattice of diamonds, with a rosette in each."""
    for x, y in product(range(16), repeat=2):
        reach = abs(x - 8) + abs(y - 8)
        colour = {0: "#d9ac55", 1: "#bf7a5e", 2: "#bf7a5e", 8: "#a9b0a8"}.get(reach, "#e9dfc8")
        brush.slab(4 * x, 4 * y, 4, 4, brush.varied(colour, 0.02), shade(colour, 0.94))


def _loose(brush: Brush, colour: str, spread: float) -> None:
    brush.flood(colour)
    brush.fleck(120, spread / 3, width=5, height=3)
    brush.fleck(260, spread, width=2)


def _grass(brush: Brush, colour: str = "#7b9f56") -> None:
    brush.flood(colour)
    brush.fleck(90, 0.02, width=6, height=4)
    brush.fleck(150, 0.09, height=2)
    for x, y in (brush.spot() for _ in range(7)):
        for dx, dy in ((0, 1), (2, 0), (4, 1)):
            brush.box(x + dx, y + dy, 1, 3 - dy, shade(colour, 0.86))


def _flowers(brush: Brush) -> None:
    brush.flood("#3f6536")
    for x, y in (brush.spot() for _ in range(220)):
        brush.slab(x, y, 5, 4, brush.varied("#5a8a45", 0.14), "#45703a")
    for colour in ("#f2e6c8", "#e58a9a", "#f0c850", "#b79be0") * 5:
        brush.slab(*brush.spot(), 3, 3, colour, shade(colour, 0.7))


def _void(brush: Brush) -> None:
    """Paints a dark drop, with slanting lines across it."""
    brush.flood("#2f3340")
    for x, start in product(range(brush.width), range(0, brush.height, 16)):
        brush.box(x, (start - x) % brush.height, 1, 1, "#444a5c")


FLOORS: dict[str, Callable[[Brush], None]] = {
    "floorboards": _floorboards,
    "parquet": _parquet,
    "flagstones": partial(_flagstones, colour="#b9b09f", lengths=(16, 22, 26)),
    "paving": partial(_flagstones, colour="#cfc8b2", lengths=(32, 32)),
    "quarry-tiles": partial(_squares, side=16, colours=("#bd7f5d",) * 2, joint="#9b6b52", spread=0.05),
    "chequers": partial(_squares, side=32, colours=("#e6dfd0", "#a7aaa8"), joint="#b9b6ac", spread=0.015),
    "mosaic": _mosaic,
    "earth": partial(_loose, colour="#a28764", spread=0.09),
    "painted": partial(_loose, colour="#b5c4c6", spread=0.02),
    "bedrock": partial(_loose, colour="#3d2e22", spread=0.16),
    "void": _void,
    "grass": _grass,
    "gravel": partial(_loose, colour="#d3c7a6", spread=0.12),
    "flowers": _flowers,
    "roof": partial(_courses, colour="#7d5546", depth=8, lengths=(8,) * 8, joint=0.68, spread=0.07),
}
