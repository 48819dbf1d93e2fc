"""What the two forms of a Tiled map share: which layer takes the colliders, what in it changes, and paths to files.

Each choice of tiles has a layer of colliders of its own. Only the objects that an earlier run made there, and
that are still as it made them, are ever removed.
"""

import os
import re
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

import msgspec

from housewright.errors import counted, shown, warn
from housewright.readers.files import beside
from housewright.readers.maps.shapes import Point
from housewright.writers.covers.covered import CoveredMap
from housewright.writers.covers.objects import CoveredCells, MapObject, colliders, record, recorded
from housewright.writers.tiled_syntax import FORMAT_VERSION

NAME = "colliders"
# The properties of a layer of ours.
MARK = "housewright"
COVERS = "housewright-covers"  # its Source, as JSON
MADE = "housewright-made"  # the record of its objects
# Given to a map that lacks them. Tiled does without them, but pytiled_parser doesn't.
HEADER = {"version": FORMAT_VERSION, "tiledversion": FORMAT_VERSION, "renderorder": "right-down"}
LEAST_LIKENESS = 0.6  # the share of their area that two covers of the same tiles are taken to have in common

_NOT_RELATIVE = re.compile(r"[/\\:]|[A-Za-z][A-Za-z0-9+.-]*:|\Z")


class Source(msgspec.Struct, omit_defaults=True):
    """What a layer of colliders was made from."""

    layers: list[str] = []
    tiles: list[str] = []
    free: bool = False

    @staticmethod
    def of(covered: CoveredMap) -> "Source":
        return Source(sorted(covered.map.layers), sorted(covered.map.named_tiles), covered.side == "free")


class MapLayer(NamedTuple):
    """A layer of any type, with the offset that it and the groups round it have."""

    id: int
    name: str
    offset: Point = (0, 0)
    properties: Mapping[str, str] = {}  # of an object layer
    objects: Sequence[MapObject] = ()


class Update(NamedTuple):
    place: int | None  # of the layer that changes, in the list of all, or None if it is new
    layer: MapLayer  # with the properties to set and the objects to add
    removed: frozenset[MapObject]
    next_layer_id: int
    next_object_id: int


def update(
    covered: CoveredMap, layers: Sequence[MapLayer], next_layer_id: int, next_object_id: int
) -> Update:
    """How a map must change to hold a cover. A collider that is still right stays, with its id."""
    next_layer_id = max(next_layer_id, 1, *(layer.id + 1 for layer in layers))
    next_object_id = max(next_object_id, 1, *(one.id + 1 for layer in layers for one in layer.objects))
    place, old = _earlier(covered, layers)
    if place is None:
        layer = MapLayer(next_layer_id, _new_name(covered, layers))
        next_layer_id += 1
    else:
        layer = layers[place]
    if others := len(layer.objects) - len(old):
        warn(
            f"Kept {counted(others, 'object')} that may be your own, or changed by you, in {shown(layer.name)}."
        )
    standing, ids = {one._replace(id=0): one for one in old}, count(next_object_id)
    wanted = dict.fromkeys(colliders(covered, layer.offset))  # a slope may be in the same cell of two layers
    made = [standing.get(one) or one._replace(id=next(ids)) for one in wanted]
    properties = {COVERS: msgspec.json.encode(Source.of(covered)).decode(), MADE: record(made)}
    added = [one for one in made if one.id >= next_object_id]
    changed = layer._replace(properties=properties, objects=added)
    return Update(place, changed, frozenset(old).difference(made), next_layer_id, next(ids))


def _earlier(covered: CoveredMap, layers: Sequence[MapLayer]) -> tuple[int | None, list[MapObject]]:
    """The place of the layer that an earlier run filled from the same tiles, and its objects from that run.

    Failing one that says so, it is a layer that lies on much the same cells: one made by another choice of tiles
    from the same tile layers, or one that names no tile layer of the map, as after a renaming.
    """
    wanted, present = Source.of(covered), {*covered.map.layers, *covered.map.other_layers}
    same, alike = [], []
    for place, layer in enumerate(layers):
        if MARK not in layer.properties:
            continue
        source, own = _source(layer), recorded(layer.objects, layer.properties.get(MADE, ""))
        if source == wanted:
            same.append((place, own))
        elif (source.layers, source.free) == (wanted.layers, wanted.free):
            of_lesser, _ = CoveredCells(covered, layer.offset).likeness(own)
            if of_lesser > LEAST_LIKENESS or not (own and source.tiles and wanted.tiles):
                alike.append((place, own))
        elif not source.layers or not present.issuperset(source.layers):
            cells = CoveredCells(covered, layer.offset)
            candidates = own if MADE in layer.properties else cells.rectangles(layer.objects)
            _, of_greater = cells.likeness(candidates)
            if of_greater > LEAST_LIKENESS:
                alike.append((place, own if MADE in layer.properties else cells.surely_made(candidates)))
    return max(same or alike, key=lambda found: len(found[1]), default=(None, []))


def _source(layer: MapLayer) -> Source:
    """What a layer says that it was made from, or an empty source."""
    try:
        return msgspec.json.decode(layer.properties.get(COVERS, ""), type=Source)
    except (msgspec.DecodeError, RecursionError):
        return Source()


def _new_name(covered: CoveredMap, layers: Sequence[MapLayer]) -> str:
    """`colliders`, or if that is taken, a name that tells it from the user's layer or from our others."""
    taken = {layer.name for layer in layers}
    source = ", ".join(covered.map.layers + covered.map.named_tiles) + ", free" * (covered.side == "free")
    word = source if any(MARK in layer.properties for layer in layers) else MARK
    names = (NAME, f"{NAME} ({word})", *(f"{NAME} ({word}) {n + 2}" for n in range(len(taken))))
    return next(name for name in names if name not in taken)


def rebased(reference: str, source: Path, target: Path) -> str:
    """A path in the file `source`, as it must be written in the file `target`."""
    old, new = (Path(os.path.realpath(file.parent)) for file in (source, target))
    if old == new or _NOT_RELATIVE.match(reference):
        return reference
    file = beside(old / source.name, reference)
    return Path(os.path.relpath(file, new) if old.drive == new.drive else file).as_posix()
