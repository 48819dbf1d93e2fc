"""Takes out a storey, a cellar or the attic. What is beyond it moves up or down to close the gap."""

from collections.abc import Iterator
from itertools import chain
from random import Random

from msgspec.structs import replace

from housewright.editing.operations.stairs.aims import rooms_at_ends
from housewright.editing.operations.storeys.levels import ids_of, relevelled
from housewright.editing.roofs.chimneys import with_chimneys_following
from housewright.editing.roofs.refitting import has_edge, is_module_roof, refitted
from housewright.editing.stairs.access import forms_between
from housewright.editing.stairs.floors import with_stair
from housewright.editing.stairs.outside import without_stair
from housewright.editing.stairs.places import StairSite, WantedStair, public_rooms
from housewright.editing.stairs.walls import best_places, boxed_places
from housewright.editing.trials import Trial
from housewright.errors import HousewrightError, counted
from housewright.model.building import Building
from housewright.model.edits import Edit, RemoveStorey
from housewright.model.geometry import Cell, regions
from housewright.model.kinds import OPEN_SIDED
from housewright.model.outline import rects_of
from housewright.model.recesses import RECESSES
from housewright.model.roofs import Roof
from housewright.model.stair import Stair
from housewright.model.storey import Room, Storey
from housewright.stages.roofs.roofing import cells_to_roof, houses, without_attic


def removals(building: Building, edit: RemoveStorey, rng: Random) -> Iterator[Trial]:
    storey = building.storey(edit.level)
    if storey.on_ground:
        is_alone = len(building.main_storeys) == 1
        raise HousewrightError(
            "The ground storey can't be removed, as "
            + ("it is the only one." if is_alone else "it has the ways in, and the others stand on it.")
        )
    what = "the attic" if storey.attic else f"{'the cellar at ' * storey.below_ground}storey {storey.level}"
    said = f"Removed {what}, with its {counted(len(storey.rooms), 'room')}"
    made, floored = _without(building, storey), frozenset[str]()
    if storey.is_main:
        made, floored = _with_voids_floored(made, storey.level)
        made = _with_roofs_lowered(_with_pediments_lowered(made, storey), building, storey.level)
    if made.over(storey.level - 1).rooms and made.under(storey.level + 1).rooms:
        said += f". What was {'under it is now higher' if storey.below_ground else 'over it is now lower'}"
    yield Trial(made, said, floored, floored, holds=False)


def nearest_removals(building: Building, edit: RemoveStorey) -> Iterator[Edit]:
    others = sorted((s for s in building.storeys if not s.on_ground), key=lambda s: not s.is_main)
    return (RemoveStorey(storey.level) for storey in others if storey.level != edit.level)


def _without(building: Building, storey: Storey) -> Building:
    """The building without a storey, and with its roofs and those beyond it a level nearer to the ground."""
    level, step = storey.level, 1 if storey.below_ground else -1
    beyond = [each.level for each in building.storeys if (level - each.level) * step > 0]
    old = building.stairs
    for stair in building.stairs_at(level):
        building = without_stair(building, stair)
    rooms = ids_of(storey.rooms)
    roofs = (replace(roof, dormers=()) if storey.attic else roof for roof in building.roofs)
    building = replace(
        building,
        storeys=tuple(each for each in building.storeys if each.level != level),
        roofs=tuple(replace(r, level=level - 1) if r.level == level else r for r in roofs),
        chimneys=tuple(replace(s, level=level - 1) if s.level == level else s for s in building.chimneys),
        modules=tuple(placed for placed in building.modules if placed.room not in rooms),
        waived=tuple(waiver for waiver in building.waived if waiver.room not in rooms),
    )
    building = relevelled(building, {each: each + step for each in beyond}, step * storey.height)
    return _with_gap_spanned(building, old, storey) if beyond else building


def _with_gap_spanned(building: Building, old: tuple[Stair, ...], gone: Storey) -> Building:
    """The building with the stairs that led to a storey, or else from it, between the two that now meet.

    If none fits there, the first is fitted anew close by, or else is left to the stair repair.
    """
    level = gone.level if gone.below_ground else gone.level - 1
    outward = [stair for stair in old if stair.levels[gone.below_ground] == gone.level]
    inward = [stair for stair in old if gone.level in stair.levels and stair not in outward]
    indoors, public = building.storey(level + 1).room_at, public_rooms(building)
    groups = [
        [replace(stair, levels=(level, level + 1)) for stair in stairs if stair.head in indoors]
        for stairs in ((outward, inward) if building.storey(level + 1).attic else (inward, outward))
    ]
    for stairs in groups:
        spanned = building
        for stair in stairs:
            is_public = all(room.id in public for room in rooms_at_ends(building, stair))
            if is_public and StairSite(spanned, level).suits(stair):
                spanned = with_stair(spanned, stair, _place_among(spanned, old, stair))
        if spanned is not building:
            return spanned
    for stair in (groups[0] + groups[1])[:1]:
        wanted = WantedStair(level, forms_between(building, level, stair.form), public, like=stair)
        site, index = StairSite(building, level), _place_among(building, old, stair)
        storeys, stair = next(chain(best_places(site, wanted, 1), boxed_places(site, wanted, 1)), ([], stair))
        building = with_stair(building.with_storeys(*storeys), stair, index)
    return building


