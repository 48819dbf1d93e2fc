"""The types of `data/district.toml`, which says what the map tags of a real district's buildings mean."""

from functools import cache
from typing import Annotated

from msgspec import Meta, Struct

from housewright import data
from housewright.model.roofs import Covering, RoofForm
from housewright.model.town_charter import Storeys


class Size(Struct, frozen=True, forbid_unknown_fields=True):
    """The brief and the storeys for the buildings of one use whose footprints are over some area."""

    brief: str
    over: float = 0.0  # in m²
    storeys: Storeys = 1


class BuildingUse(Struct, frozen=True, forbid_unknown_fields=True):
    """One use of building, such as a home or a barn, and the tag values that mean it."""

    values: tuple[str, ...]
    sizes: Annotated[tuple[Size, ...], Meta(min_length=1)]
    homes: bool = False
    canopy: bool = False

    def size_for(self, area: float) -> Size:
        return [size for size in self.sizes if area >= size.over][-1]


class Zoning(Struct, frozen=True, forbid_unknown_fields=True):
    not_buildings: tuple[str, ...]
    never_buildings: tuple[str, ...]
    underground: tuple[str, ...]
    raised: tuple[str, ...]
    parts: tuple[str, ...]
    domestic: tuple[str, ...]
    keys: dict[str, tuple[str, ...]]
    level_words: dict[str, int]
    roofs: dict[str, RoofForm]
    coverings: dict[str, Covering]
    claddings: dict[str, str]
    uses: tuple[BuildingUse, ...]


@cache
def zoning() -> Zoning:
    return data.read("district.toml", Zoning)
