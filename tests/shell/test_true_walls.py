"""Lines take the place of stepped walls, whatever the shape and however it is divided into rooms."""

import math
from collections import defaultdict
from itertools import combinations
from random import Random

import pytest
import shapely
from msgspec.structs import replace
from sketches import sketch

from housewright.model.brief import Brief
from housewright.model.building import Building
from housewright.model.geometry import Span, regions
from housewright.model.outline import rects_of
from housewright.model.plan import stacked
from housewright.model.storey import Opening, Room
from housewright.model.true_shapes import cells_held, lines_along, lines_like
from housewright.shell import shell_of
from housewright.stages.frontage import frontages


def polygon(middle, radii, phase=0.0):
    angles = (phase + math.tau * index / len(radii) for index in range(len(radii)))
    points = [
        (middle[0] + r * math.cos(a), middle[1] + r * math.sin(a)) for r, a in zip(radii, angles, strict=True)
    ]
    return [*points, points[0]]


def divided(cells, side):
    """A storey whose cells are parted into rooms by a lattice."""
    blocks = defaultdict(list)
    for x, y in sorted(cells):
        blocks[x // side, (y + x // side) // side].append((x, y))
    parts = (part for block in blocks.values() for part in regions(block))
    return stacked(0, 2.8, [Room(f"room-{n}", "room", rects_of(part)) for n, part in enumerate(parts)])


def house_of(storey, lines, cell=1.0):
    return Building(
        brief=Brief(layout="drawn"), cell=cell, size=(20, 20), storeys=(replace(storey, lines=lines),)
    )


def skewed(seed):
    rng = Random(seed)
    radii = [6.0] * 28 if seed % 4 == 0 else [rng.uniform(5, 8) for _ in range(rng.choice((4, 5, 7)))]
    ring, cell = polygon((10, 10), radii, rng.random()), rng.choice((1.0, 1.524))
    storey = divided(cells_held([ring], cell), rng.choice((2, 3, 4)))
    return house_of(storey, lines_along(storey, ring), cell), shapely.Polygon(
        [(x * cell, y * cell) for x, y in ring]
    )


def assert_rooms_tile(house, shape, slack):
    shapes = shell_of(house, house.ground_storey).shapes
    rooms = {room: shapes.room(room) for room in house.ground_storey.rooms}
    whole = shapely.union_all(list(rooms.values()))
    assert (whole ^ shape).area < slack and sum(each.area for each in rooms.values()) == pytest.approx(
        whole.area
    )
    for (x, y), room in house.ground_storey.room_at.items():
        body = shapely.Point((x + 0.5) * house.cell, (y + 0.5) * house.cell).buffer(0.36)
        assert rooms[room].covers(body)


@pytest.mark.parametrize("seed", range(16))
def test_the_rooms_fill_the_true_shape_and_a_body_stands_in_each_cell(seed):
    house, shape = skewed(seed)
    assert_rooms_tile(house, shape, 0.01)
    for run in shell_of(house, house.ground_storey).square:
        assert min(map(abs, run.direction)) < 1e-6


@pytest.mark.parametrize("seed", range(8))
def test_there_is_room_for_a_whole_window_in_every_place_that_is_offered(seed):
    house, _ = skewed(seed)
    edges = [edge for wall in frontages(house, house.ground_storey) for edge in wall.span.edges()]
    house = house.with_openings({0: [Opening(str(edge), "window", edge) for edge in edges]})
    shell = shell_of(house, house.ground_storey)
    holes = [shapely.LineString(hole.line.line(0)) for hole in shell.apertures]
    assert len(holes) > 8 and min(hole.strip.width for hole in shell.apertures) > 0.859
    for hole, line in zip(shell.apertures, holes, strict=True):
        own = [
            run for run in shell.runs if run.right.room in house.ground_storey.rooms_beside(hole.opening.span)
        ]
        assert any(shapely.LineString([run.start, run.end]).buffer(1e-5).covers(line) for run in own)
    assert all((one.buffer(1e-5) & other).length < 1e-3 for one, other in combinations(holes, 2))
    walls = sum(math.dist(*line) for line in shell.screens(lambda _: True))
    assert walls + sum(hole.length for hole in holes) == pytest.approx(sum(run.length for run in shell.runs))


def test_a_shape_holds_only_the_cells_that_a_body_can_pass_between():
    assert cells_held([[(0.12, 0), (3, 0), (3, 1), (0.12, 1)]], 1.0) == {(0, 0), (1, 0), (2, 0)}
    assert cells_held([[(0.14, 0), (3, 0), (3, 1), (0.14, 1)]], 1.0) == {(1, 0), (2, 0)}
    notched = [(0, 0), (0.95, 0), (1, 0.3), (1.05, 0), (2, 0), (2, 1), (0, 1)]
    assert len(cells_held([notched], 1.0)) == 1


def test_a_smaller_storey_takes_the_part_of_a_line_that_it_reaches():
    house, shape = skewed(1)
    ground = house.ground_storey
    half = stacked(1, 2.8, [Room("half", "room", rects_of(cell for cell in ground.room_at if cell[0] < 10))])
    house = house.with_storeys(half := replace(half, lines=lines_like(half, ground)))
    wanted = shape & shapely.box(0, 0, 10 * house.cell, 40)
    assert (shell_of(house, half).shapes.indoors ^ wanted).area < 0.5


def test_the_cells_that_a_line_cuts_and_the_edges_that_it_leaves_are_known():
    house = sketch("AAA AAA AAA AAA")
    lines = lines_along(house.ground_storey, [(3.8, 0), (2.9, 4)])
    house = house.with_storeys(storey := replace(house.ground_storey, lines=lines))
    assert shell_of(house, storey).cut_cells == {(2, 3)}
    loose = shell_of(house, storey).loose_edges
    assert Span(3, 0, 3, 1) in loose and Span(3, 3, 3, 4) not in loose
