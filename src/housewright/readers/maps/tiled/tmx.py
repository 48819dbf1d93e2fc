"""Reads Tiled's XML for maps, tilesets and templates, into the same types as its JSON."""

from typing import Any
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser

from msgspec import Raw

from housewright.errors import HousewrightError
from housewright.readers.maps.documents import typed, unreadable
from housewright.readers.maps.tiled.document import Document, Template, Tileset
from housewright.readers.maps.tilemap import refuse_oversize

PIECE_LETTERS = 1 << 22  # parsed at a time, so that a refusal need not wait for the end
LAYER_TYPES = {
    "layer": "tilelayer",
    "group": "group",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
}

Fields = dict[str, Any]


def read_tmx(text: str) -> Document:
    root = _parsed(text, "map")
    tilesets = [_tileset(tileset) for tileset in root.iterfind("tileset")]
    try:
        return typed({**root.attrib, "layers": _layers(root), "tilesets": tilesets}, Document)
    except RecursionError as error:
        raise unreadable(error) from None


def read_tsx(text: str) -> Tileset:
    return typed(_tileset(_parsed(text, "tileset")), Tileset)


def read_tx(text: str) -> Template:
    shape = _parsed(text, "template").find("object")
    return Template({} if shape is None else _shape(shape))


class _CompactTreeBuilder:
    """Builds the tree, but for the <tile> elements of a layer, which it turns into CSV to save memory."""

    def __init__(self, root: str) -> None:
        self._tree, self._root = TreeBuilder(), root
        self._is_begun = self._in_data = False
        self.data, self.close = self._tree.data, self._tree.close

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if self._in_data and tag == "tile":
            self._tree.data(attributes.get("gid", "0") + ",")
            return
        if not self._is_begun:
            self._begin(tag, attributes)
        self._in_data |= tag == "data"
        self._tree.start(tag, attributes)

    def end(self, tag: str) -> None:
        if not (self._in_data and tag == "tile"):
            self._in_data &= tag != "data"
            self._tree.end(tag)

    def _begin(self, tag: str, attributes: dict[str, str]) -> None:
        self._is_begun = True
        if tag != self._root:
            raise HousewrightError(
                f"This XML is a <{tag}>, not a Tiled {self._root}. Give the {self._root}'s file."
            )
        if tag == "map":
            header = typed({**attributes}, Document)
            header.refuse_other_than_squares()
            if not header.infinite:
                refuse_oversize(header.width, header.height)


def _parsed(text: str, root: str) -> Element:
    parser, text = XMLParser(target=_CompactTreeBuilder(root)), text.lstrip()
    try:
        for start in range(0, len(text), PIECE_LETTERS):
            parser.feed(text[start : start + PIECE_LETTERS])
        tree: Element = parser.close()
    except ParseError as error:
        raise unreadable(error) from None
    return tree


def _layers(parent: Element) -> list[Fields]:
    return [
        {
            **child.attrib,
            **_cells(child.find("data")),
            "type": LAYER_TYPES[child.tag],
            "layers": _layers(child),
        }
        for child in parent
        if child.tag in LAYER_TYPES
    ]


def _cells(data: Element | None) -> Fields:
    if data is None:
        return {}
    chunks = [{**chunk.attrib, "data": _raw(chunk)} for chunk in data.iterfind("chunk")]
    return {**data.attrib, "data": _raw(data), "chunks": chunks}


def _raw(element: Element) -> Raw:
    text, element.text = element.text or "", None
    return Raw(b"" if text.isspace() else text.encode())


def _tileset(tileset: Element) -> Fields:
    offset = tileset.find("tileoffset")
    tiles = [_tile(tile) for tile in tileset.iterfind("tile")]
    return {**tileset.attrib, "tiles": tiles, "tileoffset": {} if offset is None else offset.attrib}


def _tile(tile: Element) -> Fields:
    fields: Fields = {**tile.attrib}
    fields["properties"] = [
        {"value": one.text or "", **one.attrib} for one in tile.iterfind("properties/property")
    ]
    fields["objectgroup"] = {"objects": [_shape(shape) for shape in tile.iterfind("objectgroup/object")]}
    for image in tile.iterfind("image"):
        fields |= {f"image{side}": image.get(side, 0) for side in ("width", "height")}
    return fields


def _shape(shape: Element) -> Fields:
    fields: Fields = {**shape.attrib}
    for part in shape:
        if part.tag in ("polygon", "polyline"):
            pairs = (pair.partition(",") for pair in part.get("points", "").split())
            fields[part.tag] = [{"x": x, "y": y} for x, _, y in pairs]
        elif part.tag in ("ellipse", "capsule", "point"):
            fields[part.tag] = True
    return fields
