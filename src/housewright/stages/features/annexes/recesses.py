"""Bays and apses: recesses with true round or slanted walls, which open from a room through an arch."""

from collections.abc import Iterator
from functools import partial
from random import Random

from msgspec.structs import replace

from housewright.model.brief import Wish
from housewright.model.building import Building
from housewright.model.geometry import Side
from housewright.model.outline import rects_of
from housewright.model.plan import Draft
from housewright.model.roofs import Roof
from housewright.model.storey import Room
from housewright.stages.features.annexes import Annex, Place, off_centre, on_wall, with_annex
from housewright.stages.features.annexes.figures import canted, half_round
from housewright.stages.features.annexes.siting import add_annexes
from housewright.stages.features.annexes.towers import is_polygonal
from housewright.stages.frontage import frontages

BAY_M = (3.0, 4.6)  # wide
BAY_ROOF_DEGREES = 16.0  # so low that it keeps under the sill of the window above
BOWED_SHARE = 0.3  # of houses whose bays are round, and not canted
APSE_M = (3.0, 9.0)  # wide
APSE_SHARE = 0.7  # of the width of its wall, at best

# The costs of a place. Oriels and balconies share the first few.
SIDE_COSTS = {Side.SOUTH: 0.0, Side.NORTH: 1.0, Side.EAST: 1.5, Side.WEST: 1.5}
OFF_CENTRE_COST = 1.5  # for each cell
WIDTH_COST = 5.0  # times the share of its wall that a bay or an oriel takes
PRIVATE_ROOM_COST, HUMBLE_ROOM_COST = 2.0, 8.0
SMALL_ROOM_COST = 20.0  # divided by the room's area in m²
APSE_COSTS = {"sanctuary": 0, "nave": 0, "chapel": 0, "great hall": 3, "salon": 5, "ballroom": 5}
OTHER_APSE_COST = 10.0
LONG_WALL_COST = 2.5  # for an apse that is not at the end of its room
APSE_FRONT_COST = 2.0
APSE_WIDTH_COST = 4.0  # times the share of its wall by which it is too wide or too narrow


def add_bays(draft: Draft, wish: Wish, rng: Random) -> Draft:
    places = partial(bay_places, wish=wish, kind="bay", bowed=rng.random() < BOWED_SHARE)
    refusal = (
        "There is no place for so many bays. Each needs open ground before 3 m of a room's wall, and must leave that "
        "room a window."
    )
    return add_annexes(draft, wish, rng, places, with_recesses, refusal)


def add_apse(draft: Draft, wish: Wish, rng: Random) -> Draft:
    places = partial(apse_places, wish=wish, polygonal=is_polygonal(draft.building, rng))
    refusal = (
        "There is no place for an apse. It needs open ground before 3 m of the wall of a chapel, a hall or another "
        "large room."
    )
    return add_annexes(draft, wish, rng, places, with_recesses, refusal, "set apse = false")


def room_cost(building: Building, room: Room, wish: Wish) -> float | None:
    """The cost of giving a room a bay, an oriel or a balcony, or None if it is not to have one."""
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
    widths = cells_between(BAY_M, building.cell)[:2]
    bows = [half_round(width, building.cell) for width in widths if bowed]
    shapes = [bow for bow in bows if bow][: 1 if kind == "oriel" else None]
    shapes = shapes or [shape for width in widths if (shape := canted(width, building.cell))]
    for storey in building.main_storeys:
        for wall in frontages(building, storey) if storey.on_ground == (kind == "bay") else ():
            if (cost := room_cost(building, wall.room, wish)) is not None:
                cost += SIDE_COSTS[wall.facing] + storey.level
                for shape in shapes:
                    for move, span in on_wall(wall, len(shape.base)):
                        own = OFF_CENTRE_COST * off_centre(wall, span)
                        own += WIDTH_COST * span.length / wall.span.length
                        yield Place(cost + own, shape, move, [storey.level], kind)


def apse_places(draft: Draft, wish: Wish, polygonal: bool) -> Iterator[Place]:
    building = draft.building
    for wall in frontages(building, ground := building.ground_storey):
        room, length = wall.room, wall.span.length
        cost: float | None = APSE_COSTS.get(room.kind)
        if cost is None and wish.firm and (own_cost := room_cost(building, room, wish)) is not None:
            cost = OTHER_APSE_COST + own_cost
        if cost is None:
            continue
        body = room.rects[0]
        is_end = body.length(wall.facing) >= body.side(wall.facing).length
        siting = LONG_WALL_COST * (not is_end) + APSE_FRONT_COST * (wall.facing is Side.SOUTH)
        for width in cells_between(APSE_M, building.cell):
            if width <= length and (shape := half_round(width, building.cell, polygonal)):
                misfit = APSE_WIDTH_COST * abs(width / length - APSE_SHARE)
                for move, span in on_wall(wall, width):
                    if (off := off_centre(wall, span)) < 1:
                        own = misfit + OFF_CENTRE_COST * off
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
            roof = Roof(level, rects_of(annex.cells), "hipped", pitch)
            building = replace(building, roofs=(*building.roofs, roof))
    return Draft(building, draft.plan)
