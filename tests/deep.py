"""A house, drawn by hand, that has a cellar, an attic, a tall hall, a balcony, every form of stair and two secrets."""

from random import Random

from msgspec.structs import replace
from sketches import letters

from housewright.model.brief import Brief
from housewright.model.building import Building
from housewright.model.classical import Column
from housewright.model.geometry import Rect, Side, Span
from housewright.model.outline import rects_of
from housewright.model.plan import Plan, stacked
from housewright.model.stair import Stair
from housewright.model.storey import Furniture, Opening, Room
from housewright.stages.roofs.roofing import add_roofs

DRAWINGS = {
    -1: """
        CCCCCCCWWWWW
        CCCCCCCWWWWW
        CCCCCCCWWWWW
        CCCCCCCWWWWWXXX
        CCCCCCCWWWWW
        CCCCCCC......
        CCCCCCC......
        CCCCCCC......
    """,
    0: """
        KKKKHHHGGGGG
        KKKKHHHGGGGG
        KKKKHHHGGGGG
        KKKKHHHGGGGG
        LLLSHHHGGGGG
        LLLSHHHGGGGG
        LLLSHHHGGGGG
        LLLLHHHGGGGG
    """,
    1: """
        BBBBUUURVVVV
        BBBBUUURVVVV
        BBBBUUURVVVV
        BBBBUUURVVVV
        NNNNUUURVVVV
        NNNNUUURVVVV
        NNNNUUURVVVV
        NNNNUUURVVVV
        ....YYY.....
        ....YYY.....
    """,
    2: """
        ............
        ............
        AAAAAAAAMMMM
        AAAAAAAAMMMM
        AAAAAAAAMMMM
        AAAAAAAAMMMM
    """,
}
ROOMS = {
    "C": ("cellar", {}),
    "W": ("wine cellar", {"vaulted": True}),
    "X": ("passage", {}),
    "K": ("kitchen", {}),
    "H": ("hall", {}),
    "G": ("great hall", {}),
    "L": ("library", {}),
    "S": ("secret room", {}),
    "B": ("bedroom", {}),
    "N": ("nursery", {}),
    "U": ("landing", {}),
    "R": ("gallery", {}),
    "V": ("void", {"void": True}),
    "Y": ("balcony", {"roofed": False, "projects": True}),
    "A": ("lumber room", {}),
    "M": ("garret", {}),
}


def _way(id, kind, *span, **fields):
    return Opening(id, kind, Span(*span), **fields)


OPENINGS = {
    -1: [
        _way("wine", "door", 7, 2, 7, 3),
        _way("cellar-way", "arch", 12, 3, 12, 4),
        _way("light-well", "window", 0, 4, 0, 5, sill=1.7, head=2.4),
    ],
    0: [
        _way("front", "door", 5, 8, 6, 8),
        _way("kitchen", "door", 4, 0, 4, 1, swing=Side.WEST, hinge=Side.NORTH),
        _way("library", "door", 4, 7, 4, 8),
        _way("great-hall", "door", 7, 5, 7, 6),
        _way(
            "bookcase",
            "door",
            3,
            4,
            3,
            5,
            swing=Side.EAST,
            hinge=Side.NORTH,
            secret=True,
            disguise="bookcase",
        ),
        _way("kitchen-window", "window", 0, 2, 0, 3, opens=True),
        _way("library-window", "window", 1, 8, 2, 8),
        _way("hall-window", "window", 9, 8, 10, 8),
    ],
    1: [
        _way("bedroom", "door", 4, 0, 4, 1),
        _way("nursery", "door", 4, 6, 4, 7),
        _way("gallery", "arch", 7, 6, 7, 7),
        _way("gallery-rail", "rail", 8, 0, 8, 8),
        _way("balcony", "door", 5, 8, 6, 8, swing=Side.NORTH),
        _way("balcony-west", "rail", 4, 8, 4, 10),
        _way("balcony-south", "rail", 4, 10, 7, 10),
        _way("balcony-east", "rail", 7, 8, 7, 10),
        _way("bedroom-window", "window", 0, 2, 0, 3),
        _way("nursery-window", "window", 1, 8, 2, 8),
        _way("high-window", "window", 9, 8, 10, 8),
    ],
    2: [_way("garret", "door", 8, 3, 8, 4, swing=Side.EAST), _way("gable-window", "window", 12, 3, 12, 4)],
}
FLIGHT = ((4, 4), (4, 3), (4, 2), (4, 1), (4, 0))
STAIRS = [
    (0, FLIGHT, {}),
    (-1, FLIGHT, {}),
    (-1, ((2, 1), (1, 1), (0, 1), (0, 0), (1, 0), (2, 0)), {"form": "spiral"}),
    (-1, ((11, 3), (12, 3), (13, 3), (14, 3), (15, 3)), {"hatch": True}),
    (-1, ((1, 6), (0, 6), (1, 6)), {"form": "ladder", "hatch": True, "secret": True}),
    (1, ((6, 4), (6, 3), (6, 2)), {"form": "ladder", "hatch": True}),
]


def deep_house():
    """A room's id is its letter and its level, as in C-1 and S0."""
    storeys = {}
    for level, drawing in DRAWINGS.items():
        rooms = [
            Room(f"{letter}{level}", ROOMS[letter][0], rects_of(cells), **ROOMS[letter][1])
            for letter, cells in letters(drawing).items()
        ]
        storeys[level] = stacked(level, 2.8, rooms, OPENINGS[level])
    stairs = (Stair((low, low + 1), rects_of(path[1:-1]), path, **fields) for low, path, fields in STAIRS)
    brief = Brief(layout="drawn", roof="gabled", pitch=42)
    chest = Furniture("hoard", "chest", Rect(3, 6, 1, 1), Side.NORTH)
    storeys[0] = storeys[0].with_furniture([chest])
    storeys[-1] = replace(storeys[-1], columns=(Column((3, 3), 0.3), Column((3, 6), 0.3)))
    storeys[2] = replace(storeys[2], attic=True, height=2.6)
    building = Building(brief=brief, cell=1.0, size=(16, 10), storeys=(), stairs=tuple(stairs))
    building = building.with_storeys(*storeys.values())
    return add_roofs(building, Plan(building.size, building.storeys), Random(0))
