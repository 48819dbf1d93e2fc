"""The sheet of Palladian plans, as a picture."""

from collections.abc import Callable
from pathlib import Path

from housewright.draw.canvas import Picture
from housewright.draw.plan.catalogue import catalogue_sheet
from housewright.errors import HousewrightError
from housewright.writers import pdf, png


def write_catalogue(grids: list[str], file: Path) -> bytes:
    """The sheet, in the format of a file's extension."""
    formats: dict[str, Callable[[Picture], bytes]]
    formats = {".png": png.render_plan, ".svg": lambda sheet: sheet.svg().encode(), ".pdf": pdf.render}
    if (extension := file.suffix.lower()) not in formats:
        raise HousewrightError(f"The catalogue is a picture, and {file} is not. Use {', '.join(formats)}.")
    return formats[extension](catalogue_sheet(grids))
