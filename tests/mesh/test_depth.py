"""The model of cellars, tall halls, projections, secret doors and round walls."""

import math
from functools import lru_cache

import numpy as np
import pytest
from deep import deep_house
from engines.judges import opened, placed_triangles
from mesh.specimens import clad, model_of
from mesh.surveys import document, flickers, primitives, reach, triangles
from msgspec.structs import replace

import housewright
from housewright.mesh.town.exteriors import exterior
from housewright.model.cellars import cellar_doors
from housewright.model.classical import Column
from housewright.model.geometry import Side
from housewright.shell import shell_of
from housewright.solids.ground.light_wells import light_wells

UP, DOWN, EAST, WEST, NORTH, SOUTH = (0, 1, 0), (0, -1, 0), (1, 0, 0), (-1, 0, 0), (0, 0, -1), (0, 0, 1)
CELLAR, GROUND, UPPER = -2.65, 0.15, 2.95
OTHERS = (
    "stairs",
    "rails",
    "ladder",
    "roof-2",
    "chimneys",
)  # left out of a search for flicker: they have their own


@pytest.fixture(scope="module")
def model():
    return model_of(deep_house())


@lru_cache(maxsize=2)
def nodes_of(model):
    return list(placed_triangles(model))


def first_met(model, start, direction):
    """The name of the node that a ray meets first, and how far off."""
    distance, name = min((reach(lot, start, direction), name) for name, lot in nodes_of(model))
    return name.split("_")[0], pytest.approx(distance, abs=0.001)


def extras(model, start):
    return [node["extras"] for node in document(model)["nodes"] if node["name"].startswith(start)]


def changed(building, level, **changes):
    return building.with_storeys(replace(building.storey(level), **changes))


def bare(brief, **settings):
    return housewright.build(brief, usually={}, **settings)


def test_a_cellar_is_bare_masonry_and_shows_when_the_higher_roots_are_hidden(model):
    tree = document(model)
    roots = [tree["nodes"][index] for index in tree["scenes"][0]["nodes"]]
    (cellar,) = (root for root in roots if root["extras"]["level"] < 0)
    parts = {tree["nodes"][index]["name"] for index in cellar["children"]}
    assert cellar["name"] == "storey--1" and {"floor--1", "walls--1", "wells--1"} <= parts
    assert not {"mouldings--1", "joists-0", "vaults-0"} & parts
    assert primitives(model, "rubble", "walls--1") and primitives(model, "flagstones", "floor--1")


def test_the_ground_hides_a_cellar_and_never_enters_it(model):
    for start, way in (((6, -1.5, 30), NORTH), ((-30, -2.7, 2), EAST), ((6, -30, 4), UP)):
        assert first_met(model, start, way)[0] == "ground"
    assert first_met(model, (5.5, 0, 6.5), DOWN) == ("floor--1", -CELLAR)


def test_a_window_under_the_ground_looks_into_a_well_with_a_grating(model):
    (well,) = light_wells(deep_house())
    x, y = well.pit.middle
    assert first_met(model, (-0.3, CELLAR + 2, y), WEST)[0] == "wells--1"
    faces = triangles(model, "wells", "ground")
    drops = [reach(faces, (x, 1, y + step / 100), DOWN) for step in range(-20, 20)]
    assert min(drops) == pytest.approx(1, abs=0.05) and max(drops) == pytest.approx(1 - well.bed, abs=0.001)


def test_a_passage_past_the_house_lies_under_the_turf_with_headroom():
    house = deep_house()
    model = model_of(
        replace(house, stairs=tuple(s for s in house.stairs if s.form != "flight" or not s.hatch))
    )
    assert first_met(model, (14, 1, 3.5), DOWN) == ("ground", 1)
    assert 2.1 < reach(triangles(model), (14, CELLAR, 3.5), UP) < 2.5


@pytest.mark.parametrize("piers", [(), (Column((9.5, 2.5), 0.4),)])
def test_a_vault_curves_over_a_walkers_head_and_clears_the_door(piers):
    vault = triangles(model_of(changed(deep_house(), -1, columns=piers)), "vaults-0")
    spots = [(x, CELLAR, y) for x in np.arange(7.1, 12, 0.4) for y in np.arange(0.1, 5, 0.4)]
    heights = np.array([reach(vault, spot, UP) for spot in spots])
    assert 2.05 < heights.min() < 2.2 and 2.55 < heights.max() < 2.66
    assert min(reach(vault, (x, CELLAR, y), UP) for x in (7.1, 7.9) for y in (2.08, 2.92)) > 2.15


def test_a_cellars_posts_carry_a_beam(model):
    assert primitives(model, "timber", "column")
    assert 2.05 < reach(triangles(model, "joists-0"), (3, CELLAR, 5), UP) < 2.4


