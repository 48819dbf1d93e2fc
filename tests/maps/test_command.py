"""The cover command, and the files that it writes."""

import csv
import json
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from maps.editors import ldtk, ldtk_layer, ldtk_level, tmx, xml_layer
from PIL import Image, ImageColor

from housewright.draw.maps import board, tiling

RING = "...\n.#.\n...\n"
SVG = "{http://www.w3.org/2000/svg}"


def written(name="a.json"):
    return json.loads(Path(name).read_text())


def painted(rects, shape):
    counts = np.zeros(shape, int)
    for x, y, w, h in rects:
        counts[y : y + h, x : x + w] += 1
    return counts


def test_it_says_what_it_covered_and_why_no_fewer_will_do(cover, save):
    save("ring.txt", RING)
    assert cover("ring.txt -o a.json -o a.csv") == (
        0,
        "ring.txt: 3 × 3 cells; solid is '#'\nCovered 8 free cells with 4 rectangles\n"
        "Lower bound 4 = 4 concave corners - 0 independent chords + 1 component - 1 hole\n"
        "Wrote a.json\nWrote a.csv\n",
        "",
    )
    rects = written()["rects"]
    assert painted(rects, (3, 3)).tolist() == [[1, 1, 1], [1, 0, 1], [1, 1, 1]]
    assert written()["proof"]["lower_bound"] == 4
    assert Path("a.csv").read_text().split() == ["x,y,w,h", *(",".join(map(str, rect)) for rect in rects)]


def test_the_scanner_reports_eight_positions(cover, save):
    save("tee.txt", "###\n.#.\n.#.\n")
    out = cover("tee.txt --solid --method Scanner -o a.json").out
    positions = written()["positions"]
    assert len(positions) == 8 and set(positions.values()) == {2, 3} and len(written()["rects"]) == 2
    assert [line.split(":")[1].strip() for line in out.splitlines()[2:10]] == list(
        map(str, positions.values())
    )


def test_a_cap_says_whether_its_count_is_the_least(cover, save):
    save("floor.txt", "......\n" * 5)
    assert "That is the fewest within 2 × 3 cells" in cover("floor.txt --max-size 2x3 -o a.json").out
    assert written()["count"] == written()["lower_bound"] == 6 and "proof" not in written()
    save("ring.txt", "....\n.#..\n....\n")
    assert "may not be the fewest within 2 × 2 cells" in cover("ring.txt --max-size 2 -o a.json -o a.svg").out
    assert written()["count"] > written()["lower_bound"] and "the fewest found" in Path("a.svg").read_text()


def test_kinds_are_never_merged_by_class(cover, save):
    save("a.tmx", tmx(xml_layer([[1, 2, 3, 6, 7, 8]]), (6, 1)))
    cover("a.tmx -o a.json")
    assert written()["rects"] == [[0, 0, 6, 1]] and "kinds" not in written()
    assert (
        "By class: 'earth' 1, 'ladder' 1, 'oneway' 1, '6' 1, '7' 1" in cover("a.tmx --by-class -o a.json").out
    )
    assert written()["rects"][:2] == [[0, 0, 2, 1], [2, 0, 1, 1]]
    assert written()["kinds"] == ["earth", "ladder", "oneway", "6", "7"]


def test_the_upper_layer_gives_a_cell_its_kind(cover, save):
    save("a.tmx", tmx(xml_layer([[1, 1]], "low") + xml_layer([[0, 3]], "high"), (2, 1)))
    cover("a.tmx --layer high --layer low --by-class -o a.json")
    assert written()["kinds"] == ["earth", "ladder"]


def test_pixels_come_from_the_map_or_from_the_flag(cover, save):
    save("a.ldtk", ldtk(ldtk_level("Cave", ldtk_layer("Grid", [[0, 1, 1]], __pxTotalOffsetY=-3))))
    cover("a.ldtk --units pixels -o a.json")
    assert written()["rects"] == [[8, -3, 16, 8]]
    save("ring.txt", RING)
    cover("ring.txt --solid --units pixels --tile-size 16x24 -o a.json")
    assert written()["rects"] == [[16, 24, 16, 24]]


