"""Mends roofs and chimneys. Those that need not change stay exactly as they are, and in their order.

A roof that is at fault is cut back to the cells that still need it. Bare cells then get a roof, and last the chimneys
follow their roofs.
"""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from housewright.checks import Fault
from housewright.editing.roofs.chimneys import with_chimneys_following, with_chimneys_replaced
from housewright.editing.roofs.joining import with_roof_over
from housewright.editing.roofs.refitting import refitted, usual_roof, with_roof
from housewright.editing.trials import Mending, Repair
from housewright.model.building import Building
from housewright.model.geometry import Cell, neighbours, regions
from housewright.model.outline import rects_of
from housewright.model.roofs import Roof
from housewright.stages.roofs.chimneys import standing_hearths, with_chimneys_for
from housewright.stages.roofs.roof_styles import roof_rules
from housewright.stages.roofs.roofing import (
    cells_to_roof,
    hearth_kinds,
    houses,
    wanted_roofs,
    without_attic,
)
from housewright.stages.roofs.skyline import Skyline

ROOF_RULES = ("unroofed", "roof-in-air", "roof-through-room", "roof-overlap")
CHIMNEY_RULES = ("chimney-in-air", "chimney-buried")


def _reroofed(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    old, main = building, without_attic(building)
    needed = {storey.level: cells_to_roof(main, storey) for storey in main.main_storeys}
    places = {(fault.level, fault.place) for fault in faults if fault.rule in ROOF_RULES}
    places.update((f.level - 1, f.place) for f in faults if f.rule == "attic-roof" and f.level is not None)
    building = _cut_back(building, needed, [roof for roof in building.roofs if _is_at_fault(roof, faults)])
    custom = usual_roof(mending.before if mending.before.roofs else building, mending.rng)
    for storey in main.main_storeys[::-1]:
        if custom.form == "flat" and building.over(storey.level).attic:
            custom = replace(custom, form="hipped")
        bare = needed[storey.level] - _roofed(building.roofs, storey.level)
        rooms = {storey.room_at[cell].id for cell in bare if (storey.level, cell) in places}
        if not rooms:
            continue
        for wanted in list(wanted_roofs(replace(main, roofs=building.roofs), storey, custom)):
            if any(cell in bare and storey.room_at[cell].id in rooms for cell in wanted.cells()):
                building = with_roof_over(building, wanted)
    loose = {fault.place for fault in faults if fault.rule in CHIMNEY_RULES}
    return with_chimneys_following(building, old, {stack for stack in old.chimneys if stack.at in loose})


def _is_at_fault(roof: Roof, faults: Sequence[Fault]) -> bool:
    cells = set(roof.cells())
    return any(
        fault.place in cells
        and (
            fault.level == roof.level
            or (fault.rule == "roof-through-room" and (fault.level or 0) > roof.level)
        )
        for fault in faults
        if fault.rule in ROOF_RULES
    )


def _roofed(roofs: Sequence[Roof], level: int) -> set[Cell]:
    return {cell for roof in roofs if roof.level == level for cell in roof.cells()}


def _cut_back(building: Building, needed: dict[int, set[Cell]], faulty: Sequence[Roof]) -> Building:
    """The building with some roofs over only the cells that need them. Of two over one cell, the first keeps it."""
    if not faulty:
        return building
    sound = [roof for roof in building.roofs if roof not in faulty]
    free = {level: cells - _roofed(sound, level) for level, cells in needed.items()}
    roofs, parts, built_over = list[Roof](), list[Roof](), set[tuple[int, Cell]]()
    for roof in building.roofs:
        if roof not in faulty:
            roofs.append(roof)
            continue
        if roof.level in needed and not building.over(roof.level).attic:
            above = building.over(roof.level).room_at
            built_over.update((roof.level, cell) for cell in roof.cells() if cell in above)
        own = list(_remains(roof, free, building))
        roofs += own[:1]
        parts += own
    roofs += [part for part in parts if part not in roofs]
    # Eaves that a new upper room stands against would run into it.
    beside = {(level, near) for level, cell in built_over for near in neighbours(cell)}
    stale = [r for r in roofs if r in parts or any((r.level, cell) in beside for cell in r.cells())]
    building = replace(building, roofs=tuple(roofs))
    for roof in stale:
        building = with_roof(building, roof, refitted(building, roof))
    return building


def _remains(roof: Roof, free: dict[int, set[Cell]], building: Building) -> Iterator[Roof]:
    """Yields the parts of a roof that are still needed, the largest first, and takes their cells from the `free`.

    A roof goes up or down whole, if all of it is needed on another storey.
    """
    cells = set(roof.cells())
    level = next((level for level, bare in free.items() if cells <= bare), roof.level)
    kept = cells & free.get(level, set())
    free.get(level, set()).difference_update(kept)
    for part in sorted(regions(sorted(kept)), key=len, reverse=True):
        made = replace(roof, level=level, rects=roof.rects if part == cells else rects_of(part))
        yield made if houses(made, building.attic) else replace(made, dormers=())


def _uncovered(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    """Lowers a roof, or moves a chimney, that covers an opening of the user's. Any other opening gives way itself."""
    old, places, gone = building, {(fault.level, fault.place) for fault in faults}, set[Cell]()
    for storey in building.storeys:
        for way in (way for way in storey.openings if way.id in mending.held):
            cells = way.span.beside()
            if places.isdisjoint((storey.level, cell) for cell in cells):
                continue
            gone.update(s.at for s in building.chimneys if s.at in cells and s.level < storey.level)
            for roof in building.roofs:
                skyline = Skyline(building, storey, [roof])
                is_near = any(max(skyline.against(way.span, side)) for side in way.span.sides)
                if is_near and not roof.pinned and not houses(roof, building.attic):
                    building = with_roof(building, roof, refitted(building, roof))
    building = replace(building, chimneys=tuple(s for s in building.chimneys if s.at not in gone))
    return with_chimneys_following(with_chimneys_replaced(building, gone), old)


def _with_chimneys_for_new_hearths(building: Building, mending: Mending) -> Building:
    """A chimney for each new room that has a hearth, each room that now has a fire, and each hearth that was placed."""
    before = mending.before
    if not building.roofs or building.storeys is before.storeys:
        return building
    kinds = {room.id: room.kind for room in before.rooms}
    new = {room.id for room in building.rooms if room.id not in kinds}
    changed = {room.id for room in building.rooms if kinds.get(room.id, room.kind) != room.kind}
    placed = {p.rect[:2] for s in building.storeys for p in s.furniture if p.id in mending.held}
    if placed:
        had = dict(standing_hearths(before))
        hearths = standing_hearths(building)
        changed.update(room for room, at in hearths if had.get(room) != at and not placed.isdisjoint(at))
    if changed:
        building = with_chimneys_for(building, roof_rules().fires, changed)
    if new:
        building = with_chimneys_for(building, hearth_kinds(usual_roof(building, mending.rng)), new)
    return building


REPAIRS = (
    Repair((*ROOF_RULES, *CHIMNEY_RULES, "attic-roof"), _reroofed),
    Repair(("opening-covered",), _uncovered),
)
LAST = (_with_chimneys_for_new_hearths,)
