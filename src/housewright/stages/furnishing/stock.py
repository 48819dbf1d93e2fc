"""The furniture that one building may have: the user's own entries over the built-in ones."""

import math
from collections.abc import Container, Iterator
from functools import cache, cached_property
from random import Random

from msgspec.structs import replace

from housewright.model.building import Building
from housewright.model.furnishing import (
    COARSE_M,
    Catalogue,
    Entry,
    Group,
    RoomList,
    Stance,
    choices,
    entry_of,
    used_kinds,
    usual_furnishings,
    word_of,
)
from housewright.model.furniture import TALL_M, Design, usual_designs
from housewright.model.furniture_lists import list_name, lists_of
from housewright.model.storey import Furniture, Room
from housewright.model.thickness import INNER_WALL_M
from housewright.stages.furnishing.figures import GroupMasks, Member, Traits, cells_for, figures

PASSAGE_M = 0.75
IN_THE_OPEN: tuple[Stance, ...] = ("middle", "rows", "ranks")  # the stances that need no wall


class AvailableFurniture:
    def __init__(self, building: Building, own: Catalogue | None = None) -> None:
        """Without `own`, the building's file says what is the user's."""
        self._building, own = building, own or building.furnishings or Catalogue()
        self._brief, self._cell, self.used = building.brief, building.cell, used_kinds(own)
        self.designs = usual_designs() | building.designs | own.designs
        self._groups = usual_furnishings().groups | own.groups
        self._own = own
        self.figures = cache(self._figures)
        self.kinds_in = cache(self._kinds_in)
        self.stance = cache(self._stance)

    @cached_property
    def _lists(self) -> dict[str, RoomList]:
        return lists_of(self._own, self._brief)

    def list_for(self, room: Room) -> RoomList:
        entry = replace(self._brief.kind(room.kind), name=room.name, roofed=room.roofed)
        return self._lists[list_name(entry, self._own, self._brief)[0]]

    def entries(self, lines: RoomList, area: float, width: float, rng: Random) -> Iterator[Entry]:
        """Those that a room of some size gets, by the seed."""
        for entry in map(entry_of, lines):
            suits = entry.over <= area < (entry.under or math.inf) and width >= entry.width
            if not suits or (entry.chance < 1 and rng.random() >= entry.chance):
                continue
            if entry.like:
                yield from self.entries(self._lists[rng.choice(choices(entry.like)[0])], area, width, rng)
            else:
                yield entry

    def group(self, name: str) -> Group:
        """A piece that is in no group of its own name stands against a wall."""
        return self._groups.get(name) or Group()

    def groups_with(self, kind: str) -> list[str]:
        """The names of the groups that have a kind of piece in them."""
        return [name for name in self._groups if kind in self.kinds_in(name)]

    def _stance(self, kind: str) -> Stance:
        """How a piece stands by itself: as the group of its name does, or else the first that is only that piece."""
        alone = [name for name, group in self._groups.items() if (group.rows or (name,)) == (kind,)]
        if alone:
            return self._groups[kind if kind in alone else alone[0]].stands
        return "middle" if kind == "pool" or (kind in self.designs and self.designs[kind].centred) else "wall"

    def chief_of(self, name: str) -> str:
        """The kind of a group's bulkiest piece, such as the bed among its nightstands."""
        return max(self.kinds_in(name), key=lambda kind: bulk_of(self.designs[kind]), default=name)

    def listed(self, lines: RoomList) -> set[str]:
        """The names of all the groups that a list might put in a room."""
        found: set[str] = set()
        for entry in map(entry_of, lines):
            found.update(*(choices(entry.put) if entry.put else ()))
            found.update(
                *(self.listed(self._lists[name]) for name in (choices(entry.like)[0] if entry.like else ()))
            )
        return found

    def kinds_for(self, room: Room, stances: Container[Stance] | None = None) -> set[str]:
        """The kinds of piece that a room's list has, or those of them that it has in some stances."""
        names = (
            n for n in self.listed(self.list_for(room)) if stances is None or self.group(n).stands in stances
        )
        return {kind for name in names for kind in self.kinds_in(name)}

    def essentials(self, lines: RoomList) -> set[str]:
        """The kinds of piece that make a room what it is: those that its list puts first, or calls needed."""
        found: set[str] = set()
        for index, entry in enumerate(map(entry_of, lines)):
            if entry.like and not index:
                found.update(*(self.essentials(self._lists[name]) for name in choices(entry.like)[0]))
            elif entry.put and (entry.needed or not index):
                found.update(self.chief_of(name) for tier in choices(entry.put) for name in tier)
        return found

    def stand_ins(self, kind: str) -> set[str]:
        """The kinds that some list takes in place of one, or that it takes that one in place of."""
        found: set[str] = set()
        for put in {entry_of(line).put or "" for lines in self._lists.values() for line in lines}:
            tiers = [{self.chief_of(name) for name in tier} for tier in choices(put)] if "|" in put else []
            if any(kind in tier for tier in tiers):
                found.update(*(tier for tier in tiers if kind not in tier))
        is_fire = self.stance(kind) == "chimney"
        return {other for other in found if (self.stance(other) == "chimney") is is_fire}

    def member(self, piece: Furniture) -> Member:
        traits = self.traits(piece.kind, self._building.design(piece))
        return Member(traits._replace(blocks=piece.blocks), piece.rect, piece.facing)

    def _rows(self, name: str) -> tuple[str, ...]:
        group = self.group(name)
        return (group.coarse if self._cell >= COARSE_M else ()) or group.rows or (name,)

    def _kinds_in(self, name: str) -> tuple[str, ...]:
        kinds = [word_of(word)[0] for row in self._rows(name) for word in row.split()]
        return tuple(kind for kind in dict.fromkeys([*kinds, self.group(name).rug]) if kind)

    def _figures(self, name: str, stride: int) -> tuple[GroupMasks, ...]:
        traits = tuple(self.traits(kind, self.designs[kind]) for kind in self.kinds_in(name))
        return figures(replace(self.group(name), rows=self._rows(name)), traits, self._cell, stride)

    def traits(self, kind: str, design: Design) -> Traits:
        width, depth = (cells_for(length, self._cell) for length in design.size)
        high = design.height > TALL_M
        juts = high and not design.blocks and depth * self._cell - INNER_WALL_M - design.size[1] < PASSAGE_M
        return Traits(kind, width, depth, design.blocks, high, juts, kind in self.used, design.centred)


def bulk_of(design: Design) -> float:
    """The volume of the box round a piece, in m³. Of two pieces, the bulkier matters more to its room."""
    return design.size[0] * design.size[1] * design.height
