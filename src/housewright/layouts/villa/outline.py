"""The part of a footprint that a villa fills, turned so that its front is to the south.

The front door stands on the axis. So an outline whose only axis runs east to west is entered from the east or the
west: the villa is planned as if that side were the south, and its plan is turned back at the end.
"""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from housewright.layouts.grounds import shifted
from housewright.layouts.plot import beyond_party_walls
from housewright.model.brief import Brief
from housewright.model.building import Stair, Storey
from housewright.model.classical import Pediment
from housewright.model.geometry import Cell, Rect, Side, Span, regions
from housewright.model.mirrors import Mirror, axes_within, mirrored_part
from housewright.model.outline import holes, rects_of
from housewright.model.plan import Plan
from housewright.model.site import Site


class Turn(NamedTuple):
    """The way between the site's grid and the villa's own, on which the front is to the south."""

    front: Side  # on the site
    bounds: Rect  # of the villa's grid, on the site

    @property
    def sideways(self) -> bool:
        return self.front in (Side.EAST, Side.WEST)

    @property
    def size(self) -> tuple[int, int]:
        """The width and the depth of the villa's grid."""
        return (self.bounds.transposed() if self.sideways else self.bounds)[2:]

    @property
    def flip(self) -> Mirror:
        return Mirror(y=self.size[1]) if self.front in (Side.NORTH, Side.WEST) else Mirror()

    def from_site(self, cells: Iterable[Cell]) -> frozenset[Cell]:
        moved = ((x - self.bounds.x, y - self.bounds.y) for x, y in cells)
        return frozenset(map(self.flip.cell, (cell[::-1] for cell in moved) if self.sideways else moved))

    def to_site(self, plan: Plan, site: Site) -> Plan:
        """The plan turned and moved on to the site's grid."""
        x, y = (plan.mirror_y, plan.mirror_x) if self.sideways else (plan.mirror_x, plan.mirror_y)
        storeys, stairs = tuple(map(self._storey, plan.storeys)), tuple(map(self._stair, plan.stairs))
        turned = replace(plan, storeys=storeys, stairs=stairs, mirror_x=x, mirror_y=y)
        return shifted(turned, self.bounds.x, self.bounds.y, site.size)

    def _rect(self, rect: Rect) -> Rect:
        return self.flip.rect(rect).transposed() if self.sideways else self.flip.rect(rect)

    def _span(self, span: Span) -> Span:
        x0, y0, x1, y1 = self.flip.span(span)
        return Span(y0, x0, y1, x1) if self.sideways else Span(x0, y0, x1, y1)

    def _storey(self, storey: Storey) -> Storey:
        facing = {Side.SOUTH: self.front, Side.NORTH: self.front.opposite}
        return replace(
            storey,
            rooms=tuple(replace(room, rects=tuple(map(self._rect, room.rects))) for room in storey.rooms),
            openings=tuple(replace(opening, span=self._span(opening.span)) for opening in storey.openings),
            pediments=tuple(
                Pediment(self._span(each.span), facing[each.facing]) for each in storey.pediments
            ),
        )

    def _stair(self, stair: Stair) -> Stair:
        path = tuple(self._rect(Rect(*cell, 1, 1))[:2] for cell in stair.path)
        return replace(stair, rects=tuple(map(self._rect, stair.rects)), path=path)


class GivenOutline(NamedTuple):
    """A footprint as a villa is to fill it, on the villa's own grid, with any axes through its middle."""

    turn: Turn
    brief: Brief  # with the symmetry that the outline allows
    cells: frozenset[Cell]
    party: frozenset[Cell]  # the cells of other buildings, and those beyond the blind sides
    yards: frozenset[Cell]  # the open ground that is shut off from the street
    plot: tuple[Rect, ...]  # the footprint, on the site's grid


def outlines(brief: Brief, site: Site, rng: Random) -> list[GivenOutline]:
    """The largest part of a footprint, once for each side that could be its front, the best first."""
    part = max(regions(sorted(site.cells)), key=len)
    axes = axes_within(part, brief.symmetry)
    cells = mirrored_part(part, axes)
    bounds = Rect.around(cells)
    party = site.neighbours.union(beyond_party_walls(site.size, brief.blind))
    yards = site.courts.union(*holes(cells))
    symmetry = "none" if axes == Mirror() else "left-right" if None in axes else "both"
    if axes.x is not None:
        fronts = [Side.SOUTH, Side.NORTH]
    elif axes.y is None:
        fronts = [Side.SOUTH, Side.EAST, Side.WEST, Side.NORTH]
    else:  # the side with a forecourt, if either has one
        on_axis = [x for x, y in cells if y == axes.y // 2]
        forecourts = {Side.EAST: bounds.east - 1 - max(on_axis, default=0)}
        forecourts[Side.WEST] = min(on_axis, default=0) - bounds.x
        fronts = sorted(forecourts, key=lambda side: (-forecourts[side], rng.random()))
    own, plot = replace(brief, symmetry=symmetry), rects_of(sorted(part))
    return [
        GivenOutline(turn, own, turn.from_site(cells), turn.from_site(party), turn.from_site(yards), plot)
        for turn in (Turn(front, bounds) for front in fronts)
    ]
