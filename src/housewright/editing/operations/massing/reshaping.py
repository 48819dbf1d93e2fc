"""Pushes a room out, pulls it in or pulls it down, and keeps the storeys over and under it standing.

A wall that leaves another in the air is jettied if that is of timber, as a carpenter would. One of masonry is carried
through the other storeys, and is put on corbels only if their rooms, or an attic, can't take that.
"""

import math
from collections.abc import Iterator, Set
from itertools import product, takewhile

from msgspec.structs import replace

from housewright.editing.operations.massing.land import Land, with_grid_fitted
from housewright.editing.operations.massing.outer_walls import ATTACHED, Owners, Push, pushes, with_outline
from housewright.editing.repairs.fabric.support import jettied, unsupported_rooms
from housewright.editing.trials import Trial
from housewright.errors import HousewrightError
from housewright.model.building import Building
from housewright.model.geometry import Cell, Rect, Side, Span, is_connected, regions
from housewright.model.headroom import Headroom
from housewright.model.kinds import OPEN_SIDED
from housewright.model.limits import MAX_PROJECTION_M
from housewright.model.outline import rects_of, square_corners
from housewright.model.storey import Room, Storey

EAVES_TO_ATTIC_M = 2.0  # from a wall to where one can stand under the roof that rises from it
LEAST_WIDTH_M = 1.8  # that is left to a room of another storey, if it had so much


def reshaped(building: Building, room: str, cells: Set[Cell]) -> Trial:
    """The building with a room on other cells, of which some are, or were, in no room of its storey.

    The cells may lie off the grid, and with none the room is pulled down. What is `said` is the end of a sentence.
    """
    storey, old = building.storey_of(room), set(building.room(room).cells())
    shared = {cell for other in storey.rooms if other.id != room for cell in other.cells()}
    lost = sorted(old - cells - shared)
    owners: dict[Cell, str | None] = {**dict.fromkeys(lost), **dict.fromkeys(sorted(cells - old), room)}
    moves = pushes({cell: each.id for cell, each in storey.room_at.items()}, owners)
    _refuse_unbuildable(building, storey, room, owners, moves)
    made = with_outline(building if cells else _walled_up(building, room), storey.level, owners)
    _refuse_parted(made.storey(storey.level), storey, room)
    made = _with_voids(made, storey.level, moves)
    excused = {each.id for each in unsupported_rooms(building)}
    if loose := [each for each in unsupported_rooms(made) if each.id not in excused]:
        made = _held_up(made, storey.level, loose, owners, moves, excused)
    return with_grid_fitted(Trial(made, "".join(_what_followed(building, made, room))), building)


def _walled_up(building: Building, room: str) -> Building:
    """The building without the ways into a room that is to be pulled down, unless they led on out of doors."""
    storey, ways = building.storey_of(room), building.contents(room).doors
    leads_out = any(len(storey.rooms_beside(way.span)) == way.span.length for way in ways)
    is_open = not building.room(room).indoors or building.room(room).kind in OPEN_SIDED
    if storey.on_ground and is_open:
        return building
    kept = [way for way in ways if storey.on_ground and leads_out and way.has_leaf]
    return building.with_openings({storey.level: [w for w in storey.openings if w in kept or w not in ways]})


def _refuse_unbuildable(
    building: Building, storey: Storey, room: str, owners: Owners, moves: dict[Span, Push]
) -> None:
    """Refuses a wall that is not straight, and cells where nothing can stand."""
    if 2 * len(storey.lined_edges.intersection(moves)) > len(moves):
        raise HousewrightError(f"That wall of {room} slants or curves, and only a square wall can be moved.")
    gained = {cell for cell, name in owners.items() if name and cell not in storey.room_at}
    if storey.attic:
        under = replace(building, storeys=tuple(s for s in building.storeys if not s.attic))
        headroom = Headroom(under, replace(storey, rooms=()))
        roofed = {cell for shape in headroom.shapes for cell in shape.roof.cells()}
        if not all(cell in roofed and headroom.stands(cell) for cell in gained):
            raise HousewrightError(
                f"{room} can't grow that way, as there is no room to stand under the roof there."
            )
    land = Land(building)
    for rect in rects_of(gained):
        if reason := land.obstacle(rect, storey.on_ground):
            raise HousewrightError(f"{room} can't grow that way, as {reason}.")
    if storey.below_ground and not gained <= building.ground_storey.room_at.keys():
        raise HousewrightError(f"{room} can't grow that way, as a cellar must lie under the house.")


def _refuse_parted(storey: Storey, was: Storey, room: str) -> None:
    if not storey.rooms:
        raise HousewrightError(f"{room} is the only room of storey {storey.level}.")
    if len(list(regions(storey.room_at))) > len(list(regions(was.room_at))):
        raise HousewrightError(f"Without that part of {room}, storey {storey.level} would be in two pieces.")


def _with_voids(building: Building, level: int, moves: dict[Span, Push]) -> Building:
    """The building with the upper part of a tall hall pushed out as the hall was, where it has the same wall."""
    above = building.over(level)
    gained = {
        cell: void.id
        for edge, push in moves.items()
        if push.cells > 0
        for inside in edge.cells_on(push.facing.opposite)
        if (void := above.room_at.get(inside))
        and void.void
        and above.room_at.keys().isdisjoint(push.swept(inside))
        for cell in push.swept(inside)
    }
    return with_outline(building, level + 1, gained) if gained else building


