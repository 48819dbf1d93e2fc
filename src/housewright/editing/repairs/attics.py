"""Mends attics."""

from housewright.editing.trials import Repair

REPAIRS: tuple[Repair, ...] = ()
