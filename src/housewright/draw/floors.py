"""What lies under the walls: floors, paving, furniture and the roofs of lower storeys."""

import math
from collections import defaultdict
from collections.abc import Iterator

import shapely
from shapely.geometry.base import BaseGeometry

from housewright.draw import boxes, inks
from housewright.draw.canvas import Canvas, Line, corners, lines_of, rings_of
from housewright.draw.measures import pace
from housewright.model.building import Building, Room, Storey
from housewright.solids.walls import Box, Thickness, room_shape

FLAGSTONE_M = 0.5  # the depth of a course; a stone is half as long again
LEAST_FLAGSTONE_PX = 8
FURNITURE_GAP_M = 0.13  # from its cells' edges, so that it stands clear of a wall
HAIR_M = 0.001  # what is thinner than this is an error of rounding


def shell(building: Building, storey: Storey) -> BaseGeometry:
    """What is under a storey's roof, to the outer face of its walls."""
    rects = [Box.of(rect, building.cell) for room in storey.rooms if room.roofed for rect in room.rects]
    covered = shapely.union_all([shapely.box(*rect) for rect in rects])
    return covered.buffer(Thickness.of(building).outward, join_style="mitre")


def floor_colour(building: Building, room: Room) -> str:
    return room.paint or (inks.FLOORS[building.brief.kind(room.kind).access] if room.roofed else inks.PAVING)


def draw_roofs_below(canvas: Canvas, own: BaseGeometry, lower: list[BaseGeometry]) -> None:
    """The shells of lower storeys, from the ground up, where a storey's own leaves them in view."""
    cover = own.buffer(HAIR_M, join_style="mitre")
    for below in reversed(lower):
        if not cover.covers(below):
            canvas.fill(rings_of(below.difference(cover)), inks.ROOF_BELOW)
            canvas.stroke(lines_of(below.boundary.difference(cover)), inks.FAINT)
            cover = cover.union(below.buffer(HAIR_M, join_style="mitre"))


def draw_floors(canvas: Canvas, building: Building, storey: Storey) -> None:
    floors: defaultdict[str, list[Line]] = defaultdict(list)
    for room in storey.rooms:
        if not room.roofed:
            _draw_paving(canvas, room_shape(room, building.cell), floor_colour(building, room))
        elif len(room.rects) == 1:
            floors[floor_colour(building, room)].append(corners(Box.of(room.rects[0], building.cell)))
        else:
            floors[floor_colour(building, room)] += rings_of(room_shape(room, building.cell))
    for colour, rings in floors.items():
        canvas.fill(rings, colour)


def draw_furniture(canvas: Canvas, building: Building, storey: Storey) -> list[Box]:
    """Each piece is a plain box, dashed if it can be walked over. Returns the floor that they take."""
    taken = []
    for piece in sorted(storey.furniture, key=lambda piece: piece.blocks):
        box = boxes.grown(Box.of(piece.rect, building.cell), -FURNITURE_GAP_M * pace(building.cell))
        canvas.fill([corners(box)], *((inks.WHITE, inks.FINE) if piece.blocks else ("none", inks.OVERHEAD)))
        taken.append(box)
    return taken


def _draw_paving(canvas: Canvas, yard: BaseGeometry, colour: str) -> None:
    if yard.is_empty:
        return
    canvas.fill(rings_of(yard), colour, inks.FAINT)
    course = FLAGSTONE_M * math.ceil(LEAST_FLAGSTONE_PX / canvas.scale / FLAGSTONE_M)
    joints = shapely.intersection(shapely.linestrings(list(_joints(Box(*yard.bounds), course))), yard)
    canvas.stroke([line for joint in joints for line in lines_of(joint)], inks.JOINT)


def _joints(box: Box, course: float) -> Iterator[Line]:
    """Of flagstones laid in running bond."""
    length = 1.5 * course
    width, depth = boxes.size(box)
    for row in range(math.ceil(depth / course)):
        y = box.y0 + row * course
        yield (box.x0, y), (box.x1, y)
        for stone in range(math.ceil(width / length)):
            x = box.x0 + (stone + (0.5 if row % 2 else 1)) * length
            yield (x, y), (x, y + course)
