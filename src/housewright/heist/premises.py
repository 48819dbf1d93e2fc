"""A building as the heist's generator sees it: the rooms that can be entered, how deep they lie, and their doors."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

from housewright.errors import DoesNotFit
from housewright.heist.bitsets import Bitsets, flood, rings_from
from housewright.model.heist import Place
from housewright.model.levels import on_ground
from housewright.model.secrets import SECRET_PASSAGE, hidden_rooms
from housewright.model.storey import Opening, Room
from housewright.play.board import Board, Move

START_CELLS = 3  # from a doorstep to where the thief starts
STOREY_CELLS = 8  # a place on the next storey counts as so far away


@dataclass(eq=False)
class HeistRoom:
    """A room, with the floor of it that can be walked to."""

    room: Room
    level: int
    access: str
    depth: int  # of its door, in steps from the street
    patrolled: bool  # a guard would walk to it
    hidden: bool  # every way into it is secret
    floor: list[Place] = field(default_factory=list)  # the nearest to the outside first
    exits: list[Move] = field(default_factory=list)
    beyond: list["HeistRoom | None"] = field(default_factory=list)  # what it opens into; None is the outside

    @property
    def label(self) -> str:
        return self.room.name or self.room.kind


class Premises:
    """The rooms of a board that can be walked to from the street, and each place's distance from it."""

    def __init__(self, board: Board) -> None:
        self.board, self.building = board, board.building
        self.bits = bits = Bitsets(board)
        self.open_floor = bits.of(board.moves) & ~bits.of(board.cramped)  # where a guard may go
        self.level_floor = self.open_floor & ~bits.of(board.flights)  # where things are taken from
        self.outdoors = bits.of(place for place in board.moves if board.room(place) is None)
        rim = bits.of(board.out & {(0, x, y) for x, y in board.bounds.grown(-1).rim()})
        grounds = flood(rim & self.open_floor, bits.ways, self.outdoors & self.open_floor)
        self.street = grounds & bits.of(board.out)
        self.guard_ways = bits.without([*board.thief_only, *_scrambles(board)])
        self.depth = {  # in steps from the street, by a guard's ways as far as they go
            place: steps
            for steps, ring in enumerate(rings_from(self.street, self.guard_ways, self.open_floor))
            for place in bits.places(ring)
        }
        self.walked = set(self.depth)  # where a guard would walk
        for ring in islice(rings_from(bits.of(self.walked), bits.ways, self.open_floor), 1, None):
            for place in bits.places(ring):
                before = (self.depth[near] for near in board.moves[place] if near in self.depth)
                self.depth[place] = 1 + min(before)
        hidden = hidden_rooms(self.building)
        spaces: dict[str, HeistRoom] = {}
        self.space_at: dict[Place, HeistRoom] = {}
        for place, steps in self.depth.items():
            if room := board.room(place):
                is_walked = place in self.walked
                if room.id not in spaces:
                    is_passage = room.kind == SECRET_PASSAGE
                    access = "circulation" if is_passage else self.building.brief.kind(room.kind).access
                    spaces[room.id] = HeistRoom(room, place[0], access, steps, is_walked, room.id in hidden)
                space = self.space_at[place] = spaces[room.id]
                if place not in board.flights and is_walked is space.patrolled:
                    space.floor.append(place)
        for place, space in self.space_at.items():
            for other in board.moves[place]:
                beyond = self.space_at.get(other)
                if beyond is not space and other in self.depth:
                    space.exits.append((place, other))
                    if beyond not in space.beyond:
                        space.beyond.append(beyond)
        self.spaces = [space for space in spaces.values() if space.floor]
        self.patrolled = [space for space in self.spaces if space.patrolled]
        exits = (move for space in self.spaces for move in space.exits)
        self.entrances = [move for move in exits if bits.holds(grounds, move[1])]  # from the inside out

    def is_remote(self, space: HeistRoom) -> bool:
        """Whether a room is in a cellar or the attic, where the guards go less."""
        return not self.board.storeys[space.level].is_main

    def way_through(self, move: Move) -> str:
        """Returns what a move between two rooms, or out of one, passes through, as in "a window"."""
        return self.board.thief_only.get(move) or ("a hatch" if move in self.board.stairs else "a door")

    def doors(self, space: HeistRoom) -> list[Opening]:
        """Returns the doors that would lock a room, or none if it has a way in that is not a door."""
        ways = [self.board.openings.get(move) for move in space.exits]
        doors = [way for way in ways if way and way.has_leaf]
        return list(dict.fromkeys(doors)) if len(doors) == len(ways) else []

    def nearest(self, place: Place, choices: Iterable[Place], anywhere: bool = False) -> Place:
        """The nearest of some places to one. Unless it may be `anywhere`, it is in the same room or as much indoors."""
        (level, x, y), room = place, self.board.room(place)
        is_outside = room is None and on_ground(level)

        def distance(other: Place) -> tuple[bool, bool, float]:
            there = self.board.room(other)
            apart = math.hypot(STOREY_CELLS * (other[0] - level), other[1] - x, other[2] - y)
            return (
                (False, False, apart)
                if anywhere
                else ((there is None) is not is_outside, there is not room, apart)
            )

        if (nearest := min(choices, key=distance, default=None)) is None:
            raise DoesNotFit("The heist has no free floor left. `housewright check` shows what is amiss.")
        return nearest

    def ground_near(self, doorstep: Place, steps: int) -> int:
        """Returns, as bits, the places of the street that are some steps on from where a doorstep's way meets it."""
        rings = rings_from(self.bits.of([doorstep]), self.bits.ways, self.outdoors & self.open_floor)
        *_, last = islice(filter(None, (ring & self.street for ring in rings)), steps + 1)
        return last


def _scrambles(board: Board) -> list[Move]:
    """The moves on ladders and through outside hatches. The rules allow them to a guard, but no round takes them."""
    return [
        move
        for move, stair in board.stairs.items()
        if stair.form == "ladder" or board.room((stair.levels[1], *stair.head)) is None
    ]
