"""Sets of cells as the bits of integers, so that a search can try thousands of shapes for a room."""

from collections.abc import Iterable, Iterator
from functools import reduce
from operator import or_

from housewright.model.geometry import Cell, Rect


def union(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)


class MaskGrid:
    """The cells of a rect and of a margin round it, row by row. The margin keeps a shift from wrapping round."""

    def __init__(self, bounds: Rect) -> None:
        self.bounds = bounds.grown(1)
        self.stride = self.bounds.w
        _, _, w, h = self.bounds
        west_column = union(1 << row * w for row in range(h))
        # For each grid line, all the cells that lie west of it or north of it.
        self.halves = [west_column * ((1 << width) - 1) for width in range(1, w)]
        self.halves += [(1 << w * depth) - 1 for depth in range(1, h)]

    def of(self, cells: Iterable[Cell]) -> int:
        """The mask of those of some cells that lie within the rect."""
        west, north, w, h = self.bounds
        within = ((x - west, y - north) for x, y in cells)
        return union(1 << y * w + x for x, y in within if 0 < x < w - 1 and 0 < y < h - 1)

    def cells(self, mask: int) -> Iterator[Cell]:
        while mask:
            y, x = divmod((mask & -mask).bit_length() - 1, self.stride)
            yield self.bounds.x + x, self.bounds.y + y
            mask &= mask - 1

    def shifts(self, mask: int) -> tuple[int, int, int, int]:
        """The mask moved one cell north, east, south and west."""
        return mask >> self.stride, mask << 1, mask << self.stride, mask >> 1

    def grown(self, mask: int) -> int:
        return mask | mask >> self.stride | mask << 1 | mask << self.stride | mask >> 1

    def is_connected(self, mask: int) -> bool:
        reached, before = mask & -mask, 0
        while reached != before:
            reached, before = self.grown(reached) & mask, reached
        return reached == mask

    def walls(self, mask: int) -> tuple[int, int]:
        """The cells that have a wall of the shape on their west side, and those that have one on their north."""
        return mask ^ mask << 1, mask ^ mask << self.stride

    def corners(self, mask: int) -> int:
        west, _ = self.walls(mask)
        return (west ^ west << self.stride).bit_count()

    def narrower_than(self, mask: int, width: int) -> int:
        """The cells that lie in no square of some width within the shape."""
        squares = mask
        for _ in range(width - 1):
            squares &= squares >> 1
            squares &= squares >> self.stride
        for _ in range(width - 1):
            squares |= squares << 1
            squares |= squares << self.stride
        return mask & ~squares
