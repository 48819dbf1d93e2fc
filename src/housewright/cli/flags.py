"""The flags that several commands share, each set declared once, as the parameters of a function."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any, NamedTuple, TypeVar

import typer

from housewright import api
from housewright.model.layouts import LAYOUTS
from housewright.model.limits import MAX_STOREYS
from housewright.readers.brief import Request, read_brief
from housewright.readers.settings import read_assignment
from housewright.writers.options import AGENT_RADIUS_M

T = TypeVar("T")

# The headings in a command's help, besides Options.
SITE, MODULAR, PICTURES, ENGINES = "The site", "Modular buildings", "Pictures", "For engines"
MAP = "What to read of a map"


def flag(name: str, metavar: str, help: str, section: str | None = None) -> Any:
    return typer.Option(name, metavar=metavar, help=help, show_default=False, rich_help_panel=section)


def switch(names: str, help: str, section: str | None = None) -> Any:
    return typer.Option(names, help=help, show_default=False, rich_help_panel=section)


def output(formats: str, otherwise: str = "Without it, a new PNG.") -> Any:
    help = f"A file to write: {formats}. Repeats. {otherwise}"
    return typer.Option("-o", "--output", metavar="FILE", help=help, show_default=False)


# Values arrive as text, so that a flag, a keyword and a brief's key are all read by the same code.
Text = str | None
Texts = list[str] | None  # of a flag that repeats
Saved = Annotated[str, typer.Argument(metavar="SAVED.json", help="What was saved with -o FILE.json.")]
PlotId = Annotated[Text, flag("--plot", "ID", "Of a town: this plot's building alone, such as tavern-1.")]
Jobs = Annotated[Text, flag("--jobs", "N", "How many cores to use. By default, all.")]
Modules = Annotated[Text, flag("--modules", "N", "How many modules, workshops included.", MODULAR)]
Crafts = Annotated[Text, flag("--crafts", "NAMES", "A workshop for each, such as smith,weaver.", MODULAR)]
Font = Annotated[Text, flag("--font", "FILE", "A static .ttf or .otf font for the labels.", PICTURES)]
Furniture = Annotated[Text, flag("--furniture", "FILE", "Your own furniture (see furniture).")]
Interiors = Annotated[
    bool | None, switch("--interiors", "A town in 3D has rooms, and not light shells.", ENGINES)
]
Heist = Annotated[Text, flag("--heist", "LEVEL", "Add a burglary that can be won: easy, normal or hard.")]


def takes(**sets: Callable[..., object]) -> Callable[[Callable[..., T]], Callable[..., T]]:
    """Gives a command the flags of some functions. Its parameter of each name receives what that one returns."""

    def decorate(command: Callable[..., T]) -> Callable[..., T]:
        flags = {name: inspect.signature(read).parameters for name, read in sets.items()}

        @wraps(command)
        def run(**given: Any) -> T:
            read = {name: sets[name](**{key: given.pop(key) for key in keys}) for name, keys in flags.items()}
            return command(**given, **read)

        parameters = [
            parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY)
            for name, own in inspect.signature(command).parameters.items()
            for parameter in (flags[name].values() if name in flags else [own])
        ]
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return run

    return decorate


def overrides(assignments: Texts, **flags: object) -> dict[str, object]:
    """The settings of --set as a table, overridden by the flags that were given."""
    given = {key: value for key, value in flags.items() if value is not None}
    return dict(map(read_assignment, assignments or ())) | given


def request_flags(
    brief: Annotated[
        str, typer.Argument(metavar="BRIEF", help="A built-in name (see briefs) or a .toml file.")
    ] = api.DEFAULT_BRIEF,
    seed: Annotated[
        Text,
        flag("--seed", "N", "The same seed gives the same building. Without it, one is drawn and printed."),
    ] = None,
    rooms: Annotated[
        Text,
        flag("--rooms", "KINDS", "Your own, such as 'kitchen, 3 bedrooms'. For the kinds, see briefs -h."),
    ] = None,
    layout: Annotated[Text, flag("--layout", "NAME", f"One of: {', '.join(LAYOUTS)}.")] = None,
    size: Annotated[Text, flag("--size", "WxD", "Width by depth, such as 24x16 or 80x60ft.")] = None,
    cell: Annotated[
        Text, flag("--cell", "LENGTH", "The side of a grid cell, usually 1 m. For a tabletop, 5ft.")
    ] = None,
    storeys: Annotated[Text, flag("--storeys", "N", f"How many floors, from 1 to {MAX_STOREYS}.")] = None,
    furniture: Furniture = None,
    heist: Heist = None,
    footprint: Annotated[
        Text, flag("--footprint", "FILE", "An outline to build in: GeoJSON, WKT, text or an image.", SITE)
    ] = None,
    feature: Annotated[Text, flag("--feature", "N", "Which outline in that file, from 0.", SITE)] = None,
    terrain: Annotated[
        Text,
        flag("--terrain", "NAME", "arable, arid, forest, plateau or upland. It decides the cladding.", SITE),
    ] = None,
    culture: Annotated[Text, flag("--culture", "NAME", "inland, coastal, or a kit's own.", SITE)] = None,
    slope: Annotated[Text, flag("--slope", "PERCENT", "Build on ground that falls so steeply.", SITE)] = None,
    heightmap: Annotated[
        Text, flag("--heightmap", "FILE", "Build on this ground: a 16-bit PNG or a .npy array.", SITE)
    ] = None,
    kit: Annotated[
        Text, flag("--kit", "FILE", "Your own modules, claddings and cultures (see kit).", MODULAR)
    ] = None,
    modules: Modules = None,
    crafts: Crafts = None,
    assignments: Annotated[
        Texts, flag("--set", "KEY=VALUE", "Any key of a brief, such as height=3.2. Repeats.")
    ] = None,
) -> Request:
    flags = dict(locals())
    return read_brief(flags.pop("brief"), overrides(**flags))


class TypedOutputs(NamedTuple):
    """The files that -o names and their options, as they were typed."""

    files: Texts
    options: dict[str, object]

    def plus(self, **options: object) -> "TypedOutputs":
        return TypedOutputs(self.files, self.options | options)


def option_flags(
    storey: Annotated[Text, flag("--storey", "N", "Write this storey alone. The ground is 0.")] = None,
    style: Annotated[
        Text, flag("--style", "NAME", "plan, battlemap or tabletop. Of a town: roofs or floors.", PICTURES)
    ] = None,
    view: Annotated[
        Text,
        flag(
            "--view",
            "WHOSE",
            "gm numbers the rooms, and adds a key to a PDF; players gives nothing away.",
            PICTURES,
        ),
    ] = None,
    pixels: Annotated[
        Text, flag("--pixels", "N", "How many to a battle map's square, or to a town's metre.", PICTURES)
    ] = None,
    grid: Annotated[
        bool | None, switch("--grid/--no-grid", "Rule a battle map in squares, or not.", PICTURES)
    ] = None,
    paper: Annotated[
        Text,
        flag(
            "--paper",
            "SIZE",
            "a4 or letter: a PDF is the battle map in pages to print, at an inch a square.",
            PICTURES,
        ),
    ] = None,
    solution: Annotated[bool | None, switch("--solution", "Draw the way to win the heist.", PICTURES)] = None,
    animate: Annotated[
        bool | None, switch("--animate", "An SVG plays the heist out, as a GIF does.", PICTURES)
    ] = None,
    font: Font = None,
    theme: Annotated[Text, flag("--theme", "FILE", "Your own materials and models, for 3D.", ENGINES)] = None,
    agent_radius: Annotated[
        Text,
        flag(
            "--agent-radius",
            "LENGTH",
            f"How far a navmesh keeps from walls. By default {AGENT_RADIUS_M:g} m.",
            ENGINES,
        ),
    ] = None,
    tileset: Annotated[Text, flag("--tileset", "FILE", "Your own tiles, for a Tiled map.", ENGINES)] = None,
) -> dict[str, object]:
    return dict(locals())


@takes(options=option_flags)
def output_flags(
    files: Annotated[Texts, output("its extension picks one of the formats below")] = None,
    *,
    options: dict[str, object],
) -> TypedOutputs:
    return TypedOutputs(files, options)
