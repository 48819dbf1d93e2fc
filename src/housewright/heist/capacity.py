"""The levels of difficulty, and which of them and how many guards a building has room for, by its size alone."""

from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from housewright import data
from housewright.errors import HousewrightError
from housewright.heist.premises import Premises
from housewright.model.brief import Brief
from housewright.model.building import Building
from housewright.model.geometry import Rect
from housewright.model.heist import MAX_BOARD_CELLS, Difficulty, Rules
from housewright.model.site import Site
from housewright.play.board import MARGIN_CELLS, bounds_of, counted_storeys

CELLS_PER_ROOM = 30  # a house of larger rooms takes guards as if it had more of them
REMOTE_SHARE = 0.5  # of the rooms of the cellars and the attic, that the guards attend to
MOST_GUARDS = 16  # unless the brief asks for more
LEAST_CELLS_PER_GUARD = 20
LEAST_ROOMS_PER_GUARD = 2
LINGER_TURNS = 2  # added to the pauses after a draw with no way past


class Challenge(Struct, frozen=True, forbid_unknown_fields=True):
    """What a level of difficulty asks of a heist."""

    least_rooms: int
    least_area: float  # of floor, in m²
    loot: tuple[int, int]  # pieces, least and most
    rooms_per_loot: float
    locks: int  # locked rooms, at most
    rooms_per_guard: float
    patrolled: float  # the share of the rooms
    pause: tuple[int, int]  # at a post, in turns, least and most
    rules: Rules
    chained: bool = False  # one key lies in another locked room
    hinders: bool = False  # rounds that do not delay the thief are drawn again
    outside: bool = False  # one more guard walks round the outside

    def lingering(self, times: int = 1) -> "Challenge":
        """The same with longer pauses, which leave the halls clear for longer."""
        least, most = (turns + times * LINGER_TURNS for turns in self.pause)
        return replace(self, pause=(least, most))


@cache
def challenges() -> dict[Difficulty, Challenge]:
    return data.read("heists.toml", dict[Difficulty, Challenge])


def difficulty_of(building: Building) -> Difficulty:
    """Returns the level of a building's brief or heist, or else normal, or easy if it is too small for that."""
    own = building.brief.heist or (building.heist.level if building.heist else None)
    return own or ("normal" if "normal" in _levels_held(building) else "easy")


def refuse_too_large_a_request(brief: Brief, site: Site | None) -> None:
    """Raises before anything is built, if a layout would fill a size or footprint too large for a heist."""
    if not brief.traits.fills_outline:
        return
    if site:
        _refuse_too_large(Rect.around(site.cells).grown(MARGIN_CELLS), brief.storey_count)
    elif brief.size:
        width, depth = (int(side / brief.cell) for side in brief.size)
        _refuse_too_large(Rect(0, 0, width, depth).grown(MARGIN_CELLS), brief.storey_count)


def _refuse_too_large(bounds: Rect, storeys: int) -> None:
    if bounds.area * storeys > MAX_BOARD_CELLS:
        raise HousewrightError(
            f"This building is too large for a heist: {bounds.w} × {bounds.h} cells with its margin, times "
            f"{storeys} for its storeys, is past the limit of {MAX_BOARD_CELLS:,}. Make it smaller or lower."
        )


def refuse_too_large_a_building(building: Building) -> None:
    _refuse_too_large(bounds_of(building), counted_storeys(building))


def refuse_unfit(building: Building, difficulty: Difficulty) -> None:
    refuse_too_large_a_building(building)
    if difficulty not in (held := _levels_held(building)):
        challenge, (rooms, cells) = challenges()[difficulty], _size(building)
        but = ", less its cellars and attic" if building.cellars or building.attic else ""
        raise HousewrightError(
            f"This building is too small for a heist at the level {difficulty}, which needs {challenge.least_rooms} "
            f"rooms and {challenge.least_area:g} m² of floor: it has {rooms} and {cells * building.cell**2:.4g} m²"
            f"{but}. "
            + (f"Choose {' or '.join(held)}, or build a larger one." if held else "Build a larger one.")
        )


def guards_for(premises: Premises, challenge: Challenge) -> int:
    """Returns how many guards there are to be, for the rooms that they would walk to."""
    areas = [
        (space.room.area, REMOTE_SHARE if premises.is_remote(space) else 1) for space in premises.patrolled
    ]
    rooms, cells = len(areas), sum(area for area, _ in areas)
    most = max(min(rooms // LEAST_ROOMS_PER_GUARD, cells // LEAST_CELLS_PER_GUARD), 1)
    asked = premises.building.brief.guards
    if asked is None:
        watched_rooms = sum(share for _, share in areas)
        watched_cells = sum(area * share for area, share in areas)
        suited = max(round(max(watched_rooms, watched_cells / CELLS_PER_ROOM) / challenge.rooms_per_guard), 1)
        return min(suited, most, MOST_GUARDS) + challenge.outside
    if asked > most + challenge.outside:
        raise HousewrightError(
            f"This building is too small for {asked} guards: each needs {LEAST_ROOMS_PER_GUARD} rooms and "
            f"{LEAST_CELLS_PER_GUARD} cells of floor, and it has {rooms} and {cells}. "
            f"Set guards to {most + challenge.outside} or fewer, or build a larger one."
        )
    return asked


def _levels_held(building: Building) -> list[Difficulty]:
    rooms, cells = _size(building)
    area = cells * building.cell**2
    return [name for name, fit in challenges().items() if rooms >= fit.least_rooms and area >= fit.least_area]


def _size(building: Building) -> tuple[int, int]:
    """Returns how many rooms a building's main storeys have, and how many cells of floor."""
    areas = [room.area for storey in building.main_storeys for room in storey.rooms if not room.void]
    return len(areas), sum(areas)
