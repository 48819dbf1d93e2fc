"""A model's materials and pictures are found as exporters name them, and none is lost in silence."""

import json
from pathlib import Path

import pytest
import trimesh
from PIL import Image

from housewright.errors import HousewrightWarning
from housewright.readers.models import read_model, read_pictures
from housewright.readers.references import parts_of

OBJ = "mtllib slab.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nusemtl oak\nf 1/1 2/2 3/3\n"


@pytest.fixture
def slab(tmp_path):
    """Writes an OBJ whose material names a picture, and returns its path."""

    def written(named="oak.png", stored="models/oak.png", encoding="utf-8"):
        for folder in ("models", "models/maps", "textures"):
            (tmp_path / folder).mkdir(exist_ok=True)
        Image.new("RGB", (2, 2), "brown").save(tmp_path / stored)
        (tmp_path / "models/slab.mtl").write_text(f"newmtl oak\nKd 1 0 0\nmap_Kd {named}\n", encoding)
        (model := tmp_path / "models/slab.obj").write_text(OBJ, encoding)
        return model

    return written


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("named", "stored"),
    [
        ("maps\\oak.png", "models/maps/oak.png"),
        ("../textures/oak.png", "textures/oak.png"),
        ("C:\\Art\\old oak.png", "models/old oak.png"),
        ("-s 2 2 1 -clamp on oak.png", "models/oak.png"),
    ],
)
def test_a_picture_is_found(slab, named, stored):
    model = slab(named, stored)
    assert read_pictures(model).keys() == {"oak"}
    assert Path(stored).name in {part.name for part in parts_of(model)}  # so no output replaces it


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_materials_may_have_a_byte_order_mark(slab, encoding):
    (piece,) = read_model(slab(encoding=encoding)).pieces
    assert (piece.material, piece.colour) == ("oak", "#ff0000")


def test_the_names_in_a_gltf_are_percent_encoded(slab, tmp_path):
    files = trimesh.load_scene(slab()).export(file_type="gltf", merge_buffers=True)
    gltf = json.loads(files.pop("model.gltf"))
    (tmp_path / "my slab.bin").write_bytes(*files.values())
    Image.new("RGB", (2, 2)).save(tmp_path / "old oak.png")
    gltf["buffers"][0]["uri"], gltf["images"] = "my%20slab.bin", [{"uri": "old%20oak.png"}]
    (model := tmp_path / "slab.gltf").write_text(json.dumps(gltf), "utf-8")
    assert len(read_pictures(model)) == 1


@pytest.mark.parametrize("part", ["slab.mtl", "oak.png"])
def test_a_missing_part_is_named(slab, part):
    model = slab()
    Path(model.parent, part).unlink()
    with pytest.warns(HousewrightWarning, match=f"lacks some of its colours.*There is no .*{part}"):
        assert len(read_model(model).pieces) == 1
