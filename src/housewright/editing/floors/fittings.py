"""Makes the openings and the columns in the walls follow when floor changes hands."""

from collections.abc import Iterable, Iterator, Mapping, Set
from typing import NamedTuple

from msgspec.structs import replace

from housewright.model.building import Building
from housewright.model.geometry import Cell, Span, neighbours, straight_runs
from housewright.model.storey import Opening, Storey
from housewright.model.things import new_ids

FURNITURE_COST = 1.5  # in cells of sliding, for each cell of furniture that a door would displace

# The ids of the rooms on each side of an edge, as `Span.flanks` has them.
Pair = tuple[str | None, str | None]


class Shift(NamedTuple):
    """The edges of a wall that has moved, as they were, and how far it went."""

    edges: Set[Span] = frozenset()
    by: Cell = (0, 0)


def with_openings_refitted(
    before: Building,
    after: Building,
    level: int,
    shift: Shift = Shift(),  # noqa: B008
    heirs: Mapping[str, str] | None = None,
    same_rooms: bool = True,
) -> tuple[Building, list[Opening]]:
    """The building `after` with its openings in its walls, and the doors that no longer join the rooms that they did.

    `heirs` names the room that stands for each one that has gone. With `same_rooms` a door slides along its wall to
    stay with its rooms. Otherwise it moves only if a new wall meets it.
    """
    refit = _Refit(before.storey(level), after.storey(level), after.flight_cells(level), heirs or {})
    openings, lost = list[Opening](), list[Opening]()
    for way in refit.new.openings:
        fitted: Opening | None = way
        if not refit.changed.isdisjoint(way.span.beside()):
            fitted = refit.fitted(way, shift, same_rooms)
            if way.passable and not (fitted and refit.pairs(fitted.span) & refit.old_pairs(way.span)):
                lost.append(way)
        openings += [fitted] if fitted else []
    ids = new_ids(before)
    for model, span in list(refit.fresh_stretches(openings)):
        if (index := _continued(openings, model.kind, span)) is None:
            openings.append(Opening(ids.next(model.kind), model.kind, span, head=model.head))
        else:
            whole = next(straight_runs([*openings[index].span.edges(), *span.edges()]))
            openings[index] = replace(openings[index], span=whole)
    return after.with_openings({level: openings}), lost


