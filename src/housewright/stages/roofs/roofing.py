"""Roofs and chimneys, over whatever no storey covers.

Each connected part of a storey's top gets one roof. One that stands against a taller part is lowered, then
made steep over a door, then made to fall toward that wall, and at last made flat, until it spoils no opening
and leaves no lived-in room dark.
"""

import math
from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from housewright.model.building import Building
from housewright.model.geometry import Cell, regions, stretches
from housewright.model.heights import ceiling_of, sill_and_head
from housewright.model.openings import WINDOW_SILL_M
from housewright.model.outline import rects_of
from housewright.model.plan import Plan
from housewright.model.roofs import OVERHANG_M, Covering, Roof
from housewright.model.slopes import USUAL_PITCH_DEGREES, RoofShape, gradient_of
from housewright.model.storey import Opening, Storey
from housewright.model.style import RoofCustom
from housewright.stages.frontage import Frontage, frontages, window_cells, window_edges
from housewright.stages.roofs.chimneys import add_chimneys
from housewright.stages.roofs.eaves import outline
from housewright.stages.roofs.roof_styles import choose_roof, roof_rules
from housewright.stages.roofs.skyline import CLEARANCE_M, Skyline
from housewright.stages.roofs.wall_heads import Head, wall_heads

RISE_M = 5.0  # a roof that would be higher is made less steep, or given a flat top
ASKED_RISE_M = 9.0  # where the pitch was asked for, and so is kept
STEEP_RISE_M = 6.2  # of a roof that holds an attic
FLAT_TOP_RISE_M = 3.8
EASING = 0.72  # the least share of its pitch that a deep building's roof keeps
UNDER_EAVES_M = 0.35  # from a lower roof to the ceiling of the storey that it runs into
LEAST_PITCH_DEGREES = 12.0
LEAST_THATCH_DEGREES = 30.0
GUTTERED_DEGREES = 30.0
LOFT_DEGREES = (38.0, 45.0, 52.0)
EAVES_M = OVERHANG_M + 0.45  # from the grid line, over the thickest usual wall
SPIRE_COVERINGS: dict[Covering, Covering] = {
    "thatch": "shingles"
}  # where a spire is not covered as the house is


def add_roofs(building: Building, plan: Plan, rng: Random) -> Building:
    """A roof that the building has keeps its form, pitch and covering, over those of its cells that are bare.

    A spire keeps its outline too, as does the roof that an attic lies in. The attic itself covers nothing.
    """
    custom = choose_roof(building, rng)
    main = without_attic(building)
    roofs: list[Roof] = []
    for storey in main.main_storeys:
        for wanted in wanted_roofs(main, storey, custom):
            is_settled = wanted.spire or (wanted in building.roofs and houses(wanted, building.attic))
            roofs.append(wanted if is_settled else fitted(main, wanted, roofs))
    building = replace(building, roofs=tuple(roofs))
    return add_chimneys(building, hearth_kinds(custom), plan.mirrors)


def hearth_kinds(custom: RoofCustom) -> tuple[str, ...]:
    """The kinds of room that have chimneys, in the order in which they get them."""
    return roof_rules().fires + roof_rules().warmed * custom.heated


def without_attic(building: Building) -> Building:
    """The building as its roofs see it. An attic covers nothing, and is no wall for a roof to run into."""
    return replace(building, storeys=tuple(storey for storey in building.storeys if not storey.attic))


def houses(roof: Roof, attic: Storey | None) -> bool:
    """Whether an attic lies within a roof."""
    return bool(attic and roof.outline and not attic.room_at.keys().isdisjoint(roof.cells()))


def cells_to_roof(building: Building, storey: Storey) -> set[Cell]:
    """The cells of a storey's roofed rooms that have no storey over them."""
    above = building.over(storey.level).room_at
    return {cell for cell, room in storey.room_at.items() if room.covered and cell not in above}


