"""The villa layout: rooms on a grid whose walls are offset, mirrored in one axis or two.

An outline is drawn in bays, some of which are merged. The walls are then offset, passages and closets are cut,
and doors spread from the front door. The rooms get their purposes last, from their size and their depth.
"""

from random import Random

from housewright.errors import DoesNotFit, HousewrightError
from housewright.layouts.grounds import grounds, settled
from housewright.layouts.plot import require_home_cell
from housewright.layouts.villa.appraisal import is_awkward
from housewright.layouts.villa.closets import divide_closets
from housewright.layouts.villa.finishing import finished
from housewright.layouts.villa.flights import place_flights
from housewright.layouts.villa.floor import Role, Shell
from housewright.layouts.villa.frontispiece import add_porch, entrance_hall
from housewright.layouts.villa.grid import Grid, least_size, set_out
from housewright.layouts.villa.massing import Massing, mirrors_for
from housewright.layouts.villa.merging import merge_bays
from housewright.layouts.villa.offsets import offset_walls
from housewright.layouts.villa.passages import cut_passages
from housewright.layouts.villa.programme import Programme, programme_of
from housewright.layouts.villa.purposes import give_purposes
from housewright.layouts.villa.ways import Draft, Ways
from housewright.model.brief import Brief
from housewright.model.geometry import Side
from housewright.model.plan import Plan
from housewright.model.site import Site

OUTLINES = 4  # at most, to find one with a room for each that is required
DRAFTS = 4  # on each outline. All but the last are given up if they are awkward
OVERCROWDING = 2.5  # bays called for ÷ bays: past this no luck, and no use of closets, would help
GROWTH = 0.25  # of each outline over the first, where no size holds it
# The rooms that a passage must serve, net of those that it cuts: among rooms of state, and among bedrooms.
PASSAGE_GAIN = (1.9, 0.72)


def lay_out(brief: Brief, site: Site | None, rng: Random) -> Plan:
    require_home_cell(brief)
    if Side.SOUTH in brief.blind:
        raise HousewrightError(
            "A villa's front door is in its south side, which can't be blind. "
            "Take south out of blind, or use the fitted layout."
        )
    ground = grounds(brief, site, least_size(brief), "A villa")
    for outline in range(OUTLINES):
        programme = programme_of(brief, lenient=outline == OUTLINES - 1)
        grid, massing = set_out(brief, ground, programme.bays, 1 + GROWTH * outline, rng)
        if programme.bays > OVERCROWDING * len(massing.storeys[0]):
            raise HousewrightError(
                f"The brief lists {sum(entry.required for entry in brief.rooms)} rooms, far more than this villa "
                "can hold. List fewer, or use a larger size or more storeys."
            )
        for drafts_left in reversed(range(DRAFTS)):
            try:
                draft = _draft(brief, programme, grid, massing, rng)
                if drafts_left and is_awkward(draft):
                    continue
                purposes = give_purposes(draft, programme, brief, rng)
            except DoesNotFit as misfit:
                reason = misfit
                continue
            for ways, kinds in zip(draft.storeys, purposes, strict=True):
                ways.close_loops(brief.loops, kinds, rng)
            return settled(finished(draft, purposes, brief, rng), ground, site)
    raise reason


def _draft(brief: Brief, programme: Programme, grid: Grid, massing: Massing, rng: Random) -> Draft:
    mirrors = mirrors_for(brief, grid.size)
    floors = offset_walls(merge_bays(massing, programme.large, rng), grid, massing, brief, rng)
    shell = Shell(
        (room for room, role in floors[0].items() if role is not Role.COURT), grid.size, brief.blind
    )
    # The image of a porch must not open in a party wall.
    add_porch(floors[0], grid.size[1] - (Side.NORTH in brief.blind), mirrors, brief, rng)
    for level, floor in enumerate(floors):
        cut_passages(floor, shell, mirrors, brief.cell, PASSAGE_GAIN[level > 0 or len(floors) == 1], rng)
        divide_closets(floor, shell, mirrors, brief.cell, rng)
    wells = place_flights(floors, shell, mirrors, brief, rng)
    flights = {cell for well in wells for cell in well.flight}
    barred = flights.union(mirror.cell(cell) for mirror in mirrors for cell in flights)
    storeys = [Ways(floor, mirrors, barred) for floor in floors]
    storeys[0].spread([entrance_hall(floors[0])], rng)
    for ways in storeys[1:]:
        ways.spread((room for room, role in ways.floor.items() if role is Role.STAIR), rng)
    return Draft(storeys, wells, shell)
