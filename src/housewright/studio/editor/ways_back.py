"""The ways back to an edited building: a banner when a setting has put one aside, and the list of them all."""

from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING

from nicegui import ui

from housewright.errors import counted
from housewright.studio.controls import button, div, icon_button
from housewright.studio.editor.drafts import History

if TYPE_CHECKING:
    from housewright.studio.building_page import BuildingPage


class WaysBack:
    def __init__(self, page: "BuildingPage") -> None:
        self._page = page
        with page.actions:
            self._opener = button("Edited", "history", self._list)
            self._opener.props["title"] = "The buildings that you have edited"
            self._opener.move(target_index=0)
        with page.stage, div("aside").props("role=status") as self._banner:
            self._news = ui.label()
            button(
                "Back to your edits", "undo", lambda: self._open(page.progress.get("aside", "")), primary=True
            )
            icon_button("Dismiss", "close", self._dismiss)
        with page.side, page.form.field("edits"):  # only a refusal is ever shown here
            page.form.fields["edits"].move(target_index=0)
        self._banner.move(target_index=0)
        self._opener.visible = bool(page.backend.drafts.works())

    def show(self) -> None:
        history = self._page.backend.drafts.history(self._page.progress.get("aside", ""))
        self._banner.visible = history is not None
        self._opener.visible |= "edits" in self._page.values
        if history:
            self._news.text = f"This building does not have your edits. They are kept: {_described(history)}."

    def _open(self, address: str) -> None:
        if address:
            self._page.change({"edits": address})

    def _dismiss(self) -> None:
        self._page.keep("aside", "")
        self.show()

    def _list(self) -> None:
        def choose(history: History) -> None:
            dialog.close()
            self._open(history.address)

        with self._page.dialog("Your edited buildings") as dialog:
            with div("works"):
                for time, history in self._page.backend.drafts.works():
                    with ui.element("button").on("click", partial(choose, history)):
                        ui.label(_described(history))
                        last = history.done[-1].said if history.done else "All were undone"
                        when = datetime.fromtimestamp(time).astimezone()
                        ui.label(f"{when:%Y-%m-%d %H:%M} · {last}").classes("about")
            with div("buttons"):
                button("Close", None, dialog.close)


def _described(history: History) -> str:
    return f"{history.latest.title}, with {counted(len(history.done), 'edit')}"
