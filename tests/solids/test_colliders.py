"""Colliders are the building of the GLB, in boxes."""

import json

import numpy as np
import pytest
from mesh.specimens import courtyard_house, faulty_houses, model_of, tower
from mesh.surveys import triangles
from sketches import sketch

import housewright as hw
from housewright.model.geometry import Span
from housewright.model.storey import Opening
from housewright.solids.stairs.stairwells import stairwells

NOOK = sketch("AAA AA. AA.", openings=[[Opening("door", "door", Span(2, 1, 3, 1))]])
SPECIMENS = {
    "courtyard": courtyard_house,
    "tabletop": lambda: courtyard_house(1.524),
    "tiny": lambda: courtyard_house(0.3),
    "door in a nook": lambda: NOOK,
    "tower": lambda: tower(stairwells(2.8, 1.0)[-1], 1.0),
    "tavern": lambda: hw.build(
        "tavern", seed=3, usually={}
    ),  # a balustrade or an attic's wall is less than its box
}


@pytest.fixture
def saved(tmp_path):
    def save_and_load(building, **options):
        hw.save(building, tmp_path / "a.colliders.json", **options)
        return json.loads((tmp_path / "a.colliders.json").read_text())["colliders"]

    return save_and_load


def moments_of_boxes(boxes, level, *kinds):
    """The volume, and the volume times the centre."""
    low, high = (
        np.array([b[end] for b in boxes if b["level"] == level and b["kind"] in kinds])
        for end in ("min", "max")
    )
    volumes = (high - low).prod(axis=1)
    return [volumes.sum(), *volumes @ (low + high) / 2]


def moments_of_faces(faces):
    volumes = np.linalg.det(faces.astype(float)) / 6
    return [volumes.sum(), *volumes @ faces.sum(axis=1) / 4]


@pytest.mark.parametrize("name", SPECIMENS)
def test_walls_and_floors_fill_the_same_space_as_in_the_model(name, saved):
    building = SPECIMENS[name]()
    boxes, model = saved(building), model_of(building)
    for level in range(len(building.storeys)):
        walls = moments_of_faces(triangles(model, f"walls-{level}"))
        assert moments_of_boxes(boxes, level, "wall", "sill", "lintel") == pytest.approx(walls, rel=1e-3)
        if level:
            floor = moments_of_faces(triangles(model, f"floor-{level}"))
            assert moments_of_boxes(boxes, level, "floor") == pytest.approx(floor, rel=1e-3)


@pytest.mark.parametrize("name", ["courtyard", "tower"])
def test_rails_hold_the_models_rails_and_treads_are_at_its_treads(name, saved):
    building = SPECIMENS[name]()
    boxes, model = saved(building), model_of(building)

    def held(points, kind):
        low, high = (np.array([box[end] for box in boxes if box["kind"] == kind]) for end in ("min", "max"))
        return ((low - 1e-3 <= points[:, None]) & (points[:, None] <= high + 1e-3)).all(axis=2).any(axis=1)

    rails, stairs = triangles(model, "rails").mean(axis=1), triangles(model, "stairs")
    assert (held(rails, "rail") | held(rails - (0, 0.09, 0), "rail")).all()  # a post's cap stands proud
    upward = np.cross(stairs[:, 1] - stairs[:, 0], stairs[:, 2] - stairs[:, 0])[:, 1] > 1e-3
    treads = stairs[upward].mean(axis=1)
    treads = treads[~held(treads, "rail")]  # the model's steps are notched for the rails
    assert (
        len(treads)
        and held(treads, "stair").all()
        and not held(treads + np.array([0, 0.02, 0]), "stair").any()
    )


def test_a_room_with_a_door_and_a_window_takes_few_boxes(saved):
    openings = [Opening("a", "door", Span(1, 3, 2, 3)), Opening("b", "window", Span(1, 0, 2, 0))]
    kinds = sorted(box["kind"] for box in saved(sketch("AAA AAA AAA", openings=[openings])))
    assert kinds == ["floor", "lintel", "lintel", "sill", *["wall"] * 6, "window"]


def test_one_storey_is_saved_alone(saved):
    assert {box["level"] for box in saved(courtyard_house(), storey=1)} == {1}


@pytest.mark.parametrize("fault", faulty_houses())
def test_a_spoiled_building_is_refused_or_has_true_boxes(fault, saved, tmp_path):
    building = faulty_houses()[fault]
    try:
        boxes = saved(building)
    except hw.HousewrightError:
        with pytest.raises(hw.HousewrightError, match="malformed"):
            hw.routes(building)
    else:
        assert all(np.less(box["min"], box["max"]).all() for box in boxes)
        hw.save(building, tmp_path / "a.navmesh.json")