def wanted_roofs(building: Building, storey: Storey, custom: RoofCustom) -> Iterator[Roof]:
    """The roofs that a storey would have if nothing stood beside them. Their outlines are yet to be found."""
    above, bare = building.over(storey.level).room_at, cells_to_roof(building, storey)
    if not bare:
        return
    asked = [roof for roof in building.roofs if roof.level == storey.level]
    tent = {cell for room in storey.rooms if room.construction == "tent" for cell in room.cells()}
    lots = [(roof, set(roof.cells())) for roof in asked]
    lots.append((Roof(storey.level, (), building.brief.roof or "hipped", covering="canvas"), tent))
    if above and not storey.pediments:  # a pitched roof on a porch would blank the windows over the door
        porch = {cell for room in storey.rooms if room.kind == "portico" for cell in room.cells()}
        lots.append((Roof(storey.level, (), "flat"), porch))
    lots.append((Roof(storey.level, (), custom.form), set(bare)))
    for roof, cells in lots:
        for region in regions(sorted(cells & bare)):
            part = replace(roof, rects=rects_of(region))
            if roof.spire:
                yield replace(
                    part, covering=roof.covering or SPIRE_COVERINGS.get(custom.covering, custom.covering)
                )
            else:
                yield flattened(part) if roof.form == "flat" else _pitched(building, part, custom)
        bare -= cells


def flattened(roof: Roof) -> Roof:
    return Roof(roof.level, roof.rects, covering="canvas" if roof.covering == "canvas" else None)


def _pitched(building: Building, roof: Roof, custom: RoofCustom) -> Roof:
    pitch, rise = roof.pitch or custom.pitch, roof.rise if roof.outline else ASKED_RISE_M
    if not (roof.pitch or building.brief.pitch):
        eased = math.degrees(math.atan(RISE_M / (_span(building, roof) / 2 + EAVES_M)))
        if eased >= EASING * pitch:
            pitch, rise = min(pitch, math.floor(eased)), RISE_M + 1
        else:
            rise = FLAT_TOP_RISE_M
    roof = replace(roof, covering=roof.covering or custom.covering, rise=rise)
    return at_pitch(roof, pitch) if roof.pitch else replace(roof, pitch=float(pitch))


def at_steep_pitch(building: Building, roof: Roof, pitch: float) -> Roof:
    """A roof at a pitch that is not to be eased. A deep one gets a flat top instead."""
    is_deep = ridge_of(building, roof, pitch) > STEEP_RISE_M
    return replace(roof, pitch=pitch, rise=FLAT_TOP_RISE_M if is_deep else STEEP_RISE_M)


def ridge_of(building: Building, roof: Roof, pitch: float) -> float:
    """How far a roof would rise above its eaves at some pitch, if it had no flat top."""
    return (_span(building, roof) / 2 + EAVES_M) * gradient_of(pitch)


def _span(building: Building, roof: Roof) -> float:
    """Of its main body, in metres: the shorter way, or else along the party walls."""
    body = roof.rects[0]
    along = {body.side(side).length for side in building.brief.blind}
    return min(along or {body.w, body.h}) * building.cell


def fitted(building: Building, roof: Roof, others: list[Roof], heads: list[list[Head]] | None = None) -> Roof:
    """A wanted roof with its outline, in the first form that spares the storeys above.

    `heads` are those of the walls under it, if they have been found already.
    """
    if roof.form == "flat":
        return roof
    heads = heads or wall_heads(building, roof.level, set(roof.cells()))
    higher = [storey for storey in building.storeys if storey.level > roof.level]
    for choice in _choices(building, roof, heads):
        has_eaves = any(edge.kind == "eaves" for ring in choice.outline for edge in ring)
        if has_eaves and all(_spares(building, storey, choice, others) for storey in higher):
            return choice
    return flattened(roof)


