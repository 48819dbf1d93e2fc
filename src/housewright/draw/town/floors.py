"""Draws a building's ground floor on a town's map, with as much as the scale can show."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from housewright.draw import inks
from housewright.draw.furniture import RUG_M
from housewright.draw.inks import blend
from housewright.draw.plan.floors import floor_colour
from housewright.draw.plan.storey import draw_symbols
from housewright.draw.town.canvas import Places, TownCanvas, circle, outlines, places
from housewright.draw.town.colours import colours
from housewright.draw.town.yards import draw_flights, draw_yards
from housewright.model.building import Building
from housewright.model.levels import GROUND_LEVEL
from housewright.model.polylines import Point, turn
from housewright.model.storey import Storey
from housewright.shell import Shell, rounded, shell_of
from housewright.shell.runs import Run
from housewright.shell.strips import Strip
from housewright.solids.boxes import Box
from housewright.solids.furniture.placement import Stance

# In pixels to the metre.
SYMBOLS_FROM = 9.0  # the symbols of a plan
FURNITURE_FROM = 4.0  # a plain block for each piece
LEAST_WALL_PX = 0.7
GLASS = "#8fbdd0"


def draw_ground_floor(canvas: TownCanvas, building: Building) -> None:
    storey = building.ground_storey
    if canvas.scale >= SYMBOLS_FROM:
        draw_symbols(canvas, building, storey, lambda: _draw_stairs(canvas, building))
    else:
        _draw_sketch(canvas, building, storey)


def _draw_sketch(canvas: TownCanvas, building: Building, storey: Storey) -> None:
    cell, shell = building.cell, shell_of(building, storey)
    draw_yards(canvas, building)
    floors: defaultdict[str, list[Places]] = defaultdict(list)
    for room in (room for room in storey.rooms if room.indoors):
        boxes = (places(Box.of(rect, cell).corners()) for rect in room.rects)
        floors[floor_colour(building, room)] += outlines([shell.shapes.room(room)]) if storey.lines else boxes
    with canvas.unsmoothed():
        for colour, rings in floors.items():
            canvas.shapes(rings, colour)
    if canvas.scale >= FURNITURE_FROM:
        stances = (Stance.of(building, piece) for piece in storey.furniture if not piece.is_pool)
        blocks = (places(stance.box.corners()) for stance in stances if stance.design.height >= RUG_M)
        canvas.shapes(blocks, blend(colours().timber, inks.PAPER, 0.2))
    _draw_stairs(canvas, building)
    walls, windows = _walls(shell, LEAST_WALL_PX / canvas.scale)
    canvas.shapes(windows, GLASS)
    columns = (circle(complex(*each.at) * cell, each.diameter / 2, 8) for each in storey.columns)
    canvas.shapes([*walls, *columns], inks.INK)


def _draw_stairs(canvas: TownCanvas, building: Building) -> None:
    runs = (run for stair in building.stairs_up(GROUND_LEVEL) for run in stair.parts())
    draw_flights(canvas, [(Box.of(run.rect, building.cell), run.heading) for run in runs])


def _mitres(outer: Sequence[Run]) -> dict[Point, float]:
    """For each corner of some outer walls, how far a wall runs on past it for each metre of its thickness."""
    arriving = {run.end: run.direction for run in outer}
    turns = {run.start: turn(arriving[run.start], run.direction) for run in outer if run.start in arriving}
    return {at: min(abs(math.tan(angle / 2)), 1) for at, angle in turns.items()}


def _walls(shell: Shell, least: float) -> tuple[list[Places], list[Places]]:
    """The outlines of the walls between the openings, and of the windows. None is thinner than `least` metres."""
    outer = [run for run in shell.runs if run.is_outer]
    directions = Counter((end, rounded(run.direction)) for run in outer for end in (run.start, run.end))
    mitres = _mitres([run if run.right.exposure == "room" else run.reversed() for run in outer])
    walls = list[Places]()
    for start, end, (left, right), run in shell.stretches(
        lambda run, edge: None if shell.edges[edge] else (run.left.thickness, run.right.thickness)
    ):
        # It runs on to the face of the wall that it meets, which at an outer corner is far.
        first, last = (
            max(
                max(left, right) * mitres.get(at, 1)
                if directions[at, rounded(run.direction)] == 1
                else min(left, right),
                least / 2,
            )
            for at in (start, end)
        )
        line = Strip.between(start, end)
        across = -max(right, least / 2), max(left, least / 2)
        walls.append(places(line.part((-first, line.width + last), across).corners()))
    windows = (gap.strip for gap in shell.apertures if gap.opening.is_window)
    return walls, [places(strip._replace(depth=max(strip.depth, least)).corners()) for strip in windows]
