"""Checks that a real district's buildings stand on their footprints, off their neighbours, with doors in reach.

Footprints that share a wall are each put on a grid of their own, so their buildings may overlap by a little.
"""

from collections.abc import Hashable, Iterator

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from housewright.checks.fault import Fault, named, quoted
from housewright.checks.towns.doors import GIRTH_M, OPEN, doors_of, reached_by
from housewright.checks.towns.survey import TownSurvey, covered, in_plot, of_plot
from housewright.model.building import Building
from housewright.model.thickness import Thickness
from housewright.model.town import Plot

SNAP_CELLS = 1.0  # how far a wall may lie from its footprint's edge. An overlap that is twice as wide is real
MOST_SHARED = 0.5  # of the smaller of two buildings, however narrow
SURROUND_M = 5.0
MOST_ASTRAY = 0.1  # of a building, that may lie further off its footprint


def faults(survey: TownSurvey) -> Iterator[Fault]:
    if not (built := survey.built):
        return
    floors = [covered(plot, building.ground_storey.rects, building.cell) for plot, building in built]
    tree = shapely.STRtree(floors)
    for index, (plot, building) in enumerate(built):
        floor, snap = floors[index], SNAP_CELLS * building.cell
        if (floor - Polygon(plot.outline).buffer(snap)).area > MOST_ASTRAY * floor.area:
            yield of_plot(plot, "town-plot", "its building reaches off its footprint")
        for other in sorted(tree.query(floor, "dwithin", snap).tolist()):
            neighbour = built[other][0]
            if other < index and _overlap_matters(floor, floors[other], snap):
                yield of_plot(plot, "town-overlap", f"its building overlaps that of {quoted(neighbour.id)}")
            elif other != index:
                yield from _masked(plot, building, neighbour, floors[other])
    yield from _doors(built, floors)


def _overlap_matters(one: BaseGeometry, other: BaseGeometry, snap: float) -> bool:
    overlap = one & other
    return overlap.area > MOST_SHARED * min(one.area, other.area) or not overlap.buffer(-snap).is_empty


def _masked(plot: Plot, building: Building, neighbour: Plot, floor: BaseGeometry) -> Iterator[Fault]:
    """Yields a fault for each door or window that has a neighbour's building just before it, on the same storey."""
    assert neighbour.building
    shapely.prepare(floor)
    levels = {storey.level for storey in neighbour.building.storeys}
    for storey in (storey for storey in building.storeys if storey.level in levels):
        for opening in storey.openings:
            for x, y in (cell for cell in opening.span.beside() if cell not in storey.room_at):
                middle = plot.in_town((x + 0.5) * building.cell, (y + 0.5) * building.cell)
                if shapely.contains_xy(floor, *middle):
                    message = f"{named(opening)} opens into the building of {quoted(neighbour.id)}"
                    yield in_plot(plot, Fault("town-party-wall", message, storey.level, (x, y)))
                    break


def _doors(built: list[tuple[Plot, Building]], floors: list[BaseGeometry]) -> Iterator[Fault]:
    """Yields a fault for each door that can't be reached from round the district, even through another building."""
    walls = shapely.buffer(
        floors, [Thickness.of(building).outward for _, building in built], join_style="mitre"
    )
    barred = shapely.union_all(shapely.buffer(walls, GIRTH_M, quad_segs=2))
    grounds = shapely.get_parts(barred.envelope.buffer(SURROUND_M, join_style="mitre") - barred)
    shapely.prepare(grounds)
    tree = shapely.STRtree(grounds)
    links: list[tuple[Hashable, Hashable]] = [(OPEN, int(shapely.bounds(grounds)[:, 0].argmin()))]
    found = []
    for plot, building in built:
        doors, ways = doors_of(building)
        links += [((plot.id, one), (plot.id, other)) for one, other in ways]
        for door in doors:
            landing = covered(plot, door.landings, building.cell)
            before = [each for each in tree.query(landing).tolist() if grounds[each].intersects(landing)]
            links += [((plot.id, door.room), each) for each in before]
            found.append((plot, door, before))
    reached = reached_by(links)
    for plot, door, before in found:
        if reached.isdisjoint(before):
            flaw = "can't be reached from outside the district" if before else "opens on no ground"
            yield in_plot(plot, Fault("town-door", f"{named(door.opening)} {flaw}", 0, door.landings[0][:2]))
