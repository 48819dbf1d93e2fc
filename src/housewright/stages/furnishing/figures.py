"""A group of furniture set out on cells, each way round, as bit masks that a shift moves about a floor."""

import math
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from housewright.model.furnishing import Group, word_of
from housewright.model.geometry import Rect, Side
from housewright.solids.exits import CLOCKWISE

SQUEEZE = 0.3  # of a cell: a piece that is so much too long is shrunk, rather than given another cell
MOST_SQUEEZE_M = 0.39  # keeps a bed long enough to lie in


class Traits(NamedTuple):
    """What matters of a kind of piece, to place it. Its width and depth are in cells."""

    kind: str
    width: int
    depth: int
    blocks: bool
    high: bool  # it would darken a window
    juts: bool  # it hangs at the height of a head, and leaves too little of its cell to pass
    used: bool
    centred: bool


class Member(NamedTuple):
    traits: Traits
    rect: Rect  # from the figure's north-west cell
    facing: Side


class GroupMasks(NamedTuple):
    """Bit 0 of each mask is the cell north-west of the figure's own north-west cell."""

    w: int
    h: int
    facing: Side
    members: tuple[Member, ...]
    box: int
    solid: int  # what blocks
    high: int
    hung: int  # what is high and does not block, and so needs a wall
    jutting: int
    laid: int  # what is low and does not block
    clear: int  # its own free floor, and that in front of what is used
    rims: tuple[int, ...]  # for each piece, the cells from which one could get at it


def cells_for(length: float, cell: float) -> int:
    return max(1, math.ceil(round((length - min(SQUEEZE * cell, MOST_SQUEEZE_M)) / cell, 6)))


def mask_of(x: int, y: int, w: int, h: int, stride: int) -> int:
    """The cells of a rect, on a board that has a border of one cell."""
    column = ((1 << stride * h) - 1) // ((1 << stride) - 1)
    return ((column << w) - column) << (y + 1) * stride + x + 1


def beside(mask: int, stride: int) -> int:
    return (mask << 1 | mask >> 1 | mask << stride | mask >> stride) & ~mask


@lru_cache(maxsize=1024)
def figures(group: Group, kinds: tuple[Traits, ...], cell: float, stride: int) -> tuple[GroupMasks, ...]:
    """Facing each way, and handed each way. Some also come a cell wider or deeper, to be centred."""
    traits = {each.kind: each for each in kinds}
    found: dict[frozenset[Member], GroupMasks] = {}
    amid = group.stands == "middle"
    for spare in product(range(1 + (amid or group.stands == "axis")), range(1 + amid)):
        width, depth, members, gaps = _set_out(group, traits, cell, spare)
        for facing in CLOCKWISE:
            for flipped in (False, True):
                frame = Turning(width, depth, CLOCKWISE.index(facing), flipped)
                turned = tuple(Member(m.traits, frame.rect(m.rect), frame.side(m.facing)) for m in members)
                box = frame.rect(Rect(0, 0, width, depth))
                if frozenset(turned) not in found and box.w <= stride - 2:
                    free = [frame.rect(gap) for gap in gaps]
                    found[frozenset(turned)] = _masks(box, facing, turned, free, stride)
    return tuple(found.values())


def alone(member: Member, stride: int) -> list[GroupMasks]:
    """One piece of just the size that it has, facing each way."""
    traits, (_, _, w, h), faces = member
    boxes = {facing: Rect(0, 0, *((h, w) if facing in faces.across else (w, h))) for facing in CLOCKWISE}
    fitting = ((facing, box) for facing, box in boxes.items() if box.w <= stride - 2)
    return [_masks(box, facing, (Member(traits, box, facing),), [], stride) for facing, box in fitting]


def _set_out(
    group: Group, traits: dict[str, Traits], cell: float, spare: tuple[int, int]
) -> tuple[int, int, list[Member], list[Rect]]:
    """Each row is centred. Where that would be between cells, its middle word takes one more."""
    rows = [[_word(word, traits, cell) for word in row.split()] for row in group.rows]
    width = spare[0] + max(sum(w for _, _, w, _ in row) for row in rows)
    members, gaps, y, first = [], [], 0, 0
    for number, row in enumerate(rows):
        deeper = spare[1] and number == len(rows) // 2 and all(not p or p.centred for p, _, _, _ in row)
        x, odd = divmod(width - sum(w for _, _, w, _ in row), 2)
        depth = deeper + max(h for _, _, _, h in row)
        for index, (piece, facing, w, h) in enumerate(row):
            w, h = w + odd * (index == len(row) // 2), h + deeper
            if piece:
                members.append(Member(piece, Rect(x, y + (depth - h) * (facing is Side.NORTH), w, h), facing))
            else:
                gaps.append(Rect(x, y, w, depth))
            x += w
        y += depth
        first = first or depth
    if group.rug:
        back = 0 if group.stands in ("middle", "rows") or y == first else first
        rug = Rect(0, back, width, y - back)
        lengthwise = Side.SOUTH if rug.w >= rug.h else Side.EAST
        members.append(Member(traits[group.rug], rug, lengthwise))
    return width, y, members, gaps


def _word(word: str, traits: dict[str, Traits], cell: float) -> tuple[Traits | None, Side, int, int]:
    kind, facing = word_of(word)
    if kind is None:
        return None, facing, max(1, round(len(word) / cell)), 1
    piece = traits[kind]
    w, h = (piece.width, piece.depth) if facing.step[1] else (piece.depth, piece.width)
    return piece, facing, w, h


class Turning(NamedTuple):
    """Flips a box from west to east, if asked, and then turns it clockwise, with the rects in and round it."""

    width: int
    depth: int
    turns: int
    flipped: bool

    def rect(self, rect: Rect) -> Rect:
        (x, y, w, h), width, depth = rect, self.width, self.depth
        if self.flipped:
            x = width - x - w
        for _ in range(self.turns):
            x, y, w, h, width, depth = depth - y - h, x, h, w, depth, width
        return Rect(x, y, w, h)

    def side(self, side: Side) -> Side:
        index = CLOCKWISE.index(side)
        return CLOCKWISE[((-index if self.flipped else index) + self.turns) % 4]


def _masks(box: Rect, facing: Side, members: tuple[Member, ...], gaps: list[Rect], stride: int) -> GroupMasks:
    solid = high = jutting = laid = clear = 0
    rims = []
    for traits, rect, side in members:
        mask = mask_of(*rect, stride)
        high |= mask * traits.high
        jutting |= mask * traits.juts
        if traits.blocks:
            solid |= mask
        elif not traits.high:
            laid |= mask
        if traits.used or traits.juts:
            clear |= (front := mask_of(*rect.beyond(side), stride))
            rims.append(front)
        elif traits.blocks:
            rims.append(beside(mask, stride))
    for gap in gaps:
        clear |= mask_of(*gap, stride)
    whole, hung = mask_of(*box, stride), high & ~solid
    return GroupMasks(*box[2:], facing, members, whole, solid, high, hung, jutting, laid, clear, tuple(rims))
