"""Paints the furniture of a battle map, with its shadows."""

from functools import cache, lru_cache, partial

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from housewright.draw.battlemap.canvas import BattleCanvas
from housewright.draw.battlemap.floors import grain
from housewright.draw.furniture import RUG_M, in_painting_order, paint_piece
from housewright.draw.inks import SHADOW, glaze
from housewright.model.building import Building
from housewright.model.furniture import Design
from housewright.model.storey import Room, Storey
from housewright.solids.furniture.part_shapes import from_above
from housewright.solids.furniture.placement import Stance, seen_from_above

SHADOW_M = (0.08, 0.26)  # its least length and its greatest
SHADOW_SHARE = 0.2  # of the piece's height


def furniture_in(building: Building, storey: Storey, rooms: list[Room]) -> tuple[list[Stance], list[Stance]]:
    """The rugs in some rooms, and the pieces that stand there, each from the lowest to the highest."""
    cells = {cell for room in rooms for cell in room.cells()}
    ordered = in_painting_order(building, storey)
    pieces = [Stance.of(building, each) for each in ordered if each.rect[:2] in cells]
    rugs = [piece for piece in pieces if piece.design.height < RUG_M]
    return rugs, pieces[len(rugs) :]


def paint_rugs(canvas: BattleCanvas, rugs: list[Stance]) -> None:
    for rug in rugs:
        paint_piece(canvas, rug, canvas.line(glaze(SHADOW, 0.3), 0.01))
        if canvas.detailed:
            rng, pile = canvas.stream(f"rug {rug.box}"), shapely.box(*rug.box).buffer(-0.05 * canvas.metre)
            for weft in (0.09, 0.09j):
                grain(canvas, rng, pile, weft, 40)


def paint_furniture(canvas: BattleCanvas, standing: list[Stance]) -> None:
    shadow_of = cache(partial(_shadow, canvas))
    for stance in standing:
        canvas.place(shadow_of(stance.at_origin()), stance.box[:2], "shadow")
    for stance in standing:
        paint_piece(canvas, stance, canvas.line(width=0.014))


def _shadow(like: BattleCanvas, stance: Stance) -> BattleCanvas:
    canvas = like.blank()
    outline = _outline(stance.design)
    outline = shapely.transform(outline, lambda points: np.reshape(stance.points(points.tolist()), (-1, 2)))
    canvas.shadow(outline, np.clip(SHADOW_SHARE * stance.design.height, *SHADOW_M) * canvas.metre, 0.45)
    return canvas


@lru_cache(maxsize=256)
def _outline(design: Design) -> BaseGeometry:
    parts = [shapely.Polygon(from_above(part, 32)[0]).buffer(0) for part in seen_from_above(design)]
    return shapely.union_all(parts).simplify(0.01)
