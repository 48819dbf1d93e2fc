"""Rooms by recursive splitting: cut the floor in two, put a door in the new wall, and do the same to each half."""

import colorsys
from collections.abc import Iterator, Set
from random import Random
from typing import NamedTuple

from housewright.errors import DoesNotFit, HousewrightError, warn
from housewright.layouts.plot import grid_size, least_stairwell
from housewright.model.brief import Brief
from housewright.model.geometry import Cell, Rect, Side, Span, cells_of, regions
from housewright.model.levels import on_ground
from housewright.model.limits import HOME_CELL_M
from housewright.model.outline import holes, rects_of
from housewright.model.plan import Ids, Plan, courtyards, stacked
from housewright.model.site import Site
from housewright.model.storey import Opening, Room, Storey
from housewright.solids.stairs.stairwells import Stairwell, stairwells

DEFAULT_SIZE_M = (24.0, 16.0)


class Cut(NamedTuple):
    """A step that divides a room."""

    line: Span  # across the room's bounds
    doors: tuple[Span, ...]


class Whole(NamedTuple):
    """A step that leaves a room as it is."""

    rects: tuple[Rect, ...]
    paint: str | None


def lay_out(brief: Brief, site: Site | None, rng: Random) -> Plan:
    count = brief.storey_count
    if site:
        size = site.size
        floors = [rects_of(part) for part in regions(sorted(site.cells))]
        yards = holes(site.cells)
    else:
        size = grid_size(brief.size or DEFAULT_SIZE_M, brief)
        floors, yards = [(Rect(0, 0, *size),)], []
    if brief.cell < HOME_CELL_M[0]:
        warn(
            f"Doors and stairs are one cell wide, and {brief.cell:g} m is too narrow to walk through. "
            f"For a building to walk in, use a cell of {HOME_CELL_M[0]} m or more."
        )

    wells = [_reserve_stairwell(floor[0], brief, rng) if count > 1 else None for floor in floors]
    if count > 1 and not any(wells):
        raise HousewrightError(
            f"There is no room for a stair, which needs {least_stairwell(brief.height, brief.cell)}. "
            "Use a larger size, or one storey."
        )

    ids = Ids()
    storeys: list[Storey] = []
    for level in range(count):
        rooms: list[Room] = []
        doors: list[Opening] = []
        for floor, well in zip(floors, wells, strict=True):
            for step in split(floor, well, brief, rng) if well or on_ground(level) else ():
                if isinstance(step, Cut):
                    doors += [Opening(ids.next("door"), "door", span) for span in step.doors]
                else:
                    rooms.append(Room(ids.next("room"), "room", step.rects, paint=step.paint))
        if on_ground(level):
            rooms += courtyards(yards, ids)
        storeys.append(stacked(level, brief.height, rooms, doors))
    stairs = tuple(well.stair(level) for level in range(count - 1) for well in wells if well)
    return Plan(size, tuple(storeys), stairs, sealed=True)


def _reserve_stairwell(block: Rect, brief: Brief, rng: Random) -> Stairwell | None:
    """Returns a stairwell with its flight on the block's edge, where it cuts off no floor, or None if none fits."""
    fitting = [well for well in stairwells(brief.height, brief.cell) if block.holds(well.at(*block[:2]).rect)]
    if not fitting:
        return None
    well = rng.choice([well for well in fitting if not well.steep] or fitting)
    floor = set(well.floor())
    x = rng.randint(block.x, block.east - well.rect.w)
    y = rng.randint(block.y, block.south - well.rect.h)
    for side in Side:
        if floor.isdisjoint(well.rect.strip(side).cells()):
            x = {Side.WEST: block.x, Side.EAST: block.east - well.rect.w}.get(side, x)
            y = {Side.NORTH: block.y, Side.SOUTH: block.south - well.rect.h}.get(side, y)
    return well.at(x, y)


def split(
    floor: tuple[Rect, ...], well: Stairwell | None, brief: Brief, rng: Random
) -> Iterator[Cut | Whole]:
    """The steps that divide one floor, in order. A room is one rectangle unless a footprint shapes it."""
    flight = frozenset(well.flight if well else ())
    pending = [floor]
    while pending:
        room = pending.pop()
        lines = _lines(room, well, brief.cutoff)
        if not lines or (room is not floor and rng.random() < brief.quit):
            chance, colour = rng.random(), _colour(rng)  # both are always drawn, so that paint moves no wall
            yield Whole(room, colour if chance < brief.paint else None)
            continue
        part = rng.choice(lines)
        near, far = _cut(room, part)
        side = Side.EAST if any(rect.east > part.east for rect in room) else Side.SOUTH
        yield Cut(part.side(side), tuple(_doorways(near, far, flight, rng)))
        pending += far + near


def _lines(room: tuple[Rect, ...], well: Stairwell | None, cutoff: int) -> list[Rect]:
    """The cuts that a room allows, each as the part of its bounds that lies to the west or north."""
    bounds = Rect.enclosing(room)
    if min(bounds.w, bounds.h) <= cutoff:
        return []
    if bounds.w >= bounds.h:
        cuts = [bounds._replace(w=width) for width in range(1, bounds.w)]
    else:
        cuts = [bounds._replace(h=depth) for depth in range(1, bounds.h)]
    if well and any(rect.overlap(well.rect) for rect in room):
        return [cut for cut in cuts if cut.overlap(well.rect) in (None, well.rect)]
    return cuts


def _cut(room: tuple[Rect, ...], near: Rect) -> tuple[list[tuple[Rect, ...]], list[tuple[Rect, ...]]]:
    """The rooms on each side of a cut: one a side, unless it crosses the arms of a footprint."""
    if len(room) == 1:
        _, far = room[0].cut(near.w, True) if near.w < room[0].w else room[0].cut(near.h, False)
        return [(near,)], [(far,)]
    cells = cells_of(room)
    before = [(x, y) for x, y in cells if x < near.east and y < near.south]
    after = [(x, y) for x, y in cells if x >= near.east or y >= near.south]
    return [rects_of(part) for part in regions(before)], [rects_of(part) for part in regions(after)]


def _doorways(
    near: list[tuple[Rect, ...]], far: list[tuple[Rect, ...]], flight: Set[Cell], rng: Random
) -> Iterator[Span]:
    """Yields one door for each wall that a cut makes, at a random place with floor on both sides."""
    for one in near:
        for other in far:
            spans = filter(None, (a.wall_with(b) for a in one for b in other))
            wall = [edge for span in spans for edge in span.edges()]
            if clear := [edge for edge in wall if flight.isdisjoint(edge.flanks()[0])]:
                yield rng.choice(clear)
            elif wall:
                raise DoesNotFit("The stair leaves no place for a door in one wall. Try another seed.")


def _colour(rng: Random) -> str:
    channels = colorsys.hsv_to_rgb(rng.random(), rng.uniform(0.35, 0.7), rng.uniform(0.8, 0.95))
    return "#" + "".join(f"{round(255 * channel):02x}" for channel in channels)
