"""Furniture, room by room.

A room goes down its list in data/furnishings.toml, and sets each group in the best place that is left: see
`walls` and `middles`. `floor` refuses a place that would block a way or shut off some floor, so no piece is moved.
A room that lacks something needed is begun again, with that first. Pinned pieces stay, and count toward the list.
"""

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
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
from housewright.stages.furnishing.clearances import clearances
from housewright.stages.furnishing.figures import Member
from housewright.stages.furnishing.floor import RoomFloor
from housewright.stages.furnishing.middles import in_rows, in_the_middle
from housewright.stages.furnishing.stock import AvailableFurniture
from housewright.stages.furnishing.walls import against_walls

ATTEMPTS = 5  # at a room that lacks something needed


def furnish(
    building: Building,
    rng: Random,
    own: Catalogue | None = None,
    rooms: Collection[str] | None = None,
    variety: float = 1.0,
) -> Building:
    """The building with the rooms of some ids furnished afresh, or all of them.

    Pinned pieces stay, and a room whose contents are pinned is left as it is. Each room has a random stream of its
    own, so a change to one alters no other. Without `own`, the building's file says what is the user's. With more
    `variety`, the choice of a wall is left more to chance.
    """
    refuse_small_cells(building)
    own = own or building.furnishings or Catalogue()
    stock = AvailableFurniture(building, own)
    wanted = {r.id for r in building.rooms if not r.contents_pinned and (rooms is None or r.id in rooms)}
    building = emptied(building, wanted)
    ids = Ids(
        part.id for s in building.storeys for parts in (s.rooms, s.openings, s.furniture) for part in parts
    )
    # A room that the user has made a model of has its furniture in that model.
    wanted -= {placed.room for placed, module in modules_of(building, "room") if module.model}
    storeys, seed = [], rng.random()
    for storey in building.storeys:
        pieces = list(storey.furniture)
        for (kind, *_), rect, facing in _members(building, storey, wanted, stock, seed, variety):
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


def refuse_small_cells(building: Building) -> None:
    if building.cell < HOME_CELL_M[0]:
        raise HousewrightError(
            f"Nobody could pass between furniture on cells of {building.cell:g} m. "
            f"Use a cell of {HOME_CELL_M[0]:g} m or more, or leave the building unfurnished."
        )


def room_id_of(piece: Furniture, storey: Storey) -> str | None:
    """The id of the room that a piece furnishes, or None for a pool or a piece that stands out of doors."""
    room = storey.room_at.get(piece.rect[:2])
    return None if room is None or piece.is_pool else room.id


def emptied(building: Building, rooms: Collection[str]) -> Building:
    """The building with no furniture in the rooms of some ids, but for pools and what is pinned."""
    ids = {room.id for room in building.rooms if room.id in rooms and not room.contents_pinned}
    storeys = (
        storey.with_furniture([p for p in storey.furniture if p.pinned or room_id_of(p, storey) not in ids])
        for storey in building.storeys
    )
    return replace(building, storeys=tuple(storeys))


def chimneys_near(building: Building, storey: Storey, room: Room) -> list[Cell]:
    """The chimneys that a hearth in a room might use."""
    west, north, w, h = Rect.enclosing(room.rects).grown(int(FLUE_M / building.cell))
    stacks = (stack.at for stack in building.chimneys if stack.level >= storey.level)
    return [(x, y) for x, y in stacks if west <= x < west + w and north <= y < north + h]