def _choices(building: Building, roof: Roof, heads: list[list[Head]]) -> Iterator[Roof]:
    """Yields the forms to try for a roof, from the one that was wanted to the lowest."""

    def outlined(choice: Roof, guttered: bool = False) -> Roof:
        return replace(choice, outline=outline(building, choice, heads, guttered))

    bold, pitch = outlined(roof), roof.pitch or USUAL_PITCH_DEGREES
    walls = [head for ring in heads for head in ring if head.beyond == "taller"]
    if not walls:
        yield bold
        yield outlined(replace(roof, form="hipped"))
        return
    above, shape = building.over(roof.level), RoofShape(building, replace(bold, rise=100))
    peak = (
        max(shape.height(*point) for head in walls for point in points_along(head, building.cell))
        - shape.eaves
    )
    for limit in (ceiling_of(above) - UNDER_EAVES_M, WINDOW_SILL_M - CLEARANCE_M):
        room = above.elevation + limit - shape.eaves
        eased = math.degrees(math.atan(gradient_of(pitch) * room / max(peak, 0.01)))
        if peak <= room:
            yield bold
        elif eased >= LEAST_PITCH_DEGREES:
            yield at_pitch(bold, math.floor(eased))
    doors = {cell for way in above.openings if way.has_leaf for cell in way.span.flanks()[0]}
    if not doors.isdisjoint(roof.cells()):  # a steep roof with a flat top may take a door in whole
        rise = round(max(above.elevation + ceiling_of(above) - CLEARANCE_M - shape.eaves, 0.1), 2)
        yield from (replace(bold, pitch=max(pitch, steep), rise=rise) for steep in LOFT_DEGREES)
    yield (guttered := outlined(roof, guttered=True))
    yield at_pitch(guttered, min(pitch, GUTTERED_DEGREES))


def at_pitch(roof: Roof, pitch: float) -> Roof:
    slack = roof.covering == "thatch" and pitch < LEAST_THATCH_DEGREES
    return replace(roof, pitch=float(pitch), covering="shingles" if slack else roof.covering)


def points_along(head: Head, cell: float) -> Iterator[tuple[float, float]]:
    (x, y), (dx, dy) = head.start, head.heading
    for half in range(2 * round(head.length) + 1):
        yield (x + dx * half / 2) * cell, (y + dy * half / 2) * cell


def _spares(building: Building, storey: Storey, roof: Roof, others: list[Roof]) -> bool:
    """Whether the openings of a storey, and the windows that it has yet to get, can live with a roof."""
    own = Skyline(building, storey, [roof])
    if not own.shapes:
        return True
    if not all(_clears(building, storey, opening, own) for opening in storey.openings):
        return False
    walls = [w for w in frontages(building, storey) if building.brief.kind(w.room.kind).window == "needed"]
    lost = own.buried(walls)
    dimmed = {wall.room.id for wall in walls if not lost.isdisjoint(wall.span.edges())}
    walls = [wall for wall in walls if wall.room.id in dimmed]
    lost |= Skyline(building, storey, others).buried(walls)
    free, width = set(window_edges(building, storey, walls)) - lost, window_cells(building)

    def takes_window(wall: Frontage) -> bool:
        clear = stretches(edge.start for edge in wall.span.edges() if edge in free)
        return any(end - start >= width for start, end in clear)

    return dimmed <= {wall.room.id for wall in walls if takes_window(wall)}


def _clears(building: Building, storey: Storey, opening: Opening, skyline: Skyline) -> bool:
    """The roof is under it, or else wholly over a door, which then opens into the roof space."""
    sill, head = sill_and_head(opening, storey, building.cell)
    for facing, cell in zip(opening.span.sides, opening.span.flanks()[0], strict=True):
        if not storey.is_indoors(cell):
            heights = skyline.against(opening.span, facing)
            housed = opening.has_leaf and min(heights) >= head + max(shape.depth for shape in skyline.shapes)
            if not housed and max(heights) > max(sill - CLEARANCE_M, 0.0):
                return False
    return True
