"""Where one can walk: the free floor in connected patches, joined by openings and stairs."""

from collections.abc import Callable, Mapping, Set
from typing import NamedTuple

from housewright.model.building import Building, Room, Storey
from housewright.model.geometry import Cell, Rect

BEYOND_THE_GRID: Cell = (-1, -1)


class Patch(NamedTuple):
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
        self.patches: list[Patch] = []
        plot = Rect(0, 0, *building.size).grown(1)
        patch_at = {
            storey.level: self._divide(storey, plot, obstacles[storey.level]) for storey in building.storeys
        }
        self._street = patch_at[0][BEYOND_THE_GRID] if 0 in patch_at else None
        self._links: list[list[int]] = [[] for _ in self.patches]
        for level, edges in passages.items():
            for before, after in edges:
                self._join(patch_at[level].get(before), patch_at[level].get(after))
        for stair in building.stairs:
            lower, upper = stair.levels
            self._join(patch_at[lower].get(stair.foot), patch_at[upper].get(stair.head))

    def reached(self, through: Callable[[Room], bool] = lambda room: True) -> set[int]:
        """The patches that one can enter from the street, leaving only the rooms that `through` allows."""
        queue = [] if self._street is None else [self._street]
        seen = set(queue)
        for index in queue:
            room = self.patches[index].room
            if room is None or through(room):
                for other in self._links[index]:
                    if other not in seen:
                        seen.add(other)
                        queue.append(other)
        return seen

    def _divide(self, storey: Storey, plot: Rect, obstacles: Set[Cell]) -> dict[Cell, int]:
        """Adds a storey's patches, and returns the patch of each cell."""
        unseen: dict[Cell, Room | None] = dict.fromkeys(plot.cells()) if storey.level == 0 else {}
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
            self.patches.append(Patch(storey.level, room, start))
        return patch_at

    def _join(self, one: int | None, other: int | None) -> None:
        if one is not None and other is not None:
            self._links[one].append(other)
            self._links[other].append(one)
