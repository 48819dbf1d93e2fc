"""The shapes on the plan from which a storey's solids are raised."""

from collections.abc import Iterable
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from housewright.model.building import Building
from housewright.model.flooring import floored
from housewright.model.roofs import Chimney
from housewright.model.storey import Room, Storey
from housewright.model.thickness import slimness
from housewright.shell import Shell, shell_of
from housewright.solids.boxes import Box, middle_of, united
from housewright.solids.columns.sizes import colonnades
from housewright.solids.stairs.wells import hatchway, wells

STACK_M = (0.412, 0.317)  # half the width of a chimney, and half its depth


class Outlines(NamedTuple):
    shell: Shell
    floored: list[Room]
    walls: BaseGeometry
    mass: BaseGeometry  # the rooms that are indoors, and the walls
    footprint: BaseGeometry  # those, the paved yards, and the stone under colonnades
    hole: BaseGeometry  # in the floor: over the stairs from below, and between the walls of voids

    @staticmethod
    def of(building: Building, storey: Storey, below: "Outlines | None" = None) -> "Outlines":
        rooms, shell = floored(building, storey), shell_of(building, storey)
        walls, mass = shell.shapes.walls, shell.shapes.mass
        footprint = mass.union(shell.shapes.floor(room for room in rooms if not room.indoors))
        if strips := [shapely.box(*row.stylobate) for row in colonnades(building, storey)]:
            footprint = shapely.union_all([footprint, *strips])
        hole = wells(building, storey.level)
        if voids := [room for room in storey.rooms if room.void]:
            hole = hole.union(shell.shapes.floor(voids).difference(walls))
        if below and not hole.is_empty:  # the floor runs on between the walls that stand beside a hole
            shut = (stair for stair in building.stairs_up(below.storey.level) if stair.hatch)
            under = below.walls.difference(united(hatchway(building, stair) for stair in shut))
            hole = hole.difference(walls).difference(under)
        return Outlines(shell, rooms, walls, mass, footprint, hole)

    @property
    def building(self) -> Building:
        return self.shell.building

    @property
    def storey(self) -> Storey:
        return self.shell.storey

    def floor(self, rooms: Iterable[Room]) -> BaseGeometry:
        """Some of its rooms as one shape, out to the lines of their walls."""
        return self.shell.shapes.floor(rooms)


def chimney_plan(building: Building, chimney: Chimney) -> Box:
    x, y = middle_of(chimney.at, building.cell)
    across, along = (half * slimness(building) for half in STACK_M)
    return Box(x - across, y - along, x + across, y + along)
