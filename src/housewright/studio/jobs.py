"""The slow work of the studio's Build and Play views, which is done in other processes and so takes plain values."""

import json
import math
import os
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from housewright import api, checks
from housewright.api import making, rendering
from housewright.api.vetting import refuse_malformed
from housewright.draw.plan.overlays import colliders_of, navmesh_of, overlay_of
from housewright.draw.plan.sheet import grid_on_sheet, plan_sheet
from housewright.errors import HousewrightError, collected_notes, listed, warn
from housewright.model.brief import Brief
from housewright.model.building import Building
from housewright.model.edits import Pin
from housewright.play.board import counted_storeys
from housewright.readers.brief import read_brief
from housewright.readers.files import beside
from housewright.studio.editor.jobs import building_in, edited
from housewright.studio.editor.targets import targets_on
from housewright.studio.file_cache import File
from housewright.studio.limits import MAX_LISTED_ROOMS, refuse_large
from housewright.studio.order import BuildRequest
from housewright.studio.uploads import packed, unpacked
from housewright.writers import writer_for, writers_of
from housewright.writers.options import AGENT_RADIUS_M, Options


class BuildResult(NamedTuple):
    order: BuildRequest
    building: Building  # whose kit names its models as a saved file does, and not by paths that can be opened
    notes: list[str]
    edits: str = ""  # stands for its history in an address, if it has been edited


class PlanPicture(NamedTuple):
    svg: str
    size: tuple[int, int]  # in pixels
    slabs: list[list[Any]]  # of the overlays on all storeys, as viewer.js takes them
    scene: dict[
        str, object
    ]  # what can be selected, and where the grid lies on the picture, as plan.js takes it


def warm_up() -> None:
    """Builds and exports once, so that the imports are done and the textures painted before anyone waits."""
    building = api.build(seed=0, heist="normal")
    plan(building, 0, ())
    edited(building, [Pin(building.rooms[0].id)])
    download(building, "warm.glb", {})


def make(order: BuildRequest) -> BuildResult:
    with collected_notes() as notes, unpacked(*order.uploads.values()) as folder:
        if order.snapshot:
            building = building_in(order.snapshot)
        else:
            building = _opened(order, order.saved, folder) if order.saved else _built(order, folder)
        if order.theme:
            _vet_theme(folder / order.theme.name, _with_uploaded_models(building, order, folder))
    return BuildResult(order, building, notes)


def plan(building: Building, level: int, overlays: Collection[str]) -> PlanPicture:
    slabs = colliders_of(building) if "colliders" in overlays else []
    slabs += navmesh_of(building, AGENT_RADIUS_M) if "navmesh" in overlays else []
    overlay, secrets = overlay_of(slabs), "patrols" in overlays
    sheet = plan_sheet(building, level, None, overlay, secrets=secrets)
    origin, cell = grid_on_sheet(building, level, overlay, secrets=secrets)
    size, targets = (sheet.width, sheet.height), [*map(tuple, targets_on(building, level, secrets))]
    scene = {"size": size, "origin": origin, "cell": cell, "level": level, "targets": targets}
    rows = [[s.kind, s.level, *(round(length, 3) for length in (*s.box, s.bottom, s.top))] for s in slabs]
    return PlanPicture(sheet.svg(), size, rows, scene)


def thumbnail(order: BuildRequest) -> str:
    """The ground plan of a building as SVG, made without its heist to save time."""
    settings = {key: text for key, text in order.settings.items() if key != "heist"}
    return plan_sheet(make(order._replace(settings=settings, theme=None)).building, 0).svg()


def download(
    building: Building, name: str, options: Mapping[str, object], order: BuildRequest | None = None
) -> File:
    """The file that the command would write, or a zip where it would write several.

    The theme and the kit's models are those among the uploads of the `order`.
    """
    path, order = Path(name), order or BuildRequest("", {}, {})
    with unpacked(*order.uploads.values()) as folder:
        if order.theme and "theme" in writer_for(path).options:
            options = {**options, "theme": folder / order.theme.name}
        building = _with_uploaded_models(building, order, folder)
        files = rendering.render(building, path, rendering.options_for([path], options))
    if len(files) == 1:
        return File(name, files.popitem()[1])
    return packed(name, {path.name: content for path, content in files.items()})


