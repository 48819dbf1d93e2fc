"""Spirals, ladders and trapdoors in the 3D model."""

import numpy as np
import pytest
from deep import deep_house
from engines.judges import opened
from mesh.specimens import model_of, tower
from mesh.surveys import document, flickers, reach, triangles
from msgspec.structs import replace

from housewright.solids.stairs.spirals import spiral_of
from housewright.solids.stairs.stairwells import ladders, spirals, stairwells

DOWN, UP = (0, -1, 0), (0, 1, 0)


def shut(well, **fields):
    building = tower(well, 1.0, storeys=2, margin=1)
    return replace(building, stairs=(replace(building.stairs[0], hatch=True, **fields),))


def nodes(model, start):
    return [node for node in document(model)["nodes"] if node["name"].startswith(start)]


@pytest.mark.parametrize(
    ("cell", "height", "turn"), [(1.0, 2.8, 0), (1.0, 2.4, 2), (0.9, 3.6, 5), (1.524, 3.0, 7)]
)
def test_a_spiral_is_round_and_has_even_treads_and_headroom_under_the_next(cell, height, turn):
    building = tower(spirals(height, cell)[turn], cell, height, margin=1)
    model, spiral, floor = (
        model_of(building),
        spiral_of(building, building.stairs[0]),
        building.storeys[0].elevation,
    )
    faces = triangles(model)
    radii = np.hypot(*(triangles(model, "stairs-0")[..., ::2] - spiral.centre).T)
    assert ((radii < spiral.newel + 0.001) | (abs(radii - spiral.radius) < 0.01)).all()
    for start, end, top in spiral.treads():
        x, y = spiral.at((start + end) / 2, spiral.walking_radius)
        assert reach(faces, (x, floor + top + 0.1, y), DOWN) == pytest.approx(0.1, abs=1e-3)
        assert reach(faces, (x, floor + top + 0.1, y), UP) > 1.9
    for corner in range(4):  # the floor above fills the corners of the square
        x, y = spiral.at(np.pi / 4 + corner * np.pi / 2, 1.25 * spiral.radius)
        assert reach(faces, (x, floor + height + 0.5, y), DOWN) == pytest.approx(0.5, abs=1e-3)
    assert flickers(faces) == []


def test_a_rail_closes_a_spirals_well_all_round_but_for_the_way_off():
    building = tower(spirals(2.8, 1.0)[0], 1.0, storeys=2, margin=1)
    rails, spiral = triangles(model_of(building), "rails-1"), spiral_of(building, building.stairs[0])
    above = building.storeys[1].elevation + 2

    def is_railed(turn, radius):
        x, y = spiral.at(turn, radius)
        return reach(rails, (x, above, y), DOWN) < 1.1

    assert all(is_railed(turn, spiral.radius + 0.03) for turn in np.radians(range(25, 300, 10)))
    assert not any(is_railed(turn, spiral.radius + 0.03) for turn in np.radians(range(305, 375, 10)))
    assert is_railed(spiral.start - 0.05, 0.5)


def test_a_ladder_stands_in_its_cell_and_stops_under_a_trapdoor_or_goes_on_as_a_handhold():
    bare, closed = tower(ladders()[0], 1.0, storeys=2, margin=1), shut(ladders()[0])
    top = bare.storeys[1].elevation
    for building, highest, rails in ((bare, top + 0.95, 1), (closed, top - 0.06, 0)):
        model = model_of(building)
        points = triangles(model, "ladder").reshape(-1, 3)
        assert (np.floor(points[:, ::2]) == building.stairs[0].path[1]).all()
        assert points[:, 1].max() == pytest.approx(highest, abs=1e-3)
        assert len(nodes(model, "rails-1")) == rails
        assert flickers(triangles(model)) == []


@pytest.mark.parametrize(
    "well", [*ladders()[::5], *(well for well in stairwells(2.8, 1.0)[::9] if well.shape != "quarter-turn")]
)
def test_a_trapdoor_lies_flush_and_swings_up_clear_of_the_way_off(well):
    building = shut(well)
    model, (stair,), floor = model_of(building), building.stairs, building.storeys[1].elevation
    (x, y), (dx, dy) = np.add(stair.path[-2], 0.51), np.subtract(stair.head, stair.path[-2])
    faces, swung = triangles(model), triangles(opened(model), "trapdoor")
    assert reach(faces, (x, floor + 1, y), DOWN) == pytest.approx(1, abs=0.02)
    assert swung[..., 1].min() > floor - 0.01 and swung[..., 1].max() > floor + 0.8
    assert reach(swung, (x, floor + 0.4, y), (dx, 0, dy)) == np.inf
    assert triangles(model, "stairs", "rails", "ladder")[..., 1].max() < floor - 0.05
    assert flickers(faces) == []


def test_a_secret_trapdoor_shows_only_the_floors_own_pattern():
    building = shut(ladders()[0], secret=True)
    model, floor = model_of(building), building.storeys[1].elevation
    tree, (leaf,), (covering,) = document(model), nodes(model, "trapdoor"), nodes(model, "covering")

    def materials(node):
        return {part["material"] for part in tree["meshes"][node["mesh"]]["primitives"]}

    assert leaf["extras"]["secret"] and triangles(model, "trapdoor")[..., 1].max() < floor
    assert materials(covering) & materials(nodes(model, "floor-1")[0])
    # Its vertices are the world's, as the floor's are, so one pattern runs over both.
    own = tree["accessors"][tree["meshes"][covering["mesh"]]["primitives"][0]["attributes"]["POSITION"]]
    assert own["max"] == pytest.approx(triangles(model, "covering").max(axis=(0, 1)), abs=1e-4)


def test_an_outside_hatch_swings_clear_of_the_house_and_no_ground_lies_under_it():
    house = deep_house()
    model = model_of(house)
    swung = triangles(opened(model), "trapdoor-0-1")
    assert swung[..., 0].min() > triangles(model, "walls-0")[..., 0].max() + 0.05
    assert reach(triangles(model, but=("trapdoor",)), (13.2, 1, 3.5), DOWN) > 2
