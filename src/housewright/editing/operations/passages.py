"""Joins two rooms, or a room and the outside, by the least that will do: a door, a stair, a passage or a tunnel."""

from collections.abc import Iterator
from contextlib import suppress
from heapq import merge
from itertools import islice
from random import Random

from msgspec.structs import replace

from housewright.editing.operations import openings, stairs
from housewright.editing.operations.massing.land import Land
from housewright.editing.operations.rooms.purposes import nearest_rooms
from housewright.editing.operations.stairs.tunnels import earth_round, laid, with_level_under
from housewright.editing.passages.ends import End, doors_into, doors_out, ladders_into, ladders_out
from housewright.editing.passages.routes import Route, Router
from housewright.editing.trials import Operation, Operations, Trial
from housewright.errors import HousewrightError
from housewright.model.building import Building
from housewright.model.cellars import HATCH_KERB_M
from housewright.model.edits import OUTSIDE, AddOpening, AddPassage, AddStair, Edit, Where
from housewright.model.geometry import Rect
from housewright.model.levels import GROUND_LEVEL
from housewright.model.secrets import hidden_rooms

MOST_DIRECT = 2  # of the trials, so that some are left for passages
POSTERN_COST = 40.0  # in cells of passage, for leaving by the outer wall where a tunnel is possible


def _added(building: Building, edit: AddPassage, rng: Random) -> Iterator[Trial]:
    names = [name for name in (edit.start, edit.end) if name]
    if edit.start == edit.end:
        raise HousewrightError("A passage needs two different ends.")
    if void := next((name for name in names if building.room(name).void), None):
        raise HousewrightError(f"{void} has no floor.")
    levels = [building.storey_of(name).level if name else GROUND_LEVEL for name in (edit.start, edit.end)]
    where = f"from {edit.start or 'outside'} to {edit.end or 'the outside'}"
    if max(levels) - min(levels) > 1:
        raise HousewrightError(f"A passage climbs one storey at most, and can't lead {where}.")
    # An open way would give away a hidden room.
    secret = edit.secret or not hidden_rooms(building).isdisjoint(names)
    if len(names) > 1:
        with suppress(HousewrightError):
            yield from islice(_direct(building, replace(edit, secret=secret), rng), MOST_DIRECT)
    choices = [min(levels)]
    if levels[0] == levels[1] >= GROUND_LEVEL:  # it may pass under the floor
        choices.append(levels[0] - 1)
    deeper = (
        with_level_under(building, building.ground_storey, rng) if min(choices) < GROUND_LEVEL else building
    )
    sites = {level: deeper if level < GROUND_LEVEL else building for level in choices}
    for route in merge(
        *(_routes(sites[level], edit, level) for level in choices), key=lambda each: each.cost
    ):
        yield from laid(building, sites[route.level], route, secret, edit.name)
    needs = "A passage follows the walls of rooms that can spare a cell, and takes no stair, needed door or last window"
    if OUTSIDE in (edit.start, edit.end) and max(levels) <= GROUND_LEVEL:
        needs = f"A tunnel needs a place to start, and ground for a hatch within {HATCH_KERB_M:g} m below the floor"
    raise HousewrightError(f"There is no way {where}. {needs}.")


def _direct(building: Building, edit: AddPassage, rng: Random) -> Iterator[Trial]:
    """Yields the doors between two rooms that share a wall, or the stairs between two that lie one over the other."""
    where = Where(edit.start, edit.end)
    if building.room(edit.end) in building.rooms_beside(edit.start):
        door = AddOpening("door", where, secret=edit.secret)
        for trial in openings.OPERATIONS[AddOpening, None].trials(building, door, rng):
            yield trial._replace(said=f"{trial.said}. The rooms share a wall, and so need no passage")
    elif not set(building.room(edit.start).cells()).isdisjoint(building.room(edit.end).cells()):
        yield from stairs.OPERATIONS[AddStair, None].trials(
            building, AddStair(where, secret=edit.secret), rng
        )


def _routes(building: Building, edit: AddPassage, level: int) -> Iterator[Route]:
    def ends(name: str) -> Iterator[End]:
        if name != OUTSIDE:
            is_level = building.storey_of(name).level == level
            return (doors_into if is_level else ladders_into)(building, building.room(name))
        if level == GROUND_LEVEL:
            return (end._replace(cost=end.cost + POSTERN_COST) for end in doors_out(building))
        land = Land(building)
        return (end for end in ladders_out(building) if _is_level_at(land, end))

    router = Router(building, level, {edit.start, edit.end}, earth_round(building))
    return router.routes(ends(edit.start), ends(edit.end))


def _is_level_at(land: Land, end: End) -> bool:
    """Whether the ground round a hatch is near enough to the level of the floor, and no higher."""
    cut, fill = land.earthworks(Rect.around([end.cell, *end.stair_cells()]).grown(1))
    return cut == 0 and fill <= HATCH_KERB_M


def _nearest(building: Building, edit: AddPassage) -> Iterator[Edit]:
    """Yields a door or a stair out of the building, or else passages that go part of the way."""
    start, end = (edit.start, edit.end) if edit.start else (edit.end, edit.start)
    if not start:
        return
    level = building.storey_of(start).level
    reached = [room for room in nearest_rooms(building, end or start) if room.id != start]
    if end == OUTSIDE:
        ground = [room.id for room in reached if building.storey_of(room).on_ground]
        if level == GROUND_LEVEL:
            yield AddOpening("door", Where(start, OUTSIDE), secret=edit.secret)
        yield from (AddPassage(name, OUTSIDE, edit.secret, edit.name) for name in ground[:2])
        yield AddOpening("door", Where(beside=OUTSIDE), secret=edit.secret)
        return
    near = [room for room in reached if abs(building.storey_of(room).level - level) <= 1]
    beside = [room for room in near if room in building.rooms_beside(start)]
    yield from (replace(edit, start=start, end=room.id) for room in (*near[:2], *beside))


OPERATIONS: Operations = {(AddPassage, None): Operation(_added, _nearest)}
