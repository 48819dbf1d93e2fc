"""The command that shows what the phrases of `edit` can name, and the help on those phrases."""

from typing import Annotated

import typer

from housewright import api
from housewright.cli.help import formats_table
from housewright.cli.terminal import tell
from housewright.errors import HousewrightError


def list(
    saved: Annotated[
        str | None, typer.Argument(metavar="SAVED.json", help="What was saved with -o FILE.json.")
    ] = None,
    name: Annotated[
        str | None, typer.Argument(metavar="WHAT", help='A room, or any name that edit reads: "all doors".')
    ] = None,
    kinds: Annotated[
        bool, typer.Option("--kinds", help="List the rooms, pieces and materials to add.")
    ] = False,
) -> None:
    """List a building's rooms, or what is in one, with ids and cells.

    \b
    housewright list inn.json
    housewright list inn.json kitchen
    """
    from housewright.api import listing

    if saved is None and not kinds:
        raise HousewrightError("Name a saved building, as in: housewright list inn.json")
    building = None if saved is None else api.load_building(saved)
    if kinds or building is None:
        tell(*listing.kinds(building))
    else:
        tell(*(listing.rooms(building) if name is None else listing.things(building, name)))


def phrases_and_formats() -> str:
    """Returns what ends the help of `edit`."""
    from housewright.readers.edits import phrases_help

    return f"{phrases_help()}\n\n{formats_table()}"
