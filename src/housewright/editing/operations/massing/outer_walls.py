"""Gives cells of one storey to rooms, or to the open air, and takes along what is in and on the walls that move.

A wall has moved if, straight out from it or straight in, its room now meets the air again.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from housewright.model.building import Building
from housewright.model.classical import Column
from housewright.model.geometry import Cell, Side, Span, neighbours, stretches
from housewright.model.outline import rects_of
from housewright.model.recesses import RECESSES
from housewright.model.storey import Furniture, Opening, Room, Storey
from housewright.model.transform import Transform

Owners = Mapping[Cell, str | None]  # for each cell that changes, the id of its room, or None for the open air
ATTACHED = (*RECESSES, "balcony")  # the kinds of room that go with the wall that they are built on


class Push(NamedTuple):
    """How an edge of an outer wall moves."""

    facing: Side
    cells: int  # outward, or inward if negative

    @property
    def move(self) -> Transform:
        return Transform(*self.facing.steps(self.cells), rounds=True)

    def swept(self, inside: Cell) -> list[Cell]:
        """The cells that it gains or gives up, for the edge of a cell."""
        return self.facing.swept(inside, self.cells)


def pushes(old: Mapping[Cell, str], owners: Owners) -> dict[Span, Push]:
    """The move of each outer edge that has one, given the id of the room that each cell was in."""
    found = {}
    for cell in {near for changed in owners for near in (changed, *neighbours(changed))} & old.keys():
        for side in (side for side in Side if side.of(cell) not in old):
            way = side if owners.get(cell, old[cell]) else side.opposite
            end, count = cell, 0
            if way is side:
                while owners.get(side.of(end)) and side.of(end) not in old:
                    end, count = side.of(end), count + 1
                is_wall = not owners.get(side.of(end), old.get(side.of(end)))
            else:
                while end in old and owners.get(end, old[end]) is None:
                    end, count = way.of(end), count - 1
                is_wall = old.get(end) == old[cell]
            if count and is_wall:
                found[Span.between(cell, side.of(cell))] = Push(side, count)
    return found


def with_outline(building: Building, level: int, owners: Owners) -> Building:
    """The building with some cells of a storey in other hands. A room that is left with none is gone."""
    storey, owners = building.storey(level), dict(owners)
    attached = [room for room in storey.rooms if _is_attached(building, storey, room, owners)]
    old = {cell: room.id for cell, room in storey.room_at.items() if room not in attached}
    for room in attached:
        owners |= _carried_past(room, old, pushes(old, owners), owners)
    moves = pushes(old, owners)
    new = {cell: name for cell, name in {**old, **owners}.items() if name}
    changed = {name for cell in owners for name in (old.get(cell), owners[cell])}
    rooms = (
        replace(room, rects=rects_of(cell for cell in new if new[cell] == room.id))
        if room.id in changed
        else room
        for room in storey.rooms
    )
    steps = ((each, _push_of(each.top, moves)) for each in storey.steps)
    pediments = ((each, _push_of(each.span, moves)) for each in storey.pediments)
    made = replace(
        storey,
        rooms=tuple(room for room in rooms if room.rects),
        openings=tuple(
            found for way in storey.openings for found in _followed(way, storey, moves, old, new, attached)
        ),
        furniture=tuple(_drawn_out(piece, moves) for piece in storey.furniture),
        columns=tuple(dict.fromkeys(_with_its_wall(column, moves) for column in storey.columns)),
        steps=tuple(push.move.steps(each) if push else each for each, push in steps),
        pediments=tuple(
            replace(each, span=push.move.span(each.span)) if push else each for each, push in pediments
        ),
    )
    building = building.with_storeys(made)
    for room in attached:
        building = _with_attached(building, storey, room, old, moves, new)
    return building


def _is_attached(building: Building, storey: Storey, room: Room, owners: Owners) -> bool:
    """Whether a room is a bay or the like on a wall that is changing, and is not itself what is changed."""
    if (
        room.kind not in ATTACHED
        or room.id in owners.values()
        or None in (owners.get(c, "") for c in room.cells())
    ):
        return False
    return any(cell in owners for rect in room.rects for cell in rect.grown(1).cells())


def _joint(room: Room, old: Mapping[Cell, str]) -> list[tuple[Cell, Side]]:
    """The house's cells behind a room that is built on to it, each with the side on which that is."""
    return [(near, side.opposite) for cell in room.cells() for side in Side if (near := side.of(cell)) in old]


def _carried_past(room: Room, old: Mapping[Cell, str], moves: Mapping[Span, Push], owners: Owners) -> Owners:
    """The cells that change if a wall moves behind a bay as it does beside it."""
    joint = _joint(room, old)
    edges = {Span.between(cell, side.of(cell)) for cell, side in joint}
    hosts = {old[cell] for cell, _ in joint}
    beside = {
        moves.get(edge)
        for cell, side in joint
        for near in (end.of(cell) for end in side.across)
        if old.get(near) in hosts and side.of(near) not in old
        if (edge := Span.between(near, side.of(near))) not in edges
    }
    if (
        len(beside) != 1
        or (push := beside.pop()) is None
        or any(side is not push.facing for _, side in joint)
    ):
        return {}
    return {swept: old[cell] if push.cells > 0 else None for cell, _ in joint for swept in push.swept(cell)}


