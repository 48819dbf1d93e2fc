"""The changes that a user can ask for, as values. `readers/edits` reads them from phrases, and `editing` makes them.

Things are named by their ids in `things_in`, and lengths are in cells. What is None is left to Housewright to choose.
"""

from typing import Literal

from msgspec import Struct

from housewright.model.geometry import Cell, Side
from housewright.model.heist import Difficulty
from housewright.model.kinds import RoomKind
from housewright.model.openings import OpeningKind
from housewright.model.roofs import Covering, RoofForm
from housewright.model.stair import StairForm
from housewright.model.storey import Disguise, Flooring

OUTSIDE = ""  # in place of a room's id

Relation = Literal["under", "over", "behind", "before", "away"]
# As many as fit in the room, a row along its walls or along another piece, or one on either side of something.
Spread = Literal["fill", "line", "pair"]


class Where(Struct, frozen=True):
    """A place, as far as the user has said. Each part that is given narrows it."""

    room: str | None = None  # in this room, or in its walls
    beside: str | None = (
        None  # next to this room or thing. A door or a stair leads to this room, or `OUTSIDE`
    )
    level: int | None = None
    cell: Cell | None = None  # the north-west cell. An opening starts in the wall on its `sides[0]`
    # Toward these sides of `beside`, or else of the room, or else of the building: one for a wall, two for a corner.
    sides: tuple[Side, ...] = ()
    middle: bool = False  # of the wall if a side is given, and otherwise of the room
    relation: Relation | None = None  # how it lies to `beside`, or else "away" from the walls
    any_corner: bool = False  # a piece that has no place in the corner of `sides` may take another


ANYWHERE = Where()


class Edit(Struct, frozen=True):
    """One change to a building."""


class EditOf(Edit, frozen=True):
    """A change to one thing. How it is made depends on what that thing is."""

    id: str


class Rename(Edit, frozen=True):
    id: str | None  # of a room, loot, a key or a guard, or None for the building
    name: str  # empty for none


class Note(Edit, frozen=True):
    id: str | None  # of a room, or None for the building
    text: str  # it is added to what is there. An empty text rubs that out
    unheld: bool = False  # it keeps words of a phrase for which a building has no other place


class Pin(EditOf, frozen=True):
    """Pins a thing, or frees it. A room takes with it all that it holds."""

    pinned: bool = True


class Remove(EditOf, frozen=True):
    into: str | None = None  # the neighbour that takes a room's floor


class Move(EditOf, frozen=True):
    """Moves an opening, a stair, a piece, loot, a key or a guard: to a place, or some cells toward a side."""

    to: Where = ANYWHERE
    toward: Side | None = None
    cells: int = 1


class Turn(EditOf, frozen=True):
    """Turns a piece, a stair or a guard. A door is hung to open toward `facing`, or else the other way."""

    facing: Side | None = None
    quarters: int = 1  # clockwise, where no `facing` is given


class Resize(EditOf, frozen=True):
    """Resizes a room or an opening: `to` a width and a depth, or else `by` some cells, negative for smaller."""

    by: int = 1
    to: tuple[int | None, int | None] | None = (
        None  # a room's west to east, and north to south. An opening's width
    )
    sides: tuple[Side, ...] = ()  # only these walls or ends may move


class Lock(EditOf, frozen=True):
    """Locks a door, or unlocks it. A window that is unlocked opens."""

    locked: bool = True


class Hide(EditOf, frozen=True):
    """Makes a door or a trapdoor secret, or plain again. For a room, it is all the ways in."""

    hidden: bool = True
    disguise: Disguise | None = None


class Convert(EditOf, frozen=True):
    """Makes an opening one of another kind, a stair one of another form, or a piece one of another kind."""

    to: str


class Repurpose(EditOf, frozen=True):
    purpose: RoomKind


class Revalue(EditOf, frozen=True):
    """Says what loot is worth."""

    value: int


class SetEntrance(EditOf, frozen=True):
    """Makes a door that leads outside the main entrance."""


class SetHeight(EditOf, frozen=True):
    """Makes a room rise through some storeys."""

    storeys: int = 2


