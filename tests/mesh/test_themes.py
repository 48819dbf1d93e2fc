import io
import shutil
from pathlib import Path

import numpy as np
import pytest
import trimesh
from mesh.specimens import courtyard_house, model_of
from mesh.surveys import document, flickers, primitives, triangles
from msgspec.structs import replace
from PIL import Image
from sketches import sketch

import housewright
from housewright.model.geometry import Rect, Side, Span
from housewright.model.storey import Furniture, Opening

EXAMPLE = Path(__file__).parents[2] / "examples" / "theme" / "theme.toml"


@pytest.fixture
def theme(tmp_path):
    """Writes a theme beside the example's files."""
    shutil.copytree(EXAMPLE.parent, tmp_path, dirs_exist_ok=True)

    def written(text):
        (tmp_path / "theme.toml").write_text(text, "utf-8")
        return tmp_path / "theme.toml"

    return written


@pytest.fixture(scope="module")
def model():
    return model_of(courtyard_house(), theme=EXAMPLE)


def material(model, name):
    (found,) = (material for material in document(model)["materials"] if material["name"] == name)
    return found


def bounds(faces):
    return pytest.approx([*faces.min(axis=(0, 1)), *faces.max(axis=(0, 1))], abs=0.001)


def test_a_colour_tints_the_generated_texture(theme):
    plaster = material(
        model_of(sketch("A"), theme=theme('[materials.plaster]\ncolour = "#ff0080"')), "plaster"
    )
    assert plaster["pbrMetallicRoughness"]["baseColorFactor"] == pytest.approx([1, 0, 0.216, 1], abs=0.001)
    assert "normalTexture" in plaster


def test_a_texture_goes_in_as_it_is_and_at_its_own_scale(model):
    assert (EXAMPLE.parent / "lozenges.png").read_bytes() in model
    assert "normalTexture" not in material(model, "floorboards")
    for corners in primitives(model, "floorboards"):
        assert corners["TEXCOORD_0"] * 0.5 == pytest.approx(corners["POSITION"][:, ::2], abs=0.001)


def test_a_texture_that_is_not_square_is_not_stretched(theme, tmp_path):
    Image.new("RGB", (8, 16)).save(tmp_path / "tall.jpg")
    model = model_of(sketch("A"), theme=theme('[materials.floorboards]\ntexture = "tall.jpg"\ntile = 2'))
    (corners,) = primitives(model, "floorboards")
    assert corners["TEXCOORD_0"] * (2, 4) == pytest.approx(corners["POSITION"][:, ::2])


@pytest.mark.parametrize("hinge", [Side.WEST, Side.EAST])
@pytest.mark.parametrize(("swing", "z"), [(Side.NORTH, (0.93, 1.01)), (Side.SOUTH, (0.99, 1.07))])
def test_a_door_fills_its_opening_and_keeps_its_hinge(theme, hinge, swing, z):
    house = sketch("A B", openings=[[Opening("door-1", "door", Span(0, 1, 1, 1), hinge=hinge, swing=swing)]])
    plain, themed = model_of(house), model_of(house, theme=theme('[door]\nmodel = "door.obj"\ndepth = 0.08'))
    leaf = triangles(themed, "door")
    assert bounds(leaf) == [0.074, 0.154, z[0], 0.926, 2.246, z[1]]
    assert np.linalg.det(leaf).sum() > 0, "it is inside out"
    hung = [next(n for n in document(m)["nodes"] if n["name"] == "door-0-1") for m in (plain, themed)]
    assert hung[0] | {"mesh": None} == hung[1] | {"mesh": None}


def test_a_window_fills_its_opening(model):
    window = triangles(model, "window-0-1")
    assert bounds(window[..., 1:]) == [1.05, 3.07, 2.25, 3.93]
    assert len(window) == 60
    assert material(model, "glass")["alphaMode"] == "BLEND"


def test_furniture_is_fitted_to_its_footing_and_a_kind_with_no_model_keeps_ours():
    house = sketch("AAA AAA")
    pieces = Furniture("c", "chest", Rect(0, 0, 1, 2), Side.EAST), Furniture("b", "bed", Rect(2, 0, 1, 2))
    house = replace(house, storeys=(replace(house.storeys[0], furniture=pieces),))
    model = model_of(house, theme=EXAMPLE)
    chest = triangles(model, "furniture-0-1")
    assert bounds(chest) == [0.07, 0.15, 0.575, 0.57, 0.7, 1.425]
    hasp = chest[(chest[..., 0] > 0.569).all(axis=1)]
    assert np.ptp(hasp[..., 2]) < 0.2
    assert np.array_equal(triangles(model, "furniture-0-2"), triangles(model_of(house), "furniture-0-2"))