def test_on_a_slope_the_cellars_wall_is_the_undercrofts_face_and_its_door_is_clear():
    houses = (bare("house", seed=seed, slope=25, cellars=1) for seed in range(10))
    house = next(house for house in houses if cellar_doors(house))
    outlet, cellar, model = cellar_doors(house)[0], house.storey(-1), model_of(house)
    door, side = outlet.opening, outlet.facing
    front = next(hole for hole in shell_of(house, cellar).apertures if hole.opening is door).seen_from(side)
    inward = np.insert(side.opposite.step, 1, 0)
    for along, name in ((front.width / 2, "door--1"), (-0.3, "walls--1")):
        x, y = front.at(along, 1)
        assert first_met(model, (x, cellar.elevation + 1.2, y), inward)[0].startswith(name)
    assert flickers(triangles(model, but=OTHERS)) == []


def test_a_tall_hall_is_open_to_the_ceiling_of_its_void_between_unbroken_walls(model):
    faces = triangles(model)
    assert min(reach(faces, (10, GROUND, y), UP) for y in np.arange(0.3, 7.8, 0.2)) > 5.2
    assert {round(reach(faces, (10, up, 5), EAST), 3) for up in np.arange(1, 5.2, 0.04)} == {1.93}
    assert [room["id"] for room in extras(model, "room-") if room.get("void")] == ["V1"]


def test_a_gallery_has_a_balustrade_that_is_seen_through_and_a_beam(model):
    faces = triangles(model)
    seen = [reach(faces, (7.5, UPPER + 0.6, y), EAST) > 1 for y in np.arange(0.2, 7.8, 0.05)]
    assert 0.5 < np.mean(seen) < 0.85
    assert first_met(model, (8, UPPER + 2, 3), DOWN) == ("balustrades-1", 1.05)
    assert 2.2 < reach(faces, (8, GROUND, 3), UP) < 2.5


@pytest.mark.parametrize(("cladding", "material"), [("rubble", "freestone"), ("half-timbering", "timber")])
def test_a_balcony_is_floored_railed_and_carried_in_the_stuff_of_its_wall(cladding, material):
    model = model_of(clad(deep_house(), cladding))
    assert first_met(model, (4.5, UPPER + 1, 8.7), DOWN) == ("floor-1", 1)
    assert first_met(model, (4, UPPER + 1.5, 9), DOWN)[0] == "balustrades-1"
    assert reach(triangles(model), (3, UPPER + 1.5, 9), EAST) == np.inf
    (brackets,) = primitives(model, material, "brackets-1")
    low = brackets["POSITION"][brackets["POSITION"][:, 1] < UPPER - 0.5]
    assert low[:, 0].min() < 5 and low[:, 0].max() > 6 and not (abs(low[:, 0] - 5.5) < 0.43).any()
    assert flickers(triangles(model, but=OTHERS)) == []


def test_a_jetty_shows_its_joists_from_end_to_end():
    house = bare("tavern", seed=1, jetty=True)
    ends = triangles(model_of(house), "brackets-1").reshape(-1, 3)
    front = max(rect.south for rect in house.storey(1).rects)
    xs = np.unique(ends[ends[:, 2] > front + 0.3, 0])
    assert np.ptp(xs) > 8 and np.diff(xs).max() < 0.8


def secret(building, level, name, **changes):
    ways = building.storey(level).openings
    hidden = (replace(way, secret=True, **changes) if way.id == name else way for way in ways)
    return changed(building, level, openings=tuple(hidden))


def walled_up(building, level, name):
    return changed(
        building, level, openings=tuple(w for w in building.storey(level).openings if w.id != name)
    )


@pytest.mark.parametrize(
    ("name", "cladding", "eye", "way"),
    [
        ("bookcase", "brick", (2.5, 0, 4.5), EAST),  # through a dado
        ("front", "brick", (5.5, 0, 8.9), NORTH),
        ("front", "half-timbering", (5.5, 0, 8.9), NORTH),
        ("front", "brick", (5.5, 0, 7.5), SOUTH),
    ],
)
def test_a_shut_secret_door_has_the_very_shape_of_a_wall(name, cladding, eye, way):
    house = clad(deep_house(), cladding)
    with_door, without = (
        triangles(model_of(each), but="brackets")
        for each in (secret(house, 0, name, disguise="wall"), walled_up(house, 0, name))
    )
    near = [
        lot[((lot.min(axis=1) - 1 < eye) & (lot.max(axis=1) + 1 > eye))[:, ::2].all(axis=1)]
        for lot in (with_door, without)
    ]
    for across in np.arange(-0.487, 0.5, 0.14):
        for up in (0.08, 0.2, 0.5, 0.99, 1.2, 2.2, 2.3):
            start = np.add(eye, (across * abs(way[2]), up, across * abs(way[0])))
            assert reach(near[0], start, way) == pytest.approx(reach(near[1], start, way), abs=0.0003)


def test_a_secret_leaf_has_its_walls_texture_and_swings_clear_of_the_doorway():
    model = model_of(secret(clad(deep_house(), "brick"), 0, "front", swing=Side.SOUTH, hinge=Side.WEST))
    (leaf,) = primitives(model, "brick", "secret-leaf")
    assert np.sort(leaf["TEXCOORD_0"] * 1.7, axis=0)[[0, -1]].ravel() == pytest.approx(
        [5.07, -2.25, 5.93, -0.15]
    )
    faces = triangles(opened(model))
    assert all(reach(faces, (x, 1.2, 10), NORTH) > 3 for x in np.arange(5.15, 5.92, 0.05))


