"""Finds places on the outer walls for what is built out from them: a balcony, an oriel, a bay, an apse or a tower.

Each is drawn once, against a north wall, and then turned and moved to each place that it could take. The places are
ranked by cost, and the first that is clear is built, together with its mirror images.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from housewright.errors import DoesNotFit
from housewright.model.brief import Wish
from housewright.model.building import Building, Opening, Room, Storey
from housewright.model.geometry import Cell, Rect, Side, Span, cells_of
from housewright.model.kinds import OPEN_SIDED
from housewright.model.mirrors import Mirror
from housewright.model.openings import OpeningKind
from housewright.model.outline import rects_of
from housewright.model.plan import Draft, Ids
from housewright.model.polylines import Point
from housewright.model.recesses import RECESSES
from housewright.model.transform import Transform
from housewright.model.wall_lines import WallLine
from housewright.stages.features.margins import may_build_on, widened
from housewright.stages.frontage import Frontage, frontages, window_edges

FRONT_DOOR_M = 3.0  # of its front wall, that a hall keeps for the door
ELBOW_ROOM_M = 2.5  # on each side of an annex, at best
CROWDED_COST = 2.5  # of a place that has less
GRAZE = 0.1  # of a cell, by which a true wall may pass the edge of the grid
NOISE = 0.6  # the most that the seed adds to the cost of a place

_FACING = {
    Side.NORTH: Transform(),
    Side.SOUTH: Transform(mirror=Mirror(y=0)),
    Side.WEST: Transform(transposed=True),
    Side.EAST: Transform(mirror=Mirror(y=0), transposed=True),
}


class Annex(NamedTuple):
    """The shape of something that is built out from a wall."""

    cells: tuple[Cell, ...]
    base: tuple[Span, ...]  # the edges of the house's wall that it takes
    apron: tuple[Cell, ...]  # its cells and those round them, where nothing else may stand
    line: WallLine | None = None  # its true wall, unless it is square
    spire: tuple[Point, ...] = ()  # the whole figure that a tower's roof stands on, in either sense

    @staticmethod
    def against_wall(cells: Sequence[Cell], width: int, line: WallLine | None = None) -> "Annex":
        """One that stands on the north side of the wall from (0, 0) to (width, 0)."""
        depth = Rect.around(cells).h + 1
        apron = Rect(-1, -depth, width + 2, depth)
        return Annex(tuple(cells), tuple(Span(0, 0, width, 0).edges()), tuple(apron.cells()), line)

    def moved(self, move: Transform) -> "Annex":
        return Annex(
            tuple(map(move.cell, self.cells)),
            tuple(map(move.span, self.base)),
            tuple(map(move.cell, self.apron)),
            self.line and move.line(self.line),
            tuple(move.point(*point) for point in self.spire),
        )

    @property
    def bounds(self) -> Rect:
        """The least rect that holds its cells and its true wall."""
        if self.line is None:
            return Rect.around(self.cells)
        xs, ys = zip(*self.line.points, strict=True)
        west, north = math.floor(min(xs) + GRAZE), math.floor(min(ys) + GRAZE)
        return Rect(west, north, math.ceil(max(xs) - GRAZE) - west, math.ceil(max(ys) - GRAZE) - north)

    @property
    def is_on_wall(self) -> bool:
        """Whether it stands against one straight wall, and not on a corner."""
        return self.base[0].horizontal is self.base[-1].horizontal

    @property
    def joint(self) -> list[Span]:
        """The edges that its cells share with the house, from the west or the north."""
        return sorted(edge for edge in self.base if not set(self.cells).isdisjoint(edge.beside()))

    def behind(self, edge: Span) -> Cell:
        """The house's cell at an edge of the base."""
        return next(cell for cell in edge.beside() if cell not in self.apron)


class Place(NamedTuple):
    cost: float
    shape: Annex
    move: Transform  # which takes the shape there
    levels: Sequence[int]  # of the storeys that it is built on
    kind: str  # of its rooms

    def copies(self, mirrors: Sequence[Mirror]) -> int:
        """How many annexes it makes, with its mirror images."""
        first, last = (self.move.span(self.shape.base[index]) for index in (0, -1))
        return len({frozenset(map(mirror.span, (first, last))) for mirror in (Mirror(), *mirrors)})


def on_wall(wall: Frontage, width: int) -> Iterator[tuple[Transform, Span]]:
    """Yields each stretch of a wall of some width, after the move that takes a shape there."""
    for start in range(wall.span.length - width + 1):
        span = wall.span.part(start, width)
        yield _FACING[wall.facing]._replace(dx=span.x0, dy=span.y0), span


