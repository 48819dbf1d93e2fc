"""The cover command. What needs numpy is imported when it runs, so that other commands start fast."""

import re
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from msgspec import structs
from typer import Argument

from housewright.cli import outputs
from housewright.cli.flags import FONT, MAP, Text, Texts, Typed, flag, output, takes
from housewright.cli.maps import MAP_FLAGS, MOST_KINDS, map_summary, spare_map
from housewright.cli.terminal import progress, tell
from housewright.errors import HousewrightError, counted, one_of, shown, warn
from housewright.readers.files import path_of

if TYPE_CHECKING:
    from housewright.readers.maps import TileMap
    from housewright.writers.covers.covered import CoveredMap, Units

UNITS: "tuple[Units, ...]" = ("cells", "pixels")


@takes(choices=MAP_FLAGS)
def cover(
    source: Annotated[
        str, Argument(metavar="MAP", help="Text, CSV, an image, .npy, a Moving AI .map, Tiled or LDtk.")
    ],
    names: Annotated[
        Texts, output(".json, .csv, .svg, .png, or the Tiled map with a layer of colliders as .tmx or .tmj")
    ] = None,
    free: Annotated[bool, flag("--free", "Cover the free cells.", MAP)] = False,
    solid: Annotated[bool, flag("--solid", "Cover the solid cells.", MAP)] = False,
    method: Annotated[
        str, flag("--method NAME", "optimal, the default, or scanner: the best of eight greedy scans.")
    ] = "optimal",
    by_class: Annotated[bool, flag("--by-class", "Never merge different kinds of tile.")] = False,
    max_size: Annotated[
        Text, flag("--max-size WxH", "The greatest width and height of a rectangle, in cells.")
    ] = None,
    *,
    choices: Typed,
    units: Annotated[str, flag("--units NAME", "Of JSON and CSV: cells, the default, or pixels.")] = "cells",
    tile_size: Annotated[
        Text, flag("--tile-size WxH", "A cell in pixels, for a map that doesn't say.")
    ] = None,
    font: Annotated[Text, FONT] = None,
) -> None:
    """Cover a map with the fewest rectangles, as box colliders.

    Without --free or --solid, it covers the solid cells of a Tiled or LDtk map, and the free cells of any other.

    \b
    housewright cover level.tmx --layer walls -o level.tmx
    housewright cover level.tmx --layer walls --units pixels -o boxes.json
    """
    from housewright.readers.maps import open_map
    from housewright.rectangles.cover import METHODS
    from housewright.writers import covers
    from housewright.writers.covers.covered import CoveredMap, Options

    method, unit = one_of(method, METHODS, "--method"), one_of(units, UNITS, "--units")
    cap = None if max_size is None else _sides(max_size, "--max-size", "cells", "cells?|tiles?")
    font_file = None if font is None else path_of(font, "font")
    files = outputs.named_or_new(names, f"{Path(source).stem} cover")
    for file in files:
        covers.refuse_unknown(file)
    with progress(f"Reading {source}"):
        tile_map = open_map(source, **choices)
    tile_map = _scaled(tile_map, tile_size, unit)
    for file in files:
        covers.refuse_unsuited(file, tile_map)
    spare_map(files, tile_map, [file for file in files if file.suffix.lower() in covers.TILED])
    with progress("Covering"):
        covered = CoveredMap.of(tile_map, tile_map.side(free or None, solid or None), method, by_class, cap)
    if tile_map.editor and "tiles" not in choices and not tile_map.names("free"):
        warn(
            "Every cell has a tile, and so is solid. Name the tiles of the walls with --tiles, such as 3,7-9."
        )
    wrote = outputs.write(files, lambda file: covers.render(covered, Options(file, unit, font_file)))
    tell(*map_summary(tile_map), *_summary(covered), *wrote)


def _scaled(tile_map: "TileMap", tile_size: str | None, units: "Units") -> "TileMap":
    if tile_size is None:
        if units == "pixels" and not tile_map.tile_px:
            raise HousewrightError(
                f"{tile_map.path} doesn't say how many pixels a cell is. Add --tile-size, such as --tile-size 16."
            )
        return tile_map
    if tile_map.editor:
        raise HousewrightError(f"{tile_map.path} has a tile size of its own. Leave out --tile-size.")
    return structs.replace(tile_map, tile_px=_sides(tile_size, "--tile-size", "pixels", "px"))


def _sides(typed: str, name: str, unit: str, suffix: str) -> tuple[int, int]:
    """A width and a height from one number or two. `suffix` is a pattern for the unit that may follow them."""
    pattern = rf"([1-9][0-9]{{0,5}})(?:\s*[x×,*]\s*([1-9][0-9]{{0,5}}))?\s*(?:{suffix})?"
    if not (sides := re.fullmatch(pattern, typed.strip().lower())):
        raise HousewrightError(f"{name} must be whole {unit}, such as 16 or 16x24, not {shown(typed)}.")
    return int(sides[1]), int(sides[2] or sides[1])


def _summary(covered: "CoveredMap") -> list[str]:
    rects, proof = covered.array_rects(), covered.cover.proof
    area = f"{rects[:, 2] @ rects[:, 3]:,.2f}".rstrip("0").rstrip(".")
    lines = [
        f"Covered {area} {covered.side} cell{'s' * (area != '1')} with {counted(len(rects), 'rectangle')}"
    ]
    if covered.outline_count:
        lines.append(
            f"Kept {counted(covered.outline_count, 'other shape')} as drawn: polygons, ellipses or lines"
        )
    if kinds := Counter(covered.kinds() or ()):
        commonest = [f"{shown(kind)} {count:,}" for kind, count in kinds.most_common(MOST_KINDS)]
        more = f" and {counted(len(kinds) - MOST_KINDS, 'other kind')}" if len(kinds) > MOST_KINDS else ""
        lines.append(f"By class: {', '.join(commonest)}{more}")
    if proof:
        lines.append(
            f"Lower bound {proof.lower_bound:,} = {counted(proof.concave_corners, 'concave corner')} "
            f"- {counted(proof.independent_chords, 'independent chord')} "
            f"+ {counted(proof.components, 'component')} - {counted(proof.holes, 'hole')}"
        )
    elif covered.max_size and (bound := covered.cover.lower_bound) is not None:
        verdict = "That is the fewest" if covered.is_fewest else "That may not be the fewest"
        width, height = covered.max_size
        lines.append(f"{verdict} within {width} × {height} cells: the lower bound is {bound:,}")
    positions = covered.cover.positions or {}
    return lines + [
        f"  {name + ':':{max(map(len, positions)) + 1}} {count:,}" for name, count in positions.items()
    ]
