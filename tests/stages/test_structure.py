"""The rules of load and cladding, as `build` keeps them and as `check` judges them."""

from itertools import product

import pytest
from checks.sound import rules, with_storey
from msgspec.structs import replace

import housewright as hw
from housewright.model.fabric import TERRAINS, usual_fabric

CULTURES = ("coastal", "inland")
PLACES = list(product(TERRAINS, CULTURES))
FOUND = {
    "bare-masonry": {("upland", "coastal"), ("plateau", "coastal")},
    "painted-masonry": {("upland", "coastal"), ("plateau", "coastal")},
    "half-timbering": {place for place in PLACES if place[0] != "plateau"},
    "weatherboard": set(product(["forest"], CULTURES)),
    "brick": set(product(["arable", "arid"], CULTURES)),
    "rubble": set(PLACES),
    "stucco": set(PLACES),
}


def tower(storeys, seed=0, **settings):
    return hw.build("split", size="6x6", storeys=storeys, seed=seed, **settings)


def stack(building, field):
    return [getattr(storey.rooms[0], field) for storey in building.storeys]


def rebuilt(building, field, names):
    """As if by hand, with the other of the two fields left out."""
    for storey, name in zip(building.storeys, names, strict=True):
        fields = {"construction": None, "cladding": None, field: name}
        building = with_storey(
            building, storey.level, rooms=tuple(replace(r, **fields) for r in storey.rooms)
        )
    return replace(building, constructions=usual_fabric().constructions)


@pytest.mark.parametrize(
    "asked",
    [
        "stone stone",
        "stone brick",
        "stone half-timber half-timber",
        "brick brick",
        "brick half-timber",
        "half-timber half-timber",
        "half-timber tent",
        "tent",
        "massive " * 8,
    ],
)
def test_a_stack_that_can_stand_is_built(asked):
    names = asked.split()
    assert stack(tower(len(names), construction=names), "construction") == names


@pytest.mark.parametrize(
    ("asked", "arithmetic"),
    [
        ("stone stone stone", r"stone, which bears 4, and it would carry 4 \(stone\) \+ 4 \(stone\) = 8"),
        ("stone brick half-timber", r"bears 4.* 3 \(brick\) \+ 2 \(half-timber\) = 5"),
        ("stone half-timber half-timber half-timber", r"bears 4.* = 6"),
        ("brick stone", r"brick, which bears 3.* 4 \(stone\) = 4"),
        ("brick half-timber half-timber", r"bears 3.* = 4"),
        ("half-timber brick", r"bears 2.* = 3"),
        ("half-timber half-timber half-timber", r"bears 2.* = 4"),
        ("tent tent", r"tent, which bears nothing.* 0 \(tent\) = 0"),
    ],
)
def test_a_stack_that_cannot_stand_is_refused_with_the_arithmetic_and_is_a_fault(asked, arithmetic):
    names = asked.split()
    with pytest.raises(hw.HousewrightError, match=arithmetic):
        tower(len(names), construction=names)
    assert rules(rebuilt(tower(len(names)), "construction", names)) == {"load"}


@pytest.mark.parametrize("cladding", FOUND)
def test_a_cladding_is_built_and_passed_only_where_it_is_found(cladding):
    clad = rebuilt(tower(1), "cladding", [cladding])
    for terrain, culture in PLACES:
        faults = rules(replace(clad, brief=replace(clad.brief, terrain=terrain, culture=culture)))
        if (terrain, culture) in FOUND[cladding]:
            assert stack(tower(1, terrain=terrain, culture=culture, cladding=cladding), "cladding") == [
                cladding
            ]
            assert faults == set()
        else:
            with pytest.raises(hw.HousewrightError, match=f"{cladding} needs .* this is {terrain} terrain"):
                tower(1, terrain=terrain, culture=culture, cladding=cladding)
            assert faults
            assert faults <= {"cladding-terrain", "cladding-culture"}


def test_half_timbering_sits_on_masonry_and_never_the_reverse():
    building = tower(2, cladding="rubble, half timbering")
    assert stack(building, "cladding") == ["rubble", "half-timbering"]
    assert rules(rebuilt(building, "cladding", ["half-timbering", "rubble"])) == {"cladding-over"}
    with pytest.raises(hw.HousewrightError, match="half-timber, which bears 2"):
        tower(2, cladding=["half-timbering", "rubble"])


@pytest.mark.parametrize(("terrain", "culture"), PLACES)
def test_every_place_builds_every_height_and_massive_walls_only_where_needed(terrain, culture):
    for storeys in range(1, 9):
        built = stack(tower(storeys, seed=storeys, terrain=terrain, culture=culture), "construction")
        assert ("massive" in built) == (storeys > (2 if terrain == "plateau" else 3))
        assert "tent" not in built


def test_the_seed_varies_the_cladding_and_its_variant():
    towers = [tower(2, seed=seed, terrain="forest") for seed in range(40)]
    assert {name for each in towers for name in each.claddings} == {
        "rubble",
        "stucco",
        "half-timbering",
        "weatherboard",
    }
    assert len({each.variants.get("weatherboard") for each in towers}) >= 4


def test_the_terrain_moves_no_wall():
    plans = [hw.build("tavern", seed=3, terrain=terrain, secrets=0, jetty=False) for terrain in TERRAINS]
    assert len({tuple(room.rects for s in plan.main_storeys for room in s.rooms) for plan in plans}) == 1


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"terrain": "swamp"}, "terrain"),
        ({"culture": "costal"}, "no culture 'costal'. Did you mean 'coastal'"),
        ({"cladding": "ruble"}, "no cladding 'ruble'. Did you mean 'rubble'"),
        ({"construction": "steel"}, "no construction 'steel'"),
        (
            {"construction": "brick", "cladding": "rubble"},
            "rubble goes on stone or massive, and not on brick",
        ),
        (
            {"construction": "half-timber", "terrain": "plateau"},
            "No cladding for half-timber is found on plateau",
        ),
    ],
)
def test_an_impossible_wall_is_refused_with_its_cause(settings, cause):
    with pytest.raises(hw.HousewrightError, match=cause):
        tower(1, **settings)


def test_a_cladding_is_defined_and_suits_its_construction_and_has_its_variant():
    building = tower(1, cladding="rubble")
    (room, *others) = building.storeys[0].rooms
    for cladding in ("thatch", "brick"):
        assert rules(with_storey(building, 0, rooms=(replace(room, cladding=cladding), *others))) == {
            "cladding"
        }
    assert rules(replace(building, variants={"rubble": "chrome"})) == {"cladding"}


def test_a_manor_with_a_porch_is_of_masonry_and_has_windows_over_its_door():
    manors = [hw.build("manor", seed=seed) for seed in range(16)]
    porched = [(each, room) for each in manors for room in each.storey(0).rooms if room.kind == "portico"]
    assert porched
    for manor, porch in porched:
        assert {cladding.family for cladding in manor.claddings.values()} == {"masonry"}
        beside = {cell for o in manor.storey(1).openings for pair in o.span.flanks() for cell in pair}
        assert not beside.isdisjoint(porch.cells())
