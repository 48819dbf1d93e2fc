"""Paints the tiles of walls, openings, stairs, hatches, columns, pools and shadows. What has a front faces south."""

from collections.abc import Callable, Iterator
from functools import partial

from housewright.draw.tileset.brush import TILE_PX, Brush, Colour, shade

EDGE = "#26211f"
WALL = "#6a625c"
OAK = "#8a552b"
STONE = "#d8d1c0"
IRON = "#4a4f58"
GOLD = "#f2bf3c"
SHADOW = (24, 16, 30)
SECRET = "#a64fc0"
TREAD = "#c9985c"
SPIRAL_TREADS = 12
SPIRAL_GAP = 30  # in degrees, to each side of south, where a spiral has no treads
SHADOW_PX = 7
SHADOW_ALPHA = 84


def _joined() -> Iterator[tuple[int, int, list[bool]]]:
    """Yields the place of each of sixteen tiles, and whether it joins to the north, east, south and west."""
    for number in range(16):
        yield number % 4 * TILE_PX, number // 4 * TILE_PX, [bool(number >> bit & 1) for bit in range(4)]


def _arms(brush: Brush, x: int, y: int, joins: list[bool], inset: int, colour: Colour) -> None:
    """Paints a square in a tile, drawn out to each edge that it joins."""
    north, east, south, west = (0 if joined else inset for joined in joins)
    brush.box(x + inset, y + north, TILE_PX - 2 * inset, TILE_PX - north - south, colour)
    brush.box(x + west, y + inset, TILE_PX - west - east, TILE_PX - 2 * inset, colour)


def _wall(brush: Brush) -> None:
    brush.flood(EDGE)
    for x, y, joins in _joined():
        _arms(brush, x, y, joins, 1, shade(WALL, 1.32))
        _arms(brush, x, y, joins, 2, shade(WALL, 0.82))
        _arms(brush, x, y, joins, 3, WALL)
        if joins[1]:
            brush.box(x + TILE_PX - 1, y + 3, 1, TILE_PX - 6, shade(WALL, 0.86))
        if joins[2]:
            brush.box(x + 3, y + TILE_PX - 1, TILE_PX - 6, 1, shade(WALL, 0.86))


def _rail(brush: Brush) -> None:
    for x, y, joins in _joined():
        _arms(brush, x, y, joins, 5, EDGE)
        _arms(brush, x, y, joins, 6, OAK)
        _arms(brush, x, y, joins, 7, shade(OAK, 1.25))
        if joins not in ([True, False] * 2, [False, True] * 2):
            brush.framed(x + 3, y + 3, 10, 10, OAK, EDGE)
            brush.box(x + 6, y + 6, 4, 4, shade(OAK, 1.35))


def _window(brush: Brush) -> None:
    brush.framed(0, 0, brush.width, TILE_PX, STONE, EDGE)
    brush.box(1, 4, brush.width - 2, 8, "#3c4a55")
    for x in range(0, brush.width, TILE_PX):
        brush.box(x + 1, 5, TILE_PX - 2, 6, "#93cfe6")
        brush.box(x + 3, 6, 5, 1, "#e6f7fb")


def _casement(brush: Brush) -> None:
    """Paints a window that opens, which has a frame of oak and a gold latch."""
    _window(brush)
    for y in (2, 12):
        brush.box(1, y, brush.width - 2, 2, OAK)
    brush.framed(brush.width - 9, 5, 6, 6, GOLD, EDGE)


def _secret_door(brush: Brush) -> None:
    brush.framed(0, 0, brush.width, TILE_PX, WALL, EDGE)
    for x in range(2, brush.width, 8):
        brush.box(x, 6, 5, 4, SECRET)


def _door(brush: Brush, locked: bool) -> None:
    """Paints a door whose hinge is to the west."""
    colour = "#7c3328" if locked else "#b06f32"
    brush.framed(0, 3, brush.width, 10, colour, EDGE)
    brush.box(1, 4, brush.width - 2, 1, shade(colour, 1.25))
    for x in range(7, brush.width - 1, 8):
        brush.box(x, 4, 1, 8, shade(colour, 0.72))
    brush.box(1, 7, 12, 2, IRON)
    if locked:
        brush.framed(brush.width - 15, 1, 12, 14, GOLD, EDGE)
        brush.box(brush.width - 11, 5, 4, 3, EDGE)
        brush.box(brush.width - 10, 8, 2, 3, EDGE)
    else:
        for y in (0, 12):
            brush.framed(brush.width - 10, y, 4, 4, GOLD, EDGE)


def _threshold(brush: Brush) -> None:
    brush.flood(shade(STONE, 0.72))
    brush.box(0, 1, brush.width, TILE_PX - 2, shade(STONE, 0.92))
    brush.fleck(20, 0.04, width=2)


def _tread(brush: Brush, colour: str) -> None:
    """Paints a tread that is climbed from the south, so the tread above it shades its north edge."""
    for y, light in enumerate((0.5, 0.68, 0.8, 0.9, *[1.0] * 10, 1.1, 1.16)):
        brush.box(0, y, brush.width, 1, shade(colour, light))
    for x in (0, brush.width - 1):
        brush.box(x, 0, 1, TILE_PX, shade(colour, 0.55))


def _landing(brush: Brush, colour: str) -> None:
    brush.slab(0, 0, TILE_PX, TILE_PX, colour, shade(colour, 0.88))
    brush.fleck(8, 0.03, width=3)


def _spiral(brush: Brush) -> None:
    """Paints a spiral that is open to the south, and goes up clockwise."""
    going = (360 - 2 * SPIRAL_GAP) / SPIRAL_TREADS
    for tread in range(SPIRAL_TREADS):
        start = 90 + SPIRAL_GAP + tread * going
        brush.wedge(start, start + going, shade(TREAD, 0.72 + 0.45 * tread / SPIRAL_TREADS), EDGE)


