"""Mends a heist, and proves it again."""

from housewright.editing.trials import Repair

REPAIRS: tuple[Repair, ...] = ()
