"""Each rule of the ground, broken in a sound house on a hillside."""

from random import Random

import pytest
from checks.sound import gap, opened, rules, with_storey
from msgspec.structs import replace
from sketches import sketch

from housewright.checks import check, malformed
from housewright.model.brief import Brief
from housewright.model.classical import Flight, Steps
from housewright.model.geometry import Rect, Side
from housewright.stages.ground.levelling import set_on_ground

# The ground falls 1.8 m under the house. From a landing, the steps go east along the front.
STEPS = Steps(Rect(1, 6, 3, 2), Side.NORTH, 0.15, (Flight(Rect(4, 6, 5, 2), Side.WEST, -2.4),))


def hut(slope=30, depth=6, steps=STEPS):
    level = sketch("AAAAAA " * depth, openings=[[gap("door", 2, depth, 3, depth)]])
    sloping = replace(level, brief=Brief(slope=slope, downhill=Side.SOUTH))
    return with_storey(set_on_ground(sloping, None, Random(0)), 0, steps=(steps,))


HUT = hut()


def with_heights(building, change):
    """`change` takes a grid point and its height."""
    (west, north), rows = building.ground.origin, building.ground.heights
    heights = [
        [change(x, y, height) for x, height in enumerate(row, west)] for y, row in enumerate(rows, north)
    ]
    return replace(building, ground=replace(building.ground, heights=tuple(map(tuple, heights))))


def with_undercroft(**fields):
    return replace(HUT, undercroft=replace(HUT.undercroft, **fields))


def with_flights(*flights):
    return with_storey(HUT, 0, steps=(replace(STEPS, onward=flights),))


def test_the_hut_is_sound():
    assert check(HUT) == []


@pytest.mark.parametrize(
    ("building", "rule"),
    [
        (replace(HUT, undercroft=None), "undercroft"),
        (with_undercroft(rects=(Rect(0, 0, 6, 5),)), "undercroft"),
        (replace(with_undercroft(rects=(Rect(0, 0, 7, 6),)), size=(7, 6)), "undercroft"),
        (with_undercroft(top=0.1), "undercroft-top"),
        (with_undercroft(top=-0.1), "undercroft-top"),
        (with_heights(HUT, lambda x, y, h: 0.1 if (x, y) == (6, 0) else h), "undercroft-top"),
        (with_undercroft(bottom=-1.7), "floating"),
        (with_heights(HUT, lambda x, y, h: -2 if (x, y) == (0, 6) else h), "floating"),
    ],
    ids=["none", "short", "long", "high", "low", "one high corner", "hanging", "one low corner"],
)
def test_an_undercroft_fits_the_footprint_and_the_ground(building, rule):
    assert rules(building) == {rule}


@pytest.mark.parametrize(("elevation", "rule"), [(-0.1, "ground-storey"), (6.5, "floating")])
def test_the_floor_rests_on_the_undercroft(elevation, rule):
    assert rule in rules(with_storey(HUT, 0, elevation=elevation))


@pytest.mark.parametrize(("kind", "bank"), [("door", 0.6), ("window", 3.4)])
def test_a_bank_against_the_thickness_of_the_wall_buries_an_opening(kind, bank):
    building = opened(HUT, 0, gap(kind, 2, 0, 3, 0))
    assert check(building) == []
    assert rules(with_heights(building, lambda x, y, h: bank if y < 0 else h)) == {"buried"}


def test_a_door_high_over_the_ground_needs_steps_though_the_floor_is_low():
    assert rules(opened(HUT, 0, gap("door", 0, 4, 0, 5))) == {"no-steps"}


@pytest.mark.parametrize(
    ("flights", "rule"),
    [
        ([Flight(Rect(4, 6, 5, 2), Side.WEST, -2.1)], "steps-short"),
        ([Flight(Rect(4, 6, 2, 2), Side.WEST, -2.4)], "steps-steep"),
        ([Flight(Rect(5, 6, 5, 2), Side.WEST, -2.4)], "steps-broken"),
        (
            [Flight(Rect(4, 6, 2, 2), Side.WEST, -1), Flight(Rect(4, 8, 2, 4), Side.NORTH, -3.6)],
            "steps-broken",
        ),
        (
            [Flight(Rect(4, 6, 1, 2), Side.WEST, 0.5), Flight(Rect(5, 6, 5, 2), Side.WEST, -2.4)],
            "steps-broken",
        ),
        ([Flight(Rect(4, 6, 4, 2), Side.WEST, -3), Flight(Rect(8, 6, 1, 2), Side.WEST, -3)], "steps-buried"),
    ],
    ids=["in the air", "steep", "a gap", "a turn with no landing", "up again", "underground"],
)
def test_steps_lead_down_to_the_ground(flights, rule):
    assert rules(with_flights(*flights)) == {rule}


def test_steps_rise_at_most_six_metres():
    def straight(length):
        return hut(depth=12, steps=Steps(Rect(2, 12, 2, length), foot=-0.3 * (12 + length)))

    assert check(straight(7)) == []
    assert [str(fault) for fault in check(straight(8))] == [
        "storey 0, cell 2,12: the steps at [2, 12, 2, 8] rise 6.15 m, and may rise at most 6 m [steps-high]"
    ]


def test_steps_do_not_end_against_other_steps():
    side = Steps(Rect(6, 4, 4, 2), Side.WEST, 0.15, (Flight(Rect(9, 6, 1, 5), Side.NORTH, -3.3),))
    building = with_storey(opened(HUT, 0, gap("door", 6, 4, 6, 5)), 0, steps=(STEPS, side))
    assert rules(building) == {"steps-blocked", "cut-off"}


def test_a_door_under_a_cliff_is_cut_off():
    def pit(x, y, height):
        return 5.0 if y < 0 and not (x in (2, 3) and y == -1) else height

    assert rules(with_heights(opened(HUT, 0, gap("door", 2, 0, 3, 0)), pit)) == {"cut-off"}


@pytest.mark.parametrize(
    "fields",
    [
        {"heights": ()},
        {"heights": ((0.0,), (0.0,))},
        {"heights": (*HUT.ground.heights[:-1], HUT.ground.heights[-1][1:])},
        {"origin": (0, 0)},
        {"heights": tuple(row[:22] for row in HUT.ground.heights)},
    ],
    ids=["empty", "a line", "ragged", "no margin", "short of the steps"],
)
def test_malformed_ground_is_not_judged(fields):
    assert [fault.rule for fault in malformed(replace(HUT, ground=replace(HUT.ground, **fields)))] == [
        "ground"
    ]


def test_an_undercroft_or_a_flight_off_the_grid_is_malformed():
    assert rules(with_undercroft(rects=(Rect(0, 0, 10**9, 6),))) == {"rect"}
    assert "rect" in rules(with_flights(Flight(Rect(4, 6, 10**9, 2), Side.WEST, -2.4)))
