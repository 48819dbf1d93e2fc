"""Draws a plan's stairs, each with a line that leads away from the storey, its outside steps and its entrance."""

import shapely
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from housewright.draw import inks
from housewright.draw.canvas import HAIR_M, Canvas, lines_of
from housewright.draw.from_above import STEP_M, doorstep_slabs, plain_apertures
from housewright.draw.inks import sign_scale
from housewright.draw.plan.floors import inks_over
from housewright.draw.secret_marks import BORDER
from housewright.draw.stairways import (
    SeenFlight,
    Trapdoor,
    banisters,
    flights_on,
    ladders_on,
    trapdoors_on,
    treads_of,
)
from housewright.model.building import Building
from housewright.model.geometry import Side
from housewright.model.stair import Stair
from housewright.model.storey import Opening, Storey
from housewright.model.thickness import Thickness, slimness
from housewright.shell import Shell, rounded
from housewright.shell.strips import Strip
from housewright.solids.boxes import Box, middle_of, united
from housewright.solids.ground.entrance import front_of
from housewright.solids.ground.outside_steps import perrons
from housewright.solids.stairs.rails import RAIL_WIDTH_M

ARROWHEAD_M = 0.2
WORD_M = 0.24  # the size of "up" and "down"

MARK_M = 0.36  # the length of the arrowhead
LEAST_MARK_PX = 18


def draw_stairs(canvas: Canvas, building: Building, storey: Storey) -> list[Box]:
    """Draws a storey's stairs, ladders and trapdoors, and returns the floor that they and their words take."""
    flights, taken = flights_on(building, storey.level), []
    for trapdoor in trapdoors_on(building, storey.level):
        _draw_trapdoor(canvas, trapdoor)
    for flight in flights:
        _draw_treads(canvas, building, flight)
    for ladder in ladders_on(building, storey.level):
        canvas.fill(
            [ladder.well], *(("none", inks.OVERHEAD) if ladder.rising else (inks.STONE, inks.OUTLINE))
        )
        canvas.fill([united([*ladder.stiles, *ladder.rungs])], inks.TIMBER, inks.OUTLINE)
    if stairs := building.stairs_at(storey.level):
        canvas.fill([banisters(building, storey, flights)], inks.TIMBER, inks.OUTLINE)
    for flight in flights:
        canvas.stroke([flight.cut] if flight.cut else [], inks.BOLD)
        _draw_walking_line(canvas, building, flight)
    rail = RAIL_WIDTH_M * slimness(building)
    for stair in sorted(stairs, key=lambda stair: stair.levels[0] == storey.level):
        taken += [Box.of(rect, building.cell).widened(rail) for rect in sorted(stair.rects)]
        taken.append(_draw_word(canvas, building, storey, stair))
    return taken


def _draw_trapdoor(canvas: Canvas, trapdoor: Trapdoor) -> None:
    """Draws a trapdoor's planks and irons. A secret one looks like floor, so it has only a dashed outline."""
    if trapdoor.stair.secret:
        canvas.fill([trapdoor.frame], "none", BORDER)
        return
    canvas.fill([trapdoor.frame], inks.WHITE, inks.OUTLINE)
    canvas.fill([trapdoor.leaf], inks.blend(inks.TIMBER, inks.WHITE, 0.45), inks.FINE)
    canvas.stroke(trapdoor.joints, inks.FINE)
    canvas.fill(trapdoor.straps, inks.INK)
    canvas.disc(*trapdoor.ring, "none", inks.BOLD)


def _draw_treads(canvas: Canvas, building: Building, flight: SeenFlight) -> None:
    canvas.fill([flight.seen], inks.STAIR, inks.FINE)
    edges = {  # each tread's front and back, of which most are shared
        tuple(map(rounded, edge)): None for tread in treads_of(building, flight.stair) for edge in tread.edges
    }
    canvas.stroke(shapely.intersection([*map(shapely.LineString, edges)], flight.seen), inks.FINE)


