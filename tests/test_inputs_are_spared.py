"""No file is written over one that was read, or over another that is written with it."""

import json
import shutil
from pathlib import Path

import pytest
from PIL import Image

import housewright as hw
from housewright.cli import main

EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(EXAMPLES / "theme", tmp_path, dirs_exist_ok=True)
    shutil.copy(EXAMPLES / "kit/chapel.glb", "door.glb")
    Path("doors.toml").write_text('door.model = "door.glb"')
    Image.new("RGBA", (64, 64)).save("mine.png")
    outline = Image.new("L", (14, 12), "white")
    outline.paste("black", (2, 2, 12, 10))
    outline.save("plot.tiles.png")


def contents():
    return {file: file.read_bytes() for file in Path().iterdir()}


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--footprint plot.tiles.png -o plot.tmx", "plot.tiles.png is also the footprint"),
        ("--tileset mine.png -o mine.tmx -o mine.png", "mine.png is the tileset"),
        ("--theme doors.toml -o door.tscn", "door.glb is a part of the theme"),
        ("--theme theme.toml -o lozenges.png -o a.glb", "lozenges.png is a part of the theme"),
        ("-o a.tmx -o {here}/a.tiles.png", "Two of the formats would write"),
    ],
)
def test_the_command_refuses_and_writes_nothing(flags, cause, capsys):
    before = contents()
    words = [word.format(here=Path.cwd()) for word in flags.split()]
    assert main(["build", "split", "--size", "6x5", "--seed", "1", *words]) == 2
    assert cause in capsys.readouterr().err and contents() == before


def test_a_scene_spares_the_model_of_a_module():
    shutil.copytree(EXAMPLES / "kit", "kit")
    house = hw.build("modular", kit="kit/kit.toml", crafts="priest", modules=4, seed=3)
    with pytest.raises(hw.HousewrightError, match=r"chapel\.glb is the model of the module 'chapel'"):
        hw.save(house, "kit/chapel.tscn")


def refusal(line, capsys):
    """What the command says, once it is seen to have written nothing."""
    before = contents()
    assert main(line.split()) == 2 and contents() == before
    return capsys.readouterr().err


@pytest.mark.parametrize(
    ("model", "files"),
    [
        (
            "a.obj",
            {"a.obj": "mtllib my looks.mtl\r\n", "my looks.mtl": "newmtl a\nmap_Bump -bm 2 mine.png\n"},
        ),
        ("a.gltf", {"a.gltf": '{"images": [{"bufferView": 0}, {"uri": "%6Dine.png"}]}'}),
        ("a.glb", {"a.glb": 'glTF\2\0\0\0\0\0\0\0\x1f\0\0\0JSON{"images":[{"uri":"mine.png"}]}BIN'}),
    ],
)
def test_the_texture_of_a_themes_model_is_spared(model, files, capsys):
    for name, text in (files | {"own.toml": f'door.model = "{model}"'}).items():
        Path(name).write_bytes(text.encode())
    assert "a part of the theme" in refusal("build split --theme own.toml -o mine.png", capsys)


def test_a_saved_building_spares_the_texture_of_a_modules_model():
    shutil.copytree(EXAMPLES / "kit", "kit")
    house = hw.build("modular", kit="kit/kit.toml", modules=2, seed=3)
    Path("kit/spire.mtl").write_text("newmtl slate\nmap_Kd ../mine.png\n")
    with pytest.raises(hw.HousewrightError, match=r"mine\.png is a part of the model of the module"):
        hw.save(house, "mine.png")


def test_a_town_spares_the_kit_of_a_brief_in_its_mix(capsys):
    Path("kit.toml").write_text('extends = "village"\nmodules.chapel.model = "door.glb"')
    Path("huts.toml").write_text('extends = "modular"\nkit = "kit.toml"')
    assert "a part of the kit of huts" in refusal("town --mix huts.toml=1 -o door.glb", capsys)


def test_a_brief_is_spared_whatever_its_extension(capsys):
    Path("hut.txt").write_text('extends = "cottage"')
    assert "hut.txt is also the brief" in refusal("build hut.txt -o hut.txt", capsys)


@pytest.mark.parametrize("name", ["plot.tiles.png", "plot.txt", "plot.json"])
def test_a_saved_building_spares_its_footprint_but_not_an_export_of_that_name(name, capsys):
    Path("plot.txt").write_text("########\n" * 6)
    ring = [[10, 50], [10.0001, 50], [10.0001, 50.0001], [10, 50.0001], [10, 50]]
    Path("plot.json").write_text(json.dumps({"type": "Polygon", "coordinates": [ring]}, indent=2))
    hw.save(hut := hw.build("split", footprint=name, seed=1), "hut.json")
    assert "has the name of the building's footprint" in refusal(f"export hut.json -o {name}", capsys)
    if name.endswith(".png"):
        assert "the building's footprint" in refusal(f"path hut.json -o {name}", capsys)
    with pytest.raises(hw.HousewrightError, match="footprint"):
        hw.save(hut, name)
    for seed in (2, 3):
        hw.save(hw.build("split", footprint=name, seed=seed), f"out/{name}")


def test_a_saved_district_spares_its_footprints_but_not_an_export_of_that_name(capsys):
    shutil.copy(EXAMPLES / "quarter.geojson", ".")
    hw.save(quarter := hw.town(footprints="quarter.geojson", seed=1, build=False), "town.json")
    assert "the town's footprints" in refusal("export town.json -o quarter.geojson", capsys)
    for _ in range(2):
        hw.save(quarter, "out/quarter.geojson")


def test_a_briefs_footprint_is_spared_when_a_flag_gives_another(capsys):
    Path("hut.toml").write_text('footprint = "mine.png"')
    line = "build hut.toml --footprint plot.tiles.png -o mine.png"
    assert "mine.png is also a part of the brief" in refusal(line, capsys)


def test_one_plot_of_a_saved_town_spares_the_towns_heightmap(capsys):
    Image.new("I;16", (64, 64)).save("land.png")
    land = {"heightmap": "land.png", "heightmap_pixel": 20, "heightmap_scale": 10}
    hw.save(village := hw.town("village", houses=1, seed=1, build=False, **land), "town.json")
    line = f"export town.json --plot {village.plots[0].id} -o land.png"
    assert "the town's heightmap" in refusal(line, capsys)
