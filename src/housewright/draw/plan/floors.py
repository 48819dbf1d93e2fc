"""Draws what lies under the walls on a plan: floors, paving and the roofs of lower storeys."""

import math
from collections import defaultdict
from collections.abc import Iterator

import shapely
from shapely.geometry.base import BaseGeometry

from housewright.draw import inks
from housewright.draw.canvas import HAIR_M, Canvas, Line, lines_of, rings_of
from housewright.draw.plan.roofs import draw_pitched_roofs
from housewright.model.building import Building, Room, Storey
from housewright.shell import shell_of
from housewright.solids.boxes import Box
from housewright.solids.ground.gardens import is_garden

FLAGSTONE_M = 0.5  # the depth of a course; a stone is half as long again
LEAST_FLAGSTONE_PX = 8
NOTE_PX = 13


def floor_colour(building: Building, room: Room) -> str:
    if room.paint:
        return room.paint
    if not room.indoors:
        return inks.GRAVEL if is_garden(room) else inks.PAVING
    return inks.BARE_FLOOR if room.kind == "room" else inks.FLOORS[building.brief.kind(room.kind).access]


def inks_over(building: Building, room: Room | None) -> tuple[str, str]:
    """The strong and the soft ink that can be read on a room's floor, or on the paper outside."""
    return inks.inks_on(floor_colour(building, room) if room else inks.PAPER)


def draw_roofs_below(
    canvas: Canvas, building: Building, own: BaseGeometry, lower: dict[int, BaseGeometry]
) -> None:
    """Draws the roofs of lower storeys, or else their outlines, where a storey's own outline leaves them in view."""
    cover: BaseGeometry = own.buffer(HAIR_M, join_style="mitre")
    for level, below in sorted(lower.items(), reverse=True):
        if not (pitched := draw_pitched_roofs(canvas, building, level, cover)).is_empty:
            cover = cover.union(pitched.buffer(HAIR_M, join_style="mitre"))
        if not (below.is_empty or cover.covers(below)):
            roofs = below - cover
            canvas.fill(rings_of(roofs), inks.ROOF_BELOW)
            for roof in shapely.get_parts(roofs):
                _annotate(canvas, roof, "roof below")
            canvas.stroke(lines_of(below.boundary.difference(cover)), inks.FAINT)
            cover = cover.union(below.buffer(HAIR_M, join_style="mitre"))


def draw_voids(canvas: Canvas, own: BaseGeometry, lower: list[BaseGeometry]) -> None:
    """Labels the open air that an upper storey encloses, which would otherwise pass for a room."""
    for part in shapely.get_parts(shapely.union_all([own, *lower])):
        for void in map(shapely.Polygon, part.interiors):
            if void.intersects(own):
                _annotate(canvas, void, "open to below")


def draw_floors(canvas: Canvas, building: Building, storey: Storey) -> None:
    floors: defaultdict[str, list[Line]] = defaultdict(list)
    for room in storey.rooms:
        if not (room.indoors or is_garden(room)):
            _draw_paving(canvas, shell_of(building, storey).shapes.room(room), floor_colour(building, room))
        else:
            floors[floor_colour(building, room)] += rings_of(shell_of(building, storey).shapes.room(room))
    for colour, rings in floors.items():
        canvas.fill(rings, colour)


def _annotate(canvas: Canvas, area: shapely.Polygon, words: str) -> None:
    """Writes some words in the middle of an area if they fit there, or else where it is widest."""
    size = NOTE_PX * canvas.weight / canvas.scale
    reach = (canvas.typeface.width(words) / 2 + 1) * size
    widest = shapely.get_point(shapely.maximum_inscribed_circle(area, max(size, area.length / 100)), 0)
    for spot in (area.centroid, widest):
        x, y = shapely.get_coordinates(spot)[0].tolist()
        if area.covers(shapely.box(x - reach, y - size, x + reach, y + size)):
            canvas.text(words, (x, y), size, inks.NOTE_INK)
            return


def _draw_paving(canvas: Canvas, yard: BaseGeometry, colour: str) -> None:
    canvas.fill(rings_of(yard), colour)
    course = FLAGSTONE_M * math.ceil(LEAST_FLAGSTONE_PX / canvas.scale / FLAGSTONE_M)
    joints = shapely.intersection(shapely.linestrings(list(_joints(Box(*yard.bounds), course))), yard)
    canvas.stroke([line for joint in joints for line in lines_of(joint)], inks.JOINT)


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
