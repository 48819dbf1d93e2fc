"""Finishes a change to the rooms' rects that was made by hand, and left an overlap, a gap or a room in pieces.

Where only one of two rooms has been edited, the doors and the furniture still show where their wall was. The room
that agrees with them is the one that was forgotten, and so it is the one that changes.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from itertools import islice

from msgspec.structs import replace

from housewright.checks import Fault
from housewright.editing.floors import Transfers, handed_over
from housewright.editing.floors.flaws import rooms_round
from housewright.editing.floors.heirs import heirs_to
from housewright.editing.repairs.faulty import rooms_at_fault
from housewright.editing.trials import Mending
from housewright.model.building import Building
from housewright.model.geometry import Cell, Rect, Side, cells_of, is_connected, regions
from housewright.model.headroom import Headroom
from housewright.model.outline import within_squares
from housewright.model.storey import Room, Storey
from housewright.model.things import new_ids
from housewright.solids.exits import modules_of

MOST_CELLS_VISITED = 50_000  # in one round of one repair
WIDEST_SLIT_M = 3.1  # a wider gap is taken for a room that was deleted
ENCLOSED_SHARE = 0.5  # of the walls round such a room, that other rooms must have for its floor to be kept


def without_overlaps(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    for level in dict.fromkeys(fault.level for fault in faults if fault.level is not None):
        claims: defaultdict[Cell, list[str]] = defaultdict(list)
        for room in building.storey(level).rooms:
            for cell in set(room.cells()):
                claims[cell].append(room.id)
        pairs = sorted({(names[0], names[-1]) for names in claims.values() if len(names) > 1})
        for pair in pairs[: _mistakes_per_round(building)]:
            rooms = [room for room in building.storey(level).rooms if room.id in pair]
            if len(rooms) == 2 and (shared := set(rooms[0].cells()) & set(rooms[1].cells())):
                building = _settled(building, level, shared, *rooms, held=mending.held)
    return building


def _mistakes_per_round(building: Building) -> int:
    """How many mistakes are mended in one round. Each takes a pass over a storey, and there may be thousands."""
    return max(1, MOST_CELLS_VISITED // (building.size[0] * building.size[1]))


def _settled(building: Building, level: int, shared: Set[Cell], *rooms: Room, held: Set[str]) -> Building:
    """The building with some cells in just one of the two rooms that claim them."""

    def merit(choice: tuple[Room, Room]) -> tuple[bool, bool, bool, int, bool]:
        keeps, yields = choice
        left, after = set(yields.cells()) - shared, outcome(choice)
        is_whole = is_connected(left) and _spares_stairs(after, level, shared)
        return (
            yields.id not in held,
            bool(left),
            is_whole,
            _misfits(after, level, shared),
            bool(left) == (keeps is rooms[1]),
        )

    def outcome(choice: tuple[Room, Room]) -> Building:
        return handed_over(building, level, dict.fromkeys(sorted(shared), choice[0]))

    return outcome(max(((rooms[0], rooms[1]), (rooms[1], rooms[0])), key=merit))


def _spares_stairs(building: Building, level: int, cells: Set[Cell]) -> bool:
    room_at = building.storey(level).room_at.get
    flights = (stair.cells() for stair in building.stairs_at(level))
    return all(len(set(map(room_at, flight))) == 1 for flight in flights if not cells.isdisjoint(flight))


def _misfits(building: Building, level: int, cells: Set[Cell]) -> int:
    """How many things by some cells disagree with the walls. It is least for the walls as they were before an edit."""
    storey, near = building.storey(level), Rect.around(cells).grown(1)
    room_at, count = storey.room_at.get, 0
    for way in storey.openings:
        if near.overlap(Rect.around(way.span.beside())):
            pairs = {(room_at(one), room_at(other)) for one, other in way.span.flanks()}
            count += any(one is other for one, other in pairs) or (len(pairs) > 1 and way.is_shut)
    for piece in (piece for piece in storey.furniture if near.overlap(piece.rect)):
        homes, behind = set(map(room_at, piece.rect.cells())), piece.rect.beyond(piece.facing.opposite)
        is_unbacked = not building.design(piece).centred and homes == set(map(room_at, behind.cells()))
        count += len(homes) > 1 or is_unbacked
    entered = {room.id for way in storey.openings if way.passable for room in storey.rooms_beside(way.span)}
    count += sum(room.id not in entered for room in storey.rooms)
    placed = (each for each in building.modules if each.level == level and near.overlap(each.rect))
    return count + sum(
        (room := room_at(each.rect[:2])) is None or room.rects != (each.rect,) for each in placed
    )


def without_gaps(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    """The building with each slit between rooms closed, and with a neighbour on the floor of a deleted room."""
    if not mending.by_hand:  # an edit leaves only the gaps that it means to
        return building
    places = {fault.place for fault in faults if fault.place}
    for level in [storey.level for storey in building.picked()]:
        for gap in list(
            islice(_gaps(building, building.storey(level), places), _mistakes_per_round(building))
        ):
            if transfers := _across_slit(building, level, gap) or _to_heir(building, level, gap):
                building = handed_over(building, level, transfers)
    return building


def _gaps(building: Building, storey: Storey, faulty: Set[Cell]) -> Iterator[set[Cell]]:
    """Yields the parts of a storey that are in no room, and show signs of having been floor."""
    roofs = (rect for roof in building.roofs if roof.level == storey.level for rect in roof.rects)
    floor, over = set(cells_of(roofs)), building.over(storey.level)
    if storey.below_ground:
        floor |= over.room_at.keys() & set(Rect.enclosing(storey.rects).cells())
    elif not over.attic:
        hung = {placed.room for placed, module in modules_of(building, "room") if module.projects}
        floor.update(
            cells_of(r for room in over.rooms if not (room.projects or room.id in hung) for r in room.rects)
        )
    if storey.on_ground and building.undercroft:
        floor.update(cells_of(building.undercroft.rects))
    if storey.above_ground and (storey.attic or not building.roofs):
        stacks = {chimney.at for chimney in building.chimneys}
        within = building.under(storey.level).room_at.keys() - storey.room_at.keys() - stacks
        floor.update(filter(Headroom(building, storey).stands, within) if storey.attic else within)
    for gap in regions(sorted(floor - storey.room_at.keys())):
        if storey.is_main and building.roofs:
            yield from [gap] * (not faulty.isdisjoint(gap))
        # Under the ground and in the roof many cells never were floor, so only a door is proof.
        elif not storey.attic and len(gap) < Rect.around(gap).area:
            yield from _slits_at_doors(storey, gap)
        elif _has_door(storey, gap):
            yield gap


def _slits_at_doors(storey: Storey, gap: Set[Cell]) -> Iterator[set[Cell]]:
    """Yields the parts of a gap that are one cell wide between two rooms, and have a door on them."""
    for side in (Side.NORTH, Side.WEST):
        flanked = (
            c for c in sorted(gap) if side.of(c) in storey.room_at and side.opposite.of(c) in storey.room_at
        )
        yield from (slit for slit in regions(flanked) if _has_door(storey, slit))


def _has_door(storey: Storey, gap: Set[Cell]) -> bool:
    """Whether a way leads from a gap into a room, as none does where only an outer wall has been moved in."""
    ways = (way for way in storey.openings if way.passable and not gap.isdisjoint(way.span.beside()))
    return any(storey.rooms_beside(way.span) for way in ways)


def _across_slit(building: Building, level: int, gap: Set[Cell]) -> Transfers:
    """If a gap is a strip that one room has left, the rooms on its other side, which then reach across it."""
    storey, rect, choices = building.storey(level), Rect.around(gap), []
    for side in Side if rect.area == len(gap) else ():
        near, far = (
            [storey.room_at.get(cell) for cell in rect.beyond(s).cells()] for s in (side, side.opposite)
        )
        is_thin = rect.length(side) <= len(near) and rect.length(side) * building.cell <= WIDEST_SLIT_M
        if is_thin and (former := near[0]) and set(near) == {former} and any(far):
            misfits = _misfits(handed_over(building, level, dict.fromkeys(sorted(gap), former)), level, gap)
            offset = 0 if side.step[1] else 1
            transfers = {cell: room for cell in sorted(gap) if (room := far[cell[offset] - rect[offset]])}
            choices.append((misfits, transfers, former))
    if not choices or _was_a_passage(storey, gap):
        return {}
    _, transfers, former = min(choices, key=lambda choice: choice[0])
    is_spared = _spares_stairs(handed_over(building, level, transfers), level, gap)
    return transfers if is_spared else dict.fromkeys(sorted(gap), former)


def _was_a_passage(storey: Storey, gap: Set[Cell]) -> bool:
    """Whether a gap has doors in both of its long sides, as a slit never has."""
    rect = Rect.around(gap)
    sides = (side for side in Side if rect.length(side) <= rect.side(side).length)
    return all(not storey.way_at.keys().isdisjoint(rect.side(side).edges()) for side in sides)


def _to_heir(building: Building, level: int, gap: Set[Cell]) -> Transfers:
    """The neighbour that takes the floor of a deleted room. A wing, or a strip by an outer wall, is meant to go."""
    storey = building.storey(level)
    around = rooms_round(storey, gap)
    is_needed = not gap.isdisjoint(building.over(level).room_at.keys() | building.flight_cells(level))
    is_enclosed = 1 - around.count(None) / len(around) >= ENCLOSED_SHARE
    if not (None not in around or ((is_needed or is_enclosed) and _has_door(storey, gap))):
        return {}
    return next((dict.fromkeys(sorted(gap), heir) for heir in heirs_to(building, storey, gap)), {})


def with_rooms_whole(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    """The building with each piece of a room but its largest made a room, or given to a neighbour if it is a sliver."""
    for room in rooms_at_fault(building, faults[: _mistakes_per_round(building)]):
        room, level = (
            building.room(room),
            building.storey_of(room).level,
        )  # it may have taken an earlier piece
        _, *pieces = sorted(regions(room.cells()), key=len, reverse=True)
        for piece in pieces[: _mistakes_per_round(building)] if room.id not in mending.held else ():
            heirs = heirs_to(building, building.storey(level), piece, room.roofed)
            is_room = within_squares(piece, 2) or building.brief.kind(room.kind).access == "circulation"
            new = replace(room, id=new_ids(building).next(room.kind), rects=(), notes="")
            taker = next((heir for heir in heirs if not is_room and heir.id not in mending.held), new)
            building = handed_over(building, level, dict.fromkeys(sorted(piece), taker))
    return building
