"""Merges bays into halls, great rooms and galleries, and keeps some for the stairs. The rest stay single."""

import math
from collections.abc import Iterable, Sequence
from itertools import groupby, product
from random import Random

from housewright.errors import DoesNotFit
from housewright.layouts.grounds import largest_rects
from housewright.layouts.villa.floor import CIRCULATION, Floor, Role, orbit
from housewright.layouts.villa.massing import Massing
from housewright.model.geometry import Cell, Rect, cells_of, neighbours
from housewright.model.levels import above_ground

GREAT_FROM_BAYS = 10  # a smaller storey has no bays to spare for a great room
BAYS_PER_LARGE_ROOM = 14
STAIR_REACH_BAYS = 6  # from any room to the nearest stair
BACK_STAIR_FROM_BAYS = 13
CENTRAL_STAIR = 0.3  # the chance that the first stair is on the axis
LONG_GALLERY = 0.75  # the chance of one, in a house too thin to have a gallery down its middle
GALLERY_TO_THE_ENDS = (0.25, 0.7)  # the chance that it runs out to a window: on the ground, and above

# The costs of a place for a large room, in bays.
PRIVATE_ON_AXIS_COST = 20.0  # for a private one on the axis, where its door would have a twin
INNER_WALL_COST = 1.5  # for each bay beside a private one, which might have no other way in
LARGE_ROOM_NOISE = 3

# The odds of each shape of entrance hall.
SINGLE_HALL_ODDS = 3.0  # one bay
DEEP_HALL_ODDS = 0.7  # two bays deep
GALLERY_HALL_ODDS = 0.2  # the same, where the second bay would be the gallery's
BROAD_HALL_ODDS = 0.4  # three bays wide

# The costs of a place for the great hall. Each bay that it is too small costs 1.
TWIN_COST = 1.2  # for each mirror image
TWIN_BAY_COST = 0.2  # for each bay of those images
GREAT_DISTANCE_COST = 0.5  # for each bay from the entrance hall
GREAT_NOISE = 2

# The costs of a bay for a stair.
CUT_GALLERY_COST = 3.5  # for cutting a gallery in two
OFF_GALLERY_COST = 1.0  # for not being beside one
CORNER_COST = 2.0  # for taking a bay with two outer walls
OFF_AXIS_COST = 2.0  # for being off the axis when it is wanted there, or the reverse
SMALL_OFF_AXIS_COST = 6.0  # the same in a small house
STAIR_DISTANCE_COST = 0.45  # for each bay from where it is wanted
FOUR_STAIRS_COST = 3  # for having three mirror images
STAIR_NOISE = 1.5


class _BayClaims:
    """The bays of one storey, as they are claimed."""

    def __init__(self, massing: Massing, level: int) -> None:
        self.massing = massing
        self.free = set(massing.storeys[level])
        self.floor: Floor = {}

    def can_take(self, block: Rect) -> bool:
        if not self.free.issuperset(block.cells()):
            return False
        bays = cells_of(orbit(block, self.massing.mirrors))
        return len(bays) == len(set(bays))

    def claim(self, block: Rect, role: Role) -> None:
        for image in orbit(block, self.massing.mirrors):
            self.floor[image] = role
            self.free.difference_update(image.cells())

    def blocks(self, shapes: Iterable[tuple[int, int]]) -> list[Rect]:
        """Returns each free place for a block of one of some shapes in which it would have a window."""
        blocks = (Rect(*bay, *shape) for shape in shapes for bay in sorted(self.free))
        return [b for b in blocks if self.can_take(b) and not self.massing.lit.isdisjoint(b.cells())]


