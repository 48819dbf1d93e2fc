"""Every layout builds the rooms that are listed, or refuses with advice that applies."""

import math
from collections import Counter

import pytest
from msgspec.structs import replace
from surveying import laid_out

import housewright as hw
from housewright.summary import summary

pytestmark = pytest.mark.filterwarnings("error")

FARM = {
    "drawings": "KKKYYYYBBB\n" * 3 + "HHHYYYYCCC\n" * 3,
    "legend": {"K": "kitchen", "H": "hall", "Y": "farmyard", "B": "barn", "C": "the coach house"},
    "cell": "5ft",
    "seed": 3,
}


def kinds(building):
    return Counter(room.kind for storey in building.storeys for room in storey.rooms)


def doors(building, kind):
    """The width of each door of a kind of room, by the kind beyond it, or None for the outside."""
    storey, found = building.storey(0), {}
    for opening in storey.openings:
        pair = [room and room.kind for room in map(storey.room_at.get, opening.span.flanks()[0])]
        if opening.passable and kind in pair:
            found[pair[pair.index(kind) - 1]] = opening.span.length
    return found


@pytest.mark.parametrize(
    ("brief", "rooms", "wanted"),
    [
        ("palladian", "chapel, 2 offices", {"chapel": 1, "office": 2}),
        ("modular", "laboratory", {"laboratory": 1}),
        ("temple", "crypt", {"crypt": 1, "sanctuary": 1}),
        ("split", "2 offices", {"office": 2}),
        ("domus", "garden, 24 offices", {"garden": 1, "office": 24}),
        ("manor", "orchard, armoury", {"orchard": 1, "armoury": 1}),
        ("tavern", "taproom, 26 guest rooms", {"guest room": 26}),
        ("townhouse", "shop, 22 offices", {"office": 22}),
        ("house", "foyer, hallway, passage", {"hall": 2, "passage": 1}),
    ],
)
def test_a_listed_room_is_built_and_the_building_grows_to_hold_it(brief, rooms, wanted):
    assert kinds(laid_out(brief, rooms=rooms, seed=2, furnished=False)) >= Counter(wanted)


def test_a_kind_can_be_left_out_of_a_layout_that_has_it_anyway():
    assert kinds(laid_out("palladian", seed=1))["bedroom"]
    assert not kinds(laid_out("palladian", rooms="no bedrooms", seed=1))["bedroom"]


@pytest.mark.parametrize(
    ("brief", "settings", "cause"),
    [
        ("temple", {"rooms": "ballroom"}, "no place for 1 × ballroom.*Ask for less, or use the fitted"),
        ("modular", {"rooms": "garden", "modules": 6}, "open sky.*larger number of modules"),
        ("manor", {"rooms": "paddock"}, "for its gate.*fitted layout"),
        ("domus", {"rooms": "2 atria", "size": "20x40"}, "atrium.*larger size"),
        ("drawn", {"rooms": "2 kitchens"}, "2 × kitchen, and the drawn plan has 1. Draw it"),
        ("house", {"layout": "undivided", "storeys": 1, "rooms": "barn, snug"}, "snug.*one roofed room"),
        ("house", {"rooms": "9 offices", "size": "7x7", "storeys": 1}, "larger size .*add a storey"),
        ("house", {"rooms": "7 bedrooms", "size": "11x7", "blind": "east"}, "fewer sides blind"),
    ],
)
def test_a_room_with_no_place_is_refused_with_advice_that_applies(brief, settings, cause):
    with pytest.raises(hw.HousewrightError, match=cause):
        laid_out(brief, seed=1, **settings)


def test_a_brief_that_extends_another_is_sized_to_the_rooms_that_it_adds(tmp_path):
    (path := tmp_path / "almshouse.toml").write_text('extends = "cottage"\nrooms = "twelve bedrooms"')
    assert kinds(laid_out(path, seed=1, furnished=False))["bedroom"] >= 12


@pytest.mark.parametrize(("seed", "settings"), [(1, {}), (2, {"cell": "5ft"}), (3, {"slope": 6})])
def test_a_listed_yard_is_open_to_the_sky_with_a_gate_and_its_stable_opens_on_it(seed, settings):
    farm = laid_out("house", rooms="kitchen, stable, yard", seed=seed, **settings)
    (yard,) = (room for room in farm.storey(0).rooms if room.kind == "yard")
    assert not yard.roofed and farm.storey(1).room_at.keys().isdisjoint(yard.cells())
    assert doors(farm, "yard")[None] == 2 and "stable" in doors(farm, "yard")


def test_a_drawn_yard_and_its_outbuildings_have_gates_two_cells_wide():
    farm = laid_out("drawn", **FARM)
    assert doors(farm, "yard")[None] == 2
    assert doors(farm, "coach house") == doors(farm, "barn") == {None: 2, "yard": 2}


