"""A file as people save or type it gives what the clean one gives, and a slip is met with what was meant."""

import json
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from sketches import sketch

import housewright as hw
from housewright.model.furnishing import Group
from housewright.model.furniture import Design
from housewright.readers.brief import read_brief
from housewright.readers.footprint import read_site
from housewright.readers.furniture import read_furniture
from housewright.readers.kit import read_kit
from housewright.readers.queries import read_queries
from housewright.readers.theme import read_theme
from housewright.readers.town import read_town_request

EXAMPLES = Path(__file__).parents[2] / "examples"
KEPT = Path(__file__).parents[1] / "kept" / "format-1"
READERS = {
    "brief.toml": lambda file: read_brief(file, {"seed": 1}),
    "town.toml": lambda file: read_town_request(file, {"seed": 1}),
    "furniture.toml": read_furniture,
    "kit.toml": read_kit,
    "theme.toml": lambda file: read_theme(file).materials,
    "queries.csv": lambda file: [query[:2] for query in read_queries(file, ("x", "y"))],
    "district.geojson": lambda file: [
        (plot.brief, plot.name, plot.outline, plot.footing.properties.get("building"))
        for plot in hw.town(footprints=file, projection="metres", seed=1, build=False).plots
    ],
    "plot.csv": lambda file: read_site(file, cell=1).cells,
    "map.csv": lambda file: hw.read_map(file).tolist(),
    "map.tmj": lambda file: hw.read_map(file).tolist(),
    "saved.json": hw.load,
}
READERS["district.csv"] = READERS["district.geojson"]

pytestmark = pytest.mark.filterwarnings("error", "ignore:Line 1 and the first column")


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(EXAMPLES / "theme", "my art")

    def reading(name, text):
        Path(name).write_bytes(text.encode())
        return READERS[name](Path(name))

    return reading


def feature(x, **properties):
    ring = [[x, 0], [x + 12, 0], [x + 12, 8], [x, 8], [x, 0]]
    return {
        "type": "Feature",
        "properties": properties,
        "geometry": {"type": "Polygon", "coordinates": [ring]},
    }


FEATURES = [feature(0, building="church", name="St Anne, Minor"), feature(20, building="barn")]
COLLECTION = json.dumps({"type": "FeatureCollection", "features": FEATURES})
TILED = '{"width": 2, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [{"name": "walls", "data": [1, 0]}]}'
ELL = "1,1,1,0,0\n" * 3 + "1,1,1,1,1\n" * 3
ALIKE = [
    (
        "brief.toml",
        'layout = "split"\nfurnished = true',
        '```toml\r\nlayout\xa0=\xa0"Split."\r\nfurnished = 1\r\n```',
    ),
    ("brief.toml", 'footprint = "maps/plot.wkt"', r"footprint = 'maps\plot.wkt'"),
    (
        "town.toml",
        'extends = "village"\nwalls = true\nslope = 8',
        'Extends = "Village"\nwalls = "on"\nslope = "8 %"',
    ),
    (
        "furniture.toml",
        'used = ["still"]\n[designs.still]\nsize = [1.524, 0.6096]\nheight = 1.5\nhides = true\n'
        'parts = ["box oak 0-1 0-0.5 0-1", "ball brass 0-1 0-0.5 1-1.5"]\n[groups.nook]\nrows = ["still chest"]\n'
        '[rooms]\n"living room" = [{put = "nook, bed", chance = 0.3, per = 8, width = 3}]',
        'Used = "Still"\n[Designs.Still]\nSize = "5x2ft"\nheight = "150 cm"\nhides = "yes"\n'
        'parts = """\nbox oak 0-1 0-0.5 0-1\n  ball brass 0-1 0-0.5 1-1.5\n"""\n[groups.nook]\nrows = "still chest"\n'
        '[rooms]\nliving_room = [{put = ["nook", "bed"], chance = "30%", per = "8 m²", width = "3"}]',
    ),
    (
        "theme.toml",
        '[materials.brick]\ncolour = "#008080"\nnormal_texture = "my art/lozenges.png"\ntile = 0.5\nopacity = 0.4',
        "[Materials.brick]\nColour = 'Teal'\nnormal-texture = 'my art\\lozenges.png'\ntile = '50cm'\nopacity = '40%'",
    ),
    ("theme.toml", 'materials.brick.colour = "#ff8800"', 'materials.brick.colour = "f80"'),
    ("queries.csv", "1,2,1200.5,4", 'name,x1,y1,x2,y2\r\n"Old\nmill",1,2,"1,200.5",4\r\n'),
    ("queries.csv", "1,2,1200.5,4\n1200,2,3,4", "1;2;1.200,5;4\n1\xa0200;2;3;4"),
    ("district.geojson", COLLECTION, "\n".join(map(json.dumps, FEATURES))),
    ("district.geojson", COLLECTION, "".join(f"\x1e{json.dumps(each)}\n" for each in FEATURES)),
    ("district.geojson", COLLECTION, f"```json\n{COLLECTION}\n```"),
    ("district.geojson", COLLECTION.replace("Anne", "Zo\xeb"), COLLECTION.replace("Anne", "Zoe\u0308")),
    ("brief.toml", 'extends = "tavern"', 'extends = "Tavern."'),
    ("plot.csv", ELL, re.sub("([01])", r"\1.000e+00", ELL)),
    ("plot.csv", ELL, ELL.replace(",", ";").replace("0", "0,0").replace("1", "1,0")),
    ("plot.csv", ELL, ELL.replace("\n", "\n \n", 1)),
    ("plot.csv", ELL, ELL.replace("1", "1.00E+00", 2)),
    ("map.tmj", TILED, TILED.replace("[1, 0]", "[\n0.1e1,\n0.0\n]").replace("0.1e1", "1.0")),
]


