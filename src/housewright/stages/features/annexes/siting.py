"""Finds places on the outer walls for annexes, and builds as many as are wished for.

The places are ranked by cost, and the first that is clear is built, together with its mirror images.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import permutations
from random import Random

from housewright.errors import DoesNotFit
from housewright.model.brief import Wish
from housewright.model.building import Building
from housewright.model.geometry import Cell, Rect, Side, Span, cells_of
from housewright.model.kinds import OPEN_SIDED
from housewright.model.plan import Draft
from housewright.model.recesses import RECESSES
from housewright.model.storey import Storey
from housewright.model.transform import Transform
from housewright.stages.features.annexes import Annex, Place
from housewright.stages.features.margins import may_build_on, widened
from housewright.stages.frontage import frontages, window_edges

FRONT_DOOR_M = 3.0  # of its front wall, that a hall keeps for the door
ELBOW_ROOM_M = 2.5  # on each side of an annex, at best
CROWDED_COST = 2.5  # of a place that has less
NOISE = 0.6  # the most that the seed adds to the cost of a place


def add_annexes(
    draft: Draft,
    wish: Wish,
    rng: Random,
    places: Callable[[Draft], Iterable[Place]],
    build: Callable[[Draft, Place, list[Annex]], Draft],
    refusal: str,
    last_resort: str = "ask for fewer",
) -> Draft:
    """Builds as many as are wished for. An odd number is rounded up to a set of mirror images, if it must be.

    `refusal` says what they need, and `last_resort` what the user can do where they find no place.
    """
    if draft.building.modules:
        raise DoesNotFit(
            "A modular building has only the rooms of its kit. Add a module for that to the kit."
        )
    built = 0
    while built < wish.number:
        around = Surroundings(draft, wish)
        ranked = around.ranked(places(draft), rng)
        if (wanted := wish.number - built) <= len(mirrors := draft.plan.mirrors):
            ranked = [place for place in ranked if place.copies(mirrors) <= wanted] + ranked
        best = next(around.clear(ranked), None)
        if best is None:
            if wish.firm or not built:
                raise DoesNotFit(f"{refusal} {way_out(draft.building, last_resort)}")
            break
        place, group = best
        draft, move = widened(draft, [annex.bounds for annex in group])
        draft = build(draft, place, [annex.moved(move) for annex in group])
        built += len(group)
    return draft


def way_out(building: Building, last_resort: str) -> str:
    """The advice that ends a refusal: to change the plot, if that may be the cause, or else a last resort."""
    brief = building.brief
    if brief.footprint or building.placement:
        return f"The building fills its footprint, so give it a size in place of that. Or {last_resort}."
    if brief.size:
        return f"Give it a larger size or none. Or {last_resort}."
    return f"Leave fewer sides blind. Or {last_resort}." if brief.blind else f"{last_resort.capitalize()}."


class Surroundings:
    """What stands round a building, and so where it can be built out."""

    def __init__(self, draft: Draft, wish: Wish) -> None:
        self.building, self.plan = draft
        self.firm = wish.firm
        self._walls: dict[int, _OuterWalls] = {}
        building, grid = self.building, Rect(0, 0, *self.building.size)
        self.yards = {
            cell for room in building.ground_storey.rooms if not room.indoors for cell in room.cells()
        }
        self.built = set(building.neighbours).union(
            cells_of(grid.grown(1).strip(side) for side in building.brief.blind),
            cells_of(flight.rect for flight in building.ground_storey.outside_flights),
            building.ground_storey.room_at.keys() - self.yards,
            *(storey.room_at for storey in building.storeys if storey.above_ground),
            *(storey.lined_cells for storey in building.storeys),  # as a true wall bulges past its cells
        )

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
            if not self._has_space(annex, place):
                continue
            images = [annex.moved(Transform(mirror=mirror)) for mirror in self.plan.mirrors]
            group = list({frozenset(each.cells): each for each in [annex, *images]}.values())
            if (
                all(set(one.apron).isdisjoint(other.cells) for one, other in permutations(group, 2))
                and all(self._has_space(each, place) for each in group)
                and self._is_on_plot(Rect.enclosing(each.bounds for each in group), place)
                and all(self._takes(level, group, place) for level in place.levels)
            ):
                yield place, group

    def _hangs(self, place: Place) -> bool:
        """Whether what is built at a place starts above the ground, as a balcony or an oriel does."""
        return self.building.storey(place.levels[0]).above_ground

    def _has_space(self, annex: Annex, place: Place) -> bool:
        """Whether nothing stands where an annex would, or round it."""
        if place.kind == "balcony" and self._is_over_terrace(annex.cells, place.levels[0]):
            return self.building.storey(place.levels[0]).room_at.keys().isdisjoint(annex.apron)
        if self._hangs(place):  # the eaves of a lower roof reach a cell past its walls
            lower = filter(self.building.ground_storey.is_indoors, annex.bounds.grown(1).cells())
            if not all(map(self.building.storey(place.levels[0]).is_indoors, lower)):
                return False
        elif not self.yards.isdisjoint(annex.apron):
            return False
        return self.built.isdisjoint(annex.apron)

    def _is_over_terrace(self, cells: Sequence[Cell], level: int) -> bool:
        """Whether some cells lie just over a portico, whose roof may be walked on, or over another balcony."""
        room = self.building.under(level).room_at.get(cells[0])
        return room is not None and room.kind in ("portico", "balcony") and set(cells) == set(room.cells())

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
            if place.kind != "balcony" and not walls.under_pediments.isdisjoint(annex.base):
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
        self.under_pediments = {edge for pediment in storey.pediments for edge in pediment.span.edges()}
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
