"""The art commands, and the files that they write."""

import re
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

from housewright.art.mondrian import WallStep, compose
from housewright.art.rectangles import patch
from housewright.art.settings import Mondrian, Rectangles, read_art
from housewright.cli import main
from housewright.draw.art.mondrian import BLACK, ORANGE
from housewright.writers import png
from housewright.writers.art import film_of, picture_of


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return lambda line: (main(["art", *line.split()]), *capsys.readouterr())


def pixels(picture):
    return np.asarray(Image.open(BytesIO(png.render(picture, 0.5))).convert("RGB")).astype(int)


@pytest.mark.parametrize("kind", ["mondrian", "rectangles --scanner"])
def test_the_drawn_seed_is_printed_and_gives_the_same_files(run, kind):
    files = "--size 8x6 --animate -o {0}.svg -o {0}.PNG -o {0}.pdf -o {0}.gif"
    status, out, err = run(f"{kind} {files.format('a')}")
    assert (status, err) == (0, "")
    run(f"{kind} {files.format('b')} --seed {re.match(r'Seed ([0-9]+)', out)[1]}")
    for extension in ("svg", "PNG", "pdf", "gif"):
        assert Path(f"a.{extension}").read_bytes() == Path(f"b.{extension}").read_bytes()
    assert ElementTree.parse("a.svg").find(".//{*}animate") is not None


@pytest.mark.parametrize(
    ("flags", "mm"),
    [("A4", (297, 210)), ("a2 --size 5x9", (420, 594)), ("letter", (279.4, 215.9)), ("50x70cm", (500, 700))],
)
def test_a_print_has_its_size_in_every_format(run, flags, mm):
    run(f"mondrian --tries 1 --dpi 50 -o a.svg -o a.png -o a.pdf --paper {flags}")
    svg, page = ElementTree.parse("a.svg").getroot(), PdfReader("a.pdf").pages[0].mediabox
    assert (svg.get("width"), svg.get("height")) == tuple(f"{side}mm" for side in mm)
    assert (page.width, page.height) == pytest.approx([side / 25.4 * 72 for side in mm], abs=0.51)
    with Image.open("a.png") as image:
        assert image.size == tuple(round(side / 25.4 * 50) for side in mm)
        assert image.info["dpi"] == pytest.approx((50, 50), abs=0.02)
        assert image.convert("RGBA").getextrema()[3] == (255, 255)


def test_a_map_is_covered_and_the_scanner_counted(run):
    Path("cross.txt").write_text("#..#\n....\n#..#\n")
    status, out, _ = run("rectangles cross.txt --scanner --seed 1 -o a.svg")
    assert status == 0 and "3 rectangles, the fewest" in out and out.count("scanner") == 4
    assert "Scanner as given: 3 (+0)" in Path("a.svg").read_text("utf-8")
    assert "4 rectangles" in run("rectangles cross.txt --solid -o a.svg")[1]
    assert "size has no effect" in run("rectangles cross.txt --size 4x4 -o a.svg")[2]


@pytest.mark.parametrize(
    "line",
    [
        "mondrian --size 1x1 --wall 0",
        "rectangles --size 1x1 --scanner",
        "rectangles --size 3x40 --obstacles 1 --scanner",
    ],
)
def test_a_board_with_nothing_to_do_is_drawn(run, line):
    assert run(f"{line} --animate -o a.svg -o a.gif")[::2] == (0, "")
    with Image.open("a.gif") as gif:
        assert len(gif.convert("RGB").getcolors(256)) >= 1 + ("--wall 0" not in line)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("mondrian -o a.svg -o a.glb", "no extension in which art"),
        ("mondrian --animate -o a.png", "needs an SVG or a GIF"),
        ("mondrian --paper A0 --dpi 1200 -o a.svg -o a.png", "Lower the dpi"),
        ("rectangles --obstacles 12", "obstacles must be"),
        ("rectangles --layer walls", "Name its file"),
        ("rectangles missing.txt", "missing.txt"),
    ],
)
def test_a_refusal_writes_nothing(run, line, cause):
    status, out, err = run(line)
    assert (status, out) == (2, "") and cause in err and not list(Path().iterdir())


def test_a_film_ends_on_the_picture():
    typed = {"seed": 2, "tries": 1}
    for work in (compose(read_art(Mondrian, typed)), patch(read_art(Rectangles, typed | {"scanner": True}))):
        film, still = film_of(work), pixels(picture_of(work))
        differs = [
            (np.abs(pixels(film.at(beat)) - still) > 40).mean() for beat in (0, film.beats // 2, film.beats)
        ]
        assert differs[0] > differs[1] > 0.01 and differs[2] < 0.001


def test_each_door_is_an_orange_line_within_its_black_wall():
    work = compose(read_art(Mondrian, {"seed": 3, "preset": "gallery", "tries": 4}))
    image = pixels(picture_of(work))
    inked = np.flatnonzero((image[len(image) // 2] < 60).all(axis=1))
    cell = (inked[-1] + 1 - inked[0]) / (16 + 0.42)

    def colour(x, y):
        column, row = (int(inked[0] + (along + 0.21) * cell) for along in (x, y))
        return "#" + bytes(image[row, column].tolist()).hex()

    for x0, y0, x1, y1 in (step.door for step in work.steps if isinstance(step, WallStep)):
        x, y = (x0 + x1) / 2, (y0 + y1) / 2
        assert (colour(x, y), colour(x + 0.15 * (y1 - y0), y + 0.15 * (x1 - x0))) == (ORANGE, BLACK)
