"""Builds on one footprint of a district. It needs nothing but its plot and the briefs."""

import math
import warnings
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from housewright import pipeline
from housewright.errors import HousewrightError
from housewright.model.building import Building
from housewright.model.geometry import Cell
from housewright.model.site import Placement
from housewright.model.town import Footing, Plot, Town
from housewright.model.town_charter import Pattern
from housewright.readers.tags import Tags
from housewright.towns.district.frames import MapFrame
from housewright.towns.district.siting import site_for, with_entrances
from housewright.towns.district.tagged import choices, with_tagged_covering, with_tagged_look
from housewright.towns.seeds import design_seed
from housewright.towns.shapes import rounded

DESIGNS = 4  # of each brief, that are tried for one whose doors are where they are needed


class Infill(NamedTuple):
    """All that is needed to build on one footprint, in any process."""

    plot: Plot
    footing: Footing
    district: Placement
    options: list[tuple[str, int | None, Pattern]]

    @staticmethod
    def of(town: Town, plot: Plot, footing: Footing) -> "Infill":
        wanted = choices(footing, plot.seed, town.charter.mix, town.patterns)
        steps = MapFrame.of(town.placement).steps if town.placement else np.zeros((2, 2))
        known = footing.shape and all(name in town.patterns for name, _ in wanted)
        if not (town.placement and known and np.linalg.det(steps) and np.linalg.det(footing.to_metres)):
            raise HousewrightError(
                f"The plot {plot.id[:60]!r} has no building, and no place or no pattern to make one from. "
                "Make the district again."
            )
        options = [(name, storeys, town.patterns[name]) for name, storeys in wanted]
        return Infill(plot, footing, town.placement, options)

    def build(self) -> Plot:
        """The plot with its building, or else with the reason that it has none."""
        tags = Tags(self.footing.properties)
        for name, storeys, plain in self.options:
            tagged = with_tagged_look(plain, tags, storeys)
            for pattern in [tagged, plain] if tagged != plain else [plain]:  # timber can't bear eight storeys
                try:
                    with warnings.catch_warnings(action="ignore"):
                        building = self._designed(storeys, pattern)
                        return self._placed(name, with_tagged_covering(building, tags))
                except HousewrightError as refusal:
                    reason = str(refusal)
        return replace(self.plot, refusal=reason)

    def _designed(self, storeys: int | None, pattern: Pattern) -> Building:
        """The building whose doors best meet the footprint's street, courts and entrances, of a few that are tried."""
        name, storeys = self.plot.name or pattern.brief.name, storeys or pattern.brief.storeys
        brief = replace(pattern.brief, name=name, size=None, storeys=storeys, blind=())
        if (cellars := Tags(self.footing.properties).cellars) is not None:  # they give way if they don't fit
            brief = replace(brief, usually={**brief.usually, "cellars": cellars})
        whole = site_for(self.footing, self.district.crs, brief.cell)
        wanted, _ = with_entrances(whole, self.footing.entrances)
        outlined = whole.outlined and with_entrances(whole.outlined, self.footing.entrances)[0]
        best, least = None, [math.inf]
        for design in range(DESIGNS):
            seeded = replace(brief, seed=design_seed(self.plot, design))
            # The last design is in steps, in case the true walls leave no place for a door on the street.
            tried = replace(wanted, outlined=outlined if best or design + 1 < DESIGNS else None)
            building = pipeline.build(seeded, tried, None, pattern.kit, pattern.furniture)
            site = whole.taken_by(building.placement, bool(building.ground_storey.lines))
            _, doors = with_entrances(site, self.footing.entrances)
            covered = (room for room in building.ground_storey.rooms if room.covered)
            if not all(site.cells.issuperset(room.cells()) for room in covered):
                raise HousewrightError(f"The {brief.layout} layout does not keep to the footprint.")
            if (thresholds := _thresholds(building)) - site.courts:
                unmet: list[float] = [
                    sum(map(thresholds.isdisjoint, filter(None, ways))) for ways in (site.ways, doors)
                ]
                if unmet < least:
                    best, least = building, unmet
                if not any(unmet):
                    break
        if best:
            return best
        raise HousewrightError("Its neighbours leave no room for a door on the street. Map a passage to it.")

    def _placed(self, brief: str, building: Building) -> Plot:
        """The plot with the building on it.

        The grid's middle is set in its true place, so that any error of the frame is least.
        """
        assert building.placement
        (origin, steps), district = MapFrame.of(building.placement), MapFrame.of(self.district)
        inverse, half = np.linalg.inv(district.steps), np.array(building.size) / 2
        middle = complex(*((origin + half @ steps - district.origin) @ inverse))
        east = complex(*(steps[0] @ inverse))
        at = middle - complex(*half) * building.cell * east / abs(east)
        return replace(
            self.plot,
            brief=brief,
            at=rounded(at.real, at.imag, 3),
            bearing=round(math.degrees(math.atan2(east.imag, east.real)), 3) + 0.0,
            size=(round(building.size[0] * building.cell, 6), round(building.size[1] * building.cell, 6)),
            footing=replace(self.footing, ground=(), neighbours=(), street=(), courts=(), lanes=()),
            building=building,
        )


def _thresholds(building: Building) -> set[Cell]:
    """The cells just outside the building's outside doors."""
    storey = building.ground_storey
    flanks = (cell for way in storey.openings if way.passable for pair in way.span.flanks() for cell in pair)
    return {cell for cell in flanks if cell not in storey.room_at}
