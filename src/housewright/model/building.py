"""A finished building. This class and its parts are the building file, field for field."""

from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar, NamedTuple

from msgspec import UNSET, Meta, Struct, UnsetType, field
from msgspec.structs import replace

from housewright.errors import HousewrightError, counted, shown, suggestion
from housewright.model.brief import Brief
from housewright.model.fabric import Cladding, Construction, usual_fabric
from housewright.model.furnishing import Catalogue
from housewright.model.furniture import TALL_M, Design, usual_designs
from housewright.model.geometry import Cell, Rect, Side, cells_of
from housewright.model.ground import Ground, Undercroft
from housewright.model.heist import Heist, Key, Loot
from housewright.model.kit import Kit, Placed
from housewright.model.levels import GROUND_LEVEL
from housewright.model.limits import MAX_SIDE_CELLS, Length
from housewright.model.roofs import Chimney, Roof
from housewright.model.site import Placement
from housewright.model.stair import Stair
from housewright.model.storey import Furniture, Opening, Room, Storey
from housewright.model.waivers import Waiver
from housewright.release import FORMAT

GridSide = Annotated[int, Meta(ge=1, le=MAX_SIDE_CELLS)]


class Contents(NamedTuple):
    """What is in a room, and in its walls."""

    furniture: list[Furniture]
    doors: list[Opening]  # and the arches and open stretches
    windows: list[Opening]
    stairs: list[Stair]  # that one steps on to from its floor
    loot: list[Loot]
    keys: list[Key]


