"""Roofs. A pitched one is a covering of even depth on a solid loft, whose sides are the gable walls.

An attic is hollowed out of the loft, and each dormer adds a little of both.
"""

from collections.abc import Iterator, Sequence
from statistics import mode
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from housewright.mesh import finishes
from housewright.mesh.carving import Solid, areas_in, cut, prism, united
from housewright.mesh.roofs import attics
from housewright.mesh.roofs.roof_trim import drum_courses, fronts, gable_timbers, ridges
from housewright.mesh.scene import Surface, Triangles, finished, normals_of, triangles_of
from housewright.mesh.walls import dressings
from housewright.model.building import Building
from housewright.model.geometry import Rect
from housewright.model.heights import SLAB_M
from housewright.model.roofs import OVERHANG_M, Roof
from housewright.model.slopes import PARAPET_M, RoofShape, is_pitched
from housewright.model.storey import Room, Storey
from housewright.model.thickness import slimness
from housewright.model.wall_lines import FARTHEST_CELLS
from housewright.shell import shell_of
from housewright.solids.boxes import outset, rects_shape
from housewright.solids.outlines import Outlines
from housewright.solids.roofs import column_over, dormer_body, dormer_covering, mass, tidied

COVERINGS = {
    "tiles": finishes.TILES,
    "slate": finishes.SLATE,
    "thatch": finishes.THATCH,
    "shingles": finishes.SHINGLES,
}
COPING_M = (0.08, 0.045)  # its height, and how far it stands out
PROUD_M = 0.0025  # of the wall under it, so that the trim of a taller wall beside it is not in its plane
LEAD_M = 0.01  # of a deck, over the cornices of colonnades
JOINT_M = 0.0002  # between a loft and its covering, so that rounding never makes their faces overlap
SKY_M = 300.0  # higher than any building
UPRIGHT = 0.02  # a face whose normal rises less than this
LEVEL = 0.9995  # and more than this


class Seat(NamedTuple):
    """What a roof stands on."""

    roof: Roof
    room: Room  # whose walls are clad as most of those under it are
    plan: BaseGeometry  # its cells and the walls round them, less what a floor or another roof takes
    top: float  # of its storey


def seats(below: Outlines, above: Outlines | None) -> Iterator[Seat]:
    building, storey, outward = below.building, below.storey, below.shell.walling.thickness.outward
    above = None if above and above.storey.attic else above
    roofs = [roof for roof in building.roofs if roof.level == storey.level]
    roofs.sort(key=lambda roof: not roof.spire)  # the others are cut to fit a spire and its drum
    shapes = [_shape(roof.rects, building.cell) for roof in roofs]
    free = below.mass.difference(above.footprint) if above and roofs else below.mass
    for index, (roof, shape) in enumerate(zip(roofs, shapes, strict=True)):
        rooms = [room for room in map(storey.room_at.get, roof.cells()) if room]
        plan = outset(shape, outward) & free
        if storey.lines:
            plan |= _out_to_true_walls(below, shape, free)
        plan = _without_hairs(plan.difference(shapely.union_all(shapes[index + 1 :])))
        if rooms and not plan.is_empty:
            usual = mode(room.cladding for room in rooms)
            room = next(room for room in rooms if room.cladding == usual)
            wider = outset(plan, PROUD_M)
            proud = _without_hairs(wider.difference(above.footprint) if above else wider)
            yield Seat(roof, room, proud, storey.elevation + storey.height)
            free = free.difference(plan)


def _out_to_true_walls(below: Outlines, shape: BaseGeometry, free: BaseGeometry) -> BaseGeometry:
    """Some cells, with the floor and the wall between them and any true wall that stands beyond them."""
    cell, outward = below.building.cell, below.shell.walling.thickness.outward
    others = _shape(below.storey.rects, cell).difference(shape)
    near = (outset(shape, FARTHEST_CELLS * cell + outward) & free).difference(outset(others, outward))
    return shapely.union_all([part for part in shapely.get_parts(near) if (part & shape).area > 0])


