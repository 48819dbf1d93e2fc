"""How Tiled spells its XML and its JSON, for the maps of buildings and for the layer that a cover adds.

A whole map is held as its JSON has it, with an array for each layer's tiles.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any
from xml.sax.saxutils import escape

import msgspec

from housewright.writers.json import on_one_line

FORMAT_VERSION = "1.8"  # also given as the version of Tiled, without which pytiled_parser fails
NEW_OBJECT = {"name": "", "type": "", "rotation": 0, "visible": True}

_ENTITIES = {'"': "&quot;", "\n": "&#10;", "\r": "&#13;", "\t": "&#9;"}

Table = dict[str, Any]

_TAGS = {"tilelayer": "layer", "objectgroup": "objectgroup", "group": "group"}
_IMAGE = {"image": "source", "imagewidth": "width", "imageheight": "height"}


def laid_out(value: object, margin: bytes = b"\n") -> bytes:
    """JSON with a line for each key and for each table of a list. A layer's numbers stay on one."""
    inner = margin + b" "
    if isinstance(value, dict) and value:
        pairs = (msgspec.json.encode(key) + b":" + laid_out(item, inner) for key, item in value.items())
        return b"{%s%s}" % (b",".join(inner + pair for pair in pairs), margin)
    if isinstance(value, list) and value and isinstance(value[0], dict | msgspec.Raw):
        return b"[%s%s]" % (b",".join(inner + laid_out(item, inner) for item in value), margin)
    return msgspec.json.encode(value)


def tag(name: str, attributes: Mapping[str, object], *, closed: bool = True) -> str:
    pairs = "".join(f" {key}={quoted(value)}" for key, value in attributes.items())
    return f"<{name}{pairs}{'/' * closed}>"


def quoted(value: object) -> str:
    return f'"{escape(str(value), _ENTITIES)}"'


def as_tmj(document: Table) -> bytes:
    return laid_out({**document, "layers": list(map(_compact, document["layers"]))}) + b"\n"


def _compact(layer: Table) -> Table:
    if "layers" in layer:
        return {**layer, "layers": list(map(_compact, layer["layers"]))}
    if "objects" in layer:
        return {**layer, "objects": list(map(on_one_line, layer["objects"]))}
    return {**layer, "data": on_one_line(layer["data"].ravel().tolist())}


def as_tmx(document: Table) -> bytes:
    within = _each(document, "tilesets", _tileset) + _each(document, "layers", _layer)
    lines = ['<?xml version="1.0" encoding="UTF-8"?>', *_element("map", document, within, "type")]
    return "".join(f"{line}\n" for line in lines).encode()


def _each(parent: Table, key: str, element: Callable[[Table], Iterator[str]]) -> list[str]:
    """The lines of the elements of all the tables that are listed under a key."""
    return [line for one in parent.get(key, ()) for line in element(one)]


def _tileset(tileset: Table) -> Iterator[str]:
    image = tag("image", {name: tileset[key] for key, name in _IMAGE.items()})
    tiles, sets = [tag("tile", tile) for tile in tileset["tiles"]], _each(tileset, "wangsets", _wangset)
    return _element("tileset", tileset, [image, *tiles, *_list("wangsets", sets)], *_IMAGE)


def _wangset(wangset: Table) -> Iterator[str]:
    colours = [tag("wangcolor", colour) for colour in wangset["colors"]]
    tiles = [
        tag("wangtile", one | {"wangid": ",".join(map(str, one["wangid"]))}) for one in wangset["wangtiles"]
    ]
    return _element("wangset", wangset, colours + tiles)


def _layer(layer: Table) -> Iterator[str]:
    within = _each(layer, "layers", _layer) + _each(layer, "objects", _object)
    if "data" in layer:
        rows = (msgspec.json.encode(row.tolist())[1:-1].decode() for row in layer["data"])
        within = ['<data encoding="csv">\n' + ",\n".join(rows) + "\n</data>"]
    return _element(_TAGS[layer["type"]], layer, within, "type", "x", "y", "data")


def _object(one: Table) -> Iterator[str]:
    points = " ".join(f"{point['x']},{point['y']}" for point in one.get("polyline", ()))
    return _element("object", one, [tag("polyline", {"points": points})] if points else [])


def _element(name: str, table: Table, within: Iterable[str] = (), *omitted: str) -> Iterator[str]:
    """Yields the lines of an element, whose attributes are the table's plain values."""
    attributes = {
        key: int(value) if isinstance(value, bool) else value
        for key, value in table.items()
        if key not in omitted and not isinstance(value, list)
    }
    facts = [tag("property", one | {"value": _spelt(one["value"])}) for one in table.get("properties", ())]
    lines = [*_list("properties", facts), *within]
    yield tag(name, attributes, closed=not lines)
    if lines:
        yield from (f" {line}" for line in lines)
        yield f"</{name}>"


def _list(name: str, lines: list[str]) -> Iterable[str]:
    return _element(name, {}, lines) if lines else ()


def _spelt(value: object) -> object:
    return str(value).lower() if isinstance(value, bool) else value
