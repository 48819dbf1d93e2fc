"""Draws routes, and the navmesh under them, over a tile map or over a building's plans."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from housewright.draw.canvas import Canvas, Line, Picture, Point
from housewright.draw.inks import INK, WHITE, Pen
from housewright.draw.maps.board import MapSheet
from housewright.draw.plan.sheet import Overlay, plan_sheet
from housewright.model.building import Building
from housewright.model.storey import Storey
from housewright.readers.maps import TileMap
from housewright.rectangles.uneven import Floats
from housewright.solids.boxes import Box
from housewright.solids.stairs.rails import hole_cells

ROUTE = "#1f5f8b"
START = "#3f8f5a"
GOAL = "#c8442b"
MESH = "#e3ecdf"
MESH_EDGE = "#a9bfa3"
MESH_ON_PLAN = "#3f8f5a24"
MAX_MESH_RECTS = 100_000  # more would stall a browser
FEW_ROUTES = 12  # more are drawn finer

Place = Sequence[float]  # x and y in cells, and in a building the level
Trip = tuple[Place, Place, Floats | None]  # the start, the goal, and the points of the route if there is one


def map_sheet(
    tile_map: TileMap, mesh: Floats, trips: Sequence[Trip], caption: str, font: Path | None
) -> Picture:
    """The picture of a tile map with its navmesh and routes.

    The mesh's boxes and the trips are in the editor's coordinates.
    """
    board, origin = MapSheet(tile_map, font), np.array(tile_map.origin)
    canvas, legend = board.canvas, []
    if len(mesh) <= MAX_MESH_RECTS:
        boxes = (mesh - np.tile(origin, 2)).tolist()
        canvas.fill([Box(*box) for box in boxes], MESH, Pen(MESH_EDGE, min(1, canvas.scale / 6)))
        legend.append(("navmesh", MESH))
    size, (left, top) = _size(trips), tile_map.origin
    _draw_lines(canvas, [(points - origin).tolist() for _, _, points in trips if points is not None], size)
    for start, goal, _ in trips:
        _draw_ends(canvas, [(start[0] - left, start[1] - top)], [(goal[0] - left, goal[1] - top)], size)
    return board.picture(caption, [("start", START), ("goal", GOAL)] * bool(trips) + legend)


def building_sheet(
    building: Building, meshes: dict[int, Floats], trips: Sequence[Trip], caption: str, font: Path | None
) -> Picture:
    """A building's plans with its navmesh and routes.

    Each storey's mesh is in metres. A flight's part of a route shows on both its storeys.
    """
    cell, size = building.cell, _size(trips)
    routes = [points for _, _, points in trips if points is not None]

    def on_plan(places: list[Place], level: int | None = None) -> list[Point]:
        return [(x * cell, y * cell) for x, y, on in places if level in (on, None)]

    starts, goals = [start for start, _, _ in trips], [goal for _, goal, _ in trips]

    def draw(canvas: Canvas, storey: Storey) -> None:
        boxes = meshes[storey.level].tolist() if storey.level in meshes else []
        canvas.fill([Box(*box) for box in boxes], MESH_ON_PLAN, Pen(START, 0.6))
        _draw_lines(canvas, _legs_on(building, storey.level, routes), size)
        _draw_ends(canvas, on_plan(starts, storey.level), on_plan(goals, storey.level), size)

    reach = on_plan(starts + goals + [point for route in routes for point in route.tolist()])
    reach += [(x, y) for boxes in meshes.values() for x, y in boxes.reshape(-1, 2).tolist()]
    return plan_sheet(building, None, font, Overlay(draw, reach, caption))


def _legs_on(building: Building, level: int, routes: list[Floats]) -> list[Line]:
    """The legs of some routes that are on a storey, or in sight down its stairs, in metres."""
    hole = hole_cells(building, level)
    legs: list[Line] = []
    for one, other in (leg for route in routes for leg in pairwise(route)):
        x, y, _ = np.floor((one + other) / 2).tolist()
        if level in (one[2], other[2]) or (one[2] == other[2] == level - 1 and (x, y) in hole):
            legs.append([(x * building.cell, y * building.cell) for x, y, _ in (one, other)])
    return legs


def _size(trips: Sequence[Trip]) -> float:
    return 1.0 if len(trips) <= FEW_ROUTES else 0.55


def _draw_lines(canvas: Canvas, lines: list[Line], size: float) -> None:
    """Draws routes leg by leg, with a dot at each turn and a pale edge that shows against a wall."""
    legs = [leg for line in lines for leg in pairwise(line)]
    pixel = size * canvas.weight / canvas.scale
    for colour, width, dot in ((WHITE, 6.0, 4.6), (ROUTE, 3.2, 3.3)):
        canvas.stroke(legs, Pen(colour, width * size))
        for point in dict.fromkeys((x, y) for line in lines for x, y in line):
            canvas.disc(point, dot * pixel, colour)


def _draw_ends(canvas: Canvas, starts: list[Point], goals: list[Point], size: float) -> None:
    pixel = size * canvas.weight / canvas.scale
    for points, colour in ((starts, START), (goals, GOAL)):
        for point in points:
            canvas.disc(point, 9 * pixel, WHITE, Pen(INK, 0.8 * size))
            canvas.disc(point, 6.5 * pixel, colour)
