"""The art commands. What needs numpy is imported when they run, so that other commands start fast."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from housewright.art.settings import Mondrian, Rectangles, presets, read_art
from housewright.cli import outputs
from housewright.cli.flags import MAP, Text, Texts, Typed, flag, output, takes
from housewright.cli.help import Sectioned
from housewright.cli.maps import MAP_FLAGS, map_summary, spare_map
from housewright.cli.terminal import progress, tell
from housewright.errors import HousewrightError, counted, warn

if TYPE_CHECKING:
    from housewright.writers.art import Work

app = typer.Typer()


@app.callback(invoke_without_command=True)
def art(context: typer.Context) -> None:
    """Make a picture to hang, or an animation of the work being done.

    \b
    housewright art mondrian --preset gallery --paper A2 -o poster.pdf
    housewright art rectangles -o rectangles.gif
    """
    if context.invoked_subcommand is None:
        typer.echo(context.get_help())


def _presets(kind: type[Mondrian | Rectangles]) -> Any:
    return flag("--preset NAME", f"Settings that go well together: {' or '.join(presets(kind))}.")


Pictures = Annotated[Texts, output(".svg, .png, .pdf or .gif")]
PICTURE_FLAGS = (
    flag("--seed N", "The same seed gives the same picture."),
    flag("--size WxH", "Of the board, such as 24x16."),
    flag("--cell LENGTH", "The side of a cell, in the unit of the size."),
    flag("--palette COLOURS", "primaries, carnival, earth, sea, random, or your own: teal,#f80."),
    flag("--wall CELLS", "The weight of the lines, from 0 to 0.8 of a cell."),
    flag("--tries N", "Keep the best composed of so many boards."),
    flag("--paper SIZE", "A print size, such as A4, A2, letter or 50x70cm."),
    flag("--dpi N", "Of a PNG. On paper, 300 unless given."),
    flag("--animate", "An SVG shows the work, as a GIF does."),
)


MONDRIAN_FLAGS = (
    _presets(Mondrian),
    flag("--cutoff CELLS", "A room with a side so short is never divided."),
    flag("--quit CHANCE", "That a room is left whole, such as 0.2."),
    flag("--paint CHANCE", "That a floor is painted."),
)
RECTANGLES_FLAGS = _presets(Rectangles), flag("--obstacles SHARE", "Of a random board's cells, such as 8%.")


@app.command(cls=Sectioned)
@takes(typed=(*PICTURE_FLAGS, *MONDRIAN_FLAGS))
def mondrian(*, names: Pictures = None, typed: Typed) -> None:
    """Paint the split layout after Piet Mondrian."""
    from housewright.art.mondrian import compose

    animate = typed.pop("animate", False)
    settings = read_art(Mondrian, typed)
    files = _files(names, f"mondrian {settings.seed}", animate)
    with progress("Composing"):
        work = compose(settings)
    painted = sum(floor.colour is not None for floor in work.floors)
    facts = f"Seed {settings.seed}: {counted(len(work.floors), 'room')}, {painted:,} painted"
    _write(work, files, animate, [facts])


@app.command(cls=Sectioned)
@takes(typed=(*PICTURE_FLAGS, *RECTANGLES_FLAGS), choices=MAP_FLAGS)
def rectangles(
    source: Annotated[
        Text, typer.Argument(metavar="MAP", help="A map that cover reads. Without it, a random board.")
    ] = None,
    *,
    names: Pictures = None,
    typed: Typed,
    scanner: Annotated[bool, flag("--scanner", "Set the scanner's positions beside the optimum.")] = False,
    solid: Annotated[
        bool, flag("--solid/--free", "Cover the solid cells, or by default the free.", MAP)
    ] = False,
    choices: Typed,
) -> None:
    """Cover a board with the fewest colourful rectangles."""
    from housewright.art.rectangles import patch
    from housewright.readers.maps import open_map
    from housewright.readers.maps.fine_grid import whole_cells

    animate = typed.pop("animate", False)
    settings = read_art(Rectangles, typed | {"scanner": scanner})
    files = _files(names, f"rectangles {settings.seed}", animate)
    grid, lines = None, []
    if source is not None:
        with progress(f"Reading {source}"):
            tile_map = open_map(source, **choices)
        spare_map(files, tile_map)
        grid, lines = whole_cells(tile_map, "solid" if solid else "free"), map_summary(tile_map)
        for key in filter(typed.get, ("size", "cell", "obstacles", "tries")):
            warn(f"{key} has no effect with a map.")
    elif solid or any(choices.values()):
        raise HousewrightError(
            "--solid, --layer, --tiles, --level and --shapes choose from a map. Name its file too."
        )
    with progress("Covering"):
        work = patch(settings, grid)
    lines.append(f"Seed {settings.seed}: {counted(len(work.tiles), 'rectangle')}, the fewest possible")
    lines += [f"  scanner {', or '.join(scan.positions)}: {len(scan.tiles):,}" for scan in work.scans]
    _write(work, files, animate, lines)


def _files(names: Texts, title: str, animate: bool) -> list[Path]:
    from housewright.writers.art import refuse_unknown

    files = outputs.named_or_new(names, title)
    for file in files:
        refuse_unknown(file)
    if animate and not any(file.suffix.lower() in (".svg", ".gif") for file in files):
        raise HousewrightError("--animate needs an SVG or a GIF to write. Add -o FILE.svg or -o FILE.gif.")
    return files


def _write(work: "Work", files: list[Path], animate: bool, lines: Sequence[str]) -> None:
    from housewright.writers.art import render

    tell(*lines, *outputs.write(files, lambda file: render(work, file, animate)))
