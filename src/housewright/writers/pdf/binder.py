"""Binds pictures into a PDF, with Typst. One that many pages show parts of is stored once, as a form.

Users' text reaches Typst only within the pictures' SVG, and never as its markup.
"""

import shutil
from html import escape
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import typst

from housewright.draw.battlemap.printing import INCH
from housewright.draw.canvas import PX_PER_INCH, Picture
from housewright.draw.typeface import Typeface
from housewright.errors import HousewrightError
from housewright.model.geometry import Rect
from housewright.solids.boxes import Box
from housewright.writers.letters import fonts_for

POINTS_PER_PX = INCH / PX_PER_INCH

_PREAMBLE = "#set document(date: none)\n#set page(margin: 0pt)\n"  # a date would change the bytes


class Page(NamedTuple):
    """A picture on a page of its own size."""

    picture: Picture
    points_per_px: float
    name: str  # of its file, with no extension
    underlays: list[str]  # as Typst's markup

    def markup(self) -> str:
        sides = self.picture.printed or (self.picture.width, self.picture.height)
        size = _size(*(side * self.points_per_px for side in sides))
        return f"#page({size})[{''.join(self.underlays)}{_placed(0, 0, _image(f'{self.name}.svg', size))}]\n"


class Binder:
    """The pages of one PDF, which are all lettered in one font."""

    def __init__(self) -> None:
        self._pages: list[Page] = []
        self._forms: list[Page] = []

    def page(self, picture: Picture, points_per_px: float = 1) -> Page:
        self._pages.append(Page(picture, points_per_px, f"page-{len(self._pages)}", []))
        return self._pages[-1]

    def form(self, picture: Picture, points_per_px: float) -> Page:
        """A picture that is no page of the PDF, but that `underlay` can show."""
        self._forms.append(Page(picture, points_per_px, f"form-{len(self._forms)}", []))
        return self._forms[-1]

    def underlay(self, page: Page, form: Page, frame: Rect, rect: Rect, box: Box) -> None:
        """Shows some squares of a map in a box, which is in inches from the page's top left."""
        x0, y0, x1, y1 = (INCH * edge for edge in box)
        square = (x1 - x0) / rect.w
        whole = _image(f"{form.name}.pdf", _size(frame.w * square, frame.h * square))
        shifted = _placed((frame.x - rect.x) * square, (frame.y - rect.y) * square, whole)
        page.underlays.append(_placed(x0, y0, f"box({_size(x1 - x0, y1 - y0)}, clip: true)[{shifted}]"))

    def finished(self, at_actual_size: bool = False) -> bytes:
        _, *fallbacks = fonts_for(*(page.picture for page in self._pages + self._forms))
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            press = _Press(Path(folder), self._pages[0].picture.typeface, fallbacks)
            for form in self._forms:
                Path(folder, f"{form.name}.pdf").write_bytes(press.pdf([form]))
            pdf = press.pdf(self._pages)
        return _unscaled(pdf) if at_actual_size else pdf


class _Press:
    """Typst, at work in a folder of its own. It sees only the fonts that it is given."""

    def __init__(self, folder: Path, typeface: Typeface, fallbacks: list[Path]) -> None:

        if typeface.variable:
            raise HousewrightError(
                f"{typeface.path} is a variable font, which a PDF cannot hold. "
                "Give one of the family's static fonts."
            )
        shutil.copyfile(typeface.path, folder / "font.ttf")
        for number, path in enumerate(fallbacks):
            shutil.copyfile(path, folder / f"fallback-{number}.ttf")
        fonts = typst.Fonts(include_system_fonts=False, include_embedded_fonts=False, font_paths=[folder])
        if not (faces := [face for face in fonts.fonts() if str(face.path).endswith("font.ttf")]):
            raise HousewrightError(f"{typeface.path} is not a font that a PDF can hold. Give another.")
        # Typst has its own name for a family, without such words as "Condensed".
        self._family = min(faces, key=lambda face: face.index).family
        self._folder, self._fonts = folder, fonts

    def pdf(self, pages: list[Page]) -> bytes:

        for page in pages:
            body = f'<g font-family="&quot;{escape(self._family)}&quot;">{page.picture.body}</g>'
            (self._folder / f"{page.name}.svg").write_text(page.picture._replace(body=body).svg(), "utf-8")
        main = self._folder / "main.typ"
        main.write_text(_PREAMBLE + "".join(page.markup() for page in pages), "utf-8")
        return typst.compile(str(main), font_paths=self._fonts, ignore_system_fonts=True, pdf_tags=False)


def _unscaled(pdf: bytes) -> bytes:
    """The PDF, asking to be printed at its actual size. Typst has no setting for that."""
    from pypdf import PdfWriter
    from pypdf.generic import NameObject

    writer, file = PdfWriter(clone_from=BytesIO(pdf)), BytesIO()
    writer.create_viewer_preferences()[NameObject("/PrintScaling")] = NameObject("/None")
    writer.write(file)
    return file.getvalue()


def _size(width_points: float, height_points: float) -> str:
    return f"width: {width_points:.3f}pt, height: {height_points:.3f}pt"


def _image(file: str, size: str) -> str:
    return f'image("{file}", {size}, fit: "stretch")'


def _placed(x_points: float, y_points: float, content: str) -> str:
    return f"#place(top + left, dx: {x_points:.3f}pt, dy: {y_points:.3f}pt, {content})"
