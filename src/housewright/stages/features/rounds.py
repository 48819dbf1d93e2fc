"""Towers, bays and apses: rooms with true round or slanted walls, which stand on the ground against the house."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from random import Random

from msgspec.structs import replace

from housewright.model.brief import Wish
from housewright.model.building import Building, Room, Stair
from housewright.model.geometry import Side
from housewright.model.mirrors import Mirror
from housewright.model.outline import rects_of
from housewright.model.plan import Draft
from housewright.model.polylines import Point
from housewright.model.roofs import OVERHANG_M, Roof, RoofEdge
from housewright.model.thickness import Thickness, slimness
from housewright.model.transform import Transform
from housewright.model.true_shapes import cells_cut
from housewright.solids.stairs.fitting import fit_stair
from housewright.stages.features.annexes import Annex, Place, add_annexes, off_centre, on_wall, with_annex
from housewright.stages.features.figures import (
    canted,
    centre_of,
    corner_tower,
    half_round,
    tower_width,
    wall_tower,
)
from housewright.stages.frontage import frontages

TOWER_RADIUS_M = (2.3, 2.9)  # of a house, and of a great house
GREAT_HOUSE_M2 = 400.0  # of its ground storey
ROUND_SHARE = 0.65  # of towers and apses, where the brief leaves their shape to the seed
SPIRE_DEGREES = 56.0
DRUM_M = 1.8  # by which a tower's wall rises past the house's
BAY_M = (3.0, 4.6)  # wide
BAY_ROOF_DEGREES = 16.0  # so low that it keeps under the sill of the window above
BOWED_SHARE = 0.3  # of houses whose bays are round, and not canted
APSE_M = (3.0, 9.0)  # wide
APSE_SHARE = 0.7  # of the width of its wall, at best

# The costs of a place.
TOWER_SIDE_COSTS = {Side.SOUTH: 0.0, Side.NORTH: 1.0}  # any other costs as the back does
WALL_TOWER_COST = 2.0  # for one that is not on a corner
FROM_ENTRANCE_COST = 0.1  # for each metre from the middle of the front, for such a one
SMALL_TOWER_COST = 3.0
SERVICE_ROOM_COST = 1.5  # for each that a tower would open from
SIDE_COSTS = {
    Side.SOUTH: 0.0,
    Side.NORTH: 1.0,
    Side.EAST: 1.5,
    Side.WEST: 1.5,
}  # of a bay, an oriel or a balcony
OFF_CENTRE_COST = 1.5  # for each cell
PRIVATE_ROOM_COST, HUMBLE_ROOM_COST = 2.0, 8.0
SMALL_ROOM_COST = 20.0  # divided by the room's area in m²
APSE_COSTS = {
    "sanctuary": 0,
    "nave": 0,
    "chapel": 0,
    "great hall": 3,
    "salon": 5,
    "ballroom": 5,
    "taproom": 8,
}
OTHER_APSE_COST = 10.0
LONG_WALL_COST = 2.5  # for an apse that is not at the end of its room
APSE_FRONT_COST = 2.0
APSE_WIDTH_COST = 4.0  # times the share of its wall by which it is too wide or too narrow


def add_towers(draft: Draft, wish: Wish, rng: Random) -> Draft:
    places = partial(_tower_places, polygonal=_is_polygonal(draft.building, rng))
    refusal = (
        "There is no place for so many towers. Each needs open ground by a corner or a wall that is as high as the "
        "house. {why}Or ask for fewer."
    )
    return add_annexes(draft, wish, rng, places, partial(_with_towers, rng=rng), refusal)


def add_bays(draft: Draft, wish: Wish, rng: Random) -> Draft:
    places = partial(bay_places, wish=wish, kind="bay", bowed=rng.random() < BOWED_SHARE)
    refusal = (
        "There is no place for so many bays. Each needs open ground before 3 m of a room's wall, and must leave that "
        "room a window. {why}Or ask for fewer."
    )
    return add_annexes(draft, wish, rng, places, with_recesses, refusal)


def add_apse(draft: Draft, wish: Wish, rng: Random) -> Draft:
    places = partial(_apse_places, wish=wish, polygonal=_is_polygonal(draft.building, rng))
    refusal = (
        "There is no place for an apse. It needs open ground before 3 m of the wall of a chapel, a hall or another "
        "large room. {why}Or set apse = false."
    )
    return add_annexes(draft, wish, rng, places, with_recesses, refusal)


def _is_polygonal(building: Building, rng: Random) -> bool:
    shape = building.brief.tower_shape
    return shape == "polygonal" if shape else rng.random() >= ROUND_SHARE


def rank_cost(building: Building, room: Room, wish: Wish) -> float | None:
    """How ill a room deserves a bay, an oriel or a balcony, or None if it is not to have one."""
    kind = building.brief.kind(room.kind)
    if room.void or kind.access in ("closet", "outside"):
        return None
    cost = SMALL_ROOM_COST / (room.area * building.cell**2) + PRIVATE_ROOM_COST * (not kind.passable)
    if kind.side != "back" and (kind.window == "needed" or (kind.passable and kind.window == "welcome")):
        return cost + PRIVATE_ROOM_COST * (kind.access == "circulation")
    return cost + HUMBLE_ROOM_COST if wish.firm else None


def cells_between(metres: tuple[float, float], cell: float) -> range:
    """The widths in cells that lie between two lengths, or else the nearest."""
    least = max(2, round(metres[0] / cell))
    return range(least, max(least, int(metres[1] / cell)) + 1)


def bay_places(draft: Draft, wish: Wish, kind: str, bowed: bool) -> Iterator[Place]:
    """Yields the places for a bay on the ground storey, or for an oriel on the others."""
    building = draft.building
    widths = cells_between(BAY_M, building.cell)[: 2 - (bowed and kind == "oriel")]
    shapes = {width: (half_round if bowed else canted)(width, building.cell) for width in widths}
    for storey in building.main_storeys:
        for wall in frontages(building, storey) if storey.on_ground == (kind == "bay") else ():
            if (cost := rank_cost(building, wall.room, wish)) is not None:
                cost += SIDE_COSTS[wall.facing] + storey.level
                for width, shape in shapes.items():
                    for move, span in on_wall(wall, width) if shape else ():
                        own = OFF_CENTRE_COST * off_centre(wall, span) + width / wall.span.length
                        yield Place(cost + own, shape, move, [storey.level], kind)  # type: ignore[arg-type]


def _apse_places(draft: Draft, wish: Wish, polygonal: bool) -> Iterator[Place]:
    building = draft.building
    for wall in frontages(building, ground := building.ground_storey):
        room, length = wall.room, wall.span.length
        cost = APSE_COSTS.get(room.kind)
        if cost is None and wish.firm and (rank := rank_cost(building, room, wish)) is not None:
            cost = OTHER_APSE_COST + rank  # type: ignore[assignment]
        if cost is None:
            continue
        body = room.rects[0]
        is_end = body.length(wall.facing) >= body.side(wall.facing).length
        siting = LONG_WALL_COST * (not is_end) + APSE_FRONT_COST * (wall.facing is Side.SOUTH)
        for width in cells_between(APSE_M, building.cell):
            if width <= length and (shape := half_round(width, building.cell, polygonal)):
                for move, span in on_wall(wall, width):
                    own = OFF_CENTRE_COST * off_centre(wall, span) + APSE_WIDTH_COST * abs(
                        width / length - APSE_SHARE
                    )
                    yield Place(cost + siting + own, shape, move, [ground.level], "apse")


def with_recesses(draft: Draft, place: Place, group: list[Annex]) -> Draft:
    """Builds bays, oriels or apses, each with an arch to its room. One under a taller wall gets a hipped roof."""
    building, (level,) = draft.building, place.levels
    for annex in group:
        room = Room("", place.kind, (), projects=building.storey(level).above_ground)
        arch = annex.joint[0].part(0, len(annex.joint))
        building = with_annex(building, level, annex, room, [("arch", arch)])
        if building.over(level).is_indoors(annex.behind(annex.joint[0])) and building.brief.roof != "flat":
            pitch = None if place.kind == "apse" else BAY_ROOF_DEGREES
            building = replace(
                building, roofs=(*building.roofs, Roof(level, rects_of(annex.cells), "hipped", pitch))
            )
    return Draft(building, draft.plan)


def _tower_places(draft: Draft, polygonal: bool) -> Iterator[Place]:
    building = draft.building
    ground, cell, storeys = building.ground_storey, building.cell, building.main_storeys
    levels, top = [storey.level for storey in storeys], storeys[-1]
    best = tower_width(TOWER_RADIUS_M[len(ground.room_at) * cell**2 >= GREAT_HOUSE_M2], cell)
    middle = (draft.plan.mirror_x or building.size[0]) / 2

    def place(cost: float, shape: Annex, move: Transform) -> Place:
        behind = move.cell(shape.behind(shape.base[0]))
        rooms = filter(None, (storey.room_at.get(behind) for storey in storeys))
        kinds = [building.brief.kind(room.kind) for room in rooms]
        cost += SERVICE_ROOM_COST * sum(not kind.passable and kind.window != "needed" for kind in kinds)
        return Place(cost, shape, move, levels, "tower room")

    walls = [wall for wall in frontages(building, top) if wall.room.kind != "tower room"]
    for width in dict.fromkeys(
        [best, tower_width(TOWER_RADIUS_M[0], cell), best - 1 if best > 3 else best + 1]
    ):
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


def _with_towers(draft: Draft, place: Place, group: list[Annex], rng: Random) -> Draft:
    """Builds towers through all the main storeys. The door stage joins each of their rooms to the house."""
    building, plan = draft
    spirals = _spirals(draft, place, group, rng)
    room = Room("", "stair tower" if spirals else place.kind, ())
    for annex in group:
        for level in place.levels:
            building = with_annex(building, level, annex, room, ())
        building = replace(building, roofs=(*building.roofs, _spire(building, annex, place.levels[-1])))
    return Draft(replace(building, stairs=(*building.stairs, *spirals)), plan)


def _spirals(draft: Draft, place: Place, group: Sequence[Annex], rng: Random) -> list[Stair]:
    """The spiral stairs for some towers, or none. They need rooms to open on that people pass through."""
    building, plan = draft
    first, brief = group[0], building.brief
    if (
        plan.sealed
        or brief.spiral is False
        or not first.line
        or any(s.form == "spiral" for s in building.stairs)
    ):
        return []
    for level in place.levels:
        storey, no_floor = building.storey(level), building.flight_cells(level)
        for cell in (annex.behind(edge) for annex in group for edge in annex.joint):
            if cell in no_floor | storey.void_cells or not brief.kind(storey.room_at[cell].kind).passable:
                return []
        building = with_annex(building, level, first._replace(line=None), Room("", "stair tower", ()), ())
    uncut = set(first.cells).difference(*map(cells_cut, pairwise(first.line.points)))
    towers = [building.storey(level).room_at[first.cells[0]].id for level in place.levels]
    stairs = []
    for level in place.levels[:-1]:
        if (stair := fit_stair(building, level, ["spiral"], rng, rooms=towers, within=uncut)) is None:
            return []
        building = replace(building, stairs=(*building.stairs, stair))
        stairs.append(stair)
    mirrors = {frozenset(map(mirror.cell, first.cells)): mirror for mirror in (*plan.mirrors, Mirror())}
    if len(mirrors) <= len(plan.mirrors):  # a tower on an axis would need a stair that is its own image
        return []
    return [Transform(mirror=mirror).stair(stair) for mirror in mirrors.values() for stair in stairs]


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
    return Roof(
        level, rects_of(tower.cells), "hipped", SPIRE_DEGREES, None, rise, (ring,), spire=True, drum=DRUM_M
    )
