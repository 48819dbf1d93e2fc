"""Universal VTT files, against what the importers of Foundry and Roll20 expect."""

import json
import math
import re
from itertools import combinations, pairwise
from pathlib import Path

import numpy as np
import pytest
import shapely
from checks.sound import with_storey
from deep import deep_house
from draw.proofs import opening
from msgspec.structs import replace
from sketches import sketch
from table.tabletop import BRIEFS, built, made, pixels_of, scene, written

from housewright.draw.battlemap.frame import frame_of
from housewright.errors import HousewrightWarning
from housewright.model.classical import Column
from housewright.model.geometry import Span
from housewright.model.known import as_known
from housewright.solids.furniture.placement import lamps
from housewright.writers import vtt

PIXELS = 19
DARK = 85  # of 255; no floor or turf is so dark


def span_of(start, end, frame):
    """In the building's cells. Both ends must be grid points."""
    ends = sorted((point["x"] + frame.x, point["y"] + frame.y) for point in (start, end))
    assert all(float(along).is_integer() for point in ends for along in point)
    return Span(*(int(along) for point in ends for along in point))


def walls_of(file, frame):
    """The lines that start on a grid point. A column's does not."""
    lines = (line for line in file["line_of_sight"] if float(line[0]["x"]).is_integer())
    return [span_of(*pair, frame) for line in lines for pair in pairwise(line)]


def test_the_file_holds_what_the_importers_read():
    tavern = as_known(built("tavern"))
    file, image = scene(tavern, storey=0, pixels=PIXELS)
    size = file["resolution"]["map_size"]
    assert file["format"] >= 0.2
    assert file["resolution"] == {"map_origin": {"x": 0, "y": 0}, "map_size": size, "pixels_per_grid": PIXELS}
    assert image.shape[:2] == (size["y"] * PIXELS, size["x"] * PIXELS)
    assert file["environment"] == {"baked_lighting": True, "ambient_light": "ffffffff"}
    for portal in file["portals"]:
        start, end = (complex(point["x"], point["y"]) for point in portal["bounds"])
        # Places are written to a thousandth of a square, which shows in a slanting wall.
        assert complex(*portal["position"].values()) == pytest.approx((start + end) / 2, abs=0.0015)
        assert portal["rotation"] == pytest.approx(np.angle(end - start), abs=0.0015 / abs(end - start))
        assert portal["freestanding"] is False
    frame, lit = frame_of(tavern), lamps(tavern, tavern.storey(0))
    assert lit
    for light, lamp in zip(file["lights"], lit, strict=True):
        at = light["position"]["x"] + frame.x, light["position"]["y"] + frame.y
        assert tuple(map(math.floor, at)) in lamp.piece.rect.cells()
        assert light["range"] == pytest.approx(lamp.reach / 1.524, abs=0.01)
        assert re.fullmatch("ff[0-9a-f]{6}", light["color"])
        assert light["intensity"] > 0 and light["shadows"] is True


def test_portals_and_lights_are_written_even_when_there_are_none():
    file, _ = scene(sketch("AB AB"), pixels=10)
    assert file["portals"] == file["lights"] == []
    assert sorted(map(len, file["line_of_sight"])) == [2, 5]  # one loop, and the wall across it


def test_a_door_is_closed_a_window_and_a_rail_are_not_and_an_arch_is_a_gap():
    kinds = {"door": (0, 1, 2, 1), "window": (2, 1, 3, 1), "rail": (3, 1, 4, 1), "arch": (4, 1, 5, 1)}
    house = sketch("AAAAA BBBBB", openings=[[opening(kind, *span) for kind, span in kinds.items()]])
    (file, _), frame = scene(house, pixels=10), frame_of(house)
    portals = {span_of(*portal["bounds"], frame): portal["closed"] for portal in file["portals"]}
    assert portals == {kinds["door"]: True, kinds["window"]: False, kinds["rail"]: False}
    assert not any(wall.horizontal and wall.line == 1 for wall in walls_of(file, frame))


@pytest.mark.parametrize("diameter", [0.1, 0.4, 0.9])
@pytest.mark.parametrize("cell", [0.9, 1.524])
def test_a_column_blocks_sight_from_all_sides_and_the_gap_beside_it_does_not(cell, diameter):
    hall = sketch("AAAAAA " * 6, cell=cell)
    hall = with_storey(hall, 0, columns=(Column((2, 3), diameter), Column((4, 3), diameter)))
    (file, _), frame = scene(hall, pixels=10), frame_of(hall)
    lines = [[(at["x"] + frame.x, at["y"] + frame.y) for at in line] for line in file["line_of_sight"]]
    assert all(math.dist(*pair) >= 0.3 for line in lines for pair in pairwise(line))  # or Foundry drops them
    screens = shapely.MultiLineString(lines)
    for degrees in range(0, 360, 30):
        eye = 2 + math.cos(math.radians(degrees)), 3 + math.sin(math.radians(degrees))
        assert screens.intersects(shapely.LineString([eye, (2, 3)]))
    assert not screens.intersects(shapely.LineString([(2.5, 0.5), (2.5, 5.5)]))


