"""A graph of where one can walk, for the checks: patches of free floor, joined by openings and stairs."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Set
from typing import NamedTuple

from housewright.model.building import Building
from housewright.model.cellars import cellar_doors
from housewright.model.geometry import Cell, Rect, cells_of
from housewright.model.storey import Room, Storey

APPROACH_CELLS = 2  # on uneven ground, the street begins this many cells beyond all that is built


class FloorPatch(NamedTuple):
    """Free floor of one room that is all in one piece. `room` is None for the ground out of doors."""

    level: int
    room: Room | None
    place: Cell


class Walkways:
    """A graph whose nodes are indices into `patches`."""

    def __init__(
        self,
        building: Building,
        obstacles: Mapping[int, Set[Cell]],
        passages: Mapping[int, Set[tuple[Cell, Cell]]],
    ) -> None:
        self.patches: list[FloorPatch] = []
        self._links: defaultdict[int, list[int]] = defaultdict(list)
        self._street: list[int] = []
        self.patch_at = patch_at = dict[int, dict[Cell, int]]()
        for storey in building.storeys:
            if storey.on_ground:
                patch_at[0] = self._divide_the_ground(building, storey, obstacles[0])
            else:
                patch_at[storey.level] = self._divide(storey, (), obstacles[storey.level])
        for door in cellar_doors(building):
            outdoors = (cell for cell in door.rect.cells() if cell not in building.over(-1).room_at)
            patch_at[door.level].update(
                (cell, patch_at[0][cell]) for cell in outdoors if cell in patch_at.get(0, ())
            )
        for level, edges in passages.items():
            for before, after in edges:
                self.join(patch_at[level].get(before), patch_at[level].get(after))
        for stair in building.stairs:
            lower, upper = stair.levels
            self.join(patch_at[lower].get(stair.foot), patch_at[upper].get(stair.head))

    def reached(self, through: Callable[[Room], bool] = lambda room: True) -> set[int]:
        """Returns the patches that one can reach from the street. A room that `through` rejects is a dead end."""
        queue = list(self._street)
        seen = set(queue)
        for index in queue:
            room = self.patches[index].room
            if room is None or through(room):
                for other in self._links[index]:
                    if other not in seen:
                        seen.add(other)
                        queue.append(other)
        return seen

    def _divide_the_ground(self, building: Building, storey: Storey, obstacles: Set[Cell]) -> dict[Cell, int]:
        """Adds the patches of the ground storey and the land round it, and returns the patch of each cell.

        On uneven ground, steps are entered only at their foot, and nobody walks up a cliff.
        """
        ground = building.ground
        listed = storey.steps if ground else ()
        rects = [flight.rect for steps in listed for flight in steps.flights]
        built = Rect.enclosing([Rect(0, 0, *building.size), *rects]).grown(APPROACH_CELLS if ground else 0)
        outside = built.grown(1).cells()
        if ground:
            paved = set(cells_of(rects))
            outside = [
                cell
                for cell in outside
                if cell not in paved and cell not in storey.room_at
                if not ground.is_cliff(cell, building.cell)
            ]
        patch_at = self._divide(storey, outside, obstacles)
        self._street = sorted({patch_at[cell] for cell in built.rim() if cell in patch_at})
        for steps in listed:
            last, own = steps.flights[-1], len(self.patches)
            self.patches.append(FloorPatch(0, None, steps.rect[:2]))
            for cell in last.rect.beyond(last.heading.opposite).cells():
                if cell not in paved and cell not in storey.room_at:
                    self.join(own, patch_at.get(cell))
            patch_at.update((cell, own) for cell in steps.cells() if cell not in storey.room_at)
        return patch_at

    def _divide(self, storey: Storey, outside: Iterable[Cell], obstacles: Set[Cell]) -> dict[Cell, int]:
        """Adds a storey's patches, and returns the patch of each cell."""
        unseen: dict[Cell, Room | None] = dict.fromkeys(outside)
        unseen.update(storey.room_at)
        for cell in obstacles:
            unseen.pop(cell, None)
        patch_at: dict[Cell, int] = {}
        for start in list(unseen):
            if start not in unseen:
                continue
            room, found = unseen.pop(start), [start]
            for x, y in found:
                for cell in ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)):
                    if cell in unseen and unseen[cell] is room:
                        del unseen[cell]
                        found.append(cell)
            patch_at.update(dict.fromkeys(found, len(self.patches)))
            self.patches.append(FloorPatch(storey.level, room, start))
        return patch_at

    def join(self, one: int | None, other: int | None) -> None:
        """Links two patches, unless either is missing."""
        if one is not None and other is not None:
            self._links[one].append(other)
            self._links[other].append(one)
