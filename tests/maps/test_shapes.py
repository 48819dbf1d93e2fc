"""A tile blocks what its editor shows: its own collision shapes, or else its image, wherever that is drawn."""

import json
from pathlib import Path

import numpy as np
import pytest
import shapely
from maps.conftest import Run
from maps.editors import json_layer, ldtk, ldtk_layer, ldtk_level, needs_tiled, run_tiled, tmj, tmx, xml_layer
from PIL import Image, ImageColor

import housewright as hw
from housewright.cli import main
from housewright.draw.maps import board
from housewright.readers.maps import fine_grid

H, V, D = 1 << 31, 1 << 30, 1 << 29
FULL = '<object width="16" height="16"/>'
LOW = '<object y="10" width="16" height="6"/>'
SLOPE = '<object y="16"><polygon points="0,0 16,-16 16,0"/></object>'


def tileset(*shapes, size=(16, 16), more="", within="", first=1):
    tiles = "".join(f'<tile id="{n}"><objectgroup>{one}</objectgroup></tile>' for n, one in enumerate(shapes))
    head = f'firstgid="{first}" name="t{first}" tilewidth="{size[0]}" tileheight="{size[1]}" {more}'
    return f"<tileset {head}>{within}{tiles}</tileset>"


def level(rows, tiles, more=""):
    return tmx(xml_layer(rows, more=more), (len(rows[0]), len(rows)), tiles)


@pytest.fixture
def covered(cover, save):
    def written(text, flags="", name="a.tmx"):
        save(name, text)
        run = cover(f"{name} --units pixels {flags} -o a.json")
        assert run.status == 0, run.err
        return json.loads(Path("a.json").read_text()) | {"notes": run.err}

    return written


@pytest.fixture
def route(save, capsys):
    def found(text, line):
        run = Run(
            main(["path", str(save("a.tmx", text)), *line.split(), "-o", "r.json"]), *capsys.readouterr()
        )
        assert run.status < 2, run.err
        return json.loads(Path("r.json").read_text()) | {"notes": run.err}

    return found


@pytest.mark.parametrize(
    ("shapes", "rects"),
    [
        ('<object x="0.1" y="-0.2" width="15.8" height="16.1"/>', [[0, 0, 32, 16]]),
        ('<object width="8" height="16"/><object x="8" width="8" height="16"/>', [[0, 0, 32, 16]]),
        ('<object x="16" width="16" height="16" rotation="90"/>', [[0, 0, 32, 16]]),
        ('<object x="16"><polygon points="0,0 0,16 -16,16 -16,0"/></object>', [[0, 0, 32, 16]]),
        (SLOPE + '<object><polyline points="0,0 16,0 0,16 0,0"/></object>', [[0, 0, 32, 16]]),
        ('<object x="3" y="3"><point/></object>', [[0, 0, 32, 16]]),
        ("", [[0, 0, 32, 16]]),
        (LOW, [[0, 10, 32, 6]]),
        ('<object y="4.47" width="16" height="3.1"/>', [[0, 4.5, 32, 3]]),
        ('<object width="16" height="24"/>', [[0, 0, 32, 24]]),
        ('<object x="-3" width="20" height="2"/>', [[-3, 0, 36, 2]]),
        ('<object x="6" width="4" height="16"/>', [[6, 0, 4, 16], [22, 0, 4, 16]]),
        ('<object gid="1" y="16" width="16" height="5"/>', [[0, 11, 32, 5]]),
        (
            '<object><polygon points="4,0 8,0 8,12 16,12 16,16 0,16 0,12 4,12"/></object>',
            [[4, 0, 4, 12], [20, 0, 4, 12], [0, 12, 32, 4]],
        ),
    ],
)
def test_upright_shapes_are_merged_into_the_fewest_rectangles(covered, shapes, rects):
    written = covered(level([[1, 1]], tileset(shapes)))
    assert (written["rects"], written["left_out"], written["proof"]["lower_bound"]) == (rects, 0, len(rects))


