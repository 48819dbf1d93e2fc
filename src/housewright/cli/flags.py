"""The flags that several commands share, and how a command takes a whole table of them."""

import inspect
from collections.abc import Callable, Iterable
from functools import wraps
from typing import Annotated, Any

import typer

from housewright.model.layouts import LAYOUTS
from housewright.model.limits import MAX_CELLARS, MAX_STOREYS
from housewright.readers.settings import read_assignment
from housewright.writers.options import AGENT_RADIUS_M

# The headings in a command's help, besides Options.
SITE, MODULAR, PICTURES, ENGINES = "The site", "Modular buildings", "Pictures", "For engines"
MAP = "What to read of a map"


def flag(usage: str, help: str, section: str | None = None) -> Any:
    """Declares a flag as its help shows it: "--seed N" takes a value, and "--walls/--no-walls" is a switch."""
    names, _, metavar = usage.partition(" ")
    return typer.Option(
        names, metavar=metavar or None, help=help, show_default=False, rich_help_panel=section
    )


def output(formats: str, otherwise: str = "Without it, a new PNG.") -> Any:
    help = f"A file to write: {formats}. Repeats. {otherwise}"
    return typer.Option("-o", "--output", metavar="FILE", help=help, show_default=False)


# Values arrive as text, so that a flag, a keyword and a brief's key are all read by the same code.
Text = str | None
Texts = list[str] | None  # of a flag that repeats
Typed = dict[str, Any]  # the flags of a table that were given, by their names
Saved = Annotated[str, typer.Argument(metavar="SAVED.json", help="What was saved with -o FILE.json.")]
BriefName = Annotated[
    str, typer.Argument(metavar="BRIEF", help="A built-in name (see briefs) or a .toml file.")
]
Files = Annotated[Texts, output("its extension picks one of the formats below")]
PlotId = Annotated[Text, flag("--plot ID", "Of a town: this plot's building alone, such as tavern-1.")]
Jobs = Annotated[Text, flag("--jobs N", "How many cores to use. By default, all.")]
MODULES = flag("--modules N", "How many modules, workshops included.", MODULAR)
CRAFTS = flag("--crafts NAMES", "A workshop for each, such as smith,weaver.", MODULAR)
FONT = flag("--font FILE", "A static .ttf or .otf font for the labels.", PICTURES)
FURNITURE = flag("--furniture FILE", "Your own furniture (see furniture).")
INTERIORS = flag("--interiors", "A town in 3D has rooms, and not light shells.", ENGINES)
HEIST = flag("--heist LEVEL", "Add a burglary that can be won: easy, normal or hard.")


BRIEF_FLAGS = (
    flag("--seed N", "The same seed gives the same building. Without it, one is drawn and printed."),
    flag("--rooms KINDS", "Your own, such as 'kitchen, 3 bedrooms'. For the kinds, see briefs -h."),
    flag("--layout NAME", f"One of: {', '.join(LAYOUTS)}."),
    flag("--size WxD", "Width by depth, such as 24x16 or 80x60ft."),
    flag("--cell LENGTH", "The side of a grid cell, usually 1 m. For a tabletop, 5ft."),
    flag("--storeys N", f"How many floors, from 1 to {MAX_STOREYS}."),
    flag("--cellars N", f"How many more below ground, from 0 to {MAX_CELLARS}."),
    flag("--attic/--no-attic", "Rooms in the roof, or none."),
    flag("--secrets N", "How many secret rooms or ways."),
    FURNITURE,
    HEIST,
    flag("--footprint FILE", "An outline to build in: GeoJSON, WKT, text or an image.", SITE),
    flag("--feature N", "Which outline in that file, from 0.", SITE),
    flag("--terrain NAME", "arable, arid, forest, plateau or upland. It decides the cladding.", SITE),
    flag("--culture NAME", "inland, coastal, or a kit's own.", SITE),
    flag("--slope PERCENT", "Build on ground that falls so steeply.", SITE),
    flag("--heightmap FILE", "Build on this ground: a 16-bit PNG or a .npy array.", SITE),
    flag("--kit FILE", "Your own modules, claddings and cultures (see kit).", MODULAR),
    MODULES,
    CRAFTS,
    flag("--extensions NAMES", "Stages and rules that other packages add (see extensions)."),
    flag("--set KEY=VALUE", "Any key of a brief, such as height=3.2. Repeats."),
)


EXPORT_FLAGS = (
    flag("--storey N", "Write this storey alone. The ground is 0, and a cellar -1."),
    flag("--style NAME", "plan, battlemap or tabletop. Of a town: roofs or floors.", PICTURES),
    flag(
        "--view WHOSE",
        "gm numbers the rooms, and adds a key to a PDF; players gives nothing away.",
        PICTURES,
    ),
    flag("--pixels N", "How many to a battle map's square, or to a town's metre.", PICTURES),
    flag("--grid/--no-grid", "Rule a battle map in squares, or not.", PICTURES),
    flag(
        "--paper SIZE",
        "a4 or letter: a PDF is the battle map in pages to print, at an inch a square.",
        PICTURES,
    ),
    flag("--solution", "Draw the way to win the heist.", PICTURES),
    flag("--animate", "An SVG plays the heist out, as a GIF does.", PICTURES),
    FONT,
    flag("--theme FILE", "Your own materials and models, for 3D.", ENGINES),
    flag(
        "--agent-radius LENGTH",
        f"How far a navmesh keeps from walls. By default {AGENT_RADIUS_M:g} m.",
        ENGINES,
    ),
    flag("--tileset FILE", "Your own tiles, for a Tiled map.", ENGINES),
)


def takes(**tables: Iterable[Any]) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Gives a command some tables of flags. Its parameter of each table's name receives those that were given."""
    flags = {name: list(map(_parameter, table)) for name, table in tables.items()}

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def run(**given: Any) -> None:
            for name, table in flags.items():
                typed = {each.name: given.pop(each.name) for each in table}
                given[name] = {key: value for key, value in typed.items() if value is not None}
            command(**given)

        parameters = [
            parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY)
            for name, own in inspect.signature(command).parameters.items()
            for parameter in flags.get(name, [own])
        ]
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return run

    return decorate


def _parameter(option: Any) -> inspect.Parameter:
    """The parameter by which typer knows a flag of a table. The flag repeats if its help says so."""
    name = option.default.partition("/")[0].removeprefix("--").replace("-", "_")
    form = Texts if "Repeats." in option.help else Text if option.metavar else bool | None
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[form, option]
    )


def overrides(typed: Typed, read: Callable[[str], tuple[str, object]] = read_assignment) -> Typed:
    """The settings of --set, as `read` takes each, overridden by the other flags."""
    return dict(map(read, typed.get("set", ()))) | {key: typed[key] for key in typed if key != "set"}
