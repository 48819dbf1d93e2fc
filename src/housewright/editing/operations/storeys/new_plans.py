"""Plans the rooms of a new storey afresh, round its stairs, and puts its windows over those below."""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from random import Random

from msgspec.structs import replace

from housewright.errors import DoesNotFit
from housewright.model.building import Building
from housewright.model.geometry import Cell, regions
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
PLANNED_M2, LEAST_M2 = 900.0, 75.0  # of all the plans that are compared, and of each as that is counted
# The costs of a plan.
OTHER_FLOOR_COST = 0.2  # for each m² that is not a bedroom's
REMOTE_COST = 2.0  # for each room that has no passage beside it
FEW_BEDROOMS_COST = 5.0  # for each of the first bedrooms that it lacks
NOTCH_COST = 0.8  # for each notch in a room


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
    storey, ids = building.storey(level), new_ids(building)
    (whole,) = storey.rooms
    best = min(_plans(building, storey, listed, rng), key=lambda rooms: _cost(building, rooms))
    passages = [room for room in best if room.kind == "corridor"]
    landings = regions(cell for room in passages for cell in room.cells())
    best = [
        *(Room("", LANDING, rects_of(cells)) for cells in landings),
        *(r for r in best if r not in passages),
    ]
    rooms = (replace(whole, id=ids.next(r.kind), kind=r.kind, name=r.name, rects=r.rects) for r in best)
    building = building.with_storeys(replace(storey, rooms=tuple(rooms)))
    return building.with_openings({level: list(windows_in_line(building, level, ids))})


def _plans(building: Building, storey: Storey, listed: Sequence[RoomKind], rng: Random) -> list[list[Room]]:
    """Some ways to divide a storey. It raises `DoesNotFit` if it finds none."""
    level, bedroom = storey.level, bedroom_of(building)
    stairs, area = building.stairs_at(level), len(storey.room_at) * building.cell**2
    landings = [Landing({*s.cells(), s.end_on(level)}, leads_in=s.levels[1] == level) for s in stairs]
    edges = window_edges(building, storey, list(frontages(building, storey)))
    walls = [border.span for border in building.under(level).borders]
    lit = {cell for edge in edges for cell in edge.beside()}
    floor = Expanse(storey.room_at.keys(), landings, walls, lit, building.flight_cells(level))
    number = max(round(area / M2_PER_ROOM), len(listed))
    kinds = [replace(bedroom, count=FIRST_BEDROOMS), *usual_rooms()["added storey"].spare]
    kinds.append(replace(bedroom, count=number))
    required, plans = [replace(entry, optional=False) for entry in listed], list[list[Room]]()
    # Every other plan is cut to the size of its bedrooms, without which a small house may get none.
    aimed_at = replace(bedroom, count=min(number, FIRST_BEDROOMS), optional=True, per=None)
    for turn in range(max(1, round(PLANNED_M2 / max(area, LEAST_M2)))):
        try:
            plans.append(
                divide(floor, required + [aimed_at] * (turn % 2), kinds, number, building.brief, Ids(), rng)
            )
        except DoesNotFit:
            if not plans:
                raise
            break
    return plans


def _cost(building: Building, rooms: Sequence[Room]) -> float:
    passages = [room for room in rooms if room.kind == "corridor"]
    by_passage = {cell for room in passages for rect in room.rects for cell in rect.rim()}
    others = [room for room in rooms if room not in passages]
    cost = REMOTE_COST * sum(by_passage.isdisjoint(room.cells()) for room in others)
    cost += NOTCH_COST * sum(len(room.rects) - 1 for room in others)
    cost += FEW_BEDROOMS_COST * max(0, FIRST_BEDROOMS - sum(room.kind in BEDROOMS for room in rooms))
    return cost + OTHER_FLOOR_COST * building.cell**2 * sum(r.area for r in rooms if r.kind not in BEDROOMS)


def windows_in_line(building: Building, level: int, ids: Ids) -> Iterator[Opening]:
    """Yields a window over each window and outside door of the storey below, where the room behind can have one."""
    storey, below, width = building.storey(level), building.under(level), window_cells(building)
    walls = [
        wall for wall in frontages(building, storey) if building.brief.kind(wall.room.kind).window != "none"
    ]
    free = set(window_edges(building, storey, walls)) - storey.opening_edges()
    for way in below.openings:
        span = way.span if way.is_window else way.span.middle(min(width, way.span.length))
        is_shown = way.has_lintel and not (way.secret or below.is_colonnade(way))
        if is_shown and free.issuperset(span.edges()) and len(set(storey.rooms_beside(span))) == 1:
            is_alike = way.is_window and below.above_ground and below.void_cells.isdisjoint(span.beside())
            sill, head = (way.sill, way.head) if is_alike else (None, None)
            yield Opening(ids.next("window"), "window", span, sill=sill, head=head)
