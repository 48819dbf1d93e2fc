"""Mends what makes a file malformed."""

from housewright.editing.trials import Repair

REPAIRS: tuple[Repair, ...] = ()
