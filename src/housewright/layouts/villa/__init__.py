"""The villa layout: rooms on a grid whose walls are offset, mirrored in one axis or two.

An outline is drawn in bays, or bays are set out on a footprint, and some of them are merged. The walls are then
offset, passages and closets are cut, and doors spread from the front door. The rooms get their purposes last, from
their size and their depth.
"""

import math
from collections.abc import Iterable, Iterator
from functools import partial
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from housewright.errors import DoesNotFit, HousewrightError
from housewright.layouts.grounds import cropped, grounds, settled
from housewright.layouts.plot import beyond_party_walls, require_home_cell
from housewright.layouts.purposes import NoSpace
from housewright.layouts.purposes.programme import programme_of
from housewright.layouts.ranking import good_first
from housewright.layouts.villa.appraisal import draft_cost
from housewright.layouts.villa.closets import divide_closets
from housewright.layouts.villa.finishing import finished
from housewright.layouts.villa.flights import place_flights
from housewright.layouts.villa.floor import Envelope, Floor, Role
from housewright.layouts.villa.frontispiece import add_porch, entrance_hall
from housewright.layouts.villa.grid import BAY_M, LARGEST_HOUSE_M, Grid, least_size, set_out
from housewright.layouts.villa.massing import Massing, mirrors_for
from housewright.layouts.villa.merging import merge_bays
from housewright.layouts.villa.offsets import offset_walls
from housewright.layouts.villa.outline import GivenOutline, outlines
from housewright.layouts.villa.passages import cut_passages
from housewright.layouts.villa.programme import bays_needed, large_rooms
from housewright.layouts.villa.purposes import purposes_of
from housewright.layouts.villa.shapes import shapes_of, trimmed, within_reach
from housewright.layouts.villa.tiling import tile
from housewright.layouts.villa.ways import VillaDraft, Ways
from housewright.model.brief import Brief
from housewright.model.geometry import Rect, Side
from housewright.model.levels import above_ground
from housewright.model.plan import Plan
from housewright.model.site import Site

OUTLINES = 4  # at most, to find one with a room for each that is required
DRAFTS = 4  # at most, on each outline, to find one that costs nothing
DRAFTS_ON_A_FOOTPRINT = 6
OVERCROWDING = 2.5  # bays called for ÷ bays: past this no luck, and no use of closets, would help
GROWTH = 0.25  # of each outline over the first, where no size holds it
# The rooms that a passage must serve, net of those that it cuts: among rooms of state, and among bedrooms.
PASSAGE_GAIN = (1.9, 0.72)


class DraftGrid(NamedTuple):
    """The bays that a villa is drafted on."""

    grid: Grid
    massing: Massing
    brief: Brief  # with the symmetry that it can have
    outline: GivenOutline | None = None  # the footprint that it fills


def lay_out(brief: Brief, site: Site | None, rng: Random) -> Plan:
    require_home_cell(brief)
    if Side.SOUTH in brief.blind:
        raise HousewrightError(
            "A villa's front door is in its south side, which can't be blind. "
            "Take south out of blind, or use the fitted layout."
        )
    if site and (plan := _filling(brief, site, rng)):
        return plan
    ground = grounds(brief, site, least_size(brief), "A villa")
    growths = (1 + GROWTH * attempt for attempt in range(OUTLINES))
    grids = (DraftGrid(*set_out(brief, ground, bays_needed(brief), growth, rng), brief) for growth in growths)
    return settled(cropped(_planned(brief, grids, ground is not None, rng)[0]), ground, site)


def _filling(brief: Brief, site: Site, rng: Random) -> Plan | None:
    """Returns a villa that fills a footprint, or None if that is too large, too thin or too small for it."""
    if len(site.cells) * brief.cell**2 > math.prod(LARGEST_HOUSE_M):
        return None
    if any(entry.kind == "portico" and entry.required for entry in brief.rooms):
        return None  # it needs ground before the front
    choices = outlines(brief, site, rng)

    def tiled() -> DraftGrid:
        for outline in choices:
            if tiling := tile(outline, rng):
                return DraftGrid(*tiling, outline.brief, outline)
        raise DoesNotFit("No grid of bays fits the footprint.")

    try:
        plan, setting = _planned(brief, (tiled() for _ in range(OUTLINES)), True, rng)
    except DoesNotFit:
        return None
    assert setting.outline
    return replace(setting.outline.to_site.plan(plan, site.size), plot=setting.outline.plot)


