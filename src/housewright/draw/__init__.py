"""Pictures, as SVG."""

from pathlib import Path

from housewright.draw.sheet import plan_sheet
from housewright.model.building import Building

__all__ = ["plan_sheet", "plan_svg"]


def plan_svg(building: Building, storey: int | None = None, font: Path | None = None) -> str:
    """The plans of all storeys on one sheet, or of the one at a level."""
    return plan_sheet(building, storey, font).svg()
