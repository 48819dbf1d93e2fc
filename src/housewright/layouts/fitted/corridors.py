"""Lays corridors: along the lanes of long wings, and then by the best route to whatever is still out of reach."""

import heapq
from collections.abc import Callable, Iterable, Sequence, Set
from functools import cache
from itertools import pairwise
from random import Random

from housewright.errors import DoesNotFit
from housewright.layouts.fitted.lanes import Lane
from housewright.layouts.fitted.lot import FloorDraft
from housewright.layouts.fitted.slicing import BY_NIGHT, SLIVER_M, SMALL_ROOM_M2
from housewright.model.geometry import Cell, Rect, neighbours, regions

LEAST_LANE_M = 7.0  # a wing that needs less corridor than this gets only what its rooms prove to need
LONGEST_LINK_M = 9.0  # by which a lane runs on to meet another, and so makes a loop
OVERSIZE = 1.3  # times the largest room

# The costs of a corridor's route, in which a cell on the edge of a parcel costs 1.
LANE_COST = 0.7  # for a cell on a lane
MID_PARCEL_COST = 0.4  # more for a cell inside a parcel
CRAMPED_COST = 1.5  # more again if it leaves strips too narrow for rooms
DAYLIGHT_COST = 0.8  # more for a cell that takes a window's place
SCRAP_COST = 2.5  # for a cell in no parcel
TURN_COST = 2.5


def lay_arms(lot: FloorDraft, lane: Lane, core: Rect, rng: Random) -> None:
    """Runs a corridor each way from the hall or landing, as far as the rooms at the wing's ends."""
    start, end = lane.extent
    first, last = lane.along(core)
    near, far = (lot.floor.cells_in(rng.uniform(*lot.use.end_room_m)) for _ in range(2))
    for arm in (lane.part(start + near, first), lane.part(last, end - far)):
        for part in regions(filter(lot.is_free, arm.cells())):
            if any(lot.is_way(beside) for cell in part for beside in neighbours(cell)):
                lot.add_corridor(part)


def lay_lanes(lot: FloorDraft, lanes: Sequence[Lane], rng: Random) -> None:
    """Lays a corridor along each lane that is long enough, and links it to others nearby."""
    floor = lot.floor
    laid = []
    for lane in lanes:
        start, end = lane.extent
        start += floor.cells_in(rng.uniform(*BY_NIGHT.end_room_m))
        end -= floor.cells_in(BY_NIGHT.end_room_m[1])
        if (end - start) * floor.cell >= LEAST_LANE_M:
            lot.add_corridor(lane.part(start, end).cells())
            laid.append((lane, start, end))
    reach = floor.cells_in(LONGEST_LINK_M + BY_NIGHT.end_room_m[1])
    for lane, start, end in laid:
        for steps in (range(start - 1, start - reach, -1), range(end, end + reach)):
            link: list[Cell] = []
            for step in steps:
                cells = lane.part(step, step + 1).cells()
                link += cells
                if not all(map(lot.is_free, cells)):
                    break
                if any(lot.is_way(n) for c in cells for n in neighbours(c) if step != steps[0]):
                    lot.add_corridor(link)
                    break
    _cross_links(lot, laid)


def _cross_links(lot: FloorDraft, laid: list[tuple[Lane, int, int]]) -> None:
    """Joins the ends of the lanes that run side by side in a deep wing."""
    for (lane, start, end), (other, *_) in pairwise(laid):
        if lane.horizontal == other.horizontal and lane.extent == other.extent:
            for at in (start, end - 1):
                link = Rect.around(lane.part(at, at + 1).cells() + other.part(at, at + 1).cells()).cells()
                if all(lot.is_free(cell) or lot.is_way(cell) for cell in link):
                    lot.add_corridor(link)


def join_ways(lot: FloorDraft, lanes: Set[Cell]) -> None:
    """Joins every piece of circulation to the others, by a corridor or through a great room."""
    great = [cell for cell, space in lot.owner.items() if space.kind.access == "shared" and space.kind.roofed]
    ways = [cell for cell in sorted(lot.hall | lot.corridors) if cell not in lot.flights]
    parts = [part for part in regions(ways + great) if any(map(lot.is_way, part))]
    while len(parts) > 1:
        part = min(parts, key=len)
        parts = [other for other in parts if other is not part]

        def elsewhere(cell: Cell, part: Set[Cell] = part) -> bool:
            return cell not in part and lot.is_way(cell)

        path = route(lot, _around(part), elsewhere, lanes)
        if not path:
            raise DoesNotFit(
                "No corridor can join the parts of this outline. Try another seed, or a smaller cell."
            )
        lot.add_corridor(path)
        rim = _around(path)
        met = [other for other in parts if not other.isdisjoint(rim)]
        parts = [other for other in parts if other.isdisjoint(rim)] + [part.union(path, *met)]