def merge_bays(
    massing: Massing, large: Sequence[tuple[int, int, Role]], outlined: bool, rng: Random
) -> list[Floor]:
    """Returns each storey as blocks of bays, with the role of each.

    `large` has the level, the number of bays and the role of each room that the brief needs more than one for. In a
    house that is `outlined` by a footprint, the bays that are left with no window become lobbies, not rooms.
    """
    storeys = [_BayClaims(massing, level) for level in range(len(massing.storeys))]
    ground, spines = storeys[0], massing.spines
    spine = set(cells_of(spines))
    hall = _hall(ground, spine, rng)
    ground.claim(hall, Role.HALL)
    for level, bays, role in large:
        shapes = [(w, h) for w, h in product(range(1, 6), range(1, 4)) if bays <= w * h <= 2 * bays]
        if blocks := storeys[level].blocks(shapes):
            block = min(
                blocks,
                key=lambda b: _large_room_cost(b, role, massing, level) + LARGE_ROOM_NOISE * rng.random(),
            )
            storeys[level].claim(block, role)
    # Whichever comes first, the stair or the great hall, has the axis behind the hall.
    central = len(storeys) > 1 and (
        rng.random() < CENTRAL_STAIR or len(massing.storeys[-1]) < GREAT_FROM_BAYS
    )
    if central:
        _stairs(storeys, hall, spine, central, rng)
    if great := _great_hall(ground, hall, rng):
        ground.claim(great, Role.GREAT)
    if len(storeys) > 1 and not central:
        _stairs(storeys, hall, spine, central, rng)
    for level, storey in enumerate(storeys):
        if outlined:  # where wings cross, one hall is better than galleries side by side
            _lobbies(storey, least=2)
        _galleries(storey, spines, rng.random() < GALLERY_TO_THE_ENDS[above_ground(level)])
        if level == min(1, len(storeys) - 1):
            _long_gallery(storey, rng)
        _large_rooms(storey, level, rng)
        if outlined:
            _lobbies(storey, least=1)
        storey.floor |= {Rect(*bay, 1, 1): Role.ROOM for bay in sorted(storey.free)}
    return [ground.floor | dict.fromkeys(massing.courts, Role.COURT), *(each.floor for each in storeys[1:])]


def _large_room_cost(block: Rect, role: Role, massing: Massing, level: int) -> float:
    """Returns the cost of a large room's place, from the bays that it and its images take.

    A private room is best in a corner, and off the axis.
    """
    images = orbit(block, massing.mirrors)
    cost: float = len(cells_of(images))
    if role is Role.APARTMENT:
        cost += PRIVATE_ON_AXIS_COST * (len(images) <= len(massing.mirrors))
        cost += INNER_WALL_COST * len(massing.storeys[level].intersection(block.rim()))
    return cost


def _hall(ground: _BayClaims, spine: set[Cell], rng: Random) -> Rect:
    """Returns the bays of the entrance hall: one, two deep or three wide."""
    x, y = ground.massing.entrance
    single, deep, broad = Rect(x, y, 1, 1), Rect(x, y - 1, 1, 2), Rect(x - 1, y, 3, 1)
    if (x, y) in ground.massing.narrow and ground.can_take(broad):
        return broad
    if (x - 1, y) not in ground.free and (x + 1, y) not in ground.free and ground.can_take(deep):
        return deep  # a projecting bay alone would be a mere lobby
    odds = {single: SINGLE_HALL_ODDS}
    if len(ground.free) >= GREAT_FROM_BAYS:
        odds |= {deep: GALLERY_HALL_ODDS if (x, y - 1) in spine else DEEP_HALL_ODDS, broad: BROAD_HALL_ODDS}
    halls = [hall for hall in odds if ground.can_take(hall)]
    return rng.choices(halls, [odds[hall] for hall in halls])[0]


