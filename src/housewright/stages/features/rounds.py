"""Towers, bays and apses."""

from random import Random

from housewright.errors import DoesNotFit
from housewright.model.brief import Wish
from housewright.model.plan import Draft


def add_towers(draft: Draft, wish: Wish, rng: Random) -> Draft:
    raise DoesNotFit("This building has no place for that.")


def add_bays(draft: Draft, wish: Wish, rng: Random) -> Draft:
    raise DoesNotFit("This building has no place for that.")


def add_apse(draft: Draft, wish: Wish, rng: Random) -> Draft:
    raise DoesNotFit("This building has no place for that.")
