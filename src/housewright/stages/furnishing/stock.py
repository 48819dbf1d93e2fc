"""The furniture that one building may have: the user's own entries over the built-in ones."""

import math
from collections.abc import Iterator
from functools import cache
from random import Random

from msgspec.structs import replace

from housewright.model.building import Building
from housewright.model.furnishing import (
    COARSE_M,
    Catalogue,
    Entry,
    Group,
    RoomList,
    choices,
    entry_of,
    used_kinds,
    usual_furnishings,
    word_of,
)
from housewright.model.furniture import TALL_M, usual_designs
from housewright.model.furniture_lists import list_name, lists_of
from housewright.model.storey import Room
from housewright.model.thickness import INNER_WALL_M
from housewright.stages.furnishing.figures import GroupMasks, Traits, cells_for, figures

PASSAGE_M = 0.75


class AvailableFurniture:
    def __init__(self, building: Building, own: Catalogue) -> None:
        self._brief, self._cell, self._used = building.brief, building.cell, used_kinds(own)
        self.designs = usual_designs() | building.designs | own.designs
        self._groups = usual_furnishings().groups | own.groups
        self._own = own
        self._lists = lists_of(own, building.brief)
        self.figures = cache(self._figures)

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

    def _figures(self, name: str, stride: int) -> tuple[GroupMasks, ...]:
        group = self.group(name)
        coarse = group.coarse if self._cell >= COARSE_M else ()
        group = replace(group, rows=coarse or group.rows or (name,))
        kinds = [word_of(word)[0] for row in group.rows for word in row.split()]
        traits = tuple(self._traits(kind) for kind in dict.fromkeys([*kinds, group.rug]) if kind)
        return figures(group, traits, self._cell, stride)

    def _traits(self, kind: str) -> Traits:
        design = self.designs[kind]
        width, depth = (cells_for(length, self._cell) for length in design.size)
        high = design.height > TALL_M
        juts = high and not design.blocks and depth * self._cell - INNER_WALL_M - design.size[1] < PASSAGE_M
        return Traits(kind, width, depth, design.blocks, high, juts, kind in self._used, design.centred)