class Building(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """A Housewright building, complete in itself."""

    schema: str | UnsetType = field(default=UNSET, name="$schema")  # where an editor finds the JSON Schema
    format: int = FORMAT
    release: str | None = None
    brief: Brief
    cell: Length
    size: tuple[GridSide, GridSide]
    placement: Placement | None = None
    neighbours: tuple[Cell, ...] = ()  # before its walls, and taken by other buildings. Some lie off the grid
    ground: Ground | None = None  # None for level ground at 0
    undercroft: Undercroft | None = None
    constructions: dict[str, Construction] = {}
    claddings: dict[str, Cladding] = {}
    variants: dict[str, str] = {}  # for a cladding's name, the variant in use. By default, its first
    # As built, from the ground up and then from the lowest cellar up, so that a storey's level is its index.
    storeys: Annotated[tuple[Storey, ...], Meta(min_length=1)]
    stairs: tuple[Stair, ...] = ()
    roofs: tuple[Roof, ...] = ()
    chimneys: tuple[Chimney, ...] = ()
    modules: tuple[Placed, ...] = ()
    kit: Kit | None = None  # of a modular building
    plot: tuple[Rect, ...] = ()  # the footprint that a modular building grows in, or that a villa fills
    designs: dict[str, Design] = {}  # of furniture, by kind
    furnishings: Catalogue | None = None  # the user's own groups and lists; their designs are in `designs`
    heist: Heist | None = None
    notes: str = ""  # the user's own text
    waived: tuple[Waiver, ...] = ()  # the wishes of the brief that the user's own changes have overruled
    facing: Side = Side.SOUTH  # the way that its front faces, once it has been mirrored or turned

    FIRST_SPARSE: ClassVar[str] = "notes"

    def storey(self, level: int) -> Storey:
        for storey in self.storeys:
            if storey.level == level:
                return storey
        levels = ", ".join(str(storey.level) for storey in self.picked())
        raise HousewrightError(
            f"There is no storey {level}. The ground is 0, and this building has: {levels}."
        )

    def picked(self, level: int | None = None) -> list[Storey]:
        """A list of the storey at a level or, with no level, of all the storeys from the lowest up."""
        return sorted(self.storeys, key=lambda s: s.level) if level is None else [self.storey(level)]

    @property
    def rooms(self) -> list[Room]:
        """The rooms of all the storeys, from the lowest up."""
        return [room for storey in self.picked() for room in storey.rooms]

    def room(self, room: Room | str) -> Room:
        """The room of an id."""
        return self._housed(room)[1]

    def storey_of(self, room: Room | str) -> Storey:
        """The storey that a room, or the room of an id, is on."""
        return self._housed(room)[0]

    def room_at(self, x: int, y: int, level: int = GROUND_LEVEL) -> Room | None:
        """The room that holds a cell, or None out of doors."""
        return self.storey(level).room_at.get((x, y))

    def rooms_beside(self, room: Room | str) -> list[Room]:
        """The rooms that share a wall with one."""
        storey, room = self._housed(room)
        around = (storey.room_at.get(cell) for rect in room.rects for cell in rect.rim())
        return list({other.id: other for other in around if other and other is not room}.values())

    def rooms_joined_to(self, room: Room | str) -> list[Room]:
        """The rooms that one can walk into from one, by a door, an arch or a stair. Locks and secrets are no bar."""
        storey, room = self._housed(room)
        held = self.contents(room)
        found: list[Room | None] = [other for way in held.doors for other in storey.rooms_beside(way.span)]
        found += [
            self.room_at(*stair.end_on(level), level) for stair in held.stairs for level in stair.levels
        ]
        return list({other.id: other for other in found if other and other is not room}.values())

    def contents(self, room: Room | str) -> Contents:
        """The furniture, doors, windows, stairs, loot and keys of a room."""
        storey, room = self._housed(room)
        cells, level = set(room.cells()), storey.level
        openings = [way for way in storey.openings if not cells.isdisjoint(way.span.beside())]
        loot, keys = (self.heist.loot, self.heist.keys) if self.heist else ((), ())
        return Contents(
            [piece for piece in storey.furniture if piece.rect[:2] in cells],
            [way for way in openings if way.passable],
            [way for way in openings if way.is_window],
            [stair for stair in self.stairs_at(level) if stair.end_on(level) in cells],
            [piece for piece in loot if piece.at[0] == level and piece.at[1:] in cells],
            [key for key in keys if key.at[0] == level and key.at[1:] in cells],
        )

    def _housed(self, room: Room | str) -> tuple[Storey, Room]:
        wanted = room.id if isinstance(room, Room) else str(room)
        for storey in self.storeys:
            for each in storey.rooms:
                if each.id == wanted:
                    return storey, each
        raise HousewrightError(
            f"No room has the id {shown(wanted)}. {suggestion(wanted, (each.id for each in self.rooms))}"
        )

    def cladding(self, name: str | None) -> Cladding | None:
        """The cladding of a name: the file's own definition, or else the built-in one, or else None."""
        return None if name is None else self.claddings.get(name) or usual_fabric().claddings.get(name)

    def design(self, piece: Furniture) -> Design:
        """The design of a piece: the file's own, or else the built-in one, or else a plain box that fills its cells."""
        if design := self.designs.get(piece.kind) or usual_designs().get(piece.kind):
            return design
        _, _, width, depth = piece.rect if piece.facing.step[1] else piece.rect.transposed()
        return Design((width * self.cell, depth * self.cell), blocks=piece.blocks, hides=piece.hides)

    def is_tall(self, piece: Furniture) -> bool:
        """Whether a piece would darken a window, and is not seen over."""
        return self.design(piece).height > TALL_M

    @property
    def ground_storey(self) -> Storey:
        return self.storey(GROUND_LEVEL)

    @property
    def main_storeys(self) -> list[Storey]:
        """The storeys that are neither cellars nor attics, from the ground up."""
        return [storey for storey in self.picked() if storey.is_main]

    @property
    def cellars(self) -> list[Storey]:
        """The storeys below ground, from the lowest up."""
        return [storey for storey in self.picked() if storey.below_ground]

    @property
    def attic(self) -> Storey | None:
        return next((storey for storey in self.storeys if storey.attic), None)

    @property
    def ground_m2(self) -> float:
        """The area of the ground storey's rooms and yards, by which a house counts as small or large."""
        return len(self.ground_storey.room_at) * self.cell**2

    def next_door_cells(self) -> set[Cell]:
        """The cells against the building that others stand on: its `neighbours`, and those along its blind sides."""
        return {*self.neighbours, *cells_of(Rect(0, 0, *self.size).beyond(side) for side in self.brief.blind)}

    def over(self, level: int) -> Storey:
        """The storey that lies over another. Over the top one, that is a storey with nothing in it."""
        return self._storey_or_nothing(level + 1)

    def under(self, level: int) -> Storey:
        """The storey that lies under another. Under the lowest, that is a storey with nothing in it."""
        return self._storey_or_nothing(level - 1)

    def _storey_or_nothing(self, level: int) -> Storey:
        found = next((storey for storey in self.storeys if storey.level == level), None)
        return found or Storey(level, 0, 1, ())

    def stairs_at(self, level: int) -> list[Stair]:
        """The stairs that go up from a storey, or come up to it."""
        return [stair for stair in self.stairs if level in stair.levels]

    def stairs_up(self, level: int) -> list[Stair]:
        return [stair for stair in self.stairs if level == stair.levels[0] < stair.levels[1]]

    def flight_cells(self, level: int) -> set[Cell]:
        """The cells of a storey that a stair takes, going up or coming from below."""
        return {cell for stair in self.stairs_at(level) for cell in stair.cells()}

    def with_storeys(self, *storeys: Storey) -> "Building":
        """The same building, with some storeys added or put in place of those at their levels."""
        by_level = {storey.level: storey for storey in (*self.storeys, *storeys)}
        in_order = sorted(by_level.values(), key=lambda storey: (storey.below_ground, storey.level))
        return replace(self, storeys=tuple(in_order))

    def with_openings(self, openings: Mapping[int, Sequence[Opening]]) -> "Building":
        """The same building, with other openings on the given levels."""
        storeys = tuple(
            storey.with_openings(openings[storey.level]) if storey.level in openings else storey
            for storey in self.storeys
        )
        return replace(self, storeys=storeys)

    def with_locks(self, locks: Mapping[str, str]) -> "Building":
        """The same building, with only these locks: the id of a key, by that of each door."""
        locked = {s.level: [replace(way, lock=locks.get(way.id)) for way in s.openings] for s in self.storeys}
        return self.with_openings(locked)

    def __repr__(self) -> str:
        rooms = sum(len(storey.rooms) for storey in self.storeys)
        counts = f"{counted(len(self.main_storeys), 'storey')}, {counted(rooms, 'room')}"
        return f"<Building {self.brief.title!r}, seed {self.brief.seed}: {counts}>"
