"""Sets out a grid of bays on a given outline, and finds its ranges, its courts and its entrance.

The grid's lines follow the outline's longest walls, and the stretches between them are divided into bays. A bay
is built if most of it lies inside. Several such grids are drawn, and the one with the lowest cost is kept.
"""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Set
from itertools import pairwise, product
from random import Random
from statistics import fmean
from typing import NamedTuple

from housewright.layouts.grounds import largest_rects
from housewright.layouts.villa.floor import orbit
from housewright.layouts.villa.grid import Grid, least_bay, least_room
from housewright.layouts.villa.massing import DOUBLE_PILE_BAYS, Massing, axes, dealt, mirrors_for
from housewright.layouts.villa.outline import GivenOutline
from housewright.layouts.villa.passages import passage_and_room
from housewright.model.geometry import Cell, Rect, Side, cells_of, regions
from housewright.model.mirrors import Mirror, mirrored_part
from housewright.solids.stairs.stairwells import stairwells

GRIDS = 14  # drawn on each outline, and as many again with small bays if none of those has enough
LEAST_BAYS = 5
LEAST_WALL_M = 3.0  # a shorter wall gets no grid line, and nor does one that is nearer to another line
USUAL_BAY_M = 5.4
BAY_SPREAD = 0.25  # the standard deviation of the logarithm of a bay's side
BUILT_SHARE = 0.55  # of a bay that must lie inside the outline
THICK_WING_M = (18.0, 25.0)  # such a wing needs deep rooms on both sides of a gallery, or else light courts
DEEP_ROOMS = 0.35  # the chance that a grid has them
STAIR_SIZED = 0.3  # the chance that all the bays along one axis are long enough for a stair
LONGEST_COURT_BAYS = 7
MOST_OBLONG_COURT = 3  # length ÷ width

# The costs of a grid, each for a share of the whole house.
MISFIT_COST = 3.0  # cells that lie in a built bay or in the outline, but not in both
BAY_COST = 2.5  # the squared logarithm of a bay's side over the usual one
DARK_COST = 6.0  # bays with no window, four in a block
COURT_COST = 3.0
HOLLOW_COST = 1.0  # once, for courts that leave less than the least share of the outline roofed
LEAST_ROOFED = 0.95
NOISE = 0.08

# And those of a place for the front door, where there is no axis, in bays.
FRONT_LENGTH_GAIN = 0.6
OFF_CENTRE_COST = 0.3  # from the middle of the house; from the middle of its own front, the cost is 1
FACING_A_WING_COST = 4.0


class _BayRules(NamedTuple):
    """How a stretch between two walls is to be divided."""

    cell: float  # m
    least: int  # cells, of a bay's side
    deep_rooms: bool  # whether a thick wing has only three bays


def tile(outline: GivenOutline, rng: Random) -> tuple[Grid, Massing] | None:
    """The best of some grids with its massing, or None if none has enough bays and a place for the front door."""
    brief, (width, depth), (across, along) = outline.brief, outline.size, axes(outline.brief)
    upright, level = _wall_lengths(outline.cells), _wall_lengths({cell[::-1] for cell in outline.cells})
    for least in dict.fromkeys((least_room(brief), _least_wall(brief.cell))):
        tilings: dict[tuple[tuple[int, ...], ...], _Tiling] = {}
        for _ in range(GRIDS):
            leasts = [least_bay(brief) if rng.random() < STAIR_SIZED else least for _ in "xy"]
            deep_rooms = rng.random() < DEEP_ROOMS
            xs = _lines(upright, width, across, _BayRules(brief.cell, leasts[0], deep_rooms), rng)
            ys = _lines(level, depth, along, _BayRules(brief.cell, leasts[1], deep_rooms), rng)
            if (lines := (tuple(xs), tuple(ys))) not in tilings:
                tilings[lines] = _Tiling(outline, Grid(xs, ys, (width, depth)))
        usable = (
            tiling
            for tiling in tilings.values()
            if len(tiling.built) >= LEAST_BAYS and (tiling.stair_bays or brief.storey_count == 1)
        )
        for tiling in sorted(usable, key=lambda tiling: tiling.cost() + NOISE * rng.random()):
            if entrance := tiling.entrance(rng):
                return tiling.grid, tiling.massing(entrance)
    return None


def _least_wall(cell: float) -> int:
    """Returns the least distance between two grid lines, in cells."""
    return max(2, round(LEAST_WALL_M / cell))


def _wall_lengths(cells: Set[Cell]) -> Counter[int]:
    """For each x, how many cells of outer wall run north to south on that grid line."""
    return Counter(x + (step > 0) for x, y in cells for step in (-1, 1) if (x + step, y) not in cells)


