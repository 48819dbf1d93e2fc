"""Cellars, attics, voids, spirals, trapdoors and true walls on plans, battle maps and tabletop files."""

import json
import math
from functools import cache
from itertools import pairwise

import pytest
import shapely
from deep import deep_house
from draw.proofs import Proof, texts
from msgspec.structs import replace
from sketches import sketch
from table.tabletop import built, made, pixels_of

from housewright.cli import main
from housewright.draw import inks
from housewright.draw.battlemap.frame import frame_of
from housewright.draw.plan.panels import SheetLayout
from housewright.draw.stairways import flights_on
from housewright.draw.underground import earth
from housewright.model.cellars import cellar_doors
from housewright.model.classical import Steps
from housewright.model.geometry import Rect, Span
from housewright.model.known import as_known
from housewright.model.wall_lines import WallLine
from housewright.shell import shell_of
from housewright.solids.boxes import Box
from housewright.solids.stairs.spirals import spiral_of
from housewright.writers.vtt import _spaced

HOUSE = deep_house()
PIXELS = 20


@cache
def plan(level):
    return Proof(HOUSE, level)


def painter(building, level, **options):
    """A function from a point, in cells, to the mean colour about it on the game master's battle map."""
    frame = frame_of(building)
    image = pixels_of(made(building, "png", storey=level, pixels=PIXELS, grid=False, view="gm", **options))

    def colour(x, y, reach=4):
        column, row = round((x - frame.x) * PIXELS), round((y - frame.y) * PIXELS)
        return image[row - reach : row + reach, column - reach : column + reach].mean(axis=(0, 1))

    return colour


def is_green(colour):
    return colour[1] > colour[0]


def tabletop_lines(building, level):
    """The walls of a storey's VTT file and then its portals, in the building's cells."""
    file, frame = json.loads(made(building, "dd2vtt", storey=level, pixels=10)), frame_of(as_known(building))
    parts = file["line_of_sight"], [portal["bounds"] for portal in file["portals"]]
    return [[[(at["x"] + frame.x, at["y"] + frame.y) for at in line] for line in part] for part in parts]


def hillside():
    houses = (built("house", seed=seed, cell=1, cellars=1, slope=18, secrets=0) for seed in range(20))
    return next(house for house in houses if cellar_doors(house))


def test_the_storeys_are_titled_from_the_lowest_up_and_a_void_has_no_area():
    house = HOUSE.with_storeys(replace(HOUSE.storey(-1), level=-2, elevation=-5.45, openings=()))
    house = house.with_storeys(replace(house.storey(-2), rooms=(replace(house.storey(-2).rooms[0], id="Z"),)))
    shown = texts(made(house, "svg"))
    titles = ["Lower cellar", "Ground floor", "First floor", "Attic"]
    assert [text for text in shown if text in titles] == titles
    assert shown[shown.index("First floor") + 1] == "64 m²" and "open to below" in shown
    assert any("2 storeys, 2 cellars and attic" in text for text in shown) and "Void" not in shown


def test_the_command_takes_a_cellars_level(tmp_path):
    assert not main(["build", "house", "--cellars", "1", "--storey", "-1", "-o", str(tmp_path / "a.txt")])
    assert "Storey -1 is the cellar." in (tmp_path / "a.txt").read_text("utf-8")


def test_a_tunnel_widens_only_its_own_column_of_a_sheet_and_a_short_row_is_centred():
    house, tunnel = Box(0, 0, 10, 10), Box(0, 0, 16, 10)
    sheet = SheetLayout.of([tunnel, *[house] * 4], 1)
    assert sheet.columns == 3 and sheet.extents[:3] == [tunnel, house, house]
    (west, _), (east, _) = sheet.on_sheet(3, (0, 0)), sheet.on_sheet(4, (10, 0))
    assert west == pytest.approx(sheet.width - east)


def test_a_cellar_is_in_earth_and_the_ground_floor_is_on_turf_with_its_hatch_and_grating():
    below, above = painter(HOUSE, -1), painter(HOUSE, 0)
    assert not any(is_green(below(x, y)) for x, y in ((-2, -2), (9, 7), (5, 10)))
    (hatch,) = (stair for stair in HOUSE.stairs if stair.hatch and stair.form == "flight")
    x, y = hatch.path[2]
    assert is_green(above(-1, 6.5)) and not is_green(above(x + 0.5, y + 0.5))
    assert above(-0.6, 4.5, 3).mean() < 90 < below(-0.6, 4.5, 3).mean()  # the grating, and daylight under it
    assert inks.EARTH in plan(-1).colours(8, 6, 9, 7) and plan(-1).find("unexcavated")


