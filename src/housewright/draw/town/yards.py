"""What lies round the buildings: gardens with their paths and beds, yards and steps, and plots that have none."""

from collections.abc import Iterator, Sequence
from random import Random

from housewright.draw import inks
from housewright.draw.canvas import Line, corners, rings_of
from housewright.draw.colours import glaze, lit, tinged
from housewright.draw.inks import Pen
from housewright.draw.plan.gardens import draw_gardens, draw_pools
from housewright.draw.town.chart import INK, Chart, Places, places
from housewright.draw.town.colours import Country, colours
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


def draw_plots(chart: Chart, town: Town, country: Country) -> None:
    fence = Pen(glaze(INK, 0.55), min(0.65, 0.2 * chart.scale))
    hedge = chart.pen(lit(country.leaves[0], -0.08), HEDGE_M)
    paths: list[Places] = []
    for plot in (plot for plot in town.plots if not (plot.footing or plot.refusal)):
        colour = Random(plot.seed).choice(country.gardens)
        if yards.has_garden(plot):
            chart.shapes([places(plot.outline)], colour, hedge)
        else:
            chart.shapes([places(plot.outline)], tinged(colour, colours().yard, 0.8), fence)
        if plot.building:
            paths += (places(path.coords) for path in yards.paths(plot, plot.building))
    chart.lines(paths, chart.pen(colours().road, yards.PATH_M))
    beds = [places(bed) for bed in yards.beds(town)]
    chart.shapes(beds, colours().soil)
    gap = max(ROW_M, LEAST_GAP_PX / chart.scale)
    chart.lines((row for bed in beds for row in _rulings(bed, gap)), chart.pen(country.leaves[0], 0.45 * gap))


def _rulings(quad: Places, gap: float) -> Iterator[Places]:
    """Lines across a rectangle, the way that its first side runs."""
    first, second, _, last = quad
    count = max(1, round(abs(last - first) / gap))
    for row in range(count):
        offset = (last - first) * (row + 0.5) / count
        yield first + offset, second + offset


def draw_vacant(chart: Chart, plot: Plot) -> None:
    """The ground that is kept for a building, in a broken line if it could not be built."""
    ring = places(plot.kept_ground)
    if plot.refusal:
        chart.shapes([ring], glaze(inks.ACCENT, 0.12), Pen(inks.ACCENT, 0.9, (3, 2)))
    else:
        chart.shapes([ring], colours().masonry, Pen(INK, 0.9))


def draw_yards(chart: Chart, building: Building) -> None:
    """The rooms that have no roof, and the outside steps."""
    storey = building.ground_storey
    if courts := [shell_of(building, storey).shapes.room(room) for room in storey.rooms if not room.indoors]:
        chart.fill(
            (ring for court in courts for ring in rings_of(court)), colours().paving, chart.pen(INK, 0.25)
        )
        draw_gardens(chart, building, storey)
        draw_pools(chart, building, storey)
    draw_flights(chart, [(Box.of(f.rect, building.cell), f.heading) for f in storey.outside_flights])


def draw_flights(chart: Chart, flights: Sequence[tuple[Box, Side]]) -> None:
    """Each is its floor, and the way up."""

    def across(box: Box, heading: Side) -> Line:
        ring = corners(box)
        return ring if heading.step[1] else (*ring[1:], ring[0])

    quads, gap = [places(across(*flight)) for flight in flights], max(TREAD_M, LEAST_GAP_PX / chart.scale)
    pen = Pen(inks.SOFT_INK, min(0.6, 0.15 * chart.scale))
    chart.shapes(quads, lit(colours().masonry, 0.6), pen)
    chart.lines((tread for quad in quads for tread in _rulings(quad, gap)), pen)
