"""What a writer is told besides the building."""

from pathlib import Path

from msgspec import Struct


class Options(Struct, frozen=True):
    storey: int | None = None  # the one level to show; None for all
    font: Path | None = None  # for the labels, in place of the font that ships
    theme: Path | None = None  # the user's own materials and models
