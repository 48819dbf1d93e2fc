"""The font files that a picture is drawn with: its own, and the machine's for any letters that its own lacks."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from housewright.draw.canvas import Picture
from housewright.draw.typeface import Typeface
from housewright.errors import HousewrightError, warn

MOST_NAMED = 12
REGULAR_WEIGHT = 400


def fonts_for(picture: Picture, *others: Picture) -> list[Path]:
    """Returns the font that the pages of a file share, and then any others that they need.

    Warns once of the letters that no font has.
    """
    letters = picture.letters.union(*(other.letters for other in others))
    fonts, missing = [picture.typeface.path], sorted(filter(picture.typeface.lacks, letters))
    for typeface in installed_typefaces() if missing else ():
        if (lacked := list(filter(typeface.lacks, missing))) != missing:
            fonts.append(typeface.path)
        if not (missing := lacked):
            break
    if missing:
        more = f" and {len(missing) - MOST_NAMED} more" if len(missing) > MOST_NAMED else ""
        warn(
            f"The font {picture.typeface.family} lacks {' '.join(missing[:MOST_NAMED])}{more}, as does each font "
            "on this machine, so they are not drawn. Install a font that has them, or give one with --font FILE."
        )
    return fonts


def installed_typefaces() -> Iterator[Typeface]:
    """Yields the machine's upright fonts, the plainest first. A name with a full stop before it is macOS's own."""
    import typst

    faces = [face for face in typst.Fonts().fonts() if face.path and not face.family.startswith(".")]
    faces.sort(key=lambda face: (abs(face.weight - REGULAR_WEIGHT), abs(face.stretch - 1), len(face.family)))
    for path in dict.fromkeys(str(face.path) for face in faces if face.style == "normal"):
        with suppress(HousewrightError):
            yield Typeface(Path(path))
