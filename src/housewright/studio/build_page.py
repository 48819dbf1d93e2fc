"""The studio's Build view: settings at the side, and the plan and the 3D model that they give."""

from collections.abc import Awaitable, Callable

import nicegui.elements.scene  # noqa: F401 (brings three.js, as the module "nicegui-scene")
from nicegui import ui

from housewright.draw.heist.signs import GUARDS
from housewright.draw.plan.overlays import COLOURS
from housewright.draw.wording import storey_title
from housewright.errors import HousewrightError
from housewright.model.building import Building
from housewright.studio import jobs
from housewright.studio.building_page import BuildingPage
from housewright.studio.controls import Zoom, div, icon_button
from housewright.studio.downloads import add_command_and_downloads
from housewright.studio.file_cache import MODEL_ROUTE
from housewright.studio.latest_task import LatestTask
from housewright.studio.sidebar import Sidebar
from housewright.studio.wording import for_the_page, with_storey_names
from housewright.summary import summary

PANES = {"plan": "Plan", "both": "Both", "model": "3D"}
OVERLAYS = ("colliders", "navmesh", "patrols")


class Viewer(ui.element, component="viewer.js"):
    """The 3D model, which can be orbited. Its props give the model, the level above which it is cut, and overlays."""


class BuildPage(BuildingPage):
    def lay_out(self) -> None:
        self.level = 0
        with self.actions:
            add_command_and_downloads(self)
        with self.side:
            self.sidebar = Sidebar(self)
        with self.stage:
            with div("toolbar"):
                with div("stepper").props('role=group aria-label="Storey"'):
                    self.down = icon_button("Storey below", "south", lambda: self._step(-1))
                    self.storey = ui.label().props("aria-live=polite")
                    self.up = icon_button("Storey above", "north", lambda: self._step(1))
                self.lifted = ui.switch("Lift the roof", on_change=self._cut).props("dense")
                self.panes = ui.toggle(PANES, value="both").props("no-caps unelevated dense").classes("apart")
                self.overlays = {
                    name: ui.checkbox(name.capitalize(), value=name == "patrols").props("dense")
                    for name in OVERLAYS
                }
            with div("panes"):
                with Zoom().classes("pane zoom plan") as self.plan:
                    self.sheet = ui.html(sanitize=False).classes("layer")
                self.plan.props('arrows tabindex=0 role=group aria-label="The plan"')
                self.viewer = Viewer().classes("pane model")
                self.viewer.props["colours"] = {**COLOURS, "guards": GUARDS}
            self.notes = div("notes").props("aria-live=polite")
            self.facts = div("facts").props("aria-live=polite")
        self._redraw = LatestTask(lambda: self._noting(self._draw), self.plan)
        self._remodel = LatestTask(lambda: self._noting(self._model), self.viewer)
        self.plan.bind_visibility_from(self.panes, "value", lambda shown: shown != "model")
        self.viewer.bind_visibility_from(self.panes, "value", lambda shown: shown != "plan")
        for box in self.overlays.values():
            box.on_value_change(lambda: self._step(0))

    def show_controls(self) -> None:
        self.sidebar.show(self.made.building if self.made else None)

    async def show(self, made: jobs.BuildResult) -> None:
        attic = made.building.attic
        with self.facts.clear():
            for line in summary(made.building):
                ui.label(with_storey_names(line, attic.level if attic else None))
        self.show_notes(made.notes)
        self.overlays["patrols"].enabled = made.building.heist is not None
        self._redraw.ask()
        await self._redraw.finished()
        self._remodel.ask()

    def _step(self, by: int) -> None:
        """Redraws the storey that is `by` higher, and lifts the roof, which would hide it and its overlays."""
        self.level += by
        self.lifted.value = True
        self._redraw.ask()

    def _cut(self) -> None:
        self.viewer.props["level"] = self.level if self.lifted.value else None

    async def _draw(self, building: Building) -> None:
        levels = [storey.level for storey in building.storeys]
        self.level = min(levels, key=lambda level: abs(level - self.level))
        self.storey.text = storey_title(building.storey(self.level))
        self.down.props["aria-disabled"] = str(self.level == min(levels)).lower()
        self.up.props["aria-disabled"] = str(self.level == max(levels)).lower()
        self._cut()
        overlays = [name for name, box in self.overlays.items() if box.value]
        plan = await self.backend.run(jobs.plan, building, self.level, overlays)
        self.sheet.content = plan.svg
        self.plan.props.update({"size": plan.size, "data-seed": building.brief.seed})
        self.viewer.props.update(slabs=plan.slabs, patrols="patrols" in overlays)

    async def _model(self, building: Building) -> None:
        order = self.made.order if self.made else None
        model = await self.backend.run(jobs.download, building, "model.glb", {}, order)
        if not self._remodel.wanted:
            address = f"{MODEL_ROUTE}/{self.backend.models.put(model)}"
            self.viewer.props["model"] = {"address": address, "name": str(building.brief.seed)}

    async def _noting(self, work: Callable[[Building], Awaitable[None]]) -> None:
        """Does some work on the building that is shown, and puts any refusal under the picture."""
        try:
            if self.made:
                await work(self.made.building)
        except HousewrightError as refusal:
            with self.notes:
                ui.label(for_the_page(str(refusal))).classes("note")
