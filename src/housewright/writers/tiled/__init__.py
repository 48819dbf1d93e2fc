"""A building as a Tiled map, with a group of layers for each storey, and the tilesets that go beside it."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from housewright.draw.wording import storey_title
from housewright.model.building import Building
from housewright.model.known import lived_in
from housewright.model.storey import Storey
from housewright.writers.lattice import Lattice
from housewright.writers.options import Options
from housewright.writers.tiled.arrangement import pitch_for
from housewright.writers.tiled.layers import tile_layers
from housewright.writers.tiled.objects import Objects, properties
from housewright.writers.tiled.tilesets import Tilesets
from housewright.writers.tiled_syntax import FORMAT_VERSION, Table, as_tmj, as_tmx

MARGIN_CELLS = 2
BACKGROUND = "#26292e"
COLOURS = {
    "colliders": "#ff4040",
    "rooms": "#ffffff",
    "doorways": "#ffb020",
    "stairs": "#40c0ff",
    "windows": "#93cfe6",
    "patrols": "#d8262c",
}
HIDDEN = ("colliders", "rooms", "doorways", "stairs", "windows")  # they would veil the tiles


def write_files(building: Building, path: Path, options: Options) -> dict[Path, bytes]:
    if not (secrets := options.view != "players"):
        building = _anonymous(building)
    storeys = building.picked(options.storey)
    pitch = pitch_for(building.cell)
    lattice = Lattice.around(building, pitch, MARGIN_CELLS, len(storeys))
    tilesets = Tilesets(building, pitch, path, options.tileset)
    shown = min(storeys, key=lambda storey: abs(storey.level))
    groups = [
        _layer("group", f"storey {storey.level}", storey is shown)
        | {
            "properties": properties(
                level=storey.level, elevation=float(storey.elevation), title=storey_title(storey)
            )
        }
        | {"layers": list(_layers(building, storey, lattice, tilesets, secrets))}
        for storey in storeys
    ]
    layer_ids, object_ids = count(1), count(1)
    for layer in (layer for group in groups for layer in (group, *group["layers"])):
        layer["id"] = next(layer_ids)
        for one in layer.get("objects", ()):
            one["id"] = next(object_ids)
    document = {
        "type": "map",
        "version": FORMAT_VERSION,
        "tiledversion": FORMAT_VERSION,
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "infinite": False,
        "width": lattice.shape[1],
        "height": lattice.shape[0],
        "tilewidth": tilesets.tile_px,
        "tileheight": tilesets.tile_px,
        "backgroundcolor": BACKGROUND,
        "nextlayerid": next(layer_ids),
        "nextobjectid": next(object_ids),
        "properties": properties(
            name=building.brief.name,
            seed=str(building.brief.seed) if secrets else None,  # Tiled's whole numbers have 32 bits
            cell_metres=float(building.cell),
            cell_tiles=pitch,
            origin_x=lattice.plot.x,
            origin_y=lattice.plot.y,
        ),
        "tilesets": tilesets.entries(),
        "layers": groups,
    }
    text = as_tmx(document) if path.suffix.lower() == ".tmx" else as_tmj(document)
    return {path: text, **tilesets.images()}


def _anonymous(building: Building) -> Building:
    """The building with new ids for its rooms and openings. Their own tell their kinds, and which are missing."""
    room_numbers, way_numbers, storeys = count(1), count(1), []
    for storey in building.storeys:
        ids = {room.id: f"room-{next(room_numbers)}" for room in lived_in(storey)}
        rooms = (replace(room, id=ids.get(room.id, f"no-{room.id}")) for room in storey.rooms)
        ways = (replace(way, id=f"{way.kind}-{next(way_numbers)}") for way in storey.openings)
        # A disguise that may not block its cell would stand out, as the one bookcase among the decor.
        pieces = tuple(
            piece for piece in storey.furniture if piece.blocks or not building.design(piece).blocks
        )
        storeys.append(replace(storey, rooms=tuple(rooms), openings=tuple(ways), furniture=pieces))
    return replace(building, storeys=tuple(storeys))


def _layers(
    building: Building, storey: Storey, lattice: Lattice, tilesets: Tilesets, secrets: bool
) -> Iterator[Table]:
    tiles = tile_layers(building, storey, lattice, tilesets.block_of)
    for name, ids in tiles._asdict().items():
        yield _layer("tilelayer", name) | {"width": lattice.shape[1], "height": lattice.shape[0], "data": ids}
    objects = Objects(building, storey, lattice, tilesets.tile_px, secrets)
    found = {
        "colliders": objects.colliders(tiles.blocked),
        "rooms": objects.rooms(),
        "doorways": objects.doorways(),
        "stairs": objects.stairs(),
    }
    if windows := objects.windows():
        found["windows"] = iter(windows)
    if heist := building.heist:
        patrols = (line for guard in heist.guards for line in objects.patrols(guard))
        found |= {"patrols": patrols, "loot": objects.loot(heist)}
        found |= {"keys": objects.keys(heist), "actors": objects.actors(heist)}
    for name, listed in found.items():
        colour = {"color": COLOURS[name]} if name in COLOURS else {}
        group = _layer("objectgroup", name, name not in HIDDEN) | colour
        yield group | {"draworder": "topdown", "objects": list(listed)}


def _layer(kind: str, name: str, visible: bool = True) -> Table:
    return {"id": 0, "name": name, "type": kind, "visible": visible, "opacity": 1, "x": 0, "y": 0}