def off_centre(wall: Frontage, span: Span) -> float:
    """How many cells a stretch lies from the middle of its wall."""
    return abs(sum(span) - sum(wall.span)) / 2


def add_annexes(
    draft: Draft,
    wish: Wish,
    rng: Random,
    places: Callable[[Draft], Iterable[Place]],
    build: Callable[[Draft, Place, list[Annex]], Draft],
    refusal: str,
) -> Draft:
    """Builds as many as are wished for. An odd number is rounded up to a set of mirror images, if it must be."""
    if draft.building.modules:
        raise DoesNotFit(
            "A modular building has only the rooms of its kit. Add a module for that to the kit."
        )
    built = 0
    while built < wish.number:
        around = _Surroundings(draft, wish)
        ranked = around.ranked(places(draft), rng)
        if (wanted := wish.number - built) <= len(mirrors := draft.plan.mirrors):
            ranked = [place for place in ranked if place.copies(mirrors) <= wanted] + ranked
        best = next(around.clear(ranked), None)
        if best is None:
            if wish.firm or not built:
                raise DoesNotFit(refusal.format(why=why_cramped(draft.building)))
            break
        place, group = best
        draft, move = widened(draft, [annex.bounds for annex in group])
        draft = build(draft, place, [annex.moved(move) for annex in group])
        built += len(group)
    return draft


def why_cramped(building: Building) -> str:
    """The way out of a refusal that the plot may have caused, as a sentence to go before the others, or nothing."""
    brief = building.brief
    if brief.footprint or building.placement:
        return "The building fills its footprint, so give it a size in place of that. "
    return (
        "Give it a larger size or none. " if brief.size else "Leave fewer sides blind. " * bool(brief.blind)
    )


class _Surroundings:
    """What stands round a building, and so where it can be built out."""

    def __init__(self, draft: Draft, wish: Wish) -> None:
        self.building, self.plan = draft
        self.firm = wish.firm
        self._walls: dict[int, _OuterWalls] = {}
        building, grid = self.building, Rect(0, 0, *self.building.size)
        self.yards = set(
            cells_of(r for room in building.ground_storey.rooms if not room.indoors for r in room.rects)
        )
        self.built = set(building.neighbours).union(
            cells_of(grid.grown(1).strip(side) for side in building.brief.blind),
            cells_of(flight.rect for flight in building.ground_storey.outside_flights),
            building.ground_storey.room_at.keys() - self.yards,
            *(storey.room_at for storey in building.storeys if storey.above_ground),
        )

        # A true wall bulges past its cells.
        curved = (span for storey in building.storeys for line in storey.lines for span in line.spans)
        self.built.update(cell for span in curved for cell in span.beside())

    def ranked(self, places: Iterable[Place], rng: Random) -> list[Place]:
        """Some places, the best first. One is the worse for being hard by a wing, a tower or another of its kind."""
        reach = math.ceil(ELBOW_ROOM_M / self.building.cell)

        def cost(place: Place) -> float:
            beside = ((-reach, -1), (len(place.shape.base) + reach - 1, -1))
            crowded = place.shape.is_on_wall and not self.built.isdisjoint(map(place.move.cell, beside))
            return place.cost + CROWDED_COST * crowded + NOISE * rng.random()

        return sorted(places, key=cost)

    def clear(self, places: Iterable[Place]) -> Iterator[tuple[Place, list[Annex]]]:
        """Yields each place that can be built on, with the annex there and its mirror images."""
        for place in places:
            annex = place.shape.moved(place.move)
            if not self._has_ground(annex, place):
                continue
            images = [annex.moved(Transform(mirror=mirror)) for mirror in self.plan.mirrors]
            group = list({frozenset(each.cells): each for each in [annex, *images]}.values())
            if (
                all(
                    set(one.apron).isdisjoint(other.cells)
                    for one in group
                    for other in group
                    if one is not other
                )
                and all(self._has_ground(each, place) for each in group)
                and self._is_on_plot(Rect.enclosing(each.bounds for each in group), place)
                and all(self._takes(level, group, place) for level in place.levels)
            ):
                yield place, group

    def _hangs(self, place: Place) -> bool:
        return self.building.storey(place.levels[0]).above_ground

    def _has_ground(self, annex: Annex, place: Place) -> bool:
        if place.kind == "balcony" and self._is_porch(annex.cells):
            return self.building.storey(place.levels[0]).room_at.keys().isdisjoint(annex.apron)
        return self.built.isdisjoint(annex.apron) and (
            self._hangs(place) or self.yards.isdisjoint(annex.apron)
        )

    def _is_porch(self, cells: Sequence[Cell]) -> bool:
        """Whether some cells are just those of a portico, whose flat roof may be walked on."""
        room = self.building.ground_storey.room_at.get(cells[0])
        return room is not None and room.kind == "portico" and set(cells) == set(room.cells())

    def _is_on_plot(self, rect: Rect, place: Place) -> bool:
        """What was asked for may hang over a court or an inside corner of a footprint, as it takes no ground."""
        on_grid = Rect(0, 0, *self.building.size).holds(rect)
        return may_build_on(self.building, rect) or (on_grid and self.firm and self._hangs(place))

    def _takes(self, level: int, group: Sequence[Annex], place: Place) -> bool:
        """Whether a storey has plain wall behind some annexes, and its rooms can spare that."""
        if level not in self._walls:
            self._walls[level] = _OuterWalls(self.building, self.building.storey(level), self.plan.glazed)
        walls, below = self._walls[level], self.building.under(level)
        for annex in group:
            floors = [annex.behind(edge) not in walls.no_floor for edge in annex.joint]
            if not (walls.plain.issuperset(annex.base) and (any(floors) if annex.spire else all(floors))):
                return False
            if place.kind != "balcony" and not walls.crowned.isdisjoint(annex.base):
                return False
            if self._hangs(place) and not all(below.is_indoors(annex.behind(edge)) for edge in annex.base):
                return False
        return walls.can_spare({edge for annex in group for edge in annex.joint}, place.kind in RECESSES)


