"""A footprint's slanted edges are built as they are, with windows in them and a roof that follows them."""

import math
from collections import defaultdict
from itertools import pairwise

import numpy as np
import pytest
import shapely

import housewright as hw
from housewright.shell import shell_of

TRAPEZIUM = shapely.Polygon([(0, 0), (22, 0), (22, 17), (0, 9)])
BLOCK = shapely.Polygon([(0, 0), (26, 0), (31, 21), (2, 25)], [[(10, 9), (18, 8), (20, 14), (11, 16)]])
ROUND = shapely.Point(0, 0).buffer(8, quad_segs=6)


def built_on(shape, tmp_path, brief="house", **settings):
    (tmp_path / "plot.wkt").write_text(shape.wkt)
    return hw.build(brief, footprint=tmp_path / "plot.wkt", **{"seed": 1, "furnished": False} | settings)


def on_map(building, shape):
    return shapely.transform(
        shape, lambda at: np.array([building.placement.on_map(*p) for p in at / building.cell])
    )


@pytest.mark.parametrize(
    ("shape", "brief", "settings"),
    [
        (TRAPEZIUM, "house", {"cell": "5ft"}),
        (TRAPEZIUM, "manor", {}),
        (BLOCK, "house", {}),
        (BLOCK, "house", {"layout": "split"}),
        (ROUND, "house", {}),
        (ROUND, "house", {"layout": "undivided", "storeys": 1}),
    ],
)
def test_each_storey_has_the_footprints_outline_and_no_stair_is_cut(shape, brief, settings, tmp_path):
    building = built_on(shape, tmp_path, brief, **{"storeys": 2} | settings)
    assert hw.check(building) == []
    for storey in building.main_storeys:
        shell = shell_of(building, storey)
        outline = on_map(building, shell.shapes.indoors)
        assert (outline & shape).area / (outline | shape).area > 0.98
        assert shapely.get_num_coordinates(outline.simplify(0.01)) <= 1.2 * shapely.get_num_coordinates(shape)
        assert shell.cut_cells.isdisjoint(building.flight_cells(storey.level))


def test_a_square_footprint_keeps_to_the_grid(tmp_path):
    assert not built_on(shapely.box(0, 0, 12.4, 8.7), tmp_path).ground_storey.lines


def test_windows_in_a_slanted_wall_keep_one_rhythm_through_the_storeys(tmp_path):
    building = built_on(TRAPEZIUM, tmp_path, storeys=3, attic=False, cellars=0)
    columns = defaultdict(int)
    for storey in building.main_storeys:
        for hole in shell_of(building, storey).apertures:
            if hole.opening.is_glazed and min(map(abs, hole.strip.along)) > 0.1:
                columns[round(hole.line.middle[0], 3)] += 1
    stacked = sorted(at for at, count in columns.items() if count > 1)
    gaps = [after - before for before, after in pairwise(stacked)]
    assert len(stacked) >= 4 and sum(columns[at] for at in stacked) > 0.8 * sum(columns.values())
    assert all(abs(math.remainder(gap, min(gaps))) < 0.01 for gap in gaps)


@pytest.mark.parametrize("shape", [TRAPEZIUM, BLOCK, ROUND])
def test_the_eaves_run_parallel_to_the_walls(shape, tmp_path):
    building = built_on(shape, tmp_path, storeys=1, roof="hipped", attic=False)
    (roof,) = building.roofs
    walls = shell_of(building, building.ground_storey).shapes.indoors.simplify(0.01).boundary
    middles = [np.add(a.start, b.start) / 2 for ring in roof.outline for a, b in pairwise([*ring, ring[0]])]
    assert len(middles) == sum(len(part.coords) - 1 for part in shapely.get_parts(walls))
    assert np.ptp(shapely.distance(walls, shapely.points(middles))) < 0.01


def test_an_oblique_wing_ends_in_a_gable(tmp_path):
    wing = shapely.LineString([(14, 4), (26, 14)]).buffer(3.5, cap_style="flat")
    building = built_on(shapely.box(-12, 0, 17, 8) | wing, tmp_path, storeys=1, roof="gabled", attic=False)
    ring = building.roofs[0].outline[0]
    verges = [np.subtract(b.start, a.start) for a, b in pairwise([*ring, ring[0]]) if a.kind == "verge"]
    assert any(abs(verge).min() > 3 for verge in verges)
