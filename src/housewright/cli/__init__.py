"""The command: parse, call, show. The docstring of each command's function is its help."""

from collections.abc import Callable, Sequence
from typing import Annotated

import typer

from housewright.cli import art, buildings, changing, listing, samples
from housewright.cli.batch import batch
from housewright.cli.catalogue import catalogue
from housewright.cli.cover import cover
from housewright.cli.extensions import extensions
from housewright.cli.help import ending_with, formats_table, kinds_of_room
from housewright.cli.path import path
from housewright.cli.studio import studio
from housewright.cli.terminal import tell
from housewright.cli.town import town
from housewright.errors import HousewrightError, collected_notes
from housewright.rectangles.kernels import compiled
from housewright.release import RELEASE

REFUSED = 2
# In the order of the help, each with what follows its flags there.
COMMANDS: dict[Callable[..., None], Callable[[], str] | None] = {
    buildings.build: formats_table,
    buildings.export: formats_table,
    changing.edit: listing.phrases_and_formats,
    listing.list: None,
    changing.mend: formats_table,
    changing.redo: formats_table,
    buildings.grow: formats_table,
    buildings.check: None,
    town: formats_table,
    batch: formats_table,
    studio: None,
    cover: None,
    path: None,
    samples.briefs: kinds_of_room,
    samples.kit: None,
    samples.furniture: None,
    samples.godot: None,
    catalogue: None,
    extensions: None,
}

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command, epilog in COMMANDS.items():
    app.command(cls=ending_with(epilog))(command)
app.add_typer(art.app, name="art")


@app.callback(invoke_without_command=True)
def housewright(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the release.")] = False,
) -> None:
    """Generates buildings that are planned like houses, checked, drawn and walkable.

    \b
    Try: housewright build tavern -o tavern.png
    For a command's flags and examples: housewright build --help
    """
    if version:
        kernels = "compiled" if compiled() else "not compiled, so slow: install again with a C compiler"
        tell(f"housewright {RELEASE} ({kernels})")
        raise typer.Exit
    if context.invoked_subcommand is None:
        typer.echo(context.get_help())


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs one command, and returns its exit status. A refusal is all that standard error then holds."""
    try:
        with collected_notes() as notes:
            # Or on Windows, a value such as --solid "*" would turn into the names of the folder's files.
            status = app(arguments, prog_name="housewright", standalone_mode=False, windows_expand_args=False)
    except HousewrightError as refusal:
        cause = str(refusal)
    except typer.TyperException as misuse:
        cause = f"{misuse.format_message()} (--help shows how the command is used.)"
    except MemoryError:
        cause = "There is not enough memory. Use a smaller size or a larger cell."
    else:
        tell(*(f"note: {note}" for note in notes), error=True)
        return int(status or 0)
    tell(f"error: {cause}", error=True)
    return REFUSED
