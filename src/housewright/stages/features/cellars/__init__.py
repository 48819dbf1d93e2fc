"""Digs one or two cellars under a house.

Each level is first one space under all that could have a cellar, so that its stairs may take their best places. It is
then cut back to an outline round those stairs, and divided into rooms. Last come the ways in from outside.
"""

from collections.abc import Sequence, Set
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from housewright.errors import DoesNotFit
from housewright.model.brief import Wish
from housewright.model.building import Building
from housewright.model.geometry import Cell, cells_of
from housewright.model.kinds import RoomKind
from housewright.model.levels import GROUND_LEVEL
from housewright.model.limits import MAX_CELLARS
from housewright.model.plan import Draft, Ids, partnered
from housewright.model.stair import Stair, StairForm
from housewright.model.storey import Storey
from housewright.solids.exits import spare_exit_cells
from housewright.solids.stairs.fitting import fit_stair
from housewright.stages.features.cellars.ceilings import with_vaults_and_posts
from housewright.stages.features.cellars.outlines import diggable, outline, undivided, within_true_walls
from housewright.stages.features.cellars.rooms import (
    ROOM_TO_SPARE,
    STAIR_M2,
    Link,
    crypt_for,
    links_up,
    lists_by_level,
    usual_kinds,
)
from housewright.stages.features.cellars.ways import (
    Hillside,
    hillside,
    outer_walls,
    with_hatch,
    with_hillside_door,
)
from housewright.stages.features.cutting import Expanse, Landing
from housewright.stages.features.partitions import divide

SMALL_HOUSE_M2 = 90.0  # of the ground storey
LADDER_CHANCE = 0.25  # in a small house that has a stair to continue
LONE_LADDER_CHANCE = 0.75  # in one that has none
TRAPDOOR_UP_TO_M2 = 25.0  # a smaller room that adjoins a cellar would be filled by a flight
WHOLE_UP_TO_M2, WHOLE_CHANCE = 130.0, 0.25  # such a house may have a cellar under all of it
SHARE = (0.3, 0.55)  # of the storey above, least and most
DEEP_SHARE = (0.45, 0.75)  # likewise, of a second level
LEAST_M2 = 18.0  # of a level
MOST_M2 = (150.0, 200.0)  # likewise. The seed picks between these
ROOM_M2 = (19.0, 26.0)  # of a level, for each of its rooms
MOST_ROOMS, MOST_HOUSE_ROOMS = 9, 3  # on a level, and on one under a house of up to WHOLE_UP_TO_M2
STAIR_NEAR = ("taproom", "kitchen", "culina")  # a stair is best near the first of these that the house has
NEAR_M = 11.0  # from that room
HATCH_CHANCE, TAVERN_HATCH_CHANCE = 0.5, 0.9


def add_cellars(draft: Draft, wish: Wish, rng: Random) -> Draft:
    """Returns the draft with cellars. Unless the brief states their number, a long list of rooms gets two levels."""
    building, plan = draft
    brief = building.brief
    if not (cells := diggable(building)):
        raise DoesNotFit(
            "No room of the ground storey is wide enough for a cellar under it. Use a larger size, or cellars = 0."
        )
    most = MAX_CELLARS if brief.cellars is None else wish.number
    lists = lists_by_level(brief, wish.number, most, len(cells) * building.cell**2 / ROOM_TO_SPARE - STAIR_M2)
    slope = hillside(building, cells, len(lists), rng)
    try:
        building = _dug(building, cells, lists, slope, rng)
    except DoesNotFit:
        if not slope.door:
            raise
        slope = hillside(building, cells, len(lists), rng, with_door=False)
        building = _dug(building, cells, lists, slope, rng)
    draft = Draft(building, replace(plan, wanted=plan.wanted + partnered(building.cellars, brief)))
    is_tavern = any(room.kind == "beer cellar" for room in building.under(GROUND_LEVEL).rooms)
    if rng.random() < (TAVERN_HATCH_CHANCE if is_tavern else HATCH_CHANCE):
        draft = with_hatch(draft, rng)
    return draft._replace(building=with_vaults_and_posts(draft.building, draft.building.cellars, rng))


