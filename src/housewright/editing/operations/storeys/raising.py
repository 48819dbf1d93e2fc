"""Adds a storey on top of the main block. The roofs, the chimneys and any attic are lifted, and the stairs go on up."""

from collections.abc import Iterator, Sequence, Set
from itertools import islice
from random import Random

from msgspec.structs import replace

from housewright.editing.operations.storeys.copies import copied_walls, with_purposes
from housewright.editing.operations.storeys.levels import ids_of, relevelled
from housewright.editing.operations.storeys.new_plans import planned, undivided_over
from housewright.editing.operations.storeys.walling import with_walls_borne
from housewright.editing.operations.whereabouts import room_named
from housewright.editing.roofs.chimneys import with_chimneys_following
from housewright.editing.roofs.refitting import refitted, with_roof
from housewright.editing.stairs.floors import with_stair
from housewright.editing.stairs.outside import without_stair
from housewright.editing.stairs.places import StairSite, WantedStair, public_rooms
from housewright.editing.trials import Trial
from housewright.errors import DoesNotFit, HousewrightError, counted
from housewright.model.building import Building
from housewright.model.edits import AddStorey
from housewright.model.geometry import Cell, neighbours, regions
from housewright.model.kinds import OPEN_SIDED, RoomKind
from housewright.model.limits import MAX_STOREYS
from housewright.model.outline import holes
from housewright.model.recesses import RECESSES
from housewright.model.roofs import Roof
from housewright.model.stair import Stair
from housewright.model.storey import Room, Storey
from housewright.stages.features.attics.stairs import COTTAGE_M2

MOST_HEIGHT_M = 3.6  # of a storey over a taller ground storey
MOST_PLANNED_M2 = 400.0  # a larger ground storey has its own walls carried up
MOST_STAIRS = 3  # places that are tried for one plan


def trials(building: Building, edit: AddStorey, rng: Random) -> Iterator[Trial]:
    top = building.main_storeys[-1]
    if len(building.main_storeys) >= MAX_STOREYS:
        raise HousewrightError(
            f"A building has at most {MAX_STOREYS} storeys, besides its cellars and its attic."
        )
    block, named = _main_block(building, top), room_named(building, edit.where.room or edit.where.beside)
    if named and block.isdisjoint(named.cells()):
        raise HousewrightError(
            f"A new storey goes on top of the main block, and {named.id} is not under that."
        )
    height = top.height if top.above_ground or building.modules else min(top.height, MOST_HEIGHT_M)
    empty = Storey(top.level + 1, round(top.elevation + top.height, 6), height, ())
    lifted, misfits = _lifted(building, empty, block), list[DoesNotFit]()
    for is_copy in _ways_to_plan(building, top, block):
        walls = (copied_walls if is_copy else undivided_over)(lifted, empty, block)
        for stepped in islice(_with_stairs(lifted.with_storeys(walls), top, named), MOST_STAIRS):
            try:
                made = (with_purposes if is_copy else _planned)(stepped, empty.level, edit.rooms, rng)
            except DoesNotFit as misfit:
                misfits.append(misfit)
                if edit.rooms:  # another stair would hardly make room for them
                    break
            else:
                yield _trial(_with_roofs_beside(_with_pediments(made, top), top.level, block), empty.level)
    if misfits and edit.rooms:
        raise HousewrightError(
            "A storey on this building can't hold all those rooms, with the light that they need."
        )
    raise HousewrightError(f"No room of storey {top.level} has a place for a stair up to a new storey.")


def _trial(building: Building, level: int) -> Trial:
    building, strain = with_walls_borne(building, level)
    storey = building.storey(level)
    feet = (building.room_at(*stair.foot, level - 1) for stair in building.stairs_up(level - 1))
    said = (
        f"Added storey {level}, of {counted(len(storey.rooms), 'room')}, reached from "
        f"{' and '.join(dict.fromkeys(room.id for room in feet if room))}"
    )
    rooms, lit = ids_of(storey.rooms), storey.lit_rooms()
    return Trial(building, ". ".join(filter(None, (said, strain))), rooms - lit, rooms, holds=False)


