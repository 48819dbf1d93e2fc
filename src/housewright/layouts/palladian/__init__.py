"""Villas after Palladio: a plan from the catalogue, sized to his proportions, behind a temple front."""

import math
from itertools import islice
from random import Random
from typing import NamedTuple

from housewright.errors import HousewrightError, warn
from housewright.layouts.grounds import grounds, settled
from housewright.layouts.palladian import choosing, fronts
from housewright.layouts.palladian.block import Block
from housewright.layouts.palladian.catalogue import COLUMNS, USUAL_GRID, Scheme, numbered
from housewright.layouts.palladian.proportions import TOLERANCE, SizedScheme, Sizing, least_size, sized
from housewright.layouts.palladian.stairs import stair_room
from housewright.layouts.palladian.storeys import raise_villa
from housewright.layouts.plot import require_home_cell
from housewright.layouts.ranking import good_first
from housewright.model.brief import Brief
from housewright.model.plan import Plan
from housewright.model.site import Site

USUAL_GROUNDS_CELLS = (40, 30)  # when the brief gives no size
ROOMY_FROM_M = (40, 30)  # past this the rooms grow, and there may be wings
GRANDEST = 1.3  # the scale of the rooms on the largest grounds
GRANDEST_FROM_M = (80, 45)
LOGGIA = 0.7  # its chance in a plan with a square for it, and a third of this where it would take three
PLANS_TRIED = 6  # for one whose rooms are all in proportion on the grounds


class PalladianDraft(NamedTuple):
    programme: SizedScheme
    front: str
    sizing: Sizing


def lay_out(brief: Brief, site: Site | None, rng: Random) -> Plan:
    require_home_cell(brief)
    if brief.blind:
        raise HousewrightError(
            "A Palladian villa has windows on all four sides, so none can be blind. "
            "Leave blind out, or use the fitted layout, which builds against party walls."
        )
    grids = [brief.grid or USUAL_GRID] if brief.grid or brief.plan else list(COLUMNS)
    picked = [numbered(grids[0], brief.plan)] if brief.plan else []
    width, depth = least_size(COLUMNS[grids[0]])
    least = width, depth + fronts.LEAST_DEPTH_CELLS
    rect = grounds(brief, site, least, f"A Palladian villa on the {grids[0]} grid")
    within = (rect.w, rect.h) if rect else USUAL_GROUNDS_CELLS
    grid = choosing.grid_for(grids, within[0], brief.cell, rng)
    grandeur = _grandeur(within, brief.cell) if rect else 1.0

    schemes = picked or islice(choosing.schemes(grid, brief.front, rng), PLANS_TRIED)
    drafts = (_draft(brief, scheme, within, grandeur, rng) for scheme in schemes)
    (scheme, stair, _), front, sizing = next(good_first(drafts, lambda draft: draft.sizing.error, TOLERANCE))
    if sizing.error >= TOLERANCE:
        warn(
            f"On these grounds a room is {sizing.error:.0%} from the nearest of Palladio's proportions. "
            "Use a larger size, or another plan."
        )
    block = Block(scheme, sizing.columns, sizing.rows, brief.cell)
    reach = (within[0] - block.rect.w) // 2 if rect and within[0] * brief.cell > ROOMY_FROM_M[0] else 0
    plan = raise_villa(brief, block, front, stair, (reach, within[1] - block.rect.h), rng)
    return settled(plan, rect, site)


def _grandeur(within: tuple[int, int], cell: float) -> float:
    """Rooms grow with grounds that are both wider and deeper than usual."""
    growth = min(
        (cells * cell - usual) / (grandest - usual)
        for cells, usual, grandest in zip(within, ROOMY_FROM_M, GRANDEST_FROM_M, strict=True)
    )
    return 1 + (GRANDEST - 1) * min(1.0, max(0.0, growth))


def _draft(
    brief: Brief, scheme: Scheme, within: tuple[int, int], grandeur: float, rng: Random
) -> PalladianDraft:
    recess = fronts.recess_of(scheme)
    front = brief.front or (
        "loggia" if recess and rng.random() < LOGGIA / scheme.count(recess) else "portico"
    )
    stair = stair_room(scheme, rng) if brief.storey_count > 1 else None
    width, depth = within
    programme = SizedScheme(scheme, stair, recess if front == "loggia" else None)
    if not programme.loggia:
        porch = min(math.ceil(fronts.FULL_DEPTH_M / brief.cell), round(depth / 5))
        depth -= max(fronts.LEAST_DEPTH_CELLS, porch)
    return PalladianDraft(programme, front, sized(programme, (width, depth), grandeur, brief.cell, rng))