def _dug(
    building: Building, cells: Set[Cell], lists: dict[int, list[RoomKind]], slope: Hillside, rng: Random
) -> Building:
    """Returns the building with a cellar at each level of `lists`, within some cells."""
    raised = (replace(each, elevation=round(each.elevation + slope.lift, 6)) for each in building.storeys)
    building = building.with_storeys(*raised) if slope.lift else building
    links = {level: links_up(building, level, lists) for level in lists}
    landings: dict[int, list[Landing]] = {level: [] for level in (GROUND_LEVEL, *lists)}
    for level, listed in lists.items():
        above, height = building.over(level), slope.heights[-level - 1]
        space = undivided(Storey(level, round(above.elevation - height, 6), height, ()), cells)
        building = building.with_storeys(space)
        toward = slope.toward if level >= slope.level else None
        alone = len(lists) == 1 and sum(entry.count for entry in listed) == 1
        is_served = False  # by a stair that the household can come down
        for link in (*links[level], Link(None, None)):
            if is_served and not link.lower:
                break
            stair = _stair(building, level, link, toward, rng)
            is_served |= _serves(building, link, stair, alone)
            building = replace(building, stairs=(*building.stairs, stair))
            leads_in = not link.upper or building.brief.kind(link.upper).passable
            landings[level].append(Landing({*stair.cells(), stair.foot}, link.lower, leads_in))
            landings[level + 1].append(Landing({*stair.cells(), stair.head}, link.upper, leads_in=False))
        space = cut_back(building, space, listed, landings[level], toward, rng)
        building, cells = building.with_storeys(space), space.room_at.keys()
    if slope.door and slope.toward and slope.toward in building.storey(slope.level).room_at:
        # The hillside door counts as a landing, so that it opens on a room that people pass through.
        landings[slope.level].append(Landing({slope.toward}, leads_in=False))
    for level, listed in lists.items():
        building = with_cellar_divided(building, level, listed, landings[level], rng)
    return with_hillside_door(building, slope, rng)


def cut_back(
    building: Building,
    space: Storey,
    listed: Sequence[RoomKind],
    landings: Sequence[Landing],
    toward: Cell | None,
    rng: Random,
) -> Storey:
    """Returns an undivided cellar in an outline of a usual size, which holds its landings and its listed rooms."""
    above, cells = building.over(space.level), space.room_at.keys()
    held = {cell for landing in landings for cell in landing.cells}
    least = ROOM_TO_SPARE * sum(entry.count * entry.area[0] for entry in listed) + STAIR_M2 * len(landings)
    area = max(min(_usual_area(building, above, rng), len(cells) * building.cell**2), least)
    kept = outline(building, space.level, cells, held, (least, area), toward, rng)
    return within_true_walls(undivided(space, kept), above, building.ground_storey, held)


def _usual_area(building: Building, above: Storey, rng: Random) -> float:
    floor = len(above.room_at) * building.cell**2
    if above.on_ground and floor <= WHOLE_UP_TO_M2 and rng.random() < WHOLE_CHANCE:
        return floor
    share = rng.uniform(*SHARE if above.on_ground else DEEP_SHARE)
    return min(max(floor * share, LEAST_M2), rng.uniform(*MOST_M2))


def _serves(building: Building, link: Link, stair: Stair, alone: bool) -> bool:
    """Whether a stair that the list asks for will do as the main one. `alone` is whether it lists only one cellar."""
    lower, upper = (kind is None or building.brief.kind(kind).passable for kind in link)
    return upper and (lower or alone) and (stair.form != "ladder" or building.ground_m2 < SMALL_HOUSE_M2)


