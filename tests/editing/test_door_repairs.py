"""`mend`, and the repairs after an edit, put doors, windows and steps right with the least change."""

from random import Random

import pytest
from editing.small_house import PLAN, altered, house, joins, openings
from msgspec.structs import replace

import housewright as hw
from housewright.editing import mend
from housewright.editing.mending import first_sound
from housewright.editing.openings.changes import with_opening, without_openings
from housewright.editing.trials import Trial
from housewright.model.geometry import Rect, Side, Span
from housewright.model.storey import Furniture, Opening

HALL_NARROWED = PLAN.replace("HHHHHHHHHH", "AAAABBBBCC", 1)
PARLOUR_WIDENED = PLAN.replace("AAAABBBB", "AAAAABBB")


def mended(building, rule):
    assert rule in {fault.rule for fault in hw.check(building)}
    outcome = mend(building)
    assert hw.check(outcome.building) == []
    return outcome.building


def after_edit(before, building, **trial):
    return first_sound(before, [Trial(building, "", **trial)], Random(0)).building


def test_the_small_house_is_sound():
    assert hw.check(house()) == []


def test_a_wall_that_is_moved_by_hand_takes_its_doors_with_it():
    fixed = mended(house(plan=HALL_NARROWED), "not-in-wall")
    assert openings(fixed).keys() == openings(house()).keys()
    for name in ("to-a", "to-b", "to-c"):
        assert openings(fixed)[name].span == openings(house())[name].span.moved(0, 1)
    assert openings(fixed)["to-b"].lock == "key-1"


def test_a_door_that_a_wall_leaves_to_the_next_room_is_taken_back():
    fixed = mended(house(plan=PARLOUR_WIDENED), "unreachable")
    assert altered(house(), fixed) == {"to-b"}
    assert joins(fixed, "to-b") == {"B0", "H0"}


def test_after_an_edit_a_door_follows_its_room_though_no_rule_is_broken():
    spare = Opening("spare", "door", Span(7, 4, 8, 4), hinge=Side.EAST, swing=Side.NORTH)
    moved = house(spare, plan=PARLOUR_WIDENED)
    assert hw.check(moved) == []
    assert joins(after_edit(house(spare), moved), "to-b") == {"B0", "H0"}


def test_an_open_stretch_that_filled_its_wall_still_does():
    gap = Opening("gap", "open", Span(0, 4, 4, 4))
    before, moved = (house(gap, plan=plan, lacking=["to-a"]) for plan in (PLAN, PARLOUR_WIDENED))
    assert openings(after_edit(before, moved))["gap"].span == Span(0, 4, 5, 4)


def test_a_door_with_no_wall_near_it_is_dropped():
    wide = "\n".join(["A" * 10] * 8 + ["H" * 10] * 2)
    ways = [Opening("in", "door", Span(4, 10, 5, 10)), Opening("on", "door", Span(0, 8, 1, 8))]
    lost = Opening("lost", "door", Span(5, 3, 5, 4))
    broken = house(*ways, lost, plan=wide, lacking=["front", "to-a", "to-b", "to-c"])
    assert altered(broken, mended(broken, "not-in-wall")) == {"lost"}


def test_of_two_that_overlap_the_window_makes_way():
    broken = house(Opening("back", "door", Span(1, 0, 2, 0)))
    fixed = mended(broken, "opening-overlap")
    assert altered(broken, fixed) == {"light-a"}
    assert joins(fixed, "light-a") == {"A0", ""}


@pytest.mark.parametrize(
    ("rule", "fields"),
    [
        ("hinge", {"to_a": {"hinge": Side.NORTH}}),
        ("swing", {"to_a": {"swing": Side.EAST}}),
        ("opens", {"to_a": {"opens": True}}),
        ("sill", {"light_a": {"sill": 2.5}}),
        ("secret", {"light_a": {"secret": True}}),
    ],
)
def test_what_is_fitted_wrongly_is_set_back_to_the_usual(rule, fields):
    assert mended(house(**fields), rule) == house()


def test_a_leaf_that_bars_a_door_is_hung_again_where_it_stands():
    broken = house(Opening("through", "door", Span(4, 3, 4, 4), hinge=Side.SOUTH, swing=Side.WEST))
    fixed = mended(broken, "leaf-bars-door")
    assert altered(broken, fixed) == {"to-b"}
    assert openings(fixed)["to-b"] == replace(openings(broken)["to-b"], hinge=Side.EAST)


