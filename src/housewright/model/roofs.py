"""Roofs and chimneys as they are saved. `slopes.py` derives a roof's surface from these values."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from housewright.model.classical import Coordinate
from housewright.model.geometry import Cell, Rect, Side, Span, cells_of
from housewright.model.limits import Level
from housewright.model.sparse import Sparse

RoofForm = Literal["hipped", "gabled", "flat"]
Covering = Literal["tiles", "slate", "thatch", "shingles", "canvas"]
EdgeKind = Literal["eaves", "verge", "abutment"]
Pitch = Annotated[float, Meta(ge=5, le=75)]  # in degrees
Rise = Annotated[float, Meta(ge=0.1, le=100)]  # in metres

PEDIMENT_GRADIENT = 4 / 9  # Palladio's: its height is two ninths of its width
OVERHANG_M = 0.42  # of eaves and verges, from the face of the wall
MAX_DORMERS = 500  # of a building
WIDEST_DORMER_M = 6.0


class RoofEdge(Sparse, frozen=True):
    """An edge of a roof, up to the next one's start. The roof slopes up from eaves, and is cut off at the others."""

    start: tuple[Coordinate, Coordinate]  # in cells
    kind: EdgeKind = "eaves"
    pitch: Pitch | None = None  # where it is not the roof's. Of a verge, that of the gable that it starts


Ring = Annotated[tuple[RoofEdge, ...], Meta(min_length=3)]


class Dormer(Struct, frozen=True, forbid_unknown_fields=True):
    """A small gabled roof over a recess of an attic. It runs back from its face until it meets the main slope."""

    span: Span  # of its face, which is an outer wall of the attic
    facing: Side


class Roof(Struct, frozen=True, forbid_unknown_fields=True):
    """A roof on top of a storey, over some of its cells. A layout need give only the first three fields."""

    level: Level
    rects: tuple[Rect, ...]
    form: RoofForm = "flat"
    pitch: Pitch | None = None
    covering: Covering | None = None
    rise: Rise = 5.0  # above its eaves. What would be higher is a flat top
    # Of a pitched roof, overhang included: clockwise on the plan round the roof, and the other way round a yard.
    outline: tuple[Ring, ...] = ()
    dormers: tuple[Dormer, ...] = ()
    spire: bool = False  # its outline is given whole, as a tower's cone is, and may run into other roofs
    drum: Annotated[float, Meta(ge=0, le=20)] = 0.0  # metres of blind wall between its storey and its eaves
    pinned: bool = False  # `redo` keeps its form, its pitch and its covering

    FIRST_SPARSE: ClassVar[str] = "dormers"

    def cells(self) -> list[Cell]:
        return cells_of(self.rects)


class Chimney(Struct, frozen=True, forbid_unknown_fields=True):
    """A chimney, which rises from the top of a storey in the middle of a cell."""

    level: Level
    at: Cell
    height: Rise = 1.5
