"""A building as its players know it: with no secret room, no secret way and no heist.

The players' files are all written from this building, so a writer has nothing that it could give away.
"""

from collections.abc import Iterator, Set
from itertools import count

from msgspec.structs import replace

from housewright.model.building import Building
from housewright.model.classical import Column
from housewright.model.geometry import Cell, Rect, Span, regions
from housewright.model.outline import rects_of
from housewright.model.roofs import Roof
from housewright.model.secrets import has_secrets, hidden_rooms
from housewright.model.stair import Stair
from housewright.model.storey import Furniture, Opening, Room, Storey
from housewright.model.things import exchanged

WIDE_HEARTH_M = 1.5  # a narrower door is disguised as a small hearth


class Masonry(Room, frozen=True):
    """Solid wall, in the place of a storey's hidden rooms. It counts as a room so that the outer walls stay whole."""


def lived_in(storey: Storey) -> list[Room]:
    """The rooms of a storey that are named, numbered and measured: all but its voids and its solid wall."""
    return [room for room in storey.rooms if not (room.void or isinstance(room, Masonry))]


def numbered(building: Building) -> Iterator[tuple[int, Storey, Room]]:
    """Yields each room with its number and its storey: from the lowest storey up, and on each as one reads a page."""
    numbers = count(1)
    for storey in building.picked():
        for room in sorted(
            lived_in(storey), key=lambda room: min(((r.y, r.x) for r in room.rects), default=())
        ):
            yield next(numbers), storey, room


def as_known(building: Building) -> Building:
    """The building as players know it. It is for drawing, and is not one to save or to check.

    Hidden rooms are solid wall above the ground and earth below it, and a storey of nothing else is left out. A secret
    door is wall, with its disguise before it as furniture. A secret trapdoor is floor, and has no stair under it.
    The game master's notes are left out, and so are traps and safes in walls.
    """
    plain = {s.level: [replace(way, lock=None, opens=False) for way in s.openings] for s in building.storeys}
    in_sight = (s.with_furniture([p for p in s.furniture if not _is_concealed(p)]) for s in building.storeys)
    building = replace(building.with_storeys(*in_sight).with_openings(plain), heist=None, notes="")
    building = exchanged(building, {r.id: replace(r, notes="") for r in building.rooms if r.notes})
    if not has_secrets(building):
        return building
    hidden = hidden_cells(building)
    seen = [s.level for s in building.storeys if s.on_ground or s.room_at.keys() - hidden[s.level]]
    levels = range(min(seen, default=0), max(seen, default=0) + 1)
    storeys = [s for s in building.storeys if s.level in levels] or building.storeys
    known = tuple(_known_storey(building, storey, hidden[storey.level]) for storey in storeys)
    used, shown = (
        {room.construction for s in each for room in s.rooms} for each in (building.storeys, known)
    )
    return replace(
        building,
        storeys=known,
        # The thickest of these sets the thickness of all outer walls.
        constructions={
            name: kind for name, kind in building.constructions.items() if name not in used - shown
        },
        stairs=tuple(stair for stair in building.stairs if _is_known(stair, hidden, levels)),
        roofs=tuple(_known_roof(roof, hidden) for roof in building.roofs if roof.level in levels),
        chimneys=tuple(stack for stack in building.chimneys if stack.level in levels),
    )


def hidden_cells(building: Building) -> dict[int, set[Cell]]:
    """For each level, the cells of its hidden rooms, and of the voids over hidden rooms."""
    names = hidden_rooms(building)
    hidden: dict[int, set[Cell]] = {}
    for storey in building.picked():
        under = hidden.get(storey.level - 1, set())
        rooms = (r for r in storey.rooms if r.id in names or (r.void and not under.isdisjoint(r.cells())))
        hidden[storey.level] = {cell for room in rooms for cell in room.cells()}
    return hidden