class _OuterWalls:
    """The outer walls of one storey, and what its rooms need of them."""

    def __init__(self, building: Building, storey: Storey, glazed: bool) -> None:
        self.building, self.storey, self.glazed = building, storey, glazed
        self.walls = [wall for wall in frontages(building, storey) if wall.room.kind not in OPEN_SIDED]
        self.no_floor = building.flight_cells(storey.level) | storey.void_cells
        self.crowned = {edge for pediment in storey.pediments for edge in pediment.span.edges()}
        spans = [way.span.part(-1, way.span.length + 2) for way in storey.openings if not way.is_glazed]
        self.plain = {edge for wall in self.walls if not wall.panel for edge in wall.span.edges()}
        self.plain.difference_update(edge for span in spans for edge in span.edges())
        self._free = window_edges(building, storey, self.walls)

    def can_spare(self, lost: set[Span], lights: bool) -> bool:
        """Whether each room that loses some edges keeps enough for its outside door, and for a window.

        It needs no window of its own if what is built there `lights` it.
        """
        storey, cell = self.storey, self.building.cell
        beside = lost | {edge.part(step) for edge in lost for step in (-1, 1)}
        for room in {room.id: room for edge in lost for room in storey.rooms_beside(edge)}.values():
            kind = self.building.brief.kind(room.kind)
            left = {edge for edge, own in self._free.items() if own is room} - lost
            door = kind.door_cells(cell) if kind.outside_door != "none" else 0
            needs_window = kind.window == "needed" and not lights
            if len(left) < door + (kind.window == "needed" and bool(door or not lights)):
                return False
            if needs_window and self.glazed:
                windows = (way.span.edges() for way in storey.openings if way.is_glazed)
                if not any(edges[0] in left and beside.isdisjoint(edges) for edges in windows):
                    return False
            if storey.on_ground and (door or kind.access == "circulation"):
                south = (wall.span for wall in self.walls if wall.room is room and wall.facing is Side.SOUTH)
                front = {edge for span in south for edge in span.edges()}
                if len(front - lost) < min(len(front), FRONT_DOOR_M / cell):
                    return False
        return True


def with_annex(
    building: Building, level: int, annex: Annex, room: Room, ways: Iterable[tuple[OpeningKind, Span]]
) -> Building:
    """The building with an annex on one storey, as a room of some kind that is built like the one behind it.

    The windows that a layout had fixed in that stretch of wall, or hard by it, are taken out.
    """
    storey, ids = building.storey(level), Ids.after(building.storeys)
    parent = storey.room_at[annex.behind(annex.joint[0])]
    walling = {"construction": parent.construction, "cladding": parent.cladding}
    room = replace(room, id=ids.next(room.kind), rects=rects_of(annex.cells), **walling)
    masked = {edge.part(step) for edge in annex.joint for step in (-1, 0, 1)}
    kept = [way for way in storey.openings if not way.is_glazed or masked.isdisjoint(way.span.edges())]
    storey = replace(
        storey,
        rooms=(*storey.rooms, room),
        openings=(*kept, *(Opening(ids.next(kind), kind, span) for kind, span in ways)),
        lines=(*storey.lines, annex.line) if annex.line else storey.lines,
    )
    return building.with_storeys(storey)
