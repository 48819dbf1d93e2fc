"""A pane whose picture can be zoomed and dragged about."""

from nicegui import ui

from housewright.draw.canvas import Point


class Zoom(ui.element, component="zoom.js"):
    """Its children are the layers of the picture."""

    def __init__(self, *, arrows: bool) -> None:
        """`arrows` is whether the arrow keys move the picture."""
        super().__init__()
        self.classes("pane zoom").props("tabindex=0")
        self.props["arrows"] = arrows

    def show(self, size: Point, cell: float | None = None, follow: Point | None = None) -> None:
        """All are in the picture's pixels. It opens zoomed in if a `cell` is too small, with `follow` in sight."""
        self.props.update(size=size, cell=cell, follow=follow)
