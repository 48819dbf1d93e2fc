"""Small maps, written as Tiled and LDtk write them."""

import base64
import gzip
import json
import os
import shutil
import struct
import subprocess
import sys
import zlib
from pathlib import Path

import pytest

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

PACKERS = {"base64": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}

# Ids 0 and 1 are earth, 2 is a ladder, 3 a slope, 4 has a shape that is the full square, 5 is a platform.
TILES = """
  <image source="art/cave.png" width="64" height="32"/>
  <tile id="0" type="earth"/>
  <tile id="1" class="earth"/>
  <tile id="2" type="ladder"/>
  <tile id="3"><objectgroup>
   <object id="1" x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup></tile>
  <tile id="4"><objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
  <tile id="5"><properties><property name="oneway" type="bool" value="true"/></properties></tile>
  <tile id="6"><properties><property name="oneway" type="bool" value="false"/></properties></tile>
"""
CAVE = f'<tileset firstgid="1" name="cave" tilewidth="16" tileheight="16" tilecount="8" columns="4">{TILES}</tileset>'


needs_tiled = pytest.mark.skipif(not shutil.which("tiled"), reason="Tiled is not installed")


def run_tiled(*command):
    settings = {"QT_QPA_PLATFORM": "offscreen", "XDG_CONFIG_HOME": str(Path.cwd())}
    subprocess.run(command, env=os.environ | settings, check=True, capture_output=True, timeout=60)


def export(source, form, target):
    run_tiled("tiled", "--export-map", form, source, target)


def packed(rows, encoding):
    gids = [gid for row in rows for gid in row]
    return base64.b64encode(PACKERS[encoding](struct.pack(f"<{len(gids)}I", *gids))).decode()


def xml_cells(rows, encoding):
    if encoding == "xml":
        return "\n".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for row in rows for gid in row)
    return (
        ",\n".join(",".join(map(str, row)) for row in rows) if encoding == "csv" else packed(rows, encoding)
    )


def xml_layer(rows, name="walls", encoding="csv", more=""):
    """`rows` may be a table of chunks, by their places."""
    how = {"xml": "", "csv": ' encoding="csv"', "base64": ' encoding="base64"'}.get(
        encoding, f' encoding="base64" compression="{encoding}"'
    )
    if isinstance(rows, dict):
        cells = "".join(
            f'<chunk x="{x}" y="{y}" width="{len(part[0])}" height="{len(part)}">{xml_cells(part, encoding)}</chunk>'
            for (x, y), part in rows.items()
        )
    else:
        cells, more = xml_cells(rows, encoding), f'width="{len(rows[0])}" height="{len(rows)}" {more}'
    return f'\n <layer name="{name}" {more}>\n  <data{how}>\n{cells}\n</data>\n </layer>'


def tmx(layers, size=(3, 2), tilesets=CAVE, **attributes):
    attributes = {"orientation": "orthogonal", "width": size[0], "height": size[1]} | attributes
    head = " ".join(f'{key}="{value}"' for key, value in attributes.items())
    return (
        f'<?xml version="1.0" encoding="UTF-8"?>\n<map {head} tilewidth="16" tileheight="16">\n'
        f" {tilesets}{layers}\n</map>\n"
    )


def json_layer(rows, name="walls", encoding="csv", **more):
    def chunk(part):
        data = [gid for row in part for gid in row] if encoding == "csv" else packed(part, encoding)
        return {"width": len(part[0]), "height": len(part), "data": data}

    layer = {"type": "tilelayer", "name": name} | more
    if encoding != "csv":
        layer |= {"encoding": "base64", "compression": "" if encoding == "base64" else encoding}
    if isinstance(rows, dict):
        return layer | {"chunks": [{"x": x, "y": y} | chunk(part) for (x, y), part in rows.items()]}
    return layer | chunk(rows)


def tmj(layers, size=(3, 2), **more):
    head = {
        "orientation": "orthogonal",
        "width": size[0],
        "height": size[1],
        "tilewidth": 16,
        "tileheight": 16,
    }
    return json.dumps(head | {"layers": layers} | more).replace("/", "\\/")


def ldtk_layer(name, rows=((0, 0, 0), (0, 0, 0)), stamps=None, **more):
    """An IntGrid, or else a layer of tiles that are each x, y and an id."""
    layer = {"__identifier": name, "__cWid": len(rows[0]), "__cHei": len(rows), "__gridSize": 8}
    if stamps is None:
        layer |= {
            "__type": "IntGrid",
            "layerDefUid": 1,
            "intGridCsv": [value for row in rows for value in row],
        }
    else:
        tiles = [{"px": [8 * x, 8 * y], "t": tile} for x, y, tile in stamps]
        layer |= {"__type": "Tiles", "__tilesetDefUid": 2, "intGridCsv": [], "gridTiles": tiles}
    return layer | more


def ldtk_level(name, *layers):
    return {"identifier": name, "layerInstances": list(layers)}


def ldtk(*levels, **more):
    values = [
        {"value": 1, "identifier": "dirt", "groupUid": 1},
        {"value": 2, "identifier": "ladder", "groupUid": 0},
        {"value": 3, "identifier": "stone", "groupUid": 1},
    ]
    grid = {"uid": 1, "intGridValues": values, "intGridValuesGroups": [{"uid": 1, "identifier": "walls"}]}
    tileset = {"uid": 2, "identifier": "Art", "enumTags": [{"enumValueId": "Rock", "tileIds": [0, 7]}]}
    return json.dumps({"defs": {"layers": [grid], "tilesets": [tileset]}, "levels": list(levels)} | more)
