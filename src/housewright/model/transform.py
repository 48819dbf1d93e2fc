"""Mirrors, turns and moves a plan, or any part of one, on the grid."""

from typing import NamedTuple

from msgspec.structs import replace

from housewright.model.building import Building
from housewright.model.classical import Flight, Pediment, Steps
from housewright.model.geometry import Cell, Rect, Side, Span
from housewright.model.mirrors import Mirror
from housewright.model.plan import Plan
from housewright.model.roofs import Roof
from housewright.model.stair import Stair
from housewright.model.storey import Opening, Storey
from housewright.model.wall_lines import WallLine


class Transform(NamedTuple):
    """A reflection in `mirror`, then an exchange of x and y if `transposed`, and last a move east and south.

    A reflection in one line and the exchange together make a quarter turn. Each method returns an image.
    """

    dx: int = 0
    dy: int = 0
    mirror: Mirror = Mirror()
    transposed: bool = False

    def rect(self, rect: Rect) -> Rect:
        rect = self.mirror.rect(rect)
        return (rect.transposed() if self.transposed else rect).moved(self.dx, self.dy)

    def cell(self, cell: Cell) -> Cell:
        return self.rect(Rect(*cell, 1, 1))[:2]

    def original(self, cell: Cell) -> Cell:
        """The cell of which this one is the image."""
        x, y = cell[0] - self.dx, cell[1] - self.dy
        return self.mirror.cell((y, x) if self.transposed else (x, y))

    def point(self, x: float, y: float) -> tuple[float, float]:
        x = x if self.mirror.x is None else self.mirror.x - x
        y = y if self.mirror.y is None else self.mirror.y - y
        return (y + self.dx, x + self.dy) if self.transposed else (x + self.dx, y + self.dy)

    def span(self, span: Span) -> Span:
        x0, y0, x1, y1 = span = self.mirror.span(span)
        return (Span(y0, x0, y1, x1) if self.transposed else span).moved(self.dx, self.dy)

    def side(self, side: Side) -> Side:
        return Side.between(self.cell((0, 0)), self.cell(side.step))

    def opening(self, opening: Opening) -> Opening:
        hinge, swing = (side and self.side(side) for side in (opening.hinge, opening.swing))
        return replace(opening, span=self.span(opening.span), hinge=hinge, swing=swing)

    def steps(self, steps: Steps) -> Steps:
        top, *onward = (Flight(self.rect(f.rect), self.side(f.heading), f.foot) for f in steps.flights)
        return Steps(top.rect, top.heading, top.foot, tuple(onward))

    def stair(self, stair: Stair) -> Stair:
        return replace(
            stair, rects=tuple(map(self.rect, stair.rects)), path=tuple(map(self.cell, stair.path))
        )

    def line(self, line: WallLine) -> WallLine:
        """A reflection reverses the order of its points and its spans, so that they stay clockwise."""
        flips = (self.mirror.x is not None) + (self.mirror.y is not None) + self.transposed
        way = -1 if flips % 2 else 1
        points = tuple(self.point(*point) for point in line.points[::way])
        return replace(line, points=points, spans=tuple(map(self.span, line.spans[::way])))

    def storey(self, storey: Storey) -> Storey:
        furniture = (replace(f, rect=self.rect(f.rect), facing=self.side(f.facing)) for f in storey.furniture)
        return replace(
            storey,
            rooms=tuple(replace(room, rects=tuple(map(self.rect, room.rects))) for room in storey.rooms),
            openings=tuple(map(self.opening, storey.openings)),
            furniture=tuple(furniture),
            columns=tuple(replace(column, at=self.point(*column.at)) for column in storey.columns),
            pediments=tuple(Pediment(self.span(p.span), self.side(p.facing)) for p in storey.pediments),
            steps=tuple(map(self.steps, storey.steps)),
            lines=tuple(map(self.line, storey.lines)),
        )

    def roof(self, roof: Roof) -> Roof:
        """A roof can only be moved, as its outline must stay clockwise."""
        outline = (
            tuple(replace(edge, start=self.point(*edge.start)) for edge in ring) for ring in roof.outline
        )
        dormers = tuple(replace(dormer, span=self.span(dormer.span)) for dormer in roof.dormers)
        return replace(roof, rects=tuple(map(self.rect, roof.rects)), outline=tuple(outline), dormers=dormers)

    def building(self, building: Building, size: tuple[int, int]) -> Building:
        """A building that has no heist and no place on a map, moved on to a grid of some size. It can't be turned."""
        ground, undercroft = building.ground, building.undercroft
        return replace(
            building,
            size=size,
            ground=ground and ground.moved(self.dx, self.dy),
            undercroft=undercroft and replace(undercroft, rects=tuple(map(self.rect, undercroft.rects))),
            storeys=tuple(map(self.storey, building.storeys)),
            stairs=tuple(map(self.stair, building.stairs)),
            roofs=tuple(map(self.roof, building.roofs)),
            chimneys=tuple(replace(chimney, at=self.cell(chimney.at)) for chimney in building.chimneys),
            modules=tuple(replace(placed, rect=self.rect(placed.rect)) for placed in building.modules),
            plot=tuple(map(self.rect, building.plot)),
        )

    def plan(self, plan: Plan, size: tuple[int, int]) -> Plan:
        """The plan's image, on a grid of some size. A module keeps its turns and exits, so it can only be moved."""
        x, y = self.point((plan.mirror_x or 0) / 2, (plan.mirror_y or 0) / 2)
        across, along = (plan.mirror_y, plan.mirror_x) if self.transposed else (plan.mirror_x, plan.mirror_y)
        return replace(
            plan,
            size=size,
            storeys=tuple(map(self.storey, plan.storeys)),
            stairs=tuple(map(self.stair, plan.stairs)),
            modules=tuple(replace(placed, rect=self.rect(placed.rect)) for placed in plan.modules),
            plot=tuple(map(self.rect, plan.plot)),
            mirror_x=None if across is None else round(2 * x),
            mirror_y=None if along is None else round(2 * y),
        )
