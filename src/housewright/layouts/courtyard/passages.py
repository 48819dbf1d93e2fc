"""The narrow passages that run straight through the ranges: from court to court, and out to the back street."""

from collections.abc import Iterator
from itertools import combinations
from operator import attrgetter
from random import Random
from typing import NamedTuple

from housewright.errors import DoesNotFit
from housewright.layouts.courtyard.floor import DomusFloor
from housewright.layouts.courtyard.quarters import Quarter
from housewright.layouts.courtyard.ranges import Bay, Vacancy
from housewright.model.geometry import Rect, Side

EXIT_M2 = 1200.0  # a house has a back door for each so much ground

# The costs of a passage.
MASKED_COST = 2.0  # for a door in the corner of a yard
MID_GAP_COST = 1.5  # for standing against no room that is already placed
MOST_LOOP_COST = 2  # a passage that only makes a loop is left out if it costs more
SIDE_EXIT_COST = 3  # for a back door in a side wall
AWAY_FROM_HOME_COST = 8  # for one that is not in the household's quarter
NOT_YARD_COST = 3  # for one that does not lead from a yard
SECOND_EXIT_COST = 20  # for one from a quarter that has a way out already


class _Route(NamedTuple):
    cost: float
    places: tuple[Vacancy, ...]

    def cut(self, name: str) -> Bay:
        rect = Rect.enclosing(place.rect for place in self.places)
        for row, start, length, *_ in self.places[1:]:
            row.taken.update(range(start, start + length))
        return self.places[0].row.add(rect, "corridor", name, "through")


def join_courts(floor: DomusFloor, loops: float, rng: Random) -> None:
    """Cuts passages that join all the courts, outward from the axis, and further ones by the chance `loops`."""
    quarters = floor.quarters
    group = list(range(len(quarters)))
    pairs = [(a, b) for a, b in combinations(group, 2) if quarters[a].rect.contact(quarters[b].rect)]
    for a, b in sorted(pairs, key=lambda pair: not quarters[pair[0]].court.contact(quarters[pair[1]].court)):
        one, other = quarters[a], quarters[b]
        if not one.court.contact(other.court):
            if group[a] == group[b] and rng.random() >= loops:
                continue
            side = next(side for side in Side if one.rect.beyond(side).overlap(other.rect))
            route = min(_routes(floor, one, other, side, rng), key=attrgetter("cost"), default=None)
            if route is None or (group[a] == group[b] and route.cost > MOST_LOOP_COST):
                continue
            behind_atrium = one.use == "atrium" and side is floor.street.opposite
            route.cut("andron" if behind_atrium else "passage")
        group = [group[a] if each == group[b] else each for each in group]
    if len(set(group)) > 1:
        raise DoesNotFit("No passage can join all the courts. Try another seed, or fewer courts.")


def _routes(floor: DomusFloor, one: Quarter, other: Quarter, side: Side, rng: Random) -> Iterator[_Route]:
    rows = [row for row in (floor.range_of(one, side), floor.range_of(other, side.opposite)) if row]
    free = [{place.start: place for place in row.places(1, frontage=0)} for row in rows]
    for start in free[0] if rows else ():
        if all(start in places for places in free):
            places = tuple(places[start] for places in free)
            rect = Rect.enclosing(place.rect for place in places)
            near, far = rect.wall_with(one.court), rect.wall_with(other.court)
            if near and far:
                masked = one.masks(near) + other.masks(far)
                yield _Route(_waste(places) + MASKED_COST * masked + rng.random(), places)


def cut_back_doors(floor: DomusFloor, home: Quarter, rng: Random) -> list[Bay]:
    """Cuts passages to back doors, and returns them: none if every wall but the front is blind.

    The first leads from the `home` quarter if it can.
    """
    backs: list[Bay] = []
    served = [] if home is floor.quarters[0] else [floor.quarters[0]]
    for _ in range(1 + int(floor.rect.area * floor.measures.cell**2 / EXIT_M2)):
        routes = [
            _Route(
                _waste((place,))
                + SIDE_EXIT_COST * (side is not floor.street.opposite)
                + AWAY_FROM_HOME_COST * (quarter is not home)
                + NOT_YARD_COST * (quarter.use != "yard")
                + SECOND_EXIT_COST * (quarter in served)
                + MASKED_COST * quarter.masks(place.rect.side(side))
                + rng.random(),
                (place,),
            )
            for quarter in floor.quarters
            for side in floor.outer_walls(quarter.rect)
            if side is not floor.street and (row := floor.range_of(quarter, side))
            for place in row.places(1, frontage=1)
        ]
        if routes:
            backs.append(min(routes, key=attrgetter("cost")).cut("posticum"))
            served.append(backs[-1].row.quarter)
    return backs


def _waste(places: tuple[Vacancy, ...]) -> float:
    """Returns the mean waste of a passage's places.

    It is best against a room that is already placed, where it leaves the longest stretch whole.
    """
    return sum(
        place.waste
        + MID_GAP_COST * all(place.start not in (gap.start, gap.stop - 1) for gap in place.row.gaps())
        for place in places
    ) / len(places)
