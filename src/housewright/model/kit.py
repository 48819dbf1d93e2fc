"""A kit of modules, and a module as it stands in a building.

A module is described unturned and as seen from before it: its front is to the south and its left to the west.
"""

import math
from collections.abc import Callable
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from housewright.model.fabric import Cladding, Construction, Fabric, Load, Terrain, usual_fabric
from housewright.model.geometry import Rect, Side
from housewright.model.limits import Level
from housewright.model.roofs import RoofForm
from housewright.model.sparse import Sparse

MAX_PROJECTION_M = 2.0  # what brackets carry
MAX_KIT_MODULES = 200
FRONTS = (Side.SOUTH, Side.WEST, Side.NORTH, Side.EAST)  # of a module, by its quarter turns

Face = Literal["front", "left", "back", "right"]
Exit = Literal["left", "right", "front", "back", "left-front", "right-front", "left-back", "right-back"]
Extent = Annotated[float, Meta(ge=0.5, le=40)]
Word = Annotated[str, Meta(min_length=1, max_length=100)]


class Role(Sparse, frozen=True):
    """Where in a building the modules of one role may go."""

    part: Literal["room", "roof", "undercroft"] = "room"
    storey: Literal["ground", "upper", "any"] = "any"
    entrance: bool = False  # a building has one such module, which holds the main door
    projects: bool = False  # its modules may reach past the storey below


ROLES = {
    "primary": Role(storey="ground", entrance=True),
    "secondary": Role(),
    "upper": Role(storey="upper", projects=True),
    "roof": Role(part="roof"),
    "undercroft": Role(part="undercroft"),
}


class Facing(Sparse, frozen=True):
    """A cladding that a module may have, and where, besides that cladding's own constraints."""

    name: Word
    terrains: tuple[Terrain, ...] = ()
    cultures: tuple[Word, ...] = ()


class Module(Sparse, frozen=True):
    """An entry in a kit. Lengths are in metres."""

    role: Word
    width: Extent  # from left to right
    length: Extent  # from front to back
    height: Extent  # from floor to floor
    load: Load | None = None  # by default, that of the construction behind its cladding
    bears: Load | None = None  # its load, unless stated
    claddings: tuple[Facing, ...] = ()  # by default, any
    kind: Word | None = None  # of room; by default, the module's name
    label: Word | None = None  # on the plan, where it is not the kind
    exits: tuple[Exit, ...] = ()
    outside: tuple[Exit, ...] = ()  # on the ground, the first of these that is free leads out of doors
    doorway: Literal["door", "arch"] = "door"  # of that way out
    stair: Face | None = None  # the wall beside which it starts to climb
    railed: tuple[Face, ...] = ()  # the sides that are open above a parapet
    projects: Annotated[float, Meta(ge=0, le=MAX_PROJECTION_M)] = 0.0  # past the storey below, at most
    craft: Word | None = None  # makes it a workshop
    upstairs: bool = False  # a workshop that need not stand on the ground
    built_over: bool = True  # whether anything may stand over it
    commonness: Annotated[float, Meta(ge=0, le=1000)] = 1.0
    needed: bool = False  # it is placed before those that are not
    most: Annotated[int, Meta(ge=1, le=1000)] | None = None  # in one building
    over: tuple[Word, ...] = ()  # the modules that a roof may cover; by default, any of its size
    under: tuple[Word, ...] = ()  # and those that an undercroft may carry
    form: RoofForm | None = None  # of a roof module that has no model
    model: Annotated[str, Meta(min_length=1)] | None = None  # in a file, relative to that file's folder
    wall: Annotated[float, Meta(ge=0.01, le=3)] = 0.3  # the thickness of the model's walls

    @property
    def capacity(self) -> int | None:
        return self.load if self.bears is None else self.bears


class Kit(Struct, frozen=True, forbid_unknown_fields=True):
    """Modules, and what their maker adds to the built-in roles, cultures, constructions and claddings."""

    cultures: tuple[Word, ...] = ()
    roles: dict[str, Role] = {}
    constructions: dict[str, Construction] = {}
    claddings: dict[str, Cladding] = {}
    modules: Annotated[dict[str, Module], Meta(max_length=MAX_KIT_MODULES)] = {}

    @property
    def fabric(self) -> Fabric:
        return usual_fabric() | Fabric(self.cultures, self.constructions, self.claddings)

    def role(self, name: str) -> Role | None:
        return self.roles.get(name) or ROLES.get(name)

    def with_model_paths(self, rewritten: Callable[[str], str]) -> "Kit":
        modules = {
            name: replace(module, model=rewritten(module.model)) if module.model else module
            for name, module in self.modules.items()
        }
        return replace(self, modules=modules)


class Placed(Struct, frozen=True, forbid_unknown_fields=True):
    """A module in a building. A roof or an undercroft module names the room that it covers or carries."""

    module: str
    room: str
    level: Level
    rect: Rect
    turns: Annotated[int, Meta(ge=0, le=3)] = 0  # quarter turns, clockwise on the plan
    spare: tuple[Exit, ...] = ()  # the exits that are walled up
    cladding: str | None = None  # of a roof or an undercroft module; a room names its own
    mirrored: bool = False  # from left to right, before it is turned

    FIRST_SPARSE: ClassVar[str] = "mirrored"


def in_cells(length: float, cell: float) -> int:
    """A length of a module as the nearest whole number of cells, and at least one."""
    return max(1, math.floor(round(length / cell, 6) + 0.5))
