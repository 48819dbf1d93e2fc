"""Round and octagonal towers, on the corners of a house or against its walls, through all its main storeys."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from random import Random

from msgspec.structs import replace

from housewright.model.brief import Wish
from housewright.model.building import Building
from housewright.model.geometry import Cell, Rect, Side, is_connected, stretches
from housewright.model.mirrors import Mirror
from housewright.model.outline import rects_of
from housewright.model.plan import Draft
from housewright.model.polylines import Point
from housewright.model.roofs import OVERHANG_M, Roof, RoofEdge
from housewright.model.stair import Stair
from housewright.model.storey import Room, Storey
from housewright.model.thickness import Thickness, slimness
from housewright.model.transform import Transform
from housewright.model.true_shapes import cells_cut
from housewright.solids.stairs.stairwells import spirals
from housewright.stages.features.annexes import Annex, Place, on_wall, with_annex
from housewright.stages.features.annexes.figures import (
    LEAST_TOWER_CELLS,
    centre_of,
    corner_tower,
    tower_width,
    wall_tower,
)
from housewright.stages.features.annexes.siting import add_annexes
from housewright.stages.frontage import Frontage, frontages

RADIUS_M, GREAT_RADIUS_M = 2.3, 2.9  # of a house's tower, and of a great house's
GREAT_HOUSE_M2 = 400.0  # of its ground storey
ROUND_SHARE = 0.65  # of towers and apses, where the brief leaves their shape to the seed
STAIR_SHARE = 0.5  # of houses whose first tower is sited for a spiral stair
LEAST_STAIR_TOWER_CELLS = 10
SPIRE_DEGREES = 56.0
DRUM_M = 1.8  # by which a tower's wall rises past the house's

# The costs of a place.
TOWER_SIDE_COSTS = {Side.SOUTH: 0.0, Side.NORTH: 1.0}  # any other costs as the back does
WALL_TOWER_COST = 2.0  # for one that is not on a corner
FROM_ENTRANCE_COST = 0.1  # for each metre from the middle of the front, for such a one
SMALL_TOWER_COST = 3.0  # for one that is not of the best size
STAIR_COST = -5.0
SERVICE_ROOM_COST = 1.5  # for each that a tower would open from


def add_towers(draft: Draft, wish: Wish, rng: Random) -> Draft:
    polygonal, for_stair = is_polygonal(draft.building, rng), rng.random() < STAIR_SHARE
    places = partial(tower_places, polygonal=polygonal, for_stair=for_stair)
    refusal = (
        "There is no place for so many towers. Each needs open ground by a corner or a wall that is as high as the "
        "house."
    )
    return add_annexes(draft, wish, rng, places, partial(with_towers, rng=rng), refusal)


def is_polygonal(building: Building, rng: Random) -> bool:
    """Whether a house's towers, or its apse, are to be octagonal and not round."""
    shape = building.brief.tower_shape
    return shape == "polygonal" if shape else rng.random() >= ROUND_SHARE


def tower_places(draft: Draft, polygonal: bool, for_stair: bool) -> Iterator[Place]:
    """Yields the places for a tower. `for_stair` favours those where it could hold a spiral."""
    building = draft.building
    cell, storeys = building.cell, building.main_storeys
    levels, top = [storey.level for storey in storeys], storeys[-1]
    best = tower_width(GREAT_RADIUS_M if building.ground_m2 >= GREAT_HOUSE_M2 else RADIUS_M, cell)
    ways = _ways_to_a_stair(draft) if for_stair else []
    middle = (draft.plan.mirror_x or building.size[0]) / 2

    def place(cost: float, shape: Annex, move: Transform) -> Place:
        behind = move.cell(shape.behind(shape.base[0]))
        rooms = filter(None, (storey.room_at.get(behind) for storey in storeys))
        kinds = [building.brief.kind(room.kind) for room in rooms]
        cost += SERVICE_ROOM_COST * sum(not kind.passable and kind.window != "needed" for kind in kinds)
        if for_stair and len(shape.cells) >= LEAST_STAIR_TOWER_CELLS:
            cost += STAIR_COST * _may_hold_stair(ways, [move.cell(shape.behind(e)) for e in shape.base])
        return Place(cost, shape, move, levels, "tower room")

    walls = list(_whole_walls(building, top))
    next_best = best - 1 if best > LEAST_TOWER_CELLS else best + 1
    for width in dict.fromkeys([best, tower_width(RADIUS_M, cell), next_best]):
        small = SMALL_TOWER_COST * (width != best)
        for wall in walls:
            side = TOWER_SIDE_COSTS.get(wall.facing, TOWER_SIDE_COSTS[Side.NORTH])
            for x, west in ((wall.span.x0, True), (wall.span.x1, False)) if wall.span.horizontal else ():
                mirror = Mirror(0 if west else None, 0 if wall.facing is Side.SOUTH else None)
                move = Transform(x, wall.span.line, mirror)
                yield place(small + side, corner_tower(width, cell, polygonal), move)
            if shape := wall_tower(width, cell, polygonal):
                for move, span in on_wall(wall, width):
                    away = FROM_ENTRANCE_COST * abs((span.x0 + span.x1) / 2 - middle) * cell
                    yield place(small + side + WALL_TOWER_COST + away, shape, move)


