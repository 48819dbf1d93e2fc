"""Real districts: footprints in their true places, among neighbours, and as GeoJSON."""

import math

import pytest
import shapely
from mesh.surveys import primitives
from pyproj import Transformer
from shapely import affinity, box
from shapely.geometry import mapping, shape
from towns.quarters import HOME, exported, feature
from towns.specimens import village, with_plot

import housewright as hw
from housewright.errors import HousewrightWarning
from housewright.model.geometry import Span
from housewright.model.storey import Opening


def overlap(one, other):
    return (one & other).area / (one | other).area


def kinds(plot):
    return {room.kind for storey in plot.building.storeys for room in storey.rooms}


def terrace(angle):
    """Its walls are off the whole metres, and its houses differ in depth."""
    rows = [box(0, 0, 7.4, 10.3), box(7.4, 0, 15.9, 13.6), box(15.9, 0, 22.5, 9.2)]
    return [feature(affinity.rotate(each, angle, origin=(0, 0)), levels=2) for each in rows]


@pytest.mark.parametrize("home", [HOME, (-70.6, -33.4), (179.9999, -16.8)])
def test_each_building_stands_in_its_true_place_and_bearing(district, tmp_path, home):
    outlines = [
        affinity.translate(affinity.rotate(box(0, 0, 14, 8), 37 * n), 300 * n, -200 * n) for n in range(3)
    ]
    given = [feature(outline, home=home) for outline in outlines]
    town = district(*given)
    assert hw.check(town) == []
    assert math.dist(town.plots[0].middle, town.plots[2].middle) == pytest.approx(
        math.hypot(600, 400), abs=0.5
    )
    for n, plot in enumerate(town.plots):
        assert math.remainder(plot.bearing + 37 * n, 90) == pytest.approx(0, abs=0.1)
    for source, made in zip(given, exported(town, tmp_path)["features"], strict=False):
        true, built = (shape(each["geometry"]) for each in (source, made))
        assert built.bounds[0] >= -180
        assert built.bounds[2] <= 180
        true, built = (shapely.transform(each, lambda xy: xy % 360).buffer(0) for each in (true, built))
        assert overlap(true, built) > 0.98


def test_a_projected_file_comes_out_in_longitude_and_latitude(district, tmp_path):
    given = feature(affinity.rotate(box(0, 0, 14, 8), 20))
    true, to_map = shape(given["geometry"]), Transformer.from_crs("EPSG:4326", "EPSG:3857", always_xy=True)
    given["geometry"] = mapping(shapely.transform(true, to_map.transform, interleaved=False))
    made = exported(district(given, projection="EPSG:3857"), tmp_path)
    assert overlap(true, shape(made["features"][0]["geometry"])) > 0.98


@pytest.mark.parametrize(
    ("tag", "size", "kind"),
    [
        ("shed", (2, 2), "store"),
        ("yes", (4, 3), "store"),
        (" Garages", (18, 6), "store"),
        ("church", (18, 9), "chapel"),
        ("roof", (8, 5), "colonnade"),
        ("kiosk", (3, 3), "shop"),
        ("retail", (14, 10), "shop"),
        ("office", (14, 10), "office"),
        ("school", (16, 10), "schoolroom"),
        ("industrial", (20, 12), "workshop"),
    ],
)
def test_what_is_no_home_is_built_for_its_use_and_has_no_bedroom(district, tag, size, kind):
    town = district(feature(box(0, 0, *size), tag, None), furnished=True)
    assert kind in kinds(town.plots[0])
    assert "bedroom" not in kinds(town.plots[0])
    assert hw.check(town) == []


def test_levels_give_the_storeys_and_the_mix_gives_the_homes(district):
    homes = feature(box(0, 0, 15, 12), "yes", "2.5"), feature(box(30, 0, 33, 3), "shed", 3)
    inn, shed = district(*homes, mix="tavern").plots
    assert (inn.brief, len(inn.building.main_storeys)) == ("tavern", 3)
    assert (shed.brief, len(shed.building.main_storeys)) == ("shed", 1)


@pytest.mark.parametrize("angle", [0, 23, 90, 131])
def test_no_door_or_window_opens_into_a_neighbour(district, angle):
    town = district(*terrace(angle), seed=angle)
    assert hw.check(town) == []
    for plot in town.plots:
        others = shapely.union_all([shapely.Polygon(each.outline) for each in town.plots if each is not plot])
        for storey in plot.building.storeys:
            for way in storey.openings:
                middle = plot.in_town((way.span.x0 + way.span.x1) / 2, (way.span.y0 + way.span.y1) / 2)
                if not all(cell in storey.room_at for cell in way.span.flanks()[0]):
                    assert others.distance(shapely.Point(middle)) > 1


def test_a_real_overlap_and_a_window_in_a_party_wall_are_faults(district):
    town = district(*terrace(0))
    first, middle, _ = town.plots
    rules = {fault.rule for fault in hw.check(with_plot(town, first.id, at=(first.at[0] + 4, first.at[1])))}
    assert {"town-overlap", "town-plot", "town-party-wall"} <= rules

    building, (x, y) = middle.building, middle.building.neighbours[3]
    upper = building.storey(1)
    inside = next(cell for cell in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)) if cell in upper.room_at)
    pierced = building.with_openings(
        {1: [*upper.openings, Opening("w", "window", Span.between(inside, (x, y)))]}
    )
    assert "blind-wall" in {fault.rule for fault in hw.check(pierced)}


