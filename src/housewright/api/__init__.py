"""The public functions, such as `build`, `save` and `check`, which `housewright` exports.

The command, the studio and batches take the same steps one at a time, from `making` and `rendering`.
"""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING

from housewright import checks, pipeline
from housewright.api.making import built_up, laid_out, make_building
from housewright.api.rendering import options_for, render, write
from housewright.api.vetting import as_building, refuse_malformed
from housewright.checks import Fault
from housewright.draw import plan_svg
from housewright.errors import HousewrightError, counted, shown, warn
from housewright.model.building import Building
from housewright.model.limits import MAX_MODULES
from housewright.model.town import Town
from housewright.readers.brief import read_brief
from housewright.readers.files import path_of
from housewright.readers.kit_flaws import vet_kit
from housewright.readers.redo import read_redo
from housewright.readers.saved import read_saved
from housewright.readers.settings import read_settings
from housewright.readers.tables import OVERRIDE
from housewright.readers.town import DEFAULT_PRESET, read_jobs, read_town_request
from housewright.writers.options import Options

if TYPE_CHECKING:
    from housewright.navigation.routes import Routes

DEFAULT_BRIEF = "manor"

# A notebook shows a building as its plan. The method is given here, as the model lies below the code that draws.
Building._repr_svg_ = plan_svg  # type: ignore[attr-defined]
MAX_NOTED_FAULTS = 5

FileName = str | os.PathLike[str]


def build(brief: FileName = DEFAULT_BRIEF, **settings: object) -> Building:
    """A building that passes its check, from a built-in brief's name or a .toml file.

    Each keyword overrides the brief's key of that name, as in `build("tavern", storeys=2, size="80x60ft")`;
    None leaves the key as it is. Without a seed one is drawn, and kept as `building.brief.seed`.
    """
    return make_building(read_brief(brief, settings))


def grow(
    building: Building,
    modules: int | str | None = None,
    *,
    crafts: str | Iterable[str] | None = None,
    seed: int | str | None = None,
) -> Building:
    """A modular building with more modules, added through its spare exits and roof-space doors.

    `modules` is how many, a workshop for each of the `crafts` included: by default those, or else one. The seed
    is the building's own, unless one is given. Nothing that stands is moved.
    """
    building = as_building(building)
    asked = read_settings({"modules": modules, "crafts": crafts, "seed": seed}, OVERRIDE)
    workshops = asked.get("crafts", [])
    count = asked.get("modules", len(workshops) or 1)
    refuse_malformed("The building can't grow, as it", checks.malformed(building))
    if building.kit is None:
        raise HousewrightError(
            f"Only a modular building can grow, and this is a {building.brief.layout} one. "
            "Make one with: housewright build modular -o house.json"
        )
    vet_kit(building.kit, "The building's kit")
    if count < len(workshops):
        raise HousewrightError(
            f"{len(workshops)} crafts need as many modules, not {count}. Add more modules."
        )
    if (rooms := sum(len(storey.rooms) for storey in building.storeys)) + count > MAX_MODULES:
        raise HousewrightError(f"{rooms} + {count} modules are past the limit of {MAX_MODULES}. Add fewer.")
    return pipeline.grow(building, building.kit, count, workshops, asked.get("seed", building.brief.seed))


def redo(building: Building, *stages: str, **settings: object) -> Building:
    """The building with its `rooms`, `roofs`, `doors`, `windows`, `furniture` or `heist` drawn again.

    The rest is kept, as is all that is pinned. `within` takes levels and rooms, and `keep` the things to pin, as in
    `redo(inn, "rooms", within=1, keep="privy-1")`. The other keywords are `seed`, `furniture`, and those of a heist.
    """
    from housewright.api.changing import redo_building

    return redo_building(building, read_redo(stages, settings)).building


