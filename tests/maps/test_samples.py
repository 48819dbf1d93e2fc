"""Maps that other people made, where they are at hand."""

import json
from pathlib import Path

import pytest

import housewright as hw
from housewright.readers.maps import open_map


@pytest.mark.parametrize(
    ("name", "free", "solid"),
    [("boards/gridmancer.txt", 29, 30), ("maps/arena.map", 33, 40), ("maps/Berlin_0_256.map", 1468, 1394)],
)
def test_the_command_reaches_the_known_minimum(samples, cover, name, free, solid):
    assert f"with {free:,} rectangles" in cover("-o a.json", samples / name).out
    assert f"with {solid:,} rectangles" in cover("--solid -o a.json", samples / name).out


def test_one_map_is_the_same_in_each_encoding(samples):
    forms = ("csv", "base64", "base64_external", "base64_gzip", "base64_zlib", "base64_zstandard")
    first, *others = (open_map(samples / f"tiled/tiled_{form}.tmx") for form in forms)
    assert hw.read_map(first.path).sum() == 161
    assert all(other.kinds == first.kinds and (other.codes == first.codes).all() for other in others)


def test_every_tiled_map_reads_the_same_after_it_is_written_elsewhere(samples, cover):
    layers = {"tiled_base64_zlib_infinite": "Ground", "tiled_group_layers": "group-2"}
    for path in samples.glob("tiled/*.tmx"):
        layer = layers.get(path.stem, "Tile Layer 1")
        assert cover("-o a.tmx --layer", layer, path).status == 0
        again = cover("a.tmx -o b.tmx --layer", layer)
        if path.stem == "tiled_flipped":  # its four cells all have tiles
            assert again.err.startswith("note: Every cell has a tile")
        else:
            assert again.err == ""
        assert Path("a.tmx").read_bytes() == Path("b.tmx").read_bytes()
        assert (hw.read_map("b.tmx", layer=layer) == hw.read_map(path, layer=layer)).all()


def test_the_platformer_keeps_its_ladders_apart(samples, cover):
    path = samples / "ldtk/Typical_2D_platformer_example.ldtk"
    cover("--level 0 --by-class -o a.json", path)
    written = json.loads(Path("a.json").read_text())
    values = json.loads(path.read_text())["levels"][0]["layerInstances"][2]["intGridCsv"]
    for value, name in enumerate(("dirt", "ladder", "stone"), 1):
        areas = [
            w * h
            for (_, _, w, h), kind in zip(written["rects"], written["kinds"], strict=True)
            if kind == name
        ]
        assert sum(areas) == values.count(value)


def test_separate_level_files_are_followed(samples):
    assert (
        hw.read_map(samples / "ldtk/SeparateLevelFiles.ldtk", level="World_Level_0", tiles="walls").sum()
        == 18
    )
