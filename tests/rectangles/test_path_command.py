"""The path command, as a user meets it."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from maps.conftest import Run
from mesh.specimens import courtyard_house
from PIL import Image, ImageColor

import housewright as hw
from housewright.cli import main
from housewright.draw.maps.routes import GOAL, ROUTE, START

MAP = """\
.....#.
##.###.
.....#.
"""
INFINITE = """<map orientation="orthogonal" infinite="1" width="3" height="2" tilewidth="8" tileheight="8">
<layer name="walls"><data encoding="csv"><chunk x="-3" y="-2" width="3" height="2">0,1,0,0,0,0</chunk></data></layer>
</map>"""


@pytest.fixture
def path(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("gap.txt").write_text(MAP)
    hw.save(courtyard_house(cell=1.5), "house.json")
    return lambda line: Run(main(["path", *line.split()]), *capsys.readouterr())


def loaded(name):
    return json.loads(Path(name).read_text())


def test_it_prints_the_length_and_the_points_and_writes_nothing_unasked(path):
    run = path("gap.txt --from 0.5,0.5 --to 4.5,2.5 --agent-radius 0.5")
    assert run == (0, "Length 6 cells, through 4 points\n0.5,0.5\n2.5,0.5\n2.5,2.5\n4.5,2.5\n", "")
    assert sorted(file.name for file in Path().iterdir()) == ["gap.txt", "house.json"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("gap.txt --from 0,0 --to 6.5,1", "not connected"),
        ("gap.txt --from 0,0 --to 0.5,1.25", "goal is in an obstacle. The nearest clear place is 0.5,1."),
        ("gap.txt --from 1,1 --to 1,1 --agent-radius 2", "No place there is clear"),
        (
            "house.json --from 2,9,0 --to 2,2,1 --agent-radius 80cm",
            "not connected for an agent of radius 0.8",
        ),
        ("house.json --from 2,9,0 --to 40,2,1", "goal is in a wall, a stair or a drop"),
    ],
)
def test_no_route_is_status_1_with_the_reason(path, line, words):
    run = path(f"{line} -o route.json")
    assert run.status == 1 and run.out.startswith("No route") and words in run.out
    assert loaded("route.json")["points"] is None


def test_a_file_of_queries_gets_a_line_for_each(path):
    Path("q.csv").write_text("0,0,3,0\n0,0,7,3\n")
    run = path("gap.txt --queries q.csv -o all.json")
    assert run == (1, "3  0,0 3,0\nno route  0,0 7,3\nWrote all.json\n", "")
    assert [entry["length"] for entry in loaded("all.json")["paths"]] == [3, None]
    assert path("gap.txt --queries all.json").out == "3  0,0 3,0\nno route  0,0 7,3\n"


def test_a_tiled_map_is_walked_between_its_tiles_in_the_editors_cells(path):
    Path("cave.tmx").write_text(INFINITE)
    assert path("cave.tmx --from -2,-2 --to -1,-2").out.split("\n")[1:5] == [
        "-2,-2",
        "-2,-1",
        "-1,-1",
        "-1,-2",
    ]
    assert path("cave.tmx --from -2,-2 --to -1,-2 --solid").out.startswith("Length 1 cells")


def test_a_roguelikes_player_walks_through_a_door_to_the_stairs(path):
    Path("rogue.txt").write_text("#######\n#@.+.>#\n#######\n")
    assert path("rogue.txt --from 1.5,1.5 --to 5.5,1.5").out.startswith("Length 4 cells")


def test_a_building_is_crossed_in_cells_and_measured_in_metres(path):
    assert path("house.json --from 1,1,0 --to 3,1,0").out.startswith("Length 3 m, through 2 points\n1,1,0\n")
    assert path("house.json --from 2,9,0 --to 8,1,1 --agent-radius 0.3 -o route.json").status == 0
    route = loaded("route.json")
    assert route["points"][0] == [2, 9, 0] and route["points"][-1] == [8, 1, 1]
    assert route["heights"][-1] - route["heights"][0] == pytest.approx(2.8)


def test_the_mesh_is_exported_with_no_query(path):
    assert path("gap.txt --agent-radius 0.25 -o gap.navmesh.json").status == 0
    assert loaded("gap.navmesh.json") == hw.NavMesh(hw.read_map("gap.txt"), 0.25).as_dict()
    path("house.json --agent-radius 0.3 -o own.navmesh.json")
    main(["export", "house.json", "-o", "usual.navmesh.json"])
    assert loaded("own.navmesh.json") == loaded("usual.navmesh.json")


@pytest.mark.parametrize(
    "line", ["gap.txt --from 0.5,0.5 --to 0.5,2.5", "house.json --from 2,9,0 --to 8,1,1"]
)
def test_the_picture_shows_the_route_and_its_ends(path, line):
    assert path(f"{line} -o route.png").status == 0
    colours = {colour for _, colour in Image.open("route.png").convert("RGB").getcolors(2**24)}
    assert {*map(ImageColor.getrgb, (ROUTE, START, GOAL))} <= colours


def test_a_maps_name_stays_text_in_the_picture(path):
    Path("gap.txt").rename("<b>&.txt")
    path("<b>&.txt -o mesh.svg")
    assert "<b>&.txt" in ElementTree.parse("mesh.svg").getroot().itertext()


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("gap.txt", "Give both --from X,Y and --to X,Y"),
        ("gap.txt -o mesh.json", "NAME.navmesh.json"),
        ("house.json --from 1,1,0", "--to X,Y,LEVEL"),
        ("house.json --from 1,1 --to 2,2", "--from must be X,Y,LEVEL"),
        ("house.json --from 1,1,0 --to 2,2,5", "no storey 5"),
        ("house.json --from 1,1,0 --to 2,2,0.5", "whole number"),
        ("house.json --from 1,1,0 --to 2e9,2,0", "km from the building"),
        ("house.json --from 1,1,0 --to 2,2,0 -o house.json", "also read"),
        ("gap.txt --from 0,0 --to nan,1", "--to must be X,Y"),
        ("gap.txt --from 0,0 --to 8,1 -o a.png", "goal 8,1 is off the map"),
        ("gap.txt --queries far.csv -o a.png", "far.csv, line 2: The start 9,9 is off the map"),
        ("gap.txt --queries far.csv --to 1,1", "not both"),
        ("gap.txt --from 0,0 --to 1,1 --agent-radius -1", "radius must be"),
        ("gap.txt --from 0,0 --to 1,1 --agent-radius 1m", "in cells"),
        ("gap.txt --from 0,0 --to 1,1 -o a.png -o a.glb", "no extension that path writes"),
        ("nowhere.json --from 0,0 --to 1,1", "no map or building file"),
    ],
)
def test_bad_input_is_status_2_with_one_line_and_no_file(path, line, words):
    Path("far.csv").write_text("0,0,1,1\n9,9,1,1\n")
    run = path(line)
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1) and words in run.err
    assert not Path("a.png").exists()
