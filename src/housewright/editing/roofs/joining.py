"""Roofs some bare cells as a builder would, to suit the roofs beside them.

An old roof runs on over what lengthens it or makes a wing to it. What stands against a part of a gable gets a lower
roof of its own, and so does what would cost an attic its headroom or a window.
"""

import math
from collections.abc import Iterator, Set

from msgspec.structs import replace

from housewright.editing.roofs.refitting import (
    buried_lights,
    cramped_cells,
    has_edge,
    is_module_roof,
    refitted,
    with_roof,
)
from housewright.model.building import Building
from housewright.model.geometry import Cell, neighbours
from housewright.model.kinds import OPEN_SIDED
from housewright.model.outline import rects_of, square_corners
from housewright.model.recesses import RECESSES
from housewright.model.roofs import OVERHANG_M, Roof
from housewright.model.slopes import USUAL_PITCH_DEGREES, RoofShape, is_pitched
from housewright.model.storey import Room
from housewright.stages.roofs.eaves import outline
from housewright.stages.roofs.roofing import (
    ASKED_RISE_M,
    LEAST_PITCH_DEGREES,
    at_pitch,
    flattened,
    houses,
    points_along,
    ridge_of,
    without_attic,
)
from housewright.stages.roofs.wall_heads import Head, wall_heads

LEAST_OWN_ROOF_M = 1.8  # wide. A narrower strip goes under the roof beside it
EASING_DEGREES = 5.0  # from one pitch to the next that is tried for a lower roof
GABLE_M = 0.3  # a roof that stands so much higher at a wall than its eaves would has a gable there
IN_LINE_M = 0.05  # by which a lower roof may seem to stand over the gable that it runs into


def with_roof_over(building: Building, wanted: Roof) -> Building:
    """The building with the cells of a wanted roof covered: by a roof beside them, or else by that one."""
    cells = set(wanted.cells())
    beside = sorted(_joinable(building, wanted), key=lambda roof: -_contact(roof, cells))
    if lesser := [
        roof for roof in beside if len(roof.cells()) < len(cells) and _may_be_replaced(roof, building)
    ]:
        whole = replace(wanted, rects=rects_of(cells.union(*(roof.cells() for roof in lesser))))
        if len(lesser) == len(beside) and (made := refitted(building, whole)).form == wanted.form:
            kept = tuple(roof for roof in building.roofs if roof not in lesser[1:])
            return with_roof(replace(building, roofs=kept), lesser[0], made)
    own = _own_roof(building, wanted)
    is_narrow = not square_corners(cells, math.ceil(LEAST_OWN_ROOF_M / building.cell))
    for old in beside:
        if (joined := _joined(building, old, cells, own, is_narrow)) is not None:
            return joined
    return replace(building, roofs=(*building.roofs, own))


def _joinable(building: Building, wanted: Roof) -> Iterator[Roof]:
    """Yields the roofs beside a wanted one that could run on over its cells.

    A spire, a kit's roof module, a tent's roof, and those of a bay or a porch each keep to their own rooms.
    """
    cells = set(wanted.cells())

    def sort_of(roof: Roof) -> tuple[bool, set[str]]:
        rooms = _rooms_under(building, roof) if is_bay_or_porch(building, roof) else []
        return roof.covering == "canvas", {room.id for room in rooms}

    for roof in building.roofs:
        is_beside = roof.level == wanted.level and not roof.spire and _contact(roof, cells)
        if is_beside and sort_of(roof) == sort_of(wanted) and not is_module_roof(building, roof):
            yield roof


def _rooms_under(building: Building, roof: Roof) -> list[Room]:
    cells = set(roof.cells())
    return [room for room in building.storey(roof.level).rooms if not cells.isdisjoint(room.cells())]


def is_bay_or_porch(building: Building, roof: Roof) -> bool:
    """Whether a roof is only that of a bay or a porch."""
    return all(room.kind in RECESSES or room.kind in OPEN_SIDED for room in _rooms_under(building, roof))


def _contact(roof: Roof, cells: Set[Cell]) -> int:
    return sum(near in cells for cell in roof.cells() for near in neighbours(cell))


def _may_be_replaced(roof: Roof, building: Building) -> bool:
    return not roof.pinned and not houses(roof, building.attic)


