"""Lengths, areas and storeys, in the words that a plan uses for them."""

import math

_ORDINALS = ("Ground", "First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth")


def figure(value: float, places: int) -> str:
    """A number to so many places at most, or to two digits where it is too small for that."""
    return f"{value:,.{places}f}".rstrip("0").rstrip(".") if value >= 1 else f"{value:.2g}"


def area_text(square_metres: float) -> str:
    return f"{figure(round(square_metres) if square_metres >= 10 else square_metres, 1)} m²"


def round_length(most: float) -> tuple[float, int]:
    """The greatest 1, 2 or 5 times a power of ten within a length, and the round parts that it falls into."""
    power = 10.0 ** math.floor(math.log10(most))
    digit, parts = (5, 5) if 5 * power <= most else (2, 4) if 2 * power <= most else (1, 5)
    return digit * power, parts


def storey_name(level: int) -> str:
    if level < 0:
        return "Cellar" if level == -1 else f"Cellar {-level}"
    return f"{_ORDINALS[level]} floor"
