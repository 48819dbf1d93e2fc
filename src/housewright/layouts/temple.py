"""A Roman temple: a podium with steps across its front, a deep porch of columns under a pediment, and a cella.

A small one has columns only round its porch. A wider one has a walk of them round the cella too, and the widest has
three cellae between two such walks, as on the Capitol. Behind the cella are a sacristy and a treasury.
"""

import math
from random import Random

from housewright.errors import HousewrightError
from housewright.layouts.classical import Tier
from housewright.layouts.grounds import grounds, settled
from housewright.layouts.plot import require_home_cell
from housewright.model.brief import Brief
from housewright.model.classical import Pediment
from housewright.model.geometry import Rect, Side
from housewright.model.levels import above_ground
from housewright.model.plan import Ids, Plan
from housewright.model.site import Site
from housewright.model.stair import Stair
from housewright.model.storey import Room
from housewright.solids.stairs.stairwells import stairwells

LEAST_M = (7.0, 11.0)
LARGEST_M = (36.0, 64.0)  # on more ground than this, the rest is precinct
USUAL_WIDTH_M = (9.0, 19.0)
LENGTH = (1.5, 1.85)  # in widths
LONGEST = 2.2
WALKS_FROM_M = 11.5  # wide
TRIPLE_FROM_M = 16.5
WALK_SHARE = 0.14  # of the width, and at least two cells
PORCH_SHARE = 0.32  # of the length
TRIPLE_LENGTH = (1.2, 1.4)  # Vitruvius makes the Tuscan temple nearly square, and gives the porch half
TRIPLE_PORCH_SHARE = 0.45
BACK_ROOMS_M = 3.0  # deep
ORDER_SHARE = (0.55, 0.42)  # a column with its entablature, to the width of a small temple and a great one
SLENDERNESS = 9.5  # of that, in diameters
SPACING = 3.1  # from centre to centre, in diameters
CLEAR_M = 1.2  # between two shafts, at least
PODIUM_M = (1.0, 1.7)


def lay_out(brief: Brief, site: Site | None, rng: Random) -> Plan:
    require_home_cell(brief)
    if brief.blind:
        raise HousewrightError("A temple stands free, so no side of it can be blind. Leave blind out.")
    cell, count = brief.cell, brief.storey_count
    climb = math.ceil(brief.height / cell - 1e-9) + 2 if count > 1 else 0
    least = max(math.ceil(LEAST_M[0] / cell), climb, 5), max(math.ceil(LEAST_M[1] / cell), 9)
    rect = grounds(brief, site, least, "A temple", lambda ground: _podium(ground, least, cell, rng).area)
    whole = _podium(rect, least, cell, rng)
    width_m = whole.w * cell
    height = brief.height if count > 1 else max(brief.height, round(_order_height(width_m), 1))
    podium = round(min(max(0.22 * height, PODIUM_M[0]), PODIUM_M[1]), 1)

    walk = max(2, round(WALK_SHARE * whole.w)) if width_m >= WALKS_FROM_M and count == 1 else 0
    triple = bool(walk) and width_m >= TRIPLE_FROM_M
    porch = max(3, round((TRIPLE_PORCH_SHARE if triple else PORCH_SHARE) * whole.h))
    behind = 0 if triple else walk
    body = Rect(walk, behind, whole.w - 2 * walk, whole.h - porch - behind)
    tiers = [Tier() for _ in range(count)]
    _colonnade(tiers[0], whole, body, height, cell)
    tiers[0].add_steps(whole, Side.SOUTH, podium, cell)
    back_rows = max(2 + (count > 1), round(BACK_ROOMS_M / cell))
    stairs: list[Stair] = []
    if count == 1:
        _cellae(tiers[0], body, back_rows, triple)
    else:
        stairs = _galleries(tiers, body, back_rows, height, cell)
    tiers[-1].pediments.append(Pediment((whole if count == 1 else body).side(Side.NORTH), Side.NORTH))

    ids = Ids()
    storeys = tuple(
        tier.storey(level, round(podium + level * height, 6), height, ids) for level, tier in enumerate(tiers)
    )
    return settled(Plan(whole[2:], storeys, tuple(stairs), sealed=True, glazed=count == 1), rect, site)


