"""Shares out the ground round a building on a slope among the steps of all its ways out."""

from collections.abc import Iterator, Sequence, Set
from itertools import product
from typing import NamedTuple

from housewright.errors import DoesNotFit
from housewright.model.building import Building
from housewright.model.classical import Steps
from housewright.model.geometry import Rect, Side, Span
from housewright.model.ground import Ground
from housewright.model.limits import MAX_PODIUM_M
from housewright.model.storey import Opening, Storey
from housewright.stages.ground.descents import run_for, way_down
from housewright.stages.ground.open_ground import Outdoors

DOORSTEPS_M = 0.36  # a drop that needs no flight
BROAD_CELLS = 3  # a narrower flight is widened by a cell each way, where there is room
GREAT_FLIGHT_M = 4.0  # past this rise, a layout's flight parts in two, which go down left and right
TERRACE_M = 1.0  # past this drop, doors that are near each other in one wall share their steps
LONG_TERRACE_M = 12.0  # one that is longer has a way down at each end
ROUNDS = 4
GUARDED_M = 2.0  # past this drop, a layout's flight fills its arch, so that nobody falls beside it


class WayOut(NamedTuple):
    name: str
    sill: Rect  # the cells just within
    outward: Side
    great: bool = False  # whether it is a colonnade, whose flight a layout has set out

    @staticmethod
    def through(storey: Storey, span: Span, name: str) -> "WayOut | None":
        """None where there is a room on both sides."""
        for outward in span.sides:
            if span.cells_on(outward)[0] not in storey.room_at:
                return WayOut(name, Rect.around(span.cells_on(outward.opposite)), outward)
        return None

    def drop(self, outdoors: Outdoors) -> float:
        """From the floor to the lowest ground just outside, in metres."""
        return outdoors.floor - min(outdoors.ground.under([self.sill.beyond(self.outward)]))


class Allowance(NamedTuple):
    """How awkward steps may be."""

    turns: int
    lane: int  # the least width, in cells
    berth: int = 0  # the cells that are kept clear round each door that still waits for its own


def is_usable(outdoors: Outdoors, way: WayOut) -> bool:
    """Whether a door could be reached from the ground, if no other stood in its way."""
    if way.drop(outdoors) <= DOORSTEPS_M:
        before = way.sill.beyond(way.outward)
        bank = max(outdoors.ground.within(*before.side(way.outward))) - outdoors.floor
        return bank < outdoors.cell and outdoors.is_open(before) and outdoors.can_reach(before)
    return way_down(outdoors, _heads(outdoors, way), way.outward, outdoors.lane, turns=2) is not None


def steps_on_slope(building: Building, ground: Ground) -> tuple[Steps, ...]:
    """Steps that already reach the ground stay. A way that finds no room goes first in the next round."""
    storey, empty = building.ground_storey, Outdoors(building, ground)
    standing = [steps for steps in storey.steps if _stands(empty, steps)]
    single = list(_ways_out(empty, storey, standing))
    choices = dict.fromkeys((tuple(_terraced(empty, single)), tuple(single)))
    lane = empty.lane
    allowances = Allowance(2, lane), Allowance(4, lane, berth=lane), Allowance(4, lane), Allowance(3, 1)
    for allowance, choice in product(allowances, choices):
        ways = sorted(choice, key=lambda way: (not way.great, -way.drop(empty)))
        for _ in range(ROUNDS):
            outcome = _set_out(Outdoors(building, ground), standing, ways, allowance)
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


def _stands(outdoors: Outdoors, steps: Steps) -> bool:
    """A layout knows nothing of the ground, and ends its flights at 0 whatever lies there."""
    last = steps.flights[-1]
    lowest = min(outdoors.ground.within(*last.rect.side(last.heading.opposite)))
    grounded = abs(min(lowest, outdoors.floor) - last.foot) < 0.002
    free = all(outdoors.is_free(flight.rect) for flight in steps.flights)
    return grounded and free and outdoors.is_open(steps.ground_at_foot)


def unserved(storey: Storey, served: Set[Span]) -> Iterator[tuple[Opening, WayOut]]:
    """Yields each door or arch to the outside that has none of the edges that steps serve."""
    for opening in storey.openings:
        way = WayOut.through(storey, opening.span, opening.id)
        if way and opening.passable and served.isdisjoint(opening.span.edges()):
            yield opening, way


def _ways_out(outdoors: Outdoors, storey: Storey, standing: Sequence[Steps]) -> Iterator[WayOut]:
    for opening, way in unserved(storey, {edge for steps in standing for edge in steps.top.edges()}):
        edges = set(opening.span.edges())
        own = next((steps for steps in storey.steps if edges.issuperset(steps.top.edges())), None)
        if own and storey.is_colonnade(opening):
            sill = way.sill if way.drop(outdoors) > GUARDED_M else own.rect.beyond(own.heading)
            way = way._replace(sill=sill, great=True)
        yield way


