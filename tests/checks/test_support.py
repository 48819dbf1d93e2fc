import pytest
from checks.sound import GROUND, UPPER, found, gap, house, opened, rules, with_room, with_storey
from msgspec.structs import replace
from sketches import sketch

from housewright.model.fabric import Construction
from housewright.model.geometry import Rect
from housewright.model.plan import stacked
from housewright.model.stair import Stair
from housewright.model.storey import Furniture, Room

CONSTRUCTIONS = {
    "stone": Construction(4, 4),
    "brick": Construction(3, 3),
    "timber": Construction(2, 2),
    "tent": Construction(0, 0),
}
UP = ((0, 4), (0, 3), (0, 2), (0, 1), (0, 0))


def tower(*constructions):
    count = len(constructions)
    building = sketch(
        *["AA AA AA AA AA"] * count, openings=[[gap("door", 1, 5, 2, 5)]], paths=[UP] * (count - 1)
    )
    for level, construction in enumerate(constructions):
        building = with_room(building, f"A{level}", construction=construction)
    return replace(building, constructions=CONSTRUCTIONS)


def test_an_upper_room_stands_on_another():
    assert found(house(upper=UPPER.replace("NNN.", "NNNN", 1))) == [("overhang", 1, (8, 0))]


def test_nothing_stands_over_a_yard():
    assert found(house(GROUND.replace("P", "Y"))) == [("over-yard", 1, (0, 4))]


def test_upstairs_furniture_stands_on_a_floor():
    building = with_storey(house(), 1, furniture=(Furniture("bed", "bed", Rect(7, 0, 2, 1)),))
    assert found(building) == [("overhang", 1, (8, 0))]


@pytest.mark.parametrize("elevation", [2.9, 3.0])
def test_each_floor_lies_on_the_storey_below(elevation):
    assert found(with_storey(house(), 1, elevation=elevation)) == [("stacking", 1, None)]


def test_no_storey_is_missing():
    assert ("stacking", 2, None) in found(with_storey(replace(house(), stairs=()), 1, level=2))


def test_there_is_a_ground_storey():
    assert ("ground-storey", None, None) in found(with_storey(tower(None), 0, level=1))


@pytest.mark.parametrize("elevation", [-2.0, 6.5])
def test_the_ground_storey_is_near_the_ground(elevation):
    assert ("ground-storey", 0, None) in found(with_storey(tower(None), 0, elevation=elevation))


def test_a_cellar_may_lie_under_part_of_a_house_but_has_no_outside_door():
    cellar = stacked(-1, 2.8, [Room("cellar", "store", (Rect(0, 0, 2, 5),))])
    building = sketch("AAAA AAAA AAAA AAAA AAAA", openings=[[gap("door", 3, 5, 4, 5)]])
    building = replace(
        building, storeys=(cellar, *building.storeys), stairs=(Stair((-1, 0), (Rect(0, 1, 1, 3),), UP),)
    )
    assert found(building) == []
    assert rules(opened(building, -1, gap("door", 1, 0, 2, 0))) == {"opens-onto-nothing"}


@pytest.mark.parametrize("stack", ["stone stone", "stone timber timber", "brick timber", "stone stone tent"])
def test_a_construction_carries_what_it_bears(stack):
    assert found(tower(*stack.split())) == []


@pytest.mark.parametrize("stack", ["brick stone", "stone brick timber", "timber timber timber", "tent tent"])
def test_a_construction_carries_no_more(stack):
    assert found(tower(*stack.split())) == [("load", 0, (1, 4))]


def test_a_load_passes_through_a_room_that_names_no_construction():
    assert rules(tower("timber", None, "stone")) == {"load"}


def test_a_room_carries_only_what_stands_over_it():
    building = with_room(replace(house(), constructions=CONSTRUCTIONS), "N1", construction="stone")
    assert found(with_room(building, "K0", construction="timber")) == []
    assert rules(with_room(building, "L0", construction="timber")) == {"load"}


def test_a_construction_is_defined():
    assert found(tower("straw")) == [("construction", 0, (0, 0))]


def jettied(depth, cell=1.0, storeys=2):
    """A house whose upper storeys reach so many cells further east than its ground storey."""
    upper = " ".join(["AA" + "A" * depth] * 5)
    drawings = [" ".join(["AA" + "." * depth] * 5), *[upper] * (storeys - 1)]
    return sketch(*drawings, openings=[[gap("door", 1, 5, 2, 5)]], paths=[UP] * (storeys - 1), cell=cell)


@pytest.mark.parametrize(("cell", "most"), [(1.0, 2), (1.524, 1)])
def test_a_room_that_projects_may_hang_two_metres_and_no_more(cell, most):
    assert found(with_room(jettied(most, cell), "A1", projects=True)) == []
    assert found(with_room(jettied(most + 1, cell), "A1", projects=True)) == [("overhang", 1, (2 + most, 0))]


def test_what_hangs_carries_only_rooms_that_project_too():
    building = with_room(jettied(1, storeys=3), "A1", projects=True)
    assert found(building) == [("overhang", 2, (2, 0))]
    assert found(with_room(building, "A2", projects=True)) == []
