"""The commands. A docstring here is the command's help."""

import warnings
from pathlib import Path
from typing import Annotated

import typer

from housewright import api
from housewright.cli.outputs import Outputs
from housewright.cli.summary import additions, counted, summary
from housewright.cli.terminal import flag, progress, tell
from housewright.errors import HousewrightWarning
from housewright.layouts import LAYOUTS
from housewright.readers.brief import built_in, built_ins, read_brief
from housewright.readers.kit import BUILT_IN_FILE
from housewright.readers.settings import read_assignment
from housewright.rectangles.kernels import compiled
from housewright.release import RELEASE
from housewright.writers import FORMATS

MAX_NOTED_FAULTS = 5

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


# Values arrive as text, so that a flag, a keyword and a brief's key are all read by the same code.
Text = str | None
Saved = Annotated[str, typer.Argument(metavar="SAVED.json", help="A building saved by build -o FILE.json.")]
Files = Annotated[
    list[str] | None,
    flag("-o", "FILE", f"A file to write: {', '.join(FORMATS)}. Repeat for more. Without it, a new PNG."),
]
Storey = Annotated[Text, flag("--storey", "N", "Show this storey alone. The ground is 0.")]
Font = Annotated[Text, flag("--font", "FILE", "A static .ttf or .otf font for the plan's labels.")]
Modules = Annotated[Text, flag("--modules", "N", "How many modules, workshops included.")]
Crafts = Annotated[Text, flag("--crafts", "NAMES", "A workshop module for each, such as smith,weaver.")]
Theme = Annotated[Text, flag("--theme", "FILE", "Your own materials and models, for a .glb.")]


@app.callback(invoke_without_command=True)
def housewright(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the release.")] = False,
) -> None:
    """Generates buildings that are planned like houses, checked, drawn and walkable.

    Try: housewright build tavern -o tavern.png
    """
    if version:
        kernels = "compiled" if compiled() else "not compiled, so slow: install again with a C compiler"
        tell(f"housewright {RELEASE} ({kernels})")
        raise typer.Exit
    if context.invoked_subcommand is None:
        typer.echo(context.get_help())


@app.command()
def build(
    brief: Annotated[
        str, typer.Argument(metavar="BRIEF", help="A built-in name (see briefs) or a .toml file.")
    ] = api.DEFAULT_BRIEF,
    files: Files = None,
    seed: Annotated[Text, flag("--seed", "N", "The same seed gives the same building.")] = None,
    layout: Annotated[Text, flag("--layout", "NAME", f"One of: {', '.join(LAYOUTS)}.")] = None,
    size: Annotated[Text, flag("--size", "WxD", "Width by depth, such as 24x16 or 80x60ft.")] = None,
    cell: Annotated[Text, flag("--cell", "LENGTH", "The side of a grid cell, such as 1.2 or 5ft.")] = None,
    storeys: Annotated[Text, flag("--storeys", "N", "How many storeys, from 1 to 8.")] = None,
    footprint: Annotated[
        Text, flag("--footprint", "FILE", "An outline to build in: GeoJSON, WKT, text or an image.")
    ] = None,
    feature: Annotated[Text, flag("--feature", "N", "Which outline in that file, from 0.")] = None,
    terrain: Annotated[
        Text, flag("--terrain", "NAME", "arable, arid, forest, plateau or upland. It decides the cladding.")
    ] = None,
    culture: Annotated[Text, flag("--culture", "NAME", "inland, coastal, or a kit's own.")] = None,
    slope: Annotated[Text, flag("--slope", "PERCENT", "Build on ground that falls so steeply.")] = None,
    heightmap: Annotated[
        Text, flag("--heightmap", "FILE", "Build on this ground: a 16-bit PNG or a .npy array.")
    ] = None,
    kit: Annotated[Text, flag("--kit", "FILE", "Your own modules, claddings and cultures (see kit).")] = None,
    modules: Modules = None,
    crafts: Crafts = None,
    assignments: Annotated[
        list[str] | None, flag("--set", "KEY=VALUE", "Any key of a brief, such as height=3.2. Repeats.")
    ] = None,
    storey: Storey = None,
    font: Font = None,
    theme: Theme = None,
) -> None:
    """Build a building from a brief.

    A flag overrides the brief's key of the same name. Lengths are in metres unless they carry a unit.
    Without --seed, one is drawn and printed.
    """
    flags = {"seed": seed, "layout": layout, "size": size, "cell": cell, "storeys": storeys}
    flags |= {"footprint": footprint, "feature": feature, "terrain": terrain, "culture": culture}
    flags |= {"slope": slope, "heightmap": heightmap, "kit": kit, "modules": modules, "crafts": crafts}
    given = {key: value for key, value in flags.items() if value is not None}
    request = read_brief(brief, dict(map(read_assignment, assignments or ())) | given)
    outputs = Outputs.asked(files, f"{request.brief.name} {request.brief.seed}", storey, font, theme)
    for role, file in request.files.items():
        outputs.spare(file, role)
    tell(f"{request.brief.name}, seed {request.brief.seed}")
    with progress("Building"):
        building = api.fulfil(request)
    for line in summary(building) + outputs.write(building):
        tell(line)


