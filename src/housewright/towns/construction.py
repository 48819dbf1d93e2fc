"""Builds on a town's plots. Each needs only its land and its brief, so any one can be built alone."""

import re
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from msgspec.structs import replace

from housewright import pipeline
from housewright.errors import HousewrightError, listed, warn
from housewright.model.brief import Brief
from housewright.model.heightmap import Heightmap
from housewright.model.outline import refuse_oversized
from housewright.model.town import Order, Plot, Town, standing
from housewright.model.town_charter import Pattern
from housewright.towns.access import kept_to_land, plot_fault, room_needed
from housewright.towns.district.infill import Infill
from housewright.towns.seeds import design_seed
from housewright.towns.shapes import rounded
from housewright.towns.workers import run_jobs

DESIGNS = 16  # tried for one that suits the plot
PLAIN_FROM = 5  # from this design on, the building has no wings
ONE_DOOR_FROM = 9  # and from this, a shop has no street door, whose steps a steep, narrow front can't hold

MOST_NAMED = 10  # plots, in one note


class BuildJob(NamedTuple):
    """All that is needed to build on one plot, in any process."""

    plot: Plot
    order: Order
    pattern: Pattern
    relief: Heightmap | None


def build_all(town: Town, jobs: int | None = None, report: Callable[[Plot], None] | None = None) -> Town:
    """The town with a building, or else a refusal, on each plot that had neither. `report` is called with each."""
    waiting = [plot for plot in town.plots if not (plot.building or plot.refusal)]
    built = {}
    for _, plot in run_jobs(build, (job_for(town, plot) for plot in waiting), len(waiting), jobs):
        built[plot.id] = plot
        if report:
            report(plot)
    return replace(town, plots=tuple(built.get(plot.id, plot) for plot in town.plots))


def job_for(town: Town, plot: Plot) -> BuildJob | Infill:
    if plot.footing:
        return Infill.of(town, plot, plot.footing)
    if plot.order is None or plot.brief not in town.patterns:
        raise HousewrightError(
            f"The plot {plot.id[:60]!r} has no building, and no order or no pattern to make one from. "
            "Make the town again."
        )
    pattern = town.patterns[plot.brief]
    return BuildJob(plot, plot.order, pattern, _relief(town, plot, plot.order, pattern.brief.cell))


def build(job: BuildJob | Infill) -> Plot:
    """The plot with its building, set in the middle of the ground that was kept for it."""
    if isinstance(job, Infill):
        return job.build()
    plot, order, pattern, relief = job
    for design in range(DESIGNS):
        try:
            with warnings.catch_warnings(action="ignore"):
                building = pipeline.build(_brief(job, design), None, relief, pattern.kit, pattern.furniture)
        except HousewrightError as refusal:
            reason = str(refusal)
            continue
        built, cell = standing(building), building.cell
        needed = zip(room_needed(building), plot.size, strict=True)
        if any(cells * cell > side + 1e-3 for cells, side in needed):
            reason = "It is too large for its plot."
        elif fault := plot_fault(building, order.margins):
            reason = fault
        else:
            spare = plot.size[0] - built.w * cell, plot.size[1] - built.h * cell
            at = rounded(*plot.in_town(spare[0] / 2 - built.x * cell, spare[1] / 2 - built.y * cell), 3)
            size = rounded(building.size[0] * cell, building.size[1] * cell, 6)
            variants = {name: order.variants.get(name, own) for name, own in building.variants.items()}
            placed = replace(plot, at=at, size=size)
            if kept := kept_to_land(replace(building, variants=variants), placed):
                return replace(placed, building=kept)
            reason = "Its steps or its cellar's doors reach off its land."
    return replace(plot, refusal=reason)


def _brief(job: BuildJob, design: int) -> Brief:
    plot, order, brief = job.plot, job.order, job.pattern.brief
    rooms = (
        replace(kind, outside_door="none") if kind.passable and kind.outside_door == "door" else kind
        for kind in brief.rooms
    )
    return replace(
        brief,
        rooms=tuple(rooms) if design >= ONE_DOOR_FROM else brief.rooms,
        name=plot.name or brief.name,
        seed=design_seed(plot, design),
        size=order.size or brief.size,
        storeys=order.storeys,
        blind=order.blind,
        construction=order.construction or brief.construction,
        cladding=order.cladding or brief.cladding,
        shapes=("bar",) if design >= PLAIN_FROM and "shapes" in brief.traits.own_keys else brief.shapes,
    )


def _relief(town: Town, plot: Plot, order: Order, cell: float) -> Heightmap | None:
    """The heights of the plot's land, along the building's own grid and with the building in its middle."""
    if town.land is None:
        return None
    north, east, south, west = (max(1, margin) for margin in order.margins)
    across, along = max(east, west), max(north, south)
    width, depth = (round(side / cell) for side in plot.size)
    refuse_oversized(width, depth)
    xs, ys = range(-across, width + across + 1), range(-along, depth + along + 1)
    samples = [[town.land.at(*plot.in_town(x * cell, y * cell)) for x in xs] for y in ys]
    return Heightmap(samples, cell, 1.0, (north, east, south, west))


def note_refusals(plots: Iterable[Plot]) -> None:
    """Warns once for each kind of reason, as a city's map may hold thousands of features that are no buildings."""
    alike = defaultdict(list)
    for plot in plots:
        if plot.refusal:
            alike[re.sub(r"(?<==)[^,]*|\d[\d.,]*", "", plot.refusal)].append(plot)
    for first, *others in alike.values():
        more = f" Likewise {listed((plot.id for plot in others), MOST_NAMED)}." if others else ""
        warn(f"Nothing could be built on {first.id}. {first.refusal}{more}")
