"""What the user says of a place is a condition: passages arrive, and new rooms open from the rooms that were named."""

from functools import cache

import pytest
from msgspec.structs import replace
from sketches import sketch

import housewright as hw
from housewright.editing import edited, nearest_to
from housewright.model.cellars import outside_hatches
from housewright.model.edits import (
    OUTSIDE,
    AddColumns,
    AddOpening,
    AddPassage,
    AddRoom,
    AddStair,
    AddStorey,
    Merge,
    SetEntrance,
    SetHeight,
    Where,
)
from housewright.model.geometry import Side, Span
from housewright.model.kinds import usual
from housewright.model.secrets import hidden_rooms
from housewright.model.storey import Opening
from housewright.solids.ground.entrance import entrance

built = cache(hw.build)
# A corridor along the front, with three rooms behind it.
RANGE = sketch(
    "AAAABBBBCCCC " * 4 + "HHHHHHHHHHHH",
    kinds={"A": "store", "B": "store", "C": "store", "H": "corridor"},
    openings=[
        [
            Opening("front", "arch", Span(3, 5, 4, 5)),
            Opening("back", "door", Span(12, 2, 12, 3)),
            *(Opening(f"to-{x}", "door", Span(x, 4, x + 1, 4)) for x in (1, 5, 9)),
        ]
    ],
)


def manor():
    return built("manor", seed=3)


def made(building, *edits):
    for edit in edits:
        building = edited(building, edit).building
    assert not hw.check(building)
    return building


def new_room(before, after):
    (room,) = [room for room in after.rooms if room.id not in {each.id for each in before.rooms}]
    return room


def joined(building, room):
    return {each.id for each in building.rooms_joined_to(room)}


def test_a_passage_is_walled_off_along_the_room_between():
    after = made(RANGE, AddPassage("A0", "C0", secret=True))
    passage = new_room(RANGE, after)
    assert passage.cells() == [(x, 0) for x in range(4, 8)]
    assert joined(after, passage) == {"A0", "C0"} and hidden_rooms(after) == {passage.id}


def test_rooms_that_share_a_wall_need_only_a_door():
    after = made(RANGE, AddPassage("A0", "B0", secret=True))
    assert after.rooms == RANGE.rooms and "B0" in joined(after, "A0")


@pytest.mark.parametrize(
    "ends", [("library-1", "dining-room-1"), ("study-1", "wine-cellar-1"), ("bedroom-3", "great-hall-1")]
)
def test_a_passage_reaches_both_its_rooms_and_no_other(ends):
    after = made(manor(), AddPassage(*ends, secret=True))
    passage = new_room(manor(), after)
    assert joined(after, passage) == set(ends)
    assert hidden_rooms(after) - hidden_rooms(manor()) == {passage.id}


def test_a_passage_never_cuts_the_hall_off_from_the_house():
    with pytest.raises(hw.HousewrightError, match="no way from bedroom-1 to bedroom-2"):
        edited(manor(), AddPassage("bedroom-1", "bedroom-2", secret=True))


def test_a_passage_that_can_not_arrive_is_refused_with_an_offer():
    edit = AddPassage("garret-1", "wine-cellar-1", secret=True)
    with pytest.raises(hw.HousewrightError, match="one storey at most"):
        edited(manor(), edit)
    assert nearest_to(edit, manor())


def test_an_escape_tunnel_comes_up_out_of_doors():
    after = made(RANGE, AddPassage("B0", OUTSIDE, secret=True))
    (hatch,) = outside_hatches(after)
    tunnel = after.room_at(*hatch.foot, -1)
    assert hatch.secret and joined(after, tunnel) == {"B0"}


def test_a_secret_stair_is_dug_through_to_a_cellar_that_lies_elsewhere():
    after = made(manor(), AddStair(Where("study-1"), "down", secret=True))
    levels = {after.storey_of(name).level: name for name in joined(after, new_room(manor(), after))}
    assert levels.keys() == {0, -1} and levels[0] == "study-1"


