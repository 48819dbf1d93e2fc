"""The command that draws the Palladian plans."""

from typing import Annotated

from housewright.cli import outputs
from housewright.cli.flags import Text, Texts, flag, output
from housewright.cli.terminal import tell
from housewright.readers.brief import read_brief


def catalogue(
    names: Annotated[Texts, output(".png, .svg or .pdf")] = None,
    grid: Annotated[Text, flag("--grid GRID", "3x3 or 5x3. Without it, both.")] = None,
) -> None:
    """Draw every Palladian plan on one sheet, with its number.

    To build one: housewright build palladian --set grid=5x3 --set plan=57
    """
    from housewright.layouts.palladian.catalogue import COLUMNS
    from housewright.writers.catalogue import write_catalogue  # brings shapely

    asked = read_brief("palladian", {"grid": grid}).brief.grid
    files = outputs.named_or_new(names, "catalogue")
    grids = [known for known in COLUMNS if asked in (known, None)]
    tell(*outputs.write(files, lambda file: write_catalogue(grids, file)))
