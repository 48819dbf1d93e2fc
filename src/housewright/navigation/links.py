"""The ways from one storey's mesh to another's: stairs, ladders, and a cellar's door on to a hillside."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from housewright.model.building import Building
from housewright.model.stair import Stair
from housewright.model.storey import Opening
from housewright.model.thickness import Thickness
from housewright.navigation.walking_lines import Waypoint, draped, length_of, walking_line
from housewright.rectangles.navmesh import SLACK
from housewright.shell import shell_of
from housewright.solids.ground.outside_steps import DOORSTEP_M
from housewright.solids.stairs.spirals import spiral_of


class Link(NamedTuple):
    """A way whose line runs from its lower end to its upper. Each end is at the height of its storey's floor."""

    way: Stair | Opening
    line: list[Waypoint]
    length: float  # in metres, over the ground where it comes out of doors
    about: dict[str, object]  # what the mesh file says that it is


def links_of(building: Building, radius: float) -> Iterator[Link]:
    """Yields each link that is wide enough for an agent. Whether the agent fits at its ends is not yet known."""
    for index, stair in enumerate(building.stairs):
        if radius <= _widest(building, stair) + SLACK:
            line = walking_line(building, stair, radius)
            about: dict[str, object] = {"stair": index}
            about |= {} if stair.form == "flight" else {"form": stair.form}
            about |= {flag: True for flag in ("hatch", "secret") if getattr(stair, flag)}
            yield Link(stair, line, length_of(line), about)
    if any(storey.on_ground for storey in building.storeys):
        yield from _hillside_doors(building, radius)


def _widest(building: Building, stair: Stair) -> float:
    """The radius of the widest agent that fits on a stair."""
    widest = building.cell / 2 - Thickness.of(building).inward
    if stair.form != "spiral":
        return widest
    spiral = spiral_of(building, stair)
    return min(widest, (spiral.clear - spiral.newel) / 2)


def _hillside_doors(building: Building, radius: float) -> Iterator[Link]:
    """All the open ground belongs to the ground storey's mesh, so a way out of a cellar leads to that."""
    ground = building.ground_storey
    for storey in building.cellars:
        for hole in shell_of(building, storey).apertures:
            door = hole.opening
            if not door.passable or len(hole.outside) != 1 or 2 * radius > hole.strip.width + SLACK:
                continue
            strip = hole.seen_from(hole.outside[0])
            (x, y), (dx, dy) = strip.middle, strip.outward
            inside, outside = -strip.depth / 2 - radius, strip.depth / 2 + radius + DOORSTEP_M
            beyond = (x + dx * outside) / building.cell, (y + dy * outside) / building.cell
            if tuple(map(math.floor, beyond)) in ground.room_at:
                continue
            line = [
                Waypoint(x + dx * out, y + dy * out, end.elevation, end.level)
                for out, end in ((inside, storey), (strip.depth / 2, storey), (outside, ground))
            ]
            about: dict[str, object] = {"opening": door.id} | ({"secret": True} if door.secret else {})
            yield Link(door, line, length_of(draped(building, line)), about)
