"""Draws what lies round the buildings on a town's map: gardens, paths, beds, yards, steps and vacant plots."""

from collections.abc import Iterator, Sequence
from random import Random

from housewright.draw import inks
from housewright.draw.canvas import Line
from housewright.draw.inks import Pen, blend, glaze, lit
from housewright.draw.plan.ground import draw_gardens, draw_pools
from housewright.draw.town.canvas import Places, TownCanvas, places
from housewright.draw.town.colours import INK, Country, colours
from housewright.model.building import Building
from housewright.model.geometry import Side
from housewright.model.town import Plot, Town
from housewright.shell import shell_of
from housewright.solids.boxes import Box
from housewright.towns import yards

HEDGE_M = 0.35
ROW_M = 0.8
TREAD_M = 0.35
LEAST_GAP_PX = 2.2  # between rows, and between treads


def draw_plots(canvas: TownCanvas, town: Town, country: Country) -> None:
    fence = Pen(glaze(INK, 0.55), min(0.65, 0.2 * canvas.scale))
    hedge = canvas.pen(lit(country.leaves[0], -0.08), HEDGE_M)
    paths: list[Places] = []
    for plot in (plot for plot in town.plots if not (plot.footing or plot.refusal)):
        colour = Random(plot.seed).choice(country.gardens)
        if yards.has_garden(plot):
            canvas.shapes([places(plot.outline)], colour, hedge)
        else:
            canvas.shapes([places(plot.outline)], blend(colour, colours().yard, 0.8), fence)
        if plot.building:
            paths += (places(path.coords) for path in yards.paths(plot, plot.building))
    canvas.lines(paths, canvas.pen(colours().road, yards.PATH_M))
    beds = [places(bed) for bed in yards.beds(town)]
    canvas.shapes(beds, colours().soil)
    gap = max(ROW_M, LEAST_GAP_PX / canvas.scale)
    rows = (row for bed in beds for row in _rulings(bed, gap))
    canvas.lines(rows, canvas.pen(country.leaves[0], 0.45 * gap))


def _rulings(quad: Places, gap: float) -> Iterator[Places]:
    """Yields lines across a rectangle, about `gap` apart, the way that its first side runs."""
    first, second, _, last = quad
    count = max(1, round(abs(last - first) / gap))
    for row in range(count):
        offset = (last - first) * (row + 0.5) / count
        yield first + offset, second + offset


def draw_vacant(canvas: TownCanvas, plot: Plot) -> None:
    """Draws the ground that is kept for a building, in a broken line if it could not be built."""
    ring = places(plot.kept_ground)
    if plot.refusal:
        canvas.shapes([ring], glaze(inks.ACCENT, 0.12), Pen(inks.ACCENT, 0.9, (3, 2)))
    else:
        canvas.shapes([ring], colours().masonry, Pen(INK, 0.9))


def draw_yards(canvas: TownCanvas, building: Building) -> None:
    """Draws a building's rooms that have no roof, and its outside steps."""
    storey = building.ground_storey
    if courts := [shell_of(building, storey).shapes.room(room) for room in storey.rooms if not room.indoors]:
        canvas.fill(courts, colours().paving, canvas.pen(INK, 0.25))
        draw_gardens(canvas, building, storey)
        draw_pools(canvas, building, storey)
    draw_flights(canvas, [(Box.of(f.rect, building.cell), f.heading) for f in storey.outside_flights])


def draw_flights(canvas: TownCanvas, flights: Sequence[tuple[Box, Side]]) -> None:
    """Draws flights of steps, each given as its floor and the way up."""

    def across(box: Box, heading: Side) -> Line:
        ring = box.corners()
        return ring if heading.step[1] else (*ring[1:], ring[0])

    quads, gap = [places(across(*flight)) for flight in flights], max(TREAD_M, LEAST_GAP_PX / canvas.scale)
    pen = Pen(inks.SOFT_INK, min(0.6, 0.15 * canvas.scale))
    canvas.shapes(quads, lit(colours().masonry, 0.6), pen)
    canvas.lines((tread for quad in quads for tread in _rulings(quad, gap)), pen)