def _draw_walking_line(canvas: Canvas, building: Building, flight: SeenFlight) -> None:
    """Draws a line from a dot on the first riser to an arrowhead where the flight ends or goes out of sight."""
    cell, whole = building.cell, flight.walking_line(building)
    hidden = whole - flight.seen.buffer(HAIR_M * cell, join_style="mitre")
    length = min((whole.project(shapely.Point(line[0])) for line in lines_of(hidden)), default=whole.length)
    head = ARROWHEAD_M * sign_scale(building)
    length -= 0.7 * head
    if length < head:
        return
    line = lines_of(substring(whole, 0, length - head))[0]
    (x, y), (tip,) = line[-1], shapely.get_coordinates(whole.interpolate(length)).tolist()
    dx, dy = 0.4 * (tip[0] - x), 0.4 * (tip[1] - y)
    canvas.stroke([line], inks.WALKING_LINE)
    canvas.fill([[tip, (x - dy, y + dx), (x + dy, y - dx)]], inks.ACCENT)
    canvas.disc(line[0], head / 4, inks.ACCENT)


def _draw_word(canvas: Canvas, building: Building, storey: Storey, stair: Stair) -> Box:
    """Writes "up" or "down" on the floor before the first step, and returns the box that it takes."""
    word, path = ("up", stair.path) if stair.levels[0] == storey.level else ("down", stair.path[::-1])
    cell, room, size = building.cell, storey.room_at.get(path[0]), WORD_M * sign_scale(building)
    width = canvas.typeface.width(word) * size
    (x, y), (dx, dy) = middle_of(path[0], cell), Side.between(*path[:2]).step
    x += dx * (cell - width - size) / 2
    y += dy * (cell - 2.2 * size) / 2
    for side in Side if room is None else ():  # out of doors, a wall reaches well into the cell
        if storey.is_indoors(side.of(path[0])):
            x, y = (
                at - step * Thickness.of(building).outward / 2
                for at, step in zip((x, y), side.step, strict=True)
            )
    canvas.text(word, (x, y), size, inks_over(building, room)[0] if room and room.paint else inks.ACCENT)
    return Box(x - width / 2, y - size / 2, x + width / 2, y + size / 2)


def draw_steps(canvas: Canvas, shell: Shell) -> list[Box]:
    """Draws the outside flights, the thresholds and the doorsteps, and returns the floor that the doorsteps take."""
    listed = perrons(shell.building, shell.storey)
    # Steps start at the grid's edge, which may lie within a true wall.
    house = shell.shapes.mass if shell.storey.lines else shapely.Polygon()
    for perron in listed:
        canvas.fill((shapely.box(*box) - house for box, _ in perron.treads), inks.STONE, inks.FINE)
        canvas.fill((shapely.box(*box) - house for box in perron.cheeks), inks.WHITE, inks.OUTLINE)
    parapets = [shapely.box(*parapet.box) for perron in listed for parapet in perron.parapets]
    canvas.fill([shapely.union_all(parapets, grid_size=1e-4) - house], inks.WHITE, inks.OUTLINE)
    thresholds = [gap.strip for gap in plain_apertures(shell) if gap.open_air and not gap.wall_less]
    steps = doorstep_slabs(shell)
    canvas.fill([united(steps)], inks.STONE, inks.FINE)
    canvas.fill(thresholds, inks.STONE, inks.FAINT)
    return [Box.around(step.corners()) for step in steps]


def main_entrance(shell: Shell) -> Strip | None:
    """The storey's main way in, or None. Unless one is marked, it is best into a hall, and then on the front."""
    building, storey = shell.building, shell.storey
    ways, front = [], front_of(building)
    for gap in plain_apertures(shell):
        for side in gap.outside:
            if gap.opening.passable and (room := gap.face(side.opposite).room):
                kind = building.brief.kind(room.kind)
                rank = gap.opening.main, kind.passable, side is front, kind.access == "circulation"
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
