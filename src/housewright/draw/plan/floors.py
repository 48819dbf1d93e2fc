"""Draws the floors and the paving on a plan."""

import math
from collections import defaultdict
from collections.abc import Iterator

import shapely
from shapely.geometry.base import BaseGeometry

from housewright.draw import inks
from housewright.draw.canvas import Canvas, Line
from housewright.draw.underground import diagonals
from housewright.model.building import Building
from housewright.model.storey import Room, Storey
from housewright.shell import shell_of
from housewright.solids.boxes import Box
from housewright.solids.ground.gardens import is_garden

FLAGSTONE_M = 0.5  # the depth of a course; a stone is half as long again
LEAST_FLAGSTONE_PX = 8


def floor_colour(building: Building, room: Room) -> str:
    if room.void:
        return inks.VOID
    if room.paint:
        return room.paint
    if not room.indoors:
        return inks.GRAVEL if is_garden(room) else inks.PAVING
    return inks.BARE_FLOOR if room.kind == "room" else inks.FLOORS[building.brief.kind(room.kind).access]


def inks_over(building: Building, room: Room | None) -> tuple[str, str]:
    """The strong and the soft ink that can be read on a room's floor, or on the paper outside."""
    return inks.inks_on(floor_colour(building, room) if room else inks.PAPER)


def draw_floors(canvas: Canvas, building: Building, storey: Storey) -> None:
    floors: defaultdict[str, list[BaseGeometry]] = defaultdict(list)
    for room in storey.rooms:
        shape, colour = shell_of(building, storey).shapes.room(room), floor_colour(building, room)
        if room.indoors or is_garden(room):
            floors[colour].append(shape)
        elif not shape.is_empty:  # an edit may have laid other rooms over all of it
            _draw_paving(canvas, shape, colour)
    for colour, shapes in floors.items():
        canvas.fill(shapes, colour)
    for void in (shell_of(building, storey).shapes.room(room) for room in storey.rooms if room.void):
        cross = [] if void.is_empty else diagonals(Box(*void.bounds))
        canvas.stroke((shapely.LineString(line) & void for line in cross), inks.FAINT)


def _draw_paving(canvas: Canvas, yard: BaseGeometry, colour: str) -> None:
    canvas.fill([yard], colour)
    course = FLAGSTONE_M * math.ceil(LEAST_FLAGSTONE_PX / canvas.scale / FLAGSTONE_M)
    joints = shapely.linestrings(list(_joints(Box(*yard.bounds), course)))
    canvas.stroke(shapely.intersection(joints, yard), inks.JOINT)


def _joints(box: Box, course: float) -> Iterator[Line]:
    """Yields the joints of flagstones that are laid in running bond over a box."""
    length = 1.5 * course
    width, depth = box.size
    for row in range(math.ceil(depth / course)):
        y = box.y0 + row * course
        yield (box.x0, y), (box.x1, y)
        for stone in range(math.ceil(width / length)):
            x = box.x0 + (stone + (0.5 if row % 2 else 1)) * length
            yield (x, y), (x, y + course)
