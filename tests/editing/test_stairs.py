"""Stairs are added, moved, rebuilt and removed as asked, and one that a change has broken is mended the least."""

from functools import cache
from random import Random

import pytest
from msgspec.structs import replace
from sketches import sketch

import housewright as hw
from housewright.editing import edited, nearest_to
from housewright.editing.mending import first_sound
from housewright.editing.trials import Trial
from housewright.errors import HousewrightError
from housewright.model.cellars import outside_hatches
from housewright.model.edits import (
    OUTSIDE,
    AddStair,
    AddStorey,
    Convert,
    Hide,
    Lock,
    Move,
    Remove,
    Resize,
    Turn,
    Where,
)
from housewright.model.geometry import Side, Span
from housewright.model.storey import Opening

PLAN = """
    AAAAABBBB
    AAAAABBBB
    AAAAABBBB
    AAAAABBBB
    AAAAABBBB
    AAAAABBBB
"""
PATH = [(4, 4), (4, 3), (4, 2), (4, 1), (4, 0)]


def barn(lower=PLAN, upper=PLAN, kinds=None, paths=(PATH,)):
    """Two storeys of two rooms, with a flight that climbs north along the wall between them."""
    ground = [Opening("front", "door", Span(1, 6, 2, 6)), Opening("inner", "arch", Span(5, 5, 5, 6))]
    upstairs = [Opening("upper", "arch", Span(5, 5, 5, 6))]
    return sketch(lower, upper, kinds=kinds or {"A": "hall"}, openings=(ground, upstairs), paths=paths)


def made(building, edit):
    after = edited(building, edit).building
    assert not hw.check(after)
    return after


def refusal(building, edit):
    with pytest.raises(HousewrightError) as caught:
        edited(building, edit)
    return str(caught.value)


def ends(building, stair):
    return [building.room_at(*stair.end_on(level), level).id for level in stair.levels]


@cache
def tavern():
    return hw.build("tavern", seed=2, cellars=1, attic=True)


@pytest.mark.parametrize("form", ["flight", "spiral", "ladder"])
def test_a_stair_of_each_form_is_added_in_the_room_that_was_named_and_pinned(form):
    after = made(barn(), AddStair(Where(room="B0"), form=form))
    old, new = after.stairs
    assert (old, new.form, new.pinned, ends(after, new)) == (barn().stairs[0], form, True, ["B0", "B1"])
    assert after.storeys == barn().storeys


def test_a_stair_is_added_at_a_cell_or_against_a_wall():
    assert made(barn(), AddStair(Where(cell=(7, 2), level=0))).stairs[1].path[1] == (7, 2)
    against = made(barn(), AddStair(Where(room="B1", sides=(Side.NORTH,)), way="down")).stairs[1]
    assert min(y for _, y in against.cells()) == 0


def test_a_new_stair_takes_no_door_and_leaves_other_rooms_as_they_were():
    before = tavern()
    after = made(before, AddStair(Where(room="taproom-1"), way="up"))
    touched = set(ends(after, after.stairs[-1]))
    for room in before.rooms:
        assert [d.span for d in after.contents(room.id).doors] == [
            d.span for d in before.contents(room).doors
        ]
        if room.id not in touched:
            assert after.contents(room.id).furniture == before.contents(room).furniture


def test_a_trapdoor_goes_down_and_with_no_cellar_one_is_offered():
    edit = AddStair(Where(room="B0"), hatch=True, secret=True)
    assert "no storey under" in refusal(barn(), edit)
    assert nearest_to(edit, barn()) == AddStorey("cellar", where=Where(room="B0"))
    stair = made(made(barn(), AddStorey("cellar", where=Where(room="B0"))), edit).stairs[-1]
    assert (stair.levels, stair.hatch, stair.secret) == ((-1, 0), True, True)


def test_a_hatch_outside_is_dug_and_filled_in_again():
    dug = made(hw.build("cottage", seed=0, cellars=0), AddStorey("cellar", where=Where(room="bedroom-1")))
    after = made(dug, AddStair(Where(beside=OUTSIDE)))
    assert len(outside_hatches(after)) == 1
    filled = made(after, Remove(f"stair-{len(after.stairs)}"))
    assert len(filled.storey(-1).room_at) == len(dug.storey(-1).room_at) < len(after.storey(-1).room_at)


