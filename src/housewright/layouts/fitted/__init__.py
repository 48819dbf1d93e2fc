"""Plans a real house inside any outline, from a list of rooms.

The outline is peeled into wings. A stairwell, a hall and corridors are carved from them first (`skeleton`), then
the rooms of the list (`placing`), and what is left is sliced into more rooms (`filling`). Each choice is weighed by
how well the floor that it leaves would slice (`slicing`). The best of a few attempts is kept.
"""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from random import Random

from housewright.errors import DoesNotFit, HousewrightError
from housewright.layouts.fitted.filling import fill
from housewright.layouts.fitted.finishing import circulation_of, demote_dark_rooms, share_out_scraps
from housewright.layouts.fitted.floor import Floor, survey
from housewright.layouts.fitted.lot import Lot, Space
from housewright.layouts.fitted.outline import draw_outline
from housewright.layouts.fitted.placing import Placer
from housewright.layouts.fitted.programme import CIRCULATION_SHARE, Want, floor_needed, shortfall, wants_of
from housewright.layouts.fitted.skeleton import Skeleton, lay_skeleton
from housewright.layouts.plot import require_home_cell
from housewright.model.brief import Brief
from housewright.model.building import Room
from housewright.model.geometry import Cell, Rect, Side, cells_of, neighbours, regions
from housewright.model.outline import holes, rects_of, refuse_oversized
from housewright.model.plan import Ids, Plan, stacked
from housewright.model.site import Site
from housewright.solids.stairwells import smallest_stairwell, stairwells

ATTEMPTS = 24  # for a house; fewer for a larger building
ATTEMPTED_M2 = 12_000.0  # of floor, over all the attempts
CHOICES = 3  # sound plans compared, unless an earlier one is at ease
AT_EASE = 0.11  # discomfort for each m²
LEAST_HALL_M2 = 2.0


@dataclass(frozen=True)
class _Grounds:
    """The detached parts of an outline, the largest first, each as its floors from the ground up."""

    size: tuple[int, int]
    parts: list[list[Floor]]
    yards: list[set[Cell]]

    def areas(self, brief: Brief) -> list[float]:
        return [
            sum(len(floors[level].cells) for floors in self.parts if level < len(floors)) * brief.cell**2
            for level in range(brief.storeys or 1)
        ]


def lay_out(brief: Brief, site: Site | None, rng: Random) -> Plan:
    require_home_cell(brief)
    count = brief.storeys or 1
    core_m2 = (
        smallest_stairwell(brief.height, brief.cell).rect.area * brief.cell**2 if count > 1 else LEAST_HALL_M2
    )
    if site:
        refuse_oversized(*site.size, count)
    grounds = _grounds(site.size, [site.cells] * count, brief) if site else None
    found: list[tuple[float, Plan]] = []
    spent, misfit = 0.0, ""
    for attempt in range(ATTEMPTS):
        plain = attempt >= ATTEMPTS // 2
        if not grounds or (not site and not found and attempt % 3 == 0):
            outline = draw_outline(brief, floor_needed(brief, core_m2), plain, rng)
            grounds = _grounds(outline.size, [frozenset(cells_of(rects)) for rects in outline.floors], brief)
        areas = grounds.areas(brief)
        if reason := shortfall(brief, areas, core_m2):
            if site or plain:
                raise HousewrightError(reason)
            continue
        try:
            found.append(_attempt(grounds, brief, 0.0 if found else min(1.0, attempt / 10), rng))
        except DoesNotFit as error:
            misfit = str(error)
        spent += sum(areas)
        if found and (
            found[-1][0] <= AT_EASE * sum(areas) or len(found) == CHOICES or spent > ATTEMPTED_M2 / 8
        ):
            break
        if spent > ATTEMPTED_M2:
            break
    if not found:
        raise DoesNotFit(misfit)
    return min(found, key=lambda choice: choice[0])[1]


