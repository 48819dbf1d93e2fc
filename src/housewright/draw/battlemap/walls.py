"""Paints a battle map's walls, and the doors, windows, rails and columns that stand in them."""

import numpy as np
import shapely
from numpy.random import Generator
from shapely.geometry.base import BaseGeometry

from housewright.draw.battlemap.bonds import courses, lay
from housewright.draw.battlemap.canvas import SHADOWWARD, BattleCanvas
from housewright.draw.battlemap.palette import INK, MARBLE, OAK, STONE
from housewright.draw.from_above import masonry
from housewright.draw.inks import SUNLIGHT, blend, glaze, lit
from housewright.model.building import Building
from housewright.model.storey import Storey
from housewright.model.thickness import slimness
from housewright.shell import Shell
from housewright.shell.apertures import Aperture
from housewright.shell.strips import Strip
from housewright.solids.boxes import Box, outset, united
from housewright.solids.columns.sizes import colonnades, pillars

CORE = "#3d332d"
RUBBLE = "#574e45"
RUBBLE_M = 0.42 + 0.3j  # the length and the depth of a stone of it
GLASS = "#a9dcec"
DOOR = "#e0a458"
WALL_STONE_M = 0.5  # the length of one, in the face of an outer wall
JOINT_M = 0.011  # half the width of a joint between two of them
FACE_FROM_M = 0.075  # how far in from a wall's sides its stones start; an inner wall has none
LEAF = 0.15  # of a square: thicker than life, so as to be seen across a table
POST_M = 0.08
BALUSTER_M = 0.3  # from one to the next


def paint_walls(canvas: BattleCanvas, shell: Shell, walls: BaseGeometry) -> None:
    """Paints the walls: a dark core on the grid line, and outside it stones in the colour of the cladding."""
    building, storey = shell.building, shell.storey
    metre, slim = canvas.metre, slimness(building)
    canvas.area(walls, CORE, canvas.line(INK, 0.05))
    if not (solid := outset(masonry(shell), -FACE_FROM_M * slim)).is_empty:
        paint_rubble(canvas, canvas.stream(f"masonry {storey.level}"), solid, RUBBLE)
    core = shell.shapes.indoors.buffer(FACE_FROM_M * slim, join_style="mitre") | solid
    face = walls.buffer(-0.02 * slim, join_style="mitre").difference(core)
    face = face.buffer(-0.035 * slim, join_style="mitre").buffer(0.035 * slim, join_style="mitre")
    if face.is_empty:
        return
    colour, rng = blend(_cladding(building, storey), "#5c554e", 0.55), canvas.stream(f"walls {storey.level}")
    if not canvas.detailed:
        canvas.area(face, colour)
        return
    cell, joints = building.cell, []
    parts = max(1, round(cell / metre / WALL_STONE_M))
    for run in shell.runs:
        line, count = Strip.between(run.start, run.end), max(1, round(parts * run.length / cell))
        for out, side in ((cell / 2, run.left), (-cell / 2, run.right)):
            if side.exposure != "room":
                places = (np.arange(count + 1) + np.pad(rng.uniform(-0.25, 0.25, count - 1), 1)) / count
                for at in places * run.length:
                    joints.append(line.part((at - JOINT_M * metre, at + JOINT_M * metre), (0, out)))
    blocks = shapely.get_parts(face.difference(united(joints)))
    tones = rng.integers(4, size=len(blocks))
    for tone in range(4):
        canvas.area(shapely.GeometryCollection(list(blocks[tones == tone])), lit(colour, 0.06 * tone - 0.12))


def paint_rubble(canvas: BattleCanvas, rng: Generator, shape: BaseGeometry, colour: str) -> None:
    """Paints a mass of rough stonework, as it would look if it were cut through."""
    canvas.area(shape, CORE if canvas.detailed else colour, canvas.line(INK, 0.03))
    if canvas.detailed and shape.area:
        bond = courses(rng, shape, RUBBLE_M * canvas.metre, 0.3 + 0.2j, 0.45)
        lay(canvas, rng, bond.units(rng, 0.03 * canvas.metre, 0.09 * canvas.metre), shape, colour, 0.05)


def paint_thresholds(canvas: BattleCanvas, building: Building, storey: Storey, gaps: list[Aperture]) -> None:
    """Paints what lies flat in the openings. A door's is of oak, so that a doorway shows even without its leaf."""
    edge = canvas.line(glaze(INK, 0.55), 0.014)
    plain = [gap for gap in gaps if not gap.colonnade]
    paved = (gap.strip for gap in plain if not gap.opening.is_wall_less or gap.open_air)
    canvas.fill(paved, STONE, edge)
    canvas.fill((gap.strip for gap in plain if gap.opening.has_leaf), lit(OAK, 0.05), edge)
    canvas.area(united(row.stylobate for row in colonnades(building, storey)), lit(MARBLE, -0.14), edge)


def paint_openings(canvas: BattleCanvas, gaps: list[Aperture], cell: float, leaves: bool) -> None:
    for gap in gaps:
        way = gap.opening
        outside = gap.open_air
        reveal = gap.seen_from(outside)
        if way.is_window:
            _paint_window(canvas, reveal, way.span.length, bool(outside), GLASS if way.is_glazed else STONE)
        elif way.has_leaf:
            _paint_door(canvas, reveal, min(way.span.length, 2) * leaves, LEAF * cell / 2)
        elif way.is_railed and not gap.colonnade:
            _paint_rail(canvas, reveal)