def _push_of(span: Span, moves: Mapping[Span, Push]) -> Push | None:
    """The move that all the edges of a span share, if they do."""
    found = {moves.get(edge) for edge in span.edges()}
    return found.pop() if len(found) == 1 else None


def _followed(
    way: Opening,
    storey: Storey,
    moves: Mapping[Span, Push],
    old: Mapping[Cell, str],
    new: Mapping[Cell, str],
    attached: Iterable[Room],
) -> Iterator[Opening]:
    """Yields an opening where its wall now is, unless its room is gone. The repairs place one that is in no wall."""
    beside = storey.rooms_beside(way.span)
    kept = [edge for edge in way.span.edges() if edge in moves or any(cell in new for cell in edge.beside())]
    if beside and all(room in attached for room in beside):
        yield way
    elif kept and (way.is_railed or storey.is_colonnade(way)):
        yield replace(way, span=_along_its_wall(way.span, moves.get(kept[len(kept) // 2]), old, new))
    elif push := _push_of(way.span, moves):
        yield push.move.opening(way)
    elif kept or any(room.id in new.values() for room in beside):
        yield way


def _along_its_wall(span: Span, push: Push | None, old: Mapping[Cell, str], new: Mapping[Cell, str]) -> Span:
    """The span of a rail or a colonnade, moved with its wall, and longer or shorter as that now is."""
    span = push.move.span(span) if push else span

    def rooms_at(index: int) -> tuple[str | None, ...]:
        return tuple(map(new.get, span.part(index).flanks()[0]))

    walls = Counter(pair for pair in map(rooms_at, range(span.length)) if pair[0] != pair[1])
    if not walls:
        return span
    ((rooms, _),) = walls.most_common(1)
    runs = stretches(index for index in range(span.length) if rooms_at(index) == rooms)
    first, stop = max(runs, key=lambda run: run[1] - run[0])
    while rooms_at(first - 1) == rooms and _is_new(span.part(first - 1), old, push):
        first -= 1
    while rooms_at(stop) == rooms and _is_new(span.part(stop), old, push):
        stop += 1
    return span.part(first, stop - first)


def _is_new(edge: Span, old: Mapping[Cell, str], push: Push | None) -> bool:
    """Whether an edge of a wall had no room beside it before the wall was moved."""
    was = push._replace(cells=-push.cells).move.span(edge) if push else edge
    return not any(cell in old for cell in was.beside())


def _with_its_wall(column: Column, moves: Mapping[Span, Push]) -> Column:
    for push in sorted({push for edge, push in moves.items() if column.stands_on(edge)}):
        column = replace(column, at=push.move.point(*column.at))
    return column


def _drawn_out(piece: Furniture, moves: Mapping[Span, Push]) -> Furniture:
    """A piece that has its back to a wall goes out with it. The repairs find places for those that a wall displaces."""
    back = piece.facing.opposite
    push = _push_of(piece.rect.side(back), moves)
    if push and push.cells > 0 and push.facing is back and not piece.pinned:
        return replace(piece, rect=push.move.rect(piece.rect))
    return piece


def _with_attached(
    building: Building,
    was: Storey,
    room: Room,
    old: Mapping[Cell, str],
    moves: Mapping[Span, Push],
    new: Mapping[Cell, str],
) -> Building:
    """The building with a bay or the like moved with its wall, whole, or pulled down if it has no place there."""
    storey, cells, joint = building.storey(was.level), set(room.cells()), _joint(room, old)
    found = {moves.get(Span.between(cell, side.of(cell))) for cell, side in joint}
    push = found.pop() if len(found) == 1 else None
    move = push.move if push else Transform()
    stands = all(move.cell(cell) in new for cell, _ in joint) and new.keys().isdisjoint(map(move.cell, cells))
    if stands and not push:
        return building
    own = {way.id for way in was.openings if (beside := was.rooms_beside(way.span)) and set(beside) == {room}}
    gone = set() if stands else {way.id for way in was.openings if room in was.rooms_beside(way.span)}
    lines = [line for line in storey.lines if not cells.isdisjoint(line.spans[0].beside())]
    pieces = [
        p for p in storey.furniture if p.id in {old.id for old in was.furniture if old.rect[:2] in cells}
    ]
    moved = replace(room, rects=tuple(map(move.rect, room.rects)))
    storey = replace(
        storey,
        rooms=tuple(moved if each is room else each for each in storey.rooms if stands or each is not room),
        openings=tuple(move.opening(w) if w.id in own else w for w in storey.openings if w.id not in gone),
        lines=tuple(move.line(n) if n in lines else n for n in storey.lines if stands or n not in lines),
        furniture=tuple(
            replace(p, rect=move.rect(p.rect)) if p in pieces else p
            for p in storey.furniture
            if stands or p not in pieces
        ),
    )
    tops = [roof for roof in building.roofs if roof.level == was.level and cells.issuperset(roof.cells())]
    roofs = (
        move.roof(roof) if roof in tops else roof for roof in building.roofs if stands or roof not in tops
    )
    return replace(building.with_storeys(storey), roofs=tuple(roofs))
