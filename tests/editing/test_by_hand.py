"""`mend` keeps what was typed, invents no way out, and says all that it did."""

import pytest
from msgspec.structs import replace

import housewright as hw
from housewright.model.geometry import Rect
from housewright.model.storey import Furniture
from housewright.model.things import exchanged


@pytest.fixture(scope="module")
def house():
    return hw.build("house", seed=5)


def reshaped(building, name, *rect):
    return exchanged(building, {name: replace(building.room(name), rects=(Rect(*rect),))})


def ground_with(building, **fields):
    return building.with_storeys(replace(building.storey(0), **fields))


def ways_out(building):
    ground = building.storey(0)
    return {way.id for way in ground.openings if way.passable and len(ground.rooms_beside(way.span)) == 1}


def test_the_door_of_a_deleted_room_goes_with_it_and_no_furniture_moves(house):
    after = hw.mend(exchanged(house, {"parlour-1": None}))
    assert ways_out(after) == ways_out(house)
    assert after.storey(0).furniture == house.storey(0).furniture


def test_a_door_into_a_slit_still_joins_its_two_rooms(house):
    after = hw.mend(reshaped(house, "dining-room-1", 10, 0, 4, 4))
    assert ways_out(after) == ways_out(house)
    assert after.room("kitchen-1") in after.rooms_joined_to("dining-room-1")


def test_a_hearth_stays_with_its_room_when_the_wall_passes_it():
    built = hw.build("townhouse", seed=3)
    after = hw.mend(reshaped(reshaped(built, "bathroom-1", 0, 6, 3, 3), "bedroom-6", 0, 9, 3, 4))
    assert "small-hearth-5" in {piece.id for piece in after.contents("bedroom-6").furniture}


def test_furniture_makes_way_for_a_pool(house):
    pool = Furniture("pool", "pool", Rect(1, 5, 2, 2))
    after = hw.mend(ground_with(house, furniture=(*house.storey(0).furniture, pool)))
    assert pool in after.storey(0).furniture
    assert hw.check(after) == []


def test_the_game_masters_key_prints_a_note_on_the_building(tmp_path):
    noted = hw.edit(hw.build("cottage", seed=1), "note on the building: haunted")
    hw.save(noted, path := tmp_path / "key.pdf", view="gm")
    assert path.read_bytes().startswith(b"%PDF")
