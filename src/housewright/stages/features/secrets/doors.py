"""Where a secret door may go on a storey whose ordinary doors are hung, and what it then looks like."""

import math
from random import Random

from msgspec.structs import replace

from housewright.model.building import Building
from housewright.model.furnishing import FLUE_M
from housewright.model.geometry import Cell, Side, Span, cells_of
from housewright.model.kinds import OPEN_SIDED
from housewright.model.plan import Ids
from housewright.model.room_names import lineage
from housewright.model.secrets import hidden_rooms
from housewright.model.storey import Disguise, Opening, Room, Storey
from housewright.solids.columns.spacing import column_cells
from housewright.solids.leaves import swept_rows, swing_of
from housewright.stages.doors.swings import Swings

# What a secret door may look like, by the kind of room that it is seen from. In any other it looks like wall.
# A hearth needs a chimney near it, and takes the place of the room's own.
DISGUISES: dict[str, tuple[Disguise, ...]] = {
    **dict.fromkeys(("library", "study", "office"), ("bookcase",)),
    **dict.fromkeys(
        ("parlour", "sitting room", "drawing room", "living room"), ("bookcase", "hearth", "wall")
    ),
    **dict.fromkeys(("bedroom", "chamber", "snug"), ("hearth", "wall")),
}
NO_SECRET_FROM = ("privy", "bathroom", "closet", *OPEN_SIDED)  # the kinds of room from which no secret leads
LEAST_DISGUISED_M = 1.0  # in a narrower doorway, an open bookcase or hearth leaves no way past it


def hosts(building: Building, storey: Storey) -> set[Room]:
    """The rooms of a storey from which a secret may lead."""
    hidden = hidden_rooms(building)
    return {
        room
        for room in storey.rooms
        if room.indoors and not (room.void or room.projects or storey.attic or room.id in hidden)
        if building.brief.kind(room.kind).access != "outside"
        and set(lineage(room.kind)).isdisjoint(NO_SECRET_FROM)
    }


def busy_cells(building: Building, storey: Storey) -> set[Cell]:
    """The cells of a storey that its openings, leaves, stairs, columns, pools and true walls have a use for."""
    busy = {cell for way in storey.openings for cell in way.span.beside()} | storey.lined_cells
    for door in (way for way in storey.openings if way.has_leaf):
        # An open leaf needs floor on both sides of it, and past its tip.
        swing = swing_of(building, storey, door)
        swept = [cell for row in swept_rows(storey, door.span, swing) for cell in row]
        around = {*swept, *map(swing.of, swept)}
        around |= {end.of(cell) for cell in around for end in door.span.ends}
        busy.update(cell for cell in around if storey.room_at.get(cell) is storey.room_at.get(swept[0]))
    for stair in building.stairs_at(storey.level):
        busy.update([*stair.cells(), stair.end_on(storey.level)])
    return busy.union(column_cells(storey, building.cell), cells_of(piece.rect for piece in storey.furniture))


def hung_door(building: Building, storey: Storey, door: Opening, swing: Side) -> Opening | None:
    """A door that opens toward a side and bars nothing, by preference back against a wall. None if it can't."""
    swings = Swings(building, storey, dict.fromkeys((room.id for room in storey.rooms), 0))
    choices = (choice for choice in swings.choices(door, outward=True) if choice.swing is swing)
    return next(filter(swings.tried, choices), None)


def secret_door(building: Building, storey: Storey, before: Cell, swing: Side, rng: Random) -> Opening | None:
    """A new secret door in one side of a cell, which opens away from that cell."""
    name = Ids.after([*building.storeys, storey]).next("door")
    return disguised(
        building, storey, Opening(name, "door", Span.between(before, swing.of(before))), swing, rng
    )


def disguised(building: Building, storey: Storey, door: Opening, swing: Side, rng: Random) -> Opening | None:
    """A door made secret, and hung so that it opens toward a side. None if it can't open that way."""
    before = door.span.cells_on(swing.opposite)[0]
    host = storey.room_at[before]
    choices = next((DISGUISES[kind] for kind in lineage(host.kind) if kind in DISGUISES), ("wall",))
    others = (way for way in storey.openings if host in storey.rooms_beside(way.span))
    flues = (
        math.dist(stack.at, before) * building.cell
        for stack in building.chimneys
        if stack.level >= storey.level
    )
    if any(way.disguise == "hearth" for way in others) or min(flues, default=math.inf) > FLUE_M:
        choices = tuple(choice for choice in choices if choice != "hearth")
    disguise = rng.choice(choices) if door.span.length == 1 and building.cell >= LEAST_DISGUISED_M else "wall"
    return hung_door(building, storey, replace(door, kind="door", secret=True, disguise=disguise), swing)
