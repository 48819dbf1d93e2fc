"""Doors and windows are added, moved, resized, turned, locked, hidden and removed, and nothing else changes."""

from functools import cache

import pytest
from editing.small_house import altered, house, joins, openings
from msgspec.structs import replace
from sketches import sketch

import housewright as hw
from housewright.editing import edited, nearest_to
from housewright.model.edits import (
    OUTSIDE,
    AddOpening,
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
from housewright.model.known import as_known
from housewright.model.secrets import hidden_rooms
from housewright.model.storey import Opening
from housewright.model.waivers import Waiver


@cache
def tavern():
    return hw.build("tavern", seed=6, cellars=1, attic=True, heist="easy")


def made(edit, building=None):
    after = edited(building or house(), edit).building
    assert hw.check(after) == []
    return after


def added(edit, building=None):
    """The building after an edit, and the one opening that it has added, which is pinned."""
    building = building or house()
    after = made(edit, building)
    [name] = openings(after).keys() - openings(building).keys()
    assert openings(after)[name].pinned
    return after, openings(after)[name]


def refused(edit, words, building=None):
    """The nearest change to one that is refused in some words."""
    with pytest.raises(hw.HousewrightError, match=words):
        edited(building or house(), edit)
    return nearest_to(edit, building or house())


@pytest.mark.parametrize(
    ("edit", "rooms"),
    [
        (AddOpening("door", Where("A0", "B0")), {"A0", "B0"}),
        (AddOpening("arch", Where("A0", "B0")), {"A0", "B0"}),
        (AddOpening("door", Where("C0", OUTSIDE)), {"C0", OUTSIDE}),
        (AddOpening("door", Where("B0", sides=(Side.EAST,))), {"B0", "C0"}),
        (AddOpening("door", Where(sides=(Side.WEST,))), {"A0", OUTSIDE}),
        (AddOpening("window", Where("C0")), {"C0", OUTSIDE}),
    ],
)
def test_an_opening_goes_in_the_wall_that_is_asked_for(edit, rooms):
    after, way = added(edit)
    assert (way.kind, joins(after, way.id)) == (edit.kind, rooms)
    assert altered(house(), after) == {way.id}


def test_an_opening_is_as_it_is_asked_for():
    door = added(AddOpening("door", Where("A0", "B0", middle=True), 2, locked=True))[1]
    assert (door.span, door.lock) == (Span(4, 1, 4, 3), "key-2")
    assert added(AddOpening("window", Where(cell=(0, 2), sides=(Side.WEST,)), opens=True))[1].opens
    assert added(AddOpening("open", Where("B0", "C0")))[1].span == Span(8, 0, 8, 4)


@pytest.mark.parametrize(("room", "other", "swing"), [("A0", "B0", Side.EAST), ("B0", "A0", Side.WEST)])
def test_a_disguise_is_seen_from_the_room_that_is_named(room, other, swing):
    door = added(AddOpening("door", Where(room, other), disguise="bookcase"))[1]
    assert (door.secret, door.disguise, door.swing) == (True, "bookcase", swing)


def test_where_a_wall_has_no_room_for_a_second_door_the_first_becomes_what_is_asked_for():
    ways = [Opening("in", "door", Span(0, 1, 0, 2)), Opening("on", "arch", Span(3, 0, 3, 1))]
    before = sketch("HHHCCC HHH... HHH...", kinds={"H": "hall", "C": "store"}, openings=[ways])
    after = made(AddOpening("door", Where("H0", "C0"), secret=True), before)
    assert (altered(before, after), hidden_rooms(after)) == ({"on"}, {"C0"})
    assert "already" in edited(after, AddOpening("door", Where("H0", "C0"))).said


def test_a_refused_place_offers_the_nearest_that_works():
    edit = AddOpening("window", Where(level=0, cell=(3, 0), sides=(Side.EAST,)))
    window = added(refused(edit, "must face the open air"))[1]
    assert window.span in (Span(3, 0, 4, 0), Span(4, 0, 5, 0))


def test_rooms_that_do_not_meet_are_offered_a_door_to_one_between():
    offer = refused(AddOpening("door", Where("A0", "C0")), "no wall in common")
    assert offer.where.room == "A0"
    assert offer.where.beside in ("B0", "H0")


@pytest.mark.parametrize(
    "edit",
    [
        AddOpening("door", Where("A0"), 10**9),
        AddOpening("door", Where(cell=(10**9, 10**9))),
        Move("to-a", toward=Side.EAST, cells=10**9),
        Resize("to-a", 10**9),
        Resize("to-a", -(10**9)),
        Convert("to-a", "sofa"),
    ],
)
def test_an_absurd_number_or_kind_is_refused(edit):
    refused(edit, ".")


def test_a_door_moves_along_its_wall_with_its_lock_and_no_farther():
    after = made(Move("to-b", toward=Side.EAST, cells=2))
    assert altered(house(), after) == {"to-b"}
    assert (openings(after)["to-b"].span, openings(after)["to-b"].lock) == (Span(6, 4, 7, 4), "key-1")
    offer = refused(Move("to-b", toward=Side.EAST, cells=4), "only 3 cells east")
    assert offer == Move("to-b", toward=Side.EAST, cells=3)


def test_an_opening_moves_to_another_wall_of_its_room():
    after = made(Move("to-b", Where(sides=(Side.WEST,))))
    assert (joins(after, "to-b"), altered(house(), after)) == ({"A0", "B0"}, {"to-b"})
    assert openings(made(Move("light-a", Where(sides=(Side.WEST,)))))["light-a"].span.x1 == 0


def test_a_door_is_widened_and_narrowed_at_the_end_that_is_given():
    wide = made(Resize("to-a", sides=(Side.WEST,)))
    assert openings(wide)["to-a"].span == Span(0, 4, 2, 4)
    assert openings(made(Resize("to-a", -1, sides=(Side.EAST,)), wide))["to-a"].span == Span(0, 4, 1, 4)
    assert refused(Resize("to-c", 2), "only 2 cells long") == Resize("to-c", to=(2, None))


def test_a_door_is_turned_to_open_the_other_way_or_to_hang_on_the_other_end():
    assert openings(made(Turn("to-c")))["to-c"].swing is Side.SOUTH
    assert openings(made(Turn("to-a", Side.EAST)))["to-a"].hinge is Side.EAST


def test_a_door_that_becomes_an_arch_keeps_its_id_and_loses_its_lock():
    arch = openings(made(Convert("to-b", "arch")))["to-b"]
    assert (arch.kind, arch.lock, arch.swing) == ("arch", None, None)


def test_a_room_whose_only_door_is_removed_gets_another_in_a_different_wall():
    after = made(Remove("to-b"))
    [new] = altered(house(), after) - {"to-b"}
    assert joins(after, new) == {"A0", "B0"}


def test_the_only_door_of_a_room_with_no_other_wall_for_one_stays():
    ways = [Opening("in", "door", Span(2, 5, 3, 5)), Opening("on", "door", Span(2, 3, 3, 3))]
    nested = sketch("HHHHH HCCCH HCCCH HHHHH HHHHH", kinds={"H": "hall", "C": "store"}, openings=[ways])
    assert refused(Remove("on"), "only way into C0", nested) == Hide("on")


def test_a_room_whose_last_window_is_removed_stays_dark():
    after = made(Remove("light-b"))
    assert (altered(house(), after), after.waived) == ({"light-b"}, (Waiver("no-window", "B0"),))


def test_an_open_stretch_is_walled_up_round_a_door_if_it_is_the_only_way():
    before = house(Opening("gap", "open", Span(0, 4, 4, 4)), lacking=["to-a"])
    after, door = added(Remove("gap"), before)
    assert (door.kind, door.span.length, joins(after, door.id)) == ("door", 1, {"A0", "H0"})


def test_a_hidden_bedroom_is_solid_wall_to_the_players():
    after = made(Hide("B0"))
    assert hidden_rooms(after) == {"B0"}
    assert openings(as_known(after)).keys() == {"front", "to-a", "to-c", "light-a"}
    assert not hidden_rooms(made(Hide("B0", hidden=False), after))


def test_an_ordinary_room_that_is_hidden_is_excused_and_not_given_another_door():
    after = made(Hide("snug-1"), before := replace(tavern(), heist=None))
    assert after.waived == (Waiver("behind-secret", "snug-1"),)
    assert openings(after).keys() == openings(before).keys()


def test_a_house_that_is_wholly_hidden_can_still_be_drawn_for_the_players(tmp_path):
    after = made(Hide("front"))
    assert len(hidden_rooms(after)) == len(after.rooms)
    hw.save(after, tmp_path / "map.svg", style="battlemap", view="players")
    assert "parlour" not in (tmp_path / "map.svg").read_text(encoding="utf-8").lower()


def test_a_room_is_locked_with_one_key_at_its_ways_in_and_not_at_its_closet():
    extra = Opening("gap", "arch", Span(0, 1, 0, 2)), Opening("on", "door", Span(4, 0, 4, 1), swing=Side.EAST)
    after = made(Lock("A0"), house(*extra, lacking=["to-b"]))
    locks = {way.id: way.lock for way in after.contents("A0").doors}
    assert locks == {"to-a": "key-1", "gap": "key-1", "on": None}


def test_what_is_so_already_is_said_and_changes_nothing():
    for edit in (Lock("to-b"), Hide("to-b", hidden=False), Convert("to-b", "door"), Turn("to-b", Side.NORTH)):
        outcome = edited(house(), edit)
        assert outcome.building == house()
        assert "already" in outcome.said or "not secret" in outcome.said


def test_in_a_heist_a_lock_brings_its_key_and_takes_it_away():
    [door] = tavern().contents("buttery-1").doors
    locked = made(Lock(door.id), tavern())
    assert [key.id for key in locked.heist.keys] == [openings(locked)[door.id].lock]
    assert not made(Lock(door.id, locked=False), locked).heist.keys


def test_a_window_in_an_attic_comes_and_goes_with_its_dormer():
    def dormers(building):
        return {dormer.span for roof in building.roofs for dormer in roof.dormers}

    before = replace(tavern(), heist=None)
    after, window = added(AddOpening("window", Where("hayloft-1")), before)
    assert dormers(after) - dormers(before) == {window.span}
    again = made(Remove(window.id), after)
    assert dormers(again) == dormers(before)
    assert set(again.room("hayloft-1").cells()) == set(before.room("hayloft-1").cells())


def test_a_cellar_gets_a_high_window_and_no_door_into_the_earth():
    before = replace(tavern(), heist=None)
    assert added(AddOpening("window", Where("wine-cellar-1")), before)[1].sill > 1
    refused(AddOpening("door", Where("wine-cellar-1", OUTSIDE)), "only earth", before)


def test_a_room_that_only_a_stair_leads_to_is_hidden_by_a_trapdoor_and_cannot_be_locked():
    before = replace(tavern(), heist=None)
    assert "lumber-room-1" in hidden_rooms(made(Hide("lumber-room-1"), before))
    refused(Lock("lumber-room-1"), "only a door has a lock", before)


def test_a_door_on_a_slope_brings_its_steps_and_takes_them_away():
    before = hw.build("cottage", seed=7, slope=20, downhill="south", furnished=False)
    after, door = added(AddOpening("door", Where(sides=(Side.SOUTH,))), before)
    assert after.ground_storey.stepped_edges() >= set(door.span.edges())
    assert made(Remove(door.id), after).ground_storey.steps == before.ground_storey.steps


def test_a_window_is_moved_to_a_corner_of_another_storey():
    window = next(way for way in tavern().ground_storey.openings if way.is_window)
    after = made(Move(window.id, Where(level=1, sides=(Side.SOUTH, Side.WEST))), tavern())
    assert window.id in {way.id for way in after.storey(1).openings}
