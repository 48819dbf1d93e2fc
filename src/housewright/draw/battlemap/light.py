"""Paints the light on a battle map: daylight at the windows, and pools of light round lamps."""

import shapely
from shapely.geometry.base import BaseGeometry

from housewright.draw.battlemap.canvas import BattleCanvas
from housewright.draw.canvas import Point
from housewright.shell import Shell
from housewright.solids.furniture.placement import lamps

LAMPLIGHT = "#ffc566"
DAYLIGHT = "#fff8e0"
DAYLIGHT_M = 1.7
POOL = 0.7  # of a lamp's reach, that is seen to be lit


def paint_light(canvas: BattleCanvas, shell: Shell) -> None:
    """Paints a storey's daylight and lamplight, which pass arches and rails, and stop at walls and shut doors."""
    screens = shapely.STRtree(
        [shapely.LineString(line) for line in shell.screens(lambda way: way.traits.light and not way.is_shut)]
    )
    for window in shell.apertures:
        if window.opening.is_shut and window.opening.traits.light and (outside := window.open_air):
            reveal, reach = window.seen_from(outside.opposite), DAYLIGHT_M * canvas.metre
            ends = (0, 0), (reveal.width, 0), (reveal.width + 0.3 * reach, reach), (-0.3 * reach, reach)
            source = reveal.at(reveal.width / 2, 0)
            beam = shapely.Polygon([reveal.at(*end) for end in ends])
            canvas.glow(beam & seen_from(source, reach, screens), source, reach, DAYLIGHT, 0.22)
    for lamp in lamps(shell.building, shell.storey):
        reach = POOL * lamp.reach
        canvas.glow(seen_from(lamp.at, reach, screens), lamp.at, reach, LAMPLIGHT, 0.5)


def seen_from(point: Point, reach: float, screens: shapely.STRtree) -> BaseGeometry:
    """The area in sight of a point: a disc of radius `reach`, less the shadow of each line in `screens`."""
    disc, eye, shadows = shapely.Point(point).buffer(reach, quad_segs=4), complex(*point), []
    for screen in screens.geometries[screens.query(disc)]:
        near = [complex(*end) - eye for end in screen.coords]
        if abs((near[0] * near[1].conjugate()).imag) > 1e-9:
            rays = [end / abs(end) for end in near]
            far = [ray / abs(ray) * 2 * (reach + screen.length) for ray in (rays[1], sum(rays), rays[0])]
            shadows.append(shapely.MultiPoint([((eye + at).real, (eye + at).imag) for at in near + far]))
    return disc.difference(shapely.union_all(shapely.convex_hull(shadows)))
