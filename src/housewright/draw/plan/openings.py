"""Walls, and the symbols of the doors, windows, arches and rails in them."""

from collections import defaultdict

from housewright.draw import inks
from housewright.draw.apertures import Reveal, open_air, rooms_beside, standing_walls
from housewright.draw.canvas import Canvas, Point, corners, rings_of
from housewright.draw.plan.floors import inks_over
from housewright.model.building import Building, Storey
from housewright.model.thickness import slimness
from housewright.solids.boxes import Box
from housewright.solids.leaves import hinges_of, swing_of
from housewright.solids.rails import RAIL_WIDTH_M
from housewright.solids.walls import Aperture

LEAF_M = 0.05  # the thickness of a door
FRAME_M = 0.07  # the depth of a window's frame, and the width of a mullion
LIGHT_M = 0.9  # between mullions
BAY_M = 0.9  # between the posts of a rail
SILL_M = 0.07  # how far a sill stands out from the wall, and past the window


def draw_walls(canvas: Canvas, building: Building, storey: Storey, apertures: list[Aperture]) -> None:
    canvas.fill(rings_of(standing_walls(building, storey, apertures)), inks.INK)


def draw_openings(canvas: Canvas, building: Building, storey: Storey, apertures: list[Aperture]) -> list[Box]:
    """Returns the floor that the doors swing over."""

    def of_kind(kind: str) -> list[Aperture]:
        return [gap for gap in apertures if gap.opening.kind == kind and not storey.is_colonnade(gap.opening)]

    metre = slimness(building)
    _draw_windows(canvas, storey, of_kind("window"), metre)
    arches = [Reveal(arch.box, arch.opening.span.sides[0]) for arch in of_kind("arch")]
    canvas.stroke((arch.line(out) for arch in arches for out in (0, -arch.depth)), inks.OVERHEAD)
    eaves = (gap.opening for gap in apertures if gap.opening.kind == "open" and open_air(storey, gap.opening))
    lines = (Box.along(way.span, building.cell) for way in eaves if not storey.is_colonnade(way))
    canvas.stroke(((line[:2], line[2:]) for line in lines), inks.OVERHEAD)
    _draw_rails(canvas, of_kind("rail"), metre)
    return _draw_doors(canvas, building, storey, of_kind("door"))


def _draw_windows(canvas: Canvas, storey: Storey, windows: list[Aperture], metre: float) -> None:
    sills, panes, mullions = [], [], []
    sill, frame = SILL_M * metre, FRAME_M * metre
    for window in windows:
        outside = open_air(storey, window.opening)
        reveal = Reveal(window.box, outside or window.opening.span.sides[0])
        if outside:
            sills.append(reveal.part((-sill, reveal.width + sill), (0, sill)))
        middle = -reveal.depth * (0.4 if outside else 0.5)
        glazing = (middle - frame / 2, middle + frame / 2)
        panes.append(reveal.part((0, reveal.width), glazing))
        lights = min(window.opening.span.length, round(reveal.width / LIGHT_M))
        for light in range(1, lights):
            along = reveal.width * light / lights
            mullions.append(reveal.part((along - frame / 2, along + frame / 2), glazing))
    canvas.fill(map(corners, [*(window.box for window in windows), *sills]), inks.WHITE, inks.FINE)
    canvas.fill(map(corners, panes), inks.GLASS, inks.OUTLINE)
    canvas.fill(map(corners, mullions), inks.INK)


def _draw_rails(canvas: Canvas, rails: list[Aperture], metre: float) -> None:
    bars, posts = [], []
    half = RAIL_WIDTH_M * metre / 2
    for rail in rails:
        reveal = Reveal(rail.box, rail.opening.span.sides[0])
        middle, bays = -reveal.depth / 2, round(reveal.width / BAY_M)
        bars.append(reveal.part((0, reveal.width), (middle - half, middle + half)))
        posts += [reveal.at(reveal.width * bay / bays, middle) for bay in range(1, bays)]
    canvas.fill(map(corners, bars), inks.TIMBER, inks.OUTLINE)
    canvas.fill((corners(Box.about(post, 1.6 * half)) for post in posts), inks.INK)


def _draw_doors(canvas: Canvas, building: Building, storey: Storey, doors: list[Aperture]) -> list[Box]:
    arcs: defaultdict[str, list[tuple[Point, Point, Point]]] = defaultdict(list)
    leaves, swept = [], []
    for door in doors:
        reveal = Reveal(door.box, swing_of(building, storey, door.opening))
        _, ink = inks_over(building, rooms_beside(storey, door.opening)[reveal.side])
        ends = hinges_of(building, storey, door.opening)
        reach = reveal.width / len(ends)
        for end in ends:
            hinge, latch = (
                (0, reach) if end is door.opening.span.ends[0] else (reveal.width, reveal.width - reach)
            )
            back = hinge + LEAF_M * slimness(building) * (latch - hinge) / reach
            arcs[ink].append((reveal.at(hinge, 0), reveal.at(latch, 0), reveal.at(hinge, reach)))
            leaves.append(reveal.part((hinge, back), (0, reach)))
            swept.append(reveal.part((hinge, latch), (0, reach)))
    for ink, swings in arcs.items():
        canvas.arcs(swings, inks.FINE._replace(colour=ink))
    canvas.fill(map(corners, leaves), inks.TIMBER, inks.OUTLINE)
    return swept
