"""Mends rooms that overlap, or are in pieces."""

from housewright.editing.trials import Repair

REPAIRS: tuple[Repair, ...] = ()
