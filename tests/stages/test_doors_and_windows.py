"""Where the stages put doors and windows, seen on plans that are drawn."""

from itertools import pairwise

import pytest
from surveying import openings, rooms, sides, ways

import housewright as hw
from housewright.model.geometry import Side

LEGEND = {
    "H": "hall",
    "L": "living room",
    "D": "dining room",
    "K": "kitchen",
    "B": "bedroom",
    "C": "closet",
    "V": "vault",
}


def finished(*drawings, **settings):
    texts = ["\n".join(rows) for rows in drawings]
    return [hw.build("drawn", drawings=texts, legend=LEGEND, seed=seed, **settings) for seed in range(6)]


def windows_on(storey, line):
    return sorted(o.span.x0 for o in storey.openings if o.kind == "window" and o.span.y0 == o.span.y1 == line)


def test_the_front_door_leads_from_the_south_into_the_hall():
    for building in finished(["LLLLHHKKK"] * 4):
        ((door, hall, _),) = [each for each in openings(building, "door") if None in each]
        assert (hall.kind, door.span.y0, door.span.y1, door.swing) == ("hall", 4, 4, Side.NORTH)


def test_a_door_swings_into_the_room_and_not_into_the_hall():
    for building in finished(["BBBHHKKK"] * 4):
        inner = [(door, pair) for door, *pair in openings(building, "door") if None not in pair]
        assert {pair[door.span.sides.index(door.swing)].kind for door, pair in inner} == {
            "bedroom",
            "kitchen",
        }


def test_a_closet_behind_a_bedroom_opens_from_it():
    for building in finished(["CBBBHH"] * 3):
        assert ways(building)[rooms(building, "closet")[0]] == set(rooms(building, "bedroom"))


@pytest.mark.parametrize(("loops", "doors"), [(0, 2), (1, 3)])
def test_loops_are_further_doors_between_shared_rooms(loops, doors):
    for building in finished(["LLLLLLDDDDDD"] * 4 + ["HHHHHHHHHHHH"] * 2, loops=loops):
        assert sum(None not in pair for _, *pair in openings(building, "door")) == doors


def test_windows_are_evenly_spaced_and_stand_one_above_another():
    ground = ["L" * 16] * 4 + ["H" * 16] * 4
    for building in finished(ground, ground):
        below, above = (windows_on(storey, 0) for storey in building.storeys)
        assert len(above) >= 4
        assert len({b - a for a, b in pairwise(above)}) == 1
        assert set(below) <= set(above)
        assert len(below) >= len(above) - 1  # the back door may take a bay


def test_a_vault_has_no_window():
    for building in finished(["VVVVVHHLLLL"] * 5):
        assert {room.kind for _, *pair in openings(building, "window") for room in pair if room} <= {
            "hall",
            "living room",
        }


def test_no_opening_lies_in_an_inside_corner():
    for building in finished(["LLLL....."] * 4 + ["LLLLHHKKK"] * 4):
        storey = building.storey(0)
        outer = {opening.span for opening in storey.openings if None in sides(storey, opening)}
        assert outer.isdisjoint({(4, 3, 4, 4), (4, 4, 5, 4)})


def test_a_door_never_takes_the_only_place_for_a_window():
    around_a_yard = [
        "HHHHHHHHH",
        "HLLLDDDDH",
        "HLLL.DDDH",
        "HLLLDDDDH",
        "HHHHHHHHH",
        "HHHHHHHHH",
        "HHHHHHHHH",
    ]
    for building in finished(around_a_yard, loops=1):
        assert ways(building)[rooms(building, "courtyard")[0]] == set(rooms(building, "dining room"))