def _terraced(outdoors: Outdoors, ways: Sequence[WayOut]) -> list[WayOut]:
    """With one landing for the doors of a wall that have no room for a flight between them."""
    found: list[WayOut] = []
    for way in sorted(ways, key=lambda way: (way.outward, way.sill.side(way.outward).line, way.sill)):
        span = way.sill.side(way.outward)
        if found and found[-1].outward is way.outward and found[-1].sill.side(way.outward).line == span.line:
            last, sill = found[-1], Rect.enclosing([found[-1].sill, way.sill])
            least, drop = sorted((way.drop(outdoors), last.drop(outdoors)))
            gap = (sill.area - last.sill.area - way.sill.area - 2 * outdoors.lane) * outdoors.cell
            walled = outdoors.rooms >= set(sill.cells()) and outdoors.is_free(sill.beyond(way.outward))
            if walled and least > DOORSTEPS_M and drop > TERRACE_M and gap < run_for(drop):
                found[-1] = last._replace(sill=sill)
                continue
        found.append(way)
    return found


def _set_out(
    outdoors: Outdoors, standing: Sequence[Steps], ways: Sequence[WayOut], allowance: Allowance
) -> tuple[Steps, ...] | WayOut:
    """All the steps, or the first way that can have none."""
    found = list(standing)
    for steps in standing:
        outdoors.add(steps)
    raised = [way for way in ways if way.drop(outdoors) > DOORSTEPS_M]
    for way in ways:
        if way not in raised:
            outdoors.open_way(outdoors.before(way.sill, way.outward))
    for index, way in enumerate(raised):
        later = raised[index + 1 :]
        waiting = [each.sill.beyond(each.outward, allowance.lane).grown(allowance.berth) for each in later]
        outdoors.keep(waiting)
        if not (flights := _flights(outdoors, way, waiting, allowance)):
            return way
        found += flights
    return tuple(found)


def _flights(outdoors: Outdoors, way: WayOut, waiting: list[Rect], allowance: Allowance) -> list[Steps]:
    """Sets out the steps of one way, and returns them, or none if they find no room.

    A great flight goes straight out, as the layout meant it, unless it would be too high. Any other takes a narrow
    lane only if it must.
    """
    steps = way_down(outdoors, [way.sill], way.outward, outdoors.lane, turns=0) if way.great else None
    if steps is None or outdoors.floor - steps.foot > GREAT_FLIGHT_M:
        if _parts_in_two(outdoors, way):
            return _twin_flights(outdoors, way, waiting, allowance)
        steps = way_down(outdoors, _heads(outdoors, way), way.outward, outdoors.lane, allowance.turns)
    if steps is None and allowance.lane != outdoors.lane:
        steps = way_down(outdoors, [way.sill], way.outward, allowance.lane, allowance.turns)
    if steps is None:
        return []
    outdoors.add(steps)
    return [steps]


def _parts_in_two(outdoors: Outdoors, way: WayOut) -> bool:
    """A broad way that runs along the contour has flights to left and right."""
    span = way.sill.side(way.outward)
    broad = span.length >= 2 * BROAD_CELLS and (way.great or span.length * outdoors.cell > LONG_TERRACE_M)
    drop, tilt = way.drop(outdoors), abs(outdoors.ground.at(*span[:2]) - outdoors.ground.at(*span[2:]))
    landing = way.sill.beyond(way.outward, outdoors.lane)
    clear = all(outdoors.is_free(landing.beyond(end, 2 * outdoors.lane)) for end in span.ends)
    return broad and clear and drop > TERRACE_M and tilt < drop / 4


def _twin_flights(outdoors: Outdoors, way: WayOut, waiting: list[Rect], allowance: Allowance) -> list[Steps]:
    span = way.sill.side(way.outward)
    pair = []
    halves = way.sill.cut(span.length // 2, vertically=span.horizontal)
    for half, other in (halves, halves[::-1]):
        outdoors.keep([*waiting, other.beyond(way.outward, outdoors.lane)])
        if not (steps := way_down(outdoors, [half], way.outward, outdoors.lane, allowance.turns)):
            return []
        outdoors.add(steps)
        pair.append(steps)
    return pair


def _heads(outdoors: Outdoors, way: WayOut) -> list[Rect]:
    """The stretches of wall that the steps might start from, the broadest first."""
    span = way.sill.side(way.outward)
    if span.length >= BROAD_CELLS or outdoors.lane == 1:
        return [way.sill]
    first, last = (way.sill.beyond(end, outdoors.lane - 1) for end in span.ends)
    heads = [Rect.enclosing(rects) for rects in ((first, last), (first, way.sill), (way.sill, last))]
    if span.length >= outdoors.lane:
        heads.insert(1, way.sill)
    backed = [head for head in heads if outdoors.rooms >= set(head.cells())]
    return backed or heads
