"""A sound house, and the ways in which the tests of the checks alter it."""

from msgspec.structs import replace
from sketches import sketch

from housewright.checks import check
from housewright.model.brief import Brief
from housewright.model.geometry import Span
from housewright.model.storey import Opening

GROUND = """
    KKKHHLLL.
    KKKHHLLL.
    KKKHHLLL.
    KKKHHLLL.
    PPPHHLLL.
    .........
"""
UPPER = """
    BBBUUNNN.
    BBBUUNNN.
    BBBUUNNN.
    BBBUUNNN.
    CCCUUNNN.
    .........
"""
KINDS = {
    "K": "kitchen",
    "P": "pantry",
    "H": "hall",
    "L": "library",
    "B": "bedroom",
    "C": "closet",
    "U": "landing",
    "N": "nursery",
    "Y": "courtyard",
}
NORTHWARD = [(3, 4), (3, 3), (3, 2), (3, 1), (3, 0)]


def gap(kind, *span, **fields):
    """An opening, named for its kind and its span."""
    return Opening(fields.pop("id", "-".join(map(str, (kind, *span)))), kind, Span(*span), **fields)


def house(ground=GROUND, upper=UPPER, path=NORTHWARD, **brief):
    """The stair climbs north along the hall's west wall."""
    below = [
        gap("door", 4, 5, 5, 5, id="front"),
        gap("door", 3, 0, 3, 1, id="kitchen"),
        gap("door", 1, 4, 2, 4, id="pantry"),
        gap("door", 5, 2, 5, 3, id="library"),
        gap("window", 0, 1, 0, 2, id="kitchen-window"),
        gap("window", 6, 5, 7, 5, id="library-window"),
    ]
    above = [
        gap("door", 3, 0, 3, 1, id="bedroom"),
        gap("door", 1, 4, 2, 4, id="closet"),
        gap("door", 5, 2, 5, 3, id="nursery"),
        gap("window", 0, 1, 0, 2, id="bedroom-window"),
        gap("window", 6, 5, 7, 5, id="nursery-window"),
    ]
    return sketch(ground, upper, kinds=KINDS, openings=[below, above], paths=[path], brief=Brief(**brief))


def with_storey(building, which, **fields):
    storeys = [replace(storey, **fields) if storey.level == which else storey for storey in building.storeys]
    return replace(building, storeys=tuple(storeys))


def with_room(building, which, **fields):
    storey = building.storey(int(which[1:]))
    rooms = tuple(replace(room, **fields) if room.id == which else room for room in storey.rooms)
    return with_storey(building, storey.level, rooms=rooms)


def with_stair(building, **fields):
    return replace(building, stairs=(replace(building.stairs[0], **fields), *building.stairs[1:]))


def opened(building, level, *openings):
    return with_storey(building, level, openings=building.storey(level).openings + openings)


def walled_up(building, name):
    for storey in building.storeys:
        kept = tuple(opening for opening in storey.openings if opening.id != name)
        building = with_storey(building, storey.level, openings=kept)
    return building


def found(building):
    """Each fault as its rule, its level and its place."""
    return [(fault.rule, fault.level, fault.place) for fault in check(building)]


def rules(building):
    return {fault.rule for fault in check(building)}
