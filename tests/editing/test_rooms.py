"""Changes to rooms: their purposes, their walls and their number."""

from functools import cache

import pytest
from msgspec.structs import replace
from sketches import sketch

import housewright as hw
from housewright.editing import edited, nearest_to
from housewright.model.edits import AddRoom, Merge, MoveWall, Remove, Repurpose, Resize, Split, Swap, Where
from housewright.model.geometry import Rect, Side, Span
from housewright.model.kinds import RoomKind, usual
from housewright.model.secrets import hidden_rooms
from housewright.model.storey import Opening
from housewright.model.things import exchanged

built = cache(hw.build)


def door(name, *span):
    return Opening(name, "door", Span(*span))


def window(name, *span):
    return Opening(name, "window", Span(*span))


# A corridor along the front, with three rooms behind it.
RANGE = sketch(
    """
    AAAAAAAABBBBCC
    AAAAAAAABBBBCC
    AAAAAAAABBBBCC
    AAAAAAAABBBBCC
    HHHHHHHHHHHHHH
    """,
    kinds={"A": "parlour", "B": "study", "C": "store", "H": "corridor"},
    openings=[
        [
            Opening("front", "arch", Span(4, 5, 5, 5)),
            door("to-a", 1, 4, 2, 4),
            door("to-b", 8, 4, 9, 4),
            door("to-c", 13, 4, 14, 4),
            door("between", 8, 1, 8, 2),
            window("of-a", 3, 0, 5, 0),
            window("of-b", 10, 0, 11, 0),
        ]
    ],
)
# A stair runs along the hall's wall with the room A, on both storeys.
STAIRED = sketch(
    *["AAAAHH " * 5] * 2,
    kinds={"A": "store", "H": "hall"},
    openings=[[door("front", 5, 5, 6, 5), door("low", 4, 0, 4, 1)], [door("high", 4, 4, 4, 5)]],
    paths=[[(4, 4), (4, 3), (4, 2), (4, 1), (4, 0)]],
)


def made(building, edit):
    after = edited(building, edit).building
    assert hw.check(after) == []
    return after


def spans(building):
    return {way.id: way.span for storey in building.storeys for way in storey.openings}


def joined(building, room):
    return {other.id for other in building.rooms_joined_to(room)}


def test_a_wall_takes_its_door_along_and_a_side_door_stays_with_its_room():
    after = made(RANGE, MoveWall("A0", "B0"))
    assert [after.room(name).rects for name in ("A0", "B0")] == [(Rect(0, 0, 9, 4),), (Rect(9, 0, 3, 4),)]
    assert spans(after) == spans(RANGE) | {"between": Span(9, 1, 9, 2), "to-b": Span(9, 4, 10, 4)}
    assert [room.id for room in after.rooms if room.pinned] == ["A0", "B0"]


def test_a_room_that_cannot_spare_the_floor_is_pushed_along():
    narrow = made(RANGE, MoveWall("A0", "B0", cells=2))
    after = made(narrow, MoveWall("A0", "B0"))
    assert [after.room(name).rects[0] for name in ("B0", "C0")] == [Rect(11, 0, 2, 4), Rect(13, 0, 1, 4)]


def test_a_corridor_is_never_cut_and_the_refusal_offers_another_wall():
    edit = MoveWall("B0", "H0")
    with pytest.raises(hw.HousewrightError, match="H0 would be cut in two"):
        edited(RANGE, edit)
    assert made(RANGE, nearest_to(edit, RANGE)).room("B0").area > RANGE.room("B0").area


def test_a_wall_does_not_run_through_a_stair():
    with pytest.raises(hw.HousewrightError, match="stair"):
        edited(STAIRED, MoveWall("A0", "H0"))
    assert made(STAIRED, MoveWall("A0", "H0", cells=-1)).stairs == STAIRED.stairs


@pytest.mark.parametrize("edit", [MoveWall("A0", "B0", cells=10**9), Resize("A0", to=(10**9, 3))])
def test_a_vast_move_is_refused(edit):
    with pytest.raises(hw.HousewrightError, match="can't move by more than"):
        edited(RANGE, edit)


def test_a_room_grows_into_the_neighbour_that_can_afford_it():
    after = made(RANGE, Resize("B0"))
    assert after.room("B0").rects == (Rect(7, 0, 5, 4),)
    assert after.room("C0") == RANGE.room("C0")


def test_a_room_is_given_the_very_size_that_is_asked_for():
    [rect] = made(RANGE, Resize("B0", to=(6, 5))).room("B0").rects
    assert rect[2:] == (6, 5)


def test_a_split_misses_the_window_and_gives_both_parts_a_door_and_light():
    after = made(RANGE, Split("A0", usual("bedroom")))
    assert spans(after)["of-a"] == spans(RANGE)["of-a"]
    assert len(set(after.storey(0).rooms_beside(spans(after)["of-a"]))) == 1
    for name in ("A0", "bedroom-1"):
        assert "H0" in joined(after, name) and after.contents(name).windows


def test_a_split_goes_where_it_is_told():
    after = made(RANGE, Split("A0", usual("store"), usual("library"), (Side.WEST,), 2))
    assert (after.room("store-1").rects, after.room("A0").kind) == ((Rect(0, 0, 2, 4),), "library")


