"""Paints a battle map's stairs and outside steps. Treads grow lighter as they rise, and darker as they fall."""

from itertools import pairwise

import numpy as np
import shapely

from housewright.draw.battlemap.canvas import BattleCanvas
from housewright.draw.battlemap.floors import grain, paint_floor, speckle
from housewright.draw.battlemap.palette import INK, MARBLE, OAK, STONE
from housewright.draw.from_above import SeenFlight, banisters, doorstep_slabs, flights_on
from housewright.draw.inks import SHADOW, SUNLIGHT, glaze, lit
from housewright.model.building import Building, Storey
from housewright.shell import shell_of
from housewright.solids.boxes import rects_shape, united
from housewright.solids.ground.outside_steps import perrons
from housewright.solids.stairs.treads import treads

TIMBER = "#b58650"
RISING = (-0.15, 0.5)  # the light on the first tread and on the last
FALLING = (-0.1, -0.88)
LANDING_M = 0.95  # a tread so deep is paved
# In squares, from the middle of the first cell and along the flight. Its tip comes first.
ARROW = np.array([-0.06, -0.3 + 0.2j, -0.43 + 0.2j, -0.22, -0.43 - 0.2j, -0.3 - 0.2j])
NOSING_M = 0.07  # the shadow that a tread casts on the one under it


def paint_stairs(canvas: BattleCanvas, building: Building, storey: Storey) -> None:
    """Paints the flights that are seen from a storey. They are of stone in a house that has columns."""
    flights, metre = flights_on(building, storey.level), canvas.metre
    stone, rng = any(each.columns for each in building.storeys), canvas.stream(f"stairs {storey.level}")
    colour = lit(MARBLE, -0.2) if stone else TIMBER
    for flight in flights:
        if flight.rising:
            canvas.shadow(flight.seen, 0.16 * metre, 0.4)
        steps = treads(building, flight.stair)
        for tread in steps:
            share = tread.top / steps[-1].top
            light = np.interp(share, (0, 1), RISING if flight.rising else FALLING[::-1])
            seen = shapely.box(*tread.box) & flight.seen
            canvas.area(seen, lit(colour, light), canvas.line(glaze(INK, 0.7), 0.014))
        if stone:
            speckle(canvas, rng, flight.seen, 20, 0.02)
        elif canvas.detailed:
            for run in flight.stair.parts():
                across = 0.7j * complex(*run.heading.step)
                grain(canvas, rng, rects_shape([run.rect], building.cell) & flight.seen, across, 30)
        nosings = (tread.box.strip(tread.heading, 0, NOSING_M * metre) for tread in steps[:-1])
        canvas.area(united(nosings) & flight.seen, glaze(SHADOW, 0.25))
        canvas.area(flight.seen, "none", canvas.line())
        _paint_arrow(canvas, flight, building.cell)
    rails = banisters(building, storey, flights).buffer(0.015 * metre, join_style="mitre")
    canvas.shadow(rails, 0.07 * metre, 0.3, 2)
    canvas.area(rails, lit(OAK, -0.4), canvas.line())


def paint_steps(canvas: BattleCanvas, building: Building, storey: Storey) -> None:
    """Paints a storey's outside steps, and a doorstep at each way out that has none."""
    rng, metre = canvas.stream(f"steps {storey.level}"), canvas.metre
    listed, slabs = perrons(building, storey), doorstep_slabs(shell_of(building, storey))
    boxes = [box for perron in listed for box, _ in perron.treads]
    paved = united([*slabs, *boxes])
    canvas.shadow(paved, 0.12 * metre, 0.35)
    canvas.area(united(slabs), STONE, canvas.line())
    for perron in listed:
        count = len(perron.treads)
        for index, (box, _) in enumerate(perron.treads):
            tone = lit(STONE, 0.15 - 0.35 * index / count)
            canvas.fill([box], tone, canvas.line(glaze(INK, 0.7), 0.014))
        for (upper, high), (lower, low) in pairwise(perron.treads):
            cast = shapely.box(*upper).buffer(NOSING_M * metre * (high > low), join_style="mitre")
            canvas.area(cast & shapely.box(*lower), glaze(SHADOW, 0.25))
    landings = united(box for box in boxes if min(box.size) > LANDING_M * metre)
    flagged = landings.buffer(-0.2 * metre, join_style="mitre")
    paint_floor(canvas, rng, flagged, "flagstones", lit(STONE, 0.25))
    canvas.area(flagged, "none", canvas.line(lit(STONE, -0.36)))
    speckle(canvas, rng, paved, 14, 0.022)
    sides = [box for perron in listed for box in (*perron.cheeks, *(wall.box for wall in perron.parapets))]
    parapets = united(sides).buffer(0.002 * metre, join_style="mitre")
    canvas.shadow(parapets, 0.14 * metre, 0.35)
    canvas.area(parapets, lit(STONE, 0.25), canvas.line())


def _paint_arrow(canvas: BattleCanvas, flight: SeenFlight, cell: float) -> None:
    """Paints an arrow on the first treads, pointing away from this storey: white up the stair, and black down it."""
    floor, first = (complex(*place) + 0.5 + 0.5j for place in flight.path[:2])
    arrow = (first + ARROW * (first - floor)) * cell
    if shapely.contains_xy(flight.seen, arrow[0].real, arrow[0].imag):
        fill, edge = (SUNLIGHT, INK) if flight.rising else (INK, SUNLIGHT)
        canvas.shapes(arrow[None], fill, canvas.line(glaze(edge, 0.8)))
