"""Tall halls."""

from random import Random

from housewright.errors import DoesNotFit
from housewright.model.brief import Wish
from housewright.model.plan import Draft


def add_tall_hall(draft: Draft, wish: Wish, rng: Random) -> Draft:
    raise DoesNotFit("This building has no place for that.")
