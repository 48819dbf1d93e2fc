"""A Palladian villa's wings (barchesse): a colonnade to each side, leading to a pavilion of service rooms."""

from random import Random

from housewright.layouts.classical import Tier
from housewright.layouts.palladian.block import Block
from housewright.layouts.palladian.colonnades import diameter_for, spacing_for
from housewright.layouts.palladian.enfilades import Enfilade
from housewright.model.classical import Pediment
from housewright.model.geometry import Rect, Side, Span
from housewright.model.openings import OpeningKind
from housewright.model.storey import Room

WALK_M = (6.0, 17.0)  # its length
WALK_CELLS = 3  # its depth
PAVILION_M = 7.0  # the side of its square front room
LEAST_SIDE_CELLS = 5  # two windows and their piers

# The ids of its rooms on the west, until they get their purposes. Those on the east end in a prime.
WALK, PAVILION, OFFICES = "walk", "pavilion", "offices"


def add_wings(
    tier: Tier, block: Block, enfilades: list[Enfilade], reach: int, height: float, rng: Random
) -> None:
    """Adds wings that go up to `reach` cells from each side of the block, unless that is too little."""
    side = max(LEAST_SIDE_CELLS, int(PAVILION_M / block.cell)) | 1
    back = round(side * 2 / 3)
    longest = min(reach - side, int(WALK_M[1] / block.cell))
    lines = [each.y for each in enfilades if each.rooms[0] in block.scheme.western]
    lines = [y for y in lines if side // 2 + back <= y] or lines
    if longest * block.cell < WALK_M[0] or not lines:
        return
    y = min(lines, key=lambda y: abs(2 * y - block.rect.h))
    length = rng.randint(max(round(WALK_M[0] / block.cell), longest * 3 // 4), longest)
    walk = Rect(-length, y - WALK_CELLS // 2, length, WALK_CELLS)
    # The pavilion lies within the depth of the block, so that it needs no more ground.
    top = min(max(y - side // 2, 0), block.rect.h - side)
    pavilion = Rect(-length - side, top, side, side)
    rooms = {WALK: walk, PAVILION: pavilion}

    corners = (1, side - 2)
    openings: list[tuple[OpeningKind, Span]] = [("door", Span(x, y, x, y + 1)) for x in (0, -length)]
    openings.append(("window", Span(pavilion.x, y, pavilion.x, y + 1)))
    openings += [("window", pavilion.side(Side.SOUTH).part(offset)) for offset in corners]
    if top >= back:
        rooms[OFFICES] = offices = pavilion.beyond(Side.NORTH, back)
        openings.append(("door", offices.side(Side.SOUTH).part(side // 2)))
        openings.append(("window", offices.side(Side.WEST).part(back // 2)))
    rear = rooms.get(OFFICES, pavilion).side(Side.NORTH)
    openings += [("window", rear.part(offset)) for offset in corners]

    mirror = block.mirror
    for name, rect in rooms.items():
        kind = "loggia" if name == WALK else "room"
        tier.rooms += [Room(name, kind, (rect,)), Room(f"{name}'", kind, (mirror.rect(rect),))]
    tier.openings += [(kind, image) for kind, span in openings for image in (span, mirror.span(span))]
    bays = max(2, round(length * block.cell / spacing_for(height)))
    diameter = diameter_for(height, length * block.cell / bays)
    for rect in (walk, mirror.rect(walk)):
        tier.open_side("rail", rect.side(Side.SOUTH), bays, range(1, bays), diameter)
    tier.pediments += [Pediment(rect.side(Side.SOUTH)) for rect in (pavilion, mirror.rect(pavilion))]
