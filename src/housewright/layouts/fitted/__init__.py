"""Plans a real house inside any outline, from a list of rooms.

The outline is peeled into wings. A stairwell, a hall and corridors are carved from them first (`skeleton`), then
the rooms of the list (`placing`), and what is left is sliced into more rooms (`filling`). Each choice is weighed by
how well the floor that it leaves would slice (`slicing`). The best of a few attempts is kept.
"""

from collections.abc import Iterator, Sequence, Set
from random import Random
from typing import NamedTuple

from housewright.errors import DoesNotFit, HousewrightError
from housewright.layouts.fitted.appraisal import appraise
from housewright.layouts.fitted.filling import fill
from housewright.layouts.fitted.finishing import demote_dark_rooms, promote_living_room, share_out_scraps
from housewright.layouts.fitted.floor import FloorShape, survey
from housewright.layouts.fitted.lot import DraftRoom, FloorDraft
from housewright.layouts.fitted.outline import draw_outline
from housewright.layouts.fitted.placing import Placer
from housewright.layouts.fitted.programme import (
    CIRCULATION_SHARE,
    CRAMPED,
    Want,
    advice,
    floor_needed,
    shortfall,
    wants_of,
)
from housewright.layouts.fitted.skeleton import Skeleton, lay_skeleton
from housewright.layouts.plot import NoPlace, beyond_party_walls, least_stairwell, require_home_cell
from housewright.layouts.purposes.programme import programme_of
from housewright.model.brief import Brief
from housewright.model.geometry import Cell, Rect, cells_of, neighbours, regions
from housewright.model.levels import on_ground
from housewright.model.outline import holes, rects_of
from housewright.model.plan import Ids, Plan, courtyards, stacked
from housewright.model.site import Site
from housewright.model.storey import Room
from housewright.solids.stairs.stairwells import smallest_stairwell, stairwells

ATTEMPTS = 24  # for a house; fewer for a larger building
ATTEMPTED_M2 = 12_000.0  # of floor, over all the attempts
MOST_ATTEMPTS = 144  # for a small house in which a required room finds no place
LEAST_ATTEMPTS = 3  # for a large one
ROOM_M2 = 8.0  # placing a required room is as much work as planning so much floor
GROWTH = 1.04  # of an outline that nothing bounds, after each attempt that fails
MOST_GROWTH = 2.5
ALLOTMENTS = 2  # ways to put the rooms on one skeleton
CHOICE_M2 = 3_000.0  # of floor, over all the drafts that are compared
GOOD_COST = 0.05  # faults for each m², at which a draft is taken
PATIENCE = 0.00003  # and how much more is borne for each m² that has been drafted
FREE_M2 = 50  # that are added to a draft's floor, when its faults are shared out
LEAST_HALL_M2 = 2.0


class _Premises(NamedTuple):
    """The detached parts of an outline, the largest first, each as its floors from the ground up."""

    size: tuple[int, int]
    parts: list[list[FloorShape]]
    yards: list[set[Cell]]

    def areas(self, brief: Brief) -> list[float]:
        return [
            sum(len(floors[level].cells) for floors in self.parts if level < len(floors)) * brief.cell**2
            for level in range(brief.storey_count)
        ]


class _Draft(NamedTuple):
    faults: float
    premises: _Premises
    skeletons: list[Skeleton]
    lots: list[FloorDraft]

    def cost(self) -> float:
        """Returns its faults for each m². Any house has a few, so a small one is not held to fewer."""
        return self.faults / (FREE_M2 + sum(lot.floor.area_m2 for lot in self.lots))


