"""Draws the signs of a heist, each about a point and within a radius, and holds their colours."""

import cmath
import math
from collections.abc import Callable
from string import ascii_uppercase

from housewright.draw.canvas import Canvas, Line, Point
from housewright.draw.inks import INK, WHITE, Pen, blend

GOLD = "#f2bf3c"
RUBY = "#c2273d"
WAY_IN = "#7be3a8"
THIEF = "#17151c"
GUARDS = ("#2a52cc", "#d9541a", "#12854a", "#8a3cb8", "#d02d7a", "#0a97ad", "#77800a", "#8a5632")
KEYS = ("#7fd6e8", "#f7a1c4", "#b4e06a", "#c9b2f7", "#ffb877", "#d5d9de")  # pale, to bear a dark letter
SIGHT_OPACITY = "80"  # in hexadecimal

Sign = Callable[[Canvas, Point, float], None]  # draws itself about a point, within a radius


def guard_colour(index: int) -> str:
    return GUARDS[index % len(GUARDS)]


def sight_colour(index: int) -> str:
    """The colour of the floor that a guard sees."""
    return blend(guard_colour(index), "#ffffff", 0.25)


def key_letter(index: int) -> str:
    """The letter of a key's number: A to Z, and then A2 to Z2."""
    lap, letter = divmod(index, len(ascii_uppercase))
    return ascii_uppercase[letter] + (str(lap + 1) if lap else "")


def draw_loot(canvas: Canvas, at: Point, radius: float, prize: bool, number: str = "") -> None:
    """Draws a coin, or for the prize a star."""
    if prize:
        points = [cmath.rect(0.88 if i % 2 else 1.38, math.pi * (i / 8 - 0.5)) for i in range(16)]
        canvas.fill([_placed(points, at, radius)], GOLD, _edge(canvas, radius))
        canvas.disc(at, 0.7 * radius, RUBY)
    else:
        canvas.disc(at, 0.88 * radius, GOLD, _edge(canvas, radius))
        canvas.disc(at, 0.68 * radius, "#fbe08c")
    _letter(canvas, number, at, radius, WHITE if prize else INK)


def draw_key(canvas: Canvas, at: Point, radius: float, index: int) -> None:
    """Draws a key, with its letter on its bow."""
    colour, edge = KEYS[index % len(KEYS)], _edge(canvas, radius)
    shank = (-0.19j, 1.3 - 0.19j, 1.3 + 0.62j, 1.02 + 0.62j, 1.02 + 0.36j, 0.86 + 0.36j, 0.86 + 0.62j)
    canvas.fill([_placed([*shank, 0.58 + 0.62j, 0.58 + 0.19j, 0.19j], at, radius)], colour, edge)
    bow = at[0] - 0.45 * radius, at[1]
    canvas.disc(bow, 0.76 * radius, colour, edge)
    _letter(canvas, key_letter(index), bow, radius, INK)


def draw_lock(canvas: Canvas, at: Point, radius: float, index: int, opened: bool = False) -> None:
    """Draws a padlock, in the colour and with the letter of its key."""
    hoop = [cmath.rect(0.46, -math.pi * i / 6) - 0.62j for i in range(7)]
    shackle = [0.46 - 0.3j, *hoop, -0.46 - 0.3j]
    if opened:
        shackle = [0.46 - 0.3j, *(complex(0.92 - z.real, z.imag - 0.16) for z in hoop)]
    edge = _edge(canvas, radius)
    for colour, width in ((WHITE, 4.2), (INK, 2.2)):
        canvas.trail([_placed(shackle, at, radius)], Pen(colour, width * edge.width))
    body = (-0.76 - 0.42j, 0.76 - 0.42j, 0.76 + 0.82j, -0.76 + 0.82j)
    canvas.fill([_placed(list(body), at, radius)], KEYS[index % len(KEYS)], edge)
    _letter(canvas, key_letter(index), (at[0], at[1] + 0.2 * radius), radius, INK)


def draw_way_in(canvas: Canvas, at: Point, radius: float, across: Point = (1, 0)) -> None:
    """Draws an arrow that points both ways across a wall."""
    half = (0.36 - 0.16j, 0.36 - 0.5j, 1.05, 0.36 + 0.5j, 0.36 + 0.16j)
    arrow = [complex(*across) * end * z for end in (1, -1) for z in half]
    canvas.fill([_placed(arrow, at, radius)], WAY_IN, _edge(canvas, radius))


def draw_guard(
    canvas: Canvas, at: Point, radius: float, index: int, facing: Point | None, afar: bool = False
) -> None:
    """Draws a guard, as a numbered disc that points the way he faces. It is hollow if he is on another storey."""
    fill, ink = (WHITE, guard_colour(index)) if afar else (guard_colour(index), WHITE)
    if facing:
        point = [complex(*facing) * z for z in (1.5, 0.55 + 0.66j, 0.55 - 0.66j)]
        canvas.fill([_placed(point, at, radius)], guard_colour(index), _edge(canvas, radius, WHITE))
    canvas.disc(at, 0.86 * radius, fill, _edge(canvas, radius, ink, 1.5))
    _letter(canvas, f"G{index + 1}", at, radius, ink)


def draw_pause(canvas: Canvas, at: Point, radius: float, colour: str, turns: int) -> None:
    """Draws a ring round the number of turns for which someone stands still."""
    canvas.disc(at, 0.6 * radius, WHITE, _edge(canvas, radius, colour, 1.5))
    _letter(canvas, str(turns), at, 0.8 * radius, colour)


def draw_rank(canvas: Canvas, at: Point, radius: float, rank: str) -> None:
    """Draws a tag under another sign, for its place in the order of takings."""
    x, y, half = at[0], at[1] + 1.3 * radius, 0.4 * radius * canvas.typeface.width(rank)
    for colour, thickness in ((WHITE, 1.2), (THIEF, 1.0)):
        canvas.trail([[(x - half, y), (x + half, y)]], canvas.pen(colour, thickness * radius))
    canvas.text(rank, (x, y), 0.9 * radius, WHITE, bold=True)


def draw_thief(canvas: Canvas, at: Point, radius: float, hidden: bool = False) -> None:
    """Draws the thief as a masked face. If he hides, only the eyes show clearly."""
    if hidden:
        canvas.disc(at, 0.8 * radius, THIEF + "b0", _edge(canvas, radius, WHITE)._replace(dashes=(2, 2)))
    else:
        canvas.disc(at, 0.95 * radius, THIEF, _edge(canvas, radius, WHITE, 1.8))
    for side in (-1, 1):
        eye = (0.1 + 0.06j, 0.3 - 0.2j, 0.66 - 0.28j, 0.58 + 0.1j, 0.32 + 0.2j)
        canvas.fill([_placed([complex(side * z.real, z.imag) for z in eye], at, radius)], WHITE)


def arrowhead(at: Point, radius: float, heading: Point) -> Line:
    shape = (0.46, -0.34 + 0.36j, -0.16, -0.34 - 0.36j)
    return _placed([complex(*heading) * z for z in shape], at, radius)


def _placed(points: list[complex], at: Point, radius: float) -> Line:
    return [(at[0] + radius * z.real, at[1] + radius * z.imag) for z in points]


def _edge(canvas: Canvas, radius: float, colour: str = INK, weight: float = 1.0) -> Pen:
    return canvas.pen(colour, 0.085 * weight * radius)


def _letter(canvas: Canvas, text: str, at: Point, radius: float, colour: str) -> None:
    if text:
        canvas.text(text, at, radius * min(1.15, 1.2 / canvas.typeface.width(text)), colour, bold=True)
