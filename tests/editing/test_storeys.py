"""Storeys, cellars and attics are added and removed, and the other storeys keep all that no stair displaces."""

from functools import cache
from pathlib import Path

import pytest
from editing.small_houses import drawn
from msgspec.structs import replace

import housewright as hw
from housewright.editing import edited, nearest_to
from housewright.errors import HousewrightError
from housewright.model.edits import AddStorey, RemoveStorey, Rename, Repurpose, SetRoof, Where
from housewright.model.geometry import Rect, Side
from housewright.model.kinds import usual
from housewright.model.roofs import Chimney

BRIEFS = "cottage domus drawn house manor modular palladian smithy split tavern temple townhouse".split()  # noqa: SIM905


@cache
def built(brief, seed=1, **settings):
    return hw.build(brief, seed=seed, **settings)


def made(building, *edits):
    for edit in edits:
        building = edited(building, edit).building
        assert not hw.check(building)
    return building


def assert_kept(before, after):
    """Each old room has its cells, and its furniture too unless a new stair stands in it or a door of its has moved."""
    old = {(stair.levels, stair.path) for stair in before.stairs}
    new = [stair for stair in after.stairs if (stair.levels, stair.path) not in old]
    touched = {after.room_at(*s.end_on(level), level).id for s in new for level in s.levels}
    for room in (room for storey in before.main_storeys for room in storey.rooms if room.id not in touched):
        assert after.room(room.id).cells() == room.cells()
        if after.contents(room.id).doors == before.contents(room).doors:
            assert after.contents(room.id).furniture == before.contents(room).furniture


@pytest.mark.parametrize("brief", BRIEFS)
def test_every_kind_of_building_takes_another_storey_and_a_cellar(brief):
    before = built(brief, cellars=0)
    after = made(before, AddStorey(), AddStorey("cellar"))
    assert (len(after.main_storeys), len(after.cellars)) == (len(before.main_storeys) + 1, 1)
    assert not any(room.pinned for room in after.rooms)
    assert_kept(before, after)


def test_a_new_storey_lifts_the_roofs_the_chimneys_and_the_attic_as_they_are():
    before = built("house", attic=True, storeys=2)
    after = made(before, AddStorey())
    assert after.attic.level == 3
    assert (after.attic.rooms, after.attic.furniture) == (before.attic.rooms, before.attic.furniture)
    assert after.roofs == tuple(replace(roof, level=2) if roof.level == 1 else roof for roof in before.roofs)
    assert {replace(stack, level=2) for stack in before.chimneys if stack.level == 1} <= set(after.chimneys)


def test_a_new_storey_has_its_stair_and_its_windows_over_those_below():
    after = made(built("house", attic=True, storeys=2), AddStorey())
    assert after.stairs_up(1)[0].path == after.stairs_up(0)[0].path
    lower, upper = ({way.span for way in after.storey(level).openings if way.is_window} for level in (1, 2))
    assert upper == lower


def test_the_storey_over_a_cottage_has_bedrooms_and_no_second_kitchen():
    after = made(built("cottage"), AddStorey())
    kinds = [room.kind for room in after.storey(1).rooms]
    assert (kinds.count("bedroom") >= 2, "kitchen" in kinds, after.waived) == (True, False, ())
    assert all(after.contents(room).furniture for room in after.storey(1).rooms if room.kind == "bedroom")


def test_a_storey_is_lighter_or_else_the_walls_below_are_strengthened_and_both_are_said():
    before = built("house", construction=("stone", "half-timber"), storeys=2, attic=False)
    same = edited(before, AddStorey())
    assert {room.construction for room in same.building.storey(2).rooms} == {"half-timber"}
    stouter = edited(same.building, AddStorey())
    assert "storeys 0 and 1 were strengthened" in stouter.said
    assert {room.cladding for room in stouter.building.rooms} == {room.cladding for room in before.rooms}
    bearing_six = {"stone": replace(before.constructions["stone"], bears=6)}
    stone = built("house", construction=("stone",), storeys=2, attic=False)
    assert "It is of half-timber" in edited(replace(stone, constructions=bearing_six), AddStorey()).said


@pytest.mark.parametrize(
    ("which", "kind"), [("storey", "library"), ("cellar", "dungeon"), ("attic", "study")]
)
def test_a_new_floor_has_the_rooms_that_were_asked_for(which, kind):
    before = built("house", attic=False, cellars=0)
    after = made(before, AddStorey(which, (usual(kind),)))
    assert kind in {room.kind for room in after.rooms if room.id not in {old.id for old in before.rooms}}


def test_a_cellar_lies_under_the_room_that_was_named_and_a_second_under_the_first():
    before = built("manor", cellars=0)
    after = made(before, AddStorey("cellar", where=Where(room="dining-room-1")), AddStorey("cellar"))
    assert after.storey(-1).room_at.keys() & set(before.room("dining-room-1").cells())
    assert after.storey(-2).room_at.keys() <= after.storey(-1).room_at.keys()
    assert after.ground_storey.elevation == before.ground_storey.elevation
    with pytest.raises(HousewrightError, match="at most 2 cellars"):
        edited(after, AddStorey("cellar"))


