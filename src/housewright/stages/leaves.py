"""Hangs each door's leaf: the way it swings, and the end it is hinged on."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from housewright.model.building import Building, Opening, Storey
from housewright.model.geometry import Cell, Side, Span
from housewright.model.kinds import OPEN_SIDED
from housewright.model.mirrors import Mirror

WALL_SEARCH_CELLS = 4


def hung(
    building: Building,
    storey: Storey,
    openings: list[Opening],
    order: Mapping[str, int],
    mirrors: Sequence[Mirror],
) -> list[Opening]:
    """A door opens into the room that is reached later, and never onto a stair or another leaf if it can help it."""
    swept: set[Cell] = set()
    settled: dict[Span, tuple[Side, Side]] = {}  # the swing and the hinge of the images of doors already hung
    for stair in building.stairs:
        swept.update(
            cell
            for level, cell in zip(stair.levels, (stair.foot, stair.head), strict=True)
            if level == storey.level
        )

    def hindrance(cell: Cell) -> tuple[int, int]:
        room = storey.room_at.get(cell)
        if room is None or not room.roofed or room.kind in OPEN_SIDED:
            return 4, 0
        kind = building.brief.kind(room.kind)
        return 2 * (cell in swept) + 2 * (room.area == 1) + (kind.access == "circulation"), -order[room.id]

    def distance_to_wall(cell: Cell, toward: Side) -> int:
        room = storey.room_at.get(cell)
        for distance in range(WALL_SEARCH_CELLS):
            if storey.room_at.get(cell := toward.of(cell)) is not room:
                return distance
        return WALL_SEARCH_CELLS

    def hang(door: Opening) -> Opening:
        flanks = door.span.flanks()
        way = int(hindrance(flanks[0][1]) < hindrance(flanks[0][0]))
        swept.update(pair[way] for pair in flanks)
        hinge = min(door.span.ends, key=lambda end: distance_to_wall(flanks[0][way], end))
        swing, hinge = settled.get(door.span, (door.span.sides[way], hinge))
        for mirror in mirrors:
            settled.setdefault(mirror.span(door.span), (mirror.side(swing), mirror.side(hinge)))
        return replace(door, swing=swing, hinge=hinge if len(flanks) == 1 else None)

    return [
        hang(opening) if opening.kind == "door" and not opening.swing else opening for opening in openings
    ]
