"""The sea, and piers on piles."""

from collections.abc import Iterator

import numpy as np
import shapely
from manifold3d import Manifold
from shapely import LineString, Polygon

from housewright.mesh import finishes
from housewright.mesh.bodies import obstacle
from housewright.mesh.carving import prism
from housewright.mesh.scene import Mesh, Node, finished
from housewright.mesh.town.land_surface import LandSurface
from housewright.model.town import Water

DECK_M = (0.02, 0.25)  # a pier's, over the quay and under it
PILE_M = (0.17, 0.55, 3.5)  # its radius, its height over the deck, and the distance to the next


def harbour(water: Water, surface: LandSurface, base: float) -> Iterator[Node]:
    """The water has no body, so a walker sinks."""
    sea = finished(prism(Polygon(water.outline), base, water.level), finishes.SEA)
    yield Node("water", Mesh.of("water", sea), extras={"level": water.level})
    for number, pier in enumerate(water.piers, 1):
        deck, plan = float(surface.at(np.array(pier[:2])).max()), Polygon(pier)
        radius, proud, spacing = PILE_M
        pile = Manifold.cylinder(deck + proud - base, radius, radius, 6)
        edge = shapely.get_coordinates(plan.buffer(-radius / 2, join_style="mitre").segmentize(spacing))[:-1]
        clear = shapely.distance(LineString(pier[:2]), shapely.points(edge)) > 2 * radius
        piles = finished([pile.translate((x, y, base)) for x, y in edge[clear]], finishes.TIMBER)
        boards = finished(prism(plan, deck - DECK_M[1], deck + DECK_M[0]), finishes.TIMBER, finishes.BOARDING)
        yield obstacle(f"pier-{number}", [*boards, *piles])
