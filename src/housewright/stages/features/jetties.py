"""Jetties: the upper storeys are carried out over the street, on the ends of their floor joists or on corbels.

The front rooms of each upper storey grow by one strip of cells. The strip breaks off at a void, as it does at the open
hall of a Wealden house, and at anything else that stands against the front.
"""

from collections.abc import Iterator, Sequence, Set
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from housewright.errors import DoesNotFit, HousewrightError
from housewright.model.brief import Wish
from housewright.model.building import Building
from housewright.model.fabric import usual_fabric
from housewright.model.geometry import Cell, Rect, Side, cells_of, regions, stretches
from housewright.model.kinds import OPEN_SIDED
from housewright.model.limits import MAX_PROJECTION_M
from housewright.model.outline import rects_of
from housewright.model.plan import Draft
from housewright.model.storey import Room, Storey
from housewright.solids.stacks import choose_stack, wallings_for
from housewright.stages.features.annexes.siting import way_out
from housewright.stages.features.margins import may_build_on, widened
from housewright.stages.structure import raise_walls

JETTY_M = 0.7  # deep, to the nearest cell
LEAST_JETTY_M = 3.0  # long


def add_jetty(draft: Draft, wish: Wish, rng: Random) -> Draft:
    building = draft.building
    upper = building.main_storeys[1:]
    if not upper:
        raise DoesNotFit(
            "Only an upper storey can be jettied, and this building has none. Give it storeys = 2."
        )
    if building.modules:
        raise DoesNotFit("In a modular building, a module that `projects` makes a jetty. Add one to the kit.")
    if not (wish.firm or all(_is_timber(building, room) for room in upper[-1].rooms)):
        raise DoesNotFit("Only a timber frame is jettied as a matter of course.")
    strips = list(_strips(draft))
    if not strips or not may_build_on(building, Rect.enclosing(strips)) or building.cell > MAX_PROJECTION_M:
        raise DoesNotFit(
            "There is no place for a jetty. It needs open air before 3 m of a plain south front, and cells of "
            f"{MAX_PROJECTION_M:g} m at most. {way_out(building, 'set jetty = false')}"
        )
    (building, plan), move = widened(Draft(_framed(building, rng), draft.plan), strips)
    strips = [move.rect(strip) for strip in strips]
    storeys = (_jettied(building, storey, strips, plan.mirror_x) for storey in building.main_storeys[1:])
    return Draft(building.with_storeys(*storeys), plan)


def _is_timber(building: Building, room: Room) -> bool:
    return (cladding := building.cladding(room.cladding)) is not None and cladding.family == "timber"


def _framed(building: Building, rng: Random) -> Building:
    """The building with as many of its upper storeys in timber as its brief and their weight allow."""
    brief, fabric, storeys = building.brief, usual_fabric(), building.main_storeys
    if brief.kit or any(s.columns for s in storeys) or _is_timber(building, storeys[-1].rooms[0]):
        return building
    choices = [wallings_for(brief, storey.level, fabric) for storey in storeys]
    timber = [[w for w in each if fabric.claddings[w.cladding].family == "timber"] for each in choices]
    for lowest in range(1, len(storeys)):
        if all(timber[lowest:]):
            with suppress(HousewrightError):  # they are too many to stand
                stack = choose_stack(choices[:lowest] + timber[lowest:], fabric, rng)
                walled = (
                    replace(storey, rooms=tuple(replace(room, **walling._asdict()) for room in storey.rooms))
                    for storey, walling in zip(storeys, stack, strict=True)
                )
                bare = replace(building.with_storeys(*walled), constructions={}, claddings={}, variants={})
                return raise_walls(bare, fabric, rng)
    return building


