"""Battle maps as pictures."""

import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
import shapely
from draw.proofs import texts, with_rooms
from msgspec.structs import replace
from sketches import sketch
from table.tabletop import BRIEFS, built, made, pixels_of

import housewright as hw
from housewright.draw.battlemap.canvas import BattleCanvas
from housewright.draw.battlemap.frame import frame_of
from housewright.draw.battlemap.grounds import Grounds
from housewright.draw.battlemap.light import seen_from
from housewright.draw.battlemap.tracks import ways_out
from housewright.draw.typeface import Typeface
from housewright.errors import HousewrightWarning
from housewright.model.fabric import TERRAINS
from housewright.model.known import as_known, lived_in


def square(image, building, cell, pixels):
    frame = frame_of(building)
    x, y = (cell[0] - frame.x) * pixels, (cell[1] - frame.y) * pixels
    return image[y : y + pixels, x : x + pixels]


@pytest.mark.parametrize("pixels", [11, 37])
def test_each_storey_is_the_same_whole_number_of_squares(pixels):
    house = built("house")
    frame = frame_of(as_known(house))
    for storey in as_known(house).storeys:
        image = pixels_of(made(house, "png", storey=storey.level, pixels=pixels))
        assert image.shape[:2] == (frame.h * pixels, frame.w * pixels)


@pytest.mark.parametrize("storey", [0, None])
def test_the_grid_lies_on_the_edges_of_the_squares_and_nowhere_else(storey):
    ruled, bare = (
        pixels_of(made(built("house"), "png", storey=storey, pixels=15, grid=grid)) for grid in (True, False)
    )
    ys, xs = np.nonzero((ruled != bare).any(axis=2))
    assert len(xs) > 1000
    assert ((xs % 15 == 0) | (ys % 15 == 0)).all()


def test_a_stair_grows_lighter_going_up_and_darker_going_down():
    path = [(0, y) for y in range(6)]
    house = sketch(*["AA AA AA AA AA AA"] * 2, paths=[path])
    light = [
        [
            square(pixels_of(made(house, "png", storey=level, pixels=20)), house, cell, 20).mean()
            for cell in path[2:4]
        ]
        for level in (0, 1)
    ]
    assert light[0][1] > light[0][0] > light[1][1] > light[1][0]


def test_each_flooring_and_each_terrain_has_its_own_look():
    hut = sketch("AAA AAA AAA")
    floors = "floorboards parquet flagstones paving quarry-tiles chequers mosaic earth"
    huts = [with_rooms(hut, floor=floor) for floor in floors.split()]
    inside = {square(pixels_of(made(each, "png", pixels=20)), hut, (1, 1), 20).tobytes() for each in huts}
    huts = [replace(hut, brief=replace(hut.brief, terrain=terrain)) for terrain in TERRAINS]
    outside = {tuple(np.median(pixels_of(made(each, "png", pixels=20)), axis=(0, 1))) for each in huts}
    assert (len(inside), len(outside)) == (8, len(TERRAINS))


def test_light_stops_at_a_wall_and_passes_its_end():
    lit = seen_from((0, 0), 5, shapely.STRtree([shapely.LineString([(1, -9), (1, 1)])]))
    assert shapely.contains_xy(lit, [0.9, 1.1, 3, 2], [0, 0, -2, 3]).tolist() == [True, False, False, True]


@pytest.mark.parametrize("brief", BRIEFS)
def test_a_path_leads_off_the_map_from_each_door_and_nothing_stands_in_the_way(brief):
    building = as_known(built(brief))
    building = replace(building, brief=replace(building.brief, terrain="forest"))
    frame, cell = frame_of(building), building.cell
    grounds = Grounds.of(BattleCanvas(building, Typeface.of(None), 50), building, frame)
    edge = shapely.box(frame.x * cell, frame.y * cell, frame.east * cell, frame.south * cell).exterior
    open_paths = shapely.union_all(
        [path for path in shapely.get_parts(grounds.track) if path.intersects(edge)]
    )
    assert ways_out(building)
    for (x, y), _ in ways_out(building):
        assert shapely.contains_xy(open_paths, (x + 0.5) * cell, (y + 0.5) * cell)
    assert len(grounds.standing["trees"][0])
    for spots, radii in grounds.standing.values():
        points = shapely.points(spots.real, spots.imag)
        assert (shapely.distance(grounds.track, points) >= radii).all()
        assert (shapely.distance(grounds.built, points) >= radii + 1).all()