class _Refit:
    """One storey, before and after some of its floor has changed hands."""

    def __init__(self, old: Storey, new: Storey, flights: Set[Cell], heirs: Mapping[str, str]) -> None:
        self.old, self.new, self.flights, self.heirs = old, new, flights, heirs
        self.changed = {cell for cell, room in new.room_at.items() if _id_at(old, cell) != room.id}
        self.taken = {edge: way.id for way in new.openings for edge in way.span.edges()}
        self.furnished = new.blocked_cells()

    def pairs(self, span: Span) -> set[Pair]:
        return {(_id_at(self.new, one), _id_at(self.new, other)) for one, other in span.flanks()}

    def old_pairs(self, span: Span) -> set[Pair]:
        def heir_at(cell: Cell) -> str | None:
            return (name := _id_at(self.old, cell)) and self.heirs.get(name, name)

        return {(heir_at(one), heir_at(other)) for one, other in span.flanks()}

    def fitted(self, way: Opening, shift: Shift, same_rooms: bool) -> Opening | None:
        """An opening where it now belongs, or None if its wall has gone."""
        wanted = self.old_pairs(way.span)
        span = way.span.moved(*shift.by) if shift.edges >= set(way.span.edges()) else way.span
        if self._is_a_side(way):
            found = max(
                straight_runs(filter(self._is_walled, span.edges())), key=lambda s: s.length, default=None
            )
        elif self.pairs(span) == wanted and self._is_free(way, span):
            found = span
        else:
            here = self.pairs(span)
            choices = [wanted, here] if way.passable and same_rooms else [here | wanted]
            found = next(filter(None, (self._nearest(way, span, pairs) for pairs in choices)), None)
        self.taken = {edge: name for edge, name in self.taken.items() if name != way.id}
        if found is None:
            return None
        self.taken |= dict.fromkeys(found.edges(), way.id)
        return way if found == way.span else replace(way, span=found)

    def fresh_stretches(self, openings: Iterable[Opening]) -> Iterator[tuple[Opening, Span]]:
        """Yields each new stretch between two rooms that had an open side between them, with that as its model."""
        sides = (way for way in self.old.openings if self._is_a_side(way))
        models = {frozenset(pair): way for way in sides for pair in self.old_pairs(way.span) if all(pair)}
        taken = {edge for way in openings for edge in way.span.edges()}
        edges = {Span.between(cell, other) for cell in self.changed for other in neighbours(cell)} - taken
        found: dict[Opening, list[Span]] = {}
        for edge in sorted(edges) if models else ():
            [pair] = pairs = self.pairs(edge)
            is_new = pair[0] != pair[1] and pairs != self.old_pairs(edge)
            if is_new and (model := models.get(frozenset(pair))) and self.flights.isdisjoint(edge.beside()):
                found.setdefault(model, []).append(edge)
        for model, fresh in found.items():
            yield from ((model, span) for span in straight_runs(fresh))

    def _is_a_side(self, way: Opening) -> bool:
        """Whether an opening stands for a whole side of a room, as a rail or a colonnade does."""
        return not way.has_lintel or self.old.is_colonnade(way)

    def _is_walled(self, edge: Span) -> bool:
        return all(one != other for one, other in self.pairs(edge))

    def _is_free(self, way: Opening, span: Span) -> bool:
        if not all(self._is_walled(edge) and self.taken.get(edge, way.id) == way.id for edge in span.edges()):
            return False
        if not way.passable:
            return not any(all(map(self.new.is_indoors, cells)) for cells in span.flanks())
        barred = self.new.void_cells if span == way.span else self.new.void_cells | self.flights
        return barred.isdisjoint(span.beside())

    def _nearest(self, way: Opening, span: Span, pairs: Set[Pair]) -> Span | None:
        """The nearest place for an opening between one of some pairs of rooms. It is narrowed only if it must be."""
        places = []
        for pair in sorted(pairs, key=str):
            edges = (
                edge
                for room in self.new.rooms
                if room.id == (pair[0] or pair[1])
                for rect in room.rects
                for edge in rect.side(span.sides[pair[0] is not None]).edges()
                if self.pairs(edge) == {pair}
            )
            for wall in straight_runs(edges):
                for width in range(1, min(span.length, wall.length) + 1):
                    places += wall.parts(width)

        def cost(place: Span) -> tuple[int, float]:
            distance = abs(place.line - span.line) + abs(place.start - span.start)
            displaced = len(self.furnished.intersection(place.beside())) if place != span else 0
            return -place.length, distance + FURNITURE_COST * displaced

        if way.is_window:  # which stays where it is in the front of the house, or nearly
            places = [p for p in places if p.line == span.line and abs(p.start - span.start) <= span.length]
        return next((place for place in sorted(places, key=cost) if self._is_free(way, place)), None)


def _id_at(storey: Storey, cell: Cell) -> str | None:
    return room.id if (room := storey.room_at.get(cell)) else None


def _continued(openings: list[Opening], kind: str, span: Span) -> int | None:
    """The index of an opening of some kind from whose end a span runs straight on."""
    for index, way in enumerate(openings):
        if way.kind == kind and len(list(straight_runs([*way.span.edges(), *span.edges()]))) == 1:
            return index
    return None


def walls_between(storey: Storey, one: str, other: str | None) -> list[Span]:
    """The straight stretches of wall between two rooms, or between one and the outside."""
    pair = {one, other}
    spans = (span for span, *rooms in storey.borders if {room and room.id for room in rooms} == pair)
    return list(straight_runs(edge for span in spans for edge in span.edges()))


def with_columns_shifted(building: Building, level: int, shift: Shift) -> Building:
    """The building with the columns that stood on a wall moved as that has been."""
    storey, (dx, dy) = building.storey(level), shift.by
    if not (on_wall := {column for edge in shift.edges for column in storey.columns_on(edge)}):
        return building
    columns = (replace(c, at=(c.at[0] + dx, c.at[1] + dy)) if c in on_wall else c for c in storey.columns)
    return building.with_storeys(replace(storey, columns=tuple(dict.fromkeys(columns))))