def _place_among(building: Building, old: tuple[Stair, ...], stair: Stair) -> int:
    """A stair's old place in the list, so that it keeps its id if it can."""
    return min(next(index for index, each in enumerate(old) if each.path == stair.path), len(building.stairs))


def _with_voids_floored(building: Building, level: int) -> tuple[Building, frozenset[str]]:
    """The building with a floor in each void that has lost its hall, and the ids of those rooms."""
    storey = building.over(level - 1)
    if not storey.void_cells:
        return building, frozenset()
    rooms = tuple(
        replace(room, void=False, kind="gallery", name=room.name if room.pinned else None)
        if room.void
        else room
        for room in storey.rooms
    )
    openings = tuple(
        replace(way, kind="open", sill=None)
        if way.is_railed and storey.void_cells & set(way.span.beside())
        else way
        for way in storey.openings
    )
    floored = ids_of(room for room in storey.rooms if room.void)
    return building.with_storeys(replace(storey, rooms=rooms, openings=openings)), floored


def _with_pediments_lowered(building: Building, gone: Storey) -> Building:
    """The building with the pediments of a storey that is gone on the one below, where that has the same wall."""
    below, above = building.storey(gone.level - 1), without_attic(building).over(gone.level - 1)
    lowered = tuple(
        each
        for each in gone.pediments
        if all(map(below.is_indoors, each.span.cells_on(each.facing.opposite)))
        if not any(map(below.is_indoors, each.span.cells_on(each.facing)))
        and not above.rooms_beside(each.span)
    )
    return building.with_storeys(replace(below, pediments=below.pediments + lowered)) if lowered else building


def _with_roofs_lowered(building: Building, before: Building, level: int) -> Building:
    """The building with the roofs of the storey under a level fitted to it. Those that now meet become one."""
    storey, main = building.storey(level - 1), without_attic(building)
    free = cells_to_roof(main, storey)
    pairs = [
        (roof, old)
        for roof, old in zip(building.roofs, before.roofs, strict=True)
        if roof.level == storey.level
    ]

    def keeps_apart(roof: Roof, old: Roof) -> bool:
        rooms: list[Room | None] = [storey.room_at.get(cell) for cell in roof.cells()]
        is_slight = all(room and (room.kind in RECESSES or room.kind in OPEN_SIDED) for room in rooms)
        is_own = roof.spire or roof.covering == "canvas" or is_module_roof(building, roof)
        return is_own or (old.level < level and (is_slight or roof.pinned))

    shares: dict[int, list[set[Cell]]] = {}
    for roof, _ in (pair for pair in pairs if keeps_apart(*pair)):
        shares[id(roof)] = list(regions(sorted(free.intersection(roof.cells()))))
        free -= set(roof.cells())
    joining = [pair for pair in pairs if not keeps_apart(*pair)]
    joining.sort(
        key=lambda pair: (not houses(pair[0], building.attic), -pair[1].level, -len(pair[0].cells()))
    )
    for part in regions(sorted(free)):
        if leader := next((roof for roof, _ in joining if not part.isdisjoint(roof.cells())), None):
            shares.setdefault(id(leader), []).append(part)
    roofs = [
        replace(roof, rects=roof.rects if part == set(roof.cells()) else rects_of(part))
        for roof in building.roofs
        for part in (shares.get(id(roof), []) if roof.level == storey.level else [set(roof.cells())])
    ]
    lowered = replace(building, roofs=tuple(roofs))
    # A roof keeps its outline if it covers the same cells, and neither has nor had a taller wall beside it.
    for index, roof in enumerate(roofs):
        is_walled = has_edge(roof, "abutment") or main.over(storey.level).rooms
        if roof.level == storey.level and (roof not in building.roofs or is_walled):
            roofs[index] = refitted(lowered, roof)
            lowered = replace(building, roofs=tuple(roofs))
    return with_chimneys_following(lowered, building)
