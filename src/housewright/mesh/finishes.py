"""What surfaces look like. Games find materials by these names, so the names are kept for good."""

from typing import NamedTuple

from msgspec.structs import asdict

from housewright.model.building import Building
from housewright.model.parts import stock
from housewright.model.storey import Room, Storey


class Finish(NamedTuple):
    name: str
    colour: str  # sRGB, as #rrggbb
    roughness: float = 0.9
    metallic: float = 0.0
    opacity: float = 1.0
    pattern: str | None = None  # of its textures
    glows: bool = False  # with its own colour
    smooth: bool = False  # its pattern has no relief, so its vertices need no tangents
    alpha_mode: str | None = None  # as a user's model states it, for a picture that has clear parts


MASONRY = Finish("masonry", "#d9c4a0", pattern="ashlar")
DRESSED_STONE = Finish("dressed-stone", "#b3aa9a", pattern="ashlar")
RUBBLE = Finish("rubble", "#c2b8a3", pattern="rubble")
VAULTING = Finish("vaulting", "#a2694c", pattern="brick")
FREESTONE = Finish("freestone", "#d6cbb3", pattern="freestone")
MARBLE = Finish("marble", "#efe7d6", roughness=0.6, pattern="freestone")
PLASTER = Finish("plaster", "#efe6d4", pattern="plaster")
DADO = Finish("dado", "#7f9484", roughness=0.7, pattern="plaster")
WALL_TOP = Finish("wall-top", "#5d554d")
TIMBER = Finish("timber", "#634a39", pattern="wood")
TREADS = Finish("treads", "#ad8054", roughness=0.6, pattern="wood")
JOINERY = Finish("joinery", "#8c6343", roughness=0.6, pattern="wood")
BOARDING = Finish("boarding", "#8c6a4a", pattern="planks", smooth=True)
PAINTWORK = Finish("paintwork", "#f2eee2", roughness=0.5)
SHUTTERS = Finish("shutters", "#5b8271", roughness=0.7, pattern="planks")
BRASS = Finish("brass", "#c9a24b", roughness=0.35, metallic=1.0)
IRON = Finish("iron", "#33343a", roughness=0.55, metallic=0.6)
GLASS = Finish("glass", "#6f9db8", roughness=0.1, opacity=0.4)
ROOFING = Finish("roofing", "#838b93", roughness=0.7, pattern="sheets")
TILES = Finish("tiles", "#c9744d", roughness=0.8, pattern="pantiles")
SLATE = Finish("slate", "#727c89", roughness=0.7, pattern="slates")
THATCH = Finish("thatch", "#d0ae6c", roughness=1.0, pattern="thatch")
SHINGLES = Finish("shingles", "#a58768", pattern="shingles")
WATER = Finish("water", "#4f93a8", roughness=0.08)
GRASS = Finish("grass", "#8aa366", roughness=1.0, pattern="grass")
SEA = Finish("sea", "#2f7187", roughness=0.25, pattern="ripples")
CROPS = Finish("crops", "#c9b064", roughness=1.0, pattern="furrows")
FOLIAGE = Finish("foliage", "#55803c", roughness=1.0, pattern="leaves", smooth=True)
PANE = Finish("pane", "#2c3c4a", roughness=0.15)  # of a town's house, with nothing behind it
GLOOM = Finish("gloom", "#26211d", roughness=1.0)  # an opening with nothing behind it
FLOORBOARDS = Finish("floorboards", "#c39868", roughness=0.7, pattern="boards")
PAVING = Finish("paving", "#bdb7aa", pattern="setts")
FLOORS = {
    finish.name: finish
    for finish in (
        FLOORBOARDS,
        PAVING,
        Finish("parquet", "#bd8a55", roughness=0.5, pattern="parquet"),
        Finish("flagstones", "#c2b8a5", roughness=0.8, pattern="flagstones"),
        Finish("quarry-tiles", "#b47655", roughness=0.7, pattern="quarries"),
        Finish("chequers", "#ece5d6", roughness=0.4, pattern="chequers"),
        Finish("mosaic", "#eadfc8", roughness=0.6, pattern="mosaic"),
        Finish("earth", "#9c8262", roughness=1.0, pattern="earth"),
    )
}
# For each material of a cladding. One that a kit makes up is rendered like stucco.
_PATTERNED = ("rubble", "ashlar", "painted-ashlar", "brick", "stucco", "daub", "weatherboard", "canvas")
CLADDING_PATTERNS = {name: name for name in _PATTERNED} | {"mud-plaster": "daub"}


def paint(colour: str) -> Finish:
    """The finish of a floor that is painted a colour."""
    return Finish(f"paint-{colour[1:].lower()}", colour.lower(), roughness=0.7)


def of_furniture(material: str) -> Finish:
    """The finish of a part of furniture, whose material is a name or a colour."""
    if (stuff := stock().materials.get(material)) is None:
        return paint(material)
    return Finish(material, **asdict(stuff))


def is_underground(building: Building, room: Room | None) -> bool:
    return any(storey.below_ground and room in storey.rooms for storey in building.storeys)


def footings(building: Building) -> Finish:
    """The stone of a building's undercroft, and of its cellars' walls."""
    is_classical = any(storey.on_ground and storey.columns for storey in building.storeys)
    return DRESSED_STONE if is_classical else RUBBLE


def lining(building: Building, storey: Storey) -> Finish:
    """The finish of the inner faces of a storey's walls."""
    return footings(building) if storey.below_ground else PLASTER


def cladding(building: Building, room: Room | None) -> Finish:
    """The finish of a room's outer walls, in the colour of the building's variant."""
    if is_underground(building, room):
        return footings(building)
    name = room.cladding if room else None
    found = building.cladding(name)
    if name is None or found is None:
        return MASONRY
    first = next(iter(found.variants.values()), MASONRY.colour)
    colour = found.variants.get(building.variants.get(name, ""), first).lower()
    return Finish(found.material, colour, pattern=CLADDING_PATTERNS.get(found.material, "stucco"))


def by_name() -> dict[str, Finish]:
    """The finishes that look the same in every building, by name."""
    fabric = {value.name: value for value in globals().values() if isinstance(value, Finish)}
    return {name: of_furniture(name) for name in stock().materials} | FLOORS | fabric


def names() -> set[str]:
    """The names of the materials that any building may have, besides a kit's claddings and paints."""
    return {*by_name(), *CLADDING_PATTERNS}
