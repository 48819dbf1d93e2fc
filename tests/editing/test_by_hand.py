"""`mend` keeps what was typed, invents no way out, and says all that it did."""

import pytest
from msgspec.structs import replace

import housewright as hw
from housewright.api.changing import mend_building
from housewright.model.geometry import Rect, Span
from housewright.model.roofs import Roof
from housewright.model.storey import Furniture
from housewright.model.things import exchanged, things_in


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


def test_a_window_follows_its_wall_off_the_grid_and_the_shift_is_told(house):
    after, lines, _ = mend_building(reshaped(house, "study-1", -2, 0, 8, 3))
    assert things_in(after)["window-1"].thing.span == Span(0, 2, 0, 3)
    assert "  The grid has grown to 16 × 8 cells, so every cell is 2 more in x" in lines


def test_a_hearth_stays_with_its_room_when_the_wall_passes_it():
    built = hw.build("townhouse", seed=3)
    after = hw.mend(reshaped(reshaped(built, "bathroom-1", 0, 6, 3, 3), "bedroom-6", 0, 9, 3, 4))
    assert "small-hearth-5" in {piece.id for piece in after.contents("bedroom-6").furniture}


def test_furniture_makes_way_for_a_pool(house):
    pool = Furniture("pool", "pool", Rect(1, 5, 2, 2))
    after = hw.mend(ground_with(house, furniture=(*house.storey(0).furniture, pool)))
    assert pool in after.storey(0).furniture
    assert hw.check(after) == []


def test_repairs_to_the_form_are_told(house):
    ground = house.storey(0)
    copy = replace(house.room("kitchen-1"), rects=(Rect(14, 5, 4, 3),))
    for broken, said in [
        (ground_with(house, rooms=(*ground.rooms, copy)), "a copy of kitchen-1 is now kitchen-2"),
        (replace(house, storeys=house.storeys[:2]), "a stair removed"),
        (
            replace(house, roofs=(Roof(1, (Rect(0, 0, 14, 8),), form="hipped", pitch=35),)),
            "outline of a roof",
        ),
        (ground_with(house, height=4.0), "The floor of storey 1 is now at 4.15 m"),
    ]:
        assert said in "\n".join(mend_building(broken).lines)


def test_a_fault_that_has_only_moved_is_not_called_mended(house):
    _, lines, left = mend_building(ground_with(house, height=1.5))
    assert {fault.rule for fault in left} == {"stair-headroom"}
    assert not [line for line in lines if "stair-headroom" in line]


def test_a_new_plan_leaves_a_pinned_piece_by_its_wall():
    built = hw.build("house", seed=2, layout="modular")
    after = hw.redo(built, "rooms", within=0, keep="hearth-1", seed=1)
    assert things_in(after)["hearth-1"].cell == things_in(built)["hearth-1"].cell


def test_the_game_masters_key_prints_a_note_on_the_building(tmp_path):
    noted = hw.edit(hw.build("cottage", seed=1), "note on the building: haunted")
    hw.save(noted, path := tmp_path / "key.pdf", view="gm")
    assert path.read_bytes().startswith(b"%PDF")
