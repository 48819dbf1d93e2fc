"""Plans some rooms of a storey again, within the same outer walls and round the same stairs.

The search is simulated annealing, from the plan as it stands. A step cuts a few neighbouring rooms apart in a new way,
moves one wall, or lets two rooms change places. It keeps the storey's own list of rooms, so it serves every layout and
all that a user has changed. Where the walls mirror each other, each step is made on both sides.
"""

import math
from collections.abc import Iterator, Sequence, Set
from random import Random

from msgspec.structs import replace

from housewright.editing.redoing.costs import Appraiser
from housewright.editing.redoing.masks import union
from housewright.model.building import Building
from housewright.model.kinds import OPEN_SIDED
from housewright.model.mirrors import axes_of, mirrors_in
from housewright.model.outline import rects_of
from housewright.model.recesses import RECESSES
from housewright.model.secrets import hidden_rooms
from housewright.model.storey import Room, Storey

STEPS_PER_ROOM = 500
MOST_AT_ONCE = 30  # rooms in one search, as each step prices them all
HEAT = (2.5, 0.1)  # at the first step and the last: the rise in cost that is taken about one time in three
RECUT_CHANCE, PUSH_CHANCE = 0.55, 0.2  # of a step. The rest are exchanges
MOST_RECUT = 4  # rooms in one step
CUTS_TRIED = 4  # for each wall of a recut, of which that with the fewest corners is taken
SIZE_NOISE = 0.25  # the deviation of the log of the factor by which a recut varies a room's share

Step = dict[int, int]  # the new masks of some rooms, by their indexes


def movable_rooms(building: Building, storey: Storey) -> list[Room]:
    """The rooms of a storey whose walls may move: not those that are pinned, secret or part of the structure."""
    hidden = hidden_rooms(building)
    built_in = {(math.floor(column.at[0]), math.floor(column.at[1])) for column in storey.columns}
    built_in |= building.over(storey.level).void_cells  # the floor of a tall hall
    built_in.update(cell for roof in building.roofs if roof.spire for cell in roof.cells())
    for way in (way for way in storey.openings if way.is_wall_less):  # the rim of a court, as in an atrium
        if not all(map(storey.is_indoors, way.span.beside())):
            built_in.update(way.span.beside())
    return [
        room
        for room in storey.rooms
        if room.indoors and not (room.pinned or room.void or room.projects or room.id in hidden)
        if room.kind not in (*OPEN_SIDED, *RECESSES) and built_in.isdisjoint(room.cells())
    ]


def replanned(building: Building, storey: Storey, movable: Set[str], rng: Random) -> Storey:
    """The storey with the rooms of some ids in new places. Its openings and furniture are as they were."""
    for batch in _batches(building, storey, movable):
        search = _Search(building, storey, batch, rng)
        plan, appraiser = search.best_plan(), search.appraiser
        moved = {
            room.id: replace(room, rects=rects_of(appraiser.grid.cells(mask)))
            for room, mask, old in zip(appraiser.rooms, plan, appraiser.start, strict=True)
            if mask != old
        }
        storey = replace(storey, rooms=tuple(moved.get(room.id, room) for room in storey.rooms))
    return storey


def _batches(building: Building, storey: Storey, movable: Set[str]) -> Iterator[set[str]]:
    """Yields the ids of some rooms, those that lie together at once, each with its mirror images."""
    twins = [mirror.twins(storey) for mirror in mirrors_in(*axes_of(building))]
    waiting = [room for room in storey.rooms if room.id in movable]
    while waiting:
        corner = min(room.rects[0][:2] for room in waiting)
        waiting.sort(key=lambda room: math.dist(corner, room.rects[0][:2]))
        batch = {room.id for room in waiting[:MOST_AT_ONCE]}
        batch |= {twin[name].id for twin in twins for name in batch if name in twin}
        batch &= {room.id for room in waiting}
        yield batch
        waiting = [room for room in waiting if room.id not in batch]