def _planned(brief: Brief, grids: Iterable[DraftGrid], bounded: bool, rng: Random) -> tuple[Plan, DraftGrid]:
    """Returns the plan of the first draft that has a room for each purpose.

    Only a house that is `bounded`, and so can't be larger, may at last go without its dining room or bedroom.
    """
    misfits: list[DoesNotFit] = []
    for attempt, setting in enumerate(grids, start=1):
        programme = programme_of(brief, cramped=bounded and attempt == OUTLINES)
        if bays_needed(brief) > OVERCROWDING * len(setting.massing.storeys[0]):
            raise HousewrightError(
                f"The brief lists {sum(entry.required for entry in brief.rooms)} rooms, far more than this villa "
                "can hold. List fewer, or use a larger size or more storeys."
            )
        cost = partial(draft_cost, long_wings=setting.outline is not None)
        for draft in good_first(_drafts(setting, rng, misfits), cost):
            try:
                purposes = purposes_of(draft, programme, setting.brief, rng)
                return finished(draft, purposes, setting.brief), setting
            except DoesNotFit as misfit:
                misfits.append(misfit)
    if unplaced := [misfit for misfit in misfits if isinstance(misfit, NoSpace)]:
        raise NoSpace(str(unplaced[-1]), sum(misfit.searched for misfit in unplaced))
    raise misfits[-1]


def _drafts(setting: DraftGrid, rng: Random, misfits: list[DoesNotFit]) -> Iterator[VillaDraft]:
    """Yields a few drafts on one grid. The failures go in `misfits`."""
    for _ in range(DRAFTS_ON_A_FOOTPRINT if setting.outline else DRAFTS):
        try:
            yield _draft(setting, rng)
        except DoesNotFit as misfit:
            misfits.append(misfit)


def _draft(setting: DraftGrid, rng: Random) -> VillaDraft:
    grid, massing, brief, outline = setting
    mirrors, outlined = mirrors_for(brief, grid.size), outline is not None
    bay_m2 = len(outline.cells) * brief.cell**2 / len(massing.storeys[0]) if outline else BAY_M[1] ** 2
    floors = merge_bays(massing, large_rooms(brief, bay_m2), outlined, rng)
    floors = offset_walls(floors, grid, massing, brief, outlined, rng)
    if outline:
        house = within_reach(floors[0], outline.cells, brief.cell)
        floors = [trimmed(floor, house) for floor in floors]
        envelope = Envelope(_roofed(floors[0]), outline.party, house)
    else:
        envelope = Envelope(_roofed(floors[0]), set(beyond_party_walls(grid.size, brief.blind)))
        # The image of a porch must not open in a party wall.
        add_porch(floors[0], grid.size[1] - (Side.NORTH in brief.blind), mirrors, brief, rng)
    for level, floor in enumerate(floors):
        gain = PASSAGE_GAIN[above_ground(level) or len(floors) == 1]
        cut_passages(floor, envelope, mirrors, brief.cell, gain, rng)
        divide_closets(floor, envelope, mirrors, brief.cell, rng)
    wells = place_flights(floors, envelope, mirrors, brief, rng)
    flights = {cell for well in wells for cell in well.flight}
    barred = flights.union(mirror.cell(cell) for mirror in mirrors for cell in flights)
    shapes = shapes_of(floors, house, mirrors) if outline else [None] * len(floors)
    storeys = [Ways(floor, mirrors, barred, each) for floor, each in zip(floors, shapes, strict=True)]
    if outline:
        built = (rect for room in _roofed(floors[0]) for rect in storeys[0].rects(room))
        envelope = Envelope(built, outline.party, house)
    storeys[0].spread([entrance_hall(floors[0])], rng)
    for ways in storeys[1:]:
        ways.spread((room for room, role in ways.floor.items() if role is Role.STAIR), rng)
    return VillaDraft(storeys, wells, envelope)


def _roofed(floor: Floor) -> list[Rect]:
    return [room for room, role in floor.items() if role is not Role.COURT]
