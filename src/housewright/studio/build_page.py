"""The studio's Build view: settings at the side, and the plan and the 3D model that they give."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from pathlib import Path

import nicegui.elements.scene  # noqa: F401 (brings three.js, as the module "nicegui-scene")
from nicegui import ui

from housewright.draw.heist.signs import GUARDS
from housewright.draw.plan.overlays import COLOURS
from housewright.draw.wording import storey_title
from housewright.errors import HousewrightError
from housewright.model.building import Building
from housewright.studio import jobs
from housewright.studio.controls import Zoom, div, icon_button
from housewright.studio.downloads import add_command_and_downloads
from housewright.studio.editor.editor import Editor
from housewright.studio.editor.jobs import Edited
from housewright.studio.editor.page import EditablePage
from housewright.studio.editor.panels import SETTINGS, Panels
from housewright.studio.editor.report import in_plan_words
from housewright.studio.editor.ways_back import WaysBack
from housewright.studio.file_cache import MODEL_ROUTE
from housewright.studio.latest_task import LatestTask
from housewright.studio.order import Values
from housewright.studio.sidebar import Sidebar
from housewright.studio.wording import for_the_page, with_storey_names
from housewright.summary import summary

PANES = {"plan": "Plan", "both": "Both", "model": "3D"}
OVERLAYS = ("colliders", "navmesh", "patrols")
MODEL_DELAY_S = (
    0.3  # after an edit, so that the model does not take the processor from the plan or the next edit
)
_EDITOR_STYLE = Path(__file__).with_name("editor") / "editor.css"


class Viewer(ui.element, component="viewer.js"):
    """The 3D model, which can be orbited. Its props give the model, the level above which it is cut, and overlays."""


class BuildPage(EditablePage):
    def lay_out(self) -> None:
        ui.add_css(_EDITOR_STYLE.read_text("utf-8"))
        level, panes = self.progress.get("storey", ""), self.progress.get("panes", "")
        self.level = int(level) if re.fullmatch(r"-?[0-9]{1,3}", level) else 0
        self._origin: Values = {}  # of the building that the editor last had
        # Whether to lift the roof off the next model, so that it shows an edit. Doing so now would hold up the plan.
        self._to_lift: bool | None = None
        self._modelled: jobs.BuildResult | None = None
        with self.actions:
            add_command_and_downloads(self)
        with self.side:
            skip = ui.element("button").classes("skip")
            with skip:
                ui.label("Skip to the plan")
            panels = Panels()
        with panels.pages[SETTINGS]:
            self.sidebar = Sidebar(self)
        self.form.reveal = lambda: panels.tabs.set_value(SETTINGS)
        with self.stage:
            with div("toolbar"):
                with div("stepper").props('role=group aria-label="Storey"'):
                    self.down = icon_button("Storey below", "south", lambda: self._step(-1))
                    self.storey = ui.label().props("aria-live=polite")
                    self.up = icon_button("Storey above", "north", lambda: self._step(1))
                self.lifted = ui.switch("Lift the roof", value=self.level != 0, on_change=self._cut)
                self.lifted.props("dense")
                self.panes = ui.toggle(PANES, value=panes if panes in PANES else "both")
                self.panes.props("no-caps unelevated dense").classes("apart")
                self.overlays = {
                    name: ui.checkbox(name.capitalize(), value=name == "patrols").props("dense")
                    for name in OVERLAYS
                }
            with div("panes editing"):
                with Zoom().classes("pane zoom plan") as self.plan:
                    self.sheet = ui.html(sanitize=False).classes("layer")
                self.plan.props('arrows tabindex=0 role=application aria-label="The plan"')
                self.viewer = Viewer().classes("pane model")
                self.viewer.props["colours"] = {**COLOURS, "guards": GUARDS}
            self.editor = Editor(self, panels)
            skip.on("click", js_handler=f"() => getElement({self.editor.marks.id}).focus()")
            skip.bind_visibility_from(self.plan, "visible")
            self.notes = div("notes").props("aria-live=polite")
            with div("outcome") as outcome:
                self.facts = div("facts").props("aria-live=polite")
            self.editor.report.lines.move(outcome, 0)
        self.ways_back = WaysBack(self)
        self._redraw = LatestTask(lambda: self._noting(self._draw), self.plan)
        self._remodel = LatestTask(lambda: self._noting(self._model), self.viewer)
        self.plan.bind_visibility_from(self.panes, "value", lambda shown: shown != "model")
        self.viewer.bind_visibility_from(self.panes, "value", lambda shown: shown != "plan")
        self.panes.on_value_change(self._switch_panes)
        for box in self.overlays.values():
            box.on_value_change(lambda: self._step(0))

    def show_controls(self) -> None:
        self.sidebar.show(self.made.building if self.made else None)
        self.ways_back.show()

    async def show(self, made: jobs.BuildResult) -> None:
        if (origin := self.origin) != self._origin:
            self._origin = origin
            self.editor.forget()
        attic = made.building.attic
        with self.facts.clear():
            for line in summary(made.building):
                ui.label(with_storey_names(line, attic.level if attic else None))
        self.show_notes(made.notes)
        self.overlays["patrols"].enabled = made.building.heist is not None
        self._redraw.ask()
        await self._redraw.finished()
        self.editor.marks.run_method("settle", True)
        if self.panes.value != "plan":
            self._remodel.ask()

    def tell_done(self, lines: list[str], edited: Edited | None = None) -> None:
        assert self.made is not None
        if edited and edited.snapshot:
            self.editor.follow(edited, self.made.building)
            if edited.is_of_exterior or not self.made.edits:
                self._to_lift = not edited.is_of_exterior
        else:
            self.editor.marks.run_method("settle", True)
        if edited:  # what an undo says is in the plan's words already
            lines = [in_plan_words(line, self.level, [self.made.building, edited.building]) for line in lines]
        self.editor.report.tell(lines)

    def tell_refused(self, refusal: HousewrightError) -> None:
        buildings = [self.made.building] if self.made else []
        self.editor.report.refuse(refusal, lambda text: in_plan_words(text, self.level, buildings))
        self.editor.marks.run_method("settle", False)

    def level_in(self, building: Building) -> int:
        """The level of a building that is nearest to the one asked for."""
        return min((storey.level for storey in building.storeys), key=lambda level: abs(level - self.level))

    def turn_to(self, level: int) -> None:
        self._step(level - self.level)

    def show_plan(self, with_heist: bool) -> None:
        """Brings the plan into sight, for something to be placed on it."""
        self.panes.value = "both" if self.panes.value == "model" else self.panes.value
        self.overlays["patrols"].value |= with_heist

    def _step(self, by: int) -> None:
        """Redraws the storey that is `by` higher, and lifts the roof, which would hide it and its overlays."""
        self.level += by
        self.lifted.value = True
        self._redraw.ask()

    def _switch_panes(self) -> None:
        self.keep("panes", "" if self.panes.value == "both" else self.panes.value)
        self._remodel.ask()

    def _cut(self) -> None:
        self.viewer.props["level"] = self.level if self.lifted.value else None

    async def _draw(self, building: Building) -> None:
        levels = [storey.level for storey in building.storeys]
        self.level = self.level_in(building)
        self.keep("storey", str(self.level or ""))
        self.storey.text = storey_title(building.storey(self.level))
        self.down.props["aria-disabled"] = str(self.level == min(levels)).lower()
        self.up.props["aria-disabled"] = str(self.level == max(levels)).lower()
        self._cut()
        overlays = [name for name, box in self.overlays.items() if box.value]
        history = self.history
        plan = await self.backend.run(jobs.plan, building, self.level, overlays)
        self.sheet.content = plan.svg
        self.plan.props.update({"size": plan.size, "data-seed": building.brief.seed})
        self.plan.props["data-edits"] = len(history.done) if history else 0
        self.editor.marks.props["scene"] = plan.scene | ({"work": history.latest.work} if history else {})
        self.editor.show()
        self.viewer.props.update(slabs=plan.slabs, patrols="patrols" in overlays)

    async def _model(self, building: Building) -> None:
        made = self.made
        if made is None or made is self._modelled or self.panes.value == "plan":
            return
        if made.edits and self._modelled:
            await asyncio.sleep(MODEL_DELAY_S)
        if made is not self.made:
            return
        model = await self.backend.run(jobs.download, building, "model.glb", {}, made.order)
        if made is self.made:
            self._modelled = made
            if self._to_lift is not None:
                self.lifted.value, self._to_lift = self._to_lift, None
            name = f"{building.brief.seed}{made.edits and '/'}{made.edits}"
            address = f"{MODEL_ROUTE}/{self.backend.models.put(model)}"
            self.viewer.props["model"] = {"address": address, "name": name}

    async def _noting(self, work: Callable[[Building], Awaitable[None]]) -> None:
        """Does some work on the building that is shown, and puts any refusal under the picture."""
        try:
            if self.made:
                await work(self.made.building)
        except HousewrightError as refusal:
            with self.notes:
                ui.label(for_the_page(str(refusal))).classes("note")
