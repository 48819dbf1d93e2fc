"""The user's own models, in place of the walls of the modules that have them."""

from collections.abc import Iterator

from housewright.mesh.carving import Solid
from housewright.mesh.scene import Node
from housewright.model.building import Building, Storey


def hollows(building: Building, storey: Storey) -> Solid:
    """The space in which no wall is to be generated."""
    return []


def models(building: Building, storey: Storey) -> Iterator[Node]:
    yield from ()
