"""What a NavMesh does at the edges of its rules, and what it exports."""

import json
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from rectangles.boards import drawn, seeded

import housewright as hw

GAP = drawn("""
    .....
    ##.##
    .....
""")


def test_a_path_is_its_ends_and_its_turns():
    path = hw.NavMesh(GAP).path((0.5, 0.5), (0.5, 2.5))
    assert path.tolist() == [[0.5, 0.5], [2, 1], [2, 2], [0.5, 2.5]] and path.dtype == float


def test_a_corner_that_is_only_grazed_is_no_turn():
    assert hw.NavMesh(drawn("... #.. ##.")).path((0, 1), (2, 3)).tolist() == [[0, 1], [1, 1], [2, 2], [2, 3]]
    assert hw.NavMesh(drawn("... #.. ##.")).path((0, 0), (3, 3)).tolist() == [[0, 0], [3, 3]]


def test_an_agent_passes_a_gap_exactly_its_width_and_no_narrower():
    path = hw.NavMesh(GAP, agent_radius=0.5).path((0.5, 0.5), (4.5, 2.5))
    assert path.tolist() == [[0.5, 0.5], [2.5, 0.5], [2.5, 2.5], [4.5, 2.5]]
    roomy = np.pad(GAP, ((1, 1), (0, 0)), constant_values=True)
    wider = hw.NavMesh(roomy, agent_radius=0.50001)
    assert wider.holds((1, 1)) and wider.holds((4, 4)) and wider.path((1, 1), (4, 4)) is None


@pytest.mark.parametrize("radius", [0, 1e-12, 1e-6, 0.25, 0.5])
def test_nothing_slips_between_cells_that_meet_at_a_corner(radius):
    assert hw.NavMesh(drawn(".# #."), radius).path((0.5, 0.5), (1.5, 1.5)) is None


def test_an_end_on_such_a_corner_is_in_the_south_east_cell():
    mesh = hw.NavMesh(drawn(".# #."))
    assert mesh.path((1, 1), (2, 2)).tolist() == [[1, 1], [2, 2]]
    assert mesh.path((0, 0), (1, 1)) is None
    assert not hw.NavMesh(drawn("#. .#")).holds((1, 1))


def test_an_end_in_an_obstacle_has_no_path_but_has_a_nearest_place():
    mesh = hw.NavMesh(GAP, 0.25)
    assert mesh.path((0.5, 1.4), (2.5, 0.5)) is None and mesh.path((2.5, 0.5), (0.5, 0.9)) is None
    assert mesh.nearest((0.5, 1.4)) == (0.5, 0.75) and mesh.holds((0.5, 0.75))


@pytest.mark.parametrize(("point", "place"), [((5.2, 0.5), (5, 0.5)), ((-40, 1.4), (0, 1)), ((9, 9), (5, 3))])
def test_a_point_off_the_map_has_a_nearest_place_too(point, place):
    assert hw.NavMesh(GAP).nearest(point) == place


@pytest.mark.parametrize("radius", [0, 0.5])
def test_one_cell_and_open_maps_are_crossed_straight(radius):
    assert hw.NavMesh([[1]], radius).path((0.5, 0.5), (0.5, 0.5)).tolist() == [[0.5, 0.5]] * 2
    assert hw.NavMesh(np.ones((4, 9)), radius).path((1, 1), (8, 3)).tolist() == [[1, 1], [8, 3]]


@pytest.mark.parametrize("shape", [(0, 0), (0, 3), (1, 1), (3, 4)])
@pytest.mark.parametrize("radius", [0, 0.3])
def test_a_map_with_no_free_cell_has_no_path(shape, radius):
    mesh = hw.NavMesh(np.zeros(shape, bool), radius)
    assert mesh.path((0, 0), (0, 0)) is None and mesh.nearest((0, 0)) is None
    assert mesh.as_dict()["rects"] == mesh.as_dict()["edges"] == []


@pytest.mark.parametrize("radius", [0.5000001, 0.6, 1e6])
def test_an_agent_larger_than_the_map_fits_nowhere(radius):
    assert hw.NavMesh([[1]], radius + 1e-6).path((0.5, 0.5), (0.5, 0.5)) is None


@pytest.mark.parametrize(
    ("point", "words"),
    [((5.1, 0), "off the map"), ((0, -1), "y from 0 to 3")]
    + [(point, "finite numbers") for point in [(np.nan, 0), (0, np.inf), (1,), (1, 2, 3), "12", None, 4]],
)
def test_a_bad_point_is_refused(point, words):
    with pytest.raises(hw.HousewrightError, match=f"goal.*{words}"):
        hw.NavMesh(GAP).path((0, 0), point)


@pytest.mark.parametrize(
    "settings",
    [{"agent_radius": radius} for radius in (-1, np.nan, np.inf, "wide", None)]
    + [{"xs": xs} for xs in ([0, 1], [0, 1, 1, 2, 3, 4], [0, 1, 2, 3, 4, np.nan], "abcdef")],
)
def test_a_bad_radius_or_bad_lines_are_refused(settings):
    with pytest.raises(hw.HousewrightError, match=r"radius must be|xs must be 6 rising"):
        hw.NavMesh(GAP, **settings)


def test_a_radius_that_would_make_too_fine_a_grid_is_refused(monkeypatch):
    monkeypatch.setattr("housewright.rectangles.uneven.MAX_CELLS", 100)
    board = np.indices((9, 9)).sum(axis=0) % 2
    with pytest.raises(hw.HousewrightError, match="Use no radius"):
        hw.NavMesh(board, 0.1)


def test_changing_the_grid_afterwards_changes_no_path():
    grid = GAP.copy()
    mesh = hw.NavMesh(grid)
    grid[:] = False
    assert len(mesh.path((0.5, 0.5), (0.5, 2.5))) == 4


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("radius", [0, 0.25])
def test_the_export_has_every_edge_that_two_rectangles_share(seed, radius):
    grid = seeded(seed)
    exported = json.loads(json.dumps(hw.NavMesh(grid, radius).as_dict()))
    boxes = [(x, y, x + w, y + h) for x, y, w, h in exported["rects"]]
    shared = {}
    for (i, one), (j, other) in combinations(enumerate(boxes), 2):
        x0, y0, x1, y1 = *np.maximum(one, other)[:2], *np.minimum(one, other)[2:]
        assert x0 >= x1 or y0 >= y1
        if x0 <= x1 and y0 <= y1 and (x0, y0) != (x1, y1):
            shared[i, j] = [x0, y0, x1, y1]
    assert {tuple(sorted(edge["rects"])): edge["span"] for edge in exported["edges"]} == shared
    assert len(exported["edges"]) == len(shared)
    if not radius:
        fewest = hw.cover(grid)
        assert replace(fewest, rects=np.array(exported["rects"], int).reshape(-1, 4)).verify(grid) == []
