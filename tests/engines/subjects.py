"""Buildings for the engines: some with every feature, and one whose names would mislead an engine."""

from functools import cache
from pathlib import Path

from deep import deep_house
from msgspec.structs import replace
from sketches import sketch

import housewright as hw
from housewright.model.geometry import Rect, Side, Span
from housewright.model.heist import Guard, Heist, Key, Loot
from housewright.model.storey import Furniture, Opening

NAMES = ['<b>&"x"', "cart_wheel", "Küche 寝室"]
DEEP = {"cellars": 1, "attic": True, "secrets": 1}
SKEWED = str(Path(__file__).with_name("skewed.wkt"))


@cache
def deep_buildings():
    """Between them they have every form of stair, a hillside door, a void, round towers and slanted walls."""
    return {
        "deep": deep_house(),
        "towers": hw.build("tavern", seed=1, **DEEP, tall_hall=True, spiral=True, towers=2),
        "hillside": hw.build("house", seed=5, **DEEP, slope=35, cell="5ft"),
        "skewed": hw.build("house", seed=1, **DEEP, footprint=SKEWED),
    }


def lodge(cell=1.0):
    """A straight line from the front door passes a key, a locked door and the prize. A guard walks the side room."""
    doors = [
        Opening("front-col", "door", Span(1, 6, 2, 6)),
        Opening("strong", "door", Span(1, 3, 2, 3), lock="key_rigid"),
        Opening("side", "door", Span(3, 5, 3, 6)),
    ]
    house = sketch("AAACC AAACC AAACC BBBCC BBBCC BBBCC", openings=[doors], cell=cell)
    (storey,) = house.storeys
    rooms = sorted(storey.rooms, key=lambda room: room.id)
    rooms = tuple(replace(room, id=name, name=name) for room, name in zip(rooms, NAMES, strict=True))
    furniture = Furniture("lamp-1", "lamp", Rect(0, 3, 1, 1)), Furniture("chest-1", "chest", Rect(1, 0, 1, 1))
    down = [(0, 4, y, Side.SOUTH) for y in (1, 1, 2, 3, 4)]
    heist = Heist(
        start=(0, 1, 7),
        loot=(Loot((0, 1, 0), 500, NAMES[0], prize=True), Loot((0, 3, 0), 20)),
        keys=(Key("key_rigid", (0, 1, 4), NAMES[2]),),
        guards=(
            Guard("guard-1", (*down, (0, 4, 3, Side.NORTH), (0, 4, 2, Side.NORTH)), NAMES[1]),
            Guard("guard-2", ((0, 3, 1, Side.EAST),)),
        ),
    )
    return replace(house, storeys=(replace(storey, rooms=rooms, furniture=furniture),), heist=heist)
