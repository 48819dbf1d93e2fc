"""An outline for a house that has no footprint: a main block with wings, some of them lower than the block."""

import math
from random import Random
from typing import NamedTuple

from housewright.layouts.fitted.programme import ideal, wall_needed
from housewright.layouts.plot import grid_size
from housewright.model.brief import Brief, Shape
from housewright.model.geometry import Cell, Rect, Side, cells_of
from housewright.model.kit import in_cells
from housewright.model.outline import refuse_oversized

WING_SHARE = {"bar": 0.0, "L": 0.26, "T": 0.24, "U": 0.34}  # of the ground area
LEAST_WING_M = 3.0
WIDEST_WING_M = 9.0
LONGEST_WING = 1.3  # times its width
LEAST_BLOCK_M = 6.0  # deep
DEEPEST_BLOCK_M = 11.0  # two rooms and a corridor
RANGE_M = 10.0  # deep: a corridor between two rows of bedrooms
LONGEST_RANGE_M = 36.0  # past this, a house of ranges gets wings
USABLE_WALL = 0.9  # the share of an outer wall that rooms get, and not halls, stairs and corners
LEAST_COURT_M = 4.0  # between the wings of a U


class _Massing(NamedTuple):
    """The size in cells of the main block, and of each wing that stands out from its front or its back."""

    width: int
    depth: int
    wing_width: int = 0
    wing_length: int = 0


