"""Checks that a real district's buildings stand on their footprints, off their neighbours, with doors in reach.

Neighbours that both have true walls meet face to face. One that is built in steps may overlap another by a little.
"""

from collections.abc import Hashable, Iterator

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from housewright.checks.fault import Fault, named, quoted
from housewright.checks.towns.doors import GIRTH_M, OPEN, doors_of, reached_by
from housewright.checks.towns.survey import TownSurvey, covered, floor_of, in_plot, of_plot
from housewright.model.building import Building
from housewright.model.site import Placement
from housewright.model.thickness import Thickness
from housewright.model.town import Footing, Plot, Town

SNAP_CELLS = 1.0  # how far a wall may lie from its footprint's edge. An overlap that is twice as wide is real
MOST_SHARED = 0.5  # of the smaller of two buildings, however narrow
FLUSH_M = 0.1  # by which the face of a party wall may miss its place
LEAST_SLIT_M = 3.0  # in length
SLIVER_CELLS = 1.5  # the farthest that a door in a true wall lies from its edge
SURROUND_M = 5.0
MOST_ASTRAY = 0.1  # of a building, that may lie further off its footprint


def faults(survey: TownSurvey) -> Iterator[Fault]:
    if not (built := survey.built):
        return
    floors = [floor_of(plot, building.ground_storey, building.cell) for plot, building in built]
    tree = shapely.STRtree(floors)
    for index, (plot, building) in enumerate(built):
        floor, snap = floors[index], SNAP_CELLS * building.cell
        if (floor - Polygon(plot.outline).buffer(snap)).area > MOST_ASTRAY * floor.area:
            yield of_plot(plot, "town-plot", "its building reaches off its footprint")
        for other in sorted(tree.query(floor, "dwithin", 2 * snap).tolist()):
            neighbour = built[other][0]
            if other < index and _overlap_matters(floor, floors[other], snap):
                yield of_plot(plot, "town-overlap", f"its building overlaps that of {quoted(neighbour.id)}")
            elif other != index:
                yield from _masked(plot, building, neighbour, floors[other])
                yield from _party_wall(survey.town, built[index], built[other], (floor, floors[other]))
    yield from _doors(built, floors)


def _overlap_matters(one: BaseGeometry, other: BaseGeometry, snap: float) -> bool:
    overlap = one & other
    return overlap.area > MOST_SHARED * min(one.area, other.area) or not overlap.buffer(-snap).is_empty


def _party_wall(
    town: Town,
    own: tuple[Plot, Building],
    other: tuple[Plot, Building],
    floors: tuple[BaseGeometry, BaseGeometry],
) -> Iterator[Fault]:
    """Yields a fault if a true wall stands in a neighbour's room, or short of the edge that they share."""
    (plot, building), (neighbour, beside) = own, other
    if not (
        building.ground_storey.lines and beside.ground_storey.lines and plot.footing and neighbour.footing
    ):
        return
    walls = floors[0].buffer(Thickness.of(building).outward, join_style="mitre")
    if not (walls & floors[1]).buffer(-FLUSH_M).is_empty:
        yield of_plot(plot, "town-overlap", f"its wall stands in a room of {quoted(neighbour.id)}")
    elif town.placement:
        one, two = (_footprint(town.placement, each) for each in (plot.footing, neighbour.footing))
        shared = (one.boundary & two.boundary.buffer(FLUSH_M / 2)) - two.buffer(-FLUSH_M)
        if (shared - walls.buffer(FLUSH_M)).length > max(LEAST_SLIT_M, shared.length / 2):
            yield of_plot(
                plot,
                "town-slit",
                f"its wall stands short of the edge that it shares with {quoted(neighbour.id)}",
            )


def _footprint(placement: Placement, footing: Footing) -> BaseGeometry:
    """A footprint in the town's metres. It is empty if the town's placement is no frame."""
    steps = np.array([placement.x_step, placement.y_step])
    given = shapely.MultiPolygon([(outer, holes) for outer, *holes in footing.shape])
    placed = shapely.transform(given, lambda points: (points - placement.origin) @ np.linalg.pinv(steps))
    return shapely.make_valid(placed).buffer(0)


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
            lined = (span for line in building.ground_storey.lines for span in line.spans)
            if any(
                span.holds(door.opening.span.part(0)) for span in lined
            ):  # the wall may stand past that cell
                landing = landing.buffer(SLIVER_CELLS * building.cell)
            before = [each for each in tree.query(landing).tolist() if grounds[each].intersects(landing)]
            links += [((plot.id, door.room), each) for each in before]
            found.append((plot, door, before))
    reached = reached_by(links)
    for plot, door, before in found:
        if reached.isdisjoint(before):
            flaw = "can't be reached from outside the district" if before else "opens on no ground"
            yield in_plot(plot, Fault("town-door", f"{named(door.opening)} {flaw}", 0, door.landings[0][:2]))