def test_a_large_map_keeps_foundrys_grid_while_it_can_and_then_says_what_to_set(monkeypatch):
    def pixels_of_a_hall(side):
        file = json.loads(made(sketch(f"{'A' * side} " * side), "dd2vtt"))
        return file["resolution"]["pixels_per_grid"]

    monkeypatch.setattr(vtt, "_image", lambda atlas, storey: "")  # it would take many seconds to draw
    assert pixels_of_a_hall(70) == 100
    with pytest.warns(HousewrightWarning, match="set the scene's grid size to 60"):
        assert pixels_of_a_hall(90) == 60


def test_the_picture_and_the_small_file_for_roll20_match_the_whole_file():
    house = built("cottage")
    (whole, image), (small, _) = (scene(house, storey=0, pixels=pixels) for pixels in (PIXELS, 10))
    assert pixels_of(made(house, "png", storey=0, pixels=PIXELS, grid=False)).shape == image.shape
    assert small["resolution"]["map_size"] == whole["resolution"]["map_size"]
    assert all(small[part] == whole[part] for part in ("line_of_sight", "portals", "lights"))


@pytest.mark.parametrize("brief", BRIEFS)
def test_the_walls_are_the_fewest_lines_and_lie_on_the_painted_walls(brief):
    building = as_known(built(brief))
    building = building.with_storeys(*(replace(storey, lines=()) for storey in building.storeys))
    frame = frame_of(building)
    for storey in building.storeys:
        file, image = scene(building, storey=storey.level, pixels=PIXELS)
        walls = walls_of(file, frame)
        gaps = {edge for way in storey.openings for edge in way.span.edges()}
        edges = [edge for wall in walls for edge in wall.edges()]
        assert sorted(edges) == sorted({e for wall in storey.borders for e in wall.span.edges()} - gaps)
        for one, other in combinations(walls, 2):
            assert one.horizontal != other.horizontal or {one[:2], one[2:]}.isdisjoint({other[:2], other[2:]})
        for line in file["line_of_sight"]:
            assert all(math.dist(a.values(), b.values()) >= 0.3 for a, b in pairwise(line))
        assert sum(not float(line[0]["x"]).is_integer() for line in file["line_of_sight"]) == len(
            storey.columns
        )
        for x0, y0, x1, y1 in edges:
            x, y = (int(PIXELS * at) for at in ((x0 + x1) / 2 - frame.x, (y0 + y1) / 2 - frame.y))
            assert image[y, x].mean() < DARK, (storey.level, x0, y0, x1, y1)


def test_the_image_is_the_players_map_with_no_grid_and_no_leaves():
    house = sketch("AAA BBB", openings=[[opening("door", 1, 1, 2, 1)]])
    frame, (_, image) = frame_of(house), scene(house, pixels=40)
    difference = abs(image - pixels_of(made(house, "png", pixels=40, grid=False, view="players")))
    assert difference.mean() < 4
    assert difference[(1 - frame.y) * 40, int((1.5 - frame.x) * 40)].mean() > 30


def test_the_tabletop_style_is_that_image_as_a_picture():
    house = sketch("AAA BBB", openings=[[opening("door", 1, 1, 2, 1)]])
    frame, (_, image) = frame_of(house), scene(house, pixels=40)
    difference = abs(image - pixels_of(made(house, "png", pixels=40, style="tabletop")))
    assert difference.mean() < 4 and difference[(1 - frame.y) * 40, int((1.5 - frame.x) * 40)].mean() < 15


def test_a_heist_does_not_show():
    files = (written(built("house", **heist), "map.uvtt", pixels=10) for heist in ({}, {"heist": "normal"}))
    assert next(files) == next(files)


def test_each_storey_has_a_file_and_they_line_up():
    house = deep_house()
    files = written(house, "old.inn.dd2vtt", pixels=10)
    assert list(files) == [f"old.inn{part}.dd2vtt" for part in ("-cellar", "", "-storey-1", "-attic")]
    assert set(vtt.former_files(Path("old.inn.dd2vtt"))) > {Path(name) for name in files if "-" in name}
    assert len({str(json.loads(content)["resolution"]) for content in files.values()}) == 1
    assert written(house, "top.dd2vtt", pixels=10, storey=1) == {
        "top.dd2vtt": files["old.inn-storey-1.dd2vtt"]
    }
