"""Hands a courtyard house's rooms to the shared step that gives purposes, each with its quarter and its light."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from housewright.layouts.courtyard.courts import Court
from housewright.layouts.courtyard.floor import DomusFloor
from housewright.layouts.courtyard.ranges import LIT_CELLS, Bay
from housewright.layouts.purposes import give_purposes
from housewright.layouts.purposes.plans import repurposed, space_of
from housewright.layouts.purposes.programme import programme_of
from housewright.layouts.purposes.spaces import Space, find_neighbours
from housewright.model.brief import Brief
from housewright.model.geometry import Side
from housewright.model.levels import above_ground, on_ground
from housewright.model.plan import Ids

SIDE_SHOP_CHANCE = 0.6  # that the rooms with no court, along one side street, are let as shops
# What a room is called when the brief wants a window in its kind, and it has no wall on the open air.
WINDOWLESS = {"bedroom": "cubiculum", "dining room": "triclinium", "kitchen": "culina"}
OPEN_FRONTED = ("oecus", "diaeta")


def assign_purposes(
    floors: Sequence[DomusFloor], courts: Sequence[Sequence[Court]], brief: Brief, ids: Ids, rng: Random
) -> None:
    """Sets the kind of every bay, and of any court that the list makes a garden. `courts` are those of each floor."""
    ground = floors[0]
    side_streets = ground.outer_walls(ground.rect)
    shopping = {ground.street, *(side for side in side_streets if rng.random() < SIDE_SHOP_CHANCE)}
    bays = {bay: _space(bay, floor, shopping, brief) for floor in floors for bay in floor.bays()}
    open_rooms = {
        room: space_of(room, level, brief)
        for level, each in enumerate(courts)
        for court in each
        for room in court.rooms
    }
    spaces = [*open_rooms.values(), *rng.sample(list(bays.values()), len(bays))]
    if any(entry.adjoins or (entry.serves and entry.kind != "kitchen") for entry in brief.rooms):
        find_neighbours(spaces)
    give_purposes(spaces, programme_of(brief), brief, rng)

    for court in (court for each in courts for court in each):
        court.rooms[:] = [repurposed(room, open_rooms[room], ids) for room in court.rooms]
    for bay, space in bays.items():
        assert space.purpose
        kind, bay.name = space.purpose.kind, space.purpose.name
        if kind != bay.kind and bay.front != "through":
            bay.front = "wide" if kind in OPEN_FRONTED else "door"
        unlit = brief.kind(kind).window == "needed" and not space.airy
        bay.kind = WINDOWLESS.get(kind, kind) if unlit else kind


def _space(bay: Bay, floor: DomusFloor, shopping: set[Side], brief: Brief) -> Space:
    """Returns a bay as a space. Its quarter is the use of its court, unless the street or the dark has more say."""
    rect, use, lit = bay.rect, bay.row.quarter.use, bay.frontage >= LIT_CELLS
    outer_walls = floor.outer_walls(rect)
    streets = set(outer_walls) if on_ground(floor.level) else set()
    if min(rect.w, rect.h) < LIT_CELLS:
        quarter = "dark"
    elif floor.on_street(rect) and bay.row.side is floor.street:
        quarter = "street"
    elif not lit:
        quarter = "street" if streets & shopping and not bay.frontage else "dark"
    elif any(other.kind == "ala" for other in bay.row.bays):
        quarter = "atrium side"
    else:
        quarter = "upstairs" if above_ground(floor.level) else use
    on_yard = use == "yard" and bay.front == "door" and lit
    return Space(
        floor.level,
        (rect,),
        area=rect.area * brief.cell**2,
        width=min(rect.w, rect.h) * brief.cell,
        purpose=replace(brief.kind(bay.kind), name=bay.name) if bay.kind else None,
        spare=not bay.kind,
        quarter=quarter,
        rearward=float(use == "yard"),
        airy=on_yard or any(wall.length >= LIT_CELLS for wall in outer_walls.values()),
        gloomy=not lit,
        on_street=bool(streets),
    )
