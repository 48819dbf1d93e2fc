"""Mends stairs."""

from housewright.editing.trials import Repair

REPAIRS: tuple[Repair, ...] = ()