def test_a_model_keeps_its_own_picture(theme, tmp_path):
    box, picture = trimesh.creation.box((1, 2, 0.1)), Image.new("RGB", (4, 4), (10, 200, 30))
    paint = trimesh.visual.material.PBRMaterial("green", baseColorTexture=picture)
    box.visual = trimesh.visual.TextureVisuals(box.vertices[:, :2], paint)
    box.export(tmp_path / "door.glb")
    model = model_of(courtyard_house(), theme=theme('[door]\nmodel = "door.glb"'))
    meshes = trimesh.load_scene(io.BytesIO(model), file_type="glb").geometry.values()
    leaf = next(mesh for mesh in meshes if mesh.visual.material.name == "green")
    assert leaf.visual.material.baseColorTexture.getpixel((0, 0)) == (10, 200, 30)
    assert np.ptp(leaf.visual.uv, axis=0) == pytest.approx([1, 2])


def test_the_example_does_not_flicker(model):
    assert flickers(triangles(model)) == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "changes nothing"),
        ("[door", "not valid TOML"),
        ('[doors]\nmodel = "door.obj"', "unknown key 'doors'. Did you mean 'door'"),
        ("[door]", r"\[door\]: the key 'model' is missing"),
        ('[door]\nmodel = "gone.glb"', r"\[door\], model: There is no model file"),
        ('[window]\nmodel = "props.mtl"', r"\[window\], model: .* is not a model"),
        ('[furniture.bed]\nmodel = "chest.obj"\nheight = 0', r"\[furniture.bed\]: height must be a number"),
        (
            '[materials.brick]\ncolor = "#ffffff"',
            r"\[materials.brick\]: unknown key 'color'. Did you mean 'colour'",
        ),
        ('[materials.brick]\ncolour = "redd"', r"\[materials.brick\]: colour must be.*mean 'red'"),
        (
            '[materials.brick]\ntexture = "door.obj"',
            r"\[materials.brick\], texture: .* not a whole PNG or JPEG",
        ),
        ("[materials.bricks]\ntile = 1", "no material 'bricks'. Did you mean 'brick'"),
    ],
)
def test_a_faulty_theme_is_reported_by_table_and_field(theme, text, message):
    with pytest.raises(housewright.HousewrightError, match=message):
        model_of(sketch("A"), theme=theme(text))


@pytest.mark.parametrize(("mode", "opacity"), [("BLEND", 0.2), ("MASK", 1.0)])
def test_a_model_that_is_seen_through_stays_so(theme, tmp_path, mode, opacity):
    picture = Image.new("RGBA", (2, 1), "white")
    picture.putpixel((0, 0), (255, 255, 255, 0))
    lattice = trimesh.visual.material.PBRMaterial(
        "lattice", alphaMode=mode, baseColorFactor=(1.0, 1.0, 1.0, opacity), baseColorTexture=picture
    )
    pane = trimesh.creation.box()
    pane.visual = trimesh.visual.TextureVisuals(pane.vertices[:, :2] + 0.5, lattice)
    pane.export(tmp_path / "pane.glb")
    model = model_of(courtyard_house(), theme=theme('[window]\nmodel = "pane.glb"'))
    written = material(model, "lattice")
    assert written["alphaMode"] == mode
    assert written["pbrMetallicRoughness"]["baseColorFactor"][3] == pytest.approx(opacity)
    meshes = trimesh.load_scene(io.BytesIO(model), file_type="glb").geometry.values()
    shown = next(mesh.visual.material for mesh in meshes if mesh.visual.material.name == "lattice")
    assert np.asarray(shown.baseColorTexture)[0, :, 3].tolist() == [0, 255]


def test_a_texture_past_the_limit_is_refused(theme, tmp_path):
    Image.new("1", (8193, 1)).save(tmp_path / "wide.png")
    with pytest.raises(housewright.HousewrightError, match="limit of 8,192 pixels"):
        model_of(sketch("A"), theme=theme('[materials.brick]\ntexture = "wide.png"'))


def test_a_material_that_this_building_lacks_changes_nothing(theme):
    text = "[materials.brick]\ntile = 1\n[materials.coral]\ntile = 1\noptional = true"
    assert model_of(sketch("A"), theme=theme(text)) == model_of(sketch("A"))
