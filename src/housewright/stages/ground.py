"""Sets a building on its ground."""

from random import Random

from housewright.model.building import Building
from housewright.model.relief import Relief


def set_on_ground(building: Building, relief: Relief | None, rng: Random) -> Building:
    return building