def test_a_house_in_a_court_is_reached_through_its_neighbours(district):
    ring = [box(0, 0, 40, 9), box(0, 31, 40, 40), box(0, 9, 9, 31), box(31, 9, 40, 31)]
    town = district(*map(feature, ring), feature(box(16, 16, 24, 23)))
    assert all(plot.building for plot in town.plots)
    assert hw.check(town) == []
    for plot in town.plots[:4]:  # with their doors walled up
        ground = plot.building.storey(0)
        windows = [way for way in ground.openings if not way.passable]
        town = with_plot(town, plot.id, building=plot.building.with_openings({0: windows}))
    assert any(fault.rule == "town-door" and "feature-4" in str(fault) for fault in hw.check(town))


def test_what_cannot_be_built_is_listed_and_stops_nothing(district, tmp_path):
    point = {"type": "Feature", "properties": None, "geometry": {"type": "Point", "coordinates": HOME}}
    town = district(
        feature(box(0, 0, 12, 9)),
        feature(box(2, 2, 6, 6)),
        point,
        feature(box(40, 0, 40.5, 0.5)),
        feature(box(0, 0, 9, 9), home=(0, 0)),
        feature(box(-50, -50, 90, 90), None, landuse="residential"),
        feature(box(-400, -400, 400, 400)),
        feature(box(60, 0, 61, 24), levels=4),
        feature(box(80, 0, 90, 8)),
    )
    causes = [
        None,
        "within feature 0",
        "no outline",
        "one cell",
        "km from",
        "landuse",
        "limit",
        "stair",
        None,
    ]
    listed = [each["properties"] for each in exported(town, tmp_path)["features"][: len(causes)]]
    for cause, facts in zip(causes, listed, strict=True):
        assert facts["built"] if cause is None else cause in facts["refusal"]
    assert hw.check(town) == []
    hw.save(town, tmp_path / "map.svg")
    with pytest.raises(hw.HousewrightError, match="no footprint that can be built"):
        district(point)


def test_a_building_is_the_same_alone_in_the_whole_and_from_a_saved_plan(district, tmp_path):
    row, far = terrace(23), feature(box(900, 400, 910, 408))
    whole = district(*row, far)
    assert district(far).plots[0].building == whole.plots[3].building
    assert district(*row[::-1]).plots[1].building == whole.plots[1].building
    assert district(far, seed=2).plots[0].building != whole.plots[3].building
    (nearest,) = district(*row, far, houses=1).plots
    assert nearest.building == whole.plot(nearest.id).building
    hw.save(district(*row, far, build=False), tmp_path / "plan.json")
    assert hw.build_plot(hw.load(tmp_path / "plan.json"), "feature-1") == whole.plots[1].building
    hw.save(whole, tmp_path / "whole.json")
    assert hw.load(tmp_path / "whole.json") == whole


def test_geojson_holds_the_tags_the_credit_and_each_storeys_rooms(district, tmp_path):
    court = box(0, 0, 24, 22) - box(8, 8, 16, 14)
    town = district(feature(court, levels=2, name="Åbo <hus>"), top={"attribution": "© Mappers"})
    made = exported(town, tmp_path)
    building, *rooms = made["features"]
    assert made["attribution"] == "© Mappers"
    assert building["properties"].items() >= {"name": "Åbo <hus>", "building": "house", "storeys": 2}.items()
    outline = shape(building["geometry"])
    assert outline.exterior.is_ccw
    assert not outline.interiors[0].is_ccw
    assert len({each["id"] for each in rooms}) == building["properties"]["rooms"]
    upstairs = [each for each in rooms if each["properties"]["level"] == 1]
    assert overlap(shapely.union_all([shape(each["geometry"]) for each in upstairs]), outline) > 0.99
    assert exported(town, tmp_path, storey=1)["features"][1:] == upstairs


def test_geojson_needs_a_place_on_the_globe(tmp_path):
    with pytest.raises(hw.HousewrightError, match="no place on the globe"):
        hw.save(village(), tmp_path / "village.geojson")


def test_settings_that_the_footprints_settle_say_so(district, tmp_path):
    district(feature(box(0, 0, 3, 3)))
    with pytest.warns(HousewrightWarning, match="walls has no effect"):
        town = hw.town(footprints=tmp_path / "quarter.geojson", walls=True, terrain="arid")
    assert town.wall is None
    assert town.plots[0].building.brief.terrain == "arid"


def test_in_3d_a_city_block_is_paved_round_and_a_house_stands_on_grass(district, tmp_path):
    town = district(feature(box(0, 0, 30, 25)), feature(box(100, 0, 109, 8)), build=False)
    hw.save(town, tmp_path / "town.glb")
    model = (tmp_path / "town.glb").read_bytes()
    paved = shapely.MultiPoint([at[::2] for lot in primitives(model, "paving") for at in lot["POSITION"]])
    assert [paved.convex_hull.contains(shapely.Polygon(plot.outline)) for plot in town.plots] == [True, False]


def test_buildings_that_touch_only_at_a_corner_keep_out_of_each_others_rooms(district):
    one = shapely.Polygon([(0, 0), (-12, 0), (-14, -10), (0, -10)])
    other = shapely.Polygon([(0, 0), (12, 0), (14, 10), (0, 10)])
    town = district(feature(one), feature(other))
    assert all(plot.building.storey(0).lines for plot in town.plots)
    assert hw.check(town) == []
