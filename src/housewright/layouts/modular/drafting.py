"""From a frame to a plan, and from a building that stands back to its frame."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from housewright.layouts.modular.frame import Frame, Limit
from housewright.layouts.modular.pieces import Piece
from housewright.layouts.modular.stock import Stock
from housewright.model.building import Building, Opening, Room, Stair, Storey
from housewright.model.classical import Steps
from housewright.model.furniture import TALL_M
from housewright.model.geometry import Cell, Rect, Span, cells_of
from housewright.model.kit import Placed
from housewright.model.levels import on_ground
from housewright.model.outline import rects_of
from housewright.model.plan import GROUND_FLOOR_M, Ids, Plan
from housewright.solids.stacks import Walling

BAY_M = 1.8  # between the posts of an open side
ROUND_STEPS_M = 2.0  # kept clear


def drafted(frame: Frame, size: tuple[int, int], standing: Building | None = None) -> Plan:
    """What stands is handed on as it is, but for the windows of walls that are no longer outer ones."""
    storeys = {storey.level: storey for storey in standing.storeys} if standing else _bare_storeys(frame)
    old = {(placed.level, placed.rect): placed for placed in reversed(standing.modules if standing else ())}
    ids = Ids.after(storeys.values())
    rooms = {level: list(storey.rooms) for level, storey in storeys.items()}
    openings = {level: list(_uncovered(frame, storey)) for level, storey in storeys.items()}
    modules = []
    for piece, walling in frame.wallings.items():
        level, kind = piece.level, piece.pattern.kind.kind
        if kept := old.get((level, piece.rect)):
            name = kept.room
        else:
            name = ids.next(kind)
            rooms[level].append(Room(name, kind, (piece.rect,), True, *walling, piece.module.label))
            openings[level] += [Opening(ids.next("rail"), "rail", bay) for bay in _bays(piece, frame.cell)]
        spare = tuple(
            exit for exit, doorway in piece.doorways().items() if (level, doorway) not in frame.ways
        )
        modules.append(Placed(piece.pattern.name, name, level, piece.rect, piece.turns, spare))
    pierced = {(level, edge) for level in openings for way in openings[level] for edge in way.span.edges()}
    for (level, doorway), way in frame.ways.items():
        if (level, doorway.span) not in pierced:
            pierced.add((level, doorway.span))
            openings[level].append(Opening(ids.next(way), way, doorway.span))
    stairs = [_stair(level, path) for level, path in frame.stairs]
    return Plan(
        size,
        tuple(
            replace(each, rooms=(*rooms[level],), openings=(*openings[level],))
            for level, each in storeys.items()
        ),
        standing.stairs if standing else tuple(stairs),
        sealed=True,
        modules=tuple(modules),
        fabric=frame.stock.fabric,
    )


def frame_of(building: Building, stock: Stock, limit: Limit, plot: Sequence[Rect]) -> Frame:
    """The building must be sound."""
    rooms = {room.id: room for storey in building.storeys for room in storey.rooms}
    pieces = {
        Piece(pattern, placed.level, placed.rect, placed.turns): Walling(room.construction, room.cladding)
        for placed in sorted(building.modules, key=lambda placed: placed.level)
        if (pattern := stock.patterns[placed.module]).role.part == "room"
        if (room := rooms[placed.room]).construction and room.cladding
    }
    scheme = {piece.level: walling for piece, walling in reversed(pieces.items())}
    frame = Frame(stock, [scheme[level] for level in sorted(scheme)], limit, plot)
    ways = {
        (storey.level, edge): opening.kind
        for storey in building.storeys
        for opening in storey.openings
        if opening.passable
        for edge in opening.span.edges()
    }
    for piece, walling in pieces.items():
        level, doorways = piece.level, piece.doorways().values()
        used = {doorway: ways[level, doorway.span] for doorway in doorways if (level, doorway.span) in ways}
        before = frame.around(level, (doorway.beyond for doorway in used))
        frame.add(piece, walling, min((frame.depth[other] + 1 for other in before), default=level))
        for doorway, kind in used.items():
            frame.ways[level, doorway] = kind
            if on_ground(level) and doorway.beyond not in building.ground_storey.room_at:
                frame.lead_out(doorway, kind)
    for stair in building.stairs:
        frame.add_stair(stair.levels[0], stair.path)
    for storey in building.storeys:
        tall = (piece.rect for piece in storey.furniture if building.design(piece).height > TALL_M)
        frame.tall[storey.level].update(cells_of(tall))
    ground, margin = building.ground_storey, round(ROUND_STEPS_M / building.cell)
    frame.kept[0] += [rect for steps in ground.steps for rect in _round(steps, margin)]
    frame.kept[0] += [piece.rect for piece in ground.furniture]
    return frame


def _stair(level: int, path: tuple[Cell, ...]) -> Stair:
    """A draft may lie west or north of the origin, where `rects_of` does not reach."""
    west, north, _, _ = Rect.around(path)
    rects = rects_of((x - west, y - north) for x, y in path[1:-1])
    return Stair((level, level + 1), tuple(rect.moved(west, north) for rect in rects), path)


def _round(steps: Steps, margin: int) -> Iterator[Rect]:
    """The ground about their flights, as far back as the wall that they start from."""
    reach = Rect.enclosing(flight.rect for flight in steps.flights).grown(margin)
    behind = abs(reach.side(steps.heading).line - steps.top.line)
    before = reach.moved(*(behind * along for along in steps.heading.opposite.step))
    for flight in steps.flights:
        yield flight.rect.grown(margin).overlap(before) or flight.rect


def _bare_storeys(frame: Frame) -> dict[int, Storey]:
    storeys, elevation = {}, GROUND_FLOOR_M
    for level, height in frame.heights.items():
        storeys[level] = Storey(level, elevation, height, ())
        elevation = round(elevation + height, 6)
    return storeys


def _uncovered(frame: Frame, storey: Storey) -> Iterator[Opening]:
    taken = frame.piece_at[storey.level]
    for opening in storey.openings:
        if not opening.is_glazed or not any(
            all(cell in taken for cell in pair) for pair in opening.span.flanks()
        ):
            yield opening


def _bays(piece: Piece, cell: float) -> Iterator[Span]:
    """Its open sides, in lengths that are the same from either end. A post stands between each two."""
    for span in map(piece.rect.side, piece.railed()):
        count = max(1, round(span.length * cell / BAY_M))
        count = min(count + (span.length % 2 and not count % 2), span.length)
        for start, end in pairwise(round(span.length * index / count) for index in range(count + 1)):
            yield span.part(start, end - start)