@pytest.mark.parametrize("extension", ["svg", "pdf"])
@pytest.mark.parametrize("style", ["plan", "battlemap"])
def test_the_players_view_is_the_same_with_a_heist_and_whatever_the_rooms_are_called(style, extension):
    plain, robbed = built("house"), built("house", heist="normal")
    assert robbed.heist.loot
    secret = with_rooms(robbed, name="Secret vault")
    options = {"style": style, "view": "players", "storey": 1}
    assert made(secret, extension, **options) == made(plain, extension, **options)


def test_a_battle_map_has_no_words_unless_it_is_the_game_masters():
    house = built("house", heist="normal")
    assert texts(made(house, "svg", pixels=10, storey=0)) == []
    assert "Seed" not in made(house, "svg", view="players").decode()
    count = sum(len(lived_in(storey)) for storey in house.storeys)
    for options in ({"pixels": 10}, {"style": "plan"}):
        starts = {text.split()[0] for text in texts(made(house, "svg", view="gm", **options))}
        assert starts >= {*map(str, range(1, count + 1)), "G1"}


@pytest.mark.parametrize("name", ['<b>&"x"', "cart_wheel", "Küche 寝室"])
def test_a_name_stays_text(name):
    svg = made(with_rooms(sketch("AAAAA AAAAA"), name=name), "svg", pixels=10, view="gm")
    assert texts(svg) == [f"1 {name}"]
    assert not list(ElementTree.fromstring(svg).iterfind(".//{*}b"))


def test_a_picture_warns_of_the_letters_that_it_shows_and_its_font_lacks(recwarn, monkeypatch):
    monkeypatch.setattr("housewright.writers.letters.installed_typefaces", list)
    hut = with_rooms(sketch("AAAAA AAAAA"), name="Küche 寝室")
    made(hut, "png", pixels=10)
    assert not recwarn
    with pytest.warns(HousewrightWarning, match="lacks 室 寝"):
        made(hut, "png", pixels=10, view="gm")


@pytest.mark.parametrize(
    ("extension", "options", "note"),
    [
        ("svg", {"style": "plan", "pixels": 50}, "pixels has no effect on a plan"),
        ("svg", {"style": "plan", "grid": False}, "grid has no effect on a plan"),
        ("svg", {"solution": True}, "no heist"),
        ("svg", {"solution": True, "view": "players"}, "the players' view"),
        ("pdf", {"style": "plan", "paper": "a4"}, "paper has no effect on a plan"),
        ("pdf", {"pixels": 50}, "a square is one inch"),
    ],
)
def test_an_option_that_does_nothing_gets_a_note(extension, options, note):
    with pytest.warns(HousewrightWarning, match=note):
        made(sketch("A"), extension, **options)


def test_too_large_a_picture_is_refused_with_the_pixels_that_would_do():
    wing = sketch("A" * 74)  # 80 squares long, with its grounds
    with pytest.raises(hw.HousewrightError, match="--pixels 200 or fewer"):
        made(wing, "svg", pixels=201)
    assert b'width="16000"' in made(wing, "svg", pixels=200)


@pytest.mark.parametrize(
    "settings",
    [
        {"cell": 0.1, "size": "1.2x0.8"},
        {"cell": 10, "size": "80x60"},
        {"size": "12x9", "slope": 20, "storeys": 2},
    ],
)
@pytest.mark.filterwarnings("ignore:Doors and stairs are one cell wide")
def test_any_cell_and_any_slope_is_painted(settings):
    image = pixels_of(made(built("split", **settings), "png", pixels=20))
    assert len(np.unique(image.reshape(-1, 3)[::7], axis=0)) > 500


@pytest.mark.parametrize("options", [{}, {"view": "gm", "paper": "a4"}])
def test_a_pdf_of_a_heist_is_the_same_each_time(options):
    house = built("house", heist="normal")
    assert len({made(house, "pdf", storey=0, solution=True, **options) for _ in range(2)}) == 1


def test_another_process_paints_the_same_bytes(tmp_path):
    flags = ["--seed", "2", "--cell", "5ft", "--pixels", "20", "--view", "gm", "-o", tmp_path / "map.svg"]
    subprocess.run([sys.executable, "-m", "housewright", "build", "cottage", *flags], check=True, timeout=120)
    assert (tmp_path / "map.svg").read_bytes() == made(built("cottage"), "svg", pixels=20, view="gm")
