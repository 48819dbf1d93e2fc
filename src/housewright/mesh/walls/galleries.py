"""The open sides of upper rooms: the balustrades of galleries and balconies, and the parapets of a kit's modules."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import shapely
from manifold3d import Manifold
from shapely.geometry.base import BaseGeometry

from housewright.mesh import finishes
from housewright.mesh.balusters import SHAFT, TURNED, VASE, Foot, Profile, balusters
from housewright.mesh.bars import centred
from housewright.mesh.carving import Solid, block, cut, intersected, prism, united
from housewright.mesh.finishes import Finish
from housewright.mesh.scene import Surface, finished
from housewright.mesh.walls import dressings
from housewright.model.building import Building
from housewright.model.flooring import is_timbered
from housewright.model.geometry import Side
from housewright.model.heights import SLAB_M, ceiling_level, ceiling_of
from housewright.model.kit import Placed
from housewright.model.openings import DOOR_HEAD_M, RAIL_M
from housewright.model.storey import Opening, Room, Storey
from housewright.model.thickness import Thickness
from housewright.shell.apertures import Aperture
from housewright.shell.strips import Strip
from housewright.solids.boxes import Box, outset, rects_shape
from housewright.solids.outlines import Outlines

HAIR_M = 0.002  # keeps the cut end of a wall beside a module out of doors, so that it is not plastered
POST_M = 0.16
BEAM_M = 0.2  # the depth of the beam on the posts
HANDRAIL_M = 0.08
BOARDS_M = 0.04  # how far the parapet lies in from each face of the posts
POSTS_APART_M = 2.0  # in a balustrade
CAP_M = (0.04, 0.015)  # of such a post: its height, and how far it stands out
LOWEST_RAIL_M = 0.4
FASCIA_M = 0.035  # how far a gallery's beam stands out from its edge, and its nosing from that


class RailDesign(NamedTuple):
    """Its widths are shares of an inner wall's thickness, which is the side of a post."""

    profile: Profile
    baluster: float
    spacing: float  # of its balusters, in metres
    width: float  # of its kerb and its handrail
    course: float  # their height, in metres


WOODEN_RAIL = RailDesign(TURNED, 0.6, 0.18, 0.65, 0.07)
STONE_RAIL = RailDesign(VASE, 1.0, 0.21, 0.92, 0.1)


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


def is_balustraded(hole: Aperture) -> bool:
    """Whether an opening is a rail at the edge of a void or of a balcony. Any other rail is a low wall."""
    return hole.opening.is_railed and not hole.colonnade and _open_room(hole) is not None


def _open_room(hole: Aperture) -> Room | None:
    """The void or the balcony beside an opening."""
    rooms = (face.room for face in hole.faces if face.room)
    return next((room for room in rooms if room.void or (room.projects and not room.indoors)), None)


def unwalled(outlines: Outlines) -> Outlines:
    """A storey's outlines with no wall where it has a balustrade, nor at a corner where only balustrades meet."""
    shell, (inward, outward) = outlines.shell, outlines.shell.walling.thickness
    holes = list(filter(is_balustraded, shell.apertures))
    if not holes:
        return outlines
    railed = {edge for hole in holes for edge in hole.opening.span.edges()}
    walled = {end for edge in shell.edges if edge not in railed for end in (edge[:2], edge[2:])}
    gaps, house = [], outset(shell.shapes.indoors, outward)
    for hole in holes:
        span, line = hole.opening.span.part(0, hole.opening.span.length), hole.line
        first, last = (inward if end in walled else -inward - HAIR_M for end in (span[:2], span[2:]))
        gap = shapely.Polygon(line.part((first, line.width - last), centred(2 * (inward + HAIR_M))).corners())
        gaps.append(gap if all(face.exposure == "room" for face in hole.faces) else gap - house)
    gone = shapely.union_all(gaps)
    return outlines._replace(walls=outlines.walls - gone, mass=outlines.mass - (gone - house))


