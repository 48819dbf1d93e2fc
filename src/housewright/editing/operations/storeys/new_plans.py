"""Plans the rooms of a new storey afresh, round its stairs, and puts its windows over those below."""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from random import Random

from msgspec.structs import replace

from housewright.model.building import Building
from housewright.model.geometry import Cell
from housewright.model.kinds import RoomKind
from housewright.model.outline import rects_of
from housewright.model.plan import Ids
from housewright.model.storey import Opening, Room, Storey
from housewright.model.things import new_ids
from housewright.model.true_shapes import lines_like
from housewright.model.usual_rooms import usual_rooms
from housewright.stages.features.cutting import Expanse, Landing
from housewright.stages.features.partitions import divide
from housewright.stages.frontage import frontages, window_cells, window_edges

LANDING = "landing"
BEDROOMS = ("bedroom", "guest room", "cubiculum")
M2_PER_ROOM = 17.0  # of the storey, with its share of the landing
FIRST_BEDROOMS = 3  # that come before any other room
PLANS = 5  # that are compared
THROUGH_ROOM_COST = 1.0  # in comparing them, for each room that is neither a bedroom nor a passage
REMOTE_COST = 2.0  # and for each that has no passage beside it


def bedroom_of(building: Building) -> RoomKind:
    """The kind of bedroom that a building has most of."""
    kinds = Counter(room.kind for room in building.rooms if room.kind in BEDROOMS)
    return replace(building.brief.kind(max(BEDROOMS, key=kinds.__getitem__)), name=None, adjoins=())


def undivided_over(building: Building, empty: Storey, cells: Set[Cell]) -> Storey:
    """A new storey that is one landing, built as most of the rooms under it are."""
    below = building.under(empty.level)
    model = Counter(below.room_at[cell] for cell in sorted(cells)).most_common(1)[0][0]
    room = Room("", LANDING, rects_of(cells), construction=model.construction, cladding=model.cladding)
    storey = replace(empty, rooms=(room,))
    return replace(storey, lines=lines_like(storey, below))


def planned(building: Building, level: int, listed: Sequence[RoomKind], rng: Random) -> Building:
    """The building with a storey that is one landing divided into rooms, among which are those `listed`."""
    storey, bedroom = building.storey(level), bedroom_of(building)
    (whole,), stairs = storey.rooms, building.stairs_at(level)
    landings = [Landing({*s.cells(), s.end_on(level)}, leads_in=s.levels[1] == level) for s in stairs]
    edges = window_edges(building, storey, list(frontages(building, storey)))
    walls = [border.span for border in building.under(level).borders]
    lit = {cell for edge in edges for cell in edge.beside()}
    floor = Expanse(storey.room_at.keys(), landings, walls, lit, building.flight_cells(level))
    number = max(round(whole.area * building.cell**2 / M2_PER_ROOM), len(listed))
    kinds = [replace(bedroom, count=FIRST_BEDROOMS), *usual_rooms()["added storey"].spare]
    kinds.append(replace(bedroom, count=number))
    required = [replace(entry, optional=False) for entry in listed]
    plans = [divide(floor, required, kinds, number, building.brief, Ids(), rng) for _ in range(PLANS)]
    best, ids = min(plans, key=lambda rooms: _cost(building, rooms)), new_ids(building)
    ends, rooms = {stair.end_on(level) for stair in stairs}, []
    for room in best:
        is_landing = room.kind == "corridor" and not ends.isdisjoint(room.cells())
        kind, name = (LANDING, None) if is_landing else (room.kind, room.name)
        rooms.append(replace(whole, id=ids.next(kind), kind=kind, name=name, rects=room.rects))
    building = building.with_storeys(replace(storey, rooms=tuple(rooms)))
    return building.with_openings({level: list(windows_in_line(building, level, ids))})


def _cost(building: Building, rooms: Sequence[Room]) -> float:
    passages = [r for r in rooms if building.brief.kind(r.kind).access == "circulation"]
    by_passage = {cell for room in passages for rect in room.rects for cell in rect.rim()}
    return sum(
        THROUGH_ROOM_COST * (room.kind not in BEDROOMS) + REMOTE_COST * by_passage.isdisjoint(room.cells())
        for room in rooms
        if room not in passages
    )


def windows_in_line(building: Building, level: int, ids: Ids) -> Iterator[Opening]:
    """Yields a window over each window and outside door of the storey below, where the room behind can have one."""
    storey, below, width = building.storey(level), building.under(level), window_cells(building)
    walls = [
        wall for wall in frontages(building, storey) if building.brief.kind(wall.room.kind).window != "none"
    ]
    free = set(window_edges(building, storey, walls)).difference(*(w.span.edges() for w in storey.openings))
    for way in below.openings:
        span = way.span if way.is_window else way.span.middle(min(width, way.span.length))
        is_shown = way.has_lintel and not (way.secret or below.is_colonnade(way))
        if is_shown and free.issuperset(span.edges()) and len(set(storey.rooms_beside(span))) == 1:
            is_alike = way.is_window and below.above_ground and below.void_cells.isdisjoint(span.beside())
            sill, head = (way.sill, way.head) if is_alike else (None, None)
            yield Opening(ids.next("window"), "window", span, sill=sill, head=head)
