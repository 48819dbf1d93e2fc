"""Furniture, room by room.

A room goes down its list in data/furnishings.toml, and sets each group in the best place that is left: see
`walls` and `middles`. `floor` refuses a place that would block a way or shut off some floor, so no piece is moved.
A room that lacks something needed is begun again, with that first.
"""

import math
from collections.abc import Callable, Collection, Iterator
from functools import partial
from random import Random

from msgspec.structs import replace

from housewright.errors import HousewrightError
from housewright.model.building import Building
from housewright.model.furnishing import FLUE_M, MAX_COUNT, Catalogue, Entry, RoomList, choices
from housewright.model.furniture import usual_designs
from housewright.model.geometry import Cell, Rect
from housewright.model.limits import HOME_CELL_M
from housewright.model.mirrors import axes_of, mirrors_in
from housewright.model.plan import Ids
from housewright.model.storey import Furniture, Room, Storey
from housewright.model.style import style_of
from housewright.solids.exits import modules_of
from housewright.stages.furnishing.clearances import Clearance, clearances
from housewright.stages.furnishing.figures import Member
from housewright.stages.furnishing.floor import RoomFloor
from housewright.stages.furnishing.middles import in_rows, in_the_middle
from housewright.stages.furnishing.stock import AvailableFurniture
from housewright.stages.furnishing.walls import against_walls

ATTEMPTS = 5  # at a room that lacks something needed


def furnish(
    building: Building, rng: Random, own: Catalogue | None = None, rooms: Collection[str] | None = None
) -> Building:
    """The building with the rooms of some ids furnished afresh, or all of them.

    Each room has a random stream of its own, so a change to one alters no other. Without `own`, the building's file
    says what is the user's.
    """
    if building.cell < HOME_CELL_M[0]:
        raise HousewrightError(
            f"Nobody could pass between furniture on cells of {building.cell:g} m. "
            f"Use a cell of {HOME_CELL_M[0]:g} m or more, or leave the building unfurnished."
        )
    own = own or building.furnishings or Catalogue()
    stock = AvailableFurniture(building, own)
    every_room = (room.id for storey in building.storeys for room in storey.rooms)
    wanted = set(every_room if rooms is None else rooms)
    cleared = [clearances(building, storey) for storey in building.storeys]
    staying = [[p for p in s.furniture if room_id_of(p, s) not in wanted] for s in building.storeys]
    ids = Ids(piece.id for pieces in staying for piece in pieces)
    # A room that the user has made a model of has its furniture in that model.
    wanted -= {placed.room for placed, module in modules_of(building, "room") if module.model}
    storeys, seed = [], rng.random()
    for storey, clearance, pieces in zip(building.storeys, cleared, staying, strict=True):
        for (kind, *_), rect, facing in _members(building, storey, clearance, wanted, stock, seed):
            design = stock.designs[kind]
            pieces.append(Furniture(ids.next(kind), kind, rect, facing, design.blocks, design.hides))
        storeys.append(storey.with_furniture(pieces))
    present = {piece.kind for storey in storeys for piece in storey.furniture}
    designs = {
        kind: design
        for kind, design in stock.designs.items()
        if kind in present or design != usual_designs().get(kind)
    }
    lists = replace(own, designs={})
    furnishings = None if lists == Catalogue() else lists
    return replace(building, storeys=tuple(storeys), designs=designs, furnishings=furnishings)


def room_id_of(piece: Furniture, storey: Storey) -> str | None:
    """The id of the room that a piece furnishes, or None for a pool or a piece that stands out of doors."""
    room = storey.room_at.get(piece.rect[:2])
    return None if room is None or piece.is_pool else room.id