def reach_yard(lot: FloorDraft, yard: Set[Cell], lanes: Set[Cell]) -> None:
    """Lays a corridor to a yard, unless one is beside it already."""
    rim = _around(yard)
    if not any(map(lot.is_way, rim)):
        lot.tidy(lot.add_corridor(route(lot, rim, lot.is_way, lanes)))


def lay_spurs(lot: FloorDraft, lanes: Set[Cell], hub: Cell) -> None:
    """Extends a corridor to each room-to-be that could not be entered, the farthest first."""
    cell = lot.floor.cell

    def stranded(slot: Rect) -> bool:
        if lot.ways.beside(slot) or min(slot.w, slot.h) * cell < SLIVER_M:
            return False
        return not lot.is_near(slot) or (lot.use is BY_NIGHT and slot.area * cell**2 > SMALL_ROOM_M2)

    def distance(rect: Rect) -> int:
        return abs(2 * (rect.x - hub[0]) + rect.w) + abs(2 * (rect.y - hub[1]) + rect.h)

    pending = sorted(lot.parcels, key=distance)
    while pending:
        if (parcel := pending.pop()) not in lot.parcels:
            continue
        rooms = [part for slot in lot.slicing.slots(parcel) for part in _room_sized(slot, lot)]
        if slots := list(filter(stranded, rooms)):
            slot = max(slots, key=distance)
            path = route(lot, slot.rim(), lot.is_way, lanes, avoid=slot)
            if path and len(path) < sum(slot.area for slot in slots) * (2 - lot.is_near(slot)):
                made = lot.add_corridor(path)
                lot.tidy([parcel, *made])
                around = Rect.around([*path, parcel[:2], (parcel.east, parcel.south)])
                pending += sorted(lot.parcels.around(around), key=distance)


def _room_sized(slot: Rect, lot: FloorDraft) -> list[Rect]:
    """Returns a slot halved until its parts are no larger than rooms, as its far half may need a corridor."""
    if slot.area * lot.floor.cell**2 <= OVERSIZE * lot.use.largest_m2:
        return [slot]
    halves = slot.cut(max(slot.w, slot.h) // 2, vertically=slot.w >= slot.h)
    return [part for half in halves for part in _room_sized(half, lot)]


def _around(cells: Iterable[Cell]) -> list[Cell]:
    return sorted({beside for cell in cells for beside in neighbours(cell)})


def route(
    lot: FloorDraft,
    starts: Iterable[Cell],
    is_goal: Callable[[Cell], bool],
    lanes: Set[Cell],
    avoid: Rect | None = None,
) -> list[Cell]:
    """Returns the cheapest line of free cells from one of some cells to beside a goal (Dijkstra), or none.

    It keeps to lanes and to the edges of parcels, away from outer walls, and seldom turns.
    """
    barred = set(avoid.cells()) if avoid else set()

    @cache
    def cost(cell: Cell) -> float:
        return 0.0 if cell in barred or not lot.is_free(cell) else _step_cost(lot, cell, lanes)

    queue: list[tuple[float, Cell, int, tuple[Cell, int] | None]]
    queue = [(cost(cell), cell, -1, None) for cell in starts if cost(cell)]
    heapq.heapify(queue)
    came: dict[tuple[Cell, int], tuple[Cell, int] | None] = {}
    while queue:
        spent, cell, axis, previous = heapq.heappop(queue)
        if (cell, axis) in came:
            continue
        came[cell, axis] = previous
        for index, beside in enumerate(neighbours(cell)):
            if is_goal(beside):
                path = [cell]
                while previous:
                    path.append(previous[0])
                    previous = came[previous]
                return path
            if (beside, index % 2) not in came and (step := cost(beside)):
                turn = TURN_COST if axis not in (-1, index % 2) else 0.0
                heapq.heappush(queue, (spent + step + turn, beside, index % 2, (cell, axis)))
    return []


def _step_cost(lot: FloorDraft, cell: Cell, lanes: Set[Cell]) -> float:
    if cell in lanes:
        return LANE_COST
    x, y = cell
    roomy = lot.floor.roomy
    for west, north, w, h in lot.parcels.around(spot := Rect(x, y, 1, 1)):
        if west <= x < west + w and north <= y < north + h:
            across, down = (x - west, west + w - 1 - x), (y - north, north + h - 1 - y)
            on_edge = 0 in across or 0 in down
            cramped = not on_edge and min(across) < roomy and min(down) < roomy
            cost = 1.0 + MID_PARCEL_COST * (not on_edge) + CRAMPED_COST * cramped
            return cost + DAYLIGHT_COST * lot.light.beside(spot)
    return SCRAP_COST
