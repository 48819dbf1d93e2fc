"""Checks that an attic is the top storey, lies within a pitched roof, and has room to stand and to pass.

Its windows must be in a gable or a dormer, and each dormer must have the attic behind it and a roof to run into.
"""

from collections.abc import Iterator

from housewright.checks.fault import Fault, named
from housewright.checks.survey import TOLERANCE_M, Survey
from housewright.model.building import Building
from housewright.model.geometry import Cell, Side
from housewright.model.headroom import BODY_HEIGHT_M, STANDING_M, Headroom
from housewright.model.heights import sill_and_head
from housewright.model.slopes import Point
from housewright.model.storey import Opening, Storey
from housewright.model.thickness import Thickness, door_width
from housewright.model.wall_lines import BODY_RADIUS_M

LEAST_DOORWAY_M = 1.9  # clear, from jamb to jamb


def faults(survey: Survey) -> Iterator[Fault]:
    building = survey.building
    for storey in (storey for storey in building.storeys if storey.attic):
        if not storey.above_ground or storey.level < max(survey.storeys):
            yield Fault("attic-storey", "an attic must be the top storey, over one that is not", storey.level)
            continue
        headroom = Headroom(building, storey)
        if bare := storey.room_at.keys() - {cell for shape in headroom.shapes for cell in shape.roof.cells()}:
            message = f"{named(storey.room_at[min(bare)])} is in an attic, but under no pitched roof"
            yield Fault("attic-roof", message, storey.level, min(bare))
            continue
        yield from _floor(survey, storey, headroom)
        yield from _dormers(storey, headroom)
        for opening in storey.openings:
            yield from _opening(building, storey, opening, headroom)
        for chimney in building.chimneys:
            if room := storey.room_at.get(chimney.at):
                message = f"a chimney rises through {named(room)}, whose rects must leave out its cell"
                yield Fault("chimney-in-attic", message, storey.level, chimney.at)
    for roof in building.roofs:
        if roof.dormers and not building.over(roof.level).attic:
            yield Fault("dormer", "a roof has a dormer, but no attic", roof.level, roof.dormers[0].span[:2])


def _floor(survey: Survey, storey: Storey, headroom: Headroom) -> Iterator[Fault]:
    """Yields a fault for the first cell of each room where one can't stand, or can't step to the next."""
    size = survey.building.cell

    def flaw(cell: Cell) -> str | None:
        if (clear := headroom.over(cell)) < STANDING_M - TOLERANCE_M:
            return f"has {max(clear, 0):.2f} m of headroom, and must have {STANDING_M:g} m"
        if clear - max(size / 2, BODY_RADIUS_M) * headroom.steepest >= BODY_HEIGHT_M:
            return None
        clear = headroom.over(cell, BODY_RADIUS_M)
        for side in (Side.EAST, Side.SOUTH):
            if storey.room_at.get(side.of(cell)) is storey.room_at[cell]:
                (x, y), (dx, dy) = cell, side.step
                clear = min(clear, headroom.at(((x + 0.5 + dx / 2) * size, (y + 0.5 + dy / 2) * size), cell))
        if clear < BODY_HEIGHT_M - TOLERANCE_M:
            return f"has {max(clear, 0):.2f} m of headroom where a person of {BODY_HEIGHT_M:g} m must pass"
        return None

    for room in storey.rooms:
        for cell in room.cells():
            if found := flaw(cell):
                yield Fault("attic-headroom", f"{named(room)} {found}", storey.level, cell)
                break


def _dormers(storey: Storey, headroom: Headroom) -> Iterator[Fault]:
    for shape in headroom.shapes:
        for each in shape.dormers:
            span, facing = each.dormer.span, each.dormer.facing
            inside = span.cells_on(facing.opposite)
            is_outer = storey.room_at.keys().isdisjoint(span.cells_on(facing))
            if not (is_outer and all(cell in storey.room_at for cell in inside)):
                message = "a dormer's face is not in an outer wall of the attic"
                yield Fault("dormer", message, storey.level, inside[0])
            elif not each.meets_roof:
                yield Fault("dormer", "a dormer is higher than the roof behind it", storey.level, inside[0])


def _opening(building: Building, storey: Storey, opening: Opening, headroom: Headroom) -> Iterator[Fault]:
    if not (inside := [cell for cell in opening.span.beside() if cell in storey.room_at]):
        return
    span, cell = opening.span, inside[0]
    sill, head = sill_and_head(opening, storey, building.cell)
    clear = min(headroom.at(jamb, cell) for jamb in _jambs(building, opening))
    if opening.passable and opening.has_lintel and clear < LEAST_DOORWAY_M - TOLERANCE_M:
        message = (
            f"the roof leaves {named(opening)} {max(clear, 0):.2f} m high, and it needs {LEAST_DOORWAY_M:g} m"
        )
        yield Fault("attic-headroom", message, storey.level, cell)
    elif len(inside) <= span.length:
        faces = {
            edge for shape in headroom.shapes for each in shape.roof.dormers for edge in each.span.edges()
        }
        outside = set(span.beside()).difference(inside)
        in_gable = not any(map(building.under(storey.level).is_indoors, outside))
        if not (in_gable or faces.issuperset(span.edges())):
            message = f"{named(opening)} opens into the roof, and not through a gable or a dormer"
            yield Fault("attic-window", message, storey.level, cell)
        elif sill < head and clear < head - TOLERANCE_M:
            message = f"the roof comes {head - clear:.2f} m under the head of {named(opening)}"
            yield Fault("attic-window", message, storey.level, cell)


def _jambs(building: Building, opening: Opening) -> list[Point]:
    span, size = opening.span, building.cell
    middle = (span.start + span.length / 2) * size
    half = door_width(span.length, size, Thickness.of(building)) / 2
    return [
        (at, span.line * size) if span.horizontal else (span.line * size, at)
        for at in (middle - half, middle + half)
    ]
