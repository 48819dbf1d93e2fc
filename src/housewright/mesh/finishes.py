"""What surfaces look like. Games find materials by these names, so the names are kept for good."""

from typing import NamedTuple

from housewright.model.building import Building, Room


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
SLATE = Finish("slate", "#5f6975", roughness=0.6)
THATCH = Finish("thatch", "#c2a05c", roughness=1.0)
SHINGLES = Finish("shingles", "#8d7157")
WATER = Finish("water", "#4f93a8", roughness=0.08)
GRASS = Finish("grass", "#7d9460", roughness=1.0)


def paint(colour: str) -> Finish:
    """Of a painted floor."""
    return Finish(f"paint-{colour[1:].lower()}", colour.lower(), roughness=0.7)


def cladding(building: Building, room: Room | None) -> Finish:
    """Of a room's outer walls, in the colour of the building's variant."""
    name = room.cladding if room else None
    found = building.cladding(name)
    if name is None or found is None:
        return MASONRY
    first = next(iter(found.variants.values()), MASONRY.colour)
    return Finish(found.material, found.variants.get(building.variants.get(name, ""), first).lower())