def _grounds(size: tuple[int, int], outlines: Sequence[Set[Cell]], brief: Brief) -> _Grounds:
    yards = holes(outlines[0])
    in_yards = {cell for yard in yards for cell in yard}
    shapes = {well.rect for well in stairwells(brief.height, brief.cell)}
    parts = []
    for part in sorted(regions(sorted(outlines[0])), key=len, reverse=True):
        surveyed = {cells: survey(cells & part, in_yards, size, brief) for cells in dict.fromkeys(outlines)}
        floors = [surveyed[cells] for cells in outlines]
        if not any(wing.w >= shape.w and wing.h >= shape.h for wing in floors[-1].wings for shape in shapes):
            if len(floors) > 1 and not parts:
                _, _, across, along = smallest_stairwell(brief.height, brief.cell).rect
                raise HousewrightError(
                    f"No part of this outline can hold a stair, which needs {across * brief.cell:g} × "
                    f"{along * brief.cell:g} m. Use a larger outline, or one storey."
                )
            floors = floors[:1]  # an outbuilding
        parts.append(floors)
    return _Grounds(size, parts, yards)


def _attempt(grounds: _Grounds, brief: Brief, squeeze: float, rng: Random) -> tuple[float, Plan]:
    """A plan, and how much is wrong with it."""
    free = [area * (1 - CIRCULATION_SHARE) for area in grounds.areas(brief)]
    wants = wants_of(brief, free, squeeze)
    great = [want for want in wants if want.great and (want.kind.roofed or not grounds.yards)]
    skeletons = []
    for floors in grounds.parts:
        yards = [yard for yard in grounds.yards if any(n in floors[0].cells for n in neighbours(min(yard)))]
        skeletons.append(lay_skeleton(floors, yards, () if skeletons else great, brief, rng))
    lots = [lot for skeleton in skeletons for lot in skeleton.lots]
    placer = Placer(lots, rng)
    for lot in lots:
        great_rooms = list(lot.spaces)
        for space in circulation_of(lot, brief):
            lot.spaces.append(space)
            for rect in space.rects:
                lot.claim(rect, space)
            placer.note(lot, space)
        for space in great_rooms:
            space.partners.clear()
            placer.note(lot, space)
    for want in _outstanding(wants, lots):
        placer.place(want)
    for lot in lots:
        fill(lot, placer, brief)
        share_out_scraps(lot)
        demote_dark_rooms(lot, _open_air(grounds.size, brief))
    circulation = sum(len(lot.hall) + len(lot.corridors) for lot in lots) * brief.cell**2
    return placer.discomfort + 0.15 * circulation, _plan(grounds, skeletons, brief)


def _outstanding(wants: Sequence[Want], lots: Sequence[Lot]) -> list[Want]:
    """The rooms that the skeleton has not already made."""
    made = [(lot, space) for lot in lots for space in lot.spaces if space.kind.access == "circulation"]
    outstanding = []
    for want in wants:
        for lot, space in made if want.kind.access == "circulation" else ():
            if space.kind.kind == want.kind.kind and space.area * lot.floor.cell**2 >= want.kind.area[0]:
                made.remove((lot, space))
                break
        else:
            if not want.great:
                outstanding.append(want)
    return outstanding


def _open_air(size: tuple[int, int], brief: Brief) -> Rect:
    """The grid, and the ground around it on the sides that are not blind."""
    grid = Rect(0, 0, *size)
    return Rect.enclosing([grid, *(grid.beyond(side) for side in Side if side not in brief.blind)])


def _plan(grounds: _Grounds, skeletons: Sequence[Skeleton], brief: Brief) -> Plan:
    ids = Ids()
    rooms: list[dict[Space, Room]] = [{} for _ in range(brief.storeys or 1)]
    for lot in (lot for skeleton in skeletons for lot in skeleton.lots):
        for space in sorted(lot.spaces, key=lambda space: space.kind.access != "circulation"):
            rects = tuple(space.rects) if len(space.rects) == 1 else rects_of(cells_of(space.rects))
            kind = space.kind
            rooms[lot.level][space] = Room(ids.next(kind.kind), kind.kind, rects, kind.roofed, name=kind.name)
    yards = [Room(ids.next("courtyard"), "courtyard", rects_of(yard), False) for yard in grounds.yards] + [
        Room(ids.next("courtyard"), "courtyard", (well,), False, name="light well")
        for skeleton in skeletons
        for well in skeleton.light_wells
    ]
    storeys = tuple(
        stacked(level, brief.height, [*made.values(), *(yards if level == 0 else ())])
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
    return Plan(grounds.size, storeys, stairs, wanted)
