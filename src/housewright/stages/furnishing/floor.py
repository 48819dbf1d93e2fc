"""One room's floor as it fills. Each set of cells is one integer, with a bit for a cell, row after row."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from housewright.model.furnishing import COARSE_M
from housewright.model.geometry import Cell, Rect, Side
from housewright.model.mirrors import Mirror
from housewright.model.storey import Room
from housewright.stages.furnishing.clearances import Clearance
from housewright.stages.furnishing.figures import GroupMasks, Member, beside, mask_of

STRIDE_STEP = 16  # rooms of about one width have one stride, and so share their figures
MOST_TAKEN = 0.55  # of a floor, unless by its first group
MOST_TAKEN_COARSE = 0.7


def most_taken(cell: float) -> float:
    """The share of a room's floor that its furniture may take, on cells of some size."""
    return MOST_TAKEN_COARSE if cell >= COARSE_M else MOST_TAKEN


@dataclass(slots=True)
class WallCells:
    """The cells along a straight wall, from its west or north end. Its masks have a bit for each."""

    x: int
    y: int
    length: int
    stops: int  # doors, windows and pieces, between which a piece is centred
    glazed: int
    taken: int = 0


class RoomFloor:
    """Places are counted from the north-west corner of `bounds`."""

    def __init__(
        self, room: Room, clearance: Clearance, cell: float, chimneys: Sequence[Cell], axis: Mirror | None
    ) -> None:
        """`axis` is a reflection of the building in which the room is its own image."""
        self.cell, self.axis = cell, axis
        self.variety = 1.0  # multiplies the part that chance has in the choice of a wall
        self.bounds = bounds = Rect.enclosing(room.rects) if len(room.rects) > 1 else room.rects[0]
        self.stride = -(-(bounds.w + 2) // STRIDE_STEP) * STRIDE_STEP
        rects = [rect.moved(-bounds.x, -bounds.y) for rect in room.rects]
        self.main = max(rects, key=lambda rect: rect.area)
        self.rects, whole = rects, 0
        for rect in rects:
            whole |= mask_of(*rect, self.stride)
        self.inside = whole & ~self._mask(clearance.skirts)
        self.free = whole & ~self._mask(clearance.barred)
        self.doorways = self._mask(clearance.doorways)
        self._wide = self.inside & ~self._mask(clearance.stooping) | self.doorways  # enough to walk along
        self.glazed = self._mask(clearance.glazed)
        edges = [(min(at, side.of(at)), side in (Side.EAST, Side.WEST)) for at, side in clearance.screens]
        # The cells that have no open leaf along their east side, and those with none along their south side.
        self._eastward = ~self._mask(at for at, upright in edges if upright)
        self._southward = ~self._mask(at for at, upright in edges if not upright)
        # The cells where a piece may stand.
        self.vacant = self.free & ~self.doorways & ~self._mask(clearance.approaches | clearance.awkward)
        self._no_height = self.glazed | self._mask(clearance.low)
        self.bare = self.free & ~self._mask(clearance.awkward)  # where a rug may lie
        self.hangable = dict.fromkeys(Side, 0 if clearance.skirts else whole & ~self.doorways)  # by facing
        for at, side in clearance.arcades if not clearance.skirts else ():
            self.hangable[side] |= self._mask([at])
        self.area = self.free.bit_count()
        self._least_free = (1 - most_taken(cell)) * self.area
        self.ways = {(x - bounds.x, y - bounds.y, side) for (x, y), side in clearance.ways}
        self.entries = [(x - bounds.x, y - bounds.y) for x, y in sorted(clearance.doorways)]
        self.chimneys = [(x - bounds.x, y - bounds.y) for x, y in chimneys]
        self.runs = {side: self._runs(side) for side in Side}  # by the way that a piece against them faces
        self.members: list[Member] = []  # on the storey's grid

    def is_on_axis(self, rect: Rect) -> bool:
        placed = rect.moved(self.bounds.x, self.bounds.y)
        return self.axis is not None and self.axis.rect(placed) == placed

    def admits(self, figure: GroupMasks, x: int, y: int) -> bool:
        """Whether its cells are to be had. It may yet shut off some floor."""
        if x < 0 or y < 0:
            return False
        at = y * self.stride + x
        return not (
            figure.solid & ~(self.vacant >> at)
            or figure.clear & ~(self.free >> at)
            or figure.box & ~(self.inside >> at)
            or figure.high & (self._no_height >> at)
            or figure.laid & ~(self.bare >> at)
            or (figure.hung and figure.hung & ~((self.bare & self.hangable[figure.facing]) >> at))
        )

    def put(self, figure: GroupMasks, x: int, y: int, aisle: bool = False) -> bool:
        """Sets it down if each piece can be reached and the floor stays whole. `aisle` keeps the floor round it."""
        if not self.admits(figure, x, y):
            return False
        at = y * self.stride + x
        solid = (figure.solid | figure.jutting) << at
        free, kept = self.free & ~solid, (figure.clear | figure.laid | figure.hung) << at
        if solid:
            if figure.solid and self.members and free.bit_count() < self._least_free:
                return False
            for rim in figure.rims:
                if not (access := rim << at & free):
                    return False
                if not access & (kept | ~self.vacant):
                    kept |= access & -access
            around = beside(solid, self.stride) & free
            roomy = free & self._wide
            if not self._joined(around, free) or (roomy != free and not self._joined(around & roomy, roomy)):
                return False
            kept |= around * aisle
        self.free = free
        self.vacant &= free & ~kept
        self.bare &= free & ~((figure.laid | figure.hung) << at)
        dx, dy = self.bounds.x + x, self.bounds.y + y
        self.members += [Member(traits, rect.moved(dx, dy), side) for traits, rect, side in figure.members]
        return True

    def keep(self, member: Member) -> None:
        """Takes in a piece that stands in the room already, wherever that is, and keeps some floor free to use it."""
        traits, rect, facing = member
        cells = self._mask(rect.cells())
        if traits.blocks:
            self.free &= ~cells
        front = self._mask(rect.beyond(facing).cells())
        access = (front if traits.used else beside(cells, self.stride) * traits.blocks) & self.free
        self.vacant &= ~cells & ~(access if traits.used else access & -access)
        self.bare &= ~cells
        back = self._mask(rect.strip(facing.opposite).cells())
        along = 1 if facing.step[1] else self.stride
        for run in self.runs[facing]:
            first = (run.y + 1) * self.stride + run.x + 1
            taken = sum((back >> first + along * n & 1) << n for n in range(run.length))
            run.stops |= taken
            run.taken |= taken
        self.members.append(member)

    def _joined(self, cells: int, free: int) -> bool:
        """Floods from one of some cells, and never across an open leaf, until it has met them all."""
        flood, stride, eastward, southward = cells & -cells, self.stride, self._eastward, self._southward
        while cells & ~flood:
            along = (flood & eastward) << 1 | flood >> 1 & eastward
            wider = (flood | along | (flood & southward) << stride | flood >> stride & southward) & free
            if wider == flood:
                return False
            flood = wider
        return True

    def _mask(self, cells: Iterable[Cell]) -> int:
        west, north, w, h = self.bounds
        mask = 0
        for x, y in cells:
            if 0 <= x - west < w and 0 <= y - north < h:
                mask |= 1 << (y - north + 1) * self.stride + x - west + 1
        return mask

    def _runs(self, facing: Side) -> list[WallCells]:
        (dx, dy), stride, inside = facing.step, self.stride, self.inside
        ahead, along = dy * stride + dx, 1 if dy else stride
        edge = inside & ~(inside << ahead if ahead > 0 else inside >> -ahead)
        starts, runs = edge & ~(edge << along), []
        shut = self.doorways | self.glazed | (inside & ~self.free)
        while starts:
            bit = starts & -starts
            starts ^= bit
            y, x = divmod(bit.bit_length() - 1, stride)
            length = stops = glazed = 0
            while edge & bit:
                if shut & bit:
                    stops |= 1 << length
                    glazed |= bool(self.glazed & bit) << length
                bit <<= along
                length += 1
            runs.append(WallCells(x - 1, y - 1, length, stops, glazed))
        return runs
