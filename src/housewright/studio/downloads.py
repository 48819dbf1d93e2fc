"""What one takes away: a file of any format, and the command that makes a building."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from nicegui import ui

from housewright.errors import HousewrightError
from housewright.studio import jobs
from housewright.studio.building_page import BuildingPage
from housewright.studio.controls import button, heading
from housewright.studio.following import FollowingPage
from housewright.studio.shelf import File

T = TypeVar("T")
Noted = tuple[File, list[str]]  # a file, and the notes about it


class Offer(NamedTuple):
    title: str
    extension: str
    options: dict[str, object] = {}  # noqa: RUF012


_MAP: dict[str, object] = {"style": "battlemap"}
OFFERS = {
    "Pictures": (
        Offer("Plan", ".png"),
        Offer("Plan", ".svg"),
        Offer("Plan", ".pdf"),
        Offer("The heist, played out", ".gif"),
    ),
    "For the table": (
        Offer("Players' battle map", ".png", _MAP | {"view": "players"}),
        Offer("Game master's map and key", ".pdf", _MAP | {"view": "gm"}),
        Offer("Map to print on A4", ".pdf", _MAP | {"view": "players", "paper": "a4"}),
        Offer("Map to print on Letter", ".pdf", _MAP | {"view": "players", "paper": "letter"}),
        Offer("Virtual tabletop", ".dd2vtt"),
        Offer("Virtual tabletop", ".uvtt"),
    ),
    "For engines": (
        Offer("3D model", ".glb"),
        Offer("Godot scene", ".tscn"),
        Offer("Tiled map", ".tmx"),
        Offer("Tiled map", ".tmj"),
        Offer("Text", ".txt"),
        Offer("Colliders", ".colliders.json"),
        Offer("Navmesh", ".navmesh.json"),
    ),
    "To keep": (Offer("Saved building", ".json"),),
}


def add_command_and_downloads(page: BuildingPage) -> None:
    async def download(offer: Offer, made: jobs.Made) -> Noted:
        name = made.order.stem + offer.extension
        if offer.extension == ".json":
            return await page.workshop.run(jobs.noted, jobs.saved_file, made, name)
        return await page.workshop.run(jobs.noted, jobs.download, made.building, name, offer.options)

    button("Command", "terminal", lambda: _show_command(page))
    add_downloads(page, OFFERS, download)


def add_downloads(
    page: FollowingPage[T],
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
        if needed := order.saved or order.footprint:
            ui.label(f"Run it in a folder that holds {needed.name}.")
        with ui.element("div").classes("buttons"):
            if needed:
                button(needed.name, "download", lambda: ui.download.content(needed.content, needed.name))
            button("Close", None, dialog.close)
            button("Copy", "content_copy", copy, primary=True).props("autofocus")