class _Search:
    def __init__(self, building: Building, storey: Storey, movable: Set[str], rng: Random) -> None:
        self.appraiser, self.rng = Appraiser(building, storey, movable, rng), rng
        self.grid, self.plan = self.appraiser.grid, list(self.appraiser.start)
        self.movable = [index for index, room in enumerate(self.appraiser.rooms) if room.id in movable]
        self.mirrors = mirrors_in(*axes_of(building)) if storey.is_main else ()
        self._images: dict[int, list[int]] = {}

    def best_plan(self) -> list[int]:
        """The plan of least cost that is as sound as the first."""
        allowed, cost = self.appraiser.cost(self.plan)
        best, least = self.plan, cost
        steps = STEPS_PER_ROOM * len(self.movable)
        for number in range(steps):
            heat = HEAT[0] * (HEAT[1] / HEAT[0]) ** (number / steps)
            if step := self._step():
                plan = [step.get(index, mask) for index, mask in enumerate(self.plan)]
                unsound, new = self.appraiser.cost(plan)
                if new <= cost + heat * self.rng.expovariate(1):
                    self.plan, cost = plan, new
                    if unsound <= allowed and cost < least:
                        best, least = plan, cost
        return best

    def _step(self) -> Step | None:
        """A random change that leaves each room some floor, and all of its anchors."""
        first, chance = self.rng.choice(self.movable), self.rng.random()
        if chance >= RECUT_CHANCE + PUSH_CHANCE:
            other = self.rng.choice(self.movable)
            step: Step | None = {first: self.plan[other], other: self.plan[first]}
        elif chance >= RECUT_CHANCE:
            step = self._with_images(self._push(first))
        else:
            group = self._group(first)
            step = self._with_images(dict(self._recut(union(self.plan[each] for each in group), group)))
        needs = self.appraiser.needs
        return (
            step if step and all(mask and not needs[i].anchors & ~mask for i, mask in step.items()) else None
        )

    def _beside(self, mask: int) -> list[int]:
        rim = self.grid.grown(mask) & ~mask
        return [index for index in self.movable if self.plan[index] & rim]

    def _group(self, first: int) -> list[int]:
        """A few rooms that lie together, and make as plain a shape as they can."""
        group, mask = [first], self.plan[first]
        for _ in range(self.rng.randint(1, MOST_RECUT - 1)):
            if others := self._beside(mask):
                tried = self.rng.choices(others, k=2)
                group.append(min(tried, key=lambda other: self.grid.corners(mask | self.plan[other])))
                mask |= self.plan[group[-1]]
        self.rng.shuffle(group)
        return group

    def _recut(self, mask: int, group: Sequence[int]) -> Iterator[tuple[int, int]]:
        """Shares some floor among some rooms by straight cuts, each about in proportion to the rooms on its sides."""
        parts = [part for half in self.grid.halves if 0 != (part := mask & half) != mask] if group[1:] else []
        if not parts:
            yield from zip(group, [mask, *[0] * len(group)], strict=False)
            return
        count = self.rng.randrange(1, len(group))
        areas = [self.appraiser.needs[index].area for index in group]

        def cut() -> int:
            aim = mask.bit_count() * sum(areas[:count]) / sum(areas) * self.rng.lognormvariate(0, SIZE_NOISE)
            return min(self.rng.sample(parts, (len(parts) + 1) // 2), key=lambda p: abs(p.bit_count() - aim))

        cuts = (cut() for _ in range(self.rng.randint(1, CUTS_TRIED)))
        part = min(cuts, key=lambda part: self.grid.corners(part) + self.grid.corners(mask & ~part))
        yield from self._recut(part, group[:count])
        yield from self._recut(mask & ~part, group[count:])

    def _push(self, index: int) -> Step:
        """A room takes one cell's depth from one of its neighbours, or from all those on one side."""
        strip, others = self.rng.choice(self.grid.shifts(self.plan[index])), self._beside(self.plan[index])
        others = [other for other in others if self.plan[other] & strip]
        others = self.rng.choice([others, *([other] for other in others)])
        strip &= union(self.plan[other] for other in others)
        return {index: self.plan[index] | strip} | {other: self.plan[other] & ~strip for other in others}

    def _with_images(self, step: Step) -> Step | None:
        """A step with its mirror images, or None if they clash, or would move a room that is fixed."""
        whole = dict(step)
        for index, mask in step.items() if self.mirrors else ():
            for old, new in zip(self._mirrored(self.plan[index]), self._mirrored(mask), strict=True):
                twin = self.plan.index(old) if old in self.plan else None
                if twin is None or twin not in self.movable or whole.setdefault(twin, new) != new:
                    return None
        before, after = union(self.plan[index] for index in whole), union(whole.values())
        return (
            whole
            if before == after and sum(map(int.bit_count, whole.values())) == after.bit_count()
            else None
        )

    def _mirrored(self, mask: int) -> list[int]:
        if mask not in self._images:
            cells = list(self.grid.cells(mask))
            self._images[mask] = [self.grid.of(map(mirror.cell, cells)) for mirror in self.mirrors]
        return self._images[mask]
