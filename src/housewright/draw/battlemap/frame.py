"""Works out which squares a building's battle maps show, and how many pixels they may take."""

import math

from housewright.draw.wording import sentence
from housewright.errors import HousewrightError
from housewright.model.building import Building
from housewright.model.geometry import Rect

GROUNDS = 3  # squares round the walls
SMALL = 16  # a building no longer than so many small squares has one more
USUAL_PX = 100  # to a square
LEAST_PX = 10
MAX_SIDE_PX = 16_000  # the most that browsers and WebP take, rounded down
MAX_AREA_PX = 80_000_000  # Pillow warns of an image that is much larger
USUAL_AREA_PX = 40_000_000  # past this, a picture has smaller squares unless their size is asked for


def frame_of(building: Building) -> Rect:
    """The cells that a building's maps show. They are the same for every storey, so that the maps line up."""
    rooms = [rect for storey in building.storeys for room in storey.rooms for rect in room.rects]
    points = (point for storey in building.storeys for line in storey.lines for point in line.points)
    rooms += (Rect(round(x), round(y), 0, 0) for x, y in points)
    built = Rect.enclosing(rooms or [Rect(0, 0, *building.size)])
    grounds = built.grown(GROUNDS + (max(built.w, built.h) <= SMALL and building.cell < 1.5))
    return Rect.enclosing([grounds, *(rect.grown(1) for s in building.storeys for rect in s.built_rects())])


def pixels_for(width: int, depth: int, asked: int | None, way_out: str = "") -> int:
    """The pixels to a square in a picture of so many squares. It refuses a picture that is past the limits."""

    pixels = asked or max(min(USUAL_PX, most_pixels(width, depth, USUAL_AREA_PX) // 10 * 10), LEAST_PX)
    if pixels > (limit := most_pixels(width, depth)):
        ways = [f"give --pixels {limit} or fewer"] * (limit >= LEAST_PX) + [way_out] * bool(way_out)
        advice = ", or ".join(ways or ["build with a larger --cell"])
        raise HousewrightError(
            f"A battle map of {width} × {depth} squares at {pixels} pixels each is past the limit of "
            f"{MAX_SIDE_PX:,} pixels a side and {MAX_AREA_PX // 10**6} million in all. "
            f"{sentence(advice)}."
        )
    return pixels


def most_pixels(width: int, depth: int, area: int = MAX_AREA_PX) -> int:
    """The most pixels to a square that keep a picture of so many squares within the limits."""
    return min(MAX_SIDE_PX // max(width, depth), math.isqrt(area // (width * depth)))
