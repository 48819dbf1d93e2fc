"""The slow work of the studio's Build and Play views, which is done in other processes and so takes plain values."""

import io
import json
import math
import zipfile
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from msgspec.structs import replace

from housewright import api, checks
from housewright.api import making, rendering
from housewright.api.vetting import refuse_malformed
from housewright.draw.plan.overlays import colliders_of, navmesh_of, overlay_of
from housewright.draw.plan.sheet import plan_sheet
from housewright.errors import HousewrightError, collected_notes, warn
from housewright.model.building import Building
from housewright.play.board import counted_storeys
from housewright.readers.brief import read_brief
from housewright.studio.file_cache import File
from housewright.studio.limits import MAX_CELLS, MAX_LISTED_ROOMS, MAX_SIDE_CELLS
from housewright.studio.order import BuildRequest
from housewright.writers import writers_of
from housewright.writers.options import AGENT_RADIUS_M


class BuildResult(NamedTuple):
    order: BuildRequest
    building: Building
    notes: list[str]


class PlanPicture(NamedTuple):
    svg: str
    size: tuple[int, int]  # in pixels
    slabs: list[list[Any]]  # of the overlays on all storeys, as viewer.js takes them


def warm_up() -> None:
    """Builds and exports once, so that the imports are done and the textures painted before anyone waits."""
    building = api.build(seed=0, heist="normal")
    plan(building, 0, ())
    download(building, "warm.glb", {})


def make(order: BuildRequest) -> BuildResult:
    with TemporaryDirectory() as folder, collected_notes() as notes:

        def plain(message: object) -> str:
            """The message without the path of the temporary folder."""
            return str(message).replace(str(Path(folder, "_"))[:-1], "")

        try:
            building = _opened(order, order.saved, folder) if order.saved else _built(order, folder)
        except HousewrightError as refusal:
            raise HousewrightError(plain(refusal)) from None
    return BuildResult(order, building, list(map(plain, notes)))


def plan(building: Building, level: int, overlays: Collection[str]) -> PlanPicture:
    slabs = colliders_of(building) if "colliders" in overlays else []
    slabs += navmesh_of(building, AGENT_RADIUS_M) if "navmesh" in overlays else []
    sheet = plan_sheet(building, level, None, overlay_of(slabs), secrets="patrols" in overlays)
    rows = [[s.kind, s.level, *(round(length, 3) for length in (*s.box, s.bottom, s.top))] for s in slabs]
    return PlanPicture(sheet.svg(), (sheet.width, sheet.height), rows)


def thumbnail(order: BuildRequest) -> str:
    """The ground plan of a building as SVG, made without its heist to save time."""
    settings = {key: text for key, text in order.settings.items() if key != "heist"}
    return plan_sheet(make(order._replace(settings=settings)).building, 0).svg()


def download(building: Building, name: str, options: Mapping[str, object]) -> File:
    """The file that the command would write, or a zip where it would write several."""
    files = rendering.render(building, Path(name), rendering.options_for([Path(name)], options))
    if len(files) == 1:
        return File(name, *files.values())
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in files.items():
            archive.writestr(path.name, content)
    return File(f"{name}.zip", packed.getvalue())


def saved_file(made: BuildResult, name: str) -> File:
    """The building's own file. It names a kit's models just as the uploaded file did, though none was opened."""
    building, path = made.building, Path(name)
    if made.order.saved and building.kit:
        uploaded = json.loads(made.order.saved.content)["kit"].get("modules", {})
        building = _with_models(building, {key: module.get("model") for key, module in uploaded.items()})
    return File(name, writers_of()[".json"].write(building, path, rendering.options_for([path], {}))[path])


def noted(job: Callable[..., File], *arguments: object) -> tuple[File, list[str]]:
    """The file that a job makes, and the notes that the command would print with it."""
    with collected_notes() as notes:
        file = job(*arguments)
    return file, notes


def _built(order: BuildRequest, folder: str) -> Building:
    footprint = order.footprint and _written(order.footprint, folder)
    request = read_brief(order.brief, {**order.settings, "seeds": order.seeds, "footprint": footprint})
    brief = request.brief
    if (listed := sum(entry.count for entry in brief.rooms)) > MAX_LISTED_ROOMS:
        raise HousewrightError(
            f"This list has {listed:,} rooms. The studio takes {MAX_LISTED_ROOMS}, and the build command more."
        )
    builder = making.builder(request)
    if builder.site:
        _refuse_large("footprint", builder.site.size, brief.storeys)
    elif brief.size:
        width, depth = (round(length / brief.cell) for length in brief.size)
        _refuse_large("size", (width, depth), brief.storeys)
    elif brief.cell < 0.5:
        raise HousewrightError("A cell under 0.5 m needs a size too.")
    return builder.build_with_notes(brief)


def _opened(order: BuildRequest, saved: File, folder: str) -> Building:
    building = api.load(_written(saved, folder))
    if not isinstance(building, Building):
        raise HousewrightError(f"{saved.name} holds a town, and the studio opens single buildings.")
    _refuse_large("saved building", building.size, counted_storeys(building))
    refuse_malformed(saved.name, checks.malformed(building))
    if building.kit and any(module.model for module in building.kit.modules.values()):
        building = _with_models(building, {})
        warn(
            "The kit's own models are left out of the 3D model, as the studio opens no other file. "
            "The saved building that you download still names them."
        )
    for stage, settings in order.redoings():
        building = api.redo(building, stage, **settings)
    api.note_faults(building, saved.name)
    return building


def _with_models(building: Building, models: Mapping[str, str | None]) -> Building:
    """The building with these files, and no others, as the models of its kit's modules."""
    assert building.kit
    modules = {name: replace(module, model=models.get(name)) for name, module in building.kit.modules.items()}
    return replace(building, kit=replace(building.kit, modules=modules))


def _written(file: File, folder: str) -> Path:
    path = Path(folder, file.name)
    path.write_bytes(file.content)
    return path


def _refuse_large(what: str, size: tuple[int, int], storeys: int | None) -> None:
    if max(size) > MAX_SIDE_CELLS or math.prod(size) * (storeys or 1) > MAX_CELLS:
        raise HousewrightError(
            f"This {what} is {size[0]:,} × {size[1]:,} cells. The studio takes {MAX_SIDE_CELLS} a side, and "
            f"{MAX_CELLS:,} over all storeys. The build command takes more."
        )
