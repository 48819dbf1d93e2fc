"""Our maps, as Tiled itself draws them. It exits 0 on a broken map, so the pixels are what count."""

import os
import shutil
import subprocess

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image
from tiles.subjects import ID_BITS, built, lodge, saved

import housewright as hw
from housewright.model.furniture import Design
from housewright.model.geometry import Rect, Side
from housewright.model.storey import Furniture

FORMS = pytest.mark.parametrize("form", ["tmx", "tmj"])


@pytest.fixture(autouse=True)
def engines():
    if not shutil.which("tmxrasterizer"):
        give_up = pytest.fail if os.environ.get("HOUSEWRIGHT_REQUIRE_ENGINES") else pytest.skip
        give_up("Tiled cannot run: install it, so that tmxrasterizer is on the PATH.")


def rendered(building, path, **options):
    hw.save(building, path, **options)
    command = ["tmxrasterizer", "--no-smoothing", path, path.with_name("seen.png")]
    subprocess.run(command, env=os.environ | {"QT_QPA_PLATFORM": "offscreen"}, check=True, timeout=120)
    return Image.open(path.with_name("seen.png")).convert("RGBA")


def composed(tiled, sheet, level):
    """The tile layers of a storey, by the rules of the format."""
    side, picture = tiled.tile_px, None
    for name in ("floor", "decor", "shadows", "walls", "furniture", "doors"):
        ids = tiled.tiles(level, name)
        layer = Image.new("RGBA", (ids.shape[1] * side, ids.shape[0] * side))
        for y, x in np.argwhere(ids).tolist():
            row, column = divmod(int(ids[y, x] & ID_BITS) - 1, sheet.width // side)
            tile = sheet.crop((column * side, row * side, (column + 1) * side, (row + 1) * side))
            for bit, flip in ((29, "TRANSPOSE"), (31, "FLIP_LEFT_RIGHT"), (30, "FLIP_TOP_BOTTOM")):
                tile = tile.transpose(Image.Transpose[flip]) if ids[y, x] >> bit & 1 else tile
            layer.paste(tile, (x * side, y * side))
        picture = Image.alpha_composite(picture, layer) if picture else layer
    return picture


def colour_at(picture, tiled, x, y):
    return picture.getpixel(tuple(map(int, tiled.px(x, y))))


@pytest.mark.parametrize(("brief", "storey"), [("tavern", None), ("townhouse", 1)])
def test_tiled_draws_both_forms_tile_for_tile_and_shows_one_storey(brief, storey, tmp_path):
    tiled = saved(built(brief), tmp_path / "a.tmj", storey=storey)
    expected = np.array(composed(tiled, Image.open(tmp_path / "a.tiles.png"), storey or 0), int)
    for form in ("tmx", "tmj"):
        seen = np.array(rendered(built(brief), tmp_path / f"Küche: & co.{form}", storey=storey), int)
        assert seen.shape == expected.shape and (seen[..., 3] == expected[..., 3]).all()
        assert np.abs(seen - expected)[expected[..., 3] == 255].max() <= 3  # Qt rounds its blends otherwise


@FORMS
def test_things_are_where_the_building_has_them(form, tmp_path):
    tiled, seen = saved(lodge(), tmp_path / "a.tmj"), rendered(lodge(), tmp_path / f"a.{form}")
    red, green, blue = range(3)
    strongest = {(-1, -1): green, (3.5, 3): blue, (6.5, 2.5): blue, (1.5, 3): red, (6.5, 1.45): red}
    assert {at: np.argmax(colour_at(seen, tiled, *at)[:3]) for at in strongest} == strongest
    assert colour_at(seen, tiled, 0, 1.5) == (0x6A, 0x62, 0x5C, 255)  # a wall
    assert colour_at(seen, tiled, 6.5, 1.55) == (0xE0, 0x33, 0x4F, 255)  # the prize


@FORMS
@pytest.mark.parametrize("facing", Side)
def test_own_furniture_faces_its_way_over_a_users_tileset(form, facing, tmp_path):
    Image.new("RGB", (2048, 2048), "blue").save(tmp_path / "mine.png")
    front_left = "box #ff0000 0-0.25 0.5-0.75 0-0.5"
    ground, upper = lodge(heist=False).storeys
    ground = replace(ground, furniture=(Furniture("idol-1", "idol", Rect(2, 2, 1, 1), facing),))
    building = replace(
        lodge(heist=False),
        storeys=(ground, upper),
        designs={"idol": Design((0.75, 0.75), parts=(front_left,))},
    )
    tiled = saved(building, tmp_path / "a.tmj", tileset=tmp_path / "mine.png")
    seen = rendered(building, tmp_path / "maps" / f"a.{form}", tileset=tmp_path / "mine.png")
    dx, dy = facing.step
    assert colour_at(seen, tiled, 2.5 + (dx - dy) / 4, 2.5 + (dx + dy) / 4) == (255, 0, 0, 255)
    assert colour_at(seen, tiled, 2.5, 2.5) == (0, 0, 255, 255)
