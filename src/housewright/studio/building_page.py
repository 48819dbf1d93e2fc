"""The base of the studio's Build and Play views, which both show a building made from a brief and a seed."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import ClassVar

from nicegui import events, ui

from housewright import api
from housewright.model.brief import Brief
from housewright.readers.brief import OF_FOOTPRINT, built_ins, read_brief
from housewright.studio import jobs
from housewright.studio.controls import button, icon_button
from housewright.studio.file_cache import File
from housewright.studio.limits import MAX_UPLOAD_BYTES
from housewright.studio.order import KEYS, OF_FEATURES, OF_LAYOUTS, REDONE, BuildRequest, Values
from housewright.studio.settings_page import SettingsPage

_WITH_SLIDERS = ("storeys", "cutoff", "quit", "paint")


@cache
def briefs() -> dict[str, Brief]:
    """The built-in briefs by name, with the default first."""
    return {name: read_brief(name, {}).brief for name in (api.DEFAULT_BRIEF, *built_ins())}


def brief_of(values: Values) -> Brief:
    """The built-in brief that some settings name, or a blank one if there is no such."""
    return briefs().get(values.get("brief", api.DEFAULT_BRIEF), Brief())


class BuildingPage(SettingsPage[jobs.BuildResult]):
    KEYS = KEYS
    DRAWINGS = ("painted", "rooms")
    RESETS: ClassVar = {
        "brief": ("saved", "size", "storeys", "roof", *OF_FEATURES, *OF_LAYOUTS, *REDONE),
        "seed": tuple(REDONE),
        "heist": ("guards", "heist_seed"),
        "footprint": OF_FOOTPRINT,
        "saved": ("heist", "guards", *REDONE),
    }
    PARTS: ClassVar = {"footprint": OF_FOOTPRINT}
    PROGRESS: ClassVar = {"sketch": ("painted",), "moves": KEYS}

    notes: ui.element

    def usual(self, values: Values) -> Values:
        brief = brief_of(values)
        sliders = {key: f"{value:g}" for key in _WITH_SLIDERS if (value := getattr(brief, key)) is not None}
        return dict(sliders, brief=api.DEFAULT_BRIEF, slope="0", terrain=brief.terrain, culture=brief.culture)

    def completed(self, values: Values) -> Values:
        """The settings, with a heist's seed added if a saved building is given a level, so that its heist is redone."""
        return {"heist_seed": values["seed"]} | values if {"saved", "heist"} <= values.keys() else values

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
        self.form.choice("brief", "Brief", list(briefs()))
        return self.add_seed()

    def add_saved(self) -> None:
        """Adds the button that opens a saved building, and the name of the one that is open."""
        with self.actions:
            choose = self.uploader("saved", "Saved building", ".json")
            button("Open", "folder_open", choose).move(target_index=0)
        with self.form.field("saved") as self._saved:
            self._saved_name = ui.label().classes("filename")
            icon_button("Close the saved building", "close", lambda: self.change({"saved": ""}))

    def show_saved(self) -> None:
        file = self.backend.uploads.get(self.values.get("saved", ""))
        self._saved_name.text = file.name if file else "A saved building"
        self._saved.visible = "saved" in self.values

    def show_notes(self, notes: Iterable[str]) -> None:
        """Shows each note beside the control that it is about, or else under the picture."""
        with self.notes.clear():
            for note in self.form.note(notes):
                ui.label(note).classes("note")

    def uploader(
        self, key: str, name: str, accepted: str, cleared: Iterable[str] = ()
    ) -> Callable[[], object]:
        """Adds a hidden file input, and returns the function that opens it. An upload clears the `cleared` settings."""

        async def uploaded(event: events.UploadEventArguments) -> None:
            token = self.backend.uploads.put(File.named(event.file.name, await event.file.read()))
            upload.reset()
            self.change({key: token} | dict.fromkeys(cleared, ""))

        def rejected() -> None:
            kind = f"{accepted} file".strip()
            self.warn(f"Choose a {kind} of at most {MAX_UPLOAD_BYTES // 10**6} MB.")

        upload = ui.upload(
            on_upload=uploaded, on_rejected=rejected, auto_upload=True, max_file_size=MAX_UPLOAD_BYTES
        )
        upload.classes("hidden").props(f'accept="{accepted}" data-upload={key} aria-label="{name}"')
        return lambda: upload.run_method("pickFiles")
