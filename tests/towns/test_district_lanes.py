"""A building behind others is reached by its lane or its court, and is shut in only if it has neither."""

import itertools

import pytest
import shapely
from shapely import affinity, box
from towns.quarters import feature

import housewright as hw


def huts(gap, angle, width=4.4, depth=5.3):
    corners = ((x * (width + gap), y * (depth + gap)) for x, y in itertools.product(range(4), range(3)))
    outlines = (box(x, y, x + width, y + depth) for x, y in corners)
    return [feature(affinity.rotate(each, angle, origin=(0, 0)), "hut") for each in outlines]


@pytest.mark.parametrize(("gap", "angle", "cell"), [(1.1, 17, 1), (1.6, 0, 1), (2, 64, 1), (2.5, 30, 1.5)])
def test_a_building_with_a_lane_to_it_is_built_and_its_door_is_reached(district, gap, angle, cell):
    town = district(*huts(gap, angle), cell=cell)
    assert [plot.refusal for plot in town.plots] == [None] * 12
    assert hw.check(town) == []


def test_a_crack_is_no_lane(district):
    town = district(*huts(0.5, 0))
    assert [index for index, plot in enumerate(town.plots) if "shut it in" in (plot.refusal or "")] == [4, 7]


def test_a_lane_may_turn_a_corner_and_end_at_the_door(district):
    lane = shapely.LineString([(-1, 3), (11, 3), (11, 8)]).buffer(1, cap_style="flat", join_style="mitre")
    inner = box(8, 8, 14, 14)
    town = district(feature(box(0, 0, 20, 20) - lane - inner, "barn"), feature(inner, "shed"))
    assert all(plot.building for plot in town.plots)
    assert hw.check(town) == []


@pytest.mark.parametrize(("use", "inner"), [("barn", box(14, 14, 18, 18)), ("house", box(7, 7, 12, 25))])
def test_a_building_in_anothers_courtyard_is_reached_through_it(district, use, inner):
    town = district(feature(box(0, 0, 32, 32) - box(7, 7, 25, 25), use), feature(inner, "shed"))
    assert all(plot.building for plot in town.plots)
    assert hw.check(town) == []


def test_a_court_behind_a_court_is_reached(district):
    rings = [box(-r - 4, -r - 4, r + 4, r + 4) - box(-r, -r, r, r) for r in (16, 7)]
    town = district(*(feature(each, "barn") for each in (*rings, box(-2, -2, 2, 2))))
    assert all(plot.building for plot in town.plots)
    assert hw.check(town) == []


def test_no_floor_lies_on_a_neighbours_footprint(district):
    halves = (
        shapely.Polygon([(0, 0), (14, 0), (5, 12), (0, 12)]),
        shapely.Polygon([(14, 0), (22, 0), (22, 12), (5, 12)]),
    )
    plots = district(*(feature(each, "barn") for each in halves)).plots
    for plot, other in itertools.permutations(plots):
        cells = shapely.union_all([box(x, y, x + 1, y + 1) for x, y in plot.building.storey(0).room_at])
        assert not affinity.affine_transform(cells, plot.placing).intersects(
            shapely.Polygon(other.outline).buffer(-0.03)
        )
