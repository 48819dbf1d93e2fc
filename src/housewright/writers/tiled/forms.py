"""A map in Tiled's two forms. It is held as its JSON has it, with an array for each layer's tiles."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import msgspec

from housewright.writers.json import on_one_line
from housewright.writers.tiled_syntax import Table, laid_out, tag

_TAGS = {"tilelayer": "layer", "objectgroup": "objectgroup", "group": "group"}
_IMAGE = {"image": "source", "imagewidth": "width", "imageheight": "height"}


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


def _spelt(value: Any) -> Any:
    return str(value).lower() if isinstance(value, bool) else value
