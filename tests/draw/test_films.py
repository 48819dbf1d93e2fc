"""A film shows the same thing as an instant, as an SVG and as a GIF."""

from io import BytesIO
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence

from housewright.draw.canvas import Canvas
from housewright.draw.film import Actor, Cel, Cue, Film
from housewright.draw.typeface import Typeface
from housewright.writers import png
from housewright.writers.gif import gif_of

PAGE = Canvas(Typeface.of(None), 1, 1)


def dot(colour):
    cel = Cel(PAGE)
    cel.disc((0, 0), 6, colour, cel.pen("#000000", 3))
    return cel


def film(beats=8):
    ground = Canvas(PAGE.typeface, 1, 1)
    ground.fill([[(0, 0), (100, 0), (100, 60), (0, 60)]], "#ffffff")
    red, blue, word = dot("#ff0000"), dot("#0000ff"), Cel(PAGE)
    word.text("Wide <&> words", (0, 0), 11, align="start")
    walk = [Cue(0, red, (10, 10)), Cue(2, red, (30, 10)), Cue(4, blue, (50, 10)), Cue(6, blue, (50, 70))]
    actors = [Actor(walk, glides=True), Actor([Cue(2, word, (5, 40)), Cue(5, None), Cue(7, red, (98, 30))])]
    return Film(ground.picture(100, 60, "Dots"), actors, beats, beat_s=0.125)


def pixels(image):
    return np.asarray(image.convert("RGB")).astype(int)


def test_each_frame_of_the_gif_is_that_instant_of_the_film():
    gif = Image.open(BytesIO(gif_of(film())))
    assert (gif.n_frames, gif.info["loop"]) == (17, 0)
    for index, frame in enumerate(ImageSequence.Iterator(gif)):
        instant = Image.open(BytesIO(png.render(film().at(index / 2), 1)))
        assert np.abs(pixels(frame) - pixels(instant)).max() < 48, index
    assert gif.info["duration"] == 3000


def test_a_long_film_skips_frames_and_keeps_its_length(monkeypatch):
    monkeypatch.setattr("housewright.writers.gif.MAX_FRAMES", 20)
    gif = Image.open(BytesIO(gif_of(film(beats=100), side_px=50)))
    assert gif.size == (50, 30) and 10 < gif.n_frames <= 20
    lengths_ms = [frame.info["duration"] for frame in ImageSequence.Iterator(gif)]
    assert sum(lengths_ms[:-1]) == pytest.approx(100 * 125, rel=0.02)


def test_the_svg_keeps_only_the_keys_at_which_something_changes():
    root = ElementTree.fromstring(film().svg())
    walker, other = root.iterfind(".//{*}use")
    look, move = walker
    assert move.get("values") == "10 10;50 10;50 70;50 70" and move.get("keyTimes") == "0;.125;.1875;1"
    assert (look.get("keyTimes"), look.get("dur"), look.get("calcMode")) == ("0;.125", "4s", "discrete")
    drawn = {f"#{group.get('id')}": [part.get("fill") for part in group] for group in root.find(".//{*}defs")}
    assert [drawn[name] for name in look.get("values").split(";")] == [["#ff0000"], ["#0000ff"]]
    assert [len(drawn[name]) for name in other[0].get("values").split(";")] == [0, 1, 0, 1]
    assert root.find(".//{*}script") is None


def test_a_viewer_that_cannot_play_the_svg_shows_its_end():
    import resvg_py

    played, last = (
        resvg_py.svg_to_bytes(svg, skip_system_fonts=True) for svg in (film().svg(), film().at(8).svg())
    )
    assert played == last
