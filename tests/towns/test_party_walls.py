"""Neighbours in a district share one line, and the cellars of a town keep to their land."""

import pytest
import shapely
from msgspec.structs import replace
from shapely.geometry import shape
from towns.quarters import district_in, exported, feature, on_globe
from towns.specimens import village, with_plot

import housewright as hw
from housewright.checks.towns.survey import TownSurvey
from housewright.model.cellars import light_wells
from housewright.towns.access import kept_to_land

WEST = shapely.Polygon([(0, 0), (11.3, 0), (15.1, 12.4), (0, 12.4)])
EAST = shapely.Polygon([(11.3, 0), (26, 0), (26, 12.4), (15.1, 12.4)])


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    cellars = ({"building:levels:underground": count} for count in (1, 0))
    features = (feature(each, levels=2, **tags) for each, tags in zip((WEST, EAST), cellars, strict=True))
    return district_in(tmp_path_factory.mktemp("pair"), *features)


def test_neighbours_meet_face_to_face_with_blind_walls(pair):
    west, east = TownSurvey(pair).footings
    assert hw.check(pair) == []
    assert (west & east).area < 0.1 and (west.boundary & east.buffer(0.01)).length > 12.9


def test_the_geojson_has_the_true_outlines(pair, tmp_path):
    west, east = (shape(each["geometry"]) for each in exported(pair, tmp_path)["features"][:2])
    for built, true in ((west, on_globe(WEST)), (east, on_globe(EAST))):
        assert (built & true).area / (built | true).area > 0.98
    assert (west & east).area < 1e-3 * west.area and west.distance(east) < 1e-7


def test_levels_underground_are_cellars_and_not_storeys(pair, tmp_path):
    facts = [each["housewright"] for each in exported(pair, tmp_path)["features"][:2]]
    assert [(each["storeys"], each["cellars"]) for each in facts] == [(2, 1), (2, 0)]


@pytest.mark.parametrize(("east", "rule"), [(0.5, "town-slit"), (-0.65, "town-overlap")])
def test_a_party_wall_that_is_out_of_its_place_is_a_fault(pair, east, rule):
    plot = pair.plots[1]
    moved = with_plot(pair, plot.id, at=(plot.at[0] + east, plot.at[1]))
    assert rule in {fault.rule for fault in hw.check(moved)}


def test_a_light_well_off_its_land_is_a_fault_and_is_not_built():
    def wells(building):
        return [well for storey in building.storeys for well in light_wells(building, storey)]

    plot = next(plot for plot in village().plots if wells(plot.building))
    width, depth = plot.size
    corners = shapely.box(0, 0, width, depth).buffer(0.45, join_style="mitre").exterior.coords[:-1]
    tight = replace(plot, outline=tuple(plot.in_town(*corner) for corner in corners))
    assert any(
        "light well" in fault.message
        for fault in hw.check(with_plot(village(), plot.id, outline=tight.outline))
    )
    bare = plot.building.with_storeys(replace(plot.building.ground_storey, steps=()))
    assert len(wells(kept_to_land(bare, tight))) < len(wells(bare))