def test_a_low_tile_is_merged_with_the_whole_tiles_under_it_unless_by_class(covered):
    text = level([[2, 2], [1, 1]], tileset(FULL, LOW))
    assert covered(text)["rects"] == [[0, 10, 32, 22]]
    assert covered(text, "--units cells")["rects"] == [[0, 0.625, 2, 1.375]]
    assert covered(text, "--free")["rects"] == [[0, 0, 32, 10]]
    written = covered(text, "--by-class")
    assert (written["rects"], written["kinds"]) == ([[0, 10, 32, 6], [0, 16, 32, 16]], ["1", "0"])
    assert covered(text, "--shapes ignore")["rects"] == [[0, 0, 32, 32]]


def test_a_cap_is_in_cells_whatever_the_shapes(covered):
    written = covered(
        level([[1] * 6 + [0]], tileset('<object x="5" y="3" width="16" height="4"/>')), "--max-size 2"
    )
    assert written["rects"] == [[5, 3, 32, 4], [37, 3, 32, 4], [69, 3, 32, 4]] and written["lower_bound"] == 3


@pytest.mark.parametrize(
    ("shapes", "gid", "form", "points"),
    [
        (SLOPE, 1, "polygon", [[16, 16], [32, 0], [32, 16]]),
        (SLOPE, 1 | H, "polygon", [[32, 16], [16, 0], [16, 16]]),
        (
            '<object x="2" y="4" width="6" height="10"><ellipse/></object>',
            1 | D | H,
            "ellipse",
            [[18, 2], [28, 8]],
        ),
        ('<object y="3"><polyline points="0,0 16,0"/></object>', 1 | V, "polyline", [[16, 13], [32, 13]]),
        ('<object y="3" width="16"/>', 1, "polyline", [[16, 3], [32, 3]]),
    ],
)
def test_other_shapes_are_kept_as_drawn(covered, shapes, gid, form, points):
    written = covered(level([[0, gid]], tileset(shapes)))
    assert (written["rects"], written["shapes"]) == ([], [{"form": form, "points": points}])


@pytest.mark.parametrize(
    ("shape", "area", "middle"),
    [
        ('<object x="8" y="1" width="5" height="5" rotation="53.130102"/>', 25, (7.5, 4.5)),
        (
            '<object x="8" y="1" width="5" height="5" rotation="53.130102"><ellipse/></object>',
            None,
            (7.5, 4.5),
        ),
        (
            '<object x="8" y="1" width="10" height="5" rotation="53.130102"><ellipse/></object>',
            39.3,
            (9, 6.5),
        ),
        ('<object x="2" y="5" width="12" height="6"><capsule/></object>', 64.3, (8, 8)),
    ],
)
def test_turned_and_rounded_shapes_keep_their_place_and_size(covered, shape, area, middle):
    [found] = covered(level([[1]], tileset(shape)))["shapes"]
    assert np.mean(found["points"], axis=0) == pytest.approx(middle, abs=0.01)
    assert found["form"] == ("polygon" if area else "ellipse")
    assert not area or shapely.Polygon(found["points"]).area == pytest.approx(area, rel=0.03)


def test_a_table_says_that_it_lacks_the_slopes(cover, save):
    save("a.tmx", level([[1, 2]], tileset(SLOPE, FULL)))
    assert "a.csv holds rectangles alone, and so lacks 1 other shape" in cover("a.tmx -o a.csv").err


@pytest.mark.parametrize(
    ("tiles", "rect"),
    [
        (tileset(size=(32, 48)), [16, -16, 32, 48]),
        (tileset(size=(8, 8)), [16, 24, 8, 8]),
        (tileset(within='<tileoffset x="-3" y="5"/>'), [13, 21, 16, 16]),
        (tileset(LOW, within='<tileoffset x="2" y="0"/>'), [18, 26, 16, 6]),
        (tileset(FULL, size=(64, 64), more='tilerendersize="grid"'), [16, 16, 4, 4]),
        (
            tileset(size=(64, 32), more='tilerendersize="grid" fillmode="preserve-aspect-fit"'),
            [16, 20, 16, 8],
        ),
        (
            tileset(size=(90, 90), within='<tile id="0"><image width="20" height="6"/></tile>'),
            [16, 26, 20, 6],
        ),
        (
            tileset(within='<tile id="0" x="8" width="24" height="4"><image width="99" height="99"/></tile>'),
            [16, 28, 24, 4],
        ),
    ],
)
def test_a_tile_lies_where_its_image_is_drawn(covered, tiles, rect):
    assert covered(level([[0, 0], [0, 1]], tiles))["rects"] == [rect]


