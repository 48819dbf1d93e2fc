"""Indexes a building once, for the facts that several of the checks need."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from housewright.checks import shafts
from housewright.checks.walkways import Walkways
from housewright.model.building import Building
from housewright.model.geometry import Cell
from housewright.model.kinds import RoomKind, usual
from housewright.model.secrets import hidden_rooms
from housewright.model.storey import Opening, Room

TOLERANCE_M = 1e-6

Edge = tuple[Cell, Cell]  # the cells beside it, in the order of `Span.flanks`


def edge_between(cell: Cell, neighbour: Cell) -> Edge:
    return min(cell, neighbour), max(cell, neighbour)


class Outlook(NamedTuple):
    """One edge of an opening, seen from the room on one side of it. `beyond` is None for the outside."""

    opening: Opening
    level: int
    room: Room
    beyond: Room | None


class Survey:
    """A well-formed building, with its cells and edges indexed by level."""

    def __init__(self, building: Building) -> None:
        self.building = building
        self.storeys = {storey.level: storey for storey in building.storeys}
        self.storeys_above_ground = len(building.main_storeys)
        self.flights = {level: building.flight_cells(level) for level in self.storeys}
        self.blocked = {
            storey.level: {cell for piece in storey.furniture if piece.blocks for cell in piece.rect.cells()}
            for storey in building.storeys
        }
        self.passages = {  # the door, arch or open stretch in each edge that one can walk through
            storey.level: {edge: way for way in storey.openings if way.passable for edge in way.span.flanks()}
            for storey in building.storeys
        }
        self.stair_ends = {
            level: set[Edge]() for level in self.storeys
        }  # where one steps on and off a flight
        for stair in building.stairs:
            for level, ends in zip(stair.levels, (stair.path[:2], stair.path[-2:]), strict=True):
                self.stair_ends[level].add(edge_between(*ends))
        self.shafts = {level: shafts.indexed(s.columns, building.cell) for level, s in self.storeys.items()}
        self.pillared = {level: shafts.taken(near, building.cell) for level, near in self.shafts.items()}
        self._listed = {entry.kind: entry for entry in reversed(building.brief.rooms)}

    def kind(self, room: Room) -> RoomKind:
        """What rooms of this one's kind are like. It is `Brief.kind`, without a search of the brief for each room."""
        return self._listed.get(room.kind) or usual(room.kind)

    def rooms(self) -> Iterator[tuple[int, Room]]:
        """Yields the level and the room, for every room."""
        return ((storey.level, room) for storey in self.building.storeys for room in storey.rooms)

    @cached_property
    def outlooks(self) -> list[Outlook]:
        found = []
        for storey in self.building.storeys:
            for opening in storey.openings:
                for edge in opening.span.flanks():
                    before, after = map(storey.room_at.get, edge)
                    for room, beyond in ((before, after), (after, before)):
                        if room is not None and room is not beyond:
                            found.append(Outlook(opening, storey.level, room, beyond))
        return found

    @cached_property
    def doorways(self) -> dict[str, dict[str, Room]]:
        """For each room's id, the rooms that it opens into by no secret door, by their ids."""
        joined: dict[str, dict[str, Room]] = {room.id: {} for _, room in self.rooms()}
        for opening, _, room, beyond in self.outlooks:
            if beyond is not None and opening.passable and not opening.secret:
                joined[room.id][beyond.id] = beyond
        return joined

    @cached_property
    def hidden(self) -> frozenset[str]:
        """The ids of the secret rooms."""
        return hidden_rooms(self.building)

    @cached_property
    def walkways(self) -> Walkways:
        obstacles, clear = {}, {}
        for level, storey in self.storeys.items():
            obstacles[level] = self.flights[level] | self.blocked[level] | self.pillared[level]
            obstacles[level] |= storey.void_cells
            clear[level] = {
                edge
                for way in storey.openings
                if way.passable
                for edge in shafts.clear_edges(way, self.shafts[level], self.building.cell)
            }
        return Walkways(self.building, obstacles, clear)
