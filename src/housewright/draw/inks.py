"""Pens, the colours of a plan, and the mixing of colours for every picture. A colour is written as #rrggbb."""

import math
from typing import NamedTuple

from housewright.model.building import Building
from housewright.model.kinds import Access
from housewright.model.limits import HOME_CELL_M
from housewright.model.thickness import slimness

FULL_SCALE_PX = 50  # to the metre

PAPER = "#faf6ec"
INK = "#2b2723"
SOFT_INK = "#6b6256"
FAINT_INK = "#b3a995"
WHITE = "#fffdf8"
ACCENT = "#a3432c"
GLASS = "#dcebf0"
TIMBER = "#c9a574"
STONE = "#e6e0d1"
STAIR = "#f6efdf"
ROOF_BELOW = "#efe9db"
NOTE_INK = "#968c79"
PAVING = "#e5e7d2"
PAVING_JOINT = "#c5c9b0"
BARE_FLOOR = "#fdfaf2"
GRAVEL = "#f0ead6"
LAWN = "#d3dfb4"
HEDGE = "#a5bb86"
WATER = "#b7d8e2"
EARTH = "#ebe1cb"
VOID = "#f1eee6"

FLOORS: dict[Access, str] = {
    "circulation": BARE_FLOOR,
    "shared": "#f4e7cc",
    "private": "#e4e8e2",
    "closet": "#e9e4d9",
    "outside": "#e5d9c6",
}

SHADOW = "#171226"
SUNLIGHT = "#fff4d2"


class Pen(NamedTuple):
    """A kind of line. Its width and its dashes are in pixels, on a plan at full scale."""

    colour: str
    width: float
    dashes: tuple[float, ...] = ()


OUTLINE = Pen(INK, 0.9)
FINE = Pen(SOFT_INK, 0.7)
FAINT = Pen(FAINT_INK, 0.8)
OVERHEAD = Pen(SOFT_INK, 0.8, (4, 3))
JOINT = Pen(PAVING_JOINT, 0.6)
LEAF = Pen("#6f8757", 0.7)
RIPPLE = Pen("#e3f1f4", 0.9)
WALKING_LINE = Pen(ACCENT, 1.1)
BOLD = Pen(INK, 1.6)


def inks_on(floor: str) -> tuple[str, str]:
    """The strong and the soft ink that can be read on a floor of some colour."""
    red, green, blue = bytes.fromhex(floor[1:])
    lightness = (0.299 * red + 0.587 * green + 0.114 * blue) / 255
    if lightness < 0.5:
        return WHITE, WHITE
    return INK, SOFT_INK if lightness > 0.8 else INK


def weight_at(scale: float) -> float:
    """The factor for pens' widths at so many pixels to the metre.

    It changes more slowly than the scale, so that lines stay in sight.
    """
    return math.pow(scale / FULL_SCALE_PX, 0.7)


def blend(colour: str, other: str, share: float) -> str:
    """A colour mixed with some share of another."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(share * added + (1 - share) * own) for own, added in pairs).hex()


def lit(colour: str, light: float) -> str:
    """A colour in some light, from -1, which is deep shadow, to 1, which is full sun."""
    return blend(colour, SUNLIGHT if light > 0 else SHADOW, min(abs(light), 1))


def glaze(colour: str, opacity: float) -> str:
    """A colour with an opacity, as #rrggbbaa, so that what is under it shows."""
    return f"{colour}{round(255 * opacity):02x}"


def sign_scale(building: Building) -> float:
    """The factor for the size of arrows and their words, to suit cells smaller or larger than a home's."""
    return max(slimness(building), building.cell / HOME_CELL_M[1])
