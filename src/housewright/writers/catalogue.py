"""The sheet of Palladian plans, as a picture."""

from pathlib import Path

from housewright.draw.canvas import Picture
from housewright.draw.catalogue import catalogue_sheet
from housewright.errors import HousewrightError
from housewright.writers import pdf, png


def write_catalogue(grids: list[str], file: Path) -> bytes:
    """In the format of a file's extension."""
    formats = {".png": _png, ".svg": _svg, ".pdf": _pdf}
    if (extension := file.suffix.lower()) not in formats:
        raise HousewrightError(f"The catalogue is a picture, and {file} is not. Use {', '.join(formats)}.")
    return formats[extension](catalogue_sheet(grids))


def _svg(picture: Picture) -> bytes:
    return picture.svg().encode()


def _png(picture: Picture) -> bytes:
    return png.render(picture, png.ZOOM)


def _pdf(picture: Picture) -> bytes:
    import svg2pdf_py  # type: ignore[import-untyped]

    fonts = svg2pdf_py.FontDatabase()
    fonts.load_font_file(str(picture.typeface.path))
    return bytes(svg2pdf_py.svg_to_pdf(picture.svg(pdf.POINTS_PER_PX), fonts))
