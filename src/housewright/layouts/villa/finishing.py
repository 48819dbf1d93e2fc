"""Turns a draft and its purposes into a plan."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from housewright.layouts.villa.axial_doors import axial_doors
from housewright.layouts.villa.frontispiece import colonnades, pediments
from housewright.layouts.villa.ways import VillaDraft
from housewright.model.brief import Brief
from housewright.model.geometry import Rect
from housewright.model.kinds import RoomKind
from housewright.model.levels import on_ground
from housewright.model.mirrors import Mirror
from housewright.model.plan import Ids, Plan, stacked
from housewright.model.storey import Opening, Room

PODIUM_M = 0.45  # three steps up


def finished(draft: VillaDraft, purposes: Sequence[Mapping[Rect, RoomKind]], brief: Brief) -> Plan:
    """Returns a draft's plan, on the grid that it was drafted on. Its inner doors are wanted, and not yet placed."""
    ids, storeys, wanted = Ids(), [], []
    floors, mirrors = [ways.floor for ways in draft.storeys], draft.storeys[0].mirrors
    for level, (ways, kinds) in enumerate(zip(draft.storeys, purposes, strict=True)):
        rooms = {
            rect: Room(ids.next(kind.kind), kind.kind, ways.rects(rect), kind.roofed, name=kind.name)
            for rect, kind in sorted(kinds.items(), key=lambda item: ways.depth[item[0]])
        }
        wanted += [(rooms[one].id, rooms[other].id) for one, other in ways.inner_doors()]
        doors = axial_doors(ways, kinds, draft.envelope, brief.cell) if on_ground(level) else []
        open_sides, columns = colonnades(ways.floor, brief.cell, ids)
        openings = [*(Opening(ids.next("door"), "door", span) for span in doors), *open_sides]
        storey = stacked(level, brief.height, list(rooms.values()), openings)
        elevation = round(PODIUM_M + level * brief.height, 6)
        storeys.append(replace(storey, elevation=elevation, columns=tuple(columns)))
    storeys[-1] = replace(storeys[-1], pediments=pediments(floors, draft.envelope, mirrors, brief.cell))
    stairs = tuple(well.stair(level) for level in range(len(storeys) - 1) for well in draft.wells)
    bounds, axes = Rect.enclosing(floors[0]), mirrors[-1] if mirrors else Mirror()
    size = bounds.east, bounds.south
    return Plan(size, tuple(storeys), stairs, tuple(wanted), purposed=True, mirror_x=axes.x, mirror_y=axes.y)
