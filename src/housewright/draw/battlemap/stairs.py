"""Paints a battle map's stairs and outside steps. Treads grow lighter as they rise, and darker as they fall."""

from itertools import pairwise

import numpy as np
import shapely
from numpy.random import Generator

from housewright.draw.battlemap.canvas import BattleCanvas
from housewright.draw.battlemap.floors import grain, paint_floor, speckle
from housewright.draw.battlemap.palette import INK, IRON, MARBLE, OAK, STONE
from housewright.draw.from_above import doorstep_slabs
from housewright.draw.inks import SHADOW, SUNLIGHT, glaze, lit
from housewright.draw.secret_marks import BORDER, SECRET
from housewright.draw.stairways import (
    Ladder,
    SeenFlight,
    Trapdoor,
    banisters,
    flights_on,
    ladders_on,
    trapdoors_on,
    treads_of,
)
from housewright.model.building import Building
from housewright.model.levels import below_ground
from housewright.model.storey import Storey
from housewright.shell import shell_of
from housewright.solids.boxes import rects_shape, united
from housewright.solids.ground.outside_steps import perrons

TIMBER = "#b58650"
RISING = (-0.15, 0.5)  # the light on the first tread and on the last
FALLING = (-0.1, -0.88)
LANDING_M = 0.95  # a tread so deep is paved
# In squares, from the middle of the first cell and along the flight. Its tip comes first.
ARROW = np.array([-0.06, -0.3 + 0.2j, -0.43 + 0.2j, -0.22, -0.43 - 0.2j, -0.3 - 0.2j])
ARROW_REACH = (0.07, 0.44)  # of its tail and its tip, in squares from the first riser
SPIRAL_ARROW = 0.85  # of its size on a flight
NOSING_M = 0.07  # the shadow that a tread casts on the one under it


def paint_stairs(canvas: BattleCanvas, building: Building, storey: Storey) -> None:
    """Paints the stairs, ladders and trapdoors that are seen from a storey."""
    flights, metre = flights_on(building, storey.level), canvas.metre
    rng = canvas.stream(f"stairs {storey.level}")
    for trapdoor in trapdoors_on(building, storey.level):
        paint_trapdoor(canvas, trapdoor)
    for flight in flights:
        _paint_flight(canvas, rng, building, flight)
    for ladder in ladders_on(building, storey.level):
        _paint_ladder(canvas, ladder)
    rails = banisters(building, storey, flights).buffer(0.015 * metre, join_style="mitre")
    canvas.shadow(rails, 0.07 * metre, 0.3, 2)
    canvas.area(rails, lit(OAK, -0.4), canvas.line())


def paint_trapdoor(canvas: BattleCanvas, trapdoor: Trapdoor) -> None:
    """Paints a trapdoor's planks and irons. A secret one looks like floor, so it has only a dashed outline."""
    if trapdoor.stair.secret:
        canvas.fill([trapdoor.frame], glaze(SECRET, 0.3), BORDER._replace(colour=SUNLIGHT))
        return
    canvas.shadow(shapely.box(*trapdoor.frame), 0.07 * canvas.metre, 0.35, 2)
    canvas.fill([trapdoor.frame], lit(OAK, -0.55), canvas.line(INK, 0.04))
    canvas.fill([trapdoor.leaf], lit(TIMBER, 0.3), canvas.line())
    canvas.stroke(trapdoor.joints, canvas.line(lit(TIMBER, -0.55), 0.016))
    canvas.fill(trapdoor.straps, IRON, canvas.line(INK, 0.012))
    canvas.disc(*trapdoor.ring, "none", canvas.line(INK, 0.035))


def _paint_flight(canvas: BattleCanvas, rng: Generator, building: Building, flight: SeenFlight) -> None:
    """Paints a flight or a spiral. It is of stone in a cellar, and in a house that has columns."""
    stair, metre = flight.stair, canvas.metre
    classical = any(storey.columns for storey in building.main_storeys)
    stone = classical or below_ground(stair.levels[0])
    colour = lit(MARBLE, -0.2) if classical else STONE if stone else TIMBER
    if flight.rising:
        canvas.shadow(flight.seen, 0.16 * metre, 0.4)
    steps = treads_of(building, stair, NOSING_M * metre)
    for tread in steps:
        light = np.interp(tread.height, (0, 1), RISING if flight.rising else FALLING[::-1])
        seen = shapely.Polygon(tread.outline) & flight.seen
        canvas.area(seen, lit(colour, light), canvas.line(glaze(INK, 0.7), 0.014))
    if stone:
        speckle(canvas, rng, flight.seen, 20, 0.02)
    elif canvas.detailed and stair.form == "flight":
        for run in stair.parts():
            across = 0.7j * complex(*run.heading.step)
            grain(canvas, rng, rects_shape([run.rect], building.cell) & flight.seen, across, 30)
    nosings = shapely.union_all([shapely.Polygon(tread.top_edge) for tread in steps[:-1]])
    canvas.area(nosings & flight.seen, glaze(SHADOW, 0.25))
    canvas.area(flight.seen, "none", canvas.line())
    _paint_arrow(canvas, building, flight)


def _paint_ladder(canvas: BattleCanvas, ladder: Ladder) -> None:
    """Paints a ladder: pale where it goes up, and in a dark hole where it goes down."""
    bars = united([*ladder.stiles, *ladder.rungs])
    if ladder.rising:
        canvas.shadow(bars, 0.14 * canvas.metre, 0.55)
    else:
        canvas.fill([ladder.well], INK, canvas.line(lit(OAK, -0.3), 0.06))
    canvas.area(bars, lit(TIMBER, 0.45 if ladder.rising else -0.25), canvas.line())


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


def _paint_arrow(canvas: BattleCanvas, building: Building, flight: SeenFlight) -> None:
    """Paints an arrow on the first treads, pointing away from this storey: white up the stair, and black down it."""
    line = flight.walking_line(building)
    size = building.cell * (SPIRAL_ARROW if flight.stair.form == "spiral" else 1)
    tail, tip = (complex(*line.interpolate(share * size).coords[0]) for share in ARROW_REACH)
    arrow = tip + (ARROW - ARROW[0]) * size * (tip - tail) / abs(tip - tail)
    if shapely.contains_xy(flight.seen, tip.real, tip.imag):
        fill, edge = (SUNLIGHT, INK) if flight.rising else (INK, SUNLIGHT)
        canvas.shapes(arrow[None], fill, canvas.line(glaze(edge, 0.8)))
