import pytest
from classical import on_the_ground, peristyle_house, portico_house
from deep import deep_house
from engines import judges
from engines.subjects import deep_buildings
from mesh.specimens import courtyard_house, faulty_houses, model_of, tower
from msgspec.structs import replace
from sketches import sketch

import housewright
from housewright.model.classical import Steps
from housewright.model.geometry import Rect, Side, Span
from housewright.model.storey import Opening
from housewright.solids.stairs.stairwells import spirals, stairwells

pytestmark = pytest.mark.usefixtures("node")


def assert_valid_and_walkable(buildings):
    models = [model_of(building) for building in buildings]
    assert judges.invalid(models) == [[]] * len(models)
    assert judges.unreached(zip(buildings, models, strict=True)) == [[]] * len(models)


@pytest.mark.parametrize(("cell", "height"), [(0.9, 2.4), (0.9, 2.8), (1.0, 2.8), (1.524, 2.8)])
def test_every_shape_of_stair_can_be_climbed_with_another_over_it(cell, height):
    turns = {}
    for well in stairwells(height, cell):
        turns.setdefault((well.shape, well.steep), []).append(well)
    assert_valid_and_walkable(
        [
            tower(wells[(3 * index + margin) % len(wells)], cell, height, margin=margin)
            for index, wells in enumerate(turns.values())
            for margin in (0, 1)
        ]
    )


def test_every_size_of_spiral_can_be_climbed_with_another_over_it():
    sizes = [(1.0, 2.8), (1.0, 2.4), (1.0, 2.97), (0.9, 3.6), (1.524, 3.6)]
    assert_valid_and_walkable(
        [
            tower(spirals(height, cell)[n], cell, height, margin=n % 2)
            for n, (cell, height) in enumerate(sizes)
        ]
    )


def test_every_room_of_a_deep_building_can_be_walked_into():
    assert_valid_and_walkable(list(deep_buildings().values()))


def test_a_room_that_only_a_ladder_leads_to_is_not_reached_without_its_link():
    house = deep_house()
    unlinked = replace(house, stairs=tuple(stair for stair in house.stairs if stair.form != "ladder"))
    (missed,) = judges.unreached([(unlinked, model_of(house))])
    assert {place.split()[0] for place in missed} == {"A2", "M2"}


@pytest.mark.parametrize("index", [2, 3], ids=["spiral", "outside hatch"])
def test_a_cellar_is_reached_by_one_way_alone_with_the_leaves_swung_open(index):
    house = deep_house()
    house = replace(house, stairs=(house.stairs[0], house.stairs[index], house.stairs[-1]))
    assert judges.unreached([(house, model_of(house))], open_doors=True) == [[]]


@pytest.mark.parametrize("brief", judges.BRIEFS)
def test_every_room_of_a_built_in_brief_can_be_walked_into(brief):
    assert_valid_and_walkable([housewright.build(brief, seed=1, cell=0.9), housewright.build(brief, seed=2)])


@pytest.mark.parametrize(
    ("brief", "settings"),
    [
        ("house", {"cell": 0.9}),
        ("split", {"cell": 0.9, "size": "12x9"}),
        ("cottage", {"cell": "5ft"}),
        ("modular", {}),
        ("smithy", {"slope": 12}),
    ],
)
def test_every_room_can_be_walked_into_with_the_leaves_swung_open(brief, settings):
    building = housewright.build(brief, seed=3, **settings)
    assert judges.unreached([(building, model_of(building))], open_doors=True) == [[]]


def test_an_open_leaf_across_a_passage_keeps_recast_out_as_check_says():
    side = Opening("side", "door", Span(2, 2, 3, 2), hinge=Side.EAST, swing=Side.NORTH)
    ways = [Opening("in", "arch", Span(0, 1, 0, 2)), side, Opening("end", "arch", Span(5, 1, 5, 2))]
    house = sketch("......B AAAAABB .CCC.BB .CCC...", openings=[ways])
    assert [fault.rule for fault in housewright.check(house)] == ["leaf-bars-passage"]
    pairs = [(house, model_of(house))]
    assert judges.unreached(pairs) == [[]]
    assert judges.unreached(pairs, open_doors=True) == [["B0 on storey 0 at (5, 1)"]]


def test_every_kind_of_opening_that_is_passable_can_be_passed():
    assert_valid_and_walkable([courtyard_house(cell) for cell in (0.9, 1.524)])


def test_a_door_in_the_corner_of_a_yard_or_of_two_wings_can_be_passed():
    doors = [Opening("yard", "door", Span(1, 1, 2, 1)), Opening("front", "door", Span(5, 2, 6, 2))]
    plan = "AAAAAAA AYYYAAA AYYYA.. AYYYA.. AAAAA.."
    assert_valid_and_walkable(
        [sketch(plan, kinds={"Y": "courtyard"}, openings=[doors], cell=cell) for cell in (0.9, 1.0)]
    )


def test_a_room_whose_door_is_walled_up_is_not_reached():
    house = courtyard_house()
    ground, upper = house.storeys
    openings = tuple(opening for opening in upper.openings if opening.id != "bedroom")
    walled_up = replace(house, storeys=(ground, replace(upper, openings=openings)))
    assert judges.unreached([(house, model_of(walled_up))]) == [["B1 on storey 1 at (4, 0)"]]


def test_a_stair_with_too_little_headroom_is_not_climbed():
    low = tower(stairwells(2.2, 1.0)[0], 1.0, height=2.2)
    (missed,) = judges.unreached([(low, model_of(low))])
    assert any(place.startswith("hall-1") for place in missed)


def test_odd_cells_single_storeys_and_faulty_buildings_are_valid():
    models = {fault: model_of(house) for fault, house in faulty_houses().items()}
    models |= {f"cell {cell}": model_of(courtyard_house(cell)) for cell in (0.05, 5)}
    models |= {f"storey {level}": model_of(courtyard_house(), level) for level in (0, 1)}
    models["nothing"] = model_of(faulty_houses()["a storey with no room"], 1)
    verdicts = dict(zip(models, judges.invalid(models.values()), strict=True))
    assert verdicts == {name: [] for name in models}


def test_a_themed_model_is_valid_and_can_be_walked():
    house = courtyard_house(0.9)
    model = model_of(house, theme=judges.FOLDER.parents[1] / "examples" / "theme" / "theme.toml")
    assert judges.invalid([model]) == [[]]
    assert judges.unreached([(house, model)]) == [[]]


def test_a_saved_model_is_valid_with_its_seal(tmp_path):
    housewright.save(sketch("A"), file := tmp_path / "hut.glb")
    assert b"housewright_sha256" in file.read_bytes() and judges.invalid([file.read_bytes()]) == [[]]


def test_the_validator_objects_to_a_broken_file():
    broken = model_of(courtyard_house()).replace(b'"material":0', b'"material":"', 1)
    assert judges.invalid([broken]) != [[]]


def test_steps_are_climbed_and_colonnades_passed():
    tall = portico_house(0.9, height=5.4)
    steepest = on_the_ground(tall, steps=(Steps(Rect(2, 11, 10, 3)), Steps(Rect(6, -3, 1, 3), Side.SOUTH)))
    assert housewright.check(steepest) == []
    assert_valid_and_walkable([steepest, portico_house(1.2, height=7), peristyle_house(0.9)])


def test_a_podium_is_not_climbed_where_its_steps_lead_to_a_wall():
    house = portico_house()
    walled = on_the_ground(house, openings=house.storeys[0].openings[3:6])
    (missed,) = judges.unreached([(house, model_of(walled))])
    assert len(missed) == 5
