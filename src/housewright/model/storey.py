"""A storey, with its rooms, openings and furniture, as the building file holds them."""

from collections.abc import Sequence
from functools import cached_property
from itertools import groupby
from typing import Annotated, ClassVar, Literal, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from housewright.model.classical import Column, Flight, Pediment, Steps
from housewright.model.fabric import Colour
from housewright.model.geometry import Cell, Rect, Side, Span, cells_of
from housewright.model.levels import above_ground, below_ground, on_ground
from housewright.model.limits import Altitude, Level
from housewright.model.openings import OPENINGS, OpeningKind, OpeningTraits
from housewright.model.wall_lines import WallLine

Flooring = Literal[
    "floorboards", "parquet", "flagstones", "paving", "quarry-tiles", "chequers", "mosaic", "earth"
]
Height = Annotated[float, Meta(ge=0, le=100)]
Disguise = Literal["wall", "bookcase", "hearth"]


class Room(Struct, frozen=True, forbid_unknown_fields=True):
    """A room, which is the union of its rects. They include any stair in it, and the hole over one."""

    id: str
    kind: str
    rects: tuple[Rect, ...]
    roofed: bool = True
    construction: str | None = None
    cladding: str | None = None
    name: str | None = None  # the label on the plan, where it is not the kind
    paint: Colour | None = None  # of the floor
    floor: Flooring | None = None  # None for what is usual for its kind
    void: bool = False  # it has no floor: it is the upper part of the room below, seen over a rail
    projects: bool = False  # a balcony, an oriel or a jetty, which hangs past the storey below
    vaulted: bool = False  # its ceiling is a vault of masonry
    notes: str = ""  # the user's own text
    pinned: bool = False  # `redo` keeps its walls, its purpose and its name
    contents_pinned: bool = False  # `redo` adds no piece or window to it, and no door that it can do without

    FIRST_SPARSE: ClassVar[str] = "void"

    @property
    def indoors(self) -> bool:
        """Whether the room's walls keep the weather out, so that they are outer walls where they face the air."""
        return self.roofed

    @property
    def covered(self) -> bool:
        """Whether a roof or another room must be over this room."""
        return self.roofed

    @property
    def load_bearing(self) -> bool:
        """Whether another room may stand on this one."""
        return self.roofed

    @property
    def area(self) -> int:
        """The room's area in cells."""
        return sum(rect.area for rect in self.rects)

    def cells(self) -> list[Cell]:
        return cells_of(self.rects)


class Opening(Struct, frozen=True, forbid_unknown_fields=True):
    """A gap in a wall. A door of two cells or more has a leaf at each end."""

    id: str
    kind: OpeningKind
    span: Span
    lock: str | None = None
    hinge: Side | None = None  # the end of the span on which a single leaf hangs
    swing: Side | None = None  # the side of the wall toward which a door opens
    sill: Height | None = None  # in metres above the floor; None for what is usual for its kind
    head: Height | None = None
    secret: bool = False  # a door that does not look like one
    disguise: Disguise = "wall"  # what a secret door looks like, from the side that it swings away from
    opens: bool = False  # a window that a thief can climb through
    pinned: bool = False  # `redo` keeps it
    main: bool = False  # the user has made it the main entrance, which is otherwise told by its place

    FIRST_SPARSE: ClassVar[str] = "secret"

    @property
    def traits(self) -> OpeningTraits:
        return OPENINGS[self.kind]

    @property
    def passable(self) -> bool:
        return OPENINGS[self.kind].people

    @property
    def has_leaf(self) -> bool:
        return OPENINGS[self.kind].fitting == "leaf"

    @property
    def is_glazed(self) -> bool:
        return OPENINGS[self.kind].fitting == "glass"

    @property
    def is_window(self) -> bool:
        """Whether the opening has wall all round it and lets nobody by, with glass in it or without."""
        return self.has_lintel and not self.passable

    @property
    def is_railed(self) -> bool:
        return OPENINGS[self.kind].fitting == "balustrade"

    @property
    def is_shut(self) -> bool:
        """Whether a leaf or a pane fills the opening."""
        return self.has_leaf or self.is_glazed

    @property
    def has_lintel(self) -> bool:
        return OPENINGS[self.kind].head is not None

    @property
    def is_archway(self) -> bool:
        """Whether people walk through the opening under a lintel, with no leaf in their way."""
        return self.passable and self.has_lintel and OPENINGS[self.kind].fitting is None

    @property
    def is_wall_less(self) -> bool:
        """Whether the opening leaves nothing of its wall, from the floor to the ceiling."""
        return self.passable and not self.has_lintel


class Furniture(Struct, frozen=True, forbid_unknown_fields=True):
    """A piece that stands in a room. One of the kind `pool` is a basin of water, with a kerb."""

    id: str
    kind: str
    rect: Rect
    facing: Side = Side.SOUTH
    blocks: bool = True
    hides: bool = False
    pinned: bool = False  # `redo` keeps it

    FIRST_SPARSE: ClassVar[str] = "pinned"

    @property
    def is_pool(self) -> bool:
        return self.kind == "pool"


class Border(NamedTuple):
    """A straight line with one room, or the outside, along each side. The walls themselves are in `shell/`."""

    span: Span
    before: Room | None  # to the north or the west
    after: Room | None


