"""Every room can be walked to, by the shortest way, without touching a collider."""

import math
from itertools import pairwise

import numpy as np
import pytest
import shapely
from mesh.specimens import courtyard_house, tower
from msgspec.structs import replace
from sketches import sketch

import housewright as hw
from housewright.model.flooring import floored
from housewright.model.geometry import Span
from housewright.model.storey import Opening
from housewright.readers.brief import built_ins
from housewright.solids.stairs.stairwells import stairwells

RADIUS_M = 0.3
OUTSIDE = (-2, -2, 0)


def struck(routes, route):
    """The kinds of collider that a walker's body meets, from over the shins to the chest."""
    solid = (each for each in routes.colliders if each.kind != "stair")
    boxes = [each._replace(box=box) for each in solid for box in each.squared()]
    reach = routes.agent_radius - 1e-6
    plans = shapely.box(
        *(np.array([each.box for each in boxes]) + np.array([-reach, -reach, reach, reach])).T
    )
    bottoms, tops = np.array([(each.bottom, each.top) for each in boxes]).T
    line, met = np.column_stack([route.points[:, :2] * routes.building.cell, route.heights]), set()
    for one, other in pairwise(line):
        for here, there in pairwise(np.linspace(one, other, 2 if one[2] == other[2] else 20)):
            near = (tops > max(here[2], there[2]) + 0.3) & (bottoms < here[2] + 1.4)
            crossed = shapely.intersects(plans, shapely.LineString([here[:2], there[:2]]))
            met |= {boxes[index].kind for index in np.flatnonzero(near & crossed)}
    return met


def reach_every_room(building):
    routes = hw.routes(building, RADIUS_M)
    for storey in building.storeys:
        flights = building.flight_cells(storey.level)
        for room in (room for room in floored(building, storey) if room.roofed or storey.level == 0):
            pools = {cell for piece in storey.furniture if piece.blocks for cell in piece.rect.cells()}
            places = [
                (x + 0.5, y + 0.5, storey.level) for x, y in room.cells() if (x, y) not in flights | pools
            ]
            if not places:  # an atrium's pool fills its opening
                continue
            route = routes.path(OUTSIDE, next(filter(routes.holds, places)))
            assert route is not None and not struck(routes, route), room.id


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("brief", built_ins())
def test_every_room_of_every_brief_is_reached_from_outside(brief, seed):
    reach_every_room(hw.build(brief, seed=seed))


def test_columns_stand_in_the_way():
    villa = hw.build("palladian", seed=1, front="portico")
    routes, columns = hw.routes(villa), villa.storey(0).columns
    assert len(columns) >= 4
    assert not any(routes.holds((*column.at, 0)) for column in columns)


@pytest.mark.parametrize("cell", [0.9, 1.6])
def test_every_shape_of_stair_is_climbed_between_walls(cell):
    for well in stairwells(2.8, cell)[::3]:
        reach_every_room(tower(well, cell))


def test_a_route_rises_with_the_stair_and_is_as_long_downward():
    routes = hw.routes(courtyard_house(), RADIUS_M)
    foot, head = (0.5, 5.5, 0), (0.5, 0.5, 1)
    assert routes.path(foot, head).length == pytest.approx(1 + math.hypot(4, 2.8))
    assert routes.path(head, foot).points.tolist() == routes.path(foot, head).points[::-1].tolist()


@pytest.mark.parametrize(("start", "goal", "column"), [(3, 3, 0.5), (7, 7, 9.5), (4, 9, 9.5), (6, 1, 0.5)])
def test_the_stair_is_chosen_for_the_whole_route_and_not_for_being_nearest(start, goal, column):
    hall = "AAAAAAAAAA " * 6
    building = sketch(hall, hall, paths=[[(0, y) for y in range(6)]])
    other = sketch(hall, hall, paths=[[(9, y) for y in range(6)]])
    both = replace(building, stairs=building.stairs + other.stairs)
    route = hw.routes(both).path((start, 0.5, 0), (goal, 5.5, 1))
    assert route.points[1:-1, 0].tolist() == [column] * 2


def test_an_agent_as_wide_as_the_door_enters_and_a_wider_one_does_not():
    hut = sketch("AAA AAA AAA", openings=[[Opening("door", "door", Span(1, 3, 2, 3))]])
    assert hw.routes(hut, 0.43).path(OUTSIDE, (1.5, 1.5, 0)) is not None
    assert hw.routes(hut, 0.431).path(OUTSIDE, (1.5, 1.5, 0)) is None


def test_an_agent_wider_than_the_flight_stays_downstairs():
    hall = "AAAAA " * 8
    building = sketch(hall, hall, paths=[[(2, y) for y in range(1, 7)]])
    assert hw.routes(building, 0.43).path((1, 1, 0), (1, 1, 1)) is not None
    assert hw.routes(building, 0.45).path((1, 1, 0), (1, 1, 1)) is None


@pytest.mark.parametrize(
    ("kind", "passed"), [("door", True), ("arch", True), ("open", True), ("window", False), ("rail", False)]
)
def test_only_some_openings_are_ways_through(kind, passed):
    pair = sketch("AB", openings=[[Opening("gap", kind, Span(1, 0, 1, 1))]])
    assert (hw.routes(pair).path((0.5, 0.5, 0), (1.5, 0.5, 0)) is not None) == passed


def test_nobody_stands_on_furniture_a_flight_or_the_air():
    routes = hw.routes(courtyard_house())
    assert not any(map(routes.holds, [(9.5, 0.5, 0), (0.5, 2.5, 0), (0.5, 2.5, 1), (6, 3, 1), (-2, -2, 1)]))
    assert all(map(routes.holds, [(9.5, 0.5, 1), (6, 3, 0), (-900, 900, 0)]))


def test_the_exported_mesh_joins_up_through_its_edges_and_links():
    mesh = hw.routes(tower(stairwells(2.8, 1.0)[0], 1.0, margin=1), RADIUS_M).as_dict()
    rects = {(s["level"], n): rect for s in mesh["storeys"] for n, rect in enumerate(s["rects"])}
    joins = [{(s["level"], n) for n in edge["rects"]} for s in mesh["storeys"] for edge in s["edges"]]
    for link in mesh["links"]:
        ends = [*zip(link["levels"], link["rects"], strict=True)]
        joins.append(set(ends))
        for (x, y, w, h), (at_x, _, at_y) in zip(
            map(rects.get, ends), (link["points"][0], link["points"][-1]), strict=True
        ):
            assert x - 1e-9 <= at_x <= x + w + 1e-9 and y - 1e-9 <= at_y <= y + h + 1e-9
    reached = {(0, 0)}
    for _ in rects:
        reached = reached.union(*(join for join in joins if join & reached))
    assert reached == rects.keys() and len(mesh["links"]) == 2
