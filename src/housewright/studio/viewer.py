"""The studio's pane for the 3D model, which can be orbited and cut at a storey."""

from collections.abc import Sequence

import nicegui.elements.scene  # noqa: F401 (brings three.js, as the module "nicegui-scene")
from nicegui import ui

from housewright.draw.heist.signs import GUARDS
from housewright.draw.plan.overlays import COLOURS, Slab


class Viewer(ui.element, component="viewer.js"):
    def __init__(self) -> None:
        super().__init__()
        self.props["colours"] = {**COLOURS, "guards": GUARDS}

    def load(self, address: str, name: str) -> None:
        """Loads the model at an address. Once it is drawn, the canvas has `name` as its `data-drawn`."""
        self.props["model"] = {"address": address, "name": name}

    def cut(self, level: int | None) -> None:
        """Hides all that is above a storey."""
        self.props["level"] = level

    def overlay(self, slabs: Sequence[Slab], patrols: bool) -> None:
        rows = [[s.kind, s.level, *(round(length, 3) for length in (*s.box, s.bottom, s.top))] for s in slabs]
        self.props.update(slabs=rows, patrols=patrols)
