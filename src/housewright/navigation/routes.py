"""A navmesh for each storey of a building, linked by the stairs, and the shortest routes over them."""

import heapq
import math
from collections.abc import Iterator
from itertools import count, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from housewright.errors import HousewrightError
from housewright.model.building import Building
from housewright.model.cellars import outside_hatches
from housewright.model.geometry import Rect
from housewright.model.stair import Stair
from housewright.model.storey import Storey
from housewright.model.thickness import Thickness
from housewright.navigation.links import links_of
from housewright.navigation.walking_lines import Waypoint, draped, length_of
from housewright.rectangles.navmesh import SLACK, NavMesh, checked_radius, coordinates
from housewright.rectangles.uneven import DECIMALS, Floats, UnevenGrid
from housewright.shell import shell_of
from housewright.solids.boxes import Box
from housewright.solids.boxing import Axes
from housewright.solids.colliders import SLICE_M, Collider, colliders
from housewright.solids.furniture.placement import obstacles
from housewright.solids.ground.light_wells import raised_wells
from housewright.solids.ground.ramps import barriers
from housewright.solids.stairs.treads import MAX_RISER_M
from housewright.solids.stairs.wells import hatch_kerbs, railed_well

STATURE_M = 1.8  # an agent passes under what is higher than this, and steps over what is lower than a riser
APRON_M = 3.0  # of walkable ground round the walls, in an exported mesh
HORIZON_M = 10_000.0  # and in the one that is searched

Line = list[Waypoint]


class Route(NamedTuple):
    points: Floats
    """(n, 3): x and y in cells, and the level, which on a flight is the lower one."""
    heights: Floats
    """(n,): the height of each point's floor or tread, in metres."""
    length: float
    """In metres, along the slope of any stair."""


