import pytest
from checks.sound import found, gap, rules, with_storey
from classical import on_the_ground, portico_house
from sketches import sketch

from housewright.model.classical import Steps
from housewright.model.geometry import Rect, Side
from housewright.model.storey import Furniture

HOUSE = portico_house()
FRONT, BACK = HOUSE.storeys[0].steps


def with_steps(*steps):
    return on_the_ground(HOUSE, steps=steps)


def test_each_raised_way_in_has_steps():
    assert found(with_steps(FRONT)) == [("no-steps", 0, (6, 0))]
    assert found(with_steps(BACK)) == [("no-steps", 0, (2, 10))]


def test_a_door_needs_them_across_its_width_and_an_arch_does_not():
    def hut(kind):
        building = sketch("AAA AAA", openings=[[gap(kind, 0, 2, 2, 2)]])
        return on_the_ground(building, elevation=1.0, steps=(Steps(Rect(0, 2, 1, 3)),))

    assert found(hut("door")) == [("no-steps", 0, (1, 1))]
    assert found(hut("arch")) == []


def test_a_low_threshold_needs_none():
    assert found(on_the_ground(sketch("A", openings=[[gap("door", 0, 1, 1, 1)]]), elevation=0.5)) == []


@pytest.mark.parametrize(
    ("steps", "rule"),
    [
        (Steps(Rect(11, 1, 2, 3)), "steps-indoors"),
        (Steps(Rect(20, 0, 2, 3)), "steps-to-nothing"),
        (Steps(Rect(14, 3, 3, 1), Side.WEST), "steps-to-nothing"),
        (Steps(Rect(3, 11, 2, 3)), "steps-blocked"),
        (Steps(Rect(20, 0, 0, 3)), "rect"),
        (Steps(Rect(0, 0, 10**9, 3)), "rect"),
    ],
    ids=["in a room", "in a field", "to a window", "on others", "of no width", "far off the grid"],
)
def test_steps_stand_clear_and_climb_to_a_way_in(steps, rule):
    assert found(with_steps(FRONT, BACK, steps)) == [(rule, 0, steps.rect[:2])]


def test_steps_that_climb_the_wrong_way_do_not_reach_the_floor():
    assert rules(with_steps(Steps(FRONT.rect, Side.SOUTH), BACK)) >= {"steps-to-nothing", "no-steps"}


def test_steps_are_long_enough_for_their_rise():
    assert found(with_steps(Steps(Rect(2, 11, 10, 2)), BACK)) == []
    assert found(with_steps(Steps(Rect(2, 11, 10, 1)), BACK)) == [("steps-steep", 0, (2, 11))]


def test_steps_do_not_climb_to_an_upper_storey():
    assert found(with_storey(HOUSE, 1, steps=(BACK,))) == [("steps-to-nothing", 1, BACK.rect[:2])]


@pytest.mark.parametrize(("rows", "chest"), [("AA .. .. BB", ()), ("AA .. .. ..", (0, 2, 1, 1))])
def test_nothing_stands_on_steps_or_at_their_foot(rows, chest):
    building = on_the_ground(
        sketch(rows, openings=[[gap("door", 0, 1, 1, 1)]]),
        elevation=1.0,
        steps=(Steps(Rect(0, 1, 1, 2)),),
        furniture=(Furniture("chest", "chest", Rect(*chest)),) if chest else (),
    )
    assert ("steps-blocked", 0, (0, 1)) in found(building)


def test_a_heap_of_steps_is_not_judged_one_by_one():
    assert found(with_steps(*[FRONT] * 500)) == [("heaped", 0, None)]
