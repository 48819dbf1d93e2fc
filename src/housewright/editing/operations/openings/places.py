"""The places in walls that a `Where` allows for an opening, the best first."""

import math
from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from housewright.editing.openings.changes import shut_in
from housewright.editing.openings.dormers import dormer_places
from housewright.editing.openings.ranking import Ranking
from housewright.editing.openings.walls import Wall, walls_of
from housewright.editing.operations.openings.fitting import Fitter, is_replaced
from housewright.editing.operations.whereabouts import level_of, room_named
from housewright.errors import HousewrightError, counted
from housewright.model.building import Building
from housewright.model.edits import OUTSIDE, Where
from housewright.model.geometry import Cell, Rect, Side, Span, neighbours
from housewright.model.levels import GROUND_LEVEL
from housewright.model.storey import Furniture, Opening, Room, Storey
from housewright.model.things import things_in

AIM_COST = 8.0  # for each cell by which a place misses the middle, the corner or the thing that was asked for
DORMER_COST = 1.5  # of a window that needs a new dormer
OTHER_CELL_COST = 4.0  # of an opening that is beside the cell that was given, and does not start at it
NEAR_CELLS = 8  # the farthest from a refused place that another is offered

WallCost = Callable[[Wall], float]


def level_for_opening(building: Building, where: Where, home: int = GROUND_LEVEL) -> int:
    """The level of a place in a wall. One that names no room or storey is on that of the thing that it is beside."""
    return level_of(building, where, things_in(building)[where.beside].level if where.beside else home)


def with_room_given(building: Building, where: Where) -> Where:
    """A place with its room given, where only a room to be beside was."""
    is_only_beside = not where.room and room_named(building, where.beside)
    return replace(where, room=where.beside, beside=None) if is_only_beside else where


def rooms_at(building: Building, level: int, where: Where) -> list[Room]:
    """The rooms in whose walls a place may lie."""
    storey = building.storey(level)
    if where.room:
        return [building.room(where.room)]
    if where.cell:
        around = map(storey.room_at.get, (where.cell, *neighbours(where.cell)))
        return list(dict.fromkeys(filter(None, around))) or list(storey.rooms)
    if where.beside:
        at = things_in(building)[where.beside]
        own = (
            storey.rooms_beside(at.thing.span)
            if isinstance(at.thing, Opening)
            else [storey.room_at.get(at.cell)]
        )
        return list(dict.fromkeys(filter(None, own))) or list(storey.rooms)
    return list(storey.rooms)


def walls_at(fitter: Fitter, where: Where, way: Opening, rooms: Sequence[Room]) -> list[Wall]:
    """The walls of some rooms that a place allows. It raises `HousewrightError` if there is none."""
    building, storey = fitter.building, fitter.siting.storey
    walls = [wall for room in rooms for wall in walls_of(storey, room)]
    if way.is_window:
        for room in rooms:
            places = dormer_places(building, storey, room.cells())
            walls += [Wall(place.span, place.facing, room, None) for place in places]
    whose = rooms[0].id if len(rooms) == 1 else f"Storey {storey.level}"
    if where.beside == OUTSIDE or (way.is_window and not room_named(building, where.beside)):
        aired = [wall for wall in walls if not (wall.beyond and wall.beyond.indoors and wall.room.indoors)]
        outer = [wall for wall in aired if wall.beyond is None]
        walls = outer if outer and not way.is_window else aired
        walls = [w for w in walls if not way.is_window or w.room.indoors or (w.beyond and w.beyond.indoors)]
        if not walls:
            raise HousewrightError(f"{whose} has no wall that faces the open air.")
    elif room_named(building, where.beside):
        walls = [wall for wall in walls if wall.leads_to == where.beside]
    if not walls:
        raise HousewrightError(f"{whose} and {where.beside} have no wall in common.")
    if where.sides:
        facing = [wall for wall in walls if wall.facing in where.sides]
        # Between two rooms, a side along their wall means that end of it.
        if not (facing or (where.beside and any(set(where.sides) & set(w.span.ends) for w in walls))):
            to = f"to {where.beside}" if where.beside else "to the open air"
            raise HousewrightError(f"{whose} has no wall {to} on its {' or '.join(where.sides)} side.")
        walls = facing or walls
    return walls


