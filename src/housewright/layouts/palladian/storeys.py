"""Raises a sized plan into storeys: their heights, stairs, front, wings, windows, doors and purposes."""

from collections.abc import Callable, Iterator, Set
from itertools import accumulate
from random import Random

from msgspec.structs import replace

from housewright.errors import warn
from housewright.layouts.classical import Tier
from housewright.layouts.grounds import cropped
from housewright.layouts.palladian.block import Block
from housewright.layouts.palladian.enfilades import Enfilades
from housewright.layouts.palladian.fronts import Front, design_front, raise_front
from housewright.layouts.palladian.proportions import HIGHEST_CEILING_M
from housewright.layouts.palladian.purposes import with_own_purposes
from housewright.layouts.palladian.stairs import most_slopes, place_stair
from housewright.layouts.palladian.wings import add_wings
from housewright.layouts.purposes import NoSpace
from housewright.layouts.purposes.plans import with_purposes
from housewright.layouts.purposes.spaces import Space
from housewright.model.brief import Brief
from housewright.model.geometry import Cell, Rect, Side, Span, cells_of
from housewright.model.kinds import RoomKind
from housewright.model.levels import above_ground, on_ground
from housewright.model.mirrors import images
from housewright.model.plan import Ids, Plan

LOWEST_MAIN_M = 3.0
LOWEST_UPPER_M = 2.8
UPPER_SHARE = 5 / 6  # of the storey below, by Palladio's rule
ATTIC_SHARE = 0.55  # of the main storey, for a top storey that has no order of its own


def raise_villa(
    brief: Brief, block: Block, kind: str, stair: str | None, spare: tuple[int, int], rng: Random
) -> Plan:
    """Returns a villa's plan. `spare` is the ground that is left to each side of the block and before it, in cells."""
    count, main = brief.storey_count, _main_height(block, stair)
    front = design_front(block, kind, spare[1], main, count, rng)
    heights = _heights(main, count, front.orders)
    wells = [place_stair(block, stair, main, rng)] if stair else []
    wells += [well.reflected(block.mirror) for well in wells]
    flight = {cell for well in wells for cell in well.flight}
    doorways = Enfilades(block, stair, flight, rng)

    tiers = [Tier(list(block.rooms.values())) for _ in heights]
    tiers[0].rooms = [replace(r, kind="loggia") if r.id == front.recess else r for r in tiers[0].rooms]
    raise_front(front, block, tiers, heights)
    tiers[0].openings.append(("door", block.axis.side(Side.NORTH)))
    add_wings(tiers[0], block, doorways.crosswise, spare[0], main, rng)

    served_from_west = rng.random() < 0.5
    apartments = doorways.of_apartments()
    attic = count - 1 if count > 2 else None  # it is for servants and grain, as Palladio's were
    ids, storeys = Ids(), []
    for level, elevation in enumerate(accumulate(heights[:-1], initial=front.podium)):
        tier = tiers[level]
        windows = list(_windows(block, tier, front, level, flight if level < count - 1 else set()))
        doors = apartments
        if on_ground(level):
            doors = doorways.of_state_rooms(front.recess, set(windows), brief.loops, count == 1, rng)
        tier.openings += [("door", span) for door in doors for span in images(door.span, [block.mirror])]
        tier.openings += [("window", span) for span in windows]
        tier.rooms = with_own_purposes(tier.rooms, block, stair, level, level == attic, served_from_west)
        storeys.append(tier.storey(level, round(elevation, 2), heights[level], ids))

    stairs = tuple(well.stair(level) for level in range(count - 1) for well in wells)
    size = Rect.enclosing(storeys[0].rects)[2:]
    plan = Plan(size, tuple(storeys), stairs, sealed=True, glazed=True, mirror_x=block.mirror.x)

    def quarter_of(space: Space) -> str:
        if above_ground(space.level):
            return "attic" if space.level == attic else "upstairs"
        if (2 * space.rects[0].x < block.rect.w) != served_from_west:
            return "family side"
        return "service front" if space.rects[0].south == block.rect.h else "service side"

    return cropped(_purposed(plan, brief, rng, quarter_of))


def _purposed(plan: Plan, brief: Brief, rng: Random, quarter_of: Callable[[Space], str]) -> Plan:
    """Returns a plan with its purposes. One that the user picked may lack a kitchen, and a note then says so."""
    try:
        return with_purposes(plan, brief, rng, quarter_of)
    except NoSpace:
        if not brief.plan or any(entry.kind == "kitchen" for entry in brief.rooms):
            raise
    plan = with_purposes(
        plan, replace(brief, rooms=(*brief.rooms, RoomKind("kitchen", count=0))), rng, quarter_of
    )
    warn(f"Plan {brief.plan} has no room left for a kitchen. Use another plan, or one storey.")
    return plan


def _main_height(block: Block, stair: str | None) -> float:
    """Returns the main storey's height: the width of its best rooms, or less if the stair could not climb that."""

    def breadth(letters: list[str]) -> float:
        largest = max((block.rooms[letter] for letter in letters), key=lambda room: room.area)
        return min(HIGHEST_CEILING_M, min(largest.rects[0][2:]) * block.cell)

    scheme = block.scheme
    sides = [room for room in scheme.western if room != stair] or scheme.western
    height = max(LOWEST_MAIN_M, (breadth(scheme.axial) + breadth(sides)) / 2)
    if stair:
        height = min(height, most_slopes(*block.rooms[stair].rects[0][2:]) * block.cell)
    return round(height, 2)


def _heights(main: float, count: int, orders: int) -> list[float]:
    heights = [main]
    for level in range(1, count):
        attic = level == count - 1 and level >= orders
        height = min(heights[-1] * UPPER_SHARE, main * ATTIC_SHARE if attic else main)
        heights.append(round(max(height, min(LOWEST_UPPER_M, main - 0.2)), 1))
    return heights


def _windows(block: Block, tier: Tier, front: Front, level: int, flight: Set[Cell]) -> Iterator[Span]:
    """Yields a window for each bay, but for those that a flight, a wing, the front or its roof would cover."""
    outside = (rect for room in tier.rooms if room.id not in block.rooms for rect in room.rects)
    covered = {*flight, *cells_of(outside)}
    if level == front.orders and not front.recess:
        covered.update(front.rect.cells())
    rect = block.rect
    spans = [rect.side(Side.WEST).part(y) for bays in block.row_bays for y in bays]
    for side in (Side.NORTH, Side.SOUTH):
        spans += [rect.side(side).part(x) for x in block.front_bays]
        spans.append(block.axis.side(side))
    taken = {edge for _, span in tier.openings for edge in span.edges()}
    for span in spans:
        if taken.isdisjoint(span.edges()) and covered.isdisjoint(span.flanks()[0]):
            outer = [cell for cell in span.flanks()[0] if cell not in block.room_at]
            if covered.isdisjoint(end.of(outer[0]) for end in span.ends):
                yield from images(span, [block.mirror])