def _members(
    building: Building,
    storey: Storey,
    wanted: set[str],
    stock: AvailableFurniture,
    seed: float,
    variety: float,
) -> Iterator[Member]:
    """The new pieces of the wanted rooms. A room that mirrors an earlier one of its kind is furnished as its image."""
    rooms = {room.id: room for room in storey.rooms if not room.void}
    if wanted.isdisjoint(rooms):
        return
    axes = axes_of(building, at_least_left_right=style_of(building.brief).mirrored_furniture)
    twins = [(mirror, mirror.twins(storey)) for mirror in mirrors_in(*axes)]
    sources = wanted.union(images[id].id for _, images in twins for id in wanted if id in images)
    cleared, order = clearances(building, storey, sources), {id: index for index, id in enumerate(rooms)}
    false_hearths = (way.span for way in storey.openings if way.secret and way.disguise == "hearth")
    has_hearth = {room.id for span in false_hearths for room in storey.rooms_beside(span)}
    kept: dict[str | None, list[Member]] = {}
    for piece in (piece for piece in storey.furniture if piece.pinned):
        kept.setdefault(room_id_of(piece, storey), []).append(stock.member(piece))

    @cache
    def members_of(id: str) -> list[Member]:
        room, pinned = rooms[id], kept.get(id, [])
        lines = stock.list_for(room)
        near = [] if id in has_hearth else chimneys_near(building, storey, room)
        for mirror, images in () if pinned else twins:
            twin = images.get(id)
            if (
                twin
                and order.get(twin.id, math.inf) < order[id]
                and twin.id in cleared
                and twin.id not in kept
                and stock.list_for(twin) == lines
                and cleared[twin.id].mirrored(mirror) == cleared[id]
                and set(map(mirror.cell, chimneys_near(building, storey, twin))) == set(near)
            ):
                return [
                    Member(m.traits, mirror.rect(m.rect), mirror.side(m.facing)) for m in members_of(twin.id)
                ]
        axis = next((mirror for mirror, images in twins[:2] if images.get(id) is room), None)

        def begun() -> RoomFloor:
            floor = RoomFloor(room, cleared[id], building.cell, near, axis)
            floor.variety = variety
            for member in pinned:
                floor.keep(member)
            return floor

        return _arranged(begun, lines, stock, Random(f"{seed}/{id}"))[len(pinned) :]

    for id in rooms:
        if id in wanted:
            yield from members_of(id)


def _arranged(
    begun: Callable[[], RoomFloor], lines: RoomList, stock: AvailableFurniture, rng: Random
) -> list[Member]:
    """The first attempt of those that lack least. Each begins with a floor that holds only the pinned pieces."""
    floor, attempts = begun(), list[tuple[int, list[Member]]]()
    area, width = floor.area * floor.cell**2, min(floor.main[2:]) * floor.cell
    listed = list(stock.entries(lines, area, width, rng))
    met = _met_already(floor, listed, area, stock)
    entries = [(entry, met[index]) for index, entry in enumerate(listed)]
    while True:
        lacking = []
        for index, (entry, had) in enumerate(entries):
            count, before = _wanted(floor, entry, area) - had, len(floor.members)
            _set_down(floor, entry, count, stock, rng)
            if entry.needed and count > 0 and len(floor.members) == before:
                lacking.append(index)
        attempts.append((len(lacking), floor.members))
        if not lacking or len(attempts) == ATTEMPTS:
            return min(attempts, key=lambda attempt: attempt[0])[1]
        entries.insert(0, entries.pop(lacking[-1]))
        floor = begun()


def _met_already(
    floor: RoomFloor, entries: Sequence[Entry], area: float, stock: AvailableFurniture
) -> Counter[int]:
    """How many of each entry, by its index, the pieces on a floor stand for.

    A piece counts toward the entry that most prefers its kind, or else toward one of a kind that it can stand in for.
    """
    met: Counter[int] = Counter()

    def asking_for(kinds: Collection[str]) -> list[int]:
        ranked = sorted(
            (rank, index)
            for index, entry in enumerate(entries)
            for rank, tier in enumerate(choices(entry.put) if entry.put else ())
            if any(stock.chief_of(name) in kinds for name in tier)
        )
        return [index for _, index in ranked]

    for kind in (member.traits.kind for member in floor.members):
        for index in asking_for([kind]) or asking_for(stock.stand_ins(kind)):
            counts_itself = kind in choices(entries[index].counting or "")[0]
            if not counts_itself and met[index] < _wanted(floor, entries[index], area):
                met[index] += 1
                break
    return met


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
