"""What a writer is told besides the building. None leaves the choice to the writer."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

from housewright.readers import units
from housewright.readers.files import opened, path_of
from housewright.readers.tables import Readers, read_options
from housewright.readers.values import truth, word

AGENT_RADIUS_M = 0.3


class Options(Struct, frozen=True):
    storey: int | None = None  # the one level to show
    font: Path | None = None  # for the labels, in place of the font that ships
    theme: Path | None = None  # the user's own materials and models
    style: Literal["plan", "battlemap", "tabletop", "roofs", "floors"] | None = None
    view: Literal["gm", "players"] | None = None
    pixels: Annotated[int, Meta(ge=10, le=400)] | None = None  # to the side of a battle map's square
    grid: bool | None = None  # on a battle map
    paper: Literal["a4", "letter"] | None = None  # to tile a PDF across, at one inch a square
    solution: bool | None = None  # of the heist, on a picture
    animate: bool | None = None  # an SVG plays the heist out
    agent_radius: Annotated[float, Meta(ge=0, le=10)] | None = None  # in metres, for a navmesh
    tileset: Path | None = None  # an image in place of the tiles that we draw
    interiors: bool | None = None  # in a town's 3D model, in place of light shells
    jobs: Annotated[int, Meta(ge=1)] | None = None  # the cores that model a town's buildings

    @property
    def radius(self) -> float:
        return AGENT_RADIUS_M if self.agent_radius is None else self.agent_radius

    @property
    def files(self) -> dict[str, Path]:
        """The user's own, by their roles."""
        return {role: value for role, value in structs.asdict(self).items() if isinstance(value, Path)}

    @staticmethod
    def read(typed: Mapping[str, object]) -> "Options":
        return read_options(typed, _READERS, Options)


def _file(what: str) -> Callable[[object], Path]:
    """Reads the name of one that must be there, so that no work is spent before it is missed."""

    def read(value: object) -> Path:
        with opened(path := path_of(value, what), what):
            return path

    return read


_READERS: Readers = {
    "storey": units.whole,
    "font": _file("font"),
    "theme": lambda value: path_of(value, "theme"),
    "style": lambda value: (
        "".join(text.replace("-", " ").split()) if isinstance(text := word(value), str) else text
    ),
    "view": word,
    "pixels": units.whole,
    "grid": truth,
    "paper": word,
    "solution": truth,
    "animate": truth,
    "agent_radius": units.length,
    "interiors": truth,
    "jobs": units.whole,
    "tileset": _file("tileset"),
}
