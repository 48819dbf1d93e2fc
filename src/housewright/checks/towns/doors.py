"""Checks that every building has a door that faces a street, and that every outside door can be reached from a gate.

The open ground is the map, less buildings, steps, the wall, the water and cliffs, and less a walker's girth from
each. A front door must be reached over it. Another may be reached through its own building, as a back yard is.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import NamedTuple

import numpy as np
import shapely
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from housewright.checks.fault import Fault, named
from housewright.checks.towns.survey import TownSurvey, covered, in_plot, of_plot, of_town
from housewright.model.building import Building
from housewright.model.geometry import Rect, Side
from housewright.model.storey import Opening
from housewright.model.town import Land, Plot

GIRTH_M = 0.2  # half a walker's width, who may turn sideways
STEEPEST = 1.0  # rise ÷ run
FORECOURT_M = 30.0  # the furthest that a door may be from the street that it faces
OPEN = "open ground"


class OutsideDoor(NamedTuple):
    opening: Opening
    room: str
    outward: Side
    landings: list[Rect]  # the cells before it, or at the foot of its steps


def faults(survey: TownSurvey) -> Iterator[Fault]:
    town = survey.town
    if town.limits is None:
        return
    solid = [*survey.footings, *survey.defences, survey.water]
    barred = shapely.union_all(
        shapely.buffer([*solid, *survey.steps, _cliffs(town.land)], GIRTH_M, quad_segs=2)
    )
    parts = shapely.get_parts(shapely.box(*town.bounds) - barred)
    shapely.prepare(parts)
    grounds = shapely.STRtree(parts)

    def grounds_at(shape: BaseGeometry) -> set[int]:
        return {index for index in grounds.query(shape).tolist() if parts[index].intersects(shape)}

    entered: set[int] = set()
    for gate in town.gates:
        entered |= (found := grounds_at(shapely.Point(gate.at)))
        if not found:
            yield of_town("town-gate", "a gate is blocked", gate.at)
    if not entered:
        yield of_town("town-gate", "there is no gate to come in by")
        return
    obstacles, ways = shapely.STRtree(solid), shapely.STRtree(survey.ways)
    for index, plot in enumerate(survey.plots):
        if (building := plot.building) is None:
            continue
        doors, links = doors_of(building)
        landings = (covered(plot, door.landings, building.cell) for door in doors)
        yards = [{OPEN if each in entered else each for each in grounds_at(landing)} for landing in landings]
        links += [(door.room, yard) for door, near in zip(doors, yards, strict=True) for yard in near]
        reached = reached_by(links)
        fronts = []
        for door, near in zip(doors, yards, strict=True):
            if reached.isdisjoint(near):
                flaw = "can't be reached from a gate" if near else "opens on no ground"
                yield in_plot(
                    plot, Fault("town-door", f"{named(door.opening)} {flaw}", 0, door.landings[0][:2])
                )
            if OPEN in near and door.outward is Side.SOUTH:
                fronts.append(door)
        if not any(_faces_a_street(plot, building.cell, door, index, obstacles, ways) for door in fronts):
            yield of_plot(
                plot, "town-front", "it has no front door that faces a street and is reached from a gate"
            )


def doors_of(building: Building) -> tuple[list[OutsideDoor], list[tuple[Hashable, Hashable]]]:
    """The outside doors of the ground storey, and the pairs of its rooms that have a way between them."""
    storey = building.ground_storey
    doors, links = [], list[tuple[Hashable, Hashable]]()
    for opening in (opening for opening in storey.openings if opening.passable):
        flanks = opening.span.flanks()
        rooms = [storey.room_at.get(cell) for cell in flanks[0]]
        if rooms[0] and rooms[1]:
            links.append((rooms[0].id, rooms[1].id))
        elif room := rooms[0] or rooms[1]:
            out = rooms.index(None)
            before = Rect.around(pair[out] for pair in flanks)
            lasts = [steps.flights[-1] for steps in storey.steps if steps.rect.overlap(before)]
            feet = [flight.rect.beyond(flight.heading.opposite) for flight in lasts]
            doors.append(OutsideDoor(opening, room.id, opening.span.sides[out], feet or [before]))
    return doors, links


def reached_by(links: list[tuple[Hashable, Hashable]]) -> set[Hashable]:
    """The rooms and pieces of ground that some links join to the open ground."""
    onward = defaultdict(list)
    for one, other in links:
        onward[one].append(other)
        onward[other].append(one)
    queue: list[Hashable] = [OPEN]
    for place in queue:
        queue += onward.pop(place, [])
    return set(queue)


def _faces_a_street(
    plot: Plot, cell: float, door: OutsideDoor, own: int, obstacles: shapely.STRtree, ways: shapely.STRtree
) -> bool:
    """Whether the first thing that one sees from a door, looking straight out, is a street."""
    x0, y0, x1, _ = door.opening.span
    x, y = (x0 + x1) / 2 * cell, y0 * cell
    start = shapely.Point(plot.in_town(x, y))
    sight = LineString([plot.in_town(x, y), plot.in_town(x, y + FORECOURT_M)])

    def nearest(tree: shapely.STRtree, but: int | None = None) -> float:
        met = (tree.geometries[index] & sight for index in tree.query(sight, "intersects") if index != but)
        return min((float(start.distance(part)) for part in met), default=np.inf)

    return nearest(ways) < nearest(obstacles, but=own)


def _cliffs(land: Land | None) -> BaseGeometry:
    if land is None:
        return shapely.Polygon()
    heights = np.array(land.heights)
    nw, ne, sw, se = heights[:-1, :-1], heights[:-1, 1:], heights[1:, :-1], heights[1:, 1:]
    steep = np.hypot(ne - nw + se - sw, sw - nw + se - ne) / 2 > STEEPEST * land.pixel
    edges = np.diff(np.pad(steep, ((0, 0), (1, 1))).astype(np.int8))
    (rows, starts), (_, ends) = np.nonzero(edges == 1), np.nonzero(edges == -1)
    boxes = shapely.union_all(shapely.box(starts, rows, ends, rows + 1))
    return shapely.transform(boxes, lambda points: points * land.pixel + land.origin)
