"""A size whose sides could be in two different units is refused."""

import pytest

from housewright.readers import units


@pytest.mark.parametrize("typed", ["40 x 32'6\"", "32ft 6in by 40"])
def test_feet_and_inches_beside_a_bare_number_are_refused(typed):
    with pytest.raises(units.Misread, match="but none on '40'"):
        units.size(typed)


def test_feet_and_inches_beside_feet_are_read():
    assert units.size("40' x 32'6\"") == (12.192, 9.906)
