"""The joists that show under a room's ceiling."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from housewright.mesh import finishes
from housewright.mesh.bars import TOP, Bars, Plane
from housewright.mesh.scene import Node, part
from housewright.mesh.walls import dressings
from housewright.model.building import Building, Storey
from housewright.model.flooring import indoor_floor
from housewright.model.geometry import Rect
from housewright.model.heights import ceiling_of
from housewright.model.style import style_of

JOIST_M = (0.15, 0.137)  # its width and its depth
LOWEST_CEILING_M = 2.5  # that has headroom for them
SHORT_M = 0.013  # of the grid line, so that an end is in the wall


def with_joists(building: Building, roots: Sequence[Node]) -> Iterator[Node]:
    """They go with the storey or the roof that they carry, so that hiding that lays the rooms open."""
    levels = {root.extras.get("level") for root in roots}
    below = {storey.level + 1: storey for storey in building.storeys if storey.level in levels}
    for root in roots:
        storey = below.get(int(root.extras["level"])) if "level" in root.extras else None
        yield replace(root, children=(*root.children, *_joists(building, storey))) if storey else root


def _joists(building: Building, storey: Storey) -> Iterator[Node]:
    """A joist over each row of cells, across the room's shorter way, but for those that would cross a stair."""
    bars, cell, height = Bars(), building.cell, ceiling_of(storey)
    if height < LOWEST_CEILING_M or not dressings.has_ornament(building):
        return
    (width, depth), beamed = JOIST_M, style_of(building.brief).floors.beams
    stairs = {place for stair in building.stairs_up(storey.level) for place in stair.path}
    for room in storey.rooms:
        if not room.covered or not room.rects or indoor_floor(building, storey, room) not in beamed:
            continue
        bounds = Rect.enclosing(room.rects)
        way = 1 if bounds.w <= bounds.h else -1  # east to west, or transposed
        places = sorted(place[::-way] for place in set(room.cells()))
        for (row, _), run in groupby(enumerate(places), key=lambda pair: (pair[1][0], pair[1][1] - pair[0])):
            alongs = [place[1] for _, place in run]
            if not stairs.isdisjoint((row, along)[::-way] for along in alongs):
                continue
            line, floor = (row + 0.5) * cell, storey.elevation
            bars.plane = Plane(0, floor, line, 1, 0) if way > 0 else Plane(line, floor, 0, 0, 1)
            across = alongs[0] * cell + SHORT_M, (alongs[-1] + 1) * cell - SHORT_M
            bars.bar(finishes.TIMBER, across, (height - depth, height), (-width / 2, width / 2), TOP)
    yield from part(f"joists-{storey.level + 1}", bars.surfaces())
