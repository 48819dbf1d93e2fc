"""The font that a picture is lettered in, and the room that text takes in it."""

import unicodedata
from functools import cache
from importlib.resources import files
from io import BytesIO
from pathlib import Path

from PIL import ImageFont

from housewright.draw.wording import plain
from housewright.errors import HousewrightError

CAP_HEIGHT_EM = 0.67
_EM_PX = 1000  # the size at which letters are measured
_NO_LETTER = "\U0010ffff"  # no font has it, so it is drawn as the font's mark for a missing letter
_SIGNATURES = (b"\0\1\0\0", b"OTTO", b"true", b"ttcf")  # of TrueType and OpenType; Pillow reads more
_WAY_OUT = "Give a static TrueType or OpenType font (.ttf, .otf)."


class Typeface:
    """One font file."""

    def __init__(self, path: Path) -> None:
        try:
            content = path.read_bytes()
        except OSError as error:
            raise HousewrightError(f"Cannot read the font {path}: {error.strerror}. {_WAY_OUT}") from None
        if (font := _opened(content)) is None:
            raise HousewrightError(f"{path} is not a font that can be drawn with. {_WAY_OUT}")
        self.path = path
        self.family = plain(font.getname()[0] or "")
        self._font, self._small = font, font.font_variant(size=24)
        self._advances: dict[str, float] = {}

    @staticmethod
    def of(path: Path | None) -> "Typeface":
        """The font in a user's file, or else the one that ships."""
        return _source_serif() if path is None else Typeface(Path(path))

    @property
    def variable(self) -> bool:
        try:
            return bool(self._font.get_variation_axes())
        except OSError:
            return False

    def lacks(self, letter: str) -> bool:
        if letter.isspace() or unicodedata.category(letter) == "Cf":
            return False
        return self._imprint(letter) == self._imprint(_NO_LETTER)

    def width(self, text: str) -> float:
        """The width of some text, in ems."""
        for letter in set(text) - self._advances.keys():
            self._advances[letter] = self._advance(letter)
        return sum(map(self._advances.__getitem__, text))

    def _advance(self, letter: str) -> float:
        if unicodedata.category(letter) in ("Mn", "Cf"):
            return 0.0
        if unicodedata.east_asian_width(letter) in "WF" and self.lacks(letter):
            return 1.0  # what it takes in the font that a browser will find for it
        return self._font.getlength(letter) / _EM_PX

    def _imprint(self, letter: str) -> tuple[float, bytes]:
        return self._small.getlength(letter), bytes(self._small.getmask(letter))


def _opened(content: bytes) -> ImageFont.FreeTypeFont | None:
    """The font in a file's bytes, or None if the renderers would pass over it in silence or its letters are blank."""

    if not content.startswith(_SIGNATURES):
        return None
    try:
        font = ImageFont.truetype(BytesIO(content), _EM_PX, layout_engine=ImageFont.Layout.BASIC)
        return font if font.getmask("0").getbbox() else None
    except OSError:
        return None


@cache
def _source_serif() -> Typeface:
    return Typeface(Path(str(files("font_source_serif_pro") / "files" / "SourceSerifPro-Regular.ttf")))
