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
from housewright.mesh.ground.pits import Pit, wells
from housewright.mesh.roofs import attics, roof_solids
from housewright.mesh.roofs.chimneys import chimneys
from housewright.mesh.rooms import floors
from housewright.mesh.scene import Node, Surface, finished, part
from housewright.mesh.stairs import balustrades
from housewright.mesh.stairs.nodes import stair_nodes
from housewright.mesh.walls import galleries, modules
from housewright.mesh.walls.overhangs import overhangs
from housewright.model.building import Building
from housewright.solids.boxes import outset
from housewright.solids.outlines import Outlines

HAIR_M = 0.0002
SLIVER_M = 0.002
Lots = Iterable[list[Node]]  # of nodes, storey by storey


class Carcass(NamedTuple):
    """What a storey is made of, before anything is fitted in it."""

    outlines: Outlines
    walls: Solid
    deck: Solid  # over what the storey below has neither under this one nor under a roof
    seats: list[roof_solids.Seat]  # of the roofs on top of it
    pit: Pit | None  # of a cellar


def carcasses(building: Building, make_walls: Callable[[Outlines], Solid]) -> list[Carcass]:
    """The carcass of each storey, from the bottom up."""
    plans: list[Outlines] = []
    for storey in building.picked():
        below = plans[-1] if plans else None
        plans.append(attics.inset(Outlines.of(building, storey, below), below))
    plans = [galleries.unwalled(outlines) for outlines in plans]
    storeys: list[Carcass] = []
    for outlines, above in zip_longest(plans, plans[1:]):
        deck = _deck(outlines, storeys[-1]) if storeys and not outlines.storey.attic else []
        pit = Pit.of(outlines, above) if above and outlines.storey.below_ground else None
        hollows = modules.hollows(building, outlines.storey) + (pit.over_lids() if pit else [])
        pierced = attics.under_roof(outlines, cut(make_walls(outlines), hollows))
        storeys.append(Carcass(outlines, pierced, deck, list(roof_solids.seats(outlines, above)), pit))
    return storeys


def _deck(outlines: Outlines, below: Carcass) -> Solid:
    """A flat roof, level with a storey's floor, over the part of the storey below that it and the roofs leave bare."""
    if below.pit:
        return below.pit.covering()
    bare = below.outlines.mass
    if below.seats:
        bare -= outset(shapely.union_all([seat.plan for seat in below.seats]), HAIR_M)
    bare -= outlines.footprint
    if outlines.storey.lines:  # where two storeys share a slanting wall, rounding leaves slivers
        bare = outset(outset(bare, -SLIVER_M), SLIVER_M) - outlines.footprint
    return floors.slab(outlines, bare)


def fittings_and_roofs(building: Building, storeys: list[Carcass], light: bool = False) -> tuple[Lots, Lots]:
    """The fittings of each storey, and the roofs that start at each one's floor and on top of the last.

    What is indoors or underground is left out of a `light` model.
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
            top = finishes.FLOORS["flagstones"] if carcass.pit else finishes.ROOFING
            surfaces += finished(upper.deck, finishes.DRESSED_STONE, top)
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

    for carcass, below in zip(storeys, [None, *(each.outlines for each in storeys)], strict=False):
        storey, pit = carcass.outlines.storey, carcass.pit
        if light and pit:
            yield list(wells(pit))
            continue
        stairs = [] if light else list(stair_nodes(building, storey, fitted))
        gables, tiles = pediments.gables(building, storey)
        kerbs, water = gardens.pools(building, storey)
        raised = list(columns(building, storey, standing, column_shapes))
        standing += (piece for _, solid in raised for piece in solid)
        beams = entablatures(building, storey)
        stonework += beams + gables
        copings, vases = balustrades.between_columns(building, storey)
        frames, balusters = galleries.balustrades(carcass.outlines, light)
        parts = {
            "balustrades": [
                *(lot for finish in frames for lot in fitted(frames[finish], finish)),
                *balusters,
            ],
            "parapets": [*fitted(copings, finishes.MARBLE), Surface(finishes.MARBLE, vases)],
            "entablature": fitted(beams, finishes.MARBLE),
            "pediments": [*fitted(gables, finishes.MARBLE), *fitted(tiles, finishes.TILES)],
            "pools": [*fitted(kerbs, finishes.MARBLE), *fitted(water, finishes.WATER)],
            "garden": fitted(gardens.lawns(carcass.outlines), finishes.GRASS),
        }
        nodes = [node for node, _ in raised]
        for name, surfaces in parts.items():
            nodes += part(f"{name}-{storey.level}", surfaces)
        yield [*nodes, *stairs, *overhangs(carcass.outlines, below), *(wells(pit) if pit else ())]
