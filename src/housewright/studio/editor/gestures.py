"""Turns what is done on the plan into edits: a drag, a nudge, or the placing of something from the palette."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec import Struct

from housewright.errors import HousewrightError
from housewright.model import edits
from housewright.model.building import Building
from housewright.model.edits import Edit, Where
from housewright.model.furniture import usual_designs
from housewright.model.geometry import Cell, Side
from housewright.model.kinds import RoomKind, basic_kinds
from housewright.model.things import things_in
from housewright.readers.edits.purposes import purpose_called
from housewright.stages.furnishing.figures import cells_for
from housewright.studio.editor.targets import Wall, kind_title, walls_of

GONE = "That is no longer on the plan."


class Drop(Struct, frozen=True):
    """Where something was let go, as plan.js reports it. All is in cells."""

    level: int
    by: Cell = (0, 0)  # from where it was
    cell: Cell = (0, 0)  # of something new
    wall: str | None = None  # that an opening has snapped to
    along: int = 0  # from the west or north end of that wall
    size: tuple[int, int] | None = None  # of a room that was drawn out
    facing: Side | None = None  # of a piece that was turned in the hand
    nudged: bool = False  # by an arrow key


class Tool(NamedTuple):
    """An entry of the palette."""

    title: str
    edit: Callable[[Where, Drop], Edit]
    kind: str  # of target, which says how its ghost snaps
    icon: str = ""  # only the chief tools have one. The others are searched for
    size: tuple[int, int] = (1, 1)  # of its ghost


def moved(building: Building, name: str, drop: Drop) -> Edit:
    walls = walls_of(building.storey(drop.level))
    if name in walls:
        return wall_moved(walls[name], drop.by)
    if (at := things_in(building).get(name)) is None or (drop.wall and drop.wall not in walls):
        raise HousewrightError(GONE)
    if drop.wall:
        return edits.Move(name, opening_at(walls[drop.wall], drop.along))
    if drop.nudged:
        return edits.Move(name, toward=Side.between((0, 0), drop.by))
    x, y = at.cell
    return edits.Move(name, Where(level=at.level, cell=(x + drop.by[0], y + drop.by[1])))


def placed(building: Building, tool: Tool, drop: Drop) -> Edit:
    if drop.wall is None:
        return tool.edit(Where(level=drop.level, cell=drop.cell), drop)
    if (wall := walls_of(building.storey(drop.level)).get(drop.wall)) is None:
        raise HousewrightError(GONE)
    return tool.edit(opening_at(wall, drop.along), drop)


def wall_moved(wall: Wall, by: Cell) -> Edit:
    outward = sum(cells * way for cells, way in zip(by, wall.side.step, strict=True))
    at = None if wall.is_alone else opening_at(wall, 0).cell
    return edits.MoveWall(wall.room, wall.other, wall.side, outward, at)


def opening_at(wall: Wall, along: int) -> Where:
    """The place of an opening that starts some cells from the west or north end of a wall."""
    [cell] = wall.span.part(along).cells_on(wall.side.opposite)
    return Where(level=wall.level, cell=cell, sides=(wall.side,))


def purpose_of(text: str, building: Building) -> RoomKind:
    if not (kind := " ".join(text.lower().split())):
        raise HousewrightError("Give the room a purpose, such as kitchen or bedroom.")
    return purpose_called(kind, building.brief) or building.brief.kind(kind)


def purposes(building: Building) -> list[str]:
    """The kinds of room that are offered: the building's own, and the usual ones."""
    return sorted({*(room.kind for room in building.rooms if not room.void), *basic_kinds()})


def tools_for(building: Building) -> dict[str, Tool]:
    """The palette, by an id for each tool."""
    return {f"{tool.kind}/{tool.title}": tool for tool in _tools(building)}


def _tools(building: Building) -> Iterator[Tool]:
    def room(kind: str, icon: str = "") -> Tool:
        purpose = building.brief.kind(kind)
        return Tool(kind_title(kind), lambda at, drop: edits.AddRoom(purpose, at, drop.size), "room", icon)

    def piece(kind: str, width: float, depth: float) -> Tool:
        size = (cells_for(width, building.cell), cells_for(depth, building.cell))
        return Tool(
            kind_title(kind), lambda at, drop: edits.AddPiece(kind, at, drop.facing), "piece", "", size
        )

    yield Tool("Door", lambda at, _: edits.AddOpening("door", at), "opening", "door_front")
    yield Tool("Window", lambda at, _: edits.AddOpening("window", at), "opening", "window")
    yield room("room", "crop_square")
    yield Tool("Stair up", lambda at, _: edits.AddStair(at, "up"), "stair", "stairs")
    yield Tool("Stair down", lambda at, _: edits.AddStair(at, "down"), "stair", "stairs")
    yield Tool("Arch", lambda at, _: edits.AddOpening("arch", at), "opening", "sensor_door")
    yield Tool("Loot", lambda at, _: edits.AddLoot(at), "mark", "diamond")
    yield Tool("Key", lambda at, _: edits.AddKey(where=at), "mark", "key")
    yield Tool("Guard", lambda at, _: edits.AddGuard(at), "mark", "shield")
    yield from (
        piece(kind, *each.size) for kind, each in sorted((usual_designs() | building.designs).items())
    )
    yield from (room(kind) for kind in purposes(building) if kind != "room")
