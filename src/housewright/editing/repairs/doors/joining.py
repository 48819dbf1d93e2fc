"""Adds one door at a time to a finished building: the best of those that would do what is needed."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from housewright.editing.openings.changes import openings_per_round, shut_in
from housewright.editing.openings.hanging import hung_in
from housewright.editing.openings.ranking import Ranking
from housewright.editing.openings.siting import Siting
from housewright.editing.openings.steps import with_steps_following
from housewright.editing.openings.walls import Wall, ends_of, walls_of
from housewright.editing.trials import Mending
from housewright.model.building import Building
from housewright.model.edits import OUTSIDE
from housewright.model.geometry import Span
from housewright.model.openings import OpeningKind
from housewright.model.storey import Opening, Room
from housewright.model.things import new_ids
from housewright.stages.doors.entrances import front_cost

PLACE_WEIGHT = 0.15  # times the cost of a door's place, beside that of joining its two rooms
NARROW_COST = 12.0  # of a place, for a way that is less than the two rooms should have
BY_HAND_COST = 30.0  # of a place that displaces furniture, in `mend`
AFAR_COST = 30.0  # of a link between two rooms that the change has not touched
WORTH_WEIGHING = 3.0  # the most by which a link may cost more than the best, for its places to be weighed
MOST_PLACES = 8  # at which a door is tried for a way to hang it
MOST_LINKS = 8  # whose places are weighed against each other, or searched for a stray door
STRAY_CELLS = 1  # the farthest that a door is taken to have been left behind by the end of a wall

Useful = Callable[[Wall, Span], bool]  # whether a door in a part of a wall would do what is needed


class Link(NamedTuple):
    """The walls in which a room could have a door from one other, or from outside."""

    cost: float
    level: int
    walls: list[Wall]
    secret: bool = False
    front: bool = False  # the door would be the building's front door
    afar: bool = False  # the change has touched neither room, so no piece is to make way


class NewDoor(NamedTuple):
    level: int
    way: Opening


class Joiner:
    """A building, as doors are added to it."""

    def __init__(self, building: Building, mending: Mending, gentle: bool = False) -> None:
        """A `gentle` one adds no door for which a piece would have to make way."""
        self.building, self._mending, self._gentle = building, mending, gentle
        self._ids = new_ids(building, mending.before)
        self.level_of = {room.id: storey.level for storey in building.storeys for room in storey.rooms}
        old = {(room.id, room.kind, room.rects) for room in mending.before.rooms}
        self._touched = {room.id for room in building.rooms if (room.id, room.kind, room.rects) not in old}
        self._touched.update(*mending.trial.apart)
        self._left = openings_per_round(building)
        self._rankings: dict[int, Ranking] = {}
        self._walls: dict[str, dict[str, list[Wall]]] = {}

    def is_spent(self) -> bool:
        """Whether it has added as many doors as one round of repairs may."""
        return self._left <= 0

    def links(self, room: Room, cost_of: Callable[[Room | None], float | None]) -> Iterator[Link]:
        """Yields a link from each neighbour of a room that has a cost, unless the change has parted the two."""
        storey = self.building.storey(self.level_of[room.id])
        if room.id not in self._walls:
            self._walls[room.id] = {}
            for wall in walls_of(storey, room):
                if not (wall.beyond.void if wall.beyond else storey.above_ground):
                    self._walls[room.id].setdefault(wall.leads_to, []).append(wall)
        for other, walls in self._walls[room.id].items():
            is_parted = frozenset((room.id, other)) in self._mending.trial.apart
            if not is_parted and (cost := cost_of(walls[0].beyond)) is not None:
                is_afar = bool(self._touched) and self._touched.isdisjoint({room.id, other} - {OUTSIDE})
                yield Link(cost + AFAR_COST * is_afar, storey.level, walls, afar=is_afar)

    def join(self, links: Iterable[Link], is_useful: Useful = lambda wall, span: True) -> NewDoor | None:
        """Adds the best door that any of some links can have, and returns it. Where no leaf can open it is an arch."""
        waiting = sorted(links, key=lambda link: link.cost)
        if self._mending.by_hand and (door := self._stray(waiting[:MOST_LINKS], is_useful)):
            return door
        while waiting:
            limit, most = waiting[0].cost + WORTH_WEIGHING, None if waiting[0].front else MOST_LINKS
            best = [link for link in waiting[:most] if link.cost <= limit]
            waiting = waiting[len(best) :]
            places = sorted((p for link in best for p in self._places(link, is_useful)), key=lambda p: p[0])
            ways = list(islice((p[1:] for p in places if self._is_sound(*p[1:])), MOST_PLACES))
            inner = ((at, w) for at, w in ways if all(ends_of(self.building.storey(at), w.span) or ()))
            arches = [(level, replace(way, kind="arch")) for level, way in inner if not way.secret]
            for level, way in ways + arches:
                if done := hung_in(self.building, level, way, self._mending.held):
                    return self._keep(done, level, way.id)
        return None

    def _keep(self, done: Building, level: int, name: str) -> NewDoor:
        """Takes a building that has a new door, which is given an id if it has none."""
        ways = list(done.storey(level).openings)
        index = next(index for index, way in enumerate(ways) if way.id == name)
        ways[index] = replace(ways[index], id=name or self._ids.next(ways[index].kind))
        self.building = with_steps_following(self.building, done.with_openings({level: ways}))
        self._rankings.pop(level, None)
        self._left -= 1
        return NewDoor(level, ways[index])

    def _stray(self, links: list[Link], is_useful: Useful) -> NewDoor | None:
        """Takes back a door that a wall, moved by hand, has left to the next room, which can do without it."""
        building = self.building
        for link, wall in [(each, wall) for each in links for wall in each.walls]:
            for door in _strays(building, link, wall):
                if is_useful(wall, door.span) and self._is_sound(link.level, door):
                    done = hung_in(building, link.level, door)
                    if done and not shut_in(building, done):
                        return self._keep(done, link.level, door.id)
        return None

    def _is_sound(self, level: int, way: Opening) -> bool:
        """Whether a door may stand in a place. A window that is there will make way."""
        siting = self._ranking(level).siting
        if any(not each.is_window or each.id in self._mending.held for each in siting.overlapped_by(way)):
            return False
        return next(siting.flaws(way), None) is None

    def _places(self, link: Link, is_useful: Useful) -> Iterator[tuple[float, int, Opening]]:
        """Yields each opening that a link could have, with no id, after its cost and its level."""
        building, ranking = self.building, self._ranking(link.level)
        kind, width = self._way_for(link)
        for wall in link.walls:
            if kind == "open":
                clear = wall.span.clear_of(ranking.siting.flights, ranking.siting.storey.opening_edges())
                ways = [Opening("", kind, span) for span in clear]
                ways += [Opening("", "arch", span) for span in wall.span.parts(1)]
            else:
                spans = (span for cells in sorted({width, 1}) for span in wall.span.parts(cells))
                ways = [Opening("", kind, span, secret=link.secret) for span in spans]
            for way in (way for way in ways if is_useful(wall, way.span)):
                displaces = bool(ranking.displaced_by(way))
                if displaces and (self._gentle or (link.afar and not link.front)):
                    continue
                place = ranking.displacement_cost(way) if way.is_wall_less else ranking.cost(wall, way)
                place += NARROW_COST * (way.kind != kind or (way.has_lintel and way.span.length < width))
                place += BY_HAND_COST * (displaces and self._mending.by_hand)
                if not link.front:
                    yield link.cost + PLACE_WEIGHT * place, link.level, way
                elif frontage := ranking.siting.frontage_of(way.span):
                    yield place + front_cost(building, frontage, way.span), link.level, way

    def _way_for(self, link: Link) -> tuple[OpeningKind, int]:
        _, _, room, other = link.walls[0]
        if link.secret:
            return "door", 1
        if other:
            longest = max(wall.span.length for wall in link.walls)
            return self._ranking(link.level).door_places.way_for([(room, other)], longest)
        kind = self.building.brief.kind(room.kind)
        return "arch" if kind.outside_door == "arch" else "door", kind.door_cells(self.building.cell)

    def _ranking(self, level: int) -> Ranking:
        if level not in self._rankings:
            self._rankings[level] = Ranking(Siting(self.building, level))
        return self._rankings[level]


def _strays(building: Building, link: Link, wall: Wall) -> Iterator[Opening]:
    """Yields each door that is just past the end of a wall and looks out of place there, moved into that wall.

    It is so if its two rooms have another door, if one is private, or if it leads off a passage.
    """
    storey = building.storey(link.level)
    past = (wall.span.part(-STRAY_CELLS), wall.span.part(wall.span.length + STRAY_CELLS - 1))
    for door in filter(None, map(storey.way_at.get, past)):
        pair = ends_of(storey, door.span) or ()
        if (
            door.has_lintel
            and door.secret == link.secret
            and wall.leads_to in pair
            and wall.room.id not in pair
        ):
            kinds = {room.id: building.brief.kind(room.kind) for room in storey.rooms_beside(door.span)}
            source = kinds.pop(wall.leads_to, None)
            others = (ends_of(storey, way.span) or () for way in storey.openings if way.passable)
            is_odd = sum(set(other) == set(pair) for other in others) > 1
            is_odd |= not all(kind.passable for kind in kinds.values())
            if is_odd or (source and source.access == "circulation"):
                spans = (door.span.part(step, door.span.length) for step in (-STRAY_CELLS, STRAY_CELLS))
                yield from (replace(door, span=span) for span in spans if wall.span.holds(span))
