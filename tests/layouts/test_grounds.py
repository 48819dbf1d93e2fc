"""The rectangle in which a grand house is built."""

from itertools import product
from random import Random

import pytest

from housewright.errors import HousewrightError
from housewright.layouts.grounds import grounds
from housewright.model.brief import Brief
from housewright.model.geometry import Rect
from housewright.model.site import Site


def test_the_grounds_are_the_largest_rectangle_in_a_site_that_is_wide_and_deep_enough():
    rng = Random(0)
    every = [Rect(*box) for box in product(range(8), range(6), range(1, 9), range(1, 7))]
    for _ in range(40):
        cells = frozenset(cell for cell in Rect(0, 0, 8, 6).cells() if rng.random() < 0.85)
        least = rng.randint(1, 5), rng.randint(1, 4)
        areas = [r.area for r in every if r.w >= least[0] and r.h >= least[1] and cells.issuperset(r.cells())]
        if areas:
            rect = grounds(Brief(), Site((8, 6), cells), least)
            assert rect.area == max(areas) and cells.issuperset(rect.cells())
        else:
            with pytest.raises(HousewrightError, match=f"at least {least[0]} × {least[1]} m"):
                grounds(Brief(), Site((8, 6), cells), least)


def test_the_size_that_a_refusal_asks_for_is_enough():
    with pytest.raises(HousewrightError, match=r"at least 15\.3 × 18\.3 m"):
        grounds(Brief(cell=1.524, size=(10, 10)), None, (10, 12))
    assert grounds(Brief(cell=1.524, size=(15.3, 18.3)), None, (10, 12)) == Rect(0, 0, 10, 12)
