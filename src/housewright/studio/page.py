"""The base of every studio view: the heading with its links, the styles, the dialogs and the messages."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from nicegui import ui

from housewright.draw import inks
from housewright.draw.typeface import Typeface
from housewright.studio.backend import Backend
from housewright.studio.controls import div, heading
from housewright.studio.wording import for_the_page

FONT_ROUTE = "/font.ttf"
# By route, each view's name and subject. Views of one subject have the same settings.
VIEWS = {"/": ("Build", "building"), "/play": ("Play", "building"), "/art": ("Art", "art")}
ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32" aria-hidden="true">'
    f'<path d="M3 3h26v26H3z" fill="{inks.PAPER}"/><path d="M17 17h12v12H17z" fill="{inks.ACCENT}"/>'
    f'<path d="M12 29H3V3h26v26H17V12M17 3v4M3 17h6M17 17h12" fill="none" stroke="{inks.INK}" stroke-width="3"/></svg>'
)
_STYLE = Path(__file__).with_name("studio.css")


class Address(ui.element, component="address.js"):
    """The links to the views, each of which leads to the address that its subject last had in this tab."""


class StudioPage:
    """One view in one tab."""

    def __init__(self, route: str, backend: Backend) -> None:
        self.route, self.backend, self.client = route, backend, ui.context.client
        family = Typeface.of(None).family
        ui.add_css(
            f"@font-face {{font-family: '{family}'; src: url({FONT_ROUTE})}} :root {{--serif: '{family}'}}"
        )
        ui.add_css(_STYLE.read_text("utf-8"))
        ui.colors(primary=inks.ACCENT, negative="#b3261e")
        ui.page_title(f"{VIEWS[route][0]} · Housewright")
        self._dialogs = div("hidden")
        with ui.element("header").classes("masthead"):
            ui.html(f"{ICON}<span>Housewright</span>", sanitize=False).classes("wordmark")
            self.address = Address()
            self.address.props["steps"] = 0
            self.address.props["views"] = [
                {"path": path, "name": name, "subject": subject} for path, (name, subject) in VIEWS.items()
            ]
            self.actions = div("actions")
        with div("bench"):
            self.side = ui.element("aside").classes("side").props('aria-label="Settings"')
            self.stage = div("stage")

    @contextmanager
    def dialog(self, title: str, size: str = "") -> Iterator[ui.dialog]:
        """Yields a dialog to be filled. It then opens, in place of any earlier one."""
        with self._dialogs.clear(), ui.dialog() as dialog, div(f"sheet {size}"):
            dialog.props["aria-label"] = title
            heading(title)
            yield dialog
        dialog.open()

    def warn(self, message: str) -> None:
        """Shows a message that belongs to no control, until it is closed."""
        with self.client:
            ui.notify(for_the_page(message), close_button="Close", multi_line=True, timeout=0)
