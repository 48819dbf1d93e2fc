"""A file that the user did not name is replaced only if it is our own and unchanged."""

import json
import shutil
import struct
from pathlib import Path

import pytest
from PIL import Image
from sketches import sketch

import housewright as hw
from housewright.cli import main
from housewright.writers import glb
from housewright.writers.options import Options

SIDE_FILES = [
    ("hut.tscn", "hut.glb"),
    ("hut.tmj", "hut.tiles.png"),
    ("hut.dd2vtt", "hut-storey-1.dd2vtt"),
    ("hut.uvtt", "hut-storey-1.uvtt"),
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def build(name, *flags, storeys=2, seed=1):
    coarse = ["--pixels", "10"] if "vtt" in name else []
    line = f"build house --size 9x9 --cell 0.9 --storeys {storeys} --cellars 0 --no-attic --seed {seed} -o {name}"
    return main([*line.split(), "--rooms", "kitchen, bedroom", *coarse, *flags])


def contents(folder="."):
    return {file.name: file.read_bytes() for file in Path(folder).iterdir() if file.is_file()}


def flip_a_bit(name, place):
    content = bytearray(Path(name).read_bytes())
    content[place] ^= 1
    Path(name).write_bytes(content)


@pytest.mark.parametrize(("name", "side"), SIDE_FILES)
def test_a_side_file_is_replaced_in_a_copied_folder_until_it_is_edited(name, side, capsys):
    assert build(f"first/{name}") == build(f"fresh/{name}", seed=2) == 0
    shutil.copytree("first", "copy", copy_function=shutil.copyfile)
    Path("copy", name).write_text("as an editor saved it")
    assert build(f"copy/{name}", seed=2) == 0
    assert contents("fresh").items() <= contents("copy").items() and contents("fresh") != contents("first")

    flip_a_bit(f"copy/{side}", -30)
    before = contents("copy")
    assert build(f"copy/{name}") == 2 and contents("copy") == before
    assert f"{side}, which is not as Housewright wrote it" in capsys.readouterr().err


@pytest.mark.parametrize("place", [0, 9, 25, 60, 200, -1])
def test_an_edit_anywhere_in_a_model_is_seen(place):
    hw.save(sketch("A"), "hut.tscn")
    flip_a_bit("hut.glb", place)
    with pytest.raises(hw.HousewrightError, match=r"would write over hut\.glb"):
        hw.save(sketch("AA"), "hut.tscn")


def test_a_users_own_model_stops_every_file_unless_it_is_named():
    Path("hut.glb").write_text("mine")
    assert build("hut.tscn", "-o", "hut.json") == 2 and contents() == {"hut.glb": b"mine"}
    assert build("hut.tscn", "-o", "./hut.glb") == build("hut.tscn", seed=2) == 0


def test_a_towns_scene_spares_a_model_too(capsys):
    Path("town.glb").write_text("mine")
    assert main(["town", "village", "--houses", "1", "--seed", "1", "--no-build", "-o", "town.tscn"]) == 2
    assert "would write over town.glb" in capsys.readouterr().err and contents() == {"town.glb": b"mine"}


def test_the_model_of_a_renamed_scene_is_kept_unless_it_is_the_same():
    hw.save(sketch("A"), "hut.tscn")
    Path("hut.tscn").rename("level-1.tscn")
    with pytest.raises(hw.HousewrightError, match="is from another export"):
        hw.save(sketch("AA"), "hut.tscn")
    hw.save(sketch("A"), "hut.tscn")


def test_the_same_model_without_a_seal_is_replaced_by_a_well_formed_one():
    Path("hut.glb").write_bytes(plain := glb.write(sketch("A"), Options()))
    hw.save(sketch("A"), "hut.tscn")
    model = Path("hut.glb").read_bytes()
    whole, chunk = struct.unpack_from("<II", model, 8)
    assert whole == len(model) > len(plain) and chunk % 4 == 0
    assert len(json.loads(model[20 : 20 + chunk])["asset"]["extras"]["housewright_sha256"]) == 64


def test_a_map_keeps_its_furniture_when_another_building_is_exported_to_its_name(capsys):
    assert build("hut.tmx", "-o", "hut.tmj") == 0
    (image,) = (name for name in contents() if "furniture" in name)
    before = contents()
    assert build("hut.tmx", seed=2) == 0
    assert image.encode() in before["hut.tmj"] and image.encode() not in contents()["hut.tmx"]
    assert contents()[image] == before[image]

    flip_a_bit(image, -30)
    assert build("hut.tmx") == 2 and "not as Housewright wrote it" in capsys.readouterr().err


def test_a_painted_tileset_can_be_used_where_it_lies(capsys):
    build("hut.tmx")
    with Image.open("hut.tiles.png") as tiles:
        tiles.verify()
    with Image.open("hut.tiles.png") as tiles:
        tiles.paste("red", (0, 0, 16, 16))
        tiles.save("hut.tiles.png")
    painted = contents()["hut.tiles.png"]
    assert build("hut.tmx", seed=2) == 2 and "give it as --tileset" in capsys.readouterr().err
    assert build("hut.tmx", "--tileset", "hut.tiles.png", seed=2) == 0
    assert contents()["hut.tiles.png"] == painted


def test_the_storeys_of_a_taller_building_go_unless_they_were_edited(capsys):
    build("hut.dd2vtt", storeys=3)
    flip_a_bit("hut-storey-2.dd2vtt", -30)
    assert build("hut.dd2vtt", storeys=1) == 0
    said = capsys.readouterr()
    assert set(contents()) == {"hut.dd2vtt", "hut-storey-2.dd2vtt"}
    assert "Removed hut-storey-1.dd2vtt" in said.out and "hut-storey-2.dd2vtt is no part" in said.err


def test_one_storey_leaves_the_files_of_the_others_and_names_them(capsys):
    build("hut.dd2vtt")
    upstairs = contents()["hut-storey-1.dd2vtt"]
    assert build("hut.dd2vtt", "--storey", "0") == 0 and contents()["hut-storey-1.dd2vtt"] == upstairs
    assert "hut-storey-1.dd2vtt is no part" in capsys.readouterr().err


def test_a_storeys_name_that_is_asked_for_too_is_not_removed():
    for _ in range(2):
        assert build("hut.dd2vtt", "-o", "hut-storey-1.dd2vtt", storeys=1) == 0
    assert len(contents()) == 2


def test_the_godot_project_is_written_again_until_it_is_edited():
    assert main(["godot", "walk"]) == 0
    whole, player = contents("walk"), Path("walk/player.gd")
    player.write_bytes(whole[player.name].replace(b"\n", b"\r\n"))
    Path("walk/main.gd").unlink()
    assert main(["godot", "walk"]) == 0 and contents("walk") == whole
    player.write_bytes(mine := whole[player.name] + b"# mine\n")
    assert main(["godot", "walk"]) == 2 and player.read_bytes() == mine


@pytest.mark.parametrize("command", ["export a.json", "redo a.json furniture", "grow a.json"])
def test_a_building_that_is_saved_in_place_keeps_its_schema(command):
    hw.save(hw.build("modular", modules=2, seed=1), file := Path("a.json"))
    file.write_text(json.dumps(json.loads(file.read_bytes()) | {"$schema": "mine.json"}))
    assert main([*command.split(), "-o", "a.json"]) == 0
    assert json.loads(file.read_bytes())["$schema"] == "mine.json"


def test_a_town_that_is_saved_in_place_keeps_its_schema():
    hw.save(hw.town("village", houses=1, seed=1, build=False), file := Path("a.json"))
    file.write_bytes(mine := file.read_bytes().replace(b"{\n", b'{\n  "$schema": "mine.json",\n', 1))
    assert main(["export", "a.json", "-o", "a.json"]) == 0 and file.read_bytes() == mine
