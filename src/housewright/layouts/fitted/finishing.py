"""Turns a planned lot into rooms: names its circulation, and gives every scrap of floor to the room beside it."""

from collections import deque
from itertools import groupby

from housewright.errors import DoesNotFit
from housewright.layouts.fitted.lot import DraftRoom, FloorDraft, remainders
from housewright.model.brief import Brief
from housewright.model.geometry import Rect, Side, cells_of, neighbours, regions
from housewright.model.kinds import usual
from housewright.model.levels import above_ground
from housewright.model.outline import rects_of

LEAST_CORRIDOR_M2 = 8.0  # a shorter one is only an arm of the hall or the landing

# The merit of a room's claim to a scrap, beside the scrap's length along it over its depth.
SHARED_MERIT = 0.5  # for a room that people pass through
WINDOW_MERIT = 5  # for a dark room that it would give a window
OVERSIZE_COST = 3  # times the share by which the room would pass its largest size
MOST_OVERSIZE_COST = 4.0


def name_circulation(lot: FloorDraft, brief: Brief) -> None:
    """Makes rooms of the halls and corridors as they now stand."""
    hall = set(lot.hall)
    corridors = []
    for part in regions(sorted(lot.corridors - lot.hall)):
        joins_hall = any(
            beside in hall and lot.is_way(beside) for cell in part for beside in neighbours(cell)
        )
        if joins_hall and len(part) * lot.floor.cell**2 < LEAST_CORRIDOR_M2:
            hall |= part
        else:
            corridors.append(part)
    halls = [("landing" if above_ground(lot.level) else "hall", part) for part in regions(sorted(hall))]
    for kind, part in halls + [("corridor", part) for part in corridors]:
        lot.spaces.append(space := DraftRoom(brief.kind(kind), list(rects_of(part))))
        lot.owner.update(dict.fromkeys(part, space))
    standing = set(lot.owner.values())
    lot.spaces = [space for space in lot.spaces if space in standing]


def share_out_scraps(lot: FloorDraft) -> None:
    """Gives each stretch of a scrap to the room that it lies along, so walls run straight on to the outside."""
    pending = deque(rects_of(filter(lot.is_free, cells_of(lot.scraps))))
    stalled = 0
    while pending:
        scrap = pending.popleft()
        if not (claims := _claims(scrap, lot)):
            pending.append(scrap)
            if (stalled := stalled + 1) > len(pending):
                raise DoesNotFit(
                    "A corner of this outline lies behind the stair, out of reach. Try another seed."
                )
            continue
        stalled = 0
        _, part, space = max(claims, key=lambda claim: claim[0])
        space.rects.append(part)
        lot.claim(part, space)
        pending += next(remainders(scrap, part))


def _claims(scrap: Rect, lot: FloorDraft) -> list[tuple[float, Rect, DraftRoom]]:
    claims = []
    for side in Side:
        rim = scrap.beyond(side).cells()
        depth = scrap.area // len(rim)
        for space, run in groupby(rim, key=lambda cell: None if cell in lot.flights else lot.owner.get(cell)):
            if space and space.kind.roofed:
                part = Rect.around(run).beyond(side.opposite, depth)
                oversize = max(0.0, (space.area + part.area) * lot.floor.cell**2 / space.kind.area[1] - 1)
                merit = part.area / depth**2 + SHARED_MERIT * space.kind.passable
                merit -= min(MOST_OVERSIZE_COST, OVERSIZE_COST * oversize)
                merit += WINDOW_MERIT * (lot.is_dark(space) and lot.air.beside(part))
                claims.append((merit, part, space))
    return claims


def demote_dark_rooms(lot: FloorDraft) -> None:
    """Makes a store or an anteroom of each room that lost to a neighbour the offcut that was to give it a window."""
    for space in filter(lot.is_dark, lot.spaces):
        if space.required or any(not partner.lumber for partner in space.partners):
            raise DoesNotFit(f"The {space.kind.kind} is left with no wall for a window. Try another seed.")
        space.lumber = True
        space.kind = usual("anteroom" if space.kind.passable else "store")


def promote_living_room(lot: FloorDraft) -> None:
    """Swaps a living room with the largest spare room that has outgrown it, if each suits the other's floor."""
    for living in lot.spaces:
        rivals = [
            space
            for space in rivals_of(living, lot)
            if _could_move(living, space, lot) and _could_move(space, living, lot)
        ]
        if rival := max(rivals, key=lambda space: space.area, default=None):
            living.rects, rival.rects = rival.rects, living.rects
            for space in (living, rival):
                for rect in space.rects:
                    lot.claim(rect, space)


def rivals_of(room: DraftRoom, lot: FloorDraft) -> list[DraftRoom]:
    """The spare rooms to gather in that are larger than a living room."""
    if room.kind.kind != "living room":
        return []
    spare = (space for space in lot.spaces if space.spare and not space.lumber)
    return [space for space in spare if space.kind.passable and space.area > room.area]


def _could_move(space: DraftRoom, to: DraftRoom, lot: FloorDraft) -> bool:
    kind, floor = space.kind, lot.floor
    neighbours = {other for rect in to.rects for other in lot.neighbours(rect)}
    return (
        kind.area[0] <= to.area * floor.cell**2 <= kind.area[1]
        and any(min(rect.w, rect.h) >= floor.cells_in(kind.width) for rect in to.rects)
        and (kind.access, kind.window, kind.outside_door)
        == (to.kind.access, to.kind.window, to.kind.outside_door)
        and neighbours.issuperset(space.partners)
    )
