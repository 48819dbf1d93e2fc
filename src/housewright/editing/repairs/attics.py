"""Mends an attic to suit its roofs as they now are.

Its rooms are cut back to where one can stand, and run on to a gable that has moved out. A dormer or a window that no
longer fits is taken out, and a room that is left dark gets another.
"""

from collections.abc import Collection, Sequence, Set

from msgspec.structs import replace

from housewright.checks import Fault
from housewright.editing.floors.cutting_back import cut_back_to
from housewright.editing.repairs.faulty import attic_rooms_at_fault
from housewright.editing.stairs.access import FloorPart, ways_to
from housewright.editing.trials import Mending, Repair
from housewright.errors import DoesNotFit
from housewright.model.building import Building
from housewright.model.geometry import Cell, Side, regions
from housewright.model.headroom import Headroom
from housewright.model.outline import within_squares
from housewright.model.roofs import Dormer, Roof
from housewright.model.slopes import DormerShape, RoofShape, is_pitched
from housewright.model.storey import Opening, Storey
from housewright.model.things import new_ids
from housewright.stages.features.attics.roofs import SMALLEST_M2, standing_room
from housewright.stages.roofs.attic_lights import dormer_sill
from housewright.stages.roofs.dormers import with_attic_lights
from housewright.stages.roofs.knee_walls import with_straight_knee_walls

RULES = ("attic-roof", "attic-headroom", "attic-window", "dormer", "chimney-in-attic")


