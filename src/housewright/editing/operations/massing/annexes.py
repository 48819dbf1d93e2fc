"""Builds a new room on outside the walls: on the ground, upstairs over a lower part, or in a cellar under the house."""

import math
from collections import Counter
from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from housewright.editing.operations.massing.features import FEATURE_KINDS, features
from housewright.editing.operations.massing.land import with_grid_fitted
from housewright.editing.operations.massing.site_costs import Site
from housewright.editing.operations.massing.siting import AnnexSearch
from housewright.editing.trials import Trial
from housewright.editing.walling import walled_like_neighbours
from housewright.errors import HousewrightError
from housewright.model.building import Building
from housewright.model.classical import Column
from housewright.model.edits import ANYWHERE, AddRoom, Where
from housewright.model.geometry import Side
from housewright.model.kinds import OPEN_SIDED, usual
from housewright.model.openings import OpeningKind
from housewright.model.plan import Ids
from housewright.model.room_names import lineage
from housewright.model.storey import Opening, Room, Storey
from housewright.model.things import new_ids, things_in

WRONG_STOREY_COST = 4.0  # of a place on a storey where such a room is not usual
NEXT_BEST = {
    "stair tower": "tower room",
    "oriel": "bay",
    "apse": "bay",
    "bay": "oriel",
    "balcony": "courtyard",
}
LONGEST_CELLS = 100  # of a side, which bounds the time that a room takes to site and to furnish
GLASSHOUSES = frozenset(["conservatory"])  # the kinds of room that are glazed all round
PANE_CELLS, GLASS_SILL_M = 2, 0.5  # the width of each of their windows, and the height of the wall under it
BAY_M = 3.2  # between the columns of a portico, at most


def annexes(building: Building, edit: AddRoom, rng: Random) -> Iterator[Trial]:
    """Yields the ways to build a room on outside the walls, best first. It raises `HousewrightError` if it has none."""
    host = _host(building, edit.where)
    if edit.purpose.kind in FEATURE_KINDS and not edit.size:
        yield from features(building, edit, host, rng)
        return
    if edit.size and not 1 <= min(edit.size) <= max(edit.size) <= LONGEST_CELLS:
        raise HousewrightError(f"A room that is built on has sides of 1 to {LONGEST_CELLS} cells.")
    sites, reasons = list[Site](), Counter[str]()
    for storey, cost in _storeys(building, edit, host):
        siting = AnnexSearch(building, storey, edit, host)
        sites += (site._replace(cost=site.cost + cost) for site in siting.sites())
        reasons = reasons or +siting.reasons
    if not sites:
        against = f"{host.id if host else 'it'} has no outer wall{' on that side' * bool(edit.where.sides)}"
        ((reason, _),) = reasons.most_common(1) or [(against, 0)]
        raise HousewrightError(f"The {edit.purpose.kind} can't be built on there, as {reason}.")
    # Each trial is at another place, as one that has failed would mostly fail again at another size.
    tried = list[Site]()
    for site in sorted(sites):
        shared = (site.rect.overlap(other.rect) for other in tried if other.level == site.level)
        if sum(2 * part.area > site.rect.area for part in shared if part) < 1 + (host is not None):
            tried.append(site)
            yield _built(building, edit, site)


def annexes_near(building: Building, edit: AddRoom) -> Iterator[AddRoom]:
    """Yields the rooms that are most like one which can't be built on: smaller, on another side, or elsewhere."""
    where = edit.where
    if edit.purpose.kind in NEXT_BEST:
        yield replace(edit, purpose=usual(NEXT_BEST[edit.purpose.kind]))
    if edit.size:
        yield replace(edit, size=None)
    if where.sides or where.cell:
        yield replace(edit, where=replace(where, sides=(), cell=None))
    if where.beside or where.room:
        yield replace(edit, where=Where(level=where.level, sides=where.sides))
    if where != ANYWHERE:
        yield replace(edit, where=ANYWHERE, size=None)


def _host(building: Building, where: Where) -> Room | None:
    """The room that the new one is to stand against. A door or a piece that is named stands for its room."""
    if not (name := where.beside or where.room):
        return None
    thing, level, cell = things_in(building)[name]
    if isinstance(thing, Opening):
        return next(iter(building.storey(level).rooms_beside(thing.span)), None)
    return thing if isinstance(thing, Room) else building.room_at(*cell, level)


