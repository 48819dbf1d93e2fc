"""A building's walls, roofs and stonework, each cut to fit the others. The whole model and the shell share them."""

from collections.abc import Callable, Iterable
from itertools import zip_longest
from typing import NamedTuple

import shapely

from housewright.mesh import finishes
from housewright.mesh.carving import Solid, cut
from housewright.mesh.classical import pediments
from housewright.mesh.classical.columns import ColumnShapes, columns, entablatures
from housewright.mesh.finishes import Finish
from housewright.mesh.ground import gardens
from housewright.mesh.roofs import roof_solids
from housewright.mesh.roofs.chimneys import chimneys
from housewright.mesh.rooms import floors
from housewright.mesh.scene import Node, Surface, finished, part
from housewright.mesh.stairs import balustrades
from housewright.mesh.stairs.flights import flights_of
from housewright.mesh.walls import modules
from housewright.model.building import Building
from housewright.solids.boxes import outset
from housewright.solids.outlines import Outlines

HAIR_M = 0.0002
Lots = Iterable[list[Node]]  # of nodes, storey by storey


class Carcass(NamedTuple):
    """What a storey is made of, before anything is fitted in it."""

    outlines: Outlines
    walls: Solid
    deck: Solid  # over what the storey below has neither under this one nor under a roof
    seats: list[roof_solids.Seat]  # of the roofs on top of it


def carcasses(building: Building, make_walls: Callable[[Outlines], Solid]) -> list[Carcass]:
    """The carcass of each storey, from the bottom up."""
    plans: list[Outlines] = []
    for storey in building.picked():
        plans.append(Outlines.of(building, storey, plans[-1] if plans else None))
    storeys: list[Carcass] = []
    for outlines, above in zip_longest(plans, plans[1:]):
        deck = _deck(outlines, storeys[-1]) if storeys else []
        pierced = cut(make_walls(outlines), modules.hollows(building, outlines.storey))
        storeys.append(Carcass(outlines, pierced, deck, list(roof_solids.seats(outlines, above))))
    return storeys


def _deck(outlines: Outlines, below: Carcass) -> Solid:
    """A flat roof, level with a storey's floor, over the part of the storey below that it and the roofs leave bare."""
    bare = below.outlines.mass
    if below.seats:
        bare -= outset(shapely.union_all([seat.plan for seat in below.seats]), HAIR_M)
    return floors.slab(outlines, bare - outlines.footprint)


def fittings_and_roofs(building: Building, storeys: list[Carcass], light: bool = False) -> tuple[Lots, Lots]:
    """The fittings of each storey, and the roofs that start at each one's floor and on top of the last.

    Stairs and their rails are left out of a `light` model.
    """
    stonework: Solid = []  # the entablatures and pediments, which the roofs must fit in their turn
    fittings = list(_fittings(building, storeys, stonework, light))
    return fittings, [[], *_roofs(building, storeys, stonework, light)]


def _roofs(building: Building, storeys: list[Carcass], stonework: Solid, light: bool) -> Lots:
    """Yields the roofs and chimneys on top of each storey."""
    for index, carcass in enumerate(storeys, 1):
        storey, higher = carcass.outlines.storey, [upper.outlines for upper in storeys[index:]]
        surfaces = []
        for seat in carcass.seats:
            surfaces += roof_solids.roof(building, seat, higher, stonework, light)
        for upper in storeys[index : index + 1]:
            surfaces += finished(upper.deck, finishes.DRESSED_STONE, finishes.ROOFING)
        number = higher[0].storey.level if higher else storey.level + 1
        yield [*part(f"roof-{number}", surfaces), *chimneys(building, storey, light)]


def _fittings(building: Building, storeys: list[Carcass], stonework: Solid, light: bool) -> Lots:
    """Yields all else that each storey has, each part cut to fit whatever stands there before it."""
    standing = [piece for carcass in storeys for piece in (*carcass.walls, *carcass.deck)]
    column_shapes: ColumnShapes = {}
    for carcass in storeys:
        standing += floors.slab(carcass.outlines, carcass.outlines.footprint)

    def fitted(solid: Solid, finish: Finish, top: Finish | None = None) -> list[Surface]:
        solid = cut(solid, standing)
        standing.extend(solid)
        return finished(solid, finish, top)

    for carcass in storeys:
        storey = carcass.outlines.storey
        rails, flights = list[Surface](), list[Surface]()
        if not light:
            frames, balusters = balustrades.round_stairs(building, storey)
            rails = [*fitted(frames, finishes.JOINERY), Surface(finishes.JOINERY, balusters)]
            flights = fitted(flights_of(building, storey), finishes.PLASTER, top=finishes.TREADS)
        gables, tiles = pediments.gables(building, storey)
        kerbs, water = gardens.pools(building, storey)
        raised = list(columns(building, storey, standing, column_shapes))
        standing += (piece for _, solid in raised for piece in solid)
        beams = entablatures(building, storey)
        stonework += beams + gables
        copings, vases = balustrades.between_columns(building, storey)
        parts = {
            "parapets": [*fitted(copings, finishes.MARBLE), Surface(finishes.MARBLE, vases)],
            "entablature": fitted(beams, finishes.MARBLE),
            "pediments": [*fitted(gables, finishes.MARBLE), *fitted(tiles, finishes.TILES)],
            "pools": [*fitted(kerbs, finishes.MARBLE), *fitted(water, finishes.WATER)],
            "garden": fitted(gardens.lawns(carcass.outlines), finishes.GRASS),
            "rails": rails,
            "stairs": flights,
        }
        nodes = [node for node, _ in raised]
        for name, surfaces in parts.items():
            nodes += part(f"{name}-{storey.level}", surfaces)
        yield nodes
