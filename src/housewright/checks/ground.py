"""Checks that a building meets its ground: the undercroft fits, nothing floats, and no opening is buried."""

from collections.abc import Iterator

from housewright.checks.fault import Fault, named
from housewright.checks.survey import Survey
from housewright.model.building import Building
from housewright.model.geometry import Cell, cells_of
from housewright.model.ground import Ground, Undercroft
from housewright.model.heights import sill_and_head
from housewright.model.limits import MAX_PODIUM_M
from housewright.model.storey import Storey
from housewright.model.thickness import Thickness

LEVEL_M = 0.005  # lets heights be written to the centimetre


def faults(survey: Survey) -> Iterator[Fault]:
    building, storey = survey.building, survey.storeys.get(0)
    ground, undercroft = building.ground, building.undercroft
    if storey is None or not storey.rooms:
        return
    if undercroft:
        yield from _footprint(storey, undercroft)
        yield from _levels(storey, ground, undercroft)
    elif ground:
        yield Fault("undercroft", "the building stands on uneven ground, and has no undercroft", 0)
    if ground:
        for each in building.storeys:
            yield from _buried(building, ground, each)


def _footprint(storey: Storey, undercroft: Undercroft) -> Iterator[Fault]:
    cells = set(cells_of(undercroft.rects))
    if bare := storey.room_at.keys() - cells:
        room = storey.room_at[min(bare)]
        yield Fault("undercroft", f"{named(room)} has no undercroft under it", 0, min(bare))
    if spare := cells - storey.room_at.keys():
        yield Fault("undercroft", "the undercroft reaches past the building's footprint", 0, min(spare))


def _levels(storey: Storey, ground: Ground | None, undercroft: Undercroft) -> Iterator[Fault]:
    heights: dict[Cell, list[float]] = {
        (x, y): [ground.at(x + dx, y + dy) if ground else 0.0 for dx in (0, 1) for dy in (0, 1)]
        for x, y in storey.room_at
    }
    summit, hollow = max(heights, key=lambda c: max(heights[c])), min(heights, key=lambda c: min(heights[c]))
    high, low, top = max(heights[summit]), min(heights[hollow]), undercroft.top
    if abs(top - high) > LEVEL_M:
        message = f"the undercroft's top is at {top:g} m, and the highest ground under it at {high:g} m"
        yield Fault("undercroft-top", message, 0, summit)
    if undercroft.bottom > low + LEVEL_M:
        message = f"the undercroft's bottom is {undercroft.bottom - low:g} m above the ground"
        yield Fault("floating", message, 0, hollow)
    if ground and storey.elevation < high - LEVEL_M:
        message = f"the floor is at {storey.elevation:g} m, under the ground at {high:g} m"
        yield Fault("ground-storey", message, 0, summit)
    elif ground and storey.elevation > top + MAX_PODIUM_M + LEVEL_M:
        message = f"the floor is {storey.elevation - top:g} m above the undercroft, and a podium is at most"
        yield Fault("floating", f"{message} {MAX_PODIUM_M:g} m high", 0, summit)


def _buried(building: Building, ground: Ground, storey: Storey) -> Iterator[Fault]:
    """Yields a fault for each opening whose sill is under the ground anywhere in the thickness of its wall.

    A yard is level, and buries nothing.
    """
    reach = Thickness.of(building).outward / building.cell
    footprint = building.ground_storey.room_at
    for opening in storey.openings if not storey.below_ground else ():
        sill = storey.elevation + sill_and_head(opening, storey, building.cell)[0]
        for edge, pair in zip(opening.span.edges(), opening.span.flanks(), strict=True):
            outward = [side for side, cell in zip(edge.sides, pair, strict=True) if cell not in footprint]
            if len(outward) != 1:
                continue
            dx, dy = (reach * step for step in outward[0].step)
            ends = (edge[:2], edge[2:])
            bank = max(ground.at(x + dx * out, y + dy * out) for x, y in ends for out in (0, 1))
            if bank > sill + LEVEL_M:
                message = f"the ground outside {named(opening)} is {bank - sill:.3g} m above its sill"
                yield Fault("buried", message, storey.level, pair[0] if pair[0] in footprint else pair[1])
                break