def saved_file(made: BuildResult, name: str) -> File:
    """The building's own file. It names a kit's models as the uploads did, whether or not those came too."""
    path = Path(name)
    return File(name, writers_of()[".json"].write(made.building, path, Options())[path])


def noted(job: Callable[..., File], *arguments: object) -> tuple[File, list[str]]:
    """The file that a job makes, and the notes that the command would print with it."""
    with collected_notes() as notes:
        file = job(*arguments)
    return file, notes


def _built(order: BuildRequest, folder: Path) -> Building:
    files = {key: folder / name for key, name in order.named_files.items()}
    source = folder / order.own_brief.name if order.own_brief else order.brief
    request = read_brief(source, {**order.settings, "seeds": order.seeds or None, **files})
    brief = request.brief
    if (count := sum(entry.count for entry in brief.rooms)) > MAX_LISTED_ROOMS:
        raise HousewrightError(
            f"This list has {count:,} rooms. The studio takes {MAX_LISTED_ROOMS}, and the build command more."
        )
    builder = making.builder(request)
    if builder.site:
        refuse_large("footprint", builder.site.size, brief.storeys)
    elif size := _stated_size(brief):
        refuse_large("size", size, brief.storeys)
    elif brief.cell < 0.5:
        raise HousewrightError("A cell under 0.5 m needs a size too.")
    building = builder.build_with_notes(brief)
    return _with_models(building, lambda _, model: Path(os.path.relpath(model, folder)).as_posix())


def _stated_size(brief: Brief) -> tuple[int, int] | None:
    """The width and the depth in cells that a brief asks for, by its drawings, its size or its area."""
    if drawings := [drawing.strip("\n").splitlines() for drawing in brief.drawings]:
        return max((len(row.strip()) for rows in drawings for row in rows), default=0), max(
            map(len, drawings)
        )
    metres = brief.size or (brief.area and (math.sqrt(brief.area[1]),) * 2)
    return (round(metres[0] / brief.cell), round(metres[1] / brief.cell)) if metres else None


def _opened(order: BuildRequest, saved: File, folder: Path) -> Building:
    building = api.load(folder / saved.name)
    if not isinstance(building, Building):
        raise HousewrightError(f"{saved.name} holds a town, and the studio opens single buildings.")
    refuse_large("saved building", building.size, counted_storeys(building))
    refuse_malformed(saved.name, checks.malformed(building))
    if building.kit:
        written = json.loads(saved.content)["kit"].get("modules", {})
        building = _with_models(building, lambda module, _: written[module]["model"])
        models = (module["model"] for module in written.values() if module.get("model"))
        if lacking := [model for model in models if not _uploaded(model, order, folder)]:
            warn(
                f"The kit's own models {listed(lacking, 5)} are left out of the 3D model. To see them, "
                "choose them under “Open”. The saved building that you download still names them."
            )
    for stage, settings in order.redoings():
        files = {key: folder / name for key, name in settings.items() if key == "furniture"}
        building = api.redo(building, stage, **(settings | files))
    api.note_faults(building, saved.name)
    return building


def _with_models(building: Building, renamed: Callable[[str, str], str | None]) -> Building:
    """The building with each model of its kit replaced by what `renamed` gives for the module's name and its model."""
    if building.kit is None:
        return building
    modules = {
        name: replace(module, model=renamed(name, module.model)) if module.model else module
        for name, module in building.kit.modules.items()
    }
    return replace(building, kit=replace(building.kit, modules=modules))


def _with_uploaded_models(building: Building, order: BuildRequest, folder: Path) -> Building:
    """The building with the paths of those of its kit's models that were uploaded, and without the others."""
    return _with_models(building, lambda _, model: _uploaded(model, order, folder))


def _uploaded(model: str, order: BuildRequest, folder: Path) -> str | None:
    path = beside(folder / (order.saved.name if order.saved else "_"), model)
    return str(path) if os.path.isfile(path) else None  # noqa: PTH113 (Path.is_file raises on a long name)


def _vet_theme(path: Path, building: Building) -> None:
    """Refuses a theme that the building's model would. That is made only if the theme names an unusual material."""
    from housewright.mesh.theming import refuse_unknown_materials  # these bring numpy
    from housewright.readers.theme import read_theme
    from housewright.writers import glb

    theme = read_theme(path)
    try:
        refuse_unknown_materials(theme, (), [building])
    except HousewrightError:
        glb.modelled(building, Options(theme=path))
