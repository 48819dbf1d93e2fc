"""Mends the ground, the true walls and the construction."""

from housewright.editing.trials import Follower, Repair

REPAIRS: tuple[Repair, ...] = ()
FIRST: tuple[Follower, ...] = ()