def roof(
    building: Building, seat: Seat, higher: Sequence[Outlines], standing: Solid, light: bool
) -> list[Surface]:
    """A roof's surfaces. It is cut to fit what is `standing`, and joins that. `higher` are the storeys above it."""
    attic = next((upper for upper in higher if _lies_in(upper.storey, seat.roof)), None)
    boarded = [upper.footprint for upper in higher[:1] if upper.storey.attic]
    higher = [upper for upper in higher if not upper.storey.attic]
    if not is_pitched(seat.roof):
        return _flat(building, seat, higher, standing)
    shape, cladding = RoofShape(building, seat.roof), finishes.cladding(building, seat.room)
    whole, dressing = mass(shape), dressings.dressing(building, seat.room)
    near, taller = outset(shapely.box(*shape.bounds), 1), []
    for upper in higher:
        floor_m, top_m = upper.storey.elevation, upper.storey.elevation + upper.storey.height
        taller += prism(_without_hairs(upper.mass & near), floor_m - SLAB_M, top_m - SLAB_M)
    under = whole.translate((0, 0, -shape.depth))
    skin = (whole ^ column_over(shape)) - under
    bodies = [dormer_body(each, seat.top - SLAB_M / 2) for each in shape.dormers]
    if bodies:
        dormer_roofs = cut(list(map(dormer_covering, shape.dormers)), [under])
        (skin,) = united([*cut([skin], bodies), *dormer_roofs]) or [skin]
    covering = [tidied(piece) for piece in cut([skin], [*taller, *standing])]
    upright_plan = prism(_drum(shape, seat) if seat.roof.drum else seat.plan, seat.top - SLAB_M, SKY_M)
    # The next roof is cut by a loft that fills the joint, or a skin of that roof would be left in there.
    filled = [piece ^ under.translate((0, 0, JOINT_M)) for piece in upright_plan]
    under = under.translate((0, 0, -JOINT_M))
    loft = [piece ^ under for piece in upright_plan]
    if bodies:
        loft = united([*loft, *(body.translate((0, 0, -JOINT_M)) for body in bodies)])
    if entered := _is_entered(seat, higher):
        indoors = shell_of(building, building.storey(seat.roof.level)).shapes.indoors
        within = _without_hairs(_shape(seat.roof.rects, building.cell) & indoors)
        loft = cut(loft, prism(within, seat.top, SKY_M))
    loft = cut(loft, [*standing, *(slab for plan in boarded for slab in prism(plan, seat.top - 1, seat.top))])
    timbers: Solid = []
    if dressing.framed and dressings.has_ornament(building):
        timbers = cut(gable_timbers(shape, seat.plan, seat.top - SLAB_M, under), [*taller, *standing])
    standing += covering + filled
    fitted: list[Surface] = []
    if seat.roof.drum and dressings.has_ornament(building):
        courses = drum_courses(shape, _drum(shape, seat), dressing.framed)
        fitted = finished(courses, dressing.trim)
    if attic:
        loft = cut(loft, [*attics.window_holes(attic), *([] if light else attics.hollow(attic, shape))])
        timbers = cut(timbers, attics.window_holes(attic, attics.SURROUND_M))
        fitted += finished(attics.surrounds(attic, dressing.masonry), dressing.trim)
        if dressings.has_ornament(building) and not light:
            fitted += finished(attics.rafters(attic, shape), finishes.TIMBER)

    outer = COVERINGS.get(seat.roof.covering or "tiles", cladding)
    fascia = finishes.MARBLE if dressing.trim == finishes.MARBLE else finishes.TIMBER
    boards = outer if seat.roof.covering in ("thatch", "canvas") else fascia
    level, sloping, upright, soffit = _by_facing(triangles_of(covering))
    floor, _, gables, ceiling = _by_facing(triangles_of(loft))
    if attic:  # the cheeks of a dormer show inside, behind its recess
        x, _, y = gables.mean(axis=1).T
        inside = shapely.contains_xy(outset(attic.shell.shapes.indoors, attics.CHEEK_REACH_M), x, y)
        gables, ceiling = gables[~inside], np.concatenate([ceiling, gables[inside]])
    framing = triangles_of(timbers)
    return [
        Surface(outer, sloping),
        Surface(finishes.ROOFING, level),
        Surface(boards, np.concatenate([_exposed(upright, higher), soffit])),
        *(Surface(outer, ridges(piece, shape.depth * slimness(building))) for piece in covering),
        Surface(cladding, _exposed(gables, higher)),
        Surface(finishes.PLASTER, ceiling),
        Surface(finishes.FLOORBOARDS, floor if entered else floor[:0]),
        Surface(finishes.TIMBER, fronts(framing, seat.plan) if light else framing),
        *fitted,
    ]


