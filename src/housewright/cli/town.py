"""The command that makes a town."""

from typing import Annotated

import typer
from msgspec.structs import replace

from housewright import api
from housewright.api import making
from housewright.cli import flags
from housewright.cli.flags import Files, Jobs, PlotId, Text, Typed, flag, overrides, takes
from housewright.cli.outputs import Outputs
from housewright.cli.terminal import progress, tell
from housewright.errors import counted
from housewright.model.town import Town
from housewright.model.town_charter import MAX_HOUSES
from housewright.readers.town import (
    DEFAULT_PRESET,
    preset_file,
    read_jobs,
    read_town_assignment,
    read_town_request,
)
from housewright.summary import summary, town_summary
from housewright.writers.towns import refuse_oversized

TOWN_FLAGS = (
    flag("--houses N", f"From 1 to {MAX_HOUSES:,}, besides the temples."),
    flag("--seed N", "The same seed gives the same town."),
    flag("--mix SHARES", "Briefs and shares, such as cottage=3,inn.toml=1."),
    flag("--walls/--no-walls", "A wall with gates and towers."),
    flag("--harbour/--no-harbour", "A quay by the forum."),
    flag("--temples/--no-temples", "Sited by Vitruvius's rules."),
    flag("--terrain NAME", "arable, arid, forest, plateau or upland."),
    flag("--culture NAME", "inland or coastal."),
    flag("--slope PERCENT", "The steepest of its hills. 0 is level."),
    flag("--heightmap FILE", "Its ground: a 16-bit PNG or a .npy array."),
    flag("--footprints FILE", "A real district: build each footprint of this GeoJSON."),
    flag("--cell LENGTH", "Of its buildings' grids, such as 5ft."),
    flag("--set KEY=VALUE", "Any key of a town, such as terraced=0.3. Repeats."),
)


@takes(settings=TOWN_FLAGS, options=(*flags.EXPORT_FLAGS, flags.INTERIORS))
def town(
    source: Annotated[
        str, typer.Argument(metavar="PRESET", help="town, village, or a .toml file of settings.")
    ] = DEFAULT_PRESET,
    *,
    settings: Typed,
    names: Files = None,
    options: Typed,
    preset: Annotated[Text, flag("--preset NAME", "The same as PRESET.")] = None,
    plot: PlotId = None,
    build: Annotated[bool, flag("--build/--no-build", "Build on the plots, or only lay them out.")] = True,
    jobs: Jobs = None,
    show: Annotated[bool, flag("--show", "Print the preset, to copy and edit.")] = False,
) -> None:
    """Lay out a town, in which every building has an interior.

    \b
    housewright town --walls --harbour -o town.png -o town.json
    housewright town village -o village.glb --interiors
    housewright export town.json --plot tavern-1 -o tavern.png
    """
    if show:
        typer.echo(preset_file(preset or source).read_bytes(), nl=False)
        return
    request = read_town_request(preset or source, overrides(settings, read_town_assignment))
    charter, cores = request.charter, read_jobs(jobs)
    title = f"{charter.name} {charter.seed} {plot or ''}"
    outputs = Outputs.asked(names, options, title, plot is None, request.files)
    tell(f"{charter.name}, seed {charter.seed}")
    with progress("Laying out the streets"):
        made = making.laid_out(request)
    if plot is not None:
        building = api.build_plot(made, plot)
        lines = summary(building) + outputs.write(building)
    else:
        refuse_oversized(made, outputs.options)
        made = _built(made, cores) if build else made
        outputs = outputs._replace(options=replace(outputs.options, jobs=cores))
        lines = town_summary(made) + outputs.write(made)
    tell(*lines)


def _built(made: Town, jobs: int | None) -> Town:
    done: list[str] = []
    with progress(lambda: f"Built {len(done):,} of {counted(len(made.plots), 'building')}"):
        return making.built_up(made, jobs, lambda plot: done.append(plot.id))