def _held_up(
    building: Building,
    level: int,
    loose: list[Room],
    owners: Owners,
    moves: dict[Span, Push],
    excused: Set[str],
) -> Building:
    """The building with some loose rooms jettied, or with the walls of the other storeys moved too."""
    reasons = list[HousewrightError]()

    def carried() -> Building | None:
        try:
            made = _carried_down(building, level, moves)
            return jettied(
                _carried_up(made, level, owners, {push.facing for push in moves.values()}), excused
            )
        except HousewrightError as reason:
            reasons.append(reason)
            return None

    claddings = (building.cladding(room.cladding) for room in loose)
    is_timber = all(cladding and cladding.family == "timber" for cladding in claddings)
    # A notch in the roof would take headroom from the attic.
    reach, attic = math.ceil(EAVES_TO_ATTIC_M / building.cell), building.attic
    near = (
        cell
        for lost, name in owners.items()
        if name is None
        for cell in Rect(*lost, 1, 1).grown(reach).cells()
    )
    is_jetty_better = is_timber or bool(attic and not attic.room_at.keys().isdisjoint(near))
    if moves and is_jetty_better and (found := jettied(building, excused) or carried()):
        return found
    if moves and not is_jetty_better and (found := carried() or jettied(building, excused)):
        return found
    raise reasons[0] if reasons else HousewrightError(f"{loose[0].id} would have nothing under it.")


def _carried_down(building: Building, level: int, moves: dict[Span, Push]) -> Building:
    """The building with the storeys below one reaching out under what that has gained."""
    land = Land(building)
    for storey in building.main_storeys[: max(level, 0)]:
        gained: dict[Cell, str] = {}
        for edge, push in (pair for pair in sorted(moves.items()) if pair[1].cells > 0):
            (inside,) = edge.cells_on(push.facing.opposite)
            # The wall below may stand back from this one, under a jetty.
            behind = push.facing.swept(inside, -math.ceil(LEAST_WIDTH_M / building.cell) - 1)[::-1]
            host: Room | None = None
            for cell in behind + push.swept(inside):
                if (room := storey.room_at.get(cell)) and room.indoors and room.kind not in ATTACHED:
                    host = room
                elif host:
                    gained[cell] = host.id
        for rect in rects_of(gained) if storey.on_ground else ():
            if reason := land.obstacle(rect):
                raise HousewrightError(f"No wall can be built under it, as {reason}.")
        building = with_outline(building, storey.level, gained) if gained else building
    return building


def _carried_up(building: Building, level: int, owners: Owners, facings: Set[Side]) -> Building:
    """The building with the storeys above one cut back from what that has given up, with any jetty before it."""
    lost = {cell for cell, name in owners.items() if name is None}
    reach = math.ceil(MAX_PROJECTION_M / building.cell)
    for storey in (each for each in building.main_storeys if each.level > level):
        below = building.under(storey.level).room_at
        air = {c for c, room in storey.room_at.items() if c not in below and room.kind not in ATTACHED}
        cut = air & lost
        for cell, side in product(sorted(cut), Side):
            jetty = list(takewhile(air.__contains__, side.swept(cell, reach)))
            if (
                side.opposite.of(cell) in storey.room_at
                and jetty
                and side.of(jetty[-1]) not in storey.room_at
                and side in facings
            ):
                cut.update(jetty)
        if cut:
            _refuse_spoiled(building, storey, cut)
            building = with_outline(building, storey.level, dict.fromkeys(sorted(cut)))
            lost |= cut
    return building


def _refuse_spoiled(building: Building, storey: Storey, cut: Set[Cell]) -> None:
    """Refuses to take cells from a storey that a stair or a room of it can't spare."""
    width, stairs = math.ceil(LEAST_WIDTH_M / building.cell), building.stairs_at(storey.level)
    for room in (room for room in storey.rooms if not cut.isdisjoint(room.cells())):
        cells = set(room.cells())
        left = cells - cut
        if any(
            not (cut & cells).isdisjoint([*stair.cells(), stair.end_on(storey.level)]) for stair in stairs
        ):
            raise HousewrightError(f"The stair in {room.id} stands over it.")
        if not is_connected(left) or (square_corners(cells, width) and not square_corners(left, width)):
            raise HousewrightError(f"{room.id} stands over it, and would be left with too little.")


def _what_followed(before: Building, after: Building, room: str) -> Iterator[str]:
    """Yields the words for what has become of the rooms of the other storeys."""
    level, old = before.storey_of(room).level, {each.id: each for each in before.rooms}
    others = [r for s in after.picked() if s.level != level for r in s.rooms if r.kind not in ATTACHED]
    if carried := [each.id for each in others if each.rects != old[each.id].rects]:
        yield f", and with it the wall of {' and '.join(carried)}"
    if hung := [each.id for each in after.rooms if each.projects and not old[each.id].projects]:
        yield f". {' and '.join(hung)} now {'hangs' if len(hung) == 1 else 'hang'} over the wall below"
