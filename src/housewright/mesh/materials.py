"""A finish as an engine is given it: with its textures, and with whatever a theme changes."""

from typing import NamedTuple

from housewright.mesh import textures
from housewright.mesh.finishes import Finish
from housewright.readers.theme import MaterialOverride

UNSTATED_TILE_M = 1.0


class Material(NamedTuple):
    """Its colour and its roughness multiply their maps, each of which is a PNG or a JPEG."""

    finish: Finish
    colour_map: bytes | None = None
    normal_map: bytes | None = None
    roughness_map: bytes | None = None
    tile_m: tuple[float, float] = (UNSTATED_TILE_M, UNSTATED_TILE_M)
    grained: bool = False


def material(finish: Finish, look: MaterialOverride | None, image: bytes | None = None) -> Material:
    """The image is the base colour that a user's model came with."""
    if look is None:
        return _generated(finish) if finish.pattern else Material(finish, image)
    if look.texture:  # our relief would not match it
        finish, image = finish._replace(colour="#ffffff", pattern=None), look.texture.content
    if look.roughness_texture:
        finish = finish._replace(roughness=1.0)
    finish = finish._replace(**look.factors)
    made = material(finish, None, image)
    shaped = look.texture or look.normal_texture or look.roughness_texture
    width = look.tile_m or made.tile_m[0]
    return made._replace(
        normal_map=look.normal_texture.content if look.normal_texture else made.normal_map,
        roughness_map=look.roughness_texture.content if look.roughness_texture else made.roughness_map,
        tile_m=(width, width * (shaped.aspect if shaped else 1)),
    )


def _generated(finish: Finish) -> Material:
    assert finish.pattern
    pattern = textures.PATTERNS[finish.pattern]
    colour_map, colour = textures.colour_map(finish.pattern, finish.colour)
    return Material(
        finish._replace(colour=colour),
        colour_map,
        textures.normal_map(finish.pattern) if pattern.depth_m and not finish.smooth else None,
        textures.roughness_map(finish.pattern),
        (pattern.tile_m, pattern.tile_m),
        pattern.grained,
    )