def lay_out(brief: Brief, site: Site | None, rng: Random) -> Plan:
    require_home_cell(brief)
    count = brief.storey_count
    core_m2 = (
        smallest_stairwell(brief.height, brief.cell).rect.area * brief.cell**2 if count > 1 else LEAST_HALL_M2
    )
    premises = _premises(site.size, [site.cells] * count, brief, site) if site else None
    drafts: list[_Draft] = []
    spent, growth, misfit = 0.0, 1.0, DoesNotFit()
    is_free = not (site or brief.size or brief.area)
    required = sum(entry.required for entry in brief.rooms)
    for attempt in range(MOST_ATTEMPTS):
        # A large building has time for few attempts, and so comes sooner to the last resorts.
        stage = (attempt if drafts else max(attempt, int(ATTEMPTS * spent / ATTEMPTED_M2))) % ATTEMPTS
        growth = growth if drafts else min(MOST_GROWTH, GROWTH ** max(attempt, stage))
        plain = stage >= ATTEMPTS // 2
        if not premises or (not site and (attempt % 2 == 0 or (is_free and not drafts))):
            outlines = draw_outline(brief, floor_needed(brief, core_m2), growth, plain, rng)
            premises = _premises(Rect.around(outlines[0])[2:], outlines, brief)
        areas = premises.areas(brief)
        if reason := shortfall(brief, areas, core_m2):
            if site or (plain and not is_free):
                raise HousewrightError(f"{reason} {advice(brief, bool(site))}")
            continue
        try:
            for draft in _attempt(premises, brief, 0.0 if drafts else min(1.0, stage / 10), rng):
                drafts.append(draft)
                best = min(drafts, key=_Draft.cost)
                drafted = len(drafts) * sum(areas)  # the longer the search, the less it takes to please
                if best.cost() <= GOOD_COST + PATIENCE * drafted or drafted > CHOICE_M2:
                    return _plan(best, brief)
        except DoesNotFit as error:
            misfit = error
        spent += sum(areas) if drafts else min(sum(areas) + ROOM_M2 * required, ATTEMPTED_M2 / LEAST_ATTEMPTS)
        if spent > ATTEMPTED_M2 or (attempt + 1 >= ATTEMPTS and (drafts or not isinstance(misfit, NoPlace))):
            break
    if not drafts:
        if isinstance(misfit, NoPlace):  # the search for it has had all the time that it is worth
            raise HousewrightError(f"{misfit} {advice(brief, bool(site))}")
        raise misfit
    return _plan(min(drafts, key=_Draft.cost), brief)


def _premises(
    size: tuple[int, int], outlines: Sequence[Set[Cell]], brief: Brief, site: Site | None = None
) -> _Premises:
    yards = [hole for hole in holes(outlines[0]) if site is None or site.is_yard(hole)]
    in_yards = {cell for yard in yards for cell in yard}.union(site.courts if site else ())
    party_walls = set(beyond_party_walls(size, brief.blind)).union(site.neighbours | site.dim if site else ())
    cut = site.cut if site else frozenset()
    shapes = {well.rect for well in stairwells(brief.height, brief.cell)}
    parts: list[list[FloorShape]] = []
    for part in sorted(regions(sorted(outlines[0])), key=len, reverse=True):
        surveyed = {
            cells: survey(cells & part, in_yards, party_walls, brief, cut)
            for cells in dict.fromkeys(outlines)
        }
        floors = [surveyed[cells] for cells in outlines]
        if not any(wing.w >= shape.w and wing.h >= shape.h for wing in floors[-1].wings for shape in shapes):
            if len(floors) > 1 and not parts:
                raise HousewrightError(
                    f"No part of this outline can hold a stair, which needs "
                    f"{least_stairwell(brief.height, brief.cell)}. Use a larger outline, or one storey."
                )
            floors = floors[:1]  # an outbuilding
        parts.append(floors)
    return _Premises(size, parts, yards)


