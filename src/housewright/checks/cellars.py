"""Checks that cellars lie under the house, can be stood in, and meet the ground at their doors, hatches and wells."""

from collections.abc import Iterator

from housewright.checks.fault import Fault, corner, named
from housewright.checks.survey import Survey
from housewright.model.building import Building
from housewright.model.cellars import DOORSTEP_M, HATCH_KERB_M, ground_along, outlets, outside_hatches
from housewright.model.geometry import Cell, Rect, cells_of
from housewright.model.heights import ceiling_of
from housewright.model.levels import GROUND_LEVEL
from housewright.model.outline import square_corners
from housewright.model.storey import Storey

HEADROOM_M = 2.0
WIDEST_TUNNEL_M = 2.0  # of what reaches out past the house
LEVEL_M = 0.005  # lets heights be written to the centimetre


def faults(survey: Survey) -> Iterator[Fault]:
    building, ground = survey.building, survey.storeys.get(GROUND_LEVEL)
    if not (building.cellars and ground):
        return
    stepped = set(cells_of(flight.rect for flight in ground.outside_flights))
    for storey in building.cellars:
        if ceiling_of(storey) < HEADROOM_M - LEVEL_M:
            message = f"the cellar's ceiling is {ceiling_of(storey):.2f} m high, and must be {HEADROOM_M:g} m"
            yield Fault("cellar-headroom", message, storey.level)
        yield from _strays(survey, storey, ground)
        yield from _outlets(building, storey, stepped)
    yield from _hatches(survey, stepped)


def _strays(survey: Survey, storey: Storey, ground: Storey) -> Iterator[Fault]:
    """Yields a fault for each room that lies out past the house, unless it is a tunnel, a way out or a secret."""
    building, neighbours = survey.building, set(survey.building.neighbours)
    too_wide = int(WIDEST_TUNNEL_M / building.cell) + 1
    for room in storey.rooms:
        outside = {cell for cell in room.cells() if cell not in ground.room_at}
        wide = square_corners(outside, too_wide)
        if wide and room.id not in survey.hidden:
            message = (
                f"{named(room)} lies past the house, where only a tunnel up to {WIDEST_TUNNEL_M:g} m wide may"
            )
            yield Fault("cellar-outside", message, storey.level, min(wide))
        if not outside.isdisjoint(neighbours):
            yield Fault("cellar-outside", f"{named(room)} runs under a neighbour", storey.level, corner(room))


def _outlets(building: Building, storey: Storey, stepped: set[Cell]) -> Iterator[Fault]:
    higher = [other for other in building.storeys if storey.level < other.level <= GROUND_LEVEL]
    for opening, _, rect, facing in outlets(storey):
        place, cells = opening.span.cells_on(facing.opposite)[0], rect.cells()
        rooms = [room for other in higher for cell in cells if (room := other.room_at.get(cell))]
        rooms = [room for room in rooms if room.indoors or opening.passable]
        cover = named(rooms[0]) if rooms else None if stepped.isdisjoint(cells) else "outside steps"
        if opening.is_window and cover:
            yield Fault(
                "light-well", f"{named(opening)} gets no light, as it is under {cover}", storey.level, place
            )
        elif opening.passable:
            along = ground_along(building, opening.span)
            drop = storey.elevation - sum(along) / len(along)
            if rooms or max(along) > storey.elevation + LEVEL_M:
                yield Fault(
                    "opens-onto-nothing", f"{named(opening)} opens into the earth", storey.level, place
                )
            elif drop > DOORSTEP_M + LEVEL_M:
                message = (
                    f"{named(opening)} is {drop:.2f} m above the ground, and a doorstep is {DOORSTEP_M:g} m"
                )
                yield Fault("opens-onto-nothing", message, storey.level, place)
            elif cover:
                yield Fault(
                    "steps-blocked", f"outside steps stand before {named(opening)}", storey.level, place
                )


def _hatches(survey: Survey, stepped: set[Cell]) -> Iterator[Fault]:
    building, floor = survey.building, survey.storeys[GROUND_LEVEL].elevation
    doorways = {cell for edge in survey.passages[GROUND_LEVEL] for cell in edge}
    for stair in outside_hatches(building):
        cells = [*stair.cells(), stair.head]
        if covered := stepped.intersection(cells):
            yield Fault("hatch-blocked", "outside steps stand on the hatch", GROUND_LEVEL, min(covered))
        elif before := doorways.intersection(stair.cells()):
            yield Fault("hatch-blocked", "the hatch lies in a doorway", GROUND_LEVEL, min(before))
        heights = building.ground.under([Rect(*stair.head, 1, 1)]) if building.ground else [0.0]
        if min(heights) > floor + LEVEL_M or max(heights) < floor - HATCH_KERB_M - LEVEL_M:
            message = (
                f"the hatch is at {floor:g} m, and the ground at its head must be at most {HATCH_KERB_M:g} m lower "
                f"and no higher, not at {min(heights):g} m"
            )
            yield Fault("hatch-level", message, GROUND_LEVEL, stair.head)
