"""The base of the studio's Build and Play views, which both show a building made from a brief and a seed."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache, lru_cache
from typing import ClassVar

from msgspec.structs import replace
from nicegui import ui

from housewright import api
from housewright.errors import HousewrightError, collected_notes
from housewright.model.brief import Brief
from housewright.readers.brief import OF_FOOTPRINT, OF_HEIGHTMAP, Request, Unseeded, built_ins, read_brief
from housewright.studio import jobs
from housewright.studio.controls import button, icon_button
from housewright.studio.file_cache import File
from housewright.studio.form import titled
from housewright.studio.order import KEYS, OF_FEATURES, OF_LAYOUTS, REDONE, SETTINGS, BuildRequest, Values
from housewright.studio.settings_page import SettingsPage
from housewright.studio.upload_controls import caption, uploader
from housewright.studio.uploads import unpacked

_WITH_SLIDERS = ("storeys", "slope", "cutoff", "quit", "paint")
OWN = "own"  # stands for an uploaded brief in the list of briefs
# An uploaded brief is first built as it is written, so it sets these back. The others say how to read other uploads.
_OVERRIDES = tuple(key for key in SETTINGS if key not in ("seed", *OF_FOOTPRINT, *OF_HEIGHTMAP))


@cache
def briefs() -> dict[str, Brief]:
    """The built-in briefs by name, with the default first."""
    return {name: read_brief(name, {}).brief for name in (api.DEFAULT_BRIEF, *built_ins())}


@lru_cache(maxsize=4)
def _own_brief(file: File) -> Request | None:
    """What an uploaded brief asks for, or None if it can't be read. Building it says why, and gives its notes."""
    with suppress(HousewrightError), collected_notes(), unpacked(File(file.name, file.content)) as folder:
        return read_brief(folder / file.name, {})
    return None


class BuildingPage(SettingsPage[jobs.BuildResult]):
    KEYS = KEYS
    DRAWINGS = ("painted", "rooms", "extensions")
    RESETS: ClassVar = {
        "brief": (
            "saved",
            "own_brief",
            "layout",
            "size",
            "storeys",
            "roof",
            *OF_FEATURES,
            *OF_LAYOUTS,
            *REDONE,
        ),
        "own_brief": ("brief", *_OVERRIDES, *REDONE),
        "layout": OF_LAYOUTS,
        "seed": tuple(REDONE),
        "heist": ("guards", "heist_seed"),
        "footprint": OF_FOOTPRINT,
        "heightmap": ("slope", *OF_HEIGHTMAP),
        "saved": ("heist", "guards", "furniture", *REDONE),
    }
    PARTS: ClassVar = {"footprint": OF_FOOTPRINT, "heightmap": OF_HEIGHTMAP}
    PROGRESS: ClassVar = {
        "sketch": ("painted",),
        "moves": tuple(key for key in KEYS if key != "theme"),
        "aside": (),  # the edits that the last change of a setting has left behind
        "panes": (),  # whether Build shows the plan, the model or both
        "storey": (),  # the level that it shows
    }

    notes: ui.element

    def brief_of(self, values: Values) -> Brief:
        """The brief that some settings name, with the layout that they choose, or a blank one if there is no such."""
        if file := self.backend.uploads.get(values.get("own_brief", "")):
            brief = request.brief if (request := _own_brief(file)) else Brief()
        else:
            brief = briefs().get(values.get("brief", api.DEFAULT_BRIEF), Brief())
        return replace(brief, layout=values["layout"]) if "layout" in values else brief

    def implied_by(self, key: str, file: File) -> Values:
        """The settings that come with an upload: the seed of a brief that states one."""
        request = _own_brief(file) if key == "own_brief" else None
        return {} if request is None or isinstance(request, Unseeded) else {"seed": str(request.brief.seed)}

    def usual(self, values: Values) -> Values:
        brief, name = self.brief_of(values), OWN if "own_brief" in values else api.DEFAULT_BRIEF
        sliders = {key: f"{value:g}" for key in _WITH_SLIDERS if (value := getattr(brief, key)) is not None}
        return dict(sliders, brief=name, terrain=brief.terrain, culture=brief.culture)

    def completed(self, values: Values) -> Values:
        """The settings, with a seed for each stage that a saved building must redo to take a level or furniture."""
        if "saved" not in values:
            return values
        return {key: values["seed"] for key, stage in REDONE.items() if stage in values} | values

    def settled(self, values: Values, made: jobs.BuildResult) -> Values:
        """The settings for the address, which for a saved building with a redone heist include its level and seed."""
        if "saved" in values and "heist" in made.order.seeds and made.building.brief.heist:
            return values | {"heist": made.building.brief.heist, "heist_seed": made.order.seeds["heist"]}
        return values

    async def make(self, values: Values) -> jobs.BuildResult:
        return await self.backend.run(jobs.make, BuildRequest.of(values, self.backend.uploads))

    @property
    def is_on_saved(self) -> bool:
        """Whether a saved building is open, and has not been asked to close."""
        return "saved" in self.values and "saved" in self.asked

    def add_brief_and_seed(self) -> ui.element:
        """Adds the controls for the brief and the seed, and returns the box that holds the seed's."""
        self.form.choice("brief", "Brief", self._briefs)
        return self.add_seed()

    def _briefs(self) -> dict[str, str]:
        own = self.backend.uploads.get(self.asked.get("own_brief", ""))
        return ({OWN: caption(own._replace(parts=()))} if own else {}) | titled(briefs())

    def add_saved(self) -> None:
        """Adds the button that opens a saved building, and the name of the one that is open."""
        with self.actions:
            choose = uploader(self, "saved")
            button("Open", "folder_open", choose).move(target_index=0)
        with self.form.field("saved") as self._saved:
            self._saved_name = ui.label().classes("filename")
            icon_button("Close the saved building", "close", lambda: self.change({"saved": ""}))

    def show_saved(self) -> None:
        file = self.backend.uploads.get(self.values.get("saved", ""))
        self._saved_name.text = caption(file) if file else "A saved building"
        self._saved.visible = "saved" in self.values

    def show_notes(self, notes: Iterable[str]) -> None:
        """Shows each note beside the control that it is about, or else under the picture."""
        with self.notes.clear():
            for note in self.form.note(notes):
                ui.label(note).classes("note")
