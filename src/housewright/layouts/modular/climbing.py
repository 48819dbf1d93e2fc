"""The core of a modular building: its entrance, and a module at the head of each stair up to the top storey."""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from operator import itemgetter
from random import Random

from housewright.errors import DoesNotFit
from housewright.layouts.modular import costs, siting
from housewright.layouts.modular.assembling import NOISE, attach, is_in_stock
from housewright.layouts.modular.assembly import Assembly
from housewright.layouts.modular.pieces import KitPattern, KitPiece
from housewright.model.geometry import Cell, Rect, Side, is_connected

FLIGHTS_TRIED = 5  # of those that a module could hold, the best first
MOST_FOOTINGS = 8  # modules added to a storey in the search for a way up from it

# The costs of a stair and of the module at its head.
NOT_LANDING_COST = 3  # for a room that is not meant for passing through
ONWARD_STAIR_BONUS = 3  # for a module with a stair of its own
STACKED_BONUS = 2  # for a flight right over the one below
CLEAR_EXIT_BONUS = 0.7  # for each exit that the flight leaves clear
SIDE_EXIT_BONUS = 1.5  # more for one that faces east or west, along the storey below

Path = tuple[Cell, ...]


def set_entrance(house: Assembly, pattern: KitPattern, corners: Sequence[Cell]) -> None:
    """Adds the entrance module at the first of some corners that has room, with its door south if it can be."""

    def faces_away(turns: int) -> bool:
        piece = KitPiece(pattern, 0, Rect(0, 0, *pattern.turned_size(turns)), turns)
        door = siting.way_out(house, piece, None)
        return door is None or door.side is not Side.SOUTH

    for turns, corner in product(sorted(range(4), key=faces_away), corners):
        piece = KitPiece(pattern, 0, Rect(*corner, *pattern.turned_size(turns)), turns)
        if house.limit(piece, house) and (door := siting.way_out(house, piece, None)):
            house.add(piece, house.scheme[0], 0)
            house.lead_out(door, pattern.module.doorway)
            return
    module = pattern.module
    raise DoesNotFit(
        f"The site has no room for the entrance module, {pattern.name}, of {module.width:g} × {module.length:g} m. "
        "Use a larger size or footprint."
    )


def climb(house: Assembly, spare: int, rng: Random) -> None:
    """Adds a stair, and a module at its head, for each upper storey.

    Up to `spare` more modules may be added on the way, to hold a stair or to bear the module over it.
    """
    general = house.stock.general()
    with_stairs = [pattern for pattern in general if pattern.flights]
    for level in range(len(house.scheme) - 1):
        for _ in range(MOST_FOOTINGS):
            if _go_up(house, level, general, rng):
                break
            stairless = not any(_flights(house, piece) for piece in house.pieces[level])
            spare -= 1
            if spare < 0 or not attach(house, with_stairs if stairless else general, (), rng, level):
                raise DoesNotFit(_no_way_up(house, level, stairless))
        else:
            raise DoesNotFit(_no_way_up(house, level, stairless=False))


def _no_way_up(house: Assembly, level: int, stairless: bool) -> str:
    if stairless:
        return (
            f"No module on storey {level} has a stair that climbs {house.heights[level]:g} m at a cell of "
            f"{house.cell:g} m. Give the kit a larger module with a stair, or use more modules or fewer storeys."
        )
    return (
        f"No module fits over the stair of storey {level}, holds its head, and is borne by what is below. "
        "Give the kit an upper module of the size of the one with the stair, or use more modules or fewer storeys."
    )


def _go_up(house: Assembly, level: int, patterns: Sequence[KitPattern], rng: Random) -> bool:
    """Adds the cheapest stair from a storey and the module at its head. Returns whether there was one."""
    onward = level + 2 < len(house.scheme)
    choice_costs = {
        pattern: NOT_LANDING_COST * (pattern.kind.access != "circulation")
        + costs.INTRUSION_COST * (not pattern.kind.passable)
        - ONWARD_STAIR_BONUS * bool(pattern.module.stair)
        - NOISE * rng.expovariate(1)
        for pattern in patterns
        if pattern.goes_on(level + 1) and is_in_stock(house, pattern) and not pattern.module.railed
        if pattern.flights or not onward
    }
    places, appraise = [], costs.outline_costs(house)
    for below in house.pieces[level]:
        for stair_cost, path in _flights(house, below):
            for pattern, choice_cost in choice_costs.items():
                for piece in _holding(pattern, level + 1, Rect.around(path[1:])):
                    if (ragged := appraise(piece)) is not None:
                        cost = stair_cost + choice_cost + ragged + _exits_cost(piece, path)
                        places.append((cost + rng.random(), below, piece, path))
    for _, below, piece, path in sorted(places, key=itemgetter(0)):
        flight = set(path[1:-1])
        if not _is_whole(piece.rect, flight) or (onward and not _flights(house, piece, path)):
            continue
        if walling := siting.walling_at(house, piece, rng, flight):
            house.add_stair(level, path)
            house.add(piece, walling, house.depth[below] + 1)
            return True
    return False


def _flights(house: Assembly, piece: KitPiece, arriving: Path = ()) -> list[tuple[float, Path]]:
    """Returns the cheapest few stairs that leave a piece's doors and floor free, as (cost, path).

    One may stand right over the flight from below.
    """
    from_below = (path for level, path in house.stairs if level == piece.level - 1)
    arriving = arriving or next((path for path in from_below if path[-1] in piece.rect.cells()), ())
    hole = set(arriving[1:-1])
    doors = {doorway.cell for doorway in piece.doorways().values() if (piece.level, doorway) in house.ways}
    needed = doors | hole | set(arriving[-1:])
    paths = ((stair_cost, piece.path_of(well)) for stair_cost, well in piece.pattern.flights)
    usable = (
        (stair_cost - STACKED_BONUS * (path == arriving), path)
        for stair_cost, path in paths
        if (path == arriving or needed.isdisjoint(path[1:-1])) and hole.isdisjoint((path[0], path[-1]))
        if _is_whole(piece.rect, hole.union(path[1:-1]))
    )
    return list(islice(usable, FLIGHTS_TRIED))


def _holding(pattern: KitPattern, level: int, well: Rect) -> Iterator[KitPiece]:
    """Yields a module in each turn and place in which it covers a stairwell."""
    for turns in range(4):
        width, depth = pattern.turned_size(turns)
        for corner in product(range(well.east - width, well.x + 1), range(well.south - depth, well.y + 1)):
            yield KitPiece(pattern, level, Rect(*corner, width, depth), turns)


def _exits_cost(piece: KitPiece, path: Path) -> float:
    """Returns the cost, never positive, of the module at a stair's head: less for each exit that stays clear."""
    (x, y, _, _), flight = piece.rect, path[1:-1]
    exits = piece.pattern.doorways[piece.turns].values()
    clear = [side for (column, row), side in exits if (x + column, y + row) not in flight]
    along = sum(side.step[0] != 0 for side in clear)
    return -CLEAR_EXIT_BONUS * len(clear) - SIDE_EXIT_BONUS * along


def _is_whole(rect: Rect, flight: set[Cell]) -> bool:
    return is_connected(cell for cell in rect.cells() if cell not in flight)
