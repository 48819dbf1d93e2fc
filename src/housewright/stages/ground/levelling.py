"""Sets a building on its ground: the heights round it, the undercroft, and the level of the floor.

The highest ground under the footprint is called 0, so storeys keep the elevations that they have on a level site.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from random import Random

from msgspec.structs import replace

from housewright.errors import HousewrightError
from housewright.model.building import Building
from housewright.model.geometry import Rect, Side
from housewright.model.ground import Ground, Undercroft
from housewright.model.heightmap import Heightmap
from housewright.model.limits import MAX_PODIUM_M
from housewright.model.outline import rects_of
from housewright.model.plan import GROUND_FLOOR_M
from housewright.model.thickness import Thickness, slimness

MARGIN_M = 14.0  # of ground round the grid, for steps to stand on
MAX_MARGIN_CELLS = 30
MAX_FALL_M = 8.0  # under a building. Steps rise at most 6 m, and win the rest by turning uphill
MAX_SLOPE_PERCENT = 90.0  # past this, nobody walks up to the steps
MAX_ALTITUDE_M = 10_000.0
FREEBOARD_M = 0.03  # of the floor, over the ground against the outer face of a wall
PLINTH_M = 0.06  # out from a wall
BANK_GRADIENT = 0.8  # rise ÷ run, of the side of a cutting, which one can still walk up
DECIMALS = 3  # of a metre

Land = Callable[[int, int], float]  # the height at a grid point


def set_on_ground(building: Building, relief: Heightmap | None, rng: Random) -> Building:
    if relief is None and not building.brief.slope:
        return building
    land = _hillside(building, rng) if relief is None else _surveyed(building, relief)
    footprint, plot = _footprint(building), _plot(building)
    if relief and relief.margins and not building.modules:
        north, east, south, west = relief.margins
        plot = Rect(-west, -north, west + building.size[0] + east, north + building.size[1] + south)
    xs, ys = range(plot.x, plot.east + 1), range(plot.y, plot.south + 1)
    raw = Ground(plot[:2], tuple(tuple(land(x, y) for x in xs) for y in ys))
    under = raw.under(footprint)
    datum = max(under)
    _refuse_steep(building, datum - min(under), raw)
    heights = tuple(tuple(_rounded(height - datum) for height in row) for row in raw.heights)
    ground = Ground(raw.origin, heights, _rounded(datum) if relief else 0.0)
    lift = _floor_level(building, ground, footprint) - building.ground_storey.elevation
    storeys = tuple(replace(each, elevation=round(each.elevation + lift, 6)) for each in building.storeys)
    return replace(building, ground=ground, undercroft=_undercroft(ground, footprint), storeys=storeys)


def extend_ground(building: Building) -> Building:
    """After rooms are added: the ground goes on as it was going, and the undercroft fits the new footprint."""
    if building.ground is None:
        return building
    ground = ground_over(building.ground, _plot(building))
    return replace(building, ground=ground, undercroft=_undercroft(ground, _footprint(building)))


def dug_out(building: Building) -> Building:
    """The building with any ground that is above its floor cut away, under the walls and in a bank round them."""
    ground, floor = building.ground, building.ground_storey.elevation
    reach = _wall_cells(building)
    rects = [rect for rect in _footprint(building) if ground and max(ground.under([rect], reach)) > floor]
    if not (ground and rects):
        return building
    # The cut is at least a cell wide, so that a door can open on to it.
    cuts, bottom = [rect.grown(math.ceil(reach) + 1) for rect in rects], floor - GROUND_FLOOR_M

    def height(x: int, y: int, old: float) -> float:
        away = min(math.hypot(max(c.x - x, x - c.east, 0), max(c.y - y, y - c.south, 0)) for c in cuts)
        return min(old, _rounded(bottom + away * building.cell * BANK_GRADIENT))

    west, north = ground.origin
    rows = enumerate(ground.heights, north)
    heights = tuple(tuple(height(x, y, old) for x, old in enumerate(row, west)) for y, row in rows)
    return replace(building, ground=replace(ground, heights=heights))


def can_stand(building: Building, rects: Iterable[Rect]) -> bool:
    """Whether more rooms could go on some cells: the ground under them and their walls is below the floor."""
    if building.ground is None:
        return True
    rects = list(rects)
    ground = ground_over(building.ground, Rect.enclosing(rects).grown(math.ceil(_wall_cells(building))))
    floor = building.ground_storey.elevation
    heights = ground.under(rects, _wall_cells(building))
    return max(heights) <= floor and min(ground.under(rects)) >= floor - MAX_FALL_M - GROUND_FLOOR_M


def ground_over(ground: Ground, plot: Rect) -> Ground:
    """The same ground, carried on at its mean slope until it covers some cells as well."""
    known = ground.rect
    if known.holds(plot):
        return ground
    whole, rows = Rect.enclosing([known, plot]), ground.heights
    east = math.fsum(row[-1] - row[0] for row in rows) / len(rows) / known.w
    south = (math.fsum(rows[-1]) - math.fsum(rows[0])) / len(rows[0]) / known.h

    def height(x: int, y: int) -> float:
        dx, dy = x - min(max(x, known.x), known.east), y - min(max(y, known.y), known.south)
        return _rounded(ground.at(x, y) + east * dx + south * dy) if dx or dy else ground.at(x, y)

    xs, ys = range(whole.x, whole.east + 1), range(whole.y, whole.south + 1)
    return replace(ground, origin=whole[:2], heights=tuple(tuple(height(x, y) for x in xs) for y in ys))


def _hillside(building: Building, rng: Random) -> Land:
    """Left to chance, it falls any way, unless the building would then do better along the contour."""
    bounds, fall = Rect.enclosing(_footprint(building)), building.brief.slope / 100 * building.cell
    downhill = building.brief.downhill or rng.choice(list(Side))
    if not building.brief.downhill and bounds.length(downhill) * fall > MAX_PODIUM_M:
        downhill = min(downhill, rng.choice(downhill.across), key=bounds.length)
    dx, dy = downhill.step
    return lambda x, y: -fall * (dx * x + dy * y)


def _surveyed(building: Building, relief: Heightmap) -> Land:
    cell, (width, depth) = building.cell, relief.size
    # A modular building's grid leaves it room to grow, which need not be on the map.
    built = Rect.enclosing(_footprint(building)) if building.modules else Rect(0, 0, *building.size)
    long, deep = built.w * cell, built.h * cell
    if long > width + 1e-9 or deep > depth + 1e-9:
        raise HousewrightError(
            f"The heightmap covers {width:g} × {depth:g} m, and the building needs {long:g} × {deep:g} m. "
            f"Give a larger map, or set heightmap_pixel, which is now {relief.pixel:g} m."
        )
    x, y = building.brief.heightmap_at or (width / 2, depth / 2)
    west, north = x - long / 2, y - deep / 2
    if min(west, north, width - west - long, depth - north - deep) < -1e-9:
        raise HousewrightError(
            f"At {x:g},{y:g} the building reaches off the heightmap. Set heightmap_at between "
            f"{long / 2:g},{deep / 2:g} and {width - long / 2:g},{depth - deep / 2:g}."
        )
    return lambda x, y: relief.at(west + (x - built.x) * cell, north + (y - built.y) * cell)


def _refuse_steep(building: Building, fall: float, raw: Ground) -> None:
    brief = building.brief
    if _rounded(fall) > MAX_FALL_M:
        way_out = "Move it with heightmap_at, or check heightmap_scale and heightmap_pixel."
        if not brief.heightmap:
            gentler = min(brief.slope * MAX_PODIUM_M / fall, MAX_SLOPE_PERCENT)
            way_out = f"Use a slope of {math.floor(gentler * 10 + 1e-6) / 10:g}% or less, or a smaller size."
            bounds = Rect.enclosing(_footprint(building))
            if brief.downhill and brief.slope <= MAX_SLOPE_PERCENT:
                contour = bounds.side(brief.downhill)
                if contour.length * building.cell * brief.slope / 100 <= MAX_PODIUM_M:
                    way_out += f" Or set downhill to {' or '.join(contour.ends)}."
        raise HousewrightError(
            f"The site is too steep: the ground falls {fall:.2f} m under the building, and outside steps "
            f"rise at most {MAX_PODIUM_M:g} m. {way_out}"
        )
    if not brief.heightmap and brief.slope > MAX_SLOPE_PERCENT:
        raise HousewrightError(
            f"The site is too steep: nobody can walk to the doors on a slope of {brief.slope:g}%. "
            f"Use {MAX_SLOPE_PERCENT:g}% or less."
        )
    low, high = min(map(min, raw.heights)), max(map(max, raw.heights))
    if max(high - low, high, -low) > MAX_ALTITUDE_M:
        raise HousewrightError(
            f"The ground round the building lies from {low:g} to {high:g} m, past the limit of "
            f"{MAX_ALTITUDE_M:,g} m. Check heightmap_scale, and fill any samples that stand for no data."
        )


def _floor_level(building: Building, ground: Ground, footprint: Sequence[Rect]) -> float:
    """Clear of the ground against every wall. A podium keeps its height at its own steps, and no more."""
    storey = building.ground_storey
    heads = [max(ground.within(*steps.top)) for steps in storey.steps]
    wished = max(storey.elevation + max(heads, default=0), min(storey.elevation, GROUND_FLOOR_M))
    bank = max(ground.under(footprint, _wall_cells(building)))
    if bank + FREEBOARD_M > MAX_PODIUM_M:
        raise HousewrightError(
            f"The site is too steep: the ground rises {bank:.2f} m within the thickness of a wall. "
            "Move the building with heightmap_at, or check heightmap_scale."
        )
    return max(_rounded(wished), math.ceil(round((bank + FREEBOARD_M) * 100, 6)) / 100)


def _wall_cells(building: Building) -> float:
    """How far an outer wall and its plinth reach from their grid line."""
    return (Thickness.of(building).outward + PLINTH_M * slimness(building)) / building.cell


def _undercroft(ground: Ground, footprint: tuple[Rect, ...]) -> Undercroft:
    under = ground.under(footprint)
    return Undercroft(footprint, max(under), min(under))


def _footprint(building: Building) -> tuple[Rect, ...]:
    return rects_of(building.ground_storey.room_at)


def _plot(building: Building) -> Rect:
    return Rect(0, 0, *building.size).grown(min(math.ceil(MARGIN_M / building.cell), MAX_MARGIN_CELLS))


def _rounded(height: float) -> float:
    return round(height, DECIMALS) + 0.0
