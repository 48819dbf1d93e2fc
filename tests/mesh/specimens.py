"""Small buildings that show everything the 3D model has."""

from msgspec.structs import replace
from sketches import sketch

from housewright.model.brief import Brief
from housewright.model.building import Building
from housewright.model.geometry import Rect, Side, Span
from housewright.model.plan import stacked
from housewright.model.storey import Furniture, Opening, Room
from housewright.writers import glb
from housewright.writers.options import Options


def model_of(building, storey=None, theme=None):
    return glb.write(building, Options(storey=storey, theme=theme))


def clad(building, cladding, **by_room):
    """In one cladding, but for the rooms whose ids are given."""
    storeys = (
        replace(
            storey,
            rooms=tuple(replace(room, cladding=by_room.get(room.id, cladding)) for room in storey.rooms),
        )
        for storey in building.storeys
    )
    return replace(building, storeys=tuple(storeys))


def tower(well, cell, height=2.8, storeys=3, margin=0):
    """One room a storey, round stacked flights. With no margin of cells, its walls touch the stairwell."""
    well = well.at(margin, margin)
    room = well.rect.grown(margin)
    way_in = next(
        (inside, side.of(inside))
        for inside in (well.path[0], (0, 0))
        for side in Side
        if side.of(inside) in room.rim()
    )
    door = Opening("door-1", "door", Span.between(*way_in))
    return Building(
        brief=Brief(layout="drawn", name=well.shape),
        cell=cell,
        size=(room.w, room.h),
        storeys=tuple(
            stacked(level, height, [Room(f"hall-{level}", "hall", (room,))], [] if level else [door])
            for level in range(storeys)
        ),
        stairs=tuple(well.stair(level) for level in range(storeys - 1)),
    )


def courtyard_house(cell=1.0):
    """It has every kind of opening, a yard, a painted floor, a chest, and an upper storey over part."""
    ground = """
        AAAABBBBBB
        AAAABBBBBB
        AAAAYYYYCC
        AAAAYYYYCC
        AAAAYYYYCC
        AAAADDDDDD
        AAAADDDDDD
    """
    upper = """
        AAAABBBBBB
        AAAABBBBBB
        AAAA......
        AAAA......
        AAAA......
        AAAA......
        AAAA......
    """
    below = [
        Opening("front", "door", Span(2, 7, 3, 7), hinge=Side.EAST, swing=Side.NORTH, lock="key-1"),
        Opening("gate", "door", Span(6, 7, 8, 7)),
        Opening("parlour", "door", Span(4, 0, 4, 1), hinge=Side.NORTH, swing=Side.EAST),
        Opening("arch-1", "arch", Span(5, 5, 7, 5)),
        Opening("open-1", "open", Span(8, 2, 10, 2)),
        Opening("rail-1", "rail", Span(8, 5, 10, 5)),
        Opening("window-1", "window", Span(0, 3, 0, 4)),
        Opening("window-2", "window", Span(5, 2, 7, 2)),
    ]
    above = [Opening("bedroom", "door", Span(4, 1, 4, 2)), Opening("window-3", "window", Span(1, 7, 3, 7))]
    path = [(0, y) for y in range(5, -1, -1)]
    house = sketch(ground, upper, kinds={"Y": "courtyard"}, openings=[below, above], paths=[path], cell=cell)
    first, second = house.storeys
    rooms = tuple(replace(room, paint="#3366CC") if room.id == "B0" else room for room in first.rooms)
    chest = Furniture("chest-1", "chest", Rect(9, 0, 1, 1))
    return replace(house, storeys=(replace(first, rooms=rooms, furniture=(chest,)), second))


def faulty_houses():
    """The courtyard house, spoiled in each way that a hand might spoil its file."""
    house = courtyard_house()
    (ground, upper), (stair,) = house.storeys, house.stairs

    def upstairs(**changes):
        return replace(house, storeys=(ground, replace(upper, **changes)))

    def opening(*fields, **more):
        return upstairs(openings=(*upper.openings, Opening("new", *fields, **more)))

    return {
        "rooms overlap": upstairs(rooms=(*upper.rooms, Room("new", "store", (Rect(2, 1, 4, 3),)))),
        "a storey with no room": upstairs(rooms=()),
        "a storey lower than its slab": upstairs(height=0.05),
        "a storey sunk in the one below": upstairs(elevation=0.15),
        "a storey under the ground": upstairs(elevation=-4.0),
        "a door in no wall": opening("door", Span(8, 5, 9, 5)),
        "a door twice": opening("door", Span(4, 1, 4, 2)),
        "a door hinged on its face": opening("door", Span(4, 0, 4, 1), hinge=Side.EAST, swing=Side.NORTH),
        "a sill over its head": opening("window", Span(0, 1, 0, 2), sill=2.5, head=1.0),
        "a door with no height": opening("door", Span(4, 0, 4, 1), head=0.00001),
        "a stair upside down": replace(house, stairs=(replace(stair, levels=(1, 0)),)),
        "a stair to its own storey": replace(house, stairs=(replace(stair, levels=(0, 0)),)),
        "a stair twice": replace(house, stairs=(stair, stair)),
        "a stair with no hole": replace(house, stairs=(replace(stair, rects=()),)),
        "a floor at the ground": replace(house, storeys=(replace(ground, elevation=0.0), upper)),
        "storeys out of order": replace(house, storeys=(upper, ground)),
    }
