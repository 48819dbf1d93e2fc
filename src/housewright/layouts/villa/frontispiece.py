"""Marks a villa's entrance with a pediment over the middle of the front, and perhaps a columned porch."""

from collections.abc import Sequence
from random import Random

from housewright.layouts.villa.floor import Envelope, Floor, Role, orbit
from housewright.model.brief import Brief
from housewright.model.classical import Column, Pediment
from housewright.model.geometry import Rect, Side, Span
from housewright.model.mirrors import Mirror
from housewright.model.plan import Ids
from housewright.model.storey import Opening

PORCH = 0.6  # the chance of one, where there is ground for it and the brief does not say
PORCH_DEPTH_M = 2.4
WIDEST_PORCH_M = 10.0
COLUMN_SPACING_M = 2.2
COLUMN_M = 0.45
WIDEST_PEDIMENT_M = 20.0


def entrance_hall(ground: Floor) -> Rect:
    return max((room for room, role in ground.items() if role is Role.HALL), key=lambda room: room.south)


def add_porch(ground: Floor, depth: int, mirrors: Sequence[Mirror], brief: Brief, rng: Random) -> None:
    """By chance, adds a porch before the hall, if it lies within the grid's `depth` and clear of the wings."""
    hall = entrance_hall(ground)
    chance = next((entry.count for entry in brief.rooms if entry.kind == "portico"), PORCH)
    porch = hall.beyond(Side.SOUTH, round(PORCH_DEPTH_M / brief.cell))
    trim = max(0, porch.w - round(WIDEST_PORCH_M / brief.cell)) // 2
    porch = Rect(porch.x + trim, porch.y, porch.w - 2 * trim, porch.h)
    clearing = Rect(porch.x - 2, porch.y, porch.w + 4, porch.h)
    if porch.south <= depth and not any(map(clearing.overlap, ground)) and rng.random() < chance:
        ground |= dict.fromkeys(orbit(porch, mirrors), Role.PORCH)


def colonnades(ground: Floor, cell: float, ids: Ids) -> tuple[list[Opening], list[Column]]:
    """Returns the openings and columns of the porches: open in front between columns, and railed at the sides."""
    openings, columns = [], []
    for porch in (room for room, role in ground.items() if role is Role.PORCH):
        front = porch.side(Side.SOUTH if porch.y >= entrance_hall(ground).south else Side.NORTH)
        openings.append(Opening(ids.next("arch"), "arch", front))
        openings += [Opening(ids.next("rail"), "rail", porch.side(side)) for side in front.ends]
        gaps = round((porch.w * cell / COLUMN_SPACING_M - 1) / 2) * 2 + 1
        columns += [
            Column((round(porch.x + porch.w * n / gaps, 3), float(front.line)), COLUMN_M)
            for n in range(gaps + 1)
        ]
    return openings, columns


def pediments(
    floors: Sequence[Floor], envelope: Envelope, mirrors: Sequence[Mirror], cell: float
) -> tuple[Pediment, ...]:
    """Returns the top storey's pediments: over the part of the front that has the door, if that stands out."""
    hall = entrance_hall(floors[0])
    porches = [room for room, role in floors[-1].items() if role is Role.PORCH and room.y == hall.south]
    line = porches[0].south if porches else hall.south
    fronting = [room for room in floors[-1] if room.south == line and floors[-1][room] is not Role.COURT]
    west = east = hall.x + hall.w // 2
    for room in sorted(fronting, key=lambda room: abs(2 * room.x + room.w - 2 * west)):
        if room.x <= east and west <= room.east:
            west, east = min(west, room.x), max(east, room.east)
    before = Rect(west - 1, line, east - west + 2, 1)
    within = Rect(west, line - 1, east - west, 1)
    bounds = Rect.enclosing(floors[-1])
    if (
        not 0 < (east - west) * cell <= WIDEST_PEDIMENT_M
        or east - west == bounds.w
        or any(map(before.overlap, floors[-1]))
        or (envelope.outline and (envelope.floor_in(before) or envelope.floor_in(within) < within.area))
    ):
        return ()
    front = Span(west, line, east, line)
    faces = dict.fromkeys((mirror.span(front), mirror.side(Side.SOUTH)) for mirror in (Mirror(), *mirrors))
    return tuple(Pediment(*face) for face in faces)
