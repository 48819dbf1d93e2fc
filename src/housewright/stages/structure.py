"""Chooses what the walls are built of: the lightest construction that bears the storeys above the ground."""

import tomllib
from functools import cache

import msgspec
from msgspec.structs import replace

from housewright import data
from housewright.model.building import Building, Construction

CLADDING = "rubble"


@cache
def _constructions() -> dict[str, Construction]:
    entries = tomllib.loads((data.FOLDER / "constructions.toml").read_text("utf-8"))
    return msgspec.convert(entries, dict[str, Construction])


def raise_walls(building: Building) -> Building:
    above = len(building.storeys) - 1
    name, construction = next(
        item for item in _constructions().items() if item[1].bears >= above * item[1].load
    )
    storeys = tuple(
        replace(
            storey, rooms=tuple(replace(room, construction=name, cladding=CLADDING) for room in storey.rooms)
        )
        for storey in building.storeys
    )
    return replace(building, constructions={name: construction}, storeys=storeys)
