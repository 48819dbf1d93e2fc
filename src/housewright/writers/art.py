"""A work of art as SVG, PNG, PDF or GIF."""

import struct
from pathlib import Path

from housewright.art.mondrian import Composition
from housewright.art.rectangles import Patchwork
from housewright.draw.art.mondrian import mondrian_film, mondrian_picture
from housewright.draw.art.patchwork import patchwork_film, patchwork_picture
from housewright.draw.canvas import PX_PER_INCH, Picture
from housewright.draw.film import Film
from housewright.errors import HousewrightError, suggestion
from housewright.readers.units import INCH_M
from housewright.writers import pdf, png
from housewright.writers.gif import gif_of
from housewright.writers.seals import PNG_HEADER_BYTES, png_chunk

EXTENSIONS = (".gif", ".pdf", ".png", ".svg")
PRINT_DPI = 300
SCREEN_DPI = 144
MAX_PIXELS = 150_000_000  # A0 at 300 dpi
GIF_PX = 960

Work = Composition | Patchwork


def refuse_unknown(file: Path) -> None:
    if (extension := file.suffix.lower()) not in EXTENSIONS:
        raise HousewrightError(
            f"{file} has no extension in which art is written. {suggestion(extension, EXTENSIONS)}"
        )


def picture_of(work: Work) -> Picture:
    return mondrian_picture(work) if isinstance(work, Composition) else patchwork_picture(work)


def film_of(work: Work) -> Film:
    return mondrian_film(work) if isinstance(work, Composition) else patchwork_film(work)


def render(work: Work, file: Path, animate: bool = False) -> bytes:
    """The work in the format of the file's extension. A GIF is always animated, and an SVG on request."""
    refuse_unknown(file)
    match file.suffix.lower():
        case ".gif":
            return gif_of(film_of(work), GIF_PX)
        case ".svg":
            return (film_of(work) if animate else picture_of(work)).svg().encode()
        case ".pdf":
            return pdf.render(picture_of(work))
    return _png(picture_of(work), work.settings.dpi or (PRINT_DPI if work.settings.paper else SCREEN_DPI))


def _png(picture: Picture, dpi: int) -> bytes:
    """A PNG that states its resolution, so that it prints at its size."""
    zoom = dpi / PX_PER_INCH
    if (pixels := picture.width * picture.height * zoom**2) > MAX_PIXELS:
        raise HousewrightError(
            f"At a dpi of {dpi} the PNG would have {pixels / 1e6:,.0f} million pixels, and the most is "
            f"{MAX_PIXELS // 10**6}. Lower the dpi, or write a PDF or an SVG, which are sharp at any size."
        )
    image = png.render(picture, zoom)
    chunk = png_chunk(b"pHYs", struct.pack(">IIB", *[round(dpi / INCH_M)] * 2, 1))
    return image[:PNG_HEADER_BYTES] + chunk + image[PNG_HEADER_BYTES:]
