"""What is said of a piece's place holds, little is disturbed for it, and any prop can be had."""

from contextlib import suppress

import pytest
from checks.sound import gap
from editing.test_furniture import added, made
from editing.test_furniture_repairs import EAST, NORTH, SOUTH, WEST, piece, places, two_rooms

import housewright as hw
from housewright.model.edits import AddGuard, AddLoot, AddPiece, Move, Revalue, Where
from housewright.model.geometry import Rect
from housewright.model.known import as_known


def of_kind(building, kind):
    return [each for each in building.storey(0).furniture if each.kind == kind]


def test_a_bar_keeps_its_aisle_along_the_wall_that_is_named():
    room = two_rooms(piece("bar", 3, 0, 1, 3, facing=WEST))
    (bar,) = of_kind(made(room, Move("bar", Where(sides=(NORTH,)))), "bar")
    assert (bar.facing, bar.rect.y) == (SOUTH, 1)
    with pytest.raises(hw.HousewrightError, match="no free floor from which to use it"):
        made(room, Move("bar", Where(cell=(4, 0))))


def test_a_piece_that_holds_loot_is_never_taken_out_and_a_smaller_size_will_do():
    narrow = two_rooms(wall=2, depth=2)
    assert of_kind(made(narrow, AddPiece("bed", Where("A0", sides=(EAST,)))), "single-bed")
    building = made(
        two_rooms(wall=2, depth=2), AddPiece("chest", Where("A0")), AddLoot(Where(beside="chest-1"))
    )
    building = hw.edit(building, "unpin chest-1")
    with pytest.raises(hw.HousewrightError, match="has no place"):
        made(building, *[AddPiece("barrel", Where("A0"))] * 3)


def test_a_bed_goes_under_a_window_with_its_head_to_it():
    room = two_rooms(piece("bed", 0, 2, 2, 2, facing=EAST), openings=[gap("window", 3, 0, 4, 0, id="pane")])
    (bed,) = of_kind(made(room, Move("bed", Where(beside="pane", relation="under"))), "bed")
    assert bed.rect.has((3, 0)) and bed.facing is SOUTH


def test_a_painting_hangs_over_a_fire_and_players_see_no_safe_behind_one_and_no_trap():
    room = two_rooms(piece("hearth", 1, 0, 2, 1), piece("painting", 7, 0))
    building = made(
        room,
        AddPiece("painting", Where(beside="hearth", relation="over")),
        AddPiece("safe", Where(beside="painting", relation="behind")),
        AddPiece("trap", Where("B0")),
    )
    assert of_kind(building, "mantel-painting")[0].rect == Rect(1, 0, 2, 1)
    assert of_kind(building, "wall-safe")[0].rect == Rect(7, 0, 1, 1)
    assert list(places(as_known(building))) == ["hearth", "painting", "mantel-painting-1"]


def test_a_row_a_pair_and_a_roomful():
    room = two_rooms(piece("bar", 1, 1, 3, 1), piece("throne", 7, 0))
    stools = of_kind(made(room, AddPiece("stool", Where(beside="bar"), spread="line")), "stool")
    assert [(*each.rect[:2], each.facing) for each in stools] == [(x, 2, NORTH) for x in (1, 2, 3)]
    pair = of_kind(made(room, AddPiece("armour", Where(beside="throne"), spread="pair")), "armour")
    assert [(*each.rect[:2], each.facing) for each in pair] == [(6, 0, SOUTH), (8, 0, SOUTH)]
    full = made(room, AddPiece("barrel", Where("B0"), spread="fill"))
    assert len(of_kind(full, "barrel")) >= 10 and places(room).items() <= places(full).items()


def test_any_other_prop_is_one_plain_cell_with_a_safe_id():
    prop = added(two_rooms(), '<b>"owlbear"', Where("A0"))
    assert (prop.id, prop.rect.area) == ("b-owlbear-1", 1)
    with pytest.raises(hw.HousewrightError, match="can't be a kind"):
        made(two_rooms(), AddPiece("owl" * 30, Where("A0")))


def test_two_guards_start_apart_and_loot_takes_a_new_worth():
    heist = made(two_rooms(), *[AddGuard(Where("B0"))] * 2, Revalue("loot-1", 500)).heist
    assert len({guard.route[0][:3] for guard in heist.guards}) == 2 and heist.loot[0].value == 500


def test_a_crowded_taproom_keeps_its_bar_whatever_is_added():
    inn = hw.build("tavern", seed=7, cell="5ft")
    for thing in ("a piano", "a round table", "a round table", "a stage", "a stage"):
        with suppress(hw.HousewrightError):
            inn = hw.edit(inn, f"add {thing} in the corner of the taproom")
        assert any(each.kind.endswith("bar") for each in inn.contents("taproom-1").furniture)