def _main_block(building: Building, top: Storey) -> set[Cell]:
    """The cells that a new storey covers: those of whole roofs, but for the roofs of tents, bays and outhouses."""
    attic = building.attic.room_at.keys() if building.attic else set[Cell]()

    def is_slight(room: Room | None) -> bool:
        return room is None or (
            top.on_ground
            and (room.kind in RECESSES or building.brief.kind(room.kind).annex)
            and len(top.rooms) > 1
        )

    def is_lifted(roof: Roof) -> bool:
        rooms = [top.room_at.get(cell) for cell in roof.cells()]
        is_porch = roof.form == "flat" and all(room and room.kind in OPEN_SIDED for room in rooms)
        is_apart = roof.covering == "canvas" or is_porch or all(map(is_slight, rooms))
        return not (is_apart and attic.isdisjoint(roof.cells()))

    roofs = [roof for roof in building.roofs if roof.level == top.level]
    cells = (
        {cell for roof in roofs if is_lifted(roof) for cell in roof.cells()} if roofs else set(top.room_at)
    )
    cells = {
        c for c in cells if (room := top.room_at.get(c)) and room.load_bearing and room.construction != "tent"
    }
    if not cells:
        raise HousewrightError(
            f"No room of storey {top.level} could bear another. A tent or a yard carries nothing."
        )
    return max(regions(sorted(cells)), key=lambda part: (not attic.isdisjoint(part), len(part)))


def _lifted(building: Building, new: Storey, block: Set[Cell]) -> Building:
    """The building with the attic, and the roofs and chimneys of some cells, raised over a new storey."""
    level = new.level - 1
    building = relevelled(building, {new.level: new.level + 1}, new.height) if building.attic else building
    return replace(
        building,
        stairs=tuple(
            replace(stair, levels=(new.level, new.level + 1)) if stair.levels[0] == level else stair
            for stair in building.stairs
        ),
        roofs=tuple(
            replace(roof, level=new.level) if roof.level == level and block & set(roof.cells()) else roof
            for roof in building.roofs
        ),
        chimneys=tuple(
            replace(stack, level=new.level) if stack.level == level and stack.at in block else stack
            for stack in building.chimneys
        ),
    )


def _ways_to_plan(building: Building, top: Storey, block: Set[Cell]) -> tuple[bool, bool]:
    """Whether to carry up the walls of the storey below, or to plan new ones, in the order in which they are tried."""
    is_open = holes(block) or any(top.room_at[cell].kind in OPEN_SIDED for cell in block)
    is_large = len(block) * building.cell**2 > MOST_PLANNED_M2
    is_plain = building.brief.traits.usual_rooms is None and not building.brief.is_furnished
    is_copy = bool(top.above_ground or is_open or is_large or is_plain or building.modules)
    return is_copy, not is_copy


def _with_stairs(building: Building, top: Storey, named: Room | None) -> Iterator[Building]:
    """Yields the building with a way up to its new storey: by all the stairs that can go on, or else by a new one."""
    level, carried = top.level, building
    for stair in building.stairs_up(level - 1) if top.above_ground else ():
        going_on = Stair((level, level + 1), stair.rects, stair.path, stair.form)
        if not stair.hatch and stair.form != "ladder" and not StairSite(carried, level).flaw(going_on):
            carried = with_stair(carried, going_on)
    site, wanted = StairSite(building, level), WantedStair(level, ["flight", "spiral"])
    if (
        named in top.rooms
        and named
        and all(named.id != top.room_at[s.foot].id for s in carried.stairs_up(level))
    ):
        yield from (
            with_stair(building, s) for s in islice(site.places(wanted._replace(rooms=[named.id])), 1)
        )
    if carried is not building:
        yield carried
    yield from (with_stair(building, stair) for stair in site.places(wanted))
    if building.ground_m2 <= COTTAGE_M2:
        yield from (with_stair(building, stair) for stair in site.places(wanted._replace(forms=["ladder"])))


def _planned(building: Building, level: int, listed: Sequence[RoomKind], rng: Random) -> Building:
    """The building with a new plan for a storey. That is not bent round a ladder to the attic, if this can move."""
    ladder = next((s for s in building.stairs_up(level) if s.form == "ladder" and not s.pinned), None)
    if ladder:
        made = planned(without_stair(building, ladder), level, listed, rng)
        for moved in StairSite(made, level).places(
            WantedStair(level, ["ladder"], public_rooms(made), like=ladder)
        ):
            moved = replace(moved, hatch=ladder.hatch, secret=ladder.secret)
            return with_stair(made, moved, building.stairs.index(ladder))
    return planned(building, level, listed, rng)


def _with_pediments(building: Building, old_top: Storey) -> Building:
    """The building with the pediments that its new storey stands on raised to the top of that."""
    below, new = building.storey(old_top.level), building.over(old_top.level)
    raised = tuple(each for each in below.pediments if new.rooms_beside(each.span))
    if not raised:
        return building
    kept = tuple(each for each in below.pediments if each not in raised)
    return building.with_storeys(replace(below, pediments=kept), replace(new, pediments=raised))


def _with_roofs_beside(building: Building, level: int, block: Set[Cell]) -> Building:
    """The building with the roofs that stayed behind fitted to the new walls beside them."""
    old = building
    for roof in old.roofs:
        if roof.level == level and any(near in block for cell in roof.cells() for near in neighbours(cell)):
            building = with_roof(building, roof, refitted(building, roof))
    return with_chimneys_following(building, old)