def edit(building: Building, *changes: str | list[str] | tuple[str, ...]) -> Building:
    """The building with some changes made, each a short phrase, as in `edit(inn, "add a cellar", "lock door-3")`.

    Only what must change, changes. `housewright edit --help` lists the phrases. A change that can't be made raises
    `HousewrightError`, with the reason and the nearest change that can.
    """
    from housewright.api.changing import edit_building

    phrases = (each for given in changes for each in (given if isinstance(given, list | tuple) else [given]))
    return edit_building(building, phrases).building


def mend(building: Building) -> Building:
    """The building with the least repairs that make it sound. It warns of any fault that it can't mend."""
    from housewright.api.changing import mend_building

    mended = mend_building(building)
    if mended.left:
        note_faults(mended.building, "The mended building")
    return mended.building


def town(
    preset: FileName = DEFAULT_PRESET, *, build: bool = True, jobs: int | None = None, **settings: object
) -> Town:
    """A town in which every building has an interior, from a preset's name or a .toml file.

    The keywords are the flags' names, as in `town(houses=80, walls=True, mix={"house": 3, "tavern": 1})`. With
    `build=False` it is only laid out, which is quick, and `build_plot` then makes any one of its buildings.
    """
    request, cores = read_town_request(preset, settings), read_jobs(jobs)
    return built_up(laid_out(request), cores) if build else laid_out(request)


def build_plot(town: Town | Building, plot: str) -> Building:
    """The building on one plot of a town, as in `build_plot(town, "tavern-1")`. The ids are in `town.plots`.

    If it is yet to be built, it comes out as it would in the whole.
    """
    if not isinstance(town, Town):
        raise HousewrightError(f"{shown(town)} is not a town, so it has no plots. Get one from town or load.")
    chosen = town.plot(str(plot))
    if not (chosen.building or chosen.refusal):
        from housewright.towns import construction

        chosen = construction.build(construction.job_for(town, chosen))
    if chosen.building is None:
        raise HousewrightError(f"Nothing could be built on the plot {shown(chosen.id)}. {chosen.refusal}")
    return chosen.building


def save(building: Building | Town, path: FileName, **options: object) -> None:
    """Writes a file, whole or not at all, in the format of its extension, with any that belong beside it.

    The keywords are the flags' names, as in `save(inn, "inn.png", storey=0, style="battlemap")`.
    `housewright export --help` lists them, and the formats. It refuses to replace a file beside the named one, unless
    that is from an earlier export and is unchanged.
    """
    file = path_of(path, "file to write")
    chosen = options_for([file], options, isinstance(building, Town))
    write(building, {file: render(building, file, chosen)}, chosen, {})


def load(path: FileName) -> Building | Town:
    """A building or a town that was saved as .json. It is not judged: `check` does that."""
    return read_saved(path_of(path, "saved building"))


def check(building: Building | Town) -> list[Fault]:
    """Each rule that a building or a town breaks, with its place. The list is empty when it is sound."""
    if isinstance(building, Town):
        from housewright.checks import towns  # brings numpy and shapely

        return towns.check(building)
    return checks.check(as_building(building))


def routes(building: Building, agent_radius: float | str = 0) -> "Routes":
    """A building's colliders and navmesh, for an upright square that reaches some metres to each side.

    `routes(inn, 0.3).path((4.5, 9.5, 0), (2.5, 1.5, 1))` is the shortest route, from x and y in cells and a level.
    """
    from housewright.navigation.routes import Routes  # brings numpy and shapely

    refuse_malformed("The building can't be walked, as it", checks.malformed(as_building(building)))
    if isinstance(agent_radius, str):
        agent_radius = Options.read({"agent_radius": agent_radius}).radius
    return Routes(building, agent_radius)


def note_faults(building: Building | Town, name: str) -> None:
    """Warns of the first few faults of a building or a town, which `name` stands for in the last warning."""
    faults = check(building)
    for fault in faults[:MAX_NOTED_FAULTS]:
        warn(str(fault))
    if faults:
        warn(f"{name} has {counted(len(faults), 'fault')}. `housewright check` lists all.")


def load_building(path: FileName) -> Building:
    return as_building(load(path))
