import hashlib
import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import trimesh
from mesh.specimens import courtyard_house, faulty_houses, model_of
from mesh.surveys import document, flickers, reach, triangles
from msgspec.structs import replace
from sketches import sketch

import housewright
from housewright.mesh import carving
from housewright.model.geometry import Side, Span
from housewright.model.storey import Opening

DOWN, NORTH, WEST = np.array([0, -1, 0]), np.array([0, 0, -1]), np.array([-1, 0, 0])
FITTED = "floor", "walls", "mouldings", "frames", "trim"


@pytest.fixture(scope="module")
def model():
    return model_of(courtyard_house())


def near(metres):
    return pytest.approx(metres, abs=0.001)


def names(model, table="nodes"):
    return [entry["name"] for entry in document(model)[table]]


def test_nodes_are_grouped_by_storey(model):
    tree = document(model)
    roots = {tree["nodes"][index]["name"]: tree["nodes"][index] for index in tree["scenes"][0]["nodes"]}
    assert set(roots) == {"ground", "storey-0", "storey-1"}
    upstairs = {tree["nodes"][index]["name"] for index in roots["storey-1"]["children"]}
    assert upstairs == {"door-1-1"} | {
        f"{part}-1" for part in (*FITTED, "windows", "rails", "roof", "joists", "body", "rooms")
    }


def test_one_storey_comes_alone_at_its_own_height():
    upstairs = model_of(courtyard_house(), storey=1)
    assert {name.split("-")[1] for name in names(upstairs)} == {"1"}
    assert triangles(upstairs)[..., 1].min() == near(2.81)


def test_a_storey_that_is_not_there_is_refused():
    with pytest.raises(housewright.HousewrightError, match="no storey 2"):
        model_of(courtyard_house(), storey=2)


@pytest.mark.parametrize("cell", [0.9, 1.524])
@pytest.mark.parametrize(
    ("x", "y", "node", "height"),
    [(-2, -2, "ground", 0), (2.5, 3.5, "floor-1", 2.95), (6, 3.5, "floor-0", 0.15), (7, 6, "roof", 2.95)],
    ids=["outside", "the top storey", "the yard", "the low wing"],
)
def test_what_the_sky_sees(cell, x, y, node, height):
    model = model_of(courtyard_house(cell))
    for faces in (triangles(model), triangles(model, node)):
        assert reach(faces, (x * cell, 10, y * cell), DOWN) == near(10 - height)


def test_there_is_floor_all_the_way_from_the_doorstep_through_the_front_door(model):
    faces = triangles(model, but=("door",))
    assert [reach(faces, (2.5, 1.15, y), DOWN) for y in np.arange(6.5, 7.7, 0.05)] == near([1] * 25)


@pytest.mark.parametrize(
    ("x", "y", "clear", "blocked"),
    [
        (2.5, 7, (0.01, 2.09), (2.11,)),
        (6, 5, (0.01, 2.29), (2.31,)),
        (9, 2, (0.01, 2.65), ()),
        (9, 5, (0.96, 2.65), (0.01, 0.94)),
        (6, 2, (0.91, 2.09), (0.89, 2.11)),
        (1, 7, (), (0.01, 1, 2.65)),
    ],
    ids=["door", "arch", "open", "rail", "window", "no opening"],
)
def test_an_opening_goes_right_through_its_wall(model, x, y, clear, blocked):
    walls = triangles(model, "walls")
    passed = [height for height in clear + blocked if reach(walls, (x, 0.15 + height, y + 0.5), NORTH) > 1]
    assert tuple(passed) == clear


def test_a_window_has_a_pane_that_can_be_seen_through(model):
    assert 0.5 < reach(triangles(model, "window"), (0.5, 1.9, 3.5), WEST) < 0.83
    (glass,) = (material for material in document(model)["materials"] if material["name"] == "glass")
    assert glass["alphaMode"] == "BLEND"


def test_a_painted_floor_has_its_colour_and_a_yard_is_paved(model):
    tree = document(model)
    (floor,) = (mesh for mesh in tree["meshes"] if mesh["name"] == "floor-0")
    laid = {}
    for primitive in floor["primitives"]:
        bounds = tree["accessors"][primitive["attributes"]["POSITION"]]
        laid[tree["materials"][primitive["material"]]["name"]] = bounds["min"] + bounds["max"]
    assert laid["paint-3366cc"] == near([4, 0.15, 0, 10, 0.15, 2])
    assert laid["paving"] == near([4, 0.15, 2, 8, 0.15, 5])
    (paint,) = (material for material in tree["materials"] if material["name"] == "paint-3366cc")
    assert paint["pbrMetallicRoughness"]["baseColorFactor"] == near([0.033, 0.133, 0.604, 1])


