"""Footprints as text and as images."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from housewright.errors import HousewrightError, HousewrightWarning

pytestmark = pytest.mark.filterwarnings("error")

ROWS = ["..#...", "####..", "####..", "#####.", "######", "######", "###.##", "###.##", "###...", "###..."]
TEXT = "\n".join(ROWS)
DARK = np.pad([[letter == "#" for letter in row] for row in ROWS], 2)


def picture(dark, light, scale=1, dtype=np.uint8):
    mask = DARK.repeat(scale, 0).repeat(scale, 1)
    return Image.fromarray(np.array([light, dark], dtype=dtype)[mask.astype(int)])


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        "\ufeff" + TEXT.replace("\n", "\r\n") + "\r\n\r\n",
        TEXT.replace("#", "X"),
        TEXT.replace("#", "█").replace(".", "\xa0"),
        TEXT.replace("#", "1").replace(".", "0"),
        "\n".join(row.replace(".", " ").rstrip() for row in ROWS),
        "\n".join("\t" + row.rstrip(".") for row in ROWS),
        "\n".join("  " + " ".join(row) for row in ROWS),
        "\n".join(",".join(row).replace(".", "") for row in ROWS),
        "\n\n".join(ROWS),
        f"# The old mill, 1850\n-------\n\n{TEXT}\n\nNorth is up.",
        f"```\n{TEXT}\n```",
    ],
)
def test_a_typed_drawing_comes_through_cell_for_cell(read, drawn, text):
    site = read(text)
    assert drawn(site) == ROWS
    assert site.placement.bearing == 0
    assert site == read(TEXT)


def test_a_letter_is_one_cell_unless_it_is_given_a_size(read, drawn):
    assert drawn(read(TEXT, cell=1.524)) == ROWS
    assert read(TEXT, pixel=2.0).size == (12, 20)


def test_a_stepped_gable_is_not_taken_for_a_turned_house(read, drawn):
    rows = [("#" * width).center(21, ".") for width in range(3, 23, 2)]
    assert drawn(read("\n".join(rows))) == rows


def test_a_drawn_courtyard_is_kept(read, drawn):
    rows = ["#" * 9] * 3 + ["###...###"] * 3 + ["#" * 9] * 3
    assert drawn(read("\n".join(rows))) == rows


@pytest.mark.parametrize("text", ["######\n#....#\n#....#\n######", "+----+\n|    |\n|    |\n+----+"])
def test_a_house_typed_as_its_walls_is_filled_in_and_says_so(read, drawn, text):
    with pytest.warns(HousewrightWarning, match="thin line"):
        assert drawn(read(text)) == ["######"] * 4


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("##o##\n#####", "Line 1 has 'o'"),
        ("ooooo\n#####", "Line 1 has 'o'"),
        ("###..\n\n#####\n#####", "Line 2 is empty"),
        ("####\n\t##", "columns of line 1"),
        ("....\n....", "nor a drawing"),
        ("Dear diary", "nor a drawing"),
        ("#" * 3000, "2,000 letters"),
    ],
    ids=lambda value: value[:20],
)
def test_an_unclear_drawing_is_refused(read, text, cause):
    with pytest.raises(HousewrightError, match=cause):
        read(text)


@pytest.mark.parametrize(
    ("image", "name"),
    [
        (picture(0, 255).convert("1"), "bits.bmp"),
        (picture(140, 230), "grey.PNG"),
        (picture(9000, 60000, dtype=np.uint16), "deep.png"),
        (picture(0, 1, dtype=np.float32), "float.tif"),
        (picture((160, 30, 30), (250, 245, 220)).convert("P"), "palette.gif"),
        (picture((0, 0, 0, 255), (0, 0, 0, 0)), "cut-out.png"),
        (picture((255, 255, 255, 255), (0, 0, 0, 0)), "white-cut-out.png"),
        (picture(0, 255), "lossy.jpg"),
    ],
)
def test_an_image_comes_through_pixel_for_cell(read, drawn, image, name):
    site = read(image, name)
    assert drawn(site) == ROWS
    assert site.placement.on_map(*site.size) == (8, 12)


def test_a_noisy_scan_gives_the_same_cells(read, drawn):
    noise = np.random.default_rng(1).normal(0, 15, np.multiply(DARK.shape, 10))
    scan = Image.fromarray((np.asarray(picture(40, 210, 10)) + noise).clip(0, 255).astype(np.uint8))
    assert drawn(read(scan, "scan.jpg", pixel=0.1)) == ROWS


@pytest.mark.parametrize("degrees", [4, 17, 30, 43, -25])
def test_a_house_drawn_at_a_slant_is_turned_square(read, drawn, degrees):
    image = Image.new("L", (240, 240), 255)
    pen = ImageDraw.Draw(image)
    pen.rectangle((50, 120, 189, 169), fill=0)
    pen.rectangle((50, 70, 109, 169), fill=0)
    site = read(image.rotate(-degrees, Image.Resampling.BILINEAR, fillcolor=255), "slant.png", pixel=0.1)
    assert drawn(site) == ["######........"] * 5 + ["#" * 14] * 5
    assert site.placement.bearing == pytest.approx(degrees, abs=0.5)


def outlined(width):
    image = Image.new("L", (120, 100), 255)
    ImageDraw.Draw(image).rectangle((10, 10, 109, 89), outline=0, width=width)
    return image


def test_an_image_of_only_the_walls_is_filled_in_and_says_so(read):
    with pytest.warns(HousewrightWarning, match="thin line"):
        assert len(read(outlined(3), "walls.png", pixel=0.1).cells) == 80


def test_a_stroke_that_may_be_a_wall_or_a_wing_is_pointed_out(read):
    with pytest.warns(HousewrightWarning, match="3.0 m wide round a yard"):
        assert (50, 40) not in read(outlined(3), "walls.png").cells


def test_dust_on_a_scan_does_not_make_a_courtyard_house_a_line(read):
    dust = np.random.default_rng(1).random((100, 120)) < 0.03
    with pytest.warns(HousewrightWarning, match="Left out"):
        site = read(Image.fromarray((np.asarray(outlined(20)) > 0) ^ dust), "dusty.png", pixel=0.1)
    assert (site.size, len(site.cells)) == ((10, 8), 80 - 24)


def test_white_on_black_is_pointed_out(read):
    with pytest.warns(HousewrightWarning, match="invert the image"):
        assert read(ImageOps.invert(picture(0, 255)), "negative.png").size == (10, 14)


@pytest.mark.parametrize(
    ("image", "cause"),
    [
        (Image.new("L", (9, 9), 255), "nothing dark"),
        (Image.new("RGBA", (9, 9)), "transparent"),
        (Image.linear_gradient("L"), "too many shades"),
        (Image.new("1", (5000, 4000)), "16,000,000 pixels"),
        (Image.new("1", (1500, 900)), "pixel=0.05"),
        (Image.fromarray(np.random.default_rng(1).random((500, 500)) < 0.5), "corners"),
        (b"not a picture", "not an image"),
    ],
)
def test_an_unusable_image_is_refused(read, image, cause):
    with pytest.raises(HousewrightError, match=cause):
        read(image, "image.png")
