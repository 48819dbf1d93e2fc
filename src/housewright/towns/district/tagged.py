"""Reads what a footprint's map tags ask of its building: the briefs to try, the storeys, and the look."""

import math
from collections.abc import Mapping
from random import Random
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from PIL import ImageColor

from housewright.model.building import Building
from housewright.model.district import zoning
from housewright.model.kit import Kit
from housewright.model.limits import MAX_STOREYS
from housewright.model.town import Footing
from housewright.model.town_charter import Pattern
from housewright.readers.tags import Tags
from housewright.towns.district.frames import geometry_of

HUMBLE_M2 = 80.0  # a smaller footprint that holds no house may still hold a shed
STOREY_M = 3.0  # of a building's height, for each storey
LAST_STOREY_SHARE = 0.75  # of that, for what is left over to be a storey and not just roof
ROOF_SHARE, MOST_ROOF_M = 0.25, 3.0  # of the height, that a pitched roof takes if its own is not tagged
LOWEST_M, HIGHEST_M, HIGHEST_HALL_M = 2.4, 4.5, 8.0  # from floor to floor, and of a building of one room
PITCHES = (10.0, 60.0)


class Choice(NamedTuple):
    brief: str
    storeys: int | None  # None leaves them to the brief


def choices(
    footing: Footing, seed: int, mix: Mapping[str, float], patterns: Mapping[str, Pattern]
) -> list[Choice]:
    """The briefs to try in turn. Tagged levels are insisted on, and storeys guessed from a height are not."""
    tags = Tags(footing.properties)
    use, levels = tags.use, tags.levels and min(tags.levels, MAX_STOREYS)
    area = geometry_of(footing.shape).area * abs(float(np.linalg.det(footing.to_metres)))
    size, least = use.size_for(area), use.sizes[0]
    is_hall = size.brief in patterns and patterns[size.brief].brief.traits.one_room
    storeys = levels or (None if is_hall else footing.storeys or storeys_of(tags))
    found: list[Choice] = []
    if use.homes and size is not least and any(mix.values()):
        found += [Choice(name, storeys) for name in Random(seed).choices(list(mix), list(mix.values()))]
    found += [Choice(size.brief, storeys or size.storeys)]
    found += [Choice(size.brief, 1)] * (levels is None or size is least)
    found += [Choice(least.brief, 1)] * (levels in (None, 1) and area < HUMBLE_M2)
    return list(dict.fromkeys(found))


def storeys_of(tags: Tags) -> int | None:
    """The storeys that the tagged levels give, or else the height, up to the limit. None if neither is tagged."""
    if tags.levels:
        return min(tags.levels, MAX_STOREYS)
    if height := tags.metres("height"):
        walls = height - (tags.metres("roof_height") or 0)
        return min(max(math.floor(walls / STOREY_M + 1 - LAST_STOREY_SHARE), 1), MAX_STOREYS)
    return None


def with_tagged_look(pattern: Pattern, tags: Tags, storeys: int | None) -> Pattern:
    """The pattern with the roof, the height, the cladding and the colour that the tags give."""
    brief, kit = pattern.brief, pattern.kit
    if roof := zoning().roofs.get(tags.word("roof_shape")):
        brief = replace(brief, roof=roof, pitch=None if roof == "flat" else brief.pitch)
    if brief.roof != "flat" and (angle := tags.number("roof_angle")):
        brief = replace(brief, pitch=min(max(angle, PITCHES[0]), PITCHES[1]))
    if height := tags.metres("height"):
        usual_roof = 0 if brief.roof == "flat" else min(ROOF_SHARE * height, MOST_ROOF_M)
        each = (height - (tags.metres("roof_height") or usual_roof)) / (tags.levels or storeys or 1)
        highest = HIGHEST_HALL_M if pattern.brief.traits.one_room and storeys == 1 else HIGHEST_M
        if tags.levels or pattern.brief.traits.one_room:  # otherwise the height has been spent on the storeys
            brief = replace(brief, height=round(min(max(each, LOWEST_M), highest), 1))

    known, changed = (kit or Kit()).fabric.claddings, {}
    if name := zoning().claddings.get(tags.word("material")):
        brief = replace(brief, cladding=(name,), construction=())
        changed[name] = replace(known[name], terrains=(), cultures=())  # the map says that it is found here
    if colour := _colour(tags.text("colour")):
        painted = changed or known
        changed = {key: replace(each, variants={"tagged": colour}) for key, each in painted.items()}
    if changed:
        kit = replace(kit or Kit(), claddings=(kit.claddings if kit else {}) | changed)
    return replace(pattern, brief=brief, kit=kit)


def with_tagged_covering(building: Building, tags: Tags) -> Building:
    """The building with its pitched roofs covered in the material that the tags give."""
    if not (covering := zoning().coverings.get(tags.word("roof_material"))):
        return building
    roofs = (replace(roof, covering=covering) if roof.outline else roof for roof in building.roofs)
    return replace(building, roofs=tuple(roofs))


def _colour(text: str) -> str | None:
    """A CSS colour as #rrggbb, or None if the text is none."""
    try:
        return "#" + bytes(ImageColor.getrgb(text.replace("_", "").replace(" ", ""))[:3]).hex()
    except ValueError:
        return None
