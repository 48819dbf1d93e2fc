"""Attics: the cells of the top roof where there is room to stand, with a way up, divided into rooms."""

from collections.abc import Set
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from housewright.errors import DoesNotFit
from housewright.model.brief import Wish
from housewright.model.building import Building, Room, Stair, Storey
from housewright.model.geometry import Cell, Side, cells_of, is_connected
from housewright.model.headroom import Headroom
from housewright.model.kinds import RoomKind
from housewright.model.outline import rects_of
from housewright.model.plan import Draft, Ids, partnered
from housewright.model.room_names import lineage
from housewright.model.usual_rooms import usual_rooms
from housewright.stages.features.attic_roofs import RoofSpace, roof_spaces
from housewright.stages.features.attic_stairs import with_way_up
from housewright.stages.features.partitions import Expanse, Landing, divide
from housewright.stages.roofs.attic_lights import light_places

HEIGHT_M = 3.2  # to the top of the collar ceiling, which leaves the slopes in view
LUMBER, GARRET, DORMITORY, HAYLOFT = "lumber room", "garret", "dormitory", "hayloft"
ONE_ROOM_M2 = 24.0  # a smaller attic is not divided, unless its brief lists rooms
M2_PER_GARRET, MOST_GARRETS = 28.0, 6
M2_PER_STORE, MOST_STORES = 70.0, 4  # the rooms other than garrets and passages
DORMITORY_FROM_M2 = 34.0  # a larger garret is shared
HAY_KEPT_FOR, HAY_WITHIN_M = ("stable", "forge"), 3.0  # a loft this near over such a room holds its hay


def add_attic(draft: Draft, wish: Wish, rng: Random) -> Draft:
    building, plan = draft
    top, brief = building.main_storeys[-1], building.brief
    empty = Storey(top.level + 1, round(top.elevation + top.height, 6), HEIGHT_M, (), attic=True)
    fixed = [key for key in ("pitch", "roof") if getattr(brief, key)]
    way_out = f"Leave out `{fixed[0]}`, use" if fixed else "Use"
    misfit = DoesNotFit(
        f"The roof over the top storey has no room to stand in. {way_out} a larger size, or set attic = false."
    )
    for space in roof_spaces(building, empty, wish.firm, rng):
        try:
            made = _with_attic(draft, empty, space, rng)
        except DoesNotFit as cause:
            misfit = cause
        else:
            wanted = partnered([made.storey(empty.level)], brief)
            return Draft(made, replace(plan, wanted=(*plan.wanted, *wanted)))
    raise misfit


def _with_attic(draft: Draft, empty: Storey, space: RoofSpace, rng: Random) -> Building:
    building, plan = draft
    whole = replace(empty, rooms=(Room("", LUMBER, rects_of(space.cells)),))
    building = replace(building.with_storeys(whole), roofs=(space.roof, *building.roofs))
    building = with_way_up(building, whole, plan, rng)
    rooms = _with_hayloft(building, _rooms(building, whole, building.stairs[-1], rng))
    rooms = [_as_dormitory(building, room) or room for room in rooms]
    clad = tuple(replace(room, cladding=_cladding(building, whole, room)) for room in rooms)
    return building.with_storeys(replace(whole, rooms=clad))


