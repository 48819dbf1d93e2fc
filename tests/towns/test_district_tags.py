"""A district heeds the tags of OpenStreetMap and Overture, and gives its source's ids and properties back."""

import json

import pytest
import shapely
from shapely import Point, box
from shapely.geometry import shape
from towns.quarters import exported, feature, written

import housewright as hw
from housewright.errors import HousewrightWarning, collected_notes
from housewright.readers.tags import Tags


def tagged(outline, properties, **members):
    return feature(outline) | {"properties": properties, **members}


def storeys(town):
    return [len(plot.building.main_storeys) if plot.building else None for plot in town.plots]


@pytest.mark.parametrize(
    ("levels", "spellings"),
    [
        (
            2,
            (
                2,
                2.0,
                "2",
                " 2",
                "2.4",
                "1.5",
                "1,5",
                "2 floors",
                "1-2",
                "1,2",
                "Two",
                "2F",
                "1½",
                "-1;2",
                "g + 1",
            ),
        ),
        (
            3,
            ("2.5", "2 1/2", "3 (10.5 m)", "3, 11m", "3 (since 1987)", "P+2", "2B+G+2", "2+1", "3+", "1 - 3"),
        ),
        (5, ("5;4", "4; 5", "G+4", "GF+4", "Ground + 4 floors", "B2+5", "5;1998")),
        (1, ("0.5", "G")),
        (13, (13,)),
        (None, (0, "0", -1, "-2", "", "many", None, True, [3], "nan", 1987, "9 m", "30'", "9" * 400)),
    ],
)
def test_levels_are_read_as_people_tag_them(levels, spellings):
    assert {str(each): Tags({"building:levels": each}).levels for each in spellings} == {
        str(each): levels for each in spellings
    }


@pytest.mark.parametrize(
    ("typed", "metres"),
    [
        (9, 9),
        ("9 m", 9),
        ("9,5", 9.5),
        ("9\N{FULLWIDTH FULL STOP}5", 9.5),
        ("30 ft", 9.144),
        ("30'6\"", 9.2964),
        ("6;9", 9),
        ("~9", 9),
        ("tall", None),
        (-3, None),
    ],
)
def test_heights_are_read_as_people_tag_them(typed, metres):
    assert Tags({"height": typed}).metres("height") == pytest.approx(metres)


PAIRS = {"building": "school", "building:levels": "4", "name": 'The "Elms"'}


@pytest.mark.parametrize(
    "properties",
    [
        PAIRS,
        {"type": "way", "tags": PAIRS},
        {"tags": json.dumps(PAIRS)},
        {"tags": [list(pair) for pair in PAIRS.items()]},
        {"tags": [{"key": key, "value": value} for key, value in PAIRS.items()]},
        {"building": "school", "name": None, "other_tags": r'"building:levels"=>"4","name"=>"The \"Elms\""'},
        {
            "BUILDING": "School",
            "Building_Levels": 4.0,
            "NAME": 'The "Elms"',
            "amenity": "nan",
            "layer": "NULL",
        },
        {
            "subtype": "education",
            "num_floors": 4,
            "names": {"primary": 'The "Elms"'},
            "is_underground": False,
        },
        {
            "class": "school",
            "subtype": "civic",
            "num_floors": 4,
            "names": json.dumps({"primary": 'The "Elms"'}),
        },
        {"class": "school", "num_floors": "4", "names.primary": 'The "Elms"', "min_height": 0},
    ],
)
def test_each_exporters_tags_mean_the_same(properties):
    tags = Tags(properties)
    assert (tags.use.size_for(200).brief, tags.levels, tags.text("name")) == ("school", 4, 'The "Elms"')
    assert tags.why_not_built() is None