def _lines(walls: Counter[int], length: int, mirrored: bool, bays: _BayRules, rng: Random) -> list[int]:
    """The grid lines along one axis. If they are mirrored, the axis runs through the middle of a bay."""
    least = _least_wall(bays.cell)
    longest = sorted(
        (line for line in sorted(walls) if walls[line] >= least),
        key=lambda line: -walls[line] * rng.uniform(1, 1.5),
    )
    main: set[int] = set()
    for line in (*longest, 0, length):
        more = main | {line, length - line if mirrored else line}
        if not (mirrored and 2 * line == length) and all(b - a >= least for a, b in pairwise(sorted(more))):
            main = more
    lines = set(main)
    for start, end in pairwise(sorted(main)):
        if not mirrored or 2 * start < length:
            on_axis = mirrored and start + end == length
            lines.update(start + line for line in _division(end - start, on_axis, bays, rng))
    return sorted(lines.union(length - line for line in lines) if mirrored else lines)


def _division(length: int, on_axis: bool, bays: _BayRules, rng: Random) -> list[int]:
    """The lines that divide a stretch into bays. Those nearer the usual size are likelier.

    A stretch on the axis that is too short for three bays may have two, with a passage between them.
    """
    cell, least, deep_rooms = bays
    if deep_rooms and THICK_WING_M[0] <= length * cell <= THICK_WING_M[1]:
        return dealt(length, DOUBLE_PILE_BAYS)
    passage, _ = passage_and_room(cell)
    divisions = [dealt(length, count) for count in range(1, max(1, length // least) + 1, 1 + on_axis)]
    divisions[1:] = [lines for lines in divisions[1:] if all(b - a >= least for a, b in pairwise(lines))]
    sides = [length / (len(lines) - 1) for lines in divisions]
    if on_axis and len(divisions) == 1 and (side := (length - passage) // 2) >= least:
        divisions.append([0, side, length - side, length])
        sides.append(side)
    odds = [math.exp(-_squared_error(side * cell) / BAY_SPREAD**2 / 2) for side in sides]
    return rng.choices(divisions, odds)[0]


def _squared_error(side_m: float) -> float:
    return math.log(side_m / USUAL_BAY_M) ** 2


class _Tiling:
    """One grid on an outline."""

    def __init__(self, outline: GivenOutline, grid: Grid) -> None:
        self.outline, self.grid, self.brief = outline, grid, outline.brief
        self.size = len(grid.xs) - 1, len(grid.ys) - 1
        self.mirrors = mirrors_for(self.brief, self.size)
        self.inside = Counter(
            (bisect_right(grid.xs, x) - 1, bisect_right(grid.ys, y) - 1) for x, y in outline.cells
        )
        self.rects = {
            (column, row): Rect(west, north, east - west, south - north)
            for column, (west, east) in enumerate(pairwise(grid.xs))
            for row, (north, south) in enumerate(pairwise(grid.ys))
        }
        covered = [bay for bay, rect in self.rects.items() if self.inside[bay] >= BUILT_SHARE * rect.area]
        lines = self.mirrors[-1] if self.mirrors else Mirror()
        parts = (part for part in regions(covered) if part == mirrored_part(part, lines))
        self.body = max(parts, key=len, default=set())
        self.courts = list(_courts(self.body, self.mirrors))
        self.built = self.body.difference(cells_of(self.courts))
        least = least_room(self.brief)
        self.narrow = {
            bay
            for bay, deep in product(self.built, (0, 1))
            if axes(self.brief)[deep] and bay[deep] == self.size[deep] // 2
            if self.rects[bay][2 + deep] < least
        }
        self.whole = {bay for bay in self.body if self.inside[bay] == self.rects[bay].area}
        wells = [well.rect for well in stairwells(self.brief.height, self.brief.cell)]
        self.stair_bays = {
            bay
            for bay in (self.whole & self.built) - self.narrow
            if any(well.w < self.rects[bay].w and well.h <= self.rects[bay].h for well in wells)
            or any(well.w <= self.rects[bay].w and well.h < self.rects[bay].h for well in wells)
        }
        daylit = {bay for bay in self.built if any(self._has_daylight(bay, side) for side in Side)}
        self.lit = mirrored_part(daylit, lines) - self.narrow

    def cost(self) -> float:
        area, cell = len(self.outline.cells), self.brief.cell
        misfit = area + sum(self.rects[bay].area - 2 * self.inside[bay] for bay in self.body)
        rooms = [self.rects[bay] for bay in sorted(self.built - self.narrow)]
        error = sum(room.area * _squared_error(side * cell) for room in rooms for side in room[2:]) / 2
        dark = self.built - self.lit - self.narrow
        blocks = sum(dark.issuperset(Rect(*bay, 2, 2).cells()) for bay in dark)
        unroofed = sum(self.inside[bay] for bay in self.body - self.built)
        return (
            MISFIT_COST * misfit / area
            + BAY_COST * error / area
            + DARK_COST * blocks / len(self.built)
            + COURT_COST * (1 - len(self.built) / len(self.body))
            + HOLLOW_COST * (unroofed > (1 - LEAST_ROOFED) * area)
        )

    def entrance(self, rng: Random) -> Cell | None:
        """The bay of the hall: on the axis, or else near the middle of a long front. It faces the street."""
        barred = self.outline.party | self.outline.yards
        fronts = {
            (x, y)
            for x, y in self.built
            if (x, y + 1) not in self.body and self._outlook((x, y), Side.SOUTH) not in barred
        }
        if self.mirrors:
            return max((bay for bay in fronts if bay[0] == self.size[0] // 2), default=None)
        centre = [fmean(along) for along in zip(*self.built, strict=True)]
        costs = {
            (x, y): abs(x - fmean(column for column, _ in front))
            - FRONT_LENGTH_GAIN * len(front)
            + OFF_CENTRE_COST * math.dist((x, y), centre)
            + FACING_A_WING_COST * any((x, row) in self.built for row in range(y + 1, self.size[1]))
            + rng.random()
            for front in regions(sorted(fronts))
            for x, y in sorted(front)
        }
        return min(costs, key=costs.__getitem__, default=None)

    def massing(self, entrance: Cell) -> Massing:
        ranges = sorted(largest_rects(self.built), key=lambda rect: (rect.w < rect.h, -rect.area, rect))
        spines = [Rect(x, y + 1, w, 1) for x, y, w, h in ranges if h == DOUBLE_PILE_BAYS <= w]
        spines += [Rect(x + 1, y, 1, h) for x, y, w, h in ranges if w == DOUBLE_PILE_BAYS < h]
        plain = {bay for bay in self.stair_bays if not self._has_annex(bay)}
        return Massing(
            self.size,
            self.mirrors,
            ranges,
            spines,
            self.courts,
            [self.built] * self.brief.storey_count,
            self.lit,
            entrance,
            stair_bays=plain or self.stair_bays,
            narrow=self.narrow,
            fixed=(self.body - self.whole) | self.narrow,
        )

    def _outlook(self, bay: Cell, side: Side) -> Cell:
        """The first cell outside the outline, going from the middle of a bay toward a side."""
        x, y, w, h = self.rects[bay]
        cell = x + w // 2, y + h // 2
        while cell in self.outline.cells:
            cell = side.of(cell)
        return cell

    def _has_daylight(self, bay: Cell, side: Side) -> bool:
        if side.of(bay) in self.body:
            return side.of(bay) not in self.built
        return self._outlook(bay, side) not in self.outline.party

    def _has_annex(self, bay: Cell) -> bool:
        """Whether the outline goes on past one of its outer sides."""
        outer = (self.rects[bay].beyond(side) for side in Side if side.of(bay) not in self.body)
        return not self.outline.cells.isdisjoint(cells_of(outer))


def _courts(body: Set[Cell], mirrors: tuple[Mirror, ...]) -> Iterator[Rect]:
    """Opens courts, the largest first, until no bay is over two from the air. Ranges are left thick if they can be."""
    built = set(body)
    for thickness, least in ((DOUBLE_PILE_BAYS, DOUBLE_PILE_BAYS), (DOUBLE_PILE_BAYS - 1, 1)):
        while True:
            deep = {bay for bay in built if built.issuperset(Rect(*bay, 1, 1).grown(thickness).cells())}
            courts = [
                court
                for court in map(_cropped, largest_rects(deep))
                if min(court[2:]) >= least
                if not any(court.grown(thickness).overlap(image) for image in orbit(court, mirrors)[1:])
            ]
            if not courts:
                break
            for image in orbit(max(courts, key=lambda court: (court.area, court)), mirrors):
                built.difference_update(image.cells())
                yield image


def _cropped(court: Rect) -> Rect:
    """The middle of a court, of no more than the greatest length and oblongness."""
    longest = min(LONGEST_COURT_BAYS, MOST_OBLONG_COURT * min(court[2:]))
    dx, dy = (max(0, side - longest + 1) // 2 for side in court[2:])
    return Rect(court.x + dx, court.y + dy, court.w - 2 * dx, court.h - 2 * dy)
