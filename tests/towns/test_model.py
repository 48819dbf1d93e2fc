"""A town in 3D, measured as a program that opens its GLB would."""

import math
import re
from functools import cache

import numpy as np
import pytest
import shapely
from engines.judges import placed_triangles
from mesh.surveys import document, flickers, reach
from msgspec.structs import replace
from towns.specimens import hamlet, laid_out, scene_of, village

import housewright as hw
from housewright.model.town import Tree
from housewright.towns import yards
from housewright.towns.shapes import paving
from housewright.writers.options import Options
from housewright.writers.towns import refuse_oversized

DOWN = (0, -1, 0)


@cache
def parts():
    return list(placed_triangles(scene_of(hamlet)[".glb"]))


def faces(*starts):
    return np.concatenate([lot for name, lot in parts() if name.startswith(starts)])


def plan(triangles):
    shapes = shapely.polygons(triangles[:, :, ::2])
    return shapes[shapely.area(shapes) > 1e-6]


def names(model):
    return [node["name"] for node in document(model)["nodes"]]


def test_the_land_covers_the_map_once_but_for_the_water_and_the_houses():
    town, turf = hamlet(), plan(faces("land"))
    covered = shapely.union_all(turf)
    assert shapely.area(turf).sum() == pytest.approx(covered.area, abs=0.5)
    hidden = shapely.union_all([shapely.Polygon(town.water.outline), *plan(faces("building"))])
    assert (shapely.box(*town.bounds) - covered - hidden).buffer(-0.005).is_empty


def test_no_house_floats_or_is_buried():
    town, land = hamlet(), faces("land")
    for number, plot in enumerate(town.plots, 1):
        building, storey = plot.building, plot.building.storey(0)
        house = np.concatenate([lot for name, lot in parts() if re.match(rf"building-{number}(_|$)", name)])
        for span, *rooms in (wall for wall in storey.borders if None in wall[1:]):
            x, y = np.mean([span[:2], span[2:]], axis=0) * building.cell
            east, south = span.sides[rooms.index(None)].step
            near, far = (np.array(plot.in_town(x + east * out, y + south * out)) for out in (0, 0.6))
            ground = 99 - reach(land, (far[0], 99, far[1]), DOWN)
            if math.isfinite(ground):  # or else a neighbour stands there
                assert ground < plot.elevation + storey.elevation + 0.05
                inward = np.insert(near - far, 1, 0) / 0.6
                assert reach(house, (far[0], ground - 0.02, far[1]), inward) <= 0.6 or _in_steps(plot, far)


def _in_steps(plot, place):
    cell = plot.building.cell
    middles = (
        plot.in_town((x + 0.5) * cell, (y + 0.5) * cell)
        for steps in plot.building.storey(0).steps
        for x, y in steps.cells()
    )
    return any(math.dist(place, middle) < 1.2 * cell for middle in middles)


def test_nothing_flickers_but_inside_a_tower():
    assert any(plot.order.blind for plot in hamlet().plots)
    towers = shapely.multipoints([tower.at for tower in hamlet().wall.towers]).buffer(2.5)
    found = flickers(faces("building", "curtain", "tower", "gate", "pier"))
    assert [(x, y, z) for x, y, z in found if not shapely.contains_xy(towers, x, z)] == []


def test_the_wall_reaches_the_water_however_high_the_shore(tmp_path):
    hw.save(
        replace(hamlet(), plots=(), trees=(), water=replace(hamlet().water, level=-9.0)), tmp_path / "a.glb"
    )
    lots = list(placed_triangles((tmp_path / "a.glb").read_bytes()))
    for part in ("tower", "curtain"):
        assert min(lot[..., 1].min() for name, lot in lots if name.startswith(part)) < -9


def test_no_fence_stands_in_a_street_or_across_the_path_to_a_door():
    town, fences = hamlet(), shapely.union_all(plan(faces("fence")))
    paths = [path.buffer(0.5) for plot in town.plots for path in yards.paths(plot, plot.building)]
    assert len(paths) >= len(town.plots)
    assert not shapely.intersects(fences, [*paths, *(paving(way).buffer(-0.1) for way in town.streets)]).any()


def test_no_vegetables_are_grown_round_a_tree():
    bare = replace(village(), trees=())
    bed, *others = yards.beds(bare)
    assert list(yards.beds(replace(bare, trees=(Tree(*np.mean(bed, axis=0), 2.0),)))) == others


def test_only_interiors_have_doors_and_rooms_and_no_two_nodes_have_one_name():
    shells, interiors = (names(scene_of(hamlet, **options)[".glb"]) for options in ({}, {"interiors": True}))
    assert not any(name.startswith(("door", "room")) for name in shells)
    assert {"door-0-1-of-1", "room-0-1-of-5"} < set(interiors)
    assert len(set(shells)) == len(shells) and len(set(interiors)) == len(interiors)


def test_a_saved_town_gives_the_same_model(tmp_path):
    hw.save(hamlet(), tmp_path / "town.json")
    hw.save(hw.load(tmp_path / "town.json"), tmp_path / "town.glb")
    assert (tmp_path / "town.glb").read_bytes() == scene_of(hamlet)[".glb"]


def test_a_plot_that_is_yet_to_be_built_has_a_block(tmp_path):
    hw.save(laid_out(houses=2, seed=1, slope=0), tmp_path / "plan.glb")
    found = names((tmp_path / "plan.glb").read_bytes())
    assert [name for name in found if name.startswith(("unbuilt", "building-"))] == ["unbuilt-1", "unbuilt-2"]


def test_interiors_for_too_many_are_refused_before_any_is_modelled(tmp_path):
    crowd = [replace(hamlet().plots[0], id=f"house-{number}", building=None) for number in range(301)]
    with pytest.raises(hw.HousewrightError, match="301 buildings are past the limit of 300"):
        hw.save(replace(hamlet(), plots=tuple(crowd)), tmp_path / "town.glb", interiors=True)


@pytest.mark.parametrize(("cell", "interiors", "limit"), [(30, True, "120,000"), (200, False, "4,000,000")])
def test_too_much_floor_is_refused(cell, interiors, limit):
    vast = tuple(replace(plot, building=replace(plot.building, cell=cell)) for plot in hamlet().plots)
    with pytest.raises(hw.HousewrightError, match=f"m² of floor .* past the limit of {limit}"):
        refuse_oversized(replace(hamlet(), plots=vast), Options(interiors=interiors))


def test_a_godot_scene_of_one_storey_is_refused(tmp_path):
    with pytest.raises(hw.HousewrightError, match=r"whole building.*storey 0 as a .glb"):
        hw.save(hamlet().plots[0].building, tmp_path / "house.tscn", storey=0)
    assert list(tmp_path.iterdir()) == []
