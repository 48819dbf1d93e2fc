"""Paints the roofs of lower storeys on a battle map, with each slope in its own light, and their chimneys."""

from collections.abc import Iterator

import shapely
from numpy.random import Generator
from shapely.geometry.base import BaseGeometry

from housewright.draw.battlemap.bonds import courses, lay
from housewright.draw.battlemap.canvas import SHADOWWARD, BattleCanvas
from housewright.draw.battlemap.floors import grain
from housewright.draw.battlemap.palette import INK, STONE, palette
from housewright.draw.canvas import lines_of
from housewright.draw.from_above import roof_faces
from housewright.draw.inks import SHADOW, glaze, lit
from housewright.model.building import Building
from housewright.model.roofs import Covering
from housewright.model.slopes import RoofShape, is_pitched
from housewright.model.storey import Storey
from housewright.model.thickness import slimness
from housewright.shell import shell_of
from housewright.solids.outlines import chimney_plan

LEAD = "#8a8f94"
SHEET_M = 2.2 + 0.7j  # of lead
# The width of a piece and the depth of its course, on the plan.
COURSES_M: dict[Covering, complex] = {
    "tiles": 0.26 + 0.3j,
    "slate": 0.36 + 0.26j,
    "shingles": 0.24 + 0.28j,
    "thatch": 0.9 + 0.55j,
    "canvas": 0.9 + 9j,
}
COPING_M = 0.28


def paint_roofs(canvas: BattleCanvas, building: Building, storey: Storey, cover: BaseGeometry) -> None:
    """Paints the roofs on top of a storey, where `cover` leaves them in view.

    What has no pitched roof has a flat one.
    """
    rng, metre = canvas.stream(f"roofs {storey.level}"), canvas.metre
    mass = shell_of(building, storey).shapes.mass
    if (flat := mass.difference(cover)).area < 1e-6 * mass.area:
        flat = shapely.Polygon()
    canvas.area(flat, lit(STONE, -0.1), canvas.line())
    deck = mass.buffer(-COPING_M * metre, join_style="mitre").intersection(flat)
    _paint_lead(canvas, rng, deck)
    for roof in building.roofs:
        if roof.level == storey.level and is_pitched(roof):
            covering = roof.covering or "tiles"
            slopes = [(normal, face.difference(cover)) for normal, face in _slopes(RoofShape(building, roof))]
            slopes = [(normal, face) for normal, face in slopes if face.area]
            canvas.shadow(shapely.union_all([face for _, face in slopes]), 0.25 * metre, 0.3)
            for normal, face in slopes:
                _paint_slope(canvas, rng, face, normal, covering)
            ridges = [line for _, face in slopes for line in lines_of(face.boundary)]
            canvas.trail(ridges, canvas.line(INK, 0.1))
            canvas.trail(ridges, canvas.line(lit(palette().roofs[covering], -0.08), 0.07))
    for stack in building.chimneys:
        if stack.level == storey.level:
            box = chimney_plan(building, stack)
            canvas.shadow(shapely.box(*box), 0.3 * metre, 0.4)
            canvas.fill([box], STONE, canvas.line())
            pot = canvas.line(palette().roofs["tiles"], 0.07)
            canvas.disc(box.middle, 0.17 * slimness(building), INK, pot)


def _slopes(shape: RoofShape) -> Iterator[tuple[complex, BaseGeometry]]:
    """Yields each plane of a roof as the level part of its normal, which points downhill, and its plan."""
    planes = {(round(way.real, 2), round(way.imag, 2)): triangles for way, triangles in roof_faces(shape)}
    for plane, triangles in sorted(planes.items()):
        plans = [shapely.Polygon([(at.real, at.imag) for at, _ in triangle]) for triangle in triangles]
        whole = shapely.union_all(shapely.buffer(plans, 1e-4, join_style="bevel"))
        yield from ((complex(*plane), face) for face in shapely.get_parts(whole.simplify(1e-3)))


def _paint_slope(
    canvas: BattleCanvas, rng: Generator, face: BaseGeometry, normal: complex, covering: Covering
) -> None:
    if not normal:
        _paint_lead(canvas, rng, face)
        return
    metre, downhill = canvas.metre, normal / abs(normal)
    colour = lit(palette().roofs[covering], -0.4 * (normal / SHADOWWARD).real - 0.06)
    soft = covering in ("thatch", "canvas")
    canvas.area(face, lit(colour, -0.45 if canvas.detailed and not soft else 0))
    if canvas.detailed:
        lap, uneven = (0, 0) if covering == "tiles" else (0.5, 0.15)
        bond = courses(rng, face, COURSES_M[covering] * metre, uneven, lap, downhill / 1j)
        pieces = bond.units(rng, 0.016 * metre * (not soft), 0.05 * metre)
        lay(canvas, rng, pieces, face, colour, 0.03 if soft else 0.08)
        canvas.shapes_within(bond.heads(rng, 0.07 * metre), face, glaze(SHADOW, 0.16))
        if covering == "thatch":
            grain(canvas, rng, face, 0.6 * downhill, 120)


def _paint_lead(canvas: BattleCanvas, rng: Generator, deck: BaseGeometry) -> None:
    canvas.area(deck, lit(LEAD, -0.3 * canvas.detailed), canvas.line())
    if canvas.detailed and deck.area:
        sheets = courses(rng, deck, SHEET_M * canvas.metre, lap=0.5, turn=1j).units(rng, 0.03 * canvas.metre)
        lay(canvas, rng, sheets, deck, LEAD, 0.04)