def ranked_places(
    fitter: Fitter, where: Where, way: Opening, walls: Sequence[Wall], width: int | None, wall_cost: WallCost
) -> list[Opening]:
    """An opening at each place in some walls, the best first. With no `width` it takes all of a wall that is free."""
    ranking, target = Ranking(fitter.siting), _target(fitter.building, where)
    kept = {e for w in fitter.siting.storey.openings if not is_replaced(w, way) for e in w.span.edges()}
    places: dict[Span, float] = {}
    for wall in walls:
        base = wall_cost(wall)
        for span in wall.span.parts(width) if width else wall.span.clear_of(fitter.siting.flights, kept):
            if where.cell and where.cell not in span.beside():
                continue
            moved = replace(way, span=span)
            if wall.span.cells_on(wall.facing.opposite)[0] not in fitter.siting.storey.room_at:
                cost = ranking.cost(wall, moved) + DORMER_COST
            else:
                cost = (
                    ranking.cost(wall, moved)
                    if way.has_lintel
                    else ranking.displacement_cost(moved) / span.length
                )
            cost += base + AIM_COST * _miss(where, wall, span, target)
            cost += OTHER_CELL_COST * bool(where.cell and where.cell != span[:2])
            places[span] = min(cost, places.get(span, math.inf))
    if not places and where.cell and not any(where.cell in wall.span.beside() for wall in walls):
        raise HousewrightError(f"There is no wall for it beside the cell {where.cell[0]},{where.cell[1]}.")
    if not places:
        longest = max(wall.span.length for wall in walls)
        fitter.reason = (
            f"the wall is only {counted(longest, 'cell')} long"
            if width
            else "stairs or other openings take all of the wall"
        )
    return [replace(way, span=span) for span in sorted(places, key=places.__getitem__)]


def _target(building: Building, where: Where) -> list[Cell]:
    """The cells of the thing that an opening is to be beside, unless that is a room."""
    if not where.beside or isinstance((at := things_in(building)[where.beside]).thing, Room):
        return []
    if isinstance(at.thing, Opening):
        return at.thing.span.beside()
    return at.thing.rect.cells() if isinstance(at.thing, Furniture) else [at.cell]


def _miss(where: Where, wall: Wall, span: Span, target: list[Cell]) -> float:
    """By how many cells a place misses the part of its wall that was asked for."""
    if target:
        cells = span.cells_on(wall.facing.opposite)
        return abs(min(math.dist(cell, other) for cell in cells for other in target) - 1)
    before = span.start - wall.span.start
    after = wall.span.length - span.length - before
    if where.middle:
        return abs(before - after) / 2
    gaps = dict(zip(span.ends, (before, after), strict=True))
    return min((gaps[side] for side in where.sides if side in gaps), default=0)


def exact_span(where: Where, width: int) -> Span | None:
    """The span that starts on one side of a cell, if a place gives both."""
    if where.cell and len(where.sides) == 1:
        return Rect(*where.cell, 1, 1).side(where.sides[0]).part(0, width)
    return None


def _where_of(storey: Storey, span: Span) -> Where:
    """The place that means exactly one span."""
    side = next((s for s in span.sides if span.cells_on(s.opposite)[0] in storey.room_at), span.sides[0])
    return Where(level=storey.level, cell=span.cells_on(side.opposite)[0], sides=(side,))


def places_near(
    fitter: Fitter, way: Opening, aim: Span, wall_cost: WallCost = lambda wall: 0.0
) -> Iterator[Where]:
    """Yields the places round a refused one at which an opening fits, the nearest first. Costs are in cells."""
    storey, width = fitter.siting.storey, way.span.length
    around = Rect(aim.x0, aim.y0, 1, 1).grown(NEAR_CELLS)
    rooms = (room for room in storey.rooms if any(map(around.overlap, room.rects)))
    costs: dict[Span, float] = {}
    for wall in (wall for room in rooms for wall in walls_of(storey, room)):
        for span in wall.span.parts(width):
            cost = math.dist(span[:2], aim[:2]) + (span.horizontal != aim.horizontal) + wall_cost(wall)
            costs[span] = min(cost, costs.get(span, math.inf))
    for span in sorted(costs.keys() - {aim, way.span}, key=lambda span: (costs[span], span)):
        fits = fitter.each_of([replace(way, span=span, hinge=None, swing=None)])
        if any(not shut_in(fitter.start, done) for done, _ in fits):
            yield _where_of(storey, span)


def aim_of(where: Where) -> Span:
    """The edge that a place with a cell means, or else that cell's north edge."""
    assert where.cell
    return Rect(*where.cell, 1, 1).side((*where.sides, Side.NORTH)[0])
