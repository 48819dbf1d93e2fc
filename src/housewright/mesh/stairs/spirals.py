"""A spiral stair: a newel, wedge treads, a handrail, and a rail round its well.

Each curved part is a band between two radii. None is cut, as all lie within the well or clear of the walls.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import product

import numpy as np
from manifold3d import Manifold

from housewright.mesh import finishes
from housewright.mesh.balusters import SHAFT, balusters
from housewright.mesh.carving import snapped
from housewright.mesh.scene import Surface, Triangles, in_space, sizeable, triangles_of
from housewright.mesh.stairs.balustrades import BALUSTER_SPACING_M, HANDRAIL_M, KERB_M, NEWEL_CAP_M
from housewright.model.building import Building
from housewright.model.heights import SLAB_M
from housewright.model.openings import RAIL_M
from housewright.model.stair import Stair
from housewright.solids.stairs.rails import RAIL_WIDTH_M, is_stacked
from housewright.solids.stairs.round_rails import MOUTH, Arc, is_continued, round_rails
from housewright.solids.stairs.spirals import CHORD, Spiral, spiral_of

NEWEL_SIDES = 16
TREAD_M = 0.05  # the thickness of a wooden one
RISER_BOARD = math.radians(1.5)  # the thickness of one, as a turn
LAP = math.radians(3)  # by which each stone step lies under the next
NOSING = math.radians(1.5)
STRING_M = 0.07  # how far the string hangs under the feet of the risers
CLEAR_M = 0.004  # between a part and the side of the well, or the face of a part that holds it
CAP_M = 0.1  # the height of the cone on a newel

Height = Callable[[float], float]  # at a turn


def band(
    spiral: Spiral, turns: Sequence[float], radii: Sequence[float], low: Height, high: Height
) -> Triangles:
    """A closed solid that runs through some turns, between the first and last of some radii and two heights."""
    section = [*((radius, high) for radius in radii), *((radius, low) for radius in radii[::-1])]
    rings = np.array([[(*spiral.at(turn, r), height(turn)) for r, height in section] for turn in turns])
    onward, count = np.roll(rings, -1, axis=1), len(radii)
    sides = np.stack([rings[:-1], onward[:-1], onward[1:], rings[1:]], axis=2).reshape(-1, 4, 3)
    across = [(n, 2 * count - 1 - n, 2 * count - 2 - n, n + 1) for n in range(count - 1)]
    quads = np.concatenate([sides, rings[0][across], rings[-1][across][:, ::-1]])
    facets = quads[:, [(0, 1, 2), (0, 2, 3)]].reshape(-1, 3, 3)
    return sizeable(in_space(snapped(facets[:, :: spiral.hand])))


def newel(spiral: Spiral, radius: float, bottom: float, top: float, cap: float = 0) -> Manifold:
    rim = spiral.arc(0, math.tau, radius, math.tau / NEWEL_SIDES)[:-1]
    corners = [(x, y, z) for x, y in rim for z in (bottom, top)]
    return Manifold.hull_points(snapped([*corners, (*spiral.centre, top + cap)]))


def spiral_steps(building: Building, stair: Stair) -> list[Surface]:
    """The newel and the treads: blocks of stone from a cellar, and elsewhere boards with risers."""
    spiral, storey = spiral_of(building, stair), building.storey(stair.levels[0])
    floor, stone = storey.elevation, storey.below_ground
    radii, riser = (spiral.newel / 2, spiral.radius - 2 * CLEAR_M), spiral.rise / spiral.risers

    def block(start: float, end: float, bottom: float, top: float) -> Triangles:
        turns = Arc(start, end, *radii, False).turns(CHORD)
        return band(spiral, turns, radii, lambda _: floor + bottom, lambda _: floor + top)

    *steps, (last, _, _) = spiral.treads()
    treads, risers = [], [block(last, last + RISER_BOARD, spiral.rise - riser, spiral.rise - SLAB_M)]
    for start, end, top in steps:
        # No string carries the first treads, so they are boxed in, unless the headroom under them is needed.
        boxed = start < MOUTH and not is_stacked(building, stair)
        bottom = 0.0 if boxed else top - riser
        if stone:
            treads.append(block(start, end + LAP * (not boxed), bottom, top))
        else:
            nosing, lap = NOSING * (start > spiral.start), RISER_BOARD * (end >= MOUTH or not boxed)
            treads.append(block(start - nosing, end + lap, top - TREAD_M, top))
            risers.append(block(start, end if boxed else start + RISER_BOARD, bottom, top - TREAD_M))
    over, cap = (0.0, 0.0) if is_continued(building, stair) else (RAIL_M + NEWEL_CAP_M, CAP_M)
    post = triangles_of(
        [newel(spiral, spiral.newel, floor, floor + spiral.rise + over, cap * spiral.slimness)]
    )
    worn, rest = (finishes.FREESTONE,) * 2 if stone else (finishes.TREADS, finishes.JOINERY)
    return [*(Surface(worn, tread) for tread in treads), Surface(rest, np.concatenate([*risers, post]))]


def spiral_rails(building: Building, stair: Stair, climbing: bool) -> Iterator[Surface]:
    """The handrail on a spiral's treads, or else the rails on the floor round its well."""
    spiral, floor = spiral_of(building, stair), building.storey(stair.levels[0]).elevation
    for arc in round_rails(building, stair):
        if arc.climbs == climbing:
            yield from (Surface(finishes.JOINERY, lot) for lot in _curved_rail(spiral, arc, floor))
    if not climbing and not is_continued(building, stair):
        yield from (Surface(finishes.JOINERY, lot) for lot in _landing_rail(spiral, floor + spiral.rise))


