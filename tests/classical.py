"""Two sound houses that have every classical part, and a way to alter them."""

from msgspec.structs import replace
from sketches import sketch

from housewright.model.classical import Pediment, Steps
from housewright.model.geometry import Rect, Side, Span
from housewright.model.storey import Furniture, Opening
from housewright.solids.columns.spacing import colonnade
from housewright.stages.ground.outside_steps import add_steps

PODIUM_M = 1.5


def way(kind, *span):
    return Opening("-".join(map(str, (kind, *span))), kind, Span(*span))


def on_the_ground(building, **fields):
    """The same, with some fields of its ground storey changed."""
    return replace(building, storeys=(replace(building.storeys[0], **fields), *building.storeys[1:]))


def portico_house(cell=1.0, height=5.0):
    """On a podium. Six columns face south, from (2, 11) to (12, 11), and the portico's sides are railed."""
    block = "SSSSHHHHHHLLLL " * 8
    front, west, east = Span(2, 11, 12, 11), Span(2, 8, 2, 11), Span(12, 8, 12, 11)
    openings = [
        way("arch", *front),
        way("rail", *west),
        way("rail", *east),
        way("door", 6, 8, 8, 8),
        way("door", 4, 7, 4, 8),
        way("door", 10, 3, 10, 4),
        way("door", 6, 0, 7, 0),
        way("window", 14, 3, 14, 4),
    ]
    house = sketch(
        block + "..PPPPPPPPPP.. " * 3,
        "UUUUUUUUUUUUUU " * 8,
        kinds={"P": "portico", "H": "hall"},
        openings=[openings, [way("window", 14, 4, 14, 5)]],
        paths=[[(0, y) for y in range(7, -1, -1)]],
        cell=cell,
    )
    ground, upper = house.storeys
    ground = replace(
        ground,
        elevation=PODIUM_M,
        height=height,
        columns=colonnade(front, cell=cell, height=height),
        pediments=(Pediment(front),),
        steps=(Steps(Rect(2, 11, 10, 4)),),
    )
    return add_steps(replace(house, storeys=(ground, replace(upper, elevation=PODIUM_M + height))))


def peristyle_house(cell=1.0):
    """An atrium with a pool under its roof opening, and behind it a walk round a garden."""
    plan = (
        "WWWWWWWWWWWWWW " * 2
        + "WWGGGGGGGGGGWW " * 7
        + "WWWWWWWWWWWWWW " * 2
        + "...AAAAAAAA... " * 2
        + "...AAAYYAAA... " * 3
        + "...AAAAAAAA... " * 2
    )
    garden, opening = Rect(2, 2, 10, 7), Rect(6, 13, 2, 3)
    openings = [
        way("door", 6, 18, 8, 18),
        way("arch", 5, 11, 9, 11),
        *(way("arch", *garden.side(side)) for side in Side),
        *(way("open", *opening.side(side)) for side in Side),
    ]
    kinds = {"G": "courtyard", "Y": "courtyard", "W": "peristyle", "A": "atrium"}
    house = sketch(plan, kinds=kinds, openings=[openings], cell=cell)
    return on_the_ground(
        house,
        height=4.0,
        rooms=tuple(replace(r, name="garden") if r.id == "G0" else r for r in house.storeys[0].rooms),
        columns=colonnade(*map(garden.side, Side), cell=cell, height=4.0),
        furniture=(Furniture("pool-1", "pool", opening),),
    )
