"""Walls, and the doors, windows, rails and columns that stand in them."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from housewright.draw.battlemap.easel import SHADOWWARD, Easel
from housewright.draw.battlemap.palette import INK, MARBLE, OAK, STONE
from housewright.draw.canvas import corners
from housewright.draw.colours import SUNLIGHT, glaze, lit, tinged
from housewright.model.building import Building, Storey
from housewright.model.thickness import slimness
from housewright.shell import Shell
from housewright.shell.apertures import Aperture
from housewright.shell.strips import Strip
from housewright.solids.boxes import Box, united
from housewright.solids.columns.sizes import colonnades, pillars

CORE = "#3d332d"
GLASS = "#a9dcec"
DOOR = "#e0a458"
WALL_STONE_M = 0.5  # the length of one, in the face of an outer wall
JOINT_M = 0.011  # half the width of a joint between two of them
FACE_FROM_M = 0.075  # how far in from a wall's sides its stones start; an inner wall has none
LEAF = 0.15  # of a square: thicker than life, so as to be seen across a table
POST_M = 0.08
BALUSTER_M = 0.3  # from one to the next


def paint_walls(easel: Easel, shell: Shell, walls: BaseGeometry) -> None:
    """A dark core on the grid line, and outside it a course of stones in the colour of the cladding."""
    building, storey = shell.building, shell.storey
    metre, slim = easel.metre, slimness(building)
    easel.area(walls, CORE, easel.line(INK, 0.05))
    core = shell.shapes.indoors.buffer(FACE_FROM_M * slim, join_style="mitre")
    face = walls.buffer(-0.02 * slim, join_style="mitre").difference(core)
    face = face.buffer(-0.035 * slim, join_style="mitre").buffer(0.035 * slim, join_style="mitre")
    if face.is_empty:
        return
    colour, rng = tinged(_cladding(building, storey), "#5c554e", 0.55), easel.stream(f"walls {storey.level}")
    if not easel.detailed:
        easel.area(face, colour)
        return
    cell, joints = building.cell, []
    parts = max(1, round(cell / metre / WALL_STONE_M))
    for run in shell.runs:
        line, count = Strip.between(run.start, run.end), max(1, round(parts * run.length / cell))
        for out, side in ((cell / 2, run.left), (-cell / 2, run.right)):
            if side.exposure != "room":
                places = (np.arange(count + 1) + np.pad(rng.uniform(-0.25, 0.25, count - 1), 1)) / count
                joints += [
                    line.part((at - JOINT_M * metre, at + JOINT_M * metre), (0, out))
                    for at in places * run.length
                ]
    blocks = shapely.get_parts(face.difference(united(joints)))
    tones = rng.integers(4, size=len(blocks))
    for tone in range(4):
        easel.area(shapely.GeometryCollection(list(blocks[tones == tone])), lit(colour, 0.06 * tone - 0.12))


def paint_thresholds(easel: Easel, building: Building, storey: Storey, gaps: list[Aperture]) -> None:
    """What lies flat in the openings. A door's is of oak, so that a doorway shows even without its leaf."""
    edge = easel.line(glaze(INK, 0.55), 0.014)
    plain = [gap for gap in gaps if not gap.colonnade]
    paved = (gap.strip for gap in plain if not gap.opening.is_wall_less or gap.open_air)
    easel.fill(map(corners, paved), STONE, edge)
    easel.fill((corners(gap.strip) for gap in plain if gap.opening.has_leaf), lit(OAK, 0.05), edge)
    easel.area(united(row.stylobate for row in colonnades(building, storey)), lit(MARBLE, -0.14), edge)


def paint_openings(easel: Easel, gaps: list[Aperture], cell: float, leaves: bool) -> None:
    for gap in gaps:
        way = gap.opening
        outside = gap.open_air
        reveal = gap.seen_from(outside)
        if way.is_glazed:
            _paint_window(easel, reveal, way.span.length, bool(outside))
        elif way.has_leaf:
            _paint_door(easel, reveal, min(way.span.length, 2) * leaves, LEAF * cell / 2)
        elif way.is_railed and not gap.colonnade:
            _paint_rail(easel, reveal)


