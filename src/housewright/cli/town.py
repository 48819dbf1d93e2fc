"""The command that makes a town."""

from typing import Annotated

import typer
from msgspec.structs import replace

from housewright import api
from housewright.api import making
from housewright.cli.flags import (
    Interiors,
    Jobs,
    PlotId,
    Text,
    Texts,
    TypedOutputs,
    flag,
    output_flags,
    switch,
    takes,
)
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


def town_flags(
    houses: Annotated[Text, flag("--houses", "N", f"From 1 to {MAX_HOUSES:,}, besides the temples.")] = None,
    seed: Annotated[Text, flag("--seed", "N", "The same seed gives the same town.")] = None,
    mix: Annotated[Text, flag("--mix", "SHARES", "Briefs and shares, such as cottage=3,inn.toml=1.")] = None,
    walls: Annotated[bool | None, switch("--walls/--no-walls", "A wall with gates and towers.")] = None,
    harbour: Annotated[bool | None, switch("--harbour/--no-harbour", "A quay by the forum.")] = None,
    temples: Annotated[bool | None, switch("--temples/--no-temples", "Sited by Vitruvius's rules.")] = None,
    terrain: Annotated[Text, flag("--terrain", "NAME", "arable, arid, forest, plateau or upland.")] = None,
    culture: Annotated[Text, flag("--culture", "NAME", "inland or coastal.")] = None,
    slope: Annotated[Text, flag("--slope", "PERCENT", "The steepest of its hills. 0 is level.")] = None,
    heightmap: Annotated[
        Text, flag("--heightmap", "FILE", "Its ground: a 16-bit PNG or a .npy array.")
    ] = None,
    footprints: Annotated[
        Text, flag("--footprints", "FILE", "A real district: build each footprint of this GeoJSON.")
    ] = None,
    cell: Annotated[Text, flag("--cell", "LENGTH", "Of its buildings' grids, such as 5ft.")] = None,
    assignments: Annotated[
        Texts, flag("--set", "KEY=VALUE", "Any key of a town, such as terraced=0.3. Repeats.")
    ] = None,
) -> dict[str, object]:
    given = {key: value for key, value in locals().items() if value is not None and key != "assignments"}
    return dict(map(read_town_assignment, assignments or ())) | given


@takes(settings=town_flags, requested=output_flags)
def town(
    settings: dict[str, object],
    requested: TypedOutputs,
    source: Annotated[
        str, typer.Argument(metavar="PRESET", help="town, village, or a .toml file of settings.")
    ] = DEFAULT_PRESET,
    preset: Annotated[Text, flag("--preset", "NAME", "The same as PRESET.")] = None,
    plot: PlotId = None,
    interiors: Interiors = None,
    build: Annotated[bool, switch("--build/--no-build", "Build on the plots, or only lay them out.")] = True,
    jobs: Jobs = None,
    show: Annotated[bool, switch("--show", "Print the preset, to copy and edit.")] = False,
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
    request, cores = read_town_request(preset or source, settings), read_jobs(jobs)
    charter = request.charter
    outputs = Outputs.asked(
        requested.plus(interiors=interiors),
        f"{charter.name} {charter.seed} {plot or ''}",
        plot is None,
        request.files,
    )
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