@pytest.mark.parametrize(
    ("properties", "cause"),
    [
        ({"amenity": "hospital"}, "no building"),
        ({"tags": {"tourism": "camp_site"}}, "no building"),
        ({"building": "no", "name": "Pen"}, "no building"),
        ({"building": "demolished"}, "no building"),
        ({"building": "yes", "location": "underground"}, "underground"),
        ({"building": "yes", "layer": -2}, "underground"),
        ({"building": "yes", "layer": "\N{MINUS SIGN}1"}, "underground"),
        ({"building": "yes", "building:levels": 0, "building:levels:underground": 2}, "underground"),
        ({"class": "parking", "is_underground": True}, "underground"),
        ({"building": "yes", "building:min_level": "1"}, "level 1"),
        ({"building": "yes", "min_height": "15 ft"}, "4.572 m up"),
        ({"min_floor": 2, "num_floors": 3}, "level 2"),
        ({"building": "bridge"}, "not stand on the ground"),
    ],
)
def test_what_is_no_building_on_the_ground_takes_no_ground_and_is_listed(tmp_path, properties, cause):
    path = written(tmp_path, tagged(box(-9, -9, 30, 20), properties), feature(box(0, 0, 4, 5), "shed"))
    with pytest.warns(HousewrightWarning, match=f"feature-0.*{cause}"):
        town = hw.town(footprints=path, seed=1, furnished=False)
    assert storeys(town) == [None, 1]
    assert not town.plots[1].building.neighbours
    listed = exported(town, tmp_path)["features"][0]
    assert cause in listed["properties"]["refusal"]
    assert shape(listed["geometry"]).area > 0


@pytest.mark.parametrize(
    "properties",
    [
        {},
        {"building": "yes", "amenity": "school", "layer": "1", "building:levels:underground": "2"},
        {"building": "house", "building:part": "yes", "min_height": 0.6, "building:min_level": 0},
        {"building": "roof", "min_height": 4, "building:min_level": 1},
        {"building:part": "yes"},
    ],
)
def test_what_stands_on_the_ground_is_built(district, properties):
    assert district(tagged(box(0, 0, 9, 8), properties)).plots[0].building


def test_a_building_is_built_and_not_its_parts_which_may_give_its_storeys(district):
    def part(outline, levels):
        return tagged(outline, {"building:part": "yes", "building:levels": levels})

    town = district(
        part(box(0, 0, 14.2, 9), 1),
        feature(box(0, 0, 14, 9), levels=2),
        feature(box(40, 0, 54, 9), levels=None),
        part(box(40, 0, 50, 9), 3),
        tagged(box(50, 0, 54, 9), {"type": "building_part", "num_floors": 6}),
    )
    assert storeys(town) == [None, 2, 3, None, None]
    assert "part of feature 1" in town.plots[0].refusal


@pytest.mark.parametrize("kiosk", [box(10, 8, 14, 12), box(0, 0, 4, 4), box(1, 1, 5, 5)])
def test_a_canopy_gives_way_to_the_building_under_it(district, kiosk):
    town = district(feature(box(0, 0, 24, 20), "roof"), feature(kiosk, "kiosk"))
    assert [plot.brief for plot in town.plots if plot.building] == ["canopy", "kiosk"]
    assert hw.check(town) == []


def test_a_height_gives_the_storeys_or_else_the_height_of_each(district):
    town = district(
        tagged(box(0, 0, 12, 10), {"building": "house", "height": "13 m", "roof:height": 4}),
        tagged(box(30, 0, 42, 10), {"building": "house", "height": 7, "num_floors": 2, "roof_shape": "flat"}),
        tagged(box(60, 0, 72, 10), {"building": "barn", "height": 9, "roof:height": 3}),
    )
    assert storeys(town) == [3, 2, 1]
    assert [plot.building.storey(0).height for plot in town.plots[1:]] == [3.5, 6]


def test_levels_that_are_not_heeded_get_a_note(tmp_path):
    given = [feature(box(20 * n, 0, 20 * n + 9, 8), levels=each) for n, each in enumerate((2, "1964", 30))]
    with collected_notes() as notes:
        hw.town(footprints=written(tmp_path, *given), build=False)
    untagged, capped = notes
    assert "untagged: '1964' of feature 1." in untagged
    assert "give 8 storeys: '30' of feature 2." in capped


@pytest.mark.parametrize("terrain", ["arable", "arid"])
def test_the_roof_and_the_walls_are_as_tagged_on_any_terrain(district, tmp_path, terrain):
    osm = {"roof:shape": "gabled", "roof:angle": "33", "roof:material": "slate", "building:material": "wood"}
    town = district(
        feature(box(0, 0, 11, 8), **osm, **{"building:colour": "dark red"}),
        feature(box(30, 0, 41, 8), roof_shape="flat", facade_material="brick", facade_color="#123456"),
        feature(box(60, 0, 71, 10), levels=8, **{"building:material": "wood"}),
        terrain=terrain,
    )
    cabin, block, tower = (plot.building for plot in town.plots)
    assert {(roof.form, roof.pitch, roof.covering) for roof in cabin.roofs} == {("gabled", 33, "slate")}
    assert {roof.form for roof in block.roofs} == {"flat"}
    for building, cladding, colour in ((cabin, "weatherboard", "#8b0000"), (block, "brick", "#123456")):
        assert {room.cladding for room in building.storey(0).rooms} == {cladding}
        assert building.claddings[cladding].variants[building.variants[cladding]] == colour
    assert len(tower.storeys) == 8
    hw.save(town, tmp_path / "town.json")
    assert hw.check(hw.load(tmp_path / "town.json")) == []


