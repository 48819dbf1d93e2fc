"""Marks what is secret on a plan or a battle map. The building that players know has nothing to mark."""

from housewright.draw import inks
from housewright.draw.canvas import Canvas, Point
from housewright.model.building import Building
from housewright.model.secrets import has_secrets, hidden_rooms
from housewright.model.storey import Storey
from housewright.model.thickness import Thickness
from housewright.shell import shell_of
from housewright.solids.boxes import Box, outset
from housewright.solids.stairs.hatches import hatch_rect

SECRET = "#7a2f8f"
MARK = 0.24  # the radius of the disc that bears an S, in cells
BORDER_M = 0.09  # between the walls of a hidden room and its dashed border
BORDER = inks.Pen(SECRET, 1.3, (5, 3))
TINT = 0.1  # its opacity


def draw_secret_marks(canvas: Canvas, building: Building, storey: Storey) -> None:
    """Tints a storey's hidden rooms, and draws an S on each secret door and trapdoor."""
    if not has_secrets(building):
        return
    hidden, shapes = hidden_rooms(building), shell_of(building, storey).shapes
    inward, scale = Thickness.of(building).inward, inks.sign_scale(building)
    floors = [outset(shapes.room(room), -inward) for room in storey.rooms if room.id in hidden]
    canvas.fill(floors, inks.glaze(SECRET, TINT))
    canvas.fill((outset(floor, -BORDER_M * scale) for floor in floors), "none", BORDER)
    for place in _places(building, storey):
        canvas.disc(place, MARK * building.cell, inks.WHITE, inks.Pen(SECRET, 1.3))
        canvas.text("S", place, 1.7 * MARK * building.cell, SECRET, bold=True)


def secret_boxes(building: Building, storey: Storey) -> list[Box]:
    """The floor that a storey's marks take, which labels keep off."""
    return [Box.about(place, MARK * building.cell) for place in _places(building, storey)]


def _places(building: Building, storey: Storey) -> list[Point]:
    doors = [gap.strip.middle for gap in shell_of(building, storey).apertures if gap.opening.secret]
    stairs = (stair for stair in building.stairs_at(storey.level) if stair.secret)
    return doors + [Box.of(hatch_rect(stair), building.cell).middle for stair in stairs]
