"""Roofs and chimneys, over whatever no storey covers."""

from random import Random

from housewright.model.building import Building
from housewright.model.plan import Plan


def add_roofs(building: Building, plan: Plan, rng: Random) -> Building:
    return building
