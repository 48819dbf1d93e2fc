"""The brief: every setting that a user can give for a building. `readers/brief.py` reads it from a file and flags."""

from random import Random
from typing import Annotated, ClassVar, Literal, NamedTuple, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from housewright.model.fabric import Terrain
from housewright.model.geometry import Side
from housewright.model.heist import Difficulty
from housewright.model.kinds import RoomKind, usual
from housewright.model.layouts import DEFAULT_LAYOUT, LayoutTraits, traits_of
from housewright.model.limits import (
    MAX_CELLARS,
    MAX_FEATURES,
    MAX_GUARDS,
    MAX_MODULES,
    MAX_STOREYS,
    Altitude,
    Area,
    Chance,
    Length,
    Scale,
)
from housewright.model.roofs import RoofForm

Shape = Literal["bar", "L", "T", "U"]
MAX_SEED = 2**63 - 1
Seed = Annotated[int, Meta(ge=0, le=MAX_SEED)]
Stage = Literal["doors", "windows", "furniture", "heist"]  # those that can be drawn again, in order
STAGES: tuple[Stage, ...] = get_args(Stage)
Ratio = Annotated[float, Meta(ge=0.1, le=10)]
Count = Annotated[int, Meta(ge=0, le=MAX_FEATURES)]
# What any layout's building may have added to it. Each is a key of the brief, and a stage in `stages/features`.
Feature = Literal[
    "cellars",
    "attic",
    "secrets",
    "tall_hall",
    "spiral",
    "balconies",
    "oriels",
    "jetty",
    "bays",
    "towers",
    "apse",
]
FEATURES: tuple[Feature, ...] = get_args(Feature)
# A list of rooms that asks for none of such a kind, as in "no cellar", goes without the usual feature.
FEATURE_ROOMS: dict[Feature, str] = {"cellars": "cellar", "attic": "attic", "secrets": "secret room"}


class Wish(NamedTuple):
    """How many of a feature a building is to have."""

    number: int
    firm: bool  # the user asked for them, so the building is refused if it can't have them