@pytest.mark.parametrize(
    ("text", "rects"), [("#", []), (".", [[0, 0, 1, 1]]), ("##\n##", []), ("..\n..", [[0, 0, 2, 2]])]
)
@pytest.mark.parametrize("flags", ["", "--by-class --method scanner"])
def test_empty_full_and_one_cell_maps_work(cover, save, text, rects, flags):
    save("a.txt", text)
    assert cover(f"a.txt {flags} -o a.json -o a.csv -o a.svg").status == 0
    assert written()["rects"] == rects


def test_a_kind_stays_text_in_a_spreadsheet_and_in_a_picture(cover, save):
    save("a&b.csv", '=1+1,"<a>,&"\n=1+1,"<a>,&"\n-2,-3\n')
    cover("a&b.csv --solid --by-class -o a.csv -o a.svg")
    assert [row[4] for row in csv.reader(Path("a.csv").read_text().splitlines())] == [
        "kind",
        "'=1+1",
        "<a>,&",
        "-2",
        "-3",
    ]
    picture = ElementTree.parse("a.svg")
    assert {"a&b.csv", "<a>,&"} <= {text.text for text in picture.iter(f"{SVG}text")}
    assert len(list(picture.iter(f"{SVG}rect"))) == 4


@pytest.mark.parametrize("most_shapes", [tiling.MAX_SHAPES, 0])
def test_the_picture_colours_the_covered_cells_as_shapes_or_as_a_bitmap(
    cover, save, monkeypatch, most_shapes
):
    monkeypatch.setattr(tiling, "MAX_SHAPES", most_shapes)
    free = np.random.default_rng(3).random((6, 12)) > 0.4
    save("a.npy", free)
    assert "Wrote a-cover.png" in cover("a.npy").out
    cell = board.CELL_PX[1]
    start = board.MARGIN_PX + cell // 2
    centres = np.asarray(Image.open("a-cover.png").convert("RGB"))[start::cell, start::cell][:6, :12]
    assert ((centres == ImageColor.getrgb(board.GROUND["solid"])).all(axis=2) == ~free).all()
    assert not (centres == ImageColor.getrgb(board.GROUND["free"])).all(axis=2).any()


def test_a_very_long_map_is_drawn_smaller(cover, save):
    save("a.npy", np.arange(20_000)[None] % 7)
    assert cover("a.npy -o a.png").status == 0 and Image.open("a.png").width < 5000


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("gone.txt", "no map file gone.txt"),
        ("gone.npy", "no map file gone.npy"),
        ("a.csv --free --solid", "not both"),
        ("a.csv --method greedy", "optimal, scanner"),
        ("a.csv --units px", "--units can't be 'px'"),
        ("a.csv --units pixels", "--tile-size"),
        ("a.csv --tile-size 0", "whole pixels"),
        ("a.csv --max-size 64px", "whole cells"),
        ("a.tmx --shapes onyl", "Did you mean 'only'"),
        ("a.tmx --tile-size 8", "of its own"),
        ("a.csv -o b.jsn", "Did you mean '.json'"),
        ("a.csv -o b.tmx", "not a Tiled map"),
        ("a.tmx -o b.tmj", "Write b.tmx"),
        ("a.csv -o ./a.csv", "also read"),
        ("a.tmx -o set.json", "a.tmx refers to"),
        ("a.csv -o b.png --font gone.ttf", "font"),
    ],
)
def test_a_refusal_is_one_line_and_writes_nothing(cover, save, line, cause):
    save("a.csv", "0,1\n")
    save("set.json", "{}")
    save("a.tmx", tmx(xml_layer([[1]]), (1, 1), '<tileset firstgid="1" source="set.json"/>'))
    before = {file: file.read_bytes() for file in Path().iterdir()}
    status, out, err = cover(f"{line} -o first.json")
    assert (status, out, err.count("\n")) == (2, "", 1) and cause in err
    assert {file: file.read_bytes() for file in Path().iterdir()} == before


def test_a_layer_that_is_tiled_all_over_earns_advice(cover, save):
    save("a.tmx", tmx(xml_layer([[1, 2], [2, 2]]), (2, 2)))
    assert "--tiles" in cover("a.tmx -o a.json")[2]
    assert cover("a.tmx --tiles 0 -o a.json")[2] == ""
