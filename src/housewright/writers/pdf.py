"""The plan as a PDF of one page, with vector lines and text that can be searched."""

from housewright.draw import plan_sheet
from housewright.draw.canvas import Picture
from housewright.errors import HousewrightError
from housewright.model.building import Building
from housewright.writers.letters import warn_of_missing_letters
from housewright.writers.options import Options

POINTS_PER_PX = 72 / 96


def write(building: Building, options: Options) -> bytes:
    return render(plan_sheet(building, options.storey, options.font))


def render(picture: Picture) -> bytes:
    import svg2pdf_py  # type: ignore[import-untyped]

    if picture.typeface.variable:
        raise HousewrightError(
            f"{picture.typeface.path} is a variable font, which a PDF cannot hold. "
            "Give one of the family's static fonts."
        )
    warn_of_missing_letters(picture)
    fonts = svg2pdf_py.FontDatabase()
    fonts.load_font_file(str(picture.typeface.path))
    return bytes(svg2pdf_py.svg_to_pdf(picture.svg(POINTS_PER_PX), fonts))