@pytest.mark.parametrize(("name", "clean", "typed"), ALIKE, ids=[case[0] for case in ALIKE])
def test_it_is_read_like_the_clean_file(read, name, clean, typed):
    assert read(name, typed) == read(name, clean)


@pytest.mark.parametrize("comma", ",;\t")
def test_the_columns_beside_wkt_are_its_tags(read, comma):
    rows = [
        ["My parish"],
        ["WKT", "building", "name"],
        ["(m)", "(tag)", ""],
        ['"POLYGON ((0 0,12 0,12 8,0 8,0 0))"', "church", '"St Anne, Minor"'],
        ["POLYGON ((20 0,32 0,32 8,20 8,20 0))", "barn", ""],
    ]
    assert read("district.csv", "\r\n".join(map(comma.join, rows))) == read("district.geojson", COLLECTION)


def test_storeys_are_found_among_the_other_tags_of_qgis(tmp_path):
    tagged = feature(0, building="house", other_tags='"addr:street"=>"Mill Lane","building:levels"=>"3"')
    (file := tmp_path / "street.geojson").write_text(json.dumps(tagged))
    (plot,) = hw.town(footprints=file, projection="metres", seed=1, furnished=False, jobs=1).plots
    assert len(plot.building.main_storeys) == 3


@pytest.mark.parametrize("shape", [(1, 30, 40), (30, 40, 1)])
def test_a_heightmap_may_be_one_band_of_a_raster(tmp_path, shape):
    heights = np.arange(1200).reshape(30, 40) / 1000
    np.save(tmp_path / "flat.npy", heights)
    np.save(tmp_path / "band.npy", heights.reshape(shape))
    flat, band = (
        hw.build("cottage", seed=1, heightmap=tmp_path / f"{name}.npy") for name in ("flat", "band")
    )
    assert band.ground == flat.ground


def test_a_pixel_of_a_scan_or_a_unit_of_height_may_be_a_millimetre(tmp_path):
    Image.new("L", (3000, 2000)).save(tmp_path / "scan.png")
    np.save(tmp_path / "hill.npy", np.tile(np.arange(40) * 50, (40, 1)))
    hut = hw.build(
        "cottage",
        seed=1,
        footprint=tmp_path / "scan.png",
        pixel="4mm",
        heightmap=tmp_path / "hill.npy",
        heightmap_scale="1mm",
    )
    assert hut.size == (12, 8)
    assert np.median(np.diff(hut.ground.heights)) == pytest.approx(0.05)


def edited(**changes):
    return json.dumps(json.loads((KEPT / "domus.json").read_text("utf-8")) | changes)