def _rooms(building: Building, attic: Storey, stair: Stair, rng: Random) -> list[Room]:
    """Divides an attic that is one room. Every door that this calls for has a place that is high enough."""
    brief, cells, flight = building.brief, set(attic.room_at), set(stair.cells())
    area, listed = len(cells) * building.cell**2, [entry for entry in brief.rooms if entry.in_attic]
    places = [place for place in light_places(building, attic) if flight.isdisjoint(place.behind)]
    if area >= ONE_ROOM_M2 or listed:
        low, spare = Headroom(building, attic).too_low_for_doors(), usual_rooms()["attic"].spare
        below = {edge for border in building.under(attic.level).borders for edge in border.span.edges()}
        wanted = [*listed, *_usual_garrets(building, area)]
        number = sum(entry.count for entry in wanted) + min(1 + int(area / M2_PER_STORE), MOST_STORES)
        # The low cells lie round the edge and seldom matter, and a division that heeds them takes longer to find.
        for heeded in (set[Cell](), low, low):
            lit = {_first_outside(heeded, place.behind[0], place.facing.opposite) for place in places}
            floor = Expanse(cells, [Landing({*flight, stair.head})], below, lit, flight | heeded)
            with suppress(DoesNotFit):
                rooms = divide(floor, wanted, spare, number, brief, Ids.after(building.storeys), rng)
                if _can_be_joined(building, replace(attic, rooms=tuple(rooms)), stair, low):
                    return rooms
    required = [entry for entry in listed if entry.required]
    entry = next(iter(required), RoomKind(LUMBER, area=(0.1, area)))
    is_lit = entry.window != "needed" or places
    if sum(each.required for each in required) > 1 or entry.area[0] > area or not is_lit:
        names = ", ".join(dict.fromkeys(each.name or each.kind for each in required))
        raise DoesNotFit(
            f"The roof has {area:.0f} m² with room to stand, which can't hold the {names} that the brief lists "
            "for the attic. List fewer or smaller rooms there, or use a larger size."
        )
    return [Room(Ids.after(building.storeys).next(entry.kind), entry.kind, rects_of(cells), name=entry.name)]


def _usual_garrets(building: Building, area: float) -> list[RoomKind]:
    if any(entry.kind == GARRET for entry in building.brief.rooms):
        return []
    count = min(max(1, round(area / M2_PER_GARRET)), MOST_GARRETS)
    return [replace(building.brief.kind(GARRET), count=count, optional=True)]


def _first_outside(cells: Set[Cell], start: Cell, heading: Side) -> Cell:
    while start in cells:
        start = heading.of(start)
    return start


def _can_be_joined(building: Building, attic: Storey, stair: Stair, low: Set[Cell]) -> bool:
    """Whether doors that keep out of the low cells can reach every room, without crossing a private one."""
    landing, flight = attic.room_at[stair.head], set(stair.cells())
    blocked, reached = flight | low, [landing]
    pairs = [
        {one, other} for span, one, other in attic.borders if one and other and any(span.clear_of(blocked))
    ]
    for room in reached:
        if building.brief.kind(room.kind).passable:
            reached += set().union(*(pair for pair in pairs if room in pair)).difference(reached)
    return len(reached) == len(attic.rooms) and is_connected(set(landing.cells()) - flight)


def _with_hayloft(building: Building, rooms: list[Room]) -> list[Room]:
    """The rooms, with a lumber room that is over a stable or a forge made its hayloft."""
    served = (room for room in building.ground_storey.rooms if set(lineage(room.kind)) & set(HAY_KEPT_FOR))
    reach = round(HAY_WITHIN_M / building.cell)
    near = set(cells_of(rect.grown(reach) for room in served for rect in room.rects))
    listed = {entry.kind for entry in building.brief.rooms}
    lofts = [room for room in rooms if room.kind == LUMBER and not near.isdisjoint(room.cells())]
    if not lofts or listed & {LUMBER, HAYLOFT}:
        return rooms
    loft = max(lofts, key=lambda room: len(near.intersection(room.cells())))
    hayloft = Room(Ids.after(building.storeys).next(HAYLOFT), HAYLOFT, loft.rects)
    return [hayloft if room is loft else room for room in rooms]


def _as_dormitory(building: Building, room: Room) -> Room | None:
    """A garret that the brief did not list, and that is too large for one servant, as a room for several."""
    is_listed = any(entry.kind in (GARRET, DORMITORY) for entry in building.brief.rooms)
    if room.kind != GARRET or is_listed or room.area * building.cell**2 < DORMITORY_FROM_M2:
        return None
    return replace(room, kind=DORMITORY, name="servants' dormitory")


def _cladding(building: Building, attic: Storey, room: Room) -> str | None:
    """The cladding of a room below that may sit on all of them. It has no construction, as a roof weighs nothing."""
    room_under = building.under(attic.level).room_at
    below = {name: building.cladding(name) for name in (room_under[cell].cladding for cell in room.cells())}
    families = {each.family for each in below.values() if each}
    return next((name for name, each in below.items() if each and families <= set(each.sits_on)), None)
