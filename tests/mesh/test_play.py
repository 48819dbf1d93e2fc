"""What the GLB and the Godot scene hold for a game, read without an engine."""

import re
import warnings
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
import shapely
from engines.subjects import NAMES, lodge
from mesh.specimens import faulty_houses, model_of, tower
from mesh.surveys import document, triangles

import housewright as hw
from housewright.model.geometry import regions
from housewright.navigation.polygon_mesh import sheet_of
from housewright.navigation.routes import Routes
from housewright.solids.boxes import Box
from housewright.solids.ground.ramps import stair_ramps
from housewright.solids.stairs.stairwells import stairwells


@pytest.fixture(scope="module")
def tree():
    return document(model_of(lodge()))


def named(tree, name):
    (node,) = (node for node in tree["nodes"] if node["name"] == name)
    return node


def test_no_collider_is_drawn_and_no_extension_is_required(tree):
    assert not any("mesh" in node for node in tree["nodes"] if "extensions" in node)
    assert sorted(tree["extensionsUsed"]) == ["KHR_lights_punctual", "OMI_physics_body", "OMI_physics_shape"]
    assert "extensionsRequired" not in tree


def test_a_wall_has_the_box_that_the_collider_file_gives_it(tree):
    shapes = tree["extensions"]["OMI_physics_shape"]["shapes"]
    found = []
    for node in (node for node in tree["nodes"] if node["name"].endswith("-wall")):
        half = (
            np.array(shapes[node["extensions"]["OMI_physics_body"]["collider"]["shape"]]["box"]["size"]) / 2
        )
        found.append([*(node["translation"] - half), *(node["translation"] + half)])
    walls = (each for each in hw.routes(lodge()).colliders if each.kind == "wall")
    expected = [(w.box.x0, w.bottom, w.box.y0, w.box.x1, w.top, w.box.y1) for w in walls]
    assert np.array(found) == pytest.approx(np.array(expected), abs=1e-5)


def test_users_text_is_in_extras_and_in_no_name(tree):
    assert [named(tree, f"room-0-{number}")["extras"]["name"] for number in (1, 2, 3)] == NAMES
    assert all(re.fullmatch("[a-z0-9-]+", entry["name"]) for entry in tree["nodes"] + tree["meshes"])


def test_loot_lies_on_its_chest_and_a_key_on_the_floor():
    house, model = lodge(), model_of(lodge())
    lid = 0.15 + house.design(house.storeys[0].furniture[1]).height
    assert triangles(model, "loot-1")[..., 1].min() == pytest.approx(lid, abs=0.03)
    assert triangles(model, "key-1")[..., 1].min() == pytest.approx(0.15)


def test_a_patrol_has_a_point_and_a_facing_for_each_turn(tree):
    extras = named(tree, "patrol-1")["extras"]
    assert [z for _, _, z in extras["points"]] == [1.5, 1.5, 2.5, 3.5, 4.5, 3.5, 2.5]
    assert extras["degrees"] == [0] * 5 + [180] * 2


@pytest.mark.parametrize(("cell", "height"), [(0.9, 2.7), (1.0, 3.0), (1.524, 2.8)])
def test_no_stair_ramp_is_steeper_than_godot_walks(cell, height):
    for well in stairwells(height, cell):
        house = tower(well, cell, height)
        ramps = stair_ramps(house, house.stairs[0])
        assert max((high - low) / box.length(up) for box, up, low, high in ramps) <= 1 + 1e-9
        assert ramps[-1].high == pytest.approx(house.storeys[1].elevation)


@pytest.mark.parametrize("settings", [{}, {"cell": 0.9, "slope": 20}, {"cell": "5ft"}], ids=str)
def test_no_two_edges_of_the_navmesh_are_one_to_godot(settings):
    house = hw.build("tavern", seed=3, **settings)
    sheet = sheet_of(Routes(house, 0.3), Box(-5, -5, 30, 30))
    rounded = [tuple(key) for key in np.floor(np.array(sheet.vertices) / 0.25).tolist()]
    assert len(set(rounded)) == len(rounded)
    edges = Counter(edge for ring in sheet.polygons for edge in pairwise([*ring, ring[0]]))
    assert set(edges.values()) == {1}


@pytest.mark.parametrize(("cell", "radius"), [(0.9, 0.38), (1.0, 0.1), (1.3, 0.2), (1.524, 0)])
def test_the_navmesh_is_one_sheet_from_the_ground_to_the_top_of_any_stair(cell, radius):
    for well in {well.shape: well for well in stairwells(2.8, cell)}.values():
        house = tower(well, cell, 2.8)
        sheet = sheet_of(Routes(house, radius), Box(-3, -3, 20, 20))
        owners = {
            edge: number for number, ring in enumerate(sheet.polygons) for edge in pairwise([*ring, ring[0]])
        }
        beside = {number: [] for number in range(len(sheet.polygons))}
        for edge, number in owners.items():
            beside[number].append(owners.get(edge[::-1], number))
        spans = (
            [sheet.vertices[sheet.polygons[number][0]][1] for number in part]
            for part in regions(beside, beside.get)
        )
        assert (0, round(house.storeys[-1].elevation, 3)) in {(min(span), max(span)) for span in spans}


@pytest.mark.parametrize("radius", [0.1, 0.3, 0.45])
def test_the_navmesh_keeps_the_agents_radius_from_the_walls(radius):
    routes = Routes(lodge(1.524), radius)
    sheet = sheet_of(routes, Box(-3, -3, 12, 12))
    plan = np.array(sheet.vertices)[:, ::2]
    walked = shapely.union_all([shapely.Polygon(plan[ring]) for ring in sheet.polygons])
    walls = shapely.union_all([shapely.box(*each.box) for each in routes.colliders if each.kind == "wall"])
    assert radius - 0.125 <= walked.distance(walls) <= radius + 0.25


def test_the_model_beside_a_scene_is_the_one_that_is_written_alone(tmp_path):
    hw.save(lodge(), tmp_path / "My House.TSCN", agent_radius=0.2)
    hw.save(lodge(), tmp_path / "alone.glb")
    assert (tmp_path / "My House.glb").read_bytes() == (tmp_path / "alone.glb").read_bytes()
    assert 'path="./My House.glb"' in (tmp_path / "My House.TSCN").read_text("utf-8")


@pytest.mark.parametrize("fault", faulty_houses())
def test_a_building_spoiled_by_hand_is_written_or_refused(fault, tmp_path):
    try:
        with warnings.catch_warnings(action="ignore"):
            hw.save(faulty_houses()[fault], tmp_path / "a.tscn")
    except hw.HousewrightError as refusal:
        assert "malformed" in str(refusal)
    else:
        assert "NavigationRegion3D" in (tmp_path / "a.tscn").read_text("utf-8")


def test_cells_that_are_too_fine_for_godot_are_refused(tmp_path):
    with pytest.raises(hw.HousewrightError, match=r"--cell 0\.5 or more"):
        hw.save(lodge(0.3), tmp_path / "a.tscn", agent_radius=0.05)
