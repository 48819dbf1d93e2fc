"""The parts of a Tiled map that bear on collisions, named as in Tiled's JSON format."""

from typing import Any

from msgspec import Raw, Struct, field

from housewright.errors import HousewrightError, shown
from housewright.readers.maps.documents import Count, Length, Place


class Property(Struct):
    name: str
    value: Any = ""


class Point(Struct):
    x: Place = 0
    y: Place = 0


class Shape(Struct):
    """A rectangle, unless it says otherwise. In pixels and clockwise degrees."""

    x: Place = 0
    y: Place = 0
    width: Place = 0
    height: Place = 0
    rotation: Place = 0
    polygon: list[Point] = []
    polyline: list[Point] = []
    ellipse: bool = False
    capsule: bool = False
    point: bool = False
    gid: int = 0  # of an object that shows a tile, whose x and y are its lower left corner


class Shapes(Struct):
    objects: list[dict[str, Any]] = []  # each is a Shape, once it is laid over any template that it names


class Template(Struct):
    object: dict[str, Any] = {}


class TileEntry(Struct):
    id: Count = 0
    type: str = ""
    class_: str = field(name="class", default="")  # what Tiled 1.9 alone calls the type
    properties: list[Property] = []
    objectgroup: Shapes | None = None
    imageheight: Count = 0  # in a collection of images
    imagewidth: Count = 0
    width: Count = 0  # of the part of that image that is the tile
    height: Count = 0


class Tileset(Struct):
    firstgid: Count = 1
    source: str = ""  # the file that holds the rest
    name: str = ""
    tilewidth: Count = 0
    tileheight: Count = 0
    tileoffset: Point = field(default_factory=Point)
    tilerendersize: str = "tile"
    fillmode: str = "stretch"
    tiles: list[TileEntry] | dict[int, TileEntry] = []  # a table before Tiled 1.2
    tileproperties: dict[int, dict[str, Any]] = {}  # likewise


class Chunk(Struct):
    x: Place = 0
    y: Place = 0
    width: Count = 0
    height: Count = 0
    data: Raw = Raw()


class LayerEntry(Chunk):
    """A layer of a finite map is its own one chunk."""

    type: str = "tilelayer"
    name: str = ""
    offsetx: Place = 0
    offsety: Place = 0
    encoding: str = "csv"
    compression: str | None = None
    chunks: list[Chunk] = []
    layers: list["LayerEntry"] = []


class Document(Struct):
    tilewidth: Length
    tileheight: Length
    width: Count = 0
    height: Count = 0
    orientation: str = "orthogonal"
    infinite: bool = False
    layers: list[LayerEntry] = []
    tilesets: list[Tileset] = []

    def refuse_other_than_squares(self) -> None:
        orientation = self.orientation.lower()
        if orientation != "orthogonal":
            known = {"isometric": "isometric", "hexagonal": "hexagonal", "staggered": "staggered isometric"}
            raise HousewrightError(
                f"The map is {known.get(orientation, shown(orientation))}, and its tiles do not join into "
                "rectangles. Give an orthogonal map."
            )