class AddColumns(EditOf, frozen=True):
    """Gives a room rows of columns."""


class Swap(EditOf, frozen=True):
    """Two rooms exchange their purposes, names and notes."""

    other: str


class MoveWall(EditOf, frozen=True):
    """Moves the wall that a room shares with an `other`, or that is on one of its sides, or both."""

    other: str | None = None  # a room's id, or `OUTSIDE`
    side: Side | None = None
    cells: int = 1  # outward from the room, or inward if negative
    at: Cell | None = None  # a cell of the room, where only the straight stretch of wall along it is meant


class Split(EditOf, frozen=True):
    """Cuts a new room off one."""

    new: RoomKind | None = None  # by default, another of the same kind
    rest: RoomKind | None = None  # what the old room becomes
    sides: tuple[Side, ...] = ()  # where the new room may lie
    cells: int | None = None  # its depth from that side


class Merge(EditOf, frozen=True):
    """A room takes in another. With `wall_only` they stay two rooms, with no wall between them."""

    other: str
    wall_only: bool = False


class AddRoom(Edit, frozen=True):
    """Adds a room: within `where.room` if that is given, and otherwise built on outside, or cut from a room if not."""

    purpose: RoomKind
    where: Where = ANYWHERE
    size: tuple[int, int] | None = None  # west to east, and north to south
    opens_from: str | None = None  # the room that must have a door to it


class AddPassage(Edit, frozen=True):
    """Adds a passage or a tunnel that leads all the way from a room to another, or to `OUTSIDE`."""

    start: str
    end: str = OUTSIDE
    secret: bool = False
    name: str | None = None


class AddStorey(Edit, frozen=True):
    which: Literal["storey", "cellar", "attic"] = "storey"
    rooms: tuple[RoomKind, ...] = ()  # that it must have
    where: Where = ANYWHERE  # the room that it lies under or over, or is reached from


class RemoveStorey(Edit, frozen=True):
    level: int


class AddOpening(Edit, frozen=True):
    kind: OpeningKind
    where: Where
    width: int | None = None
    secret: bool = False
    disguise: Disguise | None = None
    locked: bool = False
    opens: bool = False


class AddStair(Edit, frozen=True):
    where: Where
    way: Literal["up", "down"] | None = None
    form: StairForm | None = None
    hatch: bool = False
    secret: bool = False


class AddPiece(Edit, frozen=True):
    kind: str  # of a design, or else any text, for a plain piece of that name
    where: Where
    facing: Side | None = None
    spread: Spread | None = None  # None for one piece


class AddLoot(Edit, frozen=True):
    where: Where = ANYWHERE
    name: str | None = None
    value: int | None = None
    prize: bool = False


class AddKey(Edit, frozen=True):
    """Adds the key to a door, which is then locked."""

    door: str | None = None
    where: Where = ANYWHERE
    name: str | None = None


class AddGuard(Edit, frozen=True):
    where: Where = ANYWHERE
    name: str | None = None


class Reorient(Edit, frozen=True):
    """Mirrors the whole building, and then turns it."""

    mirror: Literal["left-right", "front-back"] | None = None
    quarters: int = 0  # clockwise


class SetRoof(Edit, frozen=True):
    id: str | None = None  # of a roof, or of a room under one, or None for all
    form: RoofForm | None = None
    covering: Covering | None = None
    pitch: float | None = None  # in degrees
    steeper: float = 0.0  # degrees more, or fewer if negative


class SetCladding(Edit, frozen=True):
    name: str  # of a cladding, of a variant of one, or of a construction
    level: int | None = None  # None, with no room, for the whole building
    room: str | None = None


class SetFloor(EditOf, frozen=True):
    floor: Flooring


class Redraw(Edit, frozen=True):
    """Draws some stages again, as `redo` does."""

    stages: tuple[str, ...]
    within: tuple[int | str, ...] = ()  # levels, and the ids of rooms
    seed: int | None = None
    heist: Difficulty | None = None  # the level of a heist that is drawn again, or is new
