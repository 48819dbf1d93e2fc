"""The holes in a floor through which stairs come up, and the trapdoors that close some. Lengths are in metres."""

import shapely
from shapely.geometry.base import BaseGeometry

from housewright.model.building import Building
from housewright.model.geometry import Rect, Side
from housewright.model.outline import rects_of
from housewright.model.stair import Stair
from housewright.model.thickness import Thickness
from housewright.solids.boxes import Box, rects_shape
from housewright.solids.stairs.hatches import hatch_rect, way_off
from housewright.solids.stairs.rails import RAIL_WIDTH_M
from housewright.solids.stairs.spirals import CHORD, MARGIN_M, Spiral, spiral_of

SILL_M = 0.06  # between an outside trapdoor and the wall of the house


def wells(building: Building, level: int) -> BaseGeometry:
    """The holes in a storey's floor over the stairs from below, before any wall is allowed for."""
    shapes, cells = [], set()
    for stair in building.stairs:
        if not stair.levels[0] < level <= stair.levels[1]:
            continue
        if stair.form == "spiral":
            spiral = spiral_of(building, stair)
            shapes.append(round_well(spiral, spiral.treads()[-1][0]))  # the floor itself is the last tread
        elif stair.hatch:
            shapes.append(shapely.box(*hatchway(building, stair)))
        else:
            cells.update(stair.cells())
    square = rects_shape(rects_of(cells), building.cell)
    return shapely.union_all([square, *shapes]) if shapes else square


def round_well(spiral: Spiral, end: float, chord: float = CHORD) -> BaseGeometry:
    """The sector over a spiral, from its first riser to some turn."""
    return shapely.Polygon([spiral.centre, *spiral.arc(spiral.start, end, spiral.radius, chord)])


def landing_round(spiral: Spiral, chord: float = CHORD) -> BaseGeometry:
    """The floor in the square about a spiral's well: the four corners, and the landing past its last tread."""
    return shapely.box(*Box.about(spiral.centre, spiral.radius)) - round_well(spiral, spiral.end, chord)


def railed_well(building: Building, stair: Stair) -> Box:
    """A spiral's square on the upper storey, with what the rail round its well takes from the floor beside it."""
    spiral = spiral_of(building, stair)
    out = (RAIL_WIDTH_M - MARGIN_M) * spiral.slimness
    return Box.of(Rect.enclosing(stair.rects), building.cell).widened(out).grown(spiral.open_side, -out)


def hatchway(building: Building, stair: Stair) -> Box:
    """The hole that a trapdoor fills. It is clear of the walls, and over a flight it takes in the top tread."""
    (inward, outward), rect = Thickness.of(building), hatch_rect(stair)
    storey, box = building.storey(stair.levels[1]), Box.of(rect, building.cell)
    outdoors = not storey.is_indoors(stair.path[-2])
    for side in Side:
        if outdoors and any(map(storey.is_indoors, rect.beyond(side).cells())):
            box = box.grown(side, -min(outward, 0.45 * building.cell))
        elif stair.form == "ladder" or side is not way_off(stair):
            box = box.grown(side, -inward)
    return box


def leaf_and_sills(building: Building, stair: Stair) -> tuple[Box, list[Box]]:
    """A trapdoor's plan, and the fixed strips that keep one out of doors clear of the house's wall as it swings."""
    leaf, storey, sills = hatchway(building, stair), building.storey(stair.levels[1]), []
    for side in () if storey.is_indoors(stair.path[-2]) else Side:
        if any(map(storey.is_indoors, hatch_rect(stair).beyond(side).cells())):
            width = min(SILL_M, leaf.length(side) / 4)
            sills.append(leaf.strip(side, 0, width))
            leaf = leaf.grown(side, -width)
    return leaf, sills


def hatch_threshold(building: Building, stair: Stair) -> tuple[Box, Side]:
    """The kerb over which one leaves an outside hatch, which is the top of the cellar's wall, and the way out."""
    side, last = way_off(stair), Box.of(Rect(*stair.path[-2], 1, 1), building.cell)
    return last.strip(side, -Thickness.of(building).outward, 0), side


def hatch_kerbs(building: Building, stair: Stair) -> list[Box]:
    """An outside hatch and its kerb, all but the threshold. Nobody crosses them."""
    (threshold, side), outward = hatch_threshold(building, stair), Thickness.of(building).outward
    whole, indoors = Box.of(rect := hatch_rect(stair), building.cell), building.ground_storey.is_indoors
    for edge in Side:
        whole = whole.grown(edge, 0 if any(map(indoors, rect.beyond(edge).cells())) else outward)
    front = whole.strip(side, 0, outward)
    x0, y0, x1, y1 = threshold
    if side.step[0]:
        return [whole.grown(side, -outward), front._replace(y1=y0), front._replace(y0=y1)]
    return [whole.grown(side, -outward), front._replace(x1=x0), front._replace(x0=x1)]
