import pytest
from checks.sound import NORTHWARD, UPPER, found, gap, house, opened, rules, with_stair, with_storey
from msgspec.structs import replace
from sketches import sketch

from housewright.model.geometry import Rect
from housewright.model.plan import stacked
from housewright.model.storey import Furniture
from housewright.solids.stairs.stairwells import stairwells

HALL = "AAAAA AAAAA AAAAA AAAAA AAAAA AAAAA"
UP = [(1, 4), (1, 3), (1, 2), (1, 1), (1, 0)]


def tower(*paths, ground=HALL, upper=HALL, cell=1.0):
    drawings = [ground, *[upper] * len(paths)]
    return sketch(*drawings, openings=[[gap("door", 0, 0, 0, 1)]], paths=paths, cell=cell)


@pytest.mark.parametrize(("height", "cell"), [(2.4, 0.9), (2.8, 1.0), (3.0, 1.0), (5.2, 1.524)])
def test_every_stairwell_that_a_layout_may_reserve_stacks_soundly(height, cell):
    for well in stairwells(height, cell):
        hall = " ".join(["A" * (well.rect.w + 1)] * (well.rect.h + 1))
        path = well.at(1, 1).path
        building = tower(path, path, ground=hall, upper=hall, cell=cell)
        storeys = tuple(stacked(one.level, height, one.rooms, one.openings) for one in building.storeys)
        assert found(replace(building, storeys=storeys)) == []


def test_a_stair_is_at_most_45_degrees():
    assert found(tower(UP[1:])) == [("stair-steep", 0, (1, 3))]
    assert found(tower(UP[1:], cell=1.4)) == []


def test_a_cell_where_a_stair_turns_does_not_climb():
    assert found(tower([(1, 3), (1, 2), (1, 1), (2, 1), (3, 1)])) == [("stair-steep", 0, (1, 3))]


def test_a_stair_stops_at_the_next_storey():
    building = tower(UP, UP, cell=2.0)
    past = replace(building.stairs[0], levels=(0, 2))
    assert "stair-skips-storey" in rules(replace(building, stairs=(past,)))


def test_the_path_keeps_to_the_flight():
    assert found(with_stair(house(), rects=(Rect(3, 2, 1, 2),))) == [("stair-off-flight", 0, (3, 1))]


def test_a_flight_may_be_wider_than_its_path():
    building = with_stair(tower(UP), rects=(Rect(1, 1, 2, 3),))
    assert found(building) == []


def test_a_path_does_not_cross_itself():
    assert "stair-off-flight" in rules(
        tower([(1, 5), (1, 4), (1, 3), (1, 2), (1, 3), (2, 3), (3, 3), (4, 3)])
    )


def test_a_flight_is_indoors_on_both_storeys():
    assert found(tower(UP, upper="AAAAA ..AAA ..AAA ..AAA AAAAA AAAAA"))[0] == ("stair-outside", 1, (1, 1))


@pytest.mark.parametrize(("storey", "level"), [("ground", 0), ("upper", 1)])
def test_no_wall_crosses_a_flight(storey, level):
    building = tower(UP, **{storey: "AAAAA AAAAA BBBBB BBBBB BBBBB BBBBB"})
    assert found(opened(building, level, gap("door", 4, 2, 5, 2))) == [("stair-through-wall", level, (1, 2))]


@pytest.mark.parametrize(
    ("storey", "level", "drawing", "line", "end"),
    [
        ("ground", 0, "AAAAA AAAAA AAAAA AAAAA BBBBB BBBBB", 4, (1, 4)),
        ("upper", 1, "BBBBB AAAAA AAAAA AAAAA AAAAA AAAAA", 1, (1, 0)),
    ],
)
def test_a_wall_at_either_end_needs_a_door(storey, level, drawing, line, end):
    building = tower(UP, **{storey: drawing})
    beside = opened(building, level, gap("arch", 2, line, 3, line))
    assert found(beside) == [("stair-through-wall", level, end)]
    assert found(opened(building, level, gap("arch", 1, line, 3, line))) == []


@pytest.mark.parametrize(("level", "end"), [(0, NORTHWARD[0]), (1, NORTHWARD[-1])])
def test_there_is_free_floor_at_both_ends(level, end):
    building = with_storey(house(), level, furniture=(Furniture("chest", "chest", Rect(*end, 1, 1)),))
    assert ("stair-landing", level, end) in found(building)


def test_a_stair_does_not_end_in_the_air():
    assert ("stair-landing", 1, (3, 0)) in found(house(upper=UPPER.replace("BBBUU", "BBB.U", 1)))


def test_a_stair_does_not_start_in_the_hole_over_another():
    assert ("stair-landing", 1, (1, 2)) in found(tower(UP, [(1, 2), (2, 2), (3, 2), (4, 2)], cell=1.4))


def test_nothing_stands_on_a_flight():
    building = with_storey(house(), 0, furniture=(Furniture("chest", "chest", Rect(3, 2, 1, 1)),))
    assert found(building) == [("stair-blocked", 0, (3, 2))]


def test_two_flights_do_not_overlap():
    across = tower([(0, 2), (1, 2), (2, 2), (3, 2), (4, 2)]).stairs
    assert ("stair-overlap", 0, (1, 2)) in found(replace(tower(UP), stairs=tower(UP).stairs + across))


def test_a_flight_that_starts_over_the_top_of_another_leaves_no_headroom():
    assert found(tower(UP, UP[::-1])) == [("stair-headroom", 0, (1, 1))]


def test_a_flight_may_pass_high_over_the_bottom_of_another():
    assert found(tower(UP, [(4, 3), (3, 3), (2, 3), (1, 3), (0, 3)])) == []


def test_a_low_ceiling_leaves_no_headroom():
    assert rules(with_storey(tower(UP), 1, height=2.1)) == {"stair-headroom"}
    assert found(with_storey(tower(UP), 1, height=2.2)) == []
