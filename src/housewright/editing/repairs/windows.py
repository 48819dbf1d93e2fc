"""Mends windows."""

from housewright.editing.trials import Follower, Repair

REPAIRS: tuple[Repair, ...] = ()
LAST: tuple[Follower, ...] = ()
