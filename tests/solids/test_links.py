"""Routes, navmeshes and colliders in a house with a cellar, an attic, a void and every form of stair."""

import math

import numpy as np
import pytest
import shapely
from deep import deep_house
from mesh.specimens import tower
from msgspec.structs import replace

import housewright as hw
from housewright.navigation.polygon_mesh import sheet_of
from housewright.navigation.underfoot import Underfoot
from housewright.shell import shell_of
from housewright.solids.boxes import Box
from housewright.solids.stairs.spirals import spiral_of
from housewright.solids.stairs.stairwells import spirals


@pytest.fixture(scope="module")
def routes():
    return hw.routes(deep_house(), agent_radius=0.3)


@pytest.fixture(scope="module")
def hillside():
    """A house whose cellar has a door on the low side, and its link."""
    for seed in range(12):
        routes = hw.routes(hw.build("house", seed=seed, cellars=1, slope=35, usually={}), agent_radius=0.3)
        if doors := [link for link in routes.as_dict()["links"] if "opening" in link]:
            return routes, doors[0]
    pytest.fail("No house has a door on the low side.")


def solid_at(routes, x, y, height):
    point = shapely.Point(x, y)
    held = (each for each in routes.colliders if each.bottom < height < each.top)
    return {each.kind for each in held if shapely.Polygon(each.corners()).contains(point)}


def test_links_say_what_they_are(routes):
    flags = [(link.get("form"), "hatch" in link, "secret" in link) for link in routes.as_dict()["links"]]
    building = routes.building
    assert flags == [(None if s.form == "flight" else s.form, s.hatch, s.secret) for s in building.stairs]


def test_a_route_climbs_straight_up_a_ladder(routes):
    route = routes.path((6.5, 4.5, 1), (6.5, 2.5, 2))
    assert route.length == pytest.approx(2 + 2.8)
    assert [6.5, 3.5, 1] in route.points.tolist() and route.heights[-1] == routes.building.attic.elevation


def test_a_route_leaves_the_cellar_by_the_outside_hatch_and_keeps_off_its_kerb(routes):
    route = routes.path((10.5, 3.5, -1), (13.5, 1.5, 0))
    assert route.points[:, 0].max() > 15.5 and route.length < 14
    assert not routes.holds((13.5, 3.5, 0)) and not routes.holds((13.5, 2.5, 0))
    assert routes.holds((11.6, 3.5, 0))  # the kerb stops at the wall


def test_a_void_has_no_floor_and_its_rail_stops_one(routes):
    assert not routes.holds((9.5, 3.5, 1)) and routes.holds((7.5, 3.5, 1)) and routes.holds((9.5, 3.5, 0))
    floor = routes.building.storey(1).elevation
    assert solid_at(routes, 9.5, 3.5, floor - 0.05) == set()
    assert (
        solid_at(routes, 8, 3.5, floor + 0.5) == {"sill"} and solid_at(routes, 8, 3.5, floor + 1.5) == set()
    )


def test_a_balcony_is_walked_on_and_the_roof_round_an_attic_is_not(routes):
    assert routes.path((5.5, 12.5, 0), (5.5, 8.7, 1)) is not None
    assert not routes.holds((5.5, 0.5, 2))


def test_a_secret_door_is_walked_through_and_listed(routes):
    assert routes.path((2.5, 4.5, 0), (3.5, 5.5, 0)).length < 3
    assert routes.as_dict()["secret_doors"] == [
        {"opening": "bookcase", "level": 0, "span": [3, 4.07, 3, 4.93]}
    ]


def test_an_attics_walls_stop_near_its_roof(routes):
    attic = routes.building.attic
    (wall, *_) = (
        each
        for each in routes.colliders
        if each.level == 2 and each.kind == "wall" and each.box.holds(Box.about((5, 1.9), 0))
    )
    assert attic.elevation + 2 <= wall.top < attic.elevation + attic.height - 0.2


def test_the_ground_floor_does_not_fill_a_cellar_on_a_slope(hillside):
    routes, _ = hillside
    cellar = routes.building.storey(-1)
    for x, y in cellar.room_at:
        assert "floor" not in solid_at(routes, x + 0.5, y + 0.5, cellar.elevation + 1)


