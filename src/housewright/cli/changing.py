"""The commands that change a saved building, and keep the rest of it."""

from pathlib import Path
from typing import Annotated

import typer

from housewright import api
from housewright.cli.buildings import FAULTY
from housewright.cli.flags import EXPORT_FLAGS, Files, Saved, Typed, takes
from housewright.cli.outputs import Outputs
from housewright.cli.terminal import progress, tell
from housewright.errors import counted
from housewright.summary import summary

Phrases = Annotated[list[str], typer.Argument(metavar="CHANGE", help="One short phrase, in quotes. Repeats.")]


@takes(options=EXPORT_FLAGS)
def edit(saved: Saved, phrases: Phrases, *, names: Files = None, options: Typed) -> None:
    """Change a saved building, and keep the rest.

    What hangs on a change follows it, and is printed. If one change can't be made, nothing is written.

    \b
    housewright edit inn.json "rename room 3 to Snug" "add a cellar" -o inn.json -o inn.png
    """
    from housewright.api.changing import edit_building

    outputs = Outputs.asked(names, options, f"{Path(saved).stem} edited")
    with progress(f"Editing {saved}"):
        building, lines, _ = edit_building(api.load_building(saved), phrases)
        api.note_faults(building, "The building")
    tell(*lines, *summary(building), *outputs.write(building))


@takes(options=EXPORT_FLAGS)
def mend(saved: Saved, *, names: Files = None, options: Typed) -> None:
    """Make the least repair to a file that was edited by hand.

    Every repair is printed. The exit status is 1 if a fault is left.
    """
    from housewright.api.changing import mend_building

    outputs = Outputs.asked(names, options, f"{Path(saved).stem} mended")
    with progress(f"Mending {saved}"):
        building, lines, left = mend_building(api.load_building(saved))
    tell(*(lines or ([] if left else [f"{saved} is sound, and needs no repair."])), *outputs.write(building))
    if left:
        tell(f"{counted(len(left), 'fault')} could not be mended:", *map(str, left))
        raise typer.Exit(FAULTY)