def test_a_hillside_door_opens_on_to_open_ground_which_a_tabletop_walls_off_from_the_earth():
    house = hillside()
    (door, *_), frame = cellar_doors(house), frame_of(house)
    solid = earth(house, house.storey(-1), Box.of(frame, 1))
    outside = shapely.Point(Box.of(door.rect, 1).middle)
    assert not solid.intersects(outside) and 0.2 < solid.area / frame.area < 0.9
    walls, portals = tabletop_lines(house, -1)
    edge = shapely.box(*Box.of(frame, 1))
    screens = shapely.MultiLineString(walls + portals).buffer(0.01)
    (in_sight,) = (part for part in shapely.get_parts(edge - screens) if part.intersects(outside))
    assert (in_sight & solid.buffer(-0.5)).area == 0


def test_a_void_shows_the_hall_below_dimmed_and_its_rail_is_no_wall():
    hall, void = (painter(HOUSE, level)(10.5, 2.5, 10) for level in (0, 1))
    assert 0.35 < void.mean() / hall.mean() < 0.75
    walls, _ = tabletop_lines(HOUSE, 1)
    assert not shapely.MultiLineString(walls).intersects(shapely.LineString([(7.5, 3.5), (11, 3.5)]))


def test_a_balcony_is_dashed_on_the_plan_below():
    bare = HOUSE.with_storeys(replace(HOUSE.storey(1), rooms=HOUSE.storey(1).rooms[:-1], openings=()))
    assert Proof(bare).colours(4.1, 10, 4.9, 10.15) == {None}
    assert inks.OVERHEAD.colour in plan(0).colours(4.1, 10, 4.9, 10.15)
    assert plan(2).colour(5.5, 8.88) == inks.PAVING  # and is a floor from the attic


def test_an_attic_has_its_roof_about_it():
    assert plan(2).colour(3, 0.5) == inks.ROOF_BELOW
    assert not is_green(painter(HOUSE, 2)(3, 0.5))


@pytest.mark.parametrize("level", [-1, 0])
def test_a_spiral_is_round_and_its_arrow_leads_away_from_the_storey(level):
    (flight,) = (each for each in flights_on(HOUSE, level) if each.stair.form == "spiral")
    spiral, line = spiral_of(HOUSE, flight.stair), flight.walking_line(HOUSE)
    radii = {round(math.dist(at, spiral.centre), 6) for at in shapely.get_coordinates(flight.seen).tolist()}
    assert radii == {0, round(spiral.radius, 6)}
    floor = [along + 0.5 for along in flight.path[0]]
    assert math.dist(line.coords[0], floor) < math.dist(line.coords[-1], floor)
    proof = plan(level)
    assert proof.colour(*spiral.centre) == inks.TIMBER and inks.STAIR not in proof.near(1.9, 1.9)


@pytest.mark.parametrize("cell", [1, "5ft"])
def test_a_tabletops_walls_follow_round_towers_with_no_gap_and_no_points_too_close(cell, monkeypatch):
    monkeypatch.setattr("housewright.writers.vtt._image", lambda atlas, storey: "")  # it is slow to draw
    manor = built("manor", seed=4, cell=cell, towers=2, secrets=0)
    walls, portals = tabletop_lines(manor, 1)
    assert manor.storey(1).lines
    assert all(math.dist(*pair) >= 0.3 for line in walls for pair in pairwise(line))
    drawn = shapely.MultiLineString(walls + portals).buffer(0.05)
    outer = [(run.start, run.end) for run in shell_of(manor, manor.storey(1)).runs if run.on_line]
    assert drawn.covers(shapely.transform(shapely.MultiLineString(outer), lambda at: at / manor.cell))


def test_a_wall_that_is_too_short_for_an_importer_runs_on_and_leaves_no_gap():
    parts = list(_spaced(line := [(0, 0), (3, 0), (3, 0.1), (6, 0.1)]))
    assert all(math.dist(*pair) >= 0.3 for part in parts for pair in pairwise(part))
    assert shapely.MultiLineString(parts).buffer(1e-9).covers(shapely.LineString(line))


def test_outside_steps_stop_at_a_true_wall_that_stands_beyond_their_cells():
    hut = sketch("AAAA AAAA")
    line = WallLine(((4, 2), (3, 2.8), (1, 2.8), (0, 2)), (Span(0, 2, 4, 2),))
    hut = hut.with_storeys(
        replace(hut.storey(0), elevation=0.6, lines=(line,), steps=(Steps(Rect(1, 2, 2, 2)),))
    )
    proof = Proof(hut)
    assert inks.STONE not in proof.colours(1.2, 2.05, 2.8, 2.6) and inks.STONE in proof.near(2, 3.5, 0.1)
