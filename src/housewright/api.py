"""Open the inputs, call, save."""

import os
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from housewright import checks, pipeline
from housewright.checks import Fault
from housewright.errors import HousewrightError, HousewrightWarning
from housewright.model.building import Building
from housewright.readers.brief import Request, read_brief
from housewright.readers.decoding import path_of, shown
from housewright.readers.saved import read_building
from housewright.readers.settings import read_level
from housewright.writers import format_of
from housewright.writers.files import write_whole
from housewright.writers.options import Options

if TYPE_CHECKING:
    from housewright.solids.routes import Routes

DEFAULT_BRIEF = "house"

FileName = str | os.PathLike[str]


def build(brief: FileName = DEFAULT_BRIEF, **settings: object) -> Building:
    """A building that passes its check, from a built-in brief's name or a .toml file.

    Each keyword overrides the brief's key of that name, as in `build("tavern", storeys=2, size="80x60ft")`;
    None leaves the key as it is. Without a seed one is drawn, and kept as `building.brief.seed`.
    """
    return fulfil(read_brief(brief, settings))


def save(
    building: Building,
    path: FileName,
    *,
    storey: int | None = None,
    font: FileName | None = None,
    theme: FileName | None = None,
) -> None:
    """Writes a file, whole or not at all, in the format of its extension: .png, .svg, .pdf, .glb or .json.

    `storey` shows that level alone, the ground being 0. `font` is a .ttf or .otf file for a plan's labels.
    `theme` is a .toml file of your own materials and models, for a .glb.
    """
    file = path_of(path, "file to write")
    options = options_for([file], storey, font, theme)
    write_whole({file: render(building, file, options)})


def load(path: FileName) -> Building:
    """A building that was saved as .json. It is not judged: `check` does that."""
    return read_building(path_of(path, "saved building"))


def check(building: Building) -> list[Fault]:
    """Each rule that the building breaks, with its place. The list is empty when the building is sound."""
    _refuse_other_than_building(building)
    return checks.check(building)


def routes(building: Building, agent_radius: float = 0) -> "Routes":
    """A building's colliders and navmesh, for an upright square that reaches some metres to each side.

    `routes(inn, 0.3).path((4.5, 9.5, 0), (2.5, 1.5, 1))` is the shortest route, from x and y in cells and a level.
    """
    from housewright.solids.routes import Routes  # brings numpy and shapely

    _refuse_other_than_building(building)
    if faults := checks.malformed(building):
        raise HousewrightError(
            f"The building can't be walked, as it is malformed: {faults[0]}. Mend that first."
        )
    return Routes(building, agent_radius)


def fulfil(request: Request) -> Building:
    brief, files = request
    site = relief = None
    if footprint := files.get("footprint"):
        from housewright.readers.footprint import read_site  # brings numpy and shapely

        site = read_site(
            footprint, cell=brief.cell, feature=brief.feature, projection=brief.projection, pixel=brief.pixel
        )
    if heightmap := files.get("heightmap"):
        from housewright.readers.heightmap import read_relief

        relief = read_relief(heightmap, brief)
    return pipeline.build(brief, site, relief)


def options_for(files: Iterable[Path], storey: object, font: object, theme: object = None) -> Options:
    """Refuses an unknown format or a missing font before any work is spent."""
    heeded = {option for file in files for option in format_of(file).options}
    options = Options(
        storey=None if storey is None else read_level(storey),
        font=None if font is None else path_of(font, "font"),
        theme=None if theme is None else path_of(theme, "theme"),
    )
    if options.font and not os.path.isfile(options.font):  # noqa: PTH113 (Path.is_file raises on a long name)
        raise HousewrightError(f"There is no font file {options.font}. Name a .ttf or .otf file.")
    for option in Options.__struct_fields__:
        if getattr(options, option) is not None and option not in heeded:
            warnings.warn(
                f"{option} has no effect on a file of this format.", HousewrightWarning, stacklevel=3
            )
    return options


def render(building: Building, file: Path, options: Options) -> bytes:
    _refuse_other_than_building(building)
    if options.storey is not None:
        building.storey(options.storey)
    format = format_of(file)
    if format.geometric and (faults := checks.malformed(building)):
        raise HousewrightError(
            f"{file} can't be made, as the building is malformed: {faults[0]}. Mend that first."
        )
    return format.write(building, options)


def _refuse_other_than_building(value: object) -> None:
    if not isinstance(value, Building):
        raise HousewrightError(f"{shown(value)} is not a building. Get one from build or load.")
