"""An attic within its roof.

The attic's storey has its floor and its walls, which stop at the slopes. They stand just inside the roof's loft, which
keeps the gables, the dormers' cheeks and the ceilings. So the outside is whole, and hiding the roof opens the attic.
"""

from collections.abc import Iterator

import shapely
from manifold3d import Manifold
from msgspec.structs import replace

from housewright.mesh.carving import Solid, areas_in, block, cut, intersected, prism, united
from housewright.model.geometry import Side, Span
from housewright.model.headroom import Headroom
from housewright.model.heights import SLAB_M, ceiling_level
from housewright.model.slopes import CHEEK_M, RoofShape
from housewright.shell.apertures import Aperture
from housewright.shell.strips import Strip
from housewright.solids.boxes import outset, rects_shape
from housewright.solids.outlines import Outlines
from housewright.solids.roofs import dormer_body, mass

SKIN_M = 0.04  # of the loft, outside the attic's walls
PLASTER_M = 0.01  # of the loft, under the covering
CHEEK_REACH_M = CHEEK_M - SKIN_M / 2  # from a grid line, to within the skin of a dormer's cheek
RAFTER_M = (0.09, 0.11)  # its width, and its depth measured upright
NO_FLAT_TOP_M = 100  # a rise so great that a roof comes to its ridge
SURROUND_M = 0.11  # wide, round a window
JAMB_OUT_M, SILL_OUT_M, SILL_M = 0.031, 0.079, 0.08
REVEAL_M = 0.12  # that a surround lines, in masonry
LINING_M = 0.004  # how far it stands proud of the reveal


def inset(outlines: Outlines, below: Outlines | None) -> Outlines:
    """An attic's outlines, kept inside the faces of the walls below, with its floor carried on to those walls.

    Any other storey's are returned as they are.
    """
    if not (outlines.storey.attic and below):
        return outlines
    building, within = outlines.building, outset(below.mass, -SKIN_M)
    roofed = [rect for shape in Headroom(building, outlines.storey).shapes for rect in shape.roof.rects]
    floor = outlines.footprint | (rects_shape(roofed, building.cell) & below.shell.shapes.indoors)
    walls, whole, floor = (
        areas_in(shape & within).simplify(0) for shape in (outlines.walls, outlines.mass, floor)
    )
    return outlines._replace(walls=walls, mass=whole, footprint=floor)


def under_roof(outlines: Outlines, walls: Solid) -> Solid:
    """An attic's walls, cut off at its slopes. Any other storey's are returned as they are."""
    shapes = Headroom(outlines.building, outlines.storey).shapes
    return intersected(walls, united(map(_space, shapes))) if shapes else walls


def hollow(attic: Outlines, shape: RoofShape) -> Solid:
    """What the rooms and walls of an attic take out of a loft."""
    floor, top = attic.storey.elevation, ceiling_level(attic.storey)
    return intersected(prism(attic.mass, floor - SLAB_M / 2, top), [_space(shape)])


def _space(shape: RoofShape) -> Manifold:
    """All that is under a roof's plaster, and within the skins of its dormers."""
    bodies = (dormer_body(each, shape.floor - SLAB_M, SKIN_M) for each in shape.dormers)
    (whole,) = united([mass(shape).translate((0, 0, -shape.depth)), *bodies])
    return whole.translate((0, 0, -PLASTER_M))


def window_holes(attic: Outlines, margin: float = 0.0) -> Solid:
    """What an attic's outside openings take out of the loft, with a margin round each."""
    floor = attic.storey.elevation
    return [
        block(strip.grown(margin, SKIN_M), floor + hole.sill - margin, floor + hole.head + margin)
        for hole, strip in _outlets(attic)
    ]


def surrounds(attic: Outlines, masonry: bool) -> Solid:
    """The jambs, lintel and sill of each window, which line its reveal as far back as its frame."""
    floor, back, pieces = attic.storey.elevation, -REVEAL_M if masonry else 0.0, []
    for hole, strip in _outlets(attic):
        sill, head, wide = floor + hole.sill, floor + hole.head, (-SURROUND_M, strip.width + SURROUND_M)
        frame = block(strip.part(wide, (back, JAMB_OUT_M)), sill, head + SURROUND_M)
        ledge = block(strip.part(wide, (back, SILL_OUT_M)), sill - SILL_M, sill + LINING_M)
        clear = block(strip.grown(-LINING_M, SILL_OUT_M), sill + LINING_M, head - LINING_M)
        pieces += cut([frame + ledge], [clear])
    return pieces


def _outlets(attic: Outlines) -> Iterator[tuple[Aperture, Strip]]:
    """Yields each opening in the attic's outer walls, with its plan as it is seen from outside."""
    for hole in attic.shell.apertures:
        if len(hole.outside) == 1:
            yield hole, hole.seen_from(hole.outside[0])


def rafters(attic: Outlines, shape: RoofShape) -> Solid:
    """A rafter over each grid line that runs down a slope, which goes on across the flat ceiling as a collar."""
    storey, cell, (width, depth) = attic.storey, shape.cell, RAFTER_M
    peaked, lines = RoofShape(attic.building, replace(shape.roof, rise=NO_FLAT_TOP_M)), []
    for place, room in storey.room_at.items():
        for beside in (Side.EAST.of(place), Side.SOUTH.of(place)):
            if storey.room_at.get(beside) is room:
                x0, y0, x1, y1 = (cell * along for along in Span.between(place, beside))
                if _runs_downhill(peaked, x0, y0, x1, y1):
                    lines.append(((x0, y0), (x1, y1)))
    if not lines:
        return []
    merged = shapely.line_merge(shapely.MultiLineString(lines))
    strips = merged.buffer(width / 2, cap_style="flat", join_style="mitre")
    plan = strips.simplify(0).difference(attic.walls)
    under, top = mass(shape).translate((0, 0, -shape.depth - PLASTER_M)), ceiling_level(storey)
    whole = intersected(prism(plan, storey.elevation, top), [under])
    clear = prism(attic.mass, storey.elevation - SLAB_M, top - depth)
    return cut(whole, intersected(clear, [under.translate((0, 0, -depth))]))


def _runs_downhill(shape: RoofShape, x0: float, y0: float, x1: float, y1: float) -> bool:
    """Whether a line runs down a slope, or across a ridge, by more than a rafter's depth."""
    start, end = shape.height(x0, y0), shape.height(x1, y1)
    return max(abs(start - end), shape.height((x0 + x1) / 2, (y0 + y1) / 2) - start) > RAFTER_M[1]
