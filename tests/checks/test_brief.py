import pytest
from checks.sound import found, gap, house, opened, rules, walled_up, with_room

from housewright.checks import check
from housewright.model.geometry import Rect, Side
from housewright.model.kinds import RoomKind


def asking(*rooms, **brief):
    return house(rooms=rooms, **brief)


def two_studies(*rooms):
    """One of 15 m² on the ground storey, and one of 12 m² above."""
    return with_room(with_room(asking(*rooms), "L0", kind="study"), "B1", kind="study")


def test_the_storeys_are_as_many_as_asked():
    assert found(house(storeys=2)) == []
    assert rules(house(storeys=3)) == rules(house(storeys=1)) == {"brief-storeys"}


def test_the_grid_is_no_larger_than_asked():
    assert found(house(size=(8.6, 20))) == []
    assert rules(house(size=(8.4, 6))) == rules(house(size=(9, 5))) == {"brief-size"}


def test_a_footprint_replaces_the_size():
    assert found(house(size=(4, 4), footprint="plot.wkt")) == []


def test_a_party_wall_has_no_opening():
    assert found(house(blind=(Side.WEST,))) == [("blind-wall", 0, (0, 1)), ("blind-wall", 1, (0, 1))]


def test_a_wall_set_back_from_a_blind_side_may_have_openings():
    assert found(house(blind=(Side.SOUTH, Side.EAST, Side.NORTH))) == []


@pytest.mark.parametrize(
    "entry",
    [
        RoomKind("chapel"),
        RoomKind("bedroom", count=2),
        RoomKind("bedroom", storey="ground"),
        RoomKind("bedroom", storey=5),
        RoomKind("bedroom", area=(12.5, 20)),
        RoomKind("bedroom", name="Best bedroom"),
    ],
)
def test_a_fitted_house_has_the_rooms_that_it_must(entry):
    assert found(asking(entry)) == [("room-missing", None, None)]
    assert found(asking(entry, layout="drawn")) == []


def test_a_missing_room_is_reported_with_its_size():
    [fault] = check(asking(RoomKind("bedroom", count=2, storey="upper")))
    assert fault.message == (
        "the brief asks for 2 × 'bedroom' of at least 8 m² (storey: upper), and the building has 1"
    )


def test_an_optional_room_may_be_left_out():
    assert found(asking(RoomKind("chapel", optional=True), RoomKind("bedroom", area=(12, 20)))) == []


def test_a_room_that_was_given_a_name_still_counts():
    assert found(with_room(asking(RoomKind("bedroom")), "B1", name="Anne's room")) == []


def test_a_cell_counts_once_toward_an_area():
    rects = (Rect(0, 0, 3, 3), Rect(0, 1, 3, 3))
    assert rules(with_room(asking(RoomKind("bedroom", area=(13, 20))), "B1", rects=rects)) == {"room-missing"}


def test_one_room_does_not_answer_two_entries():
    assert rules(asking(RoomKind("bedroom"), RoomKind("bedroom", storey="upper"))) == {"room-missing"}


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("other", [RoomKind("study", storey="upper"), RoomKind("study", area=(14, 20))])
def test_rooms_are_matched_to_entries_in_whichever_way_works(order, other):
    assert found(two_studies(*[RoomKind("study"), other][::order])) == []


def test_a_room_shares_a_wall_with_those_that_it_adjoins():
    assert found(asking(RoomKind("library", adjoins=("hall", "chapel")))) == []
    assert found(asking(RoomKind("library", adjoins=("kitchen",)))) == [("adjoins", 0, (5, 0))]


def test_an_entry_speaks_only_for_the_rooms_of_its_storey():
    assert found(two_studies(RoomKind("study", storey="ground", adjoins=("hall",)))) == []
    assert found(two_studies(RoomKind("study", adjoins=("hall",)))) == [("adjoins", 1, (0, 0))]


def test_passable_rooms_that_adjoin_have_a_door_between_them():
    assert found(asking(RoomKind("hall", adjoins=("pantry",)))) == []
    building = with_room(asking(RoomKind("hall", adjoins=("scullery",))), "P0", kind="scullery")
    assert found(building) == [("adjoins", 0, (3, 0))]
    assert found(opened(building, 0, gap("arch", 3, 4, 3, 5))) == []


def test_the_kitchen_is_joined_to_the_first_room_that_it_serves():
    building = with_room(house(), "L0", kind="parlour")
    assert found(building) == [("adjoins", 0, (0, 0))]
    dining = opened(with_room(building, "P0", kind="dining room"), 0, gap("window", 0, 5, 1, 5))
    assert found(dining) == []


def test_a_kitchen_does_not_serve_another_storey():
    assert found(with_room(house(), "N1", kind="parlour")) == []


def test_a_required_room_has_its_outside_door():
    building = asking(RoomKind("library", outside_door="door"))
    assert found(building) == [("outside-door", 0, (5, 0))]
    assert found(opened(building, 0, gap("door", 8, 2, 8, 3))) == []
    assert found(asking(RoomKind("library", outside_door="door", optional=True))) == []


def test_only_a_closet_lies_behind_a_bedroom():
    assert ("privacy", 1, (0, 4)) in found(with_room(house(), "C1", kind="store"))
    assert found(with_room(house(layout="drawn"), "C1", kind="store")) == []


def test_a_house_is_not_entered_through_a_private_room():
    building = opened(walled_up(with_room(house(), "L0", kind="study"), "front"), 0, gap("door", 8, 2, 8, 3))
    assert rules(building) == {"privacy"}


def test_a_stair_to_other_rooms_does_not_start_in_a_private_one():
    assert ("privacy", 1, (3, 0)) in found(with_room(house(), "H0", kind="store"))


def test_a_private_room_is_no_short_cut():
    assert found(opened(house(), 0, gap("door", 3, 4, 3, 5))) == [("thoroughfare", 0, (0, 4))]
