"""Letters the forum, the harbour and the gates on a town's map, and numbers its notable buildings."""

import cmath
import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import shapely

from housewright.draw.inks import ACCENT
from housewright.draw.town.canvas import TownCanvas, places
from housewright.draw.town.colours import INK, PARCHMENT, colours
from housewright.draw.wording import capitalised, plain
from housewright.model.town import Plot, Point, Town, TownWall
from housewright.solids.boxes import Box

MOST_KEYED = 16
MOST_NAMED = 12  # of those, each with a name of its own
RARE = 0.06  # the share of a town's buildings, up to which those of a brief are landmarks
MOST_ALIKE = 40  # however large the town
COMPASS = ("North", "North-east", "East", "South-east", "South", "South-west", "West", "North-west")
# In the sheet's units.
ROUNDEL = 7.5
NAME_SIZE = 14.0
SEA_INK = "#27505c"

# The costs of a place for a gate's name, against 1 for a name that lies wholly over buildings.
CUT_OFF_COST = 10  # if it lies wholly off the map
GAP_COST = 1 / 50  # for each step further from the gate
TURN_COST = 1 / 3000  # for each degree from straight out of the gate


class Landmark(NamedTuple):
    name: str
    plots: list[Plot]


def landmarks_of(town: Town) -> list[Landmark]:
    """The buildings for the map's key: those that have names, the largest first, and then those of rarer briefs."""
    standing = [plot for plot in town.plots if not plot.refusal]
    standing.sort(key=lambda plot: -math.prod(plot.size))
    named = [plot for plot in standing if plain(plot.name or "")][:MOST_NAMED]
    trades, taken = defaultdict(list), {plot.id for plot in named}
    for plot in standing:
        trades[plot.brief].append(plot)
    most = min(max(1, RARE * len(standing)), MOST_ALIKE, max(map(len, trades.values()), default=0) - 1)
    found = [Landmark(plain(plot.name or ""), [plot]) for plot in named]
    for brief, plots in sorted(trades.items()):
        others = [plot for plot in plots if plot.id not in taken]
        if others and len(plots) <= most and brief not in colours().unremarkable:
            found.append(Landmark(capitalised(plain(brief)), others))
    return found[:MOST_KEYED]


def draw_roundel(canvas: TownCanvas, number: int, at: complex, unit: float) -> None:
    centre = at.real, at.imag
    canvas.disc(centre, ROUNDEL * unit, PARCHMENT, canvas.pen(INK, 0.9 * unit))
    canvas.text(str(number), centre, 1.4 * ROUNDEL * unit, ACCENT, bold=True)


def draw_names(
    canvas: TownCanvas, town: Town, landmarks: Sequence[Landmark], unit: float, on_floors: bool
) -> None:
    """Draws the landmarks' numbers and the places' names. `unit` is the length of the sheet's unit, in metres."""
    for number, landmark in enumerate(landmarks, start=1):
        for plot in landmark.plots:
            draw_roundel(canvas, number, complex(*_spot(plot, on_floors)), unit)
    size = NAME_SIZE * unit
    for area in town.areas:
        if area.kind in ("forum", "green"):
            middle = shapely.Polygon(area.outline).centroid
            canvas.text(" ".join(area.kind.upper()), (middle.x, middle.y), size, INK, halo=PARCHMENT)
    if town.wall:
        _draw_gates_names(canvas, town, town.wall, size)
    if town.water and town.water.piers:
        pier = places(town.water.piers[len(town.water.piers) // 2])
        out = (pier[-1] - pier[0]) / (abs(pier[-1] - pier[0]) or 1)
        at = pier[-1] + out * size * (2 + 4 * abs(out.real))
        canvas.text(" ".join("HARBOUR"), (at.real, at.imag), 1.1 * size, SEA_INK)


def _spot(plot: Plot, on_floors: bool) -> Point:
    """The place for a plot's number: on its largest roof, or on ground floors at a back corner, to hide little."""
    rects = [rect for roof in (plot.building.roofs if plot.building else ()) for rect in roof.rects]
    if not (plot.building and rects):
        return plot.middle
    box = Box.of(max(rects, key=lambda rect: rect.area), plot.building.cell)
    return plot.in_town(*(box[:2] if on_floors else box.middle))


def _draw_gates_names(canvas: TownCanvas, town: Town, wall: TownWall, size: float) -> None:
    """Letters each gate's name beside it, where it covers the least, and by preference outside the wall."""
    things = [shapely.Point(plot.middle).buffer(max(plot.size) / 2, 2) for plot in town.plots]
    things += (shapely.LineString(curtain).buffer(1.5 * wall.thickness, 1) for curtain in wall.curtains)
    tree = shapely.STRtree(things)
    for gate in town.gates:
        name = f"{COMPASS[round(gate.bearing / 45) % 8]} Gate"
        x, y, costs = canvas.typeface.width(name) * size / 2, 0.6 * size, {}
        for turn in range(-150, 181, 30):
            way = cmath.rect(1, math.radians(gate.bearing - 90 + turn))
            clear = min(x / max(abs(way.real), 1e-6), y / max(abs(way.imag), 1e-6))
            for gap in (1, 2, 3):
                at = complex(*gate.at) + way * (clear + gate.width + gap * y)
                label = shapely.box(at.real - x, at.imag - y, at.real + x, at.imag + y)
                covered = sum((things[index] & label).area for index in tree.query(label)) / label.area
                cut_off = CUT_OFF_COST * (label - shapely.box(*town.bounds)).area / label.area
                costs[at.real, at.imag] = cut_off + covered + GAP_COST * gap + TURN_COST * abs(turn)
        canvas.text(name, min(costs, key=costs.__getitem__), size, INK, halo=PARCHMENT)
