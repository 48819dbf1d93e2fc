"""The map that the options ask for, whatever file it goes in."""

from housewright.draw.canvas import Picture
from housewright.draw.town.sheet import extent_of, town_map
from housewright.errors import HousewrightError
from housewright.model.town import Town
from housewright.writers.options import Options
from housewright.writers.png import ZOOM

MAX_SIDE_PX = 10_000  # of the map's face in a PNG


def map_of(town: Town, options: Options) -> Picture:
    if options.style in ("battlemap", "tabletop"):
        raise HousewrightError(
            "A town's map is of --style roofs or floors. For a battle map, take one building with --plot."
        )
    floors = options.style in ("floors", "plan")
    if options.pixels is None:
        return town_map(town, floors, font=options.font)
    side = max(extent_of(town, floors).size)
    if options.pixels * side > MAX_SIDE_PX:
        raise HousewrightError(
            f"At {options.pixels} pixels to the metre, a map of {side:,.0f} m is past the limit of "
            f"{MAX_SIDE_PX:,} pixels a side. Give fewer, or leave --pixels out."
        )
    return town_map(town, floors, options.pixels / ZOOM, options.font)
