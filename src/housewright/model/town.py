"""A town. These classes are the town file, field for field.

Lengths are in metres. x runs east and y runs south, from a point in the town, so both may be negative. An outline is
a simple polygon whose first corner is not repeated.
"""

import math
from collections import Counter
from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType, field
from msgspec.structs import replace

from housewright.errors import HousewrightError, suggestion
from housewright.model.brief import Seed
from housewright.model.building import Building
from housewright.model.furniture import Design
from housewright.model.geometry import Rect, Side
from housewright.model.ground import interpolated
from housewright.model.limits import Altitude, Length
from housewright.model.site import Coordinate, Placement
from housewright.model.sparse import Sparse
from housewright.model.town_charter import Charter, Pattern, Storeys
from housewright.release import FORMAT

Metres = Annotated[float, Meta(ge=-1e6, le=1e6)]
Point = tuple[Metres, Metres]
Line = Annotated[tuple[Point, ...], Meta(min_length=2)]
Outline = Annotated[tuple[Point, ...], Meta(min_length=3)]
Ring = Annotated[tuple[tuple[Coordinate, Coordinate], ...], Meta(min_length=4)]  # it ends where it starts
Shape = tuple[Annotated[tuple[Ring, ...], Meta(min_length=1)], ...]  # polygons, each with its holes
Bearing = Annotated[float, Meta(ge=-360, le=360)]  # in degrees clockwise from north
Margin = Annotated[int, Meta(ge=0, le=100)]
Rank = Literal["road", "main", "quay", "street", "alley"]  # a road lies outside the town, and is not paved


class Land(Struct, frozen=True, forbid_unknown_fields=True):
    """Heights at each point of a square grid from `origin`, in rows from north to south."""

    origin: Point
    pixel: Length
    heights: Annotated[tuple[Annotated[tuple[Altitude, ...], Meta(min_length=2)], ...], Meta(min_length=2)]

    def at(self, x: float, y: float) -> float:
        """The land's height at a point. It is bilinear between the samples, and level beyond the last."""
        return interpolated(
            self.heights, (x - self.origin[0]) / self.pixel, (y - self.origin[1]) / self.pixel
        )


class Street(Struct, frozen=True, forbid_unknown_fields=True):
    """A street, which follows the ground.

    Its ends are cut square, and lie on the middle of the street that it joins.
    """

    rank: Rank
    width: Length
    line: Line


class Area(Struct, frozen=True, forbid_unknown_fields=True):
    """Open ground. A forum or a green is a place to walk, and doors may face it."""

    kind: Literal["forum", "green", "field", "meadow"]
    outline: Outline


class Gate(Struct, frozen=True, forbid_unknown_fields=True):
    """Where a road crosses the town's limits: a gap in the wall, if there is one, between two towers."""

    at: Point
    bearing: Bearing  # of the way out
    width: Length


class Tower(Struct, frozen=True, forbid_unknown_fields=True):
    """A round tower. Its height is above the ground at its middle."""

    at: Point
    radius: Length
    height: Length


class TownWall(Struct, frozen=True, forbid_unknown_fields=True):
    """The town's wall. Each curtain runs from a gate or the water to the next. Its height is above the ground."""

    curtains: tuple[Line, ...]
    towers: tuple[Tower, ...]
    thickness: Length
    height: Length


class Water(Struct, frozen=True, forbid_unknown_fields=True):
    """The sea, which covers its outline whatever the land's heights there.

    A pier is as high as the shore at its root.
    """

    outline: Outline
    level: Altitude
    piers: tuple[Outline, ...] = ()  # the first two corners of each are on the quay


class Tree(Struct, frozen=True, forbid_unknown_fields=True, array_like=True):
    x: Metres
    y: Metres
    radius: Length  # of its crown


class Order(Struct, frozen=True, forbid_unknown_fields=True):
    """What the town asks of the building on a plot, over and above its brief."""

    size: tuple[Length, Length] | None  # None where the brief settles it
    storeys: Storeys
    blind: tuple[Side, ...]
    margins: tuple[Margin, Margin, Margin, Margin]  # cells of open ground: behind, east, before and west
    construction: tuple[str, ...] = ()
    cladding: tuple[str, ...] = ()
    variants: dict[str, str] = {}


class Footing(Sparse, frozen=True):
    """A footprint in a real district, and what lies round it. Its shapes are in the coordinates of its file."""

    feature: Annotated[int, Meta(ge=0)]  # its place in that file, from 0
    properties: dict[str, Any]
    shape: Shape = ()  # none if it could not be read
    to_metres: tuple[Point, Point] = ((1.0, 0.0), (0.0, 1.0))  # takes a step to metres east and north
    ground: Shape = ()  # where other footprints come near: what they leave of its own
    neighbours: Shape = ()  # the nearest parts of them
    street: Shape = ()  # and of the open ground that it is entered from
    courts: Shape = ()  # and of any that it must lead through to, as a neighbour there has no other way out
    lanes: Shape = ()  # the middles of narrow lanes to it or past it, which it must keep clear
    entrances: tuple[tuple[Coordinate, Coordinate], ...] = ()  # mapped on its walls, the main one first
    storeys: Storeys | None = None  # that its parts give, where its own tags give none
    id: Any = None  # that its file gives it


