"""Mends doors, and gives each room a way in."""

from housewright.editing.trials import Repair

REPAIRS: tuple[Repair, ...] = ()
