"""The flags by which a command chooses from a map, and what it says of the map that it read."""

import os
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from housewright.cli.flags import MAP, flag
from housewright.errors import listed
from housewright.writers.files import spare

if TYPE_CHECKING:
    from housewright.readers.maps import TileMap

MOST_KINDS = 8  # named in a line

MAP_FLAGS = (  # they are the keywords of `open_map`
    flag("--layer NAME", "A layer or a group of a Tiled or LDtk map. Repeats.", MAP),
    flag(
        "--tiles LIST",
        "Only these are solid: ids such as 3,7-9, classes, properties, letters or colours. Repeats.",
        MAP,
    ),
    flag("--level NAME", "An LDtk level, by name or by number from 0.", MAP),
    flag(
        "--shapes NAME",
        "Tiled's collision shapes: heed, the default; only, so that a tile with none is free; or ignore.",
        MAP,
    ),
)


def map_summary(tile_map: "TileMap") -> list[str]:
    parts = [str(tile_map.path)]
    if tile_map.level is not None:
        parts.append(f"level {tile_map.level!r}")
    if tile_map.layers:
        parts.append(f"layer{'s' * (len(tile_map.layers) > 1)} {listed(tile_map.layers)}")
    line = ", ".join(parts) + ": {} × {} cells".format(*tile_map.size)
    if any(tile_map.origin):
        line += ", from {},{}".format(*tile_map.origin)
    if tile_map.editor is None and (solid := tile_map.names("solid")):
        line += f"; solid is {listed(solid, MOST_KINDS)}"
    return [line]


def spare_map(files: Sequence[Path], tile_map: "TileMap", rewritten: Collection[Path] = ()) -> None:
    """Refuses to write over the map, or over a file that it refers to. A `rewritten` file may be the map itself."""
    from housewright.readers.maps.references import referred_to

    spare({tile_map.path: "also read, as the map"}, (file for file in files if file not in rewritten))
    if any(map(os.path.exists, files)):
        spare(dict.fromkeys(referred_to(tile_map), f"a file that {tile_map.path} refers to"), files)
