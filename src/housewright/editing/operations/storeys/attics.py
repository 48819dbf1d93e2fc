"""Makes an attic in the roof of a finished building. The roof stays as it is if it has the room, or else is raised."""

from collections.abc import Iterator
from itertools import chain, product
from random import Random

from msgspec.structs import replace

from housewright.editing.operations.stairs.aims import name_of
from housewright.editing.operations.storeys.levels import ids_of
from housewright.editing.operations.whereabouts import room_named
from housewright.editing.repairs.attics import with_attic_cut_back
from housewright.editing.roofs.chimneys import with_chimneys_following
from housewright.editing.roofs.refitting import with_roof
from housewright.editing.stairs.access import forms_between
from housewright.editing.stairs.floors import with_stair
from housewright.editing.stairs.places import StairSite, WantedStair, public_rooms
from housewright.editing.stairs.walls import best_places, boxed_places
from housewright.editing.trials import Trial
from housewright.errors import DoesNotFit, HousewrightError, counted
from housewright.model.building import Building
from housewright.model.edits import AddStorey
from housewright.model.kinds import RoomKind
from housewright.model.outline import rects_of
from housewright.model.plan import Plan
from housewright.model.roofs import Roof, RoofForm
from housewright.model.slopes import is_pitched
from housewright.model.storey import Room, Storey
from housewright.stages.features.attics import empty_attic, with_attic_divided
from housewright.stages.features.attics.roofs import (
    PITCHES_DEGREES,
    STEEPEST_DEGREES,
    RoofSpace,
    ranked_spaces,
)
from housewright.stages.features.attics.rooms import LUMBER
from housewright.stages.features.attics.stairs import COTTAGE_M2
from housewright.stages.roofs.dormers import light_attic
from housewright.stages.roofs.roof_styles import choose_roof
from housewright.stages.roofs.roofing import add_roofs, at_steep_pitch, fitted
from housewright.stages.roofs.wall_heads import wall_heads

MOST_STAIRS = 2  # places that are tried under one roof


def trials(building: Building, edit: AddStorey, rng: Random) -> Iterator[Trial]:
    if building.attic:
        raise HousewrightError("The building has an attic already.")
    building = building if building.roofs else add_roofs(building, Plan(building.size, ()), rng)
    empty, named = empty_attic(building), room_named(building, edit.where.room or edit.where.beside)
    old, has_room = _roof_for(building, empty, named), False
    for space in ranked_spaces(building, empty, _forms_of(building, old, rng)):
        has_room = True
        roofed = with_chimneys_following(with_roof(building, old, space.roof), building)
        for made in _attics(roofed, empty, space, edit.rooms, named, rng):
            rooms, stair = made.storey(empty.level).rooms, name_of(made, made.stairs[-1])
            foot = made.storey(old.level).room_at[made.stairs[-1].foot]
            said = f"Added an attic of {counted(len(rooms), 'room')}, with {stair} up from {foot.id}"
            if space.roof != old:
                said += f". To give it headroom, the roof is now {space.roof.form} at {space.roof.pitch:g}°"
            yield Trial(made, said, to_furnish=ids_of(rooms), holds=False)
    if not has_room and building.storey(old.level).pediments:
        raise HousewrightError("The roof keeps to the slope of its pediment, and so has no room to stand in.")
    if not has_room:
        raise HousewrightError(
            "The roof over the top storey is too narrow to stand in, however steep it is made."
        )
    if edit.rooms:
        raise HousewrightError(
            "An attic in this roof can't hold all those rooms, with the light that they need."
        )
    raise HousewrightError("No room of the top storey has a place for a stair or a ladder up to an attic.")


def _roof_for(building: Building, attic: Storey, named: Room | None) -> Roof:
    """The largest roof of the top storey, or of those over a room."""
    roofs = [
        r for r in building.roofs if r.level == attic.level - 1 and not r.spire and r.covering != "canvas"
    ]
    roofs = [roof for roof in roofs if not named or not set(roof.cells()).isdisjoint(named.cells())]
    if not roofs:
        over = f"{named.id} is under no such roof" if named else "this building has none"
        raise HousewrightError(
            f"An attic lies in a roof of the top storey that is not a spire or a tent's, and {over}."
        )
    return max(roofs, key=lambda roof: len(roof.cells()))


def _forms_of(building: Building, old: Roof, rng: Random) -> Iterator[Roof]:
    """Yields a roof as it is, and then steeper or with gables."""
    if is_pitched(old):
        yield old
    top, form = building.storey(old.level), old.form if is_pitched(old) else "hipped"
    forms: list[RoofForm] = [form] if form == "gabled" or top.pediments or old.pinned else [form, "gabled"]
    pitches = dict.fromkeys(max(pitch, old.pitch or 0) for pitch in (*PITCHES_DEGREES, STEEPEST_DEGREES))
    wanted = replace(old, covering=old.covering or choose_roof(building, rng).covering)
    heads = wall_heads(building, old.level, set(old.cells()))
    for pitch, form in product(pitches, forms):
        if is_pitched(
            roof := fitted(building, replace(at_steep_pitch(building, wanted, pitch), form=form), [], heads)
        ):
            yield roof


def _attics(
    building: Building,
    empty: Storey,
    space: RoofSpace,
    rooms: tuple[RoomKind, ...],
    named: Room | None,
    rng: Random,
) -> Iterator[Building]:
    """Yields the building with an attic in a roof, for each of the best places for its stair."""
    level, flues = empty.level - 1, {stack.at for stack in building.chimneys}
    whole = replace(empty, rooms=(Room("", LUMBER, rects_of(space.cells)),))
    building = building.with_storeys(whole)
    is_cottage = building.storey(level).on_ground and building.ground_m2 <= COTTAGE_M2
    wanted = WantedStair(level, forms_between(building, level, "ladder" if is_cottage else "flight"))
    around_flues = replace(empty, rooms=(Room("", LUMBER, rects_of(space.cells - flues)),))
    site = StairSite(building.with_storeys(around_flues), level)
    own = best_places(site, wanted._replace(rooms=[named.id]), 1) if named else ()
    # The attic's stages read its rooms from the brief.
    listed = [replace(entry, storey="attic", optional=False) for entry in rooms]
    listed += [entry for entry in building.brief.rooms if not entry.in_attic]
    public = wanted._replace(rooms=public_rooms(building))
    searches = (best_places, public), (boxed_places, public), (best_places, wanted)
    for storeys, stair in chain(own, *(search(site, each, MOST_STAIRS) for search, each in searches)):
        try:
            made = with_stair(building.with_storeys(*storeys), stair)
            made = replace(made, brief=replace(building.brief, rooms=tuple(listed)))
            made = with_attic_cut_back(with_attic_divided(made, whole, rng))
            yield replace(light_attic(made, Plan(made.size, ())), brief=building.brief)
        except DoesNotFit:
            continue
