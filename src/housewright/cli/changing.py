"""The commands that change a saved building, and keep the rest of it."""

from pathlib import Path
from typing import Annotated

import typer

from housewright import api
from housewright.cli import flags
from housewright.cli.buildings import FAULTY
from housewright.cli.flags import EXPORT_FLAGS, Files, Saved, Typed, flag, overrides, takes
from housewright.cli.outputs import Outputs, named_or_new
from housewright.cli.terminal import progress, tell
from housewright.errors import counted, warn
from housewright.readers.redo import read_redo
from housewright.summary import summary

Stages = Annotated[
    list[str], typer.Argument(metavar="STAGE", help="rooms, roofs, doors, windows, furniture or heist.")
]
REDO_FLAGS = (
    flag("--seed N", "Without it, one is drawn and printed."),
    flag("--within WHAT", "Only on the storey of this level, or in this room. The ground is 0. Repeats."),
    flag("--keep ID", "Pin this room, door, window, piece or other thing, now and in the file. Repeats."),
    flags.HEIST,
    flags.FURNITURE,
    flag("--set KEY=VALUE", "guards, prize or prize_room. Repeats."),
)
Phrases = Annotated[list[str], typer.Argument(metavar="CHANGE", help="One short phrase, in quotes. Repeats.")]


@takes(options=EXPORT_FLAGS)
def edit(saved: Saved, phrases: Phrases, *, names: Files = None, options: Typed) -> None:
    """Change a saved building, and keep the rest.

    What hangs on a change follows it, and is printed. If one change can't be made, nothing is written.

    \b
    housewright edit inn.json "rename room 3 to Snug" "add a cellar" -o inn.json -o inn.png
    """
    from housewright.api.changing import edit_building

    outputs = _outputs(names, options, f"{Path(saved).stem} edited")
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

    outputs = _outputs(names, options, f"{Path(saved).stem} mended")
    with progress(f"Mending {saved}"):
        building, lines, left = mend_building(api.load_building(saved))
    if not (lines or left):
        lines = [f"{saved} is sound, and needs no repair."]
        others = [file for file in outputs.files if not (file.exists() and file.samefile(saved))]
        outputs = outputs._replace(files=others)  # so that it keeps the layout that the user gave it
    tell(*lines, *outputs.write(building))
    if left:
        tell(f"{counted(len(left), 'fault')} could not be mended:", *map(str, left))
        raise typer.Exit(FAULTY)


@takes(options=EXPORT_FLAGS, settings=REDO_FLAGS)
def redo(saved: Saved, stages: Stages, *, names: Files = None, options: Typed, settings: Typed) -> None:
    """Draw some stages of a saved building again, and keep the rest.

    What is pinned stays, as does all that you have placed or changed with edit. Every change is printed. To furnish
    a bare building, or give it a heist, name that stage.

    \b
    housewright redo inn.json rooms --within 1 -o inn.json -o inn.png
    housewright redo inn.json furniture --within taproom-1 --keep bar-1 -o inn.json
    housewright redo inn.json heist --heist hard -o inn.json -o job.gif
    """
    from housewright.api.changing import redo_building

    request = read_redo(stages, overrides(settings))
    read = {"furniture": request.furniture} if request.furniture else {}
    outputs = Outputs.asked(names, options, f"{Path(saved).stem} {request.seed}", read=read)
    with progress(f"Redoing {saved}"):
        building, lines, _ = redo_building(api.load_building(saved), request)
        api.note_faults(building, "The building")
    tell(*lines, *summary(building), *outputs.write(building))


def _outputs(names: Files, options: Typed, title: str) -> Outputs:
    """The files to write. With none named the changed building is saved under a new name, and so is not lost."""
    files = named_or_new(names, title, (".json", ".png"))
    if all(file.suffix.lower() != ".json" for file in files):
        warn("The changed building itself is not saved. To keep it, add -o with the name of a .json file.")
    return Outputs.asked(list(map(str, files)), options, title)
