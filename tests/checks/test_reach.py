import pytest
from checks.sound import found, gap, house, opened, walled_up, with_storey
from msgspec.structs import replace
from sketches import sketch

from housewright.checks import check
from housewright.model.geometry import Rect
from housewright.model.storey import Furniture


def furnished(rect, blocks=True, level=0):
    return with_storey(house(), level, furniture=(Furniture("chest", "chest", Rect(*rect), blocks=blocks),))


def test_a_room_with_no_door_is_not_reached():
    assert found(walled_up(house(), "library")) == [("unreachable", 0, (5, 0))]


@pytest.mark.parametrize(("kind", "passed"), [("arch", True), ("open", True), ("rail", False)])
def test_a_rail_is_not_passed(kind, passed):
    building = opened(walled_up(house(), "library"), 0, gap(kind, 5, 2, 5, 3))
    assert found(building) == ([] if passed else [("unreachable", 0, (5, 0))])


def test_nothing_is_reached_without_a_way_in():
    assert [rule for rule, _, _ in found(walled_up(house(), "front"))] == ["unreachable"] * 8


def test_an_upper_storey_is_reached_only_by_a_stair():
    assert {(rule, level) for rule, level, _ in found(replace(house(), stairs=()))} == {("unreachable", 1)}


def test_furniture_cuts_off_floor_only_if_it_blocks():
    [fault] = check(furnished((5, 1, 3, 1)))
    assert str(fault) == "storey 0, cell 5,0: part of room 'L0' cannot be reached from outside [unreachable]"
    assert found(furnished((5, 1, 3, 1), blocks=False)) == []


def test_furniture_out_of_doors_can_block_the_way_in():
    assert ("unreachable", 0, (3, 0)) in found(furnished((4, 5, 1, 1)))


@pytest.mark.parametrize(("level", "cut_off"), [(0, (3, 0)), (1, (3, 4))])
def test_nobody_walks_across_a_flight_or_its_hole(level, cut_off):
    building = furnished((4, 1 if level == 0 else 3, 1, 1), level=level)
    assert ("unreachable", level, cut_off) in found(building)


def test_a_hole_in_the_plan_is_no_way_in():
    assert found(sketch("AAA A.A AAA", openings=[[gap("arch", 1, 1, 2, 1)]])) == [("unreachable", 0, (0, 0))]


def test_the_outside_goes_on_past_the_grid_and_into_a_recess():
    assert found(sketch("AAA A.A A.A", openings=[[gap("arch", 1, 1, 2, 1)]])) == []
    assert found(sketch("AAA A.A AAA", openings=[[gap("arch", 1, 0, 2, 0)]])) == []
