"""The windows of cellars."""

from random import Random

from housewright.model.building import Building
from housewright.model.plan import Plan


def light_cellars(building: Building, plan: Plan, rng: Random) -> Building:
    return building
