"""Draws the plan of one storey, in metres, layer by layer from the ground up."""

from collections.abc import Callable, Sequence

from shapely.geometry.base import BaseGeometry

from housewright.draw.canvas import Canvas
from housewright.draw.from_above import cut_corners
from housewright.draw.furniture import draw_furniture
from housewright.draw.plan.cellars import draw_earth, draw_gratings, draw_vaults
from housewright.draw.plan.floors import draw_floors
from housewright.draw.plan.ground import draw_gardens, draw_pools
from housewright.draw.plan.labels import TakenFloor, draw_labels
from housewright.draw.plan.roofs import (
    balconies_of,
    draw_chimneys,
    draw_headroom,
    draw_overhead,
    draw_roofs_below,
    draw_voids,
)
from housewright.draw.plan.stairs import draw_entrance_mark, draw_stairs, draw_steps, main_entrance
from housewright.draw.plan.walls import draw_colonnades, draw_openings, draw_walls
from housewright.draw.secret_marks import draw_secret_marks, secret_boxes
from housewright.model.building import Building
from housewright.model.levels import GROUND_LEVEL
from housewright.model.storey import Storey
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
    own = outlines[storey.level]
    lower = {level: outlines[level] for level in sorted(outlines) if GROUND_LEVEL <= level < storey.level}
    draw_roofs_below(canvas, building, own, lower)
    draw_chimneys(canvas, building, storey.level)
    if lower:
        draw_voids(canvas, own, [*lower.values(), *(balconies_of(building, level) for level in lower)])
    if storey.below_ground:
        draw_earth(canvas, building, storey, own)
    elif storey.on_ground:
        draw_gratings(canvas, building)

    def stairs() -> list[Box]:
        draw_overhead(canvas, building, storey, own)
        return draw_stairs(canvas, building, storey)

    taken = draw_symbols(canvas, building, storey, stairs)
    draw_secret_marks(canvas, building, storey)
    taken.fixed.extend(secret_boxes(building, storey))
    if storey.on_ground and (entrance := main_entrance(shell_of(building, storey))):
        draw_entrance_mark(canvas, building, entrance, own)
    taken.fixed.extend(marks[0])
    taken.loose.extend(marks[1])
    draw_labels(canvas, building, storey, taken)


def draw_symbols(
    canvas: Canvas, building: Building, storey: Storey, stairs: Callable[[], list[Box] | None]
) -> TakenFloor:
    """Draws a storey from its floors to its walls, with no labels. It calls `stairs` to draw those in their turn."""
    shell = shell_of(building, storey)
    draw_floors(canvas, building, storey)
    draw_vaults(canvas, building, storey)
    draw_headroom(canvas, building, storey)
    beds = draw_gardens(canvas, building, storey)
    pools = draw_pools(canvas, building, storey)
    steps = draw_steps(canvas, shell)
    furniture, rugs = draw_furniture(canvas, building, storey)
    flights = stairs() or []
    columns = draw_colonnades(canvas, building, storey)
    swings = draw_openings(canvas, shell)
    draw_walls(canvas, shell)
    return TakenFloor(flights + columns + pools, furniture, swings + steps + beds + cut_corners(shell), rugs)
