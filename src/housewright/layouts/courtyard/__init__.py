"""The Roman town house: many small rooms around large open courts.

The plot is divided into quarters, each a court with ranges of rooms around it. The principal rooms and the
passages take their places in the ranges, what is left is divided evenly, and each room opens on its court.
"""

from collections.abc import Sequence
from itertools import product
from random import Random

from msgspec.structs import replace

from housewright.errors import DoesNotFit, HousewrightError
from housewright.layouts.courtyard import principal
from housewright.layouts.courtyard.courts import Court, gallery, ground_court
from housewright.layouts.courtyard.floor import DomusFloor
from housewright.layouts.courtyard.measures import Measures
from housewright.layouts.courtyard.openings import pierce
from housewright.layouts.courtyard.passages import cut_back_doors, join_courts
from housewright.layouts.courtyard.purposes import assign_purposes
from housewright.layouts.courtyard.ranges import ranges_of
from housewright.layouts.courtyard.upstairs import reserve_stairs, upper_floor
from housewright.layouts.courtyard.zoning import DomusDraft, drafts
from housewright.layouts.grounds import grounds, settled
from housewright.layouts.plot import require_home_cell
from housewright.layouts.purposes import NoSpace
from housewright.model.brief import Brief
from housewright.model.geometry import Side
from housewright.model.mirrors import Mirror
from housewright.model.outline import refuse_oversized
from housewright.model.plan import Ids, Plan, stacked
from housewright.model.site import Site
from housewright.model.storey import Room, Storey
from housewright.model.transform import Transform

MOST_SPACES = 400  # that are searched in vain for a listed room, on one plot
STREETS = (Side.SOUTH, Side.NORTH, Side.EAST, Side.WEST)  # the front is the first that is not blind


def lay_out(brief: Brief, site: Site | None, rng: Random) -> Plan:
    require_home_cell(brief)
    measures = Measures(brief.cell)
    street = next((side for side in STREETS if side not in brief.blind), None)
    if street is None:
        raise HousewrightError(
            "Every side is blind, so there is no wall for the entrance. Leave one side open."
        )

    def facing(width: int, depth: int) -> tuple[int, int]:
        """A size along the street and away from it, from one on the grid, and the other way round."""
        return (width, depth) if street.step[1] else (depth, width)

    plot = grounds(brief, site, facing(*measures.least_house), "A courtyard house")

    refusal = DoesNotFit(
        f"The plot has no room for {brief.courts} courts with rooms around them. Use a larger size, or fewer courts."
    )
    shortlist = drafts(facing(plot.w, plot.h) if plot else None, brief.courts, measures, rng)
    searched = 0
    for makeshift, draft in product((False, True), shortlist):
        try:
            return settled(_plan(_ground_floor(draft, street, brief, rng), brief, makeshift, rng), plot, site)
        except DoesNotFit as misfit:
            refusal = misfit
            searched += misfit.searched if isinstance(misfit, NoSpace) else 0
        if searched > MOST_SPACES:
            break
    raise NoSpace(str(refusal), searched) if isinstance(refusal, NoSpace) else refusal


def _ground_floor(draft: DomusDraft, street: Side, brief: Brief, rng: Random) -> DomusFloor:
    """Returns a draft turned to the street, and by chance left to right, with its ranges still empty."""
    house, measures = draft.house, Measures(brief.cell)
    mirror = Mirror(house.w if rng.random() < 0.5 else None, house.h if sum(street.step) > 0 else None)
    turned = Transform(mirror=mirror, transposed=street in (Side.EAST, Side.WEST)).rect
    quarters = [
        q._replace(rect=turned(q.rect), court=turned(q.court), sky=turned(q.sky)) for q in draft.quarters
    ]
    ranges = [row for quarter in quarters for row in ranges_of(quarter, street, measures)]
    return DomusFloor(0, turned(house), street, brief.blind, measures, quarters, ranges)


def _plan(ground: DomusFloor, brief: Brief, makeshift: bool, rng: Random) -> Plan:
    """Returns the plan of a house. A `makeshift` may have its dining room and kitchen away from its garden."""
    count, size = brief.storey_count, ground.rect[2:]
    refuse_oversized(*size, count)
    home = principal.reserve_axis(ground, rng)
    join_courts(ground, brief.loops, rng)
    staircases = reserve_stairs(ground, home, brief.height, rng) if count > 1 else []
    choices = [ground.around(home), *([ground.ranges] if makeshift else [])]
    principal.reserve_dining_room(ground, choices, rng)
    principal.reserve_kitchen(ground, choices, cut_back_doors(ground, home, rng), rng)
    baths = principal.reserve_baths(ground, home, rng)
    principal.reserve_further_dining_rooms(ground, rng)

    floors = [ground, *(upper_floor(ground, level, staircases) for level in range(1, count))]
    partitions = rng.random()  # one seed for all the upper storeys, so that their walls stand on each other
    for floor in floors:
        floor.fill(Random(partitions))

    ids = Ids()
    raised = [staircase.quarter for staircase in staircases]
    courts = [ground_court(q, brief, ids, rng, baths=q is baths, raised=q in raised) for q in ground.quarters]
    by_floor = [courts, *([gallery(q, brief, ids) for q in raised] for _ in floors[1:])]
    assign_purposes(floors, by_floor, brief, ids, rng)
    storeys = [_storey(floor, each, brief, ids, rng) for floor, each in zip(floors, by_floor, strict=True)]
    stairs = tuple(staircase.well.stair(level) for level in range(count - 1) for staircase in staircases)
    return Plan(size, tuple(storeys), stairs, purposed=True, sealed=True)


def _storey(floor: DomusFloor, courts: Sequence[Court], brief: Brief, ids: Ids, rng: Random) -> Storey:
    rooms = [room for court in courts for room in court.rooms]
    rooms += [Room(ids.next(bay.kind), bay.kind, (bay.rect,), name=bay.name) for bay in floor.bays()]
    openings = pierce(floor, ids, rng) + [opening for court in courts for opening in court.openings]
    return replace(
        stacked(floor.level, brief.height, rooms, openings),
        furniture=tuple(pool for court in courts for pool in court.pools),
        columns=tuple(column for court in courts for column in court.columns),
    )
