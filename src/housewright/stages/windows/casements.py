"""The windows that open."""

from random import Random

from housewright.model.building import Building
from housewright.model.plan import Plan


def open_casements(building: Building, plan: Plan, rng: Random) -> Building:
    return building
