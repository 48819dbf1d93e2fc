"""Makes a villa's closets, each from a strip off one end of a room."""

from collections.abc import Iterator, Sequence
from random import Random

from housewright.layouts.villa.floor import CIRCULATION, Envelope, Floor, Role, orbit, originals
from housewright.model.geometry import Rect, Side
from housewright.model.mirrors import Mirror

CLOSET_M = 2.0  # across
LEAST_LEFT_M = 3.0  # of the room that closets are taken from
LEAST_LEFT_M2 = 14.0
MOST_OBLONG = 1.9  # length ÷ width of what is left
CLOSET_SHARE = (0.08, 0.28)  # of a storey's rooms, least and most

# The costs of taking a strip from a room, beside the length over the width of what is left.
WINDOWS_LOST_COST = 1.5
HANDY_BONUS = 0.6  # for a strip beside a hall or a passage
DARK_ROOM_BONUS = 1.0  # for a room that has no window anyway


def divide_closets(
    floor: Floor, envelope: Envelope, mirrors: Sequence[Mirror], cell: float, rng: Random
) -> None:
    width = max(1, round(CLOSET_M / cell))
    ways = [rect for rect, role in floor.items() if role in CIRCULATION]
    rooms = [rect for rect, role in floor.items() if role is Role.ROOM]
    wanted = len(rooms) * rng.uniform(*CLOSET_SHARE) - rng.random()
    options = [
        (cost + rng.random(), room, side)
        for room in originals(rooms, mirrors)
        if envelope.floor_in(room) == room.area
        for cost, side in _ends(room, ways, envelope, width, cell)
        if all(mirror.side(side) is side for mirror in mirrors if mirror.rect(room) == room)
    ]
    for _, room, side in sorted(options):
        if room not in floor or wanted <= 0:
            continue
        strip, rest = room.pared(side, width)
        parts = {rest: Role.ROOM} | dict.fromkeys(_halves(strip, width, mirrors, rng), Role.CLOSET)
        for image in orbit(room, mirrors):
            del floor[image]
            wanted -= len(parts) - 1
        floor |= {image: role for part, role in parts.items() for image in orbit(part, mirrors)}


def _ends(
    room: Rect, ways: list[Rect], envelope: Envelope, width: int, cell: float
) -> Iterator[tuple[float, Side]]:
    """Yields each side that a room can spare and still keep its window and its door, as (cost, side)."""
    daylight = envelope.daylight(room)
    beside = [way for way in ways if way.contact(room) > 1]
    for side in Side:
        if (room.length(side) - width) * cell < LEAST_LEFT_M:
            continue
        strip, rest = room.pared(side, width)
        oblong = max(rest[2:]) / min(rest[2:])
        if (
            rest.area * cell**2 < LEAST_LEFT_M2
            or oblong > MOST_OBLONG
            or envelope.daylight(rest) < min(3, daylight)
        ):
            continue
        if not beside or any(way.contact(rest) > 1 for way in beside):
            windows_lost = envelope.daylight(strip) > width
            handy = any(way.contact(strip) for way in beside)
            cost = oblong + WINDOWS_LOST_COST * windows_lost - HANDY_BONUS * handy
            yield cost - DARK_ROOM_BONUS * (not daylight), side


def _halves(strip: Rect, width: int, mirrors: Sequence[Mirror], rng: Random) -> list[Rect]:
    """Returns a strip as two closets if it is long enough and they would mirror, or else as one."""
    length = max(strip[2:])
    if length < max(2 * width, 3) or (length == 2 * width and rng.random() < 0.3):
        return [strip]
    halves = list(strip.cut((length + rng.randrange(2)) // 2, vertically=strip.w > strip.h))
    own = [mirror for mirror in mirrors if mirror.rect(strip) == strip]
    return halves if all(mirror.rect(halves[0]) in halves for mirror in own) else [strip]