def test_a_flat_roof_is_raised_for_an_attic_which_gets_dormers():
    outcome = edited(built("house", roof="flat", attic=False), AddStorey("attic"))
    assert "the roof is now" in outcome.said
    assert any(roof.dormers for roof in outcome.building.roofs)
    assert not hw.check(outcome.building)


def test_an_attic_is_removed_with_its_dormers_and_can_be_made_again_in_the_same_roof():
    before = built("house", attic=True, storeys=2)
    bare = made(before, RemoveStorey(2))
    assert bare.roofs == tuple(replace(roof, dormers=()) for roof in before.roofs)
    assert [roof.outline for roof in made(bare, AddStorey("attic")).roofs] == [r.outline for r in bare.roofs]


def test_removing_a_middle_storey_brings_the_others_down_with_their_loot():
    before = built("townhouse", storeys=3, attic=True, heist="easy")
    after = made(before, RemoveStorey(1))
    assert [room.id for room in after.storey(1).rooms] == [room.id for room in before.storey(2).rooms]
    assert (after.attic.level, after.brief.storeys) == (2, 2)
    high = [(loot.name, (loot.at[0] - 1, *loot.at[1:])) for loot in before.heist.loot if loot.at[0] > 1]
    assert high
    assert set(high) <= {(loot.name, loot.at) for loot in after.heist.loot}


def test_removing_the_top_storey_puts_one_roof_over_the_house_and_its_wing():
    before = built("smithy", seed=0, attic=False)
    assert {roof.level for roof in before.roofs} == {0, 1}
    (roof,) = made(before, RemoveStorey(1)).roofs
    assert all(edge.kind != "abutment" for ring in roof.outline for edge in ring)


def test_removing_the_first_cellar_brings_the_second_up():
    before = built("tavern", cellars=2)
    after = made(before, RemoveStorey(-1))
    assert [room.id for room in after.storey(-1).rooms] == [room.id for room in before.storey(-2).rooms]


def test_a_tall_hall_is_floored_over_by_a_new_storey_and_goes_with_its_own():
    before = built("tavern", tall_hall=True)
    taller = made(before, AddStorey())
    assert (taller.storey(1).void_cells, taller.storey(2).void_cells) == (before.storey(1).void_cells, set())
    assert not any(room.void for room in made(taller, RemoveStorey(1)).rooms)


def test_the_ground_storey_stays_and_the_next_is_offered():
    with pytest.raises(HousewrightError, match="ground storey can't be removed"):
        edited(built("house"), RemoveStorey(0))
    assert nearest_to(RemoveStorey(0), built("house")) == RemoveStorey(1)


def test_a_file_of_format_1_takes_a_storey_and_an_attic():
    before = hw.load(Path(__file__).parents[1] / "kept/format-1/tavern-on-a-slope.json")
    after = edited(edited(before, AddStorey()).building, AddStorey("attic")).building
    assert after.attic.level == len(before.main_storeys) + 1
    assert len(hw.check(after)) <= len(hw.check(before))


def test_an_attic_is_cut_back_to_a_hipped_roof_and_its_garrets_keep_a_window():
    before = built("house", attic=True, storeys=2, roof="gabled")
    after = made(before, SetRoof(form="hipped"))
    assert before.attic.room_at.keys() - after.attic.room_at.keys()
    assert all(after.contents(room).windows for room in after.attic.rooms if room.kind == "garret")


def test_a_chimney_written_into_an_attic_takes_only_its_own_cell():
    before = built("house", attic=True, storeys=2, furnished=False)
    busy = {cell for way in before.attic.openings for cell in Rect.around(way.span.beside()).grown(1).cells()}
    busy.update(*(Rect.around(stair.path).grown(1).cells() for stair in before.stairs_at(2)))
    at = max(before.attic.room_at.keys() - busy)
    mended = hw.mend(replace(before, chimneys=(*before.chimneys, Chimney(1, at, 8.0))))
    assert not hw.check(mended)
    assert before.attic.room_at.keys() - mended.attic.room_at.keys() == {at}


def test_a_cellar_written_too_low_and_out_past_the_house_is_dug_deeper_and_cut_back():
    before = built("tavern", cellars=1, furnished=False)
    cellar, ground = before.storey(-1), before.ground_storey
    room = max(cellar.rooms, key=lambda room: room.rects[0].south)
    wider = replace(room, rects=(*room.rects, room.rects[0].beyond(Side.SOUTH, 12)))
    rooms = tuple(wider if each is room else each for each in cellar.rooms)
    low = replace(cellar, rooms=rooms, height=1.9, elevation=ground.elevation - 1.9)
    broken = replace(before.with_storeys(low), size=(before.size[0], before.size[1] + 12))
    assert {"cellar-headroom", "cellar-outside"} <= {fault.rule for fault in hw.check(broken)}
    assert not hw.check(hw.mend(broken))


def test_a_void_that_is_given_a_floor_keeps_the_name_that_the_user_gave_it():
    house = drawn(*["HHHHAAAA " * 6] * 3, construction=())
    room = house.room_at(7, 0, 2).id
    after = made(house, Repurpose(room, usual("void")), Rename(room, "The Gods"), RemoveStorey(1))
    assert (after.room(room).void, after.room(room).name) == (False, "The Gods")
