"""The object layers of a storey, in pixels, as Tiled's JSON has them."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from housewright.draw.wording import plain, room_name
from housewright.model.building import Building
from housewright.model.flooring import floored
from housewright.model.geometry import Cell, Rect
from housewright.model.heist import Guard, Heist, Place
from housewright.model.known import Masonry
from housewright.model.secrets import hidden_rooms
from housewright.model.storey import Storey
from housewright.rectangles.cover import cover
from housewright.solids.leaves import hinges_of, swing_of
from housewright.writers.lattice import Lattice
from housewright.writers.tiled.arrangement import fixed
from housewright.writers.tiled_syntax import NEW_OBJECT, Table

_TYPES = {bool: "bool", int: "int", float: "float", str: "string"}


def properties(**values: bool | int | float | str | None) -> list[Table]:
    """Tiled's properties for the values that are not None, each with its type."""
    given = {name: plain(value) if isinstance(value, str) else value for name, value in values.items()}
    return [{"name": name, "type": _TYPES[type(v)], "value": v} for name, v in given.items() if v is not None]


class Objects(NamedTuple):
    building: Building
    storey: Storey
    lattice: Lattice
    tile_px: int
    secrets: bool  # without them, no room has its name or its kind

    def colliders(self, blocked: NDArray[np.bool_]) -> Iterator[Table]:
        return (self._box("collider", "", Rect(*rect)) for rect in cover(blocked).rects.tolist())

    def rooms(self) -> Iterator[Table]:
        """A box for each of a room's rects, out to its grid lines."""
        hidden = hidden_rooms(self.building)
        for room in (room for room in floored(self.building, self.storey) if not isinstance(room, Masonry)):
            facts = properties(
                id=room.id,
                kind=room.kind if self.secrets else "room",
                roofed=room.roofed,
                hidden=room.id in hidden or None,
            )
            if room.paint:
                facts.append({"name": "paint", "type": "color", "value": f"#ff{room.paint[1:]}"})
            for rect in room.rects:
                x, y = self._px(rect.x, rect.y)
                width, height = (cells * self.lattice.pitch * self.tile_px for cells in rect[2:])
                name = room_name(self.building, room) if self.secrets else ""
                yield _object("room", name, facts, x=x, y=y, width=width, height=height)

    def doorways(self) -> Iterator[Table]:
        for door in (way for way in self.storey.openings if way.has_leaf):
            rooms = [self.storey.room_at.get(cell) for cell in door.span.flanks()[0]]
            hinges = hinges_of(self.building, self.storey, door)
            facts = properties(
                locked=door.lock is not None,
                lock=door.lock,
                secret=door.secret or None,
                disguise=door.disguise if door.secret else None,
                hinge="both" if hinges[1:] else hinges[0].value,
                swing=swing_of(self.building, self.storey, door).value,
                **{side.value: room.id for side, room in zip(door.span.sides, rooms, strict=True) if room},
            )
            yield self._box("door", door.id, self.lattice.along(door.span), facts)

    def windows(self) -> list[Table]:
        """The windows that open."""
        casements = (way for way in self.storey.openings if way.opens)
        return [self._box("window", way.id, self.lattice.along(way.span)) for way in casements]

    def stairs(self) -> Iterator[Table]:
        """The first cell of each flight, with the place at which it sets a walker down on the other storey."""
        for stair in self.building.stairs:
            for path, (level, other) in ((stair.path, stair.levels), (stair.path[::-1], stair.levels[::-1])):
                if level == self.storey.level:
                    x, y = self._middle(path[-1])
                    facts = properties(to_level=other, to_x=float(x), to_y=float(y), form=stair.form)
                    facts += properties(hatch=stair.hatch or None, secret=stair.secret or None)
                    tiles = self.lattice.within(Rect(*path[1], 1, 1))
                    yield self._box("stair", "up" if other > level else "down", tiles, facts)

    def loot(self, heist: Heist) -> Iterator[Table]:
        for loot in heist.loot:
            facts = properties(value=loot.value, prize=loot.prize)
            yield from self._mark("loot", loot.name, loot.at, facts, "prize" if loot.prize else "loot")

    def keys(self, heist: Heist) -> Iterator[Table]:
        for key in heist.keys:
            yield from self._mark("key", key.name or key.id, key.at, properties(id=key.id), "key")

    def actors(self, heist: Heist) -> Iterator[Table]:
        yield from self._mark("start", "start", heist.start, [], "thief")
        for guard in heist.guards:
            facts = properties(id=guard.id, facing=guard.route[0][3].value, turns=len(guard.route))
            yield from self._mark("guard", guard.name or guard.id, guard.route[0][:3], facts, "guard")

    def patrols(self, guard: Guard) -> Iterator[Table]:
        """A line for each spell on this storey, with a point a turn, and then one for the turn after."""
        for level, spell in groupby(range(len(guard.route)), key=lambda turn: guard.route[turn][0]):
            if level == self.storey.level:
                turns = list(spell)
                poses = [guard.route[turn % len(guard.route)] for turn in (*turns, turns[-1] + 1)]
                (x, y), *_ = points = [self._middle(pose[1:3]) for pose in poses]
                facings = "".join(pose[3].value[0] for pose in poses)
                facts = properties(guard=guard.id, first_turn=turns[0], facings=facings)
                line = [{"x": px - x, "y": py - y} for px, py in points]
                yield _object("patrol", guard.name or guard.id, facts, x=x, y=y, polyline=line)

    def _mark(self, kind: str, name: str, at: Place, facts: list[Table], picture: str) -> Iterator[Table]:
        """A tile object, half as wide as its cell and centred on it. Its place is its south-west corner."""
        if at[0] == self.storey.level:
            (x, y), half = self._middle(at[1:]), self.lattice.pitch * self.tile_px // 4
            gid = fixed().ids(fixed().fabric[picture]).item()
            yield _object(kind, name, facts, gid=gid, x=x - half, y=y + half, width=2 * half, height=2 * half)

    def _box(self, kind: str, name: str, tiles: Rect, facts: list[Table] | None = None) -> Table:
        x, y, width, height = (length * self.tile_px for length in tiles)
        return _object(kind, name, facts or [], x=x, y=y, width=width, height=height)

    def _middle(self, cell: Cell) -> tuple[float, float]:
        return self._px(cell[0] + 0.5, cell[1] + 0.5)

    def _px(self, x: float, y: float) -> tuple[float, float]:
        across, down = (tiles * self.tile_px for tiles in self.lattice.point(x, y))
        return int(across) if across.is_integer() else across, int(down) if down.is_integer() else down


def _object(kind: str, name: str, facts: list[Table], **shape: object) -> Table:
    own = {"name": plain(name), "type": kind, "width": 0, "height": 0, **shape}
    return NEW_OBJECT | own | ({"properties": facts} if facts else {})
