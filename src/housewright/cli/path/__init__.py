"""The path command. What needs numpy is imported when it runs, so that other commands start fast."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from housewright.api.rendering import spare_sources
from housewright.cli import outputs
from housewright.cli.flags import FONT, MAP, Text, Texts, Typed, flag, output, takes
from housewright.cli.maps import MAP_FLAGS, spare_map
from housewright.cli.terminal import progress, tell
from housewright.errors import HousewrightError, naming, suggestion, warn
from housewright.readers.files import path_of
from housewright.writers import extension_of
from housewright.writers.files import spare

if TYPE_CHECKING:
    from housewright.cli.path.searches import Answer, Search
    from housewright.readers.queries import Query

EXTENSIONS = (".json", ".navmesh.json", ".png", ".svg")
NO_ROUTE = 1


@takes(choices=MAP_FLAGS)
def path(
    source: Annotated[
        str, typer.Argument(metavar="MAP", help="Any map that cover reads, or a saved building.")
    ],
    start: Annotated[
        Text, flag("--from X,Y", "The start, in cells. In a building, X,Y,LEVEL: the ground storey is 0.")
    ] = None,
    goal: Annotated[Text, flag("--to X,Y", "The goal.")] = None,
    table: Annotated[Text, flag("--queries FILE", "A start and a goal on each line.")] = None,
    radius: Annotated[
        str,
        flag(
            "--agent-radius LENGTH",
            "Half the side of a square agent: cells on a map, metres in a building. By default 0.",
        ),
    ] = "0",
    names: Annotated[
        Texts, output("the routes as .json, .svg or .png, or the mesh as .navmesh.json", "Without it, none.")
    ] = None,
    solid: Annotated[
        bool,
        flag(
            "--solid/--free", "Walk on the solid cells, such as a floor's tiles, or by default the free.", MAP
        ),
    ] = False,
    *,
    choices: Typed,
    font: Annotated[Text, FONT] = None,
) -> None:
    """Find the shortest path on a map or in a saved building.

    It runs at any angle. Cell X,Y has its north-west corner at X,Y and its middle at X.5,Y.5. The exit status is 1
    if a query has no route.

    \b
    housewright path level.tmx --layer walls --from 1.5,1.5 --to 20.5,9.5
    """
    from housewright.cli.path import report
    from housewright.cli.path.searches import BuildingSearch, MapSearch, is_building
    from housewright.readers.maps import open_map
    from housewright.readers.queries import BUILDING_AXES, MAP_AXES

    file = path_of(source, "map")
    files = _files(names, [file, *([] if table is None else [path_of(table, "queries file")])])
    font_file = None if font is None else path_of(font, "font")
    building = is_building(file)
    queries = _queries(start, goal, table, BUILDING_AXES if building else MAP_AXES, files)
    search: Search
    with progress(f"Making the navmesh of {source}"):
        if building:
            for name, value in {"solid": solid, **choices}.items():
                if value:
                    warn(f"--{name} means nothing to a building, and is ignored.")
            search = BuildingSearch(file, radius)
            spare_sources(search.mesh.building, files)
        else:
            tile_map = open_map(file, **choices)
            spare_map(files, tile_map)
            search = MapSearch(tile_map, "solid" if solid else "free", radius)
    with progress("Searching"):
        answers = [_answer(search, query) for query in queries]
    wrote = outputs.write(
        files, lambda file: report.render(extension_of(file), search, answers, table is not None, font_file)
    )
    tell(*report.lines(search, answers, table is not None), *wrote)
    raise typer.Exit(NO_ROUTE if any(answer.length is None for answer in answers) else 0)


def _files(names: Texts, sources: Sequence[Path]) -> list[Path]:
    files = outputs.named(names)
    for file in files:
        if (extension := extension_of(file)) not in EXTENSIONS:
            advice = "Use export for a building's colliders." if extension == ".colliders.json" else ""
            raise HousewrightError(
                f"{file} has no extension that path writes. {advice or suggestion(extension, EXTENSIONS)}"
            )
    spare(dict.fromkeys(sources, "also read"), files)
    return files


def _queries(
    start: str | None, goal: str | None, table: str | None, axes: Sequence[str], files: Sequence[Path]
) -> "list[Query]":
    from housewright.readers.queries import Query, read_place, read_queries

    if table is not None:
        if start is not None or goal is not None:
            raise HousewrightError("Give either --queries, or --from and --to, but not both.")
        return read_queries(path_of(table, "queries file"), axes)
    if start is not None and goal is not None:
        return [Query(read_place(start, axes, "--from"), read_place(goal, axes, "--to"))]
    if start is None and goal is None and files and ".json" not in map(extension_of, files):
        return []
    form = ",".join(axes).upper()
    raise HousewrightError(
        f"Give both --from {form} and --to {form}, or --queries FILE. For the mesh alone, use -o NAME.navmesh.json."
    )


def _answer(search: "Search", query: "Query") -> "Answer":
    with naming(query.source):
        return search.answer(query)