def _attempt(premises: _Premises, brief: Brief, squeeze: float, rng: Random) -> Iterator[_Draft]:
    """Lays one skeleton, and yields a draft for each of some ways to put the rooms on it."""
    free = [area * (1 - CIRCULATION_SHARE) for area in premises.areas(brief)]
    great = [
        want
        for want in wants_of(brief, free, squeeze)
        if want.great and (want.kind.roofed or not premises.yards)
    ]
    skeletons: list[Skeleton] = []
    for floors in premises.parts:
        yards = [yard for yard in premises.yards if any(n in floors[0].cells for n in neighbours(min(yard)))]
        skeletons.append(
            lay_skeleton(floors, yards, () if skeletons else great, squeeze > CRAMPED, brief, rng)
        )
    bare = [lot for skeleton in skeletons for lot in skeleton.lots]
    free = [0.0] * len(free)
    for lot in bare:
        free[lot.level] += (len(lot.floor.cells) - len(lot.hall) - len(lot.corridors)) * brief.cell**2
    wants = _outstanding(wants_of(brief, [max(1.0, area) for area in free], squeeze), bare, brief.cell)
    failures = 0
    for _ in range(ALLOTMENTS):
        lots = [lot.fork() for lot in bare]
        try:
            faults = _allot(wants, lots, brief, rng)
        except DoesNotFit:
            if (failures := failures + 1) == ALLOTMENTS or sum(free) > ATTEMPTED_M2 / ATTEMPTS:
                raise
        else:
            yield _Draft(faults + sum(each.own_cost for each in skeletons), premises, skeletons, lots)


def _allot(wants: Sequence[Want], lots: Sequence[FloorDraft], brief: Brief, rng: Random) -> float:
    """Makes rooms of all the free floor, and returns their cost."""
    placer = Placer(lots, rng, bool(brief.tall_hall))
    missed = sum(want.worth for want in wants if placer.place(want) is None)
    programme = programme_of(brief)
    for lot in lots:
        fill(lot, placer, brief, programme)
        share_out_scraps(lot)
        demote_dark_rooms(lot)
        promote_living_room(lot)
    return missed + sum(map(appraise, lots))


def _outstanding(wants: Sequence[Want], lots: Sequence[FloorDraft], cell: float) -> list[Want]:
    """The rooms that the skeleton has not already made."""
    made = [space for lot in lots for space in lot.spaces if space.kind.access == "circulation"]
    outstanding = []
    for want in wants:
        kind = want.kind
        alike = (space for space in made if (space.kind.kind, space.kind.name) == (kind.kind, kind.name))
        large = (space for space in alike if space.area * cell**2 >= kind.area[0])
        if kind.access == "circulation" and (match := next(large, None)):
            made.remove(match)
        elif not want.great:
            outstanding.append(want)
    return outstanding


def _plan(draft: _Draft, brief: Brief) -> Plan:
    _, premises, skeletons, lots = draft
    ids = Ids()
    rooms: list[dict[DraftRoom, Room]] = [{} for _ in range(brief.storey_count)]
    for lot in lots:
        for space in sorted(lot.spaces, key=lambda space: space.kind.access != "circulation"):
            rects = tuple(space.rects) if len(space.rects) == 1 else rects_of(cells_of(space.rects))
            kind = space.kind
            rooms[lot.level][space] = Room(ids.next(kind.kind), kind.kind, rects, kind.roofed, name=kind.name)
    yards = courtyards(premises.yards, ids) + [
        Room(ids.next("courtyard"), "courtyard", (well,), False, name="light well")
        for skeleton in skeletons
        for well in skeleton.light_wells
    ]
    storeys = tuple(
        stacked(level, brief.height, [*made.values(), *(yards if on_ground(level) else ())])
        for level, made in enumerate(rooms)
    )
    stairs = tuple(
        well.stair(lot.level)
        for skeleton in skeletons
        for well in skeleton.wells
        for lot in skeleton.lots[:-1]
    )
    wanted = tuple(
        (room.id, made[other].id)
        for made in rooms
        for space, room in made.items()
        for other in space.partners
    )
    return Plan(premises.size, storeys, stairs, wanted)
