import math

import pytest
from checks.sound import found, gap, house, opened, rules, walled_up, with_storey
from classical import on_the_ground, peristyle_house, portico_house
from sketches import sketch

from housewright.checks import malformed
from housewright.model.classical import Column, Pediment
from housewright.model.geometry import Side, Span


def pillared(*points, level=0, diameter=0.4, building=None):
    return with_storey(building or house(), level, columns=tuple(Column(at, diameter) for at in points))


@pytest.mark.parametrize("cell", [0.9, 1.0, 1.6])
def test_a_portico_and_a_peristyle_are_sound(cell):
    assert found(portico_house(cell)) == found(peristyle_house(cell)) == []


@pytest.mark.parametrize(
    "at", [(6.5, 0.5), (7, 3), (8, 5)], ids=["in a cell", "on a grid point", "at a corner"]
)
def test_a_column_may_stand_anywhere_on_a_floor(at):
    assert found(pillared(at)) == []


@pytest.mark.parametrize(
    ("level", "at", "fault"),
    [
        (0, (8.5, 2), ("column-in-air", 0, (8, 2))),
        (1, (4, 5.5), ("column-in-air", 1, (4, 5))),
        (0, (3.5, 2.5), ("column-on-stair", 0, (3, 2))),
        (1, (4, 2), ("column-on-stair", 1, (4, 2))),
        (0, (3.5, 4.5), ("column-on-stair", 0, (3, 4))),
        (0, (5, 2.5), ("column-in-doorway", 0, (5, 2))),
        (0, (5.5, 2.5), ("column-in-doorway", 0, (5, 2))),
    ],
    ids=["outside", "off a floor", "on a flight", "at its hole", "at its foot", "in a door", "before a door"],
)
def test_a_column_stands_on_a_floor_and_out_of_the_way(level, at, fault):
    assert [each for each in found(pillared(at, level=level)) if each[0] != "unreachable"] == [fault]


def test_a_double_door_has_no_column_in_it_though_one_could_pass():
    building = sketch("AAAA AAAA", openings=[[gap("door", 1, 2, 3, 2)]])
    assert found(pillared((2, 2), building=building)) == [("column-in-doorway", 0, (2, 2))]


def test_columns_do_not_overlap():
    assert found(pillared((7, 1), (7.25, 1))) == [("column-overlap", 0, (7, 1))]
    assert found(pillared((7, 1), (7.5, 1))) == []


@pytest.mark.parametrize(("diameter", "broken"), [(0.25, set()), (0.3, {"column-in-doorway", "unreachable"})])
def test_a_colonnade_is_passed_only_where_it_is_wide_enough(diameter, broken):
    building = opened(walled_up(house(), "library"), 0, gap("arch", 5, 1, 5, 3))
    assert rules(pillared((5, 1), (5, 2), (5, 3), diameter=diameter, building=building)) == broken


def test_columns_in_the_middles_of_cells_can_cut_off_floor():
    assert found(pillared((6.5, 0.5), (7.5, 1.5))) == [("unreachable", 0, (7, 0))]


@pytest.mark.parametrize(
    "column", [Column((99, 1)), Column((-1, 1)), Column((math.nan, 1)), Column((7, 1), 0), Column((7, 1), 9)]
)
def test_a_column_off_the_grid_or_of_no_sensible_size_is_malformed(column):
    assert [fault.rule for fault in malformed(with_storey(house(), 0, columns=(column,)))] == ["column"]


def test_a_heap_of_columns_is_not_judged_one_by_one():
    assert found(pillared(*[(7, 1)] * 200)) == [("heaped", 0, None)]


@pytest.mark.parametrize(
    ("pediment", "rule"),
    [
        (Pediment(Span(2, 11, 12, 11), Side.EAST), "pediment"),
        (Pediment(Span(2, 11, 12, 11), Side.NORTH), "pediment"),
        (Pediment(Span(0, 11, 12, 11)), "pediment"),
        (Pediment(Span(2, 9, 12, 9)), "pediment"),
        (Pediment(Span(2, 0, 12, 0), Side.NORTH), "pediment"),
        (Pediment(Span(2, 11, 12, 10)), "span"),
    ],
    ids=["sideways", "inward", "past its wall", "in a room", "under a storey", "slanting"],
)
def test_a_pediment_crowns_an_outer_wall(pediment, rule):
    assert rules(on_the_ground(portico_house(), pediments=(pediment,))) == {rule}
