"""A building on uneven ground as a model, as a plan, and as a place to walk."""

from functools import cache
from itertools import pairwise

import numpy as np
import pytest
from checks.sound import with_storey
from engines import judges
from ground.sites import hillside, hummocks, objections
from mesh.specimens import model_of
from mesh.surveys import flickers, reach, triangles
from msgspec.structs import replace

import housewright as hw
from housewright.draw import plan_svg
from housewright.draw.plan.ground import CONTOUR
from housewright.solids.ground.outside_steps import RISER_M, perrons

DOWN = np.array([0.0, -1.0, 0.0])


@cache
def cottage():
    return hw.build("cottage", seed=0, slope=30, downhill="south")


@pytest.fixture(scope="module")
def rough(tmp_path_factory):
    file = tmp_path_factory.mktemp("land") / "hummocks.npy"
    np.save(file, hummocks(hw.build("cottage", seed=1), 1))
    return hw.build("cottage", seed=1, heightmap=file)


def test_an_even_slope_takes_few_triangles():
    assert len(triangles(model_of(cottage()), "ground")) < 50


def test_rough_ground_is_modelled_closely_round_the_walls(rough):
    turf = triangles(model_of(rough), "ground")
    for x, y in (
        cell for cell in rough.undercroft.rects[0].grown(1).rim() if cell not in rough.storey(0).room_at
    ):
        assert 50 - reach(turf, (x, 50, y), DOWN) == pytest.approx(rough.ground.at(x, y), abs=0.07)
    assert len(turf) < 2 * np.prod(np.ptp(turf.reshape(-1, 3), axis=0)[::2])


def test_the_masonry_reaches_into_the_ground_and_nothing_flickers(rough):
    for building in (cottage(), rough):
        model = model_of(building)
        assert triangles(model, "undercroft")[..., 1].min() < building.undercroft.bottom
        assert (
            flickers(triangles(model, "ground", "undercroft", "plinth", "steps", "floor-0", "walls-0")) == []
        )


def test_risers_are_easy_and_high_steps_have_parapets():
    building = hw.build("palladian", seed=1, slope=25, downhill="south")
    for perron in perrons(building, building.storey(0)):
        heights = [top for _, top in perron.treads]
        assert all(0 <= high - low <= RISER_M + 1e-9 for high, low in pairwise(heights))
        assert perron.parapets or heights[0] - heights[-1] < 0.8


def test_a_terrace_high_over_the_hillside_has_a_parapet_though_its_steps_are_few():
    building = hillside("AAAAAAAA " * 6, 30, (1, 6, 2, 6), (6, 6, 7, 6), downhill="west")
    (perron,) = perrons(building, building.storey(0))
    assert len(perron.treads) < 5
    assert min(parapet.box.x0 for parapet in perron.parapets) < 1


def test_recast_walks_up_from_the_ground_and_not_without_the_steps(rough):
    if reason := judges.missing():
        pytest.skip(reason)
    hut = hillside("AAAAAA " * 8, 30, (2, 8, 3, 8))
    stump = replace(hut.storey(0).steps[0], onward=())
    stepped, uneven, bare = objections([hut, rough, with_storey(hut, 0, steps=(stump,))])
    assert stepped == uneven == []
    assert bare


def test_the_plan_has_contours_and_heights_only_on_a_slope():
    assert CONTOUR.colour in plan_svg(cottage())
    assert ">−" in plan_svg(cottage())
    assert CONTOUR.colour not in plan_svg(hw.build("cottage", seed=0))


def test_a_route_goes_round_by_the_foot_of_the_steps_and_climbs_them():
    building = hw.build("townhouse", seed=0, slope=30, downhill="south", furnished=False)
    floor = building.storey(0)
    steps = max(floor.steps, key=lambda steps: steps.rect.y)
    hall = next(room for room in floor.rooms if room.kind == "hall").rects[0]
    start = (steps.rect.x + 0.5, steps.rect.south + 2, 0)
    route = hw.routes(building, 0.3).path(start, (hall.east - 0.5, hall.south - 0.5, 0))
    assert route.heights[0] == pytest.approx(building.ground.at(*start[:2]))
    assert route.heights[-1] == floor.elevation
    runs = np.linalg.norm(np.diff(route.points[:, :2], axis=0), axis=1)
    assert (np.abs(np.diff(route.heights)) <= 0.65 * runs + RISER_M).all()
    assert {"step", "parapet"} <= {each.kind for each in hw.routes(building).colliders}