def balustrades(outlines: Outlines, light: bool) -> tuple[dict[Finish, Solid], list[Surface]]:
    """The frames of a storey's balustrades, by finish, and their balusters. The outlines are `unwalled` ones.

    A `light` model has only those of balconies, with plain balusters.
    """
    building, storey, floor = outlines.building, outlines.storey, outlines.storey.elevation
    frames: defaultdict[Finish, list[Manifold]] = defaultdict(list)
    surfaces, width = [], 2 * outlines.shell.walling.thickness.inward
    for hole in filter(is_balustraded, outlines.shell.apertures):
        room = _open_room(hole)
        if room is None or (light and room.void):
            continue
        stone = not room.void and not is_timbered(building, storey, room)
        finish = dressings.stone(building) if stone else finishes.JOINERY
        design, top = STONE_RAIL if stone else WOODEN_RAIL, floor + max(hole.sill, LOWEST_RAIL_M)
        design = design._replace(profile=SHAFT) if light else design
        for piece in shapely.get_parts(shapely.LineString(hole.line.line(0)) - outlines.walls):
            if piece.length > width:
                line = Strip.between(piece.coords[0], piece.coords[-1])
                solids, feet = _balustrade(outlines, line, design, top)
                frames[finish] += solids
                height = top - floor - 2 * design.course
                surfaces.append(
                    Surface(finish, balusters(design.profile, design.baluster * width, height, feet))
                )
        if room.void:
            beam, nosing = _gallery_edge(outlines, hole, room)
            frames[finishes.TIMBER].append(beam)
            frames[finish].append(nosing)
    return {finish: united(solids) for finish, solids in frames.items()}, surfaces


def _gallery_edge(outlines: Outlines, hole: Aperture, void: Room) -> tuple[Manifold, Manifold]:
    """The beam under a gallery's rail, which is no lower than a door's head, and the nosing of its floor."""
    floor, lower = outlines.storey.elevation, outlines.building.under(outlines.storey.level)
    side = next(side for side in hole.opening.span.sides if hole.face(side).room is void)
    edge = hole.seen_from(side).grown(outlines.shell.walling.thickness.inward, 0)
    depth = min(BEAM_M, max(ceiling_of(lower) - DOOR_HEAD_M - 3 * FASCIA_M, 0))
    beam, nosing = (
        edge.part((0, edge.width), (HAIR_M - edge.depth, out)) for out in (FASCIA_M, 2 * FASCIA_M)
    )
    return block(beam, floor - SLAB_M - depth, floor - FASCIA_M), block(nosing, floor - FASCIA_M, floor)


def _balustrade(
    outlines: Outlines, line: Strip, design: RailDesign, top: float
) -> tuple[list[Manifold], list[Foot]]:
    """A kerb and a handrail along a line, with posts at its ends and between, and the places of its balusters."""
    floor, width = outlines.storey.elevation, 2 * outlines.shell.walling.thickness.inward
    # A post at a wall stands against it, and one at a corner is shared.
    walled = [outlines.walls.dwithin(shapely.Point(point), HAIR_M) for point in line.line(0)]
    side = width - 3 * HAIR_M  # of a post, so that none of its faces is in the plane of a jamb
    rise, out = CAP_M
    start, end = side / 2 * walled[0], line.width - side / 2 * walled[1]
    bays = max(round((end - start) / POSTS_APART_M), 1)
    posts = [start + (end - start) * index / bays for index in range(bays + 1)]
    rail = line.part((start, end), centred(design.width * width))
    solids = [block(rail, floor, floor + design.course), block(rail, top - design.course, top)]
    for at, against in zip(posts, [walled[0], *[False] * (bays - 1), walled[1]], strict=True):
        post = line.part(centred(side, at), centred(side))
        cap = post.grown(0 if against else out, out)
        solids += [block(post, floor, top + rise), block(cap, top + rise, top + 2 * rise)]
    count = max(round(((end - start) / bays - width) / design.spacing), 1)
    spots = (
        line.at(near + width / 2 + (far - near - width) * (index + 0.5) / count, 0)
        for near, far in pairwise(posts)
        for index in range(count)
    )
    return solids, [(x, floor + design.course, y) for x, y in spots]


def _rails(storey: Storey, placed: Placed) -> Iterator[tuple[Opening, Side]]:
    for side in Side:
        edges = set(placed.rect.side(side).edges())
        yield from ((way, side) for way in storey.openings if way.is_railed and way.span.part(0) in edges)


def _band(building: Building, rail: Opening, side: Side, near: float, far: float, past: float) -> Box:
    """Along a rail and past its ends, between two distances out from its grid line."""
    line = Box.along(rail.span, building.cell).thickened(rail.span.ends[0], past)
    return line.grown(side, far).grown(side.opposite, -near)
