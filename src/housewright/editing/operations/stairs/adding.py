"""Adds a flight, a spiral or a ladder, indoors or from a cellar out to a hatch."""

from collections.abc import Iterator
from itertools import islice, product
from random import Random

from msgspec.structs import replace

from housewright.editing.floors import handed_over
from housewright.editing.operations.massing.land import with_grid_fitted
from housewright.editing.operations.stairs.aims import NOUNS, Aim, aim_of, course_of, name_of
from housewright.editing.operations.stairs.tunnels import earth_round, laid
from housewright.editing.passages.ends import End, doors_into
from housewright.editing.passages.routes import Router
from housewright.editing.stairs.access import forms_between
from housewright.editing.stairs.floors import with_stair
from housewright.editing.stairs.outside import outside_places, with_outside_stair
from housewright.editing.stairs.places import StairSite, WantedStair
from housewright.editing.stairs.walls import StairChoice, boxed_places
from housewright.editing.trials import Operation, Operations, Trial
from housewright.errors import HousewrightError
from housewright.model.building import Building
from housewright.model.edits import ANYWHERE, OUTSIDE, AddStair, AddStorey, Edit, Where
from housewright.model.geometry import Rect
from housewright.model.levels import GROUND_LEVEL, below_ground
from housewright.model.secrets import hidden_rooms
from housewright.model.stair import Stair, StairForm
from housewright.model.storey import Room
from housewright.solids.stairs.stairwells import spirals

PLACES_PER_SEARCH = 4  # that are offered as trials


def _added(building: Building, edit: AddStair, rng: Random) -> Iterator[Trial]:
    aim, hatch = aim_of(building, edit.where), edit.hatch or edit.secret
    if hatch and edit.form == "spiral":
        raise HousewrightError("A trapdoor closes a flight or a ladder, and not a spiral stair.")
    if edit.where.beside == OUTSIDE:
        yield from _outside(building, edit, aim, rng)
        return
    levels = _levels(building, edit, aim)
    for search, level in product((_plain_places, boxed_places), levels):
        site = StairSite(building, level)
        for wanted in aim.searches(building, WantedStair(level, _forms(building, edit, level), hatch=hatch)):
            for storeys, stair in search(site, wanted, PLACES_PER_SEARCH):
                stair = replace(stair, secret=edit.secret, pinned=True)
                yield _trial(with_stair(building.with_storeys(*storeys), stair), stair)
    if len(aim.rooms) == 1 and below_ground(levels[0]) and levels[0] < (aim.level or 0):
        yield from _with_tunnel(building, edit, aim.rooms[0], list(building.storey(levels[0]).rooms), rng)
    elif len(aim.rooms) > 1 and below_ground(levels[0]):
        lower, upper = sorted(aim.rooms, key=lambda room: building.storey_of(room).level)
        yield from _with_tunnel(building, edit, upper, [lower], rng)
    if edit.form == "spiral":
        refuse_tall_spiral(building, levels[0])
    noun = NOUNS[edit.form] if edit.form else "a trapdoor" if hatch else "a stair"
    raise HousewrightError(f"There is no place for {noun}{aim.words()}. {why_not(building, aim, levels[0])}")


def _with_tunnel(
    building: Building, edit: AddStair, above: Room, cellars: list[Room], rng: Random
) -> Iterator[Trial]:
    """Yields the stairs down from a room into the earth, each with a tunnel from its foot to one of some cellars."""
    storey, is_earth = building.storey_of(cellars[0]), earth_round(building)
    cells = [cell for cell in above.cells() if cell not in storey.room_at and is_earth(cell)]
    pit = Room("pit", "cellar", ())
    forms = _forms(building, edit, storey.level)[:: 1 if edit.hatch or not edit.secret else -1]
    searches = (
        WantedStair(storey.level, [form], [above.id, pit.id], hatch=edit.hatch or edit.secret)
        for form in forms
    )
    if not cells:
        return
    site = StairSite(handed_over(building, storey.level, dict.fromkeys(cells, pit)), storey.level)
    hidden = hidden_rooms(building) if len(cellars) > 1 else frozenset()
    doors = [end for room in cellars if room.id not in hidden for end in doors_into(building, room)]
    for stair in (each for wanted in searches for each in islice(site.places(wanted), PLACES_PER_SEARCH)):
        router = Router(building, storey.level, {room.id for room in cellars}, is_earth)
        for route in islice(router.routes([End(0.0, stair.foot, stair)], doors), 1):
            yield from laid(building, building, route, edit.secret, None)


def _plain_places(site: StairSite, wanted: WantedStair, most: int) -> Iterator[StairChoice]:
    """The best places as the walls stand. A further stair needs no lobby, as no room depends on it."""
    return (([], stair) for stair in islice(site.places(wanted), most))


def _trial(building: Building, stair: Stair) -> Trial:
    lid = ", with a secret trapdoor" if stair.secret else ", with a trapdoor" * stair.hatch
    return Trial(
        building, f"Added {name_of(building, stair)}, {NOUNS[stair.form]} {course_of(building, stair)}{lid}"
    )


