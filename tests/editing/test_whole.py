"""A building that is mirrored or turned is the same building, the other way round."""

import json
import math
from pathlib import Path

import msgspec
import numpy as np
import pytest
from msgspec.structs import replace

import housewright as hw
from housewright.editing import edited
from housewright.mesh.walls.modules import models
from housewright.model.edits import Reorient
from housewright.model.geometry import Side
from housewright.model.slopes import RoofShape, is_pitched
from housewright.model.things import things_in
from housewright.model.transform import Transform
from housewright.solids.ground.entrance import entrance

EXAMPLES = Path(__file__).parents[2] / "examples"
REQUESTS = {
    "manor": {"slope": 15, "downhill": "east", "heist": "normal"},
    "tavern": {"towers": 1, "spiral": True, "attic": True, "cellars": 1, "secrets": 1, "roof": "gabled"},
    "townhouse": {"size": "7x14", "blind": "east"},
    "house": {"footprint": EXAMPLES / "quarter.geojson", "feature": 1},
    "temple": {},
    "modular": {"cell": "1.2", "modules": 6, "heist": "easy"},
}
EDITS = [Reorient("left-right"), Reorient(None, 1), Reorient("front-back", 3), Reorient(None, 2)]


@pytest.fixture(scope="module", params=REQUESTS)
def house(request):
    return hw.build(request.param, seed=4, **REQUESTS[request.param])


def transform_of(edit, building):
    return Transform.within(
        building.size, edit.mirror == "left-right", edit.mirror == "front-back", edit.quarters
    )


def rounded(building):
    return json.loads(msgspec.json.encode(building), parse_float=lambda number: round(float(number), 7))


@pytest.mark.parametrize("edit", EDITS, ids=str)
def test_it_is_sound_with_no_repair_and_comes_back_as_it_was(house, edit):
    image = edited(house, edit).building
    assert image == transform_of(edit, house).building(house, image.size) != house
    assert hw.check(image) == [] and things_in(image).keys() == things_in(house).keys()
    inverse = edit if edit.mirror else Reorient(None, -edit.quarters)
    assert rounded(transform_of(inverse, image).building(image, house.size)) == rounded(house)


@pytest.mark.parametrize("edit", EDITS[:3], ids=str)
def test_its_roofs_its_ground_and_its_front_follow(house, edit):
    move = transform_of(edit, house)
    image = move.building(house, house.size[::-1] if move.transposed else house.size)
    for roof, twin in zip(house.roofs, image.roofs, strict=True):
        if is_pitched(roof):
            shapes = RoofShape(house, roof), RoofShape(image, twin)
            for x, y in roof.cells():
                points = (x + 0.3, y + 0.6), move.point(x + 0.3, y + 0.6)
                metres = [np.multiply(point, house.cell).tolist() for point in points]
                assert shapes[1].is_over(*metres[1]) == shapes[0].is_over(*metres[0])
                assert shapes[1].underside(*metres[1]) == pytest.approx(shapes[0].underside(*metres[0]))
    if house.ground:
        assert image.ground.at(*move.point(2.3, 5.6)) == pytest.approx(house.ground.at(2.3, 5.6))
    assert entrance(image)[1] == move.side(entrance(house)[1])


def test_a_quarter_turn_is_clockwise_and_a_villa_is_still_held_to_its_symmetry():
    villa = edited(hw.build("manor", seed=1, furnished=False), Reorient(None, 1)).building
    assert villa.facing is Side.WEST and not villa.waived
    assert "symmetry" in {fault.rule for fault in hw.check(replace(villa, facing=Side.SOUTH))}


def test_on_the_map_it_stays_where_it_is_when_moved_and_keeps_its_middle_when_turned():
    house = hw.build("house", seed=4, furnished=False, **REQUESTS["house"])
    (width, depth), on_map = house.size, house.placement.on_map
    moved = Transform(2, 3).building(house, (width + 2, depth + 3)).placement
    turned = edited(house, Reorient(None, 1)).building.placement
    hair = math.hypot(*house.placement.x_step) / 1000
    assert math.dist(moved.on_map(3, 4), on_map(1, 1)) < hair
    assert math.dist(turned.on_map(depth / 2, width / 2), on_map(width / 2, depth / 2)) < hair


def test_mirrored_modules_are_saved_and_grown_from_and_their_models_face_outward(tmp_path):
    house = hw.build("modular", seed=3, modules=4, crafts="priest", kit=EXAMPLES / "kit" / "kit.toml")
    hw.save(edited(house, Reorient("left-right")).building, tmp_path / "image.json")
    image = hw.load(tmp_path / "image.json")

    def spire(building):
        [node] = (node for node in models(building, building.storey(0)) if node.extras["module"] == "spire")
        triangles = np.concatenate([surface.triangles for surface in node.mesh.surfaces]).astype(float)
        return np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0]).sum(axis=0)

    assert spire(image) == pytest.approx(spire(house) * (-1, 1, 1), abs=1e-3)
    assert np.linalg.norm(spire(house)) > 1
    assert hw.check(hw.grow(image, 3, seed=1)) == []