@pytest.mark.parametrize("span", [Span(1, 1, 2, 1), Span(1, 1, 1, 2)])
@pytest.mark.parametrize("end", [0, 1])
@pytest.mark.parametrize("way", [0, 1])
def test_a_leaf_closes_its_door_and_opens_about_its_origin(span, end, way):
    hinge, swing = span.ends[end], span.sides[way]
    door = Opening("door-1", "door", span, "key-1", hinge, swing)
    model = model_of(sketch("AAA ABA AAA", openings=[[door]]))
    (node,) = (node for node in document(model)["nodes"] if node["name"].startswith("door"))
    assert (node["extras"]["opening"], node["extras"]["lock"]) == ("door-1", "key-1")

    middle = np.array([span.x0 + span.x1, 2, span.y0 + span.y1]) / 2
    toward_hinge, outward = (np.array([side.step[0], 0, side.step[1]]) for side in (hinge, swing))
    assert node["translation"] == near(middle + 0.43 * toward_hinge + 0.07 * outward + 0.85 * DOWN)
    leaf = triangles(model, "door")
    assert reach(leaf, middle + outward, -outward) == near(0.93)

    angle = np.radians(node["extras"]["open_degrees"])
    turn = trimesh.transformations.rotation_matrix(angle, (0, 1, 0), node["translation"])
    opened = trimesh.transform_points(leaf.reshape(-1, 3), turn)
    assert ((opened - middle) @ outward).max() == pytest.approx(0.93, abs=0.01)


def test_a_wide_door_has_a_leaf_at_each_end(model):
    leaves = [node for node in document(model)["nodes"] if node.get("extras", {}).get("opening") == "gate"]
    assert [leaf["translation"][0] for leaf in leaves] == near([6.07, 7.93])


def test_no_name_that_a_user_chose_can_mislead_an_engine():
    door = Opening("front-col", "door", Span(0, 1, 1, 1), hinge=Side.WEST)
    house = sketch("AB", kinds={"A": "doorway", "B": "cart_wheel"}, openings=[[door]])
    rooms = tuple(replace(room, id=room.kind, name=room.kind) for room in house.storeys[0].rooms)
    model = model_of(replace(house, storeys=(replace(house.storeys[0], rooms=rooms),)))
    parts = {"ground", "storey", "door", "frame", "plinth", "steps", "rooms", "room", "space", *FITTED}
    parts |= {"body", "box", "hull", "leaf", "wall", "lintel", "step"}
    assert {word for name in names(model) for word in name.split("-") if not word.isdigit()} == parts
    assert [name for name in names(model, "meshes") if name.startswith("door")] == ["door-leaf-1"]


def test_the_manual_names_every_material(model):
    manual = (Path(__file__).parents[2] / "docs" / "gltf.md").read_text("utf-8")
    for name in names(model, "materials"):
        assert f"`{re.sub('paint-.*', 'paint-RRGGBB', name)}`" in manual


def test_a_yard_on_the_edge_is_walled_and_the_air_over_it_has_no_floor():
    faces = triangles(model_of(sketch("AYY AYY", "AYY AYY", kinds={"Y": "courtyard"})))
    assert reach(faces, (2, 10, 1), DOWN) == near(9.85)
    assert reach(faces, (2, 1, 1), NORTH) == near(0.93)


@pytest.mark.parametrize("cell", [0.05, 0.45, 0.9, 1, 1.524, 5])
def test_nothing_flickers(cell):
    assert flickers(triangles(model_of(courtyard_house(cell)))) == []


def test_the_survey_finds_a_flicker(model):
    floor = triangles(model, "floor-0")
    assert flickers(np.concatenate([floor, floor + np.array([0.3, 0.0005, 0])]))


@pytest.mark.parametrize("fault", faulty_houses())
def test_a_building_spoiled_by_hand_is_still_exported(fault):
    assert {"storey-0", "storey-1", "walls-0"} <= set(names(model_of(faulty_houses()[fault])))


def test_walls_raised_in_pieces_are_the_same_walls(monkeypatch):
    def volume(faces):
        return np.linalg.det(faces).sum() / 6

    building = housewright.build("split", seed=3, size=(12, 10), storeys=2)
    whole = triangles(model_of(building))
    monkeypatch.setattr(carving, "MAX_PIECE_CORNERS", 40)
    pieces = triangles(model_of(building))
    assert len(pieces) > len(whole)
    assert volume(pieces) == pytest.approx(volume(whole))
    assert flickers(pieces) == []


def test_the_bytes_are_the_same_in_another_process():
    program = (
        "import hashlib; from mesh.specimens import courtyard_house, model_of;"
        "print(hashlib.sha256(model_of(courtyard_house())).hexdigest())"
    )
    elsewhere = subprocess.check_output(
        [sys.executable, "-c", program],
        cwd=Path(__file__).parents[1],
        env={**os.environ, "PYTHONHASHSEED": "7"},
        text=True,
    )
    assert elsewhere.strip() == hashlib.sha256(model_of(courtyard_house())).hexdigest()
