from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from classical import PODIUM_M, on_the_ground, peristyle_house, portico_house, way
from mesh.specimens import model_of
from mesh.surveys import document, flickers, reach, triangles
from sketches import sketch

from housewright.model.classical import Column, Pediment, Steps
from housewright.model.geometry import Rect, Side, Span

UP, DOWN, NORTH, EAST = (np.array(way) for way in ((0, 1, 0), (0, -1, 0), (0, 0, -1), (1, 0, 0)))


@pytest.fixture(scope="module")
def portico():
    return model_of(portico_house())


@pytest.fixture(scope="module")
def peristyle():
    return model_of(peristyle_house())


def height_at(faces, x, y):
    return 20 - reach(faces, (x, 20, y), DOWN)


def test_a_column_has_a_base_a_tapering_shaft_and_a_capital_that_meets_its_beam(portico):
    columns = triangles(portico, "column")
    top = columns[..., 1].max()
    base, foot, neck, capital = (
        1 - reach(columns, (4, height, 12), NORTH) for height in (PODIUM_M + 0.05, 2.5, top - 0.4, top - 0.05)
    )
    assert base > capital > foot > neck
    assert foot == pytest.approx(0.25, abs=0.001)
    assert columns[..., 1].min() == pytest.approx(PODIUM_M)
    assert 2 + reach(triangles(portico, but=("column",)), (4, 2, 11), UP) == pytest.approx(top)


def test_columns_that_stand_free_share_a_mesh(peristyle):
    meshes = [node["mesh"] for node in document(peristyle)["nodes"] if node["name"].startswith("column")]
    assert meshes == meshes[:1] * 16


def test_a_column_in_a_wall_does_not_show_in_the_room_behind():
    engaged = on_the_ground(portico_house(), columns=(Column((2, 8), 0.8),))
    assert triangles(model_of(engaged), "column")[..., 2].min() >= 8


def test_the_pediment_is_a_low_gable_over_the_portico(portico):
    gable = triangles(portico, "pediments")
    west, ridge, east = (height_at(gable, x, 11) for x in (2, 7, 12))
    assert west == pytest.approx(east)
    assert (ridge - west) / 5 == pytest.approx(4 / 9, abs=0.001)
    assert height_at(gable, 7, 8.5) == pytest.approx(ridge)
    assert gable[..., 2].min() == pytest.approx(8)


def test_the_roof_of_a_pediment_covers_no_window():
    house = portico_house()
    model = model_of(house.with_openings({1: [way("window", 6, 8, 8, 8)]}))
    assert reach(triangles(model, "pediments"), (7, 8, 8), -NORTH) == pytest.approx(1.5)


def test_a_railed_colonnade_has_a_balustrade_in_place_of_a_wall(portico):
    faces = triangles(portico, "walls", "parapets")
    met = [reach(faces, (1, PODIUM_M + 0.6, y), EAST) < 2 for y in np.arange(8.6, 10.5, 0.05)]
    assert 0.2 < np.mean(met) < 0.6
    assert height_at(faces, 2, 9.5) == pytest.approx(PODIUM_M + 0.95)


@pytest.mark.parametrize(("x", "ys"), [(7, (15.5, 9)), (6.5, (-4.5, 1))], ids=["front", "back"])
def test_steps_climb_from_the_ground_to_the_floor_by_easy_risers(portico, x, ys):
    faces = triangles(portico, "ground", "steps", "plinth", "floor-0")
    heights = [height_at(faces, x, y) for y in np.linspace(*ys, 61)]
    assert (heights[0], heights[-1]) == pytest.approx((0, PODIUM_M))
    assert all(-1e-4 < high - low < 0.171 for low, high in pairwise(heights))


def test_the_podium_is_closed_and_carries_the_whole_of_each_plinth():
    model = model_of(portico_house(height=7))
    assert reach(triangles(model, "plinth"), (-2, 0.7, 4), EAST) == pytest.approx(1.62)
    assert height_at(triangles(model, "plinth"), 2 - 0.45, 11 - 0.45) == pytest.approx(PODIUM_M)


