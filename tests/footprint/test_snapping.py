"""Turning a shape to its axis and choosing its cells."""

import statistics
from pathlib import Path

import numpy as np
import pytest
import shapely
from shapely import MultiPolygon, Polygon, box
from shapely.affinity import rotate

from housewright.errors import HousewrightWarning
from housewright.model.geometry import Rect, regions
from housewright.model.outline import holes, rects_of
from housewright.readers.footprint import read_footprints, snap
from housewright.readers.footprint.raster import coverage

SAMPLES = Path(__file__).parents[3] / "shared" / "data" / "footprints"


def overlap(site, shape):
    """Intersection over union, with the cells put back on the map."""
    cells = shapely.union_all([box(r.x, r.y, r.east, r.south) for r in rects_of(site.cells)])
    placed = shapely.transform(cells, site.placement.on_map, interleaved=False)
    return placed.intersection(shape).area / placed.union(shape).area


def pinches(site):
    cells = site.cells
    return [
        (x, y)
        for x, y in cells
        for dx in (-1, 1)
        if (x + dx, y + 1) in cells and (x + dx, y) not in cells and (x, y + 1) not in cells
    ]


def count_regions(site):
    return len(list(regions(site.cells)))


@pytest.mark.parametrize(("clockwise", "bearing"), [(10, 10), (-40, -40), (60, 60), (100, -80), (170, -10)])
def test_the_long_side_goes_east_west(read, clockwise, bearing):
    site = read(rotate(box(0, 0, 16, 7), -clockwise).wkt)
    assert (site.size, len(site.cells), site.placement.bearing) == ((16, 7), 112, bearing)


def test_a_nearly_square_house_takes_the_smallest_turn(read):
    site = read(rotate(box(0, 0, 10, 11), -10).wkt)
    assert (site.size, site.placement.bearing) == ((10, 11), 10)


def test_a_deep_house_that_is_square_to_the_axes_is_not_turned(read):
    site = read(box(0.3, 0.3, 6.3, 20.3).wkt)
    assert (site.size, site.placement.bearing) == ((6, 20), 0)


def test_the_axis_follows_the_walls_of_a_terrace_in_echelon(read):
    terrace = shapely.union_all([box(5 * n, 3 * n, 5 * n + 8, 3 * n + 6) for n in range(6)])
    site = read(rotate(terrace, -12).wkt)
    assert (site.placement.bearing, len(site.cells)) == (12, terrace.area)


def test_walls_slightly_off_straight_get_no_steps(read):
    site = read(Polygon([(0, 0), (20.3, 0), (20.7, 10.7), (0.2, 10.3)]).wkt)
    assert len(rects_of(site.cells)) == 1


def test_a_small_spike_and_slot_are_tidied_away_and_a_porch_stays(read, drawn):
    house = box(0, 0, 14, 8) | box(3, 8, 3.8, 8.8) | box(5, -2, 8, 0)
    site = read((house - box(9, 7.2, 9.8, 8)).wkt)
    assert drawn(site) == ["#" * 14] * 8 + [".....###......"] * 2


def test_a_courtyard_is_kept_and_a_shaft_is_filled(read):
    site = read((box(0, 0, 20, 12) - box(4, 4, 6, 6) - box(10, 3, 11, 9)).wkt)
    assert [len(hole) for hole in holes(site.cells)] == [4]


def test_a_courtyard_behind_a_thin_wall_stays_enclosed(read):
    site = read((box(0, 0, 16, 12) - box(5, 0.2, 11, 7)).wkt)
    assert len(holes(site.cells)) == 1


def test_a_ring_that_touches_itself_makes_a_courtyard(read):
    site = read("POLYGON ((0 0, 6 0, 4 4, 4 8, 8 8, 8 4, 6 0, 12 0, 12 12, 0 12, 0 0))")
    assert (len(holes(site.cells)), pinches(site)) == (1, [])


@pytest.mark.parametrize("width", [0.01, 0.3, 0.9])
@pytest.mark.parametrize("rise", [0, 3, 9])
def test_a_narrow_neck_stays_connected(read, width, rise):
    neck = shapely.LineString([(7, 4.02), (17, 4.02 + rise)]).buffer(width / 2)
    shape = box(0, 0, 8, 8) | neck | box(16, rise, 24, rise + 8)
    site = read(shape.wkt)
    assert (count_regions(site), pinches(site)) == (1, [])
    assert overlap(site, shape) > 0.85


def test_parts_that_meet_at_a_corner_are_joined(read):
    site = read(MultiPolygon([box(0, 0, 5, 5), box(5, 5, 10, 10)]).wkt)
    assert (count_regions(site), pinches(site), len(site.cells)) == (1, [], 51)


@pytest.mark.parametrize("gap", [0.3, 1, 12])
def test_separate_parts_stay_separate(read, gap):
    shape = rotate(MultiPolygon([box(0, 0, 10, 8), box(10 + gap, 0, 16 + gap, 5)]), 25)
    site = read(shape.wkt)
    assert count_regions(site) == 2
    assert overlap(site, shape) > 0.9


def test_a_crumb_is_left_out_with_a_warning_however_far_off(read):
    with pytest.warns(HousewrightWarning, match="a separate part of under 4 m²"):
        site = read(MultiPolygon([box(5000, 0, 5001, 1), box(0, 0, 10, 8)]).wkt)
    assert site.size == (10, 8)


def test_cover_is_the_share_of_each_cell_that_the_shape_holds():
    shape = rotate(box(3, 3, 11, 9) - box(5, 5, 8, 7), 33)
    exact = [[shape.intersection(box(x, y, x + 1, y + 1)).area for x in range(15)] for y in range(13)]
    assert coverage(shape, (15, 13)) == pytest.approx(np.array(exact), abs=0.02)


@pytest.mark.parametrize("seed", range(60))
def test_any_one_building_snaps_to_one_sound_region(read, seed):
    random = np.random.default_rng(seed)
    walk = random.uniform(0, 30, (random.integers(3, 9), 2))
    wings = [
        shapely.LineString(walk[n : n + 2]).buffer(random.choice([0.1, 0.6, 2, 4]), cap_style="square")
        for n in range(len(walk) - 1)
    ]
    cell = random.choice([0.5, 1.0, 1.524]).item()
    site = read(shapely.union_all([*wings, shapely.Point(walk[0]).buffer(3)]).wkt, cell=cell)
    assert Rect.around(site.cells) == Rect(0, 0, *site.size)
    assert (count_regions(site), pinches(site)) == (1, [])
    assert all(rects_of(hole, least=int(np.ceil(2 / cell))) for hole in holes(site.cells))


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the sample of real footprints is not beside the project")
@pytest.mark.parametrize(("district", "stride"), [("suburb", 3), ("helsinki", 5)])
def test_real_footprints_keep_their_outlines(district, stride):
    footprints = read_footprints(SAMPLES / f"{district}.geojson")[::stride]
    houses = [footprint for footprint in footprints if footprint.outline().area >= 30]
    assert statistics.median(overlap(snap(house, 1.0), house.outline().shape) for house in houses) >= 0.95
