"""The plan as SVG. Its text is drawn by the viewer, in our font if it has it."""

from housewright.draw import plan_svg
from housewright.model.building import Building
from housewright.writers.options import Options


def write(building: Building, options: Options) -> bytes:
    return plan_svg(building, options.storey, options.font).encode()
