"""The timberwork of upper modules: brackets under what projects, and the posts and parapets of open sides."""

from collections.abc import Iterator

import shapely
from manifold3d import Manifold
from shapely.geometry.base import BaseGeometry

from housewright.mesh import finishes
from housewright.mesh.carving import Solid, block, cut, intersected, prism, swept, united
from housewright.mesh.finishes import Finish
from housewright.mesh.scene import Surface, finished
from housewright.model.building import Building, Opening, Storey
from housewright.model.geometry import Rect, Side
from housewright.model.heights import SLAB_M, ceiling_level
from housewright.model.kit import Placed
from housewright.model.openings import RAIL_M
from housewright.model.thickness import Thickness
from housewright.shell import shell_of
from housewright.solids.boxes import Box, outset, rects_shape

HAIR_M = 0.002  # keeps the cut end of a wall beside a module out of doors, so that it is not plastered
POST_M = 0.16
BEAM_M = 0.2  # the depth of the beam on the posts
HANDRAIL_M = 0.08
BOARDS_M = 0.04  # how far the parapet lies in from each face of the posts
BRACKET_M = 0.116  # the side of its timbers
BRACKETS_APART_M = 1.8
BRACKET_DROP_M = 0.95  # at most, down the wall


def open_sides(building: Building, storey: Storey, placed: Placed) -> BaseGeometry:
    """The plan of the walls that a module's rails are in, less those of the rooms beside it."""
    inward, outward = Thickness.of(building)
    bands = [_band(building, rail, side, -inward, outward, outward) for rail, side in _rails(storey, placed)]
    own = outset(shapely.box(*Box.of(placed.rect, building.cell)), HAIR_M)
    others = rects_shape((r for room in storey.rooms for r in room.rects if r != placed.rect), building.cell)
    beside = (outset(others, outward) - own) | outset(others, inward)
    return shapely.union_all([shapely.box(*band) for band in bands]) - beside


def railings(building: Building, storey: Storey, placed: Placed, cladding: Finish) -> list[Surface]:
    """They stand at the outer face of the wall that they replace, where the roof and the floor end."""
    outward, floor = Thickness.of(building).outward, storey.elevation
    top, inner = ceiling_level(storey), outward - POST_M
    timbers: list[Manifold] = []
    boards = []
    for rail, side in _rails(storey, placed):
        line = _band(building, rail, side, inner, outward, outward)
        timbers += [block(line, top - BEAM_M, top), block(line, floor + RAIL_M - HANDRAIL_M, floor + RAIL_M)]
        thin = _band(building, rail, side, inner + BOARDS_M, outward - BOARDS_M, outward - BOARDS_M)
        boards.append(block(thin, floor, floor + RAIL_M - HANDRAIL_M))
        for end, pair in zip(rail.span.ends, (rail.span.flanks()[0], rail.span.flanks()[-1]), strict=True):
            onward = [storey.room_at.get(end.of(cell)) for cell in pair]
            within = any(room and room.rects == (placed.rect,) for room in onward)
            start = outward - POST_M / 2 if within else 2 * outward if any(onward) else 0
            timbers.append(block(line.strip(end, start, start + POST_M), floor, top))
    space = prism(open_sides(building, storey, placed), floor, top)
    frame = intersected(united(timbers), space)
    parapet = intersected(united(boards), space)
    return [*finished(frame, finishes.TIMBER), *finished(cut(parapet, frame), cladding)]


def brackets(building: Building, storey: Storey) -> Solid:
    """A beam and a brace from the wall below, at each end of what projects and at even intervals between."""
    lower = building.under(storey.level)
    below = lower.room_at
    outward, cell, timbers = Thickness.of(building).outward, building.cell, []
    for room in storey.rooms if below and storey.above_ground else ():
        if not (hanging := [at for at in room.cells() if at not in below]):
            continue
        rect = Rect.around(hanging)
        walls = [side for side in Side if all(at in below for at in rect.beyond(side).cells())]
        if wall := max(walls, key=lambda side: rect.side(side).length, default=None):
            span = rect.side(wall)
            box = Box.of(rect, cell).grown(wall, -outward).grown(wall.opposite, outward)
            for along in _stations(span.length, cell):
                plan = box.strip(span.ends[0], along - BRACKET_M / 2, along + BRACKET_M / 2)
                timbers += _bracket(plan, wall.opposite, storey.elevation - SLAB_M)
    if not timbers:
        return []
    under = prism(shell_of(building, lower).shapes.mass, lower.elevation, storey.elevation)
    return cut(united(timbers), under)  # a wall below may run where a bracket would


def _rails(storey: Storey, placed: Placed) -> Iterator[tuple[Opening, Side]]:
    for side in Side:
        edges = set(placed.rect.side(side).edges())
        yield from ((way, side) for way in storey.openings if way.is_railed and way.span.part(0) in edges)


def _band(building: Building, rail: Opening, side: Side, near: float, far: float, past: float) -> Box:
    """Along a rail and past its ends, between two distances out from its grid line."""
    line = Box.along(rail.span, building.cell).thickened(rail.span.ends[0], past)
    return line.grown(side, far).grown(side.opposite, -near)


def _stations(cells: int, cell: float) -> list[float]:
    """On grid lines, which no door or window crosses, and the same from either end."""
    step = max(1, round(BRACKETS_APART_M / cell))
    half = range(0, cells // 2 + 1, step)
    lines = sorted({*half, *(cells - line for line in half)})
    return [line * cell for line in lines]


def _bracket(plan: Box, heading: Side, top: float) -> list[Manifold]:
    reach = plan.length(heading) - BRACKET_M
    drop, under = min(BRACKET_DROP_M, 0.6 * reach), top - BRACKET_M
    tip, thick = min(reach - BRACKET_M, 1.6 * drop), 1.3 * BRACKET_M
    brace = [(0, under - drop), (0, under - drop + thick), (tip * (1 - thick / drop), under), (tip, under)]
    return [block(plan.strip(heading.opposite, 0, reach), under, top), swept(plan, heading, brace)]
