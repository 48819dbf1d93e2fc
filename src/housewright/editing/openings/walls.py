"""The walls of a room, and the two rooms that a part of one lies between."""

from collections import defaultdict
from typing import NamedTuple

from housewright.model.edits import OUTSIDE
from housewright.model.geometry import Side, Span, stretches
from housewright.model.storey import Room, Storey

Ends = tuple[str, str]  # the ids of the rooms to the north and south of a wall, or to its west and east


class Wall(NamedTuple):
    """A straight wall of a room, as far as it has one and the same room beyond it, or the outside."""

    span: Span
    facing: Side  # out of the room
    room: Room
    beyond: Room | None

    @property
    def leads_to(self) -> str:
        return self.beyond.id if self.beyond else OUTSIDE


def ends_of(storey: Storey, span: Span) -> Ends | None:
    """The two rooms that have a span between them from end to end, or None if no two do."""
    rooms = (map(storey.room_at.get, pair) for pair in span.flanks())
    found = {(one.id if one else OUTSIDE, other.id if other else OUTSIDE) for one, other in rooms}
    return next((ends for ends in found if len(found) == 1 and ends[0] != ends[1]), None)


def walls_of(storey: Storey, room: Room) -> list[Wall]:
    starts: defaultdict[tuple[Side, int, Room | None], set[int]] = defaultdict(set)
    for rect in room.rects:
        for side in Side:
            span = rect.side(side)
            for offset, cell in enumerate(span.cells_on(side)):
                if (beyond := storey.room_at.get(cell)) is not room:
                    starts[side, span.line, beyond].add(span.start + offset)
    return [
        Wall(Span.along(side.step[1] != 0, line, start, end), side, room, beyond)
        for (side, line, beyond), own in starts.items()
        for start, end in stretches(sorted(own))
    ]
