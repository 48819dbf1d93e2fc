"""The controls with which a user gives the studio a file, and takes it away again."""

from collections.abc import Callable, Iterable
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from nicegui import events, ui

from housewright.errors import HousewrightError, counted
from housewright.studio.controls import button, div, icon_button
from housewright.studio.file_cache import File
from housewright.studio.limits import MAX_UPLOAD_BYTES, MAX_UPLOAD_FILES
from housewright.studio.uploads import ROLES, gathered

if TYPE_CHECKING:
    from housewright.studio.building_page import BuildingPage

# The browser sends all the files that were chosen, or none.
_WITHIN_LIMITS = (
    f"files => files.length <= {MAX_UPLOAD_FILES}"
    f" && files.reduce((sum, file) => sum + file.size, 0) <= {MAX_UPLOAD_BYTES} ? files : []"
)
LIMIT = f"{MAX_UPLOAD_BYTES // 10**6} MB"


def uploader(page: "BuildingPage", key: str, cleared: Iterable[str] = ()) -> Callable[[], object]:
    """Adds a hidden file input, and returns the function that opens it. An upload clears the `cleared` settings."""
    role, store = ROLES[key], page.backend.uploads

    async def uploaded(event: events.MultiUploadEventArguments) -> None:
        chosen = [File(file.name, await file.read()) for file in event.files]
        upload.reset()
        try:
            file = gathered(role, chosen, store.get(page.asked.get(key, "")))
        except HousewrightError as refusal:
            page.refuse(key, str(refusal))
            return
        page.change({key: store.put(file)} | dict.fromkeys(cleared, "") | page.implied_by(key, file))
        if store.failure:
            page.warn(f"{file.name} is held only until the studio ends, as {store.failure}")

    def rejected() -> None:
        most = f"{MAX_UPLOAD_FILES} files and {LIMIT} at a time" if role.extension else f"a file of {LIMIT}"
        page.refuse(key, f"The studio takes up to {most}. The build command takes more.")

    upload = ui.upload(
        multiple=bool(role.extension), on_multi_upload=uploaded, on_rejected=rejected, auto_upload=True
    )
    upload.classes("hidden").props.update(
        {":filter": _WITHIN_LIMITS, "data-upload": key, "aria-label": f"{role.noun.capitalize()} file"}
    )
    return lambda: upload.run_method("pickFiles")


def caption(file: File) -> str:
    """An upload's name, and how many files came with it."""
    return PurePosixPath(file.name).name + (f" + {counted(len(file.parts), 'file')}" if file.parts else "")


class UploadRow:
    """One kind of the user's own files: its title, the name of the one in use, and buttons to give and remove it."""

    def __init__(self, page: "BuildingPage", key: str, cleared: Iterable[str] = ()) -> None:
        self._page, self._key, noun = page, key, ROLES[key].noun
        with page.form.field(key):
            with div("caption"):
                ui.label(noun.capitalize())
                self._name = ui.label().classes("about")
            upload = button("Upload", None, uploader(page, key, cleared))
            upload.props["aria-label"] = f"Upload your {noun}"
            self._remove = icon_button(f"Remove your {noun}", "close", lambda: page.change({key: ""}))

    def show(self) -> None:
        token = self._page.values.get(self._key, "")
        file = self._page.backend.uploads.get(token)
        self._name.text = caption(file) if file else ""
        self._remove.visible = bool(token)
