"""Pictures, as SVG. Each package is one kind of picture, and the modules beside them are what they share."""

from pathlib import Path

from housewright.model.building import Building


def plan_svg(building: Building, storey: int | None = None, font: Path | None = None) -> str:
    """The plans of all storeys on one sheet, or of the one at a level, as the text of an SVG."""
    from housewright.draw.plan.sheet import plan_sheet  # brings numpy and shapely

    return plan_sheet(building, storey, font).svg()
