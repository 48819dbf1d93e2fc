"""Mends furniture: it follows a change to its room, and what `check` still finds in the way is moved or taken out."""

from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from housewright.checks import Fault
from housewright.editing.trials import Follower, Mending, Repair
from housewright.model.building import Building
from housewright.model.edits import OUTSIDE
from housewright.model.geometry import Rect
from housewright.model.limits import HOME_CELL_M
from housewright.model.outline import rects_of
from housewright.model.storey import Furniture, Room, Storey
from housewright.stages.furnishing import emptied
from housewright.stages.furnishing.arrangement import Arrangement, Troubles, arrangements
from housewright.stages.furnishing.keeping import refurnished
from housewright.stages.furnishing.making_way import (
    Moves,
    by_its_wall,
    moves_after,
    nearest_room,
    rearranged,
    room_of,
    rooms_under,
    with_moves,
)
from housewright.stages.furnishing.sets import set_with
from housewright.stages.furnishing.setting_down import Lifted
from housewright.stages.furnishing.stock import AvailableFurniture

DRAWS = 4  # of a room that is furnished again, until it comes out otherwise than it was
ADRIFT_CELLS = 2  # in a file edited by hand, a piece so near a wall is taken to have stood against it
OUTSIDE_CELLS = 4  # how far a piece that stands out of doors may be moved

# The rules whose place is a cell of the piece at fault, and those that only say where the way is barred.
PIECE_RULES = (
    "door-blocked", "exit-blocked", "window-blocked", "furniture-overlap", "furniture-through-wall",
    "furniture-front", "hiding-place", "overhang", "in-void", "stair-blocked", "stair-hatch", "stair-landing",
)  # fmt: skip
WAY_RULES = ("unreachable", "leaf-bars-passage", "steps-blocked", "cut-off")


def _followed(building: Building, mending: Mending) -> Building:
    """The building with the furniture of the rooms that a change has touched fitted to them again."""
    before, rooms = mending.before, mending.trial.to_furnish
    if mending.trial.building is before and not rooms:
        return _near_new_openings(building, mending)
    rooms = rooms if rooms and _is_furnished(before, building) else frozenset()
    if rooms:
        building = _emptied_but_for_strays(building, before, rooms)
    building = with_moves(building, moves_after(building, before, mending.held, rooms))
    return _furnished(building, rooms, mending) if rooms else building


def _is_furnished(before: Building, building: Building) -> bool:
    """Whether new rooms get furniture. A bare building into which the user has put some pieces stays bare."""
    pieces = [piece for storey in before.storeys for piece in storey.furniture if not piece.is_pool]
    is_wanted = building.brief.furnished or any(building.brief.is_furnished or not p.pinned for p in pieces)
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
    unchanged = [room for room in before.rooms if room.id in rooms and room in building.rooms]
    for _ in range(DRAWS):
        building = refurnished(building, before, rooms, mending.rng)
        rooms = [
            r.id
            for r in unchanged
            if set(building.contents(r).furniture) == set(before.contents(r).furniture)
        ]
        if not rooms:
            break
    return building


def _near_new_openings(building: Building, mending: Mending) -> Building:
    """In `mend`, fits the furniture to the rooms whose openings had to move, as their walls may have been moved."""
    old = {(way.kind, way.span) for storey in mending.before.storeys for way in storey.openings}
    moves: Moves = {}
    for storey in building.storeys:
        if spans := [way.span for way in storey.openings if (way.kind, way.span) not in old]:
            faults = [Fault("door-blocked", "", storey.level, at) for span in spans for at in span.beside()]
            moves |= _moves(building, storey, faults, mending)
    return with_moves(building, moves)


