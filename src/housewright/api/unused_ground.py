"""The note that says how much of its footprint a building uses, where that is not nearly all, and why."""

from housewright.errors import warn
from housewright.model.building import Building
from housewright.model.geometry import regions
from housewright.model.site import Site

FILLED = 0.95  # a building that covers so much of its footprint earns no note

OTHERS = "A house or a manor follows any outline."
# By layout: why it leaves some of a footprint, and what to do about that.
REASONS = {
    "courtyard": f"A courtyard house is one rectangle, of a size that suits its courts. {OTHERS}",
    "palladian": f"A Palladian villa is a symmetric block in fixed proportions. {OTHERS}",
    "temple": f"A temple is one rectangle in fixed proportions. {OTHERS}",
    "modular": "Modules have fixed sizes, and join only at their exits. housewright grow adds more, where they fit.",
    "villa": (
        "The outline is too narrow or too large for a villa, or the listed rooms fit only in one of its own shape. "
        "A house follows any outline."
    ),
}
TOO_NARROW = "The rest is too narrow for its rooms. A smaller cell may help."
IN_PARTS = "The footprint is in separate parts, and not all are built on. Build each as a feature of its own."


def note_unused_ground(building: Building, site: Site) -> None:
    """Courts and yards count as used."""
    used = site.cells & building.ground_storey.room_at.keys()
    if len(used) >= FILLED * len(site.cells):
        return
    begun = sum(len(part) for part in regions(site.cells) if not used.isdisjoint(part))
    reason = IN_PARTS if len(used) >= FILLED * begun else REASONS.get(building.brief.layout, TOO_NARROW)
    area, whole = (f"{len(cells) * building.cell**2:,.0f}" for cells in (used, site.cells))
    share = 100 * len(used) // len(site.cells)
    warn(f"The building uses {area} m² of the footprint's {whole} m² ({share}%). {reason}")
