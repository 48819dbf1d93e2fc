"""What each part of a town covers on the ground, measured once for all the rules."""

from collections.abc import Iterable
from functools import cached_property

import shapely
from msgspec.structs import replace
from shapely import LineString, Polygon
from shapely.affinity import affine_transform
from shapely.geometry.base import BaseGeometry

from housewright.checks.fault import Fault, quoted
from housewright.model.geometry import Rect
from housewright.model.storey import Storey
from housewright.model.thickness import Thickness
from housewright.model.town import Plot, Point, Town


class TownSurvey:
    def __init__(self, town: Town) -> None:
        self.town = town
        self.plots = [plot for plot in town.plots if not plot.refusal]
        self.built = [(plot, plot.building) for plot in self.plots if plot.building]
        self.walls = [_walls(plot) for plot in self.plots]  # of all storeys, to their outer faces
        self.steps = [_steps(plot) for plot in self.plots]
        self.water = Polygon(town.water.outline if town.water else None)
        self.limits = Polygon(town.limits)
        self.squares = [Polygon(area.outline) for area in town.areas if area.kind in ("forum", "green")]

    @cached_property
    def footings(self) -> list[BaseGeometry]:
        """Each plot's ground storey, to its outer faces. A walker may pass under an upper room that juts out."""
        return [_walls(plot, level=0) for plot in self.plots]

    @cached_property
    def ways(self) -> list[BaseGeometry]:
        """The ground that the streets and the squares cover."""
        return [*(band(street.line, street.width) for street in self.town.streets), *self.squares]

    @cached_property
    def defences(self) -> list[BaseGeometry]:
        if (wall := self.town.wall) is None:
            return []
        towers = (shapely.Point(tower.at).buffer(tower.radius) for tower in wall.towers)
        return [*(band(curtain, wall.thickness) for curtain in wall.curtains), *towers]


def band(line: Iterable[Point], width: float) -> BaseGeometry:
    return LineString(list(line)).buffer(width / 2, cap_style="flat", join_style="mitre")


def covered(plot: Plot, rects: Iterable[Rect], cell: float, margin: float = 0) -> BaseGeometry:
    """The shape, on the town's map, of some rects of a plot's building, with a margin in metres round them."""
    boxes = [
        shapely.box(x * cell - margin, y * cell - margin, (x + w) * cell + margin, (y + h) * cell + margin)
        for x, y, w, h in rects
    ]
    return affine_transform(shapely.union_all(boxes).simplify(0), plot.placing)


def floor_of(plot: Plot, storey: Storey, cell: float) -> BaseGeometry:
    """The shape, on the town's map, of a storey of a plot's building, to the lines of its outer walls."""
    cells = covered(plot, storey.rects, cell)
    if not storey.lines:
        return cells
    replaced = {edge for line in storey.lines for span in line.spans for edge in span.edges()}
    borders = (
        span for span, *rooms in storey.borders if sum(bool(room and room.indoors) for room in rooms) == 1
    )
    square = [(edge[:2], edge[2:]) for span in borders for edge in span.edges() if edge not in replaced]
    walls = shapely.MultiLineString([*square, *(line.points for line in storey.lines)])
    indoors = shapely.transform(shapely.build_area(shapely.node(walls)).simplify(0), lambda at: at * cell)
    yards = [rect for room in storey.rooms if not room.indoors for rect in room.rects]
    return shapely.make_valid(affine_transform(indoors, plot.placing)) | covered(plot, yards, cell)


def _walls(plot: Plot, level: int | None = None) -> BaseGeometry:
    """The shape of a plot's building to its outer faces or, until it is built, of the ground that is kept for it."""
    if (building := plot.building) is None:
        return Polygon(plot.kept_ground)
    storeys = building.storeys if level is None else [building.storey(level)]
    rects = {rect for storey in storeys if not storey.lines for rect in storey.rects}
    outward = Thickness.of(building).outward
    true = (floor_of(plot, storey, building.cell) for storey in storeys if storey.lines)
    square = covered(plot, sorted(rects), building.cell, outward)
    return shapely.union_all([square, *(floor.buffer(outward, join_style="mitre") for floor in true)])


def _steps(plot: Plot) -> BaseGeometry:
    if (building := plot.building) is None:
        return Polygon()
    flights = [flight.rect for flight in building.ground_storey.outside_flights]
    return covered(plot, flights, building.cell) if flights else Polygon()


def of_town(rule: str, message: str, at: Point | None = None) -> Fault:
    return Fault(rule, message, within="town" + (f", at {at[0]:.0f},{at[1]:.0f}" if at else ""))


def of_plot(plot: Plot, rule: str, message: str) -> Fault:
    return in_plot(plot, Fault(rule, message))


def in_plot(plot: Plot, fault: Fault) -> Fault:
    return replace(fault, within=f"plot {quoted(plot.id)}")
