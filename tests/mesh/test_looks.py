"""Textures, claddings, floors and ornament."""

import io
from pathlib import Path

import numpy as np
import pytest
from mesh.specimens import clad, courtyard_house, model_of
from mesh.surveys import document, flickers, primitives, reach, triangles
from msgspec.structs import replace
from PIL import Image
from sketches import sketch

from housewright.mesh import finishes, textures
from housewright.mesh.unwrapping import unwrapped
from housewright.model.fabric import usual_fabric
from housewright.model.geometry import Span
from housewright.model.storey import Opening

NORTH, UP = np.array([0, 0, -1]), np.array([0, 1, 0])
FRONT = [Opening("door", "door", Span(1, 2, 2, 2)), Opening("window", "window", Span(4, 2, 5, 2))]


def pixels(jpeg):
    return np.asarray(Image.open(io.BytesIO(jpeg)), dtype=float)


def extent(model, material, axis):
    values = np.concatenate([corners["POSITION"][:, axis] for corners in primitives(model, material)])
    return pytest.approx((values.min(), values.max()), abs=0.002)


@pytest.mark.parametrize("pattern", textures.PATTERNS)
def test_a_texture_tiles_with_no_step_greater_than_those_inside_it(pattern):
    shade = textures.swatch(pattern).shade
    for field in (shade, shade.T):
        steps = np.abs(field - np.roll(field, 1, axis=0)).mean(axis=1)
        assert 0 < steps[1:].max() * 1.5 > steps[0]


def test_a_normal_map_has_green_up_and_red_to_the_right():
    relief, normals = textures.swatch("setts").relief, pixels(textures.normal_map("setts"))
    down, right = np.gradient(relief)
    assert normals[down > 0.1, 1].min() > 128  # the upper edge of a stone
    assert normals[right < -0.1, 0].min() > 128


@pytest.mark.parametrize("bearing", [0, 90, 135, 200])
@pytest.mark.parametrize("pitch", [30, 90])
def test_courses_lie_level_and_at_true_scale(bearing, pitch):
    bearing, pitch = np.radians([bearing, pitch])
    right = np.array([np.cos(bearing), 0, -np.sin(bearing)])
    upward = np.cos(pitch) * np.cross(UP, right) + np.sin(pitch) * UP
    corners = np.array([[(0, 0, 0), 3 * right, 4 * upward]], np.float32) + np.float32(5)
    laid = unwrapped(corners, (2, 2), grained=False)
    uvs = laid.uvs[laid.indices]
    assert uvs - uvs[0] == pytest.approx(np.array([(0, 0), (1.5, 0), (0, -2)]), abs=0.001)
    assert laid.tangents[0] == pytest.approx([*right, 1], abs=0.001)


def test_the_manual_lists_every_material_that_a_theme_may_name():
    pages = (Path(__file__).parents[2] / "docs" / page for page in ("gltf.md", "designs.md"))
    manual = "".join(page.read_text("utf-8") for page in pages)
    assert [name for name in finishes.names() if f"`{name}`" not in manual] == []


def test_a_variant_tints_its_cladding():
    def tint(variant):
        house = replace(clad(sketch("A"), "weatherboard"), variants={"weatherboard": variant})
        (found,) = (
            entry for entry in document(model_of(house))["materials"] if entry["name"] == "weatherboard"
        )
        return found["pbrMetallicRoughness"]["baseColorFactor"]

    assert tint("red")[0] > 4 * tint("red")[1]
    assert min(tint("white")) > 0.6


def test_each_room_has_its_own_cladding():
    model = model_of(clad(sketch("AABBBCC"), "rubble", B0="brick"))
    walls = [corners["POSITION"] for corners in primitives(model, "brick", mesh="walls-0")]
    assert (np.min(walls, axis=1)[0, 0], np.max(walls, axis=1)[0, 0]) == pytest.approx((2, 5))
    assert flickers(triangles(model)) == []


@pytest.mark.parametrize("cladding", usual_fabric().claddings)
def test_trim_stands_round_the_openings_and_never_across_them(cladding):
    trim = triangles(model_of(clad(sketch("AAAAAAA AAAAAAA", openings=[FRONT]), cladding)), "trim")

    def met(x, height):
        return reach(trim, (x, 0.15 + height, 3), NORTH) < 1

    assert not any(
        met(x, height) for x in np.linspace(1.08, 1.92, 7) for height in np.linspace(0.01, 2.08, 20)
    )
    assert not any(
        met(x, height) for x in np.linspace(4.08, 4.92, 7) for height in np.linspace(0.92, 2.08, 12)
    )
    assert all(met(*place) for place in [(1.02, 1), (1.98, 1), (1.5, 2.15), (4.5, 0.85), (4.5, 2.15)])