def _forms(building: Building, edit: AddStair, level: int) -> list[StairForm]:
    if edit.form:
        return [edit.form]
    return ["ladder", "flight"] if edit.hatch or edit.secret else forms_between(building, level)


def _is_down(edit: AddStair) -> bool:
    """Whether a stair is to lead down. A trapdoor is looked for in the floor, and any other is taken to go up."""
    return edit.way == "down" or (edit.way is None and (edit.hatch or edit.secret))


def _levels(building: Building, edit: AddStair, aim: Aim) -> list[int]:
    """The storeys that the stair could rise from, the likeliest first."""
    if len(aim.rooms) > 1:
        return [min(building.storey_of(room).level for room in aim.rooms)]
    rising = [storey.level for storey in building.picked() if building.over(storey.level).rooms]
    is_down = _is_down(edit)
    level = GROUND_LEVEL if aim.level is None else aim.level
    levels = [level - 1, level] if is_down else [level, level - 1]
    if aim.level is None and edit.way is None and (edit.form == "ladder" or is_down):
        to_cellar_or_attic = GROUND_LEVEL - 1, len(building.main_storeys) - 1
        levels = [*to_cellar_or_attic, *levels]
    if aim.level is not None and is_down and not edit.form and not building.over(level).attic:
        levels = levels[:1]
    if levels := [each for each in dict.fromkeys(levels[: 1 if edit.way else None]) if each in rising]:
        return levels
    if not rising:
        raise HousewrightError("The building has one storey, so a stair would lead nowhere.")
    raise HousewrightError(f"There is no storey {'under' if is_down else 'over'} storey {level} to lead to.")


def refuse_tall_spiral(building: Building, level: int) -> None:
    if not spirals(rise := building.storey(level).height, building.cell):
        raise HousewrightError(f"No spiral stair climbs {rise:g} m on cells of {building.cell:g} m.")


def why_not(building: Building, aim: Aim, level: int) -> str:
    """The likeliest reason for which no stair from a level fits a place."""
    lower, upper = building.storey(level), building.storey(level + 1)
    shared = lower.room_at.keys() & (upper.room_at.keys() - upper.void_cells)
    for room in aim.rooms:
        shared &= set(room.cells())
    if aim.where.cell and aim.where.cell not in shared:
        return f"That cell is not floor on both storey {level} and storey {level + 1}."
    if not shared and len(aim.rooms) > 1:
        return "The one does not lie over the other."
    if not shared and aim.rooms:
        return f"No room lies {'over' if aim.rooms[0] in lower.rooms else 'under'} it."
    return "On each storey it must lie within one room, with floor at its end and a way round it."


def _outside(building: Building, edit: AddStair, aim: Aim, rng: Random) -> Iterator[Trial]:
    cellar = building.under(GROUND_LEVEL)
    if not cellar.rooms or (aim.level or 0) not in (GROUND_LEVEL, cellar.level) or edit.form == "spiral":
        raise HousewrightError("Only a flight from the first cellar can come up out of doors.")
    cells = set(cellar.room_at).intersection(*(room.cells() for room in aim.rooms))
    for stair in islice(outside_places(building, cells, aim.near, rng, may_shift=True), PLACES_PER_SEARCH):
        stair = replace(stair, secret=edit.secret, pinned=True)
        yield with_grid_fitted(
            _trial(with_outside_stair(building, stair), stair), building, [Rect.around(stair.path)]
        )
    raise HousewrightError(
        f"There is no place for a hatch{aim.words()}. It needs an outer wall of the cellar, with level ground of the "
        "building's own before it, well clear of doors and steps."
    )


def _nearest(building: Building, edit: AddStair) -> Iterator[Edit]:
    where = edit.where
    level = building.storey_of(where.room).level if where.room else where.level or GROUND_LEVEL
    if edit.form == "spiral" and (edit.hatch or edit.secret):
        yield replace(edit, form="ladder")
        return
    if not building.cellars and (_is_down(edit) or where.beside == OUTSIDE) and level == GROUND_LEVEL:
        yield AddStorey("cellar", where=Where(room=where.room))
    elif not building.over(level).rooms and edit.way != "down" and not building.attic:
        yield AddStorey("attic" if edit.form == "ladder" else "storey")
    if where.cell:
        room = building.room_at(*where.cell, level)
        yield replace(edit, where=Where(room=room.id) if room else Where(level=level))
    elif where.beside is not None:
        yield replace(edit, where=Where(room=where.room, level=where.level))
    if edit.form == "spiral":
        yield replace(edit, form="flight")
    if edit.form != "ladder":
        yield replace(edit, form="ladder")
    yield replace(edit, where=Where(level=level))
    yield AddStair(ANYWHERE)


OPERATIONS: Operations = {(AddStair, None): Operation(_added, _nearest)}