def disguises(building: Building, storey: Storey) -> Iterator[Furniture]:
    """Yields the bookcase or the hearth that each of a storey's secret doors passes for."""
    doors = [door for door in storey.openings if door.secret and door.disguise != "wall"]
    is_any_unhung = any(door.swing not in door.span.sides for door in doors)
    hidden = hidden_cells(building)[storey.level] if is_any_unhung else set()
    for door in doors:
        sides = door.span.sides
        if door.swing in sides:
            facing = door.swing.opposite
        else:
            facing = min(sides, key=lambda side: not hidden.isdisjoint(door.span.cells_on(side)))
        if all(map(storey.is_indoors, cells := door.span.cells_on(facing))):
            small = door.disguise == "hearth" and door.span.length * building.cell < WIDE_HEARTH_M
            kind = "small-hearth" if small else door.disguise
            x, y = cells[0]
            yield Furniture(f"{kind}-{storey.level}-{x}-{y}", kind, Rect.around(cells), facing)


def _is_concealed(piece: Furniture) -> bool:
    """Whether a piece is a safe in a wall or a trap of any kind, which players must find for themselves."""
    return piece.kind == "wall-safe" or piece.kind.split("-")[-1] == "trap"


def _known_storey(building: Building, storey: Storey, hidden: Set[Cell]) -> Storey:
    rooms = [room for room in storey.rooms if hidden.isdisjoint(room.cells())]
    if hidden and not storey.below_ground:
        rooms.append(Masonry(f"masonry-{storey.level}", "wall", rects_of(sorted(hidden))))

    def is_known(way: Opening) -> bool:
        return not way.secret and hidden.isdisjoint(way.span.beside())

    def is_built(span: Span) -> bool:
        return not storey.below_ground or hidden.isdisjoint(span.beside())

    closed = {
        edge for way in storey.openings if way.passable and not is_known(way) for edge in way.span.edges()
    }
    known = replace(
        storey,
        rooms=tuple(rooms),
        openings=tuple(filter(is_known, storey.openings)),
        furniture=tuple(piece for piece in storey.furniture if hidden.isdisjoint(piece.rect.cells())),
        columns=tuple(column for column in storey.columns if not _stands_in(column, hidden, storey)),
        steps=tuple(steps for steps in storey.steps if closed.isdisjoint(steps.top.edges())),
        lines=tuple(line for line in storey.lines if all(map(is_built, line.spans))),
    )
    for piece in disguises(building, storey):
        if hidden.isdisjoint(piece.rect.cells()):
            blocks = _has_room_for(building, known, piece)
            known = known.with_furniture([*known.furniture, replace(piece, blocks=blocks)])
    return known


def _known_roof(roof: Roof, hidden: dict[int, set[Cell]]) -> Roof:
    attic = hidden.get(roof.level + 1, set())
    return replace(roof, dormers=tuple(each for each in roof.dormers if attic.isdisjoint(each.span.beside())))


def _is_known(stair: Stair, hidden: dict[int, set[Cell]], levels: range) -> bool:
    ends = ((level, stair.end_on(level)) for level in stair.levels)
    return not stair.secret and all(at in levels and cell not in hidden.get(at, ()) for at, cell in ends)


def _stands_in(column: Column, hidden: Set[Cell], storey: Storey) -> bool:
    """Whether a column touches a hidden room, and no other."""
    x, y = column.at
    around = {(int((x + dx) // 1), int((y + dy) // 1)) for dx in (-0.01, 0.01) for dy in (-0.01, 0.01)}
    touched = around & storey.room_at.keys()
    return bool(touched) and touched <= hidden


def _has_room_for(building: Building, storey: Storey, piece: Furniture) -> bool:
    """Whether a piece could take its cells, and close no doorway, stair or passage."""
    cells = set(piece.rect.cells())
    stairs = [stair for stair in building.stairs_at(storey.level) if not stair.secret]
    needed = {cell for edge in storey.way_at for cell in edge.beside()}
    needed |= {stair.end_on(storey.level) for stair in stairs}
    taken = {cell for other in storey.furniture if other.blocks for cell in other.rect.cells()}
    taken |= {cell for stair in stairs for cell in stair.cells()}
    free = set(storey.room_at[piece.rect[:2]].cells()) - taken
    parts, parts_left = (len(list(regions(floor))) for floor in (free, free - cells))
    return cells <= free - needed and parts_left <= parts
