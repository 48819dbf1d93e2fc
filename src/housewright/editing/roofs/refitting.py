"""Fits one roof again to the walls that are now under it and beside it, and finds what that would cost an attic."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from msgspec.structs import replace

from housewright.model.building import Building
from housewright.model.geometry import Cell
from housewright.model.headroom import Headroom
from housewright.model.heights import SLAB_M, sill_and_head
from housewright.model.roofs import WIDEST_DORMER_M, Dormer, Roof
from housewright.model.slopes import USUAL_PITCH_DEGREES, RoofShape, is_pitched
from housewright.model.storey import Opening
from housewright.model.style import RoofCustom
from housewright.solids.exits import modules_of
from housewright.stages.features.attics.roofs import PITCHES_DEGREES, STEEPEST_DEGREES
from housewright.stages.roofs.roof_styles import choose_roof
from housewright.stages.roofs.roofing import fitted, flattened, without_attic
from housewright.stages.roofs.skyline import Skyline
from housewright.stages.roofs.wall_heads import wall_heads


def usual_roof(building: Building, rng: Random) -> RoofCustom:
    """How a building is roofed: as its largest roof is, with what that leaves open taken from its climate."""
    custom = choose_roof(building, rng)
    plain = (roof for roof in building.roofs if not roof.spire and roof.covering != "canvas")
    main = max(plain, key=lambda roof: (len(roof.cells()), roof.level), default=None)
    if main is None:
        return custom
    # A flat roof under a higher one may have been flattened to spare a window, and is then no model.
    highest = max(roof.level for roof in building.roofs if not roof.spire)
    return replace(custom, form=main.form) if main.form != "flat" or main.level == highest else custom


def with_roof(building: Building, old: Roof, new: Roof) -> Building:
    """The building with one roof in place of another."""
    return replace(building, roofs=tuple(new if roof == old else roof for roof in building.roofs))


def has_edge(roof: Roof, kind: str) -> bool:
    """Whether a roof's outline has eaves, a verge, which makes a gable, or an abutment."""
    return any(edge.kind == kind for ring in roof.outline for edge in ring)


def is_module_roof(building: Building, roof: Roof) -> bool:
    return any((roof.level, roof.rects) == (p.level, (p.rect,)) for p, _ in modules_of(building, "roof"))


def refitted(building: Building, roof: Roof) -> Roof:
    """A roof with a new outline, and lower if it must be. One that holds an attic is steeper if that saves headroom."""
    if roof.spire or roof.form == "flat":
        return roof
    main = without_attic(building)
    others = [other for other in building.roofs if set(other.rects).isdisjoint(roof.rects)]
    heads = wall_heads(main, roof.level, set(roof.cells()))
    roof = roof if roof.outline else replace(roof, dormers=tuple(_dormers_wanted(building, roof)))
    made = fitted(main, roof, others, heads)
    if _rises_into_a_room(main, made):
        made = flattened(roof)
    if not roof.pinned and cramped_cells(building, made):
        pitch = roof.pitch or USUAL_PITCH_DEGREES
        steeper = [each for each in (*PITCHES_DEGREES, STEEPEST_DEGREES) if each > pitch]
        forms = dict.fromkeys((roof.form, roof.form if roof.outline else "gabled"))
        choices = (replace(roof, form=form, pitch=each) for each in (pitch, *steeper) for form in forms)
        roomy = [fitted(main, choice, others, heads) for choice in islice(choices, 1, None)]
        best = min([made, *roomy], key=lambda choice: len(cramped_cells(building, choice)))
        made = made if roof.outline and cramped_cells(building, best) else best
    return replace(_without_lost_dormers(building, made), pinned=roof.pinned)


def _dormers_wanted(building: Building, roof: Roof) -> Iterator[Dormer]:
    """Yields a dormer for each window of an attic that would be under a new roof."""
    attic, cells = building.over(roof.level), set(roof.cells())
    for window in (way for way in attic.openings if attic.attic and way.is_window):
        for side in window.span.sides:
            is_outer = attic.room_at.keys().isdisjoint(window.span.cells_on(side))
            is_narrow = window.span.length * building.cell <= WIDEST_DORMER_M
            if is_outer and is_narrow and cells.issuperset(window.span.cells_on(side.opposite)):
                yield Dormer(window.span, side)


def _without_lost_dormers(building: Building, roof: Roof) -> Roof:
    """A roof without the dormers that are in its gables, where a plain window will do."""
    shapes = RoofShape(building, roof).dormers if is_pitched(roof) else []
    return replace(roof, dormers=tuple(each.dormer for each in shapes if each.back))


def _rises_into_a_room(building: Building, roof: Roof) -> bool:
    """Whether a roof reaches a room that hangs over it from a higher storey."""
    higher = [storey for storey in building.storeys if storey.level > roof.level + 1]
    if not (higher and is_pitched(roof)):
        return False
    shape, size = RoofShape(building, roof), building.cell
    return any(
        shape.height((x + 0.5) * size, (y + 0.5) * size) > storey.elevation - SLAB_M
        for storey in higher
        for x, y in storey.room_at.keys() & roof.cells()
    )


def cramped_cells(building: Building, roof: Roof) -> set[Cell]:
    """The cells of a building's attic under a roof in which there would be no room to stand."""
    attic = building.attic
    if attic is None or attic.level != roof.level + 1:
        return set()
    cells = attic.room_at.keys() & roof.cells()
    if not (cells and is_pitched(roof)):
        return cells
    headroom = Headroom(replace(building, roofs=(roof,)), attic)
    return {cell for cell in cells if not headroom.stands(cell)}


def buried_lights(building: Building, roof: Roof, new: set[Cell]) -> Iterator[Opening]:
    """Yields the attic's windows that look out over some new cells of a roof, and have that above their sills."""
    attic = building.attic
    if attic is None or attic.level != roof.level + 1:
        return
    skyline = Skyline(building, attic, [roof])
    for window in (way for way in attic.openings if way.is_window):
        sides = (side for side in window.span.sides if not new.isdisjoint(window.span.cells_on(side)))
        sill, _ = sill_and_head(window, attic, building.cell)
        if any(max(skyline.against(window.span, side)) > sill for side in sides):
            yield window
