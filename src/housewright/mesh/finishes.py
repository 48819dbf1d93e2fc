"""What surfaces look like. Games find materials by these names, so the names are kept for good."""

from typing import NamedTuple


class Finish(NamedTuple):
    name: str
    colour: str  # sRGB, as #rrggbb
    roughness: float = 0.9
    metallic: float = 0.0
    opacity: float = 1.0


MASONRY = Finish("masonry", "#cdb794")
DRESSED_STONE = Finish("dressed-stone", "#a39a8b")
MARBLE = Finish("marble", "#e9e1cf", roughness=0.6)
PLASTER = Finish("plaster", "#efe8da")
WALL_TOP = Finish("wall-top", "#5d554d")
FLOORBOARDS = Finish("floorboards", "#b98c5a", roughness=0.7)
PAVING = Finish("paving", "#b0aea6")
TREADS = Finish("treads", "#94653b", roughness=0.6)
JOINERY = Finish("joinery", "#63402a", roughness=0.6)
BRASS = Finish("brass", "#c9a24b", roughness=0.35, metallic=1.0)
GLASS = Finish("glass", "#7fa9c0", roughness=0.1, opacity=0.4)
ROOFING = Finish("roofing", "#6f7780", roughness=0.7)
TILES = Finish("tiles", "#b0603f", roughness=0.8)
WATER = Finish("water", "#4f93a8", roughness=0.08)
GRASS = Finish("grass", "#7d9460", roughness=1.0)


def paint(colour: str) -> Finish:
    """Of a painted floor."""
    return Finish(f"paint-{colour[1:].lower()}", colour.lower(), roughness=0.7)