def _forms(building: Building, above: Storey, link: Link, rng: Random) -> list[StairForm]:
    """The forms of stair to try, in order."""
    sizes = [room.area * building.cell**2 for room in above.rooms if room.kind == link.upper]
    if sizes and max(sizes) < TRAPDOOR_UP_TO_M2:
        return ["ladder", "flight", "spiral"]
    if building.brief.wish("spiral").number:
        return ["spiral", "flight", "ladder"]
    chance = LADDER_CHANCE if building.stairs_up(GROUND_LEVEL) else LONE_LADDER_CHANCE
    if building.ground_m2 < SMALL_HOUSE_M2 and rng.random() < chance:
        return ["ladder", "flight", "spiral"]
    return ["flight", "spiral", "ladder"]


def _stair(building: Building, level: int, link: Link, toward: Cell | None, rng: Random) -> Stair:
    """Returns a stair up from a cellar. If it can be, it is near the cell `toward`, or else the kitchen."""
    above, brief = building.over(level), building.brief
    forms = _forms(building, above, link, rng)
    rooms = [room.id for room in above.rooms if room.kind == link.upper]
    free = above.room_at.keys() - spare_exit_cells(building, above.level)
    choices: list[tuple[Sequence[str], Set[Cell]]] = [(rooms, free)]
    served = [room for kind in STAIR_NEAR for room in above.rooms if room.kind == kind]
    if toward := toward or (served[0].cells()[served[0].area // 2] if served else None):
        reach = NEAR_M / building.cell
        near = {(x, y) for x, y in free if max(abs(x - toward[0]), abs(y - toward[1])) <= reach}
        choices.insert(0, (rooms, near))
    if not (rooms or brief.traits.doors_follow_purposes):
        choices.append(([room.id for room in above.rooms if room.indoors], free))
    for ids, within in choices:
        if stair := fit_stair(building, level, forms, rng, rooms=ids, within=within):
            return stair
    if link.upper:
        raise DoesNotFit(
            f"The {link.upper} has no floor to spare for a stair or a trapdoor down to the {link.lower}. Give it a "
            "larger area, or do not ask the two to adjoin."
        )
    raise DoesNotFit(
        f"No room on storey {above.level} has floor to spare for a stair or a trapdoor down to a cellar. Use a "
        f"larger size, or cellars = {-level - 1}."
    )


def with_cellar_divided(
    building: Building, level: int, listed: list[RoomKind], landings: list[Landing], rng: Random
) -> Building:
    """Returns the building with the one space of a cellar divided into rooms."""
    storey, above = building.storey(level), building.over(level)
    cells = set(cells_of(storey.rects))
    number = round(len(cells) * building.cell**2 / rng.uniform(*ROOM_M2))
    number = min(number, MOST_HOUSE_ROOMS if building.ground_m2 <= WHOLE_UP_TO_M2 else MOST_ROOMS)
    for kind in (entry.kind for entry in listed if entry.count == 1):  # one room holds all its stairs
        if len(own := [landing for landing in landings if landing.kind == kind]) > 1:
            both = Landing({cell for landing in own for cell in landing.cells}, kind, own[0].leads_in)
            landings = [both, *(landing for landing in landings if landing not in own)]
    needs_light = any(entry.window == "needed" for entry in building.brief.rooms if entry.in_cellar)
    lit = {wall.cell for wall in outer_walls(building, cells)} if needs_light and above.on_ground else set()
    walls = [border.span for border in above.borders]
    floor = Expanse(cells, landings, walls, lit, building.flight_cells(level))
    kinds = usual_kinds(building, level, rng)
    number = min(number, sum(entry.count for entry in (*listed, *kinds)))

    def rooms_of(floor: Expanse, listed: list[RoomKind]) -> Building:
        rooms = divide(floor, listed, kinds, number, building.brief, Ids.after(building.storeys), rng)
        return building.with_storeys(replace(storey, rooms=tuple(rooms)))

    if not listed and (crypt := crypt_for(above, cells - floor.blocked)):
        entry, place = crypt
        with_crypt = floor._replace(landings=[*landings, Landing({place}, entry.kind, leads_in=False)])
        with suppress(DoesNotFit):  # the chapel then goes without
            return rooms_of(with_crypt, [entry])
    return rooms_of(floor, listed)
