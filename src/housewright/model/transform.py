"""Mirrors, turns and moves a building or a plan, or any part of one, on the grid."""

from typing import NamedTuple

from msgspec.structs import replace

from housewright.model.brief import Brief
from housewright.model.building import Building
from housewright.model.classical import Flight, Pediment, Steps
from housewright.model.geometry import Cell, Rect, Side, Span
from housewright.model.ground import Ground
from housewright.model.heist import Guard, Heist, Place
from housewright.model.kit import FRONTS, Placed
from housewright.model.mirrors import Mirror
from housewright.model.plan import Plan
from housewright.model.roofs import Ring, Roof
from housewright.model.site import Placement
from housewright.model.stair import Stair
from housewright.model.storey import Opening, Storey
from housewright.model.wall_lines import WallLine

DECIMALS = 9  # of a building that is mirrored or turned, so that to undo that gives the same numbers again


class Transform(NamedTuple):
    """A reflection in `mirror`, then an exchange of x and y if `transposed`, and last a move east and south.

    A reflection in one line and the exchange together make a quarter turn. Each method returns an image.
    """

    dx: int = 0
    dy: int = 0
    mirror: Mirror = Mirror()
    transposed: bool = False
    rounds: bool = False  # the points that it gives

    @staticmethod
    def within(size: tuple[int, int], left_right: bool, front_back: bool, quarters: int) -> "Transform":
        """Mirrors a grid of some size, and then turns it clockwise. Its image starts at (0, 0) too."""
        across, along = left_right != (quarters % 4 in (2, 3)), front_back != (quarters % 4 in (1, 2))
        mirror = Mirror(size[0] if across else None, size[1] if along else None)
        return Transform(0, 0, mirror, transposed=quarters % 2 == 1, rounds=True)

    @property
    def reflects(self) -> bool:
        """Whether what ran clockwise then runs the other way."""
        return ((self.mirror.x is not None) + (self.mirror.y is not None) + self.transposed) % 2 == 1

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
        return self._rounded(*((y + self.dx, x + self.dy) if self.transposed else (x + self.dx, y + self.dy)))

    def _rounded(self, x: float, y: float) -> tuple[float, float]:
        return (round(x, DECIMALS) + 0.0, round(y, DECIMALS) + 0.0) if self.rounds else (x, y)

    def place(self, place: Place) -> Place:
        return place[0], *self.cell(place[1:])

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
        way = -1 if self.reflects else 1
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
        dormers = (replace(d, span=self.span(d.span), facing=self.side(d.facing)) for d in roof.dormers)
        rects, outline = map(self.rect, roof.rects), map(self._ring, roof.outline)
        return replace(roof, rects=tuple(rects), outline=tuple(outline), dormers=tuple(dormers))

    def _ring(self, ring: Ring) -> Ring:
        """A reflection reverses the ring, so that it stays clockwise. Each edge then starts where it used to end."""
        edges, starts = (ring[::-1], (ring[0], *ring[:0:-1])) if self.reflects else (ring, ring)
        return tuple(
            replace(edge, start=self.point(*at.start)) for edge, at in zip(edges, starts, strict=True)
        )

    def module(self, placed: Placed) -> Placed:
        turns = FRONTS.index(self.side(FRONTS[placed.turns]))
        return replace(
            placed, rect=self.rect(placed.rect), turns=turns, mirrored=placed.mirrored != self.reflects
        )

    def ground(self, ground: Ground) -> Ground:
        rows = ground.heights if self.mirror.y is None else ground.heights[::-1]
        rows = rows if self.mirror.x is None else tuple(row[::-1] for row in rows)
        rows = tuple(zip(*rows, strict=False)) if self.transposed else rows
        return replace(ground, origin=self.rect(ground.rect)[:2], heights=rows)

    def heist(self, heist: Heist) -> Heist:
        def guard(guard: Guard) -> Guard:
            route = ((*self.place(pose[:3]), self.side(pose[3])) for pose in guard.route)
            return replace(guard, route=tuple(route))

        return replace(
            heist,
            start=self.place(heist.start),
            loot=tuple(replace(loot, at=self.place(loot.at)) for loot in heist.loot),
            keys=tuple(replace(key, at=self.place(key.at)) for key in heist.keys),
            guards=tuple(map(guard, heist.guards)),
            solution=tuple(map(self.place, heist.solution)),
        )

    def brief(self, brief: Brief) -> Brief:
        """The brief, with the sides and the size that it states. Its drawings stay as they were drawn."""
        return replace(
            brief,
            size=brief.size and (brief.size[::-1] if self.transposed else brief.size),
            blind=tuple(map(self.side, brief.blind)),
            downhill=brief.downhill and self.side(brief.downhill),
        )

    def placement(self, placement: Placement, size: tuple[int, int]) -> Placement:
        """Where the new grid lies on the map, if the middle of the old one, of some size, is to stay where it is.

        The grid keeps its bearing. So a building that is moved on the grid does not move on the map, and one that is
        mirrored or turned is so on the map too, about its middle.
        """
        x, y = size[0] / 2, size[1] / 2
        new_x, new_y = self.point(x, y)
        return replace(placement, origin=self._rounded(*placement.on_map(x - new_x, y - new_y)))

    def building(self, building: Building, size: tuple[int, int]) -> Building:
        """The whole building's image, with its ground, its neighbours and its heist, on a grid of some size."""
        undercroft = building.undercroft
        return replace(
            building,
            brief=self.brief(building.brief),
            size=size,
            facing=self.side(building.facing),
            placement=building.placement and self.placement(building.placement, building.size),
            neighbours=tuple(map(self.cell, building.neighbours)),
            ground=building.ground and self.ground(building.ground),
            undercroft=undercroft and replace(undercroft, rects=tuple(map(self.rect, undercroft.rects))),
            storeys=tuple(map(self.storey, building.storeys)),
            stairs=tuple(map(self.stair, building.stairs)),
            roofs=tuple(map(self.roof, building.roofs)),
            chimneys=tuple(replace(chimney, at=self.cell(chimney.at)) for chimney in building.chimneys),
            modules=tuple(map(self.module, building.modules)),
            plot=tuple(map(self.rect, building.plot)),
            heist=building.heist and self.heist(building.heist),
        )

    def plan(self, plan: Plan, size: tuple[int, int]) -> Plan:
        """The plan's image, on a grid of some size."""
        x, y = self.point((plan.mirror_x or 0) / 2, (plan.mirror_y or 0) / 2)
        across, along = (plan.mirror_y, plan.mirror_x) if self.transposed else (plan.mirror_x, plan.mirror_y)
        return replace(
            plan,
            size=size,
            storeys=tuple(map(self.storey, plan.storeys)),
            stairs=tuple(map(self.stair, plan.stairs)),
            modules=tuple(map(self.module, plan.modules)),
            plot=tuple(map(self.rect, plan.plot)),
            mirror_x=None if across is None else round(2 * x),
            mirror_y=None if along is None else round(2 * y),
        )


def reoriented(building: Building, left_right: bool, front_back: bool, quarters: int) -> Building:
    """The building mirrored, and then given some quarter turns clockwise."""
    transform = Transform.within(building.size, left_right, front_back, quarters)
    return transform.building(building, building.size[::-1] if transform.transposed else building.size)
