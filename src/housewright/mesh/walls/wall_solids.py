"""A storey's walls, from its floor to its ceiling, with their openings and what is fitted to them."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from housewright.mesh import finishes
from housewright.mesh.carving import DECIMALS, Solid, block, cut, prism
from housewright.mesh.finishes import Finish
from housewright.mesh.scene import Node, Surface, group, part, triangles_of
from housewright.mesh.walls import door_frames, dressings, windows
from housewright.mesh.walls.facades import facades
from housewright.mesh.walls.mouldings import mouldings
from housewright.mesh.walls.trim import trim
from housewright.model.building import Storey
from housewright.model.heights import ceiling_of
from housewright.shell import Shell
from housewright.shell.apertures import Aperture
from housewright.solids.outlines import Outlines

ON_FACE_M = 0.001
PORCHES = ("portico", "loggia")  # the kinds of room whose walls are clad like the outside


def pierced_walls(outlines: Outlines, holes: list[Aperture]) -> Solid:
    storey, floor = outlines.storey, outlines.storey.elevation
    cutters = []
    for hole in holes:
        sill = 0.0 if hole.opening.is_railed and hole.colonnade else hole.sill
        # Corners are rounded, which takes those of a wall that lies aslant a little off its face.
        plan = hole.cut.grown(0, ON_FACE_M) if all(hole.cut.along) else hole.cut
        cutters.append(block(plan, floor + sill, floor + hole.head))
    return cut(prism(outlines.walls, floor, _ceiling(storey)), cutters)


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
        top = np.all(height > _ceiling(storey) - 10 ** (1 - DECIMALS), axis=1)
        plastered = np.any(shapely.intersects_xy(indoors, x, y), axis=1)
        if airy:
            plastered &= ~shapely.dwithin(faces, shapely.points(x.mean(axis=1), y.mean(axis=1)), ON_FACE_M)
        plaster = triangles[~top & plastered]
        surfaces += [
            Surface(cladding, triangles[~top & ~plastered]),
            Surface(finishes.PLASTER, plaster),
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
        rest = cut(solid, zone)
        yield cladding, [piece ^ skin for piece in solid for skin in zone]
        solid = rest
    yield usual, solid


def windows_and_trim(shell: Shell) -> Iterator[Node]:
    """Yields the nodes of a storey's windows, its door frames and the trim of its outer faces."""
    level = shell.storey.level
    yield from group(f"windows-{level}", windows.windows(shell))
    yield from group(f"frames-{level}", door_frames.frames(shell))
    yield from part(f"trim-{level}", trim(shell))


def _ceiling(storey: Storey) -> float:
    return storey.elevation + ceiling_of(storey)