def _joined(building: Building, old: Roof, cells: set[Cell], own: Roof, is_narrow: bool) -> Building | None:
    """The building with an old roof run on over some cells, or None if their `own` roof would be better."""
    longer = replace(old, rects=rects_of(cells.union(old.cells())))
    if not is_pitched(old):
        return with_roof(building, old, longer) if is_narrow or not is_pitched(own) else None
    pitch = old.pitch or USUAL_PITCH_DEGREES
    if ridge_of(building, old, pitch) <= old.rise < (ridge := ridge_of(building, longer, pitch)):
        longer = replace(longer, rise=max(old.rise, min(math.ceil(ridge), ASKED_RISE_M)))
    longer = refitted(with_roof(building, old, longer), longer)
    if not is_pitched(longer) or cramped_cells(building, longer) - cramped_cells(building, old):
        return None
    buried = list(buried_lights(building, longer, cells))
    is_worse = longer.pitch != old.pitch or _gables(longer) < _gables(old) or buried
    if is_worse and is_pitched(own) and (not is_narrow or _gables(longer) < _gables(old)):
        return None
    if buried and (attic := building.attic):
        if any(window.pinned for window in buried):
            return None
        dormers = (d for d in longer.dormers if not any(d.span.holds(window.span) for window in buried))
        longer = replace(longer, dormers=tuple(dormers))
        building = building.with_openings({attic.level: [w for w in attic.openings if w not in buried]})
    return with_roof(building, old, longer)


def _gables(roof: Roof) -> float:
    """The length of a roof's verges, to the nearest cell."""
    pairs = (pair for ring in roof.outline for pair in zip(ring, ring[1:] + ring[:1], strict=True))
    return round(sum(math.dist(edge.start, after.start) for edge, after in pairs if edge.kind == "verge"))


def fitted_instead(building: Building, old: Roof, wanted: Roof) -> Roof:
    """A roof with its outline, to take the place of an old one over the same cells. It is no steeper than was asked."""
    others = replace(building, roofs=tuple(roof for roof in building.roofs if roof != old))
    as_asked = replace(wanted, pinned=True)
    made = refitted(others, as_asked) if houses(old, building.attic) else _own_roof(others, as_asked)
    return replace(made, pinned=old.pinned)


def _own_roof(building: Building, wanted: Roof) -> Roof:
    """A wanted roof, fitted by itself. It runs into any gable beside it, and keeps under the windows there."""
    made, main, cells = refitted(building, wanted), without_attic(building), set(wanted.cells())
    level = [RoofShape(building, r) for r in building.roofs if r.level == wanted.level and is_pitched(r)]
    if not (level and is_pitched(made)):
        return made

    def over(point: tuple[float, float]) -> float:
        return max((shape.height(*point) for shape in level if shape.is_over(*point)), default=-math.inf)

    def is_gable(head: Head) -> bool:
        tops = map(over, points_along(head, building.cell))
        return head.beyond == "level" and max(tops) > level[0].eaves + GABLE_M + _eaves_rise(level)

    rings = wall_heads(main, wanted.level, cells)
    gables = [head for ring in rings for head in ring if is_gable(head)]
    leaning = [
        [head._replace(beyond="taller") if head in gables else head for head in ring] for ring in rings
    ]
    pitch = made.pitch or USUAL_PITCH_DEGREES
    may_lean = gables and not any(head.beyond == "taller" for ring in rings for head in ring)
    for lean in (True, False) if may_lean else (False,):
        steps = range(lean, int((pitch - LEAST_PITCH_DEGREES) / EASING_DEGREES) + 1)
        for lower in (at_pitch(made, pitch - step * EASING_DEGREES) for step in steps):
            lower = replace(lower, outline=outline(main, lower, leaning, guttered=False)) if lean else lower
            if not has_edge(lower, "eaves"):
                break
            shape = RoofShape(building, lower)
            points = (point for head in gables for point in points_along(head, building.cell))
            is_under = not lean or all(shape.height(*point) <= over(point) + IN_LINE_M for point in points)
            if is_under and not any(buried_lights(building, lower, cells)):
                return lower
    return flattened(wanted)


def _eaves_rise(shapes: list[RoofShape]) -> float:
    """How far the steepest of some roofs rises from its eaves to the line of the wall under them."""
    return max(shape.steepest * (shape.outward + OVERHANG_M) for shape in shapes)
