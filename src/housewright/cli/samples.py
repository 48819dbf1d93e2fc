"""The commands that hand out what ships with Housewright, for the user to start from."""

import json
import re
from typing import Annotated

import msgspec
import typer

from housewright import data
from housewright.cli.flags import Text
from housewright.cli.terminal import tell
from housewright.errors import HousewrightError, command_line
from housewright.model.furnishing import Entry, usual_text
from housewright.model.furniture_lists import styled_lists
from housewright.readers.brief import built_in, built_ins, read_brief
from housewright.readers.files import path_of
from housewright.readers.kit import BUILT_IN_FILE
from housewright.writers.exports import is_free_for
from housewright.writers.files import write_whole

GODOT_SCENE = "house/house.tscn"  # where the project looks for a building


def briefs(
    name: Annotated[Text, typer.Argument(metavar="NAME", help="The brief to print.")] = None,
) -> None:
    """List the built-in briefs, or print one to copy and edit.

    \b
    housewright briefs tavern > inn.toml
    housewright build inn.toml
    """
    if name is not None:
        typer.echo(built_in(name).read_bytes(), nl=False)
        return
    width = max(map(len, built_ins()))
    for known in built_ins():
        tell(f"{known:{width}}  {read_brief(known, {}).brief.description}")


def kit() -> None:
    """Print the built-in kit of modules, to copy and edit.

    \b
    housewright kit > mine.toml
    housewright build modular --kit mine.toml
    """
    typer.echo(BUILT_IN_FILE.read_bytes(), nl=False)


def furniture() -> None:
    """Print the built-in furniture, to copy and edit.

    It has each design, and the rooms that it is for.

    \b
    housewright furniture > mine.toml
    housewright build tavern --furniture mine.toml
    """
    designs = (data.FOLDER / "furniture.toml").read_text("utf-8")
    # Each table of that file is a design, and here they all go under one key.
    designs = re.sub(r"(?m)^(\[\[?)(?=[a-z])", r"\1designs.", designs)
    lines = [usual_text()]
    for layout, lists in styled_lists().items():
        rows = (
            f"{json.dumps(room)} = [{', '.join(map(_as_toml, entries))}]" for room, entries in lists.items()
        )
        lines += [f"[layouts.{layout}]", *rows, ""]
    typer.echo("\n".join([*lines, designs]).encode(), nl=False)


def _as_toml(entry: str | Entry) -> str:
    """Returns an entry of a room's list as it is written in a file. TOML spells its values as JSON does."""
    if isinstance(entry, str):
        return json.dumps(entry)
    pairs = (f"{key} = {json.dumps(value)}" for key, value in msgspec.to_builtins(entry).items())
    return f"{{ {', '.join(pairs)} }}"


def godot(
    name: Annotated[str, typer.Argument(metavar="DIR", help="The folder for the project.")],
) -> None:
    """Start a Godot project in which to walk through a building.

    It has a player, a sun, doors that open and guards on their rounds. Open it in Godot 4 and press Play.
    A project of your own needs only the scene: build one into it with -o NAME.tscn.

    \b
    housewright godot walk
    housewright build manor -o walk/house/house.tscn
    """
    folder = path_of(name, "folder")
    contents = {folder / file.name: file.read_bytes() for file in sorted((data.FOLDER / "godot").iterdir())}
    for file, content in contents.items():
        if not is_free_for(file, content):
            raise HousewrightError(f"{file} is there already, and would be written over. Name a new folder.")
    write_whole(contents)
    tell(f"Wrote a Godot project in {folder}. Put a building in it:")
    tell(f"  housewright build manor -o {command_line([(folder / GODOT_SCENE).as_posix()])}")
    tell(f"Then open {folder / 'project.godot'} in Godot, and press Play.")
