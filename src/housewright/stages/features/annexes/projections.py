"""Balconies and oriels, which hang from the wall of an upper storey."""

from collections.abc import Iterator
from functools import partial
from random import Random

from housewright.errors import DoesNotFit
from housewright.model.brief import Wish
from housewright.model.geometry import Rect, Side, Span
from housewright.model.limits import MAX_PROJECTION_M
from housewright.model.openings import OpeningKind, double_door_cells
from housewright.model.plan import Draft
from housewright.model.storey import Room
from housewright.stages.features.annexes import Annex, Place, off_centre, on_wall, with_annex
from housewright.stages.features.annexes.recesses import (
    BOWED_SHARE,
    OFF_CENTRE_COST,
    SIDE_COSTS,
    bay_places,
    cells_between,
    room_cost,
    with_recesses,
)
from housewright.stages.features.annexes.siting import add_annexes
from housewright.stages.frontage import Frontage, frontages

BALCONY_M = (3.0, 4.6)  # wide

# The costs of a balcony's place, beside those that it shares with a bay.
OVER_THE_HALL_COST = -2.5  # on the front, where the door will be
PORCH_COST = -2.0  # in all, on top of a portico
WIDE_DOOR_COST = 2.0  # where two cells are too wide for a door


def add_oriels(draft: Draft, wish: Wish, rng: Random) -> Draft:
    places = partial(bay_places, wish=wish, kind="oriel", bowed=rng.random() < BOWED_SHARE)
    return add_annexes(draft, wish, rng, places, with_recesses, _refusal(draft, "oriels"))


def add_balconies(draft: Draft, wish: Wish, rng: Random) -> Draft:
    places = partial(balcony_places, wish=wish)
    return add_annexes(draft, wish, rng, places, with_balconies, _refusal(draft, "balconies"))


def _refusal(draft: Draft, things: str) -> str:
    """Says what some things need. Raises `DoesNotFit` at once if the building has no upper storey for them."""
    if len(draft.building.main_storeys) == 1 and not draft.building.modules:
        raise DoesNotFit(
            f"Only an upper storey has {things}, and this building has none. Give it storeys = 2."
        )
    return (
        f"There is no place for so many {things}. Each needs open air before 3 m of an upper room's wall, with no roof "
        "under it, and must leave that room a window."
    )


def balcony_places(draft: Draft, wish: Wish) -> Iterator[Place]:
    building = draft.building
    ground, cell = building.ground_storey, building.cell
    depth = max(1, int(MAX_PROJECTION_M / cell))
    yield from _over_porches(draft)
    shapes = {
        width: Annex.against_wall(Rect(0, -depth, width, depth).cells(), width)
        for width in cells_between(BALCONY_M, cell)[:2]
    }
    for storey in building.main_storeys[1:]:
        for wall in frontages(building, storey):
            if (cost := room_cost(building, wall.room, wish)) is None:
                continue
            for width, shape in shapes.items():
                for move, span in on_wall(wall, width):
                    under = ground.room_at.get(wall.inside(span)[width // 2])
                    is_over_hall = wall.facing is Side.SOUTH and under is not None and under.kind == "hall"
                    own = SIDE_COSTS[wall.facing] + storey.level + OFF_CENTRE_COST * off_centre(wall, span)
                    own += OVER_THE_HALL_COST * is_over_hall
                    own += WIDE_DOOR_COST * (_door_cells(width) > double_door_cells(cell))
                    yield Place(cost + own, shape, move, [storey.level], "balcony")


def _over_porches(draft: Draft) -> Iterator[Place]:
    """Yields the top of each portico that has a storey behind it, and no pediment of its own."""
    ground, *upper = draft.building.main_storeys
    for porch in (room.rects[0] for room in ground.rooms if room.kind == "portico"):
        for side in Side if upper and not ground.pediments else ():
            wall, depth = porch.side(side), porch.length(side)
            door = wall.middle(_door_cells(wall.length))
            room = upper[0].room_at.get(door.cells_on(side)[0])
            if room and draft.building.brief.kind(room.kind).access != "closet":
                shape = Annex.against_wall(Rect(0, -depth, wall.length, depth).cells(), wall.length)
                for move, _ in on_wall(Frontage(room, wall, side.opposite, None), wall.length):
                    if upper[0].rooms_beside(door) == [room] * door.length:
                        yield Place(PORCH_COST, shape, move, [upper[0].level], "balcony")


def _door_cells(width: int) -> int:
    """The width of the door that stands in the very middle of a balcony."""
    return 2 - width % 2


def with_balconies(draft: Draft, place: Place, group: list[Annex]) -> Draft:
    building, (level,) = draft.building, place.levels
    for annex in group:
        wall, floor = annex.joint[0].part(0, len(annex.joint)), Rect.around(annex.cells)
        ways: list[tuple[OpeningKind, Span]] = [("door", wall.middle(_door_cells(wall.length)))]
        ways += [("rail", span) for span in map(floor.side, Side) if span != wall]
        room = Room("", place.kind, (), roofed=False, projects=True)
        building = with_annex(building, level, annex, room, ways)
    return Draft(building, draft.plan)
