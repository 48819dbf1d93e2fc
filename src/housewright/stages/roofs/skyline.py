"""How high the lower roofs stand against the walls of a storey."""

from collections.abc import Iterable, Sequence

from housewright.model.building import Building
from housewright.model.geometry import Side, Span
from housewright.model.openings import WINDOW_SILL_M
from housewright.model.roofs import Roof
from housewright.model.slopes import RoofShape, is_pitched
from housewright.model.storey import Storey
from housewright.model.thickness import Thickness, slimness
from housewright.stages.frontage import Frontage

CLEARANCE_M = 0.15  # under a sill, for its stone and for the ridge tiles
STAND_OFF_M = (0.03, 0.25)  # from the face of a wall, where the roof is sounded
SOUNDINGS = (0.02, 0.25, 0.5, 0.75, 0.98)  # along each edge


class Skyline:
    def __init__(self, building: Building, storey: Storey, roofs: Iterable[Roof]) -> None:
        lower = (roof for roof in roofs if roof.level < storey.level and is_pitched(roof))
        shapes = (RoofShape(building, roof) for roof in lower)
        self._floor, self._cell = storey.elevation, building.cell
        self.shapes = [shape for shape in shapes if shape.eaves + shape.roof.rise > self._floor]
        self._offsets = [Thickness.of(building).outward + gap * slimness(building) for gap in STAND_OFF_M]

    def against(self, span: Span, facing: Side) -> list[float]:
        """Heights above the floor, all along the outside of a wall: 0 where there is no roof."""
        near = self._near(span)
        if not near:
            return [0.0]
        (dx, dy), cell = facing.step, self._cell
        points = [
            ((edge.x0 + share * abs(dy)) * cell + dx * out, (edge.y0 + share * abs(dx)) * cell + dy * out)
            for edge in span.edges()
            for share in SOUNDINGS
            for out in self._offsets
        ]
        return [
            max([0.0, *(shape.height(*point) - self._floor for shape in near if shape.is_over(*point))])
            for point in points
        ]

    def buried(self, walls: Iterable[Frontage]) -> set[Span]:
        """The edges at which a roof would cover some of a window."""
        return {
            edge
            for wall in walls
            if self._near(wall.span)
            for edge in wall.span.edges()
            if max(self.against(edge, wall.facing)) > WINDOW_SILL_M - CLEARANCE_M
        }

    def _near(self, span: Span) -> Sequence[RoofShape]:
        margin = self._offsets[-1]
        x0, y0, x1, y1 = (self._cell * along for along in span.part(0, span.length))
        near = []
        for shape in self.shapes:
            west, north, east, south = shape.bounds
            if west < x1 + margin and north < y1 + margin and east > x0 - margin and south > y0 - margin:
                near.append(shape)
        return near
