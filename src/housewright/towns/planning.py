"""Lays a town out, down to what is asked of each building. It builds none."""

import math
from collections.abc import Mapping, Sequence, Set
from functools import partial
from random import Random

import shapely

from housewright.errors import HousewrightError
from housewright.model.geometry import Side
from housewright.model.heightmap import Heightmap
from housewright.model.town import Area, Town
from housewright.model.town_charter import Charter, Pattern
from housewright.release import RELEASE
from housewright.towns import hills
from housewright.towns.allocation import LotAllocator
from housewright.towns.blocks import divide
from housewright.towns.country import greenery
from housewright.towns.groundwork import Groundwork, Streams, prepare
from housewright.towns.harbour import harbour
from housewright.towns.lattice import TownForm
from housewright.towns.lot_requests import LotRequest, households, temples
from housewright.towns.lots import Lot, flank, yard
from housewright.towns.plots import plots_of
from housewright.towns.shapes import outline_of

LANE_HOUSES = (10, 60)  # any town so small lies along a lane, and none larger than the second
STREETS_AND_GARDENS = 1.7  # a town's area, to that of its lots
EDGE_M2 = 650.0  # for the forum and the odd corners at its edge, to the square root of its houses
HARBOUR_SPREAD = 1.12  # of the radius, for what the sea takes
FRINGE_GAIN_M = 11.0  # of the radius, from the houses beyond an open town's last streets
FRONTS_A_RADIUS = 7.0  # of a lane with its side lane
LEAST_RADIUS_M = 22.0
STREET_M = 11.0  # that a bay needs besides its largest lot
GROWTH = (1.03, 1.25)  # of the radius when some found no room, least and most
GROWTH_POWER = 0.6  # the radius grows by the share that was housed, to minus this power
MOST_GROWTH = 3.0  # over all the attempts
ATTEMPTS = 24


def lay_out(
    charter: Charter, patterns: Mapping[str, Pattern], own: Set[str], relief: Heightmap | None
) -> Town:
    """A town with streets and plots, and no buildings yet.

    Its outline grows until every building has room. `own` names the briefs that are the user's.
    """
    shrines, homes = temples(charter), households(charter, patterns, own, Random(f"{charter.seed}/wishes"))
    form = _first_guess(charter, shrines + homes)
    widest = MOST_GROWTH * form.radius
    for attempt in range(ATTEMPTS):
        stream = partial(_stream, charter.seed, attempt)
        ground = prepare(charter, form, relief, stream)
        lots, homeless = _settle(ground, shrines, homes, stream("settling"))
        if not homeless:
            town = _town(charter, patterns, ground, lots, stream)
            if relief:
                hills.refuse_off_the_map(town, relief)
            return town
        growth = (1 - min(len(homeless) / len(homes), 0.5)) ** -GROWTH_POWER
        form = form._replace(radius=form.radius * min(max(growth, GROWTH[0]), GROWTH[1]))
        if form.radius > widest:
            break
    temple, brief = homeless[0].temple, homeless[0].brief
    subject = f"the temple of {temple.gods[0]}" if temple else f"a building of the brief {brief!r}"
    if relief:
        raise HousewrightError(
            f"The heightmap has too little gentle ground, within a walk of the forum and a gate, for {subject}. Move "
            "the town with heightmap_at, check heightmap_scale and heightmap_pixel, or ask for fewer buildings."
        )
    raise HousewrightError(
        f"No site was found for {subject}. Try another seed, a gentler slope, or another mix."
    )


def _stream(seed: int, attempt: int, stage: str) -> Random:
    """The random stream of one stage in one attempt.

    Each attempt has other streets, as those of the last may have had no site for a temple.
    """
    return Random(f"{seed}/{stage}/{attempt}")


def _first_guess(charter: Charter, requests: Sequence[LotRequest]) -> TownForm:
    lane, lots = charter.houses <= LANE_HOUSES[charter.lane], [_lot_size(request) for request in requests]
    if lane:
        radius = sum(width for width, _ in lots) / FRONTS_A_RADIUS
    else:
        built_up = STREETS_AND_GARDENS * sum(width * depth for width, depth in lots)
        area = built_up + EDGE_M2 * math.sqrt(len(lots))
        radius = math.sqrt(area / math.pi) * (HARBOUR_SPREAD if charter.harbour else 1)
        radius -= 0 if charter.walls else FRINGE_GAIN_M
    most = max(map(max, lots)) + STREET_M, max(map(min, lots)) + STREET_M
    return TownForm(charter.houses, max(radius, LEAST_RADIUS_M), most, lane, charter.harbour)


def _lot_size(request: LotRequest) -> tuple[float, float]:
    width, depth = (cells * request.cell for cells in request.sizes[0])
    front = max(request.forecourt, 3 * request.podium, 1)
    back = yard(request) * request.cell
    return width + flank(request, Side.WEST) + flank(request, Side.EAST), front + depth + back


def _settle(
    ground: Groundwork, shrines: Sequence[LotRequest], homes: Sequence[LotRequest], rng: Random
) -> tuple[list[Lot], list[LotRequest]]:
    """The lots that were found, and the requests that found no room."""
    if not ground.gates:
        return [], list(homes)
    frontages = divide(ground.inside, ground.outside, ground.barred, ground.streets, ground.forum)
    allocator, quays = LotAllocator(frontages, ground.land, ground.forum, rng), ground.quays
    gates = [gate.at for gate in ground.gates]
    for request in shrines:
        if not allocator.place_temple(request, gates, shapely.union_all(quays) if quays else None):
            return [], [request]
    waterfront = [quay.interpolate(0.3, normalized=True) for quay in quays[:1]]
    landmarks = [allocator.middle, *((place.x, place.y) for place in waterfront), *gates]
    return allocator.lots, allocator.place_houses(homes, landmarks, ground.form.radius)


def _town(
    charter: Charter, patterns: Mapping[str, Pattern], ground: Groundwork, lots: list[Lot], stream: Streams
) -> Town:
    plots, sea = plots_of(lots, patterns, charter.seed, stream("colours")), ground.sea
    fields, trees = greenery(ground, lots, plots, charter.terrain, stream("greenery"))
    return Town(
        release=RELEASE,
        charter=charter,
        bounds=ground.frame.bounds,
        land=ground.land,
        limits=outline_of(ground.limits - sea if sea else ground.limits),
        wall=ground.wall,
        gates=ground.gates,
        water=harbour(sea, ground.quays, ground.land, stream("harbour")) if sea else None,
        streets=ground.streets,
        areas=(Area("green" if ground.form.lane else "forum", outline_of(ground.forum)), *fields),
        trees=tuple(trees),
        patterns=dict(patterns),
        plots=plots,
    )
