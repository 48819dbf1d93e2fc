"""The buttons, headings and images that all the studio's views share."""

from base64 import b64encode
from collections.abc import Callable

from nicegui import ui


class Zoom(ui.element, component="zoom.js"):
    """A pane that can be zoomed and dragged, whose children are the layers of a picture of `size` pixels.

    If a `cell` would be too small it opens zoomed in, with `follow` in sight. With `arrows`, those keys move it.
    """


def as_image(svg: str) -> str:
    return f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"


def heading(text: str) -> ui.element:
    return ui.html(text, tag="h2", sanitize=False)


def div(classes: str) -> ui.element:
    return ui.element("div").classes(classes)


def section(title: str = "") -> ui.element:
    with ui.element("section") as made:
        if title:
            heading(title)
    return made


def button(text: str, icon: str | None, act: Callable[..., object], *, primary: bool = False) -> ui.button:
    made = ui.button(text, icon=icon, on_click=act, color="primary" if primary else None)
    return made.props("no-caps unelevated").classes("" if primary else "plain")


def icon_button(name: str, icon: str, act: Callable[..., object], *, primary: bool = False) -> ui.button:
    made = button("", icon, act, primary=primary).classes("square")
    made.props.update({"aria-label": name, "title": name})
    return made
