"""Labels the rooms on a plan with their names and sizes.

Each way of setting a name is tried in each clear box of the room's floor, level and turned. The best is the
one that can be lettered largest, less a little for being turned, wrapped, cramped or without its measure.
"""

import math
from collections.abc import Iterator
from itertools import product
from statistics import median
from typing import NamedTuple

from housewright.draw.canvas import Canvas, Point
from housewright.draw.clearings import Obstacles, clearings
from housewright.draw.lettering import TextBlock, shortened, wrappings
from housewright.draw.plan.floors import floor_colour, inks_over
from housewright.draw.typeface import Typeface
from housewright.draw.wording import OPEN_TO_BELOW, area_text, room_name, sides_text, unit_of
from housewright.model.building import Building
from housewright.model.geometry import Rect, Side
from housewright.model.known import lived_in
from housewright.model.storey import Room, Storey
from housewright.model.thickness import Thickness, slimness
from housewright.solids.boxes import Box
from housewright.solids.ground.gardens import is_garden

LETTER_M = 0.35  # the size of a name where there is space, within the bounds below
LETTER_PX = (7.5, 18.5)
LEAST_LETTER = 0.4  # of that size
NOTE_LETTER = 0.72  # of that size: a smaller name has no measure under it
AMONG_FURNITURE = 0.56  # of that size: a name covers something rather than be smaller
OFF_BORDERS = 0.85  # of its own size, to which a name shrinks to keep off the border of a rug
MARGIN_M = 0.07  # between a label and anything else
SIDE_SPACE_EM = 0.3  # and further, at its two ends together
AMPLE_AIR_EM = 2.0  # with this much to spare both ways, it is not cramped at all
LONGEST_NAME_EM = 100
GRAND_ROOMS = 8  # the fewest in a house whose names are enlarged
HOMELY_ROOM_M = 4.0  # the side of a middling room, past which they are
MOST_ENLARGEMENT = 1.6
MOST_RECTS = 6  # of a room, that are searched for a place

# The weights. A label's score is the size of its letters, times the weight of each fault that it has.
TURNED = 0.72
EACH_FURTHER_LINE = 0.93
AREA_ONLY = 0.97
NO_MEASURE = 0.86
CRAMPED = 0.88
ROOMINESS = 0.07  # and times its clear box's share of the largest one's area, to this power


class TakenFloor(NamedTuple):
    """The floor that the symbols of a plan take, which labels keep off."""

    fixed: list[Box]  # never covered
    standing: list[Box]  # furniture, covered last
    loose: list[Box]  # covered only if a label could hardly be read otherwise
    borders: list[Box]  # of rugs, kept off if that costs little


class Label(NamedTuple):
    block: TextBlock
    box: Box  # the clear floor that it stands in
    size: float
    turned: bool

    @property
    def extent(self) -> tuple[float, float]:
        """The label's width and depth on the plan."""
        length, height = self.block.width * self.size, self.block.height * self.size
        return (height, length) if self.turned else (length, height)


def draw_labels(canvas: Canvas, building: Building, storey: Storey, taken: TakenFloor) -> None:
    """Draws each room's label. One that covers anything has a halo."""
    cell = building.cell
    margin = MARGIN_M * slimness(building)
    full = min(max(LETTER_M * max(1, cell) * canvas.scale, LETTER_PX[0]), LETTER_PX[1]) / canvas.scale
    least = LEAST_LETTER * min(full, LETTER_M * max(1, cell))
    full *= _enlargement(building)
    layers = [Obstacles([box.widened(margin) for box in layer]) for layer in taken]
    inward, outward = Thickness.of(building)
    for room in (*lived_in(storey), *(room for room in storey.rooms if room.void)):
        name = OPEN_TO_BELOW if room.void else room_name(building, room)
        name = shortened(canvas.typeface, name, LONGEST_NAME_EM)
        if not name or not room.rects:
            continue
        wall = inward if room.indoors else outward
        floors = [Box.of(rect, cell).widened(-wall - margin) for rect in _stretches(storey, room)]
        near = [layer.near(floors) for layer in layers]
        blocks = list(_text_blocks(canvas.typeface, name, room, cell))
        label = _placed(blocks, floors, near, NOTE_LETTER * full if room.void else full, least)
        label = label or _clipped(canvas.typeface, name, clearings(floors, near[0]), least)
        if label is None and (number := name.split()[0]).isdigit():  # the key needs it, however small
            bare = [(TextBlock.of(canvas.typeface, (number,)), 1.0)]
            label = _best(bare, clearings(floors, near[0]), full, least / 2)
            label = label or _best(bare, clearings(floors, ()), full, 0)
        if label is None:
            continue
        x, y = _centre(label, floors)
        dx, dy = ((side + margin) / 2 for side in label.extent)
        plate, colour = Box(x - dx, y - dy, x + dx, y + dy), floor_colour(building, room)
        covers = any(plate.widened(-margin).overlaps(box) for layer in near for box in layer)
        paved = room.void or not (room.indoors or is_garden(room))
        if paved and not covers:  # the joints, or a void's cross, would run through the letters
            canvas.fill([plate], colour)
        halo = colour if covers else None
        label.block.draw(canvas, (x, y), label.size, label.turned, inks_over(building, room), halo)