def test_a_cellar_under_a_room_is_its_size_and_has_only_what_was_asked_for():
    after = made(RANGE, AddStorey("cellar", (usual("wine cellar"),), Where("B0")))
    (cellar,) = after.storey(-1).rooms
    assert set(cellar.cells()) == set(RANGE.room("B0").cells()) and joined(after, cellar) == {"B0"}
    two = made(RANGE, AddStorey("cellar", (usual("wine cellar"), usual("cellar")), Where("B0")))
    assert [room.kind for room in two.storey(-1).rooms] == ["wine cellar", "cellar"]


@pytest.mark.parametrize("above", ["library-1", "brewhouse-1"])
def test_a_room_under_another_lies_there_and_opens_from_it(above):
    after = made(manor(), AddRoom(usual("crypt"), Where(beside=above, relation="under")))
    crypt = new_room(manor(), after)
    assert set(crypt.cells()) <= set(after.room(above).cells()) and above in joined(after, crypt)
    assert crypt.vaulted or crypt.area < 25 or after.storey(-1).columns != manor().storey(-1).columns


@pytest.mark.parametrize("side", list(Side))
def test_a_room_on_one_side_of_another_touches_it_there_and_opens_from_it(side):
    after = made(manor(), AddRoom(usual("study"), Where(beside="drawing-room-1", sides=(side,))))
    study, host = new_room(manor(), after), after.room("drawing-room-1")
    assert len(set(map(side.of, host.cells())) & set(study.cells())) > 1
    assert host.id in joined(after, study)


def test_an_en_suite_opens_from_its_bedroom_alone():
    after = made(manor(), AddRoom(usual("bathroom"), Where(beside="bedroom-5"), opens_from="bedroom-5"))
    assert joined(after, new_room(manor(), after)) == {"bedroom-5"}


def test_what_opens_from_a_secret_room_or_is_merged_into_it_is_hidden_too():
    den = made(
        RANGE, AddStorey("cellar", where=Where("B0")), AddRoom(usual("secret room"), Where(beside="cellar-1"))
    )
    after = made(den, AddRoom(usual("shrine"), Where(beside="secret-room-1")))
    assert joined(after, "shrine-1") == {"secret-room-1"} and "shrine-1" in hidden_rooms(after)
    cut = made(RANGE, AddRoom(usual("secret room"), Where("B0", sides=(Side.WEST,))))
    assert hidden_rooms(made(cut, Merge("secret-room-1", "A0"))) == {"secret-room-1"}


def test_a_secret_door_behind_the_fireplace_is_in_its_wall():
    (hearth,) = [piece for piece in manor().contents("drawing-room-1").furniture if "hearth" in piece.kind]
    after = made(manor(), AddOpening("door", Where("drawing-room-1"), secret=True, disguise="hearth"))
    (door,) = [way for way in after.contents("drawing-room-1").doors if way.secret]
    assert hearth.rect.side(hearth.facing.opposite).holds(door.span)


def test_a_porch_stands_before_the_door_that_was_named_and_leads_out():
    after = made(RANGE, AddRoom(replace(usual("porch"), area=(2, 10), width=1.5), Where(beside="back")))
    doors = after.contents("porch-1").doors
    assert len(doors) == 2 and "back" in {door.id for door in doors}


def test_the_main_entrance_is_where_one_arrives():
    assert entrance(RANGE)[1] is Side.NORTH
    assert entrance(made(RANGE, SetEntrance("back")))[1] is Side.WEST
    with pytest.raises(hw.HousewrightError, match="no plain way in"):
        edited(RANGE, SetEntrance("to-1"))


def test_a_room_rises_through_the_storey_over_it_and_gets_columns_in_pairs():
    after = made(manor(), SetHeight("library-1"), AddColumns("library-1"))
    assert after.storey(1).void_cells >= set(after.room("library-1").cells())
    columns = set(after.ground_storey.columns) - set(manor().ground_storey.columns)
    assert len(columns) >= 4 and len({column.at[1] for column in columns}) == 2
