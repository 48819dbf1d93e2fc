"""Drawing a saved building's stages again."""

import json
import warnings

import pytest
from msgspec.structs import replace
from surveying import ways

import housewright as hw
from housewright.cli import main
from housewright.model.geometry import Rect, Span
from housewright.model.mirrors import axes_of
from housewright.model.storey import Room
from housewright.readers.brief import built_ins


def walls(building):
    unwalled = [[o.span for o in s.openings if o.kind == "open"] for s in building.storeys]
    return [s.rooms for s in building.storeys], unwalled, building.stairs, building.roofs


def spans(building, kind):
    return {(s.level, o.span) for s in building.storeys for o in s.openings if o.kind == kind}


def furniture(building):
    return [storey.furniture for storey in building.storeys]


@pytest.mark.parametrize("stage", ["doors", "windows", "furniture"])
@pytest.mark.parametrize("brief", built_ins())
def test_the_walls_stay_and_the_building_is_sound(brief, stage):
    before = hw.build(brief, seed=3, slope=8)
    with warnings.catch_warnings(action="ignore"):
        after = hw.redo(before, stage, seed=1)
    assert walls(after) == walls(before) and hw.check(after) == []


@pytest.mark.parametrize("brief", ["tavern", "manor", "palladian", "split"])
def test_doors_and_windows_move(brief):
    before = hw.build(brief, seed=2)
    assert spans(hw.redo(before, "doors", seed=1), "door") != spans(before, "door")
    reglazed = hw.redo(before, "windows", seed=1)
    assert spans(reglazed, "window") != spans(before, "window")
    assert spans(reglazed, "door") == spans(before, "door")


def test_a_villa_keeps_its_connections_and_its_doors_still_mirror():
    before = hw.build("palladian", seed=3)
    after = hw.redo(before, "doors", seed=5)
    doors = spans(after, "door")
    assert ways(after) == ways(before)
    assert {(level, axes_of(after).span(span)) for level, span in doors} == doors


def test_a_forge_keeps_its_arch_and_the_house_its_front_door():
    for seed in range(4):
        before = hw.build("smithy", seed=seed)
        after = hw.redo(before, "doors", seed=seed)
        assert {"forge", "hall"} <= {room.kind for room in ways(after)[None]}
        assert len(spans(after, "arch")) == len(spans(before, "arch"))


def test_doors_that_cannot_move_earn_a_note():
    with pytest.warns(hw.HousewrightWarning, match="doors are where they were"):
        hw.redo(hw.build("modular", seed=1), "doors", seed=1)


def test_a_stage_that_is_asked_for_is_drawn_afresh_and_none_before_it():
    before = hw.build("manor", seed=4, heist="normal")
    robbed = hw.redo(before, "heist", seed=1)
    assert robbed.heist != before.heist and furniture(robbed) == furniture(before)
    refurnished = hw.redo(before, "furniture", seed=1)
    assert furniture(refurnished) != furniture(before)
    assert spans(refurnished, "door") == spans(before, "door")
    assert hw.check(robbed) == hw.check(refurnished) == hw.check(hw.redo(before, "doors", seed=1)) == []


def test_a_bare_building_stays_bare_until_asked():
    bare = hw.build("house", seed=1, furnished=False)
    redone = hw.redo(bare, "doors", seed=1)
    assert not any(furniture(redone)) and redone.heist is None
    assert all(furniture(hw.redo(bare, "furniture", seed=1)))
    assert hw.redo(bare, "heist", heist="easy", seed=1).heist.solution


@pytest.mark.parametrize("stage", ["doors", "windows", "furniture", "heist"])
def test_the_recorded_seeds_build_the_same_building(stage):
    redone = hw.redo(hw.build("tavern", seed=7, heist="easy"), stage, seed=2)
    assert redone.brief.seeds[stage] == 2
    assert hw.build("tavern", seed=7, heist="easy", seeds=redone.brief.seeds) == redone