class Brief(Struct, frozen=True, forbid_unknown_fields=True):
    """What to build. Lengths are in metres, and areas in square metres."""

    name: str = ""
    description: str = ""
    layout: str = DEFAULT_LAYOUT
    seed: Seed = 0
    seeds: dict[Stage, Seed] = {}  # of the stages that were drawn again, in that order
    size: tuple[Length, Length] | None = None  # width and depth
    cell: Length = 1.0
    storeys: Annotated[int, Meta(ge=1, le=MAX_STOREYS)] | None = None  # None only in a file written by hand
    height: Annotated[float, Meta(ge=2.4, le=8)] = 2.8  # floor to floor
    blind: tuple[Side, ...] = ()  # party walls: the sides of the plot that have no door or window
    loops: Chance = 0.5  # of a further door between two passable rooms
    rooms: tuple[RoomKind, ...] = ()

    furnished: bool | None = None  # by default, as the layout usually is
    furniture: str | None = None  # the name of the user's own file of furniture, without its folder

    heist: Difficulty | None = None
    guards: Annotated[int, Meta(ge=0, le=MAX_GUARDS)] | None = None  # by default, as many as suit the level
    prize: str | None = None  # its name
    prize_room: str | None = None  # the kind, name or id of the room that it lies in

    terrain: Terrain = "arable"
    culture: str = "inland"
    # For each storey from the ground up, the last going on to the top. By default the seed chooses.
    construction: tuple[str, ...] = ()
    cladding: tuple[str, ...] = ()

    roof: RoofForm | None = None  # by default, what the climate favours
    pitch: Annotated[float, Meta(ge=10, le=60)] | None = None  # of the roof, in degrees

    slope: Annotated[float, Meta(ge=0, le=1000)] = 0.0  # of the ground, in per cent
    downhill: Side | None = None  # the way that it falls; by default the seed chooses
    heightmap: str | None = None  # the file's name, without its folder
    heightmap_pixel: Length | None = None  # the distance between its samples
    heightmap_scale: Scale | None = None  # from black to white, or of one unit of an array
    heightmap_at: tuple[Altitude, Altitude] | None = None  # the building's middle, from the north-west corner

    footprint: str | None = None  # the file's name, without its folder
    feature: Annotated[int, Meta(ge=0)] | None = None
    projection: str | None = None  # of a footprint that does not name its own, such as EPSG:3067
    pixel: Scale | None = None  # the side of a pixel or a letter, in a footprint that is an image or text

    # The fitted layout's outline, when it has no footprint. `area` and `proportion` give way to `size`.
    shapes: Annotated[tuple[Shape, ...], Meta(min_length=1)] = ("bar", "L", "T", "U")
    area: tuple[Area, Area] | None = None  # of the ground storey, least and most; by default, what rooms need
    proportion: tuple[Ratio, Ratio] = (1.2, 1.9)  # the main block's width ÷ depth, least and most

    # The split layout.
    cutoff: Annotated[int, Meta(ge=1)] = 2
    quit: Chance = 0.05
    paint: Chance = 0.3

    # The villa layout.
    symmetry: Literal["left-right", "both", "none"] = "left-right"

    # The palladian layout. What is None is left to the seed.
    grid: Literal["3x3", "5x3"] | None = None
    plan: Annotated[int, Meta(ge=1)] | None = None  # its number in the catalogue of its grid
    front: Literal["portico", "loggia"] | None = None

    # The courtyard layout.
    courts: Annotated[int, Meta(ge=1, le=100)] | None = None  # by default, as many as suit the plot

    # The modular layout. Any layout takes a kit's cultures, constructions and claddings.
    kit: str | None = None  # the file's name, without its folder; by default, the built-in kit
    modules: Annotated[int, Meta(ge=1, le=MAX_MODULES)] | None = None  # rooms; by default the seed chooses
    crafts: tuple[str, ...] | None = None  # a workshop for each; by default the seed chooses
    roof_doors: bool = False  # a spare exit that faces a roof space keeps a door

    # The drawn layout: a drawing for each storey from the ground up, and the kind of room of each letter.
    drawings: tuple[str, ...] = ()
    legend: dict[str, str] = {}

    # The features. One that is None is left to `usually`.
    cellars: Annotated[int, Meta(ge=0, le=MAX_CELLARS)] | None = None  # storeys below ground
    attic: bool | None = None  # rooms in the roof
    secrets: Count | None = None  # secret rooms or ways
    tall_hall: bool | None = None  # the chief room rises through two storeys, with a gallery
    spiral: bool | None = None  # a spiral stair
    balconies: Count | None = None
    oriels: Count | None = None
    jetty: bool | None = None  # the upper storeys hang over the street
    bays: Count | None = None  # bay windows that stand on the ground
    towers: Count | None = None
    apse: bool | None = None
    tower_shape: Literal["round", "polygonal"] | None = None  # by default the seed chooses
    # How many of each feature such buildings have on average, where there is room: 0.3 gives one in three seeds of ten.
    usually: dict[Feature, Annotated[float, Meta(ge=0, le=MAX_FEATURES)]] = {}

    extensions: tuple[str, ...] | None = (
        None  # the names of the stages and the rules of other packages' to use
    )

    FIRST_SPARSE: ClassVar[str] = "cellars"

    @property
    def traits(self) -> LayoutTraits:
        """What the registry says of the brief's layout."""
        return traits_of(self.layout)

    @property
    def title(self) -> str:
        """What the building is called: the brief's name, or else its layout's."""
        return self.name or self.layout

    @property
    def storey_count(self) -> int:
        return self.storeys or 1

    @property
    def is_furnished(self) -> bool:
        return self.traits.furnished if self.furnished is None else self.furnished

    def of_main_storeys(self) -> "Brief":
        """The brief as a layout sees it: without the rooms of the cellars and the attic, or any wish to adjoin them."""
        main = [entry for entry in self.rooms if not (entry.in_cellar or entry.in_attic)]
        if not (apart := {entry.kind for entry in self.rooms} - {entry.kind for entry in main}):
            return self if len(main) == len(self.rooms) else replace(self, rooms=tuple(main))
        parted = (replace(e, adjoins=tuple(kind for kind in e.adjoins if kind not in apart)) for e in main)
        return replace(self, rooms=tuple(parted))

    def wish(self, feature: Feature) -> Wish:
        """How many of a feature to build: what its key says, or else what the listed rooms need, or else the usual."""
        if (asked := getattr(self, feature)) is not None:
            return Wish(int(asked), firm=True)
        needed = _needed([entry for entry in self.rooms if entry.required], feature)
        if needed:
            return Wish(needed, firm=True)
        unwanted = any(e.kind == FEATURE_ROOMS.get(feature) and not (e.count or e.per) for e in self.rooms)
        usual = 0 if unwanted else self.usually.get(feature, 0)
        drawn = int(usual + Random(f"{self.seed}/{feature}").random()) if usual else 0
        return Wish(max(drawn, _needed([entry for entry in self.rooms if entry.count], feature)), firm=False)

    def kind(self, kind: str) -> RoomKind:
        """The brief's entry for a kind of room, or else the built-in description of that kind."""
        for entry in self.rooms:
            if entry.kind == kind:
                return entry
        return usual(kind)


def _needed(entries: list[RoomKind], feature: Feature) -> int:
    """How many of a feature some entries in a list of rooms need."""
    if feature == "cellars":
        return max((-e.storey if isinstance(e.storey, int) else 1 for e in entries if e.in_cellar), default=0)
    return any(e.in_attic if feature == "attic" else feature == "secrets" and e.secret for e in entries)
