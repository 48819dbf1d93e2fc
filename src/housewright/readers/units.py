"""Reads numbers, lengths, areas, sizes and ranges as people type them. Results are in metres and square metres."""

import math
import re
from collections.abc import Callable, Mapping

from housewright.errors import shown

FOOT_M = 0.3048
INCH_M = 0.0254
ABOUT = (0.8, 1.3)  # the range that a single area stands for

_METRES = {
    **dict.fromkeys(("", "m", "metre", "metres", "meter", "meters"), 1.0),
    **dict.fromkeys(("ft", "foot", "feet", "'", "’", "\N{PRIME}"), FOOT_M),
    **dict.fromkeys(("in", "inch", "inches", '"', "''", "”", "\N{DOUBLE PRIME}"), INCH_M),
    "cm": 0.01,
    "mm": 0.001,
}
_SQUARE_METRES = {
    **dict.fromkeys(("", "m2", "m²", "m^2", "sqm"), 1.0),
    **dict.fromkeys(("ft2", "ft²", "ft^2", "sqft"), FOOT_M**2),
}
_NUMBER = r"[-+]?(?:\d+(?:[.,]\d+|\.)?|\.\d+)(?:e[-+]?\d+)?"
_FEET_AND_INCHES = (
    r"(\d{1,9}) ?(?:ft|foot|feet|['’\N{PRIME}])[ -]?"
    r"(\d{1,2}(?:\.\d+)?) ?(?:in|inch|inches|''|[\"”\N{DOUBLE PRIME}])?"
)


class Misread(Exception):
    """A value that can't be read. Its message is worded to follow the name of the value's key."""


def whole(value: object) -> int:
    if isinstance(value, str) and re.fullmatch(r"[-+]?\d{1,30}", value.strip()):
        return int(value)
    if isinstance(value, int) and not isinstance(value, bool) and abs(value) < 10**30:
        return int(value)
    amount = _quantity(value, {"": 1.0}, "a whole number")
    if not amount.is_integer():
        raise Misread(f"must be a whole number, not {shown(value)}.")
    return int(amount)


def number(value: object) -> float:
    return _quantity(value, {"": 1.0}, "a number")


def in_units(*signs: str) -> Callable[[object], float]:
    """A reader of a number that may be followed by one of these signs of its unit."""
    return lambda value: _quantity(value, dict.fromkeys(("", *signs), 1.0), "a number")


def chance(value: object) -> float:
    return _quantity(value, {"": 1.0, "%": 0.01}, "a chance, such as 0.3 or 30%")


def length(value: object) -> float:
    if isinstance(value, str) and (both := re.fullmatch(_FEET_AND_INCHES, _tidy(value))):
        return round(float(both[1]) * FOOT_M + float(both[2]) * INCH_M, 6)
    return _quantity(value, _METRES, "a length, such as 1.5, 150cm or 5ft")


def area(value: object) -> float:
    return _quantity(value, _SQUARE_METRES, "an area, such as 20, 20m2 or 200ft2")


def size(value: object) -> tuple[float, float]:
    sides = value
    if isinstance(value, str):
        text = _tidy(value).strip("[]() ")
        sides = re.split(r"[x×*]|by", text)
        sides = _with_shared_unit(sides if len(sides) > 1 else re.split(r", |[, ](?=\d)", text))
    if not isinstance(sides, list) or len(sides) != 2 or "" in sides:
        raise Misread(f"must be a width by a depth, such as 24x16 or 80x60ft, not {shown(value)}.")
    return length(sides[0]), length(sides[1])


def area_range(value: object) -> tuple[float, float]:
    return _range(value, area, ABOUT)


def ratio_range(value: object) -> tuple[float, float]:
    return _range(value, number, (1, 1))


def may_be_thousands(digits: str, mark: str) -> bool:
    """Whether a comma or a point could as well part the thousands as the decimals."""
    return digits[-4:-3] == mark and bool(re.fullmatch(r"[-+]?[1-9]\d{0,2}[,.]\d{3}", digits))


def both_readings(digits: str) -> str:
    ones, mark, rest = digits[:-4], digits[-4], digits[-3:]
    # With a comma and three digits after it, the advice would be as unclear as the number.
    decimal = f"{ones}.{rest}" if mark == "," else f"{ones},{rest[:2] if rest[2] == '0' else rest + '0'}"
    return f"{digits} may be {decimal} or {ones}{rest}. Write one of those."


def _range(value: object, read: Callable[[object], float], about: tuple[float, float]) -> tuple[float, float]:
    ends = value if isinstance(value, list) else [value]
    if isinstance(value, str):
        text = _tidy(value).strip("[]() ")
        if (both := re.fullmatch(r"(\d+),(\d+)\D*2?", text)) and float(both[1]) <= float(both[2]):
            low, high = both.groups()
            raise Misread(
                f"is unclear: {shown(value)} may be {low}.{high} or {low}-{high}. Write one of those."
            )
        ends = [*_with_shared_unit(re.split(r"(?<=[^e])[-–]|\.\.|to|, ", text))]
    if len(ends) == 1:
        return round(read(ends[0]) * about[0], 6), round(read(ends[0]) * about[1], 6)
    if len(ends) != 2:
        raise Misread(f"must be one value, or the least and the most, not {shown(value)}.")
    least, most = map(read, ends)
    if least > most:
        raise Misread(f"must be the least and then the most, not {shown(value)}. Swap them.")
    return least, most


def _with_shared_unit(parts: list[str]) -> list[str]:
    """The parts of a size or a range, with the last one's unit given to the first too, as in 80x60ft."""
    parts = [part.strip() for part in parts]
    matches = [re.fullmatch(rf"({_NUMBER}) ?(\D*2?)", part) for part in parts]
    if len(parts) == 2:
        for one, other in (parts, parts[::-1]):
            if re.fullmatch(_FEET_AND_INCHES, one) and re.fullmatch(_NUMBER, other):
                raise _one_unit(one, other)
    if len(matches) != 2 or not matches[0] or not matches[1]:
        return parts
    first, last = matches[0][2], matches[1][2]
    if not last and (_METRES | _SQUARE_METRES).get(first, 1) != 1:
        raise _one_unit(*parts)
    return [f"{matches[0][1]} {first or last}".strip(), parts[1]]


def _one_unit(with_unit: str, without: str) -> Misread:
    return Misread(f"has a unit on {shown(with_unit)} but none on {shown(without)}. Give both a unit.")


def _quantity(value: object, units: Mapping[str, float], wanted: str) -> float:
    amount = math.nan
    if isinstance(value, str):
        parts = re.fullmatch(rf"({_NUMBER})(.*)", _tidy(value))
        if parts and (unit := parts[2].replace(" ", "").removesuffix(".")) in units:
            if may_be_thousands(parts[1], ","):
                raise Misread(f"is unclear: {both_readings(parts[1])}")
            amount = float(parts[1].replace(",", ".")) * units[unit]
    elif isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e300:
        amount = float(value)
    if not math.isfinite(amount):
        raise Misread(f"must be {wanted}, not {shown(value)}.")
    return round(amount, 6) + 0.0  # the sum turns -0.0 into 0.0


def _tidy(text: str) -> str:
    return " ".join(text.lower().split())
