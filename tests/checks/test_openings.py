import pytest
from checks.sound import GROUND, KINDS, UPPER, found, gap, house, opened, rules, walled_up
from sketches import sketch

from housewright.model.geometry import Side


@pytest.mark.parametrize(
    ("level", "opening", "rule", "place"),
    [
        (0, gap("door", 6, 1, 6, 2), "not-in-wall", (6, 1)),
        (0, gap("window", 7, 5, 9, 5), "not-in-wall", (8, 4)),
        (0, gap("window", 5, 5, 7, 5), "opening-overlap", (6, 4)),
        (0, gap("window", 5, 0, 5, 1), "inner-window", (5, 0)),
        (1, gap("door", 4, 5, 5, 5), "opens-onto-nothing", (4, 4)),
        (1, gap("arch", 4, 0, 5, 0), "opens-onto-nothing", (4, 0)),
        (0, gap("door", 3, 2, 3, 3), "opens-onto-stair", (3, 2)),
        (1, gap("open", 3, 1, 3, 2), "opens-onto-stair", (3, 1)),
        (0, gap("door", 6, 0, 7, 0, hinge=Side.NORTH), "hinge", (6, 0)),
        (0, gap("door", 6, 0, 7, 0, swing=Side.EAST), "swing", (6, 0)),
        (0, gap("window", 6, 0, 7, 0, sill=1.5, head=1.5), "sill", (6, 0)),
        (0, gap("window", 6, 0, 7, 0, head=0.5), "sill", (6, 0)),
        (0, gap("window", 6, 0, 7, 0, sill=3.0, head=4.0), "sill", (6, 0)),
    ],
)
def test_an_opening_that_makes_no_sense_is_reported_once(level, opening, rule, place):
    assert found(opened(house(), level, opening)) == [(rule, level, place)]


@pytest.mark.parametrize(
    ("level", "opening"),
    [
        (0, gap("door", 7, 0, 6, 0, hinge=Side.WEST, swing=Side.SOUTH)),
        (0, gap("window", 7, 5, 8, 5)),
        (1, gap("rail", 3, 1, 3, 4)),
        (1, gap("rail", 3, 5, 5, 5)),
    ],
)
def test_an_opening_that_makes_sense_passes(level, opening):
    assert found(opened(house(), level, opening)) == []


def test_a_window_between_rooms_gives_no_daylight():
    building = opened(walled_up(house(), "library-window"), 0, gap("window", 5, 0, 5, 1))
    assert rules(building) == {"inner-window", "no-window"}


def test_a_window_may_face_a_yard():
    openings = [gap("door", 0, 3, 1, 3), gap("arch", 1, 1, 1, 2), gap("window", 2, 1, 2, 2)]
    assert found(sketch("LLL LYL LLL", kinds=KINDS, openings=[openings])) == []


def test_an_upper_door_may_open_over_a_roofed_room_but_not_over_a_yard():
    upper, door = UPPER.replace("CCC", "..."), gap("door", 3, 4, 3, 5)
    assert found(opened(walled_up(house(upper=upper), "closet"), 1, door)) == []
    over_yard = opened(walled_up(house(GROUND.replace("P", "Y"), upper), "closet"), 1, door)
    assert found(over_yard) == [("opens-onto-nothing", 1, (3, 4))]