def _cleared(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    moves: Moves = {}
    for storey in building.storeys:
        if own := [fault for fault in faults if fault.level == storey.level and fault.place]:
            moves |= _moves(building, storey, own, mending)
    return with_moves(building, moves)


def _moves(building: Building, storey: Storey, faults: Sequence[Fault], mending: Mending) -> Moves:
    """The moves that mend some faults of one storey. In a room that has one, any other trouble is left as it is."""
    at_fault = {piece.id: piece for fault in faults for piece in _at_fault(building, storey, fault)}
    barred = {
        room.id for f in faults if f.rule in WAY_RULES and f.place and (room := storey.room_at.get(f.place))
    }
    storey = _with_outside(building, storey, list(at_fault.values()))
    ids = {room.id for fault in faults if fault.place and (room := storey.room_at.get(fault.place))}
    homes = {piece.id: room_of(piece, storey) for piece in storey.furniture}
    for piece in at_fault.values():
        if homes[piece.id] is None and (nearest := nearest_room(piece, storey)):
            homes[piece.id] = nearest[1]
        ahead = replace(piece, rect=piece.rect.beyond(piece.facing))
        ids.update(
            room.id for room in (homes[piece.id], *rooms_under(piece, storey), room_of(ahead, storey)) if room
        )
    rooms = arrangements(building, storey, ids, AvailableFurniture(building))
    by_hand = mending.trial.building is mending.before
    adrift = dict(_adrift(storey, rooms, homes)) if by_hand else {}
    homes |= {id: room for id, (room, _) in adrift.items()}
    moves: Moves = {id: None for id in at_fault if homes[id] is None and id not in mending.held}
    for id, each in rooms.items():
        pieces = [piece for piece in storey.furniture if homes[piece.id] is each.room]
        flaws, splits = each.troubles(pieces)
        excused = {flaw for flaw in flaws if flaw[0] not in at_fault}
        lifted = {piece.id: adrift[piece.id][1] for piece in pieces if piece.id in adrift}
        splits = 0 if id in barred else max(splits, 0)
        moves |= rearranged(each, pieces, lifted, Troubles(excused, splits), mending.held)
    return moves


def _at_fault(building: Building, storey: Storey, fault: Fault) -> list[Furniture]:
    """The pieces that a fault may be due to. A pool is built in, and gives way to none of them."""
    assert fault.place
    cells = {fault.place}
    if fault.rule in WAY_RULES:
        room = storey.room_at.get(fault.place)
        ways = building.contents(room).doors if room else [way for way in storey.openings if way.passable]
        cells = {cell for way in ways for cell in way.span.beside()}
        cells.update(cell for steps in storey.steps for cell in steps.cells() + steps.ground_at_foot.cells())
    elif fault.rule.startswith("stair"):
        stairs = building.stairs_at(storey.level)
        cells.update(*(stair.cells() for stair in stairs if fault.place in (*stair.path, *stair.cells())))
    found = (piece for piece in storey.furniture if not cells.isdisjoint(piece.rect.cells()))
    return [piece for piece in found if not piece.is_pool and (piece.blocks or fault.rule in PIECE_RULES)]


def _with_outside(building: Building, storey: Storey, pieces: Sequence[Furniture]) -> Storey:
    """The storey with the ground round those of some pieces that stand out of doors, as one more room."""
    outside = [piece for piece in pieces if storey.room_at.keys().isdisjoint(piece.rect.cells())]
    if not (outside and storey.on_ground):
        return storey
    grid = Rect(0, 0, *building.size)
    around = filter(None, (piece.rect.grown(OUTSIDE_CELLS).overlap(grid) for piece in outside))
    cells = {cell for rect in around for cell in rect.cells()} - storey.room_at.keys()
    return replace(storey, rooms=(*storey.rooms, Room(OUTSIDE, "yard", rects_of(sorted(cells)))))


def _adrift(
    storey: Storey, rooms: dict[str, Arrangement], homes: dict[str, Room | None]
) -> Iterator[tuple[str, tuple[Room, Lifted]]]:
    """Yields the id of each piece that a wall seems to have left behind, with the room and the place that it had by it.

    It is of a kind that stands against a wall, it is near one, and no group or pin explains why it stands clear.
    """
    for piece in storey.furniture:
        home = homes[piece.id]
        room = rooms.get(home.id) if home else None
        if room is None or piece.pinned or piece.is_pool or not room.suits_a_wall(piece):
            continue
        is_inside = room.cells.issuperset(piece.rect.cells())
        if is_inside and room.has_wall_behind(piece.rect, piece.facing):
            continue
        group = set_with(piece, storey.furniture, room.stock)
        dx, dy = piece.facing.step
        backs = [each.rect.strip(piece.facing.opposite) for each in (piece, *group)]
        depths = [back.x * dx + back.y * dy for back in backs]
        if depths[0] > min(depths) or any(
            room.is_rug(each) and each.rect.holds(piece.rect) for each in group[:1]
        ):
            continue
        slid = [
            (wish, each.room) for each in rooms.values() if (wish := by_its_wall(each, piece, ADRIFT_CELLS))
        ]
        if slid:
            wish, to = min(
                slid, key=lambda s: abs(s[0].rect.x - piece.rect.x) + abs(s[0].rect.y - piece.rect.y)
            )
            yield piece.id, (to, Lifted(wish, True))


REPAIRS = (Repair((*PIECE_RULES, *WAY_RULES), _cleared),)
FIRST: tuple[Follower, ...] = (_followed,)
