"""A storey has one line at 30°, and all that reads the shell follows it."""

import json
import math

import numpy as np
import pytest
import shapely
import trimesh
from msgspec.structs import replace
from PIL import Image
from sketches import sketch

import housewright as hw
from housewright.model.geometry import Span
from housewright.model.storey import Opening
from housewright.model.true_shapes import lines_along
from housewright.solids.colliders import colliders

START, END = np.array([4.0, 0.0]), np.array([round(4 + 7 * math.tan(math.radians(30)), 4), 7.0])
LENGTH = math.dist(START, END)
ALONG = (END - START) / LENGTH
OUT = np.array([ALONG[1], -ALONG[0]])
INSIDE_M, OUTSIDE_M, FLOOR_M = 0.07, 0.33, 0.15
# Each opening is due east of the middle of its cell.
DOOR_AT, WINDOW_AT = 2.5 / 7 * LENGTH, 5.5 / 7 * LENGTH


def at(along, out):
    return START + along * ALONG + out * OUT


@pytest.fixture
def house():
    openings = [Opening("door", "door", Span(5, 2, 5, 3)), Opening("window", "window", Span(7, 5, 7, 6))]
    stepped = sketch("AAAA... AAAA... AAAAA.. AAAAAA. AAAAAA. AAAAAAA AAAAAAA", openings=[openings])
    lines = lines_along(stepped.ground_storey, [tuple(START.tolist()), tuple(END.tolist())])
    return stepped.with_storeys(replace(stepped.ground_storey, lines=lines))


def test_the_mesh_has_one_flat_face_with_its_door_and_its_window_in_it(house, tmp_path):
    hw.save(house, tmp_path / "house.glb")
    scene = trimesh.load(tmp_path / "house.glb")

    def meshes(prefix):
        placed = (scene.graph[name] for name in scene.graph.nodes_geometry if name.startswith(prefix))
        return trimesh.util.concatenate(
            [scene.geometry[mesh].copy().apply_transform(to) for to, mesh in placed]
        )

    walls = meshes("walls-0")
    facing = walls.face_normals[:, ::2] @ OUT > 0.9999
    assert np.allclose((walls.triangles[facing][..., ::2] - START) @ OUT, OUTSIDE_M, atol=1e-3)
    mitred = LENGTH + OUTSIDE_M * (math.tan(math.radians(30)) + math.tan(math.radians(60)))
    assert walls.area_faces[facing].sum() == pytest.approx(mitred * 2.66 - 0.86 * (2.1 + 1.2), abs=0.01)
    for name, middle in (("door-0", DOOR_AT), ("window-0", WINDOW_AT)):
        points = meshes(name).vertices[:, ::2] - START
        assert [(points @ ALONG).min(), (points @ ALONG).max()] == pytest.approx(
            [middle - 0.43, middle + 0.43], abs=0.01
        )
        assert -0.15 < (points @ OUT).min() < (points @ OUT).max() < OUTSIDE_M
    floor = meshes("floor-0")
    assert floor.area_faces[floor.face_normals[:, 1] > 0.99].sum() == pytest.approx(
        7 * (4 + END[0]) / 2, abs=0.01
    )


def test_the_colliders_are_turned_and_leave_only_the_doorway(house, tmp_path):
    def solid(kinds, height):
        found = (each for each in colliders(house) if each.kind in kinds and each.bottom < height < each.top)
        return shapely.union_all([shapely.Polygon(each.corners()) for each in found])

    waist = solid(("wall", "sill", "window"), FLOOR_M + 1)
    for along in np.arange(0.25, LENGTH - 0.25, 0.1):
        is_doorway = abs(along - DOOR_AT) < 0.43
        hit = [waist.contains(shapely.Point(at(along, out))) for out in (-0.08, -0.06, 0.32, 0.34)]
        assert hit == [False, not is_doorway, not is_doorway, False]
    room = shapely.Polygon([(0, 0), START, END, (0, 7)])
    floor = solid(("floor",), FLOOR_M - 0.01).buffer(1e-4)
    assert floor.covers(room) and room.buffer(OUTSIDE_M + 1e-3, join_style="mitre").covers(floor)
    hw.save(house, tmp_path / "house.colliders.json")
    boxes = json.loads((tmp_path / "house.colliders.json").read_bytes())["colliders"]
    assert {round(box.get("turn", 0), 2) for box in boxes} == {0, 30}


def test_a_route_goes_through_the_door(house):
    route = hw.routes(house, 0.25).path((*at(6, 2), 0), (*at(6, -1), 0))
    crossing = shapely.LineString(route.points[:, :2]).intersection(shapely.LineString([START, END]))
    assert math.dist(crossing.coords[0], at(DOOR_AT, 0)) < 0.43 - 0.25


def test_the_plan_shows_a_straight_wall(house, tmp_path):
    hw.save(house, tmp_path / "house.png")
    with Image.open(tmp_path / "house.png") as image:
        dark = np.asarray(image.convert("L")) < 80
    thick = dark[:-8, :-8] & dark[8:, 8:] & dark[8:, :-8] & dark[:-8, 8:] & dark[4:-4, 4:-4]
    rows = np.flatnonzero(thick.sum(axis=1) > 20)
    rows = rows[rows < rows[0] + 600]  # the scale bar is below the plan
    east = np.array([np.flatnonzero(thick[row])[-1] for row in rows])
    slanted = east > east.min() + (east.max() - east.min()) / 2
    slope, offset = np.polyfit(rows[slanted], east[slanted], 1)
    assert math.degrees(math.atan(slope)) == pytest.approx(30, abs=1)
    assert np.median(abs(east[slanted] - slope * rows[slanted] - offset)) < 2


def test_the_tabletop_has_the_line_with_portals_in_it(house, tmp_path):
    hw.save(house, tmp_path / "house.dd2vtt", pixels=20)
    file = json.loads((tmp_path / "house.dd2vtt").read_bytes())
    lines = [[(point["x"], point["y"]) for point in line] for line in file["line_of_sight"]]
    portals = [[(point["x"], point["y"]) for point in portal["bounds"]] for portal in file["portals"]]
    corner = np.min([point for line in lines for point in line], axis=0)
    outline = shapely.Polygon(np.add([(0, 0), START, END, (0, 7)], corner)).boundary
    whole = shapely.MultiLineString(lines + portals)
    assert outline.buffer(0.002).covers(whole) and whole.buffer(0.002).covers(outline)
    assert [portal["rotation"] for portal in file["portals"]] == pytest.approx(
        [math.radians(60)] * 2, abs=1e-4
    )
    for portal, middle in zip(portals, (DOOR_AT, WINDOW_AT), strict=True):
        assert np.mean(portal, axis=0) - corner == pytest.approx(at(middle, 0), abs=0.002)
        assert shapely.MultiLineString(lines).distance(shapely.LineString(portal).centroid) > 0.49
