"""A storey's walls, from its floor to its ceiling, with their openings."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from housewright.mesh import finishes
from housewright.mesh.carving import DECIMALS, Solid, block, cut, intersected, prism
from housewright.mesh.finishes import Finish
from housewright.mesh.scene import Node, Surface, normals_of, part, triangles_of
from housewright.mesh.walls import dressings
from housewright.mesh.walls.facades import facades
from housewright.mesh.walls.galleries import is_balustraded
from housewright.mesh.walls.mouldings import mouldings
from housewright.model.heights import ceiling_level
from housewright.shell import Shell
from housewright.shell.apertures import Aperture
from housewright.solids.digs import TUNNEL_HEADROOM_M
from housewright.solids.outlines import Outlines

ON_FACE_M = 0.001
SLOPING = (0.05, 0.999)  # how much the normal of a sloping top rises
PORCHES = ("portico", "loggia")  # the kinds of room whose walls are clad like the outside


def pierced_walls(outlines: Outlines, holes: list[Aperture] | None = None) -> Solid:
    """A storey's walls, with some of its apertures cut through them, or else all."""
    storey, floor = outlines.storey, outlines.storey.elevation
    cutters = []
    for hole in outlines.shell.apertures if holes is None else holes:
        if is_balustraded(hole):
            continue
        sill = 0.0 if hole.opening.is_railed and hole.colonnade else hole.sill
        # Corners are rounded, which takes those of a wall that lies aslant a little off its face.
        plan = hole.cut.grown(0, ON_FACE_M) if all(hole.cut.along) else hole.cut
        cutters.append(block(plan, floor + sill, floor + hole.head))
    return cut(prism(outlines.walls, floor, ceiling_level(storey)), cutters)


def walls(outlines: Outlines, solid: Solid) -> Iterator[Node]:
    """A face is plastered if it reaches indoors, as a reveal does. Dark tops make a cutaway read."""
    building, storey = outlines.building, outlines.storey
    indoors = outlines.floor(room for room in storey.rooms if room.indoors and room.kind not in PORCHES)
    shapely.prepare(indoors)
    # An outer face may run on into a room that has no wall on that side.
    airy = storey.columns or any(hole.wall_less for hole in outlines.shell.apertures)
    faces = outlines.mass.boundary
    shapely.prepare(faces)
    surfaces, boards = [], []
    for cladding, pieces in by_cladding(outlines.shell, solid):
        triangles = triangles_of(pieces)
        x, height, y = triangles.transpose(2, 0, 1)
        top = np.all(height > ceiling_level(storey) - 10 ** (1 - DECIMALS), axis=1)
        if storey.below_ground:  # under a lid, a wall is lower
            is_high = height[:, 0] > storey.elevation + TUNNEL_HEADROOM_M - ON_FACE_M
            top |= is_high & (normals_of(triangles)[:, 1] > 0)
        if storey.attic:  # and under a roof, its top slopes
            rise = normals_of(triangles)[:, 1]
            top |= (rise > SLOPING[0]) & (rise < SLOPING[1])
        plastered = np.any(shapely.intersects_xy(indoors, x, y), axis=1)
        if airy:
            plastered &= ~shapely.dwithin(faces, shapely.points(x.mean(axis=1), y.mean(axis=1)), ON_FACE_M)
        plaster = triangles[~top & plastered]
        surfaces += [
            Surface(cladding, triangles[~top & ~plastered]),
            Surface(finishes.lining(building, storey), plaster),
            Surface(finishes.WALL_TOP, triangles[top]),
        ]
        if dressings.has_ornament(building):
            boards += mouldings(outlines, plaster)
    yield from part(f"walls-{storey.level}", surfaces)
    yield from part(f"mouldings-{storey.level}", boards)


def by_cladding(shell: Shell, solid: Solid) -> Iterator[tuple[Finish, Solid]]:
    """The outer skin of the rooms that are clad otherwise than most is cut from the rest."""
    building, storey = shell.building, shell.storey
    claddings = Counter(finishes.cladding(building, room) for room in storey.rooms if room.indoors)
    usual = claddings.most_common(1)[0][0] if claddings else finishes.MASONRY
    skins: dict[Finish, list[BaseGeometry]] = {}
    for face in facades(shell) if len(claddings) > 1 else ():
        if (cladding := finishes.cladding(building, face.room)) != usual:
            plan = face.strip.part((0, face.length), (-face.strip.depth / 2, ON_FACE_M))
            skins.setdefault(cladding, []).append(shapely.Polygon(plan.corners()))
    for cladding, plans in skins.items():
        zone = prism(shapely.union_all(plans), storey.elevation - 1, storey.elevation + storey.height)
        yield cladding, intersected(solid, zone)
        solid = cut(solid, zone)
    yield usual, solid
