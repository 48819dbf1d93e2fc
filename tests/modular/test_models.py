"""Users' models, with those of the example kit that Blender made, and the timberwork of upper modules."""

import json
import shutil
from functools import cache

import numpy as np
import pytest
import trimesh
from engines import judges
from mesh.specimens import model_of
from mesh.surveys import document, flickers, primitives, reach, triangles
from modular.kits import EXAMPLE, HALL, hanging, having, placed, village, write_kit

import housewright as hw
from housewright.mesh.clipping import outside
from housewright.readers.kit import read_kit
from housewright.readers.models import read_model
from housewright.solids.exits import doorway_of


@cache
def parsonage(seed=3, **keys):
    house = hw.build("modular", kit=EXAMPLE, crafts="priest", modules=4, seed=seed, **keys)
    return house, model_of(house)


def node_of(model, module):
    return next(
        node["name"] for node in document(model)["nodes"] if node.get("extras", {}).get("module") == module
    )


def through(house, doorway, height):
    """From outside an exit, how far one sees inward."""
    (x, y), (dx, dy) = doorway.beyond, doorway.side.step
    eye = (
        (x + 0.5 + dx / 2) * house.cell,
        house.storey(0).elevation + height,
        (y + 0.5 + dy / 2) * house.cell,
    )
    return eye, np.array([-dx, 0, -dy])


def test_blenders_files_are_read_upright_with_their_materials():
    chapel, spire = (read_model(EXAMPLE.with_name(name)) for name in ("chapel.glb", "spire.obj"))
    assert np.diff(chapel.bounds, axis=0)[0] == pytest.approx([5, 2.8, 5], abs=1e-4)
    assert np.diff(spire.bounds, axis=0)[0] == pytest.approx([5, 6, 5], abs=1e-4)
    assert {piece.material for piece in chapel.pieces} == {"walls", "plaster", "freestone", "timber"}


@pytest.mark.parametrize(
    ("keys", "material"),
    [({}, "rubble"), ({"terrain": "upland", "culture": "coastal", "cladding": "bare-masonry"}, "ashlar")],
)
def test_the_chosen_cladding_retextures_the_model(keys, material):
    _, model = parsonage(**keys)
    assert "TEXCOORD_0" in primitives(model, material, node_of(model, "chapel"))[0]
    assert primitives(model, "timber", node_of(model, "chapel"))
    assert primitives(model, "slate", node_of(model, "spire"))


@pytest.mark.parametrize("keys", [{}, {"cell": 1.5}], ids=str)
def test_the_model_stands_in_for_the_walls_and_its_door_is_cut(keys):
    house, model = parsonage(**keys)
    (chapel,) = placed(house, "chapel")
    own, generated = triangles(model, node_of(model, "chapel")), triangles(model, "walls-")
    door = doorway_of(chapel.rect, chapel.turns, "front")
    assert not chapel.spare
    assert reach(own, *through(house, door, 2.4)) < house.cell < reach(generated, *through(house, door, 2.4))
    assert reach(np.concatenate([own, generated]), *through(house, door, 1.5)) > 3
    assert flickers(triangles(model)) == []


def test_a_spare_exit_is_walled_up_and_the_model_turns_with_its_module(tmp_path):
    """The model is two side walls, and a post to the front right."""
    boxes = [((0, 0, 0), (0.3, 2.8, 4)), ((5.7, 0, 0), (6, 2.8, 4)), ((4.4, 0, 2.9), (4.6, 1, 3.1))]
    parts = [trimesh.creation.box(bounds=np.array(box)) for box in boxes]
    trimesh.util.concatenate(parts).export(tmp_path / "hall.obj")
    kit = write_kit(tmp_path, hall=HALL | {"model": "hall.obj", "outside": ["left"]})
    house = hw.build("modular", kit=kit, storeys=1, seed=0)
    (hall,), model = house.modules, model_of(house)
    assert hall.turns == 3
    assert reach(triangles(model, "walls-"), *through(house, doorway_of(hall.rect, 3, "front"), 0.5)) < 1
    post = np.array([hall.rect.x + 3.15, 2, hall.rect.y + 1.38])
    assert 0.8 < reach(triangles(model, "module-"), post, np.array([0, -1, 0])) < 1


