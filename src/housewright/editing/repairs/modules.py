"""Keeps the record of a building's modules true."""

from housewright.editing.trials import Repair

REPAIRS: tuple[Repair, ...] = ()
