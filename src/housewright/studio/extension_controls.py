"""The studio's controls for choosing a layout."""

from housewright.model.layouts import LAYOUTS
from housewright.studio.form import SettingsForm, titled


def add_extension_controls(form: SettingsForm) -> None:
    form.choice("layout", "Layout", {"": "As in the brief"} | titled(LAYOUTS))
