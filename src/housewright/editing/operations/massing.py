"""Changes to the outer walls."""

from collections.abc import Iterator, Set
from random import Random

from housewright.editing.trials import Operations, Trial
from housewright.errors import HousewrightError
from housewright.model.building import Building
from housewright.model.edits import AddRoom
from housewright.model.geometry import Cell

OPERATIONS: Operations = {}


def reshaped(building: Building, room: str, cells: Set[Cell]) -> Building:
    """The building with a room on other cells, of which some are, or were, in no room of its storey."""
    raise HousewrightError("An outer wall can't be moved.")


def annexes(building: Building, edit: AddRoom, rng: Random) -> Iterator[Trial]:
    """Yields the ways to build a room on outside the walls, best first."""
    yield from ()