def test_a_merge_drops_only_the_door_between_and_the_second_from_the_corridor():
    after = made(RANGE, Merge("A0", "B0"))
    assert after.room("A0").rects == (Rect(0, 0, 12, 4),)
    assert spans(RANGE).keys() - spans(after).keys() == {"between", "to-b"}


def test_two_rooms_with_no_wall_between_them_stay_two():
    after = made(RANGE, Merge("A0", "B0", wall_only=True))
    assert after.rooms == RANGE.rooms
    assert [way.span for way in after.storey(0).openings if way.kind == "open"] == [Span(8, 0, 8, 4)]


def test_the_floor_of_a_removed_room_goes_to_the_neighbour_that_stays_a_rectangle():
    assert made(RANGE, Remove("B0")).room("A0").rects == (Rect(0, 0, 12, 4),)
    assert made(RANGE, Remove("B0", into="C0")).room("C0").rects == (Rect(8, 0, 6, 4),)


def test_a_bay_is_pulled_down_and_its_arch_walled_up():
    house = built("house", seed=7, bays=1)
    bay = next(room for room in house.rooms if room.kind == "bay")
    after = made(house, Remove(bay.id))
    assert after.ground_storey.room_at.keys() == house.ground_storey.room_at.keys() - set(bay.cells())
    assert house.contents(bay).doors[0].id not in spans(after)


def test_a_secret_room_has_one_secret_door_and_no_window():
    after = made(RANGE, AddRoom(usual("secret room"), Where("A0")))
    held = after.contents("secret-room-1")
    assert hidden_rooms(after) == {"secret-room-1"}
    assert ([way.secret for way in held.doors], held.windows) == ([True], [])


def test_a_room_is_cut_from_the_corner_that_is_named():
    after = made(RANGE, AddRoom(usual("closet"), Where("A0", sides=(Side.NORTH, Side.WEST)), (2, 2)))
    assert after.room("closet-1").rects == (Rect(0, 0, 2, 2),)


def test_a_new_purpose_brings_its_outside_door_and_an_unknown_one_is_listed():
    shop = made(RANGE, Repurpose("B0", usual("shop")))
    assert any(len(shop.storey(0).rooms_beside(way.span)) == 1 for way in shop.contents("B0").doors)
    den = made(RANGE, Repurpose("C0", RoomKind("den", access="private", window="needed")))
    assert den.brief.kind("den").optional and den.contents("C0").windows


def test_a_room_becomes_a_yard_and_back_but_not_under_another():
    yard = made(RANGE, Repurpose("C0", usual("courtyard")))
    assert not yard.room("C0").roofed and made(yard, Repurpose("C0", usual("store"))).room("C0").roofed
    with pytest.raises(hw.HousewrightError, match="can't lie under A1"):
        edited(STAIRED, Repurpose("A0", usual("courtyard")))


def test_swapped_rooms_keep_their_ids_and_exchange_their_furniture():
    house = built("cottage", seed=1)
    kitchen, bedroom = (next(r for r in house.rooms if r.kind == kind) for kind in ("kitchen", "bedroom"))
    house = hw.edit(house, f"note on {kitchen.id}: smells of cabbage")
    after = made(house, Swap(kitchen.id, bedroom.id))
    assert replace(after.room(bedroom), pinned=False) == replace(
        bedroom, kind="kitchen", notes="smells of cabbage"
    )
    assert any("bed" in piece.kind for piece in after.contents(kitchen).furniture)


def test_a_wall_across_a_tall_hall_has_a_floor_laid_over_one_part():
    tavern = built("tavern", seed=7, tall_hall=True)
    after = made(tavern, Split("taproom-1"))
    assert len({after.room_at(*cell) for cell in after.storey(1).void_cells}) == 1
    assert after.storey(1).room_at.keys() == tavern.storey(1).room_at.keys()


def test_the_columns_round_a_garden_go_with_its_side():
    domus = built("domus", seed=1)
    garden = domus.room("courtyard-1").rects[0]
    after = made(domus, MoveWall("courtyard-1", side=Side.NORTH, cells=-1))
    was, now = (each.ground_storey for each in (domus, after))
    assert (
        len(now.columns_on(garden.side(Side.NORTH).moved(0, 1)))
        >= len(was.columns_on(garden.side(Side.NORTH)))
        > 2
    )
    assert not now.columns_on(garden.side(Side.NORTH))


def test_a_modular_building_grows_round_a_room_that_is_no_longer_a_module():
    house = built("modular", seed=0)
    after = made(house, Resize("bedroom-1"))
    assert "bedroom-1" not in {placed.room for placed in after.modules}
    grown = hw.grow(after, 2)
    assert hw.check(grown) == [] and len(grown.rooms) == len(after.rooms) + 2


def test_a_piece_that_shares_its_id_with_its_room_follows_the_wall():
    smithy = built("smithy", seed=0)
    forge = next(piece for piece in smithy.contents("forge-1").furniture if piece.kind == "forge")
    smithy = exchanged(smithy, {forge.id: replace(forge, id="forge-1")})  # as in files of an earlier release
    assert (
        made(smithy, MoveWall("forge-1", "store-1", cells=-1)).room("forge-1").area
        < smithy.room("forge-1").area
    )
