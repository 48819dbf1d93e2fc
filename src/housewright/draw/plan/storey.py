"""Draws the plan of one storey, in metres, layer by layer from the ground up."""

from collections.abc import Sequence

from shapely.geometry.base import BaseGeometry

from housewright.draw.canvas import Canvas
from housewright.draw.furniture import draw_furniture
from housewright.draw.plan.columns import draw_colonnades
from housewright.draw.plan.entrances import draw_entrance_mark, draw_steps, main_entrance
from housewright.draw.plan.floors import draw_floors, draw_roofs_below, draw_voids
from housewright.draw.plan.gardens import draw_gardens, draw_pools
from housewright.draw.plan.labels import draw_labels
from housewright.draw.plan.openings import draw_openings, draw_walls
from housewright.draw.plan.roofs import draw_chimneys
from housewright.draw.plan.stairs import draw_stairs
from housewright.model.building import Building, Storey
from housewright.model.levels import GROUND_LEVEL
from housewright.shell import shell_of
from housewright.solids.boxes import Box


def draw_storey(
    canvas: Canvas,
    building: Building,
    storey: Storey,
    outlines: dict[int, BaseGeometry],
    marks: tuple[Sequence[Box], Sequence[Box]] = ((), ()),
) -> None:
    """Draws a storey's plan. `outlines` holds the outlines of this storey and of those under it, by level.

    The labels keep clear of the `marks` that will be drawn over the plan: the signs, and the lines if they can.
    """
    own, shell = outlines[storey.level], shell_of(building, storey)
    lower = {level: outlines[level] for level in sorted(outlines) if GROUND_LEVEL <= level < storey.level}
    draw_roofs_below(canvas, building, own, lower)
    draw_chimneys(canvas, building, storey.level)
    if lower:
        draw_voids(canvas, own, list(lower.values()))
    draw_floors(canvas, building, storey)
    beds = draw_gardens(canvas, building, storey)
    pools = draw_pools(canvas, building, storey)
    steps = draw_steps(canvas, shell)
    furniture = draw_furniture(canvas, building, storey)
    flights = draw_stairs(canvas, building, storey)
    columns = draw_colonnades(canvas, building, storey)
    swings = draw_openings(canvas, shell)
    draw_walls(canvas, shell)
    if storey.on_ground and (entrance := main_entrance(shell)):
        draw_entrance_mark(canvas, building, entrance, own)
    draw_labels(
        canvas,
        building,
        storey,
        fixed=[*flights, *columns, *pools, *marks[0]],
        loose=[*swings, *steps, *beds, *marks[1]],
        furniture=furniture,
    )