class Routes:
    """The ways through a well-formed building, for an upright square that reaches some metres to each side."""

    def __init__(self, building: Building, agent_radius: float = 0) -> None:
        self.building = building
        self.agent_radius = checked_radius(agent_radius)
        self.colliders = colliders(building)
        self._meshes = {storey.level: self.mesh(storey, HORIZON_M) for storey in building.storeys}
        self.links = [  # those that the agent can take
            link
            for link in links_of(building, self.agent_radius)
            if all(self._meshes[end.level].holds(end.plan) for end in (link.line[0], link.line[-1]))
        ]

    def path(self, start: ArrayLike, goal: ArrayLike) -> Route | None:
        """The shortest route between two places, each x and y in cells and a level.

        None if there is no way, or if the agent does not fit at either end.
        """
        line = self._search(self._waypoint(start, "start"), self._waypoint(goal, "goal"))
        if line is None:
            return None
        cell, line = self.building.cell, draped(self.building, line)
        points = np.array([(point.x / cell, point.y / cell, point.level) for point in line]).round(DECIMALS)
        return Route(
            points + 0.0, np.array([point.height for point in line]).round(DECIMALS), length_of(line)
        )

    def holds(self, place: ArrayLike) -> bool:
        """Whether the agent fits at a place. It never stops on a flight."""
        point = self._waypoint(place, "place")
        return self._meshes[point.level].holds(point.plan)

    def nearest(self, place: ArrayLike) -> tuple[float, float, int] | None:
        """The nearest place on the same storey at which the agent fits, or None if it fits nowhere there."""
        point, cell = self._waypoint(place, "place"), self.building.cell
        found = self._meshes[point.level].nearest(point.plan)
        return found and (found[0] / cell, found[1] / cell, point.level)

    def storeys(self) -> dict[int, NavMesh]:
        """Each level's mesh, in metres. The ground's ends a few metres from the walls."""
        return {storey.level: self.mesh(storey, APRON_M) for storey in self.building.storeys}

    def as_dict(self) -> dict[str, Any]:
        """The meshes and their links as plain values, in metres, ready for `json.dump`."""
        meshes = self.storeys()
        storeys = []
        for storey in self.building.storeys:
            mesh = meshes[storey.level].as_dict()
            del mesh["agent_radius"]
            storeys.append({"level": storey.level, "elevation": float(storey.elevation)} | mesh)
        links = []
        for way, line, length, about in self.links:
            ends, laid = (line[0], line[-1]), line if isinstance(way, Stair) else draped(self.building, line)
            link = {
                "levels": [end.level for end in ends],
                "rects": [meshes[end.level].rect_at(end.plan) for end in ends],
                "points": np.round([(x, height, y) for x, y, height, _ in laid], DECIMALS).tolist(),
                "length": round(length, DECIMALS),
            }
            links.append(about | link)
        cell = float(self.building.cell)
        whole = {"agent_radius": self.agent_radius, "cell": cell, "storeys": storeys, "links": links}
        return whole | ({"secret_doors": doors} if (doors := list(_secret_doors(self.building))) else {})

    def floors(self, storey: Storey) -> list[Box]:
        slabs = (each for each in self.colliders if each.kind == "floor" and each.level == storey.level)
        return [box for slab in slabs for box in slab.squared()]

    def mesh(self, storey: Storey, margin: float) -> NavMesh:
        """The storey's floors, and on the ground the outside, less all that stands in the way."""
        building, floor = self.building, storey.elevation
        margin += Thickness.of(building).outward + 2 * self.agent_radius + _reach_of_steps(building)
        plot = Box(-margin, -margin, *(side * building.cell + margin for side in building.size))
        floors = self.floors(storey)
        in_the_way = [
            box
            for each in self.colliders
            if each.kind != "furniture" and each.top > floor + MAX_RISER_M and each.bottom < floor + STATURE_M
            if not (each.turn and each.kind in ("stair", "rail"))  # a spiral's square is left out whole
            for box in each.squared()
        ]
        in_the_way += obstacles(building, storey)
        in_the_way += barriers(building, storey)
        for stair in building.stairs_at(storey.level):
            in_the_way += [Box.of(rect, building.cell) for rect in stair.rects]
            if stair.form == "spiral" and stair.levels[1] == storey.level:
                in_the_way.append(railed_well(building, stair))
        for stair in outside_hatches(building) if storey.on_ground else ():
            in_the_way += hatch_kerbs(building, stair)
        in_the_way += raised_wells(building) if storey.on_ground else []
        doorways = list(_slanting_doorways(building, storey, self.agent_radius))
        grid = UnevenGrid.ruled(plot, floors, in_the_way, doorways)
        grid = grid.painted(plot if storey.on_ground else floors)
        cells, xs, ys = grid.painted(in_the_way, False).painted(doorways)
        return NavMesh(cells, self.agent_radius, xs=xs, ys=ys)

    def _waypoint(self, place: ArrayLike, name: str) -> Waypoint:
        x, y, level = coordinates(place, name, "x, y, level")
        if not level.is_integer():
            raise HousewrightError(
                f"The {name}'s level must be a whole number, not {level:g}. The ground is 0."
            )
        storey, cell = self.building.storey(int(level)), self.building.cell
        width, depth = self.building.size
        if max(-x, -y, x - width, y - depth) * cell > HORIZON_M:
            raise HousewrightError(
                f"The {name} {x:g},{y:g} is over {HORIZON_M / 1000:g} km from the building. "
                f"Give it in cells: the grid is {width} × {depth}."
            )
        return Waypoint(x * cell, y * cell, storey.elevation, storey.level)

    def _search(self, start: Waypoint, goal: Waypoint) -> Line | None:
        """Dijkstra's search over the ends of the links, with a path over a storey's mesh between each two."""
        order = count()
        queue: list[tuple[float, int, Line, bool]] = [(0.0, next(order), [start], False)]
        settled = set()
        while queue:
            length, _, line, arrived = heapq.heappop(queue)
            if arrived:
                return line if len(line) > 1 else [start, goal]
            if line[-1] not in settled:
                settled.add(line[-1])
                for leg, metres, arrives in self._legs(line[-1], goal, settled):
                    # No point comes twice running, as one would where a stair ends at the foot of the next.
                    onward = [point for last, point in pairwise(leg) if math.dist(last, point) > SLACK]
                    heapq.heappush(queue, (length + metres, next(order), line + onward, arrives))
        return None

    def _legs(
        self, here: Waypoint, goal: Waypoint, settled: set[Waypoint]
    ) -> Iterator[tuple[Line, float, bool]]:
        """The ways from a place to the goal and to the far end of each link, their lengths, and which is the first."""
        ways = ((way, link.length) for link in self.links for way in (link.line, link.line[::-1]))
        for onward, length in (([goal], 0.0), *(each for each in ways if each[0][-1] not in settled)):
            if onward[0].level == here.level:
                points = self._meshes[here.level].path(here.plan, onward[0].plan)
                if points is not None:
                    walk = [here._replace(x=x, y=y) for x, y in points.tolist()]
                    yield walk + onward[1:], length_of(walk) + length, len(onward) == 1


def _slanting_doorways(building: Building, storey: Storey, radius: float) -> Iterator[Box]:
    """Boxes that are kept open, as a square agent is wider across a slanting door than the round body it stands for."""
    for hole in shell_of(building, storey).apertures:
        axes = Axes.along(hole.strip.along)
        if hole.opening.passable and axes.turn:
            spare = radius * (sum(map(abs, hole.strip.along)) - 1) - SLICE_M  # which the slices add again
            box = axes.placed(axes.bounds(hole.strip.grown(spare, 2 * SLICE_M).corners()))
            yield from Collider("doorway", storey.level, box, 0, 0, axes.turn).squared()


def _secret_doors(building: Building) -> Iterator[dict[str, Any]]:
    """The mesh runs through these as through any door, so a game must know where they are."""
    for storey in building.storeys:
        for hole in shell_of(building, storey).apertures:
            if hole.opening.secret:
                span = np.round(hole.strip.line(-hole.strip.depth / 2), DECIMALS).ravel().tolist()
                yield {"opening": hole.opening.id, "level": storey.level, "span": span}


def _reach_of_steps(building: Building) -> float:
    """How far past the grid the outside steps go on uneven ground, in metres."""
    grid = Rect(0, 0, *building.size)
    flights = (flight for storey in building.storeys for flight in storey.outside_flights)
    whole = Rect.enclosing([grid, *(flight.rect for flight in flights if building.ground)])
    return max(-whole.x, -whole.y, whole.east - grid.w, whole.south - grid.h) * building.cell
