"""Walls mirror where the brief asks that they do."""

import pytest
from msgspec.structs import replace
from sketches import sketch

from housewright.checks import check
from housewright.model.brief import Brief
from housewright.model.geometry import Rect

BOTH_WAYS = "AABBBCC DDDEFFF GGHHHII"
LEFT_TO_RIGHT = "AABBBCC DDDEFFF GGGHIII"
ONE_WALL_MOVED = "AABBBBC DDDEFFF GGHHHII"


def faults(*drawings, layout="villa", symmetry="left-right"):
    building = sketch(*drawings, brief=Brief(layout=layout, symmetry=symmetry))
    return [fault for fault in check(building) if fault.rule == "symmetry"]


@pytest.mark.parametrize("layout", ["villa", "palladian"])
def test_one_wall_out_of_place_is_reported_on_its_storey(layout):
    assert faults(LEFT_TO_RIGHT, BOTH_WAYS, layout=layout) == []
    (fault,) = faults(LEFT_TO_RIGHT, ONE_WALL_MOVED, layout=layout)
    assert (fault.level, fault.place) == (1, (0, 0))
    assert "left to right" in fault.message


def test_both_asks_for_front_to_back_as_well():
    assert faults(BOTH_WAYS, symmetry="both") == []
    (fault,) = faults(LEFT_TO_RIGHT, symmetry="both")
    assert "front to back" in fault.message


def test_the_axis_is_the_middle_of_the_house_and_not_of_its_plot():
    assert faults("..AABCC ..DDDDD") == []


def test_a_villa_on_a_footprint_is_held_to_the_axes_that_the_footprint_has():
    def messages(drawing, *plot):
        building = replace(sketch(drawing, brief=Brief(layout="villa")), plot=plot)
        return [fault.message for fault in check(building) if fault.rule == "symmetry"]

    facing_east = Rect(0, 0, 2, 3), Rect(2, 0, 2, 1), Rect(2, 2, 2, 1)
    assert messages("AABB CC.. DDEE", *facing_east) == []
    assert "front to back" in messages("ABBB CC.. DDEE", *facing_east)[0]
    assert messages("ABBB CC.. DD..", *facing_east[:2]) == []
    assert "left to right" in messages("ABBB", Rect(0, 0, 10**6, 10**6))[0]


def test_an_upper_storey_keeps_to_the_axis_of_the_ground():
    assert faults("AABCC", "ABC..")


def test_rooms_of_several_rects_mirror_however_they_are_cut_up():
    assert faults("AAABBB ACCCCB ACCCCB") == []


@pytest.mark.parametrize("keys", [{"symmetry": "none"}, {"layout": "fitted"}])
def test_nothing_is_asked_of_other_houses(keys):
    assert faults(ONE_WALL_MOVED, **keys) == []