def test_a_shut_room_gets_one_door_from_the_hall_where_no_furniture_stands():
    broken = house(lacking=["to-b"])
    chests = [Furniture(f"chest-{x}", "chest", Rect(x, 3, 1, 1), Side.NORTH) for x in (4, 5, 7)]
    broken = broken.with_storeys(broken.ground_storey.with_furniture(chests))
    fixed = mended(broken, "unreachable")
    [new] = altered(broken, fixed)
    assert openings(fixed)[new].span == Span(6, 4, 7, 4)


def test_no_door_joins_two_rooms_that_an_edit_has_parted():
    fixed = after_edit(house(), house(lacking=["to-b"]), apart=frozenset([frozenset(["B0", "H0"])]))
    [new] = altered(house(lacking=["to-b"]), fixed)
    assert joins(fixed, new) == {"A0", "B0"}


def test_a_house_that_is_turned_gets_its_front_door_on_the_side_that_it_now_faces():
    turned = hw.edit(hw.build("house", seed=1, furnished=False, cellars=0), "turn the building clockwise")
    outer = [way.id for way in turned.ground_storey.openings if way.passable and "" in joins(turned, way.id)]
    fixed = mended(broken := without_openings(turned, 0, *outer), "unreachable")
    doors = (openings(fixed)[name] for name in altered(broken, fixed) if "hall-1" in joins(fixed, name))
    [front] = doors
    assert turned.facing is Side.WEST
    assert fixed.room_at(*front.span.cells_on(Side.WEST)[0]) is None and not front.span.horizontal


def test_a_house_with_no_way_in_gets_a_front_door_in_its_hall():
    broken = house(lacking=["front"])
    fixed = mended(broken, "unreachable")
    [new] = altered(broken, fixed)
    assert joins(fixed, new) == {"H0", ""}
    assert openings(fixed)[new].span.line == 6


@pytest.mark.parametrize("brief", ["tavern", "manor", "domus"])
def test_a_building_that_has_lost_all_its_doors_gets_them_back_and_keeps_its_windows(brief):
    built = hw.build(brief, seed=2, furnished=False)
    broken = built.with_openings({s.level: [w for w in s.openings if not w.has_leaf] for s in built.storeys})
    fixed = mended(broken, "unreachable")
    assert all(openings(fixed)[name].passable for name in altered(broken, fixed))
    assert not {waiver.rule for waiver in fixed.waived} & {"privacy", "adjoins", "outside-door"}


def test_a_dark_room_gets_a_window_in_line_with_another_storeys():
    built = hw.build("house", seed=1, furnished=False, cellars=0, attic=False)
    below = {way.span for way in built.ground_storey.openings}
    rooms = (room for room in built.storey(1).rooms if room.kind == "bedroom")
    room = next(room for room in rooms if below & {way.span for way in built.contents(room).windows})
    broken = without_openings(built, 1, *(way.id for way in built.contents(room).windows))
    [window] = mended(broken, "no-window").contents(room.id).windows
    assert window.span in below


def test_only_new_rooms_are_given_windows_that_no_rule_asks_for():
    glazed = after_edit(house(), house(), new_rooms=frozenset(["H0"]))
    assert altered(house(), glazed)
    assert all(joins(glazed, name) == {"H0", ""} for name in altered(house(), glazed))


def test_steps_follow_a_door_that_is_moved_by_hand():
    raised = house().with_storeys(replace(house().ground_storey, elevation=1.0))
    stepped = mended(raised, "no-steps")
    door = replace(openings(stepped)["front"], span=Span(8, 6, 9, 6))
    [steps] = mended(with_opening(stepped, 0, door), "steps-to-nothing").ground_storey.steps
    assert steps.top.holds(door.span)


def test_redo_leaves_a_pinned_door_and_the_windows_of_a_pinned_room():
    built = hw.build("manor", seed=1, furnished=False)
    room = next(room for room in built.ground_storey.rooms if room.kind == "dining room")
    fixed = hw.edit(built, f"pin {room.id}")
    redone = hw.redo(fixed, "doors", "windows", seed=5)
    assert altered(fixed, redone)
    assert redone.contents(room.id).windows == fixed.contents(room.id).windows
    assert set(redone.contents(room.id).doors) >= set(fixed.contents(room.id).doors)