def test_a_route_walks_out_of_a_cellar_on_to_the_hillside(hillside):
    routes, link = hillside
    (x0, floor, y0), *_, (x1, ground, y1) = link["points"]
    assert link["levels"] == [-1, 0] and abs(floor - ground) < 0.4
    route = routes.path((x1, y1, 0), (x0, y0, -1))
    assert route.length == pytest.approx(math.dist((x0, y0), (x1, y1)), abs=0.1)
    assert abs(route.heights - floor).max() < 0.4


@pytest.mark.parametrize("well", spirals(2.8, 1.0)[:4:3] + spirals(3.6, 1.0)[1:3])
def test_a_route_and_a_guard_go_round_a_spiral_on_its_treads(well):
    building = tower(well, 1.0, storeys=2, margin=1)
    routes, (stair,) = hw.routes(building, agent_radius=0.3), building.stairs
    spiral, floor = spiral_of(building, stair), building.storeys[0].elevation
    route = routes.path((*np.add(stair.foot, 0.5), 0), (*np.add(stair.head, 0.5), 1))
    walked = [(x, height, y) for (x, y, _), height in zip(route.points, route.heights, strict=True)][3:-3]
    assert len(walked) > 8 and (np.diff(route.heights) >= 0).all()
    for x, height, y in [*walked, *(Underfoot(building).at((0, *cell)) for cell in stair.path[1:-1])]:
        assert math.dist((x, y), spiral.centre) == pytest.approx(spiral.walking_radius, abs=1e-4)
        assert height - floor == pytest.approx(spiral.height(spiral.turn_of((x, y))), abs=1e-4)
        assert solid_at(routes, x, y, height + 0.45) == solid_at(routes, x, y, height + 1.7) == set()
        assert any("stair" in solid_at(routes, x, y, height + up) for up in (-0.05, 0.05, 0.15))


def test_an_agent_that_is_too_wide_for_a_spiral_has_no_link():
    building = tower(spirals(2.8, 1.0)[0], 1.0, storeys=2, margin=1)
    assert [len(hw.routes(building, agent_radius=radius).links) for radius in (0.41, 0.425)] == [1, 0]


def test_godots_mesh_is_one_sheet_but_for_ladders(routes):
    without = replace(
        routes.building,
        stairs=tuple(s for s in routes.building.stairs if s.form != "flight" or s.levels[0] >= 0),
    )
    sheet = sheet_of(hw.routes(without, agent_radius=0.3), Box(-3, -3, 19, 13))
    assert sorted(round(head[1] - foot[1], 3) for foot, head in sheet.ladders) == [2.8, 2.8]
    edges = [
        frozenset(edge)
        for ring in sheet.polygons
        for edge in zip(ring, np.roll(ring, 1).tolist(), strict=True)
    ]
    climbing = [
        ring
        for ring in sheet.polygons
        if len({sheet.vertices[at][1] for at in ring}) > 1 and sheet.vertices[ring[0]][1] < 0
    ]
    assert len(climbing) >= 8
    for ring in climbing:
        assert (
            sum(
                edges.count(frozenset(edge)) == 2
                for edge in zip(ring, np.roll(ring, 1).tolist(), strict=True)
            )
            == 2
        )
        assert shapely.Polygon([sheet.vertices[at][::2] for at in ring]).exterior.is_ccw


def test_a_door_in_a_wall_at_45_degrees_admits_the_agent(tmp_path):
    (file := tmp_path / "plot.wkt").write_text("POLYGON ((0 0, 14 13, 14 21, 0 21, 0 0))")
    building = hw.build("house", seed=0, footprint=str(file), usually={})
    routes, holes = (
        hw.routes(building, agent_radius=0.3),
        shell_of(building, building.ground_storey).apertures,
    )
    door = next(
        hole.strip for hole in holes if hole.opening.passable and min(map(abs, hole.strip.along)) > 0.6
    )
    ends = [(*door.at(door.width / 2, out), 0) for out in (0.5, -door.depth - 0.5)]
    assert routes.path(*ends).length < 1.6


def test_round_towers_add_few_lines_to_the_grid_of_a_mesh():
    routes = hw.routes(hw.build("house", seed=14, towers=2, usually={}), agent_radius=0.3)
    turned = [box for each in routes.colliders if each.turn for box in each.squared()]
    assert len({box.x0 for box in turned}) < 40 * (routes.building.size[0] + 2) < len(turned)