@pytest.mark.parametrize("brief", ["tavern", "split"])
def test_a_room_that_was_walled_off_by_hand_gets_a_door(brief):
    before = hw.build(brief, seed=5)
    ground = before.storey(0)
    big = max(ground.rooms, key=lambda room: min(room.rects[0][2:]))
    x, y, w, h = big.rects[0]
    rest = replace(big, rects=(Rect(x + 2, y, w - 2, h), Rect(x, y + 2, 2, h - 2), *big.rects[1:]))
    cupboard = Room(
        "nook", "store", (Rect(x, y, 2, 2),), construction=big.construction, cladding=big.cladding
    )
    rooms = (*(room for room in ground.rooms if room is not big), rest, cupboard)
    edited = replace(before, storeys=(replace(ground, rooms=rooms), *before.storeys[1:]))
    after = hw.redo(edited, "doors", "windows", seed=1)
    assert hw.check(edited) and ways(after)[cupboard]
    assert {fault.rule for fault in hw.check(after)} <= {"room-area", "room-width"}


def test_the_command_needs_only_the_file_and_notes_the_faults_that_it_leaves(tmp_path, capsys):
    saved, out = tmp_path / "inn.json", tmp_path / "again.json"
    hw.save(hw.build("tavern", seed=1), saved)
    fields = json.loads(saved.read_text("utf-8"))
    fields["brief"]["storeys"] = 3
    saved.write_text(json.dumps(fields))
    assert main(["redo", str(saved), "Furniture", "--seed", "9", "-o", str(out)]) == 0
    said = capsys.readouterr()
    assert "New furniture, seed 9" in said.out and "has 1 fault" in said.err
    assert hw.load(out) == hw.redo(hw.load(saved), "furniture", seed=9)


@pytest.mark.parametrize(
    ("stages", "settings", "cause"),
    [
        (["furnture"], {}, "Did you mean 'furniture'"),
        ([], {}, "Name a stage"),
        (["doors"], {"storeys": 3}, "can't change storeys"),
        (["heist"], {"heist": "brutal"}, "easy"),
    ],
)
def test_a_bad_request_is_refused(stages, settings, cause):
    with pytest.raises(hw.HousewrightError, match=cause):
        hw.redo(hw.build("cottage", seed=1), *stages, **settings)


def test_a_heist_of_no_level_in_a_small_building_is_redone_as_an_easy_one():
    small = hw.build("split", size="7x6", cutoff=2, seed=1, heist="easy")
    by_hand = replace(small, brief=replace(small.brief, heist=None), heist=replace(small.heist, level=None))
    assert hw.redo(by_hand, "windows", "heist", seed=1).heist.level == "easy"
    assert hw.redo(hw.build("tavern", seed=1), "heist", seed=1).heist.level == "normal"


def test_a_room_with_no_way_in_does_not_stop_the_furniture():
    bare = hw.build("cottage", seed=1, furnished=False)
    shut = bare.with_openings({0: [o for o in bare.storey(0).openings if o.kind == "window"]})
    after = hw.redo(shut, "furniture", seed=1)
    assert any(furniture(after))
    assert {fault.message for fault in hw.check(after)} == {fault.message for fault in hw.check(shut)}


def test_what_lies_far_off_the_grid_is_never_walked_through():
    cottage = hw.build("cottage", seed=1)
    ground, far = cottage.storey(0), 10**9
    stray = replace(ground.openings[0], id="stray", span=Span(0, 0, far, 0))
    assert hw.check(hw.redo(cottage.with_openings({0: [*ground.openings, stray]}), "doors", seed=1)) == []
    vast = replace(ground.rooms[0], rects=(Rect(0, 0, far, far),))
    with pytest.raises(hw.HousewrightError, match="off the grid"):
        hw.redo(replace(cottage, storeys=(replace(ground, rooms=(vast,)),)), "doors", seed=1)