def _podium(ground: Rect | None, least: tuple[int, int], cell: float, rng: Random) -> Rect:
    """Returns the podium's size at (0, 0): as much of the ground as a temple's proportions allow, or a random one."""
    if ground is None:
        width = max(least[0], round(rng.uniform(*USUAL_WIDTH_M) / cell))
        length = rng.uniform(*TRIPLE_LENGTH if width * cell >= TRIPLE_FROM_M else LENGTH)
        return Rect(0, 0, width, max(least[1], round(width * length)))
    depth = min(ground.h, int(LARGEST_M[1] / cell))
    width = min(ground.w, int(LARGEST_M[0] / cell), max(least[0], round(depth / 1.2)))
    return Rect(0, 0, width, min(depth, max(least[1], round(LONGEST * width))))


def _order_height(width: float) -> float:
    """Returns the height in metres of a column with its entablature, for a temple so many metres wide."""
    greatness = (width - LEAST_M[0]) / (LARGEST_M[0] - LEAST_M[0])
    return width * (ORDER_SHARE[0] + (ORDER_SHARE[1] - ORDER_SHARE[0]) * math.sqrt(max(greatness, 0)))


def _colonnade(tier: Tier, whole: Rect, body: Rect, height: float, cell: float) -> None:
    """Adds the porch, the walks and their columns. The front has an even number, so the axis passes between two."""
    wanted = max(SPACING * height / SLENDERNESS, CLEAR_M + height / SLENDERNESS)
    bays = max(3, 2 * math.floor(whole.w * cell / wanted / 2) - 1 + 2 * (whole.w * cell / wanted % 2 > 0.8))
    spacing = whole.w / bays
    diameter = round(min(height / SLENDERNESS, spacing * cell - CLEAR_M), 2)
    porch = Rect(0, body.south, whole.w, whole.south - body.south)
    walks = [Rect(x, body.y, body.x, body.h) for x in (0, body.east) if body.x]
    walks += [Rect(0, 0, whole.w, body.y)] * bool(body.y)
    tier.rooms.append(Room("", "portico", (porch, *walks), name="pronaos"))
    tier.open_side("arch", whole.side(Side.SOUTH), bays, range(bays + 1), diameter)
    tier.pediments.append(Pediment(whole.side(Side.SOUTH)))
    for side in (Side.WEST, Side.EAST):
        flank = (whole if walks else porch).side(side)
        along = max(1, math.floor(flank.length / spacing + 0.3))
        tier.open_side("rail", flank, along, range(1, along), diameter)
    if body.y:
        tier.open_side("rail", whole.side(Side.NORTH), bays, range(bays + 1), diameter)


def _cellae(tier: Tier, body: Rect, back_rows: int, triple: bool) -> None:
    aisle = (body.w - 1) // 3 if triple else 0
    for x in (body.x, body.east - aisle) if triple else ():
        _add_cella(tier, Rect(x, body.y, aisle, body.h))
    nave = Rect(body.x + aisle, body.y, body.w - 2 * aisle, body.h)
    if nave.h >= 2 * back_rows + 1:
        back, nave = nave.cut(back_rows, vertically=False)
        sacristy, treasury = back.cut(back.w // 2, vertically=True)
        tier.rooms += [
            Room("", "store", (sacristy,), name="sacristy"),
            Room("", "vault", (treasury,), name="treasury"),
        ]
        tier.openings += [("door", back.side(Side.SOUTH).part(x)) for x in (0, back.w - 1)]
    _add_cella(tier, nave)


def _galleries(tiers: list[Tier], body: Rect, back_rows: int, height: float, cell: float) -> list[Stair]:
    """Adds a cella with storeys over it, and returns their stairs, which climb straight along the back wall."""
    back, nave = body.cut(back_rows, vertically=False)
    _add_cella(tiers[0], nave)
    for level, tier in enumerate(tiers):
        tier.rooms.append(Room("", "landing" if above_ground(level) else "corridor", (back,)))
        tier.rooms += [Room("", "gallery", (nave,))] * bool(level)
        tier.openings += [("door", back.side(Side.SOUTH).part(x)) for x in (0, back.w - 1)]
    wells = [w for w in stairwells(height, cell) if w.rect.w <= back.w and all(y == 0 for _, y in w.path)]
    well = min(wells, key=lambda well: well.steep).at(back.x, back.y)
    return [well.stair(level) for level in range(len(tiers) - 1)]


def _add_cella(tier: Tier, rect: Rect) -> None:
    """Adds a cella with a door in the middle of its front."""
    tier.rooms.append(Room("", "sanctuary", (rect,), name="cella"))
    tier.openings.append(("door", rect.side(Side.SOUTH).part((rect.w - 1) // 2, 2 - rect.w % 2)))
