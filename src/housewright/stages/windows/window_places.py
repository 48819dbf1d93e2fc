"""Where windows could go.

A facade is a straight or gently curved wall, through all the storeys that stand on its line. It has no place for a
window at a door, a stair or a tall piece of furniture, or where a lower roof would cover one.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from housewright.model.building import Building
from housewright.model.geometry import Cell, Side, Span, cells_of, stretches
from housewright.model.kinds import OPEN_SIDED
from housewright.model.mirrors import Mirror
from housewright.model.storey import Room, Storey
from housewright.stages.frontage import Frontage, frontages, window_cells
from housewright.stages.roofs.skyline import Skyline
from housewright.stages.windows.annex_windows import is_annex

NEED = {"needed": 2, "welcome": 1, "none": 0}  # of a window, by what a room's kind says

# The costs of a place for a window. One that is next to a door, or against a partition, costs 1 more for each.
CORNER_COST = 2  # in an inside corner of the building
SLOT_COST = 3  # facing another wall across a single cell


class WindowPlace(NamedTuple):
    """Where a window could go."""

    level: int
    room: Room
    span: Span
    need: int
    cost: float  # how cramped it is by a partition, a door, a corner or a facing wall


class Facade(NamedTuple):
    bays: range  # along its grid line
    places: dict[int, list[WindowPlace]]  # by where they start
    doors: set[int]  # the bays that have a door, or a window that the layout has fixed
    facing: Side
    span: Span
    axis: int | None = None  # in half cells along its line, if it lies evenly across one


def unpinned_rooms(building: Building) -> set[str]:
    """The ids of the rooms that may be given windows, as the user has not pinned their contents."""
    return {room.id for storey in building.storeys for room in storey.rooms if not room.contents_pinned}


def facades_of(building: Building, mirrors: Sequence[Mirror], rooms: Set[str]) -> list[Facade]:
    """The longest first. They hold the places of only the rooms with some ids."""
    facades = sorted(_facades(building, mirrors, rooms), key=lambda facade: -len(facade.bays))
    return list(_folded(facades, mirrors, window_cells(building))) if mirrors else facades


def _folded(facades: list[Facade], mirrors: Sequence[Mirror], width: int) -> Iterator[Facade]:
    """One facade for each set that mirror each other, which holds the places of them all."""
    waiting = {(facade.facing, facade.span): facade for facade in facades}
    for facade in facades:
        if waiting.pop((facade.facing, facade.span), None) is None:
            continue
        for mirror in mirrors:
            axis = mirror.x if facade.span.horizontal else mirror.y
            image = mirror.side(facade.facing), mirror.span(facade.span)
            if twin := waiting.pop(image, None):
                for bay, places in twin.places.items():
                    facade.places.setdefault(bay if axis is None else axis - width - bay, []).extend(places)
            elif axis is not None and image == (facade.facing, facade.span):
                facade = facade._replace(axis=axis)
        yield facade


def _facades(building: Building, mirrors: Sequence[Mirror], rooms: Set[str]) -> Iterator[Facade]:
    places: defaultdict[tuple[Side, int, int], list[WindowPlace]] = defaultdict(list)
    pierced: defaultdict[tuple[Side, int], set[int]] = defaultdict(set)
    extents: defaultdict[tuple[Side, int], set[int]] = defaultdict(set)
    for storey in building.main_storeys:
        taken = {edge for opening in storey.openings for edge in opening.span.edges()}
        annexes = {room.id for room in storey.rooms if is_annex(storey, room)}
        walls = [wall for wall in frontages(building, storey) if wall.room.id not in annexes]
        for wall in walls:
            key, edges = (wall.facing, wall.line), wall.span.edges()
            extents[key].update(wall.bays())
            pierced[key].update(edge.start for edge in edges if edge in taken)
        walls = [wall for wall in walls if wall.room.id in rooms]
        for wall, place in _places(building, storey, walls, taken, mirrors) if walls else ():
            places[wall.facing, wall.line, place.span.start].append(place)
    if attic := building.attic:  # the bays keep in line with its dormers and gable windows
        for span in (opening.span for opening in attic.openings if opening.is_glazed):
            pierced[span.sides[attic.is_indoors(span.flanks()[0][0])], span.line].add(span.start)
    for (facing, line), extent in extents.items():
        for start, stop in stretches(sorted(extent)):
            bays = range(start, stop)
            span = Span(start, line, stop, line) if facing.step[1] else Span(line, start, line, stop)
            along = {bay: places[facing, line, bay] for bay in bays}
            yield Facade(bays, along, pierced[facing, line].intersection(bays), facing, span)


def _masked(building: Building, storey: Storey, mirrors: Sequence[Mirror]) -> set[Cell]:
    """The cells that no window may have before it: those of stairs, and of tall furniture and its mirror images."""
    tall = cells_of(piece.rect for piece in storey.furniture if building.is_tall(piece))
    return building.flight_cells(storey.level).union(tall, *(map(mirror.cell, tall) for mirror in mirrors))


def _places(
    building: Building, storey: Storey, walls: Sequence[Frontage], taken: Set[Span], mirrors: Sequence[Mirror]
) -> Iterator[tuple[Frontage, WindowPlace]]:
    masked, width = _masked(building, storey, mirrors), window_cells(building)
    glazed = {edge for o in storey.openings if o.is_glazed for edge in o.span.edges()}
    buried = Skyline(building, storey, building.roofs).buried(walls) if storey.above_ground else set()
    for wall in walls:
        need = NEED[building.brief.kind(wall.room.kind).window]
        if not need or wall.room.kind in OPEN_SIDED:
            continue
        edges, inside = wall.span.edges(), wall.inside(wall.span)
        doors = {offset for offset, edge in enumerate(edges) if edge in taken}
        last = len(edges) - width
        for offset in range(last + 1):
            if not doors.isdisjoint(range(offset, offset + width)) or inside[offset] in masked:
                continue
            span = wall.span.part(offset, width)
            if glazed and (span.part(-1) in glazed or span.part(width) in glazed):
                continue
            if not buried.isdisjoint(edges[offset : offset + width]):
                continue
            yield wall, WindowPlace(storey.level, wall.room, span, need, cramping(wall, span, storey, taken))


def cramping(wall: Frontage, span: Span, storey: Storey, taken: Set[Span]) -> float:
    """The cost of a window in a part of a wall, where other openings have `taken` some edges."""
    at_end = span[:2] == wall.span[:2] or span[2:] == wall.span[2:]
    return (
        wall.ends_at(span)
        + CORNER_COST * (at_end and wall.cornered(span, storey))
        + (not taken.isdisjoint(wall.edges_beside(span)))
        + SLOT_COST * storey.is_indoors(wall.facing.of(wall.outside(span)[0]))
    )
