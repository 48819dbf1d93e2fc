"""Whether an agent of some radius can get about a building."""

import math
from collections import defaultdict

import numpy as np
import shapely

from housewright.errors import HousewrightError, listed, warn
from housewright.model.building import Building
from housewright.model.geometry import regions
from housewright.model.levels import GROUND_LEVEL
from housewright.model.limits import HOME_CELL_M
from housewright.model.thickness import INNER_WALL_M, Thickness, door_width
from housewright.navigation.routes import Routes
from housewright.rectangles.navmesh import SLACK
from housewright.shell import shell_of
from housewright.solids.boxes import Box

MOST_NAMED = 3  # rooms, in a message


def admitted(building: Building, radius: float) -> Routes:
    """Refuses an agent that the doors or the stairs are too narrow for, and warns of one that is shut out otherwise."""
    routes = Routes(building, radius)
    doors = [
        hole.strip.width
        for storey in building.storeys
        for hole in shell_of(building, storey).apertures
        if hole.opening.has_leaf
    ]
    if doors and 2 * radius > max(doors) + SLACK:
        cause = f"No door admits an agent of radius {radius:g} m: the widest is {max(doors):.2f} m clear."
        raise HousewrightError(f"{cause} {_way_out(radius, min(doors))}")
    missed = _missed(routes)
    if lost := missed and sorted(missed - _missed(Routes(building))):
        cause = f"An agent of radius {radius:g} m can't get from outside to {listed(lost, MOST_NAMED)}."
        if _cell_for(radius) > building.cell + SLACK:
            narrowest = min([*doors, _clear(building.cell)])
            raise HousewrightError(f"{cause} {_way_out(radius, narrowest)}")
        warn(f"{cause} A smaller --agent-radius would.")
    return routes


def _clear(cell: float) -> float:
    """The width of a door of one cell. A corridor or a stair is no narrower."""
    wall = INNER_WALL_M * min(1, cell / HOME_CELL_M[0])
    return door_width(1, cell, Thickness(wall / 2, wall / 2))


def _cell_for(radius: float) -> float:
    """The least cell, in whole centimetres, on which a door of one cell admits the agent."""
    centimetres = math.floor(200 * radius)
    while _clear(centimetres / 100) < 2 * radius - SLACK:
        centimetres += 1
    return centimetres / 100


def _way_out(radius: float, narrowest: float) -> str:
    cell = _cell_for(radius)
    layout = ", which only the split layout takes" if cell > HOME_CELL_M[1] else ""
    most = math.floor(50 * narrowest + SLACK) / 100
    return f"Give an --agent-radius of at most {most:g}, or build with --cell {cell:g} or more{layout}."


def _missed(routes: Routes) -> set[str]:
    """The ids of the rooms that have free floor, and into which the mesh does not run from off the grid."""
    building, meshes = routes.building, routes.storeys()
    if GROUND_LEVEL not in meshes:
        return set()
    beside = defaultdict(list)  # the neighbours of each rectangle, which is known by its level and its number
    pairs = [((level, a), (level, b)) for level, mesh in meshes.items() for a, b in mesh.neighbours.tolist()]
    for link in routes.as_dict()["links"]:
        foot, head = zip(link["levels"], link["rects"], strict=True)
        pairs.append((foot, head))
    for one, other in pairs:
        beside[one].append(other)
        beside[other].append(one)
    boxes, far = meshes[GROUND_LEVEL].boxes, np.multiply(building.size, building.cell)
    off_grid = (boxes[:, :2] < 0).any(axis=1) | (boxes[:, 2:] > far).any(axis=1)
    outside = [(GROUND_LEVEL, rect) for rect in np.flatnonzero(off_grid).tolist()]
    parts = regions([*outside, *beside], beside.__getitem__)
    seen = {rect for part in parts if not part.isdisjoint(outside) for rect in part}
    missed = set()
    for storey in building.storeys:
        walked = meshes[storey.level].boxes[[rect for level, rect in seen if level == storey.level]]
        tree = shapely.STRtree(np.asarray(shapely.box(*walked.T)))
        taken = building.flight_cells(storey.level) | storey.void_cells
        taken.update(cell for piece in storey.furniture if piece.blocks for cell in piece.rect.cells())
        for room in storey.rooms:
            met = any(len(tree.query(shapely.box(*Box.of(rect, building.cell)))) for rect in room.rects)
            if not met and not taken.issuperset(room.cells()):
                missed.add(room.id)
    return missed
