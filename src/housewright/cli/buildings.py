"""The commands that make one building, or work on a saved one."""

from pathlib import Path
from typing import Annotated

import typer

from housewright import api
from housewright.api import making, rendering
from housewright.api.extensions import held_to
from housewright.cli import flags
from housewright.cli.flags import (
    BRIEF_FLAGS,
    EXPORT_FLAGS,
    BriefName,
    Files,
    PlotId,
    Saved,
    Typed,
    flag,
    overrides,
    takes,
)
from housewright.cli.outputs import Outputs, named
from housewright.cli.terminal import progress, tell
from housewright.differences import differences
from housewright.errors import counted
from housewright.model.town import Town
from housewright.readers.brief import read_brief
from housewright.summary import additions, summary
from housewright.writers.towns import refuse_oversized

FAULTY = 1

GROW_FLAGS = flags.MODULES, flags.CRAFTS, flag("--seed N", "By default, the building's own.")


@takes(settings=BRIEF_FLAGS, options=EXPORT_FLAGS)
def build(
    brief: BriefName = api.DEFAULT_BRIEF, *, settings: Typed, names: Files = None, options: Typed
) -> None:
    """Build a building from a brief.

    A flag overrides the brief's key of the same name. Lengths are in metres unless they carry a unit.

    \b
    housewright build manor -o manor.png -o manor.glb -o manor.json
    housewright build tavern --rooms "taproom, kitchen, 4 guest rooms, stable"
    housewright build tavern --cell 5ft --style battlemap --view gm -o gm.pdf
    housewright build tavern --cell 5ft --paper a4 -o table.pdf -o inn.dd2vtt
    """
    request = read_brief(brief, overrides(settings))
    read = request.files | {"brief": request.source}
    outputs = Outputs.asked(names, options, f"{request.brief.name} {request.brief.seed}", read=read)
    tell(f"{request.brief.name}, seed {request.brief.seed}")
    with progress("Building"):
        building = making.make_building(request)
    tell(*summary(building), *outputs.write(building))


@takes(options=(*EXPORT_FLAGS, flags.INTERIORS))
def export(saved: Saved, *, names: Files = None, options: Typed, plot: PlotId = None) -> None:
    """Write a saved building or town in other formats.

    The files are the same as build or town would have written.
    """
    with progress(f"Reading {saved}"):
        building = api.load(saved)
        rendering.spare_sources(building, named(names))
        if plot is not None:
            building = api.build_plot(building, plot)
        read = {} if plot is None else {"town": Path(saved)}
        title = f"{Path(saved).stem} {plot or ''}"
        outputs = Outputs.asked(names, options, title, isinstance(building, Town), read)
        if "interiors" in options and isinstance(building, Town):  # before the slower check
            refuse_oversized(building, outputs.options)
        api.note_faults(building, saved)
    tell(*outputs.write(building))


@takes(options=EXPORT_FLAGS, settings=GROW_FLAGS)
def grow(saved: Saved, *, names: Files = None, options: Typed, settings: Typed) -> None:
    """Add modules to a saved modular building.

    They go through its spare exits and roof-space doors, and nothing that stands is moved. Without --modules,
    the workshops of --crafts are added, or else one room.
    """
    outputs = Outputs.asked(names, options, f"{Path(saved).stem} grown")
    with progress(f"Growing {saved}"):
        standing = api.load_building(saved)
        building = api.grow(standing, **settings)
        api.note_faults(building, "The building")
    news = additions(building, standing)
    tell(news, *differences(standing, building), *summary(building), *outputs.write(building))


def check(
    saved: Saved,
    extensions: Annotated[
        flags.Text, flag("--extensions NAMES", "Rules of other packages, besides any that its brief names.")
    ] = None,
) -> None:
    """Print each rule that a saved building or town breaks.

    The exit status is 0 if it is sound, and 1 if it has faults.
    """
    with progress(f"Checking {saved}"):
        faults = api.check(held_to(api.load(saved), extensions))
    tell(*map(str, faults))
    tell(f"{saved} has {counted(len(faults), 'fault')}." if faults else f"{saved} is sound.")
    raise typer.Exit(FAULTY if faults else 0)
