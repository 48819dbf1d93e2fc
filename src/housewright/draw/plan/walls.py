"""Draws the walls on a plan, and the doors, windows, arches, rails and columns that stand in them."""

from collections import defaultdict

import shapely

from housewright.draw import inks
from housewright.draw.canvas import Canvas, Point
from housewright.draw.from_above import casements, plain_apertures, standing_walls
from housewright.draw.plan.floors import inks_over
from housewright.model.building import Building
from housewright.model.storey import Storey
from housewright.model.thickness import slimness
from housewright.shell import Shell
from housewright.shell.apertures import Aperture
from housewright.solids.boxes import Box, united
from housewright.solids.columns.sizes import colonnades, pillars
from housewright.solids.columns.spacing import PLINTH_DIAMETERS
from housewright.solids.leaves import hinges_of, swing_of
from housewright.solids.stairs.rails import RAIL_WIDTH_M

LEAF_M = 0.05  # the thickness of a door
FRAME_M = 0.07  # the depth of a window's frame, and the width of a mullion
LIGHT_M = 0.9  # between mullions
BAY_M = 0.9  # between the posts of a rail
SILL_M = 0.07  # how far a sill stands out from the wall, and past the window


def draw_walls(canvas: Canvas, shell: Shell) -> None:
    canvas.fill([standing_walls(shell)], inks.INK)


def draw_openings(canvas: Canvas, shell: Shell) -> list[Box]:
    """Draws the symbol of each opening, and returns the floor that the doors swing over."""
    gaps, metre = [gap for gap in plain_apertures(shell) if not gap.colonnade], slimness(shell.building)
    _draw_windows(canvas, [gap for gap in gaps if gap.opening.is_window], metre)
    canvas.fill(casements(shell), inks.GLASS, inks.OUTLINE)
    arches = [gap.strip for gap in gaps if gap.opening.is_archway]
    canvas.stroke((arch.line(out) for arch in arches for out in (0, -arch.depth)), inks.OVERHEAD)
    canvas.stroke((gap.line.line(0) for gap in gaps if gap.wall_less and gap.open_air), inks.OVERHEAD)
    _draw_rails(canvas, [gap for gap in gaps if gap.opening.is_railed], metre)
    return _draw_doors(canvas, shell.building, shell.storey, [gap for gap in gaps if gap.opening.has_leaf])


def _draw_windows(canvas: Canvas, windows: list[Aperture], metre: float) -> None:
    sills, panes, mullions = [], [], []
    sill, frame = SILL_M * metre, FRAME_M * metre
    for window in windows:
        outside = window.open_air
        reveal = window.seen_from(outside)
        if outside:
            sills.append(reveal.part((-sill, reveal.width + sill), (0, sill)))
        middle = -reveal.depth * (0.4 if outside else 0.5)
        glazing = (middle - frame / 2, middle + frame / 2)
        panes += [reveal.part((0, reveal.width), glazing)] * window.opening.is_glazed
        lights = min(window.opening.span.length, round(reveal.width / LIGHT_M))
        for light in range(1, lights):
            along = reveal.width * light / lights
            mullions.append(reveal.part((along - frame / 2, along + frame / 2), glazing))
    canvas.fill([window.strip for window in windows] + sills, inks.WHITE, inks.FINE)
    canvas.fill(panes, inks.GLASS, inks.OUTLINE)
    canvas.fill(mullions, inks.INK)


def _draw_rails(canvas: Canvas, rails: list[Aperture], metre: float) -> None:
    bars, posts = [], []
    half = RAIL_WIDTH_M * metre / 2
    for rail in rails:
        reveal = rail.strip
        middle, bays = -reveal.depth / 2, round(reveal.width / BAY_M)
        bars.append(reveal.part((0, reveal.width), (middle - half, middle + half)))
        posts += [reveal.at(reveal.width * bay / bays, middle) for bay in range(1, bays)]
    canvas.fill(bars, inks.TIMBER, inks.OUTLINE)
    canvas.fill((Box.about(post, 1.6 * half) for post in posts), inks.INK)


def _draw_doors(canvas: Canvas, building: Building, storey: Storey, doors: list[Aperture]) -> list[Box]:
    arcs: defaultdict[str, list[tuple[Point, Point, Point]]] = defaultdict(list)
    leaves, swept = [], []
    for door in doors:
        reveal = door.seen_from(swing := swing_of(building, storey, door.opening))
        _, ink = inks_over(building, door.face(swing).room)
        ends = hinges_of(building, storey, door.opening)
        reach = reveal.width / len(ends)
        for end in ends:
            first = end is door.opening.span.ends[0]
            hinge, latch = (0, reach) if first else (reveal.width, reveal.width - reach)
            back = hinge + LEAF_M * slimness(building) * (latch - hinge) / reach
            arcs[ink].append((reveal.at(hinge, 0), reveal.at(latch, 0), reveal.at(hinge, reach)))
            leaves.append(reveal.part((hinge, back), (0, reach)))
            swept.append(Box.around(reveal.part((hinge, latch), (0, reach)).corners()))
    for ink, swings in arcs.items():
        canvas.arcs(swings, inks.FINE._replace(colour=ink))
    canvas.fill(leaves, inks.TIMBER, inks.OUTLINE)
    return swept


def draw_colonnades(canvas: Canvas, building: Building, storey: Storey) -> list[Box]:
    """Draws a storey's columns, and returns the floor that they take."""
    rows, standing = colonnades(building, storey), pillars(building, storey)
    if storey.below_ground:  # a cellar's columns are plain posts
        posts = [Box.about(pillar.centre, pillar.diameter / 2) for pillar in standing]
        canvas.fill(posts, inks.INK)
        return posts
    hidden = united(box for pillar in standing for box in pillar.hidden)
    strips = united(row.stylobate for row in rows if not row.opening.is_wall_less)
    canvas.fill([strips - hidden], inks.STONE, inks.FAINT)
    parapets = (row.parapet for row in rows if row.opening.is_railed)
    canvas.fill([united(parapets) - hidden], inks.WHITE, inks.OUTLINE)
    canvas.fill((shapely.box(*pillar.plinth) - hidden for pillar in standing), inks.WHITE, inks.FINE)
    base, shaft = (0.94 * PLINTH_DIAMETERS, inks.WHITE, inks.FAINT), (1, inks.INK, None)
    for pillar in standing:
        for diameters, colour, pen in (base, shaft):
            radius = diameters * pillar.diameter / 2
            if pillar.hidden:
                canvas.fill([shapely.Point(pillar.centre).buffer(radius) - hidden], colour, pen)
            else:
                canvas.disc(pillar.centre, radius, colour, pen)
    return [row.stylobate for row in rows] + [pillar.plinth for pillar in standing]