@needs_tiled
@pytest.mark.parametrize("has_shapes", [True, False])
def test_every_flip_of_a_large_offset_tile_lies_where_tiled_draws_it(covered, save, has_shapes):
    picture, boxes = Image.new("RGBA", (24, 40)), [(2, 3, 9, 30), (9, 22, 21, 30)]
    for box in boxes if has_shapes else [(0, 0, 24, 40)]:
        picture.paste("black", box)
    save("l.png", picture)
    shapes = "".join(f'<object x="{x}" y="{y}" width="{e - x}" height="{s - y}"/>' for x, y, e, s in boxes)
    within = '<tileoffset x="3" y="-2"/><image source="l.png" width="24" height="40"/>'
    rows = np.zeros((5, 26), int)
    rows[3, 1:25:3] = [1 | flips << 29 for flips in range(8)]
    written = covered(level(rows.tolist(), tileset(shapes * has_shapes, size=(24, 40), within=within)))
    run_tiled("tmxrasterizer", "a.tmx", "drawn.png")
    painted = np.zeros((80, 416), bool)
    for x, y, w, h in written["rects"]:
        painted[y : y + h, x : x + w] = True
    assert np.array_equal(painted, np.asarray(Image.open("drawn.png"))[..., 3] > 127)


def test_a_shape_takes_from_its_template_what_it_does_not_state(covered, save):
    save("sets/parts/step.tx", '<template><object width="16" height="4"/></template>')
    save("sets/parts/ball.tj", '{"type": "template", "object": {"width": 6, "height": 6, "ellipse": true}}')
    shapes = (
        '<object template="parts/step.tx" y="2" width="9"/><object template="parts/ball.tj" x="1" y="9"/>'
    )
    save("sets/t.tsx", tileset(shapes))
    tile = {"id": 0, "objectgroup": {"objects": [{"template": "sets/parts/step.tx", "x": 0, "y": 7}]}}
    written = covered(level([[1]], '<tileset firstgid="1" source="sets/t.tsx"/>'))
    assert written["rects"] == [[0, 2, 9, 4]] and written["shapes"][0]["points"] == [[1, 9], [7, 15]]
    text = tmj([json_layer([[1]])], (1, 1), tilesets=[{"firstgid": 1, "tiles": [tile]}])
    assert covered(text, name="a.tmj")["rects"] == [[0, 7, 16, 4]]
    written = covered(level([[1]], tileset('<object template="gone.tx"/>')))
    assert written["rects"] == [[0, 0, 16, 16]] and "gone.tx is missing" in written["notes"]


def test_layers_with_different_offsets_are_merged_where_they_lie(covered):
    layers = xml_layer([[1, 0, 0]], "a", more='offsetx="4"') + xml_layer(
        [[0, 0, 1]], "b", more='offsetx="-14"'
    )
    assert covered(tmx(layers, (3, 1)), "--layer a --layer b")["rects"] == [[4, 0, 30, 16]]


def test_a_large_tile_in_ldtk_hangs_from_its_pivot(covered):
    project = json.loads(ldtk(ldtk_level("Cave", ldtk_layer("Art", stamps=[(1, 1, 0)], layerDefUid=1))))
    project["defs"]["tilesets"][0]["tileGridSize"] = 16
    project["defs"]["layers"][0] |= {"tilePivotX": 0.5, "tilePivotY": 1}
    assert covered(json.dumps(project), name="a.ldtk")["rects"] == [[4, 0, 16, 16]]
    assert covered(json.dumps(project), "--shapes ignore", "a.ldtk")["rects"] == [[8, 8, 8, 8]]


def test_tiles_with_no_shape_are_counted_and_can_be_left_out(covered):
    text = level([[1, 2, 2, 1]], tileset(FULL))
    assert covered(text)["rects"] == [[0, 0, 64, 16]] and "Took 2 tiles with no" in covered(text)["notes"]
    only = covered(text, "--shapes only")
    assert (only["rects"], only["notes"]) == ([[0, 0, 16, 16], [48, 0, 16, 16]], "")
    assert "none is solid" in covered(level([[2, 0]], tileset(FULL)), "--shapes only")["notes"]


