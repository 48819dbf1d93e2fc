"""A Tiled map in XML, as it was but for a layer of colliders and the paths that its new folder changes."""

from housewright.readers.maps.documents import text_of
from housewright.readers.maps.tiled.tmx import LAYER_TYPES
from housewright.writers.covers.colliders import HEADER, MARK, MapLayer, rebased, update
from housewright.writers.covers.covered import CoveredMap, Options
from housewright.writers.covers.markup import Element, Markup
from housewright.writers.covers.objects import FORMS, MapObject, number_in
from housewright.writers.tiled_syntax import tag

PATHS = {"tileset": "source", "image": "source", "object": "template", "export": "target"}
BARE = {"id", "type", "class", "x", "y", "width", "height"}  # the attributes that an object of ours may have


def write(covered: CoveredMap, options: Options) -> bytes:
    markup = Markup(text_of(covered.map.path), opaque="data")
    root = markup.elements[0]
    for element in markup.elements:
        is_file = element.tag in ("property", "item") and element.attributes.get("type") == "file"
        if (key := "value" if is_file else PATHS.get(element.tag)) in element.attributes:
            markup.set(element, key, rebased(element.attributes[key], covered.map.path, options.file))
    elements = [element for element in markup.elements if element.tag in LAYER_TYPES and _is_placed(element)]
    layers = list(map(_layer, elements))
    change = update(covered, layers, _whole(root, "nextlayerid"), _whole(root, "nextobjectid"))
    lines = list(map(_line, change.layer.objects))
    if change.place is None:
        facts = [tag("property", {"name": MARK, "type": "bool", "value": "true"})]
        facts += [tag("property", {"name": name, "value": v}) for name, v in change.layer.properties.items()]
        within = ["<properties>", *(f" {fact}" for fact in facts), "</properties>", *lines]
        start = tag("objectgroup", {"id": change.layer.id, "name": change.layer.name}, closed=False)
        markup.append(root, [start, *(f" {line}" for line in within), "</objectgroup>"])
    else:
        ours = elements[change.place]
        for child, one in zip(_children(ours, "object"), layers[change.place].objects, strict=True):
            if one in change.removed:
                markup.remove(child)
        markup.append(ours, lines)
        stated = _properties(ours)
        for name, value in change.layer.properties.items():
            if name in stated:
                markup.set(stated[name], "value", value)
            else:
                fact = tag("property", {"name": name, "value": value})
                markup.append(_children(ours, "properties")[0], [fact])
    for name, usual in (HEADER | {"infinite": "0"}).items():
        markup.set(root, name, root.attributes.get(name, usual))
    markup.set(root, "nextlayerid", change.next_layer_id)
    markup.set(root, "nextobjectid", change.next_object_id)
    return markup.edited()


def _is_placed(layer: Element) -> bool:
    """Whether it is a layer of the map, and not the shapes of a tile."""
    return all(element.tag != "tileset" for element in layer.lineage())


def _layer(element: Element) -> MapLayer:
    moved = [one.attributes for one in element.lineage() if one.tag in LAYER_TYPES]
    x, y = (sum(number_in(one.get(key)) for one in moved) for key in ("offsetx", "offsety"))
    stated = _properties(element) if element.tag == "objectgroup" else {}
    properties = {name: one.attributes.get("value", "") for name, one in stated.items()}
    objects = list(map(_object, _children(element, "object")))
    return MapLayer(_whole(element, "id"), element.attributes.get("name", ""), (x, y), properties, objects)


def _object(element: Element) -> MapObject:
    given, parts = element.attributes, element.children
    x, y, width, height = (number_in(given.get(key)) for key in ("x", "y", "width", "height"))
    pairs = (pair.partition(",") for part in parts for pair in part.attributes.get("points", "").split())
    points = tuple((number_in(x), number_in(y)) for x, _, y in pairs)
    form = "".join(part.tag for part in parts)
    is_bare = given.keys() <= BARE and form in ("", *FORMS)
    kind = given.get("type") or given.get("class", "")
    return MapObject(_whole(element, "id"), kind, x, y, width, height, form, points, is_bare)


def _line(one: MapObject) -> str:
    kind = {"type": one.type} if one.type else {}
    size = {} if one.points else {"width": one.width, "height": one.height}
    start = tag("object", {"id": one.id, **kind, "x": one.x, "y": one.y, **size}, closed=not one.form)
    points = {"points": " ".join(f"{x},{y}" for x, y in one.points)} if one.points else {}
    return f"{start}{tag(one.form, points)}</object>" if one.form else start


def _properties(layer: Element) -> dict[str, Element]:
    stated = (one for child in _children(layer, "properties") for one in child.children)
    return {one.attributes.get("name", ""): one for one in stated}


def _children(element: Element, name: str) -> list[Element]:
    return [child for child in element.children if child.tag == name]


def _whole(element: Element, name: str) -> int:
    return int(number_in(element.attributes.get(name)))
