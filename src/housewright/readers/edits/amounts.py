"""Reads the numbers, lengths, cells, sides and storeys in a phrase. Each reader reads nothing if it returns nothing."""

import math
import re
from typing import NamedTuple

from housewright.errors import HousewrightError, shown
from housewright.model.building import Building
from housewright.model.geometry import Cell, Side
from housewright.model.limits import MAX_SIDE_CELLS
from housewright.readers import units
from housewright.readers.edits.scene import Scene
from housewright.readers.edits.words import Words
from housewright.readers.room_phrases import count_of

MOST_DIGITS = 18
MOST_IN_A_NUMBER = 3  # words, as in "half a dozen"
UP_AND_DOWN = {"up": Side.NORTH, "down": Side.SOUTH}  # on the map


class Storeys(NamedTuple):
    """The storeys that some words mean, the likeliest first. There are none if the building has no such storey."""

    levels: tuple[int, ...]
    which: str = "storey"  # or "cellar" or "attic"

    @property
    def level(self) -> int:
        if not self.levels:
            article = "an" if self.which == "attic" else "a"
            raise HousewrightError(
                f'The building has no such {self.which}. First "add {article} {self.which}".'
            )
        return self.levels[0]


def number(words: Words) -> float | None:
    """A number in digits or in words."""
    if re.fullmatch(r"-?\d+(\.\d+)?", text := words.peek()):
        if len(text) > MOST_DIGITS + 2:
            raise HousewrightError(f"{shown(text)} has too many digits.")
        words.at += 1
        return float(text) if "." in text else int(text)
    if words.peek(1).startswith("poster"):
        return None
    for length in range(MOST_IN_A_NUMBER, 0, -1):
        some = [words.peek(ahead) for ahead in range(length)]
        if (
            all(word.isalpha() and word != "x" for word in some)
            and (count := count_of(" ".join(some))) is not None
        ):
            words.at += length
            return count
    return None


def whole(words: Words) -> int | None:
    start, found = words.at, number(words)
    if isinstance(found, int):
        return found
    words.at = start
    return None


def ordinal(words: Words) -> str:
    """A place in an order, as digits, or as "last", "largest" or "smallest"."""
    if found := re.fullmatch(r"(\d{1,4})(?:st|nd|rd|th)", words.peek()):
        words.at += 1
        return found[1]
    return words.take("ordinals")


def cell(words: Words) -> Cell | None:
    start = words.at
    words.skip(",")
    words.take("measures", "cells")
    x = whole(words) if words.peek(1) == "," else None
    if x is not None and words.skip(",") and (y := whole(words)) is not None:
        return x, y
    words.at = start
    return None


def lengths(words: Words, building: Building) -> tuple[int, ...]:
    """A length, or the two of a size such as 15x20ft, in cells. A number with no unit counts cells."""
    start, amounts = words.at, [_amount(words)]
    after = words.at
    if amounts[0] and words.take("measures", "times") and (second := _amount(words)):
        amounts.append(second)
    else:
        words.at = after
    given = [amount for amount in amounts if amount]
    return tuple(_cells(n, unit or given[-1][1], building, words.typed(start)) for n, unit in given)


def _amount(words: Words) -> tuple[float, str] | None:
    start = words.at
    amount = number(words)
    is_article = amount is None and words.skip("a", "another")
    unit = words.peek() if words.sees("measures", "unit") else "cells" * bool(words.sees("measures", "cells"))
    if amount is None and not (is_article and unit and not words.peek().startswith("tile")):
        words.at = start
        return None
    words.at += bool(unit)
    return 1 if amount is None else amount, unit


def _cells(amount: float, unit: str, building: Building, typed: str) -> int:
    scale = f"A cell of this building is {building.cell:g} m."
    if unit not in ("", "cells"):
        amount *= units.length(f"1{unit}") / building.cell
    elif amount != int(amount):
        raise HousewrightError(f"{shown(typed)} is not a whole number of cells. {scale}")
    cells = int(math.copysign(int(abs(amount) + 0.5), amount))
    if not 0 < abs(cells) <= MAX_SIDE_CELLS:
        raise HousewrightError(f"{shown(typed)} must be from 1 to {MAX_SIDE_CELLS:,} cells. {scale}")
    return cells


def sides(words: Words, scene: Scene) -> tuple[Side, ...]:
    """One side or more, as in "north", "top left" or "north and east"."""
    found: list[Side] = []
    while True:
        start = words.at
        if found:
            words.skip("and", "or", "/", "to", ",")
        if words.sees("levels") or not (term := words.take("sides")):
            words.at = start
            return tuple(dict.fromkeys(found))
        if term in ("front", "back"):
            found.append(scene.front if term == "front" else scene.front.opposite)
        else:
            found += map(Side, term.split())


def storeys(words: Words, building: Building) -> Storeys | None:
    """A storey by its level or its name. The first floor is storey 1, as on the plans, if there is one."""
    main = [storey.level for storey in building.main_storeys]
    cellars = tuple(storey.level for storey in reversed(building.cellars))
    attic = (building.attic.level,) if building.attic else ()
    if term := words.take("levels"):
        return {
            "ground": Storeys((0,)),
            "upper": Storeys(tuple(main[1:]) or attic),
            "top": Storeys((main[-1],)),
            "cellar": Storeys(cellars, "cellar"),
            "lowest": Storeys(cellars[1:], "cellar"),
            "attic": Storeys(attic, "attic"),
        }[term]
    start = words.at
    if words.take("storeys") and (level := whole(words)) is not None:
        return Storeys((level,))
    words.at = start
    if (nth := ordinal(words)).isdecimal() and words.take("storeys"):
        # Where there are just so many floors, the ground floor must have been counted as the first.
        return Storeys((int(nth) - (int(nth) == len(main)),))
    words.at = start
    return None


def is_bare_number(words: Words) -> bool:
    """Whether the next word is a whole number that is no length, size, angle or cell, and so may be a room's."""
    start = words.at
    if not words.peek().isdecimal():
        return False
    words.at += 1
    is_cell = words.peek() == "," and words.peek(1).isdecimal() and " " not in words.typed(start, start + 3)
    is_measure = words.sees("extents") or (words.sees("measures") and words.peek() != "by")
    is_measure = is_measure or (
        words.peek() == "by" and words.peek(1).isdecimal() and words.texts[start - 1] == "to"
    )
    words.at = start
    return not (is_cell or is_measure)
