"""Dormers and gable windows."""

from random import Random

from housewright.model.building import Building
from housewright.model.plan import Plan


def light_attic(building: Building, plan: Plan, rng: Random) -> Building:
    return building