def _whole_walls(building: Building, storey: Storey) -> Iterator[Frontage]:
    """Yields each straight outer wall of a storey from corner to corner, as the frontage of its first room."""
    rows: defaultdict[tuple[Side, int], dict[int, Frontage]] = defaultdict(dict)
    for wall in frontages(building, storey):
        for edge in wall.span.edges() if not wall.panel else ():
            rows[wall.facing, edge.line][edge.start] = wall._replace(span=edge)
    for row in rows.values():
        for start, stop in stretches(sorted(row)):
            yield row[start]._replace(span=row[start].span.part(0, stop - start))


def with_towers(draft: Draft, place: Place, group: list[Annex], rng: Random) -> Draft:
    """Builds towers through all the main storeys. The door stage joins each of their rooms to the house."""
    building, plan = draft
    stairs = _spirals(draft, place, group, rng)
    room = Room("", "stair tower" if stairs else place.kind, ())
    for annex in group:
        for level in place.levels:
            building = with_annex(building, level, annex, room, ())
        building = replace(building, roofs=(*building.roofs, _spire(building, annex, place.levels[-1])))
    return Draft(replace(building, stairs=(*building.stairs, *stairs)), plan)


def _ways_to_a_stair(draft: Draft) -> list[set[Cell]]:
    """For each main storey, the cells from which a stair tower could be entered. One empty set if none may be built."""
    building, plan = draft
    has_spiral = any(stair.form == "spiral" for stair in building.stairs)
    if plan.sealed or building.brief.spiral is False or has_spiral:
        return [set()]
    ways = []
    for storey in building.main_storeys:
        rooms = (room for room in storey.rooms if not room.void and building.brief.kind(room.kind).passable)
        ways.append({cell for room in rooms for cell in room.cells()} - building.flight_cells(storey.level))
    return ways


def _may_hold_stair(ways: Sequence[set[Cell]], behind: Sequence[Cell]) -> bool:
    """Whether every storey has one of its ways in among the cells that are behind a tower."""
    return not any(cells.isdisjoint(behind) for cells in ways)


def _spirals(draft: Draft, place: Place, group: Sequence[Annex], rng: Random) -> list[Stair]:
    """The spiral stairs for a tower and its mirror images, or none."""
    (building, plan), first = draft, group[0]
    ways = _ways_to_a_stair(draft)
    if not (first.line and all(_may_hold_stair(ways, [*map(each.behind, each.joint)]) for each in group)):
        return []
    mirrors = {frozenset(map(mirror.cell, first.cells)): mirror for mirror in (*plan.mirrors, Mirror())}
    if len(mirrors) <= len(plan.mirrors):  # a tower on an axis would need a stair that is its own image
        return []
    cells, rise = set(first.cells), max(storey.height for storey in building.main_storeys)
    doorways = {cell for edge in first.joint for cell in edge.beside() if cell in cells}
    free = cells.difference(*map(cells_cut, pairwise(first.line.points)))
    wells = [
        well
        for shape in spirals(rise, building.cell)
        for x, y in Rect.around(cells).cells()
        if free.issuperset((well := shape.at(x, y)).flight) and cells.issuperset(well.path)
        if is_connected(floor := cells.difference(well.flight)) and doorways <= floor
    ]
    if not wells:
        return []
    well = rng.choice(wells)
    return [well.reflected(mirror).stair(level) for mirror in mirrors.values() for level in place.levels[:-1]]


def _spire(building: Building, tower: Annex, level: int) -> Roof:
    """A cone or a pyramid over the whole figure of a tower, which runs into the house's roof."""
    x, y = centre = centre_of(tower.spire)
    apothem = math.dist(centre, centre_of(tower.spire[:2]))
    reach = apothem + (Thickness.of(building).outward + OVERHANG_M * slimness(building)) / building.cell

    def at_the_eaves(point: Point) -> Point:
        return round(x + (point[0] - x) * reach / apothem, 3), round(y + (point[1] - y) * reach / apothem, 3)

    clockwise = sorted(tower.spire, key=lambda point: math.atan2(point[1] - y, point[0] - x))
    ring = tuple(RoofEdge(at_the_eaves(point)) for point in clockwise)
    rise = math.ceil(reach * building.cell * math.tan(math.radians(SPIRE_DEGREES)))
    rects = rects_of(tower.cells)
    return Roof(level, rects, "hipped", SPIRE_DEGREES, None, rise, (ring,), spire=True, drum=DRUM_M)
