"""Checks that a town is well formed: finds what would make it impossible to draw or to check further."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

import shapely

from housewright import checks
from housewright.checks.fault import Fault, quoted
from housewright.checks.towns.survey import in_plot, of_plot, of_town
from housewright.model.town import Town

MAX_SIDE_M = 50_000


def faults(town: Town) -> Iterator[Fault]:
    flaw = partial(of_town, "town-form")
    west, north, east, south = town.bounds
    if not (0 < east - west <= MAX_SIDE_M and 0 < south - north <= MAX_SIDE_M):
        yield flaw(f"the bounds must run west, north, east, south, and span at most {MAX_SIDE_M:,} m")
    if town.land and len(set(map(len, town.land.heights))) > 1:
        yield flaw("the rows of the land's heights differ in length")
    outlines = [("the limits", town.limits), ("the water", town.water and town.water.outline)]
    outlines += [(f"a {area.kind}", area.outline) for area in town.areas]
    outlines += [("a pier", pier) for pier in (town.water.piers if town.water else ())]
    outlines += [(f"plot {quoted(plot.id)}", plot.outline) for plot in town.plots if not plot.refusal]
    for name, outline in outlines:
        if outline and not shapely.Polygon(outline).is_valid:
            yield flaw(f"the outline of {name} crosses itself, or encloses nothing", outline[0])
    for line in (*(street.line for street in town.streets), *(town.wall.curtains if town.wall else ())):
        if len(set(line)) < 2:
            yield flaw("a street or a wall has no length", line[0])
    for id, count in Counter(plot.id for plot in town.plots).items():
        if count > 1:
            yield flaw(f"{count} plots have the id {quoted(id)}")
    for plot in town.plots:
        if plot.building:
            faults = checks.malformed(plot.building)
            yield from (in_plot(plot, fault) for fault in faults)
            if not faults and all(storey.level for storey in plot.building.storeys):
                yield of_plot(plot, "town-form", "its building has no ground storey")