def _lies_in(storey: Storey, roof: Roof) -> bool:
    is_over = storey.attic and storey.level == roof.level + 1
    return is_over and not storey.room_at.keys().isdisjoint(roof.cells())


def _drum(shape: RoofShape, seat: Seat) -> BaseGeometry:
    """The plan of the blind wall under a spire."""
    ring = outset(shapely.make_valid(shapely.Polygon(shape.rings[0])), 2 * PROUD_M - OVERHANG_M)
    return _without_hairs(ring | seat.plan)


def _flat(building: Building, seat: Seat, higher: Sequence[Outlines], standing: Solid) -> list[Surface]:
    """A deck, with a parapet on the walls that face the open air."""
    cladding, scale = finishes.cladding(building, seat.room), slimness(building)
    rooms = (room for room in building.storey(seat.roof.level).rooms if room.covered)
    indoors = shell_of(building, building.storey(seat.roof.level)).shapes.floor(rooms)
    band = _without_hairs(seat.plan - outset(indoors, PROUD_M))
    rim, (course, proud) = seat.top + PARAPET_M * scale, COPING_M
    lead = seat.top + LEAD_M * bool(building.storey(seat.roof.level).columns)
    deck = prism(_without_hairs(seat.plan.difference(band)), seat.top - SLAB_M, lead)
    walls = prism(band, seat.top - SLAB_M, rim - course * scale)
    wider = outset(band, proud * scale)
    caps = _without_hairs(wider.difference(shapely.union_all([upper.footprint for upper in higher[:1]])))
    coping = prism(caps, rim - course * scale, rim)
    deck, walls, coping = (cut(solid, standing) for solid in (deck, walls, coping))
    standing += deck + walls + coping
    top = cladding if seat.roof.covering == "canvas" else finishes.ROOFING
    return [
        *finished(deck, finishes.PLASTER, top=top),
        *finished(walls, cladding),
        *finished(coping, dressings.dressing(building, seat.room).trim),
    ]


def _exposed(faces: Triangles, higher: Sequence[Outlines]) -> Triangles:
    """Less the upright faces that lie against a taller wall, where they would meet the backs of its trim."""
    x, _, y = (faces.mean(axis=1) + PROUD_M * normals_of(faces)).T
    tops, hidden = faces[:, :, 1].max(axis=1), np.zeros(len(faces), dtype=bool)
    for upper in higher:
        under_eaves = tops <= upper.storey.elevation + upper.storey.height - SLAB_M
        hidden |= under_eaves & shapely.contains_xy(upper.mass, x, y)
    return faces.compress(~hidden, axis=0)


def _is_entered(seat: Seat, higher: Sequence[Outlines]) -> bool:
    """Whether a door opens into its roof space."""
    doors = (way for upper in higher[:1] for way in upper.storey.openings if way.passable)
    return not {cell for way in doors for cell in way.span.flanks()[0]}.isdisjoint(seat.roof.cells())


def _by_facing(triangles: Triangles) -> tuple[Triangles, Triangles, Triangles, Triangles]:
    """Those that face straight up, up a slope, sideways and down."""
    lots = np.digitize(normals_of(triangles)[:, 1], (-UPRIGHT, UPRIGHT, LEVEL))
    return triangles[lots == 3], triangles[lots == 2], triangles[lots == 1], triangles[lots == 0]


def _shape(rects: Sequence[Rect], cell: float) -> BaseGeometry:
    return rects_shape(rects, cell).simplify(0)


def _without_hairs(shape: BaseGeometry) -> BaseGeometry:
    """A shape without the slivers and lines that are left where two shapes only touch."""
    return areas_in(shapely.set_precision(shape, 1e-4)).simplify(0)