def test_only_a_framed_cladding_has_braces():
    def leaning(cladding):
        trim = triangles(model_of(clad(sketch("AAAAAAA AAAAAAA", openings=[FRONT]), cladding)), "trim")
        normals = np.cross(trim[:, 1] - trim[:, 0], trim[:, 2] - trim[:, 0])
        return ((np.abs(normals) > 1e-6).sum(axis=1) > 1).any()

    assert leaning("half-timbering")
    assert not leaning("weatherboard")


@pytest.mark.parametrize("cladding", usual_fabric().claddings)
def test_no_cladding_flickers(cladding):
    assert flickers(triangles(model_of(clad(courtyard_house(), cladding)))) == []


def test_doors_in_a_corner_and_side_by_side_do_not_flicker():
    spans = [Span(1, 1, 2, 1), Span(1, 1, 1, 2), Span(2, 1, 3, 1), Span(0, 0, 1, 0), Span(0, 0, 0, 1)]
    doors = [Opening(str(span), "door", span) for span in spans]
    assert flickers(triangles(model_of(sketch("AAC ABB ABB", openings=[doors])))) == []


@pytest.mark.parametrize("cell", [0.9, 1.0])
def test_frames_and_skirtings_leave_a_corridor_clear(cell):
    doors = [Opening(f"door-{y}", "door", Span(1, y, 2, y)) for y in (1, 2)]
    faces = triangles(model_of(sketch("AAA BBB CCC", openings=[doors], cell=cell)), but=("door",))
    for x, height in ((cell + 0.04, 1), (0.5, 0.2)):
        start = (x, height, 1.5 * cell)
        assert 0.7499 < reach(faces, start, NORTH) + reach(faces, start, -NORTH) < cell - 0.14


def test_a_floor_suits_its_room_unless_the_room_has_its_own():
    house = sketch("ABCD", kinds={"A": "kitchen", "B": "stable", "C": "library", "D": "stable"})
    rooms = tuple(
        replace(room, floor="mosaic") if room.id == "D0" else room for room in house.storeys[0].rooms
    )
    model = model_of(replace(house, storeys=(replace(house.storeys[0], rooms=rooms),)))
    for x, floor in enumerate(["quarry-tiles", "earth", "parquet", "mosaic"]):
        assert extent(model, floor, 0) == (x, x + 1)


def test_a_better_room_has_a_dado_that_stops_under_a_low_window():
    low = Opening("window", "window", Span(0, 2, 1, 2), sill=0.6)
    model = model_of(sketch("AAB ABB", kinds={"A": "library"}, openings=[[low]]))
    assert extent(model, "dado", 0) == (0.081, 1.919)
    assert reach(triangles(model, "mouldings"), (0.5, 0.76, 1), -NORTH) == np.inf
    assert flickers(triangles(model)) == []


def test_a_dado_stops_at_a_door_in_the_corner_of_its_room():
    door = Opening("door", "door", Span(0, 2, 1, 2))
    model = model_of(sketch("AA AA BB BB", kinds={"A": "library"}, openings=[[door]]))
    assert extent(model, "dado", 2) == (0.081, 1.93)
    assert reach(triangles(model, "mouldings"), (0.5, 0.2, 3), np.array([-1, 0, 0])) < 0.43


def test_joists_keep_clear_of_a_stair():
    joists = triangles(model_of(courtyard_house()), "joists-1")
    assert reach(joists, (3, 0.15, 6.5), UP) == pytest.approx(2.52, abs=0.01)
    assert reach(joists, (0.5, 0.15, 2.5), UP) == np.inf


def test_windows_that_are_alike_share_a_mesh():
    windows = [Opening(f"window-{x}", "window", Span(x, 1, x + 1, 1)) for x in (0, 2)]
    windows.append(Opening("side", "window", Span(0, 0, 0, 1)))
    nodes = document(model_of(sketch("AAA", openings=[windows])))["nodes"]
    meshes = [node["mesh"] for node in nodes if node["name"].startswith("window-")]
    assert meshes == meshes[:1] * 3
