"""Draws a town's wall and its towers on the map, with their battlements and their shadows."""

from itertools import pairwise

import shapely
from shapely import LineString

from housewright.draw.inks import Pen, lit
from housewright.draw.town.canvas import CAST, TownCanvas, circle, outlines, swept
from housewright.draw.town.colours import INK, SHADE, colours
from housewright.model.town import TownWall
from housewright.towns.shapes import band

MERLON_M = 1.0
PARAPET_M = 0.5


def draw_wall(canvas: TownCanvas, wall: TownWall) -> None:
    stone, edge = colours().masonry, Pen(INK, min(1.3, 0.3 * canvas.scale))
    lengths = [pair for curtain in wall.curtains for pair in pairwise(curtain)]
    feet = outlines([band(LineString(length), wall.thickness) for length in lengths])
    towers = [circle(complex(*tower.at), tower.radius) for tower in wall.towers]
    heights = [wall.height] * len(feet) + [tower.height for tower in wall.towers]
    standing = zip([*feet, *towers], heights, strict=True)
    canvas.shapes(outlines(swept([*foot, *(at + CAST * z for at in foot)] for foot, z in standing)), SHADE)

    merlon = MERLON_M * canvas.scale
    parapet = Pen(lit(stone, -0.5), PARAPET_M * canvas.scale, (merlon, 0.7 * merlon))
    curtains = shapely.union_all([band(LineString(curtain), wall.thickness) for curtain in wall.curtains])
    canvas.area(curtains, stone, edge)
    canvas.area(curtains.buffer(-PARAPET_M / 2, join_style="mitre"), "none", parapet)
    canvas.shapes(towers, lit(stone, 0.25), edge)
    rims = [(complex(*tower.at), tower.radius) for tower in wall.towers]
    canvas.shapes((circle(at, radius - PARAPET_M / 2) for at, radius in rims), "none", parapet)
    decks = (circle(at, 0.62 * radius) for at, radius in rims)
    canvas.shapes(decks, lit(stone, -0.14), Pen(INK, edge.width / 2))
