"""Buildings on slopes: their ground, their doors and their steps."""

import subprocess
import sys
from functools import cache

import pytest
from checks.sound import with_storey
from ground.sites import hillside, steepest
from msgspec.structs import replace

import housewright as hw
from housewright.model.geometry import Rect, Side, cells_of
from housewright.model.storey import Room
from housewright.stages.ground.levelling import can_stand, extend_ground

UNDUG = {"cellars": 0, "secrets": 0}  # these follow the ground, and a hatch widens the grid


@cache
def level(brief, seed):
    return hw.build(brief, seed=seed, **UNDUG)


def rises(building):
    floor = building.storey(0)
    return [floor.elevation - steps.flights[-1].foot for steps in floor.steps]


@pytest.mark.parametrize("downhill", ["north", "east", "south", "west"])
@pytest.mark.parametrize(("brief", "seed"), [("tavern", 1), ("townhouse", 0), ("palladian", 0), ("domus", 1)])
def test_the_steepest_slope_builds_and_moves_no_wall(brief, seed, downhill):
    flat = level(brief, seed)
    building = hw.build(brief, seed=seed, slope=steepest(flat, downhill), downhill=downhill, **UNDUG)
    assert [each.rooms for each in building.main_storeys] == [each.rooms for each in flat.main_storeys]
    cells = building.storey(0).room_at.keys()
    heights = [building.ground.at(x + dx, y + dy) for x, y in cells for dx in (0, 1) for dy in (0, 1)]
    assert set(cells_of(building.undercroft.rects)) == cells
    assert (building.undercroft.top, building.undercroft.bottom) == (max(heights), min(heights))
    assert max(rises(building)) <= 6 + 1e-9


def test_a_cellar_in_the_slope_changes_no_room_over_it():
    building = hw.build("tavern", seed=1, slope=20, downhill="east", cellars=1, secrets=0)
    assert [each.rooms for each in building.main_storeys] == [
        each.rooms for each in level("tavern", 1).main_storeys
    ]


def test_steps_from_a_door_between_two_wings_go_out_and_round_one():
    building = hw.build("manor", seed=18, slope=30, downhill="north", **UNDUG)
    assert building.storey(0).rooms == level("manor", 18).storey(0).rooms


@pytest.mark.parametrize("downhill", Side)
def test_the_ground_falls_the_way_that_is_asked(downhill):
    ground = hillside("AAA " * 3, 20, downhill=downhill).ground
    assert ground.at(*downhill.of((1, 1))) - ground.at(1, 1) == pytest.approx(-0.2)


def test_a_small_drop_gets_a_straight_flight_and_a_great_one_turns_along_the_wall():
    (gentle,), (steep,) = (hillside("AAAAAAAAAAAA " * 8, s, (2, 8, 3, 8)).storey(0).steps for s in (4, 30))
    assert gentle.onward == ()
    assert [flight.heading for flight in steep.flights] == [Side.NORTH, Side.WEST]
    assert steep.onward[0].rect.y == 8


def test_steps_from_six_metres_up_turn_the_corner_to_meet_higher_ground():
    building = hillside("AAAAAAAAAA " * 20, 30, (4, 20, 5, 20))
    assert building.storey(0).steps[0].flights[-1].heading is Side.SOUTH
    assert rises(building)[0] < 6
    assert hw.check(building) == []


def test_doors_in_a_row_share_a_terrace():
    building = hillside("AAAAAAAA " * 10, 30, (1, 10, 2, 10), (3, 10, 4, 10), (6, 10, 7, 10))
    assert len(building.storey(0).steps) == 1
    assert hw.check(building) == []


def test_steps_keep_off_a_wing_and_the_door_in_it():
    building = hillside("AAAAAAAAA " * 8 + "......AAA " * 5, 25, (4, 8, 5, 8), (6, 11, 6, 12))
    assert len(building.storey(0).steps) == 2
    assert hw.check(building) == []


