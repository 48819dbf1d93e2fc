from itertools import pairwise

import numpy as np
import pytest
from mesh.specimens import model_of, tower
from mesh.surveys import flickers, reach, triangles
from msgspec.structs import replace
from sketches import sketch

from housewright.model.geometry import Side, Span
from housewright.model.storey import Opening
from housewright.solids.stairs.rails import flight_rails
from housewright.solids.stairs.stairwells import stairwells
from housewright.solids.stairs.treads import MAX_RISER_M, treads

UP, DOWN = np.array([0, 1, 0]), np.array([0, -1, 0])
CELL = 0.9
RAIL_HEIGHTS = np.arange(0.9, 1.2, 0.04)


def level(side):
    dx, dy = side.step
    return np.array([dx, 0, dy])


@pytest.fixture(
    scope="module",
    params=[
        (shape, height, margin)
        for shape in ("straight", "quarter-turn", "dog-leg")
        for height, margin in ((2.4, 0), (2.4, 1), (4.2, 1))
    ],
    ids=str,
)
def stacked(request):
    shape, height, margin = request.param
    wells = [well for well in stairwells(height, CELL) if well.shape == shape]
    building = tower(wells[request.param_index % len(wells)], CELL, height, margin=margin)
    return building, triangles(model_of(building))


def standing_places(building):
    """Each tread, and the point on top of its middle."""
    for stair in building.stairs:
        for tread in treads(building, stair):
            x, y = tread.box.middle
            yield tread, np.array([x, building.storey(stair.levels[0]).elevation + tread.top, y])


def test_the_risers_are_equal_and_end_level_with_the_upper_floor(stacked):
    building, _ = stacked
    tops = [0] + [tread.top for tread in treads(building, building.stairs[0]) if not tread.landing]
    assert np.diff(tops) == pytest.approx(tops[1])
    assert tops[1] <= MAX_RISER_M + 1e-9
    assert tops[-1] == pytest.approx(building.storeys[0].height)


def test_each_tread_is_solid_and_has_two_metres_over_its_nosing(stacked):
    building, faces = stacked
    for tread, place in standing_places(building):
        to_nosing = 0 if tread.landing else tread.box.length(tread.heading) / 2 - 0.001
        nosing = place - level(tread.heading) * to_nosing
        assert reach(faces, nosing + 0.1 * UP, DOWN) == pytest.approx(0.1, abs=0.001)
        assert reach(faces, nosing + 0.1 * UP, UP) >= 1.9


def test_a_flight_on_the_smallest_cell_is_three_quarters_of_a_metre_clear(stacked):
    building, faces = stacked
    for tread, place in standing_places(building):
        across = np.cross(level(tread.heading), UP)
        for height in (0.02, 0.5, 0.92, 1.02, 1.9):
            eye = place + height * UP
            assert reach(faces, eye, across) + reach(faces, eye, -across) >= 0.75


def test_nobody_can_fall_off_the_side_of_a_flight(stacked):
    building, faces = stacked
    for tread, place in standing_places(building):
        for way in map(level, Side):
            if tread.landing or not way @ level(tread.heading):
                railed = min(reach(faces, place + UP * height, way) for height in RAIL_HEIGHTS) < 0.5
                drop = reach(faces, place + way * 0.6 + UP * 0.5, DOWN) - 0.5
                assert railed or drop <= MAX_RISER_M + 0.001


def test_the_hole_is_railed_but_for_the_ways_on_to_the_stairs(stacked):
    building, faces = stacked
    stair = building.stairs[0]
    for storey in building.storeys[1:]:
        for cell, side in ((cell, side) for cell in stair.cells() for side in Side):
            if (beside := side.of(cell)) in storey.room_at and beside not in stair.cells():
                way_on = (cell, beside) == stair.path[-2:] or (
                    storey.level == 1 and (beside, cell) == next(pairwise(stair.path))
                )
                hip = [(beside[0] + 0.5) * CELL, storey.elevation + 0.92, (beside[1] + 0.5) * CELL]
                assert (reach(faces, hip, level(side.opposite)) > CELL / 2) == way_on


def test_nothing_on_a_stair_flickers(stacked):
    assert flickers(stacked[1]) == []


def test_a_flight_between_walls_needs_a_rail_only_where_a_wall_is_open():
    plan = " ".join(["AB"] * 6)
    building = sketch(plan, plan, paths=[[(0, y) for y in range(6)]])
    assert flight_rails(building, building.stairs[0]) == []

    arch = Opening("arch-1", "arch", Span(1, 2, 1, 4))
    ground = replace(building.storeys[0], openings=(arch,))
    (rail,) = flight_rails(replace(building, storeys=(ground, building.storeys[1])), building.stairs[0])
    assert rail.box == pytest.approx((0.94, 2, 1, 4))
    assert (rail.low, rail.high) == pytest.approx((0.7, 2.1))


def test_a_flight_may_turn_on_its_first_and_its_last_cell():
    plan = " ".join(["AA"] * 6)
    faces = triangles(model_of(sketch(plan, plan, paths=[[(1, 0), *((0, y) for y in range(6)), (1, 5)]])))
    assert reach(faces, (0.5, 1.15, 0.5), DOWN) == pytest.approx(1, abs=0.001)
    assert reach(faces, (0.5, 3.95, 5.5), DOWN) == pytest.approx(1, abs=0.001)
    assert flickers(faces) == []
