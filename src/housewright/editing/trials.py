"""The terms on which operations and repairs work.

An operation makes only the change that was asked for, and need not leave the building sound. The repairs then put
right whatever `check` finds, in the same way as they do for a file that was edited by hand.
"""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Any, NamedTuple

from housewright.checks import Fault
from housewright.model.building import Building
from housewright.model.edits import Edit
from housewright.model.geometry import Cell


class Trial(NamedTuple):
    """One way to make a change. What the user has placed or changed in it is pinned, and no repair alters that."""

    building: Building
    said: str  # what was done, as in "Added door-31 between kitchen-1 and yard-1"
    new_rooms: frozenset[str] = frozenset()  # the ids of those that are to get the windows that suit them
    to_furnish: frozenset[str] = frozenset()  # and of those to furnish afresh, round their pinned pieces
    # The pairs of rooms, or of a room and `OUTSIDE`, that are not to be given a door.
    apart: frozenset[frozenset[str]] = frozenset()
    # How far east and south everything has moved, as the grid grew to the west or the north.
    shift: Cell = (0, 0)
    # False if the user placed nothing, and what is pinned has only followed, as to another level.
    holds: bool = True
    # Says what the user asked for that the mended building lacks, if anything. The trial then fails.
    unmet: Callable[[Building], str | None] = lambda building: None


class Operation(NamedTuple):
    """How one kind of change is made."""

    # Yields the ways to make it, best first. It raises `HousewrightError` with the reason if it has none.
    trials: Callable[[Building, Any, Random], Iterable[Trial]]
    # Yields other changes, the most like it first. A refusal offers the first of them that can be made.
    nearest: Callable[[Building, Any], Iterable[Edit]] = lambda building, edit: ()


# By the class of an edit and, for an `EditOf`, that of its thing. Where that is None, any thing will do.
Operations = dict[tuple[type[Edit], type | None], Operation]


class Mending(NamedTuple):
    """What a repair knows of the change that it follows."""

    before: Building  # as it stood before the change. For `mend`, that is the file as it is
    trial: Trial
    held: frozenset[str]  # the ids of what the user has just placed or changed
    rng: Random

    @property
    def by_hand(self) -> bool:
        """Whether the change was made in the file, so that `mend` has no earlier building to go by."""
        return self.trial.building is self.before


class Repair(NamedTuple):
    """The least change that mends the faults of some rules.

    `make` is given those faults, and returns the building, with as many of them mended as it can. It may leave others,
    for later repairs. It raises `DoesNotFit` only where it can give a better reason than the fault's own words.
    """

    rules: tuple[str, ...]
    make: Callable[[Building, Sequence[Fault], Mending], Building]


# What a change needs though no rule asks for it, such as furniture in a new room.
Follower = Callable[[Building, Mending], Building]
