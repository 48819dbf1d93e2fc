"""Mends furniture."""

from housewright.editing.trials import Follower, Repair

REPAIRS: tuple[Repair, ...] = ()
FIRST: tuple[Follower, ...] = ()