def paint_columns(canvas: BattleCanvas, building: Building, storey: Storey) -> None:
    standing, metre = pillars(building, storey), canvas.metre
    if storey.below_ground:  # a cellar's columns are plain posts
        posts = united(Box.about(pillar.centre, pillar.diameter / 2) for pillar in standing)
        canvas.shadow(posts, 0.3 * metre, 0.45, 4)
        canvas.area(posts, CORE, canvas.line(INK, 0.04))
        canvas.area(outset(posts, -0.04 * metre), lit(STONE, -0.3))
        return
    hidden = united(box for pillar in standing for box in pillar.hidden)
    rails = (row.parapet for row in colonnades(building, storey) if row.opening.is_railed)
    for shape in (united(rails) - hidden, united(pillar.plinth for pillar in standing) - hidden):
        canvas.shadow(shape, 0.08 * metre, 0.3)
        canvas.area(shape, lit(MARBLE, -0.06), canvas.line())
    shafts = [shapely.Point(pillar.centre).buffer(0.56 * pillar.diameter) for pillar in standing]
    canvas.shadow(shapely.union_all(shafts) - hidden, 0.3 * metre, 0.35, 4)
    for radius, light in ((0.58, -0.35), (0.46, -0.1), (0.36, 0.1), (0.2, 0.7)):
        discs = []
        for pillar in standing:
            centre = complex(*pillar.centre) - 0.4 * (0.58 - radius) * pillar.diameter * SHADOWWARD
            discs.append(shapely.Point(centre.real, centre.imag).buffer(radius * pillar.diameter, 8))
        edge = canvas.line() if light < -0.3 else None
        canvas.area(shapely.union_all(discs) - hidden, lit(MARBLE, light), edge)


def _cladding(building: Building, storey: Storey) -> str:
    if storey.attic:
        return OAK
    name = next((room.cladding for room in storey.rooms if room.cladding), None)
    cladding = building.cladding(name)
    variants = cladding.variants if cladding else {}
    return variants.get(building.variants.get(name or "", "")) or next(iter(variants.values()), STONE)


def _paint_window(canvas: BattleCanvas, reveal: Strip, lights: int, outer: bool, filling: str) -> None:
    metre, width = canvas.metre, reveal.width
    if outer:
        sill = reveal.part((-0.05 * metre, width + 0.05 * metre), (-0.04 * metre, 0.06 * metre))
        canvas.fill([sill], lit(STONE, 0.2), canvas.line())
    start = -reveal.depth + 0.02 * metre
    pane = (start, start + 0.1 * metre)
    canvas.fill([reveal.part((0, width), pane)], filling, canvas.line(INK, 0.024))
    canvas.stroke([reveal.line(start + 0.035 * metre)], canvas.line(glaze(SUNLIGHT, 0.8), 0.016))
    bars = np.linspace(0, width, 2 * lights + 1)
    canvas.fill((reveal.part((at - 0.018 * metre, at + 0.018 * metre), pane) for at in bars), CORE)


def _paint_door(canvas: BattleCanvas, reveal: Strip, leaves: int, half: float) -> None:
    """Paints a shut door of so many leaves, between two posts. `half` is half the thickness of a leaf."""
    metre, width = canvas.metre, reveal.width
    middle = -reveal.depth + min(reveal.depth / 2, half)
    for leaf in range(leaves):
        start, end = width * leaf / leaves, width * (leaf + 1) / leaves
        latch = end - 0.16 * metre if leaf == 0 else start + 0.16 * metre
        for out in (-half - 0.02 * metre, half + 0.02 * metre):
            canvas.disc(reveal.at(latch, middle + out), 0.032 * metre, "#e3bd55", canvas.line(INK, 0.012))
        slab = reveal.part((start, end), (middle - half, middle + half))
        canvas.fill([slab], DOOR, canvas.line(INK, 0.022))
        planks = np.linspace(start, end, 6)
        joints = ([reveal.at(at, middle - half), reveal.at(at, middle + half)] for at in planks)
        canvas.stroke(joints, canvas.line(lit(DOOR, -0.45), 0.012))
    through = (middle - half - 0.04 * metre, max(middle + half, 0) + 0.04 * metre)
    posts = (reveal.part((at - POST_M * metre / 2, at + POST_M * metre / 2), through) for at in (0, width))
    canvas.fill(posts, lit(OAK, -0.25), canvas.line())


def _paint_rail(canvas: BattleCanvas, reveal: Strip) -> None:
    half, middle = 0.03 * canvas.metre, -reveal.depth / 2
    bar = reveal.part((0, reveal.width), (middle - half, middle + half))
    canvas.fill([bar], CORE, canvas.line())
    places = np.linspace(0, reveal.width, max(1, round(reveal.width / canvas.metre / BALUSTER_M)) + 1)
    posts = (Box.about(reveal.at(at, middle), 1.5 * half) for at in places)
    canvas.fill(posts, lit(OAK, 0.2), canvas.line())
