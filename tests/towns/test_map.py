"""The map of a town."""

import io
import re
from xml.etree import ElementTree

import pytest
import resvg_py
from msgspec.structs import replace
from PIL import Image
from pypdf import PdfReader
from towns.specimens import laid_out, port, village, with_plot

import housewright as hw
from housewright.draw.town import roofs
from housewright.draw.town.canvas import SHADOWWARD, frame_of
from housewright.draw.town.sheet import town_map
from housewright.errors import HousewrightWarning
from housewright.model.slopes import RoofShape


def words(picture):
    return [text.text for text in ElementTree.fromstring(picture.svg()).findall(".//{*}text")]


def colour_finder(town, floors, scale):
    """From a place in the town to the colour that its map has there."""
    svg = town_map(town, floors, scale).svg()
    image = Image.open(io.BytesIO(resvg_py.svg_to_bytes(svg, skip_system_fonts=True))).convert("RGB")
    left, top = map(float, re.search(r'class="map" transform="translate\((\S+) (\S+)\)', svg).groups())
    return lambda x, y: image.getpixel((int(left + x * scale), int(top + y * scale)))


def test_it_names_the_temples_the_gates_the_forum_and_the_harbour():
    found = words(town_map(port()))
    assert {plot.name for plot in port().plots if plot.gods} <= set(found)
    assert sum(text.endswith(" Gate") for text in found) == len(port().gates)
    assert {"Town", "N", "F O R U M", "H A R B O U R"} <= set(found)


def test_each_slope_is_the_roofs_own():
    plain = [top for top in roofs.tops_of(village().plots) if not top.roof.dormers]
    assert plain
    for top in plain:
        shape, (origin, turn) = RoofShape(top.plot.building, top.roof), frame_of(top.plot)
        for face in top.faces:
            largest = max(
                face.triangles, key=lambda t: ((t[1][0] - t[0][0]).conjugate() * (t[2][0] - t[0][0])).imag
            )
            middle = sum(at for at, _ in largest) / 3
            here, below = ((at - origin) / turn for at in (middle, middle + 1e-3 * face.downhill))
            assert shape.height(below.real, below.imag) < shape.height(here.real, here.imag)


def test_slopes_toward_the_sun_are_the_lighter():
    colour_at = colour_finder(village(), False, 6)
    top = roofs.tops_of(village().plots)[-1]
    faces = sorted(top.faces, key=lambda face: (face.downhill / SHADOWWARD).real)

    def lightness(face):
        middles = (sum(at for at, _ in triangle) / 3 for triangle in face.triangles)
        return sum(sum(colour_at(at.real, at.imag)) for at in middles) / len(face.triangles)

    assert lightness(faces[0]) > lightness(faces[-1]) + 60


@pytest.mark.parametrize("scale", [8, 12])
def test_ground_floors_have_their_walls_and_doors_at_their_bearings(scale):
    town = village()
    colour_at = colour_finder(town, True, scale)
    assert any(plot.bearing % 90 for plot in town.plots)
    for plot in town.plots:
        storey, dark = plot.building.storey(0), {None: [], "door": [], "window": [], "arch": []}
        kinds = {edge: way.kind for way in storey.openings for edge in way.span.edges()}
        for span, before, after in storey.borders:
            dx, dy = span.sides[after is None].step
            for edge in span.edges() if not (before and after) else ():
                x, y = (edge.x0 + edge.x1) / 2 + 0.08 * dx, (edge.y0 + edge.y1) / 2 + 0.08 * dy
                dark[kinds.get(edge)].append(sum(colour_at(*plot.in_town(x, y))) < 300)
        assert sum(dark[None]) > 0.85 * len(dark[None])
        assert dark["door"]
        assert not any(dark["door"])


def test_a_users_words_stay_words_and_missing_letters_are_named(tmp_path, monkeypatch):
    monkeypatch.setattr("housewright.writers.letters.installed_typefaces", list)
    name = '<b>&" fill="#11223344" 町'
    town = laid_out(houses=6, seed=1)
    town = with_plot(
        replace(town, charter=replace(town.charter, name=name)), town.plots[0].id, name="</text>\0"
    )
    assert {name, "</text>"} <= set(words(town_map(town)))
    with pytest.warns(HousewrightWarning, match="lacks 町"):
        hw.save(town, tmp_path / "town.png")


def test_the_formats_and_their_options(tmp_path):
    hw.save(village(), tmp_path / "v.pdf", style="Floors")
    assert "Ground floors" in PdfReader(tmp_path / "v.pdf").pages[0].extract_text()
    assert town_map(village()).svg() == town_map(village()).svg()
    with pytest.raises(hw.HousewrightError, match="past the limit"):
        hw.save(village(), tmp_path / "v.png", pixels=400)
    with pytest.raises(hw.HousewrightError, match="roofs or floors"):
        hw.save(village(), tmp_path / "v.png", style="battlemap")
    with pytest.raises(hw.HousewrightError, match="is for a town"):
        hw.save(village().plots[0].building, tmp_path / "v.png", style="roofs")


def test_a_vast_town_has_a_map_of_bounded_size():
    town = laid_out(houses=6, seed=1)
    first = town.plots[0]
    far = tuple((x + 20_000, y) for x, y in first.outline)
    picture = town_map(with_plot(replace(town, bounds=(-500, -500, 21_000, 500)), first.id, outline=far))
    assert max(picture.width, picture.height) < 4000
