"""Digs one cellar room under a room, of about its size, with a stair down from it."""

from collections.abc import Iterator, Set
from itertools import islice
from random import Random

from msgspec.structs import replace

from housewright.editing.floors import handed_over
from housewright.editing.floors.flaws import least_width
from housewright.editing.openings.changes import without_openings
from housewright.editing.operations.stairs.aims import NOUNS, name_of
from housewright.editing.operations.stairs.tunnels import with_level_under
from housewright.editing.stairs.access import forms_between
from housewright.editing.stairs.floors import with_stair
from housewright.editing.stairs.places import StairSite, WantedStair
from housewright.editing.trials import Trial
from housewright.editing.walling import walled_like_neighbours
from housewright.errors import HousewrightError
from housewright.model.building import Building
from housewright.model.edits import OUTSIDE
from housewright.model.geometry import Cell, Rect, cells_of, regions
from housewright.model.kinds import RoomKind
from housewright.model.limits import MAX_CELLARS
from housewright.model.outline import within_squares
from housewright.model.secrets import hidden_rooms
from housewright.model.stair import StairForm
from housewright.model.storey import Room
from housewright.model.things import exchanged, new_ids
from housewright.stages.features.cellars import TRAPDOOR_UP_TO_M2
from housewright.stages.features.cellars.ceilings import with_vaults_and_posts
from housewright.stages.features.cellars.outlines import diggable

LEAST_SHARE = 0.4  # of a room's floor, that must have earth under it
MOST_STAIRS = 3  # places that are tried


def dug_under(
    building: Building, above: Room, purpose: RoomKind, size: tuple[int, int] | None, rng: Random
) -> Iterator[Trial]:
    """Yields the ways to dig a room under one that is on the ground or in a cellar, the best first."""
    storey, kind = building.storey_of(above), building.brief.kind(purpose.kind)
    if (level := storey.level - 1) < -MAX_CELLARS:
        raise HousewrightError(f"A building has at most {MAX_CELLARS} cellars, one under the other.")
    cells = _cells_under(building, above, kind, size)
    room = Room(new_ids(building).next(purpose.kind), purpose.kind, (), name=purpose.name, pinned=True)
    dug = with_level_under(building, storey, rng)
    wells = (way.id for way in dug.storey(level).openings if not cells.isdisjoint(way.span.beside()))
    dug = handed_over(without_openings(dug, level, *wells), level, dict.fromkeys(sorted(cells), room))
    dug = exchanged(dug, {room.id: walled_like_neighbours(dug, level, dug.room(room.id))})
    new, said = frozenset([room.id]), f"Dug {room.id} under {above.id}, on storey {level}"
    trial = Trial(dug, said, new, new)
    for each in with_stairs_down(trial, above, room.id):
        yield each._replace(building=with_ceiling(each.building, room.id, rng))
    if dug.rooms_beside(room.id):
        yield trial._replace(building=with_ceiling(dug, room.id, rng))
    raise HousewrightError(f"{above.id} has no place for a stair or a trapdoor down to a cellar.")


def with_stairs_down(trial: Trial, above: Room, name: str) -> Iterator[Trial]:
    """Yields a trial with each of the best stairs from a room down to the new one of some id."""
    building = trial.building
    level, secret = building.storey_of(name).level, building.brief.kind(building.room(name).kind).secret
    is_small = above.area * building.cell**2 < TRAPDOOR_UP_TO_M2
    forms: list[StairForm] = ["ladder", "flight"] if secret or is_small else forms_between(building, level)
    wanted = WantedStair(level, forms, [above.id, name], hatch=secret)
    if secret or above.id in hidden_rooms(building):
        others = (OUTSIDE, *(room.id for room in building.rooms_beside(name)))
        trial = trial._replace(apart=frozenset(frozenset((name, other)) for other in others))
    for stair in islice(StairSite(building, level).places(wanted), MOST_STAIRS):
        made = with_stair(building, stair := replace(stair, secret=secret, pinned=True))
        said = f"{trial.said}, with {name_of(made, stair)}, {NOUNS[stair.form]} down from {above.id}"
        yield trial._replace(building=made, said=said)


def with_ceiling(building: Building, name: str, rng: Random) -> Building:
    """The building with the vault or the posts that a new room of a cellar needs."""
    storey = building.storey_of(name)
    alone = replace(storey, rooms=(building.room(name),))
    held = with_vaults_and_posts(building, [alone], rng).storey(storey.level)
    columns = tuple(dict.fromkeys((*storey.columns, *held.columns)))
    return exchanged(building.with_storeys(replace(storey, columns=columns)), {name: held.rooms[0]})


def _cells_under(building: Building, above: Room, kind: RoomKind, size: tuple[int, int] | None) -> Set[Cell]:
    """The earth under a room, or under a rect of some size at its middle. Under a small room it is a little more."""
    below, own = building.under(building.storey_of(above).level), set(above.cells())
    earth = diggable(building) - below.room_at.keys() - building.ground_storey.lined_cells
    earth -= {cell for way in below.openings if way.passable or way.pinned for cell in way.span.beside()}
    if size:
        x, y, width, depth = Rect.enclosing(above.rects)
        if size[0] * size[1] <= len(earth):
            corners = sorted(
                earth, key=lambda at: (_off(at[0], size[0], x, width) + _off(at[1], size[1], y, depth), at)
            )
            rects = (Rect(*at, *size) for at in corners)
            for rect in (each for each in rects if any(map(each.overlap, above.rects))):
                if earth.issuperset(rect.cells()):
                    return set(rect.cells())
        raise HousewrightError(
            f"There is no place under {above.id} for a room of {size[0]} × {size[1]} cells."
        )
    width = max(2, least_width(kind, building.cell))
    for wanted in (own, set(cells_of(rect.grown(1) for rect in above.rects))):
        parts = regions(sorted(within_squares(earth & wanted, width)))
        cells = max(parts, key=lambda part: len(part & own), default=set[Cell]())
        is_enough = wanted is not own or 2 * len(cells) * building.cell**2 >= kind.area[0]
        if is_enough and len(cells & own) >= LEAST_SHARE * len(own):
            return cells
    raise HousewrightError(f"There is no earth to dig under {above.id}, or too little.")


def _off(start: int, length: int, other_start: int, other_length: int) -> float:
    """How far apart the middles of two stretches are."""
    return abs(start - other_start + (length - other_length) / 2)