@pytest.mark.parametrize("use", ["house", "shed"])
@pytest.mark.parametrize("door", [(3, 9), (12, 6), (0, 4), (9, 0)])
def test_a_mapped_entrance_has_a_door(district, use, door):
    town = district(feature(box(0, 0, 12, 9), use), tagged(Point(door), {"entrance": "main"}))
    plot = town.plots[0]
    ground = plot.building.storey(0)
    outer = (
        way for way in ground.openings if not all(cell in ground.room_at for cell in way.span.flanks()[0])
    )
    doors = shapely.MultiPoint([plot.in_town(*way.span[:2]) for way in outer if way.passable])
    assert doors.distance(Point(door[0] - 6, 4.5 - door[1])) < 2.1
    assert "entrance of feature 0" in town.plots[1].refusal


def test_ids_and_properties_come_back_unchanged(district, tmp_path):
    own = {"built": 1890, "Plot": "7/a", "rooms": None, "seed": [1.0, {"x": 2**70}], "housewright:built": "?"}
    given = [
        tagged(box(0, 0, 4, 4), own, id=0),
        tagged(box(20, 0, 24, 4), {"amenity": "parking", "refusal": False}, id="feature-2"),
        tagged(box(40, 0, 44, 4), {"tags": {"building": "hut"}}),
        tagged(box(60, 0, 64, 4), None),
        tagged(box(80, 0, 84, 4), {}, id="way/88"),
    ]
    hw.save(district(*given), tmp_path / "town.json")
    town = hw.load(tmp_path / "town.json")
    made = exported(town, tmp_path)["features"][:5]
    assert [each.get("id") for each in made] == [0, "feature-2", None, "feature-3", "way/88"]
    for source, each in zip(given[:3], made, strict=False):
        assert json.dumps(each["properties"]).startswith(json.dumps(source["properties"])[:-1])
    assert [each["housewright"]["built"] for each in made] == [True, False, True, True, True]
    assert made[0]["properties"]["housewright:plot"] == "feature-0"
    assert made[3]["properties"] == made[3]["housewright"]
    assert hw.build_plot(town, "way/88") == town.plots[4].building


def test_houses_counts_buildings_and_says_what_it_leaves_out(tmp_path):
    huts = [feature(box(20 * n, 0, 20 * n + 5, 5), "hut") for n in range(3)]
    path = written(tmp_path, *huts, feature(box(21, 1, 24, 4), "hut"))
    with pytest.warns(HousewrightWarning, match="Only the 2 buildings nearest its middle, of its 4 features"):
        town = hw.town(footprints=path, houses=2, build=False)
    assert [plot.refusal for plot in town.plots] == [None, None]


def test_one_feature_built_alone_is_noted_if_a_district_would_not_build_it(tmp_path):
    path = written(tmp_path, feature(box(0, 0, 9, 8)), feature(box(20, 0, 29, 8), location="underground"))
    with collected_notes() as notes:
        for index in (0, 1):
            hw.build("cottage", footprint=path, feature=index, seed=1, storeys=1)
    (note,) = notes
    assert "feature 1: It is tagged location=underground" in note
    with pytest.warns(HousewrightWarning, match="tagged with 1 storey, and the brief has 2"):
        hw.build("house", footprint=path, feature=0, seed=1, storeys=2)


@pytest.mark.parametrize("build", [True, False])
def test_features_that_are_not_built_get_one_note_for_each_kind_of_reason(tmp_path, build):
    sites = [tagged(box(20, 0, 30, 9), {"amenity": each}) for each in ("parking", "school", "fountain")]
    path = written(tmp_path, feature(box(0, 0, 4, 4), "shed"), *sites, feature(box(1, 1, 3, 3)))
    with pytest.warns(HousewrightWarning) as notes:
        hw.town(footprints=path, build=build)
    of_sites, of_overlap = (str(note.message) for note in notes)
    assert all(f"feature-{index}" in of_sites for index in (1, 2, 3))
    assert "feature-4. Most of it lies within feature 0" in of_overlap
