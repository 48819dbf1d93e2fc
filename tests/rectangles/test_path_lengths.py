"""Paths are the shortest there are, by published lengths and by a visibility graph."""

import runpy
from itertools import pairwise, product
from pathlib import Path

import numpy as np
import pytest
from rectangles.sightlines import Sightlines

import housewright as hw
from housewright.rectangles import kernels, navmesh

MAPS = Path(__file__).parents[3] / "shared" / "data" / "maps"
UNIT = 20  # of the visibility graph's whole numbers, to a cell


def length(points):
    return np.hypot(*np.diff(points, axis=0).T).sum()


def compare(seed, radius, uneven=False, most=9):
    """Every pair of some points on a random map. Returns how many of the paths turn."""
    random = np.random.default_rng(seed)
    width, height = random.integers(1, most + 1, 2) + 2 * (radius // UNIT)
    grid = random.random((height, width)) > random.uniform(0.05, 0.45) / (1 + radius / 8) ** (radius > 10)
    xs, ys = (
        [0, *(random.choice([2, 6, 12, 20, 34], n) if uneven else np.full(n, UNIT)).cumsum().tolist()]
        for n in (width, height)
    )
    oracle = Sightlines(grid, xs, ys, radius)
    # Most coordinates are those of walls, so that points fall on edges and corners and in line with them.
    places = [
        [
            place
            for line in lines
            for place in (line - radius, line + radius, line + 7)
            if 0 <= place <= lines[-1]
        ]
        for lines in (xs, ys)
    ]
    drawn = [tuple(int(random.choice(lot or [0])) for lot in places) for _ in range(40)]
    points = [*filter(oracle.fits, drawn)][:9] + drawn[:2]
    lines = {"xs": np.divide(xs, UNIT), "ys": np.divide(ys, UNIT)} if uneven else {}
    mesh = hw.NavMesh(grid, radius / UNIT, **lines)

    expected, turning = oracle.lengths(points) / UNIT, 0
    for (i, start), (j, goal) in product(enumerate(np.divide(points, UNIT)), repeat=2):
        path = mesh.path(start, goal)
        found = np.inf if path is None else length(path)
        assert found == expected[i, j] or abs(found - expected[i, j]) < 1e-9, (seed, start, goal)
        if path is not None and len(path) > 2:
            turning += 1
            assert [*path[0], *path[-1]] == [*start, *goal]
            if i == 0:
                legs = pairwise(np.rint(path * UNIT).astype(int).tolist())
                assert all(oracle.sees(here, [there]) for here, there in legs), (seed, start, goal)
    return turning


@pytest.mark.parametrize("uneven", [False, True])
@pytest.mark.parametrize("radius", [0, 3, 6, 10, 20])  # at 6, 10 and 20, some passages fit the agent exactly
def test_small_maps_match_a_visibility_graph(radius, uneven):
    assert sum(compare(seed, radius, uneven) for seed in range(20 if radius else 60)) > 100


def test_maps_with_long_sightlines_match_too():
    assert sum(compare(seed, radius, most=18) for seed, radius in product(range(3), (0, 10))) > 100


def test_the_search_is_as_right_with_no_compiler(monkeypatch):
    for kernel, name in ("polyanya", "Search"), ("islands", "islands"), ("islands", "branches"):
        monkeypatch.setattr(navmesh, name, runpy.run_path(Path(kernels.__path__[0], f"{kernel}.py"))[name])
    assert sum(compare(seed, radius) for seed, radius in product(range(100, 110), (0, 10))) > 100


@pytest.mark.parametrize("radius", [0, 0.3, 0.5])
def test_a_large_map_has_the_same_lengths_backward_and_on_its_side(radius):
    """These searches outgrow their first working space, and each runs over another cover."""
    random = np.random.default_rng(5)
    grid = random.random((200, 200)) > 0.15
    mesh, turned = hw.NavMesh(grid, radius), hw.NavMesh(grid.T, radius)
    for start, goal in random.choice(np.argwhere(grid.T), (40, 2)) + 0.5:
        ways = mesh.path(goal, start), turned.path(start[::-1], goal[::-1])
        if (path := mesh.path(start, goal)) is None:
            assert ways == (None, None)
        else:
            assert [*map(length, ways)] == pytest.approx([length(path)] * 2, abs=1e-6)


@pytest.mark.skipif(not MAPS.is_dir(), reason="the Moving AI maps are not in ../shared/data")
def test_every_published_any_angle_length_is_met():
    mesh = hw.NavMesh(hw.read_map(MAPS / "AcrosstheCape.map"))
    queries = np.loadtxt(MAPS / "AcrosstheCape.anyangle.scen", skiprows=1, usecols=range(4, 9))
    assert len(queries) >= 200
    found = [length(mesh.path(query[:2], query[2:4])) for query in queries]
    assert np.abs(found - queries[:, 4]).max() < 1e-6
