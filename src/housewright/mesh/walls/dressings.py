"""How builders finish a wall of each material: at its corners, round its openings, and in its joinery."""

from typing import NamedTuple

from housewright.mesh import finishes
from housewright.mesh.finishes import FREESTONE, JOINERY, MARBLE, PAINTWORK, TIMBER, Finish
from housewright.model.building import Building
from housewright.model.limits import HOME_CELL_M
from housewright.model.storey import Room
from housewright.model.style import style_of
from housewright.model.thickness import INNER_WALL_M

SHUTTER_COLOURS = ("#5b8271", "#5a7c9c", "#96493c", "#7d8a55")
CLEAR_WAY_M = 0.75
MOULDING_M = 0.023


class Dressing(NamedTuple):
    trim: Finish  # of sills, lintels and courses
    sashes: Finish = JOINERY
    masonry: bool = True  # its windows are set back
    quoins: bool = False
    jambs: bool = True
    shutters: bool = False
    panelled: bool = False  # its inner doors, which are otherwise planked
    framed: bool = False


PLAIN = Dressing(FREESTONE, PAINTWORK, panelled=True)
UNDERGROUND = Dressing(FREESTONE)
BOARDED = Dressing(TIMBER, PAINTWORK, masonry=False)
BY_MATERIAL = {
    "rubble": Dressing(FREESTONE, quoins=True, shutters=True),
    "stucco": PLAIN._replace(quoins=True, shutters=True),
    "brick": PLAIN._replace(quoins=True, jambs=False),
    "painted-ashlar": PLAIN._replace(shutters=True),
    "mud-plaster": Dressing(TIMBER, jambs=False, shutters=True),
}


def dressing(building: Building, room: Room | None) -> Dressing:
    if finishes.is_underground(building, room):
        return UNDERGROUND
    cladding = building.cladding(room.cladding if room else None)
    if cladding is None:
        return PLAIN
    if cladding.framed:
        return Dressing(TIMBER, masonry=False, framed=True)
    usual = BY_MATERIAL.get(cladding.material, PLAIN if cladding.family == "masonry" else BOARDED)
    if style_of(building.brief).classical_trim and usual.masonry:
        return usual._replace(trim=MARBLE, jambs=True, shutters=False, panelled=True)
    return usual


def stone(building: Building) -> Finish:
    """The finish of corbels and of a balcony's balustrade."""
    return MARBLE if style_of(building.brief).classical_trim else FREESTONE


def shutters(building: Building) -> Finish:
    colour = SHUTTER_COLOURS[(building.brief.seed or 0) % len(SHUTTER_COLOURS)]
    return finishes.SHUTTERS._replace(colour=colour)


def moulding_m(building: Building) -> float:
    """How far joinery stands out from an inner wall. It never narrows a corridor below `CLEAR_WAY_M`."""
    return round(min(MOULDING_M, (building.cell - INNER_WALL_M - CLEAR_WAY_M) / 2), 4)


def has_ornament(building: Building) -> bool:
    """Whether to model mouldings and trim. Cells too small for a person leave no room for them."""
    return building.cell >= HOME_CELL_M[0]
