"""Draws what a plan shows of other storeys: the roofs, chimneys and open air below it, and what hangs over it."""

import math

import shapely
from shapely.geometry.base import BaseGeometry

from housewright.draw import inks
from housewright.draw.canvas import HAIR_M, Canvas
from housewright.draw.contours import level_lines
from housewright.draw.wording import OPEN_TO_BELOW
from housewright.model.building import Building
from housewright.model.geometry import Rect
from housewright.model.headroom import STANDING_M, Headroom
from housewright.model.slopes import RoofShape, is_pitched
from housewright.model.storey import Storey
from housewright.model.thickness import Thickness
from housewright.shell import rounded, shell_of
from housewright.solids.boxes import Box
from housewright.solids.outlines import chimney_plan

NOTE_PX = 13
LOW_CEILING = inks.Pen(inks.NOTE_INK, 0.7, (4, 3))


def _draw_pitched(canvas: Canvas, building: Building, level: int, cover: BaseGeometry) -> BaseGeometry:
    """Draws the roofs on top of a storey, where `cover` leaves them in view, and returns the area under them."""
    plans = []
    for roof in building.roofs:
        if roof.level == level and is_pitched(roof):
            from housewright.solids.roofs import creases, within_outline  # manifold3d is heavy

            shape = RoofShape(building, roof)
            plan = _plan_of(shape)
            folds = creases(within_outline(shape)).ends[:, :, :2]
            canvas.fill([plan - cover], inks.ROOF_BELOW)
            edges = [plan.boundary, *map(shapely.LineString, folds)]
            canvas.stroke(shapely.difference(edges, cover), inks.FAINT)
            plans.append(plan)
    return shapely.union_all(plans)


def _plan_of(shape: RoofShape) -> BaseGeometry:
    faces = shapely.polygonize([shapely.union_all([shapely.LinearRing(ring) for ring in shape.rings])])
    covered = [face for face in faces.geoms if shape.is_over(*face.representative_point().coords[0])]
    return shapely.union_all(covered)


def draw_chimneys(canvas: Canvas, building: Building, level: int) -> None:
    """Draws the chimneys that rise from the storeys under a level."""
    stacks = (chimney_plan(building, stack) for stack in building.chimneys if stack.level < level)
    canvas.fill(stacks, inks.WHITE, inks.FAINT)


def draw_roofs_below(
    canvas: Canvas, building: Building, own: BaseGeometry, lower: dict[int, BaseGeometry]
) -> None:
    """Draws the roofs of lower storeys, or else their outlines, where a storey's own outline leaves them in view."""
    cover: BaseGeometry = own.buffer(HAIR_M, join_style="mitre")
    for level, below in sorted(lower.items(), reverse=True):
        if not (pitched := _draw_pitched(canvas, building, level, cover)).is_empty:
            cover = cover.union(pitched.buffer(HAIR_M, join_style="mitre"))
        if not (below.is_empty or cover.covers(below)):
            roofs = below - cover
            canvas.fill([roofs], inks.ROOF_BELOW)
            for roof in shapely.get_parts(roofs):
                annotate(canvas, roof, "roof below")
            canvas.stroke([below.boundary - cover], inks.FAINT)
            cover = cover.union(below.buffer(HAIR_M, join_style="mitre"))
        if not (balconies := balconies_of(building, level)).is_empty:
            canvas.fill([balconies - cover], inks.PAVING)
            cover = cover.union(balconies)


def balconies_of(building: Building, level: int) -> BaseGeometry:
    storey = building.storey(level)
    return shell_of(building, storey).shapes.floor(r for r in storey.rooms if r.projects and not r.indoors)


def draw_voids(canvas: Canvas, own: BaseGeometry, lower: list[BaseGeometry]) -> None:
    """Labels the open air that an upper storey encloses, which would otherwise pass for a room."""
    for part in shapely.get_parts(shapely.union_all([own, *lower])):
        for void in map(shapely.Polygon, part.interiors):
            if void.intersects(own):
                annotate(canvas, void, OPEN_TO_BELOW)


def draw_overhead(canvas: Canvas, building: Building, storey: Storey, own: BaseGeometry) -> None:
    """Draws dashed lines round the balconies, oriels, jetties and voids of the storey above."""
    above = building.over(storey.level)
    if not any(room.projects or room.void for room in above.rooms):
        return
    shapes = shell_of(building, above).shapes
    if hanging := [room for room in above.rooms if room.projects]:
        near = shapes.floor(hanging).buffer(2 * Thickness.of(building).outward)
        outline = outline_beyond(shapes.mass | shapes.floor(hanging), own)
        canvas.stroke((line & near for line in outline), inks.OVERHEAD)
    canvas.fill([shapes.floor(room for room in above.rooms if room.void)], "none", inks.OVERHEAD)


def outline_beyond(shape: BaseGeometry, cover: BaseGeometry) -> list[BaseGeometry]:
    """The parts of a shape's outline that lie clear of another shape."""
    rings, cover = shapely.get_rings(shapely.get_parts(shape)), cover.buffer(HAIR_M)
    return [shapely.line_merge(ring - cover) for ring in rings]


def draw_headroom(canvas: Canvas, building: Building, storey: Storey) -> None:
    """Draws a dashed line in an attic, beyond which its sloping ceiling is too low to stand under."""
    if not storey.attic:
        return
    headroom, pieces = Headroom(building, storey), []
    for cell in sorted(headroom.lower_than(STANDING_M)):
        box = Box.of(Rect(*cell, 1, 1), building.cell)
        # Scaled so that 0 is the only whole number among them, and is the height to stand.
        middle, *corners = (
            (complex(*at), math.tanh(headroom.at(at, cell) - STANDING_M) / 2)
            for at in (box.middle, *box.corners())
        )
        for pair in zip(corners, [*corners[1:], corners[0]], strict=True):
            pieces += [[rounded((at.real, at.imag)) for at in line] for line in level_lines((middle, *pair))]
    canvas.stroke([shapely.line_merge(shapely.MultiLineString(pieces))], LOW_CEILING)


def annotate(canvas: Canvas, area: shapely.Polygon, words: str, halo: str | None = None) -> None:
    """Writes some words in the middle of an area if they fit there, or else where it is widest."""
    if not area.area:
        return
    size = NOTE_PX * canvas.weight / canvas.scale
    reach = (canvas.typeface.width(words) / 2 + 1) * size
    widest = shapely.get_point(shapely.maximum_inscribed_circle(area, max(size, area.length / 100)), 0)
    for spot in (area.centroid, widest):
        x, y = shapely.get_coordinates(spot)[0].tolist()
        if area.covers(shapely.box(x - reach, y - size, x + reach, y + size)):
            canvas.text(words, (x, y), size, inks.NOTE_INK, halo=halo)
            return