def _newel(brush: Brush) -> None:
    brush.disc(0, 0, TILE_PX, OAK, EDGE)
    brush.disc(4, 4, TILE_PX - 8, shade(OAK, 1.35))


def _post(brush: Brush) -> None:
    brush.framed(0, 0, TILE_PX, TILE_PX, shade(WALL, 1.32), EDGE)
    brush.box(3, 3, TILE_PX - 6, TILE_PX - 6, WALL)


def _ladder(brush: Brush, well: bool) -> None:
    """Paints a ladder that is climbed from the south, alone or in the hole that it goes down."""
    if well:
        brush.framed(0, 0, brush.width, brush.height, SHADOW, OAK)
    colour = shade(TREAD, 0.75 if well else 1.1)
    for y in range(2, brush.height, 8):
        brush.framed(10, y, brush.width - 20, 4, colour, EDGE)
    for x in (7, brush.width - 12):
        brush.framed(x, 0, 5, brush.height, colour, EDGE)


def _trapdoor(brush: Brush) -> None:
    """Paints a trapdoor whose hinges are to the south. Its irons lie in the corner tiles, which do not repeat."""
    side = brush.width
    brush.framed(0, 0, side, side, shade(OAK, 0.7), EDGE)
    brush.framed(3, 3, side - 6, side - 6, shade(OAK, 1.25), EDGE)
    for x in range(8, side - 4, 8):
        brush.box(x, 4, 1, side - 8, shade(OAK, 0.8))
    for x in (10, side - 14):
        brush.framed(x, side - 15, 4, 14, IRON, EDGE)
    brush.disc(side - 15, 6, 9, IRON, EDGE)
    brush.disc(side - 13, 8, 5, shade(OAK, 1.25), EDGE)


def _secret_trapdoor(brush: Brush) -> None:
    """Paints a dashed line round a piece of the floor."""
    for along in range(2, brush.width, 8):
        for edge in (0, brush.width - 3):
            brush.box(along, edge, 5, 3, SECRET)
            brush.box(edge, along, 3, 5, SECRET)


def _grating(brush: Brush) -> None:
    brush.flood(SHADOW)
    for along in range(1, TILE_PX, 4):
        brush.box(along, 0, 2, TILE_PX, shade(IRON, 1.5))
    brush.box(0, 7, TILE_PX, 2, shade(IRON, 1.2))


def _column(brush: Brush) -> None:
    side = brush.width
    if side > TILE_PX:
        brush.framed(1, 1, side - 2, side - 2, shade(STONE, 0.88), EDGE)
    for share, light in ((0.0, 0.8), (0.1, 1.0), (0.22, 1.12)):
        inset = round(share * side) + 4 * (side > TILE_PX)
        brush.disc(inset, inset, side - 2 * inset, shade(STONE, light), None if share else EDGE)


def _pool(brush: Brush) -> None:
    side = brush.width
    brush.framed(0, 0, side, side, shade(STONE, 1.06), shade(STONE, 0.45))
    brush.framed(8, 8, side - 16, side - 16, "#3f86a3", shade(STONE, 0.55))
    brush.box(12, 12, side - 21, side - 21, "#57a7c2")
    for x, y in ((18, 20), (25, 27)):
        brush.box(x, y, 5, 1, "#7fc2d6")


def _shadow(brush: Brush) -> None:
    """Paints eight tiles of shadow, numbered by the walls to the north (1), the west (2) and the north-west (4)."""
    for number in range(8):
        left, top = number % 4 * TILE_PX, number // 4 * TILE_PX
        north, west, corner = (number >> bit & 1 for bit in range(3))
        for x in range(TILE_PX):
            for y in range(TILE_PX):
                # Where the wall starts at this tile, its shadow starts on the slant.
                reaches = [y] * (north and (corner or x >= y)) + [x] * (west and (corner or y >= x))
                nearest = min(reaches + [max(x, y)] * corner, default=SHADOW_PX)
                if nearest < SHADOW_PX:
                    alpha = SHADOW_ALPHA * (2 * SHADOW_PX - nearest) // (2 * SHADOW_PX)
                    brush.box(left + x, top + y, 1, 1, (*SHADOW, alpha))


def _gloom(brush: Brush) -> None:
    """Paints a row of ever darker tiles, to lay over a stair that goes down."""
    for step, x in enumerate(range(0, brush.width, TILE_PX)):
        brush.box(x, 0, TILE_PX, TILE_PX, (*SHADOW, 40 + 45 * step))


FABRIC: dict[str, Callable[[Brush], None]] = {
    "wall": _wall,
    "rail": _rail,
    "window": _window,
    "door": partial(_door, locked=False),
    "locked-door": partial(_door, locked=True),
    "secret-door": _secret_door,
    "casement": _casement,
    "newel": _newel,
    "grating": _grating,
    "post": _post,
    "ladder": partial(_ladder, well=False),
    "ladder-well": partial(_ladder, well=True),
    "trapdoor": _trapdoor,
    "secret-trapdoor": _secret_trapdoor,
    "small-spiral": _spiral,
    "spiral": _spiral,
    "great-spiral": _spiral,
    "threshold": _threshold,
    "stair": partial(_tread, colour=TREAD),
    "steps": partial(_tread, colour="#c9c2b1"),
    "stair-landing": partial(_landing, colour=TREAD),
    "steps-landing": partial(_landing, colour="#c9c2b1"),
    "column": _column,
    "great-column": _column,
    "pool": _pool,
    "shadow": _shadow,
    "gloom": _gloom,
}