class Storey(Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    """One floor. Its elevation and its height, floor to floor, are in metres.

    A ground storey whose elevation is well above the ground stands on a podium. An attic lies within the roofs of the
    storey below it, and its height is that of its ceiling where no roof comes lower.
    """

    level: Level
    elevation: Altitude
    height: Annotated[float, Meta(gt=0, le=100)]
    rooms: tuple[Room, ...]
    openings: tuple[Opening, ...] = ()
    furniture: tuple[Furniture, ...] = ()
    columns: tuple[Column, ...] = ()
    pediments: tuple[Pediment, ...] = ()
    steps: tuple[Steps, ...] = ()
    attic: bool = False  # its rooms hold only the cells where there is room to stand
    lines: tuple[WallLine, ...] = ()  # the outer walls that slant or curve

    FIRST_SPARSE: ClassVar[str] = "attic"

    @property
    def on_ground(self) -> bool:
        return on_ground(self.level)

    @property
    def above_ground(self) -> bool:
        return above_ground(self.level)

    @property
    def below_ground(self) -> bool:
        return below_ground(self.level)

    @property
    def is_main(self) -> bool:
        """Whether it is one of those that a brief's `storeys` counts, and so neither a cellar nor an attic."""
        return not (self.below_ground or self.attic)

    def is_indoors(self, cell: Cell) -> bool:
        room = self.room_at.get(cell)
        return room is not None and room.indoors

    def rooms_beside(self, span: Span) -> list[Room]:
        """The room of each cell along both sides of a span that has one."""
        return [room for room in map(self.room_at.get, span.beside()) if room]

    @cached_property
    def room_at(self) -> dict[Cell, Room]:
        return {cell: room for room in self.rooms for rect in room.rects for cell in rect.cells()}

    @cached_property
    def void_cells(self) -> frozenset[Cell]:
        """The cells that are open to the storey below, other than those over its stairs."""
        return frozenset(cell for room in self.rooms if room.void for cell in room.cells())

    @cached_property
    def lined_edges(self) -> frozenset[Span]:
        """The edges in whose place a true wall is built."""
        return frozenset(edge for line in self.lines for span in line.spans for edge in span.edges())

    @cached_property
    def lined_cells(self) -> frozenset[Cell]:
        """The cells on both sides of those edges, which such a wall may cut."""
        return frozenset(cell for edge in self.lined_edges for cell in edge.beside())

    @cached_property
    def borders(self) -> list[Border]:
        """Every border between two rooms, or between a room and the outside, whatever opening it has."""
        borders = []
        room_at = self.room_at.get
        for room in self.rooms:
            for rect in room.rects:
                for side in Side:
                    span, start = rect.side(side), 0
                    for other, run in groupby(map(room_at, rect.beyond(side).cells())):
                        length = len(list(run))
                        if side in (Side.SOUTH, Side.EAST):
                            if other is not room:
                                borders.append(Border(span.part(start, length), room, other))
                        elif other is None:  # a room on that side lists the border itself
                            borders.append(Border(span.part(start, length), None, room))
                        start += length
        return borders

    @cached_property
    def way_at(self) -> dict[Span, Opening]:
        """For each edge that one can walk through, the door, arch or open stretch in it."""
        return {edge: way for way in self.openings if way.passable for edge in way.span.edges()}

    @cached_property
    def _rows(self) -> dict[tuple[bool, float], list[Column]]:
        """The columns on each grid line, keyed by whether the line is horizontal and where it lies."""
        rows: dict[tuple[bool, float], list[Column]] = {}
        for column in self.columns:
            for horizontal in (False, True):
                rows.setdefault((horizontal, column.at[horizontal]), []).append(column)
        return rows

    @property
    def outside_flights(self) -> list[Flight]:
        """The flights and landings of all the storey's outside steps."""
        return [flight for steps in self.steps for flight in steps.flights]

    @property
    def rects(self) -> list[Rect]:
        """The rects of all the storey's rooms."""
        return [rect for room in self.rooms for rect in room.rects]

    def built_rects(self) -> list[Rect]:
        """The rects of the storey's rooms and of its outside steps."""
        return self.rects + [flight.rect for flight in self.outside_flights]

    def stepped_edges(self) -> set[Span]:
        """The edges that have the top of some outside steps against them."""
        return {edge for steps in self.steps for edge in steps.top.edges()}

    def opening_edges(self) -> set[Span]:
        """The edges that have an opening of any kind in them."""
        return {edge for way in self.openings for edge in way.span.edges()}

    def blocked_cells(self) -> set[Cell]:
        """The cells of the pieces that one can't walk over."""
        return set(cells_of(piece.rect for piece in self.furniture if piece.blocks))

    def lit_rooms(self) -> set[str]:
        """The ids of the rooms that have a window in a wall."""
        return {room.id for way in self.openings if way.is_window for room in self.rooms_beside(way.span)}

    def columns_on(self, span: Span) -> list[Column]:
        """The columns that stand on a span, including those at its ends."""
        row = self._rows.get((span.horizontal, span.line), ())
        return [column for column in row if column.stands_on(span)]

    def is_colonnade(self, opening: Opening) -> bool:
        return not opening.is_shut and bool(self.columns_on(opening.span))

    def with_openings(self, openings: Sequence[Opening]) -> "Storey":
        storey = replace(self, openings=tuple(openings))
        storey.__dict__.update(self.__dict__)
        storey.__dict__.pop("way_at", None)  # nothing else that is cached depends on the openings
        return storey

    def with_furniture(self, furniture: Sequence[Furniture]) -> "Storey":
        storey = replace(self, furniture=tuple(furniture))
        storey.__dict__.update(self.__dict__)  # nothing that is cached depends on the furniture
        return storey
