"""The art commands. What needs numpy is imported when they run, so that other commands start fast."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from housewright.art.settings import Mondrian, Rectangles, presets, read_art
from housewright.cli import outputs
from housewright.cli.flags import MAP, Text, Texts, TypedOutputs, flag, output, switch, takes
from housewright.cli.help import Sectioned
from housewright.cli.maps import Layers, Level, Shapes, Tiles, map_summary, spare_map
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
    return flag("--preset", "NAME", f"Settings that go well together: {' or '.join(presets(kind))}.")


def _shared_flags(
    files: Annotated[Texts, output(".svg, .png, .pdf or .gif")] = None,
    seed: Annotated[Text, flag("--seed", "N", "The same seed gives the same picture.")] = None,
    size: Annotated[Text, flag("--size", "WxH", "Of the board, such as 24x16.")] = None,
    cell: Annotated[Text, flag("--cell", "LENGTH", "The side of a cell, in the unit of the size.")] = None,
    palette: Annotated[
        Text, flag("--palette", "COLOURS", "primaries, carnival, earth, sea, random, or your own: teal,#f80.")
    ] = None,
    wall: Annotated[
        Text, flag("--wall", "CELLS", "The weight of the lines, from 0 to 0.8 of a cell.")
    ] = None,
    tries: Annotated[Text, flag("--tries", "N", "Keep the best composed of so many boards.")] = None,
    paper: Annotated[
        Text, flag("--paper", "SIZE", "A print size, such as A4, A2, letter or 50x70cm.")
    ] = None,
    dpi: Annotated[Text, flag("--dpi", "N", "Of a PNG. On paper, 300 unless given.")] = None,
    animate: Annotated[bool, switch("--animate", "An SVG shows the work, as a GIF does.")] = False,
) -> TypedOutputs:
    typed = dict(locals())
    return TypedOutputs(typed.pop("files"), typed)


@app.command(cls=Sectioned)
@takes(requested=_shared_flags)
def mondrian(
    requested: TypedOutputs,
    preset: Annotated[Text, _presets(Mondrian)] = None,
    cutoff: Annotated[
        Text, flag("--cutoff", "CELLS", "A room with a side so short is never divided.")
    ] = None,
    quit: Annotated[Text, flag("--quit", "CHANCE", "That a room is left whole, such as 0.2.")] = None,
    paint: Annotated[Text, flag("--paint", "CHANCE", "That a floor is painted.")] = None,
) -> None:
    """Paint the split layout after Piet Mondrian."""
    from housewright.art.mondrian import compose

    animate = bool(requested.options.pop("animate"))
    own = {"preset": preset, "cutoff": cutoff, "quit": quit, "paint": paint}
    settings = read_art(Mondrian, requested.options | own)
    files = _files(requested, f"mondrian {settings.seed}", animate)
    with progress("Composing"):
        work = compose(settings)
    painted = sum(floor.colour is not None for floor in work.floors)
    facts = f"Seed {settings.seed}: {counted(len(work.floors), 'room')}, {painted:,} painted"
    _write(work, files, animate, [facts])


@app.command(cls=Sectioned)
@takes(requested=_shared_flags)
def rectangles(
    source: Annotated[
        Text, typer.Argument(metavar="MAP", help="A map that cover reads. Without it, a random board.")
    ] = None,
    *,
    requested: TypedOutputs,
    preset: Annotated[Text, _presets(Rectangles)] = None,
    obstacles: Annotated[Text, flag("--obstacles", "SHARE", "Of a random board's cells, such as 8%.")] = None,
    scanner: Annotated[bool, switch("--scanner", "Set the scanner's positions beside the optimum.")] = False,
    solid: Annotated[
        bool, switch("--solid/--free", "Cover the solid cells, or by default the free.", MAP)
    ] = False,
    layers: Layers = None,
    tiles: Tiles = None,
    level: Level = None,
    shapes: Shapes = None,
) -> None:
    """Cover a board with the fewest colourful rectangles."""
    from housewright.art.rectangles import patch
    from housewright.readers.maps import open_map
    from housewright.readers.maps.fine_grid import whole_cells

    animate = bool(requested.options.pop("animate"))
    typed = requested.options | {"preset": preset, "obstacles": obstacles, "scanner": scanner}
    settings = read_art(Rectangles, typed)
    files = _files(requested, f"rectangles {settings.seed}", animate)
    grid, lines = None, []
    if source is not None:
        with progress(f"Reading {source}"):
            tile_map = open_map(source, layer=layers, level=level, tiles=tiles, shapes=shapes)
        spare_map(files, tile_map)
        grid, lines = whole_cells(tile_map, "solid" if solid else "free"), map_summary(tile_map)
        for key in filter(typed.get, ("size", "cell", "obstacles", "tries")):
            warn(f"{key} has no effect with a map.")
    elif solid or layers or tiles or level or shapes:
        raise HousewrightError(
            "--solid, --layer, --tiles, --level and --shapes choose from a map. Name its file too."
        )
    with progress("Covering"):
        work = patch(settings, grid)
    lines.append(f"Seed {settings.seed}: {counted(len(work.tiles), 'rectangle')}, the fewest possible")
    lines += [f"  scanner {', or '.join(scan.positions)}: {len(scan.tiles):,}" for scan in work.scans]
    _write(work, files, animate, lines)


def _files(requested: TypedOutputs, title: str, animate: bool) -> list[Path]:
    from housewright.writers.art import refuse_unknown

    files = outputs.named_or_new(requested.files, title)
    for file in files:
        refuse_unknown(file)
    if animate and not any(file.suffix.lower() in (".svg", ".gif") for file in files):
        raise HousewrightError("--animate needs an SVG or a GIF to write. Add -o FILE.svg or -o FILE.gif.")
    return files


def _write(work: "Work", files: list[Path], animate: bool, lines: Sequence[str]) -> None:
    from housewright.writers.art import render

    tell(*lines, *outputs.write(files, lambda file: render(work, file, animate)))
