"""Shares out the ground round a building on a slope among the steps of all its ways out."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from housewright.errors import DoesNotFit
from housewright.model.building import Building, Storey
from housewright.model.classical import Steps
from housewright.model.geometry import Rect, Side, Span
from housewright.model.ground import Ground
from housewright.model.limits import MAX_PODIUM_M
from housewright.stages.ground.descents import run_for, way_down
from housewright.stages.ground.open_ground import Precinct

DOORSTEPS_M = 0.36  # a drop that needs no flight
BROAD_CELLS = 3  # a narrower flight is widened by a cell each way, where there is room
GREAT_FLIGHT_M = 4.0  # past this rise, a layout's flight parts in two, which go down left and right
TERRACE_M = 1.0  # past this drop, doors that are near each other in one wall share their steps
LONG_TERRACE_M = 12.0  # one that is longer has a way down at each end
ROUNDS = 4
GUARDED_M = (
    2.0  # past this drop, a layout's flight takes the whole of its arch, so that nobody falls beside it
)


class WayOut(NamedTuple):
    name: str
    sill: Rect  # the cells just within
    outward: Side
    great: bool = False  # whether it is a colonnade, whose flight a layout has set out

    @staticmethod
    def through(storey: Storey, span: Span, name: str) -> "WayOut | None":
        """None where there is a room on both sides."""
        flanks = span.flanks()
        for index, outward in enumerate(span.sides):
            if flanks[0][index] not in storey.room_at:
                return WayOut(name, Rect.around(pair[1 - index] for pair in flanks), outward)
        return None

    def drop(self, precinct: Precinct) -> float:
        """From the floor to the lowest ground just outside, in metres."""
        return precinct.floor - min(precinct.ground.under([self.sill.beyond(self.outward)]))


class Licence(NamedTuple):
    """How awkward steps may be."""

    turns: int
    lane: int  # the least width, in cells
    berth: int = 0  # the cells that are kept clear round each door that still waits for its own


def is_usable(precinct: Precinct, way: WayOut) -> bool:
    """Whether a door could be reached from the ground, if no other stood in its way."""
    if way.drop(precinct) <= DOORSTEPS_M:
        before = way.sill.beyond(way.outward)
        bank = max(precinct.ground.within(*before.side(way.outward))) - precinct.floor
        return bank < precinct.cell and precinct.is_open(before) and precinct.can_reach(before)
    return way_down(precinct, _heads(precinct, way), way.outward, precinct.lane, turns=2) is not None


def steps_on_slope(building: Building, ground: Ground) -> tuple[Steps, ...]:
    """Steps that already reach the ground stay. A way that finds no room goes first in the next round."""
    storey, empty = building.ground_storey, Precinct(building, ground)
    standing = [steps for steps in storey.steps if _stands(empty, steps)]
    single = list(_ways_out(empty, storey, standing))
    choices = dict.fromkeys((tuple(_terraced(empty, single)), tuple(single)))
    licences = (
        Licence(2, empty.lane),
        Licence(4, empty.lane, empty.lane),
        Licence(4, empty.lane),
        Licence(3, 1),
    )
    for licence, choice in product(licences, choices):
        ways = sorted(choice, key=lambda way: (not way.great, -way.drop(empty)))
        for _ in range(ROUNDS):
            outcome = _set_out(Precinct(building, ground), standing, ways, licence)
            if not isinstance(outcome, WayOut):
                return outcome
            if outcome is ways[0]:
                break
            ways.sort(key=lambda way: way is not outcome)
    assert isinstance(outcome, WayOut)
    raise DoesNotFit(
        f"The ground outside {outcome.name} lies {outcome.drop(empty):.2f} m below the floor, and no steps that "
        f"rise at most {MAX_PODIUM_M:g} m find room there. Use gentler ground, or try another seed."
    )


def _stands(precinct: Precinct, steps: Steps) -> bool:
    """A layout knows nothing of the ground, and ends its flights at 0 whatever lies there."""
    last = steps.flights[-1]
    lowest = min(precinct.ground.within(*last.rect.side(last.heading.opposite)))
    grounded = abs(min(lowest, precinct.floor) - last.foot) < 0.002
    free = all(precinct.is_free(flight.rect) for flight in steps.flights)
    return grounded and free and precinct.is_open(last.rect.beyond(last.heading.opposite))


def _ways_out(precinct: Precinct, storey: Storey, standing: Sequence[Steps]) -> Iterator[WayOut]:
    served = {edge for steps in standing for edge in steps.top.edges()}
    for opening in storey.openings:
        edges = set(opening.span.edges())
        way = (
            opening.passable and served.isdisjoint(edges) and WayOut.through(storey, opening.span, opening.id)
        )
        if way:
            own = next((steps for steps in storey.steps if edges.issuperset(steps.top.edges())), None)
            if own and storey.is_colonnade(opening):
                sill = way.sill if way.drop(precinct) > GUARDED_M else own.rect.beyond(own.heading)
                way = way._replace(sill=sill, great=True)
            yield way


def _terraced(precinct: Precinct, ways: Sequence[WayOut]) -> list[WayOut]:
    """With one landing for the doors of a wall that have no room for a flight between them."""
    found: list[WayOut] = []
    for way in sorted(ways, key=lambda way: (way.outward, way.sill.side(way.outward).line, way.sill)):
        span = way.sill.side(way.outward)
        if found and found[-1].outward is way.outward and found[-1].sill.side(way.outward).line == span.line:
            last, sill = found[-1], Rect.enclosing([found[-1].sill, way.sill])
            least, drop = sorted((way.drop(precinct), last.drop(precinct)))
            gap = (sill.area - last.sill.area - way.sill.area - 2 * precinct.lane) * precinct.cell
            walled = precinct.rooms >= set(sill.cells()) and precinct.is_free(sill.beyond(way.outward))
            if walled and least > DOORSTEPS_M and drop > TERRACE_M and gap < run_for(drop):
                found[-1] = last._replace(sill=sill)
                continue
        found.append(way)
    return found


def _set_out(
    precinct: Precinct, standing: Sequence[Steps], ways: Sequence[WayOut], licence: Licence
) -> tuple[Steps, ...] | WayOut:
    """All the steps, or the first way that can have none."""
    found = list(standing)
    for steps in standing:
        precinct.add(steps)
    raised = [way for way in ways if way.drop(precinct) > DOORSTEPS_M]
    for way in ways:
        if way not in raised:
            precinct.open_way(precinct.before(way.sill, way.outward))
    for index, way in enumerate(raised):
        waiting = [
            other.sill.beyond(other.outward, licence.lane).grown(licence.berth)
            for other in raised[index + 1 :]
        ]
        precinct.keep(waiting)
        flights = _great_flight(precinct, way) if way.great else []
        if not flights and _parts_in_two(precinct, way):
            flights = _twin_flights(precinct, way, waiting, licence)
        elif not flights:
            flights = _flights(precinct, way, licence)
        if not flights:
            return way
        found += flights
    return tuple(found)


def _flights(precinct: Precinct, way: WayOut, licence: Licence) -> list[Steps]:
    """Sets out one, in a narrow lane only if it must."""
    for lane in dict.fromkeys((precinct.lane, licence.lane)):
        heads = _heads(precinct, way) if lane == precinct.lane else [way.sill]
        if steps := way_down(precinct, heads, way.outward, lane, licence.turns):
            precinct.add(steps)
            return [steps]
    return []


def _great_flight(precinct: Precinct, way: WayOut) -> list[Steps]:
    """Straight out, as the layout meant it, unless it would be too high."""
    straight = way_down(precinct, [way.sill], way.outward, precinct.lane, turns=0)
    if straight is None or precinct.floor - straight.foot > GREAT_FLIGHT_M:
        return []
    precinct.add(straight)
    return [straight]


def _parts_in_two(precinct: Precinct, way: WayOut) -> bool:
    """A broad way that runs along the contour has flights to left and right."""
    span = way.sill.side(way.outward)
    broad = span.length >= 2 * BROAD_CELLS and (way.great or span.length * precinct.cell > LONG_TERRACE_M)
    drop, tilt = way.drop(precinct), abs(precinct.ground.at(*span[:2]) - precinct.ground.at(*span[2:]))
    landing = way.sill.beyond(way.outward, precinct.lane)
    clear = all(precinct.is_free(landing.beyond(end, 2 * precinct.lane)) for end in span.ends)
    return broad and clear and drop > TERRACE_M and tilt < drop / 4


def _twin_flights(precinct: Precinct, way: WayOut, waiting: list[Rect], licence: Licence) -> list[Steps]:
    span = way.sill.side(way.outward)
    pair = []
    halves = way.sill.cut(span.length // 2, vertically=span.horizontal)
    for half, other in (halves, halves[::-1]):
        precinct.keep([*waiting, other.beyond(way.outward, precinct.lane)])
        if not (steps := way_down(precinct, [half], way.outward, precinct.lane, licence.turns)):
            return []
        precinct.add(steps)
        pair.append(steps)
    return pair


def _heads(precinct: Precinct, way: WayOut) -> list[Rect]:
    """The stretches of wall that the steps might start from, the broadest first."""
    span = way.sill.side(way.outward)
    if span.length >= BROAD_CELLS or precinct.lane == 1:
        return [way.sill]
    first, last = (way.sill.beyond(end, precinct.lane - 1) for end in span.ends)
    heads = [Rect.enclosing(rects) for rects in ((first, last), (first, way.sill), (way.sill, last))]
    if span.length >= precinct.lane:
        heads.insert(1, way.sill)
    backed = [head for head in heads if precinct.rooms >= set(head.cells())]
    return backed or heads
