"""Inner doors, in enfilade: each file of them runs straight through the house from one window to another."""

from collections.abc import Iterator, Set
from itertools import pairwise
from random import Random
from typing import NamedTuple

from housewright.layouts.palladian.block import Block
from housewright.layouts.palladian.catalogue import ROWS
from housewright.model.geometry import Cell, Rect, Span

# The costs of a door that is on no enfilade.
STAIR_DOOR_COST = 10  # for a door of the stair room
SIDE_DOOR_COST = 2  # for one that does not open on a room of the axis
CORNER_COST = 0.7  # for one at the end of its wall
OUT_OF_LINE_COST = 0.3  # for one that is not in line with a window
STAIR_IN_LINE_COST = 1.0  # for a stair's door that is
NOISE = 0.25


class EnfiladeDoor(NamedTuple):
    span: Span
    rooms: frozenset[str]


class Enfilade(NamedTuple):
    """A straight file of doors. Those that have a mirror image are given on the west alone."""

    y: int  # of its west or north end
    doors: list[EnfiladeDoor]
    rooms: list[str]  # from that end


class Enfilades:
    """Chooses the doors of the western half and the axis, for each storey of a block."""

    def __init__(self, block: Block, stair: str | None, flight: Set[Cell], rng: Random) -> None:
        self.block, self.stair, self.flight = block, stair, flight
        self.axis = self._along(block.axis)
        self.crosswise = list(self._crosswise())
        self._noise = {wall: NOISE * rng.random() for wall, _ in block.western_walls}

    def of_state_rooms(
        self, loggia: str | None, windows: Set[Span], loops: float, sleeps: bool, rng: Random
    ) -> list[EnfiladeDoor]:
        """Returns the doors of every enfilade across the house, and by chance those from front to back beside the axis.

        On a storey that also `sleeps`, none of those runs through the outer rooms, which hold the beds.
        """
        doors = self.axis.doors + [door for enfilade in self.crosswise for door in enfilade.doors]
        for bays in self.block.column_bays[sleeps:]:
            for x in bays:
                ends = {Span(x, y, x + 1, y) for y in (0, self.block.rect.h)}
                enfilade = self._along(Rect(x, 0, 1, self.block.rect.h))
                if ends <= windows and not {self.stair, loggia} & set(enfilade.rooms):
                    doors += enfilade.doors * (rng.random() < loops)
                    break
        return self._completed(doors, loggia)

    def of_apartments(self) -> list[EnfiladeDoor]:
        """Returns the doors of an upper storey: only enfilades that leave each end room one door, to suit a bed."""
        doors, ends = list(self.axis.doors), set()
        for enfilade in self.crosswise:
            if enfilade.rooms[0] not in ends:
                ends.add(enfilade.rooms[0])
                doors += enfilade.doors
        return self._completed(doors, None)

    def _crosswise(self) -> Iterator[Enfilade]:
        """Yields an enfilade for each row, from the front. They pass the stair room by, unless it is in every row."""
        block = self.block
        joined: set[frozenset[str]] = set()
        in_every_row = all(self.stair and self.stair in row for row in block.scheme.rows)
        for row in reversed(range(ROWS)):
            # It runs down the middle of the rooms, or else along their window wall.
            bays = block.row_bays[row]
            for y in sorted(bays, key=lambda y: (2 * bays.index(y) + 1 != len(bays), y if row == 0 else -y)):
                strip = Rect(0, y, block.axis.x, 1)
                enfilade = self._along(strip)
                if self.flight.isdisjoint(strip.cells()) and (
                    in_every_row or self.stair not in enfilade.rooms
                ):
                    if not joined.issuperset(pairs := {door.rooms for door in enfilade.doors}):
                        joined |= pairs
                        yield enfilade
                    break

    def _along(self, strip: Rect) -> Enfilade:
        lengthwise = strip.h == self.block.rect.h
        cells = (strip._replace(w=1) if lengthwise else strip).cells()
        rooms = [self.block.room_at[cell].id for cell in cells]
        doors = [
            EnfiladeDoor(Span.between(*step).part(0, strip.w if lengthwise else 1), frozenset(pair))
            for step, pair in zip(pairwise(cells), pairwise(rooms), strict=True)
            if pair[0] != pair[1]
        ]
        return Enfilade(strip.y, doors, list(dict.fromkeys(rooms)))

    def _completed(self, doors: list[EnfiladeDoor], loggia: str | None) -> list[EnfiladeDoor]:
        """Returns some doors with the fewest and best others by which every room is reached from indoors."""
        group = {room: {room} for room in self.block.rooms}

        def join(door: EnfiladeDoor) -> bool:
            one, other = door.rooms
            if loggia in door.rooms or group[one] is group[other]:
                return False
            group.update(dict.fromkeys(united := group[one] | group[other], united))
            return True

        for door in doors:
            join(door)
        return doors + [door for _, door in sorted(self._candidates(), key=lambda c: c[0]) if join(door)]

    def _candidates(self) -> Iterator[tuple[float, EnfiladeDoor]]:
        """Yields the best door for each wall, as (cost, door). The stair is joined last, so it leads nowhere else."""
        block = self.block
        for wall, rooms in block.western_walls:
            bays = set().union(*(block.column_bays if wall.horizontal else block.row_bays))
            of_stair, off_axis = self.stair in rooms, rooms.isdisjoint(block.scheme.axial)
            cost = STAIR_DOOR_COST * of_stair + SIDE_DOOR_COST * off_axis + self._noise[wall]
            # A door is best in line with a window, but a stair's would then put the stair on an enfilade.
            in_line, out_of_line = (STAIR_IN_LINE_COST, 0.0) if of_stair else (0.0, OUT_OF_LINE_COST)
            places = []
            for index, edge in enumerate(wall.edges()):
                if self.flight.isdisjoint(edge.beside()):
                    corner = CORNER_COST * (index in (0, wall.length - 1))
                    places.append((corner + (in_line if edge.start in bays else out_of_line), edge))
            if places:
                place_cost, edge = min(places)
                yield cost + place_cost, EnfiladeDoor(edge, rooms)
