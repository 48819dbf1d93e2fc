"""The steps at outside doors, and the mark at the main entrance."""

import shapely
from shapely.geometry.base import BaseGeometry

from housewright.draw import inks
from housewright.draw.canvas import Canvas, corners
from housewright.draw.measures import sign_scale
from housewright.draw.openings import Reveal, open_air, rooms_beside
from housewright.model.building import Building, Storey
from housewright.model.geometry import Side
from housewright.solids.walls import Aperture, Box, slimness

STEP_M = 0.36  # how far it stands out from the wall
STEP_EAR_M = 0.15  # and past each jamb
MARK_M = 0.36  # the length of the arrowhead
LEAST_MARK_PX = 18


def draw_steps(canvas: Canvas, building: Building, storey: Storey, apertures: list[Aperture]) -> list[Box]:
    """A threshold in each way to the open air, and a step where there is ground to step on to."""
    metre = slimness(building)
    thresholds, steps = [], []
    for opening, box, *_ in apertures:
        if outside := open_air(storey, opening):
            thresholds.append(box)
            if opening.passable and (storey.level == 0 or rooms_beside(storey, opening)[outside]):
                reveal, ear = Reveal(box, outside), STEP_EAR_M * metre
                steps.append(reveal.part((-ear, reveal.width + ear), (0, STEP_M * metre)))
    canvas.fill(map(corners, steps), inks.STONE, inks.FINE)
    canvas.fill(map(corners, thresholds), inks.STONE, inks.FAINT)
    return steps


def main_entrance(building: Building, storey: Storey, apertures: list[Aperture]) -> Reveal | None:
    """Of the ways in from outside, the first that leads to a hall, or failing that, that faces the front."""
    ways = []
    for opening, box, *_ in apertures:
        rooms = rooms_beside(storey, opening)
        for side, beyond in rooms.items():
            if opening.passable and beyond is None and (room := rooms[side.opposite]):
                kind = building.brief.kind(room.kind)
                rank = kind.passable, side is Side.SOUTH, kind.access == "circulation"
                ways.append((rank, Reveal(box, side)))
    return max(ways, key=lambda way: way[0])[1] if ways else None


def draw_entrance_mark(canvas: Canvas, building: Building, entrance: Reveal, outline: BaseGeometry) -> None:
    """An arrowhead before the step, or on the threshold where a wall stands too close for that."""
    middle, length = entrance.width / 2, max(MARK_M * sign_scale(building), LEAST_MARK_PX / canvas.scale)
    for tip in (STEP_M * slimness(building) + length / 3, -entrance.depth / 2):
        back = [entrance.at(middle + ear * length, tip + length) for ear in (-0.6, 0.6)]
        if not outline.intersects(shapely.LineString(back)):
            break
    canvas.fill([[entrance.at(middle, tip), *back]], inks.ACCENT)