class Plot(Sparse, frozen=True):
    """A piece of land and the building on it. It has none if it is yet to be built, or if it has a `refusal`."""

    id: str
    brief: str  # its name among the town's `patterns`
    seed: Seed
    outline: Outline  # of the land, with its yards and gardens
    at: Point  # of the building's grid point (0, 0)
    bearing: Bearing  # of the grid's north. The front faces the other way
    size: tuple[Length, Length]  # of the grid. Until it is built, of the ground that is kept for it
    name: str | None = None
    gods: tuple[str, ...] = ()  # of a temple
    order: Order | None = None
    footing: Footing | None = None  # in a real district, in place of an order
    refusal: str | None = None  # why it could not be built
    designs: tuple[str, ...] = ()  # in a file only: those of the town's that its building has
    building: Building | None = None

    @property
    def elevation(self) -> float:
        """The land's height for what is 0 in the building."""
        return self.building.ground.datum if self.building and self.building.ground else 0.0

    def in_town(self, x: float, y: float) -> tuple[float, float]:
        """The town's coordinates of a point that is given in metres east and south on the building's own grid."""
        cos, sin = math.cos(math.radians(self.bearing)), math.sin(math.radians(self.bearing))
        return self.at[0] + x * cos - y * sin, self.at[1] + x * sin + y * cos

    @property
    def placing(self) -> tuple[float, float, float, float, float, float]:
        """The coefficients of shapely's affine transform from metres on the building's grid to the town's map."""
        cos, sin = math.cos(math.radians(self.bearing)), math.sin(math.radians(self.bearing))
        return cos, -sin, sin, cos, *self.at

    @property
    def kept_ground(self) -> Outline:
        """The outline of the ground that is kept for the plot's building, until it is built."""
        width, depth = self.size
        corners = (0, 0), (width, 0), (width, depth), (0, depth)
        return self.outline if self.footing else tuple(self.in_town(*corner) for corner in corners)

    @property
    def middle(self) -> tuple[float, float]:
        """The middle of the plot's building, or of the ground that is kept for one."""
        if self.building is None:
            return self.in_town(self.size[0] / 2, self.size[1] / 2)
        x, y, w, h = standing(self.building)
        return self.in_town((x + w / 2) * self.building.cell, (y + h / 2) * self.building.cell)


class Town(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """A Housewright town, complete in itself."""

    schema: str | UnsetType = field(default=UNSET, name="$schema")  # where an editor finds the JSON Schema
    format: int = FORMAT
    release: str | None = None
    charter: Charter
    bounds: tuple[Metres, Metres, Metres, Metres]  # of the map: west, north, east and south
    placement: Placement | None = None  # of a real district. Its steps are of one metre
    land: Land | None = None  # None for level ground at 0
    limits: Outline | None = None  # the line of the wall, or where it would be
    wall: TownWall | None = None
    gates: tuple[Gate, ...] = ()
    water: Water | None = None
    streets: tuple[Street, ...] = ()
    areas: tuple[Area, ...] = ()
    trees: tuple[Tree, ...] = ()
    patterns: dict[str, Pattern] = {}
    designs: dict[str, Design] = {}  # in a file only: the furniture that its buildings share
    plots: tuple[Plot, ...] = ()

    def height(self, x: float, y: float) -> float:
        return self.land.at(x, y) if self.land else 0.0

    def plot(self, id: str) -> Plot:
        """The plot with an id, or else the one whose footprint has that id in its own file."""
        for plot in self.plots:
            if plot.id == id.strip().lower() or plot.id == id:
                return plot
        for plot in self.plots:
            if plot.footing and plot.footing.id is not None and str(plot.footing.id) == id.strip():
                return plot
        some = [plot.id for plot in self.plots]
        way_out = suggestion(id, some)
        if len(some) > 8 and not way_out.startswith("Did"):
            way_out = f"Its plots have ids such as {some[0]} and {some[-1]}."
        raise HousewrightError(f"The town has no plot {id[:60]!r}. {way_out}")

    def __repr__(self) -> str:
        built = sum(plot.building is not None for plot in self.plots)
        return (
            f"<Town {self.charter.name!r}, seed {self.charter.seed}: {len(self.plots)} plots, {built} built>"
        )


def standing(building: Building) -> Rect:
    """The part of a building's grid that needs ground. A modular building's grid is larger, as room to grow."""
    if building.modules:
        return Rect.enclosing(building.ground_storey.rects)
    return Rect(0, 0, *building.size)


def with_designs_shared(town: Town) -> Town:
    """The town as it is saved: a building that has only the town's commonest designs just names them."""
    uses = Counter(each for plot in town.plots if plot.building for each in plot.building.designs.items())
    shared = dict(sorted(dict(reversed([each for each, _ in uses.most_common()])).items()))

    def sharing(plot: Plot) -> Plot:
        own = plot.building.designs if plot.building else {}
        if not plot.building or any(shared[kind] != design for kind, design in own.items()):
            return plot
        return replace(plot, designs=tuple(own), building=replace(plot.building, designs={}))

    return replace(town, designs=shared, plots=tuple(map(sharing, town.plots)))


def with_designs_unshared(town: Town) -> Town:
    """The town as it is used: each building holds the designs that it names, so it is complete in itself."""

    def dealt(plot: Plot) -> Plot:
        if missing := [kind for kind in plot.designs if kind not in town.designs]:
            raise HousewrightError(
                f"The plot {plot.id[:60]!r} names the design {missing[0][:60]!r}, which the town's designs lack. "
                "Add it, or take the name out."
            )
        if not plot.building:
            return replace(plot, designs=())
        designs = {kind: town.designs[kind] for kind in plot.designs} | plot.building.designs
        return replace(plot, designs=(), building=replace(plot.building, designs=designs))

    return replace(town, designs={}, plots=tuple(map(dealt, town.plots)))
