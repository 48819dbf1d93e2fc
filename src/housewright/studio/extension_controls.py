"""The studio's controls for the layout, and for the stages and the rules that other packages add."""

from collections.abc import Callable, Iterable

from nicegui import ui

from housewright.api.extensions import flaws, stages_and_rules
from housewright.model.layouts import ADDED_LAYOUTS, LAYOUTS
from housewright.studio.form import SettingsForm, titled


def add_extension_controls(form: SettingsForm, of_brief: Callable[[], Iterable[str] | None] = tuple) -> None:
    """Adds the controls, and names any broken extension. `of_brief` gives those that the brief itself asks for."""
    form.choice("layout", "Layout", {"": "As in the brief"} | titled([*LAYOUTS, *ADDED_LAYOUTS.working()]))
    if offered := stages_and_rules():
        form.ticks("extensions", offered, lambda: of_brief() or ())
    for flaw in flaws():
        ui.label(flaw).classes("note")