def test_no_post_stands_where_open_sides_or_colonnades_meet(peristyle):
    walls = triangles(peristyle, "walls")
    for corner in ((6, 13), (8, 16), (2, 2), (12, 9)):
        assert np.abs(walls[..., ::2] - corner).max(axis=2).min() > 0.9


def test_a_post_stays_where_a_wall_meets_two_open_sides():
    building = sketch("AB CC", openings=[[way("open", 0, 1, 1, 1), way("open", 1, 1, 2, 1)]])
    assert reach(triangles(model_of(building), "walls"), (1, 1, 1.5), NORTH) == pytest.approx(0.43)


def test_two_arches_at_the_end_of_an_open_side_share_a_lintel_and_no_post():
    ways = [way("arch", 0, 1, 1, 1), way("arch", 1, 1, 2, 1), way("open", 1, 0, 1, 1)]
    walls = triangles(model_of(sketch("AB CC", openings=[ways])), "walls")
    assert [reach(walls, (1, height, 1.5), NORTH) for height in (1, 2.6)] == pytest.approx([1.43, 0.43])


def test_a_gate_between_a_yard_and_the_street_hangs_in_its_thin_wall():
    model = model_of(sketch("YYY YYY", kinds={"Y": "courtyard"}, openings=[[way("door", 1, 2, 2, 2)]]))
    (gate,) = (node for node in document(model)["nodes"] if node["name"].startswith("door"))
    assert gate["translation"][2] == pytest.approx(1.93)


def test_a_door_that_does_not_say_swings_indoors_as_on_the_plan():
    model = model_of(sketch("AAA", openings=[[way("door", 1, 0, 2, 0)]]))
    (door,) = (node for node in document(model)["nodes"] if node["name"].startswith("door"))
    assert door["translation"][2] == pytest.approx(0.07)


def test_a_pool_holds_its_water_under_its_kerb(peristyle):
    faces = triangles(peristyle)
    floor, kerb, water = (height_at(faces, x, 14.5) for x in (5.5, 6.1, 7))
    assert floor < water < kerb


def test_nothing_flickers(portico, peristyle):
    assert flickers(triangles(portico)) == flickers(triangles(peristyle)) == []


def test_a_plinth_as_high_as_the_kerb_of_a_balustrade_does_not_flicker():
    assert flickers(triangles(model_of(portico_house(height=5.7)), "column", "parapets")) == []


def test_columns_may_stand_in_the_kerb_of_a_pool():
    tetrastyle = on_the_ground(
        peristyle_house(), columns=tuple(Column((x, y)) for x in (6, 8) for y in (13, 16))
    )
    assert flickers(triangles(model_of(tetrastyle))) == []


def test_the_manual_names_every_material(portico, peristyle):
    manual = (Path(__file__).parents[2] / "docs" / "gltf.md").read_text("utf-8")
    used = {material["name"] for model in (portico, peristyle) for material in document(model)["materials"]}
    assert [name for name in used if f"`{name}`" not in manual] == []


@pytest.mark.parametrize(
    "spoiled",
    [
        {"height": 0.05},
        {"elevation": -1.0},
        {"elevation": 900.0},
        {"columns": (Column((2, 11), 3), Column((2, 11), 0.1), Column((0, 11)))},
        {"pediments": (Pediment(Span(2, 11, 3, 11), Side.EAST), Pediment(Span(0, 0, 0, 1), Side.EAST))},
        {"steps": (Steps(Rect(2, 11, 10, 1), Side.WEST), Steps(Rect(5, 5, 1, 1)))},
    ],
    ids=lambda fields: next(iter(fields)),
)
def test_a_portico_spoiled_by_hand_is_still_exported(spoiled):
    assert document(model_of(on_the_ground(portico_house(), **spoiled)))["meshes"]
