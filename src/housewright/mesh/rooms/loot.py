"""Small models of loot and keys, each with its origin under its middle. They are large, so as to be seen."""

from manifold3d import Manifold

from housewright.mesh import finishes
from housewright.mesh.carving import block, united
from housewright.mesh.scene import Mesh, finished
from housewright.model.building import Building
from housewright.model.geometry import Rect
from housewright.model.heist import Place
from housewright.navigation.underfoot import Underfoot
from housewright.solids.boxes import Box
from housewright.solids.furniture.placement import footing, placed_parts

GOLD = finishes.Finish("gold", "#ffc845", roughness=0.35, metallic=0.5)
COIN_M = 0.05  # its radius
PILES = ((0.0, -0.04, 0.16), (-0.09, 0.04, 0.1), (0.085, 0.035, 0.06), (0.0, 0.11, 0.02))  # x, y and height
MARGIN_M = 0.15  # from a model's origin to the edge of what it lies on


def coins() -> Mesh:
    piles = (Manifold.cylinder(height, COIN_M, COIN_M, 8).translate((x, y, 0)) for x, y, height in PILES)
    return Mesh.of("coins", finished(united(piles), GOLD))


def casket() -> Mesh:
    """Gold, with a hipped lid, bound with iron."""

    def hull(half: float, out: float) -> Manifold:
        body, ridge = Box(-half, -0.12 - out, half, 0.12 + out), Box(-half, -0.05 - out, half, 0.05 + out)
        return Manifold.batch_hull([block(body, 0, 0.17 + out), block(ridge, 0, 0.24 + out)])

    body = hull(0.19, 0)
    straps = [hull(0.02, 0.008).translate((x, 0, 0)) for x in (-0.11, 0.11)]
    iron = united([*straps, block(Box(-0.025, 0, 0.025, 0.135), 0.1, 0.16)])
    return Mesh.of("casket", [*finished([body], GOLD), *finished([iron[0] - body], finishes.IRON)])


def key_model() -> Mesh:
    thick = 0.025
    bow = Manifold.cylinder(thick, 0.06, 0.06, 8) - Manifold.cylinder(thick, 0.033, 0.033, 8)
    bars = Box(-0.05, -0.012, 0.15, 0.012), Box(0.12, 0, 0.14, 0.06), Box(0.08, 0, 0.1, 0.05)
    whole = united([bow.translate((-0.1, 0, 0)), *(block(bar, 0, thick) for bar in bars)])
    return Mesh.of("key", finished(whole, GOLD))


def resting_place(building: Building, underfoot: Underfoot, place: Place) -> tuple[float, float, float]:
    """On the floor in the middle of a cell, or on top of the furniture there, or at the foot of a tall piece."""
    (x, floor, y), cell = underfoot.at(place), Rect(*place[1:], 1, 1)
    for piece in building.storey(place[0]).furniture:
        if not piece.rect.holds(cell):
            continue
        base = footing(building, piece)
        if not building.is_tall(piece):
            x, y = _onto(x, base.x0, base.x1), _onto(y, base.y0, base.y1)
            spot = Box.about((x, y), 0)
            under = (part for part, box in placed_parts(building, piece) if box.holds(spot))
            return x, floor + max((part.z[1] for part in under), default=0), y
        if piece.blocks:
            x, y = base.strip(piece.facing, -MARGIN_M, -MARGIN_M).middle
    return x, floor, y


def _onto(at: float, low: float, high: float) -> float:
    margin = min(MARGIN_M, (high - low) / 2)
    return min(max(at, low + margin), high - margin)