SLIPS = [
    ("brief.toml", 'terrain = "forrest"', "Did you mean 'forest'"),
    ("brief.toml", 'layout = "vila"', "Did you mean 'villa'"),
    ("brief.toml", "seeds = {furnture = 3}", "'furnture' in seeds. Did you mean 'furniture'"),
    ("brief.toml", "floors = 2", "Did you mean 'storeys'"),
    ("brief.toml", "width = 12", "Did you mean 'size'"),
    ("brief.toml", 'rooms = [{type = "hall"}]', "Did you mean 'kind'"),
    ("brief.toml", 'footprint = ""', "footprint must be a file's name"),
    ("queries.csv", "3;4;1.200;7\n1,5;2;8;9", "line 1: .*1.200 may be 1,20 or 1200"),
    ("map.csv", ",0,1,2\n0,\n1", "There are no cells"),
    ("map.csv", "1,0\0\n1,1", "is no cell"),
    ("town.toml", "harbor = true", "Did you mean 'harbour'"),
    ("furniture.toml", "designs.chets.hides = true", "Did you mean 'chest'"),
    ("furniture.toml", "designs.chest.centered = true", "Did you mean 'centred'"),
    ("furniture.toml", 'designs.chest.parts = ["bx oak 0-1 0-1 0-1"]', r"'bx oak.*Did you mean 'box'\?$"),
    ("furniture.toml", 'groups.bed.stands = "midle"', "Did you mean 'middle'"),
    ("kit.toml", 'extends = "village"\ncladdings.brick.variants.red = "crimsn"', "Did you mean 'crimson'"),
    ("theme.toml", 'door.model = "my art/Door.OBJ.obj"', "Did you mean 'door.obj'"),
    ("theme.toml", 'materials.brick.texture = "art\\tiles.png"', "write / between folders"),
    ("theme.toml", 'materials.colour = "red"', r"as in \[materials.brick\]"),
    ("district.geojson", COLLECTION.replace('"barn"', "\n\nNaN"), "line 3, at 'NaN"),
    ("map.tmj", TILED.replace('"layers"', '\n// é\n"layers"'), "line 2, at '// é'"),
    ("saved.json", edited(constructions={"stone": {"load": -1}}), r"constructions\['stone'\].load must be"),
    ("saved.json", edited(release="0.12.0", moat=True), "saved by Housewright '0.12.0'.*Upgrade.*'moat'"),
    ("saved.json", edited(moat=True), r"^saved.json: unknown key 'moat'"),
    ("saved.json", '{"format": 3, "charter": {}, "rivers": []}', "format 3.*Upgrade"),
]


@pytest.mark.parametrize(("name", "text", "said"), SLIPS, ids=[case[2] for case in SLIPS])
def test_a_slip_is_refused_with_its_place_and_what_was_meant(read, name, text, said):
    with pytest.raises(hw.HousewrightError, match=said):
        read(name, text)


@pytest.mark.parametrize(("table", "type"), [("designs.bed", Design), ("groups.bed", Group)])
def test_every_field_of_furniture_has_a_reader(read, table, type):
    for key in type.__struct_fields__:
        with pytest.raises(hw.HousewrightError, match=f"{key} must be"):
            read("furniture.toml", f"{table}.{key} = 1999-12-31")


def test_a_file_that_notepad_renamed_is_found(tmp_path):
    (tmp_path / "tavern.toml.txt").touch()
    with pytest.raises(hw.HousewrightError, match=r"Did you mean 'tavern\.toml\.txt'"):
        hw.build(tmp_path / "tavern.toml")


def test_a_mistyped_layer_is_offered(read):
    read("map.tmj", TILED)
    with pytest.raises(hw.HousewrightError, match="Did you mean 'walls'"):
        hw.read_map("map.tmj", layer="wall")


def test_a_slip_that_could_pass_for_a_new_name_earns_a_note(read):
    with pytest.warns(hw.HousewrightWarning, match="Did you mean 'bedroom'"):
        read("furniture.toml", 'rooms.bedrom = ["bed"]')
    read("theme.toml", 'furniture.chets.model = "my art/chest.obj"')
    with pytest.warns(hw.HousewrightWarning, match="Did you mean 'chest'"):
        hw.save(sketch("A"), "a.glb", theme="theme.toml")
