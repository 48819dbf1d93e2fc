"""A pane whose picture can be zoomed and dragged about."""

from nicegui import ui

from housewright.draw.canvas import Point


class Zoom(ui.element, component="zoom.js"):
    """A pane whose children are the layers of one picture."""

    def __init__(self, *, arrows: bool) -> None:
        """Makes an empty pane. With `arrows`, the arrow keys move the picture."""
        super().__init__()
        self.classes("pane zoom").props("tabindex=0")
        self.props["arrows"] = arrows

    def show(self, size: Point, cell: float | None = None, follow: Point | None = None) -> None:
        """Fits a picture of `size` pixels.

        If a `cell` would be too small it opens zoomed in, with `follow` in sight.
        """
        self.props.update(size=size, cell=cell, follow=follow)
