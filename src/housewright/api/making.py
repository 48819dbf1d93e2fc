"""Makes a building or a town from a request that has been read: opens its files, and runs the generator."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from housewright import pipeline
from housewright.errors import warn
from housewright.model.brief import Brief
from housewright.model.building import Building
from housewright.model.furnishing import Catalogue
from housewright.model.geometry import regions
from housewright.model.kit import Kit
from housewright.model.site import Site
from housewright.model.town import Plot, Town
from housewright.model.town_charter import Pattern
from housewright.readers.brief import Request
from housewright.readers.furniture import read_furniture
from housewright.readers.kit import read_kit
from housewright.readers.room_entries import note_new_kinds
from housewright.readers.town import TownRequest

FILLED = 0.95  # a building that covers so much of its footprint earns no note

IN_PARTS = "The footprint is in separate parts, and not all are built on. Build each as a feature of its own."


class Builder(NamedTuple):
    """Builds a request's brief on any seed. It can be pickled, and needs no disk."""

    build: Callable[..., Building]
    site: Site | None

    def build_with_notes(self, brief: Brief) -> Building:
        self.note_unused_ground(building := self.build(brief))
        return building

    def note_unused_ground(self, building: Building) -> None:
        """Warns if the ground storey, with its courts and yards, does not cover nearly all of the site."""
        if (site := self.site) is None:
            return
        site = site.taken_by(building.placement, bool(building.ground_storey.lines))
        used = site.cells & building.ground_storey.room_at.keys()
        if len(used) >= FILLED * len(site.cells):
            return
        begun = sum(len(part) for part in regions(site.cells) if not used.isdisjoint(part))
        reason = IN_PARTS if len(used) >= FILLED * begun else building.brief.traits.unused_ground
        area, whole = (f"{len(cells) * building.cell**2:,.0f}" for cells in (used, site.cells))
        share = 100 * len(used) // len(site.cells)
        warn(f"The building uses {area} m² of the footprint's {whole} m² ({share}%). {reason}")


def make_building(request: Request) -> Building:
    return builder(request).build_with_notes(request.brief)


def builder(request: Request) -> Builder:
    """A `Builder` for a request. The request's files are opened here, once for all seeds."""
    brief, files = request.brief, request.files
    site = relief = None
    if footprint := files.get("footprint"):
        from housewright.readers.footprint import read_site  # brings numpy and shapely

        site = read_site(
            footprint,
            cell=brief.cell,
            feature=brief.feature,
            projection=brief.projection,
            pixel=brief.pixel,
            storeys=brief.storeys,
        )
    if heightmap := files.get("heightmap"):
        from housewright.readers.heightmap import read_heightmap

        relief = read_heightmap(heightmap, brief)
    furniture = own_furniture(files.get("furniture"))
    note_new_kinds(brief, furniture)
    build = partial(pipeline.build, site=site, relief=relief, kit=_kit(request), furniture=furniture)
    return Builder(build, site)


def laid_out(request: TownRequest) -> Town:
    """The town's streets and plots, or a real district's footprints, with nothing built on them yet."""
    from housewright.towns.planning import lay_out  # brings numpy and shapely

    charter, relief = request.charter, None
    if heightmap := request.files.get("heightmap"):
        from housewright.readers.heightmap import read_heightmap

        relief = read_heightmap(heightmap, charter)
    patterns = {
        name: Pattern(each.brief, _kit(each), own_furniture(each.files.get("furniture")))
        for name, each in request.briefs.items()
    }
    if footprints := request.files.get("footprints"):
        from housewright.towns.district.survey import survey

        return survey(charter, patterns, footprints)
    return lay_out(charter, patterns, request.own, relief)


def built_up(town: Town, jobs: int | None, report: Callable[[Plot], None] | None = None) -> Town:
    """The town with a building on each plot that can take one. `report` is called as each is done."""
    from housewright.towns.construction import build_all, note_refusals

    built = build_all(town, jobs, report)
    note_refusals(plot for plot, before in zip(built.plots, town.plots, strict=True) if not before.refusal)
    return built


def own_furniture(file: Path | None) -> Catalogue | None:
    return read_furniture(file) if file else None


def _kit(request: Request) -> Kit | None:
    file, brief = request.files.get("kit"), request.brief
    if file is None:
        return read_kit() if brief.traits.uses_kit else None
    kit = read_kit(file)
    if kit.modules and not brief.traits.uses_kit:
        warn(
            f"The {brief.layout} layout takes the kit's claddings, and not its modules. For those, build modular."
        )
    return kit
