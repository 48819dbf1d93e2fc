"""The studio's dialog in which the user paints a footprint on a grid."""

from contextlib import suppress

from nicegui import events, ui

from housewright.errors import HousewrightError
from housewright.studio.building_page import BuildingPage
from housewright.studio.controls import button, div
from housewright.studio.limits import PAINTED_CELLS
from housewright.studio.order import painted, rows_in


class Painter(ui.element, component="painter.js"):
    """A board of squares that are painted by dragging. It reports its rows after each stroke."""


def paint_footprint(page: BuildingPage) -> None:
    """Opens the dialog. The painting is kept in the address, as `sketch`, until something is built on it."""
    before = page.progress.get("sketch", "")
    rows: list[str] = []
    with suppress(HousewrightError):
        rows = rows_in(before or page.values.get("painted", ""))

    def paint(event: events.GenericEventArguments) -> None:
        rows[:] = event.args
        page.keep("sketch", painted(rows))

    def cancel() -> None:
        dialog.close()
        page.keep("sketch", before)

    def build() -> None:
        dialog.close()
        if "#" in "".join(rows):
            page.change({"painted": painted(rows), "footprint": "", "size": ""})
        else:
            cancel()
            ui.notify("The board was empty, so nothing has changed.")

    with page.dialog("Paint a footprint", "broad") as dialog:
        ui.label(
            "Drag to add a block, or start on one to cut it away. A square is one cell, and the front is at the "
            "bottom. By keyboard: the arrows move, and Space starts and ends a block."
        ).classes("about")
        board = Painter().on("paint", paint)
        board.props.update(rows=list(rows), width=PAINTED_CELLS[0], depth=PAINTED_CELLS[1])
        with div("buttons"):
            button("Clear", None, lambda: board.run_method("clear"))
            button("Cancel", None, cancel)
            button("Build on it", None, build, primary=True)
