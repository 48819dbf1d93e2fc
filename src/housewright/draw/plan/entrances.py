"""Draws the steps at outside doors on a plan, and the mark at the main entrance."""

import shapely
from shapely.geometry.base import BaseGeometry

from housewright.draw import inks
from housewright.draw.canvas import Canvas
from housewright.draw.from_above import STEP_M, doorstep_slabs
from housewright.draw.wording import sign_scale
from housewright.model.building import Building, Opening, Storey
from housewright.model.thickness import slimness
from housewright.shell import Shell
from housewright.shell.strips import Strip
from housewright.solids.boxes import Box, united
from housewright.solids.ground.entrance import front_of
from housewright.solids.ground.outside_steps import perrons

MARK_M = 0.36  # the length of the arrowhead
LEAST_MARK_PX = 18


def draw_steps(canvas: Canvas, shell: Shell) -> list[Box]:
    """Draws the outside flights, the thresholds and the doorsteps, and returns the floor that the doorsteps take."""
    listed = perrons(shell.building, shell.storey)
    for perron in listed:
        canvas.fill((box for box, _ in perron.treads), inks.STONE, inks.FINE)
        canvas.fill(perron.cheeks, inks.WHITE, inks.OUTLINE)
    parapets = [shapely.box(*parapet.box) for perron in listed for parapet in perron.parapets]
    canvas.fill([shapely.union_all(parapets, grid_size=1e-4)], inks.WHITE, inks.OUTLINE)
    thresholds = [gap.strip for gap in shell.apertures if gap.open_air and not gap.wall_less]
    steps = doorstep_slabs(shell)
    canvas.fill([united(steps)], inks.STONE, inks.FINE)
    canvas.fill(thresholds, inks.STONE, inks.FAINT)
    return [Box.around(step.corners()) for step in steps]


def main_entrance(shell: Shell) -> Strip | None:
    """The storey's main way in, or None. It is by preference one into a hall, and then one that faces the front."""
    building, storey = shell.building, shell.storey
    ways, front = [], front_of(building)
    for gap in shell.apertures:
        for side in gap.outside:
            if gap.opening.passable and (room := gap.face(side.opposite).room):
                kind = building.brief.kind(room.kind)
                rank = kind.passable, side is front, kind.access == "circulation"
                ways.append((rank, _with_flight(building, storey, gap.opening, gap.seen_from(side))))
    return max(ways, key=lambda way: way[0])[1] if ways else None


def _with_flight(building: Building, storey: Storey, way: Opening, reveal: Strip) -> Strip:
    """The last flight of a doorway's steps, up to where the last tread starts, or `reveal` if it has no steps."""
    for steps in storey.steps:
        if not set(steps.top.edges()).isdisjoint(way.span.edges()):
            last = steps.flights[-1]
            down = last.heading.opposite
            return Box.of(last.rect, building.cell).grown(down, -STEP_M * slimness(building)).seen_from(down)
    return reveal


def draw_entrance_mark(canvas: Canvas, building: Building, entrance: Strip, outline: BaseGeometry) -> None:
    """Draws an arrowhead before the step, or on the threshold where a wall stands too close for that."""
    middle, length = entrance.width / 2, max(MARK_M * sign_scale(building), LEAST_MARK_PX / canvas.scale)
    for tip in (STEP_M * slimness(building) + length / 3, -entrance.depth / 2):
        back = [entrance.at(middle + ear * length, tip + length) for ear in (-0.6, 0.6)]
        if not outline.intersects(shapely.LineString(back)):
            break
    canvas.fill([[entrance.at(middle, tip), *back]], inks.ACCENT)