def _great_hall(ground: _BayClaims, hall: Rect, rng: Random) -> Rect | None:
    """Returns the bays for a great hall, on the axis and near the door if it can be, or None if none fit."""
    bays = len(ground.massing.storeys[0])
    if bays < GREAT_FROM_BAYS:
        return None
    shapes = [(w, h) for w, h in ((1, 2), (2, 1), (3, 1), (2, 2), (3, 2)) if w * h <= max(3, bays // 3)]

    def place_cost(block: Rect) -> float:
        twins = len(orbit(block, ground.massing.mirrors)) - 1
        lacking = max(0, min(6, bays // 8) - block.area)
        return (
            TWIN_COST * twins
            + GREAT_DISTANCE_COST * _apart(block, hall)
            + lacking
            + TWIN_BAY_COST * twins * block.area
            + GREAT_NOISE * rng.random()
        )

    mirrors = ground.massing.mirrors
    blocks = [b for b in ground.blocks(shapes) if b.area * len(orbit(b, mirrors)) <= max(4, bays // 3)]
    return min(blocks, key=place_cost, default=None)


def _apart(one: Rect, other: Rect) -> float:
    """Returns how many bays lie between two blocks, counted across and then along."""
    across = max(0, one.x - other.east + 1, other.x - one.east + 1)
    return across + max(0, one.y - other.south + 1, other.y - one.south + 1) - 1


def _stairs(storeys: Sequence[_BayClaims], hall: Rect, spine: set[Cell], central: bool, rng: Random) -> None:
    """Claims a bay for a stair near the hall on every storey, and then others until no room is far from one."""
    massing = storeys[0].massing
    top, axis = massing.storeys[-1], massing.entrance[0]

    def bay_cost(bay: Cell, near: Rect) -> float:
        block = Rect(*bay, 1, 1)
        outer_walls = sum(beside not in top for beside in neighbours(bay))
        if bay in spine:
            siting = 0.0 if outer_walls else CUT_GALLERY_COST
        else:
            siting = OFF_GALLERY_COST * spine.isdisjoint(neighbours(bay)) + CORNER_COST * (outer_walls > 1)
        images = len(orbit(block, massing.mirrors))
        if images == 1 and len(massing.mirrors) > 1:
            return math.inf  # on both axes, the images of its flight would leave no wall for a door
        misplaced = (bay[0] == axis) != central
        off_axis = misplaced * (OFF_AXIS_COST if len(top) >= GREAT_FROM_BAYS else SMALL_OFF_AXIS_COST)
        return (
            siting
            + off_axis
            + STAIR_DISTANCE_COST * _apart(block, near)
            + FOUR_STAIRS_COST * (images > 2)
            + STAIR_NOISE * rng.random()
        )

    stairs: list[Cell] = []
    far = [hall]
    while far:
        if not (bays := sorted(set(massing.stair_bays).intersection(*(storey.free for storey in storeys)))):
            raise DoesNotFit(
                "No bay of the villa is left for a stair. Use a larger size, or ask for fewer rooms."
            )
        bay = min(bays, key=lambda bay: bay_cost(bay, far[0]))
        for storey in storeys:
            storey.claim(Rect(*bay, 1, 1), Role.STAIR)
        stairs += [bay, *(mirror.cell(bay) for mirror in massing.mirrors)]
        central = False
        reach = {bay: min(math.dist(bay, stair) for stair in stairs) for bay in bays}
        farthest = max(bays, key=reach.__getitem__)
        # A house with no mirror to double its stair gets a back stair, if it is of any size.
        back_stair = not massing.mirrors and len(stairs) == 1 and len(top) >= BACK_STAIR_FROM_BAYS
        limit = STAIR_REACH_BAYS / 2 if back_stair else STAIR_REACH_BAYS
        far = [Rect(*farthest, 1, 1)] if reach[farthest] > limit else []


def _galleries(storey: _BayClaims, spines: Sequence[Rect], to_the_ends: bool) -> None:
    """Claims a gallery along the dark bays of each spine, or along all of it if it runs `to_the_ends`."""
    for spine in spines:
        lit = storey.massing.lit
        for free, run in groupby(spine.cells(), key=storey.free.__contains__):
            bays = list(run)
            dark = [bay for bay in bays if bay not in lit]
            if free and dark:
                gallery = Rect.around(bays if to_the_ends and spine.h == 1 else dark)
                if storey.can_take(gallery):
                    storey.claim(gallery, Role.GALLERY)


def _lobbies(storey: _BayClaims, least: int) -> None:
    """Claims the free bays that have no window, in blocks as large as can be, and at least some bays across."""
    while dark := storey.free - storey.massing.lit:
        blocks = [*largest_rects(dark), *(Rect(*bay, 1, 1) for bay in dark)]
        if not (blocks := [block for block in blocks if min(block[2:]) >= least and storey.can_take(block)]):
            return
        storey.claim(max(blocks, key=lambda block: (block.area, block)), Role.GALLERY)


def _long_gallery(storey: _BayClaims, rng: Random) -> None:
    """By chance, claims a gallery along an outer wall near a stair or the hall, if the storey has no other."""
    if (
        Role.GALLERY in storey.floor.values()
        or len(storey.free) < GREAT_FROM_BAYS
        or rng.random() >= LONG_GALLERY
    ):
        return
    ways = [block for block, role in storey.floor.items() if role in CIRCULATION]
    blocks = [b for b in storey.blocks([(3, 1)]) if len(orbit(b, storey.massing.mirrors)) == 1]
    if blocks:
        block = min(blocks, key=lambda block: min(_apart(block, way) for way in ways) + rng.random())
        storey.claim(block, Role.GALLERY)


def _large_rooms(storey: _BayClaims, level: int, rng: Random) -> None:
    """Claims some rooms of two bays and more, and fewer of them upstairs."""
    mirrors = storey.massing.mirrors
    wanted = (
        len(storey.free) / BAYS_PER_LARGE_ROOM * rng.uniform(0.2, 1.6) / (1.5 if above_ground(level) else 1)
    )
    if wanted < 0.5:
        return
    roomy = len(storey.free) > 2 * BAYS_PER_LARGE_ROOM
    blocks = storey.blocks([(1, 2), (2, 1), (3, 1), *[(2, 2), (1, 3)] * (roomy and not level)])
    rng.shuffle(blocks)
    for block in blocks:
        rooms = len(orbit(block, mirrors))
        if rooms * block.area <= 4 * wanted and (rooms == 1 or roomy or not level) and storey.can_take(block):
            storey.claim(block, Role.GREAT if block.area > 2 or rooms == 1 else Role.ROOM)
            wanted -= rooms
