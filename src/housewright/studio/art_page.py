"""The studio's Art view, which shows either kind of art as a still picture or as an animation of its making."""

from contextlib import suppress
from functools import partial
from typing import ClassVar

from nicegui import events, ui

from housewright.art.settings import PAPERS_MM, Mondrian, palettes, presets
from housewright.errors import HousewrightError
from housewright.studio import art_jobs, jobs
from housewright.studio.art_jobs import KINDS, Artwork, flipped, flips_in
from housewright.studio.controls import as_image, button, div, section
from housewright.studio.downloads import Noted, Offer, add_downloads
from housewright.studio.form import titled
from housewright.studio.latest_task import LatestTask
from housewright.studio.order import Values
from housewright.studio.settings_page import SettingsPage

_OF_ONE_KIND = ("cutoff", "quit", "paint", "obstacles", "scanner")
_SLIDERS = ("wall", "cutoff", "quit", "paint", "obstacles")
_OF_PRESET = ("size", "palette", *_SLIDERS, "flipped")
ANY_HUE = "red, orange, yellow, green, teal, blue, purple"  # stands for the random palette
OFFERS = {
    "To hang": (Offer("Picture", ".png"), Offer("Picture", ".svg"), Offer("Picture", ".pdf")),
    "At work": (Offer("Animation", ".gif"), Offer("Animation", ".svg", {"animate": True})),
}


class Cells(ui.element, component="cells.js"):
    """A transparent layer over the picture, which reports the cell that is clicked."""


class ArtPage(SettingsPage[Artwork]):
    KEYS = ("kind", "seed", "preset", "size", "palette", "wall", "paper", *_OF_ONE_KIND, "flipped")
    DRAWINGS = ("flipped",)
    RESETS: ClassVar = {
        "kind": ("preset", "scanner", *_OF_PRESET),
        "preset": _OF_PRESET,
        "seed": ("flipped",),
    }

    def lay_out(self) -> None:
        with self.actions:
            add_downloads(self, OFFERS, self._download)
        with self.side:
            self._add_settings()
        with self.stage:
            with div("toolbar"):
                self.animated = ui.switch("Show the work", value=True).props("dense")
                self.unflip = button("Put the cells back", "undo", partial(self.change, {"flipped": ""}))
            with div("panes"), div("pane canvas"):
                self.picture = ui.element("img")
                self.cells = Cells().on("choose", self._flip)
            self.caption = ui.label().classes("news").props("role=status")
        self._redraw = LatestTask(self._draw, self.picture)
        self.animated.on_value_change(self._redraw.ask)

    def _add_settings(self) -> None:
        form = self.form
        with section():
            form.choice("kind", "Kind", {"mondrian": "After Mondrian", "rectangles": "The fewest rectangles"})
            self.add_seed()
            form.choice("preset", "Preset", lambda: {"": "None"} | titled(presets(self._kind)))
        with section("Composition"):
            form.text("size", "Size", "in cells, such as 24x16")
            form.slider("cutoff", "Cutoff", 1, 8)
            form.slider("quit", "Quit", 0, 1, 0.01)
            form.slider("obstacles", "Obstacles", 0, 0.4, 0.01)
            form.choice(
                "scanner", "Beside it", {"": "Nothing", "true": "A simple scanner's covers, to compare"}
            )
        with section("Paint"):
            self._add_palettes()
            form.text("palette", "Palette, or your own colours", "such as teal,#f80", list(palettes()))
            form.slider("paint", "Painted", 0, 1, 0.01)
            form.slider("wall", "Lines", 0, 0.8, 0.02)
            form.choice("paper", "Paper", {"": "For the screen"} | titled(PAPERS_MM))

    def _add_palettes(self) -> None:
        """Adds a button for each palette, which shows its colours."""
        self.swatches: dict[str, ui.element] = {}
        with div("palettes").props('role=group aria-label="Palettes"'):
            for name, colours in palettes().items():
                stripes = ", ".join(
                    f"{colour} 0 {n / len(colours):.0%}" for n, colour in enumerate(colours, 1)
                )
                with ui.element("button") as self.swatches[name]:
                    ui.element("span").style(f"background: linear-gradient(90deg, {stripes or ANY_HUE})")
                    ui.label(name.capitalize())
                self.swatches[name].on("click", partial(self.change, {"palette": name}, None))

    @property
    def _kind(self) -> type[art_jobs.Kind]:
        return KINDS.get(self.asked["kind"], Mondrian)

    def usual(self, values: Values) -> Values:
        settings = self.made.work.settings if self.made else None
        sliders = {key: f"{getattr(settings, key):g}" for key in _SLIDERS if hasattr(settings, key)}
        return {"kind": "mondrian"} | sliders

    def completed(self, values: Values) -> Values:
        """The settings, with the present size added if cells were flipped, so that another paper does not resize it."""
        if self.made and "flipped" in values:
            return {"size": "x".join(map(str, self.made.work.settings.grid))} | values
        return values

    def settled(self, values: Values, made: Artwork) -> Values:
        return {key: text for key, text in (values | {"flipped": flipped(made.flips)}).items() if text}

    def change(self, values: Values, drag: str | None = None) -> None:
        """Asks for other settings. Any but a new kind or seed stops the animation, so that its effect shows at once."""
        if values.keys().isdisjoint(("kind", "seed")):
            self.animated.value = False
        super().change(values, drag)

    async def make(self, values: Values) -> Artwork:
        return await self.backend.run(art_jobs.make, values, self.made.by_hand if self.made else {})

    def show_controls(self) -> None:
        self.form.show(self.asked)
        for key in _OF_ONE_KIND:
            self.form.fields[key].visible = key in self._kind.__struct_fields__ or key in self.values
        for name, swatch in self.swatches.items():
            is_used = self.made is not None and self.made.work.settings.palette == tuple(palettes()[name])
            swatch.props["aria-pressed"] = str(is_used).lower()
        self.unflip.visible = "flipped" in self.values

    async def show(self, made: Artwork) -> None:
        self._redraw.ask()
        await self._redraw.finished()

    async def _draw(self) -> None:
        """Shows the artwork as an image, since a browser does not play an animation that is written into the page."""
        if (made := self.made) is None:
            return
        svg = made.svg
        if self.animated.value:
            try:
                svg = await self.backend.run(art_jobs.film, made.work)
            except HousewrightError as refusal:
                self.warn(str(refusal))
        self.picture.props.update(src=as_image(svg), alt=made.caption)
        self.caption.text = made.caption
        self.cells.props["board"] = made.board

    def _flip(self, event: events.GenericEventArguments) -> None:
        x, y = map(int, event.args)
        flips = {(x, y)}
        with suppress(HousewrightError):
            flips ^= flips_in(self.asked.get("flipped", ""))
        self.change({"flipped": flipped(flips)})

    async def _download(self, offer: Offer, made: Artwork) -> Noted:
        name = f"{made.kind}-{made.work.settings.seed}{offer.extension}"
        return await self.backend.run(
            jobs.noted, art_jobs.download, made.work, name, "animate" in offer.options
        )
