"""What a building keeps, and what it hands on to the new parts, when modules are added to it."""

from collections.abc import Sequence

from msgspec.structs import replace

from housewright.model.building import Building
from housewright.model.cellars import cellar_doors, outside_hatches
from housewright.model.geometry import Rect, regions
from housewright.model.kit import Placed
from housewright.model.levels import below_ground
from housewright.model.outline import rects_of
from housewright.model.plan import Ids, Plan
from housewright.model.roofs import Roof
from housewright.solids.exits import modules_of

WAY_OUT_CELLS = 2  # that new rooms leave clear round a cellar's door or hatch


def without_cellars(building: Building) -> Building:
    """The part of a building that is made of modules, and so can grow."""
    storeys = tuple(storey for storey in building.storeys if not storey.below_ground)
    stairs = tuple(stair for stair in building.stairs if not below_ground(stair.levels[0]))
    return replace(building, storeys=storeys, stairs=stairs)


def keeps_cellars_open(building: Building, rect: Rect) -> bool:
    """Whether a room could stand on some cells without shutting a cellar's way out."""
    ways = [door.rect for door in cellar_doors(building)]
    ways += [Rect.around(stair.path[1:]) for stair in outside_hatches(building)]
    return not any(rect.overlap(way.grown(WAY_OUT_CELLS)) for way in ways)


def enlarged(standing: Building, plan: Plan, crafts: Sequence[str]) -> Building:
    """On a larger plan. A roof module that a room is built over is taken down, as any roof would be."""
    plan = _without_cellars_ids(plan, standing)
    brief = replace(standing.brief, modules=len(plan.modules))
    if crafts:
        brief = replace(brief, crafts=(*(brief.crafts or ()), *crafts))
    building = replace(standing, brief=brief, size=plan.size).with_storeys(*plan.storeys)
    roofs = [
        each
        for each in _modules(standing, "roof")
        if building.over(each.level).room_at.keys().isdisjoint(each.rect.cells())
    ]
    places = {(each.level, (each.rect,)) for each in roofs}
    return replace(
        building,
        modules=(*plan.modules, *roofs, *_modules(standing, "undercroft")),
        roofs=tuple(roof for roof in standing.roofs if (roof.level, roof.rects) in places),
    )


def _without_cellars_ids(plan: Plan, standing: Building) -> Plan:
    """The plan with other ids for its new rooms and openings that were given those of a cellar's."""
    cellars = standing.cellars
    ids = Ids.after([*cellars, *plan.storeys])
    names = {
        part.id: ids.next(part.kind)
        for each in cellars
        for parts in (each.rooms, each.openings)
        for part in parts
    }
    storeys = (
        replace(
            storey,
            rooms=tuple(replace(room, id=names.get(room.id, room.id)) for room in storey.rooms),
            openings=tuple(replace(way, id=names.get(way.id, way.id)) for way in storey.openings),
        )
        for storey in plan.storeys
    )
    modules = (replace(placed, room=names.get(placed.room, placed.room)) for placed in plan.modules)
    return replace(plan, storeys=tuple(storeys), modules=tuple(modules)) if cellars else plan


def new_rooms(building: Building, standing: Building | None) -> list[str]:
    """The ids of the rooms that `standing` lacks. With none standing, all are new."""
    old = {room.id for storey in (standing.storeys if standing else ()) for room in storey.rooms}
    return [room.id for storey in building.storeys for room in storey.rooms if room.id not in old]


def with_roofs_carried_on(building: Building, standing: Building) -> Building:
    """The building with the roofs to ask for. Each old one keeps its form, and runs on over the new rooms beside it.

    Other new rooms take the form of the highest roof.
    """
    own = {(each.level, (each.rect,)) for each in _modules(standing, "roof")}
    old = sorted(
        (roof for roof in standing.roofs if (roof.level, roof.rects) not in own),
        key=lambda roof: (-roof.level, -len(roof.cells())),
    )
    pitched = [roof for roof in standing.roofs if roof.form != "flat"]
    roofs = list(building.roofs)
    for storey in building.main_storeys:
        new = storey.room_at.keys() - standing.storey(storey.level).room_at.keys()
        bare = new - building.over(storey.level).room_at.keys()
        for roof in (roof for roof in old if roof.level == storey.level):
            cells = set(roof.cells())
            met = (part for part in regions(sorted(cells | bare)) if not part.isdisjoint(cells))
            if roof.form != "flat" or not pitched:  # a roof that was flattened to spare a window is no model
                cells = cells.union(*met)
            roofs.append(replace(roof, rects=rects_of(cells)))
        for main in (old or pitched)[:1]:
            everywhere = tuple(rect for room in storey.rooms for rect in room.rects)
            roofs.append(Roof(storey.level, everywhere, main.form, main.pitch, main.covering))
    return replace(building, roofs=tuple(roofs))


def without_needless_windows(building: Building, standing: Building) -> Building:
    """An old room gets a new window only if it has lost all that it had."""
    openings = {}
    for storey in building.storeys:
        before = standing.storey(storey.level)
        old = {opening.span for opening in before.openings if opening.is_glazed}
        windows = [opening for opening in storey.openings if opening.is_glazed]
        rooms = {w: {room.id for room in storey.rooms_beside(w.span.part(0))} for w in windows}
        had = {room.id for span in old for room in before.rooms_beside(span.part(0))}
        has = {room for window in windows if window.span in old for room in rooms[window]}
        content = {room.id for room in before.rooms} - (had - has)
        needless = [window for window in windows if window.span not in old and content & rooms[window]]
        openings[storey.level] = [opening for opening in storey.openings if opening not in needless]
    return building.with_openings(openings)


def _modules(building: Building, part: str) -> list[Placed]:
    return [placed for placed, _ in modules_of(building, part)]
