"""Cuts passages along the sides of rooms, so that the rooms beyond need not be reached through them."""

from collections.abc import Iterator, Sequence
from itertools import product
from random import Random

from housewright.layouts.villa.floor import CIRCULATION, Envelope, Floor, Role, originals
from housewright.model.geometry import Rect, Side
from housewright.model.mirrors import Mirror

PASSAGE_M = 1.7
LEAST_LEFT_M = 2.9  # of a room that a passage is cut from
MOST_ROOMS = 8  # that one cut runs through

# The costs of a passage, against a gain of 1 for each room that it serves.
CUT_ROOM_COST = 0.3  # for each room that it is cut from
CRAMPED_COST = 0.15  # more for each that it leaves as small as can be
NOISE = 0.2

Cut = dict[Rect, Side]  # rooms, each with the side that it gives up


def passage_and_room(cell: float) -> tuple[int, int]:
    """Returns, in cells, the width of a passage and the least that is left of a room that it is cut from."""
    return max(1, round(PASSAGE_M / cell)), max(2, round(LEAST_LEFT_M / cell))


def cut_passages(
    floor: Floor, envelope: Envelope, mirrors: Sequence[Mirror], cell: float, least_gain: float, rng: Random
) -> None:
    """Makes the cut that serves most rooms for the floor that it takes, until none gains enough."""
    width, least = passage_and_room(cell)
    while True:
        ways = [rect for rect, role in floor.items() if role in CIRCULATION]
        remote = [
            rect
            for rect, role in floor.items()
            if role is Role.ROOM and all(rect.contact(way) < width for way in ways)
        ]
        best, most = None, least_gain
        for cut, strip in _cuts(floor, ways, envelope, mirrors, width, least) if remote else ():
            served = sum(rect in cut or rect.contact(strip) >= width for rect in remote)
            cramped = sum(rect.length(side) - width == least for rect, side in cut.items())
            gain = served - CUT_ROOM_COST * len(cut) - CRAMPED_COST * cramped + NOISE * rng.random()
            if gain > most and (whole := _mirrored(cut, mirrors)):
                best, most = whole, gain
        if best is None:
            return
        for rect, side in best.items():
            strip, rest = rect.pared(side, width)
            floor[rest] = floor.pop(rect)
            _lengthen(floor, strip, side)


def _cuts(
    floor: Floor, ways: list[Rect], envelope: Envelope, mirrors: Sequence[Mirror], width: int, least: int
) -> Iterator[tuple[Cut, Rect]]:
    """Yields each straight strip that runs from a hall or a passage through some rooms, after its cut."""
    rooms = [rect for rect, role in floor.items() if role is Role.ROOM]
    passages = [way for way in ways if floor[way] is Role.PASSAGE]
    by_corner = {
        (corner, rect.x == corner[0], rect.y == corner[1]): rect
        for rect in rooms
        for corner in product((rect.x, rect.east - 1), (rect.y, rect.south - 1))
    }
    for first in originals(rooms, mirrors):
        beside = [way for way in ways if way.contact(first)]
        for side, onward in product(Side if beside else (), Side):
            if onward is side or onward is side.opposite or first.length(side) < width + least:
                continue
            mouth = first.strip(side, width).beyond(onward.opposite)
            if not any(way.holds(mouth) for way in beside):
                continue
            cut: Cut = {}
            strips: list[Rect] = []
            room: Rect | None = first
            while room and len(cut) < MOST_ROOMS and room.length(side) >= width + least:
                strip, rest = room.pared(side, width)
                if envelope.daylight(rest) < min(least, envelope.daylight(room)):
                    break
                if envelope.floor_in(strip) < strip.area or envelope.floor_in(rest) < min(
                    rest.area, least**2
                ):
                    break
                if any(other.contact(strip) > width for other in passages):
                    break  # it would run beside another passage
                cut[room] = side
                strips.append(strip)
                yield dict(cut), Rect.enclosing(strips)
                # The next room starts at the far end of the strip, with a corner on the same line.
                ahead = strip.beyond(onward).strip(side)
                west, north = (edge in (side, onward.opposite) for edge in (Side.WEST, Side.NORTH))
                room = by_corner.get((ahead[:2], west, north))


def _mirrored(cut: Cut, mirrors: Sequence[Mirror]) -> Cut | None:
    """Returns a cut with its mirror images, or None if they would take two sides of one room."""
    whole = dict(cut)
    for mirror, (rect, side) in product(mirrors, cut.items()):
        if whole.setdefault(mirror.rect(rect), mirror.side(side)) is not mirror.side(side):
            return None
    return whole


def _lengthen(floor: Floor, strip: Rect, side: Side) -> None:
    """Adds a strip, as one passage with any that it continues."""
    for other in [rect for rect, role in floor.items() if role is Role.PASSAGE and rect.contact(strip)]:
        whole = Rect.enclosing((strip, other))
        if whole.area == strip.area + other.area and whole.length(side) == strip.length(side):
            del floor[other]
            strip = whole
    floor[strip] = Role.PASSAGE
