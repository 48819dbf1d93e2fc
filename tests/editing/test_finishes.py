"""Changes of a roof's form, covering and pitch, and of a cladding."""

from random import Random

import pytest
from editing.small_houses import built, drawn
from msgspec.structs import replace

import housewright as hw
from housewright.editing import edited, nearest_to
from housewright.editing.operations.finishes import redrawn_roofs
from housewright.errors import HousewrightError
from housewright.model.edits import RemoveStorey, SetCladding, SetRoof

HOUSE = "AAAAHHHKKKK " * 6
UPPER = "AAAAHHH.... " * 6


def changed(building, edit):
    after = edited(building, edit).building
    assert hw.check(after) == []
    return after


def test_a_new_roof_is_in_the_brief_and_spares_the_windows():
    house = drawn(HOUSE, UPPER)
    after = changed(house, SetRoof(form="hipped", covering="slate", pitch=50))
    assert {(roof.form, roof.covering, roof.pinned) for roof in after.roofs} == {("hipped", "slate", True)}
    assert not any(edge.kind == "verge" for roof in after.roofs for edge in roof.outline[0])
    assert (after.roofs[-1].pitch, after.brief.roof, after.brief.pitch) == (50, "hipped", 50)
    assert after.storeys == house.storeys
    assert [stack.at for stack in after.chimneys] == [stack.at for stack in house.chimneys]


def test_the_roof_over_one_room_changes_alone():
    house = drawn(HOUSE, UPPER)
    after = changed(house, SetRoof(house.room_at(7, 0).id, form="flat"))
    assert (after.roofs[0].form, after.roofs[1], after.brief) == ("flat", house.roofs[1], house.brief)


def test_thatch_raises_a_low_roof_and_a_flat_one():
    for house in (drawn(HOUSE, pitch=20), drawn(HOUSE, roof="flat")):
        (roof,) = changed(house, SetRoof(covering="thatch")).roofs
        assert (roof.covering, roof.pitch >= 30) == ("thatch", True)


def test_a_roof_that_would_ruin_an_attic_is_refused_with_the_nearest_that_would_not():
    house = built("cottage", 1)
    with pytest.raises(HousewrightError, match="too low to stand in"):
        edited(house, SetRoof(pitch=15))
    assert 15 < nearest_to(SetRoof(pitch=15), house).pitch <= house.roofs[0].pitch
    assert nearest_to(SetRoof(form="flat"), house) == RemoveStorey(house.attic.level)


@pytest.mark.parametrize(("brief", "seed"), [("cottage", 1), ("house", 3), ("tavern", 2)])
def test_roofs_that_are_drawn_again_differ_and_nothing_under_them_does(brief, seed):
    house = built(brief, seed)
    after = redrawn_roofs(house, Random(seed))
    assert after.roofs != house.roofs
    assert (after.storeys, hw.check(after)) == (house.storeys, [])
    pinned = replace(house, roofs=tuple(replace(roof, pinned=True) for roof in house.roofs))
    assert redrawn_roofs(pinned, Random(seed)) == pinned


@pytest.mark.parametrize(
    ("name", "construction", "cladding", "variant"),
    [
        ("timber", "half-timber", "half-timbering", None),
        ("plaster", "stone", "stucco", None),
        ("Buff Brick", "brick", "brick", "buff"),
        ("granite", "stone", "rubble", "granite"),
    ],
)
def test_a_cladding_is_named_in_plain_words(name, construction, cladding, variant):
    after = changed(drawn(HOUSE), SetCladding(name))
    assert {(room.construction, room.cladding) for room in after.rooms} == {(construction, cladding)}
    assert variant in (None, after.variants.get(cladding))


def test_an_unknown_cladding_is_refused_with_the_likeliest():
    with pytest.raises(HousewrightError, match="Did you mean 'brick'"):
        edited(drawn(HOUSE), SetCladding("brik"))


def test_the_lowest_of_three_storeys_bears_the_others_whatever_they_are_faced_with():
    house = drawn(HOUSE, HOUSE, HOUSE, construction=("stone", "half-timber"))
    stone = changed(house, SetCladding("rubble"))
    assert [storey.rooms[0].construction for storey in stone.storeys] == ["massive", "stone", "stone"]
    outcome = edited(stone, SetCladding("timber"))
    assert [s.rooms[0].cladding for s in outcome.building.storeys] == ["rubble", *["half-timbering"] * 2]
    assert "Storey 0 has rubble" in outcome.said
    with pytest.raises(HousewrightError, match="can't bear"):
        edited(stone, SetCladding("timber", level=0))


def test_one_storey_takes_another_colour_alone():
    house = changed(drawn(HOUSE, HOUSE), SetCladding("cream stucco"))
    after = changed(house, SetCladding("ochre", level=1))
    assert [after.variants[storey.rooms[0].cladding] for storey in after.storeys] == ["cream", "ochre"]


def test_an_attic_is_faced_as_the_storey_under_it():
    after = changed(built("cottage", 1), SetCladding("brick"))
    assert {(room.construction, room.cladding) for room in after.attic.rooms} == {(None, "brick")}


def test_a_vast_fall_in_pitch_is_offered_the_lowest_that_the_attic_allows():
    house = built("tavern", 6, attic=True)
    offer = nearest_to(SetRoof(steeper=-1e9), house)
    assert 10 <= offer.pitch < max(roof.pitch or 0 for roof in house.roofs)
