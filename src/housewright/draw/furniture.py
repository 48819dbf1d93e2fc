"""Draws furniture from above: as an architect's symbols, or painted in its own colours."""

from functools import lru_cache

from housewright.draw import inks
from housewright.draw.canvas import Canvas, Line
from housewright.draw.inks import Pen, blend
from housewright.draw.typeface import Typeface
from housewright.model.building import Building
from housewright.model.furniture import Design
from housewright.model.geometry import Side
from housewright.model.known import disguises
from housewright.model.parts import PartMaterial
from housewright.model.storey import Furniture, Storey
from housewright.solids.boxes import Box
from housewright.solids.furniture.part_shapes import from_above
from housewright.solids.furniture.placement import Stance, seen_from_above

SYMBOL = Pen("#564d42", 0.65)
UNDERFOOT = Pen(inks.FAINT_INK, 0.5)  # round a rug
PAINTED = Pen("#2e2219", 0.7)
# The share of a material's own colour in a symbol. The rest is a warm white, in which dark wood stays brown.
TINT, UNDERFOOT_TINT, FLAME_TINT = 0.28, 0.14, 0.6
WASH = "#fffaea"
HOLLOW_SHADE = 0.25
RUG_M = 0.05  # what is lower lies underfoot
BORDER = 0.13  # of a rug's shorter side
LEAST_PART_PX = 1.5
SMALL_PX = 12  # a round part no wider than this needs few sides


def draw_furniture(canvas: Canvas, building: Building, storey: Storey) -> tuple[list[Box], list[Box]]:
    """Draws a storey's furniture as a plan's pale symbols, and returns the boxes of pieces and of rugs' borders."""
    standing, borders = list[Box](), list[Box]()
    for piece in in_painting_order(building, storey):
        stance = Stance.of(building, piece)
        if stance.design.height >= RUG_M:
            _draw(canvas, stance, TINT, SYMBOL)
            standing.append(stance.box)
        else:
            _draw(canvas, stance, UNDERFOOT_TINT, UNDERFOOT)
            borders.extend(stance.box.strip(side, 0, BORDER * min(stance.size)) for side in Side)
    return standing, borders


def paint_piece(canvas: Canvas, stance: Stance, pen: Pen | None = PAINTED) -> None:
    """Paints a piece from above in its materials' colours, with each part outlined.

    For a storey, pass `Stance.of(building, piece)` for each piece of `in_painting_order(building, storey)`.
    For one design and no building, pass `Stance(design, Box(0, 0, *design.size))`: the design is stretched over
    that box, in the canvas's units, and faces south unless a third argument gives another `Side`.
    """
    _draw(canvas, stance, 1, pen)


def in_painting_order(building: Building, storey: Storey) -> list[Furniture]:
    """A storey's furniture from the lowest to the highest, so that rugs come first. Pools are left out.

    What its secret doors pass for is among it.
    """
    pieces = (piece for piece in (*storey.furniture, *disguises(building, storey)) if not piece.is_pool)
    return sorted(pieces, key=lambda piece: building.design(piece).height)


def _draw(canvas: Canvas, stance: Stance, tint: float, pen: Pen | None) -> None:
    canvas.place(_symbol(stance.at_origin(), tint, pen, canvas.scale, canvas.weight), stance.box[:2], "piece")


@lru_cache(maxsize=512)
def _symbol(stance: Stance, tint: float, pen: Pen | None, scale: float, weight: float) -> Canvas:
    """The drawing of one piece. It is cached, as a house has many pieces that are alike."""
    symbol = Canvas(Typeface.of(None), scale, weight)
    for stuff, rings in _layers(stance.design, round(scale * stance.size[0] / stance.design.size[0])):
        colour = blend(WASH, stuff.colour, max(tint, FLAME_TINT) if stuff.glows else tint)
        edge = pen._replace(colour=inks.ACCENT) if pen and stuff.glows else pen
        symbol.fill(map(stance.points, rings), colour, edge)
    return symbol


@lru_cache(maxsize=256)
def _layers(design: Design, scale: int) -> list[tuple[PartMaterial, list[Line]]]:
    """The materials and the rings to fill, in order, at so many pixels to the metre.

    Like parts of one height are filled together.
    """
    layers: dict[tuple[float, PartMaterial, bool], list[Line]] = {}
    for part in seen_from_above(design):
        across = scale * max(part.x[1] - part.x[0], part.y[1] - part.y[0])
        if across < LEAST_PART_PX:
            continue
        edge, *inner = from_above(part, 12 if across < SMALL_PX else 32)
        stuff = part.stuff
        # What stands in a hollow is painted after its sides, though they are higher.
        layers.setdefault((part.z[0 if part.hollow else 1], stuff, False), []).append(edge)
        if part.hollow:
            stuff = PartMaterial(blend(stuff.colour, inks.INK, HOLLOW_SHADE))
        layers.setdefault((part.z[0 if part.hollow else 1], stuff, True), []).extend(inner)
    return [(key[1], rings) for key, rings in sorted(layers.items(), key=lambda layer: layer[0][0]) if rings]
