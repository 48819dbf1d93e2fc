"""What holds of a town as it is laid out."""

import math
from collections import Counter
from random import Random
from statistics import mean

import numpy as np
import pytest
import shapely
from shapely import LineString, Point, Polygon, get_parts, union_all
from towns.specimens import laid_out, temple_of

import housewright as hw
from housewright.layouts.offset_grid import OffsetGrid, runs
from housewright.model.geometry import Rect, cells_of
from housewright.model.town import Street
from housewright.towns.blocks import divide
from housewright.towns.seeds import seed_at


def walled():
    return laid_out(seed=5, walls=True)


def houses(town, brief=None):
    return [plot for plot in town.plots if not plot.gods and brief in (None, plot.brief)]


def from_the_forum(town, plot):
    return Polygon(town.areas[0].outline).distance(Point(plot.middle))


@pytest.mark.parametrize("count", [1, 2, 7, 11, 30, 61])
@pytest.mark.parametrize("preset", ["town", "village"])
def test_there_are_exactly_as_many_houses_as_were_asked_for(preset, count):
    town = laid_out(preset=preset, houses=count, seed=count, walls=count % 2 == 1, harbour=count % 3 == 1)
    assert len(houses(town)) == count
    assert hw.check(town) == []


def test_the_offset_grid_leaves_no_gap_and_no_overlap():
    rng, grid = Random(1), OffsetGrid(range(0, 61, 10), range(0, 41, 10))
    agreed = {((x, y), rng.random() < 0.5) for x in range(1, 6) for y in range(1, 4)}
    grid.offset(runs((6, 4), agreed), 3, 1.0, lambda bay, deep: range(6, 15), {}, rng)
    bays = [grid.cells_of(Rect(*bay, 1, 1)) for bay in Rect(0, 0, 6, 4).cells()]
    assert sorted(cells_of(bays)) == sorted(Rect(0, 0, 60, 40).cells())
    assert len({bay[2:] for bay in bays}) > 5


def test_a_main_street_runs_from_each_gate_to_the_forum():
    town = walled()
    forum = Polygon(town.areas[0].outline)
    mains = union_all([LineString(street.line).buffer(1) for street in town.streets if street.rank == "main"])
    assert len(town.gates) == 4 and len(get_parts(mains | forum)) == 1
    assert all(mains.contains(Point(gate.at)) for gate in town.gates)
    assert {street.rank for street in town.streets} == {"road", "main", "street", "alley"}


def test_houses_are_tall_and_terraced_in_the_middle_and_thin_out():
    town = walled()
    ordered = sorted(houses(town), key=lambda plot: from_the_forum(town, plot))
    inner, outer = ordered[:50], ordered[-50:]
    assert mean(plot.order.storeys for plot in inner) > 3 > 2 > mean(plot.order.storeys for plot in outer)
    assert (
        sum(bool(plot.order.blind) for plot in inner)
        > 40
        > 10
        > sum(bool(plot.order.blind) for plot in outer)
    )
    assert mean(Polygon(plot.outline).area for plot in outer) > 1.5 * mean(
        Polygon(p.outline).area for p in inner
    )
    assert 0 < sum(not Polygon(town.limits).contains(Point(plot.middle)) for plot in ordered) < 20


def test_taverns_stand_by_the_forum_and_the_gates_and_smithies_at_the_edge():
    town = walled()
    taverns = [plot.middle for plot in houses(town, "tavern")]
    assert min(from_the_forum(town, plot) for plot in houses(town, "tavern")) < 15
    assert all(min(math.dist(gate.at, tavern) for tavern in taverns) < 50 for gate in town.gates)
    usual = mean(from_the_forum(town, plot) for plot in houses(town))
    assert all(from_the_forum(town, plot) > usual for plot in houses(town, "smithy"))


def test_the_temples_stand_where_vitruvius_would_have_them():
    town = laid_out(seed=2, houses=70, walls=True, harbour=True)
    limits, sea = Polygon(town.limits), Polygon(town.water.outline)
    within = [plot for plot in town.plots if limits.contains(Point(plot.middle))]
    assert max(within, key=lambda plot: town.height(*plot.middle)).gods == ("Jupiter", "Juno", "Minerva")
    assert from_the_forum(town, temple_of(town, "Mercury")) < 20
    assert not any(temple_of(town, god) in within for god in ("Mars", "Vulcan", "Venus"))
    assert sea.distance(Point(temple_of(town, "Venus").middle)) < 40
    assert sea.distance(Polygon(town.areas[0].outline)) < 4


def test_the_mix_sets_the_shares():
    town = hw.town(houses=20, seed=1, mix="Cottage=60%, smithy:30, tavern=10, manor=0", build=False)
    assert Counter(plot.brief for plot in houses(town)) == {"cottage": 12, "smithy": 6, "tavern": 2}


def test_a_village_is_a_dozen_houses_along_lanes():
    town = laid_out(preset="village", seed=4)
    assert len(town.plots) == 12 and town.areas[0].kind == "green"
    assert {street.rank for street in town.streets} == {"main", "road"}


def test_a_seed_comes_from_the_towns_and_the_place():
    town = walled()
    assert all(plot.seed == seed_at(5, plot.at) != seed_at(6, plot.at) for plot in town.plots)
    assert len({plot.seed for plot in town.plots}) == len(town.plots)


def test_a_town_lies_on_a_heightmap_and_keeps_off_its_cliff(tmp_path):
    y, x = np.mgrid[0:200, 0:200] * 2.0
    np.save(tmp_path / "scarp.npy", 0.05 * y + 15 * (x > 250))
    town = hw.town(houses=30, seed=1, heightmap=tmp_path / "scarp.npy", heightmap_pixel=2, build=False)
    assert town.height(10, -20) == pytest.approx(0.05 * (199 - 20), abs=0.01)
    assert all(x < 51 for street in town.streets for x, _ in street.line)
    assert town.charter.heightmap == "scarp.npy" and hw.check(town) == []


@pytest.mark.parametrize(
    ("heights", "words"),
    [
        (np.zeros((60, 60)), "covers 59 × 59 m"),
        (np.mgrid[0:400, 0:400][0] * 0.9, "too steep"),
        (np.full((400, 400), -32768), "no data"),
    ],
)
def test_a_heightmap_that_will_not_do_is_refused(tmp_path, heights, words):
    np.save(tmp_path / "land.npy", heights)
    with pytest.raises(hw.HousewrightError, match=words):
        hw.town(houses=30, seed=1, heightmap=tmp_path / "land.npy", build=False)


def test_steps_may_not_stand_out_where_an_alley_runs_in_aslant():
    streets = Street("main", 7, ((-50, 0), (50, 0))), Street("alley", 3, ((0, 0), (-30, -40)))
    nothing = shapely.Polygon()
    fronts = divide(shapely.box(-50, -40, 50, 0), nothing, nothing, streets, nothing)
    front = next(each for each in fronts if each.rank == "main" and each.start[0] > -10)
    assert [front.stoop_between(left, left + 6) for left in (0, 6)] == [0, 2]


def test_two_flights_do_not_meet_in_an_inside_corner_of_a_block():
    assert hw.check(hw.town(houses=20, seed=1, furnished=False, temples=False, jobs=1)) == []