def draw_outline(
    brief: Brief, needed_m2: float, growth: float, plain: bool, rng: Random
) -> list[frozenset[Cell]]:
    """Returns the cells of each storey, from the ground up, of a random house whose rooms need some floor.

    A `plain` one is all the floor that the brief allows, with no notch and no lower part. Where the brief gives no size
    or area, the outline is `growth` times what its rooms should need.
    """
    annex = sum(ideal(entry) * entry.required for entry in brief.rooms if entry.annex) / brief.cell**2
    least, most = brief.area or (growth * needed_m2, 1.2 * growth * needed_m2)
    area = (most if plain else rng.uniform(least, most)) / brief.cell**2
    shapes = [] if plain and brief.size else rng.sample(brief.shapes, len(brief.shapes))
    for shape in (*shapes, "bar"):  # the first that the block is large enough for
        if brief.size:
            massing = _within(grid_size(brief.size, brief), shape, brief, rng)
        else:
            massing = _of_area(area, annex, shape, brief, rng)
        if massing.wing_length or shape == "bar":
            break
    wall = growth * wall_needed(brief) / USABLE_WALL / brief.cell
    if ranged := not (brief.size or brief.area) and wall > _open_wall(massing, brief):
        shape, massing = _of_ranges(wall, area, brief, rng)
    width, depth, wing_width, wing_length = massing
    refuse_oversized(width, depth + wing_length, brief.storey_count)

    block, wings = Rect(0, 0, width, depth), []
    if wing_length:
        forward = any(entry.annex and entry.required and entry.side == "front" for entry in brief.rooms)
        y = depth if rng.random() < (0.0 if brief.blind else 1.0 if forward else 0.35) else -wing_length
        east = width - wing_width
        xs = {"T": [east // 2], "U": [0, east]}.get(shape, [rng.choice((0, east))])
        wings = [Rect(x, y, wing_width, wing_length) for x in xs]
    elif not (plain or brief.blind or ranged) and (annex or rng.random() < 0.4):
        end = max(in_cells(rng.uniform(LEAST_WING_M, 4.5), brief.cell), round(annex / depth))
        if (width - end) * brief.cell >= LEAST_BLOCK_M + 2:  # the bar's end is a lean-to
            west, east_part = block.cut(end if (at_west := rng.random() < 0.5) else width - end, True)
            block, wings = (east_part, [west]) if at_west else (west, [east_part])

    count = brief.storey_count
    low = not wing_length or annex > 0
    tall = count if ranged or (plain and not annex) else 1 if low else rng.choice((max(1, count - 1), count))
    tall = count if brief.tall_hall else tall  # the hall must have a storey to rise into
    lift = -min(rect.y for rect in (block, *wings))
    floors = ((block, *wings * (level < tall)) for level in range(count))
    return [frozenset(cells_of(rect.moved(0, lift) for rect in rects)) for rects in floors]


def _of_area(area: float, annex: float, shape: Shape, brief: Brief, rng: Random) -> _Massing:
    """Returns a block and wings of about `area` cells, with `annex` cells or so in the wings."""
    cell, wings = brief.cell, 2 if shape == "U" else 1
    wing_area = max(WING_SHARE[shape] * area / wings, min(annex, area / 2 / wings)) if shape != "bar" else 0.0
    proportion, wanted = rng.uniform(*brief.proportion), math.sqrt(wing_area) * rng.uniform(0.85, 1.25)
    depth = math.sqrt((area - wings * wing_area) / proportion)
    if proportion >= 1:
        depth = max(
            depth, min(LEAST_BLOCK_M / cell + (brief.storey_count > 1), depth * math.sqrt(proportion))
        )
        depth = min(depth, max(DEEPEST_BLOCK_M / cell, depth * 0.7))
    rows = max(1, round(depth))
    width = max(1, round((area - wings * wing_area) / rows))
    wing_width = _wing_width(width, shape, wanted, cell)
    if wing_width < 0.7 * wanted or not wing_width:
        return _Massing(width, rows)
    length = min(round(wing_area / wing_width), round(LONGEST_WING * wing_width))
    return _Massing(width, rows, wing_width, max(in_cells(LEAST_WING_M, cell), length))


def _open_wall(massing: _Massing, brief: Brief) -> int:
    """Returns the length, in cells, of the main block's walls that are not party walls."""
    return sum(massing.width if side.step[1] else massing.depth for side in Side if side not in brief.blind)


def _of_ranges(wall: float, area: float, brief: Brief, rng: Random) -> tuple[Shape, _Massing]:
    """Returns long, shallow ranges with so many cells of outer wall, for a list with many rooms that need windows."""
    depth = in_cells(RANGE_M, brief.cell)
    across = sum(side not in brief.blind for side in (Side.NORTH, Side.SOUTH))
    along = sum(side not in brief.blind for side in (Side.EAST, Side.WEST))
    lit = max(1, across, along)
    depth = depth if lit == 2 else depth // 2 + 1
    length = math.ceil(max((wall - min(across, along) * depth / 2) / lit, area / depth, depth))
    if along > across:
        return "bar", _Massing(depth, length)
    winged = [shape for shape in brief.shapes if shape != "bar"]
    if brief.blind or not winged or length * brief.cell <= LONGEST_RANGE_M:
        return "bar", _Massing(length, depth)
    is_long = length * brief.cell > 1.5 * LONGEST_RANGE_M
    shape = rng.choice([each for each in winged if (each == "U") == is_long] or winged)
    wings = 2 if shape == "U" else 1
    length += wings * depth // 2  # for the wall that is lost where a wing meets the block
    width = max(round(length / (1 + 0.6 * wings)), (wings + 1) * depth)
    return shape, _Massing(width, depth, depth, max(depth // 2, (length - width) // wings))


def _within(size: tuple[int, int], shape: Shape, brief: Brief, rng: Random) -> _Massing:
    """Returns a block and wings that fit in a size, or a plain block if there is no room for wings."""
    width, depth = size
    length = min(round(depth * rng.uniform(0.3, 0.48)), depth - in_cells(LEAST_BLOCK_M, brief.cell))
    wing_width = _wing_width(width, shape, width * rng.uniform(0.3, 0.45), brief.cell)
    if wing_width and length >= in_cells(LEAST_WING_M, brief.cell):
        return _Massing(width, depth - length, wing_width, length)
    return _Massing(width, depth)


def _wing_width(block_width: int, shape: Shape, wanted: float, cell: float) -> int:
    """Returns the wing's width nearest to `wanted` that keeps the shape clear, or 0 if the block is too narrow."""
    least, court = in_cells(LEAST_WING_M, cell), in_cells(LEAST_COURT_M, cell)
    most = {
        "bar": 0,
        "L": block_width - least + (block_width < 2 * court),
        "T": block_width - 2 * least,
        "U": (block_width - court) // 2,
    }[shape]
    most = min(most, max(in_cells(WIDEST_WING_M, cell), block_width // 4))
    return min(most, max(court, round(wanted))) if most >= least else 0
