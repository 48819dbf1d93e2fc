"""Warns when a building leaves much of its footprint unused, and says why."""

from housewright.errors import warn
from housewright.model.building import Building
from housewright.model.geometry import regions
from housewright.model.site import Site

FILLED = 0.95  # a building that covers so much of its footprint earns no note

IN_PARTS = "The footprint is in separate parts, and not all are built on. Build each as a feature of its own."


def note_unused_ground(building: Building, site: Site) -> None:
    """Warns if the ground storey, with its courts and yards, does not cover nearly all of the site."""
    used = site.cells & building.ground_storey.room_at.keys()
    if len(used) >= FILLED * len(site.cells):
        return
    begun = sum(len(part) for part in regions(site.cells) if not used.isdisjoint(part))
    reason = IN_PARTS if len(used) >= FILLED * begun else building.brief.traits.unused_ground
    area, whole = (f"{len(cells) * building.cell**2:,.0f}" for cells in (used, site.cells))
    share = 100 * len(used) // len(site.cells)
    warn(f"The building uses {area} m² of the footprint's {whole} m² ({share}%). {reason}")