@pytest.mark.parametrize(("disguise", "material"), [("bookcase", "crimson"), ("hearth", "soot")])
def test_a_disguise_is_shallow_and_turns_with_its_leaf(disguise, material):
    model = model_of(secret(deep_house(), 0, "bookcase", disguise=disguise))
    assert primitives(model, material, "secret-leaf")
    assert 0.29 < reach(triangles(model), (2.5, 0.18, 4.5), EAST) < 0.32
    faces = triangles(opened(model))
    assert all(reach(faces, (2.5, 1.3, y), EAST) > 1 for y in (4.24, 4.5, 4.92))
    assert [door["opening"] for door in extras(model, "door") if door.get("secret")] == ["bookcase"]
    assert [room["id"] for room in extras(model, "room-") if room.get("secret")] == ["S0"]


def test_a_window_that_opens_says_so_and_has_hinges(model):
    assert [each["opening"] for each in extras(model, "window-") if each.get("opens")] == ["kitchen-window"]
    assert len(primitives(model, "iron", "window")) == 1


def test_a_round_tower_is_shaded_smoothly_and_its_courses_run_on_round_it():
    houses = (bare("house", seed=seed, towers=1, cladding="rubble") for seed in range(10))
    house = next(house for house in houses if any(len(line.points) > 10 for line in house.storey(1).lines))
    model, (line,) = model_of(house), house.storey(1).lines
    (wall,) = primitives(model, "rubble", "walls-1")
    points, normals, us = wall["POSITION"][:, ::2], wall["NORMAL"][:, ::2], wall["TEXCOORD_0"][:, 0] * 2.2
    ring = np.array(line.points)
    centre = np.linalg.lstsq(np.c_[2 * ring, np.ones(len(ring))], (ring**2).sum(axis=1))[0][:2]
    radii = np.linalg.norm(points - centre, axis=1)
    radial = ((points - centre) * normals).sum(axis=1) / radii
    on = (radial > 0.9) & (radii < math.dist(ring[0], centre) + 0.4)
    assert on.sum() > 20 and np.median(radial[on]) > 0.999
    chords = np.linalg.norm(points[on, None] - points[on], axis=2)
    assert np.abs(np.abs(us[on, None] - us[on]) - chords)[chords < 0.9].max() < 0.03
    assert flickers(triangles(model, but=OTHERS)) == []


def test_a_towns_shell_leaves_out_what_is_buried_and_gives_no_secret_away():
    def faces(building):
        return np.concatenate([lot.triangles for lot in exterior(building).mesh.surfaces])

    house = deep_house()
    shell = faces(house)
    assert (shell[shell[:, :, 1].max(axis=1) < -0.5][:, :, 0] < 0.01).all()  # so low, only the well
    assert reach(shell, (14, 1, 3.5), DOWN) == pytest.approx(1 - GROUND)  # the hatch
    assert reach(faces(secret(house, 0, "front")), (5.5, 1.2, 10), NORTH) == pytest.approx(2 - 0.33)


def spoiled_houses():
    house = deep_house()

    def rooms(level, **changes):
        return changed(house, level, rooms=tuple(replace(r, **changes) for r in house.storey(level).rooms))

    def ways(level, **changes):
        return changed(
            house, level, openings=tuple(replace(w, **changes) for w in house.storey(level).openings)
        )

    return {
        "an empty cellar": changed(house, -1, rooms=()),
        "an empty ground storey": changed(house, 0, rooms=()),
        "a cellar lower than its slab": changed(house, -1, height=0.05),
        "a cellar barely high enough to vault": changed(house, -1, height=2.31),
        "a cellar in the air": changed(house, -1, elevation=9.0),
        "a cellar of yards": rooms(-1, roofed=False),
        "a cellar of voids": rooms(-1, void=True),
        "a cellar that projects": rooms(-1, projects=True),
        "vaults upstairs": rooms(1, vaulted=True),
        "voids on the ground": rooms(0, void=True),
        "balconies everywhere": rooms(1, roofed=False, projects=True),
        "every opening secret": ways(1, secret=True, disguise="hearth"),
        "every opening a secret door": ways(1, kind="door", secret=True, disguise="bookcase"),
        "secret doors with no height": ways(0, secret=True, head=0.00001),
        "every opening a rail": ways(1, kind="rail", sill=0.0),
        "tiny cells": replace(house, cell=0.2),
    }


@pytest.mark.parametrize("fault", spoiled_houses())
def test_a_deep_house_spoiled_by_hand_is_still_exported(fault):
    house = spoiled_houses()[fault]
    assert {each["level"] for each in extras(model_of(house), "storey")} == {-1, 0, 1, 2}
    assert exterior(house).mesh.surfaces


def test_nothing_flickers(model):
    assert flickers(triangles(model, but=OTHERS)) == []