def test_a_stair_moves_by_just_the_cells_that_were_asked_for():
    moved = made(barn(), Move("stair-1", toward=Side.WEST, cells=2)).stairs[0]
    assert (moved.path, moved.pinned) == (tuple((x - 2, y) for x, y in PATH), True)


def test_a_stair_that_would_leave_the_building_is_refused_with_a_place_that_will_do():
    edit = Move("stair-1", toward=Side.WEST, cells=7)
    assert "would leave the building" in refusal(barn(), edit)
    assert min(x for x, _ in made(barn(), nearest_to(edit, barn())).stairs[0].cells()) <= 1


def test_the_only_stair_is_never_reached_through_a_private_room_that_nobody_chose():
    upper = PLAN.replace("B", "C")
    after = made(barn(upper=upper, kinds={"A": "hall", "C": "store"}), Move("stair-1", Where(room="B0")))
    assert after.brief.kind(after.room(ends(after, after.stairs[0])[1]).kind).passable


@pytest.mark.parametrize("side", [Side.EAST, Side.SOUTH, Side.WEST])
def test_a_stair_is_turned_within_its_rooms(side):
    after = made(barn(), Turn("stair-1", side))
    assert (Side.between(*after.stairs[0].path[:2]), ends(after, after.stairs[0])) == (side, ["A0", "A1"])


def test_the_stairs_of_one_well_keep_their_ids_when_one_of_them_is_rebuilt():
    before = hw.build("townhouse", seed=0, storeys=3, attic=False, cellars=0)
    after = made(before, Convert("stair-1", "ladder"))
    assert [(s.levels, s.form, s.pinned) for s in after.stairs] == [
        ((0, 1), "ladder", True),
        ((1, 2), "flight", False),
    ]


def test_a_stair_is_hidden_under_a_trapdoor_where_it_stands_and_shown_again():
    hidden = made(barn(), Hide("stair-1"))
    assert hidden.stairs[0] == replace(barn().stairs[0], hatch=True, secret=True, pinned=True)
    assert not made(hidden, Hide("stair-1", hidden=False)).stairs[0].secret


def test_the_only_stair_is_not_removed_but_a_second_is():
    assert "only way to storey 1" in refusal(barn(), Remove("stair-1"))
    assert nearest_to(Remove("stair-1"), barn()) == Move("stair-1")
    two = made(barn(), AddStair(Where(room="B0")))
    assert made(two, Remove("stair-1")).stairs == two.stairs[1:]


def test_a_stair_has_no_lock_and_no_width_but_something_like_it_is_offered():
    assert nearest_to(Lock("stair-1"), barn()) == Hide("stair-1")
    assert nearest_to(Resize("stair-1"), barn()) == Convert("stair-1", "spiral")
    assert "Only a door" in refusal(barn(), Lock("stair-1"))


def test_a_stair_that_a_wall_is_moved_through_is_shifted_by_one_cell_and_not_pinned():
    wide, path = PLAN.replace("AB", "AAB"), [(x, 1) for x in range(1, 6)]
    ways = [Opening("front", "door", Span(1, 6, 2, 6)), Opening("inner", "arch", Span(6, 5, 6, 6))]
    upstairs = [Opening("upper", "arch", Span(6, 5, 6, 6))]
    before = sketch(wide, wide, openings=(ways, upstairs), paths=[path])
    narrower = sketch(wide, wide.replace("AB", "BB"), openings=(ways, upstairs), paths=[path])
    (stair,) = first_sound(before, [Trial(narrower, "")], Random(0)).building.stairs
    assert (stair.path, stair.pinned) == (tuple((x - 1, y) for x, y in path), False)


def test_a_storey_that_has_lost_its_stair_gets_one():
    mended = hw.mend(barn(paths=()))
    assert not hw.check(mended)
    assert ends(mended, mended.stairs[0]) == ["A0", "A1"]


def test_a_stair_that_fences_off_a_corner_is_shifted():
    broken = barn(paths=([(0, 4), (0, 3), (1, 3), (2, 3), (2, 2), (2, 1), (2, 0), (3, 0)],))
    assert {fault.rule for fault in hw.check(broken)} == {"unreachable"}
    mended = hw.mend(broken)
    assert not hw.check(mended)
    assert mended.storeys == broken.storeys


def test_a_secret_stair_with_no_trapdoor_gets_one():
    broken = replace(barn(), stairs=(replace(barn().stairs[0], secret=True),))
    assert hw.mend(broken).stairs == (replace(broken.stairs[0], hatch=True),)