def _strips(draft: Draft) -> Iterator[Rect]:
    """Yields the strips before the front that the upper storeys are to take, and their images behind the house."""
    building, plan = draft
    storeys, depth = building.main_storeys, max(1, round(JETTY_M / building.cell))
    built = set().union(*(storey.room_at for storey in storeys))
    spans = [pediment.span for storey in storeys for pediment in storey.pediments]
    spans += [way.span for storey in storeys[1:] for way in storey.openings if not way.is_glazed]
    barred = {cell for span in spans for cell in span.beside()}
    barred.update(*(storey.lined_cells for storey in storeys[1:]))

    def is_plain(x: int, y: int) -> bool:
        rooms = [storey.room_at.get((x, y)) for storey in storeys]
        return (
            all(room and room.indoors and not room.void and room.kind not in OPEN_SIDED for room in rooms[:2])
            and not any(room and (room.void or not room.indoors) for room in rooms)
            and (x, y) not in barred
            and built.isdisjoint(Rect(x - 1, y + 1, 3, depth + 1).cells())
        )

    fronts = {(x, y) for x, y in storeys[1].room_at if (x, y + 1) not in built and is_plain(x, y)}
    fronts.intersection_update(*(map(m.cell, sorted(fronts)) for m in plan.mirrors if m.y is None))
    # Only the foremost wall stands on the street, unless a porch is all that stands before the others.
    for y in sorted({y for _, y in fronts}, reverse=True):
        runs = stretches(sorted(x for x, row in fronts if row == y))
        strips = [Rect(a, y + 1, b - a, depth) for a, b in runs if (b - a) * building.cell >= LEAST_JETTY_M]
        images = [mirror.rect(strip) for mirror in plan.mirrors if mirror.y is not None for strip in strips]
        if strips and built.isdisjoint(cells_of(images)):
            yield from dict.fromkeys(strips + images)
            return


def _jettied(building: Building, storey: Storey, strips: Sequence[Rect], axis: int | None) -> Storey:
    """A storey whose rooms reach out over some strips, with any windows of theirs moved out too."""
    flight, gained = building.flight_cells(storey.level), dict[Cell, Room]()
    openings = list(storey.openings)
    for strip in strips:
        is_in_front = strip.beyond(Side.NORTH)[:2] in building.ground_storey.room_at
        inward = Side.NORTH if is_in_front else Side.SOUTH
        wall = strip.side(inward)
        behind = {x: storey.room_at[x, y] for x, y in wall.cells_on(inward) if (x, y) in storey.room_at}
        stairs = {x for x, y in wall.cells_on(inward) if (x, y) in flight}
        owners = _owners(behind, stairs, axis)
        gained |= {(x, y): owners[x] for x, y in strip.cells() if x in owners}
        out = -inward.step[1] * strip.h
        openings = [replace(o, span=o.span.moved(0, out)) if wall.holds(o.span) else o for o in openings]
    rooms = []
    for room in storey.rooms:
        more = [cell for cell, owner in gained.items() if owner is room]
        rooms.append(replace(room, rects=rects_of([*room.cells(), *more]), projects=True) if more else room)
    return replace(storey, rooms=tuple(rooms), openings=tuple(openings))


def _owners(behind: dict[int, Room], stairs: Set[int], axis: int | None) -> dict[int, Room]:
    """The room that gains each column of a strip: the one behind it, or if a stair is in the way, one beside that."""
    owners: dict[int, Room] = {}

    def beside(cell: Cell) -> list[Cell]:
        return [(x, 0) for x in (cell[0] - 1, cell[0] + 1) if behind.get(x) is behind[cell[0]]]

    for part in regions([(x, 0) for x in behind], beside):
        xs = sorted(x for x, _ in part)
        room: Room | None = behind[xs[0]]
        if set(xs) <= stairs:
            ends = [x for x in (xs[0] - 1, xs[-1] + 1) if x in behind and x not in stairs]
            is_on_axis = xs[0] + xs[-1] + 1 == axis
            outer = max(ends, key=lambda x: abs(2 * x + 1 - (axis or 0)), default=None)
            room = None if is_on_axis or outer is None else behind[outer]
        owners |= dict.fromkeys(xs, room) if room else {}
    return owners