def _refitted(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    if (attic := building.attic) is None:
        return replace(building, roofs=tuple(replace(roof, dormers=()) for roof in building.roofs))
    had, old = attic.lit_rooms(), building
    building = _without_unfit_dormers(building, attic, mending.before.roofs)
    places = {(fault.rule, fault.place) for fault in faults}
    unfit = [way for way in attic.openings if _is_unfit(way, places) and way.id not in mending.held]
    if any(rule == "attic-window" for rule, _ in places):
        building = _grown(building, mending.before)
    building = with_attic_cut_back(building, held=mending.held)
    if building == old:  # the floor suits the roofs, so the fault is an opening's, or lies between two cells
        building = building.with_openings({attic.level: [way for way in attic.openings if way not in unfit]})
        low = {place for rule, place in places if rule == "attic-headroom" and place and not unfit}
        building = with_attic_cut_back(building, low, mending.held)
    attic = building.storey(attic.level)
    return with_attic_lights(building, attic, had - attic.lit_rooms(), new_ids(building, mending.before))


def _is_unfit(way: Opening, places: Set[tuple[str, Cell | None]]) -> bool:
    rules = ("attic-window", "attic-headroom") if way.passable else ("attic-window",)
    return any((rule, cell) in places for rule in rules for cell in way.span.beside())


def _without_unfit_dormers(building: Building, attic: Storey, old_roofs: Collection[Roof]) -> Building:
    """The building with only those dormers that stand on an outer wall, have the attic behind them and suit a slope."""
    top, roofs, gone = building.under(attic.level), [], list[Dormer]()
    for roof in building.roofs:
        if not roof.dormers:
            roofs.append(roof)
            continue
        cells = attic.room_at.keys() & roof.cells() if roof.level == top.level and is_pitched(roof) else set()
        shape, kept = RoofShape(building, roof) if cells else None, []
        for dormer in roof.dormers:
            span, facing = dormer.span, dormer.facing
            is_outer = not any(top.is_indoors(c) or c in attic.room_at for c in span.cells_on(facing))
            if not (shape and is_outer and cells.issuperset(span.cells_on(facing.opposite))):
                gone.append(dormer)
            elif DormerShape(shape, dormer).meets_roof if roof in old_roofs else dormer_sill(shape, dormer):
                kept.append(dormer)
            else:
                gone.append(dormer)
        roofs.append(replace(roof, dormers=tuple(kept)))
    openings = [w for w in attic.openings if w.pinned or not any(d.span.holds(w.span) for d in gone)]
    return replace(building.with_openings({attic.level: openings}), roofs=tuple(roofs))


def _floor_under(building: Building) -> set[Cell]:
    """The cells that could be the floor of a building's attic."""
    if (attic := building.attic) is None:
        return set()
    roofs = (replace(shape.roof, dormers=()) for shape in Headroom(building, attic).shapes)
    return {cell for roof in roofs if not roof.spire for cell in standing_room(building, attic, roof)}


def _grown(building: Building, before: Building) -> Building:
    """The building with its attic run on into the room that a change to its roof has made."""
    attic = building.attic
    if attic is None or building.roofs == before.roofs:
        return building
    free = _floor_under(building) - _floor_under(before) - attic.room_at.keys()
    floors = {room.id: set(room.cells()) for room in attic.rooms}
    rim = [(cell, room.id) for cell, room in sorted(attic.room_at.items())]
    for cell, name in rim:  # a search by breadth, which lengthens the list as it goes
        for side in Side:
            if (near := side.of(cell)) in free:
                free.remove(near)
                floors[name].add(near)
                rim.append((near, name))
    grown = cut_back_to(attic, floors, building.cell)
    outer = [
        w
        for w in grown.openings
        if w.pinned or w.passable or len(grown.rooms_beside(w.span)) <= w.span.length
    ]
    return building.with_storeys(grown.with_openings(outer))


def with_attic_cut_back(
    building: Building, low: Set[Cell] = frozenset(), held: Set[str] = frozenset()
) -> Building:
    """The building with its attic on only those cells that have room to stand and no chimney, and are not `low`."""
    attic = building.attic
    if attic is None:
        return building
    headroom, flues = Headroom(building, attic), {stack.at for stack in building.chimneys}
    roofed = {cell for shape in headroom.shapes for cell in shape.roof.cells()}
    high = {cell for cell in attic.room_at if cell in roofed and cell not in low and headroom.stands(cell)}
    if len(high - flues) == len(attic.room_at):
        return building
    # What the roof has made one cell wide is given up too. A dormer's recess was so already.
    high -= (
        within_squares(attic.room_at.keys(), 2) - within_squares(high, 2) - building.flight_cells(attic.level)
    )
    heads = {stair.head for stair in building.stairs_at(attic.level)}
    parts = regions(sorted(high - flues))
    floor = {
        at for part in parts if part & heads or len(part) * building.cell**2 >= SMALLEST_M2 for at in part
    }
    if cramped := [room.id for room in attic.rooms if room.id in held and not floor.issuperset(room.cells())]:
        raise DoesNotFit(f"The roof or a chimney would leave no room to stand in a part of {cramped[0]}.")
    cut = cut_back_to(
        attic, {room.id: floor.intersection(room.cells()) for room in attic.rooms}, building.cell
    )
    if not cut.rooms:
        raise DoesNotFit("The roof would leave no room to stand in the attic. Remove the attic first.")
    building = building.with_storeys(replace(cut, lines=()))
    return with_straight_knee_walls(
        _without_unfit_dormers(building, building.storey(attic.level), building.roofs)
    )


def _lighted(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    """The building with a dormer or a gable window for each dark room of its attic that can have one."""
    attic = building.attic
    if attic and (rooms := {room.id for room in attic_rooms_at_fault(building, faults)}):
        return with_attic_lights(building, attic, rooms, new_ids(building, mending.before))
    return building


def _reached(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    """The building with a stair of its own for an attic room that the roof leaves no wall high enough for a door."""
    attic = building.attic
    if attic is None or not (rooms := attic_rooms_at_fault(building, faults)):
        return building
    low = Headroom(building, attic).too_low_for_doors() | building.flight_cells(attic.level)
    walls = (wall for wall in attic.borders if wall.before and wall.after and any(wall.span.clear_of(low)))
    served = {room for wall in walls for room in wall[1:]}
    served.update(attic.room_at.get(stair.head) for stair in building.stairs_at(attic.level))
    for room in rooms:
        if room not in served:
            building = next(ways_to(building, FloorPart(attic.level, frozenset(room.cells()))), building)
    return building


def _made_a_storey(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    """The building with each attic that is not at the top made an ordinary storey."""
    levels = {fault.level for fault in faults}
    return building.with_storeys(*(replace(s, attic=False) for s in building.storeys if s.level in levels))


REPAIRS = (
    Repair(("attic-storey",), _made_a_storey),
    Repair(RULES, _refitted),
    Repair(("unreachable",), _reached),
    Repair(("no-window",), _lighted),
)
