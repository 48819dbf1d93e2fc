"""Reading LDtk's projects."""

import json

import pytest
from maps.editors import ldtk, ldtk_layer, ldtk_level

import housewright as hw
from housewright.readers.maps import open_map

GRID = ldtk_layer("Collisions", [[1, 2, 0], [3, 0, 9]])
ART = ldtk_layer("Art", stamps=[(0, 0, 7), (0, 0, 4), (2, 0, 4), (1, 1, 0), (5, 5, 0)])
ACTORS = ldtk_layer("Actors", __type="Entities")
CAVE = ldtk_level("Cave", ACTORS, ART, GRID)
SKY = ldtk_level("Sky", ldtk_layer("Collisions", [[0, 1]]))


def test_a_lone_level_and_a_lone_int_grid_need_no_naming(read):
    assert read("a.ldtk", ldtk(CAVE)) == "##./#.#"
    assert hw.read_map("a.ldtk").sum() == 4
    assert open_map("a.ldtk").names("solid") == ["dirt", "ladder", "stone", "Collisions:9"]


def test_a_level_is_chosen_by_name_or_number(read):
    assert read("a.ldtk", ldtk(CAVE, SKY), level="sky") == read("a.json", ldtk(CAVE, SKY), level=1) == ".#"
    for level in (None, "Sea", 2):
        with pytest.raises(hw.HousewrightError, match="--level from: 'Cave', 'Sky'"):
            hw.read_map("a.ldtk", level=level)


def test_levels_of_one_name_are_told_apart_by_their_worlds(read):
    worlds = [
        {"identifier": "A", "levels": [CAVE]},
        {"identifier": "B", "levels": [SKY | {"identifier": "Cave"}]},
    ]
    assert read("a.ldtk", ldtk(worlds=worlds), level="B/Cave") == ".#"
    with pytest.raises(hw.HousewrightError, match="'A/Cave', 'B/Cave'"):
        hw.read_map("a.ldtk", level="Cave")


@pytest.mark.parametrize(
    ("layer", "tiles", "board"),
    [
        (None, "ladder", ".#./..."),
        (None, "walls", "#../#.."),
        (None, "2,9", ".#./..#"),
        ("Art", None, "#.#/.#."),
        ("Art", "Rock", "#../.#."),
        ("Art", 4, "#.#/..."),
        (["Art", "Collisions"], "rock,stone", "#../##."),
    ],
)
def test_tiles_are_chosen_by_value_name_group_or_tag_even_under_others(read, layer, tiles, board):
    assert read("a.ldtk", ldtk(CAVE), layer=layer, tiles=tiles) == board


def test_a_level_in_its_own_file_is_read_through_the_project_or_alone(read):
    project = ldtk({"identifier": "Cave", "layerInstances": None, "externalRelPath": "game/Cave.ldtkl"})
    assert read("game/Cave.ldtkl", json.dumps(CAVE)) == "##./#.#"
    assert read("game.ldtk", project, tiles="ladder") == ".#./..."
    assert read("game/Cave.ldtkl", json.dumps(CAVE), tiles="ladder") == ".#./..."
    with pytest.raises(hw.HousewrightError, match=r"no level file .*Cave\.ldtkl"):
        read("elsewhere/game.ldtk", project)


@pytest.mark.parametrize(
    ("layers", "chosen", "cause"),
    [
        ([GRID, ldtk_layer("Water")], None, "--layer from: 'Collisions', 'Water'"),
        ([GRID, ldtk_layer("Fine", __gridSize=4)], ["Collisions", "Fine"], "differ in grid size"),
        ([ACTORS], None, "no IntGrid or tile layer"),
        ([GRID | {"__cWid": 2}], None, "too many tiles"),
        ([GRID | {"__cWid": 9000, "__cHei": 9000}], None, "past the limit"),
    ],
)
def test_a_refusal_names_the_cause(read, layers, chosen, cause):
    with pytest.raises(hw.HousewrightError, match=cause):
        read("a.ldtk", ldtk(ldtk_level("Cave", *layers)), layer=chosen)
