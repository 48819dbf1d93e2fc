"""The parts of a Tiled map that bear on collisions, named as in Tiled's JSON format."""

from typing import Any

from msgspec import Raw, Struct, field

from housewright.errors import HousewrightError, shown
from housewright.readers.maps.documents import Coordinate, Count, Length


class Property(Struct):
    name: str
    value: Any = ""


class Point(Struct):
    x: Coordinate = 0
    y: Coordinate = 0


class TiledObject(Struct):
    """One collision shape of a tile, in pixels and clockwise degrees. It is a rectangle unless it says otherwise."""

    x: Coordinate = 0
    y: Coordinate = 0
    width: Coordinate = 0
    height: Coordinate = 0
    rotation: Coordinate = 0
    polygon: list[Point] = []
    polyline: list[Point] = []
    ellipse: bool = False
    capsule: bool = False
    point: bool = False
    gid: int = 0  # of an object that shows a tile, whose x and y are its lower left corner


class ObjectGroup(Struct):
    objects: list[dict[str, Any]] = []  # each is a TiledObject, once it is laid over its template


class Template(Struct):
    object: dict[str, Any] = {}


class TileEntry(Struct):
    id: Count = 0
    type: str = ""
    class_: str = field(name="class", default="")  # what Tiled 1.9 alone calls the type
    properties: list[Property] = []
    objectgroup: ObjectGroup | None = None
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
    x: Coordinate = 0
    y: Coordinate = 0
    width: Count = 0
    height: Count = 0
    data: Raw = Raw()


class LayerEntry(Chunk):
    """A layer or a group. It extends `Chunk`, as a finite map's layer holds its own data."""

    type: str = "tilelayer"
    name: str = ""
    offsetx: Coordinate = 0
    offsety: Coordinate = 0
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
