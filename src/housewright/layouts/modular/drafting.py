"""Turns an assembly of modules into a plan, and a finished modular building back into an assembly that can grow."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from housewright.errors import HousewrightError
from housewright.layouts.modular.assembly import Assembly, Limit
from housewright.layouts.modular.pieces import KitPiece
from housewright.layouts.modular.stock import KitStock
from housewright.model.building import Building
from housewright.model.classical import Steps
from housewright.model.geometry import Rect, Span, cells_of
from housewright.model.kit import Placed
from housewright.model.levels import on_ground
from housewright.model.outline import rects_of
from housewright.model.plan import GROUND_FLOOR_M, Ids, Plan
from housewright.model.stair import Stair
from housewright.model.storey import Opening, Room, Storey
from housewright.solids.stacks import Walling

BAY_M = 1.8  # between the posts of an open side
ROUND_STEPS_M = 2.0  # kept clear


def drafted(house: Assembly, size: tuple[int, int], standing: Building | None = None) -> Plan:
    """Returns an assembly as a plan.

    A `standing` building that it extends is kept as it is, but for the windows of walls that are no longer outer ones.
    """
    storeys = {storey.level: storey for storey in standing.storeys} if standing else _bare_storeys(house)
    old = {(placed.level, placed.rect): placed for placed in reversed(standing.modules if standing else ())}
    ids = Ids.after(storeys.values())
    rooms = {level: list(storey.rooms) for level, storey in storeys.items()}
    openings = {level: list(_uncovered(house, storey)) for level, storey in storeys.items()}
    modules = []
    for piece, walling in house.wallings.items():
        level, kind = piece.level, piece.pattern.kind.kind
        if kept := old.get((level, piece.rect)):
            name = kept.room
        else:
            name = ids.next(kind)
            rooms[level].append(Room(name, kind, (piece.rect,), True, *walling, piece.module.label))
            openings[level] += [Opening(ids.next("rail"), "rail", bay) for bay in _bays(piece, house.cell)]
        spare = tuple(exit for exit, way in piece.doorways().items() if (level, way) not in house.ways)
        modules.append(
            Placed(piece.pattern.name, name, level, piece.rect, piece.turns, spare, mirrored=piece.mirrored)
        )
    pierced = {(level, edge) for level in openings for way in openings[level] for edge in way.span.edges()}
    for (level, doorway), way in house.ways.items():
        if (level, doorway.span) not in pierced:
            pierced.add((level, doorway.span))
            openings[level].append(Opening(ids.next(way), way, doorway.span))
    built = (replace(s, rooms=(*rooms[s.level],), openings=(*openings[s.level],)) for s in storeys.values())
    drawn = (Stair((level, level + 1), rects_of(path[1:-1]), path) for level, path in house.stairs)
    stairs = standing.stairs if standing else tuple(drawn)
    return Plan(size, tuple(built), stairs, sealed=True, modules=tuple(modules), fabric=house.stock.fabric)


def assembly_of(building: Building, stock: KitStock, limit: Limit, plot: Sequence[Rect]) -> Assembly:
    """Returns the assembly of a sound modular building, so that more modules can be added to it."""
    rooms = {room.id: room for storey in building.storeys for room in storey.rooms}
    pieces = {
        KitPiece(pattern, placed.level, placed.rect, placed.turns, placed.mirrored): Walling(
            room.construction, room.cladding
        )
        for placed in sorted(building.modules, key=lambda placed: placed.level)
        if (pattern := stock.patterns[placed.module]).role.part == "room"
        if (room := rooms[placed.room]).construction and room.cladding
    }
    scheme = {piece.level: walling for piece, walling in reversed(pieces.items())}
    if not scheme:
        raise HousewrightError("The building can't grow, as edits have left none of its rooms a module.")
    # An edit may have left a storey with no module, and other rooms that are not modules.
    wallings = [scheme.get(storey.level, scheme[min(scheme)]) for storey in building.main_storeys]
    house, modular = Assembly(stock, wallings, limit, plot), {placed.room for placed in building.modules}
    for storey in building.main_storeys:
        for level in range(storey.level + 1):
            house.kept[level] += [
                rect for room in storey.rooms if room.id not in modular for rect in room.rects
            ]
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
        before = house.around(level, (doorway.beyond for doorway in used))
        house.add(piece, walling, min((house.depth[other] + 1 for other in before), default=level))
        for doorway, kind in used.items():
            house.ways[level, doorway] = kind
            if on_ground(level) and doorway.beyond not in building.ground_storey.room_at:
                house.lead_out(doorway, kind)
    for stair in building.stairs:
        house.add_stair(stair.levels[0], stair.path)
    for storey in building.storeys:
        tall = (piece.rect for piece in storey.furniture if building.is_tall(piece))
        house.tall[storey.level].update(cells_of(tall))
    ground, margin = building.ground_storey, round(ROUND_STEPS_M / building.cell)
    outside = (cell for edge in ground.way_at for cell in edge.beside() if cell not in ground.room_at)
    house.kept[0] += [Rect(*cell, 1, 1) for cell in outside]
    house.kept[0] += [rect for steps in ground.steps for rect in _ground_round(steps, margin)]
    house.kept[0] += [piece.rect for piece in ground.furniture]
    return house


def _ground_round(steps: Steps, margin: int) -> Iterator[Rect]:
    """Yields the ground to keep clear round outside steps, as far back as the wall that they start from."""
    reach = Rect.enclosing(flight.rect for flight in steps.flights).grown(margin)
    behind = abs(reach.side(steps.heading).line - steps.top.line)
    before = reach.moved(*(behind * along for along in steps.heading.opposite.step))
    for flight in steps.flights:
        yield flight.rect.grown(margin).overlap(before) or flight.rect


def _bare_storeys(house: Assembly) -> dict[int, Storey]:
    storeys, elevation = {}, GROUND_FLOOR_M
    for level, height in house.heights.items():
        storeys[level] = Storey(level, elevation, height, ())
        elevation = round(elevation + height, 6)
    return storeys


def _uncovered(house: Assembly, storey: Storey) -> Iterator[Opening]:
    """Yields a storey's openings, without the windows that now have a room on both sides."""
    taken = house.piece_at[storey.level]
    for opening in storey.openings:
        is_inner = any(one in taken and other in taken for one, other in opening.span.flanks())
        if not (opening.is_glazed and is_inner):
            yield opening


def _bays(piece: KitPiece, cell: float) -> Iterator[Span]:
    """Yields the bays between the posts of a piece's railed sides, which are the same from either end."""
    for span in map(piece.rect.side, piece.railed()):
        count = max(1, round(span.length * cell / BAY_M))
        count = min(count + (span.length % 2 and not count % 2), span.length)
        for start, end in pairwise(round(span.length * index / count) for index in range(count + 1)):
            yield span.part(start, end - start)
