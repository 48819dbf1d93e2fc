"""Turns the place that a user has named for a stair into what the search for one takes."""

from collections.abc import Iterator
from typing import NamedTuple

from housewright.editing.stairs.places import WantedStair
from housewright.errors import HousewrightError
from housewright.model.building import Building
from housewright.model.edits import Where
from housewright.model.geometry import Cell, Rect
from housewright.model.stair import Stair
from housewright.model.storey import Room
from housewright.model.things import things_in

NOUNS = {"flight": "a flight of stairs", "spiral": "a spiral stair", "ladder": "a ladder"}


class Aim(NamedTuple):
    """Where a stair is wanted."""

    where: Where
    level: int | None  # of a storey that it must stand on or come up to
    rooms: tuple[Room, ...]  # that it must stand in, each on its own storey
    near: Cell | None

    def searches(self, building: Building, wanted: WantedStair) -> Iterator[WantedStair]:
        """Yields what to search for: the place as it was given, and then a looser reading of it."""
        cell, levels = self.where.cell, (wanted.level, wanted.level + 1)
        rooms = [room.id for room in self.rooms if building.storey_of(room).level in levels]
        wanted = wanted._replace(rooms=rooms, near=self.near)
        if cell:
            yield wanted._replace(allows=lambda stair: stair.path[1] == cell and wanted.allows(stair))
            yield wanted._replace(allows=lambda s: cell in (*s.path, *s.cells()) and wanted.allows(s))
            return
        if self.where.sides and self.rooms and not self.where.beside:
            own = set(self.rooms[0].cells())

            def is_against_walls(stair: Stair) -> bool:
                return all(not own.issuperset(map(side.of, stair.cells())) for side in self.where.sides)

            yield wanted._replace(allows=lambda stair: is_against_walls(stair) and wanted.allows(stair))
        yield wanted

    def words(self) -> str:
        """The place, to follow a verb, or nothing if none was given."""
        names = [room.id for room in self.rooms]
        at = " at {},{}".format(*self.where.cell) if self.where.cell else ""
        return at + (
            f" between {' and '.join(names)}" if len(names) > 1 else "".join(f" in {n}" for n in names)
        )


def aim_of(building: Building, where: Where) -> Aim:
    things, level = things_in(building), where.level
    rooms = [building.room(where.room)] if where.room else []
    level = building.storey_of(rooms[0]).level if rooms else level
    area = Rect.enclosing(
        rooms[0].rects if rooms else building.storey(level or 0).rects or [Rect(0, 0, 1, 1)]
    )
    near = None
    if beside := things.get(where.beside or ""):
        if not isinstance(beside.thing, Room):
            near, level = beside.cell, beside.level if level is None else level
        elif beside.level != level:
            rooms.append(beside.thing)
        else:
            area = Rect.enclosing(beside.thing.rects)
            near = _middle(area)
    if not near and (where.sides or where.middle):
        for side in where.sides:
            area = area.strip(side)
        near = _middle(area)
    levels = [building.storey_of(room).level for room in rooms]
    if levels and (apart := max(levels) - min(levels)) > 1:
        raise HousewrightError(
            f"A stair climbs one storey, and {rooms[0].id} and {rooms[1].id} are {apart} apart."
        )
    if level is None and rooms:
        level = building.storey_of(rooms[0]).level
    return Aim(where, level, tuple(rooms), where.cell or near)


def _middle(rect: Rect) -> Cell:
    return rect.x + rect.w // 2, rect.y + rect.h // 2


def rooms_at_ends(building: Building, stair: Stair) -> list[Room]:
    """The rooms at a stair's foot and head. An end that is out of doors has none."""
    return [room for level in stair.levels if (room := building.room_at(*stair.end_on(level), level))]


def course_of(building: Building, stair: Stair) -> str:
    """Where a stair leads, as in "from hall-1 up to landing-1"."""
    foot, head = (building.room_at(*stair.end_on(level), level) for level in stair.levels)
    return f"from {foot.id if foot else 'outside'} up to {head.id if head else 'a hatch outside'}"


def name_of(building: Building, stair: Stair) -> str:
    return next(name for name, at in things_in(building).items() if at.thing is stair)