def _curved_rail(spiral: Spiral, arc: Arc, floor: float) -> Iterator[Triangles]:
    """Two posts, a kerb or a string, a handrail and balusters."""
    radii = arc.inner, arc.outer - CLEAR_M * arc.climbs * spiral.slimness
    width, middle = radii[1] - radii[0], sum(radii) / 2
    post = min(RAIL_WIDTH_M * spiral.slimness / middle, (arc.end - arc.start) / 3)

    def over(height: float, at: float | None = None) -> Height:
        return lambda turn: floor + arc.base(spiral, turn if at is None else at) + height

    for start in (arc.start, arc.end - post):
        # The first post of a handrail stands on the floor, and carries the string.
        foot = -arc.base(spiral, start) if start == arc.start else -STRING_M
        top = over(arc.lift + RAIL_M + NEWEL_CAP_M, start + post)
        yield band(spiral, (start, start + post), radii, over(foot * arc.climbs, start), top)
    between = arc._replace(start=arc.start + post, end=arc.end - post)
    for low, high in (
        (-STRING_M * arc.climbs, arc.lift + KERB_M),
        (arc.lift + RAIL_M - HANDRAIL_M, arc.lift + RAIL_M),
    ):
        yield band(spiral, between.turns(CHORD), radii, over(low), over(high))
    places = ((turn, spiral.at(turn, middle)) for turn in between.turns(BALUSTER_SPACING_M / middle)[1:-1])
    feet = [(x, over(arc.lift + KERB_M / 2)(turn), y) for turn, (x, y) in places]
    yield balusters(SHAFT, width, RAIL_M - (KERB_M + HANDRAIL_M) / 2, feet)


def _landing_rail(spiral: Spiral, floor: float) -> Iterator[Triangles]:
    """From the newel to the first post round the well, along the edge of the landing that is over the first riser."""
    width = RAIL_WIDTH_M * spiral.slimness
    for low, high in ((0, KERB_M), (RAIL_M - HANDRAIL_M, RAIL_M)):
        yield triangles_of([landing_bar(spiral, (0, spiral.radius), (floor + low, floor + high))])
    post = landing_bar(spiral, (spiral.radius, spiral.radius + width), (floor, floor + RAIL_M + NEWEL_CAP_M))
    yield triangles_of([post])
    bays = math.ceil((spiral.radius - spiral.newel) / BALUSTER_SPACING_M)
    radii = np.linspace(spiral.newel, spiral.radius, bays + 1)[1:-1]
    feet = [
        (x, floor + KERB_M / 2, y) for x, y in (_on_landing(spiral, radius, width / 2) for radius in radii)
    ]
    yield balusters(SHAFT, width, RAIL_M - (KERB_M + HANDRAIL_M) / 2, feet)


def landing_bar(spiral: Spiral, radii: tuple[float, float], heights: tuple[float, float]) -> Manifold:
    """A bar as wide as a rail, along the far edge of a spiral's landing."""
    backs = 0, RAIL_WIDTH_M * spiral.slimness
    corners = [(*_on_landing(spiral, r, back), z) for r, back, z in product(radii, backs, heights)]
    return Manifold.hull_points(snapped(corners))


def _on_landing(spiral: Spiral, radius: float, back: float) -> tuple[float, float]:
    """A point so far along the landing's far edge, and so far back from it."""
    return spiral.at(spiral.start - math.atan2(back, radius), math.hypot(radius, back))
