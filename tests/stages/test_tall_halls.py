import pytest

import housewright as hw
from housewright.model.geometry import is_connected
from housewright.model.mirrors import axes_of

PLAIN = {"usually": {}, "furnished": False}


def voids(building):
    return [room for room in building.storey(1).rooms if room.void]


def hall_under(building, void):
    (hall,) = {building.ground_storey.room_at[cell] for cell in void.cells()}
    return hall


@pytest.mark.parametrize("cell", [1, "5ft"])
@pytest.mark.parametrize("name", ["manor", "tavern", "palladian", "house"])
def test_the_greater_part_of_a_hall_is_seen_from_a_gallery(name, cell):
    for seed in range(3):
        building = hw.build(name, seed=seed, cell=cell, tall_hall=True, **PLAIN)
        upper = building.storey(1)
        assert voids(building)
        for void in voids(building):
            assert 2 * void.area > hall_under(building, void).rects[0].area
            rails = [
                way.span for way in upper.openings if way.is_railed and void in upper.rooms_beside(way.span)
            ]
            assert sum(rail.length for rail in rails) * building.cell >= 2.5


def test_it_is_the_taproom_of_a_tavern_that_rises():
    for seed in range(4):
        building = hw.build("tavern", seed=seed, tall_hall=True, **PLAIN)
        assert [hall_under(building, void).kind for void in voids(building)] == ["taproom"]


def test_a_void_does_not_cut_a_manors_upper_storey_in_two():
    for seed in (2, 3):
        building = hw.build("manor", seed=seed, tall_hall=True, **PLAIN)
        upper = building.storey(1)
        ways = (room for room in upper.rooms if not room.void and building.brief.kind(room.kind).passable)
        assert is_connected(cell for room in ways for cell in room.cells())
        assert set(map(axes_of(building).cell, upper.void_cells)) == upper.void_cells


def test_a_room_that_is_cut_keeps_its_least_area():
    for seed in range(4):
        before = hw.build("tavern", seed=seed, **PLAIN).storey(1).rooms
        building = hw.build("tavern", seed=seed, tall_hall=True, **PLAIN)
        for room in building.storey(1).rooms:
            assert room in before or room.area >= building.brief.kind(room.kind).area[0]


def test_required_rooms_upstairs_are_kept():
    rooms = ["taproom", "kitchen", {"kind": "bedroom", "count": 5}]
    building = hw.build("tavern", seed=1, rooms=rooms, tall_hall=True, **PLAIN)
    assert voids(building)
    assert sum(room.kind == "bedroom" for room in building.storey(1).rooms) >= 5


def test_one_storey_is_refused_if_asked_for_and_gives_way_if_only_usual():
    with pytest.raises(hw.HousewrightError, match="storeys = 2"):
        hw.build("house", seed=0, storeys=1, tall_hall=True)
    assert len(hw.build("house", seed=0, storeys=1, usually={"tall_hall": 1}).storeys) == 1