@app.command()
def export(
    saved: Saved, files: Files = None, storey: Storey = None, font: Font = None, theme: Theme = None
) -> None:
    """Write a saved building in other formats.

    The files are the same as build would have written.
    """
    outputs = Outputs.asked(files, Path(saved).stem, storey, font, theme)
    with progress(f"Reading {saved}"):
        building = api.load(saved)
        faults = api.check(building)
    notes = [str(fault) for fault in faults[:MAX_NOTED_FAULTS]]
    if faults:
        notes.append(f"{saved} has {counted(len(faults), 'fault')}. `housewright check` lists all.")
    for note in notes:
        warnings.warn(note, HousewrightWarning, stacklevel=1)
    for line in outputs.write(building):
        tell(line)


@app.command()
def grow(
    saved: Saved,
    files: Files = None,
    modules: Modules = None,
    crafts: Crafts = None,
    seed: Annotated[Text, flag("--seed", "N", "By default, the building's own.")] = None,
    storey: Storey = None,
    font: Font = None,
    theme: Theme = None,
) -> None:
    """Add modules to a saved modular building.

    They go through its spare exits and roof-space doors, and nothing that stands is moved. Without --modules,
    the workshops of --crafts are added, or else one room.
    """
    outputs = Outputs.asked(files, f"{Path(saved).stem} grown", storey, font, theme)
    with progress(f"Growing {saved}"):
        standing = api.load(saved)
        building = api.grow(standing, modules, crafts=crafts, seed=seed)
    for line in [additions(building, standing), *summary(building), *outputs.write(building)]:
        tell(line)


@app.command()
def kit() -> None:
    """Print the built-in kit of modules, to copy and edit.

    To start your own: housewright kit > mine.toml
    """
    typer.echo(BUILT_IN_FILE.read_bytes(), nl=False)


@app.command()
def check(saved: Saved) -> None:
    """Print each rule that a saved building breaks.

    The exit status is 0 if it is sound, and 1 if it has faults.
    """
    with progress(f"Checking {saved}"):
        faults = api.check(api.load(saved))
    for fault in faults:
        tell(str(fault))
    tell(f"{saved} has {counted(len(faults), 'fault')}." if faults else f"{saved} is sound.")
    raise typer.Exit(1 if faults else 0)


@app.command()
def briefs(
    name: Annotated[Text, typer.Argument(metavar="NAME", help="The brief to print.")] = None,
) -> None:
    """List the built-in briefs, or print one to copy and edit.

    To start your own: housewright briefs tavern > inn.toml
    """
    if name is not None:
        typer.echo(built_in(name).read_bytes(), nl=False)
        return
    width = max(map(len, built_ins()))
    for known in built_ins():
        tell(f"{known:{width}}  {read_brief(known, {}).brief.description}")
