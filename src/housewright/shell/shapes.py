"""A shell's rooms and walls as shapes on the plan, in metres. This is the half of it that needs shapely."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

import shapely
from shapely.geometry.base import BaseGeometry

from housewright.model.polylines import Point
from housewright.model.storey import Room
from housewright.shell.runs import Run, WallRules


class ShellShapes:
    def __init__(self, runs: Sequence[Run], walling: WallRules) -> None:
        self._walling = walling
        sides: defaultdict[Room, list[tuple[Point, Point]]] = defaultdict(list)
        for run in runs:
            for room in filter(None, (run.left.room, run.right.room)):
                sides[room].append((run.start, run.end))
        outlines = [shapely.MultiLineString(lines) for lines in sides.values()]
        polygons = shapely.simplify(shapely.build_area(outlines), 0) if outlines else ()
        self._rooms: dict[Room, BaseGeometry] = dict(zip(sides, polygons, strict=True))

    def room(self, room: Room) -> BaseGeometry:
        """A room's polygon, out to the lines of its walls."""
        return self._rooms.get(room, shapely.Polygon())

    def floor(self, rooms: Iterable[Room]) -> BaseGeometry:
        """Some rooms as one shape, out to the lines of their walls."""
        return shapely.union_all([self.room(room) for room in rooms]).simplify(0)

    @cached_property
    def indoors(self) -> BaseGeometry:
        """The floor of the rooms that are indoors."""
        return self.floor(room for room in self._rooms if room.indoors)

    @cached_property
    def mass(self) -> BaseGeometry:
        """What is indoors, with all the walls. A yard's wall to the outside is as thin as an inner one."""
        inward, outward = self._walling.thickness
        yards = shapely.boundary([shape for room, shape in self._rooms.items() if not room.indoors])
        yard_walls = shapely.buffer(yards, inward, join_style="mitre", cap_style="square")
        return shapely.union_all([self.indoors.buffer(outward, join_style="mitre"), *yard_walls])

    @cached_property
    def walls(self) -> BaseGeometry:
        """All the walls as one shape, before any aperture is cut."""
        (inward, outward), porticoes = self._walling.thickness, self._walling.porticoes
        rooms = [room for room in self._rooms if room.indoors]
        clear = shapely.buffer([self._rooms[room] for room in rooms], -inward, join_style="mitre")
        walls = self.mass.difference(shapely.union_all(clear))
        if not porticoes:
            return walls
        house = self.floor(room for room in rooms if room.id not in porticoes)
        porches = self.floor(room for room in rooms if room.id in porticoes)
        return walls.union(house.buffer(outward, join_style="mitre").intersection(porches))
