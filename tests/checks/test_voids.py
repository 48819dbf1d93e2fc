import pytest
from checks.sound import found, gap, opened, rules, walled_up, with_room, with_storey
from sketches import sketch

from housewright.model.classical import Column
from housewright.model.geometry import Rect
from housewright.model.storey import Furniture

GROUND = "HHGGGG HHGGGG HHGGGG HHGGGG HHGGGG"
UPPER = "UUUVVV UUUVVV UUUVVV UUUVVV UUUVVV"
NORTHWARD = [(0, 4), (0, 3), (0, 2), (0, 1), (0, 0)]


def hall(ground=GROUND, upper=UPPER):
    """A hall that rises past a gallery, with a stair along the west wall."""
    below = [gap("door", 1, 5, 2, 5), gap("arch", 2, 2, 2, 3)]
    above = [gap("rail", 3, 0, 3, 5, id="rail")]
    kinds = {"H": "hall", "U": "landing", "V": "void", "Y": "courtyard"}
    building = sketch(ground, upper, kinds=kinds, openings=[below, above], paths=[NORTHWARD])
    return with_room(building, "V1", void=True)


def test_a_void_is_parted_from_the_floor_by_a_rail_or_a_wall():
    assert found(hall()) == []
    assert found(walled_up(hall(), "rail")) == []


@pytest.mark.parametrize("kind", ["door", "arch", "open"])
def test_nobody_walks_into_a_void(kind):
    assert found(opened(walled_up(hall(), "rail"), 1, gap(kind, 3, 2, 3, 3))) == [("void-edge", 1, (3, 2))]


def test_a_rail_has_floor_on_one_side():
    assert found(opened(hall(), 1, gap("rail", 6, 1, 6, 3))) == [("rail-in-air", 1, (5, 1))]


def test_a_void_lies_over_a_roofed_room():
    assert ("void", 1, (3, 0)) in found(hall(GROUND.replace("G", "Y")))
    assert ("void", 0, (2, 0)) in found(with_room(hall(), "G0", void=True))


def test_a_void_has_a_roof():
    assert rules(with_room(hall(), "V1", roofed=False)) == {"void"}


def test_no_furniture_stands_in_a_void():
    chest = Furniture("chest", "chest", Rect(4, 1, 1, 1))
    assert found(with_storey(hall(), 1, furniture=(chest,))) == [("in-void", 1, (4, 1))]


def test_a_column_may_stand_on_the_edge_of_a_void_but_not_in_it():
    assert found(with_storey(hall(), 1, columns=(Column((3, 2), 0.2),))) == []
    assert found(with_storey(hall(), 1, columns=(Column((4, 2), 0.2),))) == [("in-void", 1, (3, 1))]


def test_no_stair_comes_up_in_a_void():
    faults = found(hall(upper="VVVUUU " * 5))
    assert {("in-void", 1, (0, 1)), ("in-void", 1, (0, 0))} <= set(faults)
