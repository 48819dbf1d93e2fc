"""Spirals, ladders and trapdoors, each broken in one way."""

import pytest
from checks.sound import found, rules
from deep import deep_house
from mesh.specimens import tower
from msgspec.structs import replace

from housewright.model.classical import Steps
from housewright.model.geometry import Rect, Side
from housewright.model.outline import rects_of
from housewright.model.stair import Stair
from housewright.model.storey import Furniture
from housewright.solids.stairs.stairwells import ladders, spirals, stairwells

SPIRAL, LADDER = spirals(2.8, 1.0)[0], ladders()[0]
STRAIGHT, QUARTER_TURN = (
    next(well for well in stairwells(2.8, 1.0) if well.shape == shape)
    for shape in ("straight", "quarter-turn")
)


def with_stair(building, index=0, **changes):
    stairs = list(building.stairs)
    stairs[index] = replace(stairs[index], **changes)
    return replace(building, stairs=tuple(stairs))


def two_storeys(well, cell=1.0, height=2.8):
    return tower(well, cell, height, storeys=2, margin=1)


def outside_hatch(house):
    return next(index for index, stair in enumerate(house.stairs) if stair.hatch and stair.form == "flight")


@pytest.mark.parametrize("cell", [0.9, 1.0, 1.524])
@pytest.mark.parametrize("height", [2.4, 2.97, 3.0, 3.9])
def test_every_spiral_that_is_offered_stacks_soundly(cell, height):
    wells = spirals(height, cell)
    assert len(wells) == 8
    for well in wells:
        assert found(tower(well, cell, height)) == []


def test_a_spiral_takes_more_cells_for_a_great_rise_or_a_small_cell_and_at_last_none_will_do():
    taken = [len(spirals(*asked)[0].flight) for asked in ((2.8, 1.0), (3.6, 1.0), (2.8, 0.9), (3.6, 1.524))]
    assert taken == [4, 9, 9, 4]
    assert spirals(8.0, 1.0) == ()


def test_every_ladder_is_sound_with_a_trapdoor_or_without():
    for well in ladders():
        assert found(two_storeys(well)) == found(with_stair(two_storeys(well), hatch=True, secret=True)) == []


def test_a_spiral_is_not_too_steep_or_too_narrow():
    assert rules(two_storeys(SPIRAL, height=3.2)) == {"stair-steep"}
    assert rules(two_storeys(SPIRAL, cell=0.9, height=2.4)) == {"stair-narrow"}


@pytest.mark.parametrize(
    "changes",
    [
        {"rects": (Rect(1, 1, 2, 1),)},
        {"rects": (Rect(1, 1, 3, 3),)},
        {"path": ((2, 3), (2, 2), (1, 2), (1, 1), (2, 1), (3, 1))},
        {"path": ((3, 2), (2, 2), (1, 2), (1, 1), (1, 0))},
        {"path": ((3, 2), (2, 2), (3, 2)), "rects": (Rect(2, 2, 1, 1),)},
        {"form": "ladder"},
    ],
)
def test_a_spiral_or_a_ladder_of_another_shape_is_malformed(changes):
    assert rules(with_stair(two_storeys(SPIRAL), **changes)) == {"stair-path"}


def test_nothing_stands_in_the_middle_of_a_wide_spiral():
    building = two_storeys(spirals(3.6, 1.0)[0], height=3.6)
    chest = Furniture("chest", "chest", Rect(2, 2, 1, 1))
    assert "stair-blocked" in rules(building.with_storeys(building.storeys[0].with_furniture([chest])))


def test_only_a_like_spiral_stands_over_a_spiral_and_nothing_over_a_ladder_or_a_trapdoor():
    stacked = tower(SPIRAL, 1.0, margin=1)
    assert rules(with_stair(stacked, 1, path=stacked.stairs[1].path[::-1])) == {"stair-stacked"}
    assert rules(tower(LADDER, 1.0, margin=1)) == {"stair-stacked"}
    assert rules(with_stair(tower(STRAIGHT, 1.0), hatch=True)) == {"stair-stacked"}


def test_a_trapdoor_closes_a_ladder_or_a_rectangle_and_only_it_can_be_secret():
    assert found(with_stair(two_storeys(STRAIGHT), hatch=True)) == []
    for well in (SPIRAL, QUARTER_TURN):
        assert rules(with_stair(two_storeys(well), hatch=True)) == {"stair-hatch"}
    assert "stair-hatch" in rules(with_stair(two_storeys(LADDER), secret=True))


def test_nothing_stands_on_a_trapdoor():
    building = with_stair(two_storeys(LADDER), hatch=True)
    chest = Furniture("chest", "chest", building.stairs[0].rects[0])
    assert "stair-hatch" in rules(building.with_storeys(building.storeys[1].with_furniture([chest])))


def test_only_a_stair_with_a_hatch_comes_up_out_of_doors():
    house = deep_house()
    assert found(house) == []
    assert "stair-outside" in rules(with_stair(house, outside_hatch(house), hatch=False))


def test_an_outside_hatch_runs_out_from_the_wall():
    house, path = deep_house(), ((12, 7), (12, 6), (12, 5), (12, 4), (12, 3))
    along = Stair((-1, 0), rects_of(path[1:-1]), path, hatch=True)
    assert "stair-narrow" in rules(replace(house, stairs=(along,)))


@pytest.mark.parametrize("x", [14, 15])
def test_outside_steps_on_a_hatch_or_its_head_are_one_fault(x):
    house = deep_house()
    stepped = replace(house.ground_storey, steps=(Steps(Rect(x, 3, 1, 1), Side.WEST),))
    assert rules(house.with_storeys(stepped)) & {"hatch-blocked", "stair-hatch", "stair-landing"} == {
        "hatch-blocked"
    }


def test_a_flight_from_a_low_cellar_has_no_headroom_under_the_outer_wall():
    house = deep_house()
    low = replace(house.storey(-1), elevation=house.ground_storey.elevation - 2.4, height=2.4)
    assert ("stair-headroom", -1, (12, 3)) in found(house.with_storeys(low))


def test_a_stair_does_not_come_up_under_an_attics_slope():
    house = deep_house()
    roofs = tuple(replace(roof, pitch=25) for roof in house.roofs)
    assert ("stair-headroom", 2, (6, 2)) in found(replace(house, roofs=roofs))