def test_a_model_whose_size_disagrees_with_its_entry_is_reported(tmp_path):
    kit = write_kit(tmp_path, hall=HALL | {"length": 5, "model": str(EXAMPLE.with_name("chapel.glb"))})
    with pytest.raises(
        hw.HousewrightError, match=r"module 'hall': width is 6 m, but the model's is 5.00 m\. "
    ):
        read_kit(kit)


@pytest.mark.parametrize(
    ("name", "content"), [("a.glb", b"glTF\x02"), ("a.gltf", b"{}"), ("a.obj", b"v 0 0 0\n")]
)
def test_a_damaged_or_empty_model_is_refused(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(hw.HousewrightError, match=r"module 'hall': model: .*Export"):
        read_kit(write_kit(tmp_path, hall=HALL | {"model": name}))


def test_a_saved_building_finds_its_models_by_relative_path_and_needs_no_kit(tmp_path):
    shutil.copytree(EXAMPLE.parent, tmp_path / "old" / "kit")
    house = hw.build("modular", kit=tmp_path / "old/kit/kit.toml", crafts="priest", modules=4, seed=3)
    hw.save(house, tmp_path / "old/saves/house.json")
    with pytest.raises(hw.HousewrightError, match="is the model of the module 'chapel'"):
        hw.save(house, tmp_path / "old/kit/chapel.glb")
    (tmp_path / "old").rename(tmp_path / "new")
    (tmp_path / "new/kit/kit.toml").unlink()
    text = (tmp_path / "new/saves/house.json").read_text("utf-8")
    assert json.loads(text)["kit"]["modules"]["chapel"]["model"] == "../kit/chapel.glb"
    assert tmp_path.name not in text
    assert model_of(hw.load(tmp_path / "new/saves/house.json")) == parsonage()[1]


def test_a_box_is_cut_out_of_loose_triangles():
    square = np.array([[(0, 0, 0), (4, 0, 0), (4, 4, 0)], [(0, 0, 0), (4, 4, 0), (0, 4, 0)]], dtype=float)
    a, b, c = outside(square, [((1, 1, 0), (2, 5, 1))]).transpose(1, 0, 2)
    assert np.cross(b - a, c - a)[:, 2].sum() / 2 == pytest.approx(16 - 3)


def test_what_projects_has_brackets_under_it_and_a_gallery_is_open_over_its_parapet():
    houses = (village(seed) for seed in range(50))
    house, gallery = next((h, m) for h in houses for m in placed(h, "gallery") if hanging(h, m))
    model, floor = model_of(house), house.storey(1).elevation
    x, y, w, h = gallery.rect
    corners = triangles(model, "brackets-1").reshape(-1, 3)
    under = corners[
        (abs(corners[:, 0] - x - w / 2) < w / 2 + 0.4) & (abs(corners[:, 2] - y - h / 2) < h / 2 + 0.4)
    ]
    assert under[:, 1].min() < floor - 1 < floor - 0.2 < under[:, 1].max() < floor
    outward = doorway_of(gallery.rect, gallery.turns, "front").side.step
    low, high = (
        reach(triangles(model, but="ground"), (x + w / 2, floor + up, y + h / 2), np.insert(outward, 1, 0))
        for up in (0.5, 1.3)
    )
    assert low < 1.5 < 5 < high
    assert flickers(triangles(model)) == []


def test_an_undercroft_module_shows_its_own_cladding():
    house, _ = having("cellarage", slope=20)
    model = model_of(house)
    (brickwork,) = primitives(model, "brick", node_of(model, "cellarage"))
    assert np.ptp(brickwork["POSITION"][:, 1]) == pytest.approx(1.5)
    assert brickwork["POSITION"][:, 1].max() < house.storey(0).elevation
    assert flickers(triangles(model)) == []


@pytest.mark.skipif(bool(judges.missing()), reason=judges.missing() or "")
def test_the_validator_is_clean_and_recast_reaches_every_room():
    house, model = parsonage()
    assert judges.invalid([model]) == [[]]
    assert judges.unreached([(house, model)]) == [[]]
