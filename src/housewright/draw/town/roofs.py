"""Draws a town's buildings from above: each slope in its own light, chimneys, and the shadows that they cast."""

import math
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import shapely
from shapely.affinity import affine_transform
from shapely.geometry.base import BaseGeometry

from housewright.draw.contours import level_lines
from housewright.draw.from_above import RoofFace, roof_faces
from housewright.draw.inks import SHADOW, Pen, blend, glaze, lit
from housewright.draw.town.canvas import (
    CAST,
    SHADOWWARD,
    Places,
    TownCanvas,
    frame_of,
    outlines,
    places,
    swept,
)
from housewright.draw.town.colours import INK, SHADE, colours
from housewright.model.building import Building
from housewright.model.geometry import Rect
from housewright.model.outline import rects_of
from housewright.model.roofs import Roof
from housewright.model.slopes import RoofShape, is_pitched
from housewright.model.thickness import Thickness
from housewright.model.town import Plot
from housewright.shell import shell_of
from housewright.solids.boxes import Box, rects_shape
from housewright.solids.roofs import LEAST_UPWARD

COURSE_PX = 2.6  # between the lines of tiles
LEAST_COURSE_M = 0.35
MOST_COURSE_M = 1.1  # on a smaller map, they are left out
COPING_M = 0.4
STACK_M = 0.45  # from the middle of a chimney to its side
LEAST_STACK_PX = 0.8
LEAST_STEP_M = 0.5  # between two roofs, for one to shade the other
SUNNINESS = 0.55  # the light on an upright face that looks at the sun
SUNLIT, SHADED = "#ffdf9e", "#2c1c1c"
LEAD = "#9a9c9c"


class RoofTop(NamedTuple):
    """A roof, on the map. Heights are above its building's ground."""

    plot: Plot
    roof: Roof
    eaves: float
    plan: BaseGeometry
    faces: list[RoofFace]

    @property
    def altitude(self) -> float:
        return self.plot.elevation + self.eaves

    def shadow(self, floor: float) -> list[Places]:
        """The roof's shadow on a level at some height, as sets of places whose convex hulls together make it up."""
        parts = [triangle for face in self.faces for triangle in face.triangles]
        if len(parts) > 1 and self.plan.area > 0.97 * self.plan.convex_hull.area:
            parts = [list(dict.fromkeys(corner for triangle in parts for corner in triangle))]
        return [[at + CAST * rise for at, z in part for rise in (0, max(z - floor, 0))] for part in parts]


def tops_of(plots: Sequence[Plot]) -> list[RoofTop]:
    """The roofs of all the plots' buildings, from the lowest to the highest."""
    tops = [
        (_pitched if is_pitched(roof) else _flat)(plot, plot.building, roof)
        for plot in plots
        if plot.building
        for roof in plot.building.roofs
        if roof.rects
    ]
    return sorted(tops, key=lambda top: top.altitude)


def draw_shadows(canvas: TownCanvas, tops: Sequence[RoofTop]) -> None:
    canvas.shapes(outlines(swept(part for top in tops for part in top.shadow(0))), SHADE)


def draw_roofs(canvas: TownCanvas, tops: Sequence[RoofTop]) -> None:
    shaded = _shaded_parts(tops)
    for index, top in enumerate(tops):
        _draw_roof(canvas, top)
        if index in shaded:
            canvas.area(shaded[index], SHADE)
        _draw_chimneys(canvas, top)


def _pitched(plot: Plot, building: Building, roof: Roof) -> RoofTop:
    shape, (origin, turn) = RoofShape(building, roof), frame_of(plot)

    on_grid = shapely.MultiPolygon([shapely.Polygon(ring) for ring in shape.rings])
    plan = shapely.make_valid(affine_transform(on_grid, plot.placing))
    return RoofTop(plot, roof, shape.eaves, plan, roof_faces(shape, origin, turn))


def _flat(plot: Plot, building: Building, roof: Roof) -> RoofTop:
    storey = building.storey(roof.level)
    deck = rects_shape(roof.rects, building.cell)
    if storey.lines:  # it covers the slivers beside its cells too
        others = rects_shape(rects_of(storey.room_at.keys() - roof.cells()), building.cell)
        parts = shapely.get_parts(shell_of(building, storey).shapes.indoors - others)
        deck = shapely.union_all([part for part in parts if (part & deck).area > 0])
    deck = deck.buffer(Thickness.of(building).outward, join_style="mitre")
    plan = affine_transform(deck.simplify(0), plot.placing)
    height = storey.elevation + storey.height
    pieces = outlines([shapely.constrained_delaunay_triangles(plan)])
    face = RoofFace(0, [[(at, height) for at in piece] for piece in pieces])
    return RoofTop(plot, roof, height, plan, [face])


