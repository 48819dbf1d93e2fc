"""What holds up the floor over a cellar's room: a vault, posts, or its walls alone."""

import math
from collections.abc import Iterable, Iterator, Set
from itertools import product
from random import Random

from msgspec.structs import replace

from housewright.model.building import Building
from housewright.model.classical import Column
from housewright.model.geometry import Cell
from housewright.model.levels import GROUND_LEVEL
from housewright.model.storey import Room, Storey
from housewright.solids.columns.spacing import cells_near
from housewright.stages.features.cellars.rooms import LARGE_HOUSE_M2

VAULT_CHANCE = 0.35  # that a level has vaults
HEAVY_VAULT_CHANCE = 0.85  # likewise, under a large house or another cellar
VAULT_SPAN_M = (1.8, 5.0)  # least and most
VAULTED_HEIGHT_M = 2.8  # floor to floor, at least
JOIST_SPAN_M = 4.6  # a wider room has posts
BAY_M = 4.0  # between posts, at most
POST_M, PIER_M = 0.25, 0.45  # thick: of timber, and of masonry under a heavy load or among vaults
CLEAR_M = 1.0  # between a post and a stair or a doorway


def with_vaults_and_posts(building: Building, cellars: Iterable[Storey], rng: Random) -> Building:
    for storey in cellars:
        is_heavy = building.ground_m2 >= LARGE_HOUSE_M2 or storey.level < GROUND_LEVEL - 1
        has_vaults = rng.random() < (HEAVY_VAULT_CHANCE if is_heavy else VAULT_CHANCE)
        thickness = PIER_M if is_heavy or has_vaults else POST_M
        busy = building.flight_cells(storey.level)
        busy.update(stair.end_on(storey.level) for stair in building.stairs_at(storey.level))
        busy.update(cell for way in storey.openings for cell in way.span.beside())
        rooms, posts = [], list[Column]()
        for room in storey.rooms:
            vaulted = (has_vaults or room.kind == "crypt") and _takes_vault(building, storey, room)
            rooms.append(replace(room, vaulted=vaulted))
            if not vaulted:
                posts += (Column(point, thickness) for point in _posts(room, busy, building.cell))
        building = building.with_storeys(replace(storey, rooms=tuple(rooms), columns=tuple(posts)))
    return building


def _takes_vault(building: Building, storey: Storey, room: Room) -> bool:
    """Whether a room is one rect of a fit span and height, with no stair that would rise through a vault."""
    rect, *others = room.rects
    rising = (own for stair in building.stairs_up(storey.level) for own in stair.rects)
    is_spanned = VAULT_SPAN_M[0] <= min(rect.w, rect.h) * building.cell <= VAULT_SPAN_M[1]
    return is_spanned and storey.height >= VAULTED_HEIGHT_M and not (others or any(map(rect.overlap, rising)))


def _posts(room: Room, busy: Set[Cell], cell: float) -> Iterator[Cell]:
    """Yields evenly spaced grid points in the parts of a room that are too wide for joists, clear of some cells."""
    for x, y, width, depth in room.rects:
        if min(width, depth) * cell > JOIST_SPAN_M:
            bays = [math.ceil(length * cell / BAY_M) for length in (width, depth)]
            for i, j in product(range(1, bays[0]), range(1, bays[1])):
                point = x + round(width * i / bays[0]), y + round(depth * j / bays[1])
                if busy.isdisjoint(cells_near(point, max(1, CLEAR_M / cell))):
                    yield point
