"""The command that draws the Palladian plans."""

from typing import Annotated

from housewright.cli import outputs
from housewright.cli.flags import Text, Texts, flag, output
from housewright.cli.terminal import tell


def catalogue(
    names: Annotated[Texts, output(".png, .svg or .pdf")] = None,
    grid: Annotated[Text, flag("--grid GRID", "3x3 or 5x3. Without it, both.")] = None,
) -> None:
    """Draw every Palladian plan on one sheet, with its number.

    To build one: housewright build palladian --set grid=5x3 --set plan=57
    """
    from housewright.layouts.palladian.catalogue import grids_named
    from housewright.writers.catalogue import write_catalogue  # brings shapely

    grids = grids_named(grid)
    files = outputs.named_or_new(names, "catalogue")
    tell(*outputs.write(files, lambda file: write_catalogue(grids, file)))