def _storeys(building: Building, edit: AddRoom, host: Room | None) -> list[tuple[Storey, float]]:
    """The storeys that a room could be built on to, each with what that costs."""
    kind, level = edit.purpose, building.storey_of(host).level if host else edit.where.level
    if level is not None:
        storeys = [building.storey(level)]
    elif kind.in_cellar or kind.in_attic:
        storeys = building.cellars if kind.in_cellar else list(filter(None, [building.attic]))
        if not storeys:
            raise HousewrightError(
                f"The building has no {'cellar' if kind.in_cellar else 'attic'} for the {kind.kind}."
            )
    elif kind.storey == "ground" or not kind.roofed:
        storeys = [building.ground_storey]
    else:
        storeys = building.main_storeys
    if storeys[0].attic:
        raise HousewrightError("Nothing can be built on to an attic, which fills its roof.")
    levels = kind.levels(len(building.main_storeys))
    return [(storey, WRONG_STOREY_COST * (storey.level not in levels)) for storey in storeys]


def _built(building: Building, edit: AddRoom, site: Site) -> Trial:
    kind, storey, ids = edit.purpose, building.storey(site.level), new_ids(building)
    room = Room(ids.next(kind.kind), kind.kind, (site.rect,), kind.roofed, name=kind.name, pinned=True)
    room = walled_like_neighbours(building, site.level, room)
    open_sides = [side for side in Side if storey.room_at.keys().isdisjoint(site.rect.beyond(side).cells())]
    openings, columns = list[Opening](), list[Column]()
    if not kind.roofed and storey.above_ground:
        openings = [Opening(ids.next("rail"), "rail", site.rect.side(side)) for side in open_sides]
    elif kind.kind in OPEN_SIDED and site.facing in open_sides:
        for side in open_sides:
            way: OpeningKind = "arch" if side is site.facing and storey.on_ground else "rail"
            openings.append(Opening(ids.next(way), way, site.rect.side(side)))
        columns = _colonnade(site, building.cell)
    else:
        openings = list(_own_openings(storey, edit, site, open_sides, ids))
    storey = replace(
        storey,
        rooms=(*storey.rooms, room),
        openings=(*_parted_by(room, storey, ids), *openings),
        columns=(*storey.columns, *columns),
    )
    behind = Counter(map(storey.room_at.get, site.rect.beyond(site.facing.opposite).cells()))
    host = _host(building, edit.where) or next(each for each, _ in behind.most_common() if each)
    said = (
        f"Built {room.id}, of {site.rect.w} × {site.rect.h} cells, on to the {site.facing} side of {host.id}"
    )
    new = frozenset([room.id])
    return with_grid_fitted(Trial(building.with_storeys(storey), said, new, new), building)


def _own_openings(
    storey: Storey, edit: AddRoom, site: Site, sides: list[Side], ids: Ids
) -> Iterator[Opening]:
    """Yields a door in line with the one that a porch stands before, or the glass on the open sides of a glasshouse."""
    door = next((way for way in storey.openings if way.id == edit.where.beside and way.passable), None)
    if door and site.facing in sides:
        span = door.span.moved(*site.facing.steps(site.rect.length(site.facing)))
        yield Opening(ids.next("door"), "door", span, main=door.main)
    elif not GLASSHOUSES.isdisjoint(lineage(edit.purpose.kind)) and storey.is_main:
        for wall in map(site.rect.side, sides):
            for start in range(0, wall.length, PANE_CELLS):
                span = wall.part(start, min(PANE_CELLS, wall.length - start))
                yield Opening(ids.next("window"), "window", span, sill=GLASS_SILL_M)


def _parted_by(room: Room, storey: Storey, ids: Ids) -> Iterator[Opening]:
    """Yields a storey's openings. A rail or a colonnade that a new room stands against goes on to each side of that."""
    cells = set(room.cells())
    for way in storey.openings:
        if (way.is_railed or storey.is_colonnade(way)) and not way.pinned:
            parts = enumerate(way.span.clear_of(cells))
            yield from (replace(way, id=ids.next(way.kind) if n else way.id, span=part) for n, part in parts)
        else:
            yield way


def _colonnade(site: Site, cell: float) -> list[Column]:
    """The columns along the front of an open-sided room, with a bay and not a column in the middle."""
    x0, y0, x1, y1 = front = site.rect.side(site.facing)
    bays = 2 * math.ceil((front.length * cell / BAY_M - 1) / 2) + 1
    shares = (bay / bays for bay in range(bays + 1))
    return [Column((round(x0 + (x1 - x0) * share, 3), round(y0 + (y1 - y0) * share, 3))) for share in shares]
