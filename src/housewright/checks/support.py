"""Checks that nothing hangs in the air: storeys stack from the ground, and each room stands on one that bears it.

A room that `projects` may hang past the storey below, and so may a module whose role and entry allow it. What hangs
carries only other such rooms, or an attic. A cellar may reach past the ground storey, as the earth lies over it.
"""

from collections.abc import Callable, Iterator

from housewright.checks.fault import Fault, named
from housewright.checks.survey import TOLERANCE_M, Survey
from housewright.model.building import Building
from housewright.model.geometry import Cell, Side
from housewright.model.kit import in_cells
from housewright.model.levels import GROUND_LEVEL, above_ground
from housewright.model.limits import MAX_PODIUM_M, MAX_PROJECTION_M
from housewright.model.storey import Storey

MAX_SUNK_M = 0.5  # the ground floor under the ground
STACKING_TOLERANCE_M = 0.005  # lets elevations be written to the centimetre


def faults(survey: Survey) -> Iterator[Fault]:
    ground = survey.storeys.get(0)
    if ground is None:
        yield Fault("ground-storey", "there is no storey of level 0")
    elif survey.building.ground is None and not -MAX_SUNK_M <= ground.elevation <= MAX_PODIUM_M:
        message = f"the floor is at {ground.elevation:g} m, outside {-MAX_SUNK_M:g} to {MAX_PODIUM_M:g} m"
        yield Fault("ground-storey", message, 0)
    for level, storey in survey.storeys.items():
        toward_ground = level - 1 if above_ground(level) else level + 1
        if toward_ground not in survey.storeys and 0 not in (level, toward_ground):
            yield Fault("stacking", f"storey {toward_ground} is missing", level)
        if below := survey.storeys.get(level - 1):
            yield from _stacking(storey, below)
            yield from _rooms(survey, storey, below)


def _stacking(storey: Storey, below: Storey) -> Iterator[Fault]:
    top = below.elevation + below.height
    if round(abs(storey.elevation - top), 6) > STACKING_TOLERANCE_M:
        message = f"the floor is at {storey.elevation:g} m, but storey {below.level} ends at {top:g} m"
        yield Fault("stacking", message, storey.level)


def _reaches(building: Building) -> dict[str, int]:
    """How many cells each room may project, by its id, for the rooms of modules that may."""
    kit = building.kit
    return {
        placed.room: in_cells(module.projects, building.cell)
        for placed in building.modules
        if kit and (module := kit.modules.get(placed.module)) and module.projects
        if (role := kit.role(module.role)) and role.projects
    }


def _rooms(survey: Survey, storey: Storey, below: Storey) -> Iterator[Fault]:
    room_under, reach = below.room_at.get, _reaches(survey.building)
    lower = [other.room_at for level, other in survey.storeys.items() if GROUND_LEVEL <= level < storey.level]
    longest = max(1, int(MAX_PROJECTION_M / survey.building.cell + TOLERANCE_M))

    def borne(cell: Cell) -> bool:
        return all(cell in room_at for room_at in lower)

    def carried(cell: Cell) -> bool:
        return (under := room_under(cell)) is not None and under.load_bearing

    def bracketed(cell: Cell, cells: int, holds: Callable[[Cell], bool]) -> bool:
        """Whether brackets of so many cells reach from a cell, across its own storey, to one that holds them."""
        for side in Side:
            anchor = cell
            for _ in range(cells):
                if (anchor := side.of(anchor)) not in storey.room_at:
                    break
                if holds(anchor):
                    return True
        return False

    found: dict[tuple[str, str], Fault] = {}
    for cell, room in storey.room_at.items():
        under, rule, flaw = room_under(cell), "overhang", None
        if room.projects and storey.above_ground:
            if not carried(cell) and not bracketed(cell, longest, carried):
                flaw = f"projects more than {MAX_PROJECTION_M:g} m past the storey below"
        elif under is None or (not storey.attic and (reach or under.projects) and not borne(cell)):
            if storey.above_ground and not bracketed(cell, reach.get(room.id, 0), borne):
                limit = ", and projects further than its module may" if reach.get(room.id) else ""
                flaw = f"has no room under it{' all the way down' * bool(under)}{limit}"
        elif not under.load_bearing:
            rule, flaw = "over-yard", f"stands over {named(under)}, which is open to the sky"
        if flaw and (rule, room.id) not in found:
            found[rule, room.id] = Fault(rule, f"{named(room)} {flaw}", storey.level, cell)
    yield from found.values()
