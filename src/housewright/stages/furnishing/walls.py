"""Sets a group against a wall, where a person would: centred on it or on a pier, or snug in a corner."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from operator import itemgetter
from random import Random
from typing import NamedTuple

from housewright.model.furnishing import FLUE_M, Stance
from housewright.model.geometry import Rect, Side
from housewright.stages.furnishing.figures import GroupMasks
from housewright.stages.furnishing.floor import RoomFloor, WallCells

SPACED_M = 3.0
MOST_SPOTS = 60  # that are tried along one wall
MOST_DOORS = 8  # that a distance is measured from

# What a spot scores, and what counts against it. The spot with the highest score is tried first.
NOISE = 1.2  # the most that the seed adds to a wall
CENTRED, NEARLY_CENTRED, AT_END = 2.0, 1.0, 0.6  # on its wall
BETWEEN, NEARLY_BETWEEN = 1.5, 0.5  # centred between the doors, windows or pieces to each side
FULL_WALL_COST = 3  # times the share of its wall that is taken
OVER_STOP_COST = 1.2  # before a window, or where another piece is
CORNER_COST = 2  # for a hearth or a sconce
SOLID_GLAZED_COST, CORNER_GLAZED_COST = 1.5, 0.5  # for each cell of window behind it, by its stance
SOLID_FROM_DOOR, FAR_FROM_DOOR_M = 0.5, 4  # for each metre from a door, up to so many
UNDER_WINDOW = 4
END_WALL, FACING_DOOR = 3, 5  # for a piece that belongs at the end of a room
END_FROM_DOOR, END_LOPSIDED_COST = 0.7, 1.5  # for each metre from a door, and each cell off centre
FLUE_COST = 2  # for each metre from a chimney
AGAINST_STOP, AGAINST_PIECE = 2, 1.5  # for a piece that lines a wall
FAR_APART_M = 2.5 * SPACED_M  # a spaced piece scores each metre from its like, up to so many


class WallSpot(NamedTuple):
    figure: GroupMasks
    run: WallCells
    offset: int
    width: int  # along the wall
    x: int
    y: int
    noise: float

    @property
    def rest(self) -> int:
        """The cells between it and the far end of its wall."""
        return self.run.length - self.width - self.offset

    @property
    def in_corner(self) -> bool:
        return not self.offset or not self.rest

    @property
    def back(self) -> tuple[float, float]:
        """The middle of the cells that it takes along its wall."""
        along, run = self.offset + (self.width - 1) / 2, self.run
        return (run.x + along, run.y) if self.figure.facing.step[1] else (run.x, run.y + along)

    @property
    def glazed(self) -> int:
        return (self.run.glazed >> self.offset & (1 << self.width) - 1).bit_count()


def against_walls(
    floor: RoomFloor, figures: Sequence[GroupMasks], stance: Stance, count: int, balanced: bool, rng: Random
) -> int:
    """Sets down up to `count` groups or pairs, each in the best spot that is left, and says how many.

    If it is to be `balanced`, a room on an axis of the building gets each with its image.
    """
    score_of, spots, placed = SCORES[stance], list(_spots(floor, figures, rng)), 0
    paired = stance == "pair" or (balanced and floor.axis is not None)
    while placed < count:
        images = _mirror_images(floor, spots, stance) if paired else {}
        choice = [spot for spot in spots if id(spot) in images] if paired else spots
        ranked = [(m + spot.noise, spot) for spot in choice if (m := score_of(floor, spot)) is not None]
        ranked.sort(key=itemgetter(0), reverse=True)
        if not (chosen := next((spot for _, spot in ranked if _put(floor, spot)), None)):
            break
        image = images.get(id(chosen), chosen)
        placed += 1 + (image is not chosen and _put(floor, image) and stance != "pair")
        if placed < count:
            spots = [spot for spot in spots if floor.admits(spot.figure, spot.x, spot.y)]
    return placed


def wall_scores(
    floor: RoomFloor, figures: Sequence[GroupMasks], stance: Stance, rng: Random
) -> dict[tuple[Rect, Side], float]:
    """The score of each free spot that suits a stance, by its rect on the storey's grid and the way that it faces."""
    score_of, (west, north, _, _) = SCORES.get(stance, _wall), floor.bounds
    return {
        (Rect(west + spot.x, north + spot.y, spot.figure.w, spot.figure.h), spot.figure.facing): score
        + spot.noise
        for spot in _spots(floor, figures, rng)
        if (score := score_of(floor, spot)) is not None
    }