def _members(
    building: Building,
    storey: Storey,
    cleared: dict[str, Clearance],
    wanted: set[str],
    stock: AvailableFurniture,
    seed: float,
) -> Iterator[Member]:
    """The pieces of the wanted rooms. A room that mirrors one of its own kind is furnished as its image."""
    axes = axes_of(building, at_least_left_right=style_of(building.brief).mirrored_furniture)
    twins = [(mirror, mirror.twins(storey)) for mirror in mirrors_in(*axes)]
    stacks = [stack.at for stack in building.chimneys if stack.level >= storey.level]
    done: dict[str, list[Member]] = {}
    false_hearths = (way.span for way in storey.openings if way.secret and way.disguise == "hearth")
    has_hearth = {room.id for span in false_hearths for room in storey.rooms_beside(span)}
    for room in (room for room in storey.rooms if not room.void):
        lines = stock.list_for(room)
        near = [] if room.id in has_hearth else _within_reach(room, stacks, building.cell)
        for mirror, images in twins:
            twin = images.get(room.id)
            if (
                twin
                and twin.id in done
                and stock.list_for(twin) == lines
                and cleared[twin.id].mirrored(mirror) == cleared[room.id]
                and set(map(mirror.cell, _within_reach(twin, stacks, building.cell))) == set(near)
            ):
                done[room.id] = [
                    Member(m.traits, mirror.rect(m.rect), mirror.side(m.facing)) for m in done[twin.id]
                ]
                break
        else:
            own_axes = (mirror for mirror, images in twins[:2] if images.get(room.id) is room)
            empty = partial(RoomFloor, room, cleared[room.id], building.cell, near, next(own_axes, None))
            done[room.id] = _arranged(empty, lines, stock, Random(f"{seed}/{room.id}"))
        if room.id in wanted:
            yield from done[room.id]


def _arranged(
    empty: Callable[[], RoomFloor], lines: RoomList, stock: AvailableFurniture, rng: Random
) -> list[Member]:
    """The first attempt of those that lack least."""
    floor, attempts = empty(), list[tuple[int, list[Member]]]()
    area, width = floor.area * floor.cell**2, min(floor.main[2:]) * floor.cell
    entries = list(stock.entries(lines, area, width, rng))
    while True:
        lacking = []
        for index, entry in enumerate(entries):
            count, before = _wanted(floor, entry, area), len(floor.members)
            _set_down(floor, entry, count, stock, rng)
            if entry.needed and count > 0 and len(floor.members) == before:
                lacking.append(index)
        attempts.append((len(lacking), floor.members))
        if not lacking or len(attempts) == ATTEMPTS:
            return min(attempts, key=lambda attempt: attempt[0])[1]
        entries.insert(0, entries.pop(lacking[-1]))
        floor = empty()


def _within_reach(room: Room, stacks: list[Cell], cell: float) -> list[Cell]:
    """The chimneys that a hearth in it might use."""
    west, north, w, h = Rect.enclosing(room.rects).grown(int(FLUE_M / cell))
    return [(x, y) for x, y in stacks if west <= x < west + w and north <= y < north + h]


def _wanted(floor: RoomFloor, entry: Entry, area: float) -> int:
    count = int(area / entry.per) if entry.per else MAX_COUNT if entry.count else 1
    count = min(count, MAX_COUNT if entry.count is None else entry.count)
    if entry.counting:
        [kinds, *_] = choices(entry.counting)
        count -= sum(member.traits.kind in kinds for member in floor.members)
    return count


def _set_down(floor: RoomFloor, entry: Entry, count: int, stock: AvailableFurniture, rng: Random) -> None:
    balanced, filled = count > 1, 0
    for tier in choices(entry.put) if entry.put else ():
        rng.shuffle(tier)
        for index, name in enumerate(tier):
            if count <= 0:
                return
            stance, figures = stock.group(name).stands, stock.figures(name, floor.stride)
            if not figures or (stance == "chimney" and not floor.chimneys):
                continue
            if stance == "middle":
                # Unless most are filled, the next choice gets the same bays, and takes the empty ones.
                if (filled := filled + in_the_middle(floor, figures, count, rng)) >= count - count // 4:
                    return
            elif stance in ("rows", "ranks"):
                count -= in_rows(floor, figures, count, ranks=stance == "ranks")
            else:
                share = math.ceil(count / (len(tier) - index))
                count -= against_walls(floor, figures, stance, share, balanced, rng)
