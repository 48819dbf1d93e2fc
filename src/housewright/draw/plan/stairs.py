"""Draws stairs on a plan: treads, rails, and a walking line with an arrow that leads away from the storey."""

import shapely
from shapely.ops import substring

from housewright.draw import inks
from housewright.draw.canvas import HAIR_M, Canvas, lines_of
from housewright.draw.from_above import SeenFlight, banisters, flights_on
from housewright.draw.plan.floors import inks_over
from housewright.draw.wording import sign_scale
from housewright.model.building import Building, Storey
from housewright.model.geometry import Side
from housewright.model.thickness import slimness
from housewright.solids.boxes import Box, middle_of
from housewright.solids.stairs.rails import RAIL_WIDTH_M
from housewright.solids.stairs.treads import treads

ARROWHEAD_M = 0.2
WORD_M = 0.24  # the size of "up" and "down"


def draw_stairs(canvas: Canvas, building: Building, storey: Storey) -> list[Box]:
    """Draws a storey's flights, and returns the floor that they, their rails and their words take."""
    flights = flights_on(building, storey.level)
    taken = []
    for flight in flights:
        _draw_treads(canvas, building, flight)
        rects = {*flight.stair.rects, *(run.rect for run in flight.stair.parts())}
        rail = RAIL_WIDTH_M * slimness(building)
        taken += [Box.of(rect, building.cell).widened(rail) for rect in sorted(rects)]
    if flights:
        canvas.fill([banisters(building, storey, flights)], inks.TIMBER, inks.OUTLINE)
    for flight in flights:
        canvas.stroke([flight.cut] if flight.cut else [], inks.BOLD)
        _draw_walking_line(canvas, building, flight)
        taken.append(_draw_word(canvas, building, storey, flight))
    return taken


def _draw_treads(canvas: Canvas, building: Building, flight: SeenFlight) -> None:
    canvas.fill([flight.seen], inks.STAIR, inks.FINE)
    edges = {  # each tread's front and back, of which most are shared
        tuple(round(end, 6) for end in tread.box.strip(side, 0, 0)): None
        for tread in treads(building, flight.stair)
        if not tread.landing
        for side in (tread.heading.opposite, tread.heading)
    }
    risers = [shapely.LineString([edge[:2], edge[2:]]) for edge in edges]
    canvas.stroke(shapely.intersection(risers, flight.seen), inks.FINE)


def _draw_walking_line(canvas: Canvas, building: Building, flight: SeenFlight) -> None:
    """Draws a line from a dot on the first riser to an arrowhead where the flight ends or goes out of sight."""
    cell = building.cell
    whole = shapely.LineString([middle_of(place, cell) for place in flight.path])
    whole = shapely.LineString(substring(whole, cell / 2, whole.length - cell / 2).coords)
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


def _draw_word(canvas: Canvas, building: Building, storey: Storey, flight: SeenFlight) -> Box:
    """Writes "up" or "down" on the floor before the first step, and returns the box that it takes."""
    cell, room = building.cell, storey.room_at.get(flight.path[0])
    word, size = "up" if flight.rising else "down", WORD_M * sign_scale(building)
    width = canvas.typeface.width(word) * size
    (x, y), (dx, dy) = middle_of(flight.path[0], cell), Side.between(*flight.path[:2]).step
    x += dx * (cell - width - size) / 2
    y += dy * (cell - 2.2 * size) / 2
    canvas.text(word, (x, y), size, inks_over(building, room)[0] if room and room.paint else inks.ACCENT)
    return Box(x - width / 2, y - size / 2, x + width / 2, y + size / 2)
