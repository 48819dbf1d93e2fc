"""The studio's Download menu, and the dialog that shows the command which makes the same building."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from nicegui import ui

from housewright.errors import HousewrightError
from housewright.studio import jobs
from housewright.studio.building_page import BuildingPage
from housewright.studio.controls import button, div, heading
from housewright.studio.file_cache import File
from housewright.studio.settings_page import SettingsPage
from housewright.studio.uploads import packed
from housewright.writers import formats

T = TypeVar("T")
Noted = tuple[File, list[str]]  # a file, and the notes about it


class Offer(NamedTuple):
    """One entry of the Download menu."""

    title: str
    extension: str
    options: dict[str, object] = {}  # noqa: RUF012


def building_offers() -> dict[str, list[Offer]]:
    """Returns the downloads that the registry of formats lists for a building, by their headings in the menu."""
    offers: dict[str, list[Offer]] = {}
    for extension, each in formats().items():
        for heading_text, title, options in each.downloads:
            offers.setdefault(heading_text, []).append(Offer(title, extension, options))
    return offers


def add_command_and_downloads(page: BuildingPage) -> None:
    async def download(offer: Offer, made: jobs.BuildResult) -> Noted:
        name = made.order.stem + offer.extension
        if offer.extension == ".json":
            return await page.backend.run(jobs.noted, jobs.saved_file, made, name)
        return await page.backend.run(
            jobs.noted, jobs.download, made.building, name, offer.options, made.order
        )

    button("Command", "terminal", lambda: _show_command(page))
    add_downloads(page, building_offers(), download)


def add_downloads(
    page: SettingsPage[T],
    offers: Mapping[str, Sequence[Offer]],
    make: Callable[[Offer, T], Awaitable[Noted]],
) -> None:
    async def download(offer: Offer) -> None:
        opener.props("loading")
        try:
            if (made := await page.latest()) is None:
                raise HousewrightError("There is nothing to download until the refused setting is mended.")
            file, notes = await make(offer, made)
            ui.download.content(file.content, file.name)
            for note in notes:
                page.warn(note)
        except HousewrightError as refusal:
            page.warn(str(refusal))
        finally:
            opener.props(remove="loading")

    with button("Download", "download", lambda: None, primary=True) as opener, ui.menu().classes("offers"):
        for group, some in offers.items():
            with ui.element("div").props(f'role=group aria-label="{group}"'):
                heading(group)
                for offer in some:
                    with ui.menu_item(offer.title, partial(download, offer)).props("dense"):
                        ui.label(offer.extension).classes("extension")


async def _show_command(page: BuildingPage) -> None:
    if (made := await page.latest()) is None:
        page.warn("There is no command until the refused setting is mended.")
        return
    order = made.order

    def copy() -> None:
        ui.clipboard.write(order.command())
        ui.notify("Copied")

    with page.dialog("The command that makes this one") as dialog:
        ui.label(order.command()).classes("command")
        if page.refused:
            ui.label("It makes the building that is shown, without the setting that was refused.")
        if needed := order.uploads.values():
            names = ", ".join(file.name for file in needed)
            parts = ", with the files that came with them" if any(file.parts for file in needed) else ""
            ui.label(f"Run it in a folder that holds {names}{parts}.")
        with div("buttons"):
            if contents := {name: content for file in needed for name, content in file.contents.items()}:
                file = next(iter(needed)) if len(contents) == 1 else packed(f"{order.stem}-files", contents)
                button(file.name, "download", lambda: ui.download.content(file.content, file.name))
            button("Close", None, dialog.close)
            button("Copy", "content_copy", copy, primary=True).props("autofocus")
