"""The studio's Build view: settings at the side, and the plan and the 3D model that they give."""

from collections.abc import Mapping

from nicegui import ui

from housewright.draw.wording import storey_name
from housewright.errors import HousewrightError
from housewright.studio import jobs
from housewright.studio.building_page import BuildingPage
from housewright.studio.controls import icon_button
from housewright.studio.downloads import add_command_and_downloads
from housewright.studio.file_cache import MODEL_ROUTE
from housewright.studio.latest_task import LatestTask
from housewright.studio.sidebar import Sidebar
from housewright.studio.viewer import Viewer
from housewright.studio.wording import for_the_page, with_storey_names
from housewright.studio.workshop import Backend
from housewright.studio.zoom import Zoom
from housewright.summary import summary

PANES = {"plan": "Plan", "both": "Both", "model": "3D"}
OVERLAYS = ("colliders", "navmesh", "patrols")


class BuildPage(BuildingPage):
    def __init__(self, route: str, query: Mapping[str, str], workshop: Backend) -> None:
        super().__init__(route, query, workshop)
        self.level = 0
        with self.actions:
            add_command_and_downloads(self)
        with self.side:
            self.sidebar = Sidebar(self)
        with self.stage:
            with ui.element("div").classes("toolbar"):
                with ui.element("div").classes("stepper").props('role=group aria-label="Storey"'):
                    self.down = icon_button("Storey below", "south", lambda: self._step(-1))
                    self.storey = ui.label().props("aria-live=polite")
                    self.up = icon_button("Storey above", "north", lambda: self._step(1))
                self.lifted = ui.switch("Lift the roof", on_change=self._cut).props("dense")
                self.panes = ui.toggle(PANES, value="both").props("no-caps unelevated dense").classes("apart")
                self.overlays = {
                    name: ui.checkbox(name.capitalize(), value=name == "patrols").props("dense")
                    for name in OVERLAYS
                }
            with ui.element("div").classes("panes"):
                with Zoom(arrows=True).classes("plan").props('role=group aria-label="The plan"') as self.plan:
                    self.sheet = ui.html(sanitize=False).classes("layer")
                self.viewer = Viewer().classes("pane model")
            self.notes = ui.element("div").classes("notes").props("aria-live=polite")
            self.facts = ui.element("div").classes("facts").props("aria-live=polite")
        self._redraw, self._remodel = LatestTask(self._draw, self.plan), LatestTask(self._model, self.viewer)
        self.plan.bind_visibility_from(self.panes, "value", lambda shown: shown != "model")
        self.viewer.bind_visibility_from(self.panes, "value", lambda shown: shown != "plan")
        for box in self.overlays.values():
            box.on_value_change(self._overlay)
        self.show_controls()

    def show_controls(self) -> None:
        self.sidebar.show(self.made.building if self.made else None)

    async def show(self, made: jobs.BuildResult) -> None:
        self.facts.clear()
        with self.facts:
            for line in summary(made.building):
                ui.label(with_storey_names(line))
        self.show_notes(made.notes)
        self.overlays["patrols"].enabled = made.building.heist is not None
        self._redraw.ask()
        await self._redraw.finished()
        self._remodel.ask()

    def _step(self, by: int) -> None:
        self.level += by
        self.lifted.value = True
        self._redraw.ask()

    def _overlay(self) -> None:
        """Redraws the overlays, and lifts the roof, which would hide them."""
        self.lifted.value = True
        self._redraw.ask()

    def _cut(self) -> None:
        self.viewer.cut(self.level if self.lifted.value else None)

    async def _draw(self) -> None:
        if self.made is None:
            return
        building = self.made.building
        levels = [storey.level for storey in building.storeys]
        self.level = min(levels, key=lambda level: abs(level - self.level))
        self.storey.text = storey_name(self.level)
        self.down.props["aria-disabled"] = str(self.level == min(levels)).lower()
        self.up.props["aria-disabled"] = str(self.level == max(levels)).lower()
        self._cut()
        overlays = [name for name, box in self.overlays.items() if box.value]
        try:
            plan = await self.workshop.run(jobs.plan, building, self.level, overlays)
        except HousewrightError as refusal:
            self._note(refusal)
            return
        self.sheet.content = plan.svg
        self.plan.show(plan.size)
        self.plan.props["data-seed"] = building.brief.seed
        self.viewer.overlay(plan.slabs, patrols="patrols" in overlays)

    async def _model(self) -> None:
        if self.made is None:
            return
        building = self.made.building
        try:
            model = await self.workshop.run(jobs.download, building, "model.glb", {})
        except HousewrightError as refusal:
            self._note(refusal)
            return
        if not self._remodel.wanted:
            self.viewer.load(f"{MODEL_ROUTE}/{self.workshop.models.put(model)}", str(building.brief.seed))

    def _note(self, refusal: HousewrightError) -> None:
        with self.notes:
            ui.label(for_the_page(str(refusal))).classes("note")
