"""Attics: the cells of the top roof where there is room to stand, with a way up, divided into rooms."""

from random import Random

from msgspec.structs import replace

from housewright.errors import DoesNotFit
from housewright.model.brief import Wish
from housewright.model.building import Building
from housewright.model.outline import rects_of
from housewright.model.plan import Draft, partnered
from housewright.model.storey import Room, Storey
from housewright.stages.features.attics.roofs import RoofSpace, roof_spaces
from housewright.stages.features.attics.rooms import LUMBER, attic_rooms
from housewright.stages.features.attics.stairs import with_way_up

HEIGHT_M = 3.2  # to the top of the collar ceiling, which leaves the slopes in view


def add_attic(draft: Draft, wish: Wish, rng: Random) -> Draft:
    building, plan = draft
    empty, brief = empty_attic(building), building.brief
    misfits = []
    for space in roof_spaces(building, empty, wish.firm, rng):
        try:
            made = _with_attic(draft, empty, space, rng)
        except DoesNotFit as cause:
            misfits.append(cause)
        else:
            wanted = partnered([made.storey(empty.level)], brief)
            return Draft(made, replace(plan, wanted=(*plan.wanted, *wanted)))
    if misfits:
        raise misfits[0]
    fixed = [key for key in ("pitch", "roof") if getattr(brief, key)]
    way_out = f"Leave out `{fixed[0]}`, use" if fixed else "Use"
    raise DoesNotFit(
        f"The roof over the top storey has no room to stand in. {way_out} a larger size, or set attic = false."
    )


def empty_attic(building: Building) -> Storey:
    top = building.main_storeys[-1]
    return Storey(top.level + 1, round(top.elevation + top.height, 6), HEIGHT_M, (), attic=True)


def _with_attic(draft: Draft, empty: Storey, space: RoofSpace, rng: Random) -> Building:
    building, plan = draft
    whole = replace(empty, rooms=(Room("", LUMBER, rects_of(space.cells)),))
    building = replace(building.with_storeys(whole), roofs=(space.roof, *building.roofs))
    building = with_way_up(building, whole, plan, rng)
    return with_attic_divided(building, whole, rng)


def with_attic_divided(building: Building, whole: Storey, rng: Random) -> Building:
    """The building with its attic, which is one room that the last stair leads to, divided and clad."""
    rooms = attic_rooms(building, whole, building.stairs[-1], rng)
    clad = tuple(replace(room, cladding=_cladding(building, whole, room)) for room in rooms)
    return building.with_storeys(replace(whole, rooms=clad))


def _cladding(building: Building, attic: Storey, room: Room) -> str | None:
    """The cladding of a room below that may sit on all of them. It has no construction, as a roof weighs nothing."""
    room_under = building.under(attic.level).room_at
    below = {name: building.cladding(name) for name in (room_under[cell].cladding for cell in room.cells())}
    families = {each.family for each in below.values() if each}
    return next((name for name, each in below.items() if each and families <= set(each.sits_on)), None)
