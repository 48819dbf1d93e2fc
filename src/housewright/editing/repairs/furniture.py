"""Mends furniture: it follows a change to its room, and what `check` still finds in the way is moved or taken out."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from housewright.checks import Fault
from housewright.editing.trials import Follower, Mending, Repair
from housewright.model.building import Building
from housewright.model.edits import OUTSIDE
from housewright.model.geometry import Cell, Rect
from housewright.model.limits import HOME_CELL_M
from housewright.model.outline import rects_of
from housewright.model.storey import Furniture, Room, Storey
from housewright.model.things import PIECE
from housewright.stages.furnishing import emptied
from housewright.stages.furnishing.adrift import adrift_in
from housewright.stages.furnishing.arrangement import Troubles, arrangements
from housewright.stages.furnishing.keeping import rearranged_afresh, refurnished
from housewright.stages.furnishing.making_way import moves_after, rearranged
from housewright.stages.furnishing.moves import Moves, nearest_room, room_of, rooms_under, with_moves
from housewright.stages.furnishing.stock import AvailableFurniture
from housewright.stages.redoing import is_furnished

OUTSIDE_CELLS = 4  # how far a piece that stands out of doors may be moved

# The rules whose place is a cell of the piece at fault, and those that only say where the way is barred.
PIECE_RULES = (
    "door-blocked", "exit-blocked", "window-blocked", "furniture-overlap", "furniture-through-wall",
    "furniture-front", "hiding-place", "overhang", "in-void", "stair-blocked", "stair-hatch", "stair-landing",
)  # fmt: skip
WAY_RULES = ("unreachable", "leaf-bars-passage", "steps-blocked", "cut-off")


def _held_pieces(mending: Mending) -> frozenset[str]:
    """The pieces that are held, by their own ids. A piece such as forge-1 may share its id with a held room."""
    rooms = {room.id for room in mending.trial.building.rooms}
    return frozenset(name.removesuffix(PIECE) for name in mending.held - rooms)


def _followed(building: Building, mending: Mending) -> Building:
    """The building with the furniture of the rooms that a change has touched fitted to them again."""
    before, rooms = mending.before, mending.trial.to_furnish
    if mending.by_hand and not rooms:
        return _near_new_openings(building, mending)
    rooms = rooms if rooms and _is_furnished(before, building) else frozenset()
    if rooms:
        building = _emptied_but_for_strays(building, before, rooms)
    building = with_moves(building, moves_after(building, before, _held_pieces(mending), rooms))
    return _furnished(building, rooms, mending) if rooms else building


def _is_furnished(before: Building, building: Building) -> bool:
    """Whether new rooms get furniture. One that was built bare stays so, whatever the user has put in it."""
    is_wanted = building.brief.furnished or (building.brief.is_furnished and is_furnished(before))
    return is_wanted and building.cell >= HOME_CELL_M[0]


def _emptied_but_for_strays(building: Building, before: Building, rooms: Collection[str]) -> Building:
    """The building with some rooms emptied. A room that they were cut from keeps the only bed or hearth that it had."""
    bare, ids = emptied(building, rooms), {room.id for room in building.rooms}.difference(rooms)
    was_in = {
        p.id: room.id for s in before.storeys for p in s.furniture if (room := s.room_at.get(p.rect[:2]))
    }
    storeys = []
    for storey, left in zip(building.storeys, bare.storeys, strict=True):
        kept, has = {p.id for p in left.furniture}, {(was_in.get(p.id), p.kind) for p in left.furniture}
        for piece in storey.furniture:
            if (own := (was_in.get(piece.id), piece.kind)) not in has and own[0] in ids:
                has.add(own)
                kept.add(piece.id)
        storeys.append(storey.with_furniture([piece for piece in storey.furniture if piece.id in kept]))
    return replace(building, storeys=tuple(storeys))


def _furnished(building: Building, rooms: Collection[str], mending: Mending) -> Building:
    """The building with some rooms furnished afresh. One that has not changed is to get another arrangement."""
    before = mending.before
    unchanged = {room.id for room in set(before.rooms).intersection(building.rooms) if room.id in rooms}
    if changed := [room for room in rooms if room not in unchanged]:
        building = refurnished(building, before, changed, mending.rng)
    return rearranged_afresh(building, before, sorted(unchanged), mending.rng) if unchanged else building


def _near_new_openings(building: Building, mending: Mending) -> Building:
    """In `mend`, fits the furniture to the rooms whose openings had to move, as their walls may have been moved."""
    moves: Moves = {}
    for storey in building.storeys:
        typed = mending.before.over(storey.level - 1).openings
        old, now = {(way.traits, way.span) for way in typed}, {way.id: way.span for way in storey.openings}
        if cells := [
            at for way in storey.openings if (way.traits, way.span) not in old for at in way.span.beside()
        ]:
            beside = [piece for piece in storey.furniture if not set(cells).isdisjoint(piece.rect.cells())]
            # The room in which an opening was left behind is the one that its wall was moved into.
            cells += [
                at for way in typed if now.get(way.id, way.span) != way.span for at in way.span.beside()
            ]
            moves |= _moves(building, storey, cells, beside, (), mending)
    return with_moves(building, moves)


def _cleared(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    moves: Moves = {}
    for storey in building.storeys:
        if own := [(f.rule, f.place) for f in faults if f.level == storey.level and f.place]:
            suspects = [piece for rule, cell in own for piece in _suspects(building, storey, rule, cell)]
            barred = [cell for rule, cell in own if rule in WAY_RULES]
            moves |= _moves(building, storey, [cell for _, cell in own], suspects, barred, mending)
    return with_moves(building, moves)


def _moves(
    building: Building,
    storey: Storey,
    cells: Sequence[Cell],
    suspects: Sequence[Furniture],
    barred: Sequence[Cell],
    mending: Mending,
) -> Moves:
    """The moves that clear some suspects of their troubles, and open the way to the `barred` cells.

    Only the rooms of those and of some `cells` are looked at, and any other trouble in them is left as it is.
    """
    at_fault = {piece.id: piece for piece in suspects if not piece.is_pool}  # a pool is built in
    stock = AvailableFurniture(building)
    storey = _with_outside(building, storey, list(at_fault.values()))
    ids = {room.id for room in map(storey.room_at.get, cells) if room and not room.void}
    homes = {piece.id: room_of(piece, storey) for piece in storey.furniture}
    for piece in at_fault.values():
        if homes[piece.id] is None and (nearest := nearest_room(piece, storey)):
            # The furniture of a room that has lost its floor is not spilled into rooms that have no use for it.
            is_spilled = piece.rect[:2] in storey.void_cells and piece.kind not in stock.kinds_for(nearest[1])
            homes[piece.id] = None if is_spilled and not piece.pinned else nearest[1]
        ahead = replace(piece, rect=piece.rect.beyond(piece.facing))
        ids.update(
            room.id for room in (homes[piece.id], *rooms_under(piece, storey), room_of(ahead, storey)) if room
        )
    by_hand = mending.by_hand
    beside = {
        other.id
        for id in ids
        if by_hand and id != OUTSIDE
        for other in building.rooms_beside(id)
        if not other.void
    }
    rooms = arrangements(building, storey, ids | beside, stock)
    adrift = adrift_in(storey, rooms, ids, homes) if by_hand else {}
    # A piece that stood by a gap, where a room was deleted, has had no wall moved over it.
    for piece in (piece for piece in storey.furniture if piece.id in adrift):
        behind = piece.rect.beyond(piece.facing.opposite)[:2]
        was_by_gap = behind not in mending.before.over(storey.level - 1).room_at and behind in storey.room_at
        if was_by_gap and homes[piece.id] not in (None, adrift[piece.id][0]):
            del adrift[piece.id]
    homes |= {id: room for id, (room, _) in adrift.items()}
    moves: Moves = {id: None for id in at_fault if homes[id] is None and id not in _held_pieces(mending)}
    for each in rooms.values():
        pieces = [piece for piece in storey.furniture if homes[piece.id] is each.room]
        flaws, splits = each.troubles(pieces)
        excused = {flaw for flaw in flaws if flaw[0] not in at_fault}
        lifted = {piece.id: adrift[piece.id][1] for piece in pieces if piece.id in adrift}
        splits = 0 if each.cells.intersection(barred) else max(splits, 0)
        pools = {piece.id for piece in pieces if piece.is_pool and at_fault}  # the others make way first
        moves |= rearranged(each, pieces, lifted, Troubles(excused, splits), _held_pieces(mending) | pools)
    return moves


def _suspects(building: Building, storey: Storey, rule: str, place: Cell) -> list[Furniture]:
    """The pieces that the fault of some rule and place may be due to."""
    cells = {place}
    if rule in WAY_RULES:
        room = storey.room_at.get(place)
        ways = building.contents(room).doors if room else [way for way in storey.openings if way.passable]
        cells = {cell for way in ways for cell in way.span.beside()}
        cells.update(cell for steps in storey.steps for cell in steps.cells() + steps.ground_at_foot.cells())
    elif rule.startswith("stair"):
        stairs = building.stairs_at(storey.level)
        cells.update(*(stair.cells() for stair in stairs if place in (*stair.path, *stair.cells())))
    found = (piece for piece in storey.furniture if not cells.isdisjoint(piece.rect.cells()))
    return [piece for piece in found if piece.blocks or rule in PIECE_RULES]


def _with_outside(building: Building, storey: Storey, pieces: Sequence[Furniture]) -> Storey:
    """The storey with the ground round those of some pieces that stand out of doors, as one more room."""
    outside = [piece for piece in pieces if storey.room_at.keys().isdisjoint(piece.rect.cells())]
    if not (outside and storey.on_ground):
        return storey
    grid = Rect(0, 0, *building.size)
    around = filter(None, (piece.rect.grown(OUTSIDE_CELLS).overlap(grid) for piece in outside))
    cells = {cell for rect in around for cell in rect.cells()} - storey.room_at.keys()
    return replace(storey, rooms=(*storey.rooms, Room(OUTSIDE, "yard", rects_of(sorted(cells)))))


REPAIRS = (Repair((*PIECE_RULES, *WAY_RULES), _cleared),)
FIRST: tuple[Follower, ...] = (_followed,)
