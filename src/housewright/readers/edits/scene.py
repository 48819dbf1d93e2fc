"""The building as a phrase sees it: what each thing is called, and the rooms and storeys that it belongs to."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache

from housewright.model.building import Building
from housewright.model.edits import OUTSIDE
from housewright.model.furniture import usual_designs
from housewright.model.geometry import Cell, Side
from housewright.model.heist import Guard, Key, Loot
from housewright.model.kinds import OPEN_SIDED
from housewright.model.known import numbered
from housewright.model.roofs import Roof
from housewright.model.room_names import letters_of, lineage
from housewright.model.stair import Stair
from housewright.model.storey import Furniture, Opening, Room
from housewright.model.things import Thing, things_in
from housewright.readers.edits.words import is_in_vocabulary

# How well a name fits a thing, the best first. A singular means the best that there is, and a plural the first two.
EXACT, KIND, LIKE, PARTLY = range(4)

PORCHES = (*OPEN_SIDED, "porch")

spelt = lru_cache(maxsize=4096)(letters_of)


def usual_pieces() -> list[str]:
    """The built-in kinds of furniture. A pool has no design, and is one too."""
    return [*usual_designs(), "pool"]


class Scene:
    """A building, with the rooms' numbers in an earlier state of it, and the id of what was last spoken of."""

    def __init__(
        self, building: Building, first: Building | None = None, last_named: str | None = None
    ) -> None:
        self.building, self.first, self.last_named = building, first or building, last_named
        self.things = things_in(building)

    def thing(self, name: str) -> Thing:
        return self.things[name].thing

    def is_room(self, name: str) -> bool:
        return name in self.things and isinstance(self.thing(name), Room)

    @cached_property
    def numbers(self) -> dict[str, int]:
        """The number on the map of each room's id."""
        return {room.id: number for number, _, room in numbered(self.first)}

    def cells(self, name: str) -> list[Cell]:
        """The cells that a thing takes. An opening has those on both sides of it."""
        thing, _, cell = self.things[name]
        if isinstance(thing, Room | Stair | Roof):
            return thing.cells()
        if isinstance(thing, Opening):
            return thing.span.beside()
        return thing.rect.cells() if isinstance(thing, Furniture) else [cell]

    def centre(self, name: str) -> tuple[float, float]:
        cells = self.cells(name) or [(0, 0)]
        return sum(x for x, _ in cells) / len(cells), sum(y for _, y in cells) / len(cells)

    def reach(self, name: str, side: Side) -> int:
        """How far toward a side a thing reaches, in cells from the grid's corner."""
        return max((x * side.step[0] + y * side.step[1] for x, y in self.cells(name)), default=0)

    def levels(self, name: str) -> tuple[int, ...]:
        thing, level, _ = self.things[name]
        return thing.levels if isinstance(thing, Stair) else (level,)

    def rooms(self, name: str) -> list[str]:
        """The ids of the rooms that a thing is in, joins or covers, with `OUTSIDE` for the open air."""
        thing, level, _ = self.things[name]
        if isinstance(thing, Room):
            return [name]
        places = [(level, cell) for cell in self.cells(name)]
        if isinstance(thing, Stair):
            places = [(level, thing.end_on(level)) for level in thing.levels]
        rooms = (self.building.room_at(*cell, level) for level, cell in places)
        return list(dict.fromkeys(room.id if room else OUTSIDE for room in rooms))

    def walls(self, room: str) -> dict[str, list[Side]]:
        """For each neighbour of a room, and for `OUTSIDE`, the sides of the room on which it lies."""
        room_at, found = self.building.storey_of(room).room_at, defaultdict[str, list[Side]](list)
        for side in Side:
            beyond = (room_at.get(side.of(cell)) for cell in self.cells(room))
            for other in dict.fromkeys(other.id if other else OUTSIDE for other in beyond):
                if other != room:
                    found[other].append(side)
        return dict(found)

    def side_of(self, name: str, room: str | None = None) -> Side | None:
        """The side of a room that an opening is in. With no room, it is the side of the building, if it is in one."""
        way, level, _ = self.things[name]
        for side in way.span.sides if isinstance(way, Opening) else ():
            assert isinstance(way, Opening)
            there = self.building.room_at(*way.span.cells_on(side)[0], level)
            if there is None if room is None else there and there.id == room:
                return side if room is None else side.opposite
        return None

    @cached_property
    def entrances(self) -> dict[str, Side]:
        """The ways in from outside or a porch, by id, each with the side that it faces. The front door is first."""
        ways = {
            name: at.thing
            for name, at in self.things.items()
            if isinstance(at.thing, Opening) and at.thing.passable
        }
        joins = {name: self.rooms(name) for name in ways}
        kinds = {room.id: room.kind for room in self.building.rooms}
        open_air = {room for rooms in joins.values() if OUTSIDE in rooms for room in rooms}
        porches = {room for room in open_air if room and kinds[room] in PORCHES}
        found = {}
        for name, rooms in joins.items():
            inner = [room for room in rooms if room and room not in porches]
            if len(inner) == 1 < len(rooms) and (side := self.side_of(name, inner[0])):
                found[name] = side

        def rank(name: str) -> tuple[object, ...]:
            """It is on the ground, plain, and a door. Then it is best from a portico, or into a hall."""
            beside = {kinds.get(room) for room in joins[name]}
            is_plain = ways[name].has_leaf and not ways[name].secret
            grand = ways[name].main, name == "front-door", not beside.isdisjoint(OPEN_SIDED), "hall" in beside
            return self.things[name].level == 0, is_plain, *grand

        return {name: found[name] for name in sorted(found, key=rank, reverse=True)}

    @property
    def front_door(self) -> str | None:
        return next(iter(self.entrances), None)

    @property
    def front(self) -> Side:
        return next(iter(self.entrances.values()), Side.SOUTH)

    @cached_property
    def names(self) -> dict[str, dict[str, int]]:
        """By the letters of a name, the ids that it may mean, each with how well it fits. Rooms are in order."""
        index = defaultdict[str, dict[str, int]](dict)
        for name in self.in_order:
            for called, fit in _names_of(self.thing(name)):
                index[spelt(called)].setdefault(name, fit)
        index.pop("", None)
        return dict(index)

    @cached_property
    def piece_kinds(self) -> dict[str, str]:
        """The kinds of furniture that can be placed, by their letters."""
        own = self.building.furnishings
        return {
            spelt(kind): kind
            for kind in (*usual_pieces(), *(own.designs if own else ()), *self.building.designs)
        }

    @cached_property
    def in_order(self) -> list[str]:
        return sorted(self.things, key=lambda name: self.numbers.get(name, len(self.things)))

    def described(self, name: str) -> str:
        """A thing's id and where it is, by which a user can tell it from others of its kind."""
        thing, level, (x, y) = self.things[name]
        if isinstance(thing, Room):
            number = f"room {self.numbers[name]}, " if name in self.numbers else ""
            return f"{name} ({number}storey {level}, at {x},{y})"
        rooms = [room or "outside" for room in self.rooms(name)]
        place = f"between {' and '.join(rooms)}" if len(rooms) == 2 else f"in {rooms[0]}"
        return f"{name} (on storey {level})" if isinstance(thing, Roof) else f"{name} ({place}, at {x},{y})"


def _names_of(thing: Thing) -> Iterator[tuple[str, int]]:
    """Yields what a thing may be called other than by its sort, the best fit first."""
    if isinstance(thing, Furniture):
        yield thing.kind, EXACT
        yield thing.kind.rpartition("-")[2], KIND
        yield from ((kind, KIND) for kind in ("bed", "chair") if thing.kind in ("four-poster", f"arm{kind}"))
    if not isinstance(thing, Room | Loot | Key | Guard):
        return
    label = (thing.name or (thing.kind if isinstance(thing, Room) else "")).lower()
    yield label.removeprefix("the "), EXACT
    yield label, EXACT
    if isinstance(thing, Room):
        yield thing.kind, KIND
        yield from ((kind, LIKE) for kind in lineage(thing.kind))
    parts = label.split()[-4:]
    yield from ((" ".join(parts[start:]), PARTLY) for start in range(1, len(parts)))
    for word in (thing.name or "").split()[:-1][:4]:  # "the landlord" of the Landlord's Bedroom
        if word[0].isupper() and not is_in_vocabulary(word := re.sub("['’]s?$", "", word.lower())):
            yield word, PARTLY
    if isinstance(thing, Loot) and " of " in label:
        yield label.partition(" of ")[0], PARTLY
