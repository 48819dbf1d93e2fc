"""The purposes that are part of a Palladian plan: its halls, stairs and wings. The shared step gives the rest."""

from collections.abc import Sequence

from msgspec.structs import replace

from housewright.layouts.palladian.block import Block
from housewright.layouts.palladian.wings import OFFICES, PAVILION, WALK
from housewright.layouts.purposes.plans import NO_PURPOSE
from housewright.model.storey import Room


def with_own_purposes(
    rooms: Sequence[Room], block: Block, stair: str | None, level: int, attic: bool, served_from_west: bool
) -> list[Room]:
    """Returns a storey's rooms, with kinds and names for those on the axis, those of the stairs, and the wings."""
    served, other = ("", "'") if served_from_west else ("'", "")  # the ids of eastern rooms end in a prime
    purposes: dict[str, tuple[str, str | None]] = {
        WALK: ("loggia", "barchessa"),
        f"{WALK}'": ("loggia", "barchessa"),
        PAVILION + served: ("kitchen", None),
        OFFICES + served: ("pantry", None),
        PAVILION + other: ("servants' hall", None),
        OFFICES + other: ("laundry", None),
    }
    if stair:
        twin = block.room_at[block.mirror.cell(block.rooms[stair].rects[0][:2])].id
        purposes |= dict.fromkeys((stair, twin), ("landing", "stair"))
    halls = [room for room in rooms if room.id in block.scheme.axial and room.kind == NO_PURPOSE]
    if halls:
        halls.sort(key=lambda room: room.rects[0].y)
        purposes |= {room.id: ("anteroom", None) for room in halls}
        purposes[halls[-1].id] = ("gallery", None) if level else ("hall", "vestibule")
        purposes[halls[0].id] = ("gallery", None if level else "garden room")
        great = max(halls, key=lambda room: room.area)
        purposes[great.id] = ("salon", "granary" if attic else None if level else "great hall")
    return [
        replace(room, kind=purposes[room.id][0], name=purposes[room.id][1]) if room.id in purposes else room
        for room in rooms
    ]
