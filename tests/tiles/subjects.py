"""Buildings for the formats that are made of tiles, and a Tiled map as a game would read it."""

import json
from functools import cache

import numpy as np
from msgspec.structs import replace
from sketches import sketch

import housewright as hw
from housewright.model.classical import Column
from housewright.model.geometry import Rect, Side, Span
from housewright.model.heist import Guard, Heist, Key, Loot
from housewright.model.storey import Furniture, Opening

NAMES = ['<b>&"x"', "cart_wheel", "Küche 寝室"]
ID_BITS = (1 << 28) - 1


@cache
def built(brief, seed=1, cell=None):
    return hw.build(brief, seed=seed, cell=cell)


def lodge(heist=True):
    """One of everything, on two storeys. The hall is A, with a stair along its north wall."""
    ways = [
        Opening("front", "door", Span(1, 3, 2, 3)),
        Opening("strong", "door", Span(5, 1, 5, 2), lock="iron" if heist else None),
        Opening("arch", "arch", Span(5, 2, 5, 3)),
        Opening("light", "window", Span(3, 3, 4, 3)),
    ]
    stair = [(0, 0), (1, 0), (2, 0), (3, 0), (4, 0)]
    plain = sketch("AAAAABB AAAAABB AAAAACC", "AAAAA.. AAAAA.. AAAAA..", openings=[ways], paths=[stair])
    ground, upper = plain.storeys
    ground = replace(
        ground,
        rooms=tuple(replace(room, name=name) for room, name in zip(ground.rooms, NAMES, strict=True)),
        furniture=(
            Furniture("cupboard-1", "cupboard", Rect(6, 0, 1, 1), Side.WEST, hides=True),
            Furniture("pool-1", "pool", Rect(6, 2, 1, 1)),
            Furniture("rug-1", "small-rug", Rect(2, 2, 2, 1), blocks=False),
        ),
    )
    upper = replace(upper, columns=(Column((2, 2), 0.3),))
    rounds = [(0, 2, 1, Side.EAST), (0, 3, 1, Side.EAST), (0, 4, 1, Side.EAST), (0, 3, 1, Side.WEST)]
    burglary = Heist(
        start=(0, 1, 3),
        loot=(Loot((0, 6, 1), 500, "crown & <orb>", prize=True), Loot((1, 4, 2), 20, "purse")),
        keys=(Key("iron", (1, 0, 2)),),
        guards=(Guard("guard-1", tuple(rounds)),),
    )
    return replace(plain, storeys=(ground, upper), heist=burglary if heist else None)


def facts(table):
    return {one["name"]: one["value"] for one in table.get("properties", ())}


class Map:
    def __init__(self, path):
        self.root = json.loads(path.read_text("utf-8"))
        self.tile_px, self.facts = self.root["tilewidth"], facts(self.root)

    def layer(self, level, name):
        [group] = [group for group in self.root["layers"] if facts(group)["level"] == level]
        [layer] = [layer for layer in group["layers"] if layer["name"] == name]
        return layer

    def objects(self, level, name):
        return self.layer(level, name)["objects"]

    def tiles(self, level, name):
        return np.array(self.layer(level, name)["data"]).reshape(self.root["height"], -1)

    def px(self, x, y):
        """Of a point in cells, by the formula in the manual."""
        cells = (x - self.facts["origin_x"], y - self.facts["origin_y"])
        return tuple((length * self.facts["cell_tiles"] + 0.5) * self.tile_px for length in cells)

    def kind_at(self, level, name, x, y):
        """The class of the tile at a point in cells."""
        across, down = (int(px // self.tile_px) for px in self.px(x, y))
        gid = self.tiles(level, name)[down, across] & ID_BITS
        kinds = {
            one["firstgid"] + tile["id"]: tile["type"]
            for one in self.root["tilesets"]
            for tile in one["tiles"]
        }
        return kinds[gid] if gid else None


def saved(building, path, **options):
    hw.save(building, path, **options)
    return Map(path)