@pytest.mark.filterwarnings("ignore:Took 1 tile")
def test_an_array_has_the_cells_that_are_wholly_solid_or_wholly_free(save):
    tiles = tileset(SLOPE, LOW) + tileset(size=(32, 16), first=3)
    path = save("a.tmx", level([[1, 2, 0, 3, 0]], tiles))
    with pytest.warns(hw.HousewrightWarning, match="2 left out"):
        assert hw.read_map(path).tolist() == [[False, False, False, True, True]]
        assert hw.read_map(path, free=True).tolist() == [[False, False, True, False, False]]
    assert hw.read_map(path, shapes="ignore").tolist() == [[True, True, False, True, False]]


def test_a_route_goes_round_a_large_tile_and_over_a_low_one(route):
    boulder = level([[0] * 5, [0] * 5, [0, 1, 0, 0, 0]], tileset(size=(48, 32)))
    assert route(boulder, "--from 0.5,2.5 --to 4.5,2.5")["points"] == [[0.5, 2.5], [1, 1], [4, 1], [4.5, 2.5]]
    kerb = level([[0, 1, 0]], tileset(LOW))
    assert route(kerb, "--from 0.5,0.3 --to 2.5,0.3 --agent-radius 0.3")["length"] == 2
    assert route(kerb, "--from 0.5,0.4 --to 2.5,0.4 --agent-radius 0.32")["length"] is None


def test_a_route_meets_a_layer_where_its_offset_puts_it(route):
    text = level([[0, 0, 0], [0, 1, 0]], tileset(), 'offsetx="8" offsety="4"')
    assert route(text, "--from 1,2 --to 3,2")["points"] == [[1, 2], [1.5, 1.25], [2.5, 1.25], [3, 2]]


@pytest.mark.parametrize(
    ("shape", "obstacle"),
    [
        (SLOPE, shapely.Polygon([(1, 2), (2, 1), (2, 2)])),
        (
            '<object x="2" y="4" width="12" height="12"><ellipse/></object>',
            shapely.Point(1.5, 1.625).buffer(0.375),
        ),
        ('<object x="8" y="2"><polyline points="0,0 0,14"/></object>', shapely.box(1.499, 1.125, 1.501, 2)),
    ],
)
def test_a_route_keeps_just_clear_of_a_slope_a_ball_or_a_line(route, shape, obstacle):
    found = route(level([[0, 0, 0], [0, 1, 0]], tileset(shape)), "--from 0.5,1.9 --to 2.5,1.9")
    line = shapely.LineString(found["points"])
    assert not line.intersects(obstacle.buffer(-1e-6)) and line.distance(obstacle) < 0.125
    assert "steps of 1/8 cell" in found["notes"]


def test_a_map_too_large_for_its_shapes_widens_them_for_a_route_and_is_refused_a_cover(
    route, cover, monkeypatch
):
    monkeypatch.setattr(fine_grid, "MAX_STEPPED_CELLS", 5)
    monkeypatch.setattr(fine_grid, "MAX_CELLS", 6)
    found = route(level([[0, 0, 0], [0, 1, 0]], tileset(LOW)), "--from 1,2 --to 2,2")
    assert found["length"] == 3 and "widened to whole cells" in found["notes"]
    assert "--shapes ignore" in cover("a.tmx -o a.json").err


def test_a_shape_that_is_far_astray_is_refused(cover, save):
    save("a.tmx", level([[1]], tileset('<object x="1e9" width="4" height="4"/>')))
    assert "t1:0: Its shape reaches over" in cover("a.tmx -o a.json").err


def test_the_picture_shows_shapes_where_they_are(cover, save):
    save("a.tmx", level([[1, 2] + [0] * 10], tileset(SLOPE, LOW)))
    cover("a.tmx -o a.png")
    image, cell = Image.open("a.png").convert("RGB"), board.CELL_PX[1]
    places = (0.2, 0.2), (0.8, 0.8), (1.5, 0.3), (1.5, 0.8)
    colours = [image.getpixel([int(board.MARGIN_PX + v * cell) for v in place]) for place in places]
    free, shaped = (ImageColor.getrgb(board.GROUND[name]) for name in ("free", "shaped"))
    assert colours[:3] == [free, shaped, free] and colours[3] != free