def _spots(floor: RoomFloor, figures: Sequence[GroupMasks], rng: Random) -> Iterator[WallSpot]:
    vacant, stride = floor.vacant, floor.stride
    for figure in figures:
        facing, solid = figure.facing, figure.solid
        dx, dy = (1, 0) if facing.step[1] else (0, 1)
        width = figure.w if dx else figure.h
        back_x, back_y = (figure.w - 1) * (facing.step[0] < 0), (figure.h - 1) * (facing.step[1] < 0)
        for run in floor.runs[facing]:
            west, north = run.x - back_x, run.y - back_y
            if west < 0 or north < 0:
                continue
            noise = NOISE * floor.variety * rng.random()
            for offset in range(0, run.length - width + 1, 1 + run.length // MOST_SPOTS):
                x, y = west + dx * offset, north + dy * offset
                if vacant >> y * stride + x & solid == solid and floor.admits(figure, x, y):
                    yield WallSpot(figure, run, offset, width, x, y, noise)


def _put(floor: RoomFloor, spot: WallSpot) -> bool:
    if not floor.put(spot.figure, spot.x, spot.y):
        return False
    cells = (1 << spot.width) - 1 << spot.offset
    spot.run.stops |= cells
    spot.run.taken |= cells
    return True


def _mirror_images(floor: RoomFloor, spots: list[WallSpot], stance: Stance) -> dict[int, WallSpot]:
    """By its identity, each spot's image in the room's axis, or else in the middle of its wall, if that is free."""
    at: defaultdict[tuple[Side, int, int], list[WallSpot]] = defaultdict(list)
    for spot in spots:
        at[spot.figure.facing, spot.x, spot.y].append(spot)
    images, (west, north, _, _) = {}, floor.bounds
    for spot in spots:
        figure, run, _, _, x, y, _ = spot
        if floor.axis:
            left, top, _, _ = floor.axis.rect(Rect(west + x, north + y, figure.w, figure.h))
            facing, dx, dy = floor.axis.side(figure.facing), left - west - x, top - north - y
        else:
            facing, shift = figure.facing, run.length - spot.width - 2 * spot.offset
            dx, dy = (shift, 0) if facing.step[1] else (0, shift)
        hands = at.get((facing, x + dx, y + dy))
        if hands and (abs(dx) > figure.w + 1 or abs(dy) > figure.h + 1):
            images[id(spot)] = hands[-1 if spot is at[figure.facing, x, y][0] else 0]  # of the other hand
        elif dx == dy == 0 and stance != "pair":
            images[id(spot)] = spot
    return images


def _wall(floor: RoomFloor, spot: WallSpot) -> float:
    """Centred on its wall, or else between whatever is to each side; on a bare wall, and not crowding."""
    _, run, offset, width, _, _, _ = spot
    rest, stops = run.length - width - offset, run.stops
    before = offset - (stops & (1 << offset) - 1).bit_length()
    onward = stops >> offset + width | 1 << rest
    after = (onward & -onward).bit_length() - 1
    off_centre = abs(offset - rest)
    score = CENTRED if not off_centre else NEARLY_CENTRED if off_centre == 1 else AT_END * spot.in_corner
    score += BETWEEN if before == after else NEARLY_BETWEEN * (abs(before - after) == 1)
    if run.taken:
        touches = bool(run.taken << 1 >> offset & (4 << width) - 1)
        score -= FULL_WALL_COST * run.taken.bit_count() / run.length + touches
    return score - (OVER_STOP_COST if stops >> offset & (1 << width) - 1 else 0)


def _from_doors(floor: RoomFloor, spot: WallSpot) -> float:
    """In metres, from the nearest."""
    back = spot.back
    return floor.cell * min([math.dist(back, entry) for entry in floor.entries[:MOST_DOORS]], default=0)


def _solid(floor: RoomFloor, spot: WallSpot) -> float:
    distance = min(_from_doors(floor, spot), FAR_FROM_DOOR_M)
    return _wall(floor, spot) - SOLID_GLAZED_COST * spot.glazed + SOLID_FROM_DOOR * distance


def _window(floor: RoomFloor, spot: WallSpot) -> float:
    return _wall(floor, spot) + UNDER_WINDOW * bool(spot.glazed)


def _faces_a_door(floor: RoomFloor, spot: WallSpot) -> bool:
    facing, along = spot.figure.facing, not spot.figure.facing.step[1]
    return any(side is facing and abs((x, y)[along] - spot.back[along]) < 1 for x, y, side in floor.ways)


def _end(floor: RoomFloor, spot: WallSpot) -> float:
    across = bool(spot.figure.facing.step[1]) == (floor.main.h >= floor.main.w)
    score = END_WALL * across + FACING_DOOR * _faces_a_door(floor, spot)
    return score - END_LOPSIDED_COST * abs(spot.offset - spot.rest) + END_FROM_DOOR * _from_doors(floor, spot)


def _axis(floor: RoomFloor, spot: WallSpot) -> float | None:
    return _from_doors(floor, spot) if spot.offset == spot.rest and _faces_a_door(floor, spot) else None


def _chimney(floor: RoomFloor, spot: WallSpot) -> float | None:
    back = spot.back
    flue = floor.cell * min([math.dist(back, stack) for stack in floor.chimneys], default=math.inf)
    return None if flue > FLUE_M else _wall(floor, spot) - FLUE_COST * flue - CORNER_COST * spot.in_corner


def _corner(floor: RoomFloor, spot: WallSpot) -> float | None:
    return -CORNER_GLAZED_COST * spot.glazed if spot.in_corner else None


def _lining(floor: RoomFloor, spot: WallSpot) -> float:
    """Next to what is there, so that no gap is left."""
    _, run, offset, width, _, _, _ = spot
    ends = 1 | 2 << width
    stops, taken = run.stops << 1 | 1 | 2 << run.length, run.taken << 1
    return AGAINST_STOP * (stops >> offset & ends).bit_count() + AGAINST_PIECE * bool(taken >> offset & ends)


def _apart(floor: RoomFloor, spot: WallSpot) -> float:
    """From the nearest piece of its kind, in metres."""
    kind, (x, y) = spot.figure.members[0].traits.kind, spot.back
    place = floor.bounds.x + x, floor.bounds.y + y
    others = [math.dist(place, rect[:2]) for traits, rect, _ in floor.members if traits.kind == kind]
    return floor.cell * min(others, default=math.inf)


def _pair(floor: RoomFloor, spot: WallSpot) -> float | None:
    """Not beside another pair, and not in the corners if it hangs."""
    if _apart(floor, spot) < SPACED_M / 2:
        return None
    return _wall(floor, spot) - CORNER_COST * (bool(spot.figure.hung) and spot.in_corner)


def _spaced(floor: RoomFloor, spot: WallSpot) -> float | None:
    if (apart := _apart(floor, spot)) < SPACED_M:
        return None
    return _wall(floor, spot) + min(apart, FAR_APART_M) - CORNER_COST * spot.in_corner


SCORES: dict[Stance, Callable[[RoomFloor, WallSpot], float | None]] = {
    "wall": _wall,
    "solid": _solid,
    "window": _window,
    "end": _end,
    "axis": _axis,
    "chimney": _chimney,
    "corner": _corner,
    "lining": _lining,
    "pair": _pair,
    "spaced": _spaced,
}