def _placed(
    blocks: list[tuple[TextBlock, float]], floors: list[Box], near: list[list[Box]], full: float, least: float
) -> Label | None:
    """The best label that is clear of as many of the layers of obstacles as leave it large enough, or None."""
    fixed, standing, loose, borders = near
    clear = clearings(floors, fixed + loose + standing)
    label = _best(blocks, clear, full, least)
    if label and borders:
        alike = [(block, weight) for block, weight in blocks if bool(block.note) == bool(label.block.note)]
        tidy = _best(alike, clearings(clear, borders), full, least)
        if tidy and tidy.size >= OFF_BORDERS * label.size and tidy.turned <= label.turned:
            label = tidy
    bare = [(block, weight) for block, weight in blocks if not block.note]
    for kept in (fixed + standing, fixed):
        if label is None or (standing and label.size < AMONG_FURNITURE * full):
            over = _best(bare, clearings(floors, kept), NOTE_LETTER * full, least)
            label = over if label is None or (over and over.size > label.size) else label
    return label


def _enlargement(building: Building) -> float:
    """The factor by which names are enlarged in a house of great rooms, whose sheet is seen from further off."""
    areas = [room.area for storey in building.storeys for room in lived_in(storey)]
    if len(areas) < GRAND_ROOMS:
        return 1.0
    return min(max(math.sqrt(median(areas)) * building.cell / HOMELY_ROOM_M, 1.0), MOST_ENLARGEMENT)


def _stretches(storey: Storey, room: Room) -> Iterator[Rect]:
    """Yields the room's largest rects, each drawn out to the walls one way and then the other."""
    if len(room.rects) == 1:
        yield room.rects[0]
        return
    largest = sorted(room.rects, key=lambda rect: -rect.area)[:MOST_RECTS]
    across, along = (Side.WEST, Side.EAST), (Side.NORTH, Side.SOUTH)
    for rect, sides in product(largest, (across + along, along + across)):
        for side in sides:
            while all(storey.room_at.get(place) is room for place in rect.beyond(side).cells()):
                dx, dy = side.step
                rect = Rect(rect.x + min(dx, 0), rect.y + min(dy, 0), rect.w + abs(dx), rect.h + abs(dy))
        yield rect


def _text_blocks(typeface: Typeface, name: str, room: Room, cell: float) -> Iterator[tuple[TextBlock, float]]:
    """Yields each way to set a room's name and its measure, with the weight that its score is multiplied by."""
    notes = {area_text(room.area * cell**2, unit_of(cell)): AREA_ONLY, "": NO_MEASURE}
    if len(room.rects) == 1:
        notes[sides_text(room.rects[0], cell)] = 1.0
    if room.void:
        notes = {"": 1.0}
    for lines, (note, weight) in product(wrappings(typeface, name), notes.items()):
        yield TextBlock.of(typeface, lines, note), weight * EACH_FURTHER_LINE ** len(lines)


def _best(blocks: list[tuple[TextBlock, float]], clear: list[Box], most: float, least: float) -> Label | None:
    """The label with the highest score in any of the clear boxes, with letters from `least` to `most`, or None."""
    best, highest = None, 0.0
    for box, turned in product(clear, (False, True)):
        width, height = box.size[:: -1 if turned else 1]
        place_weight = (TURNED if turned else 1) * (box.area / clear[0].area) ** ROOMINESS
        for block, weight in blocks:
            if most * weight * place_weight <= highest:
                continue
            size = min(most, width / (block.width + SIDE_SPACE_EM), height / block.height)
            air = min(width / size - block.width, height / size - block.height, AMPLE_AIR_EM)
            score = size * weight * place_weight * CRAMPED ** (1 - air / AMPLE_AIR_EM)
            if score > highest and size >= (NOTE_LETTER * most if block.note else least):
                best, highest = Label(block, box, size, turned), score
    return best


def _clipped(typeface: Typeface, name: str, clear: list[Box], size: float) -> Label | None:
    """A label with the start of a name that is too long for its room at any size that can be read, or None."""
    for box in clear:
        width, height = box.size
        block = TextBlock.of(typeface, (shortened(typeface, name, max(width, height) / size),))
        if block.lines[0] and block.height * size <= min(width, height):
            return Label(block, box, size, height > width)
    return None


def _centre(label: Label, floors: list[Box]) -> Point:
    """The label's place: as near the middle of the room as its clear box allows, with air round it if there is some."""
    floor = next(floor for floor in floors if floor.holds(label.box))

    def along(axis: int) -> float:
        middle = label.box.middle[axis]
        play = max(0, (label.box.size[axis] - label.extent[axis]) / 2 - AMPLE_AIR_EM * label.size / 2)
        return min(max(floor.middle[axis], middle - play), middle + play)

    return along(0), along(1)