def test_a_yard_that_has_lost_its_gate_is_a_fault():
    farm = laid_out("drawn", **FARM, rooms="farmyard", furnished=False)
    ground = farm.storey(0)

    def is_gate(opening):
        return {room and room.kind for room in map(ground.room_at.get, opening.span.flanks()[0])} == {
            None,
            "yard",
        }

    sealed = replace(ground, openings=tuple(opening for opening in ground.openings if not is_gate(opening)))
    assert "outside-door" in {fault.rule for fault in hw.check(replace(farm, storeys=(sealed,)))}


def test_a_drawn_yard_with_no_wall_for_its_gate_is_refused():
    with pytest.raises(hw.HousewrightError, match="yard has no outer wall with room for its gate"):
        laid_out(
            "drawn", drawings="HHHHH\nHYYYH\nHYYYH\nHHHHH", legend={"H": "hall", "Y": "yard"}, rooms="yard"
        )


def test_new_doors_leave_a_yard_its_gate():
    farm = hw.redo(laid_out("drawn", **FARM), "doors", seed=5)
    assert doors(farm, "yard")[None] == 2 and doors(farm, "barn") == {None: 2, "yard": 2}


def test_a_terrace_that_is_drawn_over_a_room_is_built():
    drawings = ["HHHKKK\n" * 5, "HHHTTT\n" * 5]
    house = laid_out(
        "drawn", drawings=drawings, legend={"H": "hall", "K": "kitchen", "T": "roof terrace"}, seed=1
    )
    assert [room.kind for room in house.storey(1).rooms if not room.roofed] == ["roof terrace"]


def test_a_room_of_a_domus_lies_beside_the_one_that_it_adjoins():
    ground = laid_out("domus", rooms="office with a vault", seed=1, furnished=False).storey(0)
    assert any(
        {one.kind, other.kind} == {"office", "vault"} for _, one, other in ground.borders if one and other
    )


def test_a_key_that_a_file_gives_and_its_layout_ignores_is_told(tmp_path):
    (path := tmp_path / "row.toml").write_text('extends = "modular"\nblind = "east"\nmodules = 3')
    with pytest.warns(hw.HousewrightWarning, match="blind has no effect in the modular layout"):
        laid_out(path, seed=1)


def test_an_optional_room_that_is_left_out_is_named():
    temple = laid_out("temple", rooms="ballroom (optional)", seed=1)
    assert "Optional rooms left out: ballroom" in summary(temple)


def test_a_room_that_is_like_a_kitchen_has_a_chimney():
    assert laid_out("house", layout="undivided", storeys=1, rooms="summer kitchen", seed=1).chimneys


def without(building, kind):
    storeys = (
        replace(s, rooms=tuple(replace(r, kind="store") if r.kind == kind else r for r in s.rooms))
        for s in building.storeys
    )
    return replace(building, storeys=tuple(storeys))


@pytest.mark.parametrize("brief", ["house", "manor", "palladian", "domus", "modular", "split"])
def test_a_building_that_was_asked_for_a_chapel_and_has_none_is_faulty(brief):
    building = laid_out(brief, rooms="chapel", seed=1, furnished=False)
    assert hw.check(building) == []
    assert "room-missing" in {fault.rule for fault in hw.check(without(building, "chapel"))}


def test_a_drawing_is_held_to_the_kinds_in_its_list():
    farm = laid_out("drawn", **FARM, rooms="barn", furnished=False)
    assert "room-missing" in {fault.rule for fault in hw.check(without(farm, "barn"))}


@pytest.mark.parametrize("brief", ["manor", "palladian", "domus"])
def test_a_room_that_has_lost_the_one_that_it_adjoins_is_faulty(brief):
    building = laid_out(brief, rooms="office with a vault", seed=1, furnished=False)
    (storey,) = (s for s in building.storeys if any(room.kind == "office" for room in s.rooms))
    vault = next(room for room in storey.rooms if room.kind == "vault")
    office = next(room for room in storey.rooms if room.kind == "office")
    far = max(storey.rooms, key=lambda room: math.dist(room.rects[0][:2], office.rects[0][:2]))
    swapped = {vault: replace(vault, kind="store"), far: replace(far, kind="vault", name=None)}
    moved = replace(storey, rooms=tuple(swapped.get(room, room) for room in storey.rooms))
    edited = replace(building, storeys=tuple(moved if s is storey else s for s in building.storeys))
    assert "adjoins" in {fault.rule for fault in hw.check(edited)}


@pytest.mark.parametrize("brief", ["house", "manor", "palladian"])
@pytest.mark.parametrize(
    ("rooms", "beds"), [("two double bedrooms", 2), ("a kitchen and three bedchambers", 3)]
)
def test_a_list_that_counts_its_bedrooms_gets_no_more(brief, rooms, beds):
    for seed in range(3):
        storeys = laid_out(brief, rooms=rooms, seed=seed, furnished=False).storeys
        assert sum("bed" in (room.name or room.kind) for s in storeys for room in s.rooms) == beds
