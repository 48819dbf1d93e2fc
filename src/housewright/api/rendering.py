"""Renders a building or a town to the bytes of its files, and writes those without replacing any of its inputs."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from housewright import checks
from housewright.api.vetting import as_building, refuse_malformed
from housewright.errors import shown, warn
from housewright.model.building import Building
from housewright.model.town import Town
from housewright.readers.references import inputs_of, parts_of
from housewright.readers.saved import as_saved_in
from housewright.readers.settings import FILES
from housewright.writers import writer_for, writers_of
from housewright.writers.exports import Export, spare_namesakes, write_exports
from housewright.writers.files import spare
from housewright.writers.options import Options


def options_for(files: Iterable[Path], typed: Mapping[str, object], of_town: bool = False) -> Options:
    """The export options, read from typed values. Refuses an unknown format or a missing font before any work."""
    heeded = {option for file in files for option in writer_for(file, of_town).options}
    options = Options.read(typed)
    for option in Options.__struct_fields__:
        if getattr(options, option) is not None and option not in heeded:
            warn(_unheeded(option, of_town))
    return options


def _unheeded(option: str, of_town: bool) -> str:
    """The note for an option that none of the files heeds."""
    heeding = [extension for extension, writer in writers_of(of_town).items() if option in writer.options]
    if heeding:
        return f"{option} has no effect on a file of this format. It is for {', '.join(heeding)}."
    return f"{option} has no effect on a town. It is for one of its buildings, which --plot picks."


def render(building: Building | Town, file: Path, options: Options) -> dict[Path, bytes]:
    """The bytes of a file, and of any that belong beside it."""
    is_town = isinstance(building, Town)
    if not is_town:
        as_building(building).picked(options.storey)  # which refuses a storey that is missing
    writer = writer_for(file, is_town)
    if not writer.geometric:
        return writer.write(as_saved_in(building, file), file, options)
    if isinstance(building, Town):
        from housewright.checks import towns  # brings numpy and shapely

        refuse_malformed(f"{file} can't be made, as the town", towns.malformed(building))
    else:
        refuse_malformed(f"{file} can't be made, as the building", checks.malformed(building))
    return writer.write(building, file, options)


def write(
    building: Building | Town,
    rendered: Mapping[Path, Mapping[Path, bytes]],
    options: Options,
    inputs: Mapping[Path, str],
) -> list[str]:
    """Writes what `render` gave for each named file, and returns the lines that say so.

    None may replace one of the `inputs`, or a file that the building or the options refer to.
    """
    files = [file for contents in rendered.values() for file in contents]
    spare({**inputs_of(options.files), **inputs}, files)
    spare_sources(building, files)
    is_town = isinstance(building, Town)
    exports = [
        Export(file, contents, writer_for(file, is_town).former_files(file), is_whole=options.storey is None)
        for file, contents in rendered.items()
    ]
    return write_exports(exports)


def spare_sources(building: Building | Town, files: Sequence[Path]) -> None:
    """Refuses to write over a file that a building or a town was made from, or over a model that it uses."""
    spare(_models_of(building), files)
    spare_namesakes(_sources_of(building), files)


def _models_of(building: Building | Town) -> dict[Path, str]:
    """The files of the models in a building's or a town's kits, each with the words for what it is."""
    if isinstance(building, Town):
        kits = [pattern.kit for pattern in building.patterns.values()]
        kits += [plot.building.kit for plot in building.plots if plot.building]
    else:
        kits = [building.kit]
    named = {module.model: name for kit in filter(None, kits) for name, module in kit.modules.items()}
    models = {Path(file): f"the model of the module {shown(name)}" for file, name in named.items() if file}
    return {part: f"a part of {what}" for model, what in models.items() for part in parts_of(model)} | models


def _sources_of(building: Building | Town) -> dict[str, str]:
    """The names of the files that a building or a town was made from, each with the words for what it is."""
    if isinstance(building, Town):
        charter = building.charter
        names = {"town's footprints": charter.footprints, "town's heightmap": charter.heightmap}
    else:
        names = {f"building's {key}": getattr(building.brief, key) for key in FILES}
    return {name: f"the {what}" for what, name in names.items() if name}