def paint_columns(easel: Easel, building: Building, storey: Storey) -> None:
    standing, metre = pillars(building, storey), easel.metre
    hidden = united(box for pillar in standing for box in pillar.hidden)
    rails = (row.parapet for row in colonnades(building, storey) if row.opening.is_railed)
    for shape in (united(rails) - hidden, united(pillar.plinth for pillar in standing) - hidden):
        easel.shadow(shape, 0.08 * metre, 0.3)
        easel.area(shape, lit(MARBLE, -0.06), easel.line())
    shafts = [shapely.Point(pillar.centre).buffer(0.56 * pillar.diameter) for pillar in standing]
    easel.shadow(shapely.union_all(shafts) - hidden, 0.3 * metre, 0.35, 4)
    for radius, light in ((0.58, -0.35), (0.46, -0.1), (0.36, 0.1), (0.2, 0.7)):
        discs = []
        for pillar in standing:
            centre = complex(*pillar.centre) - 0.4 * (0.58 - radius) * pillar.diameter * SHADOWWARD
            discs.append(
                shapely.Point(centre.real, centre.imag).buffer(radius * pillar.diameter, quad_segs=8)
            )
        easel.area(
            shapely.union_all(discs) - hidden, lit(MARBLE, light), easel.line() if light < -0.3 else None
        )


def _cladding(building: Building, storey: Storey) -> str:
    name = next((room.cladding for room in storey.rooms if room.cladding), None)
    cladding = building.cladding(name)
    variants = cladding.variants if cladding else {}
    return variants.get(building.variants.get(name or "", "")) or next(iter(variants.values()), STONE)


def _paint_window(easel: Easel, reveal: Strip, lights: int, outer: bool) -> None:
    metre, width = easel.metre, reveal.width
    if outer:
        sill = reveal.part((-0.05 * metre, width + 0.05 * metre), (-0.04 * metre, 0.06 * metre))
        easel.fill([corners(sill)], lit(STONE, 0.2), easel.line())
    start = -reveal.depth + 0.02 * metre
    pane = (start, start + 0.1 * metre)
    easel.fill([corners(reveal.part((0, width), pane))], GLASS, easel.line(INK, 0.024))
    easel.stroke([reveal.line(start + 0.035 * metre)], easel.line(glaze(SUNLIGHT, 0.8), 0.016))
    bars = np.linspace(0, width, 2 * lights + 1)
    easel.fill((corners(reveal.part((at - 0.018 * metre, at + 0.018 * metre), pane)) for at in bars), CORE)


def _paint_door(easel: Easel, reveal: Strip, leaves: int, half: float) -> None:
    """Shut, between two posts."""
    metre, width = easel.metre, reveal.width
    middle = -reveal.depth + min(reveal.depth / 2, half)
    for leaf in range(leaves):
        start, end = width * leaf / leaves, width * (leaf + 1) / leaves
        latch = end - 0.16 * metre if leaf == 0 else start + 0.16 * metre
        for out in (-half - 0.02 * metre, half + 0.02 * metre):
            easel.disc(reveal.at(latch, middle + out), 0.032 * metre, "#e3bd55", easel.line(INK, 0.012))
        easel.fill(
            [corners(reveal.part((start, end), (middle - half, middle + half)))], DOOR, easel.line(INK, 0.022)
        )
        joints = (
            [reveal.at(at, middle - half), reveal.at(at, middle + half)] for at in np.linspace(start, end, 6)
        )
        easel.stroke(joints, easel.line(lit(DOOR, -0.45), 0.012))
    through = (middle - half - 0.04 * metre, max(middle + half, 0) + 0.04 * metre)
    posts = (reveal.part((at - POST_M * metre / 2, at + POST_M * metre / 2), through) for at in (0, width))
    easel.fill(map(corners, posts), lit(OAK, -0.25), easel.line())


def _paint_rail(easel: Easel, reveal: Strip) -> None:
    half, middle = 0.03 * easel.metre, -reveal.depth / 2
    easel.fill([corners(reveal.part((0, reveal.width), (middle - half, middle + half)))], CORE, easel.line())
    places = np.linspace(0, reveal.width, max(1, round(reveal.width / easel.metre / BALUSTER_M)) + 1)
    posts = (Box.about(reveal.at(at, middle), 1.5 * half) for at in places)
    easel.fill(map(corners, posts), lit(OAK, 0.2), easel.line())
