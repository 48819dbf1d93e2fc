"""A Tiled map in JSON, as it was but for a layer of colliders and the paths that its new folder changes."""

from collections.abc import Callable, Iterator
from typing import Any

from housewright.readers.maps.documents import text_of, typed
from housewright.writers.covers.colliders import HEADER, MARK, MapLayer, rebased, update
from housewright.writers.covers.covered import CoveredMap, Options
from housewright.writers.covers.objects import FORMS, MapObject, number_in
from housewright.writers.json import on_one_line
from housewright.writers.tiled_syntax import NEW_OBJECT, Table, laid_out

PATHS = ("source", "image", "template", "target")
BARE = {"id", "type", "class", "x", "y", "width", "height", *FORMS}  # the keys that vary among our objects
USUAL = NEW_OBJECT | {"opacity": 1}
NEW_LAYER = {"type": "objectgroup", "draworder": "topdown", "opacity": 1, "visible": True, "x": 0, "y": 0}


def write(covered: CoveredMap, options: Options) -> bytes:
    root = typed(text_of(covered.map.path), Table)
    _rebase(root, lambda reference: rebased(reference, covered.map.path, options.file))
    tables = list(_layers(root, (0, 0)))
    layers = [_layer(table, offset) for table, offset in tables]
    change = update(covered, layers, _whole(root, "nextlayerid"), _whole(root, "nextobjectid"))
    if change.place is None:
        ours: Table = {"id": change.layer.id, "name": change.layer.name, **NEW_LAYER}
        ours["properties"] = [{"name": MARK, "type": "bool", "value": True}]
        root["layers"].append(ours)
    else:
        ours = tables[change.place][0]
    stated = {str(one.get("name")): one for one in _tables(ours, "properties")}
    for name, value in change.layer.properties.items():
        stated[name] = {"name": name, "type": "string", "value": value}
    ours["properties"] = list(stated.values())
    kept = [one for one in _tables(ours, "objects") if _object(one) not in change.removed]
    ours["objects"] = [on_one_line(one) for one in (*kept, *map(_table, change.layer.objects))]
    root |= {name: root.get(name, usual) for name, usual in HEADER.items()}
    root |= {"nextlayerid": change.next_layer_id, "nextobjectid": change.next_object_id}
    return laid_out(root) + b"\n"


def _rebase(value: Any, move: Callable[[str], str]) -> None:
    if isinstance(value, list) and value and isinstance(value[0], dict):
        for item in value:
            _rebase(item, move)
    elif isinstance(value, dict):
        for key, item in value.items():
            if isinstance(item, str) and (key in PATHS or (key == "value" and value.get("type") == "file")):
                value[key] = move(item)
            elif not (isinstance(item, dict) and key in ("value", "properties", "tileproperties")):
                _rebase(item, move)  # the keys of those three are the user's own


def _layers(parent: Table, offset: tuple[float, float]) -> Iterator[tuple[Table, tuple[float, float]]]:
    """Yields every layer with its offset, as the user may have moved our layer or put it in a group."""
    for layer in _tables(parent, "layers"):
        moved = offset[0] + float(layer.get("offsetx", 0)), offset[1] + float(layer.get("offsety", 0))
        yield layer, moved
        yield from _layers(layer, moved)


def _layer(table: Table, offset: tuple[float, float]) -> MapLayer:
    stated = _tables(table, "properties") if table.get("type") == "objectgroup" else []
    properties = {str(one.get("name")): str(one.get("value")) for one in stated}
    objects = list(map(_object, _tables(table, "objects")))
    return MapLayer(_whole(table, "id"), str(table.get("name", "")), offset, properties, objects)


def _object(table: Table) -> MapObject:
    x, y, width, height = (number_in(table.get(key)) for key in ("x", "y", "width", "height"))
    form = "".join(filter(table.get, FORMS))
    points = tuple((number_in(point.get("x")), number_in(point.get("y"))) for point in _tables(table, form))
    is_bare = all(key in BARE or value == USUAL.get(key, []) for key, value in table.items())
    kind = str(table.get("type") or table.get("class", ""))
    return MapObject(_whole(table, "id"), kind, x, y, width, height, form, points, is_bare)


def _table(one: MapObject) -> Table:
    form = {one.form: [{"x": x, "y": y} for x, y in one.points] or True} if one.form else {}
    place = {"x": one.x, "y": one.y, "width": one.width, "height": one.height}
    return NEW_OBJECT | {"id": one.id, "type": one.type} | place | form


def _tables(parent: Table, key: str) -> list[Table]:
    items = parent.get(key)
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []


def _whole(table: Table, key: str) -> int:
    return value if isinstance(value := table.get(key), int) else 0
