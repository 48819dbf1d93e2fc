"""Gives a spiral stair to a building that has none yet: as a back stair, or in place of its main one."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from random import Random

from msgspec.structs import replace

from housewright.errors import DoesNotFit
from housewright.model.brief import Wish
from housewright.model.building import Building
from housewright.model.geometry import Rect, Side
from housewright.model.levels import GROUND_LEVEL
from housewright.model.plan import Draft
from housewright.model.stair import Stair
from housewright.model.storey import Room, Storey
from housewright.solids.stairs.fitting import fit_stair
from housewright.solids.stairs.stairwells import spirals


def add_spiral(draft: Draft, wish: Wish, rng: Random) -> Draft:
    """A spiral that is only usual is a back stair in a corner of a passage or a service room, or gives way."""
    building = draft.building
    if any(stair.form == "spiral" for stair in building.stairs):
        return draft
    kind_of = building.brief.kind

    def is_at_back(room: Room) -> bool:
        kind = kind_of(room.kind)
        return kind.passable and kind.kind != "hall" and (kind.access == "circulation" or kind.side == "back")

    def is_passable(room: Room) -> bool:
        return kind_of(room.kind).passable

    ways: list[Callable[[Building, Random], Building | None]] = [
        partial(_with_back_stair, is_at_back, is_at_back, in_corner=True)
    ]
    if wish.firm:
        ways += [
            _with_flights_replaced,
            partial(_with_back_stair, is_passable, is_passable),
            partial(_with_back_stair, is_passable, lambda room: kind_of(room.kind).window == "needed"),
        ]
    for way in ways if not building.modules else ():
        if changed := way(building, rng):
            return draft._replace(building=changed)
    raise DoesNotFit(f"{_refusal(building)}, or spiral = false.")


def _with_back_stair(
    may_leave: Callable[[Room], bool],
    may_enter: Callable[[Room], bool],
    building: Building,
    rng: Random,
    in_corner: bool = False,
) -> Building | None:
    """Returns the building with a spiral through as many of its main storeys as can hold one, or None."""
    before = building
    for below, above in pairwise(building.main_storeys):
        lower = [room.id for room in below.rooms if room.indoors and may_leave(room)]
        upper = [room.id for room in above.rooms if room.indoors and may_enter(room)]
        stair = None
        if lower and upper:
            stair = fit_stair(building, below.level, ["spiral"], rng, rooms=lower + upper)
        if stair and (not in_corner or _is_in_corner(stair, below)):
            building = replace(building, stairs=(*building.stairs, stair))
        elif building is not before:
            break
    return None if building is before else building


def _is_in_corner(stair: Stair, storey: Storey) -> bool:
    square, room = Rect.enclosing(stair.rects), storey.room_at[stair.foot]
    walled = (room not in map(storey.room_at.get, square.beyond(side).cells()) for side in Side)
    return sum(walled) > 1


def _with_flights_replaced(building: Building, rng: Random) -> Building | None:
    """Returns the building with spirals in place of the flights in one of its stairwells, or None."""
    for first in building.stairs_up(GROUND_LEVEL):
        flights = [stair for stair in building.stairs if stair.rects == first.rects and not stair.hatch]
        changed = replace(building, stairs=tuple(stair for stair in building.stairs if stair not in flights))
        for flight in sorted(flights, key=lambda stair: stair.levels):
            rooms = [building.storey(level).room_at[flight.end_on(level)].id for level in flight.levels]
            if not (stair := fit_stair(changed, flight.levels[0], ["spiral"], rng, rooms=rooms)):
                break
            changed = replace(changed, stairs=(*changed.stairs, stair))
        else:
            return changed
    return None


def _refusal(building: Building) -> str:
    """Why a building can have no spiral, with a way out that lacks its last words."""
    height, cell = building.ground_storey.height, building.cell
    if building.modules:
        return (
            "A modular building's stairs are its kit's, so only a cellar's can be a spiral. Set cellars = 1"
        )
    if len(building.storeys) == 1:
        return "A building of one storey has nowhere for a spiral stair to go. Set storeys = 2 or cellars = 1"
    if not spirals(height, cell):
        return (
            f"No spiral stair climbs {height:g} m on cells of {cell:g} m. Use lower storeys or larger cells"
        )
    return "No hall or shared room has floor to spare for a spiral stair. Use a larger size"