def test_steps_keep_off_a_neighbours_plot():
    building = hillside("AAAAAA " * 16, 30, (2, 16, 3, 16), blind=(Side.WEST, Side.EAST))
    assert all(y >= 16 for _, y in building.storey(0).steps[0].cells())


def test_the_floor_clears_the_bank_against_the_uphill_wall():
    building = hillside("AAA " * 3, 80, (1, 0, 2, 0))
    assert building.storey(0).elevation > 0.8 * 0.33
    assert building.storey(0).steps == ()
    assert hw.check(building) == []


def test_a_back_door_goes_to_the_uphill_side():
    def back_door(downhill):
        doors = hw.build("house", seed=1, slope=25, downhill=downhill).storey(0)
        pairs = (way.span.flanks()[0] for way in doors.openings if way.kind == "door")
        return min((cell for pair in pairs for cell in pair if cell not in doors.room_at), key=lambda c: c[1])

    assert back_door("east")[0] < back_door("west")[0]


def test_a_great_flight_stays_straight_on_a_gentle_slope_and_parts_in_two_on_a_steep_one():
    def front(share):
        slope = share * steepest(level("palladian", 1), "south")
        floor = hw.build("palladian", seed=1, slope=slope, downhill="south", **UNDUG).storey(0)
        return [steps for steps in floor.steps if steps.heading is Side.NORTH]

    (straight,), (left, right) = front(0.2), front(1)
    assert (straight.top, straight.onward) == (level("palladian", 1).storey(0).steps[0].top, ())
    assert [flight.foot for flight in left.flights] == [flight.foot for flight in right.flights]


@pytest.mark.parametrize(("slope", "figure"), [(80, "falls 9.60 m"), (500, "falls 60.00 m")])
def test_a_site_too_steep_is_refused_with_its_fall(slope, figure):
    with pytest.raises(hw.HousewrightError, match=f"{figure}.*at most 6 m.*slope of 50% or less"):
        hillside("AAA " * 12, slope)


@pytest.mark.parametrize("seed", range(4))
def test_a_long_building_lies_along_the_contour_unless_it_is_told_otherwise(seed):
    assert hw.build("split", size=(4, 30), slope=30, seed=seed).undercroft.bottom == pytest.approx(-1.2)
    with pytest.raises(hw.HousewrightError, match=r"falls 9.00 m.*20% or less.*downhill to west or east"):
        hw.build("split", size=(4, 30), slope=30, seed=seed, downhill="south")


def test_a_shop_door_that_no_steps_can_reach_is_refused_for_the_slope():
    with pytest.raises(hw.HousewrightError, match=r"too steep.*6.30 m.*no door of the shop"):
        hw.build("townhouse", size=(5, 21), storeys=2, slope=30, downhill="south", seed=1)


def test_a_slope_too_steep_to_walk_is_refused():
    with pytest.raises(hw.HousewrightError, match="slope of 120%"):
        hillside("AAA " * 3, 120)


def test_rooms_are_added_downhill_and_not_uphill_and_nothing_moves():
    before = hillside("AAA " * 3, 20, (1, 0, 2, 0))
    assert not can_stand(before, [Rect(0, -3, 3, 3)])
    wing = Rect(0, 3, 3, 20)
    assert can_stand(before, [wing])
    rooms = (*before.storey(0).rooms, Room("wing", "room", (wing,)))
    after = extend_ground(replace(with_storey(before, 0, rooms=rooms), size=(3, 23)))
    assert after.ground.under([before.ground.rect]) == before.ground.under([before.ground.rect])
    assert (after.undercroft.top, after.undercroft.bottom) == (0, -4.6)


def test_a_slope_survives_the_file(tmp_path):
    building = hw.build("cottage", seed=2, slope=30)
    hw.save(building, tmp_path / "cottage.json")
    assert hw.load(tmp_path / "cottage.json") == building == hw.build("cottage", seed=2, slope=30)


def test_a_slope_is_built_without_the_heavy_libraries():
    script = "import sys, housewright; housewright.build('cottage', seed=1, slope=20); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert {"numpy", "shapely"}.isdisjoint(loaded.split())
