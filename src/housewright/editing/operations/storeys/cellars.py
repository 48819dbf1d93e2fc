"""Digs one more cellar under a finished building, as `build` would, but with a stair that spares what stands above."""

from collections.abc import Iterator, Set
from functools import partial, reduce
from itertools import islice
from random import Random

from msgspec.structs import replace

from housewright.editing.operations.massing import annexes
from housewright.editing.operations.stairs.aims import name_of
from housewright.editing.operations.storeys.digging import dug_under, with_ceiling
from housewright.editing.operations.storeys.levels import ids_of
from housewright.editing.operations.whereabouts import room_named
from housewright.editing.stairs.access import forms_between
from housewright.editing.stairs.floors import with_stair
from housewright.editing.stairs.places import StairSite, WantedStair
from housewright.editing.trials import Trial
from housewright.errors import DoesNotFit, HousewrightError, counted
from housewright.model.building import Building
from housewright.model.edits import AddRoom, AddStorey, Where
from housewright.model.geometry import Cell
from housewright.model.kinds import RoomKind, usual
from housewright.model.limits import MAX_CELLARS
from housewright.model.stair import Stair
from housewright.model.storey import Room, Storey
from housewright.stages.features.cellars import STAIR_NEAR, cut_back, with_cellar_divided
from housewright.stages.features.cellars.ceilings import with_vaults_and_posts
from housewright.stages.features.cellars.outlines import diggable, undivided
from housewright.stages.features.cellars.ways import Hillside, hillside, with_hillside_door
from housewright.stages.features.cutting import Landing

MOST_STAIRS = 6  # places that are tried


def trials(building: Building, edit: AddStorey, rng: Random) -> Iterator[Trial]:
    above, named = building.picked()[0], room_named(building, edit.where.room or edit.where.beside)
    if named and not building.storey_of(named).above_ground:
        first, *others = edit.rooms or [usual("cellar")]
        for trial in dug_under(building, named, first, None, rng):
            yield reduce(partial(_with_another, rng), others, trial)
    if len(building.cellars) >= MAX_CELLARS:
        raise HousewrightError(f"A building has at most {MAX_CELLARS} cellars, one under the other.")
    cells = diggable(building) & above.room_at.keys()
    if not cells or (named and cells.isdisjoint(named.cells())):
        raise HousewrightError(
            f"A cellar can't lie under {named.id if named else 'this building'}. It needs a room indoors over it, "
            f"on storey {above.level}, that is wide enough."
        )
    slope = hillside(building, cells, 1, rng, with_door=above.on_ground, may_lift=False)
    height = slope.heights[0]
    space = undivided(Storey(above.level - 1, round(above.elevation - height, 6), height, ()), cells)
    whole, misfits = building.with_storeys(space), list[DoesNotFit]()
    toward = _middle(named, cells) if named else slope.toward
    for stair in islice(_stairs(whole, above, toward), MOST_STAIRS):
        try:
            dug = _dug(with_stair(whole, stair), space, edit.rooms, named, slope._replace(toward=toward), rng)
        except DoesNotFit as misfit:
            misfits.append(misfit)
            continue
        rooms = dug.storey(space.level).rooms
        name = name_of(dug, dug.stairs[-1])
        said = (
            f"Added a cellar of {counted(len(rooms), 'room')}, as storey {space.level}, "
            f"with {name} down from {above.room_at[stair.head].id}"
        )
        yield Trial(dug, said, ids_of(rooms), ids_of(rooms), holds=False)
    if misfits and edit.rooms:
        raise HousewrightError("A cellar under this building can't hold all those rooms.")
    raise HousewrightError(f"No room of storey {above.level} has a place for a stair down to a new cellar.")


def _with_another(rng: Random, trial: Trial, purpose: RoomKind) -> Trial:
    """The trial of a new cellar, with one more room dug beside it."""
    level = trial.building.storey_of(min(trial.new_rooms)).level
    more = next(annexes(trial.building, AddRoom(purpose, Where(level=level)), rng))
    (name,), new = more.new_rooms, trial.new_rooms | more.new_rooms
    said = f"{trial.said}, and {name} beside it"
    return trial._replace(
        building=with_ceiling(more.building, name, rng), said=said, new_rooms=new, to_furnish=new
    )


def _middle(room: Room, cells: Set[Cell]) -> Cell:
    under = sorted(cells & set(room.cells()))
    return under[len(under) // 2]


def _stairs(building: Building, above: Storey, toward: Cell | None) -> Iterator[Stair]:
    """The stairs down, the best first, from near a cell or else near the kitchen."""
    level = above.level - 1
    served = [room for kind in STAIR_NEAR for room in above.rooms if room.kind == kind]
    near = toward or (served[0].cells()[served[0].area // 2] if served else None)
    site, wanted = StairSite(building, level), WantedStair(level, forms_between(building, level), near=near)
    return site.places(wanted)


def _dug(
    building: Building,
    space: Storey,
    rooms: tuple[RoomKind, ...],
    named: Room | None,
    slope: Hillside,
    rng: Random,
) -> Building:
    """The building with its lowest cellar, which is one space that the last stair leads to, cut back and divided."""
    stair, listed = building.stairs[-1], [replace(entry, optional=False) for entry in rooms]
    landings = [Landing({*stair.cells(), stair.foot})]
    space = cut_back(building, space, listed, landings, slope.toward, rng)
    if not named and slope.door and slope.toward and slope.toward in space.room_at:
        # A door counts as a landing, so that it opens on a room that people pass through.
        landings.append(Landing({slope.toward}, leads_in=False))
    building = with_cellar_divided(building.with_storeys(space), space.level, listed, landings, rng)
    building = with_hillside_door(building, slope, rng) if slope.door else building
    return with_vaults_and_posts(building, [building.storey(space.level)], rng)
