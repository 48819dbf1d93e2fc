"""The part of a footprint that a villa fills, turned so that its front is to the south.

The front door stands on the axis. So an outline whose only axis runs east to west is entered from the east or the
west: the villa is planned as if that side were the south, and its plan is turned back at the end.
"""

from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from housewright.layouts.plot import beyond_party_walls
from housewright.model.brief import Brief
from housewright.model.geometry import Cell, Rect, Side, regions
from housewright.model.mirrors import Mirror, axes_within, mirrored_part
from housewright.model.outline import holes, rects_of
from housewright.model.site import Site
from housewright.model.transform import Transform


class GivenOutline(NamedTuple):
    """A footprint as a villa is to fill it, on the villa's own grid, with any axes through its middle."""

    to_site: Transform
    size: tuple[int, int]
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
    party = site.neighbours.union(site.dim, beyond_party_walls(site.size, brief.blind))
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
    found = []
    for front in fronts:
        sideways = front in (Side.EAST, Side.WEST)
        size = (bounds.transposed() if sideways else bounds)[2:]
        flip = Mirror(y=size[1]) if front in (Side.NORTH, Side.WEST) else Mirror()
        to_site = Transform(bounds.x, bounds.y, flip, sideways)
        inside, against, shut = (frozenset(map(to_site.original, each)) for each in (cells, party, yards))
        found.append(GivenOutline(to_site, size, own, inside, against, shut, plot))
    return found
