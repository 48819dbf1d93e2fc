"""The sizes past which input is refused, and the bounded types that hold them."""

from typing import Annotated

from msgspec import Meta

MAX_STOREYS = 8
MAX_CELLARS = 2
MAX_FEATURES = 8  # of one kind, such as secrets or towers
MAX_PROJECTION_M = 2.0  # of a balcony, an oriel or a jetty, past the storey below
MAX_SIDE_CELLS = 1000
MAX_CELLS = 1_000_000  # the grid's cells, times its storeys
MAX_ROOM_ENTRIES = 500  # in a list of rooms
MAX_ROOM_COUNT = 500  # of one entry in a list of rooms
MAX_MODULES = 200  # the rooms of a modular building
MAX_GUARDS = 50
MAX_EDITS = 1000  # phrases, in one call of `edit`
MAX_PODIUM_M = 6.0  # the ground floor above the ground
HOME_CELL_M = (0.9, 1.6)  # the cells on which doors, corridors and stairs come out at a human size

Length = Annotated[float, Meta(ge=0.01, le=10_000)]
Scale = Annotated[float, Meta(ge=0.0001, le=10_000)]  # metres to a scan's pixel, or to a unit of height
Area = Annotated[float, Meta(gt=0, le=1_000_000)]
Chance = Annotated[float, Meta(ge=0, le=1)]
Level = Annotated[int, Meta(ge=-MAX_STOREYS, le=MAX_STOREYS)]
Altitude = Annotated[float, Meta(ge=-10_000, le=10_000)]
