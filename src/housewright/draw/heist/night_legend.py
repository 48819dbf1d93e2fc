"""Draws the legend of a heist that is being played: each sign on the board, drawn small."""

from collections.abc import Callable
from functools import partial

from housewright.draw import inks
from housewright.draw.canvas import Canvas, Picture, Point
from housewright.draw.heist import signs
from housewright.draw.heist.night import LAMPLIGHT, PENUMBRA_CELLS, SHADOW
from housewright.draw.typeface import Typeface
from housewright.solids.boxes import Box

SIDE_PX = 26
RADIUS_PX = 8.5

_LIT = (inks.PAPER, LAMPLIGHT)  # the layers of colour on a floor
_DARK = (*_LIT, *[SHADOW] * len(PENUMBRA_CELLS))
Sign = Callable[[Canvas, Point, float], None]


def night_legend() -> list[tuple[str, Picture]]:
    """The meaning of each sign or colour of floor, with a picture of it."""
    entries: dict[str, Sign | tuple[str, ...]] = {
        "You": signs.draw_thief,
        "You, hidden": partial(signs.draw_thief, hidden=True),
        "A guard": partial(signs.draw_guard, index=0, facing=(1, 0)),
        "A guard’s sight": (*_LIT, signs.sight_colour(0) + signs.SIGHT_OPACITY),
        "Loot": partial(signs.draw_loot, prize=False, number="2"),
        "The prize": partial(signs.draw_loot, prize=True, number="1"),
        "A key": partial(signs.draw_key, index=0),
        "Its locked door": partial(signs.draw_lock, index=0),
        "Lamplight": _LIT,
        "The dark": _DARK,
        "The main door": _draw_pointer,
    }
    return [(meaning, _picture(meaning, sign)) for meaning, sign in entries.items()]


def _draw_pointer(canvas: Canvas, at: Point, radius: float) -> None:
    x, y = at
    canvas.fill([[(x, y - radius), (x + radius, y + radius), (x - radius, y + radius)]], inks.ACCENT)


def _picture(meaning: str, sign: Sign | tuple[str, ...]) -> Picture:
    canvas = Canvas(Typeface.of(None), 1, 1)
    if isinstance(sign, tuple):
        for colour in sign:
            canvas.fill([Box(0, 0, SIDE_PX, SIDE_PX).widened(-3).corners()], colour)
    else:
        sign(canvas, (SIDE_PX / 2, SIDE_PX / 2), RADIUS_PX)
    return canvas.picture(SIDE_PX, SIDE_PX, meaning)