def _shaded_parts(tops: Sequence[RoofTop]) -> dict[int, BaseGeometry]:
    """The part of each roof that higher ones shade, by the roof's index."""
    if not tops:
        return {}
    reaches = swept([at for part in top.shadow(0) for at in part] for top in tops)
    cast: dict[int, list[Places]] = {}
    for high, low in shapely.STRtree([top.plan for top in tops]).query(reaches, "intersects").T.tolist():
        if (step := tops[high].altitude - tops[low].altitude) > LEAST_STEP_M:
            cast.setdefault(low, []).extend(tops[high].shadow(tops[high].eaves - step + LEAST_STEP_M))
    return {low: shapely.union_all(swept(parts)) & tops[low].plan for low, parts in cast.items()}


def _draw_roof(canvas: TownCanvas, top: RoofTop) -> None:
    edge = Pen(INK, min(1.3, max(0.6, 0.23 * canvas.scale)))
    rng = Random(top.plot.seed)
    if not is_pitched(top.roof):
        colour = rng.choice(colours().terraces)
        canvas.area(top.plan, lit(colour, 0.5), edge)
        deck = top.plan.buffer(-COPING_M, join_style="mitre")
        canvas.area(deck, colour, Pen(glaze(INK, 0.6), edge.width / 2))
        return
    colour = rng.choice(colours().roofs[top.roof.covering or "tiles"])
    with canvas.unsmoothed():
        for downhill, triangles in top.faces:
            light = -SUNNINESS * (downhill / SHADOWWARD).real
            tone = blend(colour, SUNLIT if light > 0 else SHADED, abs(light))
            tone = tone if abs(downhill) > LEAST_UPWARD else blend(colour, LEAD, 0.7)
            canvas.shapes(([at for at, _ in triangle] for triangle in triangles), tone)
    if (gap := max(COURSE_PX / canvas.scale, LEAST_COURSE_M)) <= MOST_COURSE_M:
        courses = (line for face in top.faces for line in _courses(face, top.eaves, gap))
        canvas.lines(courses, Pen(glaze(SHADOW, 0.2), 0.5))
    canvas.lines(_creases(top.faces), Pen(lit(colour, -0.6), 0.6 * edge.width))
    canvas.area(top.plan, "none", edge)


def _creases(faces: list[RoofFace]) -> Iterator[Places]:
    """Yields the ridges, hips and valleys, which are the edges that two faces share."""
    owners: dict[tuple[complex, complex], RoofFace] = {}
    for face in faces:
        for (a, _), (b, _), (c, _) in face.triangles:
            for start, end in ((a, b), (b, c), (c, a)):
                if owners.get((end, start), face) is not face:
                    yield start, end
                owners[start, end] = face


def _courses(face: RoofFace, eaves: float, gap: float) -> Iterator[Places]:
    """Yields level lines across a slope, `gap` metres apart on the plan."""
    if (sine := abs(face.downhill)) <= LEAST_UPWARD:
        return
    rise = gap * sine / math.sqrt(1 - sine**2)
    for triangle in face.triangles:
        yield from (line[::-1] for line in level_lines((at, (z - eaves) / rise - 0.9) for at, z in triangle))


def _draw_chimneys(canvas: TownCanvas, top: RoofTop) -> None:
    building, (origin, turn) = top.plot.building, frame_of(top.plot)
    assert building
    stacks = [
        origin + turn * (complex(*stack.at) + 0.5 + 0.5j) * building.cell
        for stack in building.chimneys
        if stack.level == top.roof.level and any(rect.holds(Rect(*stack.at, 1, 1)) for rect in top.roof.rects)
    ]
    if not stacks or STACK_M * canvas.scale < LEAST_STACK_PX:
        return
    square = [turn * corner for corner in places(Box(-STACK_M, -STACK_M, STACK_M, STACK_M).corners())]
    canvas.shapes(([at + 1.4 * CAST + corner for corner in square] for at in stacks), SHADE)
    pen = Pen(INK, min(0.9, 0.12 * canvas.scale))
    canvas.shapes(([at + corner for corner in square] for at in stacks), colours().paving, pen)
    canvas.shapes(([at + 0.4 * corner for corner in square] for at in stacks), INK)
