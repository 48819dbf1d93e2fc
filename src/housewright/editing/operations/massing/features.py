"""Builds on a bay, an oriel, an apse, a balcony or a tower, in the shapes and at the places that `build` would."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from random import Random

from msgspec.structs import replace

from housewright.editing.operations.massing.land import Land, with_grid_fitted
from housewright.editing.roofs.refitting import usual_roof
from housewright.editing.trials import Trial
from housewright.errors import HousewrightError
from housewright.model.brief import Wish
from housewright.model.building import Building
from housewright.model.cellars import outside_hatches
from housewright.model.edits import AddRoom
from housewright.model.geometry import Rect, Side
from housewright.model.plan import Draft, Plan
from housewright.model.storey import Room
from housewright.model.things import exchanged
from housewright.stages.features.annexes import Annex, Place
from housewright.stages.features.annexes.projections import balcony_places, with_balconies
from housewright.stages.features.annexes.recesses import apse_places, bay_places, with_recesses
from housewright.stages.features.annexes.siting import Surroundings
from housewright.stages.features.annexes.towers import is_polygonal, tower_places, with_towers
from housewright.stages.roofs.roofing import SPIRE_COVERINGS, fitted, wanted_roofs, without_attic

FEATURE_KINDS = ("bay", "oriel", "apse", "balcony", "tower room", "stair tower")
NEEDS = {
    "balcony": "no roof under it",
    "oriel": "no roof under it",
    "stair tower": "a room behind it on each storey that people may pass through",
}
ONE = Wish(1, firm=True)
SHIFT_COST = 1.5  # for a place that moves the grid

Build = Callable[[Draft, Place, list[Annex]], Draft]


def features(building: Building, edit: AddRoom, host: Room | None, rng: Random) -> Iterator[Trial]:
    """Yields the ways to build on one of the `FEATURE_KINDS`, best first."""
    kind = edit.purpose.kind
    # The grid may outgrow the brief's size, which then follows it. Only a stair tower gets a spiral stair.
    free = replace(building, brief=replace(building.brief, size=None, spiral=kind == "stair tower"))
    draft = Draft(free, Plan(building.size, building.storeys, building.stairs))
    places, build = _ways(draft, edit, host, rng)
    asked = (place for place in places if _is_asked(building, place, edit, host))
    around, land, found = Surroundings(draft, ONE), Land(building), False
    hatches = {cell for stair in outside_hatches(building) for cell in stair.path[1:]}
    for place, (annex,) in around.clear(around.ranked(map(_with_shift_cost, asked), rng)):
        on_ground = building.storey(place.levels[0]).on_ground
        if not (land.obstacle(annex.bounds, on_ground) or (on_ground and hatches.intersection(annex.apron))):
            made = replace(build(draft, place, [annex]).building, brief=building.brief)
            if kind != "stair tower" or made.stairs != building.stairs:
                found = True
                yield _finished(building, made, annex, edit, rng)
    if found:
        return
    if kind in ("balcony", "oriel", "stair tower") and len(building.main_storeys) == 1:
        raise HousewrightError(f"The building has no upper storey for the {kind}.")
    raise HousewrightError(
        f"There is no place for the {kind}{f' on {host.id}' if host else ''}. It needs open air before 3 m of a plain "
        f"outer wall, on the building's own land, with {NEEDS.get(kind, 'no door in that')}."
    )


def _ways(draft: Draft, edit: AddRoom, host: Room | None, rng: Random) -> tuple[Iterable[Place], Build]:
    """The places for a feature, and what builds it. A bay is an oriel upstairs, and an oriel a bay on the ground."""
    building, kind = draft.building, edit.purpose.kind
    if kind == "balcony":
        return balcony_places(draft, ONE), with_balconies
    if kind == "apse":
        return apse_places(draft, ONE, is_polygonal(building, rng)), with_recesses
    if kind in ("bay", "oriel"):
        level = building.storey_of(host).level if host else edit.where.level
        kind = kind if level is None else "oriel" if level else "bay"
        return bay_places(draft, ONE, kind, bowed=False), with_recesses
    places = tower_places(draft, is_polygonal(building, rng), for_stair=kind == "stair tower")
    return places, partial(with_towers, rng=rng)


def _is_asked(building: Building, place: Place, edit: AddRoom, host: Room | None) -> bool:
    """Whether a place is on the storey, the room and the sides that were asked for."""
    where, shape = edit.where, place.shape
    level = building.storey_of(host).level if host else where.level
    if host and place.kind == "balcony" and not level:  # it is then over that room
        level = None
    if level is not None and level not in place.levels:
        return False
    behind = [place.move.cell(shape.behind(edge)) for edge in shape.joint]
    if host and set(host.cells()).isdisjoint(behind):
        return False
    if where.cell and where.cell not in (*map(place.move.cell, shape.cells), *behind):
        return False
    facing = {
        place.move.side(side) for side in ((Side.NORTH,) if shape.is_on_wall else (Side.NORTH, Side.EAST))
    }
    return (
        facing.issuperset(where.sides)
        if len(facing) > 1
        else not where.sides or not facing.isdisjoint(where.sides)
    )


def _with_shift_cost(place: Place) -> Place:
    rect = place.move.rect(Rect.around(place.shape.cells))
    return place._replace(cost=place.cost + SHIFT_COST * (min(rect.x, rect.y) < 0))


def _finished(before: Building, building: Building, annex: Annex, edit: AddRoom, rng: Random) -> Trial:
    """The trial of a feature that has been built: its rooms are named and pinned, and its roof is fitted."""
    old = {room.id for room in before.rooms}
    new = [room for room in building.rooms if room.id not in old]
    custom, main = usual_roof(before, rng), without_attic(building)
    roofs = list(before.roofs)
    for asked in building.roofs[len(roofs) :] if roofs else ():
        if asked.spire:
            roofs.append(replace(asked, covering=SPIRE_COVERINGS.get(custom.covering, custom.covering)))
            continue
        wanted = wanted_roofs(main, main.storey(asked.level), custom)
        roofs += [fitted(main, roof, roofs) for roof in wanted if set(annex.cells).issuperset(roof.cells())]
    named = {room.id: replace(room, name=edit.purpose.name, pinned=True) for room in new}
    building = exchanged(replace(building, roofs=tuple(roofs)), named)
    behind = building.storey_of(new[0]).room_at[annex.behind(annex.joint[0])]
    said = f"Built {' and '.join(named)} on to {behind.id}"
    return with_grid_fitted(Trial(building, said, frozenset(named), frozenset(named)), before, [annex.bounds])
